"""How a table is printed and saved."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from functools import cached_property
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeVar

from linreg.data.saved_text import text_cell
from linreg.errors import LinregError
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.document import FORMATS, Printable
from linreg.render.numbers import aligned, p_value

if TYPE_CHECKING:
    from linreg.saving import PathLike

T = TypeVar("T")

# Printing shows all of a table up to this size. Beyond it, it shows END at each end.
MOST_ROWS, MOST_COLUMNS, END = 70, 40, 10
LONGEST_CELL = 500
DOTS = "..."
_P_VALUES = ("Pr(", "bonferroni_p", "unadjusted_p")  # how the names of such columns start


class PrintedTable(Printable):
    """The half of Table that shows it. Table supplies the columns."""

    title: str
    _cautions: Sequence[str] = ()  # the notes that are warnings too
    undefined = "NaN"  # how NaN is printed
    decimals: int | None = None  # a limit on those that are printed, as for correlations
    # Gives columns that are printed first but are no part of the table, as a prediction's row is.
    beside: Callable[[], dict[str, list[Any]]] | None = None

    @property
    @abstractmethod
    def row_names(self) -> list[str]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[str]: ...

    @abstractmethod
    def __getitem__(self, name: str) -> list[Any]: ...

    def _blocks(self) -> list[Block]:
        return self.blocks()

    def blocks(self, most: int | None = None) -> list[Block]:
        """The table and its notes, for a document. Past `most` rows, the rest are left out."""
        names, notes = self.row_names[:most], self.notes
        columns = {}
        for name, values in (self.beside() if self.beside else {}).items():
            columns[f"{name} (given)" if name in self else name] = values[:most]
        for name in self:
            try:
                values = self[name][:most]
            except LinregError:  # two columns have this name
                values = ["?"] * len(names)
            if self.decimals is not None:
                values = [round(v, self.decimals) if isinstance(v, float) else v for v in values]
            if values != names or not names:  # a column that names the rows is shown once
                columns[name] = values
        if len(names) < len(self):
            notes.insert(0, f"These are the first {len(names):,} of {len(self):,} rows.")
        grid = ValueGrid(names, columns, self.title, self.undefined)
        return [grid, Paragraph(*notes)] if notes else [grid]

    def to_csv(self) -> str:
        """The values with all their digits. Row names that say anything new come first."""
        header = list(self)
        columns = [self[name] for name in header]
        numbering = [str(row + 1) for row in range(len(self))]
        if self.row_names != numbering and self.row_names not in columns:
            header.insert(0, "")
            columns.insert(0, self.row_names)
        return "\n".join(map(_csv_line, [header, *zip(*columns, strict=True)]))

    def save(self, path: PathLike) -> None:
        """Write a .txt, .md, .html or .csv file, with every row."""
        from linreg.saving import extension, save_text

        if extension(path, (*FORMATS, ".csv")) == ".csv":
            save_text(path, self.to_csv())
        else:
            super().save(path)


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
    return items if len(items) <= most else items[:END] + items[-END:]


def _cut_short(cell: str) -> str:
    return cell if len(cell) <= LONGEST_CELL else cell[:LONGEST_CELL] + DOTS


def _csv_line(values: Iterable[object]) -> str:
    return ",".join(map(_csv_cell, values))


def _csv_cell(value: object) -> str:
    """As R's write.csv has it: text in quotes, and NA for what is missing or undefined."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, Real | Decimal):
        if value != value:
            return "NA"
        return str(value) if isinstance(value, Integral | Decimal) else repr(float(value))
    if value is None or repr(value) in ("<NA>", "NaT"):  # the last two are from pandas
        return "NA"
    return text_cell(str(value))
