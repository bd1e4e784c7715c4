"""Which of a file's first lines is the header?

The last of those lines show how wide the rows are, and which columns hold numbers. The data starts
where the numbers do. The header is the line above it that names the most columns. If several do,
it is the first that is not a remark, so units and descriptions under it do not move it.

A wrong choice is never silent: the formula's names are not found, and the message says which line
was taken.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from linreg.data.notation import MISSING_WORDS
from linreg.data.records import Record, is_number, records, used

_DETAILS = ("author", "created", "exported", "generated", "source", "title")


class FirstLines:
    """The first lines, as they look when split at one delimiter."""

    def __init__(self, lines: list[str], first_line: int, delimiter: str) -> None:
        self.delimiter = delimiter
        self.text = dict(enumerate(lines, first_line))
        self.rows = [row for row in records(lines, delimiter, first_line) if any(row.cells)]
        self.rows = self.rows or [Record(first_line, [""])]

        later = [row.cells for row in self.rows[len(self.rows) // 2 :]]  # surely past any title
        self.width = Counter(map(len, later)).most_common(1)[0][0]
        regular = [cells for cells in later if len(cells) == self.width]
        columns = list(zip(*regular[-15:], strict=True))
        self.numeric = [j for j, column in enumerate(columns) if _mostly_numbers(column)]
        self.filled = [j for j, column in enumerate(columns) if 2 * column.count("") < len(column)]

    def is_data(self, cells: list[str]) -> bool:
        """Does the row have numbers where the numbers are?"""
        numbers = [cells[j] for j in self.numeric if j < len(cells)]
        if len(numbers) < len(self.numeric) or not any(numbers) or cells[0].endswith(":"):
            return False
        return all(cell in MISSING_WORDS or is_number(cell) for cell in numbers)

    def all_quoted(self, row: Record) -> bool:
        return self.text[row.line].count('"') >= 2 * len(row.cells)

    def is_quoted_text(self, row: Record) -> bool:
        """Is each cell in quotes, in a file that leaves its numbers without them?"""
        return self.all_quoted(row) and not any(map(self.all_quoted, self.rows[-2:]))

    def names_in(self, row: Record) -> list[str]:
        """The cells of a header. numpy writes it as a comment: # x y."""
        first, *others = row.cells
        if first == "#" and len(row.cells) > self.width:
            return others
        words = first.removeprefix("#").split()
        return [words[0], *others] if first.startswith("#") and len(words) == 1 else row.cells


def find_header(file: FirstLines) -> int:
    """The header's place among the rows. If there seems to be none, that of the first data."""
    if not file.numeric:  # then it is the first line that is more than a title of one cell
        for i, row in enumerate(file.rows):
            if used(row.cells) > 1 or file.all_quoted(row):
                return i if file.width > 1 else 0
        return 0

    start = _start_of_data(file)
    counts = [_columns_named(file, row) for row in file.rows[:start]]
    if not any(counts):
        return start - 1 if start and _may_be_only_name(file, file.rows[start - 1]) else start
    best = [i for i, count in enumerate(counts) if count == max(counts)]
    while _empty_line_between(file, file.rows[best[0]], file.rows[best[-1]]):
        best.pop(0)  # an empty line sets the titles apart
    return next((i for i in best if not _is_remark(file, file.rows[i])), best[-1])


def _start_of_data(file: FirstLines) -> int:
    """A detail such as "Rows,35" looks like data, but real data is followed by more of it."""
    is_data = [file.is_data(row.cells) for row in file.rows]
    for i, (this_row, next_row) in enumerate(pairwise([*is_data, True])):
        if this_row and next_row:
            return i
    return len(file.rows) // 2


def _columns_named(file: FirstLines, row: Record) -> int:
    """The first column is not counted, since a column of row names needs no name."""
    cells = file.names_in(row)
    if used(cells) > file.width + 1:
        return 0
    if len(cells) == file.width - 1 > 1 and file.all_quoted(row):  # as R's write.table has it
        cells = ["", *cells]
    places = [j for j in file.filled if 0 < j < len(cells)]
    if not file.is_quoted_text(row):
        places = [j for j in places if not (j in file.numeric and is_number(cells[j]))]
    return len({cells[j] for j in places} - MISSING_WORDS)


def _may_be_only_name(file: FirstLines, row: Record) -> bool:
    """Is there only one column of data, perhaps after row names, for this line to name?"""
    after_row_names = file.width == 2 and file.text[row.line].startswith(('"', " "))
    return file.filled == [0] or after_row_names


def _empty_line_between(file: FirstLines, a: Record, b: Record) -> bool:
    return not all(file.text[line].strip(' \t,;|"') for line in range(a.line, b.line))


def _is_remark(file: FirstLines, row: Record) -> bool:
    """A comment, a detail such as "Source,survey", or a sentence with commas in it."""
    first, last_line = row.cells[0].lower(), file.text[file.rows[-1].line]
    comment = first.startswith("#") and (first != "#" or file.delimiter.isspace())
    detail = first.endswith(":") or (first in _DETAILS and used(row.cells) == 2)
    sentence = file.delimiter == "," and ", " in file.text[row.line] and ", " not in last_line
    return comment or detail or sentence


def _mostly_numbers(cells: Iterable[str]) -> bool:
    present = [cell for cell in cells if cell not in MISSING_WORDS]
    return 2 * sum(map(is_number, present)) > len(present)
