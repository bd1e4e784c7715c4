"""What does "holding the others fixed" mean, and what does it cost?

Regress x on the other predictors and keep the residuals: the part of x that they cannot account
for. Do the same for y. The slope of the one on the other is exactly x's coefficient in the full
model. To see why, put x last in the elimination: its row then reads pivot * b = product, and
both are sums over those residuals.

The slope of y on x alone is the total effect. When x rises, each other predictor z tends to move
too, and brings its own coefficient along:

    total = b[x] + sum over the others of b[z] * (the slope of z on x)

The cost is precision. Only x's leftover sum of squares informs b[x], so its variance is larger
than with uncorrelated predictors, by Sxx / leftover: the variance inflation factor.

Lectures: slides 7, 8, 11, 34 and 36; STATS 191, "Interpretation". Next: diagnostics.py.
"""

import math
from collections.abc import Sequence
from functools import cached_property

from linreg.data.table import Table
from linreg.errors import LinregError, quoted
from linreg.fitting.sums import INTERCEPT
from linreg.model.fit import Fit, checked
from linreg.precision.arithmetic import Number, dot, plain, precisely, ratio, sqrt
from linreg.precision.column import Column
from linreg.precision.products import combine


def partial_regression(fit: Fit, name: str) -> "Partial":
    """Take one coefficient apart.

    >>> from linreg import datasets, lm
    >>> x = partial_regression(lm("y ~ x + z", datasets.tiny()), "x")
    >>> x.total, x.partial, x.through
    (4.4, 2.0, {'z': 2.4})
    >>> x.x_residuals, x.y_residuals
    ([-1.2, 0.6, -0.8, 1.0, 0.4], [-1.4, 0.2, -2.6, 3.0, 0.8])
    """
    return Partial(fit, checked(fit).position(name))


class Partial:
    """total = partial + sum(through.values()). `inflation` multiplies the standard error."""

    @precisely
    def __init__(self, fit: Fit, j: int) -> None:
        self.fit, self.j, self.name = fit, j, fit.names[j]
        if math.isnan(fit.coefficients[self.name]):
            raise LinregError(f"{quoted(self.name)} has no estimate. See the fit's notes for why.")
        places = fit.design.places
        self.others = [k for k in fit.solution.kept if k != j]

        # x after all the others.
        x_last = fit.regress([places[k] for k in [*self.others, j]])
        self.leftover, self.product = x_last.rows[-2][-2:]  # the pivot, and the right side
        self.partial = plain(self.product / self.leftover)

        # x on its own, or with an intercept if the others can supply one.
        self.about_mean = _about_mean(fit, j)
        alone = [0, places[j]] if self.about_mean else [places[j]]
        simple = fit.regress(alone)
        self.sxx, self.sxy = simple.rows[-2][-2:]
        self.total = plain(simple.b[-1])
        self.slopes = {
            k: fit.regress(alone, response=places[k]).b[-1]
            for k in self.others
            if fit.names[k] != INTERCEPT
        }
        self.through = {fit.names[k]: plain(fit.solution.b[k] * s) for k, s in self.slopes.items()}
        self.vif = math.nan if self.name == INTERCEPT else _vif(fit, j)
        self.inflation = sqrt(self.vif)

    @cached_property
    @precisely
    def carried(self) -> dict[int, Number]:
        """Each other column's slope on x, after allowing for the rest. (X'X)^-1 has them all."""
        entry = self.fit.solution.inverse_entry
        return {k: 0 - entry(self.j, k) / entry(k, k) for k in self.slopes}

    @precisely
    def without(self) -> dict[str, Number]:
        """x's coefficient if one other column z is left out: b[x] + b[z] * z's slope on x."""
        b, names = self.fit.solution.b, self.fit.names
        return {names[k]: plain(dot([1, s], [b[self.j], b[k]])) for k, s in self.carried.items()}

    @cached_property
    def x_residuals(self) -> list[Number]:
        return leftover(self.fit, self.j, self.others).plain(self.fit.arithmetic)

    @cached_property
    def y_residuals(self) -> list[Number]:
        return leftover(self.fit, None, self.others).plain(self.fit.arithmetic)

    def _table(self) -> Table:
        rows = {"partial": self.partial, **{f"through {k}": v for k, v in self.through.items()}}
        return Table(
            {"slope": [*rows.values(), self.total]},
            [*rows, "total"],
            title=f"{self.fit.design.response} per unit of {self.name}",
            notes=[f"Correlation multiplies the standard error by {float(self.inflation):.4g}."],
        )

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


@precisely
def leftover(fit: Fit, j: int | None, others: Sequence[int]) -> Column:
    """The residuals of column j, or of y if j is None, after a regression on other columns."""
    X, places = fit.sample.X, fit.design.places
    b = fit.regress([places[k] for k in others], None if j is None else places[j]).b
    target = fit.sample.y if j is None else X[j]
    return combine([target, *(X[k] for k in others)], [1, *(-slope for slope in b)])


@precisely
def vif(fit: Fit) -> dict[str, Number]:
    """Sxx / leftover for each column. The diagonal of (X'X)^-1 holds each 1 / leftover.

    >>> from linreg import datasets, lm
    >>> vif(lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"))
    {'x': Fraction(25, 9), 'z': Fraction(25, 9)}
    """
    return {name: _vif(fit, j) for j, name in enumerate(checked(fit).names) if name != INTERCEPT}


def _vif(fit: Fit, j: int) -> Number:
    if j in fit.solution.aliased:
        return math.nan
    return plain(_spread(fit, j, _about_mean(fit, j)) * fit.solution.inverse_entry(j, j))


@precisely
def standardized_coefficients(fit: Fit) -> dict[str, Number]:
    """b * sd(x) / sd(y): the slopes if every column had a standard deviation of 1.

    >>> from linreg import datasets, lm
    >>> round(standardized_coefficients(lm("y ~ x + z", datasets.tiny()))["z"], 4)
    0.6255
    """
    syy = checked(fit).regress([0]).sse
    return {
        name: b * plain(sqrt(ratio(_spread(fit, j, about_mean=True), syy)))
        for j, (name, b) in enumerate(fit.coefficients.items())
        if name != INTERCEPT
    }


def _spread(fit: Fit, j: int, about_mean: bool) -> Number:
    """Column j's sum of squares: Sxx, or the raw one."""
    return fit.regress([0] if about_mean else [], response=fit.design.places[j]).sse


def _about_mean(fit: Fit, j: int) -> bool:
    """Can the other columns make a column of ones without column j?"""
    return fit.centred and j not in fit.stand_ins
