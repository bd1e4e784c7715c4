"""How well would the plane predict a race that it has not seen?

Its own residuals flatter it, since b was chosen to make them small. So hold some rows back, fit the
rest, and measure the misses on those that were held back. In influence.py we held back round 1. The
other four missed it by 3.33 minutes, though its residual was only 1.

To use every row, deal them into groups, called folds, and hold back each fold in turn. That is
cross-validation. Ten folds are usual. With a fold for each row, the misses are the deleted
residuals, and their sum of squares is PRESS.

The rows that are held back must play no part in the fit. If a search chose the predictors, it has
seen every row already. So the whole search must be repeated without each fold. Otherwise even an
equation made of pure noise can seem to predict well.

This goes beyond the lectures. It is the last chapter before the appendix.
"""

from .any_number import Number, Vector
from .matrix import Matrix
from .sums import add_multiple, dot


def sums_without(whole: Matrix, fold: Matrix) -> Matrix:
    """The sums of products of the rows that are not in the fold.

    Each is a sum over the rows. So we need not start again, but can subtract the fold's part.

    >>> from .data import X
    >>> round_1 = Matrix([[1, 1, 2]])
    >>> sums_without(X.T @ X, round_1.T @ round_1)
    Matrix([[4, 14, 13], [14, 54, 51], [13, 51, 51]])
    """
    return Matrix([add_multiple(u, -1, v) for u, v in zip(whole.rows, fold.rows, strict=True)])


def held_back_sse(b: Vector, XtX: Matrix, Xty: Vector, yty: Number) -> Number:
    """The sum of squared misses of any b, on the rows that have these sums.

    This b was fitted to other rows. So here its misses need not be orthogonal to X, and the short
    formula of normal_equations.py does not apply. We multiply out the brackets instead:

        (y - X b)'(y - X b) = y'y - 2 b'X'y + b'X'X b

    >>> round_1, b = Matrix([[1, 1, 2]]), [-4 / 3, 28 / 9, 22 / 9]  # from the other four rounds
    >>> round(held_back_sse(b, round_1.T @ round_1, round_1.T @ [10], 10**2), 2)  # 3.33 squared
    11.11
    """
    return yty - 2 * dot(b, Xty) + dot(b, XtX @ b)


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import time, races_X
    >>> from .normal_equations import regress
    >>> total = 0
    >>> for i in range(31):
    ...     others = [column[:i] + column[i + 1 :] for column in races_X.columns()]
    ...     b, SSE, C = regress(others, time[:i] + time[i + 1 :])
    ...     total += (time[i] - dot(races_X.rows[i], b)) ** 2
    >>> round((total / 31) ** 0.5, 2), round((628.7 / 31) ** 0.5, 2)
    (4.93, 4.5)

    The plane typically misses a race that it has not seen by 4.9 minutes. Its own residuals would
    have promised 4.5. This speaks only for new races that are like ours.

    Remember:

    - Judge a prediction on rows that played no part in making it.
    - Whatever used y to choose the model must be repeated in each fold.

    Question 1. Adding a column never raises SSE. Can it raise the cross-validated error?

    Question 2. Each patient in a study has five rows, and we want to predict for new patients. How
    should we deal the folds?

    Answer 1. Yes. Adding the product of distance and climb raises the races' PRESS from 755 to 780.

    Answer 2. Keep each patient's rows together in one fold. Otherwise the fit has already seen the
    patients that it is asked to predict.
    """
