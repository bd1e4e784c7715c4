"""What `lm` returns. Each figure is one of the core's formulas, made into a float on first use."""

import math
from collections.abc import Callable
from functools import cached_property

from linreg.core import selection, uncertainty, variation
from linreg.core.influence import press
from linreg.core.matrix import Number, Vector
from linreg.data.table import Table
from linreg.distributions import f_p_value, t_p_value
from linreg.errors import LinregError, counted, listing, quoted
from linreg.formula.design import Design, Sample
from linreg.model.influence import Influence
from linreg.model.notes import cautions, remarks
from linreg.model.results import Result
from linreg.precision import rows
from linreg.precision.aliasing import rank_of
from linreg.precision.arithmetic import or_nan, plain, precisely, tidy
from linreg.precision.column import Column
from linreg.precision.solution import Solution, Variation
from linreg.precision.sums import Sums
from linreg.render.blocks import Block


class Scores:
    """How well one equation fits. A Fit has these figures, and so has each of its subsets."""

    def __init__(self, variation: Variation) -> None:
        self.variation = variation  # the same figures with all their digits
        self.n: Number = variation.n
        self.df_model: int = variation.df_model
        self.df_residual: Number = variation.df_residual

    @property
    def sst(self) -> Number:
        """The total sum of squares."""
        return self._sum_of_squares(self.variation.SST)

    @property
    def sse(self) -> Number:
        """The residual sum of squares."""
        return self._sum_of_squares(self.variation.SSE)

    @property
    def ssr(self) -> Number:
        """The regression sum of squares."""
        return self._sum_of_squares(self.variation.SSR)

    @property
    def mse(self) -> Number:
        """The mean square error, which estimates sigma^2."""
        return plain(self.variation.MSE)

    @property
    def sigma(self) -> Number:
        """The estimated standard deviation of the errors."""
        return evaluate(variation.residual_standard_error, self.variation.MSE)

    @property
    def r_squared(self) -> Number:
        """The share of the variation in y that the model accounts for."""
        return evaluate(variation.r_squared, self.variation.SSR, self.variation.SST)

    @property
    @precisely
    def adjusted_r_squared(self) -> Number:
        """R-squared, with a charge for each coefficient."""
        value = or_nan(variation.adjusted_r_squared, self.variation.MSE, self.variation.MST)
        return plain(tidy(value, size=1))

    @property
    def f_statistic(self) -> Number:
        """The test of all the predictors at once."""
        return evaluate(variation.f_statistic, self.variation.MSR, self.variation.MSE)

    @property
    def f_p_value(self) -> float:
        """The chance of an F this large, if no predictor matters."""
        return f_p_value(self.f_statistic, self.df_model, self.df_residual)

    @property
    def aic(self) -> float:
        """Akaike's criterion, as R's AIC(). drop1 prints it less a constant, as R's does."""
        return self.criterion(selection.aic)

    @property
    def bic(self) -> float:
        """The Bayesian criterion, as R's BIC()."""
        return self.criterion(selection.bic)

    def criterion(self, formula: Callable[[Number, Number, Number], Number]) -> float:
        """One of the scores in core/selection.py."""
        return float(or_nan(formula, self.sse, self.n, self.variation.p))

    def _sum_of_squares(self, value: Number) -> Number:
        return plain(value) if self.variation.has_scale else math.nan


