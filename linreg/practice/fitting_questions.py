"""Questions that ask for a fit, from rows or from sums, or for the lines that a fit describes."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from linreg.core import two_predictors
from linreg.core.matrix import Number, dot
from linreg.core.sums import simple_slope
from linreg.core.variation import extra_sum_of_squares, mean_square, r_squared
from linreg.model.fit import Fit
from linreg.model.intervals import linear_combination
from linreg.practice.made_up import Dice
from linreg.practice.pencil import CALCULATOR, HABITS, Range, Rounding
from linreg.practice.question import (
    DF_RESIDUAL,
    MSE,
    R_SQUARED,
    Choice,
    Question,
    Request,
    Slip,
    stated,
)
from linreg.precision.arithmetic import convert
from linreg.precision.solution import solve
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.show.summary import baselines
from linreg.show.worked.board import SHOWN, Given, b, worked
from linreg.show.worked.equation import lines_by_level
from linreg.show.worked.meaning import relatives
from linreg.show.worked.overall import sse_from_corrected_sums, the_statistics
from linreg.show.worked.setting_up import corrected, labels, the_sums
from linreg.show.worked.solving import two_predictor_formulas

MOST_ROWS = 12
SUM_DIGITS = 12  # sums cancel, so they need more digits than other figures


class FromSums(Question):
    title = "Fit from sums of products"
    needs = "an intercept, and one or two other columns"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.slopes = range(1, fit.rank)
        self.S = corrected(fit, self.slopes)
        self.means = [convert(fit.sums.mean(j), fit.arithmetic) for j in range(1, fit.rank + 1)]

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        small = fit.has_intercept and len(fit.names) == fit.rank <= 3
        return super().suits(fit) and small and fit.sums.has_means

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"Fit {self.fit.formula} by least squares. There are n = {self.fit.n} rows."
        )
        names, rows = labels(self.fit, self.slopes), []
        for label, sums, mean in zip(names, self.S, self.means, strict=True):
            rows.append([label, *(stated(value, SUM_DIGITS) for value in [*sums, mean])])
        yield Grid(["", *names, "mean"], rows, "Corrected sums of squares and products, and means:")

    def parts(self) -> dict[str, Request]:
        intercept, *slopes = self.fit.names
        equations = "Write out the normal equations in the corrected sums, and solve them."
        return {
            **{slope: Request(f"the coefficient of {slope}", equations) for slope in slopes},
            intercept: Request("the intercept", "The fitted equation passes through the means."),
            "sse": Request("SSE", "Take from Syy each slope times its sum of products with y."),
            "df_residual": DF_RESIDUAL,
            "mse": MSE,
            "r_squared": R_SQUARED,
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        fit = self.fit
        if slip is Slip.SIMPLE_SLOPE:
            return self._coefficients(
                [simple_slope(row[-1], row[j]) for j, row in enumerate(self.S[:-1])]
            )
        if slip is Slip.RAW_SUMS:
            raw = solve(fit.sums.select(range(1, fit.rank + 1)), fit.arithmetic)
            yty = fit.precise.products[-1][-1]
            share = r_squared(extra_sum_of_squares(yty, fit.precise.SSE), yty)
            return self._coefficients(raw.b) | {"sse": raw.SSE, "r_squared": share}
        error = {"sse": fit.sse, "df_residual": self.error_df(slip), "mse": self.mse(slip)}
        return fit.coefficients | error | {"r_squared": fit.r_squared}

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        """These sums nearly cancel, so a range over every mix of roundings would let in anything.

        Instead we follow students with one habit, kept for the slopes, for the rest, or for both.
        """
        if slip is Slip.RAW_SUMS:  # this one is known by its exact answers only
            return
        for first, then, in_full in product(HABITS, HABITS, [True, False]):
            if first != then and CALCULATOR not in (first, then):
                continue
            for slopes in _ways_to_slopes(_written(self.S, first, in_full), slip):
                yield from zip(self.fit.names[1:], slopes, strict=True)
                slopes = [Range(slope.low, slope.high, ways=[then]) for slope in slopes]
                means, sums = _written([self.means, self.S[-1]], then, in_full)
                yield from self._from_slopes(slopes, means, sums, slip)

    def _from_slopes(
        self, slopes: list[Range], means: list[Range], sums: list[Range], slip: Slip | None
    ) -> Iterator[tuple[str, Range]]:
        *Sxy, Syy = sums
        yield self.fit.names[0], _intercept(slopes, means)
        yield self.fit.names[0], means[-1] - dot(slopes, means[:-1])
        SSR, one_at_a_time = dot(slopes, Sxy), Syy
        for slope, sum_with_y in zip(slopes, Sxy, strict=True):
            one_at_a_time -= slope * sum_with_y
        yield "r_squared", r_squared(SSR, Syy)
        for SSE in (Syy - SSR, one_at_a_time):
            yield "sse", SSE
            yield "mse", mean_square(SSE, self.error_df(slip))
            yield "r_squared", 1 - SSE / Syy
            yield "r_squared", r_squared(extra_sum_of_squares(Syy, SSE), Syy)

    def working(self) -> Iterator[Block]:
        fit, names = self.fit, labels(self.fit, self.slopes)
        if fit.rank == 3:
            yield from two_predictor_formulas(fit)
        else:
            Sxx, Sxy = self.S[0]
            sums = Given(symbol("S")["xy"], Sxy), Given(symbol("S")["xx"], Sxx)
            yield worked(b(names[0]), simple_slope, *sums, result=fit.precise.b[1])
        means = Given([name("mean")[label] for label in names], self.means)
        slopes = Given([b(label) for label in names[:-1]], fit.precise.b[1:])
        yield worked(b(fit.names[0]), _intercept, slopes, means, result=fit.precise.b[0])
        yield sse_from_corrected_sums(fit)
        yield from the_statistics(fit, ["df_residual", "mse", "ssr", "r_squared"])

    def _coefficients(self, slopes: list[Number]) -> dict[str, Number]:
        return dict(zip(self.fit.names, [_intercept(slopes, self.means), *slopes], strict=True))


def _written(rows: list[list[Number]], way: Rounding, in_full: bool) -> list[list[Range]]:
    """These numbers, in the hands of a student who rounds every step in one way."""
    return [[Range(value, ways=[way], in_full=in_full) for value in row] for row in rows]


def _ways_to_slopes(S: list[list[Range]], slip: Slip | None) -> Iterator[list[Range]]:
    if len(S) == 2 or slip is Slip.SIMPLE_SLOPE:
        yield [simple_slope(row[-1], row[j]) for j, row in enumerate(S[:-1])]
        return
    (Sxx, Sxz, Sxy), (_, Szz, Szy), _ = S
    for way in (two_predictors.partial_slope, _by_determinants, _by_elimination):
        b1, b2 = way(Sxx, Sxz, Szz, Sxy, Szy), way(Szz, Sxz, Sxx, Szy, Sxy)
        yield [b1, b2]
        yield [b1, (Szy - b1 * Sxz) / Szz]  # either slope may be put back, to give the other
        yield [(Sxy - b2 * Sxz) / Sxx, b2]


def _by_determinants(Sxx: Range, Sxz: Range, Szz: Range, Sxy: Range, Szy: Range) -> Range:
    return (Sxy * Szz - Sxz * Szy) / (Sxx * Szz - Sxz * Sxz)


def _by_elimination(Sxx: Range, Sxz: Range, Szz: Range, Sxy: Range, Szy: Range) -> Range:
    multiple = Sxz / Szz
    return (Sxy - multiple * Szy) / (Sxx - multiple * Sxz)


def _intercept(slopes: list[Any], means: list[Any]) -> Number:
    """With one predictor, the second's part is 0."""
    *predictors, mean_y = means
    (b1, b2), (mean_x, mean_z) = [*slopes, 0][:2], [*predictors, 0][:2]
    return two_predictors.intercept(mean_y, b1, mean_x, b2, mean_z)


