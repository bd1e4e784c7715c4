"""Which of a file's first lines is the header?

The last of those lines show how wide the rows are, and which columns hold numbers. The data starts
where the numbers do. The header is the line above it that names the most columns. If several do,
it is the first that is not a remark, so units and descriptions under it do not move it.

A comment is a line above the data that starts with #. It can be the header only if it has one word
for each column, as numpy's "# x y" does. Otherwise it is evidence of nothing.

A wrong choice is never silent: the formula's names are not found, and the message says which line
was taken.
"""

from collections import Counter
from collections.abc import Iterable

from linreg.data.notation import MISSING_WORDS
from linreg.data.records import SPACES, Record, looks_like_number, records, used_width

_DETAILS = ("author", "created", "exported", "generated", "source", "title")


class FirstLines:
    """The first lines, as they look when split at one delimiter.

    `rows` are those that are not empty, and `text` has each line by its number. `width` is the
    usual count of cells. `numeric` and `filled` list the columns that are mostly numbers, and
    mostly not empty. `start` is the position in `rows` where the data starts.
    """

    def __init__(self, lines: list[str], first_line: int, delimiter: str) -> None:
        self.delimiter = delimiter
        self.text = dict(enumerate(lines, first_line))
        top = count_opening_comments(lines)
        opening: list[Record] = []
        for i in range(top):  # one by one, so that a quote in one cannot run on into the table
            opening += records([lines[i]], delimiter, first_line + i)
        rest = [row for row in records(lines[top:], delimiter, first_line + top) if any(row.cells)]
        rest = rest or [Record(first_line + top, [""])]
        self.rows = [row for row in opening if any(row.cells)] + rest

        # The later rows show the table's width, and which columns are numeric or mostly filled.
        table = rest if len(rest) > 1 else self.rows
        later = [row.cells for row in table[len(table) // 2 :]]  # surely past any title
        self.width = Counter(map(len, later)).most_common(1)[0][0]
        regular = [cells for cells in later if len(cells) == self.width]
        columns = list(zip(*regular[-15:], strict=True))
        self.numeric = [j for j, column in enumerate(columns) if _mostly_numbers(column)]
        self.filled = [j for j, column in enumerate(columns) if 2 * column.count("") < len(column)]
        self.start = _start_of_data(self)
        self.comments = [row for row in self.rows[: self.start] if self.starts_with_hash(row)]

    def starts_with_hash(self, row: Record) -> bool:
        """Does the line start as a comment does? In #,x,y the # is a whole cell, and so a name."""
        is_cell = row.cells[0] == "#" and len(row.cells) > 1 and SPACES not in self.delimiter
        return self.text[row.line].lstrip().startswith("#") and not is_cell

    def is_data(self, cells: list[str]) -> bool:
        """Does the row have numbers where the numbers are?"""
        numbers = [cells[j] for j in self.numeric if j < len(cells)]
        if len(numbers) < len(self.numeric) or not any(numbers) or cells[0].endswith(":"):
            return False
        return all(cell in MISSING_WORDS or looks_like_number(cell) for cell in numbers)

    def all_quoted(self, row: Record) -> bool:
        """Has the row's line enough quotes for every cell to be in them?"""
        return self.text[row.line].count('"') >= 2 * len(row.cells)

    def is_quoted_text(self, row: Record) -> bool:
        """Is each cell in quotes, in a file that leaves its numbers without them?"""
        return self.all_quoted(row) and not any(map(self.all_quoted, self.rows[-2:]))

    def names_in(self, row: Record) -> list[str]:
        """The names that the row would give as a header, without the # of numpy's "# x y"."""
        first, *others = row.cells
        if SPACES in self.delimiter and self.starts_with_hash(row):
            return self._words(row)
        if first == "#" and self.delimiter == "\t" and len(others) == self.width:  # a cell too many
            return others
        # In "# x,y" the first name is x. In "# of cars,price" the # is part of the name.
        words = first.lstrip("#").split()
        return [words[0], *others] if self.starts_with_hash(row) and len(words) == 1 else row.cells

    def may_be_header(self, row: Record) -> bool:
        """Could this row be the header? A comment can only if it has a name for each column."""
        if row not in self.comments:
            return True
        if SPACES in self.delimiter or self.width == 1:
            return used_width(self._words(row)) == self.width
        # Where a delimiter marks off each name, as in "# of cars,price", a name may have spaces.
        names = self.names_in(row)
        # But "# Cars, by price" is a sentence: it has a space after the delimiter, and in a name.
        is_sentence = f"{self.delimiter} " in self.text[row.line] and " " in "".join(names)
        needed = max(self.filled, default=0) + 1  # names, to reach the last column that has data
        return needed <= used_width(names) <= self.width and not is_sentence

    def is_only_comment(self, row: Record) -> bool:
        """Is this a comment that can be neither a header nor a row? #1,5 may be a row."""
        may_be_label = len(row.cells) == self.width and not _has_lone_hash(self, row)
        may_be_row = may_be_label or self.is_data(row.cells)
        return not may_be_row and not self.may_be_header(row)

    def _words(self, comment: Record) -> list[str]:
        """The words of a comment, without its #."""
        text = self.text[comment.line].lstrip().lstrip("#")
        return next(records([text], SPACES, comment.line)).cells or [""]


def count_opening_comments(lines: Iterable[str]) -> int:
    """How many lines at the top are empty or start with #. If all do, they are the table itself."""
    for i, line in enumerate(lines):
        if line.strip() and not line.lstrip().startswith("#"):
            return i
    return 0


def find_header(file: FirstLines) -> int:
    """The header's position in file.rows. If there seems to be none, that of the first data."""
    if not file.numeric:  # then it is the first line that is more than a title of one cell
        for i, row in enumerate(file.rows):
            is_title = file.width > 1 and used_width(row.cells) <= 1 and not file.all_quoted(row)
            if file.may_be_header(row) and not is_title:
                return i
        return 0

    # Of the rows above the data, keep those that name the most columns.
    above = [i for i in range(file.start) if file.may_be_header(file.rows[i])]
    counts = {i: _columns_named(file, file.rows[i]) for i in above}
    most = max(counts.values(), default=0)
    if not most:
        # A name for the first column alone counts as 0, so it may be just above the data.
        return above[-1] if above and _may_be_only_name(file, file.rows[above[-1]]) else file.start
    best = [i for i in above if counts[i] == most]
    while _empty_line_between(file, file.rows[best[0]], file.rows[best[-1]]):
        best.pop(0)  # an empty line sets the titles apart
    # The first that is not a remark or, if all are, the last.
    return next((i for i in best if not _is_remark(file, file.rows[i])), best[-1])


def _start_of_data(file: FirstLines) -> int:
    """The position, among the rows, of the first row of data.

    A detail such as "Rows,35" looks like data, but real data is followed by more of it.

    A line that starts with # is data only if it leads on to more, and its # is part of a label.
    """
    if not file.numeric:
        return next((i for i, row in enumerate(file.rows) if not _has_lone_hash(file, row)), 0)
    # Move the start past each row that is not data, until a second row of data follows it.
    start = 0
    for i, row in enumerate(file.rows):
        if not file.is_data(row.cells) or _has_lone_hash(file, row):
            start = i + 1
        elif i > start and not file.starts_with_hash(row):
            break
    # If no row looks like data, take the second half, which showed where the numbers are.
    return start if start < len(file.rows) else len(file.rows) // 2


def _has_lone_hash(file: FirstLines, row: Record) -> bool:
    """Does the line start with a # that is no part of a label?

    It is part of one in #12, and in "# 12" if the last row starts with # too.
    """
    if not file.starts_with_hash(row) or file.starts_with_hash(file.rows[-1]):
        return False
    # Is the first word made of nothing but #?
    return not file.text[row.line].split()[0].strip("#")


def _columns_named(file: FirstLines, row: Record) -> int:
    """How many columns this row would name as a header.

    The first column is not counted, since a column of row names needs no name.
    """
    cells = file.names_in(row)
    if used_width(cells) > file.width + 1:
        return 0
    if len(cells) == file.width - 1 > 1 and file.all_quoted(row):  # as R's write.table has it
        cells = ["", *cells]
    named = [j for j in file.filled if 0 < j < len(cells)]
    # A number above a column of numbers is no name, unless it is in quotes.
    if not file.is_quoted_text(row):
        named = [j for j in named if not (j in file.numeric and looks_like_number(cells[j]))]
    return len({cells[j] for j in named} - MISSING_WORDS)


def _may_be_only_name(file: FirstLines, row: Record) -> bool:
    """Is there only one column of data, perhaps after row names, for this line to name?"""
    after_row_names = file.width == 2 and file.text[row.line].startswith(('"', " "))
    return file.filled == [0] or after_row_names


def _empty_line_between(file: FirstLines, a: Record, b: Record) -> bool:
    """Is some line from row a to row b empty, but for spaces, delimiters and quotes?"""
    return not all(file.text[line].strip(' \t,;|"') for line in range(a.line, b.line))


def _is_remark(file: FirstLines, row: Record) -> bool:
    """Is it a comment, a detail such as "Source,survey", or a sentence with commas in it?"""
    first, last_line = row.cells[0].lower(), file.text[file.rows[-1].line]
    detail = first.endswith(":") or (first in _DETAILS and used_width(row.cells) == 2)
    sentence = file.delimiter == "," and ", " in file.text[row.line] and ", " not in last_line
    return row in file.comments or detail or sentence


def _mostly_numbers(cells: Iterable[str]) -> bool:
    """Leaving out the missing cells, are over half of them numbers?"""
    present = [cell for cell in cells if cell not in MISSING_WORDS]
    return 2 * sum(map(looks_like_number, present)) > len(present)
