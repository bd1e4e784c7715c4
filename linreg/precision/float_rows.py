"""a'C a and C a for each row a of a long table, in floats wherever those keep 12 digits.

What spoils floats is cancellation, and most of that comes from columns that are far from 0, as
years are. So we measure each column from its mean, exactly, and change C to match, with all its
digits. Only then do both become floats. A row whose sum still cancels goes the long way.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from linreg.core.matrix import Matrix, Vector
from linreg.core.uncertainty import variance_factor
from linreg.precision import per_row
from linreg.precision.arithmetic import NOISE, convert
from linreg.precision.column import BLOCK, Column
from linreg.precision.per_row import QuickMatrix
from linreg.precision.solution import Solution
from linreg.precision.sums import Sums, quick_dot, with_quicker

FEW_ROWS = 200  # up to here, the long way takes only a few milliseconds
MOST_CANCELLED = 1000  # a sum may be this much smaller than its terms, and so lose 3 of 16 digits
FAR = 1e50  # products of a few numbers between 1 / FAR and FAR stay well inside a float's range
MOST_BITS = 900  # of a whole number that is to become a float


def floats_will_do(solution: Solution, X: Sequence[Column]) -> bool:
    """Are these rows many enough to need floats, and of a size that floats can hold?"""
    if solution.arithmetic != "decimal" or len(X[0]) <= FEW_ROWS:
        return False
    for column in X:
        if column.denominator.bit_length() > MOST_BITS or column.bits > MOST_BITS:
            return False
        if column.size > math.log2(FAR):
            return False
    sizes = [solution.SSE, *(solution.C.rows[j][j] for j in solution.kept)]
    if solution.sums.w is not None:
        sizes += solution.sums.w.extremes()
    return all(1 / FAR < size < FAR for size in sizes)


class FloatRows:
    """The rows of X, for a fit that has these sums. C may be the robust errors' matrix."""

    def __init__(self, sums: Sums, C: Matrix, X: Sequence[Column]) -> None:
        self._C, self._X = C, X
        self._origins = [0] * len(X)  # the numerator that each column is measured from
        self._moved = [list(map(float, row)) for row in C.rows]  # gives C a from a measured row
        self._centred = [list(row) for row in self._moved]  # and this gives a'C a
        if sums.is_ones(0):
            self._centre(sums)
        self._roots = [math.sqrt(abs(row[j])) for j, row in enumerate(self._centred)]

    def _centre(self, sums: Sums) -> None:
        """A row's 1 will stand for the whole row of means, so only its part of C changes."""
        means = [convert(1, "decimal")]
        for j, column in enumerate(self._X[1:], start=1):
            self._origins[j] = round(sums.mean(j) * column.denominator)
            means.append(convert(self._origins[j], "decimal") / column.denominator)
        for j, entry in enumerate(self._C @ means):
            self._moved[j][0] = self._centred[j][0] = self._centred[0][j] = float(entry)
        self._centred[0][0] = float(variance_factor(means, self._C))

    def variance_factors(self) -> list[float]:
        """a'C a for each row."""
        factors = list(self._factors)
        if self._left_over:
            exact = per_row.variance_factors(self._C, self._left_over_X())
            put(factors, self._left_over, exact.floats())
        return factors

    def products(self) -> list[list[float]]:
        """C @ a for each row, as a list for each of its entries."""
        if len(self._left_over) == len(self._X[0]):
            return [column.floats() for column in per_row.products_with_rows(self._C, self._X)]
        columns: list[list[float]] = [[] for _ in self._X]
        for rows in self._blocks():
            sizes = self._sizes(rows)
            for j, column in enumerate(columns):
                noise = NOISE[float] * math.sqrt(self._C.rows[j][j])  # as `tidy` would judge it
                pairs = zip(QuickMatrix(rows) @ self._moved[j], sizes, strict=True)
                column += [value if abs(value) > noise * size else 0.0 for value, size in pairs]
        if self._left_over:
            exact = per_row.products_with_rows(self._C, self._left_over_X())
            for column, values in zip(columns, exact, strict=True):
                put(column, self._left_over, values.floats())
        return columns

    @cached_property
    def _factors(self) -> list[float]:
        """With 0 for each row that must go the long way."""
        if _is_sparse(self._X):  # then the long way is quicker, since it leaves out the zeros
            return [0.0] * len(self._X[0])
        formula, C = with_quicker(variance_factor, dot=quick_dot), QuickMatrix(self._centred)
        factors = []
        for rows in self._blocks():
            for row, size in zip(rows, self._sizes(rows), strict=True):
                factor = formula(row, C)
                factors.append(factor if size * size < MOST_CANCELLED * factor else 0.0)
        return factors

    @cached_property
    def _left_over(self) -> list[int]:
        """The rows for which floats would not do."""
        return [row for row, factor in enumerate(self._factors) if not factor]

    def _left_over_X(self) -> list[Column]:
        return [column.take(self._left_over) for column in self._X]

    def _sizes(self, rows: list[Vector]) -> list[float]:
        """Squared, this is the most that the terms of a'C a could add up to if none cancelled."""
        return [quick_dot(map(abs, row), self._roots) for row in rows]

    def _blocks(self) -> Iterator[list[Vector]]:
        """The rows, measured from the means, a block at a time."""
        for start in range(0, len(self._X[0]), BLOCK):
            pieces = []
            for column, origin in zip(self._X, self._origins, strict=True):
                unit = 1 / column.denominator
                numerators = column.numerators[start : start + BLOCK]
                pieces.append([(numerator - origin) * unit for numerator in numerators])
            yield list(map(list, zip(*pieces, strict=True)))


def put(values: Vector, rows: Sequence[int], new: Vector) -> None:
    """Replace the values in these rows."""
    for row, value in zip(rows, new, strict=True):
        values[row] = value


def _is_sparse(X: Sequence[Column]) -> bool:
    """Are three quarters of the entries 0, as when a factor has many levels?"""
    zeros = sum(column.numerators.count(0) for column in X)
    return zeros > 3 / 4 * len(X) * len(X[0])
