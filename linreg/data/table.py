"""Named columns of equal length: what goes into a fit, and what many results come back as."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from linreg.data.cells import Cells
from linreg.data.memory import MAX_CELLS, Values, columns_in, listed
from linreg.data.printing import PrintedTable
from linreg.data.variables import Labels
from linreg.errors import LinregError, counted, listing, quoted


class Table(PrintedTable):
    """Made from a dict of columns, a list of row dicts, or a pandas or polars frame.

    >>> table = Table({"x": [1, 2], "y": [0.5, None]}, row_names=["a", "b"])
    >>> table["x"], table.columns, len(table), table.row("a")
    ([1, 2], ['x', 'y'], 2, {'x': 1, 'y': 0.5})
    >>> table["z"] = [x * x for x in table["x"]]
    >>> print(table)
       x    y  z
    a  1  0.5  1
    b  2   NA  4
    """

    def __init__(
        self,
        data: Any,
        row_names: Sequence[object] | None = None,
        *,
        title: str = "",
        notes: Iterable[str] = (),
        copy: bool = True,
    ) -> None:
        self.title, self.notes = title, list(notes)
        self._columns, index = columns_in(data.to_dict() if isinstance(data, Table) else data)
        self._row_names = index if row_names is None else row_names
        self._cells: dict[str, Cells] = {}  # columns that still have their text from a file
        self.lines: Sequence[int] | None = None  # each row's line in that file
        self.hint = ""  # what to add when a column is not found

        sizes = {k: len(v) for k, v in self._columns.items() if not isinstance(v, LinregError)}
        if self._row_names is not None:
            sizes["row_names"] = len(self._row_names)
        self._length = max(sizes.values(), default=0)
        for name, size in sizes.items():
            self._check_length(name, size)
        if self._length > MAX_CELLS:
            raise LinregError("A table can have 50 million rows at most. Use a sample of them.")
        if copy:
            self._columns = {k: listed(v) if k in sizes else v for k, v in self._columns.items()}
            self._row_names = None if self._row_names is None else listed(self._row_names)

    @classmethod
    def of_cells(
        cls, columns: dict[str, Cells | LinregError], row_names: Cells | None, lines: Sequence[int]
    ) -> Table:
        """From a file's text. A column that cannot be used holds the reason."""
        table = cls({})
        table._cells = {k: v for k, v in columns.items() if isinstance(v, Cells)}
        table._columns, table._row_names = dict(columns), row_names
        table._length, table.lines = len(lines), lines
        return table

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    @cached_property
    def row_names(self) -> list[str]:
        """As given; or else a text column of all-different labels; or else "1", "2", ..."""
        if isinstance(self._row_names, Cells):
            return list(self._row_names.labels.labels)
        if self._row_names is not None:
            return [str(name) for name in self._row_names]
        for name in self:
            if self.names_rows(name):
                return list(self.source(name).labels.labels)
        return [str(row + 1) for row in range(len(self))]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __getitem__(self, name: str) -> list[Any]:
        """The column itself: changing the list changes the table, though not an earlier fit."""
        name = self.find(name)
        values = self._columns[name]
        if isinstance(values, LinregError):
            raise values
        if not isinstance(values, list):
            values = values.values() if isinstance(values, Cells) else listed(values)
            self._columns[name] = values
        column: list[Any] = values
        return column

    def __setitem__(self, name: str, values: Iterable[Any]) -> None:
        column = listed(values)
        self._check_length(name, len(column))
        self._columns[name] = column
        self._cells.pop(name, None)

    def row(self, name: str) -> dict[str, Any]:
        """The row with this name."""
        if name not in self.row_names:
            raise LinregError(f"No row is named {quoted(name)}. Try {listing(self.row_names)}.")
        index = self.row_names.index(name)
        return {column: self[column][index] for column in self}

    def to_dict(self) -> dict[str, list[Any]]:
        return {name: listed(self[name]) for name in self}

    # For the formula chapter.

    def find(self, name: str) -> str:
        """The column's own spelling of `name`, which may differ in case or Unicode form."""
        if name in self._columns:
            return name
        from difflib import get_close_matches
        from unicodedata import normalize

        def plain(text: object) -> str:
            return normalize("NFKC", " ".join(str(text).split()))

        matches = [c for c in self if plain(c) == plain(name)]
        matches = matches or [c for c in self if plain(c).casefold() == plain(name).casefold()]
        if len(matches) == 1:
            return matches[0]
        close = matches or get_close_matches(str(name), self.columns, cutoff=0.5)
        advice = f"The closest names are {listing(close)}."
        if not close:
            advice = f"The columns are {listing(self)}.{self.hint}"
        if not all(c.replace(".", "_").isidentifier() for c in close or self):
            advice += " Put a name with spaces or signs in `backticks`."
        raise LinregError(f"There is no column named {quoted(name)}. {advice}")

    def source(self, name: str) -> Cells | Values:
        """What can read a column as numbers or labels."""
        values, cells = self._columns[name], self._cells.get(name)
        if cells and (values is cells or values == cells.values()):  # not edited since
            return cells
        self._check_length(name, len(self[name]))
        return Values(self[name])

    def names_rows(self, name: str) -> bool:
        """Is this a text column in which no label occurs twice?"""
        if not self.starts_with_text(name):
            return False
        variable = self.source(name).variable
        if not isinstance(variable, Labels):
            return False
        labels = [label for i, label in enumerate(variable.labels) if i not in variable.gaps]
        return len(set(labels)) == len(labels) > max(1, len(self) // 2)

    def names_only(self) -> Table:
        """A private copy of just enough to give `row_names` later, if they are asked for."""
        table = Table({}, copy=False)
        for name in filter(self.starts_with_text, self):
            values = self._columns[name]
            table._columns[name] = values if isinstance(values, Cells) else listed(values)
        table._cells = {k: v for k, v in self._cells.items() if k in table._columns}
        given = self._row_names
        table._row_names = given if given is None or isinstance(given, Cells) else listed(given)
        table._length = len(self)
        return table

    def file_cells(self) -> dict[str, Cells]:
        """Each column's text as it was read from a file, with any row names too."""
        return self._cells | ({"": self._row_names} if isinstance(self._row_names, Cells) else {})

    def place(self, row: int) -> str:
        """Where a user can find this row."""
        return f"row {row + 1}" if self.lines is None else f"line {self.lines[row]}"

    def starts_with_text(self, name: str) -> bool:
        """A quick test that spares us from reading whole columns of numbers."""
        values = self._columns[name]
        first: object
        if isinstance(values, Cells):
            first = values.blocks[0][:100].partition("\n")[0]
        else:
            first = None if isinstance(values, LinregError) else next(iter(values), None)
        return isinstance(first, str) and bool(first.strip("0123456789.,+- "))

    def _check_length(self, name: str, size: int) -> None:
        if size != len(self):
            raise LinregError(
                f"Column {quoted(name)} has {counted(size, 'value')}, but the table has "
                f"{counted(len(self), 'row')}. Make them equal, with None for a missing value."
            )


def as_table(data: Any) -> Table:
    """A view of the caller's data, which is read but never changed."""
    return data if isinstance(data, Table) else Table(data, copy=False)
