"""What if long races are more variable than short ones, and we know by how much?

A noisy row tells us less, so it should count for less. Say that the time of round 5 is really the
mean of three trips. Its error then has only a third of the usual variance, so we give it a weight
of 3, and the other rounds a weight of 1. In general, we suppose that a row with the weight w has an
error whose variance is sigma^2 / w.

We can turn this into the problem that we have solved already. Multiply each whole row, with its 1
and its y, by the root of its weight. Every error then has the variance sigma^2, and the true
coefficients are still the same. So b, its standard errors and its tests are those of the multiplied
rows. Their squared residuals are the old ones times w:

    sum((sqrt(w) * e)^2) = sum(w * e^2)

To make that least is called weighted least squares.

No root need be taken. Every sum that we need is of products of two entries from one row, and those
carry the root twice. Write W for the matrix that has the weights on its diagonal, and zeros
elsewhere. Then X'X and X'y become X'W X and X'W y, and C becomes the inverse of X'W X.

    b = (X'W X)^-1 X'W y

The top left entry of X'W X is the total weight, and SST is taken about the weighted mean of y. The
degrees of freedom still count the n rows.

Do not make a row's weight from its own y, as with 1 / y. It would then depend on the row's error,
which can bias b. With many rows, weights made from the fitted values of a first fit are usually
safe.

This goes beyond the lectures. Next: robust.py.
"""

from operator import mul

from .any_number import Number, Vector, ln, sqrt
from .matrix import Matrix
from .sums import dot


def weighted(w: Vector, u: Vector) -> Vector:
    """W u: each entry of a column, times its row's weight.

    >>> weighted([1, 1, 1, 1, 3], [10, 7, 18, 19, 26])
    [10, 7, 18, 19, 78]
    """
    if len(w) != len(u):
        raise ValueError("there must be one weight for each row")
    return list(map(mul, w, u))


def weighted_sums_of_products(columns: list[Vector], w: Vector) -> Matrix:
    """X'W X. With y as a last column, it gains a last row and column that hold X'W y and y'W y.

    A weight of 3 gives the same sums as three copies of the row would.

    >>> from .data import X
    >>> weighted_sums_of_products(X.columns(), [1, 1, 1, 1, 3])
    Matrix([[7, 25, 25], [25, 105, 103], [25, 103, 105]])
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
    """The standard error for one new row, whose own error has the variance sigma^2 / w.

    >>> weighted_prediction_se(MSE=12, aCa=0.5, w=4)
    3.0
    """
    return sqrt(MSE * (1 / w + aCa))


def weights_in_misfit(w: Vector) -> Number:
    """What the weights add to the misfit of selection.py, and so to AIC and BIC.

    The misfit has the log of each row's variance in it. Dividing that by w takes off ln(w).

    >>> round(weights_in_misfit([1, 1, 1, 1, 3]), 4)
    -1.0986
    """
    return -sum(ln(weight) for weight in w)


def review() -> None:
    """The races, what to remember, and two questions.

    Suppose that each mile adds its own bit of luck, so that the variance grows in step with the
    distance. The weights are then 1 over the distance.

    >>> from .data import distance, time, races_X
    >>> from .elimination import inverse
    >>> w = [1 / miles for miles in distance]
    >>> C = inverse(weighted_sums_of_products(races_X.columns(), w))
    >>> [round(b, 2) for b in C @ (races_X.T @ weighted(w, time))]
    [-4.14, 5.85, 6.98]

    Short races now count for more. A mile takes 5.85 minutes, in place of 6.19, and 1,000 feet
    takes 6.98, in place of 6.83. So our conclusions hardly depend on this choice.

    Remember:

    - A row's weight is in proportion to 1 over the variance of its error.
    - Check a weighted fit by its weighted residuals.

    Question 1. What happens to b and its standard errors if we double every weight?

    Question 2. In the five rows, does a weight of 3 on round 5 change b?

    Answer 1. Nothing. C is halved and MSE is doubled, so only the weights' ratios matter.

    Answer 2. No. Its residual is 0, so it pulls the plane nowhere, however heavy it is.
    """
