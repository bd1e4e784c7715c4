"""Find a spreadsheet's totals rows. Fitted as data, one would ruin every result without a sign.

A word is not proof, since "Average" is also a rating and "Total" a breakfast cereal. Nor is one
sum, which can be chance. We ask for two signs.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from linreg.data.cells import Cells
from linreg.data.table import Table
from linreg.data.variables import Gaps, Numbers

_SUMS = "total|totals|subtotal|sum|gesamt|summe|totaal|totale|all|overall"
_MEANS = "mean|means|average|averages|avg|mittelwert|moyenne|promedio|all|overall"
_OTHERS = "median|stdev|std|minimum|maximum|count"
_ANY = f"{_SUMS}|{_MEANS}|{_OTHERS}"
_WORDS = tuple(_ANY.split("|"))
_FOOT = 6  # how many rows at the end may be summaries or remarks
_FAULT = (
    "this row looks like a total or an average of other rows, not an observation. Delete it. "
    "If it is real data, change its label and move it up the table"
)


def totals_rows(table: Table, response: str) -> Gaps:
    """The rows of a file that summarise the others. `response` is a column that is in use."""
    columns = table.file_cells()
    y = table.source(response).variable if response in columns else None
    if not isinstance(y, Numbers) or len(table) < 3:
        return {}
    others = {name: cells for name, cells in columns.items() if name != response}
    return dict.fromkeys([*_by_label(y, others), *_by_numbers(y, others)], _FAULT)


def _by_label(y: Numbers, others: Mapping[str, Cells]) -> Iterator[int]:
    """A telling label, with a response that bears it out or a place at the foot of the table."""
    found = (pair for cells in others.values() for pair in cells.containing(_WORDS))
    labelled = {row: text for row, text in sorted(found) if _has(text, _ANY)}
    if not labelled:
        return
    values, labels, previous = y.column.numerators, list(labelled.values()), -1
    data = _Summary([v for i, v in enumerate(values) if i not in labelled and i not in y.gaps])
    for row, label in labelled.items():
        group, previous = _Summary(values[previous + 1 : row]), row
        once = len(labels) < 100 and labels.count(label) == 1
        bare = re.fullmatch(rf"(grand |sub-?)?(totals?|sum|mean|{_OTHERS})\W*", label)
        if (
            (_has(label, _SUMS) and (data.has_sum(values[row]) or group.has_sum(values[row])))
            or (_has(label, _MEANS) and once and data.has_mean(values[row]))
            or (bare and once and row >= len(values) - _FOOT // 2)
        ):
            yield row


def _by_numbers(y: Numbers, others: Mapping[str, Cells]) -> Iterator[int]:
    """Near the foot, a response that sums up the rows above, with a second column to agree."""

    def above(x: Numbers, row: int) -> _Summary:
        values = x.column.numerators[:row]
        return _Summary([v for i, v in enumerate(values) if i not in x.gaps] if x.gaps else values)

    values = y.column.numerators
    foot = [row for row in range(max(4, len(values) - _FOOT), len(values)) if row not in y.gaps]
    for row in foot[-2:]:
        data = above(y, row)
        is_sum = data.has_sum(values[row])
        if is_sum or data.has_mean(values[row]):
            rest = [cells.variable for cells in others.values()]
            numbers = [x for x in rest if isinstance(x, Numbers) and row not in x.gaps]
            blank = any(min(x.gaps, default=0) == row for x in rest)  # a label's first blank
            pairs = ((above(x, row), x.column.numerators[row]) for x in numbers)
            if is_sum and (blank or any(data.has_sum(value) for data, value in pairs)):
                yield row
            if blank and not is_sum and numbers and all(d.has_mean(value) for d, value in pairs):
                yield row


class _Summary:
    """Is a value the sum or the mean of some others? As displayed, it may have been rounded."""

    def __init__(self, values: Sequence[int]) -> None:
        self.values = values

    @cached_property
    def total(self) -> int:
        return sum(self.values)

    def has_sum(self, value: int) -> bool:
        if not value or len(self.values) < 2 or 1000 * abs(value - self.total) > abs(self.total):
            return False
        # The last of 1, 2, 4, 8, ... is also nearly the sum of the rest.
        return value == self.total or abs(value) > 2.5 * max(map(abs, self.values))

    def has_mean(self, value: int) -> bool:
        n = len(self.values)
        return n > 1 and 200 * abs(n * value - self.total) <= max(100 * n, abs(self.total))


@lru_cache
def _has(label: str, words: str) -> bool:
    return re.search(rf"\b({words})\b", label) is not None
