"""A matrix whose operators let code look like the lecture: (X.T @ X).inverse() @ X.T @ Y.

Solving, inverting, the determinant and the rank are four ways to read one elimination.
Next: chapter 2, fitting/descent.py.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from linreg.algebra.elimination import Rows, Step, back_substitute, eliminate
from linreg.errors import LinregError
from linreg.precision.arithmetic import Number, dot, precisely


class Matrix:
    """Rows of numbers: ints, floats, Fractions or Decimals. Dividing ints gives Fractions.

    >>> X = Matrix([[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]])
    >>> Y = Matrix([[10], [7], [18], [19], [26]])
    >>> X.T @ X
    Matrix([[5, 15, 15], [15, 55, 53], [15, 53, 55]])
    >>> print(((X.T @ X).inverse() @ X.T @ Y).T)
    [ 1  2  3 ]
    """

    def __init__(self, rows: Iterable[Iterable[Number]]) -> None:
        self.rows: Rows = [list(row) if isinstance(row, Iterable) else [row] for row in rows]
        if len({len(row) for row in self.rows}) != 1 or not self.rows[0]:
            raise LinregError("A matrix needs at least one row, and rows of one length.")
        kinds = {type(entry) for row in self.rows for entry in row}
        if not all(issubclass(kind, Real | Decimal) for kind in kinds):
            raise LinregError("A matrix holds only numbers. Convert or remove the other entries.")
        self.shape = len(self.rows), len(self.rows[0])

    @classmethod
    def identity(cls, size: int) -> Matrix:
        """Ones on the diagonal and zeros elsewhere."""
        return cls([int(i == j) for j in range(size)] for i in range(size))

    @property
    def T(self) -> Matrix:
        """The transpose, which the lectures write X': rows become columns."""
        return Matrix(zip(*self.rows, strict=True))

    @precisely
    def __matmul__(self, other: Matrix) -> Matrix:
        """Entry (i, j) of a product is row i of the left dotted with column j of the right."""
        self._require(self.shape[1] == other.shape[0], "multiply", other)
        columns = other.T.rows
        return Matrix([dot(row, column) for column in columns] for row in self.rows)

    @precisely
    def __add__(self, other: Matrix) -> Matrix:
        self._require(self.shape == other.shape, "add or subtract", other)
        pairs = zip(self.rows, other.rows, strict=True)
        return Matrix([a + b for a, b in zip(*pair, strict=True)] for pair in pairs)

    @precisely
    def __mul__(self, factor: Number) -> Matrix:
        if isinstance(factor, Matrix):
            raise LinregError("* multiplies a matrix by a number. For two matrices, use @.")
        return Matrix([factor * entry for entry in row] for row in self.rows)

    __rmul__ = __mul__

    def __neg__(self) -> Matrix:
        return self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Matrix) and self.rows == other.rows

    def __getitem__(self, place: tuple[int, int]) -> Number:
        return self.rows[place[0]][place[1]]

    @precisely
    def solve(self, right: Matrix) -> Matrix:
        """The B for which self @ B == right. Set the two side by side, and eliminate."""
        size = self.shape[0]
        self._require(self.shape[1] == size == right.shape[0], "solve with", right)
        rows = _divisible([a + b for a, b in zip(self.rows, right.rows, strict=True)])
        if len(eliminate(rows, size)) < size:
            raise LinregError(
                "The matrix is singular: one column is a combination of the others. Drop it."
            )
        return Matrix(back_substitute(rows, size, j) for j in range(size, len(rows[0]))).T

    def inverse(self) -> Matrix:
        """The B for which self @ B is the identity."""
        return self.solve(Matrix.identity(self.shape[0]))

    @precisely
    def steps(self) -> list[Step]:
        """The record of eliminating this matrix: one step for each pivot."""
        return eliminate(_divisible(self.rows), self.shape[1])

    def rank(self) -> int:
        """How many columns are not combinations of earlier ones: the number of pivots."""
        return len(self.steps())

    @precisely
    def determinant(self) -> Number:
        """The product of the pivots. Each swap of two rows changes its sign."""
        self._require(self.shape[0] == self.shape[1], "take the determinant of")
        steps = self.steps()
        if len(steps) < self.shape[0]:
            return 0
        swaps = sum(step.swapped_with is not None for step in steps)
        return (-1) ** swaps * math.prod(row[k] for k, row in enumerate(steps[-1].rows))

    def _require(self, shapes_fit: bool, action: str, *others: Matrix) -> None:
        if not shapes_fit:
            shapes = " and ".join(f"a {m.shape[0]} x {m.shape[1]} matrix" for m in (self, *others))
            raise LinregError(f"Cannot {action} {shapes}. Check the shapes, or transpose with .T.")

    def __repr__(self) -> str:
        return f"Matrix({self.rows})"

    def __str__(self) -> str:
        width = max(len(str(entry)) for row in self.rows for entry in row)
        lines = ("  ".join(str(entry).rjust(width) for entry in row) for row in self.rows)
        return "\n".join(f"[ {line} ]" for line in lines)

    def _repr_latex_(self) -> str:
        body = r" \\ ".join(" & ".join(map(str, row)) for row in self.rows)
        return rf"$\begin{{bmatrix}} {body} \end{{bmatrix}}$"


def _divisible(rows: Rows) -> Rows:
    """A copy in one kind of number, since int / int would quietly become a rounded float."""
    kinds = {type(entry) for row in rows for entry in row}
    kind = float if any(issubclass(k, float) for k in kinds) else Fraction
    return [list(map(Decimal if kinds - {int} == {Decimal} else kind, row)) for row in rows]
