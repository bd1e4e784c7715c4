"""a'C a and C a for each row a of a long table, in floats wherever those keep 12 digits.

What spoils floats is cancellation, and most of that comes from columns that are far from 0, as
years are. So we measure each column from its mean, exactly, and change C to match, with all its
digits. Only then do both become floats. A row whose sum still cancels is worked again exactly.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from linreg.core.matrix import Matrix, dot
from linreg.core.uncertainty import variance_factor
from linreg.precision import per_row
from linreg.precision.arithmetic import NOISE, convert
from linreg.precision.blocks import Block, as_matrix, blocks_of, is_mostly_zeros, put
from linreg.precision.column import Column
from linreg.precision.solution import Solution
from linreg.precision.sums import Sums

FEW_ROWS = 200  # up to here, exact numbers take only a few milliseconds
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
        self._for_products = [list(map(float, row)) for row in C.rows]  # turns a row into C a
        self._for_factors = [list(row) for row in self._for_products]  # and this, into a'C a
        if sums.is_ones(0):
            self._centre(sums)

    def _centre(self, sums: Sums) -> None:
        """Measure each column from its mean, unless that would fill in its many zeros.

        A row's 1 then stands for the whole row of means, so only its part of C changes.
        """
        means = [convert(1, "decimal")]
        for j, column in enumerate(self._X[1:], start=1):
            if not is_mostly_zeros(column):
                self._origins[j] = round(sums.mean(j) * column.denominator)
            means.append(convert(self._origins[j], "decimal") / column.denominator)
        for j, entry in enumerate(map(float, self._C @ means)):
            self._for_products[j][0] = self._for_factors[j][0] = self._for_factors[0][j] = entry
        self._for_factors[0][0] = float(variance_factor(means, self._C))

    def variance_factors(self) -> list[float]:
        """a'C a for each row."""
        factors, _ = self._factors_and_sizes
        if self._cancelled:
            exact = per_row.variance_factors(self._C, self._cancelled_X())
            factors = list(factors)
            put(factors, self._cancelled, exact.floats())
        return factors

    def products(self) -> list[list[float]]:
        """C @ a for each row, as a list for each of its entries."""
        _, sizes = self._factors_and_sizes
        columns = [[0.0] * len(sizes) for _ in self._X]
        for block, rows in self._blocks():
            for column, weights in zip(columns, self._for_products, strict=True):
                put(column, block.rows, rows @ block.pick(weights))
        for j, column in enumerate(columns):
            noise = NOISE[float] * math.sqrt(self._C.rows[j][j])  # as `tidy` would judge it
            pairs = zip(column, sizes, strict=True)
            column[:] = [value if abs(value) > noise * size else 0.0 for value, size in pairs]
        if self._cancelled:
            exact = per_row.products_with_rows(self._C, self._cancelled_X())
            for column, values in zip(columns, exact, strict=True):
                put(column, self._cancelled, values.floats())
        return columns

    @cached_property
    def _factors_and_sizes(self) -> tuple[list[float], list[float]]:
        """a'C a for each row, and the root of the most that it could be if no term cancelled."""
        factors, sizes = [0.0] * len(self._X[0]), [0.0] * len(self._X[0])
        roots = [math.sqrt(abs(row[j])) for j, row in enumerate(self._for_factors)]
        for block, rows in self._blocks():
            C = Matrix([block.pick(row) for row in block.pick(self._for_factors)])
            used_roots = block.pick(roots)
            for row, a in zip(block.rows, rows.rows, strict=True):
                factors[row] = variance_factor(a, C)
                sizes[row] = dot(list(map(abs, a)), used_roots)
        return factors, sizes

    @cached_property
    def _cancelled(self) -> list[int]:
        """The rows in which floats lose too many digits."""
        pairs = enumerate(zip(*self._factors_and_sizes, strict=True))
        return [row for row, (factor, size) in pairs if size * size >= MOST_CANCELLED * factor]

    def _cancelled_X(self) -> list[Column]:
        return [column.take(self._cancelled) for column in self._X]

    def _blocks(self) -> Iterator[tuple[Block, Matrix]]:
        """Each block, with its rows as floats that are measured from the means."""
        for block in blocks_of(self._X):
            centred = []
            for j, numerators in zip(block.used, block.columns, strict=True):
                origin, unit = self._origins[j], 1 / self._X[j].denominator
                centred.append([(numerator - origin) * unit for numerator in numerators])
            yield block, as_matrix(centred)
