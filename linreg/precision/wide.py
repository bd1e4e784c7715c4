"""(X'X)^-1 for a model with many columns: the core's elimination, with the repeats left out.

X'X is symmetric, and so are its inverse and what remains at each step. So we work out only the
entries on and above the diagonal, which takes a third of the time. The answer is the same.
"""

from linreg.core import elimination
from linreg.core.matrix import Matrix, Number, Vector, add_multiple
from linreg.core.normal_equations import coefficients, residual_sum_of_squares

WIDE = 25  # columns. Up to here, the core's own inverse takes only a few milliseconds.


def least_squares(XtX: Matrix, Xty: Vector, yty: Number) -> tuple[Vector, Number, Matrix]:
    """The core's function of this name, with the inverse below in place of its own."""
    C = inverse(XtX)
    b = coefficients(C, Xty)
    return b, residual_sum_of_squares(yty, b, Xty), C


def inverse(A: Matrix) -> Matrix:
    """The inverse of a symmetric matrix: the core's, if it is small.

    >>> inverse(Matrix([[4, 4], [4, 8]]))
    Matrix([[0.5, -0.25], [-0.25, 0.25]])
    """
    size = len(A.rows)
    if size <= WIDE:
        return elimination.inverse(A)
    upper = [row[i:] for i, row in enumerate(A.rows)]  # each row, from its pivot onwards
    for k, pivot_row in enumerate(upper):
        pivot = pivot_row[0]
        if pivot == 0:
            raise ZeroDivisionError(f"the pivot of column {k} is 0")
        for i, entry in enumerate(pivot_row[1:], start=k + 1):
            if entry:
                upper[i] = add_multiple(upper[i], -entry / pivot, pivot_row[i - k :])

    # Had I stood beside A, the elimination would have left its ones, and the zeros above them. So
    # back substitution for entries on and above the diagonal has those as its right sides.
    C: list[Vector] = [[None] * size for _ in range(size)]
    for i in reversed(range(size)):
        pivot, *entries = upper[i]
        right_of_diagonal = [0 * pivot] * len(entries)
        for j, entry in enumerate(entries, start=i + 1):
            if entry:
                right_of_diagonal = add_multiple(right_of_diagonal, -entry / pivot, C[j][i + 1 :])
        for j, value in enumerate(right_of_diagonal, start=i + 1):
            C[i][j] = C[j][i] = value
        C[i][i] = elimination.solve_for_one(pivot, entries, right_of_diagonal, 1)
    return Matrix(C)
