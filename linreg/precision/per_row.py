"""The core's formulas for each row of long columns.

Each is a sum of products, so we can put its weights over one denominator, give the core whole
numbers, and divide afterwards. That is exact, and much faster than Decimals. "Whole" always
means whole numbers here. A Column holds whole numerators over one denominator, and a block is some
of the rows, without the columns that are all 0 in them.

A row of X is called a, and C is (X'X)^-1, a square table. C a is a list: each row of C times a,
entry by entry and added up. a'C a is one number, the sum of a_i * C_ij * a_j over every i and j. We
call it the row's variance factor. With no weights, it is the leverage of a fitted row.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction

from linreg.core import covariance, descent
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.precision.arithmetic import NOISE, or_nan
from linreg.precision.blocks import as_matrix, blocks_of, numerators_in, put
from linreg.precision.column import MEASURED, Column


def fitted(b: Vector, X: Sequence[Column]) -> Column:
    """The fitted values, b0 * X[0] + b1 * X[1] + ..., where X is a list of columns.

    >>> fitted([3, -2], [Column.of([1, 2]), Column.of([0.5, 0])]).floats()
    [2.0, 6.0]
    """
    (column,) = products_with_rows(Matrix([b]), X)
    return column


def residuals(b: Vector, X: Sequence[Column], y: Column) -> Column:
    """y less the fitted values, where X is a list of columns."""
    result = _WeightedSum([*b, 1], [*X, y])
    scale = result.weights[-1]  # what y's own weight of 1 has become
    for block in blocks_of(X):
        observed = [scale * a for a in numerators_in(y, block.rows)]
        e = descent.residuals(block.pick(result.weights), as_matrix(block.columns), observed)
        put(result.totals, block.rows, e)
    return result.tidied()


def products_with_rows(C: Matrix, X: Sequence[Column]) -> list[Column]:
    """A column of fitted values for each row of C, which is taken as the coefficients b.

    So column j holds entry j of C a, for each row a of X.
    """
    results = [_WeightedSum(b, X) for b in C.rows]
    for block in blocks_of(X):
        rows = as_matrix(block.columns)
        for result in results:
            put(result.totals, block.rows, descent.fitted_values(block.pick(result.weights), rows))
    return [result.tidied() for result in results]


def variance_factors(C: Matrix, X: Sequence[Column]) -> Column:
    """a'C a for each row a of X.

    >>> C = Matrix([[2, 1], [1, 3]])
    >>> variance_factors(C, [Column.of([1, 1]), Column.of([0, 2])]).floats()
    [2.0, 18.0]
    """
    factors, denominator = _variance_factors(C, X)
    # They come as (row, factor) in any order, so sorting puts them in the order of the rows.
    return Column([factor for _, factor in sorted(factors)], denominator)


def largest_variance_factor(C: Matrix, X: Sequence[Column], enough: Fraction) -> Fraction:
    """The largest a'C a. The search stops at the first row that reaches `enough`."""
    factors, denominator = _variance_factors(C, X)
    largest, target = 0, math.ceil(enough * denominator)
    for _, factor in factors:
        largest = max(largest, factor)
        if largest >= target:
            break
    return Fraction(largest, denominator)


def _variance_factors(C: Matrix, X: Sequence[Column]) -> tuple[Iterator[tuple[int, int]], int]:
    """Each row's place and the numerator of its a'C a, one at a time, and their denominator."""
    # Leave out the columns of zeros. Then divide C by the others' denominators, and make it whole.
    needed = [j for j, column in enumerate(X) if j == 0 or any(column.numerators)]
    scaled = {}
    for i in needed:
        for j in needed:
            top, bottom = C.rows[i][j].as_integer_ratio()
            scaled[i, j] = Fraction(top, bottom * X[i].denominator * X[j].denominator)
    numerators, denominator = _over_one_denominator(list(scaled.values()))
    whole = dict(zip(scaled, numerators, strict=True))

    def factors() -> Iterator[tuple[int, int]]:
        """Each row's place and a'C a, where a is the row of X, and both a and C are made whole."""
        for block in blocks_of([X[j] for j in needed]):
            used = block.pick(needed)  # the places in X of the columns that this block has
            part_of_C = Matrix([[whole[i, j] for j in used] for i in used])
            for row, a in zip(block.rows, as_matrix(block.columns).rows, strict=True):
                yield row, covariance.variance_factor(a, part_of_C)

    return factors(), denominator


class _WeightedSum:
    """b0 * columns[0] + b1 * columns[1] + ..., while it is being worked out in whole numbers.

    `weights` are whole, and are for the columns' numerators. A b of 1/2 on a column of tenths is
    1/20 of each numerator, which gives a weight of 1 and a `denominator` of 20. The caller fills in
    `totals` with each row's sum of weight * numerator.
    """

    def __init__(self, b: Vector, columns: Sequence[Column]) -> None:
        self._b, self._columns = b, columns
        shares = [Fraction(bj) / column.denominator for bj, column in zip(b, columns, strict=True)]
        self.weights, self.denominator = _over_one_denominator(shares)
        self.totals = [0] * len(columns[0])

    def tidied(self) -> Column:
        """The column totals / denominator, with 0 for any row that is only rounding error.

        That is a total 10^50 times smaller than its largest term. Only a b of Decimals is checked.
        """
        if any(isinstance(value, Decimal) for value in self._b):
            margin = Fraction(NOISE[Decimal]).denominator
            pairs = list(zip(self.weights, self._columns, strict=True))
            # No term is above |w| * 2^bits, so only the few totals below `suspect` need a look.
            suspect = max(abs(w) * 2**column.bits for w, column in pairs) // margin
            for i, total in enumerate(self.totals):
                if 0 < abs(total) < suspect:
                    size = max(abs(w * column.numerators[i]) for w, column in pairs)
                    if abs(total) * margin < size:
                        self.totals[i] = 0
        return Column(self.totals, self.denominator, MEASURED)


def _over_one_denominator(numbers: list[Fraction]) -> tuple[list[int], int]:
    """The numerators, and their least common denominator: 1/2 and 1/3 give [3, 2] and 6."""
    common = math.lcm(*{number.denominator for number in numbers})
    return [number.numerator * (common // number.denominator) for number in numbers], common


def each(formula: Callable[..., Number], *columns: Vector) -> Vector:
    """The formula of each row, with NaN where it is not defined. Usually that is nowhere.

    >>> each(lambda a, b: a / b, [1, 6], [0, 3])
    [nan, 2.0]
    """
    try:
        return list(map(formula, *columns))
    except (ArithmeticError, ValueError, TypeError):  # the last is from a NaN beside a Decimal
        return [or_nan(formula, *row) for row in zip(*columns, strict=True)]
