"""The core's Matrix, made ready for any numbers that a user may bring.

A regression never needs to swap rows. Other matrices may, and in floats it is wise to swap at
every step: dividing by the largest number available keeps rounding errors small.

To eliminate is to subtract multiples of one row from the rows below, so that they get zeros in one
column, and then to do the same with the next row. The entry above those zeros is called a pivot.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NamedTuple

from linreg.core import elimination
from linreg.core import matrix as core
from linreg.core.any_number import Number, Vector
from linreg.core.sums import add_multiple
from linreg.data.memory import as_array
from linreg.errors import LinregError, is_list, is_number, is_whole, wrong_argument
from linreg.model.arguments import rows_of
from linreg.precision.arithmetic import precisely, tidy
from linreg.render.markup import LATEX
from linreg.render.math import number, write
from linreg.render.numbers import in_full

LARGEST_IDENTITY = 5000  # it has 25 million entries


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

    __array_ufunc__ = None  # so that numpy leaves array @ Matrix to us

    def __init__(self, rows: Any) -> None:
        listed = [row if is_list(row) else [row] for row in rows_of(rows)]
        super().__init__([list(map(_number, row)) for row in listed])
        if len({len(row) for row in self.rows}) != 1 or not self.rows[0]:
            raise LinregError("A matrix needs at least one row, and rows of one length.")
        self.shape = len(self.rows), len(self.rows[0])

    @classmethod
    def identity(cls, size: int) -> Matrix:
        """Ones on the diagonal and zeros elsewhere."""
        if not (is_whole(size) and 1 <= size <= LARGEST_IDENTITY):
            raise wrong_argument("size", size, f"a whole number from 1 to {LARGEST_IDENTITY}")
        return cls(core.identity(size))

    @property
    def T(self) -> Matrix:
        """The transpose, which the lectures write X': rows become columns."""
        return Matrix(super().T)

    @precisely
    def __matmul__(self, other: Any) -> Any:
        other = rows_of(other)
        left, right = _alike(self, Matrix(other))
        left._require(left.shape[1] == right.shape[0], "multiply", right)
        return _shaped_like(other, Matrix(core.Matrix.__matmul__(left, right)))

    def __rmatmul__(self, other: Any) -> Any:
        """On the left, a flat list is one row."""
        rows = rows_of(other)
        if _is_flat(rows):
            return (Matrix([rows]) @ self).rows[0]
        return Matrix(rows) @ self

    @precisely
    def __add__(self, other: Matrix) -> Matrix:
        left, right = _alike(self, Matrix(other))
        left._require(left.shape == right.shape, "add or subtract", right)
        return Matrix(add_multiple(u, 1, v) for u, v in zip(left.rows, right.rows, strict=True))

    __radd__ = __add__

    @precisely
    def __mul__(self, factor: Number) -> Matrix:
        if not is_number(factor):
            raise LinregError("* multiplies a matrix by a number. For two matrices, use @.")
        matrix, single = _alike(self, Matrix([factor]))
        return Matrix([single[0, 0] * entry for entry in row] for row in matrix.rows)

    __rmul__ = __mul__

    def __neg__(self) -> Matrix:
        return self * -1

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -Matrix(other)

    def __rsub__(self, other: Matrix) -> Matrix:
        return -self + other

    def __eq__(self, other: object) -> bool:
        return isinstance(other, core.Matrix) and self.rows == other.rows

    def __getitem__(self, place: tuple[int, int]) -> Number:
        if not (isinstance(place, tuple | list) and len(place) == 2 and all(map(is_whole, place))):
            raise LinregError(
                "Give a row and a column, as in A[0, 1]. For a whole row, use A.rows[0], and for "
                "a whole column, A.columns()[0]."
            )
        (i, j), (height, width) = place, self.shape
        if not (-height <= i < height and -width <= j < width):
            raise LinregError(
                f"A {height} x {width} matrix has no such entry. Count from A[0, 0] to "
                f"A[{height - 1}, {width - 1}]."
            )
        return self.rows[i][j]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Vector]:
        """Each row. Without this, pandas would put the whole matrix in every cell of a column."""
        return iter(self.rows)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The entries for numpy and pandas, in two dimensions."""
        return as_array(self.rows, dtype, copy)

    @precisely
    def solve(self, right: Any) -> Any:
        """The B for which self @ B == right."""
        right = rows_of(right)
        size, sides = self.shape[0], Matrix(right)
        self._require(self.shape[1] == size == sides.shape[0], "solve with", sides)
        rows = _divisible([a + b for a, b in zip(self.rows, sides.rows, strict=True)])
        if sum(1 for _ in _eliminate(rows, size)) < size:  # fewer pivots than columns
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
        """Refuse the action, unless the shapes fit."""
        if not shapes_fit:
            shapes = " and ".join(f"a {m.shape[0]} x {m.shape[1]} matrix" for m in (self, *others))
            raise LinregError(f"Cannot {action} {shapes}. Check the shapes, or transpose with .T.")

    def __str__(self) -> str:
        width = max(len(in_full(entry)) for row in self.rows for entry in row)
        lines = ("  ".join(in_full(entry).rjust(width) for entry in row) for row in self.rows)
        return "\n".join(f"[ {line} ]" for line in lines)

    def __repr__(self) -> str:
        rows = (", ".join(map(_as_code, row)) for row in self.rows)
        return "Matrix([[" + "], [".join(rows) + "]])"

    def _repr_latex_(self) -> str:
        body = r" \\ ".join(" & ".join(map(_as_latex, row)) for row in self.rows)
        return rf"$\begin{{bmatrix}} {body} \end{{bmatrix}}$"


def _eliminate(rows: list[Vector], unknowns: int) -> Iterator[Step]:
    """A Step for each pivot, as `rows` are eliminated in place in their first `unknowns` columns.

    The largest entry is the pivot each time. A column of zeros is passed over.
    """
    k = 0  # the row of the next pivot
    for column in range(unknowns):
        sizes = [abs(row[column]) for row in rows[k:]]
        if not any(sizes):
            continue
        best = k + sizes.index(max(sizes))
        rows[k], rows[best] = rows[best], rows[k]

        remaining = [row[column:] for row in rows[k:]]
        elimination.clear_below(remaining, 0)
        multipliers = {}
        for i in range(k + 1, len(rows)):
            multipliers[i] = rows[i][column] / rows[k][column]
            # An entry that is only rounding error, beside what it was before, becomes 0.
            cleared = map(tidy, remaining[i - k], rows[i][column:])
            rows[i] = [*rows[i][:column], *cleared]
        yield Step(k, multipliers, list(rows), None if best == k else best)
        k += 1


def _number(entry: object) -> Number:
    """The entry, as one of Python's own kinds of number. numpy's ints would overflow."""
    if isinstance(entry, Integral):
        return int(entry)
    if isinstance(entry, Rational | Decimal):
        return entry
    if isinstance(entry, Real):
        return float(entry)
    raise LinregError("A matrix holds only numbers. Convert or remove the other entries.")


def _as_code(entry: Number) -> str:
    """The entry's repr(), however long the number is."""
    if isinstance(entry, Fraction):
        return f"Fraction({in_full(entry.numerator)}, {in_full(entry.denominator)})"
    return in_full(entry) if isinstance(entry, int) else repr(entry)


