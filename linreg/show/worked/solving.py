"""Step 3: the elimination, as the fit recorded it, and back substitution."""

import math
from collections.abc import Iterator

from linreg.algebra.elimination import Rows, Step
from linreg.model.fit import Fit
from linreg.model.notes import relation
from linreg.precision.arithmetic import Number
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import Math, name, symbol
from linreg.render.numbers import rounded
from linreg.show.worked.board import (
    DIGITS,
    LISTED,
    SHOWN,
    b,
    labels,
    matrix,
    more,
    shown,
    total,
    visible,
    worked,
)
from linreg.show.worked.setting_up import has_raw_sums


def digits_needed(fit: Fit, steps: list[Step]) -> int:
    """Enough that redoing a row operation from the printed matrix gets six digits right."""
    lost, before = 0.0, fit.solution.products
    for step in steps:
        which = visible(fit, step.pivot_row + 1)
        for old, new in ((before[i][j], step.rows[i][j]) for i in which for j in which):
            if new:
                lost = max(lost, math.log10(max(1, min(abs(old / new), 10**50))))
        before = step.rows
    return DIGITS + 1 + math.ceil(lost)


def the_elimination(fit: Fit, steps: list[Step], digits: int) -> Iterator[Block]:
    solution, names = fit.solution, labels(fit)
    yield Paragraph(
        "Take each column in turn, and subtract multiples of its row from the rows below it. The "
        "number on the diagonal is the pivot. The corner is the SSE of the model so far."
    )
    before = solution.products
    for step in steps:
        if step.pivot_row or has_raw_sums(fit):
            yield from _one_step(fit, step, before, digits)
        before = step.rows

    for k in solution.aliased[:SHOWN]:
        yield Paragraph(
            f"{names[k]} has nothing left for a pivot, beyond any rounding, because {names[k]} = "
            f"{relation(fit.design, solution, k)}. It is aliased, so it has no step, and its "
            "coefficient counts as 0 below."
        )
    if fit.rank > len(steps) or len(solution.aliased) > SHOWN:
        rows = (
            [names[k], rounded(pivot), rounded(solution.extra[k]) if pivot else "aliased"]
            for k, pivot in enumerate(solution.pivots[:LISTED])
            if k or has_raw_sums(fit)
        )
        title = "The later steps go the same way, and are not shown. These are their outcomes."
        title += more(len(fit.names), LISTED, "columns")
        yield Grid(["", "pivot", "fall in SSE"], rows, title)
    yield from _back_substitution(fit)
    if fit.design.formula.intercept and fit.rank == len(fit.names) == 3:
        yield from _slide_8(fit, steps[0].rows)


def _one_step(fit: Fit, step: Step, before: Rows, digits: int) -> Iterator[Block]:
    k, names, y = step.pivot_row, labels(fit), len(fit.names)
    pivot, below = before[k][k], visible(fit, k + 1)
    if not fit.design.recipes[k]:
        meaning = (
            "is n. The multipliers are the means, so this step subtracts the means, and leaves S."
        )
    else:
        earlier = "after a regression on the columns before it" if k else "with nothing removed"
        meaning = (
            f"is the sum of squares of {names[k]}, {earlier}. Each multiplier is the slope of a "
            f"later column on {'what is left of ' if k else ''}{names[k]}."
        )
    yield Paragraph(f"Eliminate {names[k]}. The pivot, {rounded(pivot, digits)}, {meaning}")
    yield worked(
        name("multiplier")[names[below[0]]],
        name("entry below the pivot") / name("pivot"),
        lambda n: n(before[below[0]][k]) / n(pivot),
        step.multipliers[below[0]],
    )
    row = name("row")
    for i in below:
        multiple = shown(step.multipliers[i], digits) * row[names[k]]
        yield Equation(name("new row")[names[i]], row[names[i]] - multiple)
    yield matrix("What remains", fit, step.rows, below, digits)
    yield worked(
        name("corner"),
        name("old corner") - name("multiplier") * name("entry in the pivot's row"),
        lambda n: n(before[y][y]) - n(step.multipliers[y]) * n(before[k][y]),
        step.rows[y][y],
    )
    fall = rounded(fit.solution.extra[k])
    if fit.design.recipes[k]:
        yield Paragraph(f"The corner fell by {fall}: the extra sum of squares for {names[k]}.")
    else:
        yield Paragraph("The corner is now SST, the sum of squares of y about its mean.")


def _back_substitution(fit: Fit) -> Iterator[Block]:
    solution, names = fit.solution, fit.names
    yield Paragraph(
        "Back substitution. Each pivot's row is an equation. The last has only one unknown, and "
        "each row above adds one more." + more(fit.rank, SHOWN, "substitutions")
    )
    for k in solution.kept[::-1][:SHOWN]:
        later = [j for j in solution.kept if j > k]
        if k or has_raw_sums(fit):
            yield _substitute(names, solution.rows[k], solution.b, k, later)
        elif fit.design.sums.has_means:
            yield Paragraph(
                "The intercept's row holds the means, since the fit passes through them."
            )
            means = [entry / solution.pivots[0] for entry in solution.rows[0]]
            yield _substitute(names, means, solution.b, k, later)


def _substitute(
    names: list[str], row: list[Number], known: list[Number], k: int, later: list[int]
) -> Block:
    right, pivot = name("right side"), name("pivot")
    if not later:
        return worked(b(names[k]), right / pivot, lambda n: n(row[-1]) / n(row[k]), known[k])
    return worked(
        b(names[k]),
        (right - total(name("entry") * b(names[j]) for j in later)) / pivot,
        lambda n: (n(row[-1]) - total(n(row[j]) * n(known[j]) for j in later)) / n(row[k]),
        known[k],
    )


def _slide_8(fit: Fit, S: Rows) -> Iterator[Block]:
    yield Paragraph(
        "With two predictors, slide 8 gives the same slopes straight from S. Its x is our first "
        "predictor, and its z is our second."
    )

    def slope(x: int, z: int, y: int = 3) -> Block:
        def s(i: int, j: int) -> Math:
            return symbol("S")["1xzy"[min(i, j)] + "1xzy"[max(i, j)]]

        return worked(
            b(fit.names[x]),
            (s(x, y) - s(x, z) * s(z, y) / s(z, z)) / (s(x, x) - s(x, z) ** 2 / s(z, z)),
            lambda n: (
                (n(S[x][y]) - n(S[x][z]) * n(S[z][y]) / n(S[z][z]))
                / (n(S[x][x]) - n(S[x][z]) ** 2 / n(S[z][z]))
            ),
            fit.solution.b[x],
        )

    yield from (slope(1, 2), slope(2, 1))
