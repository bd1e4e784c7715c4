"""From sums of products, through the core, to a fit's results with all their digits.

b is the coefficients. C is (X'X)^-1, a table with a row and a column for each of them: MSE times
C_jj is the variance of bj. A column is aliased if it is a weighted sum of earlier ones, and so says
nothing new. The others are kept, and their number is the rank. To tidy a result is to make it 0 if
it is only rounding error.
"""

from __future__ import annotations

import math
from contextlib import suppress
from functools import cached_property

from linreg.core import variation
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import least_squares
from linreg.core.sums import corrected_sum
from linreg.errors import LinregError, counted
from linreg.precision.aliasing import AliasingTest, Relation
from linreg.precision.arithmetic import ARITHMETICS, convert, or_nan, precisely, tidy
from linreg.precision.blocks import put
from linreg.precision.elimination import Elimination, eliminated, sparsest_first
from linreg.precision.sums import ONES, Sums

MAX_COLUMNS = 500
MAX_FRACTION_COLUMNS = 16


def solve(sums: Sums, arithmetic: str) -> Solution:
    """The least squares fit of the last column of `sums`, which is y, on the other columns.

    Usually the first fit is the answer. If some columns are aliased, we fit again without them.
    """
    _check_arithmetic(sums, arithmetic)
    test = AliasingTest(sums, arithmetic)
    columns = list(range(len(sums.names) - 1))
    with suppress(ZeroDivisionError):  # the fit divides by 0 if a column exactly repeats others
        b, SSE, C = _fit_columns(test, columns)

    # The fit's quick check usually shows that none is aliased. The slow one takes them one by one.
    aliased = {} if test.none_aliased else eliminated(test, columns).aliased
    _check_rank(sums, len(columns) - len(aliased))
    if aliased:
        b, SSE, C = _fit_columns(test, [j for j in columns if j not in aliased])
    return Solution(test, b, SSE, C, aliased)


def _fit_columns(test: AliasingTest, columns: list[int]) -> tuple[Vector, Number, Matrix]:
    """b, SSE and C from the core, for these columns of X. Any other has zeros in b and in C.

    It also gives C to the test, for a quick check that none of these columns is aliased.
    """
    products = test.products
    order = sparsest_first(products, columns)  # only for speed
    XtX = Matrix([[products[i][j] for j in order] for i in order])
    Xty = [products[i][-1] for i in order]
    yty = products[-1][-1]

    b, SSE, C = least_squares(XtX, Xty, yty)

    # Put each result back at its column's own place in X.
    size, zero = len(products) - 1, convert(0, test.arithmetic)
    full_b, full_C = [zero] * size, [[zero] * size for _ in range(size)]
    put(full_b, order, b)
    for i, row in zip(order, C.rows, strict=True):
        put(full_C[i], order, row)
    test.screen(Matrix(full_C), columns)
    return full_b, SSE, Matrix(full_C)


def tidy_coefficients(test: AliasingTest, b: Vector, C: Matrix, yty: Number) -> Vector:
    """b, with 0 for an entry that is only rounding error. No bj can be above sqrt(C_jj y'y)."""
    if test.arithmetic != "decimal":
        return b
    return [tidy(b[j], test.length(row[j] * yty)) for j, row in enumerate(C.rows)]


