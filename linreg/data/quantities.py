"""A column is not all plain numbers. Is it labels, or quantities that are badly written?

Taking quantities for labels would silently make a dummy of every value. So a column is meant as
numbers if half of its cells, or half of its distinct cells, are numbers, dates, times or amounts.
Bands such as 25-35 are labels, and so are a few doses such as 10mg and 20mg, many times over.
"""

import re
from collections import Counter

from linreg.data.notation import Notation
from linreg.errors import quoted
from linreg.precision.parsing import NUMBER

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


def meant_as_numbers(counts: Counter[str]) -> bool:
    """`counts` says how often each cell occurs, apart from the missing ones.

    >>> [meant_as_numbers(Counter(cells)) for cells in (["1", "2", "?"], ["<25", "25-35", "0"])]
    [True, False]
    """
    sample = list(counts)[:: len(counts) // 500 + 1]
    cells = [cell for cell in sample if len(cell) < 1000 and _may_be_quantity(cell)]
    quantities = {c for c in cells if re.fullmatch(f"{_DIGITS}|{NUMBER}", c) or _advice(c)}
    others = [cell for cell in cells if cell not in quantities]

    measured = [found for cell in others if (found := re.fullmatch(_WITH_UNIT, cell))]
    amounts, units = {found[1] for found in measured}, {found[2] for found in measured}
    if len(units) <= 3 and not are_few(len(amounts), counts.total()):
        quantities.update(found[0] for found in measured)

    if 2 * len(quantities) >= len(sample):
        return True
    has_bands = any(re.fullmatch(_BAND, cell) for cell in others)
    return not has_bands and 2 * sum(counts[cell] for cell in quantities) >= counts.total()


def are_few(distinct: int, rows: int) -> bool:
    """Could this many distinct values be the levels of a factor?"""
    return distinct <= FEW and 3 * distinct <= 2 * rows


def fault(cell: str, notation: Notation) -> str:
    """Why this cell is not a number, and what to do about it."""
    short = len(cell) < 1000
    if short and (advice := _advice(cell)):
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
    return any(map(str.isdigit, cell)) or cell.lower().lstrip("+-") in ("inf", "infinity", "∞")


def _advice(cell: str) -> str | None:
    return next((say for form, say in _FORMS.items() if re.fullmatch(form, cell)), None)
