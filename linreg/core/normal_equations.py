"""Route 3. How do we fit any number of predictors?

The residuals are e = y - X b. At the bottom of the bowl the gradient is 0, so e is orthogonal to
every column of X. In matrix form that is X'e = 0, or

    X'X b = X'y        (the normal equations: "normal" is another word for orthogonal)

Why is that the minimum? Add any list d to b. The residuals become e - X d. Transposing a product
reverses it: (X d)' = d'X'. The two cross terms are equal, since u'v = v'u. So the new SSE is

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

    Treat y as one more column, the last. Eliminating a column u turns the entry dot(v, w) of two
    later columns into dot(v, w) - dot(v, u) dot(u, w) / dot(u, u). Multiply out, and that is also
    the dot product of

        v - u dot(u, v) / dot(u, u)    and    w - u dot(u, w) / dot(u, u)

    which are the residuals of v and w after fitting each by a multiple of u. They are orthogonal to
    u. Later steps only subtract such residuals from each other, so what is left stays orthogonal to
    every earlier column, and that is the mark of a least squares fit on them all. So when a
    column's turn comes, let ex and ey be the residuals of it and of y on all the earlier columns:

    - Its pivot is dot(ex, ex), and its right side is dot(ex, ey).
    - SSE so far is dot(ey, ey). Put ex for u, and ey for v and w: it falls by right_side^2 / pivot.

    A pivot of 0 means that the column is a combination of the earlier ones. It is called collinear,
    or aliased, and must be dropped (slide 36). Slide 28 lists the falls in SSE.

    In the five rows of two_predictors.py, eliminating the ones subtracts the means. Then x has the
    pivot Sxx = 10 and the right side Sxy = 44, and SSE falls from Syy = 230 to 36.4.

    >>> fall_in_sse(44, pivot=10)
    193.6
    """
    return right_side**2 / pivot
