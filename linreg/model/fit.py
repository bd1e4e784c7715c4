"""What `lm` returns. Each figure is one of the core's formulas, made into a float."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from linreg.core import selection, uncertainty, variation
from linreg.core.any_number import Number, Vector
from linreg.core.weights import weights_in_misfit
from linreg.data.table import Table
from linreg.distributions import f_p_value, t_p_value
from linreg.errors import AnswersGuesses, LinregError
from linreg.formula.design import Design, Sample
from linreg.formula.terms import Formula
from linreg.model.guesses import GUESSES
from linreg.model.notes import SEARCHED, cautions, remarks, robust_cautions
from linreg.model.wald import overall_wald_f
from linreg.precision import per_row
from linreg.precision.arithmetic import evaluate, or_nan, plain, precisely, tidy
from linreg.precision.column import Column
from linreg.precision.elimination import rank_of
from linreg.precision.influence import Influence
from linreg.precision.solution import Solution
from linreg.precision.sums import Sums
from linreg.public import public
from linreg.render.blocks import Block
from linreg.render.document import Printable

Criterion = Callable[[Number, Number, Number], Number]  # a score in core/selection.py


class Search(NamedTuple):
    """How `step` chose an equation."""

    start: Formula  # the largest model
    calls: list[tuple[str, str]]  # the direction and the criterion of each call of `step`
    chosen: Formula
    follows_another: bool  # did an earlier search help to choose the largest model?


class Fit(Printable, AnswersGuesses):
    """What `lm` returns. A figure that is not defined is NaN, and `notes` says why.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> fit.sst, fit.ssr, fit.sse, fit.f_statistic
    (230.0, 226.0, 4.0, 56.5)
    >>> fit.residuals
    [1.0, -1.0, -1.0, 1.0, 0.0]

    Each list or dict that it hands out is a copy. linreg's own tools use what is inside it:

    _design      how the columns are made from the data
    _sample      the rows that were fitted, with X and y
    _w           their weights, if they have any
    _solution    b, C and the sums of squares, with all their digits
    _influence   each row's residual, leverage and influence
    """

    _GUESSES = GUESSES
    robust: str | None = None  # such as "HC1", if the standard errors are robust
    _search: Search | None = None  # if `step` made this fit, or one that it was updated from
    _path: Table | None = None

    def __init__(self, design: Design, solution: Solution) -> None:
        if not (isinstance(design, Design) and isinstance(solution, Solution)):
            raise LinregError("A Fit is not made directly. Use lm(formula, data).")
        self._design, self._solution, self.arithmetic = design, solution, solution.arithmetic
        self.formula, self.response = design.formula.text, design.response
        self.has_intercept = design.formula.intercept
        self._w = solution.sums.w
        self.n, self.rank = solution.n, len(solution.kept)
        self.df_model, self.df_residual = solution.df_model, solution.df_residual
        self.df_total = self.df_model + self.df_residual

    # Each coefficient.

    @property
    def names(self) -> list[str]:
        """The names of the coefficients."""
        return list(self._design.names)

    @property
    def coefficients(self) -> dict[str, Number]:
        """b, by name."""
        return self._named(self._solution.b)

    @property
    def standard_errors(self) -> dict[str, Number]:
        """The estimated standard deviation of each coefficient."""
        return self._named(self._standard_errors)

    @cached_property
    @precisely
    def _standard_errors(self) -> Vector:
        """sqrt(MSE * C_jj) for each coefficient, or NaN if there is no MSE."""
        MSE, C = self._solution.MSE, self._solution.unscaled_covariance
        return [or_nan(uncertainty.standard_error, MSE, row[j]) for j, row in enumerate(C.rows)]

    @property
    def t_values(self) -> dict[str, Number]:
        """How many standard errors each coefficient is from 0."""
        pairs = zip(self._solution.b, self._standard_errors, strict=True)
        return self._named([evaluate(uncertainty.t_statistic, b, se) for b, se in pairs])

    @property
    def p_values(self) -> dict[str, float]:
        """The chance of a t this far from 0, if the true coefficient is 0."""
        return dict(self._p_values)

    @cached_property
    def _p_values(self) -> dict[str, float]:
        return {name: t_p_value(t, self.df_residual) for name, t in self.t_values.items()}

    def _named(self, values: Vector) -> dict[str, Number]:
        """A value for each coefficient, as a float, or NaN if the coefficient is not known."""
        names = self._design.names
        named = dict.fromkeys(names, math.nan)
        for j in self._solution.kept:
            # Column 0 is the intercept, which is not known for sums that came without their means.
            if j > 0 or self._solution.sums.has_means:
                named[names[j]] = plain(values[j])
        return named

    # The whole equation.

    @property
    def sst(self) -> Number:
        """The total sum of squares."""
        return plain_sum(self._solution.SST, self._solution.sums)

    @property
    def sse(self) -> Number:
        """The residual sum of squares."""
        return plain_sum(self._solution.SSE, self._solution.sums)

    @property
    def ssr(self) -> Number:
        """The regression sum of squares."""
        return plain_sum(self._solution.SSR, self._solution.sums)

    @property
    def mse(self) -> Number:
        """The mean square error, which estimates sigma^2."""
        return plain(self._solution.MSE)

    @property
    def sigma(self) -> Number:
        """The estimated standard deviation of the errors."""
        return evaluate(variation.residual_standard_error, self._solution.MSE)

    @property
    def r_squared(self) -> Number:
        """The share of the variation in y that the model accounts for."""
        return evaluate(variation.r_squared, self._solution.SSR, self._solution.SST)

    @property
    def adjusted_r_squared(self) -> Number:
        """R-squared, with a charge for each coefficient."""
        return adjusted_r_squared(self._solution.MSE, self._solution.MST)

    @cached_property
    def f_statistic(self) -> Number:
        """The test of all the predictors at once. With robust errors, it is a Wald test."""
        if self.robust and self.df_model:
            return overall_wald_f(self._solution)
        return evaluate(variation.f_statistic, self._solution.MSR, self._solution.MSE)

    @property
    def f_p_value(self) -> float:
        """The chance of an F this large, if no predictor matters."""
        return f_p_value(self.f_statistic, self.df_model, self.df_residual)

    @property
    def aic(self) -> float:
        """Akaike's criterion, as R's AIC(). drop1 prints it less a constant, as R's does."""
        return self._criterion(selection.aic)

    @property
    def bic(self) -> float:
        """The Bayesian criterion, as R's BIC()."""
        return self._criterion(selection.bic)

    def _criterion(self, formula: Criterion) -> float:
        """This fit's AIC or BIC, by the given formula from core/selection.py."""
        return score(formula, self._solution.sums, self._solution.SSE, self.rank)

    # Each row.

    @property
    def row_names(self) -> list[str]:
        """The names of the rows that were fitted."""
        return self._sample.row_names

    @property
    def fitted(self) -> list[Number]:
        """What the equation gives for each row."""
        return list(self._fitted)

    @cached_property
    @public("Finding fitted values")
    def _fitted(self) -> list[Number]:
        return per_row.fitted(self._solution.b, self._sample.X).plain(self.arithmetic)

    @property
    @public("Finding residuals")
    def residuals(self) -> list[Number]:
        """Observed minus fitted."""
        if self.arithmetic == "fraction":
            return self._influence.residuals.values("fraction")
        return list(self._influence.float_residuals)

    @property
    @public("Finding leverages")
    def press(self) -> Number:
        """The sum of squared errors when each row is predicted from all the others."""
        return plain(self._influence.press)

    @cached_property
    def _influence(self) -> Influence:
        return Influence(self._solution, self._sample.X, self._sample.y)

    @property
    def _sample(self) -> Sample:
        if self._design.sample is None:
            raise LinregError("This needs rows, and the fit has only their sums. Fit the table.")
        return self._design.sample

    # How it was made.

    @property
    def weights(self) -> str | None:
        """The weights, in words, if there are any."""
        given = self._sample.chosen_from.weights if self._design.has_rows else None
        return given if given is None or isinstance(given, str) else "given as a list"

    @property
    def path(self) -> Table | None:
        """The steps that led here, if `step` made this fit."""
        return None if self._path is None else self._path.copy()

    def _is_as_searched(self) -> bool:
        """Is this the very equation that `step` chose?"""
        return self._search is not None and self._design.formula.is_same_model(self._search.chosen)

    @property  # type: ignore[misc]
    @precisely
    def notes(self) -> list[str]:
        """What you should know about this fit."""
        return [*self._design.notes, *self._cautions, *remarks(self._design, self._solution)]

    @property
    @precisely
    def _cautions(self) -> list[str]:
        """The notes that change what the results mean. Each is also a LinregWarning."""
        found = cautions(self._design, self._solution)
        if self.robust and self._solution.SSE:
            found += robust_cautions(self.standard_errors, self.f_statistic if self.df_model else 0)
        return found + search_note(self)

    def _blocks(self) -> list[Block]:
        """What is printed: the steps of a search, if there was one, and then the coefficients."""
        estimates = {"Estimate": list(self.coefficients.values())}
        table = Table(estimates, self.names, title=f"Fit of {self.formula}", notes=self.notes)
        return table.blocks() if self._path is None else [*self._path.blocks(), *table.blocks()]


