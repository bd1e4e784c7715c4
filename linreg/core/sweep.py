"""Appendix. How can a search add or drop one column, without fitting again from the start?

It keeps one table, which has a row and a column for each column of X, and for y. At the start that
holds their sums of products. Give each column a weight, and call their weighted sum r. Each row of
the table can then be read as an equation. In the five rows, with the weights w0, w1, w2 and w3 on
the ones, x, z and y, the row for x says that

    dot(x, r) = 15 w0 + 55 w1 + 53 w2 + 284 w3

The weights are its inputs, and the dot products are its outputs. To sweep column k in is to solve
equation k for weight k, and to put that into all the others. Dot product k is then an input. For
the new output we take minus weight k, since that sign keeps the table symmetric. To sweep the
column out again is to change them back.

What is this good for? Sweep in some columns of X, and choose the inputs like this. Give y the
weight 1, and each other column that is out the weight 0. For each column that is in, make its dot
product 0. Then r is y less a weighted sum of those columns, and is orthogonal to each. So r holds
the residuals of the fit to those columns, and their weights are -b.

Only y's input is not 0, so the outputs are the last column of the table. In the row of a column
that is in, the output is minus its weight, which is b. In the last row it is dot(y, r), or SSE.

Any column that is out could have played the part of y. So its entry on the diagonal is its residual
sum of squares, which is positive. The columns that are in have -C where they had X'X, so their
entries on the diagonal are negative.

For the races, sweep in the ones, distance and climb. The last row then holds b and SSE.

>>> from .data import races_X, time
>>> from .normal_equations import sums_of_products
>>> rows = sums_of_products(races_X.columns() + [time]).rows
>>> for k in range(3):
...     sweep(rows, k)
>>> [round(entry, 2) for entry in rows[3]]
[-5.91, 6.19, 6.83, 628.75]
"""

from .any_number import Vector
from .sums import add_multiple


def sweep(rows: list[Vector], k: int) -> None:
    """Put column k into the fit, or take it out if it is in. This changes `rows`.

    Putting equation k into equation i is the subtraction that elimination does. Only the entries
    in row k and column k are new. Going in and coming out, they have opposite signs, and so do
    the pivots. So we divide them by the pivot's size.

    Here are the corrected sums of x, z and y in the five rows. The last row gets b and SSE.

    >>> rows = [[10, 8, 44], [8, 10, 46], [44, 46, 230]]
    >>> for k in [0, 1, 0]:  # x enters, z enters, and x leaves
    ...     sweep(rows, k)
    ...     print([round(entry, 6) for entry in rows[2]])
    [4.4, 10.8, 36.4]
    [2.0, 3.0, 4.0]
    [7.2, 4.6, 18.4]
    """
    row_k, pivot = rows[k], rows[k][k]
    for i, row in enumerate(rows):
        if i != k and row_k[i] != 0:
            known = [above[i] for above in rows[:i]]  # by symmetry
            rows[i] = known + add_multiple(row[i:], -row_k[i] / pivot, row_k[i:])
    rows[k] = [entry / abs(pivot) for entry in row_k]
    rows[k][k] = -1 / pivot
    for i, row in enumerate(rows):
        row[k] = rows[k][i]
