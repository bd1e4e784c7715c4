"""Split the lines below the header into columns. Each row must have a cell for each column.

A block is some of a column's cells as one string, with one cell to a line: "2.5\\n3\\n4".
"""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from linreg.data.cells import join
from linreg.data.layout import Layout
from linreg.data.notation import MISSING_WORDS
from linreg.data.records import (
    SPACES,
    WIDE_GAPS,
    Record,
    looks_like_names,
    looks_like_number,
    records,
    second_table_error,
    split,
    used_width,
)
from linreg.errors import LinregError, counted, quoted
from linreg.precision.column import BLOCK

Batch = tuple[Sequence[int], Iterable[str]]  # some rows' line numbers, and a block per column


def batches(chunks: Iterator[list[str]], layout: Layout) -> Iterator[Batch]:
    """The rows below the header, a batch at a time. Each of the `chunks` is a list of lines.

    Chunks of regular lines are split in bulk, and any others row by row.
    """
    line = layout.first_line
    for lines in chunks:
        try:
            columns = _split_in_bulk(lines, layout)
        except csv.Error:  # a quoted cell may run on into the next chunk
            yield from _split_row_by_row(chain(lines, chain.from_iterable(chunks)), line, layout)
            return
        # A first cell that is empty may start an empty row, and the first name a second table.
        if columns and all(map(str.strip, columns[0])) and layout.names[0] not in columns[0]:
            yield range(line, line + len(lines)), map("\n".join, columns)
        else:
            yield from _split_row_by_row(lines, line, layout)
        line += len(lines)


def _split_in_bulk(lines: list[str], layout: Layout) -> Sequence[Sequence[str]] | None:
    """The columns of these lines, or None unless each line is one row of the right width."""
    delimiter, width = layout.delimiter, len(layout.names)
    text = _without_quotes(f"{delimiter}\n{delimiter}".join(lines), delimiter)
    if text is None:
        rows = list(split(lines, delimiter, strict=True))
        regular = len(rows) == len(lines) and set(map(len, rows)) == {width}
        return list(zip(*rows, strict=True)) if regular else None

    # Each line's end is now a cell of its own, and those must come at regular steps.
    # With two columns, the cells are x1, y1, a line end, x2, y2, and so on.
    cells, step = text.split(delimiter), width + 1
    if len(cells) != step * len(lines) - 1 or cells[width::step] != ["\n"] * (len(lines) - 1):
        return None
    return [cells[j::step] for j in range(width)]


def _without_quotes(text: str, delimiter: str) -> str | None:
    """The text without its quotes, or None if str.split would not then find its cells."""
    if delimiter == WIDE_GAPS:
        return None
    if delimiter == SPACES and ("\t" in text or "  " in f" {text} "):
        return None
    if '"' not in text:
        return text
    # Each pair of quotes must wrap a whole cell, with no delimiter or quote inside it.
    parts, padded = text.split('"'), delimiter + text + delimiter
    inside = parts[1::2]  # every second part is between quotes: b, in a,"b",c
    # If so, there are as many quotes just after a delimiter, and just before one, as pairs.
    wrapped = padded.count(delimiter + '"') == padded.count('"' + delimiter) == len(inside)
    is_plain = len(parts) % 2 == 1 and delimiter not in "".join(inside) and '\\"' not in text
    return "".join(parts) if wrapped and is_plain else None


def _split_row_by_row(lines: Iterable[str], first_line: int, layout: Layout) -> Iterator[Batch]:
    """Batches of checked rows, without the empty ones."""
    found = records(lines, layout.delimiter, first_line)
    while batch := list(islice(found, BLOCK)):
        _check_one_table(batch, layout)
        batch = [row for row in batch if any(row.cells)]
        if batch:
            _check_thousands(batch, layout)
            rows = [_padded(row, layout) for row in batch]
            blocks = list(map(join, zip(*rows, strict=True)))
            if any("\r" in block for block in blocks):  # \r marks a line end inside a cell
                _check_quotes(batch, layout)
            yield [row.line for row in batch], blocks


