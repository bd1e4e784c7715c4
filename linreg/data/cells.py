"""What do a column's cells mean: numbers, true and false, labels, or numbers with faults?

A column stays as text until a model asks for it, so a problem in one that is not used costs
nothing and stops nothing.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from linreg.data.notation import (
    GROUPED,
    MISSING_WORDS,
    Conventions,
    fault,
    meant_as_numbers,
    parsed,
    plain_number,
)
from linreg.data.variables import LOGICAL, MISSING, Gaps, Labels, Numbers, Variable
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
        self.known_labels = False  # is this a part of a column that was found to be labels?

    @classmethod
    def of(cls, cells: Sequence[str], notation: Conventions = PLAIN) -> Cells:
        return cls([join(cells[i : i + BLOCK]) for i in range(0, len(cells), BLOCK)], notation)

    def take(self, rows: Sequence[int]) -> Cells:
        """These rows, in this order."""
        cells = [cell for block in self._split() for cell in block]
        part = Cells.of([cells[row] for row in rows], self.notation)
        part.known_labels = isinstance(self.variable, Labels)
        return part

    def starts_with_text(self) -> bool:
        """A quick test that spares us from reading whole columns of numbers."""
        return bool(self.blocks) and is_text(self.blocks[0][:100].partition("\n")[0])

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
        missing = self.notation.missing
        return Labels(cells, {i: MISSING for i, cell in enumerate(cells) if cell in missing})

    @cached_property
    def variable(self) -> Variable:
        """Numbers if they are, or if they are meant to be. Otherwise labels."""
        if self.known_labels:
            return self.labels
        if numbers := self._plain_numbers():
            return numbers
        counts = Counter(self.labels.labels)
        for word in self.notation.missing:
            counts.pop(word, None)
        if counts.keys() <= LOGICAL.keys():
            truths = [LOGICAL.get(cell, False) for cell in self.labels.labels]
            return Numbers.of_truths(truths, self.labels.gaps)
        return self.forced_numbers if meant_as_numbers(counts) else self.labels

    def _plain_numbers(self) -> Numbers | None:
        """The quick way, for a column of nothing but plain numbers and missing values."""
        blocks, missing = self.blocks, self.notation.missing
        for mark in {".", ","} - {self.notation.mark}:
            if mark not in missing and any(mark in block for block in blocks):
                return None
        if self.notation.mark == ",":
            blocks = [block.replace(",", ".") for block in blocks]
        if missing <= MISSING_WORDS and (column := parsed(blocks)):
            return Numbers(column, {})

        gaps, filled, start = Gaps(), [], 0
        for cells in self._split():
            for i in [i for i, cell in enumerate(cells) if cell in missing]:
                gaps[start + i], cells[i] = MISSING, "0"
            filled.append("\n".join(cells))
            start += len(cells)
        if self.notation.mark != "." and any("." in block for block in filled):
            return None
        if self.notation.mark == ",":
            filled = [block.replace(",", ".") for block in filled]
        column = parsed(filled)
        return None if column is None else self._without_codes(column, gaps)

    @cached_property
    def forced_numbers(self) -> Numbers:
        """The careful way: each cell that is not a number becomes a fault."""
        cells, notation = self.labels.labels, self.notation
        distinct = set(cells) - notation.missing
        grouped = notation.stated or any(map(re.compile(GROUPED).fullmatch, distinct))
        plain = {cell: plain_number(cell, notation.mark, grouped) for cell in distinct}
        faults = {cell: fault(cell, notation) for cell in distinct if plain[cell] is None}
        gaps = self.labels.gaps | {i: faults[c] for i, c in enumerate(cells) if c in faults}
        column = Column.parse(Cells.of([plain.get(cell) or "0" for cell in cells]).blocks)
        return self._without_codes(column, gaps)

    def _without_codes(self, column: Column, gaps: Gaps) -> Numbers:
        """If -999 means missing, then so does -999.0."""
        for word in self.notation.missing - MISSING_WORDS:
            if code := parsed([word.replace(",", ".")]):
                gaps = dict.fromkeys(column.rows_between(code[0], code[0]), MISSING) | gaps
        return Numbers(column, gaps)

    def values(self) -> list[object]:
        """As plain Python values, with None for missing. A column with faults stays as text."""
        has_faults = any(self.variable.gaps.values())
        return (self.labels if has_faults else self.variable).values()


def join(cells: Sequence[str]) -> str:
    """One block of cells."""
    block = "\n".join(cells)
    if block.count("\n") >= len(cells):
        block = "\n".join(cell.replace("\n", "\r") for cell in cells)
    return block


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip("0123456789.,+- "))