class Fit(Scores, Result):
    """What `lm` returns. A figure that is not defined is NaN, and `notes` says why.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> fit.sst, fit.ssr, fit.sse, fit.f_statistic
    (230.0, 226.0, 4.0, 56.5)
    >>> fit.residuals
    [1.0, -1.0, -1.0, 1.0, 0.0]
    """

    path: Table | None = None  # the steps that led here, if `step` made this fit

    def __init__(self, design: Design, arithmetic: str) -> None:
        if not isinstance(design, Design):
            raise LinregError("A Fit is not made directly. Use lm(formula, data).")
        self.design, self.arithmetic = design, arithmetic
        self.formula, self.names = design.formula.text, design.names
        self.solution = Solution(design.sums, design.places, design.response_place, arithmetic)
        self.rank = len(self.solution.kept)  # p + 1, less any aliased columns
        if self.rank == design.sums.n and self.rank < len(self.names):
            raise LinregError(
                f"There are too few rows: {counted(self.rank, 'row')} cannot determine "
                f"{len(self.names)} coefficients. Add rows, or use fewer terms."
            )

        # R-squared and F compare the model with the mean alone, if it can fit a constant.
        # Otherwise they compare it with a fit of 0 for every row.
        self.centred = bool(self.solution.constant_columns)
        SST = self.solution.sum_of_squares(len(self.names), about_mean=self.centred)
        super().__init__(Variation(design.sums, SST, self.solution.SSE, self.rank, self.centred))

        self.cautions = cautions(design, self.solution, self.variation)
        self.notes = [*design.notes, *self.cautions, *remarks(design, self.solution, self.centred)]

    # Each coefficient.

    @cached_property
    def coefficients(self) -> dict[str, Number]:
        """b, by name."""
        return self._named(self.solution.b)

    @cached_property
    def standard_errors(self) -> dict[str, Number]:
        """The estimated standard deviation of each coefficient."""
        return self._named(self._standard_errors)

    @cached_property
    def t_values(self) -> dict[str, Number]:
        """How many standard errors each coefficient is from 0."""
        pairs = zip(self.solution.b, self._standard_errors, strict=True)
        return self._named([evaluate(uncertainty.t_statistic, b, se) for b, se in pairs])

    @cached_property
    def p_values(self) -> dict[str, float]:
        """The chance of a t this far from 0, if the true coefficient is 0."""
        return {name: t_p_value(t, self.df_residual) for name, t in self.t_values.items()}

    @cached_property
    @precisely
    def _standard_errors(self) -> Vector:
        MSE, C = self.variation.MSE, self.solution.C.rows
        return [or_nan(uncertainty.standard_error, MSE, C[j][j]) for j in range(len(C))]

    def _named(self, values: Vector) -> dict[str, Number]:
        named = dict.fromkeys(self.names, math.nan)
        for j in self.solution.kept:
            if j > 0 or self.design.sums.has_means:
                named[self.names[j]] = plain(values[j])
        return named

    # Each row.

    @cached_property
    def fitted(self) -> list[Number]:
        """What the equation gives for each row."""
        return rows.fitted(self.solution.b, self.sample.X).plain(self.arithmetic)

    @cached_property
    def residuals(self) -> list[Number]:
        """Observed minus fitted."""
        return self.influence.residuals.plain(self.arithmetic)

    @cached_property
    @precisely
    def press(self) -> Number:
        """The sum of squared errors when each row is predicted from all the others."""
        deleted = self.influence.deleted_residuals
        return math.nan if any(d != d for d in deleted) else plain(press(deleted))

    @cached_property
    def influence(self) -> Influence:
        """The rows' figures with all their digits. `diagnostics` gives them as a table."""
        return Influence(self.solution, self.variation, self.sample)

    @property
    def sample(self) -> Sample:
        """The rows that were fitted."""
        if self.design.sample is None:
            raise LinregError("This needs rows, and the fit has only their sums. Fit the table.")
        return self.design.sample

    @precisely
    def can_fit(self, columns: list[Column]) -> bool:
        """Is each of these columns, with a value for each fitted row, a combination of X's?"""
        both = self.sample.X + columns
        return rank_of(Sums.of([""] * len(both), both), range(1, len(both) + 1)) <= self.rank

    def position(self, name: str) -> int:
        """Which column of X has this name?"""
        j = self.find(name)
        if j is None:
            raise LinregError(f"There is no coefficient {quoted(name)}. Try {listing(self.names)}.")
        return j

    def find(self, name: str) -> int | None:
        """The same, or None. It is looked up as a column is, so backticks may be left off."""
        name = self.design.spelling(name)
        for spelling in (name, f"`{name}`"):
            if spelling in self.names:
                return self.names.index(spelling)
        return None

    def as_table(self) -> Table:
        estimates = {"Estimate": list(self.coefficients.values())}
        return Table(estimates, self.names, title=f"Fit of {self.formula}", notes=self.notes)

    def blocks(self, most: int | None = None) -> list[Block]:
        steps = [] if self.path is None else self.path.blocks()
        return [*steps, *super().blocks(most)]


@precisely
def evaluate(formula: Callable[..., Number], *numbers: Number) -> Number:
    """One of the core's formulas, worked out with all the digits and then made a float."""
    return plain(or_nan(formula, *numbers))


def checked(fit: object) -> Fit:
    """Catch the commonest slip with the functions that take a fit."""
    if not isinstance(fit, Fit):
        raise LinregError(f"A fit is needed here, not a {type(fit).__name__}. Make one with lm().")
    return fit


def with_error_estimate(fit: object) -> Fit:
    """The fit, if its sums were complete enough for tests."""
    sums = checked(fit).design.sums
    if sums.n is None:
        raise LinregError("Tests need n, which was not given with the sums. Give n as well.")
    if not sums.has_yty:
        raise LinregError("Tests need the response's own sum of squares. Give that as well.")
    return checked(fit)
