"""What if the races had five predictors? How can we write a sum for all the rows at once?

With two predictors, the formula for b1 filled a line. With five, it would fill pages. A matrix lets
us write one short formula that serves for any number. This chapter has the few rules that we need.

A matrix is a table of numbers. You have met one already: X, which is called the design matrix. It
has 5 rows and 3 columns, so we say that it is 5 by 3. In a formula, a list such as b is a matrix of
one column.

To multiply X by b, take the dot product of each row of X with b. The first row gives
1 * 1 + 1 * 2 + 2 * 3, or 9. That is round 1's fitted value, and the other rows give theirs.

          [ 1  1  2 ]         [  9 ]
          [ 1  2  1 ] [ 1 ]   [  8 ]
    X b = [ 1  3  4 ] [ 2 ] = [ 19 ]
          [ 1  4  3 ] [ 3 ]   [ 18 ]
          [ 1  5  5 ]         [ 26 ]

Python writes this product as `X @ b`. So the whole fit, for any number of rows and predictors, is

    y = X b + e

To multiply by a matrix of several columns, do the same for each of its columns in turn. The entry
in row i and column j of the product is row i of the first, dotted with column j of the second.
Below, the 7 is 1 * 1 + 2 * 3, and the 2 beside it is 1 * 0 + 2 * 1.

    [ 1  2 ] [ 1  0 ] = [ 7  2 ]
    [ 2  1 ] [ 3  1 ]   [ 5  1 ]

When can two matrices be multiplied? A dot product needs two lists of one length. So the first must
have as many columns as the second has rows. A 5 by 3 matrix times a 3 by 1 gives a 5 by 1: the
inner numbers must agree, and the outer ones give the shape of the answer.

Most rules of algebra still hold. You may multiply out brackets, and you may regroup (A B) C as
A (B C). But you may not change the order. Here are the same two matrices the other way round:

    [ 1  0 ] [ 1  2 ] = [ 1  2 ]
    [ 3  1 ] [ 2  1 ]   [ 5  7 ]

Lectures: STATS 191, "Matrix formulation". Next: normal_equations.py.
"""

from typing import Any

from .any_number import Vector
from .sums import dot


class Matrix:
    """A table of numbers. The entry in row i and column j is `A.rows[i][j]`, counting from 0."""

    def __init__(self, rows: list[Vector]) -> None:
        """Make a matrix from a list of its rows.

        >>> Matrix([[1, 2], [3, 4]]).rows[1][0]
        3
        """
        self.rows = rows

    def columns(self) -> list[Vector]:
        """A list of the columns. Column j holds entry j of every row.

        >>> from .data import X
        >>> X.columns()
        [[1, 1, 1, 1, 1], [1, 2, 3, 4, 5], [2, 1, 4, 3, 5]]
        """
        width = len(self.rows[0])
        return [[row[j] for row in self.rows] for j in range(width)]

    @property  # so that we can write X.T, with no brackets
    def T(self) -> "Matrix":
        """The transpose, written X'. It is the same table on its side, with columns made into rows.

                 [ 1  1  1  1  1 ]
            X' = [ 1  2  3  4  5 ]
                 [ 2  1  4  3  5 ]

        The transpose of a column is a single row. A row times a column is one dot product, so
        formulas write dot(x, z) as x'z. In the same way, SSE is e'e.

            x'z = dot(x, z) = 53

        We will need one rule: to transpose a product, transpose its parts and reverse their order.
        Both sides below hold each row of X dotted with b, laid out in a row.

            (X b)' = b'X' = [ 9  8  19  18  26 ]

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).T
        Matrix([[1, 4], [2, 5], [3, 6]])
        """
        return Matrix(self.columns())

    def __matmul__(self, other: Any) -> Any:
        """The product. Python calls this for `A @ other`, where `other` is a list or a matrix.

        >>> from .data import X
        >>> X @ [1, 2, 3]
        [9, 8, 19, 18, 26]
        >>> Matrix([[1, 2], [2, 1]]) @ Matrix([[1, 0], [3, 1]])
        Matrix([[7, 2], [5, 1]])
        """
        if not isinstance(other, Matrix):
            return [dot(row, other) for row in self.rows]
        columns = other.columns()
        return Matrix([[dot(row, column) for column in columns] for row in self.rows])

    def __repr__(self) -> str:
        """The matrix as text. Python calls this to print it.

        >>> print(Matrix([[1, 2]]))
        Matrix([[1, 2]])
        """
        return f"Matrix({self.rows})"


def identity(size: int) -> Matrix:
    """The matrix I, which plays the part of the number 1: multiplying by it changes nothing.

    It has ones on its diagonal, which runs from top left to bottom right, and zeros elsewhere.

    There is no dividing by a matrix. But to divide by 4 is to multiply by 1/4, the number that
    gives 1 when multiplied by 4. In the same way, the inverse of a square matrix A is the matrix
    that gives I when multiplied by A, on either side. We write it A^-1. These two are each other's
    inverse:

        [  5  15 ] [  1.1  -0.3 ] = [ 1  0 ]
        [ 15  55 ] [ -0.3   0.1 ]   [ 0  1 ]

    Some matrices have no inverse, just as there is no 1/0.

    >>> identity(3) @ [1, 2, 3]
    [1, 2, 3]
    """
    return Matrix([[1 if i == j else 0 for j in range(size)] for i in range(size)])


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X
    >>> fitted = races_X @ [-5.907, 6.186, 6.829]
    >>> len(fitted), [round(minutes, 1) for minutes in fitted[:3]]
    (31, [14.0, 48.3, 37.4])

    One product gives all 31 fitted times. The first, for Greenmantle Dash, is 14 minutes.

    Remember:

    - Each entry of a product is a row of the first matrix, dotted with a column of the second.
    - X' is X on its side, u'v is a dot product, and A^-1 undoes A.

    Question 1. For the races, X is 31 by 3. What shape is X'X? Can we form X X?

    Question 2. Without multiplying, what is X'e for the best fit?

    Answer 1. X' is 3 by 31, so X'X is 3 by 3. X X cannot be formed, since a row of 3 cannot be
    dotted with a column of 31.

    Answer 2. It is three zeros. Each row of X' is a column of X, and the residuals have a dot
    product of 0 with each of those.

    >>> from .data import X
    >>> X.T @ [1, -1, -1, 1, 0]
    [0, 0, 0]
    """
