"""Cut long columns into blocks of rows, and leave out of each block the columns that are all 0.

A block's numbers stay in the processor's cache. And a column of zeros adds nothing to a sum of
products. A factor of 300 levels has 299 dummies, but if the rows of each level are put together,
only a few of those are in any one block.
"""

from collections.abc import Iterator, Sequence
from itertools import compress

from linreg.core.any_number import Vector
from linreg.core.matrix import Matrix
from linreg.precision.column import BLOCK, Column

FEWEST_ROWS = 20  # in a shorter block, calling `dot` takes longer than its multiplications


class Block:
    """The numerators of some `rows` of long columns, in only the columns at the places `used`.

    The first column is always among those.
    """

    def __init__(self, columns: Sequence[Column], rows: Sequence[int], used: Sequence[int]) -> None:
        self.rows, self.used = rows, used
        self.columns = [numerators_in(columns[j], rows) for j in used]

    def pick(self, values: Vector) -> Vector:
        """Of a value for every column, those that this block needs."""
        return [values[j] for j in self.used]


def blocks_of(columns: Sequence[Column]) -> Iterator[Block]:
    """Blocks that hold each row once, though perhaps in another order.

    >>> dummies = [Column.of_truths(row % 3 == level for row in range(60)) for level in range(3)]
    >>> [block.used for block in blocks_of([Column.constant(1, 60), *dummies])]
    [[0, 1], [0, 2], [0, 3]]
    """
    n = len(columns[0])
    sparse = [j for j, column in enumerate(columns) if j > 0 and _is_mostly_zeros(column)]
    if 3 * len(sparse) < len(columns):  # too few to be worth sorting the rows
        for start in range(0, n, BLOCK):
            yield Block(columns, range(n)[start : start + BLOCK], range(len(columns)))
        return

    not_zero: list[tuple[int, ...]] = [()] * n  # for each row, the sparse columns that it has
    for j in sparse:
        for row in compress(range(n), columns[j].numerators):  # the rows where it is not 0
            not_zero[row] += (j,)
    # Sorting puts together the rows that have the same ones. A block is an average group's height.
    order = sorted(range(n), key=lambda row: not_zero[row])
    height = min(max(n // len(set(not_zero)), FEWEST_ROWS), BLOCK)
    dense = set(range(len(columns))).difference(sparse)
    for start in range(0, n, height):
        rows = order[start : start + height]
        yield Block(columns, rows, sorted(dense.union(*(not_zero[row] for row in rows))))


def _is_mostly_zeros(column: Column) -> bool:
    """Are over 60% of the values 0? This looks at about a hundred of them."""
    sample = column.numerators[:: len(column) // 100 + 1]
    return sample.count(0) > 0.6 * len(sample)


def numerators_in(column: Column, rows: Sequence[int]) -> Vector:
    """The column's numerators in these rows. A range of rows is quicker as a slice."""
    if isinstance(rows, range):
        return list(column.numerators[rows.start : rows.stop])
    numerators = column.numerators
    return [numerators[row] for row in rows]


def as_matrix(columns: list[Vector]) -> Matrix:
    """The matrix that has these columns."""
    return Matrix(list(map(list, zip(*columns, strict=True))))


def put(values: Vector, rows: Sequence[int], new: Vector) -> None:
    """Set values[rows[0]] to new[0], values[rows[1]] to new[1], and so on."""
    for row, value in zip(rows, new, strict=True):
        values[row] = value
