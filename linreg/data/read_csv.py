"""Read a table from delimited text, as people, R, pandas and spreadsheets save it."""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from linreg.data.body import batches
from linreg.data.cells import Cells
from linreg.data.header import count_opening_comments
from linreg.data.layout import Layout, Options, find_layout, saved_layout
from linreg.data.notation import MISSING_WORDS, Conventions, decimal_mark
from linreg.data.records import SPACES
from linreg.data.saved_text import unescape_formulas
from linreg.data.sources import Source, consume, read_text
from linreg.data.table import FileColumns, Table
from linreg.errors import LinregError, is_list, is_number, is_whole, quoted, wrong_argument
from linreg.public import public

SAMPLE = 100  # so many lines, with something on them, decide the layout
MOST_COMMENTS = 1000  # so many lines of comments may come before those
_NAMED_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": SPACES, "comma": ",", "semicolon": ";"}
_OTHER_LIBRARIES_KEYWORDS = {
    "sep": "Write delimiter=.",
    "dec": "Write decimal=.",
    "skiprows": "Write skip=.",
    "na_values": "Write missing=.",
    "na_strings": "Write missing=.",
    "col_names": "Write names=.",
    "index_col": "If each row starts with its name, write row_names=True.",
    "stringsAsFactors": "Leave it out: a column of text is always a factor.",
}


@public("Reading", _OTHER_LIBRARIES_KEYWORDS)
def read_csv(
    source: Source,
    *,
    delimiter: str | None = None,
    decimal: str | None = None,
    skip: int | None = None,
    header: bool = True,
    names: str | Iterable[str] | None = None,
    row_names: bool | None = None,
    missing: str | Iterable[str] | None = None,
    keep_totals: bool = False,
    encoding: str = "utf-8",
) -> Table:
    r"""Read a path, an open file or an http(s) URL. The options settle what a file leaves open.

    delimiter     one character, "tab" or "space" (any run of spaces)
    decimal       "." or ","; the other one may then group thousands
    skip          how many lines are above the header, or above the data if there is no header
    header        False if there is none: the columns are then V1, V2, ...
    names         the names of the columns, for a file with no header
    row_names     True if each row starts with its name, and False if it does not
    missing       more words that mean missing; "" alone makes NA and the like ordinary labels
    keep_totals   True if rows that look like totals or averages are real data
    encoding      such as "cp1252" or "utf-16"

    >>> import io
    >>> read_csv(io.StringIO("My results\n\nx;y\n1;2,5\n2;NA\n")).to_dict()
    {'x': [1, 2], 'y': [2.5, None]}
    """
    delimiter = _NAMED_DELIMITERS.get(str(delimiter), delimiter)
    options = Options(delimiter, skip, header, _given_names(names), row_names)
    _check_options(options, decimal, keep_totals)
    text = unescape_formulas(read_text(source, encoding))
    layout = _layout(text, options._replace(header=header and names is None))

    blocks, lines = _read_body(text, layout)
    mark = decimal or decimal_mark(blocks, layout.delimiter) or layout.decimal
    notation = Conventions(_missing_words(missing), mark, stated=bool(decimal), in_file=True)
    row_names = layout.row_names if row_names is None else row_names
    table = _assemble(layout, [Cells(some, notation) for some in blocks], lines, row_names)
    if keep_totals:
        table.known_totals = []
    return table


def _read_body(text: list[str], layout: Layout) -> tuple[list[list[str]], Sequence[int]]:
    """Each column's blocks of cells, and each row's line number. This empties `text`."""
    blocks: list[list[str]] = [[] for _ in layout.names]
    lines = array("I")  # this takes a tenth of the memory of a list
    for numbers, batch in batches(_chunks(consume(text), layout.first_line - 1), layout):
        lines.extend(numbers)
        for column, block in zip(blocks, batch, strict=True):
            column.append(block)
    if not lines:
        line = layout.header_line
        raise LinregError(f"The file has a header, on line {line}, but no rows. Add the data.")
    return blocks, lines


def _check_options(options: Options, decimal: object, keep_totals: object) -> None:
    """Refuse an option of read_csv that has the wrong type or an impossible value."""
    delimiter, skip = options.delimiter, options.skip
    one_character = isinstance(delimiter, str) and len(delimiter) == 1
    if delimiter is not None and (not one_character or delimiter in '"\r\n\0'):
        raise LinregError(f"delimiter is {quoted(delimiter)}. Give one character, tab or space.")
    if decimal is not None and str(decimal) not in (".", ","):
        raise LinregError(f'decimal is {quoted(decimal)}. Give "." or ",".')
    if skip is not None and not (is_whole(skip) and 0 <= int(skip) < 2**31):
        raise LinregError(f"skip is {quoted(skip)}. Give the number of lines above the header.")
    switches = {"header": options.header, "keep_totals": keep_totals}
    if options.row_names is not None:
        switches["row_names"] = options.row_names
    for name, value in switches.items():
        if not isinstance(value, bool):
            raise LinregError(f"{name} is {quoted(value)}. Give True or False.")


