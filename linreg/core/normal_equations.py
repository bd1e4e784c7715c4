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

    SSE is e'e, the sum of the squared residuals, and e is y - X b.

        e'e = e'y - e'X b        putting y - X b for the second e
            = e'y                since e is orthogonal to X
            = y'y - b'X'y        putting y - X b for the other e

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
    their right side. Below them, add a row of y's own sums of products. It is not an equation, but
    watch its corner, which starts as y'y:

               ones     x     z      y
        ones      5    15    15     80
        x        15    55    53    284
        z        15    53    55    286
        y        80   284   286   1510

    Eliminate the ones. That turns 286 into 286 - 15 * 80 / 5 = 46, which is the corrected sum Szy.
    So this step has subtracted the means. Write rx, rz and ry for the columns less their means.

                       rx    rz     ry
        rx             10     8     44
        rz              8    10     46
        ry             44    46    230

    Eliminate rx. The multipliers, 8 / 10 and 44 / 10, are the slopes of z and of y on x. So the
    residuals of those two regressions are ez = rz - 0.8 rx and ey = ry - 4.4 rx. The step turns 46
    into 46 - 0.8 * 44 = 10.8, and that is their sum of products:

        ez'ey = ez'ry - 4.4 ez'rx        putting ry - 4.4 rx for ey
              = ez'ry                    since residuals are orthogonal to rx
              = rz'ry - 0.8 rx'ry        putting rz - 0.8 rx for ez
              = 46 - 0.8 * 44

    The same argument serves for the other entries that remain:

                             ez     ey
        ez                  3.6   10.8
        ey                 10.8   36.4

    It serves at each later step too. So every entry is a sum of products of two columns'
    residuals, after a regression on the columns that have been eliminated. In particular:

    - A pivot is its column's residual sum of squares on the earlier columns: 3.6 for z. If it is
      0, the column is a combination of the earlier ones and says nothing new. It is called
      collinear, or aliased, and must be dropped (slide 36).
    - The corner is the SSE so far, and each step subtracts right_side^2 / pivot from it. For x,
      230 - 44^2 / 10 = 36.4. Then for z, 36.4 - 10.8^2 / 3.6 = 4. Slide 28 lists such falls.

    >>> fall_in_sse(44, pivot=10)  # for x: 230 - 36.4
    193.6
    """
    return right_side**2 / pivot
