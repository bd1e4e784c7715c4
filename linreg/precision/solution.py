"""From sums of products, through the core, to a fit's results with all their digits."""

from __future__ import annotations

import math
from functools import cached_property

from linreg.core import variation
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import least_squares
from linreg.core.sums import corrected_sum
from linreg.errors import LinregError, counted
from linreg.precision.aliasing import AliasingTest, Relation
from linreg.precision.arithmetic import check_arithmetic, convert, or_nan, precisely, tidy
from linreg.precision.elimination import Elimination, eliminated
from linreg.precision.sums import ONES, Sums

MAX_COLUMNS = 500
MAX_FRACTION_COLUMNS = 16


def solve(sums: Sums, arithmetic: str) -> Solution:
    """The regression of the last column of `sums`, which is y, on the others."""
    _check_arithmetic(sums, arithmetic)
    test = AliasingTest(sums, arithmetic)
    columns = list(range(len(sums.names) - 1))
    aliased: dict[int, Relation] = {}
    try:
        b, SSE, C = _fit_columns(sums, arithmetic, columns)
        test.screen(C, columns)
    except ZeroDivisionError:  # a pivot is 0, so some column is aliased
        pass

    # On a first reading, skip to the last line. If a column is aliased, we fit again without it.
    if not test.none_aliased:
        aliased = eliminated(test, columns).aliased
    _check_rank(sums, len(columns) - len(aliased))
    if aliased:
        kept = [j for j in columns if j not in aliased]
        b, SSE, C = _fit_columns(sums, arithmetic, kept)
        test.screen(C, kept)
    return Solution(test, b, SSE, C, aliased)


def _fit_columns(sums: Sums, arithmetic: str, columns: list[int]) -> tuple[Vector, Number, Matrix]:
    """b, SSE and C from the core, for these columns of X. Any other has zeros in b and in C."""
    products = sums.rounded(arithmetic)
    order = sums.sparsest_first(columns)
    XtX = Matrix([[products[i][j] for j in order] for i in order])
    Xty = [products[i][-1] for i in order]
    yty = products[-1][-1]

    b, SSE, C = least_squares(XtX, Xty, yty)

    size, zero = len(products) - 1, convert(0, arithmetic)

    def in_the_order_of_X(values: Vector, filler: Number) -> Vector:
        known = dict(zip(order, values, strict=True))
        return [known.get(j, filler) for j in range(size)]

    rows = in_the_order_of_X([in_the_order_of_X(row, zero) for row in C.rows], [zero] * size)
    return in_the_order_of_X(b, zero), SSE, Matrix(rows)


def tidy_coefficients(test: AliasingTest, b: Vector, C: Matrix, yty: Number) -> Vector:
    """b, with 0 for an entry that is only rounding error. No bj can be above sqrt(C_jj y'y)."""
    if test.arithmetic != "decimal":
        return b
    return [tidy(b[j], test.length(row[j] * yty)) for j, row in enumerate(C.rows)]


