"""How does a file write its numbers? Is 1,735 below two, or nearly two thousand?

A file has one decimal mark. A cell such as 2,5 or 1.735,5 can be read only one way, so it is
evidence for the mark. A cell such as 1,735 is not, and without evidence it is never guessed.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from linreg.precision.column import Column
from linreg.precision.parsing import NUMBER

MISSING_WORDS = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan"})
GROUPED = r"[-+]?\d{1,3}(?:[.,]\d{3})+[.,]\d+"  # two marks, so the first must group thousands
_EITHER_WAY = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"
_SHAPE = str.maketrans("23456789", "11111111")  # which digit it is does not matter, unless 0


class Notation(NamedTuple):
    missing: frozenset[str] = MISSING_WORDS
    mark: str | None = "."  # None if the file does not show which it is
    stated: bool = False  # did the user name the mark?
    in_file: bool = False  # if not, there are no options to suggest
    if_missing: str = "put None in its place"  # what to do with a cell that means missing


def decimal_mark(columns: Iterable[list[str]], delimiter: str) -> str | None:
    r"""The mark that most columns show. Semicolons suggest commas, so there 1.735 needs evidence.

    >>> decimal_mark([["1,735\n850"], ["2,5\n3"]], ";"), decimal_mark([["1,735\n850"]], ";")
    (',', None)
    """
    columns = list(columns)
    if delimiter != ";" and not any("," in block for blocks in columns for block in blocks):
        return "."
    shown = Counter(map(_mark_shown, columns))
    if shown[","] > shown["."]:
        return ","
    return "." if shown["."] > shown[","] or delimiter != ";" else None


def _mark_shown(blocks: list[str]) -> str | None:
    """The decimal mark for which a column of numbers is evidence, if any."""
    marked = islice((block for block in blocks if "," in block or "." in block), 3)
    shapes = Counter("\n".join(marked).translate(_SHAPE).split("\n"))
    clear, doubtful, text = Counter[str](), 0, 0
    for shape, count in shapes.items():
        shape = shape.strip()
        if "," in shape or "." in shape:
            marks = [mark for mark in ".," if plain_number(shape, mark, grouped=True)]
            if re.fullmatch(_EITHER_WAY, shape):
                doubtful += count
            elif not marks:
                text += count
            elif re.fullmatch(GROUPED, shape):
                return marks[0]
            else:
                clear[marks[0]] += count
    for mark, count in clear.most_common(1):
        # One 1,24 among many like 1,735 is a slip of the finger. In real decimals, a tenth are so.
        enough = not doubtful or (count > 1 and 20 * count > doubtful)
        if enough and count > text:
            return mark
    return None


def plain_number(cell: str, mark: str | None, grouped: bool) -> str | None:
    """The cell with a decimal point and no grouping, or None if it is not surely a number.

    `grouped` allows the other mark between thousands. Spaces and apostrophes always may be.

    >>> plain_number("1.735,5", ",", grouped=True), plain_number("1.735", ",", grouped=False)
    ('1735.5', None)
    """
    cell = cell.replace("\N{MINUS SIGN}", "-")
    other = {".": ",", ",": ".", None: ".,"}[mark]
    groupers = " '’\xa0\u202f" + (other if mark and grouped else "")
    if found := re.match(rf"[-+]?[1-9]\d{{0,2}}([{groupers}])\d{{3}}(\1\d{{3}})*(?!\d|\1)", cell):
        cell = found[0].replace(found[1], "") + cell[found.end() :]
    if any(c in cell for c in other):
        return None
    cell = cell.replace(",", ".")
    if not re.fullmatch(NUMBER, cell):
        return None
    surely_in_range = len(cell) < 99 and "e" not in cell.lower()
    return cell if surely_in_range or parsed([cell]) else None


def parsed(blocks: list[str]) -> Column | None:
    """The numbers in blocks of text, or None if there is anything else."""
    try:
        return Column.parse(blocks)
    except ValueError:
        return None
