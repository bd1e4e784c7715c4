"""What separates a file's cells, and what are its columns called? The first lines tell us.

The delimiter is the first of tab, semicolon, bar, comma and spaces that gives a header as wide as
the rows. What is inside quotes does not count.

If the header is one cell short, each row may start with its name. We take it so only on evidence:
the header and those names are in quotes, as R's write.table has them, or the header is indented
past them, as in a printed table.

A file that starts just as Table.save writes one needs none of this: its first line is the header.

A row's width is its number of cells. `file` is the first lines, split at one delimiter: its
`numeric` and `filled` list the columns that are mostly numbers, and mostly not empty.
"""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from linreg.data.header import FirstLines, count_opening_comments, find_header
from linreg.data.notation import MISSING_WORDS
from linreg.data.records import (
    SPACES,
    WIDE_GAPS,
    Record,
    looks_like_names,
    looks_like_number,
    second_table_error,
    used_width,
)
from linreg.errors import LinregError, counted, quoted

ONE_COLUMN = "\x1f"  # a delimiter that no line has
# A whole cell in quotes, such as "a, b", between any of the possible delimiters.
_IN_QUOTES = r'(?<![^\s,;|])"(?:[^"\\]|\\.|"")*"(?![^\s,;|])'
# As Table.save writes them: a text such as "a ""b""", a line of only such texts, and any cell.
_SAVED_TEXT = r'"[^"]*(?:""[^"]*)*"'
_ALL_TEXT = rf"{_SAVED_TEXT}(?:,{_SAVED_TEXT})*\n"
_SAVED_CELL = rf"(?:{_SAVED_TEXT}|[-+.0-9][-+.0-9eE]*|NA|TRUE|FALSE|-?inf)"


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
    row_names: bool | None = None  # does each row start with its name, if the layout settles that?


def saved_layout(lines: list[str]) -> Layout | None:
    """The layout, if these lines are as Table.save writes them, with commas and quoted text."""
    text = "\n".join(lines).rstrip("\n") + "\n"
    header = re.match(_ALL_TEXT, text)
    if not header:
        return None
    names = [name[1:-1].replace('""', '"') for name in re.findall(_SAVED_TEXT, header[0])]
    # One line or more, each with as many cells as there are names.
    rows = rf"(?:{_SAVED_CELL}(?:,{_SAVED_CELL}){{{len(names) - 1}}}\n)+"
    if "" in names[1:] or not re.fullmatch(rows, text[header.end() :]):
        return None
    after = 1 + header[0].count("\n")  # the number of the first line below the header
    numeric = FirstLines(lines[after - 1 :], after, ",").numeric
    if numeric and re.match(_ALL_TEXT, text[header.end() :]):  # it may be a header, under a title
        return None
    return Layout(",", names, 1, after, numeric, [], row_names=not names[0])


def find_layout(lines: list[str], first_line: int, options: Options) -> Layout:
    """The Layout (delimiter, names, first row) of a file that starts with these lines.

    `first_line` is the number in the file of lines[0]. Each possible delimiter is tried in turn,
    and the first that gives a header as wide as the rows is taken.
    """

    def split_at(delimiter: str) -> _Attempt:
        return _Attempt(FirstLines(lines, first_line, delimiter), options)

    if options.delimiter:
        return split_at(options.delimiter).layout()
    # 1. List the delimiters that occur outside comments and quotes. A tab after , or ; is padding.
    text = "\n".join(lines[count_opening_comments(lines) :]).strip()
    text = text.replace(",\t", ",").replace(";\t", ";")
    unquoted = re.sub(_IN_QUOTES, "q", text) if '"' in text else text  # quotes hide delimiters
    delimiters = [delimiter for delimiter in "\t;|," if delimiter in unquoted]
    first, *rest = unquoted.split("\n")
    if options.header and delimiters == [","] and "," not in first and _one_number_each(rest):
        delimiters = []  # the commas are decimal marks

    # 2. Try each of them, the likeliest first.
    rejected: list[_Attempt] = []
    for attempt in map(split_at, delimiters):
        if attempt.fits(rejected):
            return attempt.layout()
        rejected.append(attempt)

    # 3. Try spaces. Any text has them, so they need regular rows, with numbers or quotes.
    for attempt in map(split_at, [SPACES, WIDE_GAPS]):
        file = attempt.file
        if file.numeric or text.startswith('"'):
            if attempt.fits(rejected) and all(len(row.cells) == file.width for row in attempt.body):
                return attempt.layout()
            if " " in first.strip() or len(file.numeric) == file.width:
                rejected.append(attempt)  # spaces are still likely, so keep them for step 4

    # 4. There is one column, or else a fault, which going on with a likely delimiter will show.
    likely = next((attempt for attempt in rejected if attempt.file.width > 1), None)
    return (likely or split_at(ONE_COLUMN)).layout()


