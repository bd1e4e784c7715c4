"""The table of core/sweep.py, which asks whether each column is aliased before it enters.

The table starts as the sums of products. To sweep it on a column is to add that column to the
equation, or to take it out, with no new fit. After any sweeps, y's row holds b and SSE.

A column is aliased if it only repeats those that are in. Its pivot is its own entry in its own row:
while it is out, that is its residual sum of squares after a regression on those that are in.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product

from linreg.core.any_number import Number, Vector
from linreg.core.pivots import fall_in_sse
from linreg.core.sweep import sweep
from linreg.precision.aliasing import AliasingTest, Relation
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
        self.aliased: dict[int, Relation] = {}  # the columns that could not enter

    @classmethod
    def empty(cls, test: AliasingTest) -> SweptTable:
        """The table with no column in the equation."""
        rows = [list(row) for row in test.products]
        return cls(test, [*range(len(rows) - 1), Y], rows, inside=[])

    @classmethod
    def full(cls, solution: Solution) -> SweptTable:
        """The table with every column in, from a fit that has no aliased one."""
        rows = [[-c for c in row] + [b] for row, b in zip(solution.C.rows, solution.b, strict=True)]
        rows.append([*solution.b, solution.SSE])
        return cls(solution.test, [*solution.kept, Y], rows, inside=solution.kept)

    def after(self, changing: Sequence[int], later: Iterable[int] = ()) -> SweptTable:
        """A new table, in which each `changing` column has entered if it was out, or else left.

        To save work, it has rows only for those, for y, and for the columns that may change
        `later`.
        """
        with_rows = [*changing, *later, Y]  # the columns that get a row in the new table
        order = list(with_rows)
        if not self._test.independent.issuperset([*self.inside, *with_rows[:-1]]):
            # Some column may be aliased. Testing it needs its slopes on all those that are in.
            order += self.inside.difference(with_rows)
        where = [self._places[column] for column in order]
        rows = [[self._rows[i][j] for j in where] for i in where[: len(with_rows)]]
        table = SweptTable(self._test, order, rows, self.inside)
        table.change(changing)
        return table

    def change(self, columns: Iterable[int]) -> None:
        """Take out or put in each of these columns in turn. An aliased column stays out."""
        self.aliased = {}
        for column in columns:
            if relation := self.relation(column):
                self.aliased[column] = relation
            else:
                sweep(self._rows, self._places[column])
                self.inside ^= {column}  # add it if it was out, and remove it if it was in

    def relation(self, column: int) -> Relation | None:
        """How a column that is out repeats those that are in, or None if it does not."""
        independent = self._test.independent
        if column in self.inside or (column in independent and self.inside <= independent):
            return None
        row = self._rows[self._places[column]]
        slopes = {j: row[self._places[j]] for j in self.inside}
        return self._test.relation(column, slopes, pivot=row[self._places[column]])

    def still_aliased_without(self, leaving: Iterable[int]) -> set[int]:
        """The aliased columns that would still be aliased if any one of `leaving` left.

        When a column leaves, an aliased column's residual sum of squares rises. It stays aliased if
        the result is still within its allowance for rounding.
        """
        still = set(self.aliased)
        for column, k in product(self.aliased, [self._places[j] for j in leaving]):
            i = self._places[column]
            rise = -fall_in_sse(self._rows[k][i], pivot=self._rows[k][k])
            if self._rows[i][i] + rise > self.aliased[column].allowance ** 2:
                still.discard(column)
        return still

    def sse_and_rank(self, changing: Sequence[int] = ()) -> tuple[Number, int]:
        """The SSE and the rank that the equation would have if these columns left or entered."""
        if len(changing) > 1:
            return self.after(changing).sse_and_rank()
        y = self._places[Y]
        SSE, rank = self._rows[y][y], len(self.inside)
        for column in changing:  # one column needs no new table. If it leaves, the fall is a rise.
            if not self.relation(column):
                k = self._places[column]
                SSE -= fall_in_sse(self._rows[k][y], pivot=self._rows[k][k])
                rank += -1 if column in self.inside else 1
        return self._test.tidy_sum(SSE, len(self._test.products) - 1), rank
