"""The formulas of core/influence.py, for every row of a fit.

In a long table, we work all the rows in floats. But 1 - h cancels if h is near 1, and SSE without a
row cancels if that row holds most of it. So we then work those doubtful rows again, with all their
digits. In a short table, every row counts as doubtful.

For each row, e is its residual, w its weight and h its leverage. Its variance factor, written
a'C a, is h before the weight is counted: h = w * factor. C is (X'X)^-1, and a is the row of X.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal, localcontext
from functools import cached_property
from operator import mul

from linreg.core import influence as core
from linreg.core.any_number import Number, Vector
from linreg.core.residuals import standardized_residual
from linreg.core.sums import dot
from linreg.core.uncertainty import standard_error
from linreg.core.variation import mean_square_error, residual_standard_error
from linreg.core.weights import row_variance, weighted, weighted_leverage, weighted_residual
from linreg.precision import per_row
from linreg.precision.arithmetic import SHORT, is_nan, plain, tidy
from linreg.precision.blocks import put
from linreg.precision.column import Column
from linreg.precision.float_rows import FloatRows, floats_will_do
from linreg.precision.per_row import each
from linreg.precision.solution import Solution

HIGH_LEVERAGE = 1 / 2
LARGE_SHARE = 1 / 20  # of SSE. At most 20 rows can hold so much.


class RowFigures:
    """The figures of some rows, from their residuals, weights and a'C a.

    Those are floats if `in_floats`, and otherwise of the fit's own kind.
    """

    def __init__(
        self, solution: Solution, e: Vector, w: Vector, factors: Vector, in_floats: bool
    ) -> None:
        self._solution, self._e, self._w, self._in_floats = solution, e, w, in_floats
        self.leverages = each(weighted_leverage, factors, w)
        if not in_floats:
            # A leverage within rounding error of 1 becomes exactly 1, in the same kind of number.
            self.leverages = [h if tidy(1 - h, size=1) > 0 else type(h)(1) for h in self.leverages]
        self.deleted_residuals = each(core.deleted_residual, e, self.leverages)

        # For each row, the SSE of all the others, and then their MSE.
        SSE = self._repeated(solution.SSE)
        rest = each(core.sse_without, SSE, weighted(w, e), self.deleted_residuals)
        if not in_floats:
            rest = each(tidy, rest, SSE)
        n, p = self._repeated(solution.n - 1), self._repeated(solution.p)
        self._mse_without = each(mean_square_error, rest, n, p)

    def _repeated(self, value: Number) -> Vector:
        """One of the fit's own figures, once for each row."""
        return [float(value) if self._in_floats else value] * len(self._e)

    @cached_property
    def sigmas_without(self) -> Vector:
        return _last_step(residual_standard_error, self._mse_without)

    @cached_property
    def standardized(self) -> Vector:
        return self._over_their_sd(self._repeated(self._solution.MSE))

    @cached_property
    def studentized(self) -> Vector:
        return self._over_their_sd(self._mse_without)

    def _over_their_sd(self, MSE: Vector) -> Vector:
        """Each residual divided by its standard deviation, given an MSE for each row."""
        variances = _last_step(row_variance, MSE, self._w)
        return _last_step(standardized_residual, self._e, variances, self.leverages)

    @property
    def cooks_distances(self) -> Vector:
        p = self._repeated(self._solution.p)
        return _last_step(core.cooks_distance, self.standardized, self.leverages, p)

    @property
    def dffits(self) -> Vector:
        return _last_step(core.dffits, self.studentized, self.leverages)

    def dfbetas(self, j: int, Cr_j: Vector) -> Vector:
        """Each row's DFBETAS for coefficient j. `Cr_j` has entry j of C @ row, for each row."""
        # The standard error without a row is sigma without that row, times sqrt(C_jj).
        (per_sigma,) = _last_step(standard_error, [1], [self._solution.C.rows[j][j]])
        errors = _last_step(mul, self.sigmas_without, self._repeated(per_sigma))
        if self._solution.sums.w is not None:
            Cr_j = weighted(self._w, Cr_j)
        return _last_step(core.dfbetas, Cr_j, self.deleted_residuals, errors)

    def in_units_of_mse(self, guess: Callable[[Number, Number], Number]) -> Vector:
        """For each row, guess(e, h) divided by MSE / w, the variance that the model gives the row.

        `guess` estimates that variance from the row alone, as e^2 does. Robust errors use this.
        """
        variances = each(row_variance, self._repeated(self._solution.MSE), self._w)
        return [guess(e, h) / v for e, h, v in zip(self._e, self.leverages, variances, strict=True)]


def _last_step(formula: Callable[..., Number], *columns: Vector) -> Vector:
    """The formula of each row, to 19 digits. A float needs no more, and roots to 95 are slow."""
    with localcontext(SHORT):
        return each(formula, *columns)


