"""The formulas of core/influence.py, for each row of a fit. Each is worked out on first use."""

from collections.abc import Callable, Iterator
from decimal import localcontext
from functools import cached_property
from operator import mul

from linreg.core import influence as core
from linreg.core.matrix import Number, Vector
from linreg.core.uncertainty import standard_error
from linreg.core.variation import mean_square_error, residual_standard_error
from linreg.precision import rows
from linreg.precision.arithmetic import SHORT, convert, or_nan, tidy
from linreg.precision.column import Column
from linreg.precision.solution import Solution


class Influence:
    """Lists with a number for each row, in the fit's own arithmetic."""

    def __init__(self, solution: Solution, X: list[Column], y: Column, MSE: Number) -> None:
        self._solution, self._X, self._y, self._MSE = solution, X, y, MSE
        self._arithmetic, self._p = solution.arithmetic, len(solution.kept) - 1

    @cached_property
    def residuals(self) -> Column:
        if not self._solution.SSE:  # a perfect fit leaves at most rounding
            return Column.constant(0, len(self._y))
        return rows.residuals(self._solution.b, self._X, self._y)

    @cached_property
    def leverages(self) -> Vector:
        values = rows.variance_factors(self._solution.C, self._X).values(self._arithmetic)
        one = convert(1, self._arithmetic)
        return [h if tidy(1 - h, size=1) > 0 else one for h in values]

    @cached_property
    def deleted_residuals(self) -> Vector:
        return _each(core.deleted_residual, self._e, self.leverages)

    @cached_property
    def mse_without(self) -> Vector:
        """The MSE of all the other rows."""
        SSE, n, p = self._solution.SSE, len(self._y), self._p

        def mse(e: Number, d: Number) -> Number:
            return mean_square_error(tidy(core.sse_without(SSE, e, d), size=SSE), n - 1, p)

        return _each(mse, self._e, self.deleted_residuals)

    @cached_property
    def standardized(self) -> Vector:
        MSE = [self._MSE] * len(self._e)
        return _last_step(core.standardized_residual, self._e, MSE, self.leverages)

    @cached_property
    def studentized(self) -> Vector:
        return _last_step(core.standardized_residual, self._e, self.mse_without, self.leverages)

    @cached_property
    def cooks_distances(self) -> Vector:
        p = [self._p] * len(self._e)
        return _last_step(core.cooks_distance, self.standardized, self.leverages, p)

    @cached_property
    def dffits(self) -> Vector:
        return _last_step(core.dffits, self.studentized, self.leverages)

    def dfbetas(self) -> Iterator[Vector]:
        """A list for each coefficient. Its standard error is the product of two square roots."""
        C, n = self._solution.C, len(self._e)
        sigmas = _last_step(residual_standard_error, self.mse_without)
        for j, column in enumerate(rows.products_with_rows(C, self._X)):
            (per_sigma,) = _last_step(standard_error, [1], [C.rows[j][j]])
            errors = _last_step(mul, sigmas, [per_sigma] * n)
            Cr_j = column.values(self._arithmetic)
            yield _last_step(core.dfbetas, Cr_j, self.deleted_residuals, errors)

    @cached_property
    def _e(self) -> Vector:
        return self.residuals.values(self._arithmetic)


def _each(formula: Callable[..., Number], *columns: Vector) -> Vector:
    return [or_nan(formula, *row) for row in zip(*columns, strict=True)]


def _last_step(formula: Callable[..., Number], *columns: Vector) -> Vector:
    """Square roots are slow with 95 digits, and a result on its way to a float needs only 19."""
    with localcontext(SHORT):
        return _each(formula, *columns)