def _as_latex(entry: Number) -> str:
    """The entry as LaTeX, with all its digits."""
    return write(number(in_full(entry).lower()), LATEX)


def _is_flat(given: list[Any]) -> bool:
    """Is this a list of single values, such as [1, 2], and not a list of rows?"""
    return not any(map(is_list, given))


def _shaped_like(given: list[Any], result: Matrix) -> Any:
    """The result as a flat list, if `given` was one, and otherwise as it is."""
    return result.columns()[0] if _is_flat(given) else result


def _alike(a: Matrix, b: Matrix) -> tuple[Matrix, Matrix]:
    """The two matrices, converted if need be. Decimals do not mix with floats or Fractions."""
    rows = a.rows + b.rows
    if Decimal not in _kinds(rows) or _kinds(rows) == {Decimal}:
        return a, b
    rows = _divisible(rows)
    return Matrix(rows[: a.shape[0]]), Matrix(rows[a.shape[0] :])


def _kinds(rows: list[Vector]) -> set[type]:
    """The types of the entries, other than int."""
    return {type(entry) for row in rows for entry in row} - {int}


def _divisible(rows: list[Vector]) -> list[Vector]:
    """A copy of the rows in one kind of number, in which int / int is not rounded."""
    kinds = _kinds(rows)
    kind: type = Fraction
    if float in kinds:
        kind = float
    elif kinds == {Decimal}:
        kind = Decimal
    return [list(map(kind, row)) for row in rows]
