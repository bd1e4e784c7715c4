"""How does a file write its numbers? Is 1,735 below two, or nearly two thousand?

A file has one decimal mark. A cell such as 2,5 or 1.735,5 can be read only one way, so it is
evidence for the mark. A cell such as 1,735 is not, and without evidence it is never guessed.

A column that is not all plain numbers may be labels, or quantities that are badly written.
Taking quantities for labels would silently make a dummy of every value. So a column is meant as
numbers if half of its cells, or half of its distinct cells, are numbers, dates, times or amounts.
Bands such as 25-35 are labels, and so are a few doses such as 10mg and 20mg, many times over.
"""

import re
from collections import Counter
from itertools import islice
from typing import NamedTuple

from linreg.data.variables import Labels, Numbers
from linreg.errors import quoted
from linreg.precision.column import Column
from linreg.precision.parsing import NUMBER

MISSING_WORDS = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan"})
GROUPED = r"[-+]?\d{1,3}(?:[.,]\d{3})+[.,]\d+"  # two marks, so the first must group thousands
_EITHER_WAY = r"[-+]?[1-9]\d{0,2}[.,]\d{3}"  # 1,735 or 1.735
_SHAPE = str.maketrans("23456789", "11111111")  # which digit it is does not matter, unless 0
FEW = 8  # so many distinct values, if they repeat, can be a factor's levels

_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?"
    r"|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?"
)
_DATE = (
    r"(?i)\d{8}[T _]\d{4}.*"  # 20141013T000000
    r"|(?:[a-z]{3,9},? )?"  # any day of the week, and then
    r"(?:\d{4}[-/]\d\d?(?:[-/]\d\d?)?|\d\d?/\d{4}"  # 2014-10-13, 10/2014
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"  # 13.10.14
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]?{_MONTH}(?:[- ,]*\d{{2,4}})?"  # 13 Oct 2014
    rf"|{_MONTH}[- ]\d{{1,4}}(?:st|nd|rd|th)?(?:[, -]+\d{{2,4}})?)"  # Oct 13, 2014
    r"(?:[T ,]+\d\d?:\d\d.*)?"  # and any time of day
)
_TIME = r"(?:\d+ days?,? )?\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?|\d+h ?\d+m(?:in)?"
# In turn: -1 234,5 or the like; a sign such as $ or EUR; 1.234,5; 12 kg; and 25-35.
_DIGITS = r"[-+\u2212(]?\s?[.,]?\d[\d.,\s']*"
_SIGN = r"(?:[A-Z]{0,2}[$£¥¢%‰\u20a0-\u20bf]|USD|EUR|GBP|CHF|CAD|AUD|INR|JPY|CNY|kr\.?|Rs\.?)"
_WITH_MARKS = r"[-+\u2212]?\d[\d\s']*(?:[.,]\d+)+(?:[eE][-+]?\d+)?"
_WITH_UNIT = r"([-+]?\d+(?:[.,]\d+)*)\s?([^\d.,][^\d,]{0,15}[23]?)"
_BAND = r"\D{0,3}\d[\d.,]*\D{0,3}(?:-|–|to)\D{0,3}\d[\d.,]*\D*"

# Quantities that are not plain numbers, and what to say about each.
_FORMS = {
    _DATE: "is a date. Turn it into a number, such as days since the start",
    _TIME: "is a time. Turn it into minutes or hours",
    rf"[-+(]?{_SIGN}\s?{_DIGITS}[kKmMB]?\)?|{_DIGITS}{_SIGN}\)?": (
        "has a currency or percent sign. Save the column as plain numbers"
    ),
    r"(?i)[-+]?(?:inf|infinity|∞)": "is infinite. Correct it, or blank it to drop the row",
    r"[-+]?(?:[\d.]+[eE][-+]?\d{3,}|[\d.]{300,})": "is too huge or tiny. Change the units",
    rf"\({_DIGITS}\)|=.{_DIGITS}.": "is not a plain number. Decide on its value",
}
# The international way to write a date, such as 2014-10-13 or 2014-10-13T10:30:00+02:00.
_ISO = (
    r"(\d{4})-(\d\d)(?:-(\d\d)"  # the date, and then any time of day and any time zone
    r"(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:Z|([-+]\d\d):?(\d\d)?)?)?)?"
)


