"""Exact sums of products of long columns: the only part of a fit whose cost grows with the rows."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import compress
from operator import mul
from typing import Any

from linreg.core import sums as core
from linreg.core.matrix import add_multiple
from linreg.precision.column import BLOCK, Column

INTERCEPT = "(Intercept)"
ONES = 0  # where the column of ones is in every Sums


class Sums:
    """The raw sum of products of each pair of some columns, of which the first is all ones.

    >>> sums = Sums.of(["x", "y"], [Column.of([1, 2]), Column.of([3, -4])])
    >>> [[int(entry) for entry in row] for row in sums.raw]
    [[2, 3, -1], [3, 5, -5], [-1, -5, 25]]
    """

    def __init__(self, names: Sequence[str], raw: list[list[Fraction]]) -> None:
        self.names, self.raw = [INTERCEPT, *names], raw
        self.n: int | None = int(raw[ONES][ONES])
        # Sums that were typed in may hold slips, or lack something. Then `raw` holds a made-up
        # value in its place, and whatever depends on that is reported as NaN. So it is for n.
        self.from_rows = False
        self.has_means = True
        self.has_yty = True  # the last column's own sum of squares
        self.given_corrected = False  # then a worked solution starts from those, not from X'X
        self.has_scale = True  # covariances without n give the sums only up to a common factor
        self.columns: dict[int, Column] = {}  # by place. The aliasing rule looks at their digits.

    @staticmethod
    def of(names: Sequence[str], columns: Sequence[Column]) -> Sums:
        denominators = [1, *(column.denominator for column in columns)]
        raw = []
        for row, first in zip(_whole_sums(columns), denominators, strict=True):
            pairs = zip(row, denominators, strict=True)
            raw.append([Fraction(total, first * second) for total, second in pairs])
        sums = Sums(names, raw)
        sums.from_rows = True
        sums.columns = dict(enumerate(columns, start=1))
        return sums

    @property
    def allow_tests(self) -> bool:
        return self.n is not None and self.has_yty

    def mean(self, i: int) -> Fraction:
        mean: Fraction = core.mean(self.raw[ONES][i], self.raw[ONES][ONES])
        return mean

    def about_means(self, i: int, j: int) -> Fraction:
        """The corrected sum of products of two of the columns."""
        totals = self.raw[ONES]
        corrected: Fraction = core.corrected_sum(self.raw[i][j], totals[i], totals[j], totals[ONES])
        return corrected


def _whole_sums(columns: Sequence[Column]) -> list[list[int]]:
    """The sums of products of the numerators, with a column of ones put first.

    We work on a block of rows at a time, so that its numbers stay in the processor's cache. A
    column that is mostly zeros, as a dummy is, takes almost no room, so blocks can then be longer.
    """
    n, size = len(columns[0]), len(columns) + 1
    sparse = [_mostly_zeros(column.numerators) for column in columns]
    height = BLOCK * size // (sparse.count(False) + 1)
    totals = [[0] * size for _ in range(size)]
    for start in range(0, n, height):
        ones = [1] * min(height, n - start)
        block: list[Any] = [ones]
        for column, is_sparse in zip(columns, sparse, strict=True):
            numbers = column.numerators[start : start + height]
            block.append(_nonzero_rows(numbers) if is_sparse else list(numbers))

        *X, y = block
        dot = _QuickDot(ones)
        XtX, Xty = core.sums_of_products(X, dot), core.products_with_y(X, y, dot)
        bordered = [[*row, entry] for row, entry in zip(XtX.rows, Xty, strict=True)]
        bordered.append([*Xty, dot(y, y)])
        totals = [add_multiple(old, 1, new) for old, new in zip(totals, bordered, strict=True)]
    return totals


def _mostly_zeros(numbers: Sequence[int]) -> bool:
    sample = numbers[:: len(numbers) // 100 + 1]
    return sample.count(0) > 0.8 * len(sample)


def _nonzero_rows(numbers: Sequence[int]) -> dict[int, int]:
    return {row: numbers[row] for row in compress(range(len(numbers)), numbers)}


def _plain_dot(u: Iterable[int], v: Iterable[int]) -> int:
    return sum(map(mul, u, v))


whole_dot = getattr(math, "sumprod", _plain_dot)  # Python 3.12 has one that is four times as fast


class _QuickDot:
    """The dot product, for one block. A column is a list, or a dict of its rows that are not 0."""

    def __init__(self, ones: list[int]) -> None:
        self.ones = ones
        self.known: dict[tuple[int, int], int] = {}  # dot(v, u) is dot(u, v), so do it only once

    def __call__(self, u: Any, v: Any) -> int:
        if (id(v), id(u)) in self.known:
            return self.known[id(v), id(u)]
        self.known[id(u), id(v)] = product = self._work_out(u, v)
        return product

    def _work_out(self, u: Any, v: Any) -> int:
        if isinstance(v, dict):
            u, v = v, u
        if isinstance(v, dict):  # and so is u
            return sum([u[row] * v[row] for row in u.keys() & v.keys()])
        if isinstance(u, dict):
            u, v = u.values(), [v[row] for row in u]
        product: int = sum(v) if u is self.ones else whole_dot(u, v)
        return product
