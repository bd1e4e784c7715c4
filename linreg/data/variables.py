"""A column ready for use is either Numbers or Labels, and may have gaps.

A gap is a row with no usable value. There are two kinds:

- MISSING, such as an empty cell or NA. The row is dropped and counted.
- A Fault, such as "?" among numbers or log(-7). It is a message, which is raised as an error only
  if the model goes on to use the row.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from unicodedata import combining, normalize

from linreg.errors import listing
from linreg.precision.column import Column
from linreg.precision.parsing import NUMBER

Fault = str  # what is wrong with a value, and what to do about it
MISSING = ""  # the gap that is not a fault, and so has no message
Gaps = dict[int, str]  # row -> MISSING or a Fault
TRUTH = ["FALSE", "TRUE"]
LOGICAL = dict.fromkeys(["TRUE", "True", "true", "T"], True)
LOGICAL |= dict.fromkeys(["FALSE", "False", "false", "F"], False)


class Unlisted(str):
    """A gap that equals MISSING, for a value that cut or factor has no level for."""

    cause = "values outside the levels of"


class OutOfRange(Unlisted):
    cause = "values outside the range of"


def is_fault(gap: str) -> bool:
    return gap != MISSING


def faults_in(gaps: Gaps) -> dict[int, Fault]:
    return {row: gap for row, gap in gaps.items() if is_fault(gap)}


class Numbers:
    """A column of numbers. A gap's row holds a placeholder, and logical values are 0 and 1."""

    def __init__(self, column: Column, gaps: Gaps, logical: bool = False) -> None:
        self.column, self.gaps, self.logical = column, gaps, logical

    @classmethod
    def of_truths(cls, truths: Iterable[bool], gaps: Gaps) -> "Numbers":
        return cls(Column.of_truths(truths), gaps, logical=True)

    def as_labels(self) -> "Labels":
        if self.logical:
            return Labels(["TRUE" if x else "FALSE" for x in self.column.truths()], self.gaps)
        return Labels(self.column.each(number_name), self.gaps)

    def take(self, rows: Sequence[int]) -> "Numbers":
        return Numbers(self.column.take(rows), _gaps_at(self.gaps, rows), self.logical)

    def values(self) -> list[object]:
        """As plain Python values, with None in the gaps."""
        column = self.column
        return _with_nones(column.truths() if self.logical else column.ints_or_floats(), self.gaps)

    def present(self) -> list[int]:
        """The rows that have a number."""
        return [row for row in range(len(self.column)) if row not in self.gaps]

    def in_order(self) -> list[int]:
        """The rows that have a number, from the smallest number to the largest."""
        keys = self.column.sort_keys()
        return sorted(self.present(), key=lambda row: keys[row])


