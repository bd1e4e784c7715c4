"""What do a column's cells mean: numbers, labels, or numbers with faults among them?

A column stays as text until a model asks for it, so a problem in one that is not used costs
nothing and stops nothing.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from linreg.data.variables import MISSING, Gaps, Labels, Numbers, Variable
from linreg.errors import quoted
from linreg.precision.column import BLOCK, Column
from linreg.precision.parsing import NUMBER

MISSING_WORDS = frozenset({"", "NA", "N/A", "#N/A", "NaN", "nan"})
_LOGICAL = {"TRUE": 1, "True": 1, "true": 1, "FALSE": 0, "False": 0, "false": 0}

_MONTH = (
    r"(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|märz|apr(?:il)?|ma[yi]|jun[ei]?|jul[yi]?"
    r"|aug(?:ust)?|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|de[cz](?:ember)?)\.?"
)
DATE = (
    r"(?i)(?:[a-z]{3,9},? )?(?:\d{4}[-/]\d\d?(?:[-/]\d\d?)?|\d\d?/\d{4}"
    r"|\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]?{_MONTH}(?:[- ,]*\d{{2,4}})?"
    rf"|{_MONTH}[- ]\d{{1,4}}(?:st|nd|rd|th)?(?:[, -]+\d{{2,4}})?)(?:[T ,]+\d\d?:\d\d.*)?"
)
_TIME = r"(?:\d+ days?,? )?\d+:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AaPp][Mm])?|\d+h ?\d+m(?:in)?"
_DIGITS = r"[-+(]?\s?[.,]?\d[\d.,\s']*"
_SIGN = r"(?:[A-Z]{0,2}[$£¥¢%‰\u20a0-\u20bf]|USD|EUR|GBP|CHF|CAD|AUD|INR|JPY|CNY|kr\.?|Rs\.?)"

# Cells that are meant as quantities but are not plain numbers, and what to say about each.
_NEAR_NUMBERS = {
    DATE: "is a date. Turn it into a number, such as days since the start",
    _TIME: "is a time. Turn it into minutes or hours",
    rf"[-+(]?{_SIGN}\s?{_DIGITS}[kKmMB]?\)?|{_DIGITS}{_SIGN}\)?": (
        "has a currency or percent sign. Save the column as plain numbers"
    ),
    r"(?i)[-+]?(?:inf|infinity|∞)": "is infinite. Correct it, or blank it to drop the row",
    r"[-+]?(?:[\d.]+[eE][-+]?\d{3,}|[\d.]{300,})": "is too huge or tiny. Change the units",
    r"[-+]?\d[\d\s']*(?:[.,]\d+)+(?:[eE][-+]?\d+)?": (
        "could be read as more than one number. Name the decimal mark with decimal=',' or "
        "decimal='.' (--decimal), and use only that one"
    ),
    rf"[<>~≤≥]=?{_DIGITS}|\({_DIGITS}\)|=.{_DIGITS}.": "is not a plain number. Decide on its value",
}
_STRAY = (
    "is text among numbers. Correct it, or delete its row if that holds units, totals or a "
    "remark. If it means missing, say so with missing= (--missing)"
)


class Cells:
    """A column's text, in blocks with one cell to a line. A cell's own line ends are kept as \\r.

    `mark` gives the decimal mark to assume when the column's own cells do not settle it.

    >>> Cells.of(["2,5", "NA", "6"]).values()
    [2.5, None, 6.0]
    >>> Cells.of(["2.5", "?", "6"]).variable.gaps[1][:27]
    "'?' is text among numbers. "
    """

    def __init__(
        self,
        blocks: list[str],
        missing: frozenset[str] = MISSING_WORDS,
        decimal: str | None = None,
        mark: Callable[[], str | None] = lambda: ".",
    ) -> None:
        self.blocks, self.missing, self.decimal, self.mark = blocks, missing, decimal, mark
        self._found: dict[tuple[str, ...], list[tuple[int, str]]] = {}

    @classmethod
    def of(cls, cells: Sequence[str]) -> "Cells":
        return cls([join(cells[i : i + BLOCK]) for i in range(0, len(cells), BLOCK)])

    def _split(self) -> Iterator[list[str]]:
        for block in self.blocks:
            cells = block.split("\n")
            padded = " " in block or "\t" in block or "\r" in block or not block.isascii()
            yield list(map(str.strip, cells)) if padded else cells

    @cached_property
    def labels(self) -> Labels:
        """The cells as text, whatever they look like."""
        seen: dict[str, str] = {}  # so that equal cells share one string
        cells = [seen.setdefault(cell, cell) for block in self._split() for cell in block]
        if any("\r" in block or not block.isascii() for block in self.blocks):
            from unicodedata import normalize

            seen = {cell: normalize("NFC", cell).replace("\r", "\n") for cell in seen}
            cells = [seen[cell] for cell in cells]
        return Labels(cells, {i: MISSING for i, cell in enumerate(cells) if cell in self.missing})

    @cached_property
    def variable(self) -> Variable:
        """Numbers if they are, or if they are meant to be. Otherwise labels."""
        if self.numbers:
            return self.numbers
        counts = Counter(self.labels.labels)
        for word in self.missing:
            counts.pop(word, None)
        if counts.keys() <= _LOGICAL.keys():
            truths = [_LOGICAL.get(cell, 0) for cell in self.labels.labels]
            return Numbers(Column(truths), self.labels.gaps, logical=True)
        if not _meant_as_numbers(counts):
            return self.labels
        return self.forced_numbers

    @cached_property
    def numbers(self) -> Numbers | None:
        """The quick way, for a column of nothing but plain numbers and missing values."""
        blocks, gaps = self.blocks, Gaps()
        if any("," in block for block in blocks):
            if self._mark != "," or any("." in block for block in blocks):
                return None
            blocks = [block.replace(",", ".") for block in blocks]
        elif any("." in block for block in blocks) and self._mark != ".":
            return None
        if self.missing <= MISSING_WORDS and (column := _parsed(blocks)):
            return Numbers(column, gaps)
        filled, start = [], 0
        for cells in self._split():
            for i in [i for i, cell in enumerate(cells) if cell in self.missing]:
                gaps[start + i], cells[i] = MISSING, "0"
            filled.append("\n".join(cells).replace(",", "."))
            start += len(cells)
        column = _parsed(filled)
        return None if column is None else self._without_codes(column, gaps)

    def _without_codes(self, column: Column, gaps: Gaps) -> Numbers:
        """If -999 means missing, then so does -999.0."""
        words = (_parsed([word.replace(",", ".")]) for word in self.missing - MISSING_WORDS)
        if codes := {word[0] * column.denominator for word in words if word}:
            coded = (i for i, a in enumerate(column.numerators) if a in codes)
            gaps = dict.fromkeys(coded, MISSING) | gaps
        return Numbers(column, gaps)

    @cached_property
    def forced_numbers(self) -> Numbers:
        """The careful way: each cell that is not a number becomes a fault."""
        cells, gaps = self.labels.labels, dict(self.labels.gaps)
        distinct = set(cells) - self.missing
        grouped = self.decimal is not None or any(map(re.compile(_GROUPED).fullmatch, distinct))
        plain = {cell: _plain_number(cell, self._mark, grouped) for cell in distinct}
        faults = {cell: _fault(cell) for cell in distinct if plain[cell] is None}
        gaps |= {i: faults[cell] for i, cell in enumerate(cells) if cell in faults}
        column = Column.parse(Cells.of([plain.get(cell) or "0" for cell in cells]).blocks)
        return self._without_codes(column, gaps)

    @cached_property
    def _mark(self) -> str | None:
        """This column's decimal mark, or None if 1,234 or 1.234 could mean either number."""
        if self.decimal:
            return self.decimal
        has_commas = any("," in block for block in self.blocks)
        if not has_commas and self.mark() == ".":
            return "."
        return evident_mark(self.blocks) or self.mark()

    def containing(self, words: tuple[str, ...]) -> list[tuple[int, str]]:
        """The rows whose text, in lower case, has one of these words in it, and that text."""
        if words not in self._found:
            found, start = self._found.setdefault(words, []), 0
            known_numbers = vars(self).get("numbers")  # then there is no text to search
            for block in [] if known_numbers else self.blocks:
                lower = block.lower()
                if any(word in lower for word in words):
                    cells = enumerate(lower.split("\n"), start)
                    found += [(i, c.strip()) for i, c in cells if any(w in c for w in words)]
                start += block.count("\n") + 1
        return self._found[words]

    def values(self) -> list[object]:
        """As plain Python values, with None for missing."""
        variable = self.variable
        values: list[object]
        if isinstance(variable, Labels) or any(variable.gaps.values()):
            variable = self.labels
            values = list(variable.labels)
        elif variable.column.denominator > 1:
            values = list(variable.column.floats())
        else:
            values = list(map(bool if variable.logical else int, variable.column.numerators))
        for row in variable.gaps:
            values[row] = None
        return values


