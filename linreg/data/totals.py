"""Find a spreadsheet's totals rows. Fitted as data, one would ruin every result without a sign.

A word is not proof, since "Average" is also a rating and "Total" a breakfast cereal. Nor is one
sum, which can be chance. We ask for two signs.
"""

import re
from collections.abc import Iterable, Iterator

from linreg.data.cells import Cells
from linreg.data.table import Table
from linreg.data.variables import Gaps, Numbers, Variable

_SUMS = "total|totals|subtotal|sum|gesamt|summe|totaal|totale|all|overall"
_MEANS = "mean|means|average|averages|avg"
_WORDS = ("total", "sum", "gesamt", "totaal", "all", "mean", "av")  # a quick first search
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
    values, last = y.column.numerators, len(table) - 1
    labelled = dict(sorted(_labelled(columns.values())))
    grand = sum(values) - sum(values[row] for row in labelled)
    others = len(table) - len(labelled.keys() | y.gaps.keys())

    found, previous, labels = [], -1, list(labelled.values())
    for row, label in labelled.items():
        once, value = len(labels) < 100 and labels.count(label) == 1, values[row]
        if re.search(rf"\b({_SUMS})\b", label):
            group = values[previous + 1 : row]
            adds_up = _near(value, grand) or (len(group) > 1 and _near(value, sum(group)))
            bare = re.fullmatch(r"(grand |sub-?)?(totals?|sum)\W*", label)
            if adds_up or (once and bare and row >= last - 2):
                found.append(row)
        elif once and re.fullmatch(rf"(grand |overall )?({_MEANS})\W*", label):
            is_mean = abs(value * others - grand) <= others
            found += [row] if is_mean or row >= last - 2 else []
        previous = row

    if last > 3 and _ends_with_sum(y):  # with no label, a second column must agree
        rest = [cells.variable for name, cells in columns.items() if name != response]
        if any(list(x.gaps) == [last] or _ends_with_sum(x) for x in rest):
            found.append(last)
    return dict.fromkeys(found, _FAULT)


def _labelled(columns: Iterable[Cells]) -> Iterator[tuple[int, str]]:
    """The cells that hold one of the words, with their rows."""
    for cells in columns:
        for row, label in cells.containing(_WORDS):
            if re.search(rf"\b({_SUMS}|{_MEANS})\b", label):
                yield row, label


def _ends_with_sum(x: Variable) -> bool:
    if not isinstance(x, Numbers):
        return False
    values = x.column.numerators
    last = values[-1]
    total = sum(values) - last
    # A displayed total may be rounded. But so, nearly, is the last of 1, 2, 4, 8, ...
    return _near(last, total) and (last == total or abs(last) > 2.5 * max(map(abs, values[:-1])))


def _near(value: int, total: int) -> bool:
    return value != 0 and 1000 * abs(value - total) <= abs(total)