class FromRows(FromSums):
    title = "Fit from a few rows"
    needs = f"{FromSums.needs}, with {MOST_ROWS} rows at most"

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return super().suits(fit) and fit.has_rows and fit.n <= MOST_ROWS

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(
            f"Fit {self.fit.formula} to these rows, by least squares. Do not round the sums until "
            "you have corrected them."
        )
        columns = [column.floats() for column in [*fit.X[1:], fit.y]]
        rows = []
        for label, *values in zip(fit.row_names, *columns, strict=True):
            rows.append([label, *(stated(value, 15) for value in values)])
        yield Grid(["", *labels(self.fit, self.slopes)], rows)

    def _from_slopes(
        self, slopes: list[Range], means: list[Range], sums: list[Range], slip: Slip | None
    ) -> Iterator[tuple[str, Range]]:
        """With the rows to hand, SSE can also be had from the residuals."""
        yield from super()._from_slopes(slopes, means, sums, slip)
        columns = [column.floats() for column in [*self.fit.X[1:], self.fit.y]]
        b0 = _intercept(slopes, means)
        e = [y - (b0 + dot(slopes, row)) for *row, y in zip(*columns, strict=True)]
        SSE = dot(e, e)
        yield "sse", SSE
        yield "mse", mean_square(SSE, self.error_df(slip))

    def working(self) -> Iterator[Block]:
        yield from the_sums(self.fit, SUM_DIGITS)
        yield from super().working()


