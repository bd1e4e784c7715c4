"""Exact sums of products of long columns: the only part of a fit whose cost grows with the rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from fractions import Fraction
from itertools import compress
from operator import mul
from types import FunctionType
from typing import Any

from linreg.core import sums as core
from linreg.core.matrix import Number, add_multiple
from linreg.core.weights import weighted, weighted_sums_of_products
from linreg.errors import LinregError, quoted
from linreg.precision.column import BLOCK, Column

INTERCEPT = "(Intercept)"
ONES = None  # asks `select` for a column of ones
_ONES = Column.constant(1, 0)  # marks it among the columns


class Sums:
    """The raw sums of products of some columns. For a fit, those are the columns of X, and then y.

    So `products` is X'X, bordered by X'y and y'y. With weights `w`, every sum is weighted.

    >>> sums = Sums.of(["x", "y"], [Column.of([1, 2]), Column.of([3, -4])])
    >>> [[int(entry) for entry in row] for row in sums.select([ONES, 0, 1]).products]
    [[2, 3, -1], [3, 5, -5], [-1, -5, 25]]
    """

    def __init__(self, names: Sequence[str], with_ones: list[list[Fraction]], n: int | None):
        """`with_ones` has the sums of a column of ones first."""
        self.names, self.n = list(names), n
        self.sum_of_ones, *self.totals = with_ones[0]
        self.products = [row[1:] for row in with_ones[1:]]
        self.columns: list[Column | None] = [None] * len(names)  # for the aliasing rule
        self.w: Column | None = None
        # Sums that were typed in may hold slips, or lack something. Then a made-up value stands
        # in its place, and whatever depends on that is reported as NaN.
        self.from_rows = False
        self.has_means = True
        self.has_yty = True  # the last column's own sum of squares
        self.given_corrected = False  # then a worked solution starts from those, not from X'X
        self.has_scale = True  # covariances without n give the sums only up to a common factor

    @staticmethod
    def of(names: Sequence[str], columns: Sequence[Column], w: Column | None = None) -> Sums:
        denominators = [1, *(column.denominator for column in columns)]
        with_ones, of_weights = [], 1 if w is None else w.denominator
        for row, first in zip(_whole_sums(columns, w), denominators, strict=True):
            pairs = zip(row, denominators, strict=True)
            with_ones.append(
                [Fraction(total, first * second * of_weights) for total, second in pairs]
            )
        sums = Sums(names, with_ones, n=len(columns[0]))
        sums.from_rows, sums.columns, sums.w = True, list(columns), w
        return sums

    def select(self, chosen: Sequence[int | None]) -> Sums:
        """The sums of these columns, in this order. ONES stands for a column of ones."""
        last = len(self.names) - 1
        if not self.has_yty and last in chosen[:-1]:
            raise LinregError(
                f"The sum of squares of {quoted(self.names[-1])} was not given, so it can only be "
                "the response. Give it, or change the formula."
            )
        part = copy(self)
        part.names = [INTERCEPT if j is None else self.names[j] for j in chosen]
        part.columns = [_ONES if j is None else self.columns[j] for j in chosen]
        part.totals = [self._product(ONES, j) for j in chosen]
        part.products = [[self._product(i, j) for j in chosen] for i in chosen]
        part.has_yty = self.has_yty or chosen[-1] != last
        return part

    def _product(self, i: int | None, j: int | None) -> Fraction:
        if i is None:
            return self.sum_of_ones if j is None else self.totals[j]
        return self.totals[i] if j is None else self.products[i][j]

    def is_ones(self, j: int) -> bool:
        return self.columns[j] is _ONES

    @property
    def allow_tests(self) -> bool:
        return self.n is not None and self.has_yty

    def mean(self, j: int) -> Fraction:
        mean: Fraction = core.mean(self.totals[j], self.sum_of_ones)
        return mean

    def about_means(self, i: int, j: int) -> Fraction:
        """The corrected sum of products of two of the columns."""
        raw, totals = self.products[i][j], self.totals
        corrected: Fraction = core.corrected_sum(raw, totals[i], totals[j], self.sum_of_ones)
        return corrected


def with_quicker(formula: Callable[..., Any], **quicker: Callable[..., Any]) -> Callable[..., Any]:
    """One of the core's functions, with a name in it, such as `dot`, standing for a quicker one.

    >>> with_quicker(core.products_with_y, dot=quick_dot)([[1, 1], [0, 2]], [3, 4])
    [7, 8]
    """
    return FunctionType(formula.__code__, formula.__globals__ | quicker, None, formula.__defaults__)


def _whole_sums(columns: Sequence[Column], w: Column | None) -> list[list[int]]:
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

        weights = None if w is None else list(w.numerators[start : start + height])
        bordered = _bordered(block, weights, _BlockDot(ones))
        totals = [add_multiple(old, 1, new) for old, new in zip(totals, bordered, strict=True)]
    return totals


def _bordered(columns: list[Any], w: list[int] | None, dot: _BlockDot) -> list[list[int]]:
    """X'X, bordered by X'y and y'y, for one block."""
    if w is not None:
        XtWX = with_quicker(weighted_sums_of_products, dot=dot, weighted=dot.weighted)(columns, w)
        return list(XtWX.rows)
    *X, y = columns
    XtX = with_quicker(core.sums_of_products, dot=dot)(X)
    Xty = with_quicker(core.products_with_y, dot=dot)(X, y)
    return [*([*row, entry] for row, entry in zip(XtX.rows, Xty, strict=True)), [*Xty, dot(y, y)]]


def _mostly_zeros(numbers: Sequence[int]) -> bool:
    sample = numbers[:: len(numbers) // 100 + 1]
    return sample.count(0) > 0.8 * len(sample)


def _nonzero_rows(numbers: Sequence[int]) -> dict[int, int]:
    return {row: numbers[row] for row in compress(range(len(numbers)), numbers)}


def _plain_dot(u: Iterable[Number], v: Iterable[Number]) -> Number:
    return sum(map(mul, u, v))


quick_dot = getattr(math, "sumprod", _plain_dot)  # Python 3.12 has one that is four times as fast


class _BlockDot:
    """The dot product, for one block. A column is a list, or a dict of its rows that are not 0."""

    def __init__(self, ones: list[int]) -> None:
        self.ones = ones
        self.known: dict[tuple[int, int], int] = {}  # dot(v, u) is dot(u, v), so do it only once
        self.before_weighting: dict[int, int] = {}

    def __call__(self, u: Any, v: Any) -> int:
        first = self.before_weighting.get(id(u), id(u))
        if (id(v), first) in self.known:
            return self.known[id(v), first]
        self.known[first, id(v)] = product = self._work_out(u, v)
        return product

    def weighted(self, w: list[int], u: Any) -> Any:
        Wu: Any
        if isinstance(u, dict):
            Wu = dict(zip(u, weighted([w[row] for row in u], list(u.values())), strict=True))
        else:
            Wu = weighted(w, u)
        self.before_weighting[id(Wu)] = id(u)
        return Wu

    def _work_out(self, u: Any, v: Any) -> int:
        if isinstance(v, dict):
            u, v = v, u
        if isinstance(v, dict):  # and so is u
            return sum([u[row] * v[row] for row in u.keys() & v.keys()])
        if isinstance(u, dict):
            u, v = u.values(), [v[row] for row in u]
        product: int = sum(v) if u is self.ones else quick_dot(u, v)
        return product
