"""What if some rows are noisier than others, and we know by how much?

Suppose that a row's error has the variance sigma^2 / w, where its weight w is known. The mean of w
measurements is such a row. Multiply the whole row, its 1 and its y included, by sqrt(w). Its error
then has the variance sigma^2, like every other row's, and beta is still the same. So b, its
standard errors and its tests are those of the multiplied rows. Their SSE is

    the sum over the rows of w e^2

and to minimize that is weighted least squares. No root need be taken, since every sum is of
products of two entries from one row, which carry sqrt(w) twice. With W for the matrix that has the
weights on its diagonal, X'X, X'y and y'y become X'WX, X'Wy and y'Wy. So

    b = (X'WX)^-1 X'Wy        and C is (X'WX)^-1

The top left entry of X'WX is the total weight, and SST is taken about the weighted mean of y. The
degrees of freedom still count the n rows.

This goes beyond the lectures. Next: robust.py.
"""

from operator import mul

from .matrix import Matrix, Number, Vector, dot
from .roots_and_logs import ln, sqrt


def weighted(w: Vector, u: Vector) -> Vector:
    """W u: each entry of a column, times its row's weight.

    >>> weighted([1, 1, 1, 3], [0, 2, 6, 8])
    [0, 2, 6, 24]
    """
    if len(w) != len(u):
        raise ValueError("there must be one weight for each row")
    return list(map(mul, w, u))


def weighted_sums_of_products(columns: list[Vector], w: Vector) -> Matrix:
    """X'WX. With y as a last column, it gains a last row and column that hold X'Wy and y'Wy.

    A weight of 3 gives the same sums as three copies of the row would.

    >>> weighted_sums_of_products([[1, 1, 1, 1], [0, 0, 2, 2]], [1, 1, 1, 3])
    Matrix([[6, 8], [8, 16]])
    """
    XtWX: list[Vector] = []
    for i, u in enumerate(columns):
        Wu, known = weighted(w, u), [row[i] for row in XtWX]
        XtWX.append(known + [dot(Wu, v) for v in columns[i:]])
    return Matrix(XtWX)


def row_variance(MSE: Number, w: Number) -> Number:
    """The estimated variance of one row's error. MSE itself is that of a row whose weight is 1.

    >>> row_variance(MSE=6, w=3)
    2.0
    """
    return MSE / w


def weighted_residual(e: Number, w: Number) -> Number:
    """The multiplied row's residual. These, and not the plain ones, should have an even spread.

    >>> weighted_residual(e=3, w=4)
    6.0
    """
    return sqrt(w) * e


def weighted_leverage(aCa: Number, w: Number) -> Number:
    """A row a of X becomes sqrt(w) a, so its leverage is w a'C a. A heavy row pulls harder.

    >>> weighted_leverage(aCa=0.25, w=3)
    0.75
    """
    return w * aCa


def weighted_prediction_se(MSE: Number, aCa: Number, w: Number) -> Number:
    """As prediction_se, but the new row's own error has the variance sigma^2 / w.

    >>> weighted_prediction_se(MSE=12, aCa=0.5, w=4)
    3.0
    """
    return sqrt(MSE * (1 / w + aCa))


def weights_in_misfit(w: Vector) -> Number:
    """What the weights add to the misfit of selection.py, and so to AIC and BIC.

    Each row there brings ln(2 pi v). With v / w in place of v, that is ln(w) less.

    >>> round(weights_in_misfit([1, 1, 1, 3]), 4)
    -1.0986
    """
    return -sum(ln(weight) for weight in w)
