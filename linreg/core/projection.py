"""Why do the races' sums of squares add up? They are the squared sides of a right triangle.

So far we have drawn each row as a point. In this chapter we draw each column as an arrow.

Start with only the first two rounds, and only an intercept. Their times are 10 and 7. Draw that as
an arrow on paper, from the origin to the point 10 across and 7 up. A fit gives both rounds the same
value, such as (5, 5) or (9, 9). So all the possible fits lie along one line, the diagonal.

By Pythagoras' theorem, the squared distance from (10, 7) to a fit is the sum of the two squared
residuals. That is SSE. So the best fit is the nearest point of the line, which is (8.5, 8.5). Think
of it as the shadow of y, cast straight onto the line. The arrow from there to y is (1.5, -1.5). It
holds the residuals, and it stands at right angles to the line.

Now take three rounds, so that each column is an arrow in a room. Fit the ones and x. A fit is so
much of one arrow plus so much of the other, and all such mixtures fill a flat sheet through the
origin. y points out of that sheet. The best fit is again its shadow, or projection.

With five rounds we would need five dimensions, which nobody can draw. But the arithmetic is the
same. An arrow's squared length is its sum of squares. Two arrows are at right angles when their dot
product is 0. The set of all the mixtures of the columns of X is called its column space, and we
will go on calling it the sheet. Then X'e = 0 says that the residuals are at right angles to it.

That lets us prove that the bottom of the bowl really is the lowest point. Change b by any amounts
that you like, and call them d. The residuals become e - X d. Multiply out their sum of squares:

    (e - X d)'(e - X d) = e'e - 2 d'X'e + (X d)'(X d)
                        = SSE + (X d)'(X d)               since X'e is 0

The last term is a sum of squares, which is never negative. So no change can lower SSE.

Lectures: STATS 191, "Right triangle again". Next: degrees_of_freedom.py.
"""

from .any_number import Number, Vector
from .matrix import Matrix
from .sums import add_multiple, dot


def hat_matrix(X: Matrix, C: Matrix) -> Matrix:
    """H, the matrix that casts the shadow. It turns y into the fitted values, or "y hat".

        X b = X C X'y = H y

    So each fitted value is a weighted sum of all the y's, and row i of H holds the weights. In the
    five rows, round 1's fitted value is

        0.7 * 10 + 0.2 * 7 + (11/30) * 18 - (2/15) * 19 - (2/15) * 26 = 9

    The weight on its own y is 0.7, its leverage. So the leverages are the diagonal of H.

    We will need two facts. What lies in the sheet is its own shadow, so casting a shadow twice is
    the same as casting it once. And H is symmetric, because C is.

        H H = X C X'X C X' = X C X' = H
        H' = X C'X' = H

    H has n rows and n columns, so a real fit never builds it. It is for understanding.

    >>> from .data import X
    >>> from .elimination import inverse
    >>> H = hat_matrix(X, inverse(X.T @ X))
    >>> [round(weight, 3) for weight in H.rows[0]]
    [0.7, 0.2, 0.367, -0.133, -0.133]
    """
    H: Matrix = X @ C @ X.T
    return H


def squared_sides(y: Vector, fitted: Vector) -> tuple[Number, Number, Number]:
    """SST, SSR and SSE, which are the squared sides of a right triangle.

    Its three corners are y, the fitted values, and the column that has the mean of y in every row.
    That column is a multiple of the ones, so it lies in the sheet. So does the side that joins it
    to the fitted values. The residuals are at right angles to the sheet, and so to that side. By
    Pythagoras' theorem,

        SST = SSR + SSE

    A model with no intercept need not have the mean in its sheet, and then this can fail.

    >>> squared_sides([10, 7, 18, 19, 26], fitted=[9, 8, 19, 18, 26])
    (230.0, 226.0, 4)
    """
    means = [sum(y) / len(y)] * len(y)
    total = add_multiple(y, -1, means)
    regression = add_multiple(fitted, -1, means)
    e = add_multiple(y, -1, fitted)
    return dot(total, total), dot(regression, regression), dot(e, e)


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X, time
    >>> from .elimination import inverse
    >>> H = hat_matrix(races_X, inverse(races_X.T @ races_X))
    >>> [round(side**0.5, 1) for side in squared_sides(time, H @ time)]
    [116.4, 113.7, 25.1]

    The races' triangle has a longest side of 116.4 minutes. The side in the sheet is nearly as
    long, and the residuals' side is short. That is what a high R-squared looks like.

    Remember:

    - The fitted values are the shadow of y on the column space of X.
    - The residuals are at right angles to that space. The rest is Pythagoras' theorem.

    Question 1. What is H e?

    Question 2. We add a column that already lies in the sheet. What happens to the fitted values?

    Answer 1. It is all zeros. The residuals stand straight up from the sheet, so they cast no
    shadow. In symbols, H e is X C X'e, and X'e is 0.

    Answer 2. Nothing, since the sheet is the same. But many different b's now reach the same
    shadow. That is why an aliased column has no coefficient of its own.
    """
