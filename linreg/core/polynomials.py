"""Appendix. What columns does poly(x, 3) make?

x, x^2 and x^3 are usually highly correlated. So replace each power by its residuals on the lower
ones, scaled to a length of 1. These orthogonal polynomials can fit the very same curves. But they
are uncorrelated. With no other predictor, adding a degree then changes no earlier coefficient.

That holds only on the rows that they were made from, and with no weights. On a subset of those
rows, the columns are correlated again, and the earlier coefficients can change.

The races' distances have a correlation of 0.97 with their squares. Their new columns have none:

>>> from .data import distance
>>> from .sums import dot
>>> X = Matrix([[1, miles, miles**2] for miles in distance])
>>> _, first, second = orthogonal_weights(X.T @ X)
>>> abs(dot(X @ (first + [0]), X @ second)) < 1e-9
True
"""

from .any_number import Vector, sqrt
from .elimination import back_substitute, eliminate
from .matrix import Matrix


def orthogonal_weights(XtX: Matrix) -> list[Vector]:
    """For each column of X, the weights on it and on the earlier columns that make its new column.

    Eliminate X'X. Read column k as the right side of the equations above its pivot, and back
    substitution gives its slopes on the earlier columns. The pivot is the sum of squares of its
    residuals, as pivots.py shows.

    In the five rows, the residuals of x on the ones are x - 3. Their squares add up to 10, so their
    length is 3.16. The new column is (x - 3) / 3.16, or -0.949 + 0.316 x.

    >>> [round(weight, 3) for weight in orthogonal_weights(Matrix([[5, 15], [15, 55]]))[1]]
    [-0.949, 0.316]
    """
    rows = [list(row) for row in XtX.rows]
    eliminate(rows)
    weights = []
    for k in range(len(rows)):
        slopes = back_substitute(rows, [rows[i][k] for i in range(k)])
        length = sqrt(rows[k][k])
        weights.append([-slope / length for slope in slopes] + [1 / length])
    return weights
