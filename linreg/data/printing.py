"""A table's values as text: in a grid for printing, and in the lines of a CSV file."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import Any, TypeVar

from linreg.data.saved_text import text_cell
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.numbers import aligned, p_value

T = TypeVar("T")

# Printing shows all of a table up to this size. Beyond it, it shows END at each end.
MOST_ROWS, MOST_COLUMNS, END = 70, 40, 10
LONGEST_CELL = 500
DOTS = "..."
_P_VALUES = ("Pr(", "bonferroni_p", "unadjusted_p")  # how the names of such columns start


class ValueGrid(Grid):
    """A grid that keeps values, not text, so that only the rows that are shown are written out."""

    def __init__(self, names: list[str], columns: dict[str, list[Any]], title: str, undefined: str):
        super().__init__(["", *columns], [], title)
        self.names, self.columns, self.undefined = names, columns, undefined

    @cached_property
    def rows(self) -> list[Sequence[str]]:
        cells = [self._cells(name, values) for name, values in self.columns.items()]
        return list(zip(self.names, *cells, strict=True))

    def _cells(self, name: str, values: list[Any]) -> list[str]:
        """One column's values as text."""
        are_p_values = name.startswith(_P_VALUES) and all(isinstance(v, float) for v in values)
        cells = list(map(p_value, values)) if are_p_values else aligned(values)
        return [self.undefined if cell == "NaN" else cell for cell in cells]

    def abridged(self) -> list[Block]:
        """The first and last rows and columns of a large table, and how to see the rest."""
        names = _ends(self.names, MOST_ROWS)
        columns = {
            name: _ends(self.columns[name], MOST_ROWS)
            for name in _ends(list(self.columns), MOST_COLUMNS)
        }
        part = ValueGrid(names, columns, self.title, self.undefined)
        lines = [list(line) for line in (part.header, *part.rows)]

        # Put dots where something was left out, and collect a sentence for each such cut.
        cuts = []
        if len(names) < len(self.names):
            cuts.append(f"These are the first and last {END} of {len(self.names):,} rows.")
            lines.insert(1 + END, [DOTS] * len(part.header))
        if len(columns) < len(self.columns):
            cuts.append(f"These are the first and last {END} of {len(self.columns):,} columns.")
            for line in lines:
                line.insert(1 + END, DOTS)
        if any(len(cell) > LONGEST_CELL for line in lines for cell in line):
            cuts.append("Long text is cut short.")
            lines = [list(map(_cut_short, line)) for line in lines]

        grid = Grid(lines[0], lines[1:], self.title)
        advice = 'To see it all, use print(result.to_text()) or result.save("result.html").'
        return [grid, Paragraph(*cuts, advice)] if cuts else [grid]


def _ends(items: list[T], most: int) -> list[T]:
    """All the items or, if there are more than `most`, only the first and last few."""
    return items if len(items) <= most else items[:END] + items[-END:]


def _cut_short(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else cell[:LONGEST_CELL] + DOTS


def csv_line(values: Iterable[object]) -> str:
    return ",".join(map(_csv_cell, values))


def _csv_cell(value: object) -> str:
    """A value as R's write.csv has it: text in quotes, and NA if missing or undefined."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, Real | Decimal):
        if value != value:  # only NaN differs from itself
            return "NA"
        return str(value) if isinstance(value, Integral | Decimal) else repr(float(value))
    if value is None or repr(value) in ("<NA>", "NaT"):  # the last two are from pandas
        return "NA"
    return text_cell(str(value))
