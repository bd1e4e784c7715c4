"""Split a file's lines into cells, and take a first look at what they hold."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linreg.data.notation import MISSING_WORDS
from linreg.errors import LinregError, quoted

SPACES, WIDE_GAPS = " ", "  "  # cells are parted by any white space; by two or more spaces
# Such as 12, -1.5e3, $1,200 or 45 %.
_NUMBER = re.compile(r"[-+$£€ .,]*[0-9][-+0-9.,eE$£€% ]*")


class Record(NamedTuple):
    line: int  # where it starts
    cells: list[str]


def split(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    """The cells of each row. A quoted cell may hold delimiters and line ends.

    If `strict`, a quote that is out of place or never closed raises csv.Error.
    """
    if delimiter == WIDE_GAPS:
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    # Give each line its end back, so that a quoted cell which spans lines keeps it.
    lines = (_unescaped(x, delimiter) + "\n" if '\\"' in x else x + "\n" for x in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _unescaped(line: str, delimiter: str) -> str:
    """The line with each \\" changed to "", if that is how it writes a quote inside a cell.

    R's write.table does so. In other files, a quoted cell may simply end with a backslash.
    """
    if delimiter == SPACES:  # write.table uses spaces by default, so no evidence is needed
        return line.replace('\\"', '""')
    # A whole cell in quotes, such as "a ""b"" c", with a delimiter or the line's end on each side.
    d = re.escape(delimiter)
    quoted_cell = rf'(?<![^{d}]) *"(?:[^"]|"")*" *(?![^{d}])'

    # Make the change only if the line has quotes outside such cells before it, and none after it.
    doubled = line.replace('\\"', '""')
    is_mended = '"' in re.sub(quoted_cell, "", line) and '"' not in re.sub(quoted_cell, "", doubled)
    inside_a_cell = '"' in line[: line.index('\\"')]  # a quote opens before the first \"
    return doubled if is_mended and inside_a_cell else line


def records(lines: Iterable[str], delimiter: str, line: int) -> Iterator[Record]:
    """Each row's cells, with its line number. The first row is on `line`."""
    try:
        for cells in split(lines, delimiter):
            yield Record(line, [cell.strip(" \t\xa0") for cell in cells])
            line += 1 + "".join(cells).count("\n")
    except csv.Error:
        raise LinregError(
            f'A cell that starts on line {line} runs on and on. Look for a quote (") that is '
            "never closed, or name the delimiter with delimiter= (--delimiter)."
        ) from None


def used_width(cells: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    count = len(cells)
    while count and not cells[count - 1]:
        count -= 1
    return count


def looks_like_names(cells: list[str]) -> bool:
    """Does the row have neither a number nor a word for a missing one?"""
    return not any(looks_like_number(cell) or cell in MISSING_WORDS for cell in cells if cell)


def looks_like_number(cell: str) -> bool:
    """Is it a number, with either decimal mark and perhaps a currency or percent sign?"""
    return _NUMBER.fullmatch(cell) is not None


def second_table_error(header: Record, delimiter: str) -> LinregError:
    """The error for a line of names that starts a second table."""
    above = header.line - 1
    return LinregError(
        f"Line {header.line} starts a second table: {quoted(delimiter.join(header.cells))} is text "
        "among numbers. Keep one table in a file, or delete that line if the rows belong together. "
        f"To read only from there on, use skip={above} (--skip {above})."
    )
