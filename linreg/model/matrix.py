"""The core's Matrix, made ready for any numbers that a user may bring.

A regression never needs to swap rows. Other matrices may, and in floats it is wise to swap at
every step: dividing by the largest number available keeps rounding errors small.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple

from linreg.core import elimination
from linreg.core import matrix as core
from linreg.core.matrix import Number, Vector, add_multiple
from linreg.errors import LinregError
from linreg.model.inputs import rows_of
from linreg.precision.arithmetic import precisely, tidy


class Step(NamedTuple):
    """The record of one pivot's work."""

    pivot_row: int
    multipliers: dict[int, Number]  # row i became row i - multipliers[i] * the pivot's row
    rows: list[Vector]  # the matrix afterwards
    swapped_with: int | None = None  # the row that first changed places with the pivot's row


class Matrix(core.Matrix):
    """Rows of numbers: ints, floats, Fractions or Decimals. Dividing ints gives Fractions.

    A flat list makes one column. Multiplying by a list, or solving with one, gives a list.

    >>> X = Matrix([[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]])
    >>> Y = Matrix([10, 7, 18, 19, 26])
    >>> X.T @ X
    Matrix([[5, 15, 15], [15, 55, 53], [15, 53, 55]])
    >>> print(((X.T @ X).inverse() @ X.T @ Y).T)
    [ 1  2  3 ]
    """

    def __init__(self, rows: Any) -> None:
        listed = [row if isinstance(row, Iterable) else [row] for row in rows_of(rows)]
        super().__init__([list(map(_number, row)) for row in listed])
        if len({len(row) for row in self.rows}) != 1 or not self.rows[0]:
            raise LinregError("A matrix needs at least one row, and rows of one length.")
        self.shape = len(self.rows), len(self.rows[0])

    @classmethod
    def identity(cls, size: int) -> Matrix:
        """Ones on the diagonal and zeros elsewhere."""
        return cls(core.identity(size))

    @property
    def T(self) -> Matrix:
        """The transpose, which the lectures write X': rows become columns."""
        return Matrix(super().T)

    @precisely
    def __matmul__(self, other: Any) -> Any:
        right = Matrix(other)
        self._require(self.shape[1] == right.shape[0], "multiply", right)
        return _shaped_like(other, Matrix(super().__matmul__(right)))

    @precisely
    def __add__(self, other: Matrix) -> Matrix:
        other = Matrix(other)
        self._require(self.shape == other.shape, "add or subtract", other)
        return Matrix(add_multiple(u, 1, v) for u, v in zip(self.rows, other.rows, strict=True))

    @precisely
    def __mul__(self, factor: Number) -> Matrix:
        if not isinstance(factor, Real | Decimal):
            raise LinregError("* multiplies a matrix by a number. For two matrices, use @.")
        return Matrix([factor * entry for entry in row] for row in self.rows)

    __rmul__ = __mul__

    def __neg__(self) -> Matrix:
        return self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -Matrix(other)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, core.Matrix) and self.rows == other.rows

    def __getitem__(self, place: tuple[int, int]) -> Number:
        return self.rows[place[0]][place[1]]

    @precisely
    def solve(self, right: Any) -> Any:
        """The B for which self @ B == right."""
        size, sides = self.shape[0], Matrix(right)
        self._require(self.shape[1] == size == sides.shape[0], "solve with", sides)
        rows = _divisible([a + b for a, b in zip(self.rows, sides.rows, strict=True)])
        if sum(1 for _ in _eliminate(rows, size)) < size:
            raise LinregError(
                "The matrix is singular: one column is a combination of the others. Drop it."
            )
        right_sides = core.Matrix(rows).columns()[size:]
        solutions = [elimination.back_substitute(rows, side) for side in right_sides]
        return _shaped_like(right, Matrix(solutions).T)

    def inverse(self) -> Matrix:
        """The B for which self @ B is the identity."""
        inverse: Matrix = self.solve(Matrix.identity(self.shape[0]))
        return inverse

    @precisely
    def steps(self) -> list[Step]:
        """The record of eliminating this matrix: one step for each pivot."""
        return list(_eliminate(_divisible(self.rows), self.shape[1]))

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
        swaps = [step for step in steps if step.swapped_with is not None]
        return (-1) ** len(swaps) * elimination.determinant(core.Matrix(steps[-1].rows))

    def _require(self, shapes_fit: bool, action: str, *others: Matrix) -> None:
        if not shapes_fit:
            shapes = " and ".join(f"a {m.shape[0]} x {m.shape[1]} matrix" for m in (self, *others))
            raise LinregError(f"Cannot {action} {shapes}. Check the shapes, or transpose with .T.")

    def __str__(self) -> str:
        width = max(len(str(entry)) for row in self.rows for entry in row)
        lines = ("  ".join(str(entry).rjust(width) for entry in row) for row in self.rows)
        return "\n".join(f"[ {line} ]" for line in lines)

    def _repr_latex_(self) -> str:
        body = r" \\ ".join(" & ".join(map(str, row)) for row in self.rows)
        return rf"$\begin{{bmatrix}} {body} \end{{bmatrix}}$"


def _eliminate(rows: list[Vector], unknowns: int) -> Iterator[Step]:
    """Eliminate in place, with the largest pivot each time. A column of zeros is passed over."""
    k = 0
    for column in range(unknowns):
        sizes = [abs(row[column]) for row in rows[k:]]
        if not any(sizes):
            continue
        best = k + sizes.index(max(sizes))
        rows[k], rows[best] = rows[best], rows[k]

        block = [row[column:] for row in rows[k:]]
        elimination.clear_below(block, 0)
        multipliers = {}
        for i in range(k + 1, len(rows)):
            multipliers[i] = rows[i][column] / rows[k][column]
            cleared = map(tidy, block[i - k], rows[i][column:])
            rows[i] = [*rows[i][:column], *cleared]
        yield Step(k, multipliers, list(rows), None if best == k else best)
        k += 1


def _number(entry: object) -> Number:
    """As one of Python's own numbers. numpy's ints would overflow."""
    if isinstance(entry, Integral):
        return int(entry)
    if isinstance(entry, Rational | Decimal):
        return entry
    if isinstance(entry, Real):
        return float(entry)
    raise LinregError("A matrix holds only numbers. Convert or remove the other entries.")


def _shaped_like(given: Any, result: Matrix) -> Any:
    """A list for a flat list, and otherwise a Matrix."""
    is_flat = not isinstance(given, core.Matrix) and not isinstance(rows_of(given)[0], Iterable)
    return result.columns()[0] if is_flat else result


def _divisible(rows: list[Vector]) -> list[Vector]:
    """A copy in one kind of number, since int / int would quietly become a rounded float."""
    kinds = {type(entry) for row in rows for entry in row} - {int}
    kind: type = Fraction
    if float in kinds:
        kind = float
    elif kinds == {Decimal}:
        kind = Decimal
    return [list(map(kind, row)) for row in rows]
