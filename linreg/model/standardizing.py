"""The coefficients in units of standard deviations."""

import math
from functools import reduce
from operator import mul

from linreg.core.matrix import Number
from linreg.core.partial import standardized_coefficient
from linreg.core.sums import standard_deviation
from linreg.edge import public
from linreg.errors import listing
from linreg.formula.coding import Part, build
from linreg.model.fit import Fit, checked, evaluate
from linreg.model.results import NamedNumbers
from linreg.precision.arithmetic import convert
from linreg.precision.column import Column
from linreg.precision.solution import Solution, solve
from linreg.precision.sums import Sums


@public()
def standardized_coefficients(fit: Fit) -> dict[str, Number]:
    """The slopes if each variable had mean 0 and standard deviation 1, as a dict.

    An interaction multiplies the standardized variables, as R's scale(x) * scale(z) does. A dummy
    is divided by its standard deviation, but keeps 0 for the baseline. So does a variable whose
    centring would change the model, such as x in y ~ x + x:z, and a note names it.

    >>> from linreg import datasets, lm
    >>> round(standardized_coefficients(lm("y ~ x + z", datasets.tiny()))["z"], 4)
    0.6255
    """
    checked(fit)
    notes = []
    if any(len(term) > 1 for term in fit.terms):
        numbers = [name for name in fit.predictors if name not in fit.levels]
        centred = [name for name in numbers if _can_be_centred(fit, name)]
        solution, sds = _fit_to_centred_variables(fit, centred)
        if others := [name for name in numbers if name not in centred]:
            notes.append(
                f"Scaled but not centred, as that would change the model: {listing(others)}."
            )
    else:
        solution, sds = fit.solution, [_sd(fit.sums, j) for j in range(len(fit.names))]
    sd_y = _sd(fit.sums, -1) if fit.sums.has_yty else math.nan

    slopes = {}
    for j, name in enumerate(fit.names):
        if j in solution.aliased:
            slopes[name] = math.nan
        elif fit.recipes[j]:
            top, bottom = solution.b[j].as_integer_ratio()  # whichever arithmetic the fit used
            b = convert(top, "decimal") / bottom
            slopes[name] = evaluate(standardized_coefficient, b, sds[j], sd_y)
    return NamedNumbers(slopes, f"Standardized coefficients of {fit.formula}", "Estimate", notes)


def _can_be_centred(fit: Fit, variable: str) -> bool:
    """Centring x adds a multiple of z to x:z. So the model must be able to fit z, and so on."""
    recipes = fit.recipes
    added = {tuple(part for part in recipe if part[0] != variable) for recipe in recipes}
    new = list(added.difference(recipes))
    columns = build(new, fit.sample.values, fit.sample.positions) if new else []
    return not new or fit.can_fit(columns)


def _fit_to_centred_variables(fit: Fit, centred: list[str]) -> tuple[Solution, list[Number]]:
    """Centring changes what the parts of an interaction mean, so it needs a new fit."""
    sample, recipes = fit.sample, fit.recipes
    parts = list(dict.fromkeys(part for recipe in recipes for part in recipe))
    columns: dict[Part, Column] = {}
    sds: dict[Part, Number] = {}
    built = build([(part,) for part in parts], sample.values, sample.positions)
    for part, column in zip(parts, built, strict=True):
        sds[part] = _sd(Sums.of(["x"], [column]), 0)
        columns[part] = _centred(column) if part[0] in centred else column

    ones = Column.constant(1, fit.n)
    X = [reduce(mul, [columns[part] for part in recipe], ones) for recipe in recipes]
    y = _centred(fit.y) if fit.centred else fit.y
    sums = Sums.of([*fit.names, fit.response], [*X, y])
    solution = solve(sums, "decimal")
    return solution, [math.prod(sds[part] for part in recipe) for recipe in recipes]


def _centred(column: Column) -> Column:
    return column - Column.constant(Sums.of(["x"], [column]).mean(0), len(column))


def _sd(sums: Sums, place: int) -> Number:
    """Only ratios of these are used, so any n will do when it is not known."""
    Sxx = convert(sums.about_means(place, place), "decimal")
    return standard_deviation(Sxx, max(sums.n or 2, 2))
