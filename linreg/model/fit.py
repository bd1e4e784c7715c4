"""What `lm` returns. Each figure is one of the core's formulas, made into a float on first use."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from linreg.core import selection, uncertainty, variation
from linreg.core.matrix import Number, Vector, dot
from linreg.core.weights import weights_in_misfit
from linreg.data.table import Table
from linreg.distributions import f_p_value, t_p_value
from linreg.edge import public
from linreg.errors import AnswersGuesses, LinregError, listing, quoted
from linreg.formula.design import Design, Sample
from linreg.formula.terms import Formula
from linreg.model.guesses import GUESSES
from linreg.model.notes import SEARCHED, cautions, relation, remarks, robust_cautions
from linreg.model.results import Result
from linreg.model.variation import Precise, Variation
from linreg.precision import per_row
from linreg.precision.aliasing import rank_of
from linreg.precision.arithmetic import or_nan, plain, precisely, tidy
from linreg.precision.column import Column
from linreg.precision.leaving_out import Influence
from linreg.precision.solution import Solution
from linreg.precision.sums import Sums
from linreg.render.blocks import Block


class Search(NamedTuple):
    """How `step` chose an equation."""

    start: Formula  # the largest model
    rounds: list[tuple[str, str]]  # the direction and the criterion of each call of `step`
    chosen: Formula
    follows_another: bool  # did an earlier search help to choose the largest model?


class Scores:
    """How well one equation fits. A Fit has these figures, and so has each of its subsets."""

    def __init__(self, precise: Variation) -> None:
        self.precise = precise  # the same figures with all their digits
        self.sums, self.centred = precise.sums, precise.centred
        self.n, self.p, self.rank = precise.n, precise.p, precise.p + 1
        self.df_model, self.df_residual = precise.df_model, precise.df_residual
        self.df_total = precise.df_total

    @property
    def sst(self) -> Number:
        """The total sum of squares."""
        return self._sum_of_squares(self.precise.SST)

    @property
    def sse(self) -> Number:
        """The residual sum of squares."""
        return self._sum_of_squares(self.precise.SSE)

    @property
    def ssr(self) -> Number:
        """The regression sum of squares."""
        return self._sum_of_squares(self.precise.SSR)

    @property
    def mse(self) -> Number:
        """The mean square error, which estimates sigma^2."""
        return plain(self.precise.MSE)

    @property
    def sigma(self) -> Number:
        """The estimated standard deviation of the errors."""
        return evaluate(variation.residual_standard_error, self.precise.MSE)

    @property
    def r_squared(self) -> Number:
        """The share of the variation in y that the model accounts for."""
        return evaluate(variation.r_squared, self.precise.SSR, self.precise.SST)

    @property
    @precisely
    def adjusted_r_squared(self) -> Number:
        """R-squared, with a charge for each coefficient."""
        value = or_nan(variation.adjusted_r_squared, self.precise.MSE, self.precise.MST)
        return plain(tidy(value, size=1))

    @property
    def f_statistic(self) -> Number:
        """The test of all the predictors at once."""
        return evaluate(variation.f_statistic, self.precise.MSR, self.precise.MSE)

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
        score = float(or_nan(formula, self.sse, self.n, self.p))
        if self.sums.w is None or formula is selection.short_aic:
            return score
        return score + _in_misfit(self.sums.w)

    def _sum_of_squares(self, value: Number) -> Number:
        return plain(value) if self.sums.has_scale else math.nan


@lru_cache(maxsize=1)  # a search scores many equations that have the same weights
def _in_misfit(w: Column) -> float:
    return float(weights_in_misfit(w.floats()))


class Fit(Scores, Result, AnswersGuesses):
    """What `lm` returns. A figure that is not defined is NaN, and `notes` says why.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> fit.sst, fit.ssr, fit.sse, fit.f_statistic
    (230.0, 226.0, 4.0, 56.5)
    >>> fit.residuals
    [1.0, -1.0, -1.0, 1.0, 0.0]

    linreg's own tools see a fit through these names too:

    precise                       b, C, the covariance of b and the sums of squares, unrounded
    sums, kept, aliased           the sums of products, the columns fitted, and the others
    response, predictors, terms, recipes, levels, has_intercept       how the columns are made
    X, y, w, row_names, has_rows  the rows and any weights, unless the fit is from sums
    """

    _GUESSES = GUESSES
    precise: Precise
    robust: str | None = None  # such as "HC1", if the standard errors are robust
    search: Search | None = None  # if `step` made this fit, or one that it was updated from
    _path: Table | None = None

    def __init__(self, design: Design, solution: Solution) -> None:
        if not (isinstance(design, Design) and isinstance(solution, Solution)):
            raise LinregError("A Fit is not made directly. Use lm(formula, data).")
        self.design, self.solution, self.arithmetic = design, solution, solution.arithmetic
        self.formula, self.has_intercept = design.formula.text, design.formula.intercept
        self.response, self.predictors = design.response, design.predictors
        self.terms, self.recipes, self.levels = design.terms, design.recipes, design.levels
        self.has_rows, self.w = design.sample is not None, solution.sums.w
        self.kept, self.aliased = solution.kept, solution.aliased
        super().__init__(Precise(solution))  # sets self.precise, where MSE is worked out

    @property
    def names(self) -> list[str]:
        """The names of the coefficients."""
        return list(self.design.names)

    @property
    def path(self) -> Table | None:
        """The steps that led here, if `step` made this fit."""
        return None if self._path is None else self._path.copy()

    @property
    @precisely
    def cautions(self) -> list[str]:
        """The notes that change what the results mean. Each is also a LinregWarning."""
        found = cautions(self.design, self.solution, self.precise.SST, self.df_residual)
        return found + self._robust_cautions + ([SEARCHED] if self.search else [])

    @cached_property
    def _robust_cautions(self) -> list[str]:
        if not (self.robust and self.precise.SSE):
            return []
        return robust_cautions(self.standard_errors, self.f_statistic if self.df_model else 0)

    @property  # type: ignore[misc]
    @precisely
    def notes(self) -> list[str]:
        """What you should know about this fit."""
        return [*self.design.notes, *self.cautions, *remarks(self.design, self.solution)]

    @property
    def weights(self) -> str | None:
        """The weights, in words, if there are any."""
        given = self.sample.chosen_from.weights if self.has_rows else None
        return given if given is None or isinstance(given, str) else "given as a list"

    @property
    @precisely
    def f_statistic(self) -> Number:
        """The test of all the predictors at once. With robust errors, it is a Wald test."""
        if not (self.robust and self.df_model):
            return super().f_statistic
        # The claim is that X b is a constant, so b is a multiple of the weights that make the ones.
        ones, claims = self.solution.constant_weights, []
        first = next(iter(ones), None)
        for j in self.kept:
            if j != first:
                claims.append({j: 1} if first is None else {j: ones[first], first: -ones.get(j, 0)})
        return self.wald_f(claims)

    def wald_f(self, claims: Sequence[Mapping[int, Number]]) -> Number:
        """F for the claims that these weighted sums of the coefficients are 0."""
        L = [[claim.get(j, 0) for j in range(len(self.precise.b))] for claim in claims]
        return self.precise.covariance.f_statistic(L, [dot(row, self.precise.b) for row in L])

    # Each coefficient.

    @property
    def coefficients(self) -> dict[str, Number]:
        """b, by name."""
        return self._named(self.precise.b)

    @property
    def standard_errors(self) -> dict[str, Number]:
        """The estimated standard deviation of each coefficient."""
        return self._named(self._standard_errors)

    @property
    def t_values(self) -> dict[str, Number]:
        """How many standard errors each coefficient is from 0."""
        return dict(self._t_values)

    @cached_property
    def _t_values(self) -> dict[str, Number]:
        pairs = zip(self.precise.b, self._standard_errors, strict=True)
        return self._named([evaluate(uncertainty.t_statistic, b, se) for b, se in pairs])

    @property
    def p_values(self) -> dict[str, float]:
        """The chance of a t this far from 0, if the true coefficient is 0."""
        return dict(self._p_values)

    @cached_property
    def _p_values(self) -> dict[str, float]:
        return {name: t_p_value(t, self.df_residual) for name, t in self.t_values.items()}

    @cached_property
    @precisely
    def _standard_errors(self) -> Vector:
        """sqrt(MSE * C_jj) for each coefficient, or NaN if there is no MSE."""
        MSE, C = self.precise.covariance  # that matrix is MSE * C, and is kept as those two parts
        return [or_nan(uncertainty.standard_error, MSE, row[j]) for j, row in enumerate(C.rows)]

    def _named(self, values: Vector) -> dict[str, Number]:
        names = self.design.names
        named = dict.fromkeys(names, math.nan)
        for j in self.kept:
            if j > 0 or self.sums.has_means:
                named[names[j]] = plain(values[j])
        return named

    # Each row.

    @property
    def fitted(self) -> list[Number]:
        """What the equation gives for each row."""
        return list(self._fitted)

    @property
    def residuals(self) -> list[Number]:
        """Observed minus fitted."""
        return list(self._residuals)

    @cached_property
    @public("Finding fitted values")
    def _fitted(self) -> list[Number]:
        return per_row.fitted(self.precise.b, self.X).plain(self.arithmetic)

    @cached_property
    @public("Finding residuals")
    def _residuals(self) -> list[Number]:
        return self.influence.residuals.plain(self.arithmetic)

    @cached_property
    @public("Finding leverages")
    def press(self) -> Number:
        """The sum of squared errors when each row is predicted from all the others."""
        return plain(self.influence.press)

    @cached_property
    def influence(self) -> Influence:
        """The rows' figures. `diagnostics` gives them as a table."""
        return Influence(self.solution, self.X, self.y, self.precise.MSE)

    @property
    def sample(self) -> Sample:
        """The rows that were fitted."""
        if self.design.sample is None:
            raise LinregError("This needs rows, and the fit has only their sums. Fit the table.")
        return self.design.sample

    @property
    def X(self) -> list[Column]:
        return self.sample.X

    @property
    def y(self) -> Column:
        return self.sample.y

    @property
    def row_names(self) -> list[str]:
        return self.sample.row_names

    def relation(self, k: int) -> str:
        """An aliased column in terms of the earlier ones."""
        return relation(self.design, self.solution, k)

    def can_fit(self, columns: list[Column]) -> bool:
        """Is each of these columns, with a value for each fitted row, a combination of X's?"""
        both = self.X + columns
        return rank_of(Sums.of([""] * len(both), both)) <= self.rank

    def position(self, name: str) -> int:
        """Which column of X has this name?"""
        j = self.find(name)
        if j is None:
            advice = f"Try {listing(self.names)}."
            if "=" in str(name):
                advice = (
                    "Write an equation as a dict of weights, with its right side as null=. For "
                    f"x = z + 2, that is {{'x': 1, 'z': -1}} and null=2. {advice}"
                )
            raise LinregError(f"There is no coefficient {quoted(name)}. {advice}")
        return j

    def find(self, name: str) -> int | None:
        """The same, or None. It is looked up as a column is, so backticks may be left off."""
        name = self.design.spelling(name)
        for spelling in (name, f"`{name}`"):
            if spelling in self.names:
                return self.names.index(spelling)
        return None

    def is_as_searched(self) -> bool:
        """Is this the very equation that `step` chose?"""
        return self.search is not None and self.design.formula.is_same_model(self.search.chosen)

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


