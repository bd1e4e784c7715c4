"""Named columns of equal length: what goes into a fit, and what many results come back as.

A column's source is the object that reads it as numbers or labels: Cells for a file's text,
Computed for a column worked out from others, and Values for a Python list or array. A source never
changes, so tables can share one, and it reads its column only once.

A table holds each column as a source, or as a list or array that the user may edit. It becomes a
list when the user asks for it. A list of floats would lose some digits of a Cells or a Computed, so
`_exact` keeps those, for use while the list is unchanged. A name that occurs twice holds the error
to raise.

A snapshot is a copy that nobody edits, such as the one that a fit keeps. An index is pandas's list
of names for the rows.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Sized
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast, overload
from unicodedata import normalize

from linreg.data.cells import Cells
from linreg.data.memory import (
    MAX_CELLS,
    Computed,
    Values,
    as_array,
    columns_in,
    copied,
    listed,
)
from linreg.data.printing import ValueGrid, csv_line
from linreg.data.totals import totals_rows
from linreg.data.variables import Labels, Numbers, Variable, faults_in
from linreg.errors import (
    AnswersGuesses,
    LinregError,
    check_switch,
    counted,
    is_list,
    is_whole,
    listing,
    quoted,
    wrong_argument,
)
from linreg.render.blocks import Block, Paragraph
from linreg.render.document import FORMATS, Printable

if TYPE_CHECKING:
    from linreg.saving import PathLike

Reader = Cells | Computed | Values  # what can read a column as numbers or labels
FileColumns = dict[str, Cells | LinregError]
SMALL = 100_000  # cells. In a larger file, totals are looked for only in the columns in use.


class Table(Printable, AnswersGuesses):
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

    _cautions: Sequence[str] = ()  # the notes that are warnings too
    undefined = "NaN"  # how NaN is printed
    decimals: int | None = None  # a limit on those that are printed, as for correlations
    # Gives columns that are printed first but are no part of the table, as a prediction's row is.
    beside: Callable[[], dict[str, list[Any]]] | None = None

    _GUESSES = {
        'linreg.subset(table, "x > 1")': ("filter", "query", "subset", "where"),
        'linreg.sort_by(table, "x")': ("arrange", "order", "sort", "sort_by", "sort_values"),
        'linreg.transform(table, z="log(x)")': ("assign", "mutate", "transform", "with_columns"),
        "linreg.summary(table)": ("describe", "summary"),
    }

    def __init__(
        self,
        data: Any,
        row_names: Sequence[object] | None = None,
        *,
        title: str = "",
        notes: Iterable[str] = (),
        copy: bool = True,
    ) -> None:
        """Check the arguments, and store the columns and the row names.

        With copy=False, the table holds the caller's own columns, and not copies of them as lists.
        """
        check_switch("copy", copy)
        if not isinstance(title, str):
            raise wrong_argument("title", title, "text")
        self.title, self._notes = title, list(notes) if is_list(notes) else []
        if not (is_list(notes) and all(isinstance(note, str) for note in self.notes)):
            raise wrong_argument("notes", notes, "a list of sentences")
        if not (row_names is None or (is_list(row_names) and isinstance(row_names, Sized))):
            raise wrong_argument("row_names", row_names, "a list with a name for each row")

        # Take the columns out of the data. Row names that were given replace the data's own.
        index: Any  # the data's own names for its rows
        if isinstance(data, Table):
            columns, index = data.to_dict(), data.row_names
        else:
            columns, index = columns_in(data)
        self._columns: dict[str, Any] = columns
        names = index if row_names is None else row_names
        # The rest starts empty. Reading a file, adding a column or fitting fills it in.
        self._row_names: Any = None
        self._numbers: range | None = None  # what the rows are called if no column names them
        self._exact: dict[str, Cells | Computed] = {}  # what the columns' lists were made from
        self.lines: Sequence[int] | None = None  # each row's line in a file
        self.known_totals: list[int] | None = None  # the totals rows, if that is settled
        self.hint = ""  # what to add when a column is not found
        self._is_snapshot = False
        self.is_fitted = False  # is this the copy that a fit keeps?
        self._totals: dict[frozenset[str], list[int]] = {}  # a snapshot's, by the columns looked at

        # Every column, and the row names, must have the same length.
        usable = [name for name in self if self._is_usable(name)]
        sizes = {name: len(columns[name]) for name in usable}
        if names is not None:
            sizes["row_names"] = len(names)
        self._length = max(sizes.values(), default=0)
        for name, size in sizes.items():
            self._check_length(name, size)
        if self._length > MAX_CELLS:
            raise LinregError("A table can have 50 million rows at most. Use a sample of them.")

        if row_names is None and type(index).__name__ == "RangeIndex":  # pandas's row numbers
            self._numbers = range(index.start, index.stop, index.step)
        elif names is not None:
            self._row_names = listed(names) if copy else copied(names)
        if copy:
            self._columns |= {name: listed(columns[name]) for name in usable}

    @classmethod
    def of_cells(cls, columns: FileColumns, row_names: Cells | None, lines: Sequence[int]) -> Table:
        """A table of a file's cells. `lines` has each row's line number."""
        table = cls({})
        table._columns, table._row_names = columns, row_names
        table._length, table.lines = len(lines), lines
        return table

    def _is_usable(self, name: str) -> bool:
        """Does only one column have this name?"""
        return not isinstance(self._columns[name], LinregError)

    @property
    def columns(self) -> list[str]:
        return list(self._columns)

    @property
    def row_names(self) -> list[str]:
        """The names given, or else a text column of all-different labels, or else numbers."""
        return list(self._names)

    def row_name(self, row: int) -> str:
        return self._names[row]

    @cached_property
    def _names(self) -> list[str]:
        """The row names, as `row_names` describes them. An empty label gives way to a number."""
        given, numbers = self._row_names, self._numbers or range(1, len(self) + 1)
        if given is None:  # take the first column that can name the rows, or else the numbers
            given = next((self.source(name) for name in self if self.names_rows(name)), numbers)
        if isinstance(given, Reader):
            pairs = zip(given.labels.labels, numbers, strict=True)
            return [label or str(number) for label, number in pairs]
        return [str(name) for name in given]

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and name in self._columns

    @overload
    def __getitem__(self, name: str) -> list[Any]: ...

    @overload
    def __getitem__(self, name: list[str]) -> Table: ...

    def __getitem__(self, name: str | list[str]) -> list[Any] | Table:
        """The column itself: changing the list changes the table, though not an earlier fit.

        A list of names gives a new Table of those columns, whose rows keep their names.
        """
        if not isinstance(name, str):
            return self._select_columns(name) if is_list(name) else self[_as_name(name)]
        name = self.find(name)
        if self._is_snapshot:
            return self.source(name).values()
        # A column is turned into a list when it is first asked for, and then stays one.
        if not isinstance(self._columns[name], list):
            source = self.source(name)
            self._columns[name] = source.values()
            if not isinstance(source, Values):
                self._exact[name] = source
        return cast(list[Any], self._columns[name])

    def _select_columns(self, wanted: Iterable[object]) -> Table:
        """A new Table of these columns."""
        names = [self.find(_as_name(name)) for name in wanted]
        if not names or len(set(names)) < len(names):
            raise LinregError(f"Name one or more columns, once each. They are {listing(self)}.")
        table = self.take(range(len(self)))
        table._columns = {name: table._columns[name] for name in names}
        return table

    def __setitem__(self, name: str, values: Iterable[Any]) -> None:
        name = _as_name(name)
        if not is_list(values):
            raise wrong_argument(f"Column {quoted(name)}", values, "a list of values")
        column = listed(values)
        self._check_length(name, len(column))
        self.check_index(values, f"Column {quoted(name)}")
        self._columns[name] = column
        self._exact.pop(name, None)
        vars(self).pop("_names", None)  # forget the cached row names: this column may give them

    def row(self, name: str | int) -> dict[str, Any]:
        """The row with this name, or with this number for a name."""
        name = _as_name(name)
        if name not in self._names:
            raise LinregError(f"No row is named {quoted(name)}. Try {listing(self.row_names)}.")
        index = self._names.index(name)
        return {column: self[column][index] for column in self}

    def head(self, n: int = 6) -> Table:
        """The first n rows, as a new Table. As in R, a negative n leaves out the last ones."""
        if not is_whole(n):
            raise wrong_argument("n", n, "a whole number of rows, as in head(10)")
        return self.take(range(len(self))[:n])

    def to_dict(self) -> dict[str, list[Any]]:
        return {name: listed(self[name]) for name in self}

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        """The values for numpy and pandas, with NaN for what is missing.

        One column gives one dimension. Otherwise y - predict(...) would be n by n.
        """
        columns = [[math.nan if x is None else x for x in self[name]] for name in self]
        if dtype is None and any(isinstance(x, str) for column in columns for x in column):
            dtype = object  # or numpy would turn the numbers into text too
        return as_array(columns[0] if len(columns) == 1 else columns, dtype, copy).T

    # Printing and saving.

    def _blocks(self) -> list[Block]:
        return self.blocks()

    def blocks(self, most: int | None = None) -> list[Block]:
        """The table and its notes, for a document. Past `most` rows, the rest are left out."""
        names, notes = self.row_names[:most], self.notes
        columns = {}
        # The columns that are only printed come first, marked if the table has the same name.
        for name, values in (self.beside() if self.beside else {}).items():
            columns[f"{name} (given)" if name in self else name] = values[:most]
        for name in self:
            values = self[name][:most] if self._is_usable(name) else ["?"] * len(names)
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
        return "\n".join(map(csv_line, [header, *zip(*columns, strict=True)]))

    def save(self, path: PathLike) -> None:
        """Write a .txt, .md, .html or .csv file, with every row."""
        from linreg.saving import extension, save_text

        if extension(path, (*FORMATS, ".csv")) == ".csv":
            save_text(path, self.to_csv())
        else:
            super().save(path)

    # For formulas.

    def find(self, name: str) -> str:
        """The column's own spelling of `name`, which may differ in case or Unicode form."""
        if name in self._columns:
            return name
        from difflib import get_close_matches

        def plain(text: object) -> str:
            """The name without a leading #, with single spaces, and in one Unicode form."""
            return normalize("NFKC", " ".join(str(text).removeprefix("#").split()))

        matches = [c for c in self if plain(c) == plain(name)]
        matches = matches or [c for c in self if plain(c).casefold() == plain(name).casefold()]
        if len(matches) == 1:
            return matches[0]
        # No one column matches, so build the advice for the error.
        close = matches or get_close_matches(str(name), self.columns, cutoff=0.5)
        advice = f"The closest names are {listing(close)}."
        if not close:
            advice = f"The columns are {listing(self)}.{'' if self.is_fitted else self.hint}"
        if self.is_fitted:
            advice += " For a column that was added after the fit, use update(fit, data=table)."
        if not all(c.replace(".", "_").isidentifier() for c in close or self):
            advice += " Put a name with spaces or signs in `backticks`."
        raise LinregError(f"There is no column named {quoted(name)}. {advice}")

    def source(self, name: str) -> Reader:
        """The object that reads this column as numbers or labels."""
        source = self._as_it_stands(name)
        if isinstance(source, LinregError):
            raise source
        if isinstance(source, Values):
            self._check_length(name, len(source.column))
        return source

    def _as_it_stands(self, name: str) -> Reader | LinregError:
        """The column's source or its error, which later edits to the table cannot reach."""
        column, exact = self._columns[name], self._exact.get(name)
        if isinstance(column, Reader | LinregError):
            return column
        return exact if exact and column == exact.values() else Values(copied(column))

    def starts_with_text(self, name: str) -> bool:
        """Is the column's first value text? This is much quicker than reading all of it."""
        source = self._as_it_stands(name)
        return isinstance(source, Reader) and source.starts_with_text()

    def names_rows(self, name: str) -> bool:
        """Is this a text column in which no label occurs twice?"""
        variable = self.source(name).variable if self.starts_with_text(name) else None
        if not isinstance(variable, Labels):
            return False
        labels = [variable.labels[row] for row in variable.present()]
        # There must be two labels or more, and over half of the rows must have one.
        return len(set(labels)) == len(labels) and len(labels) > max(1, len(self) // 2)

    def holds_numbers(self, name: str) -> bool:
        """Is this a column of numbers, or meant to be, of which some cell is one?"""
        x = self.source(name).variable if self._is_usable(name) else None
        return isinstance(x, Numbers) and not x.logical and len(x.gaps) < len(self)

    def is_clean(self, name: str) -> bool:
        """Can the column be used as it is, with no fault such as text among its numbers?"""
        return self._is_usable(name) and not faults_in(self.source(name).variable.gaps)

    def check_index(self, values: Any, what: str) -> None:
        """Refuse a pandas series whose rows are not this table's, in this order.

        `what` names the series in the message. Anything but a series passes.
        """
        if not hasattr(values, "reindex"):  # only a pandas series has this
            return
        labels = [str(label) for label in values.index]
        own = [str(number) for number in self._numbers or range(len(self))]  # the table's index
        # Row names that came from Python, and not from a file, are the table's index.
        if self._numbers is None and not isinstance(self._row_names, Cells | None):
            own = self._names
        if labels in (own, self._names):
            return
        # A table with no index of its own refuses only its own rows in another order.
        has_index = self._numbers is not None or own is self._names
        if has_index or set(labels) in (set(own), set(self._names)):
            raise LinregError(
                f"{what} is a series whose index is not the table's, so its rows may be others. "
                "Give it the same index, in the same order. To pair the rows by position, give "
                "list(series)."
            )

    def place(self, row: int) -> str:
        """Where a user can find this row: on a file's line, or under its own label."""
        if self.lines is not None:
            return f"line {self.lines[row]}"
        if self._row_names is None:
            return f"row {self._numbers[row] if self._numbers else row + 1}"
        name = self._names[row]
        return f"row {name if name.isdecimal() else quoted(name)}"

    def totals(self, in_use: Collection[str]) -> list[int]:
        """The positions of the rows of a file that only sum up other rows.

        `in_use` names the columns that are added up if the file is too large to add up all.
        """
        if self.known_totals is not None or self.lines is None:
            return self.known_totals or []
        sources = {name: self.source(name) for name in self if self._is_usable(name)}
        from_file = {name: cells for name, cells in sources.items() if isinstance(cells, Cells)}
        added_up = frozenset(from_file if len(self) * len(from_file) <= SMALL else in_use)
        # Only a snapshot may reuse an earlier answer, since any other table may have been edited.
        if not self._is_snapshot or added_up not in self._totals:
            self._totals[added_up] = totals_rows(from_file, added_up, self._row_names, self.lines)
        return self._totals[added_up]

    # New tables from this one.

    def copy(self) -> Table:
        """A table that edits to this one cannot change. It shares the sources, so it is cheap."""
        table = Table({}, title=self.title, notes=self.notes)
        table._columns = {name: self._as_it_stands(name) for name in self}
        table._length, table._numbers, table._row_names = len(self), self._numbers, self._row_names
        table.lines, table.known_totals = self.lines, self.known_totals
        table.hint, table.undefined = self.hint, self.undefined
        return table

    def snapshot(self) -> Table:
        """A copy for a fit to keep. Nobody edits it, so each column is read only once."""
        if self._is_snapshot:
            return self
        table = self.copy()
        table._is_snapshot = True
        return table

    def take(self, rows: Sequence[int]) -> Table:
        """These rows, in this order, under the names that they have here."""
        table = self.copy()
        for name in filter(self._is_usable, self):
            table._columns[name] = table.source(name).take(rows)
        table._length, table._numbers = len(rows), None
        table._row_names = [self._names[row] for row in rows]
        if self.lines is not None:
            totals = set(self.totals(in_use=self.columns))
            table.lines = [self.lines[row] for row in rows]
            table.known_totals = [i for i, row in enumerate(rows) if row in totals]
        return table

    def put(self, name: str, variable: Variable) -> None:
        """Add or replace a column, keeping its exact values."""
        # First settle the totals rows and the row names, so that the new column cannot change them.
        self.known_totals = self.totals(in_use=self.columns)
        if self._row_names is None:
            self._row_names = self.row_names
        self._columns[name] = Computed(variable)

    def _check_length(self, name: str, size: int) -> None:
        if size != len(self):
            raise LinregError(
                f"Column {quoted(name)} has {counted(size, 'value')}, but the table has "
                f"{counted(len(self), 'row')}. Make them equal, with None for a missing value."
            )


def with_rows(data: Any) -> Table:
    """A snapshot of the caller's data, which must not be empty."""
    table = as_table(data).snapshot()
    if not len(table):
        raise LinregError("The table is empty. It has no rows. Give named columns of data.")
    return table


def _as_name(name: object) -> str:
    """A row's or a column's name as text. In a frame it may be a whole number."""
    if not (isinstance(name, str) or is_whole(name)):
        wanted = 'it as text. To choose rows by a condition, use subset(table, "x > 1")'
        raise wrong_argument("The name", name, wanted)
    return str(name)


def as_table(data: Any) -> Table:
    """A view of the caller's data, which is read but never changed."""
    return data if isinstance(data, Table) else Table(data, copy=False)
