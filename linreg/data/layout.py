"""What separates a file's cells, and which line is its header? The first lines tell us.

1. The delimiter is the first of tab, semicolon, bar, comma and spaces that gives a header as wide
   as the rows. What is inside quotes does not count.
2. The data starts where the columns of numbers start. The header is the line above it that names
   the most columns. If several do, it is the first, so units and descriptions do not move it.
3. A row's first cell is its name only on evidence: the header has an empty cell there, or it is
   one cell short and both it and the rows' names are in quotes, as R's write.table has them.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from linreg.data.notation import MISSING_WORDS
from linreg.errors import LinregError, counted, quoted

SPACES, WIDE_GAPS = " ", "  "  # cells are parted by any white space; by two or more spaces
ONE_COLUMN = "\x1f"  # a delimiter that no line has
_NUMBER = re.compile(r"[-+$£€ .,]*[0-9][-+0-9.,eE$£€% ]*")
_IN_QUOTES = r'(?<![^\s,;|])"(?:[^"]|""|(?<=\\)")*?"(?![^\s,;|])'
_DETAILS = ("author", "created", "exported", "generated", "source", "title")


class Record(NamedTuple):
    line: int  # where it starts
    cells: list[str]


class Options(NamedTuple):
    """What the user has said about the layout."""

    delimiter: str | None
    skip: int | None
    header: bool
    names: list[str] | None
    row_names: bool | None


class Layout(NamedTuple):
    delimiter: str
    names: list[str]  # one for each cell of a row, and "" where there is none
    header_line: int | None
    first_line: int  # the rows start here
    numeric: list[int]  # the columns that hold numbers
    notes: list[str]
    decimal: str | None = None  # the likely decimal mark: R's write.csv2 has commas


def split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    """Split lines into cells. A quoted cell may hold delimiters and line ends."""
    if delimiter == WIDE_GAPS:
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    lines = (_unescaped(x, delimiter) + "\n" if '\\"' in x else x + "\n" for x in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _unescaped(line: str, delimiter: str) -> str:
    """R's write.table writes a quote inside a cell as \\", where others write ""."""
    d = re.escape(delimiter)
    whole_cells = rf'(?<![^{d}]) *"(?:[^"]|"")*" *(?![^{d}])'
    doubled = line.replace('\\"', '""')
    only_way = '"' in re.sub(whole_cells, "", line) and '"' not in re.sub(whole_cells, "", doubled)
    inside_a_cell = '"' in line[: line.index('\\"')]
    return doubled if (only_way and inside_a_cell) or delimiter == SPACES else line


def records(lines: Iterable[str], delimiter: str, line: int) -> Iterator[Record]:
    """Each row's cells, with its line. The first is on `line`."""
    try:
        for cells in split(lines, delimiter):
            yield Record(line, [cell.strip(" \t\xa0") for cell in cells])
            line += 1 + "".join(cells).count("\n")
    except csv.Error:
        raise LinregError(
            f'A cell that starts on line {line} runs on and on. Look for a quote (") that is '
            "never closed, or name the delimiter with delimiter= (--delimiter)."
        ) from None


def find_layout(lines: list[str], first_line: int, options: Options) -> Layout:
    """The layout of a file that starts with these lines."""
    if options.delimiter:
        return _Reading(lines, first_line, options.delimiter, options).layout()
    text = "\n".join(lines).replace(",\t", ",").replace(";\t", ";")
    unquoted = re.sub(_IN_QUOTES, "q", text) if '"' in text else text
    visible = [delimiter for delimiter in "\t;|," if delimiter in unquoted]
    first, *rest = unquoted.strip().split("\n")
    if options.header and visible == [","] and "," not in first and _one_number_each(rest):
        visible = []  # the commas are decimal marks

    readings = []
    for delimiter in [*visible, SPACES, WIDE_GAPS]:
        reading = _Reading(lines, first_line, delimiter, options)
        if delimiter in visible or reading.numeric or unquoted.lstrip().startswith(("q ", "q\n")):
            if reading.fits() and (delimiter in visible or reading.is_regular()):
                return reading.layout()
            readings.append(reading)

    # Something is wrong with the file. Go on with a likely delimiter, to be able to say what.
    for reading in readings:
        one_name = reading.delimiter in (SPACES, WIDE_GAPS) and " " not in first.strip()
        if reading.width > 1 and not (one_name and len(reading.numeric) < reading.width):
            return reading.layout()
    return _Reading(lines, first_line, ONE_COLUMN, options).layout()


