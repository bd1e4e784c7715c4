"""What do a column's cells mean: numbers, true and false, labels, or numbers with faults?

A column stays as text until a model asks for it, so a problem in one that is not used costs
nothing and stops nothing.

A gap is a row with no usable value. It is either missing, or a fault: a cell such as "?" among
numbers, for which we keep a message. `notation` has the decimal mark and the words for missing.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from unicodedata import normalize

from linreg.data.notation import (
    GROUPED,
    MISSING_WORDS,
    Conventions,
    fault,
    is_meant_as_numbers,
    parse_or_none,
    plain_number,
)
from linreg.data.variables import LOGICAL, MISSING, Gaps, Labels, Numbers, Variable, faults_in
from linreg.precision.column import BLOCK, Column

PLAIN = Conventions()


class Cells:
    """A column's text, in blocks with one cell to a line. A cell's own line ends are kept as \\r.

    >>> Cells.of(["2.5", "NA", "6"]).values()
    [2.5, None, 6.0]
    >>> Cells.of(["2.5", "?", "6"]).variable.gaps[1][:27]
    "'?' is text among numbers. "
    """

    def __init__(self, blocks: list[str], notation: Conventions = PLAIN) -> None:
        self.blocks, self.notation = blocks, notation

    @classmethod
    def of(cls, cells: Sequence[str], notation: Conventions = PLAIN) -> Cells:
        """The Cells of a list of strings, joined into blocks."""
        return cls([join(cells[i : i + BLOCK]) for i in range(0, len(cells), BLOCK)], notation)

    def take(self, rows: Sequence[int]) -> Cells:
        """These rows, in this order."""
        cells = [cell for block in self._split() for cell in block]
        part = Cells.of([cells[row] for row in rows], self.notation)
        if isinstance(self.variable, Labels):  # they stay labels, even if these look like numbers
            part.variable = part.labels
        return part

    def starts_with_text(self) -> bool:
        """Is the first cell text? This is much quicker than reading the whole column."""
        return bool(self.blocks) and is_text(self.blocks[0][:100].partition("\n")[0])

    def _split(self) -> Iterator[list[str]]:
        """The cells of each block, without spaces around them."""
        for block in self.blocks:
            cells = block.split("\n")
            padded = " " in block or "\t" in block or "\r" in block or not block.isascii()
            yield list(map(str.strip, cells)) if padded else cells

    @cached_property
    def labels(self) -> Labels:
        """The cells as text, whatever they look like."""
        seen: dict[str, str] = {}  # so that equal cells share one string
        cells = [seen.setdefault(cell, cell) for block in self._split() for cell in block]
        # Restore line ends, and write each accented letter in one way (Unicode NFC).
        if any("\r" in block or not block.isascii() for block in self.blocks):
            seen = {cell: normalize("NFC", cell).replace("\r", "\n") for cell in seen}
            cells = [seen[cell] for cell in cells]
        missing = self.notation.missing
        return Labels(cells, {i: MISSING for i, cell in enumerate(cells) if cell in missing})

    @cached_property
    def variable(self) -> Variable:
        """The column as Numbers if it holds numbers or true and false, or else as Labels."""
        if numbers := self._plain_numbers():
            return numbers
        # Count the cells that are not missing, to see what kind of column they make.
        counts = Counter(self.labels.labels)
        for word in self.notation.missing:
            counts.pop(word, None)
        if counts.keys() <= LOGICAL.keys():
            truths = [LOGICAL.get(cell, False) for cell in self.labels.labels]
            return Numbers.of_truths(truths, self.labels.gaps)
        return self.forced_numbers if is_meant_as_numbers(counts) else self.labels

    def _plain_numbers(self) -> Numbers | None:
        """The column as Numbers, or None unless each cell is a plain number or missing."""
        mark, missing = self.notation.mark, self.notation.missing
        if missing <= MISSING_WORDS and (column := _parse_plain(self.blocks, mark)):
            return Numbers(column, {})

        # Try again, with a 0 in place of each missing value.
        gaps, filled, start = Gaps(), [], 0
        for cells in self._split():
            for i in [i for i, cell in enumerate(cells) if cell in missing]:
                gaps[start + i], cells[i] = MISSING, "0"
            filled.append("\n".join(cells))
            start += len(cells)
        column = _parse_plain(filled, mark)
        return None if column is None else self._with_missing_codes(column, gaps)

    @cached_property
    def forced_numbers(self) -> Numbers:
        """The column as Numbers, with a fault for each cell that is not one."""
        cells, notation = self.labels.labels, self.notation
        # Work out each distinct cell once. `grouped` allows marks between thousands: 1,234.5.
        distinct = set(cells) - notation.missing
        grouped = notation.stated or any(map(re.compile(GROUPED).fullmatch, distinct))
        plain = {cell: plain_number(cell, notation.mark, grouped) for cell in distinct}
        faults = {cell: fault(cell, notation) for cell in distinct if plain[cell] is None}
        gaps = self.labels.gaps | {i: faults[c] for i, c in enumerate(cells) if c in faults}
        # A gap holds 0 as a placeholder.
        column = Column.parse(Cells.of([plain.get(cell) or "0" for cell in cells]).blocks)
        return self._with_missing_codes(column, gaps)

    def _with_missing_codes(self, column: Column, gaps: Gaps) -> Numbers:
        """Numbers with a gap for each value that equals a code for missing: -999.0 for -999."""
        for word in self.notation.missing - MISSING_WORDS:
            # `code` is a column that holds just this word's number, if the word is a number.
            if code := parse_or_none([word.replace(",", ".")]):
                gaps = dict.fromkeys(column.rows_between(code[0], code[0]), MISSING) | gaps
        return Numbers(column, gaps)

    def values(self) -> list[object]:
        """As plain Python values, with None for missing. A column with faults stays as text."""
        return (self.labels if faults_in(self.variable.gaps) else self.variable).values()


def _parse_plain(blocks: list[str], mark: str | None) -> Column | None:
    """The numbers in these blocks, or None unless all are plain and have this decimal mark."""
    if mark != "." and any("." in block for block in blocks):
        return None
    return parse_or_none([block.replace(",", ".") for block in blocks] if mark == "," else blocks)


def join(cells: Sequence[str]) -> str:
    """The cells as one block of text, with one cell to a line."""
    block = "\n".join(cells)
    if block.count("\n") >= len(cells):  # some cell has a line end of its own
        block = "\n".join(cell.replace("\n", "\r") for cell in cells)
    return block


def is_text(value: object) -> bool:
    """Is it a string with more in it than digits, marks and signs?"""
    return isinstance(value, str) and bool(value.strip("0123456789.,+- "))
