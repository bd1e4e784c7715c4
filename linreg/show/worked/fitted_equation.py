"""The fitted equation, one row of it, and a line for each group."""

from collections.abc import Iterator
from itertools import product

from linreg.core.any_number import Number, Vector
from linreg.core.descent import fitted_values, residuals
from linreg.core.matrix import Matrix
from linreg.model.confint import undetermined
from linreg.model.fit import Fit
from linreg.model.partial_regression import relatives
from linreg.precision import per_row
from linreg.precision.column import Column
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import Math, name, symbol
from linreg.show.worked.equations import (
    DOTS,
    LISTED,
    SHOWN,
    Given,
    answer,
    b,
    more,
    shown,
    signed_sums,
    total,
    worked,
)

PAIRS = 3  # of a slope and a factor, whose lines are written out


def the_equation(fit: Fit, most: int = LISTED) -> Iterator[Block]:
    has_means = fit._solution.sums.has_means
    known = fit._solution.kept if has_means else fit._solution.kept[1:]
    terms = [(fit._solution.b[j], fit._design.multiplier(j)) for j in known]
    if terms:
        forms = signed_sums(terms[:most])
        yield Equation(
            _fitted(fit), *(form + DOTS if len(terms) > most else form for form in forms)
        )
    if not has_means:
        yield Paragraph("Each variable is measured from its own mean, since those were not given.")


def the_rows(fit: Fit) -> Iterator[Block]:
    if fit._design.has_rows:
        yield from one_row(fit)
    else:
        yield Paragraph("A fitted value or a residual needs a row, and none were given.")

    slopes = [v for v in fit._design.predictors if v not in fit._design.levels]
    straight = [x for x in slopes if fit._design.levels and not relatives(fit, x)]
    pairs = list(product(straight, fit._design.levels))
    crossed = [pair for pair in pairs if any({*pair} <= {*term} for term in fit._design.terms)]
    parallel = [pair for pair in pairs if (pair[0],) in fit._design.terms][:1]
    if crossed or parallel:
        text = "For a group's line, set its dummy, if it has one, to 1 and the others to 0."
        if len(fit._design.predictors) > 2:
            text += " Any other numeric column is at 0, and any other factor at its first level."
        yield Paragraph(text + more(len(crossed), PAIRS, "set"))
    for x, g in crossed[:PAIRS] or parallel:
        yield from lines_by_level(fit, x, g)


def one_row(fit: Fit) -> Iterator[Block]:
    row, y = [column.take([0]) for column in fit._sample.X], fit._sample.y.take([0])
    yield Paragraph(f"For the first row, {fit.row_names[0]}, put in its values of X.")
    yield fitted_value(fit, row)

    (observed,) = y.values(fit.arithmetic)
    (value,) = per_row.fitted(fit._solution.b, row).values(fit.arithmetic)
    (miss,) = per_row.residuals(fit._solution.b, row, y).values(fit.arithmetic)
    miss = miss if fit._solution.SSE != 0 else 0
    given = Given(name("observed"), observed), Given(name("fitted"), value)
    yield worked(name("residual"), _residual, *given, result=miss)
    if miss:
        yield Paragraph(f"So this row lies {'above' if miss > 0 else 'below'} the fit.")
    else:
        yield Paragraph("So this row lies exactly on the fit.")


def fitted_value(fit: Fit, row: list[Column]) -> Block:
    """The equation at one row of X."""
    x = [column.values(fit.arithmetic)[0] for column in row]
    (value,) = per_row.fitted(fit._solution.b, row).values(fit.arithmetic)
    used = [j for j in fit._solution.kept if x[j]] or fit._solution.kept[:1]
    estimates = Given([symbol("b")], [fit._solution.b[j] for j in used])
    values = Given([name("the row")], [x[j] for j in used])
    if len(used) > LISTED:
        return Equation(_fitted(fit), _at_row(estimates.written, values.written), *answer(value))
    return worked(_fitted(fit), _at_row, estimates, values, result=value)


def _at_row(estimates: Vector, row: Vector) -> Number:
    return fitted_values(estimates, Matrix([row]))[0]


def _residual(observed: Math, fitted: Math) -> Number:
    return residuals([fitted], Matrix([[1]]), [observed])[0]


def lines_by_level(fit: Fit, x: str, g: str) -> Iterator[Block]:
    levels = fit._design.levels[g]
    yield Paragraph(f"The lines against {x}, by {g}." + more(len(levels), SHOWN, "level"))
    baselines = {factor: some[0] for factor, some in fit._design.levels.items()}
    for level in levels[:SHOWN]:
        switched_on = {*(baselines | {g: level}).items(), (x, None)}
        active = [
            j for j, recipe in enumerate(fit._design.recipes) if switched_on.issuperset(recipe)
        ]
        sloped = [j for j in active if (x, None) in fit._design.recipes[j]]
        flat = [j for j in active if j not in sloped]
        # Two rows of weights: one adds up the intercept, and the other the slope.
        weights = [Column.of_truths([j in flat, j in sloped]) for j in range(len(fit.names))]
        if undetermined(fit, weights):
            yield Paragraph(f"The data cannot determine the line for {g} = {level}.")
            continue
        intercept, slope = per_row.fitted(fit._solution.b, weights).values(fit.arithmetic)
        yield Equation(
            name("fitted")(name(f"{g} = {level}")),
            _collected({j: b(fit.names[j]) for j in active}, flat, sloped, x),
            _collected({j: shown(fit._solution.b[j], 10) for j in active}, flat, sloped, x),
            *signed_sums([(intercept, ""), (slope, x)]),
        )


def _collected(terms: dict[int, Math], flat: list[int], sloped: list[int], x: str) -> Math:
    intercept = total([terms[j] for j in flat] or [shown(0)])
    slope = total([terms[j] for j in sloped] or [shown(0)])
    return intercept + slope * name(x)


def _fitted(fit: Fit) -> Math:
    return name(f"fitted {fit.response}")
