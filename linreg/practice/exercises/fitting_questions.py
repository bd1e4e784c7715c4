"""Questions that ask for a fit, from rows or from sums, or for the lines that a fit describes."""

import operator
from collections.abc import Iterator
from typing import Any

from linreg.core import two_predictors
from linreg.core.any_number import Number
from linreg.core.normal_equations import residual_sum_of_squares
from linreg.core.sums import simple_slope
from linreg.model.fit import Fit
from linreg.model.linear_hypothesis import linear_combination
from linreg.model.partial_regression import relatives
from linreg.practice.exercises.made_up_data import Dice
from linreg.practice.exercises.question import (
    DF_RESIDUAL,
    DIFFERENCE,
    R_SQUARED,
    RAW_SUMS,
    SIMPLE_SLOPE,
    SSE_SHARE,
    Choice,
    Question,
    Request,
    Step,
    difference,
    interactions,
    r_squared_from_sse,
    stated_rows,
)
from linreg.practice.exercises.story import TWO_STALLS, pounds, slope_in_words
from linreg.precision.arithmetic import convert
from linreg.precision.solution import solve
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.show.worked.equations import SHOWN, Given, b, worked
from linreg.show.worked.fit_statistics import explain_statistics, sse_from_corrected_sums
from linreg.show.worked.fitted_equation import lines_by_level
from linreg.show.worked.normal_equations import two_predictor_formulas
from linreg.show.worked.sums import corrected_sums, explain_sums, labels

MOST_ROWS = 12
SUM_DIGITS = 12  # sums cancel, so they need more digits than other figures
STATISTICS = ("sse", "df_residual", "mse", "r_squared")  # the keys beside the coefficients'


class FromSums(Question):
    title = "Fit from sums of products"
    needs = "an intercept, and one or two other columns"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.slopes = range(1, fit.rank)
        self.S = corrected_sums(fit, self.slopes)
        sums = fit._solution.sums
        self.means = [convert(sums.mean(j), fit.arithmetic) for j in range(1, fit.rank + 1)]

        equations = "Write out the normal equations in the corrected sums, and solve them."
        through_means = "The intercept is y's mean, less each slope times its predictor's mean."
        subtract = "SSE is Syy, less each slope times its predictor's sum of products with y."
        # A coefficient that is named like one of the statistics gets backticks.
        self.keys = [f"`{key}`" if key in STATISTICS else key for key in fit.names]
        intercept, *slopes = self.keys
        estimates = dict(zip(self.keys, fit.coefficients.values(), strict=True))
        *means, mean_y = map(float, self.means)
        terms = [mean_y]
        for slope, mean in zip(slopes, means, strict=True):
            self.ask(slope, Request(f"the coefficient of {slope}", equations), estimates[slope])
            terms.append(estimates[slope] * mean)
        part = Request("the intercept", through_means, terms=terms)
        self.ask(intercept, part, estimates[intercept], Step(self._to_intercept, slopes))
        part = difference("SSE", subtract, fit.sst)._replace(share=SSE_SHARE)
        self.ask("sse", part, fit.sse, Step(self._to_sse, slopes))
        self.ask("df_residual", DF_RESIDUAL, fit.df_residual)
        self.ask_for_mse()
        to_r_squared = Step(r_squared_from_sse, ["sse", float(self.S[-1][-1])])
        self.ask("r_squared", R_SQUARED, fit.r_squared, to_r_squared)

        # These two slips come last, so they are named only in the answers that are set here.
        raw = solve(sums.select(range(1, fit.rank + 1)), fit.arithmetic)
        share = r_squared_from_sse(fit._solution.SSE, fit._solution.products[-1][-1])
        self.slips[RAW_SUMS] = self._coefficients(raw.b) | {"sse": raw.SSE, "r_squared": share}
        simple = [simple_slope(row[-1], row[j]) for j, row in enumerate(self.S[:-1])]
        self.slips[SIMPLE_SLOPE] = self._coefficients(simple)

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether the fit has an intercept, at most two slopes, none aliased, and known means."""
        small = fit.has_intercept and len(fit.names) == fit.rank <= 3
        return super().can_ask_about(fit) and small and fit._solution.sums.has_means

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"Fit {self.fit.formula} by least squares. There are n = {self.fit.n} rows."
        )
        names = labels(self.fit, self.slopes)
        # S is symmetric, so its rows serve as its columns.
        rows = stated_rows(zip(names, *self.S, self.means, strict=True), SUM_DIGITS)
        yield Grid(["", *names, "mean"], rows, "Corrected sums of squares and products, and means:")

    def working(self) -> Iterator[Block]:
        fit, names = self.fit, labels(self.fit, self.slopes)
        if fit.rank == 3:
            yield from two_predictor_formulas(fit)
        else:
            Sxx, Sxy = self.S[0]
            sums = Given(symbol("S")["xy"], Sxy), Given(symbol("S")["xx"], Sxx)
            yield worked(b(names[0]), simple_slope, *sums, result=fit._solution.b[1])
        means = Given([name("mean")[label] for label in names], self.means)
        slopes = Given([b(label) for label in names[:-1]], fit._solution.b[1:])
        yield worked(b(fit.names[0]), _intercept, slopes, means, result=fit._solution.b[0])
        yield sse_from_corrected_sums(fit)
        yield from explain_statistics(fit, ["df_residual", "mse", "ssr", "r_squared"])

    def meaning(self) -> str:
        return " ".join(slope_in_words(x, self.fit.coefficients[x]) for x in ("x", "z"))

    def _to_intercept(self, *slopes: float) -> Number:
        return _intercept(list(slopes), [float(mean) for mean in self.means])

    def _to_sse(self, *slopes: float) -> Number:
        *Sxy, Syy = map(float, self.S[-1])
        return residual_sum_of_squares(Syy, list(slopes), Sxy)

    def _coefficients(self, slopes: list[Number]) -> dict[str, Number]:
        """These slopes and the intercept that goes with them, by key."""
        return dict(zip(self.keys, [_intercept(slopes, self.means), *slopes], strict=True))


def _intercept(slopes: list[Any], means: list[Any]) -> Number:
    """The intercept, from one or two slopes, and the means of the predictors and then of y."""
    if len(slopes) == 1:
        return two_predictors.intercept(means[-1], slopes[0], means[0], 0, 0)
    return two_predictors.intercept(means[-1], slopes[0], means[0], slopes[1], means[1])


class FromRows(FromSums):
    title = "Fit from a few rows"
    needs = f"{FromSums.needs}, with {MOST_ROWS} rows at most"

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether the fit also has its rows, and few enough to add up by hand."""
        return super().can_ask_about(fit) and fit._design.has_rows and fit.n <= MOST_ROWS

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(f"Fit {fit.formula} to these rows, by least squares.")
        columns = [column.floats() for column in [*fit._sample.X[1:], fit._sample.y]]
        rows = stated_rows(zip(fit.row_names, *columns, strict=True), 15)
        yield Grid(["", *labels(self.fit, self.slopes)], rows)

    def working(self) -> Iterator[Block]:
        yield from explain_sums(self.fit, SUM_DIGITS)
        yield from super().working()