def search_note(*fits: Fit) -> list[str]:
    """The note for a test or an interval, on each of these equations that a search chose."""
    if len(fits) == 1:
        return [SEARCHED] if fits[0].search else []
    return [f"Model {k}: {SEARCHED}" for k, fit in enumerate(fits, start=1) if fit.search]


def check_one_variance(fit: Fit, what: str, instead: str = "") -> None:
    """Robust errors say that the rows' variances may differ, and some tools assume otherwise."""
    if checked(fit).robust:
        raise LinregError(
            f"{what} assumes that the errors have one variance, and this fit has robust standard "
            f"errors because they may not. {instead}To assume it, use update(fit, robust=None)."
        )


def check_plain(fit: Fit, what: str) -> None:
    """For the tools that take neither robust errors nor weights."""
    check_one_variance(fit, what)
    if fit.w is not None:
        raise LinregError(f"{what} takes no weights. Use update(fit, weights=None).")


def with_error_estimate(fit: object) -> Fit:
    """The fit, if its sums were complete enough for tests."""
    sums = checked(fit).sums
    if sums.n is None:
        raise LinregError("Tests need n, which was not given with the sums. Give n as well.")
    if not sums.has_yty:
        raise LinregError("Tests need the response's own sum of squares. Give that as well.")
    return checked(fit)