class Solution:
    """All of a fit's results, before they are rounded to floats. What is not known is NaN.

    `products` has the sum of products of each pair of columns, with y last. An aliased column has
    zeros in b and in C.
    """

    sandwich: Matrix | None = None  # with robust errors, the covariance matrix of b over MSE

    def __init__(
        self, test: AliasingTest, b: Vector, SSE: Number, C: Matrix, aliased: dict[int, Relation]
    ) -> None:
        self.test, self.sums, self.arithmetic = test, test.sums, test.arithmetic
        self.products = test.products
        yty = self.products[-1][-1] or SSE  # sums that were typed in may lack y'y
        self.b, self.C = tidy_coefficients(test, b, C, yty), C
        self.kept, self.aliased = [j for j in range(len(b)) if j not in aliased], aliased
        self.n: Number = math.nan if self.sums.n is None else self.sums.n
        self.p = len(self.kept) - 1
        self.df_residual = variation.residual_df(self.n, self.p)
        self._SSE = test.tidy_sum(SSE, len(b))  # if y'y was not given, this uses a made-up one
        if self.arithmetic == "float" and self.sums.has_yty and self.n == len(self.kept):
            self._SSE = 0.0  # a coefficient for each row fits exactly, whatever rounding leaves
        self.SSE = self._SSE if self.sums.has_yty else math.nan
        self.MSE = or_nan(variation.mean_square_error, self.SSE, self.n, self.p)

    # The analysis of variance.

    @property
    def centred(self) -> bool:
        """Is SST taken about the mean? It is if the model can fit a constant, and else about 0."""
        return bool(self.constant_weights)

    @property
    def df_model(self) -> int:
        """The regression's degrees of freedom: the kept columns, less 1 if SST is centred."""
        return self.p if self.centred else self.p + 1

    @cached_property
    @precisely
    def SST(self) -> Number:
        return self.sum_of_squares(len(self.b), self.centred) if self.sums.has_yty else math.nan

    @cached_property
    @precisely
    def SSR(self) -> Number:
        """SST - SSE. This is right even with a made-up y'y, which moves SST and SSE alike."""
        return tidy_extra_sum(self.sum_of_squares(len(self.b), self.centred), self._SSE)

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
        """sqrt(C_jj) for each column."""
        return [self.test.length(row[j]) for j, row in enumerate(self.C.rows)]

    # The columns.

    @cached_property
    def elimination(self) -> Elimination:
        """The columns entered in their order. It gives the pivots, and the falls in SSE."""
        return eliminated(self.test, range(len(self.b)))

    @cached_property
    @precisely
    def constant_weights(self) -> dict[int, Number]:
        """The weighted sum of X's columns that is 1 in every row, as {position: weight}.

        With an intercept it is {0: 1}. A full set of dummies gives 1 for each, since they add up
        to 1. It is {} if no weighted sum will do.
        """
        if self.sums.has_intercept:
            return {0: 1}
        # Regress the ones on X. If the fit is perfect, its coefficients are the weights.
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
    """Raise an error if every column is 0, or if there are too few rows for the columns."""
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
    """Raise an error if the arithmetic is unknown, or cannot hold this model's numbers.

    Exact fractions grow with each step, and would reach thousands of digits. Floats end near 1e308
    and 1e-308, and the formulas multiply and divide one sum of squares by another.
    """
    if str(arithmetic) not in ARITHMETICS:
        raise LinregError(f"arithmetic is {arithmetic!r}. Choose one of {ARITHMETICS}.")
    squares = [row[i] for i, row in enumerate(sums.products) if row[i]]
    if arithmetic == "float":
        # How many powers of 2 each is from 1. Two together must stay within 2^1000, or 1e301.
        powers = [abs(x.numerator.bit_length() - x.denominator.bit_length()) for x in squares]
        if sum(sorted(powers)[-2:]) > 1000:
            raise LinregError(
                "These numbers are too huge or tiny for floats to multiply. Change the units, or "
                "use the default decimal arithmetic."
            )
    if arithmetic != "fraction":
        return
    bits = 0  # the binary digits of each row's longest fraction, added up
    for row in sums.products:
        bits += max(x.numerator.bit_length() + x.denominator.bit_length() for x in row)
    lopsided = bool(squares) and max(squares) > abs(min(squares)) * 10**280  # no float has the root
    if len(sums.names) > MAX_FRACTION_COLUMNS + 1 or bits > 4000 or lopsided:
        raise LinregError(
            f"This model is too large for exact fractions. They take up to {MAX_FRACTION_COLUMNS} "
            "columns, and fewer if the numbers are long. Use the default decimal arithmetic."
        )