class Lines(Question):
    """A line for each level of a factor. The lines are parallel if there is no interaction.

    A column's recipe lists the pieces that are multiplied to make it. That of x:gB has ("x", None)
    for the number x, and ("g", "B") for the dummy of level B. The intercept's is empty.
    """

    title = "Read the lines"
    setting = TWO_STALLS
    needs = f"one number, and one factor of up to {SHOWN} levels, as in y ~ x + g or y ~ x * g"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        ((self.g, self.levels),) = fit._design.levels.items()
        (self.x,) = fit._design.predictors.keys() - {self.g}
        column_of = dict(zip(map(frozenset, fit._design.recipes), fit.names, strict=True))
        for level in self.levels:
            for what, baseline in (("intercept", []), ("slope", [(self.x, None)])):
                recipes = [frozenset([*baseline, (self.g, level)]), frozenset(baseline)]
                self._ask_for_sum(what, level, [column_of[r] for r in recipes if r in column_of])
        if crossed := interactions(fit):
            self.choices["parallel"] = self._which_to_test(crossed)

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether the model is y ~ x + g or y ~ x * g, for a number x and a small factor g."""
        design = fit._design
        if len(design.predictors) != 2 or len(design.levels) != 1 or not design.baselines():
            return False
        (x,) = design.predictors.keys() - design.levels.keys()
        (levels,) = design.levels.values()
        if not fit.has_intercept or relatives(fit, x):  # as in poly(x, 2), which is no line
            return False
        has_right_terms = len(design.terms) == (3 if interactions(fit) else 2)
        return has_right_terms and fit.rank == len(fit.names) and len(levels) <= SHOWN

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"The model {self.fit.formula} gives a line against {self.x} for each level of "
            f"{self.g}. The baseline is {self.levels[0]}, and each other level has a dummy."
        )
        yield self.coefficient_table()

    def _ask_for_sum(self, what: str, level: str, columns: list[str]) -> None:
        """Ask for a level's intercept or slope, which adds up these columns' coefficients.

        The level's own column comes first, and then the baseline's.
        """
        hint = "In the equation, set this level's dummy to 1 and any others to 0. Collect terms."
        key, baseline = f"{what}_{level}", f"{what}_{self.levels[0]}"
        terms = [self.fit.coefficients[column] for column in columns]
        right = float(linear_combination(self.fit, dict.fromkeys(columns, 1)).estimate)
        self.ask(key, Request(f"the {what} where {self.g} is {level}", hint, terms=terms), right)
        if key != baseline:
            self.steps[key] = Step(operator.add, [baseline, right - self.right[baseline]])
            self.slips[DIFFERENCE][key] = terms[0]

    def _which_to_test(self, crossed: list[str]) -> Choice:
        """The choice of the coefficients that make the slopes differ, which are those `crossed`."""
        right = ", ".join(crossed)
        options: dict[str, list[str]] = {column: [] for column in self.fit.names}
        options[right] = ["interaction", "the interaction", f"{self.x}:{self.g}"]
        which = "coefficient" if len(crossed) == 1 else "coefficients"
        asks = f"Which {which} would you test, to see whether the lines are parallel?"
        hint = "Parallel lines have the same slope. Name each coefficient that makes them differ."
        return Choice(asks, options, right, hint)

    def meaning(self) -> str:
        return " ".join(
            f"At stall {g}, the fitted profit is {pounds(self.right[f'intercept_{g}'])} with no "
            f"sunshine, and {pounds(self.right[f'slope_{g}'])} higher for each extra hour of it."
            for g in self.levels
        )

    def working(self) -> Iterator[Block]:
        yield from lines_by_level(self.fit, self.x, self.g)
        if interactions(self.fit):
            yield Paragraph(
                "The lines are parallel if every true coefficient of the interaction is 0."
            )
        else:
            yield Paragraph(
                "The lines share one slope, so they are parallel. A dummy's coefficient is the "
                "height of its level's line above the baseline's."
            )
