"""One coefficient at a time: taken apart, its VIF, and standardized. See core/partial.py."""

import math
from functools import reduce
from operator import mul

from linreg.core import partial as core
from linreg.core.matrix import Number, add_multiple
from linreg.core.partial import standardized_coefficient
from linreg.core.roots_and_logs import sqrt
from linreg.core.sums import simple_slope, standard_deviation
from linreg.data.table import Table
from linreg.edge import public
from linreg.errors import LinregError, listing, quoted, wrong_argument
from linreg.formula.coding import Part, build
from linreg.formula.parser import Node
from linreg.model.fit import Fit, checked, evaluate
from linreg.model.notes import inflations, stand_ins
from linreg.model.results import NamedNumbers, Result
from linreg.model.submodels import parts_of_interactions
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, is_nan, plain, precisely, tidy
from linreg.precision.column import Column
from linreg.precision.solution import Solution, solve
from linreg.precision.sums import INTERCEPT, Sums


@public()
def partial_regression(fit: Fit, name: str) -> "Partial":
    """Take one coefficient apart.

    >>> from linreg import datasets, lm
    >>> x = partial_regression(lm("y ~ x + z", datasets.tiny()), "x")
    >>> x.total, x.partial, x.through
    (4.4, 2.0, {'z': 2.4})
    >>> x.x_residuals, x.y_residuals
    ([-1.2, 0.6, -0.8, 1.0, 0.4], [-1.4, 0.2, -2.6, 3.0, 0.8])
    """
    names = checked(fit).names
    if not isinstance(name, str):
        raise wrong_argument("name", name, f"that of one coefficient, such as {quoted(names[-1])}")
    return Partial(fit, fit.position(name))


def moves_alone(fit: Fit, j: int) -> bool:
    """Can column j change while all the others are held? Only then is its slope an effect.

    A power cannot, nor one of a factor's several dummies, nor a part of an interaction.
    """
    if len(fit.recipes[j]) != 1 or j in fit.solution.constant_columns:
        return False
    ((variable, _),) = fit.recipes[j]
    uses = [recipe for recipe in fit.recipes if variable in dict(recipe)]
    return len(uses) == 1 and not relatives(fit, variable) and not stand_ins(fit.solution, j)


def relatives(fit: Fit, variable: str) -> list[str]:
    """The other variables that are made from one of the same columns of the data."""
    nodes = fit.predictors
    mine = sources(nodes[variable])
    others = [name for name, node in nodes.items() if name != variable and mine & sources(node)]
    return [*others, f"the rest of {variable}"] if has_columns(fit, variable) else others


def has_columns(fit: Fit, variable: str) -> bool:
    """Is this a number with several columns, as poly(x, 2) is?"""
    return any((variable, 2) in recipe for recipe in fit.recipes)


def sources(node: Node) -> set[str]:
    return set(node.names()) - {"TRUE", "FALSE", "pi"}


class Effects:
    """How column j, which we call x, is related to y and to the other columns, with all digits."""

    def __init__(self, fit: Fit, j: int) -> None:
        solution, sums, raw = fit.solution, fit.sums, fit.sums.products
        self.solution, self.j, self.b = solution, j, solution.b[j]
        self.about_mean = solution.has_constant_without(j)

        def product_with_x(k: int) -> Number:
            exact = sums.about_means(j, k) if self.about_mean else raw[j][k]
            size = convert(raw[j][j] * raw[k][k], "decimal").sqrt()
            return convert(exact if tidy(convert(exact, "decimal"), size) else 0, fit.arithmetic)

        self.Sxx, self.Sxy = product_with_x(j), product_with_x(-1)
        self.total = simple_slope(self.Sxy, self.Sxx)
        self.unexplained = core.unexplained_by_others(solution.C.rows[j][j])
        self.vif = core.variance_inflation(self.Sxx, self.unexplained)
        others = [k for k in solution.kept if k != j and fit.names[k] != INTERCEPT]
        self.slopes = {k: simple_slope(product_with_x(k), self.Sxx) for k in others}
        self.through = {
            k: core.total_effect(0, [solution.b[k]], [slope]) for k, slope in self.slopes.items()
        }

    @precisely
    def residual_weights(self, k: int) -> list[Number]:
        C_k = [self.solution.inverse_entry(i, k) for i in range(len(self.solution.b))]
        return core.residual_weights(C_k, k)

    @precisely
    def slope_among_rest(self, k: int) -> Number:
        """The slope on x when column k is regressed on all the other columns."""
        return 0 - self.residual_weights(k)[self.j]

    @precisely
    def without(self, k: int) -> Number:
        """The coefficient of x when column k is left out."""
        slope = core.total_effect(self.b, [self.solution.b[k]], [self.slope_among_rest(k)])
        return tidy(slope, size=self.b)


