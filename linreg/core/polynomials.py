"""Appendix. What columns does poly(x, 3) make?

x, x^2 and x^3 are usually highly correlated. So replace each power by its residuals on the lower
ones, scaled to a length of 1. These orthogonal polynomials can fit exactly the same curves. But no
column says anything about another, so adding a degree changes none of the earlier coefficients.
"""

from .elimination import back_substitute, eliminate
from .matrix import Matrix, Vector
from .roots_and_logs import sqrt


def orthogonal_weights(XtX: Matrix) -> list[Vector]:
    """For each column of X, the weights on it and on the earlier columns that make its new column.

    The elimination has done the work. Above a column's pivot stand the right sides for its
    regression on the earlier columns, and the pivot is the sum of squares of its residuals.

    >>> orthogonal_weights(Matrix([[4, 4], [4, 8]]))  # the four rows: ones / 2, and (x - 1) / 2
    [[0.5], [-0.5, 0.5]]
    """
    rows = [list(row) for row in XtX.rows]
    eliminate(rows)
    weights = []
    for k in range(len(rows)):
        slopes = back_substitute(rows, [rows[i][k] for i in range(k)])
        length = sqrt(rows[k][k])
        weights.append([-slope / length for slope in slopes] + [1 / length])
    return weights