def _one_number_each(lines: list[str]) -> bool:
    return all(x in MISSING_WORDS or re.fullmatch(r"-?\d+(,\d+)?", x.strip()) for x in lines)


class _Reading:
    """The first lines, as they look when split at one delimiter."""

    def __init__(self, lines: list[str], first_line: int, delimiter: str, options: Options) -> None:
        self.delimiter, self.options = delimiter, options
        self.text = dict(enumerate(lines, first_line))
        self.rows = [row for row in records(lines, delimiter, first_line) if any(row.cells)]
        self.rows = self.rows or [Record(first_line, [""])]

        last = [row.cells for row in self.rows[len(self.rows) // 2 :]]  # surely past any title
        self.width = Counter(map(len, last)).most_common(1)[0][0]
        columns = list(
            zip(*[cells for cells in last if len(cells) == self.width][-15:], strict=True)
        )
        self.numeric = [j for j, column in enumerate(columns) if _mostly_numbers(column)]
        self.filled = [j for j, column in enumerate(columns) if 2 * column.count("") < len(column)]

        self.top = self._find_header() if options.header and options.skip is None else 0
        self.header = self._without_hash(self.rows[self.top].cells)
        self.body = self.rows[self.top + 1 :] if options.header else self.rows

    def fits(self) -> bool:
        """Is the header as wide as the rows?"""
        if self.width == 1 or (self.top and not self.numeric):
            return False
        names = self.options.names or self.header
        if self._lacks_first_name():
            return True
        covered = max(self.filled, default=0) < len(names)
        return covered and len(names) > 1 and used(names) <= self.width and not self._is_headless()

    def is_regular(self) -> bool:
        return all(len(row.cells) == self.width for row in self.body)

    def layout(self) -> Layout:
        line, options = self.rows[self.top].line, self.options
        shift = [""] if self._lacks_first_name() else []
        if not options.header:
            self._check_no_header()
            names = options.names or [f"V{j + 1}" for j in range(self.width)]
            return Layout(self.delimiter, shift + names, None, line, self.numeric, [])
        if self._is_headless():
            raise self._headless()
        names = shift + self.header
        if options.row_names is False and len(names) == self.width - 1:
            names.append("")
        after = line + 1 + "".join(self.header).count("\n")
        layout = Layout(self.delimiter, names, line, after, self.numeric, self._skipped())
        is_csv2 = self.text[line].startswith('"";"') and self._is_quoted_text(self.rows[self.top])
        return layout._replace(decimal=",") if is_csv2 else layout

    # The header.

    def _find_header(self) -> int:
        if not self.numeric and self._all_quoted(self.rows[0]):
            return 0
        if not self.numeric:
            wide = (
                i for i, row in enumerate(self.rows) if used(row.cells) > min(1, self.width - 1)
            )
            return next(wide, 0)
        # A detail such as "Rows,35" looks like data, but real data is followed by more of it.
        is_data = [self._is_data(row.cells) for row in self.rows] + [True]
        start = next(
            (i for i, two in enumerate(pairwise(is_data)) if all(two)), len(self.rows) // 2
        )
        counts = [self._columns_named(row) for row in self.rows[:start]]
        if not any(counts):
            return start - 1 if start and self._may_be_only_name(start - 1) else start

        best = [i for i, count in enumerate(counts) if count == max(counts)]
        while not self._are_adjacent(best[0], best[-1]):  # an empty line ends the titles
            best.pop(0)
        return next((i for i in best if not self._is_remark(i)), best[-1])

    def _may_be_only_name(self, i: int) -> bool:
        """Is there only one column of data, perhaps after row names, for this line to name?"""
        if self.filled == [0]:
            return True
        set_apart = self.text[self.rows[i].line].startswith(('"', " "))
        return self.width == 2 and bool(set_apart or self.options.row_names)

    def _is_data(self, cells: list[str]) -> bool:
        numbers = [cells[j] for j in self.numeric if j < len(cells)]
        if len(numbers) < len(self.numeric) or not any(numbers) or cells[0].endswith(":"):
            return False
        return all(cell in MISSING_WORDS or is_number(cell) for cell in numbers)

    def _columns_named(self, row: Record) -> int:
        """The first column is not counted, since a column of row names needs no name."""
        cells = self._without_hash(row.cells)
        if used(cells) > self.width + 1:
            return 0
        if len(cells) == self.width - 1 > 1 and self._all_quoted(row):
            cells = ["", *cells]
        places = [j for j in self.filled if 0 < j < len(cells)]
        if not self._is_quoted_text(row):
            places = [j for j in places if not (j in self.numeric and is_number(cells[j]))]
        return len({cells[j] for j in places} - MISSING_WORDS)

    def _are_adjacent(self, i: int, k: int) -> bool:
        between = range(self.rows[i].line, self.rows[k].line)
        return all(self.text[line].strip(' \t,;|"') for line in between)

    def _is_remark(self, i: int) -> bool:
        """A comment, a detail such as "Author,Ann", or a sentence with commas in it."""
        line, cells = self.rows[i]
        prose = ", " in self.text[line] and ", " not in self.text[self.rows[-1].line]
        first = cells[0].lower()
        detail = first.endswith(":") or (first in _DETAILS and used(cells) == 2)
        return first.startswith("#") or detail or (prose and self.delimiter == ",")

    def _without_hash(self, cells: list[str]) -> list[str]:
        """numpy writes its header as a comment: # x y."""
        if cells[0] == "#" and len(cells) > self.width:
            return cells[1:]
        words = cells[0].removeprefix("#").split()
        return [words[0], *cells[1:]] if cells[0].startswith("#") and len(words) == 1 else cells

    def _has_numbers_for_names(self) -> bool:
        """Does the header look like a row of data, with nothing to show that it is not one?"""
        header = self.header
        over_row_names = not header[0] and 0 in self.filled
        if over_row_names or self._is_quoted_text(self.rows[self.top]):
            return False
        return self.options.header and any(map(is_number, header)) and self._is_data(header)

    def _is_headless(self) -> bool:
        """After a first name, the others may be whole numbers that rise, as years do."""
        if not self._has_numbers_for_names():
            return False
        numbers = [name for name in self.header if is_number(name)]
        if self.options.skip is not None:
            return len(numbers) == used(self.header)
        whole = all(name.isdecimal() and len(name) < 9 for name in numbers)
        rising = whole and all(int(a) < int(b) for a, b in pairwise(numbers))
        return is_number(self.header[0]) or not rising

    def _all_quoted(self, row: Record) -> bool:
        return self.text[row.line].count('"') >= 2 * len(row.cells)

    def _is_quoted_text(self, row: Record) -> bool:
        """Is each cell in quotes, in a file that leaves its numbers without them?"""
        return self._all_quoted(row) and not any(map(self._all_quoted, self.rows[-2:]))

    def _lacks_first_name(self) -> bool:
        """Do the rows start with a name that has no cell in the header?"""
        names = self.options.names or self.header
        if len(names) != self.width - 1 or not self.body:
            return False
        if self.options.row_names is not None or not self.options.header:
            return bool(self.options.row_names)
        firsts = [row.cells[0] for row in self.body]
        if len(set(firsts)) < len(firsts) or self.width - 1 not in self.filled:
            return False
        header, *rows = (self.text[row.line] for row in [self.rows[self.top], *self.body])
        if self.delimiter in (SPACES, WIDE_GAPS) and header.startswith(" "):
            # A printed table leaves the space above its row names empty.
            return not header[: rows[-1].find(firsts[-1]) + len(firsts[-1])].strip()
        return all(line.lstrip().startswith('"') for line in [header, *rows])

    # What to tell the user.

    def _skipped(self) -> list[str]:
        """Report the lines above the header, unless they are a table themselves."""
        above, line = self.rows[: self.top], self.rows[self.top].line
        for names, row in pairwise(earlier.cells for earlier in above):
            numbers = sum(map(is_number, row))
            shared = set(names) & set(self.header) - {""}
            if used(names) > 1 and numbers and (shared or (numbers > 1 and is_names(names))):
                raise second_table(self.rows[self.top], self.delimiter)
        notes = []
        if above:
            notes.append(
                f"Skipped {counted(len(above), 'line')} above the header on line {line}, "
                f"starting with {quoted(self.text[above[0].line].strip(self.delimiter))}."
            )
        if self._has_numbers_for_names():
            notes.append(f"The numbers on line {line} were taken as the columns' names.")
        return notes

    def _headless(self) -> LinregError:
        line = self.rows[self.top].line
        between = "spaces" if self.delimiter in (SPACES, WIDE_GAPS) else quoted(self.delimiter)
        advice = "Add a header line"
        if self.top:
            advice = (
                f"Line {self.rows[self.top - 1].line} is no header, as it does not have "
                f"{counted(self.width, 'name')} with {between} between them. Write them so"
            )
        skip = f" and skip={line - 1} (--skip {line - 1})" if line > 1 else ""
        return LinregError(
            f"Line {line} holds numbers where the column names should be. {advice}, or use "
            f"header=False (--no-header) or names= (--names a,b){skip}. "
            f"If these numbers are the names, give them with names= and skip={line}."
        )

    def _check_no_header(self) -> None:
        line, cells = self.rows[0]
        if self.options.skip is None and self.numeric and is_names(cells):
            start = next((row.line for row in self.rows if self._is_data(row.cells)), line + 1)
            raise LinregError(
                f"Line {line} holds text, but header=False (--no-header) or names= (--names) says "
                f"that the data starts there. Add skip={start - 1} (--skip {start - 1})."
            )
        names = self.options.names
        fewest = max(self.filled, default=0) + 1
        if names and not fewest <= len(names) <= self.width and not self._lacks_first_name():
            raise LinregError(
                f"names= (--names) has {counted(len(names), 'name')}, but the rows have "
                f"{counted(self.width, 'cell')}. Give one name for each."
            )


def second_table(header: Record, delimiter: str) -> LinregError:
    above = header.line - 1
    return LinregError(
        f"Line {header.line} starts a second table: {quoted(delimiter.join(header.cells))} is text "
        "among numbers. Keep one table in a file, or delete that line if the rows belong together. "
        f"To read only from there on, use skip={above} (--skip {above})."
    )


def _mostly_numbers(cells: Iterable[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING_WORDS]
    return 2 * sum(map(is_number, present)) > len(present)


def used(cells: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    count = len(cells)
    while count and not cells[count - 1]:
        count -= 1
    return count


def is_names(cells: list[str]) -> bool:
    """Does the row have neither a number nor a word for a missing one?"""
    return not any(is_number(cell) or cell in MISSING_WORDS for cell in cells if cell)


def is_number(cell: str) -> bool:
    """Loosely: with either decimal mark, and with or without a currency or percent sign."""
    return _NUMBER.fullmatch(cell) is not None