class Partial(Result):
    """total = partial + sum(through.values()).

    `inflation` is what correlation multiplies the standard error by, for the same scatter.
    """

    def __init__(self, fit: Fit, j: int) -> None:
        self.fit, self.name = fit, fit.names[j]
        if is_nan(fit.coefficients[self.name]):
            raise LinregError(f"{quoted(self.name)} has no estimate. See the fit's notes for why.")
        self._effects = effects = Effects(fit, j)
        self.partial, self.total = plain(effects.b), plain(effects.total)
        self.vif = math.nan if self.name == INTERCEPT else plain(effects.vif)
        self.inflation = evaluate(sqrt, self.vif)

    @property
    def through(self) -> dict[str, Number]:
        """The part of the total slope that comes by way of each other column."""
        return {self.fit.names[k]: plain(part) for k, part in self._effects.through.items()}

    def without(self) -> dict[str, Number]:
        """The coefficient when each other column in turn is left out."""
        return {self.fit.names[k]: plain(self._effects.without(k)) for k in self._effects.slopes}

    @property
    def x_residuals(self) -> list[Number]:
        """The residuals of this column on the others."""
        weights = self._effects.residual_weights(self._effects.j)
        return per_row.fitted(weights, self.fit.X).plain(self.fit.arithmetic)

    @property
    @precisely
    def y_residuals(self) -> list[Number]:
        """The residuals of the response on the others."""
        effects, sample = self._effects, self.fit.sample
        weights = effects.residual_weights(effects.j)
        b_without_x = add_multiple(self.fit.precise.b, -effects.b, weights)
        return per_row.residuals(b_without_x, sample.X, sample.y).plain(self.fit.arithmetic)

    def as_table(self) -> Table:
        through = {f"through {name}": part for name, part in self.through.items()}
        slopes = {"partial": self.partial, **through, "total": self.total}
        title = f"{self.fit.response} per unit of {self.name}"
        notes = []
        if not moves_alone(self.fit, self._effects.j):
            notes.append(
                f"{self.name} is tied to the model's other columns, or is constant. So these "
                "slopes are arithmetic only, and none is the effect of changing it alone."
            )
        if not (is_nan(self.inflation) or self.fit.robust):
            cause = "Correlation" if self._effects.about_mean else "Uncentred correlation"
            notes.append(
                f"{cause} multiplies the standard error by {float(self.inflation):.4g}, for the "
                "same scatter."
            )
        return NamedNumbers(slopes, title, "slope", notes).as_table()


@public()
def vif(fit: Fit) -> dict[str, Number]:
    """The variance inflation factor of each column, as a dict.

    >>> from linreg import datasets, lm
    >>> print(vif(lm("y ~ x + z", datasets.tiny())))
    Variance inflation factors
           VIF
    x  2.77778
    z  2.77778
    """
    known = inflations(checked(fit).solution)
    vifs = {name: plain(known.get(j, math.nan)) for j, name in enumerate(fit.names)}
    vifs.pop(INTERCEPT, None)
    notes = []
    uncentred = [fit.names[j] for j in known if not fit.solution.has_constant_without(j)]
    if uncentred and not fit.has_intercept:
        notes.append(
            f"Uncentred: {listing(uncentred)}. The other columns cannot fit a constant, so these "
            "VIFs use sums about 0, not about the mean. The usual rules of thumb do not apply."
        )
    if parts_of_interactions(fit.terms):
        notes.append(
            "The VIFs of an interaction and its parts depend on where 0 is, or on the baseline, so "
            "they are no reason to drop them. Look at the model without the interaction."
        )
    return NamedNumbers(vifs, "Variance inflation factors", "VIF", notes)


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
    sums = fit.sums if checked(fit).w is None else Sums.of(fit.sums.names, [*fit.X, fit.y])
    notes = []
    if fit.w is not None:
        notes.append("The fit is weighted. The means and standard deviations are not, as in scale.")
    if any(len(term) > 1 for term in fit.terms):
        numbers = [name for name in fit.predictors if name not in fit.levels]
        centred = [name for name in numbers if _can_be_centred(fit, name)]
        solution, sds = _fit_to_centred_variables(fit, centred)
        if others := [name for name in numbers if name not in centred]:
            notes.append(
                f"Scaled but not centred, as that would change the model: {listing(others)}."
            )
    else:
        solution, sds = fit.solution, [_sd(sums, j) for j in range(len(fit.names))]
    sd_y = _sd(sums, -1) if fit.sums.has_yty else math.nan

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
    sums = Sums.of([*fit.names, fit.response], [*X, y], fit.w)
    solution = solve(sums, "decimal")
    return solution, [math.prod(sds[part] for part in recipe) for recipe in recipes]


def _centred(column: Column) -> Column:
    return column - Column.constant(Sums.of(["x"], [column]).mean(0), len(column))


def _sd(sums: Sums, place: int) -> Number:
    """Only ratios of these are used, so any n will do when it is not known."""
    Sxx = convert(sums.about_means(place, place), "decimal")
    return standard_deviation(Sxx, max(sums.n or 2, 2))
