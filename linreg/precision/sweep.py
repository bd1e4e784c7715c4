"""The table of core/sweep.py, which asks whether each column is aliased before it enters."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from linreg.core.matrix import Number, Vector
from linreg.core.sweep import sweep
from linreg.precision.aliasing import AliasingTest
from linreg.precision.solution import Solution

Y = -1  # the response is the last column of the sums


class SweptTable:
    """The table for the equation that has the columns `inside`.

    `places` says where in a row each column's entry is. The columns that may still enter or leave
    come first, and only they have rows.
    """

    def __init__(
        self, test: AliasingTest, order: Iterable[int], rows: list[Vector], inside: Iterable[int]
    ) -> None:
        self._test, self._rows, self.inside = test, rows, set(inside)
        self._places = {column: place for place, column in enumerate(order)}

    @classmethod
    def empty(cls, test: AliasingTest) -> SweptTable:
        """The table with no column in the equation."""
        return cls(test, [*range(len(test.products) - 1), Y], test.products, inside=[])

    @classmethod
    def full(cls, solution: Solution) -> SweptTable:
        """The table with every column in, from a fit that has no aliased one."""
        rows = [[*row, -b] for row, b in zip(solution.C.rows, solution.b, strict=True)]
        rows.append([*solution.b, solution.SSE])
        return cls(solution.test, [*solution.kept, Y], rows, inside=solution.kept)

    def after(self, changing: Sequence[int], later: Iterable[int] = ()) -> SweptTable:
        """A new table, in which each of the `changing` columns in turn has left or entered.

        An aliased column stays out. Only the `later` columns can change after that.
        """
        with_rows = [*changing, *later, Y]
        order = list(with_rows)
        if not self._test.none_aliased:  # the test needs a column's slopes on all that are in
            order += self.inside.difference(with_rows)
        where = [self._places[column] for column in order]
        rows = [[self._rows[i][j] for j in where] for i in where[: len(with_rows)]]
        table = SweptTable(self._test, order, rows, self.inside)
        for k, column in enumerate(changing):
            if column in table.inside or not table.is_aliased(column):
                sweep(rows, k)
                table.inside ^= {column}
        return table

    def is_aliased(self, column: int) -> bool:
        """Is this column, which is not in the equation, a combination of those that are?"""
        if self._test.none_aliased:
            return False
        row = self._rows[self._places[column]]
        slopes = {j: row[self._places[j]] for j in self.inside}
        return self._test.relation(column, slopes, pivot=row[self._places[column]]) is not None

    def sse(self) -> Number:
        return self._test.tidy_sum(self._rows[-1][self._places[Y]], len(self._test.products) - 1)