class Conventions(NamedTuple):
    """How a column writes its numbers and its missing values."""

    missing: frozenset[str] = MISSING_WORDS
    mark: str | None = "."  # None if the file does not show which it is
    stated: bool = False  # did the user name the mark?
    in_file: bool = False  # if not, there are no options to suggest
    if_missing: str = "put None in its place"  # what to do with a cell that means missing


def decimal_mark(columns: list[list[str]], delimiter: str) -> str | None:
    r"""The decimal mark that most columns show, or None if it is in doubt.

    Each column is a list of blocks of text, with one cell to a line.

    The default is a point. But semicolons suggest commas, so there 1.735 needs evidence.

    >>> decimal_mark([["1,735\n850"], ["2,5\n3"]], ";"), decimal_mark([["1,735\n850"]], ";")
    (',', None)
    """
    if delimiter != ";" and not any("," in block for blocks in columns for block in blocks):
        return "."
    shown = Counter(map(_mark_shown, columns))
    if shown[","] > shown["."]:
        return ","
    return "." if shown["."] > shown[","] or delimiter != ";" else None


def _mark_shown(blocks: list[str]) -> str | None:
    """The decimal mark for which a column of numbers is evidence, if any."""
    # Sample three blocks, and count the cells by shape: 2,5 and 7,3 both become 1,1.
    marked = islice((block for block in blocks if "," in block or "." in block), 3)
    shapes = Counter("\n".join(marked).translate(_SHAPE).split("\n"))
    # Count the cells that fit only one mark, that fit either, and that are not numbers.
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
    # Only the commonest mark is tried, and `clear` may have none.
    for mark, count in clear.most_common(1):
        # One 1,24 among many like 1,735 may be a typing slip. If they were real decimals, about a
        # tenth would have lost a last 0 in that way, so we ask for over a twentieth.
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
    # The mark that is not the decimal one, or both if that is not known.
    other = {".": ",", ",": ".", None: ".,"}[mark]
    groupers = " '’\xa0\u202f" + (other if mark and grouped else "")
    # Take the grouping out of the start: 1 234 567,8 becomes 1234567,8. found[1] is the grouper.
    # The pattern is one to three digits, then groups of three, each after that same grouper (\1).
    if found := re.match(rf"[-+]?[1-9]\d{{0,2}}([{groupers}])\d{{3}}(\1\d{{3}})*(?!\d|\1)", cell):
        cell = found[0].replace(found[1], "") + cell[found.end() :]
    # Any other mark that is left is neither grouping nor the decimal mark.
    if any(c in cell for c in other):
        return None
    cell = cell.replace(",", ".")
    if not re.fullmatch(NUMBER, cell):
        return None
    surely_in_range = len(cell) < 99 and "e" not in cell.lower()
    return cell if surely_in_range or parse_or_none([cell]) else None


def parse_or_none(blocks: list[str]) -> Column | None:
    """The numbers in blocks of text, or None if there is anything else."""
    try:
        return Column.parse(blocks)
    except ValueError:
        return None


