"""Split the lines below the header into columns. Each row must have a cell for each column."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat

from linreg.data.cells import join
from linreg.data.layout import (
    Layout,
    Record,
    is_names,
    is_number,
    records,
    second_table,
    split,
    used,
)
from linreg.errors import LinregError, counted, quoted
from linreg.precision.column import BLOCK

Batch = tuple[Sequence[int], Iterable[str]]  # some rows' line numbers, and a block per column


def batches(chunks: Iterator[list[str]], layout: Layout) -> Iterator[Batch]:
    """Chunks of regular lines are split in bulk, and any others row by row."""
    line = layout.first_line
    for lines in chunks:
        try:
            columns = _in_bulk(lines, layout)
        except csv.Error:  # a quoted cell may run on into the next chunk
            yield from _row_by_row(chain(lines, chain.from_iterable(chunks)), line, layout)
            return
        # A first cell that is empty may start an empty row, and the first name a second table.
        if columns and all(map(str.strip, columns[0])) and layout.names[0] not in columns[0]:
            yield range(line, line + len(lines)), map("\n".join, columns)
        else:
            yield from _row_by_row(lines, line, layout)
        line += len(lines)


def _in_bulk(lines: list[str], layout: Layout) -> Sequence[Sequence[str]] | None:
    """The columns, if each line is one row of the right width."""
    delimiter, width = layout.delimiter, len(layout.names)
    joined = delimiter.join(lines)
    if '"' in joined or delimiter.startswith(" "):
        rows = list(split(lines, delimiter, strict=True))
        regular = len(rows) == len(lines) and set(map(len, rows)) == {width}
        return list(zip(*rows, strict=True)) if regular else None
    if set(map(str.count, lines, repeat(delimiter))) != {width - 1}:
        return None
    cells = joined.split(delimiter)
    return [cells[j::width] for j in range(width)]


def _row_by_row(lines: Iterable[str], first_line: int, layout: Layout) -> Iterator[Batch]:
    found = records(lines, layout.delimiter, first_line)
    while batch := list(islice(found, BLOCK)):
        _check_one_table(batch, layout)
        batch = [row for row in batch if any(row.cells)]
        if batch:
            rows = [_padded(row, layout) for row in batch]
            blocks = list(map(join, zip(*rows, strict=True)))
            if any("\r" in block for block in blocks):
                _check_quotes(batch, layout)
            yield [row.line for row in batch], blocks


def _padded(row: Record, layout: Layout) -> list[str]:
    """Only empty cells at the end of a row may be added or left out."""
    cells, width, needed = row.cells, len(layout.names), used(layout.names)
    if len(cells) == width:
        return cells
    if len(cells) >= needed and used(cells) <= width:
        return (cells + [""] * width)[:width]

    delimiter = layout.delimiter
    advice = "Give each row a cell for each column, and delete any remarks."
    if len(cells) > width:
        advice = f"Name each column, and put quotes around a cell that holds {quoted(delimiter)}."
    if len(cells) == width + 1 and layout.header_line:
        advice += (
            " If each row starts with its name, use row_names=True (--row-names). If the last "
            "column has no name, use row_names=False (--no-row-names)."
        )
        if delimiter == "," and re.search(r"\d,\d{3}\b", ",".join(cells)):
            advice += " Neither will do if a number such as 1,010 has been split."
    raise LinregError(
        f"Line {row.line} has {counted(len(cells), 'cell')}, but the table has "
        f"{counted(needed, 'column')}: {quoted(delimiter.join(cells))}. {advice} If the layout "
        "was misjudged, use delimiter= (--delimiter) or skip= (--skip)."
    )


def _check_one_table(batch: list[Record], layout: Layout) -> None:
    """A second table has the same header, or a line of names between a gap and more numbers."""
    if not layout.numeric:
        return
    for i, row in enumerate(batch):
        if row.cells == layout.names:
            raise second_table(row, layout.delimiter)
        if 0 < i < len(batch) - 1 and used(batch[i - 1].cells) <= 1 < used(row.cells):
            over_numbers = any(row.cells[j] for j in layout.numeric if j < len(row.cells))
            heads = is_names(row.cells) and any(map(is_number, batch[i + 1].cells))
            if heads and over_numbers and row.line > layout.first_line + 1:
                raise second_table(row, layout.delimiter)


def _check_quotes(batch: list[Record], layout: Layout) -> None:
    """A quote that is never closed swallows the rows after it, and they would go unnoticed."""
    for line, row in batch:
        for inner in (piece for cell in row if "\n" in cell for piece in cell.split("\n")):
            cells = inner.split(layout.delimiter)
            if len(cells) == len(layout.names) and any(is_number(cells[j]) for j in layout.numeric):
                raise LinregError(
                    f'A quote (") on line {line} is not closed, so the next rows have become part '
                    "of one cell. Close it or delete it."
                )
