"""How do we solve several linear equations at once?

Subtracting a multiple of one equation from another does not change the solution. So use the
first equation to remove the first unknown from all below it, then the second, and so on. That is
Gaussian elimination. The number we divide by at each step is the pivot.

    10 b1 +  8 b2 = 44        row 2 - 0.8 * row 1        10 b1 +   8 b2 = 44
     8 b1 + 10 b2 = 46        ------------------>                3.6 b2 = 10.8

Now the last equation has one unknown, b2 = 3, and the one above gives b1 = (44 - 8 * 3) / 10 = 2.
That is back substitution. These are the equations of slide 6. Next: matrix.py.
"""

from typing import NamedTuple

from linreg.precision.arithmetic import Number, difference, dot, minus_multiple

Rows = list[list[Number]]


class Step(NamedTuple):
    """The record of one pivot's work."""

    pivot_row: int
    multipliers: dict[int, Number]  # row i became row i - multipliers[i] * the pivot's row
    rows: Rows  # the matrix afterwards
    swapped_with: int | None = None  # the row that first changed places with the pivot's row


def eliminate(rows: Rows, unknowns: int) -> list[Step]:
    """Make zeros below the diagonal in the first `unknowns` columns, changing `rows` in place.

    Each pivot is the largest number available in its column ("partial pivoting"). Dividing by
    a zero is impossible, and dividing by a tiny pivot would magnify rounding errors. (A fit
    has no need to swap rows, so chapter 2 calls clear_below directly.)

    >>> rows = [[10.0, 8.0, 44.0], [8.0, 10.0, 46.0]]
    >>> [step.multipliers for step in eliminate(rows, 2)]
    [{1: 0.8}, {}]
    >>> [round(b, 12) for b in back_substitute(rows, 2, column=2)]
    [2.0, 3.0]
    """
    steps: list[Step] = []
    for column in range(unknowns):
        k = len(steps)
        sizes = [abs(row[column]) for row in rows[k:]]
        if any(sizes):  # otherwise this column has no pivot
            best = k + sizes.index(max(sizes))
            rows[k], rows[best] = rows[best], rows[k]
            step = clear_below(rows, k, column)
            steps.append(step if best == k else step._replace(swapped_with=best))
    return steps


def clear_below(rows: Rows, k: int, column: int, symmetric: bool = False) -> Step:
    """Subtract multiples of row k from the later rows, to make zeros below rows[k][column]."""
    pivot = rows[k][column]
    zeros = [pivot - pivot] * (column + 1)  # of the same number type as the pivot
    multipliers = {}
    for i in range(k + 1, len(rows)):
        multipliers[i] = m = rows[i][column] / pivot
        # What remains of a symmetric matrix is symmetric. So the entries left of the diagonal
        # can be copied from the rows above, which halves the work.
        known = [rows[j][i] for j in range(k + 1, i)] if symmetric else []
        rest = slice(len(zeros) + len(known), None)
        rows[i] = zeros + known + minus_multiple(rows[i][rest], m, rows[k][rest])
    return Step(k, multipliers, list(rows))


def back_substitute(rows: Rows, unknowns: int, column: int) -> list[Number]:
    """Solve eliminated equations from the last to the first. `column` holds the right sides.

    An unknown whose pivot is 0 is left at 0.
    """
    b = [rows[i][i] * 0 for i in range(unknowns)]
    for i in reversed(range(unknowns)):
        if rows[i][i]:
            known = dot(rows[i][i + 1 : unknowns], b[i + 1 :])
            b[i] = difference(rows[i][column], known) / rows[i][i]
    return b