def _given_names(names: str | Iterable[str] | None) -> list[str] | None:
    """The option names= as a checked list."""
    if names is None:
        return None
    given = names.split(",") if isinstance(names, str) else names
    result = [str(name).strip() for name in given] if isinstance(given, Iterable) else []
    if not result or not all(result) or len(set(result)) < len(result):
        raise LinregError(f"names is {quoted(names)}. Give each column a name of its own.")
    return result


def _missing_words(missing: str | Iterable[str] | None) -> frozenset[str]:
    """The words that mean missing, given the option missing=."""
    if missing is None:
        return MISSING_WORDS
    given = list(missing) if is_list(missing) or isinstance(missing, set | frozenset) else [missing]
    if not all(isinstance(word, str) or is_number(word) for word in given):
        raise wrong_argument("missing", missing, "a word or a list of words, such as ['.', '-99']")
    words = frozenset(str(word).strip() for word in given)
    return frozenset({""}) if words <= {""} else words | MISSING_WORDS


def _chunks(text: Iterable[str], skip: int) -> Iterator[list[str]]:
    """The lines after the first `skip`, a piece at a time."""
    for piece in text:
        lines = piece.split("\n")
        if skip < len(lines):
            yield lines[skip:]
        skip = max(0, skip - len(lines))


def _lines(text: list[str], skip: int) -> Iterator[str]:
    """The lines after the first `skip`, one at a time."""
    return chain.from_iterable(_chunks(text, skip))


def _layout(text: list[str], options: Options) -> Layout:
    """The file's layout, judged from its first lines."""
    may_be_saved = options.header and options.delimiter in (None, ",") and not options.skip
    top = list(islice(_lines(text, 0), SAMPLE))
    if may_be_saved and (layout := saved_layout(top)):
        return layout
    start = options.skip or 0
    first = next(_lines(text, start), "").strip('" ')
    if first[:4].lower() == "sep=" and len(first) > 4:  # Excel's way to name the delimiter
        options, start = options._replace(delimiter=options.delimiter or first[4]), start + 1

    # Take the opening comments, and then SAMPLE lines that have something on them.
    comments = count_opening_comments(islice(_lines(text, start), MOST_COMMENTS))
    lines, filled = [], 0
    for line in _lines(text, start):
        lines.append(line)
        if line.strip(' \t,;"'):
            filled += 1
        if filled == comments + SAMPLE:
            break
    if not filled and options.skip:
        raise LinregError(f"The file is empty after line {options.skip}. Lower skip= (--skip).")
    if not filled:
        raise LinregError("The file is empty. It needs a header line and rows of data.")
    return find_layout(lines, start + 1, options)


def _assemble(
    layout: Layout, cells: list[Cells], lines: Sequence[int], has_row_names: bool | None
) -> Table:
    """The Table of these columns.

    `lines` has each row's line number. If `has_row_names` is None, a first column with no name is
    taken as the row names.

    Row names are set aside, remarks beside the table are left out, and a repeated name is marked.
    """
    columns: FileColumns = {}
    row_names, notes = None, list(layout.notes)
    for j, (name, column) in enumerate(zip(layout.names, cells, strict=True)):
        name = name.strip()
        filled = len(lines) if name else _count_filled(column)  # a named column is always kept
        is_first = not columns and row_names is None
        unnamed = name in ("", "Unnamed: 0")  # the second is from pandas
        if not filled:
            continue
        if not name and not is_first and layout.delimiter == ",":
            _check_not_thousands(cells[j - 1], column, lines, j)
        if not name and 2 * filled <= len(lines):
            notes.append(f"Skipped column {j + 1}, which has no name and is mostly empty.")
        elif is_first and (unnamed if has_row_names is None else has_row_names):
            row_names = column
        elif name in columns:
            columns[name] = LinregError(
                f"Two columns on line {layout.header_line} are named {quoted(name)}. "
                "Rename one of them."
            )
        else:
            columns[name or f"column {j + 1}"] = column
            if not name:
                notes.append(f"Column {j + 1} has no name, so it is called 'column {j + 1}'.")

    table = Table.of_cells(columns, row_names, lines)
    table.notes = notes
    if layout.header_line:
        table.hint = (
            f" Line {layout.header_line} was taken as the header. If that is wrong, say how many "
            "lines are above the header with skip= (--skip), or that there is none with "
            "header=False (--no-header)."
        )
    return table


def _check_not_thousands(before: Cells, unnamed: Cells, lines: Sequence[int], j: int) -> None:
    """Refuse an unnamed column that may hold the ends of numbers such as 1,476.

    `j` is its position, from 0, and `before` is the column on its left.
    """
    rows, first, second = unnamed.labels.present(), before.labels.labels, unnamed.labels.labels
    joined = [f"{first[row]},{second[row]}" for row in rows]
    if joined and all(re.fullmatch(r"-?\d{1,3},\d{3}(\.\d+)?", text) for text in joined):
        raise LinregError(
            f"On line {lines[rows[0]]}, {joined[0]} may be one number, split into column {j + 1}, "
            "which has no name. Put quotes around such numbers, or give that column a name."
        )


def _count_filled(column: Cells) -> int:
    """How many cells are not empty."""
    return sum(1 for block in column.blocks for cell in block.split("\n") if cell.strip())
