"""The fitted equation, one row of it, and a line for each group.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

A column's recipe lists the (variable, level) pairs that are multiplied to make it, with None for
the level of a number: x times the dummy of g = "b" has (x, None) and (g, "b"). A factor's baseline
is its first level.
"""

from collections.abc import Iterator
from itertools import product

from linreg.core.any_number import Number
from linreg.core.descent import residuals
from linreg.core.matrix import Matrix
from linreg.core.sums import dot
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
    as_math,
    b,
    omitted,
    signed_sums,
    total,
    worked,
)

PAIRS = 3  # of a slope and a factor, whose lines are written out


def explain_equation(fit: Fit, most: int = LISTED) -> Iterator[Block]:
    """Show the fitted equation, as far as its first `most` terms."""
    solution = fit._solution
    # Without the means, the intercept is not known.
    known = solution.kept if solution.sums.has_means else solution.kept[1:]
    terms = [(solution.b[j], fit._design.multiplier(j)) for j in known]
    if terms:
        forms = [form + DOTS if len(terms) > most else form for form in signed_sums(terms[:most])]
        yield Equation(_fitted(fit), *forms)
    if not solution.sums.has_means:
        yield Paragraph("Each variable is measured from its own mean, since those were not given.")


def explain_using_equation(fit: Fit) -> Iterator[Block]:
    """Work out the first row's fitted value and residual, and each group's line."""
    if fit._design.has_rows:
        yield from explain_first_row(fit)
    else:
        yield Paragraph("A fitted value or a residual needs a row, and none were given.")
    if fit._design.levels:
        yield from _group_lines(fit)


def _group_lines(fit: Fit) -> Iterator[Block]:
    """Show the lines of each number and factor that interact, or else one set of parallel lines."""
    design = fit._design
    # Relatives are made from the same column, as x and I(x^2) are. They give no straight line.
    numbers = [x for x in design.predictors if x not in design.levels and not relatives(fit, x)]
    pairs = list(product(numbers, design.levels))
    interacting = [(x, g) for x, g in pairs if any(x in t and g in t for t in design.terms)]
    parallel = [(x, g) for x, g in pairs if (x,) in design.terms]
    if interacting or parallel:
        text = "For a group's line, set its dummy, if it has one, to 1 and the others to 0."
        if len(design.predictors) > 2:
            text += " Any other numeric column is at 0, and any other factor at its first level."
        yield Paragraph(text + omitted(len(interacting), PAIRS, "set"))
    for x, g in interacting[:PAIRS] or parallel[:1]:
        yield from lines_by_level(fit, x, g)


def explain_first_row(fit: Fit) -> Iterator[Block]:
    """Work out the first row's fitted value and residual."""
    row, y = [column.take([0]) for column in fit._sample.X], fit._sample.y.take([0])
    yield Paragraph(f"For the first row, {fit.row_names[0]}, put in its values of X.")
    yield fitted_value(fit, row)

    (observed,) = y.values(fit.arithmetic)
    (value,) = per_row.fitted(fit._solution.b, row).values(fit.arithmetic)
    (residual,) = per_row.residuals(fit._solution.b, row, y).values(fit.arithmetic)
    residual = residual if fit._solution.SSE != 0 else 0
    given = Given(name("observed"), observed), Given(name("fitted"), value)
    yield worked(name("residual"), _residual_formula, *given, result=residual)
    if residual:
        yield Paragraph(f"So this row lies {'above' if residual > 0 else 'below'} the fit.")
    else:
        yield Paragraph("So this row lies exactly on the fit.")


def fitted_value(fit: Fit, row: list[Column]) -> Block:
    """Work out the fitted value at one row of X."""
    solution = fit._solution
    x = [column.values(fit.arithmetic)[0] for column in row]
    (value,) = per_row.fitted(solution.b, row).values(fit.arithmetic)
    # Leave out the columns that are 0 in this row, but keep at least one.
    used = [j for j in solution.kept if x[j]] or solution.kept[:1]
    estimates = Given([symbol("b")], [solution.b[j] for j in used])
    values = Given([name("the row")], [x[j] for j in used])
    if len(used) > LISTED:  # too long to put numbers in
        return Equation(_fitted(fit), dot(values.written, estimates.written), *answer(value))
    return worked(_fitted(fit), dot, values, estimates, result=value)


def _residual_formula(observed: Math, fitted: Math) -> Number:
    """observed - fitted, from the core: one row whose only coefficient is the fitted value."""
    return residuals([fitted], Matrix([[1]]), [observed])[0]


def lines_by_level(fit: Fit, x: str, g: str) -> Iterator[Block]:
    """Work out the intercept and the slope on x at each level of the factor g."""
    levels, recipes = fit._design.levels[g], fit._design.recipes
    yield Paragraph(f"The lines against {x}, by {g}." + omitted(len(levels), SHOWN, "level"))
    baselines = {factor: some[0] for factor, some in fit._design.levels.items()}
    for level in levels[:SHOWN]:
        # A column counts if it is made only of x, this level and the other factors' baselines.
        switched_on = {*(baselines | {g: level}).items(), (x, None)}
        active = [j for j, recipe in enumerate(recipes) if switched_on.issuperset(recipe)]
        sloped = [j for j in active if (x, None) in recipes[j]]
        flat = [j for j in active if j not in sloped]
        # Two made-up rows of X, of 0s and 1s. The fitted value of the first is the sum of the flat
        # coefficients, which is the intercept. That of the second is the slope.
        two_rows = [Column.of_truths([j in flat, j in sloped]) for j in range(len(fit.names))]
        if undetermined(fit, two_rows):
            yield Paragraph(f"The data cannot determine the line for {g} = {level}.")
            continue
        intercept, slope = per_row.fitted(fit._solution.b, two_rows).values(fit.arithmetic)
        yield Equation(
            name("fitted")(name(f"{g} = {level}")),
            _line_formula({j: b(fit.names[j]) for j in active}, flat, sloped, x),
            _line_formula({j: as_math(fit._solution.b[j], 10) for j in active}, flat, sloped, x),
            *signed_sums([(intercept, ""), (slope, x)]),
        )


def _line_formula(terms: dict[int, Math], flat: list[int], sloped: list[int], x: str) -> Math:
    """A group's line as a formula: (sum of the flat terms) + (sum of the sloped terms) * x.

    `terms` has each coefficient by its position. `flat` are the positions that add to the
    intercept, and `sloped` are those that add to the slope.
    """
    intercept = total([terms[j] for j in flat] or [as_math(0)])
    slope = total([terms[j] for j in sloped] or [as_math(0)])
    return intercept + slope * name(x)


def _fitted(fit: Fit) -> Math:
    """The left side of the fitted equation, such as "fitted y"."""
    return name(f"fitted {fit.response}")
