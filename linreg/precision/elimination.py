"""The core's elimination, which stops at each pivot to ask whether its column is aliased.

Elimination takes the columns of X into the fit one at a time. A column's pivot is its residual sum
of squares after a regression on those that came before. If that is no more than rounding could
leave, the column only repeats them. It is then called aliased, and is left out. The rest are kept.
"""

from collections.abc import Iterable, Sequence

from linreg.core.any_number import Number, Vector
from linreg.core.elimination import back_substitute, clear_below
from linreg.core.pivots import fall_in_sse
from linreg.precision.aliasing import AliasingTest, Relation
from linreg.precision.arithmetic import precisely, tidy
from linreg.precision.sums import ONES, Sums


class Elimination:
    """`rows` has a row and a column for each of the `kept` columns, and then for y."""

    def __init__(self, test: AliasingTest, order: Sequence[int]) -> None:
        self._test = test
        self.rows = [[test.products[i][j] for j in [*order, -1]] for i in [*order, -1]]
        self.kept: list[int] = []
        self.aliased: dict[int, Relation] = {}

    def enter(self, column: int) -> None:
        """Clear below the next pivot, or remove its row and column if it is aliased."""
        k = len(self.kept)
        if not self._test.none_aliased:
            # Regress this column on those that were kept, to ask whether it only repeats them.
            slopes = back_substitute(self.rows, [row[k] for row in self.rows[:k]])
            on_kept = dict(zip(self.kept, slopes, strict=True))
            if relation := self._test.relation(column, on_kept, pivot=self.rows[k][k]):
                self.aliased[column] = relation
                del self.rows[k]
                for row in self.rows:
                    del row[k]
                return
        clear_below(self.rows, k)
        self.kept.append(column)

    def fall(self, *columns: int) -> Number:
        """How much these columns lowered SSE as they entered. An aliased one did nothing."""
        places = [self.kept.index(j) for j in columns if j not in self.aliased]
        falls = [fall_in_sse(self.rows[k][-1], self.rows[k][k]) for k in places]
        return sum(tidy(fall, size=self._test.products[-1][-1]) for fall in falls)


@precisely
def eliminated(test: AliasingTest, columns: Sequence[int]) -> Elimination:
    """The elimination of these columns, in this order."""
    elimination = Elimination(test, columns)
    for column in columns:
        elimination.enter(column)
    return elimination


def sparsest_first(products: list[Vector], columns: Iterable[int]) -> list[int]:
    """These columns, starting with those that have the most products of 0.

    The order changes no answer. But if a factor's dummies go first, an elimination has far fewer
    entries to clear.
    """
    return sorted(columns, key=lambda j: sum(map(bool, products[j])))


def rank_of(sums: Sums) -> int:
    """How many of the columns are not aliased."""
    columns = range(len(sums.names))
    with_a_response = sums.select([*columns, ONES])  # an elimination needs a y, and any will do
    return len(eliminated(AliasingTest(with_a_response, "decimal"), columns).kept)
