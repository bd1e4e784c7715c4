"""Slopes in units of standard deviations. See core/partial.py.

Each column of X has a recipe, which lists the parts that are multiplied to make it. A part is a
pair: ("x", None) is the number x, and ("g", "b") is the dummy for level b of the factor g.
"""

import math
from fractions import Fraction
from functools import reduce
from operator import mul

from linreg.core.any_number import Number
from linreg.core.partial import standardized_coefficient
from linreg.core.sums import standard_deviation
from linreg.errors import listing
from linreg.formula.coding import Part, build
from linreg.model.fit import Fit, can_fit, checked
from linreg.model.results import NamedNumbers
from linreg.precision.arithmetic import convert, evaluate
from linreg.precision.column import Column
from linreg.precision.solution import Solution, solve
from linreg.precision.sums import Sums
from linreg.public import public


@public()
def standardized_coefficients(fit: Fit) -> dict[str, Number]:
    """The slopes if each variable had mean 0 and standard deviation 1, as a dict.

    An interaction multiplies the standardized variables, as R's scale(x) * scale(z) does. A dummy
    is divided by its standard deviation, but is not centred. Nor is a variable whose centring
    would change the model, such as x in y ~ x + x:z, and a note names it.

    >>> from linreg import datasets, lm
    >>> round(standardized_coefficients(lm("y ~ x + z", datasets.tiny()))["z"], 4)
    0.6255
    """
    sums = checked(fit)._solution.sums
    notes = []
    if fit.weights is not None:
        sums = Sums.of(sums.names, [*fit._sample.X, fit._sample.y])  # without the weights
        notes.append("The fit is weighted. The means and standard deviations are not, as in scale.")
    if any(len(term) > 1 for term in fit._design.terms):  # there is an interaction
        numbers = [name for name in fit._design.predictors if name not in fit._design.levels]
        centred = [name for name in numbers if _can_be_centred(fit, name)]
        solution, sds = _fit_to_centred_variables(fit, centred)
        if others := [name for name in numbers if name not in centred]:
            notes.append(
                f"Scaled but not centred, as that would change the model: {listing(others)}."
            )
    else:
        solution, sds = fit._solution, [_sd(sums, j) for j in range(len(fit.names))]
    sd_y = _sd(sums, -1) if fit._solution.sums.has_yty else math.nan

    slopes = {}
    for j, name in enumerate(fit.names):
        if j in solution.aliased:
            slopes[name] = math.nan
        elif fit._design.recipes[j]:  # any column but the intercept
            b = convert(Fraction(solution.b[j]), "decimal")  # whichever arithmetic the fit used
            slopes[name] = evaluate(standardized_coefficient, b, sds[j], sd_y)
    return NamedNumbers(slopes, f"Standardized coefficients of {fit.formula}", "Estimate", notes)


def _can_be_centred(fit: Fit, variable: str) -> bool:
    """Would the model stay the same if this variable were centred?

    Centring x adds a multiple of z to x:z. So the model must be able to fit z, and so on.
    """
    recipes = fit._design.recipes
    # The columns that centring would add: each recipe, with this variable taken out.
    added = {tuple(part for part in recipe if part[0] != variable) for recipe in recipes}
    new = list(added.difference(recipes))
    return not new or can_fit(fit, build(new, fit._sample.values, fit._sample.positions))


def _fit_to_centred_variables(fit: Fit, centred: list[str]) -> tuple[Solution, list[Number]]:
    """The fit with these variables centred, and what to multiply each slope by.

    That is the product of the standard deviations of the column's variables. Centring changes what
    the parts of an interaction mean, so it needs a new fit.
    """
    sample, recipes = fit._sample, fit._design.recipes
    parts = list(dict.fromkeys(part for recipe in recipes for part in recipe))  # each one once
    columns: dict[Part, Column] = {}
    sds: dict[Part, Number] = {}
    built = build([(part,) for part in parts], sample.values, sample.positions)
    for part, column in zip(parts, built, strict=True):
        sds[part] = _sd(Sums.of(["x"], [column]), 0)
        columns[part] = _centred(column) if part[0] in centred else column

    ones = Column.constant(1, fit.n)
    # Each column of X is the product of its parts. The intercept has none, and is the ones.
    X = [reduce(mul, [columns[part] for part in recipe], ones) for recipe in recipes]
    y = _centred(fit._sample.y) if fit._solution.centred else fit._sample.y
    sums = Sums.of([*fit.names, fit.response], [*X, y], fit._w)
    solution = solve(sums, "decimal")
    return solution, [math.prod(sds[part] for part in recipe) for recipe in recipes]


def _centred(column: Column) -> Column:
    """The column, less its mean."""
    return column - Column.constant(Sums.of(["x"], [column]).mean(0), len(column))


def _sd(sums: Sums, place: int) -> Number:
    """The standard deviation of a column. If n is not known, any will do for their ratios."""
    Sxx = convert(sums.about_means(place, place), "decimal")
    return standard_deviation(Sxx, max(sums.n or 2, 2))
