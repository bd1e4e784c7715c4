"""From sums of products, through the core, to b, SSE and (X'X)^-1 with all their digits."""

import math
from collections.abc import Sequence
from functools import cached_property

from linreg.core import normal_equations, variation
from linreg.core.matrix import Matrix, Number, Vector
from linreg.core.sums import corrected_sum
from linreg.errors import LinregError, quoted
from linreg.precision.aliasing import Elimination, Relation, Rule
from linreg.precision.arithmetic import check_arithmetic, convert, or_nan, precisely, tidy
from linreg.precision.sums import ONES, Sums
from linreg.precision.wide import WIDE, symmetric_inverse

MAX_COLUMNS = 500
MAX_FRACTION_COLUMNS = 16


class Solution:
    """The regression of one column of `sums` on some others, which are given by their places.

    Those columns are numbered from 0 here. An aliased one has zeros in b and in C.
    """

    @precisely
    def __init__(self, sums: Sums, places: Sequence[int], response: int, arithmetic: str) -> None:
        check_arithmetic(arithmetic)
        if arithmetic == "fraction":
            _check_fraction_size(sums, [*places, response])
        self.sums, self.places, self.response = sums, places, response
        self.arithmetic, self.zero = arithmetic, convert(0, arithmetic)
        if not sums.has_yty and len(sums.names) - 1 in places:
            raise LinregError(
                f"The sum of squares of {quoted(sums.names[-1])} was not given, so it can only be "
                "the response. Give it, or change the formula."
            )
        self.rule = Rule(sums, [*places, response], arithmetic)
        self.products = self.rule.products  # X'X, bordered by X'y and y'y

        self.kept = list(range(len(places)))
        self.aliased: dict[int, Relation] = {}
        try:
            b, SSE, C = self._least_squares()
            all_clear = self.rule.clears(C)
        except ZeroDivisionError:
            all_clear = False
        if not all_clear:
            self.kept, self.aliased = self.elimination.kept, self.elimination.aliased
            if not self.kept:
                raise LinregError(
                    "Every column is 0, so there is nothing to fit. Add an intercept."
                )
            if self.aliased:
                b, SSE, C = self._least_squares()

        self.C = C
        self.b = self.tidied(b, self.products[-1][-1] or SSE)
        self.SSE = self.rule.residual_sum(SSE, len(places))

    @cached_property
    @precisely
    def elimination(self) -> Elimination:
        """The columns entered in their order. It gives the pivots, and the falls in SSE."""
        return Elimination.start(self.rule).after(range(len(self.places)))

    def tidied(self, b: Vector, yty: Number) -> Vector:
        """Coefficients, with 0 for rounding error. No bj can be larger than sqrt(C_jj y'y)."""
        if self.arithmetic != "decimal":
            return b
        return [tidy(b[j], self.rule.length(row[j] * yty)) for j, row in enumerate(self.C.rows)]

    def inverse_entry(self, i: int, j: int) -> Number:
        """C_ij, with 0 for rounding error. It cannot be larger than sqrt(C_ii C_jj)."""
        C = self.C.rows
        return tidy(C[i][j], self._inverse_roots[i] * self._inverse_roots[j])

    @cached_property
    def constant_columns(self) -> list[int]:
        """The columns that add up to a constant, as an intercept or a full set of dummies does."""
        if ONES in self.places:
            return [self.places.index(ONES)]
        ones = Solution(self.sums, self.places, ONES, self.arithmetic)
        return [] if ones.SSE else [j for j in ones.kept if ones.b[j]]

    def has_constant_without(self, j: int) -> bool:
        """Could the model still fit a constant if column j were left out?"""
        return bool(self.constant_columns) and j not in self.constant_columns

    @precisely
    def sum_of_squares(self, j: int, about_mean: bool) -> Number:
        """That of column j, corrected or raw. The response is the column after the last."""
        raw = self.products[j][j]
        if not about_mean:
            return raw
        totals = self.sums.raw[ONES]
        total, n = (convert(totals[i], self.arithmetic) for i in (self.rule.places[j], ONES))
        return self.rule.residual_sum(corrected_sum(raw, total, total, n), j)

    def _least_squares(self) -> tuple[Vector, Number, Matrix]:
        """The core's fit of the kept columns, with zeros for the others.

        Their order changes no answer. Columns with many zero products go first, as the dummies of
        one factor have, because the elimination then has far fewer entries to clear.
        """
        order = sorted(self.kept, key=lambda j: sum(map(bool, self.products[j])))
        XtX = Matrix([[self.products[i][j] for j in order] for i in order])
        Xty = [self.products[i][-1] for i in order]
        yty = self.products[-1][-1]
        if len(order) <= WIDE:
            b, SSE, C = normal_equations.least_squares(XtX, Xty, yty)
        else:
            C = symmetric_inverse(XtX)
            b = normal_equations.coefficients(C, Xty)
            SSE = normal_equations.residual_sum_of_squares(yty, b, Xty)

        def in_place(values: Vector, filler: Number) -> Vector:
            known = dict(zip(order, values, strict=True))
            return [known.get(j, filler) for j in range(len(self.places))]

        rows = [in_place(row, self.zero) for row in C.rows]
        return in_place(b, self.zero), SSE, Matrix(in_place(rows, [self.zero] * len(self.places)))

    @cached_property
    @precisely
    def _inverse_roots(self) -> Vector:
        return [self.rule.length(row[j]) for j, row in enumerate(self.C.rows)]


class Variation:
    """One equation's analysis of variance, with all its digits. What is not known is NaN.

    `centred` says whether SST is taken about the mean, and `rank` counts the coefficients.
    """

    @precisely
    def __init__(self, sums: Sums, SST: Number, SSE: Number, rank: int, centred: bool) -> None:
        self.n: Number = math.nan if sums.n is None else sums.n
        self.p, self.centred, self.has_scale = rank - 1, centred, sums.has_scale
        self.df_model = self.p if centred else rank
        self.df_residual = variation.residual_df(self.n, self.p)
        self.df_total = self.df_model + self.df_residual

        self.SST, self.SSE = SST, SSE
        self.SSR = self.fall_from(SST)
        if not sums.has_yty:  # both are out by the same amount, so SSR is right
            self.SST = self.SSE = math.nan
        self.MST = or_nan(variation.mean_square, self.SST, self.df_total)
        self.MSR = or_nan(variation.mean_square, self.SSR, self.df_model)
        self.MSE = or_nan(variation.mean_square_error, self.SSE, self.n, self.p)

    @precisely
    def fall_from(self, SSE_reduced: Number) -> Number:
        """The extra sum of squares that this equation has over a reduced one."""
        return tidy(variation.extra_sum_of_squares(SSE_reduced, self.SSE), size=SSE_reduced)


def _check_fraction_size(sums: Sums, places: list[int]) -> None:
    """Exact fractions grow with each step. Refuse before they reach thousands of digits."""
    bits = 0
    for i in places:
        entries = (sums.raw[i][j] for j in places)
        bits += max(x.numerator.bit_length() + x.denominator.bit_length() for x in entries)
    squares = [sums.raw[i][i] for i in places if sums.raw[i][i]]
    lopsided = bool(squares) and max(squares) > abs(min(squares)) * 10**280  # no float has the root
    if len(places) > MAX_FRACTION_COLUMNS + 1 or bits > 4000 or lopsided:
        raise LinregError(
            f"This model is too large for exact fractions. They take up to {MAX_FRACTION_COLUMNS} "
            "columns, and fewer if the numbers are long. Use the default decimal arithmetic."
        )