class Influence:
    """Lists with a number for each row of a fit, right to 12 digits or more."""

    def __init__(self, solution: Solution, X: list[Column], y: Column) -> None:
        self._solution, self._X, self._y = solution, X, y
        self._w = solution.sums.w or Column.constant(1, len(y))  # with no weights, each is 1

    @cached_property
    def residuals(self) -> Column:
        if not self._solution.SSE:  # a perfect fit leaves at most rounding
            return Column.constant(0, len(self._y))
        return per_row.residuals(self._solution.b, self._X, self._y)

    @cached_property
    def float_residuals(self) -> list[float]:
        return self.residuals.floats()

    @cached_property
    def weighted_residuals(self) -> list[float]:
        if self._solution.sums.w is None:
            return self.float_residuals
        return list(map(weighted_residual, self.float_residuals, self._w.floats()))

    @cached_property
    def residuals_in_sigmas(self) -> list[float]:
        """The weighted residuals over sigma. These can be squared in floats, whatever the units."""
        sigma = float(residual_standard_error(self._solution.MSE))
        return [e / sigma for e in self.weighted_residuals]

    @cached_property
    def float_factors(self) -> list[float]:
        """a'C a for each row, which is its leverage if there are no weights."""
        if self._float_rows:
            return self._float_rows.variance_factors()
        return per_row.variance_factors(self._solution.C, self._X).floats()

    def figure(self, of: Callable[[RowFigures], Vector]) -> list[float]:
        """A figure for every row. `of` picks it from a RowFigures: lambda rows: rows.dffits."""
        in_floats = of(self._in_floats) if self._in_floats else []
        return self._merged(in_floats, of(self._in_full))

    def leverages(self) -> Vector:
        """Each row's leverage: exact in a fit that uses fractions, and otherwise a float."""
        if self._in_floats:
            return self.figure(lambda rows: rows.leverages)
        return list(map(plain, self._in_full.leverages))

    def rows_of_leverage_1(self) -> list[int]:
        """The places of the rows whose leverage is 1. Only a doubtful row can be one."""
        pairs = zip(self._doubtful, self._in_full.leverages, strict=True)
        return [row for row, h in pairs if h == 1]

    @cached_property
    def press(self) -> Number:
        """The sum of the squared deleted residuals, weighted if the fit is. NaN if one is NaN."""
        d = self._in_full.deleted_residuals
        if any(map(is_nan, d)):
            return math.nan
        if self._in_floats:
            d = list(map(Decimal, self.figure(lambda rows: rows.deleted_residuals)))
        if self._solution.sums.w is None:
            return core.press(d)
        return dot(weighted(self._w.values(self._solution.arithmetic), d), d)

    def dfbetas(self) -> Iterator[list[float]]:
        """For each coefficient, a list of every row's DFBETAS."""
        floats = self._float_rows.products() if self._float_rows else []
        for j, exact in enumerate(per_row.products_with_rows(self._solution.C, self._doubtful_X)):
            in_floats = self._in_floats.dfbetas(j, floats[j]) if self._in_floats else []
            in_full = self._in_full.dfbetas(j, exact.values(self._solution.arithmetic))
            yield self._merged(in_floats, in_full)

    def _merged(self, in_floats: list[float], in_full: Vector) -> list[float]:
        """A float for every row. Those of the doubtful rows come from `in_full`."""
        values = list(in_floats) or [math.nan] * len(self._y)
        put(values, self._doubtful, list(map(float, in_full)))
        return values

    # The first pass: every row in floats, if the table is long.

    @cached_property
    def _float_rows(self) -> FloatRows | None:
        """The rows of X in floats, or None if the table is short or floats cannot hold it."""
        if not floats_will_do(self._solution, self._X):
            return None
        return FloatRows(self._solution.sums, self._solution.C, self._X)

    @cached_property
    def _in_floats(self) -> RowFigures | None:
        """The figures of all the rows in floats, or None if floats are not used for this fit."""
        if not self._float_rows:
            return None
        e, factors = self.float_residuals, self.float_factors
        return RowFigures(self._solution, e, self._w.floats(), factors, in_floats=True)

    # The second pass: the doubtful rows, in the fit's own arithmetic.

    @cached_property
    def _doubtful(self) -> Sequence[int]:
        """The rows that floats may get wrong: those with high leverage or a large residual."""
        if not self._in_floats:
            return range(len(self._y))
        large = math.sqrt(LARGE_SHARE * float(self._solution.SSE))
        pairs = enumerate(zip(self._in_floats.leverages, self.weighted_residuals, strict=True))
        return [row for row, (h, e) in pairs if h > HIGH_LEVERAGE or abs(e) > large]

    @cached_property
    def _doubtful_X(self) -> list[Column]:
        return [column.take(self._doubtful) for column in self._X]

    @cached_property
    def _in_full(self) -> RowFigures:
        """The figures of the doubtful rows, with all their digits."""
        solution, rows, arithmetic = self._solution, self._doubtful, self._solution.arithmetic
        e = self.residuals.take(rows).values(arithmetic)
        w = self._w.take(rows).values(arithmetic)
        factors = per_row.variance_factors(solution.C, self._doubtful_X).values(arithmetic)
        return RowFigures(solution, e, w, factors, in_floats=False)
