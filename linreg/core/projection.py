"""What does a fit look like, if we draw the columns and not the rows?

A column of n numbers is an arrow in a space of n dimensions. Its squared length is its sum of
squares, and two arrows are at right angles when their dot product is 0. All the fits that we could
choose, X b for every b, fill a flat sheet through the origin. It has p + 1 dimensions, one for each
column of X.

y points out of that sheet. SSE is the squared distance from y to the fit, so the best fit is the
nearest point of the sheet: the shadow of y, or its projection. The residuals are the arrow from
that shadow up to y. They stand at right angles to the sheet, which is all that X'e = 0 says.

This file is for understanding: a fit never builds H below, which has n^2 entries. As before, C is
(X'X)^-1. An average here is over repeats of the study, with the same X. We suppose that the errors
are independent, with mean 0 and variance sigma^2.

Lectures: STATS 191, "Right triangle again" and the "Math aside" sections. Next: variation.py.
"""

from .matrix import Matrix, Number, Vector, add_multiple, dot


def hat_matrix(X: Matrix, C: Matrix) -> Matrix:
    """H, which puts the hat on y. The fitted values are X b = X C X'y, and that is H y.

    What is in the sheet is its own shadow: H X = X C X'X = X. So H H = H.

    X'X is its own transpose, since u'v = v'u. Transposing X'X C = I gives C'X'X = I, so C' is C.
    Then H is its own transpose too: (X C X')' = X C'X' = H.

    >>> X = Matrix([[1, 0], [1, 0], [1, 2], [1, 2]])
    >>> H = hat_matrix(X, Matrix([[0.5, -0.25], [-0.25, 0.25]]))
    >>> H.rows[0], H @ [0, 2, 6, 8]
    ([0.5, 0.5, 0.0, 0.0], [1.0, 1.0, 7.0, 7.0])
    """
    H: Matrix = X @ C @ X.T
    return H


def squared_sides(y: Vector, fitted: Vector) -> tuple[Number, Number, Number]:
    """SST, SSR and SSE, which are the squared sides of a right triangle.

    SST is the sum of (y - mean y)^2, and SSR is that of (fitted - mean y)^2. So this triangle has
    no corner at the origin. Its corners are y, the fitted values, and the column that has the mean
    of y in every row. That column is a multiple of the ones, so it lies in the sheet, and so does
    the side that joins it to the fitted values. The residuals are at right angles to that side. By
    Pythagoras' theorem,

        SST = SSR + SSE

    A model with no intercept need not have the mean in its sheet, and then this can fail.

    >>> squared_sides([0, 2, 6, 8], fitted=[1, 1, 7, 7])
    (40.0, 36.0, 4)
    """
    means = [sum(y) / len(y)] * len(y)
    total = add_multiple(y, -1, means)
    regression = add_multiple(fitted, -1, means)
    e = add_multiple(y, -1, fitted)
    return dot(total, total), dot(regression, regression), dot(e, e)


def dimensions_left(H: Matrix) -> Number:
    """How many dimensions are left for the residuals. It comes to n - p - 1.

    The residuals are at right angles to the sheet's p + 1 dimensions, so they can point only in the
    others. That leaves n - p - 1. Steps 1 to 4 show that SSE averages sigma^2 times the sum of 1 -
    h, where the h are the diagonal of H. Step 5 shows that this sum is the same count.

    1. y is X beta + errors, and X beta is in the sheet. So e is the errors less their shadow. In
       row i, that is the row's own error less dot(row i of H, errors).
    2. Let h be that row's entry on the diagonal. In H H, that entry is the row dotted with itself,
       and H H = H. So the squares of the row add up to h.
    3. The row's own error is thus multiplied by 1 - h, and the other errors by numbers whose
       squares add up to h - h^2. All the squares together make (1 - h)^2 + h - h^2, or 1 - h.
    4. Multiplying an error by a multiplies its variance by a^2, and independent variances add. So
       the residual's variance is sigma^2 (1 - h), which is also the average of its square. Over
       all the rows, SSE averages sigma^2 times the sum of 1 - h.
    5. The diagonals of A B and B A have one total: that of every A[i][k] * B[k][i]. So X (C X')
       has the total of (C X') X, which is I, with p + 1 ones. The h add up to p + 1.

    >>> first, last = [0.5, 0.5, 0, 0], [0, 0, 0.5, 0.5]
    >>> dimensions_left(Matrix([first, first, last, last]))  # the four rows
    2.0
    """
    return sum(1 - H.rows[i][i] for i in range(len(H.rows)))


def weights_on_y(X: Matrix, C_j: Vector) -> Vector:
    """The weights u for which bj = dot(u, y). Could other weights do better?

    C_j is row j of C. bj is entry j of C X'y, which is C_j'X'y, or (X C_j)'y. So u is X C_j, which
    lies in the sheet. These weights are right on average, since y averages X beta, and C X'X beta
    is beta. The Gauss-Markov theorem says that none do better. It does not need normal errors.

    1. Try other weights, u + v. On average they add dot(v, X beta) to the estimate. For it to be
       right on average whatever beta is, v must be at right angles to the sheet, and so to u.
    2. The estimate's variance is sigma^2 times the squared length of its weights. By Pythagoras'
       theorem, that is sigma^2 (dot(u, u) + dot(v, v)), which is least when v is 0.

    So of all weighted sums of y that are right on average, least squares has the least variance.

    >>> weights_on_y(Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [-0.25, 0.25])  # for the slope
    [-0.25, -0.25, 0.25, 0.25]
    """
    u: Vector = X @ C_j
    return u
