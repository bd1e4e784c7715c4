"""Step 4: the fitted equation, one row of it, and a line for each group."""

from collections.abc import Iterator
from itertools import product

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.model.intervals import linear_combination
from linreg.precision.arithmetic import Number
from linreg.precision.products import combine
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import Math, name
from linreg.show.worked.board import DOTS, LISTED, SHOWN, b, more, shown, signed_sum, total, worked
from linreg.show.worked.meaning import relatives


def the_equation(fit: Fit) -> Iterator[Block]:
    kept, coefficients = fit.solution.kept, fit.solution.b
    has_means = fit.design.sums.has_means
    terms = [(coefficients[k], fit.design.multiplier(k)) for k in kept]
    terms = terms if has_means else terms[1:]
    if terms:
        right = signed_sum(terms[:LISTED])
        yield Equation(_fitted(fit), right + DOTS if len(terms) > LISTED else right)
    if not has_means:
        yield Paragraph("Each variable is measured from its own mean, since those were not given.")
    if fit.design.sample:
        yield from one_row(fit)
    else:
        yield Paragraph("A fitted value or a residual needs a row, and none were given.")

    slopes = [v for v in fit.design.predictors if v not in fit.design.levels]
    straight = [x for x in slopes if fit.design.levels and not relatives(fit, x)]
    pairs = list(product(straight, fit.design.levels))
    crossed = [pair for pair in pairs if any({*pair} <= {*term} for term in fit.design.terms)]
    simple = [pair for pair in pairs if (pair[0],) in fit.design.terms][:1]
    for x, g in crossed[:3] or simple:
        yield from _lines(fit, x, g)
    if left_out := more(len(crossed), 3, "pairs of a slope and a factor"):
        yield Paragraph(left_out.strip())


def one_row(fit: Fit) -> Iterator[Block]:
    sample, coefficients = fit.sample, fit.solution.b
    row, y = [column.take([0]) for column in sample.X], sample.y.take([0])
    fitted = combine(row, coefficients)
    *x, observed, value, miss = (
        column.values(fit.arithmetic)[0] for column in [*row, y, fitted, y - fitted]
    )
    used = [k for k in fit.solution.kept if x[k]][:LISTED] or fit.solution.kept[:1]
    yield Paragraph(f"For the first row, {sample.row_names[0]}, put in its values of X.")
    if sum(bool(x[k]) for k in fit.solution.kept) > LISTED:
        yield Equation(_fitted(fit), name("sum")(name("b") * name("x")), shown(value))
    else:
        yield worked(
            _fitted(fit),
            name("sum")(name("b") * name("x")),
            lambda n: total(n(coefficients[k]) * n(x[k]) for k in used),
            value,
        )
    miss = miss if fit.solution.sse else 0
    formula = name("observed") - name("fitted")
    yield worked(name("residual"), formula, lambda n: n(observed) - n(value), miss)
    side = "above" if miss > 0 else "below" if miss else "exactly on"
    yield Paragraph(f"So this row lies {side} the fit.")


def _lines(fit: Fit, x: str, g: str) -> Iterator[Block]:
    design = fit.design
    levels = design.levels[g]
    rest = " Any other number in the model is at 0, and any other factor at its first level."
    yield Paragraph(
        f"Each level of {g} has its own line against {x}. Set that level's dummy to 1 and the "
        "others to 0, and collect the terms."
        + (rest if len(design.predictors) > 2 else "")
        + more(len(levels), SHOWN, "levels")
    )
    for level in levels[:SHOWN]:
        on = {(h, level if h == g else some[0]) for h, some in design.levels.items()} | {(x, None)}
        active = [k for k, recipe in enumerate(design.recipes) if on.issuperset(recipe)]
        sloped = [k for k in active if (x, None) in design.recipes[k]]
        flat = [k for k in active if k not in sloped]
        try:
            line = [_estimate(fit, flat), _estimate(fit, sloped)]
        except LinregError:
            yield Paragraph(f"The data cannot determine the line for {g} = {level}.")
            continue
        yield _line(fit, name(f"{g} = {level}"), x, flat, sloped, line)


def _line(
    fit: Fit, group: Math, x: str, flat: list[int], sloped: list[int], line: list[Number]
) -> Block:
    def collected(term: dict[int, Math]) -> Math:
        intercept, slope = (total([term[k] for k in ks] or [shown(0)]) for ks in (flat, sloped))
        return intercept + slope * name(x)

    columns = flat + sloped
    return Equation(
        name("fitted")(group),
        collected({k: b(fit.names[k]) for k in columns}),
        collected({k: shown(fit.solution.b[k], 10) for k in columns}),
        signed_sum([(line[0], ""), (line[1], x)]),
    )


def _estimate(fit: Fit, columns: list[int]) -> Number:
    return linear_combination(fit, {fit.names[k]: 1 for k in columns}).estimate if columns else 0


def _fitted(fit: Fit) -> Math:
    return name(f"fitted {fit.design.response}")