class Lines(Question):
    title = "Read the lines"
    needs = f"one number, and one factor of up to {SHOWN} levels, as in y ~ x * g"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        ((self.g, self.levels),) = fit.levels.items()
        (self.x,) = fit.predictors.keys() - {self.g}

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        if len(fit.predictors) != 2 or len(baselines(fit)) != 1 or len(fit.levels) != 1:
            return False
        (x,), (levels,) = fit.predictors.keys() - fit.levels.keys(), fit.levels.values()
        crossed = len(fit.terms) == 3 and fit.has_intercept and not relatives(fit, x)
        return crossed and fit.rank == len(fit.names) and len(levels) <= SHOWN

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"The model {self.fit.formula} gives a line against {self.x} for each level of "
            f"{self.g}. The baseline is {self.levels[0]}, and each other level has a dummy."
        )
        rows = [[column, stated(value)] for column, value in self.fit.coefficients.items()]
        yield Grid(["", "Estimate"], rows)

    def parts(self) -> dict[str, Request]:
        hint = "Set this level's dummy to 1 and any others to 0, and collect the terms."
        return {
            f"{what}_{level}": Request(f"the {what} where {self.g} is {level}", hint)
            for level in self.levels
            for what in ("intercept", "slope")
        }

    def choices(self) -> dict[str, Choice]:
        fit = self.fit
        crossed = [name for name, r in zip(fit.names, fit.recipes, strict=True) if len(r) == 2]
        right = ", ".join(crossed)
        options: dict[str, list[str]] = {column: [] for column in fit.names}
        options[right] = ["interaction", "the interaction", f"{self.x}:{self.g}"]
        which = "coefficient" if len(crossed) == 1 else "coefficients"
        asks = f"Which {which} would you test, to see whether the lines are parallel?"
        hint = "Parallel lines have the same slope. Find all that makes the slopes differ."
        return {"parallel": Choice(asks, options, right, hint)}

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        return {
            key: linear_combination(self.fit, dict.fromkeys(columns, 1)).estimate
            for key, columns in self._terms(slip)
        }

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        for key, columns in self._terms(slip):
            first, *others = [Range(self.fit.coefficients[column]) for column in columns]
            yield key, sum(others, start=first)

    def _terms(self, slip: Slip | None) -> Iterator[tuple[str, list[str]]]:
        """Each key, with the columns whose coefficients add up to its answer."""
        fit = self.fit
        named = {frozenset(r): column for r, column in zip(fit.recipes, fit.names, strict=True)}
        for level in self.levels:
            for what, parts in (("intercept", []), ("slope", [(self.x, None)])):
                own, shared = frozenset([*parts, (self.g, level)]), frozenset(parts)
                columns = [named[recipe] for recipe in (own, shared) if recipe in named]
                yield f"{what}_{level}", columns[:1] if slip is Slip.DIFFERENCE else columns

    def working(self) -> Iterator[Block]:
        yield from lines_by_level(self.fit, self.x, self.g)
        yield Paragraph("The lines are parallel if every true coefficient of the interaction is 0.")
