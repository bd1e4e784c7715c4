"""Could we add a third predictor for the races, or a tenth? One formula fits them all.

This is the third route to a fit, and the one that linreg's fitting function, `lm`, takes. It starts
from the same fact as the second. At the bottom of the bowl, the residuals have a dot product of 0
with each column of X. Two columns whose dot product is 0 are called orthogonal. With matrices, all
those conditions are one:

    X'e = 0

Put y - X b in place of e, and multiply out:

    X'y - X'X b = 0
    X'X b = X'y

These are the normal equations. "Normal" is an old word for orthogonal, and has nothing to do with
the normal curve. For the five rows, they are

    [  5  15  15 ] [ b0 ]   [  80 ]
    [ 15  55  53 ] [ b1 ] = [ 284 ]
    [ 15  53  55 ] [ b2 ]   [ 286 ]

Each row is an ordinary equation. The first says that 5 b0 + 15 b1 + 15 b2 = 80, and you can check
that 1, 2 and 3 satisfy all three. There is one equation for each coefficient, however many rows of
data we have.

Lectures: slide 31; STATS 191, "Math aside: least squares solution". Next: elimination.py.
"""

from .any_number import Number, Vector
from .elimination import inverse
from .matrix import Matrix
from .sums import dot


def sums_of_products(columns: list[Vector]) -> Matrix:
    """X'X, from the columns of X. In the code, we spell it `XtX`.

    The rows of X' are the columns of X. So entry (i, j) of X'X is column i dotted with column j,
    and X'X is a table of raw sums of products. With the ones, those are just n and the totals.

              [ n       sum(x)      sum(z)     ]
        X'X = [ sum(x)  sum(x^2)    sum(x * z) ]
              [ sum(z)  sum(x * z)  sum(z^2)   ]

    dot(u, v) is the same as dot(v, u). So the table is symmetric: it is its own transpose. Each of
    its rows starts with entries that we have found already, in the rows above.

    >>> from .data import X
    >>> sums_of_products(X.columns())
    Matrix([[5, 15, 15], [15, 55, 53], [15, 53, 55]])
    """
    XtX: list[Vector] = []
    for i, u in enumerate(columns):
        known = [row[i] for row in XtX]
        XtX.append(known + [dot(u, v) for v in columns[i:]])
    return Matrix(XtX)


def products_with_y(columns: list[Vector], y: Vector) -> Vector:
    """X'y: each column of X, dotted with y.

    >>> from .data import X, y
    >>> products_with_y(X.columns(), y)
    [80, 284, 286]
    """
    Xty = [dot(u, y) for u in columns]
    return Xty


def coefficients(XtX_inverse: Matrix, Xty: Vector) -> Vector:
    """b, which solves the normal equations.

    If they were 5 b = 80, we would multiply both sides by 1/5. So multiply both sides by the
    inverse of X'X. On the left, that leaves I b, which is b.

        b = (X'X)^-1 X'y

    We will need this inverse often, so we call it C. The next chapter shows how to find it. For the
    five rows, it is

            [  6/5  -1/6  -1/6 ]
        C = [ -1/6  5/18  -2/9 ]
            [ -1/6  -2/9  5/18 ]

    Its first row, dotted with X'y, gives b0:

        b0 = (6/5) * 80 - 284 / 6 - 286 / 6 = 1

    >>> C = Matrix([[6/5, -1/6, -1/6], [-1/6, 5/18, -2/9], [-1/6, -2/9, 5/18]])
    >>> [round(b, 6) for b in coefficients(C, [80, 284, 286])]
    [1.0, 2.0, 3.0]
    """
    b: Vector = XtX_inverse @ Xty
    return b


def residual_sum_of_squares(yty: Number, b: Vector, Xty: Vector) -> Number:
    """SSE for the best b, with no need for the rows. `yty` is y'y, the raw sum of squares of y.

    In the five rows, y'y is 1510. Take off each coefficient times its entry of X'y: 1 * 80, 2 * 284
    and 3 * 286. That leaves 4.

    To see why, start from SSE = e'e, and put y - X b for one e at a time. The transpose of y - X b
    is y' - b'X'.

        e'e = (y - X b)'e
            = y'e - b'X'e
            = y'e               since X'e is 0
            = y'y - y'X b
            = y'y - b'X'y       since y dotted with X b is X b dotted with y

    >>> residual_sum_of_squares(1510, [1, 2, 3], [80, 284, 286])
    4
    """
    SSE = yty - dot(b, Xty)
    return SSE


def least_squares(XtX: Matrix, Xty: Vector, yty: Number) -> tuple[Vector, Number, Matrix]:
    """The whole fit, from the sums: b, SSE, and C, which the standard errors will need.

    >>> XtX = Matrix([[5, 15, 15], [15, 55, 53], [15, 53, 55]])
    >>> b, SSE, C = least_squares(XtX, [80, 284, 286], 1510)
    >>> [round(entry, 6) for entry in b], round(SSE, 6)
    ([1.0, 2.0, 3.0], 4.0)
    """
    C = inverse(XtX)
    b = coefficients(C, Xty)
    SSE = residual_sum_of_squares(yty, b, Xty)
    return b, SSE, C


def regress(columns: list[Vector], y: Vector) -> tuple[Vector, Number, Matrix]:
    """b, SSE and C, from the columns of X. For an intercept, the first must be the ones.

    >>> from .data import x, y
    >>> b, SSE, C = regress([[1] * 5, x], y)  # the simple regression on x
    >>> [round(entry, 6) for entry in b], round(SSE, 6)
    ([2.8, 4.4], 36.4)
    """
    return least_squares(sums_of_products(columns), products_with_y(columns, y), dot(y, y))


def review() -> None:
    """The races, what to remember, and two questions.

    Now we can fit a line for high races and another for low ones, which needs three predictors.

    >>> from .data import distance, climb, time
    >>> from .dummies import interaction
    >>> ones, high = [1] * 31, [1 if thousands > 1 else 0 for thousands in climb]
    >>> b, SSE, C = regress([ones, distance, high, interaction(distance, high)], time)
    >>> [round(entry, 2) for entry in b]
    [0.81, 5.74, 1.86, 1.55]

    The line for low races rises by 5.74 minutes a mile. That for high races rises by 1.55 more.

    Remember:

    - The residuals are orthogonal to every column, and so X'X b = X'y.
    - The solution is b = C X'y, where C is the inverse of X'X.

    Question 1. What are X'X, X'y and b if X is only the column of ones?

    Question 2. Can this method fit a curve, such as b0 + b1 x + b2 x^2?

    Answer 1. X'X is n, and X'y is the total of y. So b is the mean of y.

    Answer 2. Yes. Make a column of the squares, and treat it as one more predictor. A model is
    called linear if it is a sum of coefficients times columns, whatever those columns hold.
    """
