"""The formulas of core/influence.py, for every row of a fit.

In a long table most rows are worked in floats. But 1 - h cancels if h is near 1, and SSE without a
row cancels if that row holds most of it. Such rows keep all their digits. So a list here may mix
floats and Decimals, with each row of one kind throughout.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, localcontext
from functools import cached_property
from operator import mul

from linreg.core import influence as core
from linreg.core.matrix import Number, Vector, dot
from linreg.core.uncertainty import standard_error
from linreg.core.variation import mean_square_error, residual_standard_error
from linreg.core.weights import row_variance, weighted, weighted_leverage, weighted_residual
from linreg.precision import per_row
from linreg.precision.arithmetic import SHORT, convert, is_nan, or_nan, tidy
from linreg.precision.column import Column
from linreg.precision.float_rows import FloatRows, floats_will_do, put
from linreg.precision.per_row import each
from linreg.precision.solution import Solution

HIGH_LEVERAGE = 1 / 2
LARGE_SHARE = 1 / 20  # of SSE. At most 20 rows can hold so much.


class Influence:
    """Lists with a number for each row, right to 12 digits or more."""

    def __init__(self, solution: Solution, X: list[Column], y: Column, MSE: Number) -> None:
        self._solution, self._X, self._y, self._MSE = solution, X, y, MSE
        self._arithmetic, self._p = solution.arithmetic, len(solution.kept) - 1

    @cached_property
    def residuals(self) -> Column:
        if not self._solution.SSE:  # a perfect fit leaves at most rounding
            return Column.constant(0, len(self._y))
        return per_row.residuals(self._solution.b, self._X, self._y)

    @cached_property
    def float_residuals(self) -> list[float]:
        return self.residuals.floats()

    @cached_property
    def leverages(self) -> Vector:
        factors = self.float_factors if self._float_rows else []
        exact = per_row.variance_factors(self._solution.C, self._long_X)
        values = each(weighted_leverage, self._mixed(factors, exact), self._w)
        for row in self._long_rows:
            if tidy(1 - values[row], size=1) <= 0:
                values[row] = convert(1, self._arithmetic)
        return values

    @cached_property
    def deleted_residuals(self) -> Vector:
        return each(core.deleted_residual, self._e, self.leverages)

    @cached_property
    def mse_without(self) -> Vector:
        """The MSE of all the other rows."""
        SSE, n = self._for_each_row(self._solution.SSE), len(self._y)
        rest = each(core.sse_without, SSE, weighted(self._w, self._e), self.deleted_residuals)
        for row in self._long_rows:
            rest[row] = or_nan(tidy, rest[row], SSE[row])
        return each(mean_square_error, rest, [n - 1] * n, [self._p] * n)

    @cached_property
    def press(self) -> Number:
        d, w = self.deleted_residuals, self._solution.sums.w
        if any(map(is_nan, d)):
            return math.nan
        if self._float_rows:
            d = list(map(Decimal, d))
        return core.press(d) if w is None else dot(weighted(w.values(self._arithmetic), d), d)

    @cached_property
    def weighted_residuals(self) -> list[float]:
        if self._solution.sums.w is None:
            return self.float_residuals
        return list(map(weighted_residual, self.float_residuals, self._float_w))

    @cached_property
    def residuals_in_sigmas(self) -> list[float]:
        """These can be squared in floats, whatever the units."""
        sigma = float(residual_standard_error(self._MSE))
        return [e / sigma for e in self.weighted_residuals]

    @cached_property
    def standardized(self) -> Vector:
        return self._over_their_sd(self._for_each_row(self._MSE))

    @cached_property
    def studentized(self) -> Vector:
        return self._over_their_sd(self.mse_without)

    def _over_their_sd(self, MSE: Vector) -> Vector:
        variances = _last_step(row_variance, MSE, self._w)
        return _last_step(core.standardized_residual, self._e, variances, self.leverages)

    @cached_property
    def cooks_distances(self) -> Vector:
        p = [self._p] * len(self._e)
        return _last_step(core.cooks_distance, self.standardized, self.leverages, p)

    @cached_property
    def dffits(self) -> Vector:
        return _last_step(core.dffits, self.studentized, self.leverages)

    def dfbetas(self) -> Iterator[Vector]:
        """A list for each coefficient. Its standard error is the product of two square roots."""
        C = self._solution.C
        sigmas = _last_step(residual_standard_error, self.mse_without)
        floats = self._float_rows.products() if self._float_rows else [[]] * len(self._X)
        for j, exact in enumerate(per_row.products_with_rows(C, self._long_X)):
            (per_sigma,) = _last_step(standard_error, [1], [C.rows[j][j]])
            errors = _last_step(mul, sigmas, self._for_each_row(per_sigma))
            Cr_j = self._mixed(floats[j], exact)
            if self._solution.sums.w is not None:
                Cr_j = weighted(self._w, Cr_j)
            yield _last_step(core.dfbetas, Cr_j, self.deleted_residuals, errors)

    # Which rows are floats.

    @cached_property
    def _float_rows(self) -> FloatRows | None:
        if not floats_will_do(self._solution, self._X):
            return None
        return FloatRows(self._solution.sums, self._solution.C, self._X)

    @cached_property
    def float_factors(self) -> list[float]:
        """a'C a for each row, which is its leverage if there are no weights."""
        if self._float_rows:
            return self._float_rows.variance_factors()
        return per_row.variance_factors(self._solution.C, self._X).floats()

    @cached_property
    def _long_rows(self) -> Sequence[int]:
        """The rows that keep the fit's own arithmetic."""
        if not self._float_rows:
            return range(len(self._y))
        leverages = each(weighted_leverage, self.float_factors, self._float_w)
        large = math.sqrt(LARGE_SHARE * float(self._solution.SSE))
        pairs = enumerate(zip(leverages, self.weighted_residuals, strict=True))
        return [row for row, (h, e) in pairs if h > HIGH_LEVERAGE or abs(e) > large]

    @cached_property
    def _long_X(self) -> list[Column]:
        return [column.take(self._long_rows) for column in self._X]

    def _mixed(self, floats: Vector, exact: Column) -> Vector:
        """Every row's float, but in the long rows, the value that `exact` has for them."""
        values = list(floats) or [None] * len(self._y)
        put(values, self._long_rows, exact.values(self._arithmetic))
        return values

    def _for_each_row(self, value: Number) -> Vector:
        values = [float(value) if self._float_rows else None] * len(self._y)
        put(values, self._long_rows, [value] * len(self._long_rows))
        return values

    @cached_property
    def _float_w(self) -> Vector:
        w = self._solution.sums.w
        return [1] * len(self._y) if w is None else w.floats()

    @cached_property
    def _w(self) -> Vector:
        w = self._solution.sums.w
        return self._float_w if w is None else self._mixed(self._float_w, w.take(self._long_rows))

    @cached_property
    def _e(self) -> Vector:
        floats = self.float_residuals if self._float_rows else []
        return self._mixed(floats, self.residuals.take(self._long_rows))


def _last_step(formula: Callable[..., Number], *columns: Vector) -> Vector:
    """Square roots are slow with 95 digits, and a result on its way to a float needs only 19."""
    with localcontext(SHORT):
        return each(formula, *columns)