class Solution:
    """All of a fit's results, before they are rounded to floats. What is not known is NaN.

    `products` is X'X, bordered by X'y and y'y. An aliased column has zeros in b and in C.
    """

    sandwich: Matrix | None = None  # with robust errors, the covariance matrix of b over MSE

    def __init__(
        self, test: AliasingTest, b: Vector, SSE: Number, C: Matrix, aliased: dict[int, Relation]
    ) -> None:
        self.test, self.sums, self.arithmetic = test, test.sums, test.arithmetic
        self.products = self.sums.rounded(self.arithmetic)
        self.b, self.C = tidy_coefficients(test, b, C, self.products[-1][-1] or SSE), C
        self.kept, self.aliased = [j for j in range(len(b)) if j not in aliased], aliased
        self.n: Number = math.nan if self.sums.n is None else self.sums.n
        self.p = len(self.kept) - 1
        self._SSE = test.tidy_sum(SSE, len(b))  # if y'y was not given, this uses a made-up one
        self.SSE = self._SSE if self.sums.has_yty else math.nan

    # The analysis of variance.

    @property
    def centred(self) -> bool:
        """Is SST taken about the mean? It is if the model can fit a constant, and else about 0."""
        return bool(self.constant_weights)

    @property
    def df_model(self) -> int:
        return self.p if self.centred else self.p + 1

    @property
    def df_residual(self) -> Number:
        return variation.residual_df(self.n, self.p)

    @cached_property
    @precisely
    def SST(self) -> Number:
        return self.sum_of_squares(len(self.b), self.centred) if self.sums.has_yty else math.nan

    @cached_property
    @precisely
    def SSR(self) -> Number:
        """This is right even with a made-up y'y, which moves SST and SSE alike."""
        return tidy_extra_sum(self.sum_of_squares(len(self.b), self.centred), self._SSE)

    @cached_property
    @precisely
    def MSE(self) -> Number:
        return or_nan(variation.mean_square_error, self.SSE, self.n, self.p)

    @cached_property
    @precisely
    def MSR(self) -> Number:
        return or_nan(variation.mean_square, self.SSR, self.df_model)

    @cached_property
    @precisely
    def MST(self) -> Number:
        return or_nan(variation.mean_square, self.SST, self.df_model + self.df_residual)

    # The coefficients' covariances.

    @property
    def unscaled_covariance(self) -> Matrix:
        """The estimated covariance matrix of b is MSE times this: C, unless errors are robust."""
        return self.C if self.sandwich is None else self.sandwich

    def inverse_entry(self, i: int, j: int) -> Number:
        """C_ij, with 0 for rounding error. It cannot be larger than sqrt(C_ii C_jj)."""
        return tidy(self.C.rows[i][j], self._inverse_roots[i] * self._inverse_roots[j])

    @cached_property
    @precisely
    def _inverse_roots(self) -> Vector:
        return [self.test.length(row[j]) for j, row in enumerate(self.C.rows)]

    # The columns.

    @cached_property
    def elimination(self) -> Elimination:
        """The columns entered in their order. It gives the pivots, and the falls in SSE."""
        return eliminated(self.test, range(len(self.b)))

    @cached_property
    @precisely
    def constant_weights(self) -> dict[int, Number]:
        """The weights with which some columns add up to the ones, as a full set of dummies does."""
        if self.sums.is_ones(0):
            return {0: 1}
        ones = solve(self.sums.select([*range(len(self.b)), ONES]), self.arithmetic)
        return {} if ones.SSE else {j: ones.b[j] for j in ones.kept if ones.b[j]}

    def has_constant_without(self, j: int) -> bool:
        """Could the model still fit a constant if column j were left out?"""
        return self.centred and j not in self.constant_weights

    def sum_of_squares(self, j: int, about_mean: bool) -> Number:
        """The corrected or raw sum of squares of column j. The response is after the last of X."""
        raw = self.products[j][j]
        if not about_mean:
            return raw
        total = convert(self.sums.totals[j], self.arithmetic)
        n = convert(self.sums.sum_of_ones, self.arithmetic)
        return self.test.tidy_sum(corrected_sum(raw, total, total, n), j)


def tidy_extra_sum(SSE_reduced: Number, SSE_full: Number) -> Number:
    """The core's extra sum of squares, or 0 if it is only rounding error."""
    return tidy(variation.extra_sum_of_squares(SSE_reduced, SSE_full), size=SSE_reduced)


def _check_rank(sums: Sums, rank: int) -> None:
    if not rank:
        raise LinregError("Every column is 0, so there is nothing to fit. Add an intercept.")
    size = len(sums.names) - 1
    if sums.n is not None and size > sums.n and rank >= sums.n:
        advice = "Add rows" if sums.from_rows else "Check n"
        raise LinregError(
            f"There are too few rows: {counted(sums.n, 'row')} cannot determine {size} "
            f"coefficients. {advice}, or use fewer terms."
        )


def _check_arithmetic(sums: Sums, arithmetic: str) -> None:
    """Exact fractions grow with each step. Refuse before they reach thousands of digits."""
    check_arithmetic(arithmetic)
    if arithmetic != "fraction":
        return
    bits = 0
    for row in sums.products:
        bits += max(x.numerator.bit_length() + x.denominator.bit_length() for x in row)
    squares = [row[i] for i, row in enumerate(sums.products) if row[i]]
    lopsided = bool(squares) and max(squares) > abs(min(squares)) * 10**280  # no float has the root
    if len(sums.names) > MAX_FRACTION_COLUMNS + 1 or bits > 4000 or lopsided:
        raise LinregError(
            f"This model is too large for exact fractions. They take up to {MAX_FRACTION_COLUMNS} "
            "columns, and fewer if the numbers are long. Use the default decimal arithmetic."
        )
