"""Chapter 5. What does a fit tell us? One short property for each formula.

Chapter 2 gave the coefficients b, SSE and (X'X)^-1. The rest follows from the model

    y = X beta + errors,    which are independent and normal, with variance sigma^2.

If y is normal with covariance V, then A y is normal with covariance A V A', for any fixed matrix
A. Our b = (X'X)^-1 X'y has that form, and V is sigma^2 I. So b is normal, with mean beta and
covariance

    (X'X)^-1 X' (sigma^2 I) X (X'X)^-1 = sigma^2 (X'X)^-1.

Fitting p + 1 coefficients forces p + 1 conditions on the residuals, X'e = 0, so only n - p - 1 of
them are free to vary. SSE is therefore (n - p - 1) sigma^2 on average, and we estimate sigma^2 by
the mean square MSE = SSE / (n - p - 1). Likewise MSR = SSR / p and MST = SST / (n - 1).

Lectures: slides 9 to 11 and 31; STATS 191, from "Estimating sigma^2" to "Math aside".
Next: chapter 6, inference/anova.py.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

from linreg.data.table import Table
from linreg.distributions import f_p_value, t_p_value
from linreg.errors import LinregError, counted, listing, quoted
from linreg.fitting.normal_equations import LeastSquares
from linreg.formula.design import Design, Sample
from linreg.model.notes import cautions, remarks
from linreg.precision.arithmetic import Number, difference, plain, precisely, ratio, sqrt
from linreg.precision.column import Column
from linreg.precision.products import combine
from linreg.progress import working


def statistic(formula: Callable[["Fit"], Number]) -> "cached_property[Number]":
    """A property that is worked out on first use, with all 90 digits, and then made a float."""

    def rounded(fit: "Fit") -> Number:
        return plain(formula(fit))

    rounded.__doc__ = formula.__doc__
    return cached_property(precisely(rounded))


class Fit:
    """What `lm` returns. A figure that is not defined is NaN, and `notes` says why.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> fit.sst, fit.ssr, fit.sse, fit.f_statistic
    (230.0, 226.0, 4.0, 56.5)
    >>> fit.residuals
    [1.0, -1.0, -1.0, 1.0, 0.0]
    """

    def __init__(self, design: Design, arithmetic: str) -> None:
        self.design, self.arithmetic, self.names = design, arithmetic, design.names
        self.formula = design.formula.text
        self.n: Number = math.nan if design.sums.n is None else design.sums.n
        self.solution = self.regress(design.places)
        self.rank = len(self.solution.kept)  # p + 1, less any aliased columns
        if self.rank == self.n < len(self.names):
            raise LinregError(
                f"There are too few rows: {counted(self.n, 'row')} cannot determine "
                f"{len(self.names)} coefficients (slide 31). Add rows, or use fewer terms."
            )
        if not self.rank:
            raise LinregError("Every column is 0, so there is nothing to fit. Keep the intercept.")

        # R-squared and F compare the model with a reduced one: the mean alone, if the model is
        # able to fit a constant (the ones are column 0 of the sums). Otherwise, plain zero.
        # The columns that add up to the ones are the intercept's stand-ins.
        ones = None if design.formula.intercept else self.regress(design.places, response=0)
        self.centred = ones is None or not ones.sse
        self.stand_ins = {j for j, b in enumerate(ones.b) if b and self.centred} if ones else {0}
        self.reduced = self.regress([0] if self.centred else [])
        self.df_model = self.rank - self.centred
        self.df_residual = self.n - self.rank

        self.cautions = cautions(design, self.solution, self.reduced, arithmetic)
        self.notes = [*design.notes, *self.cautions, *remarks(design, self.centred, arithmetic)]

    def regress(self, places: Sequence[int], response: int | None = None) -> LeastSquares:
        """A regression among the columns of this fit's sums of products. It needs no rows."""
        response = self.design.response_place if response is None else response
        return LeastSquares(self.design.sums, places, response, self.arithmetic)

    # How well does it fit? SST = SSR + SSE is Pythagoras, since the residuals are orthogonal to X.

    @statistic
    def sst(self) -> Number:
        """The total sum of squares, sum((y - mean y)^2): the SSE of the reduced model."""
        return self._needs_n(self.reduced.sse)

    @statistic
    def sse(self) -> Number:
        """The residual sum of squares, sum((y - fitted)^2)."""
        return self._needs_n(self.solution.sse)

    @statistic
    def ssr(self) -> Number:
        """The regression sum of squares, SST - SSE."""
        return self._needs_n(self.explained)

    @statistic
    def sigma(self) -> Number:
        """The estimated standard deviation of the errors, sqrt(MSE)."""
        return sqrt(self.mse)

    @statistic
    def r_squared(self) -> Number:
        """The share of the total that the model accounts for, SSR / SST."""
        return self.share_explained(self.solution.sse)

    @statistic
    def adjusted_r_squared(self) -> Number:
        """1 - MSE / MST. Mean squares charge for each coefficient, so noise need not raise it."""
        return self.adjusted(self.solution.sse, self.rank)

    @statistic
    def f_statistic(self) -> Number:
        """MSR / MSE. If no predictor matters, both estimate sigma^2, and F is near 1."""
        return ratio(ratio(self.explained, self.df_model), self.mse)

    @statistic
    def f_p_value(self) -> Number:
        """The chance of an F this large, if no predictor matters."""
        return f_p_value(self.f_statistic, self.df_model, self.df_residual)

    @statistic
    def aic(self) -> Number:
        """Akaike's criterion, as R's AIC(). Lower is better."""
        return self.criterion(self.solution.sse, self.rank, "aic")

    @statistic
    def bic(self) -> Number:
        """The Bayesian criterion, as R's BIC(). It charges log(n) for each parameter."""
        return self.criterion(self.solution.sse, self.rank, "bic")

    # What about each coefficient?

    @cached_property
    def coefficients(self) -> dict[str, Number]:
        """b = (X'X)^-1 X'y."""
        return self._named(self.solution.b)

    @cached_property
    def standard_errors(self) -> dict[str, Number]:
        """sqrt(MSE * the diagonal of (X'X)^-1)."""
        return self._named(self._errors)

    @cached_property
    @precisely
    def t_values(self) -> dict[str, Number]:
        """How many standard errors each coefficient is from 0."""
        return self._named(map(ratio, self.solution.b, self._errors))

    @cached_property
    def p_values(self) -> dict[str, float]:
        """The chance of a t this far from 0, if the true coefficient is 0."""
        return {name: t_p_value(t, self.df_residual) for name, t in self.t_values.items()}

    # And each row?

    @cached_property
    def fitted(self) -> list[Number]:
        """X b."""
        return combine(self.sample.X, self.solution.b).plain(self.arithmetic)

    @cached_property
    def residuals(self) -> list[Number]:
        """y - X b."""
        return self.exact_residuals.plain(self.arithmetic)

    # The same quantities with all their digits, for the formulas above and for chapter 6.

    @cached_property
    @precisely
    def explained(self) -> Number:
        """SSR."""
        return difference(self.reduced.sse, self.solution.sse)

    @cached_property
    @precisely
    def mse(self) -> Number:
        """The mean squared error, SSE / (n - p - 1), which estimates sigma^2."""
        return ratio(self.solution.sse, self.df_residual)

    @precisely
    def variance(self, factor: Number) -> Number:
        """MSE * factor. Every variance in a regression has this form."""
        return ratio(self.solution.sse * factor, self.df_residual)

    @cached_property
    def _errors(self) -> list[Number]:
        diagonal = (self.solution.inverse_entry(j, j) for j in range(len(self.names)))
        return [sqrt(self.variance(entry)) for entry in diagonal]

    @cached_property
    @working("Finding residuals")
    @precisely
    def exact_residuals(self) -> Column:
        if not self.solution.sse:  # a perfect fit leaves at most rounding
            return Column.constant(0, len(self.sample.y))
        return combine([self.sample.y, *self.sample.X], [1, *(-b for b in self.solution.b)])

    # These three take an SSE and a rank, so that they can also score this model's subsets.

    def share_explained(self, sse: Number) -> Number:
        """(SST - SSE) / SST."""
        return ratio(difference(self.reduced.sse, sse), self.reduced.sse)

    def adjusted(self, sse: Number, rank: int) -> Number:
        """1 - MSE / MST."""
        mse, mst = ratio(sse, self.n - rank), ratio(self.reduced.sse, self.n - self.centred)
        return difference(1, ratio(mse, mst))

    def criterion(self, sse: Number, rank: int, kind: str) -> float:
        """-2 log likelihood, plus a penalty for each coefficient and one for sigma."""
        if not sse:
            return math.nan
        top, bottom = sse.as_integer_ratio()  # SSE itself may be too large or small for a float
        log_variance = math.log(top) - math.log(bottom) - math.log(self.n)
        penalty = 2 if kind == "aic" else math.log(self.n)
        return float(self.n * (math.log(math.tau) + log_variance + 1) + penalty * (rank + 1))

    # Looking things up, and printing.

    @property
    def sample(self) -> Sample:
        """The rows that were fitted."""
        if self.design.sample is None:
            raise LinregError("This needs rows, and the fit has only their sums. Fit the table.")
        return self.design.sample

    def position(self, name: str) -> int:
        """Which column of X has this name?"""
        for spelling in (name, f"`{name}`"):
            if spelling in self.names:
                return self.names.index(spelling)
        raise LinregError(f"There is no coefficient {quoted(name)}. Try {listing(self.names)}.")

    def _named(self, values: Iterable[Number]) -> dict[str, Number]:
        known = list(map(bool, self.solution.pivots))
        known[0] = known[0] and self.design.sums.has_means
        triples = zip(self.names, values, known, strict=True)
        return {name: plain(value) if ok else math.nan for name, value, ok in triples}

    def _needs_n(self, sum_of_squares: Number) -> Number:
        return math.nan if self.design.sums.n is None else sum_of_squares

    def _table(self) -> Table:
        estimates = {"Estimate": list(self.coefficients.values())}
        return Table(estimates, self.names, title=f"Fit of {self.formula}", notes=self.notes)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()


def checked(fit: object) -> Fit:
    """Catch the commonest slip with the functions of chapter 6."""
    if not isinstance(fit, Fit):
        raise LinregError(f"A fit is needed here, not a {type(fit).__name__}. Make one with lm().")
    return fit
