"""The sums of squares, and the covariance of b, before they are made into floats."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from linreg.core import variation
from linreg.core.hypothesis import hypothesis_factors, hypothesis_sum_of_squares
from linreg.core.matrix import Matrix, Number, Vector, identity
from linreg.precision import per_row, wide
from linreg.precision.aliasing import Elimination
from linreg.precision.arithmetic import NOISE, convert, or_nan, plain, tidy
from linreg.precision.column import Column
from linreg.precision.solution import Solution
from linreg.precision.sums import Sums


class Variation:
    """One equation's analysis of variance, with all its digits. What is not known is NaN.

    `centred` says whether SST is taken about the mean, and `rank` counts the coefficients.
    """

    def __init__(self, sums: Sums, SST: Number, SSE: Number, rank: int, centred: bool) -> None:
        self.sums, self.centred = sums, centred
        self.n: Number = math.nan if sums.n is None else sums.n
        self.p = rank - 1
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

    def fall_from(self, SSE_reduced: Number) -> Number:
        """The extra sum of squares that this equation has over a reduced one."""
        return tidy(variation.extra_sum_of_squares(SSE_reduced, self.SSE), size=SSE_reduced)


class Covariance(NamedTuple):
    """The estimated covariance matrix of b is scale * matrix.

    The scale is MSE. The matrix is C or, with robust errors, the sandwich in units of MSE.
    """

    scale: Number
    matrix: Matrix

    def factors(self, a: Sequence[Column]) -> Column:
        """a'C a for each row of weights: the variance of dot(a, b) is `scale` times that."""
        return per_row.variance_factors(self.matrix, a)

    def f_statistic(self, L: list[Vector], misses: Vector) -> Number:
        """F for the claims in the rows of L, which b misses by so much. If robust, Wald's F.

        It is NaN if the matrix gives some combination of the claims no variance at all.
        """
        used = [j for j in range(len(self.matrix.rows)) if any(row[j] for row in L)]
        C = Matrix([[convert(self.matrix.rows[i][j], "decimal") for j in used] for i in used])
        LCLt = C
        if [[row[j] for j in used] for row in L] != identity(len(used)).rows:
            LCLt = hypothesis_factors(
                Matrix([[convert(r[j], "decimal") for j in used] for r in L]), C
            )
        try:
            inverse = wide.inverse(LCLt)
        except ArithmeticError:
            return math.nan
        noise = NOISE[float if isinstance(self.matrix.rows[0][0], float) else Decimal]
        if any(abs(row[j] * LCLt.rows[j][j]) > 1 / noise for j, row in enumerate(inverse.rows)):
            return math.nan
        extra = hypothesis_sum_of_squares([convert(miss, "decimal") for miss in misses], inverse)
        MSE = or_nan(lambda scale: convert(scale, "decimal"), self.scale)
        return plain(or_nan(variation.f_statistic, variation.mean_square(extra, len(L)), MSE))


class Precise(Variation):
    """A fit's numbers with all their digits, for linreg's own tools to calculate with."""

    def __init__(self, solution: Solution) -> None:
        # R-squared and F compare the model with the mean alone, if it can fit a constant.
        # Otherwise they compare it with a fit of 0 for every row.
        centred = bool(solution.constant_columns)
        SST = solution.sum_of_squares(len(solution.b), about_mean=centred)
        super().__init__(solution.sums, SST, solution.SSE, len(solution.kept), centred)
        self.b, self.C, self.inverse_entry = solution.b, solution.C, solution.inverse_entry
        self.covariance = Covariance(self.MSE, self.C)
        self.rule = solution.rule
        self.products = solution.rule.products  # X'X, bordered by X'y and y'y

    @property
    def elimination(self) -> Elimination:
        """The columns entered in their order. It gives the pivots, and the falls in SSE."""
        return self.rule.elimination
