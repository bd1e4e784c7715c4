"""Exact sums of products of long columns: the only part of a fit whose cost grows with the rows.

The sum of products of x and z is x1 z1 + x2 z2 + ..., and "raw" means that no mean is taken off.
X'X is the table of those sums for each pair of X's columns. X'y has each column's sum with y, and
y'y is y's with itself. "Bordered" means that those two are added to X'X as a last row and column.
"""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from fractions import Fraction

from linreg.core import sums as core
from linreg.core.any_number import Vector
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import products_with_y, sums_of_products
from linreg.core.sums import add_multiple, dot
from linreg.core.validation import sums_without
from linreg.core.weights import weighted_sums_of_products
from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import convert
from linreg.precision.blocks import blocks_of, numerators_in
from linreg.precision.column import ROUNDED, Column

INTERCEPT = "(Intercept)"
ONES = None  # in place of a column's number, it asks `select` for a column of ones


class Sums:
    """The raw sums of products of some columns. For a fit, those are the columns of X, and then y.

    So `products` is X'X, bordered by X'y and y'y. Means need two things more: `totals` has each
    column's sum, and `sum_of_ones` is n. With weights `w`, every one of these sums is weighted.

    >>> sums = Sums.of(["x", "y"], [Column.of([1, 2]), Column.of([3, -4])])
    >>> [[int(entry) for entry in row] for row in sums.select([ONES, 0, 1]).products]
    [[2, 3, -1], [3, 5, -5], [-1, -5, 25]]
    """

    def __init__(self, names: Sequence[str], with_ones: list[list[Fraction]], n: int | None):
        """`with_ones` is the table of sums of products, with a column of ones put first.

        A column times the ones is the column itself, so the first row holds n and the totals.
        """
        self.names, self.n = list(names), n
        self.sum_of_ones, *self.totals = with_ones[0]
        self.products = [row[1:] for row in with_ones[1:]]
        self.has_intercept = False  # is column 0 the ONES?
        # The aliasing rule asks how far to trust each column. Typed sums may have been rounded.
        self.columns = [Column([], origin=ROUNDED)] * len(names)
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
        """The exact sums of products of these columns, with the weights `w` if there are any.

        It sums the whole numerators, and then divides by the denominators. The table starts with a
        column of ones, whose denominator is 1, because its products are n and the totals.
        """
        denominators = [1, *(column.denominator for column in columns)]
        with_ones, w_denominator = [], 1 if w is None else w.denominator
        for row, first in zip(_whole_sums(columns, w), denominators, strict=True):
            pairs = zip(row, denominators, strict=True)
            divided = [Fraction(total, first * second * w_denominator) for total, second in pairs]
            with_ones.append(divided)
        sums = Sums(names, with_ones, n=len(columns[0]))
        sums.from_rows, sums.columns, sums.w = True, list(columns), w
        return sums

    def select(self, chosen: Sequence[int | None]) -> Sums:
        """A new Sums of the columns at these places, in this order.

        ONES in place of a number stands for the intercept's column, whose products are n and the
        totals. So select([ONES, 0, 1]) is ready for the regression of column 1 on column 0.
        """
        last = len(self.names) - 1
        if not self.has_yty and last in chosen[:-1]:
            raise LinregError(
                f"The sum of squares of {quoted(self.names[-1])} was not given, so it can only be "
                "the response. Give it, or change the formula."
            )
        # Add the ones as one more column, after the last. Its products are the totals, and n.
        names, columns = [*self.names, INTERCEPT], [*self.columns, Column.constant(1, 0)]
        totals = [*self.totals, self.sum_of_ones]
        products = _with_border(self.products, totals)
        places = [last + 1 if j is ONES else j for j in chosen]

        part = copy(self)
        part.names = [names[j] for j in places]
        part.columns = [columns[j] for j in places]
        part.totals = [totals[j] for j in places]
        part.products = [[products[i][j] for j in places] for i in places]
        part.has_intercept = chosen[0] is ONES or (chosen[0] == 0 and self.has_intercept)
        part.has_yty = self.has_yty or chosen[-1] != last
        return part

    def without(self, some_rows: Sums) -> Sums:
        """The sums of all but some of the rows. `n` stays as it was."""
        rest = copy(self)
        rest.products = sums_without(Matrix(self.products), Matrix(some_rows.products)).rows
        rest.totals = add_multiple(self.totals, -1, some_rows.totals)
        rest.sum_of_ones = self.sum_of_ones - some_rows.sum_of_ones
        return rest

    def rounded(self, arithmetic: str) -> list[Vector]:
        """The products, as the kind of number that the core is to work with."""
        return [[convert(entry, arithmetic) for entry in row] for row in self.products]

    @property
    def allow_tests(self) -> bool:
        """Are n and y'y both known?"""
        return self.n is not None and self.has_yty

    def mean(self, j: int) -> Fraction:
        mean: Fraction = core.mean(self.totals[j], self.sum_of_ones)
        return mean

    def about_means(self, i: int, j: int) -> Fraction:
        """The corrected sum of products of two of the columns."""
        raw, totals = self.products[i][j], self.totals
        corrected: Fraction = core.corrected_sum(raw, totals[i], totals[j], self.sum_of_ones)
        return corrected


def _whole_sums(columns: Sequence[Column], w: Column | None) -> list[list[int]]:
    """The sums of products of the numerators, with a column of ones put first.

    Each is a sum over the rows, so we find it for one block of rows at a time, and add those up.
    """
    X, y = [Column.constant(1, len(columns[0])), *columns[:-1]], columns[-1]
    totals = [[0] * (len(X) + 1) for _ in range(len(X) + 1)]
    for block in blocks_of(X):
        weights = None if w is None else numerators_in(w, block.rows)
        part = _bordered(block.columns, numerators_in(y, block.rows), weights)
        places = [*block.used, len(X)]  # a block lacks the columns that are all 0 in it. y is last.
        for i, row in zip(places, part, strict=True):
            for j, entry in zip(places, row, strict=True):
                totals[i][j] += entry
    return totals


def _bordered(X: list[Vector], y: Vector, w: Vector | None) -> list[Vector]:
    """X'X, bordered by X'y and y'y, from the core."""
    if w is not None:
        return weighted_sums_of_products([*X, y], w).rows
    XtX, Xty, yty = sums_of_products(X), products_with_y(X, y), dot(y, y)
    return _with_border(XtX.rows, [*Xty, yty])


def _with_border(table: list[Vector], border: Vector) -> list[Vector]:
    """The square table, with `border` added as a last row and as a last column."""
    return [[*row, border[i]] for i, row in enumerate(table)] + [border]