def _padded(row: Record, layout: Layout) -> list[str]:
    """The row's cells, one for each column. Only empty cells at its end are added or dropped."""
    cells, width = row.cells, len(layout.names)
    if len(cells) < used_width(layout.names) or any(cells[width:]):
        raise _wrong_width_error(row, layout)
    return cells[:width] + [""] * (width - len(cells))


def _check_thousands(batch: list[Record], layout: Layout) -> None:
    """Refuse a row that is too long because a number was split at its comma.

    If a row's last cell is empty, an unquoted 1,010 only seems to add a delimiter at its end.
    """
    longer = [row for row in batch if len(row.cells) > len(layout.names)]
    if not longer or not all(_may_have_split_number(row, layout) for row in longer):
        return
    # A cell such as the 010 of 1,010 is evidence of a split. So is it if only some rows are long.
    leading_zero = any(re.search(r"\d,0\d\d,", ",".join(row.cells)) for row in longer)
    if leading_zero or len(longer) < len(batch):
        raise _wrong_width_error(longer[0], layout)


def _may_have_split_number(row: Record, layout: Layout) -> bool:
    """Could two of the row's cells be one number, such as 1,010?"""
    return layout.delimiter == "," and bool(re.search(r"\b\d{1,3},\d{3}\b", ",".join(row.cells)))


def _wrong_width_error(row: Record, layout: Layout) -> LinregError:
    """The error for a row with too many or too few cells, with advice that fits it."""
    cells, delimiter, width = row.cells, layout.delimiter, len(layout.names)
    advice = "Give each row a cell for each column, and delete any remarks."
    if len(cells) > width:
        advice = f"Name each column, and put quotes around a cell that holds {quoted(delimiter)}."
    if len(cells) == used_width(cells) == width + 1:
        advice += (
            " If each row starts with its name, use row_names=True (--row-names). If the last "
            "column has no name, use row_names=False (--no-row-names)."
        )
        if _may_have_split_number(row, layout):
            advice += " Neither will do if a number such as 1,010 has been split."
    return LinregError(
        f"Line {row.line} has {counted(len(cells), 'cell')}, but the table has "
        f"{counted(used_width(layout.names), 'column')}: {quoted(delimiter.join(cells))}. {advice} "
        "If the layout was misjudged, use delimiter= (--delimiter) or skip= (--skip)."
    )


def _check_one_table(batch: list[Record], layout: Layout) -> None:
    """Refuse a second table below the first.

    It starts with the same header, or with a line of names between a gap and more numbers.
    """
    if not layout.numeric:
        return
    for i, row in enumerate(batch):
        if row.cells == layout.names:
            raise second_table_error(row, layout.delimiter)
        # A gap is a row that is empty, or has only a title in its first cell.
        follows_gap = i > 0 and used_width(batch[i - 1].cells) <= 1
        if follows_gap and used_width(row.cells) > 1 and i < len(batch) - 1:
            over_numbers = any(row.cells[j] for j in layout.numeric if j < len(row.cells))
            # Does it have names, with a number in the row below, as a header would?
            heads = looks_like_names(row.cells) and any(map(looks_like_number, batch[i + 1].cells))
            if heads and over_numbers and row.line > layout.first_line + 1:
                raise second_table_error(row, layout.delimiter)


def _check_quotes(batch: list[Record], layout: Layout) -> None:
    """Refuse a cell that holds whole rows, because its quote was never closed."""
    for line, row in batch:
        # A line inside a cell is a lost row if it has a row's width, and numbers where rows do.
        for inner in (piece for cell in row if "\n" in cell for piece in cell.split("\n")):
            cells = inner.split(layout.delimiter)
            if len(cells) != len(layout.names) or not any(map(looks_like_number, cells)):
                continue
            numbers = [cell for j, cell in enumerate(cells) if j in layout.numeric]
            if all(looks_like_number(cell) or cell in MISSING_WORDS for cell in numbers):
                raise LinregError(
                    f'A quote (") on line {line} is not closed, so the next rows have become part '
                    "of one cell. Close it or delete it."
                )
