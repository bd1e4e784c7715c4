"""How well will the equation predict rows that it has not seen?

Its own residuals flatter it, since b was chosen to make them small. So hold some rows back, fit the
rest, and measure the errors on those that were held back. To use every row, deal them into k folds
and hold back each fold in turn. That is cross-validation. With n folds, each error is a deleted
residual, and their sum of squares is PRESS.

No fit need start again from the rows. Every sum of products is a sum over the rows, so those of
the other folds are those of the whole table, less this fold's.

This goes beyond the lectures. It is the last file before the appendix.
"""

from .matrix import Matrix, Number, Vector, add_multiple, dot


def sums_without(whole: Matrix, fold: Matrix) -> Matrix:
    """The sums of products of the rows that are not in the fold.

    >>> sums_without(Matrix([[4, 4], [4, 8]]), Matrix([[1, 2], [2, 4]]))  # all but the last row
    Matrix([[3, 2], [2, 4]])
    """
    return Matrix([add_multiple(u, -1, v) for u, v in zip(whole.rows, fold.rows, strict=True)])


def held_back_sse(b: Vector, XtX: Matrix, Xty: Vector, yty: Number) -> Number:
    """The sum of squared errors of any b, on the rows that have these sums.

    Multiply out (y - X b)'(y - X b). This b was fitted to other rows, so here its misses are not
    orthogonal to X, and the shorter formula of normal_equations.py does not apply.

    >>> held_back_sse([1, 2.5], Matrix([[1, 2], [2, 4]]), [8, 16], 64)  # y is 8, and we predict 6
    4.0
    """
    return yty - 2 * dot(b, Xty) + dot(b, XtX @ b)
