"""Route 3. How do we fit any number of predictors?

The residuals are e = y - X b. At the bottom of the bowl the gradient is 0, so e is orthogonal to
every column of X. In matrix form that is X'e = 0, or

    X'X b = X'y        (the normal equations: "normal" is another word for orthogonal)

Why is that the minimum? Add any list d to b. The residuals become e - X d. In matrix notation,
dot(u, v) is written u'v, and transposing a product reverses it: (X d)' = d'X'. So the new SSE is

    (e - X d)'(e - X d) = e'e - 2 d'X'e + (X d)'(X d)

The first term is the old SSE. The second is 0, because X'e = 0. The third is a sum of squares,
which is never negative. So no move can lower SSE.

Lectures: STATS 191, "Math aside: least squares solution"; slides 28 and 36. Next: dummies.py.
"""

from .elimination import inverse
from .matrix import Matrix, Number, Vector, dot


def coefficients(XtX_inverse: Matrix, Xty: Vector) -> Vector:
    """b = (X'X)^-1 X'y. Multiply both sides of the normal equations by the inverse.

    >>> coefficients(Matrix([[0.5, -0.25], [-0.25, 0.25]]), [16, 28])
    [1.0, 3.0]
    """
    b: Vector = XtX_inverse @ Xty
    return b


def residual_sum_of_squares(yty: Number, b: Vector, Xty: Vector) -> Number:
    """SSE for the best b, with no need for the rows. yty is y'y, the raw sum of squares of y.

    SSE is e'e, the sum of the squared residuals. They are orthogonal to X, and so

        e'e = e'(y - X b) = e'y = (y - X b)'y = y'y - b'X'y

    >>> residual_sum_of_squares(104, [1, 3], [16, 28])
    4
    """
    SSE = yty - dot(b, Xty)
    return SSE


def least_squares(XtX: Matrix, Xty: Vector, yty: Number) -> tuple[Vector, Number, Matrix]:
    """The whole fit: b, SSE, and C = (X'X)^-1, which the standard errors will need.

    >>> least_squares(Matrix([[4, 4], [4, 8]]), [16, 28], 104)
    ([1.0, 3.0], 4.0, Matrix([[0.5, -0.25], [-0.25, 0.25]]))
    """
    C = inverse(XtX)
    b = coefficients(C, Xty)
    SSE = residual_sum_of_squares(yty, b, Xty)
    return b, SSE, C


def fall_in_sse(right_side: Number, pivot: Number) -> Number:
    """How much a column lowers SSE when it joins those before it: right_side^2 / pivot. Why?

    Take the five rows of two_predictors.py. Write the normal equations as a table, with X'y as
    their right side, and add a last row for y. Then eliminate, and watch what remains:

            1    x    z     y       after the ones       after x             after z
        1   5   15   15    80           x    z    y
        x  15   55   53   284       x  10    8   44           z     y
        z  15   53   55   286       z   8   10   46      z   3.6  10.8           y
        y  80  284  286  1510       y  44   46  230      y  10.8  36.4       y   4

    The first step turns 286 into 286 - 15 * 80 / 5 = 46, which is the corrected sum Szy. So it has
    subtracted the means. From here on, x, z and y stand for those columns less their means.

    In the step for x, the multiplier for z is m = 8 / 10, the slope of z on x. So z - m x is what
    is left of z after a regression on x: its residuals. The step turns 46, which is now z'y, into
    z'y - m x'y = (z - m x)'y. Those residuals are orthogonal to x, so taking a multiple of x from
    y would not change that product. The new entry, 10.8, is (residuals of z)'(residuals of y).

    The same goes for every entry, at every step. Each is a sum of products of two columns'
    residuals, after a regression on the columns that have been eliminated. In particular:

    - A pivot is its column's residual sum of squares on the earlier columns: 3.6 for z. If it is
      0, the column is a combination of the earlier ones and says nothing new. It is called
      collinear, or aliased, and must be dropped (slide 36).
    - The last entry is the SSE so far: 230, then 36.4, then 4. A step takes from it the multiplier,
      right_side / pivot, times the right side. For x, that is (44 / 10) * 44 (slide 28).

    >>> fall_in_sse(44, pivot=10)  # for x: 230 - 36.4
    193.6
    """
    return right_side**2 / pivot