# Figures that a fit shares with the equations of a search.


def plain_sum(sum_of_squares: Number, sums: Sums) -> Number:
    """A sum of squares as a float, or NaN if the sums are known only up to a common factor."""
    return plain(sum_of_squares) if sums.has_scale else math.nan


@precisely
def adjusted_r_squared(MSE: Number, MST: Number) -> Number:
    """The core's adjusted R-squared as a float, with 0 in place of rounding error."""
    return plain(tidy(or_nan(variation.adjusted_r_squared, MSE, MST), size=1))


def score(formula: Criterion, sums: Sums, SSE: Number, rank: int) -> float:
    """AIC or BIC, for an equation that has this SSE and `rank` coefficients.

    `formula` is aic, bic or short_aic from core/selection.py. `sums` gives n and the weights.
    Weights add a constant to the score, which short_aic leaves out, as R's drop1 does.
    """
    value = float(or_nan(formula, plain_sum(SSE, sums), sums.n or math.nan, rank - 1))
    if sums.w is None or formula is selection.short_aic:
        return value
    return value + _weights_in_misfit(sums.w)


@lru_cache(maxsize=1)  # a search scores many equations that have the same weights
def _weights_in_misfit(w: Column) -> float:
    """The constant that these weights add to AIC and to BIC."""
    return float(weights_in_misfit(w.floats()))


