"""The slowest figures for each row of a long table, in floats wherever those keep 12 digits.

A row of X is called a, and C is (X'X)^-1, a square table. C a is a list: each row of C times a,
entry by entry and added up. a'C a is one number, the sum of a_i * C_ij * a_j over every i and j. We
call it the row's variance factor. With no weights, it is the leverage of a fitted row.

What spoils floats is cancellation, and most of that comes from columns that are far from 0, as
years are. So we measure each column from its mean, exactly, and change C to match, with all its
digits. Only then do both become floats. A row whose sum still cancels is called doubtful, and is
worked again exactly.
"""

import math
from collections.abc import Iterator, Sequence

from linreg.core.covariance import variance_factor
from linreg.core.matrix import Matrix
from linreg.core.sums import dot
from linreg.precision import per_row
from linreg.precision.arithmetic import NOISE, convert
from linreg.precision.blocks import as_matrix, put
from linreg.precision.column import BLOCK, Column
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
    """Works out a'C a and C a for every row a of X.

    `sums` are the fit's, and give the columns' means. C may be the robust errors' matrix.
    """

    def __init__(self, sums: Sums, C: Matrix, X: Sequence[Column]) -> None:
        self._C, self._X = C, X

        # Measure each column from its mean.
        self._origins = [0] * len(X)  # the numerator that each column is measured from
        means = [convert(1, "decimal")]  # the first column stays as it is
        for j, column in enumerate(X[1:], start=1):
            if sums.has_intercept:  # centring needs one
                self._origins[j] = round(sums.mean(j) * column.denominator)
            means.append(convert(self._origins[j], "decimal") / column.denominator)

        # Change C to match. It is like writing b0 + b1 x as (b0 + b1 mean) + b1 (x - mean): only
        # the intercept changes. For C a, the intercept's entries are C's first column.
        first = list(map(float, C @ means))
        self._float_C = [[first[j], *map(float, row[1:])] for j, row in enumerate(C.rows)]
        # In a'C a the row stands on both sides of C, so the first row changes too.
        top = [float(variance_factor(means, C)), *first[1:]]
        self._factors, self._sizes = self._factors_and_sizes(Matrix([top, *self._float_C[1:]]))

        pairs = enumerate(zip(self._factors, self._sizes, strict=True))
        self._doubtful = [row for row, (aCa, size) in pairs if size * size >= MOST_CANCELLED * aCa]

    def variance_factors(self) -> list[float]:
        """a'C a for each row: from floats, with the exact value put in for each doubtful row."""
        exact = per_row.variance_factors(self._C, self._doubtful_X())
        put(self._factors, self._doubtful, exact.floats())
        return self._factors

    def products(self) -> list[list[float]]:
        """C a for each row. In the result, [j][i] is entry j of C a for row i."""
        exact = per_row.products_with_rows(self._C, self._doubtful_X())
        if len(self._doubtful) == len(self._X[0]):
            return [column.floats() for column in exact]

        # Work every row in floats.
        columns: list[list[float]] = [[] for _ in self._X]
        for rows in self._blocks():
            for column, weights in zip(columns, self._float_C, strict=True):
                column += rows @ weights

        # Put 0 for a value that is only rounding error, and the exact value in each doubtful row.
        for j, column in enumerate(columns):
            noise = NOISE[float] * math.sqrt(self._C.rows[j][j])  # as `tidy` would judge it
            pairs = zip(column, self._sizes, strict=True)
            column[:] = [value if abs(value) > noise * size else 0.0 for value, size in pairs]
            put(column, self._doubtful, exact[j].floats())
        return columns

    def _factors_and_sizes(self, C: Matrix) -> tuple[list[float], list[float]]:
        """Two lists: each row's a'C a in floats, and its size. C is the one for centred rows.

        A row's size is the sum of |a_j| * sqrt(C_jj). Its square is the most that a'C a could be
        if no term cancelled, so an a'C a that is far below that has lost digits.

        If X is mostly zeros, exact numbers are quicker, since centring would fill those in. Both
        are then left at 0, which makes every row doubtful.
        """
        n = len(self._X[0])
        if sum(column.numerators.count(0) for column in self._X) > 3 / 4 * n * len(self._X):
            return [0.0] * n, [0.0] * n
        factors, sizes = [], []
        roots = [math.sqrt(abs(row[j])) for j, row in enumerate(C.rows)]
        for block in self._blocks():
            factors += [variance_factor(a, C) for a in block.rows]
            sizes += [dot(list(map(abs, a)), roots) for a in block.rows]
        return factors, sizes

    def _doubtful_X(self) -> list[Column]:
        """The columns of X, with only the doubtful rows."""
        return [column.take(self._doubtful) for column in self._X]

    def _blocks(self) -> Iterator[Matrix]:
        """The rows as floats, measured from the means, a block at a time."""
        for start in range(0, len(self._X[0]), BLOCK):
            centred = []
            for column, origin in zip(self._X, self._origins, strict=True):
                numerators, unit = column.numerators[start : start + BLOCK], 1 / column.denominator
                centred.append([(numerator - origin) * unit for numerator in numerators])
            yield as_matrix(centred)
