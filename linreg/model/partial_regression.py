"""One coefficient, taken apart into its partial and total slopes. See core/partial.py.

Each column of X has a recipe, which lists what is multiplied to make it, as pairs. ("x", None) is
the number x, ("g", "b") is the dummy for level b of g, and ("poly(x, 2)", 2) is poly's second
column. Variables such as x and log(x), which use the same column of the data, are relatives.
"""

import math

from linreg.core import partial as core
from linreg.core.any_number import Number, sqrt
from linreg.core.covariance import unexplained_by_others
from linreg.core.pivots import residual_weights
from linreg.core.sums import add_multiple, simple_slope
from linreg.core.uncertainty import variance_inflation
from linreg.errors import LinregError, quoted, wrong_argument
from linreg.formula.parser import Node
from linreg.model.fit import Fit, checked
from linreg.model.notes import stand_ins
from linreg.model.results import NamedNumbers, Result
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, evaluate, is_nan, plain, precisely, tidy
from linreg.precision.sums import INTERCEPT
from linreg.public import public
from linreg.render.blocks import Block


@public()
def partial_regression(fit: Fit, name: str) -> "Partial":
    """One coefficient taken apart: its total slope, its partial slope, and what lies between.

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
    return Partial(fit, fit._design.position(name))


def moves_alone(fit: Fit, j: int) -> bool:
    """Can column j change while all the others are held? Only then is its slope an effect.

    A power cannot, nor one of a factor's several dummies, nor a part of an interaction.
    """
    if len(fit._design.recipes[j]) != 1 or j in fit._solution.constant_weights:
        return False
    variable, _ = fit._design.recipes[j][0]
    uses = [recipe for recipe in fit._design.recipes if variable in dict(recipe)]
    return len(uses) == 1 and not relatives(fit, variable) and not stand_ins(fit._solution, j)


def relatives(fit: Fit, variable: str) -> list[str]:
    """The other variables that are made from one of the same columns of the data."""
    nodes = fit._design.predictors
    mine = sources(nodes[variable])
    others = [name for name, node in nodes.items() if name != variable and mine & sources(node)]
    return [*others, f"the rest of {variable}"] if has_columns(fit, variable) else others


def has_columns(fit: Fit, variable: str) -> bool:
    """Is this a numeric variable with several columns, as poly(x, 2) is?"""
    return any((variable, 2) in recipe for recipe in fit._design.recipes)


def sources(node: Node) -> set[str]:
    """The names of the columns of the data that an expression uses."""
    return set(node.names()) - {"TRUE", "FALSE", "pi"}


class Effects:
    """How column j, which we call x, is related to y and to the other columns, with all digits.

    total         the slope of y on x alone
    unexplained   the residual sum of squares of x on the other columns
    slopes[k]     the slope of column k on x alone
    through[k]    that slope times column k's coefficient: the part of `total` that comes through k
    """

    def __init__(self, fit: Fit, j: int) -> None:
        solution, sums, raw = fit._solution, fit._solution.sums, fit._solution.sums.products
        self.solution, self.j, self.b = solution, j, solution.b[j]
        self.about_mean = solution.has_constant_without(j)

        def product_with_x(k: int) -> Number:
            """The sum of products of x and column k, or 0 if that is only rounding error."""
            exact = sums.about_means(j, k) if self.about_mean else raw[j][k]
            size = convert(raw[j][j] * raw[k][k], "decimal").sqrt()
            return convert(exact if tidy(convert(exact, "decimal"), size) else 0, fit.arithmetic)

        self.Sxx, self.Sxy = product_with_x(j), product_with_x(-1)  # the last column is y
        self.total = simple_slope(self.Sxy, self.Sxx)
        self.unexplained = unexplained_by_others(solution.C.rows[j][j])
        self.vif = variance_inflation(self.Sxx, self.unexplained)
        others = [k for k in solution.kept if k != j and fit.names[k] != INTERCEPT]
        self.slopes = {k: simple_slope(product_with_x(k), self.Sxx) for k in others}
        self.through = {
            k: core.total_effect(0, [solution.b[k]], [slope]) for k, slope in self.slopes.items()
        }

    @precisely
    def residual_weights(self, k: int) -> list[Number]:
        """The weights on the columns of X that give column k's residuals on all the others."""
        C_k = [self.solution.inverse_entry(i, k) for i in range(len(self.solution.b))]
        return residual_weights(C_k, k)

    @precisely
    def slope_among_rest(self, k: int) -> Number:
        """The slope on x when column k is regressed on all the other columns."""
        return 0 - self.residual_weights(k)[self.j]  # a plain minus could give -0.0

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
        return per_row.fitted(weights, self.fit._sample.X).plain(self.fit.arithmetic)

    @property
    @precisely
    def y_residuals(self) -> list[Number]:
        """The residuals of the response on the others."""
        effects, sample = self._effects, self.fit._sample
        weights = effects.residual_weights(effects.j)
        b_without_x = add_multiple(self.fit._solution.b, -effects.b, weights)
        return per_row.residuals(b_without_x, sample.X, sample.y).plain(self.fit.arithmetic)

    def _blocks(self) -> list[Block]:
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
        return NamedNumbers(slopes, title, "slope", notes)._blocks()
