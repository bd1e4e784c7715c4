"""What separates a file's cells, and which line is its header? The first lines tell us."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from linreg.data.cells import MISSING_WORDS
from linreg.errors import LinregError

SPACES, WIDE_GAPS = " ", "  "  # cells are parted by any white space; by two or more spaces
SAMPLE = 100  # lines with something on them
_LOOSE_NUMBER = re.compile(r"[-+$£€ .,]*[0-9][-+0-9.,eE$£€% ]*")
_UNITS = {
    "mm", "cm", "m", "km", "in", "ft", "miles", "mg", "g", "kg", "lb", "ml", "l", "%",
    "s", "sec", "min", "mins", "minutes", "h", "hours", "days", "years", "c", "°c", "usd", "$",
}  # fmt: skip
Record = tuple[int, list[str]]  # the line on which a row starts, and its cells


class Layout(NamedTuple):
    delimiter: str
    header: Record
    unnamed_first: bool  # do the rows start with a name that has no cell in the header?
    score: tuple[float, ...]  # how much like a table the lines look, split this way


def records(lines: Iterable[str], delimiter: str, first_line: int) -> Iterator[Record]:
    """Split lines into cells. A quoted cell may hold delimiters and line ends."""
    if delimiter == WIDE_GAPS:
        lines, delimiter = (re.sub(r"\s{2,}", "\t", line.strip()) for line in lines), "\t"
    elif delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    line = first_line
    try:
        for cells in reader:
            yield line, cells
            line = first_line + reader.line_num
    except csv.Error:
        raise LinregError(
            f'A cell that starts on line {line} runs on and on. Look for a quote (") that is '
            "never closed, or name the delimiter with delimiter= (--delimiter)."
        ) from None


def find_layout(lines: list[str], first_line: int, delimiter: str | None, skipped: bool) -> Layout:
    """Try each delimiter, and keep the one that makes the most regular table."""
    text = "".join(lines)
    choices = [d for d in ("\t", ";", ",", "|") if d in text] or [","]
    cells = [line.strip() for line in lines if line.strip()]
    if choices == [","] and "," not in cells[0] and all(map(_is_decimal_comma, cells[1:])):
        choices = [";"]  # one column of numbers such as 1,5
    layouts = [_try(lines, first_line, d, skipped) for d in ([delimiter] if delimiter else choices)]
    if not delimiter and not any(layout.score[0] for layout in layouts):
        layouts += [_try(lines, first_line, d, skipped) for d in (SPACES, WIDE_GAPS)]
    return max(layouts, key=lambda layout: layout.score)


def _try(lines: list[str], first_line: int, delimiter: str, skipped: bool) -> Layout:
    found = [
        (line, [c.strip() for c in row]) for line, row in records(lines, delimiter, first_line)
    ]
    found = [(line, row) for line, row in found if any(row)] or [(first_line, [""])]
    body = [row for _, row in found[len(found) // 2 :]]  # surely past any title
    width = Counter(map(len, body)).most_common(1)[0][0]
    top = 0 if skipped else _header(found, [row for row in body if len(row) == width])

    header, below = found[top][1], [row for _, row in found[top + 1 :]]
    regular = [row for row in below if len(row) == width]
    in_quotes = bool(below) and lines[found[top + 1][0] - first_line].lstrip().startswith('"')
    unnamed_first = _has_row_names(header, below, delimiter, in_quotes)
    fits = width > 1 and len(header) >= width - 1 and used(header) <= width
    fits = fits and (used(header) > 1 or len(header) == width or unnamed_first)
    tidy = fits and len(regular) >= 0.9 * len(below)
    # Split at its decimal commas, "16,08 2,5" looks regular too, but has no line of names.
    tidy = tidy and not (top and any(re.search(r"^\d+ | \d+$", name) for name in header[1:-1]))
    cells = [cell for row in regular[:5] for cell in row]
    share = sum(not cell or is_number(cell) for cell in cells) / max(1, len(cells))
    visible = delimiter not in (SPACES, WIDE_GAPS)
    score = (tidy and (visible or share > 0), fits and visible, width == 1, share)
    return Layout(delimiter, found[top], unnamed_first, score)


def _has_row_names(header: list[str], rows: list[list[str]], delimiter: str, quotes: bool) -> bool:
    """R's write.table gives every row one cell more than the header. So does an unquoted 1,5."""
    if not all(len(row) == len(header) + 1 for row in rows) or not any(row[-1] for row in rows):
        return False
    labels = [row[0] for row in rows]
    if len(set(labels)) < len(labels):
        return False
    if quotes or not any(map(is_number, labels)):
        return quotes or len(header) > 1
    if delimiter == ",":
        return len(header) > 1 and labels == [str(i + 1) for i in range(len(rows))]
    return all(label.isdecimal() for label in labels)


def _header(found: list[Record], body: list[list[str]]) -> int:
    """Of the rows above the first row of data, the one that looks most like a row of names."""
    body = body[-9:]
    width, filled = len(body[0]), max(map(used, body))
    numeric = [j for j in range(width) if 2 * sum(is_number(row[j]) for row in body) > len(body)]

    def is_data(row: list[str]) -> bool:
        complete = len(row) >= width and used(row) > numeric[-1] and not row[0].endswith(":")
        return complete and all(is_number(row[j]) or row[j] in MISSING_WORDS for j in numeric)

    values = {(j, cell) for row in body for j, cell in enumerate(row) if cell}

    def likeness(i: int) -> tuple[int, ...]:
        line, row = found[i]
        names = [cell for cell in row if cell]
        return (
            filled - 1 <= used(row) <= width,  # about as wide as the data
            min(filled - 1, len(row[1:]) - row[1:].count("")),  # few blanks
            not row[0].startswith("#") and not row[0].endswith(":"),  # not a remark
            -sum(is_number(cell) or cell[0] in "([?" for cell in names),  # not data
            not all(j < len(row) and row[j].lower() in _UNITS for j in numeric),
            len(set(names)) == len(names),
            -sum(pair in values for pair in enumerate(row)),  # no level from the rows below
            i + 1 < len(found) and found[i + 1][0] == line + 1,  # no empty line follows
            # A line such as "Author,Ann" fits above two columns. Above more, only prose does.
            0 if not numeric else i if filled <= 2 else -sum(" " in cell for cell in names),
        )

    # A detail such as "Rows,35" looks like data, but real data is followed by more of the same.
    pairs = (found[i : i + 2] for i in range(len(found)) if numeric)
    first = next((i for i, two in enumerate(pairs) if all(is_data(r) for _, r in two)), len(found))
    best = max(range(first if numeric else 1 + len(found) // 2), key=likeness, default=first)
    if first < len(found) and used(found[best][1]) < filled - 1:
        return first  # only titles are above it, so the names themselves are numbers
    same = (i for i in range(best) if found[i][1] == found[best][1])
    return next(same, best)  # if the header is repeated, the first one counts


def _is_decimal_comma(line: str) -> bool:
    return line in MISSING_WORDS or re.fullmatch(r"-?\d+(,\d+)?", line) is not None


def used(row: list[str]) -> int:
    """How many cells a row has, not counting empty ones at its end."""
    count = len(row)
    while count and not row[count - 1].strip():
        count -= 1
    return count


def is_number(cell: str) -> bool:
    """Loosely: with either decimal mark, and with or without a currency or percent sign."""
    return _LOOSE_NUMBER.fullmatch(cell) is not None
