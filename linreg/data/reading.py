"""Read a table from delimited text, as people, R, pandas and spreadsheets save it."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice, repeat

from linreg.data.cells import MISSING_WORDS, Cells, evident_mark, join
from linreg.data.layout import SAMPLE, SPACES, Layout, find_layout, is_number, records, used
from linreg.data.table import Table
from linreg.data.text import Source, read_text
from linreg.errors import LinregError, counted, quoted
from linreg.precision.column import BLOCK
from linreg.progress import working

Batch = tuple[Sequence[int], Iterable[str]]  # some rows' line numbers, and a block per column
_NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}


@working("Reading")
def read_csv(
    source: Source,
    *,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    missing: str | Iterable[str] | None = None,
    encoding: str = "utf-8",
) -> Table:
    r"""Read a path, an open file or an http(s) URL. The options settle what a file leaves open.

    delimiter   one character, "tab" or "space" (any run of spaces)
    decimal     "." or ","; the other one may then group thousands
    skip        how many lines are above the header
    missing     more words that mean missing; "" alone makes NA and the like ordinary labels
    encoding    such as "cp1252" or "utf-16"

    >>> import io
    >>> read_csv(io.StringIO("My results\n\nx;y\n1;2,5\n2;NA\n")).to_dict()
    {'x': [1, 2], 'y': [2.5, None]}
    """
    delimiter = _NAMED_DELIMITERS.get(delimiter or "", delimiter)
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
        raise LinregError(f"delimiter is {quoted(delimiter)}. Give one character, tab or space.")
    if decimal not in (None, ".", ","):
        raise LinregError(f"decimal is {quoted(decimal)}. Give '.' or ','.")
    if skip is not None and not (isinstance(skip, int) and 0 <= skip < 2**31):
        raise LinregError(f"skip is {quoted(skip)}. Give the number of lines above the header.")

    text = read_text(source, encoding)
    start = skip or 0
    first = next(chain.from_iterable(_chunks(text, start)), "").strip('" ')
    if first[:4].lower() == "sep=" and len(first) > 4:
        delimiter, start = delimiter or first[4], start + 1
    layout = find_layout(_sample(text, start), start + 1, delimiter, skipped=skip is not None)
    line, names = layout.header[0], _column_names(layout)

    has_commas = any("," in piece for piece in text)
    blocks: list[list[str]] = [[] for _ in names]
    lines = array("I")
    for numbers, batch in _batches(text, layout, names):
        lines.extend(numbers)
        for column, block in zip(blocks, batch, strict=True):
            column.append(block)
    if not lines:
        raise LinregError(f"The file has a header, on line {line}, but no rows. Add the data.")

    @cache
    def mark() -> str | None:
        """Semicolons suggest decimal commas, so there even 1.234 needs a witness."""
        if layout.delimiter == "," or not (layout.delimiter == ";" or has_commas):
            return "."
        marks = {evident_mark(column) for column in blocks} - {None}
        return marks.pop() if len(marks) == 1 else None if layout.delimiter == ";" else "."

    words = _missing_words(missing)
    table = _assemble(names, [Cells(b, words, decimal, mark) for b in blocks], lines, line)
    table.hint = (
        f" Line {line} was taken as the header. If that is wrong, delete any row of units, or say "
        "how many lines are above the header with skip= (--skip)."
    )
    return table


def _chunks(text: Iterable[str], skip: int) -> Iterator[list[str]]:
    """The lines after the first `skip`, a piece at a time."""
    for piece in text:
        lines = piece.split("\n")
        if skip < len(lines):
            yield lines[skip:]
        skip = max(0, skip - len(lines))


def _sample(text: list[str], skip: int) -> list[str]:
    lines, filled = [], 0
    for line in chain.from_iterable(_chunks(text, skip)):
        lines.append(line)
        filled += bool(line.strip(' \t,;"'))
        if filled == SAMPLE:
            break
    if not filled:
        raise LinregError("The file is empty. It needs a header line and rows of data.")
    return lines


def _column_names(layout: Layout) -> list[str]:
    """The header's cells. R's write.table gives its column of row names no cell at all."""
    line, names = layout.header
    if all(map(is_number, names[: used(names)])):
        raise LinregError(
            f"Line {line} holds numbers where the column names should be. Add a header line, or "
            "say how many lines are above it with skip= (--skip)."
        )
    return ["", *names] if layout.unnamed_first else names


def _batches(text: list[str], layout: Layout, names: list[str]) -> Iterator[Batch]:
    """The rows below the header, using up `text`. Plain lines are split in bulk."""
    delimiter, width = layout.delimiter, len(names)
    done = layout.header[0] + sum(name.count("\n") for name in names)
    text.reverse()
    chunks = _chunks((text.pop() for _ in range(len(text))), done)
    for lines in chunks:
        joined = delimiter.join(lines)
        if '"' in joined:  # a quoted cell may run on into the next chunk
            rest = chain(lines, chain.from_iterable(chunks))
            yield from _careful_batches(rest, done + 1, delimiter, names)
            return
        cells = joined.split(delimiter)
        regular = set(map(str.count, lines, repeat(delimiter))) == {width - 1}
        if regular and delimiter.strip(" ") and all(map(str.strip, cells[::width])):
            numbers = range(done + 1, done + 1 + len(lines))
            yield numbers, ("\n".join(cells[j::width]) for j in range(width))
        else:
            yield from _careful_batches(lines, done + 1, delimiter, names)
        done += len(lines)


def _careful_batches(
    lines: Iterable[str], first_line: int, delimiter: str, names: list[str]
) -> Iterator[Batch]:
    width, needed = len(names), used(names)
    found = records(lines, delimiter, first_line)
    while batch := list(islice(found, BLOCK)):
        batch = [(line, row) for line, row in batch if row and (row[0].strip() or used(row))]
        for line, row in batch:
            if len(row) != width:
                if len(row) < needed or used(row) > width:
                    raise _ragged(line, row, needed, delimiter)
                row[:] = (row + [""] * width)[:width]
        if batch:
            blocks = list(map(join, zip(*(row for _, row in batch), strict=True)))
            if any("\r" in block for block in blocks):
                _check_quotes(batch, delimiter, width)
            yield [line for line, _ in batch], blocks


def _ragged(line: int, row: list[str], width: int, delimiter: str) -> LinregError:
    return LinregError(
        f"Line {line} has {counted(len(row), 'cell')}, but the header has {width}: "
        f"{quoted(delimiter.join(row))}. Give each row a cell for each column, put quotes around "
        f"a cell that holds {quoted(delimiter)}, and delete any remarks. If the layout was "
        "misjudged, use delimiter= (--delimiter) or skip= (--skip)."
    )


def _check_quotes(batch: list[tuple[int, list[str]]], delimiter: str, width: int) -> None:
    """A quote that is never closed swallows the rows after it, and they would go unnoticed."""
    for line, row in batch:
        for inner in (piece for cell in row if "\n" in cell for piece in cell.split("\n")):
            cells = inner.split(delimiter)
            if len(cells) == width and any(map(is_number, cells)):
                raise LinregError(
                    f'A quote (") on line {line} is not closed, so the next rows have become part '
                    "of one cell. Close it or delete it."
                )


def _missing_words(missing: str | Iterable[str] | None) -> frozenset[str]:
    if missing is None:
        return MISSING_WORDS
    several = isinstance(missing, Iterable) and not isinstance(missing, str)
    words = frozenset(str(word).strip() for word in (missing if several else [missing]))
    return frozenset({""}) if words <= {""} else words | MISSING_WORDS


def _assemble(names: list[str], cells: list[Cells], lines: Sequence[int], line: int) -> Table:
    """Drop empty unnamed columns, set the row names aside, and mark names that occur twice."""
    columns: dict[str, Cells | LinregError] = {}
    row_names = None
    for j, (name, column) in enumerate(zip(names, cells, strict=True)):
        if not name and not any(block.strip() for block in column.blocks):
            continue
        if name in ("", "Unnamed: 0") and not columns and row_names is None:
            row_names = column
        elif name in columns:
            columns[name] = LinregError(
                f"Two columns on line {line} are named {quoted(name)}. Rename one of them."
            )
        else:
            columns[name or f"column {j + 1}"] = column
    return Table.of_cells(columns, row_names, lines)