def is_meant_as_numbers(counts: Counter[str]) -> bool:
    """Is half of a column quantities, counting either its distinct cells or all of them?

    `counts` says how often each cell occurs, apart from the missing ones.

    >>> is_meant_as_numbers(Counter(["1", "2", "?"]))
    True
    >>> is_meant_as_numbers(Counter(["<25", "25-35", "0"]))
    False
    """
    sample = list(counts)[:: len(counts) // 500 + 1]  # at most 500 of the distinct cells
    candidates = [cell for cell in sample if _may_be_quantity(cell)]
    others = [cell for cell in candidates if not _is_quantity(cell)]
    quantities = set(candidates).difference(others) | _measurements(others, counts.total())

    if 2 * len(quantities) >= len(sample):
        return True
    if any(re.fullmatch(_BAND, cell) for cell in others):  # beside 25-35, a common 0 is a label
        return False
    return 2 * sum(counts[cell] for cell in quantities) >= counts.total()


def _is_quantity(cell: str) -> bool:
    """Is it a number, a date, a time or an amount of money, however it is written?"""
    return bool(re.fullmatch(f"{_DIGITS}|{NUMBER}", cell) or _advice_on_form(cell))


def _measurements(cells: list[str], rows: int) -> set[str]:
    """The cells that are a number with a unit, such as 12 kg, or none if they look like labels.

    They look like labels if there are more than three units, or only a few different amounts.
    """
    matches = [match for cell in cells if (match := re.fullmatch(_WITH_UNIT, cell))]
    # For "12 kg", match[0] is all of it, match[1] is "12" and match[2] is "kg".
    amounts, units = {match[1] for match in matches}, {match[2] for match in matches}
    if len(units) > 3 or are_few_levels(len(amounts), rows):
        return set()
    return {match[0] for match in matches}


def are_few_levels(distinct: int, rows: int) -> bool:
    """Could these be the levels of a factor: at most FEW, and at most two for every three rows?"""
    return distinct <= FEW and 3 * distinct <= 2 * rows


def fault(cell: str, notation: Conventions) -> str:
    """Why this cell is not a number, and what to do about it."""
    short = len(cell) < 1000  # the patterns would be slow on a longer cell
    if short and (advice := _advice_on_form(cell)):
        return f"{quoted(cell)} {advice}"
    if short and re.fullmatch(_WITH_MARKS, cell):
        if notation.stated or not notation.in_file:
            return f"{quoted(cell)} does not fit the decimal mark '{notation.mark}'. Correct it"
        return (
            f"{quoted(cell)} could be read as more than one number. Name the decimal mark with "
            'decimal="," or decimal="." (--decimal), and use only that one'
        )
    if short and re.fullmatch(rf"[<>~≤≥]=?{_DIGITS}", cell):
        return f"{quoted(cell)} is not a plain number. Decide on its value"
    if short and re.fullmatch(_WITH_UNIT, cell):
        return f"{quoted(cell)} is a number with text after it. Keep only the number"
    as_missing = "say so with missing= (--missing)" if notation.in_file else notation.if_missing
    return (
        f"{quoted(cell)} is text among numbers. Correct it, or delete its row if that holds units, "
        f"totals, a remark or a second table's header. If it means missing, {as_missing}"
    )


def _may_be_quantity(cell: str) -> bool:
    """Is it short, and either infinity or something with a digit in it?"""
    is_infinity = cell.lower().lstrip("+-") in ("inf", "infinity", "∞")
    return len(cell) < 1000 and (is_infinity or any(map(str.isdigit, cell)))


def _advice_on_form(cell: str) -> str | None:
    """What to say about a date, a time or another of the _FORMS. None for any other cell."""
    return next((say for form, say in _FORMS.items() if re.fullmatch(form, cell)), None)


def in_time_order(x: Labels) -> Numbers | None:
    """Each row's nanoseconds since the year 1, or None if the first label is not an ISO date.

    >>> in_time_order(Labels(["0001-01-01", "0001-01-01 00:00:02"], {})).values()
    [0, 2000000000]
    """
    first = next((label for row, label in enumerate(x.labels) if row not in x.gaps), "")
    if _nanoseconds(first) is None:
        return None
    moments = {label: _nanoseconds(label) for label in set(x.labels)}
    faults = {
        row: f"{quoted(label)} is not a date such as {quoted(first)}. Write it in that way"
        for row, label in enumerate(x.labels)
        if moments[label] is None
    }
    return Numbers(Column([moments[label] or 0 for label in x.labels]), faults | x.gaps)


def _nanoseconds(text: str) -> int | None:
    """The nanoseconds from the year 1 to an ISO date and time, or None if it is not one."""
    from datetime import datetime, timedelta

    found = re.fullmatch(_ISO, text)
    if not found:
        return None
    # A part that is left out, such as the seconds, comes back as "0".
    year, month, day, hour, minute, second, fraction, zone, zone_minutes = found.groups("0")
    try:
        start = datetime(int(year), int(month), int(day) or 1, int(hour), int(minute), int(second))
    except ValueError:
        return None
    # Go to UTC: 10:00+02:00 is 08:00 there.
    ahead = timedelta(hours=abs(int(zone)), minutes=int(zone_minutes))
    elapsed = start - datetime.min + (ahead if zone.startswith("-") else -ahead)
    return elapsed // timedelta(seconds=1) * 10**9 + int(fraction.ljust(9, "0"))