class Labels:
    """A column of text. `first` lists any levels whose place in the order has been chosen.

    A level is one of the distinct labels, such as "control" or "drug".

    `declared` says that the levels were asked for, as by factor(g), so none is a slip in spelling.
    """

    def __init__(
        self, labels: Sequence[str], gaps: Gaps, first: Sequence[str] = (), declared: bool = False
    ) -> None:
        self.labels, self.gaps, self.first, self.declared = labels, gaps, first, declared

    def as_labels(self) -> "Labels":
        return self

    def with_gaps(self, gaps: Gaps) -> "Labels":
        """The same labels, with these gaps in place of their own."""
        return Labels(self.labels, gaps, self.first, self.declared)

    def take(self, rows: Sequence[int]) -> "Labels":
        labels = [self.labels[row] for row in rows]
        return Labels(labels, _gaps_at(self.gaps, rows), self.first, self.declared)

    def values(self) -> list[object]:
        """As plain Python values, with None in the gaps."""
        return _with_nones(self.labels, self.gaps)

    def present(self) -> list[int]:
        """The rows that have a label."""
        return [row for row in range(len(self.labels)) if row not in self.gaps]

    def without_faults_for(self, wanted: Iterable[str]) -> "Labels":
        """A copy in which a row with one of these labels is not a fault."""
        allowed = set(wanted)
        excused = {row for row in faults_in(self.gaps) if self.labels[row] in allowed}
        return self.with_gaps({row: gap for row, gap in self.gaps.items() if row not in excused})

    def spelled_as(self, levels: list[str]) -> "Labels":
        """A copy whose numbers are spelled as in `levels`: "1" becomes "1.0" if that is a level."""
        numeric = [level for level in levels if re.fullmatch(NUMBER, level)]
        spelling = {}
        for label in set(self.labels).difference(levels):
            equal = [x for x in numeric if re.fullmatch(NUMBER, label) and float(x) == float(label)]
            # Floats cannot tell apart numbers of 15 digits or more, so those stay as they are.
            spelling[label] = equal[0] if len(equal) == 1 and len(label) < 15 else label
        labels = [spelling.get(label, label) for label in self.labels]
        return Labels(labels, self.gaps, self.first, self.declared)

    def levels(self, rows: Iterable[int]) -> list[str]:
        """The distinct labels of these rows: numbers by value, then text regardless of case.

        >>> Labels(["Drug", "10", "control", "9"], {}).levels(range(4))
        ['9', '10', 'control', 'Drug']
        """
        found = {self.labels[row] for row in rows}
        # Levels with a chosen place come first. dict.fromkeys drops repeats and keeps the order.
        chosen = [level for level in dict.fromkeys(self.first) if level in found]
        return chosen + sorted(found.difference(chosen), key=_level_sort_key)


Variable = Numbers | Labels


def merged(gaps: Iterable[Gaps]) -> Gaps:
    """The gaps of several variables together. In a row with both, MISSING wins over a fault."""
    result: Gaps = {}
    for some in gaps:
        for row, gap in some.items():
            if row not in result or gap == MISSING:
                result[row] = gap
    return result


def reworded(gaps: Gaps, before: str = "", after: str = "") -> Gaps:
    """The same gaps, with more words around each fault."""
    return {row: before + gap + after if is_fault(gap) else gap for row, gap in gaps.items()}


def causes(gaps: Mapping[str, Gaps], rows: Iterable[int]) -> str:
    """Why these rows have no value, from each variable's gaps.

    >>> causes({"x": {0: MISSING}, "z": {5: MISSING}, "cut(w, 1:3)": {1: OutOfRange()}}, [0, 1])
    "missing values in 'x' and values outside the range of 'cut(w, 1:3)'"
    """
    among = set(rows)
    blamed: dict[str, list[str]] = {}  # for each cause, the names of the variables that have it
    for name, some in gaps.items():
        # An Unlisted gap has a cause of its own. Any other is a missing value.
        found = [getattr(some[i], "cause", "missing values in") for i in sorted(among & set(some))]
        for cause in dict.fromkeys(found):  # in order, without repeats
            blamed.setdefault(cause, []).append(name)
    return " and ".join(f"{cause} {listing(names)}" for cause, names in blamed.items())


def _gaps_at(gaps: Gaps, rows: Sequence[int]) -> Gaps:
    """The gaps of these rows, numbered by their position in `rows`."""
    return {i: gaps[row] for i, row in enumerate(rows) if row in gaps}


def _with_nones(values: Iterable[object], gaps: Gaps) -> list[object]:
    result = list(values)
    for row in gaps:
        result[row] = None
    return result


def number_name(value: Fraction) -> str:
    """A number as a level's name: 2, not 2.0."""
    return str(value) if value.denominator == 1 else f"{float(value):.15g}"


def _level_sort_key(level: str) -> tuple[bool, float, str, str]:
    """A key that puts numbers first, by value, and then text, regardless of case and accents."""
    if re.fullmatch(NUMBER, level):
        return False, float(level), "", level
    letters = "".join(c for c in normalize("NFKD", level) if not combining(c))  # no accents
    return True, 0, letters.casefold(), level.swapcase()  # aa, Aa, AA, as R has them
