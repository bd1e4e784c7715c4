"""The normal equations solved in full: by elimination, by slide 8's formula and by the inverse.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

There is one equation for each coefficient. Their numbers are sums of products: X'X has those of the
columns with each other, X'y those with y, and S both, but about the means. Elimination subtracts
multiples of each row from the rows below. A row's entry on the diagonal is its pivot, and its last
entry is its right side. C, the inverse of X'X, turns X'y straight into b.

A column is aliased if it is a combination of earlier ones. The others are `kept`.
"""

import math
from collections.abc import Iterator

from linreg.core.any_number import Vector
from linreg.core.elimination import clear_below, determinant, solve_for_one
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import coefficients
from linreg.core.pivots import fall_in_sse
from linreg.core.sums import add_multiple, dot, simple_slope
from linreg.core.two_predictors import partial_slope
from linreg.model.fit import Fit
from linreg.model.notes import relation
from linreg.precision.arithmetic import tidy
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import bracketed, name, symbol
from linreg.show.worked.equations import (
    DIGITS,
    LISTED,
    SHOWN,
    Given,
    as_math,
    as_text,
    b,
    in_symbols,
    matrix_grid,
    omitted,
    worked,
)
from linreg.show.worked.sums import corrected_sums, has_raw_sums, labels, raw_sums, sums_table
from linreg.show.worked.weights import weighted, weighted_notation

STEPS = 3  # how many steps are shown, of a model with more than SHOWN columns
PIVOT, RIGHT_SIDE = name("pivot"), name("right side")
Stage = list[Vector]  # the sums of products that remain at one point of the elimination
SMALL = 4  # the most coefficients for which anyone would invert by hand


def first_stages(fit: Fit) -> list[Stage]:
    """The table of sums of products at the start, and after each step that is shown.

    Each step of the elimination removes the table's first row and first column.
    """
    steps = fit.rank if fit.rank <= SHOWN else STEPS
    columns = fit._solution.kept[: SHOWN + STEPS]  # so that SHOWN are still left after STEPS steps
    stages = [raw_sums(fit, columns)]
    for _ in range(steps):
        before = stages[-1]
        after = [list(row) for row in before]
        clear_below(after, 0)
        # tidy turns an entry into 0 if it is only rounding error, beside what it was before.
        rest = range(1, len(before))
        stages.append([[tidy(after[i][j], before[i][j]) for j in rest] for i in rest])
    return stages


def digits_needed(stages: list[Stage]) -> int:
    """How many digits to print, so that redoing a row operation by hand gets six right.

    A subtraction that makes an entry 1000 times smaller loses 3 digits, so 3 more are needed.
    """
    shrinkage = 1  # the most that any entry shrinks in one step
    for before, after in zip(stages, stages[1:], strict=False):
        for old_row, new_row in zip(before[1:], after, strict=True):
            for old, new in zip(old_row[1:], new_row, strict=True):
                if new:
                    shrinkage = max(shrinkage, abs(old / new))
    return DIGITS + 1 + math.ceil(math.log10(min(shrinkage, 10**50)))


def explain_elimination(fit: Fit, stages: list[Stage], digits: int) -> Iterator[Block]:
    """Show the steps of the elimination, and then the back substitution.

    `stages` comes from first_stages, and its entries are printed with so many `digits`.
    """
    solution = fit._solution
    if fit.has_intercept and fit.rank == len(fit.names) == 3:
        yield from two_predictor_formulas(fit)
    yield Paragraph(
        "Elimination solves the equations for any number of columns, by subtracting multiples of "
        "each row from the rows below it."
    )
    yield Paragraph(
        f"Here, a pivot is its column's {weighted(fit, 'residual sum of squares')} after a "
        f"{weighted(fit, 'regression')} on the columns before it, and each multiplier is a slope "
        "on those residuals. The last entry of the table is the SSE of the model so far."
    )
    if solution.aliased:
        some = list(solution.aliased)[:SHOWN]
        yield Paragraph(
            "An aliased column would have a pivot of 0, so it is left out."
            + omitted(len(solution.aliased), SHOWN, "aliased column"),
            *(f"{fit.names[k]} = {relation(fit._design, solution, k)}" for k in some),
        )
    # Work that starts from S skips step 0, which eliminates the intercept.
    for step in range(0 if has_raw_sums(fit) else 1, len(stages) - 1):
        yield from _one_step(fit, solution.kept[step:], stages[step], stages[step + 1], digits)

    if fit.rank > LISTED:
        yield Paragraph("The later steps go the same way. Then back substitution gives each b.")
        return
    if fit.rank > SHOWN:
        yield _pivots(fit)
    yield from _back_substitution(fit)


def _one_step(
    fit: Fit, columns: list[int], before: Stage, after: Stage, digits: int
) -> Iterator[Block]:
    """Show the elimination of the first of these columns, which turns `before` into `after`."""
    this, later = fit.names[columns[0]], columns[1 : SHOWN + 1]
    pivot, names = before[0][0], labels(fit, later)
    visible = [*range(len(later)), -1]  # in `after`; the last is y
    text = f"Eliminate {this}. Its pivot is {as_text(pivot, digits)}."
    is_intercept = not fit._design.recipes[columns[0]]
    if is_intercept:
        corner, means = "n" if fit.weights is None else "the total weight", weighted(fit, "means")
        text += f" That is {corner}, and the multipliers are the {means}. So this step leaves S."
    yield Paragraph(text)

    below = [row[0] for row in before[1:]]
    multipliers = [simple_slope(below[i], pivot) for i in visible]
    entry = Given(name("entry below the pivot"), below[0])
    left = name("multiplier")[names[0]]
    yield worked(left, simple_slope, entry, Given(PIVOT, pivot), result=multipliers[0])
    row = name("row")
    for label, multiplier in zip(names, multipliers, strict=True):
        (new_row,) = add_multiple([row[label]], -as_math(multiplier, digits), [row[this]])
        yield Equation(name("new row")[label], new_row)
    remains = [[after[i][j] for j in visible] for i in visible]
    yield sums_table("What remains", fit, later, remains, digits, len(columns) - 1 - len(later))

    if not is_intercept:
        given = Given(RIGHT_SIDE, before[0][-1]), Given(PIVOT, pivot)
        fall = fall_in_sse(before[0][-1], pivot)
        yield worked(name("fall in SSE")[this], fall_in_sse, *given, result=fall)


