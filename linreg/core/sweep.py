"""Appendix. How can a search add or drop one column, without fitting again from the start?

It keeps one table, which has a row and a column for each column of X, and for y. At the start that
holds their sums of products. Give each column a weight, and call their weighted sum r. Each row of
the table can then be read as an equation:

    dot(column i, r) = the sum over j of (entry j of row i) * (weight j)

The weights are its inputs, and the dot products are its outputs. To sweep column k is to solve
equation k for weight k, and to put that into all the others. Input k and output k change places. So
a second sweep undoes the first, and the order of the sweeps does not matter.

What is this good for? Sweep some of the columns of X, and choose the inputs like this. Give y the
weight 1, and each column that was not swept the weight 0. Give each swept column the dot product 0.
Then r is y less a weighted sum of the swept columns, and is orthogonal to each of them. So r holds
the residuals of the fit to those columns.

Only y's input is not 0, so the outputs are the last column of the table. In a swept row, the output
is that column's weight, which is -b. In the last row it is dot(y, r), which is SSE.

Any column that is not swept could have played the part of y. So its entry on the diagonal is its
residual sum of squares. Once every column of X is swept, the table holds C where it held X'X.
"""

from .matrix import Vector, add_multiple


def sweep(rows: list[Vector], k: int) -> None:
    """Put column k into the fit, or take it out if it is in. This changes `rows`.

    Here are the corrected sums of x, z and y in the five rows. The last row gets b and SSE.

    >>> rows = [[10, 8, 44], [8, 10, 46], [44, 46, 230]]
    >>> for k in [0, 1, 0]:  # x enters, z enters, and x leaves
    ...     sweep(rows, k)
    ...     print([round(entry, 6) for entry in rows[2]])
    [4.4, 10.8, 36.4]
    [2.0, 3.0, 4.0]
    [7.2, 4.6, 18.4]
    """
    pivot = rows[k][k]
    solved = [-entry / pivot for entry in rows[k]]  # equation k, solved for input k
    solved[k] = 1 / pivot
    for i, row in enumerate(rows):
        multiple = row[k]
        if i != k and multiple != 0:
            row[k] = 0  # input k goes, and that multiple of what it equals comes in
            rows[i] = add_multiple(row, multiple, solved)
    rows[k] = solved
