"""Appendix. What columns does poly(x, 3) make?

x, x^2 and x^3 are usually highly correlated. So replace each power by its residuals on the lower
ones, scaled to a length of 1. These orthogonal polynomials can fit the very same curves. But they
are uncorrelated. With no other predictor, adding a degree then changes no earlier coefficient.
"""

from .elimination import back_substitute, eliminate
from .matrix import Matrix, Vector
from .roots_and_logs import sqrt


def orthogonal_weights(XtX: Matrix) -> list[Vector]:
    """For each column of X, the weights on it and on the earlier columns that make its new column.

    Eliminate X'X. Read column k as the right side of the equations above its pivot, and back
    substitution gives its slopes on the earlier columns. The pivot is the sum of squares of its
    residuals: see fall_in_sse, in normal_equations.py.

    In the four rows, x has the slope 1 on the ones. Its residuals, x - 1, have the length 2. So
    the new column is -0.5 + 0.5 x.

    >>> orthogonal_weights(Matrix([[4, 4], [4, 8]]))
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