def join(cells: Sequence[str]) -> str:
    """One block of cells."""
    block = "\n".join(cells)
    if block.count("\n") >= len(cells):
        block = "\n".join(cell.replace("\n", "\r") for cell in cells)
    return block


def evident_mark(blocks: Iterable[str]) -> str | None:
    """The decimal mark shown by the first cell that can be read only one way, if there is one."""
    one_way = (
        r"(?m)^[ \t]*[-+\u2212]?(?![1-9]\d{0,2}[.,]\d{3}[ \t]*$)"
        r"(?:\d*|\d{1,3}(?:[., '\xa0\u202f]\d{3})+)([.,])(?<!\1\d{3}\1)\d+(?:[eE][-+]?\d+)?[ \t]*$"
        r"|^[ \t]*[-+]?\d{1,3}([.,])\d{3}(?:\2\d{3})+[ \t]*$"
    )
    for block in blocks:
        if ("," in block or "." in block) and (found := re.search(one_way, block)):
            return found[1] or {",": ".", ".": ","}[found[2]]
    return None


_GROUPED = r"[-+]?\d{1,3}(?:[.,]\d{3})+[.,]\d+"  # two marks, so the first must group thousands


def _plain_number(cell: str, mark: str | None, grouped: bool) -> str | None:
    """The cell with a decimal point and no grouping, or None if it is not surely a number."""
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
    return cell if (len(cell) < 99 and "e" not in cell.lower()) or _parsed([cell]) else None