def _pivots(fit: Fit) -> Block:
    """A table of each column's pivot and fall in SSE."""
    elimination, rows = fit._solution.elimination, []
    for k, j in enumerate(elimination.kept):
        if k > 0 or has_raw_sums(fit):  # work that starts from S has no step for the intercept
            pivot, fall = elimination.rows[k][k], elimination.fall(j)
            rows.append([fit.names[j], as_text(pivot), as_text(fall)])
    title = "The later steps go the same way. These are the outcomes of them all."
    return Grid(["", "pivot", "fall in SSE"], rows, title)


def _back_substitution(fit: Fit) -> Iterator[Block]:
    """Solve each pivot's row for its coefficient, from the last row up."""
    kept, rows, estimates = fit._solution.kept, fit._solution.elimination.rows, fit._solution.b
    lengths = fit._solution.test.lengths  # the root of each column's sum of squares
    yield Paragraph(
        "Back substitution. Each pivot's row is an equation. The last has only one unknown, and "
        "each row above adds one more." + omitted(fit.rank, SHOWN, "substitution")
    )
    for k in reversed(range(fit.rank)[-SHOWN:]):  # the last SHOWN rows
        later = kept[k + 1 :]
        sizes = [lengths[kept[k]] * lengths[j] for j in [*kept, -1]]  # to judge rounding error by
        row = list(map(tidy, rows[k], sizes))  # an entry that is only rounding error becomes 0
        if k == 0 and not has_raw_sums(fit):
            if not fit._solution.sums.has_means:
                return
            yield Paragraph(
                "The intercept's row holds the means, since the fit passes through them."
            )
            row = [entry / row[0] for entry in row]
        yield worked(
            b(fit.names[kept[k]]),
            solve_for_one,
            Given(PIVOT, row[k]),
            Given([name("entry") for _ in later], row[k + 1 : -1]),
            Given([b(fit.names[j]) for j in later], [estimates[j] for j in later]),
            Given(RIGHT_SIDE, row[-1]),
            result=estimates[kept[k]],
        )


def two_predictor_formulas(fit: Fit) -> Iterator[Block]:
    """Work out both slopes from S, by slide 8's formula."""
    yield Paragraph(
        "With two columns beside the intercept, the slopes come straight from S. Its subscripts "
        f"are x for the first ({fit.names[1]}), z for the second ({fit.names[2]}) and y for the "
        "response."
    )
    S = corrected_sums(fit, [1, 2])

    places = {"xx": (0, 0), "xz": (0, 1), "zz": (1, 1), "xy": (0, 2), "zy": (1, 2)}
    Sxx, Sxz, Szz, Sxy, Szy = (Given(symbol("S")[pair], S[i][j]) for pair, (i, j) in places.items())
    _, b1, b2 = fit._solution.b
    yield worked(b(fit.names[1]), partial_slope, Sxx, Sxz, Szz, Sxy, Szy, result=b1)
    yield worked(b(fit.names[2]), partial_slope, Szz, Sxz, Sxx, Szy, Sxy, result=b2)


def definition_of_c(fit: Fit) -> str:
    """A sentence that says what C is."""
    without = ", without the aliased columns" if fit._solution.aliased else ""
    return weighted_notation(fit, f"C is the inverse of X'X{without}.")


def explain_inverse(fit: Fit) -> Iterator[Block]:
    """Show C and, for a small model, how it is found by hand and how it gives b."""
    XtX, Xty = weighted_notation(fit, "X'X"), symbol(weighted_notation(fit, "X'y"))
    text = "Multiplying both sides of the normal equations by it gives all of b."
    yield Paragraph(f"{definition_of_c(fit)} {text}")
    yield Equation(symbol("b"), in_symbols(coefficients, bracketed(symbol(XtX)) ** -1, Xty))

    known = fit._solution.kept if has_raw_sums(fit) else fit._solution.kept[1:]
    columns = known[:SHOWN]
    names = [fit.names[j] for j in columns]
    C = [[fit._solution.inverse_entry(i, j) for j in columns] for i in columns]
    if columns:
        title = "C" if has_raw_sums(fit) else "The inverse of S, which does that for the slopes"
        yield matrix_grid(title, names, C, DIGITS + 1, len(known) - len(columns))
    if fit.rank > SMALL or not has_raw_sums(fit):
        return

    rows = raw_sums(fit, columns)[:-1]  # each is a row of X'X, and then its entry of X'y
    d = determinant(Matrix([row[:-1] for row in rows]))
    yield Paragraph(
        f"By hand, C is usually found as 1 / {as_text(d, 12)} times the matrix below. That number "
        f"is det({XtX}), the product of the pivots."
    )
    yield matrix_grid(f"C times det({XtX})", names, [[d * c for c in row] for row in C], 12, 0)
    right_sides = Given([Xty], [row[-1] for row in rows])
    for j, row in zip(columns, C, strict=True):
        given = Given([name("its row of C")], row), right_sides
        yield worked(b(fit.names[j]), dot, *given, result=fit._solution.b[j])
