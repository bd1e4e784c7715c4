"""From one equation to the next, without solving again: the sweep operator.

It is a step of the elimination that can be undone. It works on one symmetric table, with a row for
each column of X and then for y. With no column in the equation, that is X'X, bordered by X'y and
y'y. With them all, it is -C, bordered by b and SSE. In between, the columns that are in have their
-C and b, and the others have the sums of products of their residuals.
"""

from collections.abc import Collection, Sequence

from linreg.core.hypothesis import hypothesis_sum_of_squares
from linreg.core.matrix import Matrix, Number, add_multiple
from linreg.core.normal_equations import fall_in_sse
from linreg.precision import wide
from linreg.precision.solution import Solution


class Sweep:
    """That table, for a fit with no aliased column. Each row is kept up to its diagonal."""

    def __init__(self, solution: Solution, from_all: bool) -> None:
        self.rule, self.inside = solution.rule, set(solution.kept if from_all else [])
        self.rows = [row[: i + 1] for i, row in enumerate(self.rule.products)]
        if from_all:
            self.rows = [[-c for c in row[: i + 1]] for i, row in enumerate(solution.C.rows)]
            self.rows.append([*solution.b, solution.SSE])

    def move_to(self, columns: Collection[int]) -> None:
        """Make these the columns of the equation."""
        for k in sorted(self.inside.symmetric_difference(columns)):
            self._sweep(k)

    def sse_after(self, columns: Sequence[int]) -> Number:
        """SSE if these columns entered, or left. With -C for a pivot, the fall in SSE is a rise."""
        with_y = self.rows[-1]
        if len(columns) == 1:
            fall = fall_in_sse(with_y[columns[0]], self.rows[columns[0]][-1])
        else:  # the general linear hypothesis that their coefficients are 0. L only picks them out.
            block = Matrix([[self._entry(i, j) for j in columns] for i in columns])
            fall = hypothesis_sum_of_squares([with_y[j] for j in columns], wide.inverse(block))
        return self.rule.residual_sum(with_y[-1] - fall, len(self.rows) - 1)

    def _sweep(self, k: int) -> None:
        """Column k enters if it is out, and leaves if it is in."""
        column = [self._entry(i, k) for i in range(len(self.rows))]
        pivot, sign = column[k], -1 if k in self.inside else 1
        for i, entry in enumerate(column):
            if entry:
                self.rows[i] = add_multiple(self.rows[i], -entry / pivot, column[: i + 1])
        for i, entry in enumerate(column):
            self.rows[max(i, k)][min(i, k)] = sign * entry / pivot
        self.rows[k][k] = -1 / pivot
        self.inside ^= {k}

    def _entry(self, i: int, j: int) -> Number:
        return self.rows[max(i, j)][min(i, j)]