def _parsed(blocks: list[str]) -> Column | None:
    try:
        return Column.parse(blocks)
    except ValueError:
        return None


def _advice(cell: str) -> str | None:
    if len(cell) > 1000:
        return None
    return next((say for form, say in _NEAR_NUMBERS.items() if re.fullmatch(form, cell)), None)


def _fault(cell: str) -> str:
    return f"{quoted(cell)} {_advice(cell) or _STRAY}"


def _meant_as_numbers(counts: Counter[str]) -> bool:
    """Are these quantities, some badly written, or labels, some of which look like numbers?

    Guessing "labels" would silently make a dummy of every value, so doubt means "numbers".
    """
    sample = list(counts)[:: len(counts) // 500 + 1]
    digits = [cell for cell in sample if re.search(r"(?i)\d|inf|∞", cell)]
    # "12.5 kg" is a measurement, while "10mg" and "20mg", many times over, are treatments.
    varied = 2 * len(counts) > counts.total() > 5
    with_unit = r"[-+]?\d+" + (r"(?:[.,]\d+)?" if varied else r"[.,]\d+") + r"\s?[^\d.,]{1,12}[23]?"
    numbers = [
        cell
        for cell in digits
        if _advice(cell.replace("\N{MINUS SIGN}", "-"))
        or re.fullmatch(f"{_DIGITS}|{NUMBER}", cell)
        or (re.fullmatch(with_unit, cell) and (varied or len(counts) > 8))
    ]
    by_kind = 2 * len(numbers) >= len(sample)
    return by_kind or 2 * sum(map(counts.__getitem__, numbers)) >= counts.total()