# What the tools ask about a fit.


def can_fit(fit: Fit, columns: list[Column]) -> bool:
    """Is each of these columns, with a value for each fitted row, a combination of X's?"""
    both = fit._sample.X + columns
    # The rank counts the columns that are not combinations of earlier ones, so it must not rise.
    return rank_of(Sums.of([""] * len(both), both)) <= fit.rank  # the sums need no names


def checked(fit: object) -> Fit:
    """The argument, if it is a fit. Anything else is refused."""
    if not isinstance(fit, Fit):
        raise LinregError(f"A fit is needed here, not a {type(fit).__name__}. Make one with lm().")
    return fit


def search_note(*fits: Fit) -> list[str]:
    """A list with a caution for each of these fits that `step` chose. It is empty if none was."""
    if len(fits) == 1:
        return [SEARCHED] if fits[0]._search else []
    return [f"Model {k}: {SEARCHED}" for k, fit in enumerate(fits, start=1) if fit._search]


def check_constant_variance(fit: Fit, what: str, advice: str = "") -> None:
    """Raise an error if the fit has robust errors, for a tool that assumes constant variance.

    Both texts go into the message. `what` names the tool, as in "A prediction interval". `advice`
    is a sentence on what to use in its place, with a space at its end.
    """
    if checked(fit).robust:
        raise LinregError(
            f"{what} assumes that the errors have one variance, and this fit has robust standard "
            f"errors because they may not. {advice}To assume it, use update(fit, robust=None)."
        )


def check_plain(fit: Fit, what: str) -> None:
    """Raise an error if the fit has robust errors or weights. `what` names the tool in it."""
    check_constant_variance(fit, what)
    if fit.weights is not None:
        raise LinregError(f"{what} takes no weights. Use update(fit, weights=None).")


def with_error_estimate(fit: object) -> Fit:
    """The fit itself. It raises an error if the fit is from sums that lack n or y'y."""
    sums = checked(fit)._solution.sums
    if sums.n is None:
        raise LinregError("Tests need n, which was not given with the sums. Give n as well.")
    if not sums.has_yty:
        raise LinregError("Tests need the response's own sum of squares. Give that as well.")
    return checked(fit)