def _one_number_each(lines: list[str]) -> bool:
    """Is each line a missing value or one number, perhaps with a decimal comma?"""
    return all(x in MISSING_WORDS or re.fullmatch(r"-?\d+(,\d+)?", x.strip()) for x in lines)


class _Attempt:
    """The first lines split at one delimiter, and sorted into titles, header and body.

    `top` is the header (or the first row, if there is none). `above` has the rows over it, `below`
    the comments just under it, and `body` the data.
    """

    def __init__(self, file: FirstLines, options: Options) -> None:
        self.file, self.options = file, options
        top = find_header(file) if options.header and options.skip is None else 0
        self.above, self.top = file.rows[:top], file.rows[top]
        self.below = list(takewhile(file.is_only_comment, file.rows[top + 1 :]))
        self.body = file.rows[top + 1 + len(self.below) :] if options.header else file.rows
        numbered = [f"V{j + 1}" for j in range(file.width)]
        self.names = file.names_in(self.top) if options.header else options.names or numbered

    def fits(self, rejected: list["_Attempt"]) -> bool:
        """Is the header as wide as the rows, and above any data that a likelier delimiter found?

        `rejected` are the attempts with likelier delimiters, which did not fit.
        """
        if self.file.width == 1 or (self._titles() and not self.file.numeric):
            return False
        # Such an attempt is headless if it found a row of data where the header should be.
        headless = [other for other in rejected if other.file.width > 1 and other._is_headless()]
        if any(other.top.line <= self.top.line for other in headless):
            return False
        return self._lacks_first_name() or (self._covers_the_rows() and not self._is_headless())

    def layout(self) -> Layout:
        """The layout that this reading gives. A missing header is refused."""
        file, line = self.file, self.top.line
        names = ["", *self.names] if self._lacks_first_name() else list(self.names)
        if self.options.row_names is False and len(names) == file.width - 1:
            names.append("")
        if not self.options.header:
            self._check_given_names(names)
            return Layout(file.delimiter, names, None, line, file.numeric, [])
        if self._is_headless():
            raise self._no_header_error()
        # The rows start after the header, whose names may hold line ends, and after its comments.
        after = line + 1 + "".join(names).count("\n")
        if self.below:
            after = self.below[-1].line + 1
        # R's write.csv2, which has decimal commas, starts its header with "";"
        is_csv2 = file.text[line].startswith('"";"') and file.is_quoted_text(self.top)
        decimal = "," if is_csv2 else None
        return Layout(file.delimiter, names, line, after, file.numeric, self._notes(), decimal)

    def _titles(self) -> list[Record]:
        """The lines above the header, but for comments."""
        return [row for row in self.above if row not in self.file.comments]

    def _covers_the_rows(self) -> bool:
        """Has the header a cell for each filled column, and no name beyond the last column?"""
        last_filled = max(self.file.filled, default=0)
        return len(self.names) > max(1, last_filled) and used_width(self.names) <= self.file.width

    def _lacks_first_name(self) -> bool:
        """Do the rows start with a name that has no cell in the header?"""
        file, firsts = self.file, [row.cells[0] for row in self.body]
        if len(self.names) != file.width - 1 or not any(map(self._has_last_cell, self.body)):
            return False
        if self.options.row_names is not None or not self.options.header:
            return bool(self.options.row_names)

        # With no option to go by, the first cells must all differ, and be indented past or quoted.
        last_is_column = file.width - 1 in file.filled or all(map(self._has_last_cell, self.body))
        if len(set(firsts)) < len(firsts) or not last_is_column:
            return False
        header, *rows = (file.text[row.line] for row in [self.top, *self.body])
        if file.delimiter in (SPACES, WIDE_GAPS) and header.startswith(" "):
            end_of_name = rows[-1].find(firsts[-1]) + len(firsts[-1])
            return not header[:end_of_name].strip()
        return all(line.lstrip().startswith('"') for line in [header, *rows])

    def _has_last_cell(self, row: Record) -> bool:
        """Is there anything in the row's last cell?

        R puts quotes around text alone, and writes empty text as "". In such a file, "" counts as
        something. In a file with quotes on every cell, it is just an empty cell.
        """
        file = self.file
        shows_text = file.delimiter == SPACES or file.is_quoted_text(self.top)
        return bool(row.cells[-1]) or (shows_text and file.text[row.line].endswith('""'))

    def _has_numbers_for_names(self) -> bool:
        """Does the header look like a row of data, with nothing to show that it is not one?"""
        over_row_names = not self.names[0] and 0 in self.file.filled
        if over_row_names or not self.options.header or self.file.is_quoted_text(self.top):
            return False
        return any(map(looks_like_number, self.names)) and self.file.is_data(self.names)

    def _is_headless(self) -> bool:
        """Is the line that was taken for the header really a row of data?

        It is if it has numbers where the rows do. But country,2019,2020 is a header: its first cell
        is a name, and its numbers are whole and rising.
        """
        if not self._has_numbers_for_names():
            return False
        if self.options.skip == 0:  # this can only mean that the first line is the header
            return False
        numbers = [name for name in self.names if looks_like_number(name)]
        if self.options.skip is not None:  # the user chose this line, so one name in it is enough
            return len(numbers) == used_width(self.names)
        # A comment such as "# mpg hp" could be the header too, over rows that start with a name.
        name_counts = [len(self.file.names_in(row)) for row in self.file.comments]
        if self.file.width > 2 and self.file.width - 1 in name_counts:
            return True
        whole = all(name.isdecimal() and len(name) < 9 for name in numbers)
        rising = whole and all(int(a) < int(b) for a, b in pairwise(numbers))
        return looks_like_number(self.names[0]) or not rising

    # What to tell the user.

    def _notes(self) -> list[str]:
        """Notes on the lines that were skipped. Refuse if those above the header are a table."""
        # Two skipped lines are a table if the first has names and the second has numbers.
        for names, row in pairwise(title.cells for title in self._titles()):
            numbers = sum(map(looks_like_number, row))
            shares_a_name = bool(set(names) & set(self.names) - {""})
            heads_numbers = numbers > 1 and looks_like_names(names)
            if used_width(names) > 1 and numbers and (shares_a_name or heads_numbers):
                raise second_table_error(self.top, self.file.delimiter)
        notes = []
        if self.above:
            title = self.file.text[self.above[0].line].strip(self.file.delimiter)
            notes.append(
                f"Skipped {counted(len(self.above), 'line')} above the header on line "
                f"{self.top.line}, starting with {quoted(title)}."
            )
        if self.below:
            notes.append(f"Skipped {counted(len(self.below), 'comment')} under the header.")
        if self._has_numbers_for_names():
            notes.append(f"The numbers on line {self.top.line} were taken as the columns' names.")
        return notes

    def _no_header_error(self) -> LinregError:
        """The error for a file that has numbers where its header should be."""
        file, line = self.file, self.top.line
        advice = "Add a header line"
        if self.above:
            between = "spaces" if file.delimiter in (SPACES, WIDE_GAPS) else quoted(file.delimiter)
            advice = (
                f"Line {self.above[-1].line} is no header, as it does not have "
                f"{counted(file.width, 'name')} with {between} between them. Write them so"
            )
        skip = f" and skip={line - 1} (--skip {line - 1})" if line > 1 else ""
        return LinregError(
            f"Line {line} holds numbers where the column names should be. {advice}, or use "
            f"header=False (--no-header) or names= (--names a,b){skip}. "
            f"If these numbers are the names, give them with names= and skip={line}."
        )

    def _check_given_names(self, names: list[str]) -> None:
        """With no header, refuse a first line of text, or the wrong number of names."""
        file, (line, cells) = self.file, self.top
        is_text = looks_like_names(cells) or self.top in file.comments
        if self.options.skip is None and file.numeric and is_text:
            rows = [row for row in file.rows if row not in file.comments]
            skip = next((row.line - 1 for row in rows if file.is_data(row.cells)), line)
            raise LinregError(
                f"Line {line} holds text, but header=False (--no-header) or names= (--names) says "
                f"that the data starts there. Add skip={skip} (--skip {skip})."
            )
        if not max(file.filled, default=0) < len(names) <= file.width:
            raise LinregError(
                f"names= (--names) has {counted(len(names), 'name')}, but the rows have "
                f"{counted(file.width, 'cell')}. Give one name for each."
            )
