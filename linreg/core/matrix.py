"""How do we write a calculation on every row at once?

A fitted value, b0 * 1 + b1 * x1 + ... + bp * xp, is a sum of products: the dot product of a row
of X with b. Doing that for every row is the matrix product X b, which Python writes X @ b.

In formulas, a list is a matrix of one column, and u' is the same list laid down as a row. So the
dot product of u and v is written u'v. Two lists are called orthogonal, or at right angles, when it
is 0.

Matrix products keep the usual rules of algebra but one. You may multiply out brackets, and regroup
(A B) C as A (B C). You may not swap A B for B A.

In the code, `u: Vector` and `-> Number` are type hints: labels that say what goes into a function
and what comes out. Python ignores them, and so can you.

Lectures: STATS 191, "Matrix formulation". Next: elimination.py.
"""

from operator import mul
from typing import Any

Number = Any  # anything with + - * /, such as a float, a Fraction or a Decimal
Vector = list[Number]  # a list of those


def dot(u: Vector, v: Vector) -> Number:
    """The sum of products, u1 v1 + u2 v2 + ... So dot(u, u) is the sum of the squares of u.

    map(mul, u, v) multiplies each entry of u by its partner in v, as a loop would, but sooner.

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    if len(u) != len(v):
        raise ValueError("the two lists must have the same length")
    return sum(map(mul, u, v))


def add_multiple(u: Vector, m: Number, v: Vector) -> Vector:
    """u + m v, entry by entry.

    >>> add_multiple([1, 2], 10, [3, 4])
    [31, 42]
    """
    return [a + m * b for a, b in zip(u, v, strict=True)]  # strict: the lengths must be equal


class Matrix:
    """A table of numbers. The entry in row i and column j is A.rows[i][j], counting from 0."""

    def __init__(self, rows: list[Vector]) -> None:
        """Make a matrix from a list of its rows.

        >>> Matrix([[1, 2], [3, 4]]).rows[1][0]
        3
        """
        self.rows = rows

    def columns(self) -> list[Vector]:
        """Column j holds entry j of every row.

        >>> Matrix([[1, 2], [3, 4]]).columns()
        [[1, 3], [2, 4]]
        """
        width = len(self.rows[0])
        return [[row[j] for row in self.rows] for j in range(width)]

    @property  # so that we can write X.T, with no brackets
    def T(self) -> "Matrix":
        """The transpose, written X' or X^T. Its rows are the columns of X.

        >>> Matrix([[1, 2, 3], [4, 5, 6]]).T
        Matrix([[1, 4], [2, 5], [3, 6]])
        """
        return Matrix(self.columns())

    def __matmul__(self, other: Any) -> Any:
        """Python calls this for A @ other, where other is a list (or a tuple) or a matrix.

        With a list, each row of A is dotted with it. With a matrix, entry (i, j) of the product
        is row i of A dotted with column j of the other. isinstance(other, Matrix) can tell which.

        >>> A = Matrix([[1, 2], [3, 4]])
        >>> A @ [10, 1]
        [12, 34]
        >>> A @ A
        Matrix([[7, 10], [15, 22]])
        """
        if not isinstance(other, Matrix):
            return [dot(row, other) for row in self.rows]
        columns = other.columns()
        return Matrix([[dot(row, column) for column in columns] for row in self.rows])

    def __repr__(self) -> str:
        """Python calls this to print a matrix.

        >>> print(Matrix([[1, 2]]))
        Matrix([[1, 2]])
        """
        return f"Matrix({self.rows})"


def identity(size: int) -> Matrix:
    """The matrix I, with ones on its diagonal and zeros elsewhere. I @ v is v.

    >>> identity(2)
    Matrix([[1, 0], [0, 1]])
    """
    return Matrix([[1 if i == j else 0 for j in range(size)] for i in range(size)])
