"""When does a column say nothing new? One rule serves the three routes and every tool.

Celsius saved to 15 digits is not quite a function of Fahrenheit, so its pivot is tiny but not 0.
Dividing by it would fit the rounding errors, and report enormous coefficients. Yet a timestamp's
pivot is also tiny beside its size, and is perfectly real. We tell them apart by asking how long
a column's residuals could be from the rounding in the data alone.

Write those residuals as X w, and |v| for a column's length, the root of its sum of squares. Take
each variable s of the data in turn, move it by as much as may be rounding, and work out the
columns again. Call the change in them D_s. The column is aliased when

    |X w|  <=  the sum over s of |D_s w|,  plus an allowance for each column's own last digits

Columns that are made from one variable, such as t, t^2 and t:g, move together. So most of their
movement cancels in D_s w, just as most of their size cancels in X w, and they are kept.

We judge the rounding by the variable's own digits. A long decimal, such as 523456.79, is out by at
most half a unit in its last digit. But a packs column that is cigarettes / 20, saved in single
precision, holds 0.44999998807907104 for 0.45, and its last ten digits are noise.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from linreg.core.elimination import back_substitute, clear_below
from linreg.core.matrix import Matrix, Number, Vector, dot
from linreg.core.normal_equations import fall_in_sse
from linreg.core.roots_and_logs import sqrt
from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import convert, precisely, tidy
from linreg.precision.column import COUNTED, DOUBT_AS_TYPED, MEASURED, ROUNDED, Column
from linreg.precision.sums import ONES, Sums

# Rounding is measured as a share of a value's size, in digits: 7 digits is one part in 10^7.
WHOLE_DIGITS = 20  # whole numbers, which are as good as exact
USUAL_DIGITS = 14  # short decimals, and anything that passed through a float
FEWEST_DIGITS = 7  # single precision
SHORT = 5  # a value with no more significant digits than this shows no sign of rounding


class Rule:
    """The rule, for the columns of `sums`. The last of them is the response."""

    def __init__(self, sums: Sums, arithmetic: str) -> None:
        self.sums, self.arithmetic = sums, arithmetic
        self.products = [[convert(entry, arithmetic) for entry in row] for row in sums.products]
        self.all_clear = False  # is it known that no column is aliased, in any order?
        self._movements: dict[Column, Sums] = {}  # D_s'D_s, for each variable s that was needed

    def clears(self, C: Matrix, order: list[int]) -> bool:
        """A quick proof, from C = (X'X)^-1, that no column is aliased. Most fits need no more.

        Divide the rule by |X w|. Each |w_j| / |X w| is at most sqrt(C_jj), so nothing is aliased
        if sum(u_j |x_j| sqrt(C_jj)) is below 1, where u_j is the most that column j could move.
        """
        total = 0.0
        for i, j in enumerate(order):  # the order that C has the columns in
            square = min(abs(self.products[j][j] * C.rows[i][i]), 10**100)
            total += self._doubt(j) * math.sqrt(square)
        self.all_clear = self.sums.from_rows and total < 1
        return self.all_clear

    def allowance(self, weights: dict[int, Number], residual_length: Number) -> Number:
        """How long sum(weight * column) could be from rounding alone."""
        sizes = {j: abs(weight) * self.lengths[j] for j, weight in weights.items()}
        own = sum(size / 10 ** self._digits(j, exact=MEASURED) for j, size in sizes.items())
        most = {j: size * type(size)(self._doubt(j)) for j, size in sizes.items()}
        if residual_length > sum(most.values()):
            return own  # no variable's digits could matter, so spare us from reading them

        allowance = own
        for variable, columns in self._made_from.items():
            if sum(most.get(j, 0) for j in columns) > own:
                allowance += self._movement(variable, [weights.get(j, 0) for j in columns])
        return allowance

    def residual_sum(self, value: Number, j: int) -> Number:
        """A residual sum of squares of column j, or 0 if it is only that column's last digits."""
        if not self.sums.has_yty and j == len(self.products) - 1:
            return value  # it is made up
        self.check_possible(value, j)
        if value <= self.products[j][j] / 10 ** (2 * self._digits(j, exact=COUNTED)):
            return convert(0, self.arithmetic)
        return value

    def check_possible(self, value: Number, j: int) -> None:
        """A clearly negative sum of squares means that the sums were mistyped."""
        if self.arithmetic != "float" and value < -abs(self.products[j][j]) / 10**12:
            name = quoted(self.sums.names[j])
            raise LinregError(
                f"No data could have these sums: they leave {name} a negative "
                "sum of squares. Check them for a slip, or give them with more digits."
            )

    def length(self, sum_of_squares: Number) -> Number:
        """Its root, as the kind of number that we are working in."""
        return type(sum_of_squares)(sqrt(abs(sum_of_squares)))

    def _movement(self, variable: Column, w: Vector) -> Number:
        """|D_s w|, where w has a weight for each column that is made from the variable."""
        if variable not in self._movements:
            D = movements(list(self._made_from[variable].values()), variable)
            self._movements[variable] = Sums.of([""] * len(w), D, self.sums.w)
        products = self._movements[variable].products
        DtD = [[convert(entry, self.arithmetic) for entry in row] for row in products]
        return self.length(dot(w, Matrix(DtD) @ w))

    @cached_property
    def _made_from(self) -> dict[Column, dict[int, Column]]:
        """For each variable, the columns that are made from it."""
        found: dict[Column, dict[int, Column]] = {}
        for j, column in enumerate(self.sums.columns[:-1]):
            if column is not None:
                for variable in variables_in(column):
                    found.setdefault(variable, {})[j] = column
        return found

    def _doubt(self, j: int) -> float:
        column = self.sums.columns[j]
        return max(DOUBT_AS_TYPED, 0 if column is None else column.doubt)

    def _digits(self, j: int, exact: int) -> int:
        """How many of a column's own digits we trust. It is exact up to the origin `exact`."""
        if self.arithmetic == "float":  # it keeps 14 digits of a sum of squares, so 7 of a length
            return USUAL_DIGITS // 2
        column = self.sums.columns[j]
        origin = ROUNDED if column is None else column.origin  # typed sums may have been rounded
        return WHOLE_DIGITS if origin <= exact else USUAL_DIGITS

    @cached_property
    @precisely
    def elimination(self) -> Elimination:
        """The columns of X, entered in their order."""
        return Elimination.start(self).after(range(len(self.products) - 1))

    @cached_property
    def lengths(self) -> Vector:
        """|x| for each column."""
        return [self.length(row[j]) for j, row in enumerate(self.products)]


def rank_of(sums: Sums) -> int:
    """How many of the columns are not aliased."""
    with_a_response = sums.select([*range(len(sums.names)), ONES])
    return len(Rule(with_a_response, "decimal").elimination.kept)


class Relation(NamedTuple):
    """An aliased column, as a weighted sum of earlier ones."""

    slopes: dict[int, Number]
    allowance: Number  # how far rounding alone could take the column from that sum


class Elimination:
    """The core's elimination, with the rule applied at each pivot. The response is the last column.

    Columns enter a few at a time, and each stage is a new object. So models that begin with the
    same columns can share that work.
    """

    def __init__(self, rule: Rule, order: list[int], rows: list[Vector]) -> None:
        self.rule, self.order, self.rows = rule, order, rows  # rows[i] is that of column order[i]
        self.kept: list[int] = []  # these have entered, and come first in `order`
        self.aliased: dict[int, Relation] = {}

    @classmethod
    def start(cls, rule: Rule) -> Elimination:
        return cls(rule, list(range(len(rule.products))), rule.products)

    def after(self, entering: Sequence[int], waiting: Sequence[int] = ()) -> Elimination:
        """The stage at which these columns have entered too. Only those `waiting` can follow."""
        order = [*self.kept, *entering, *waiting, self.order[-1]]
        where = list(map(self.order.index, order))
        stage = Elimination(self.rule, order, [[self.rows[i][j] for j in where] for i in where])
        stage.kept, stage.aliased = list(self.kept), dict(self.aliased)
        for column in entering:
            stage._enter(column)
        return stage

    def sse(self) -> Number:
        return self.rule.residual_sum(self.rows[-1][-1], self.order[-1])

    def fall(self, *columns: int) -> Number:
        """How much these columns lowered SSE as they entered. An aliased one did nothing."""
        places = [self.kept.index(j) for j in columns if j not in self.aliased]
        falls = [fall_in_sse(self.rows[k][-1], self.rows[k][k]) for k in places]
        return sum(tidy(fall, size=self.rule.products[-1][-1]) for fall in falls)

    def slopes(self, k: int) -> Vector:
        """The regression of the column in row k on those above it, whose rows are finished."""
        return back_substitute(self.rows, [row[k] for row in self.rows[:k]])

    def _enter(self, column: int) -> None:
        k = len(self.kept)
        if not self.rule.all_clear:
            pivot = self.rows[k][k]
            slopes = dict(zip(self.kept, self.slopes(k), strict=True))
            weights = {j: -slope for j, slope in slopes.items()} | {column: 1}
            length = self.rule.length(max(pivot, 0 * pivot))
            allowance = self.rule.allowance(weights, length)
            if length <= allowance:
                self.rule.check_possible(pivot, column)
                self.aliased[column] = Relation(slopes, allowance)
                del self.order[k], self.rows[k]
                for row in self.rows:
                    del row[k]
                return
        clear_below(self.rows, k)
        self.kept.append(column)


def variables_in(column: Column) -> set[Column]:
    """The columns of the data, perhaps rounded, from which this one was worked out."""
    if column.history is None:
        return {column} if column.doubt else set()
    return {variable for part in column.history.inputs for variable in variables_in(part)}


def movements(columns: list[Column], variable: Column) -> list[Column]:
    """How far each row of each column moves, when one variable moves by its rounding.

    >>> t = Column.of([2015.08])  # trusted to 7 digits
    >>> [change.floats() for change in movements([t, t - Column.constant(2015, 1)], t)]
    [[0.000201508], [0.000201508]]
    """
    known = {variable: variable + rounding_in(variable)}

    def moved(column: Column) -> Column:
        if column.history and column not in known:
            try:
                known[column] = column.history.operation(*map(moved, column.history.inputs))
            except OverflowError:  # the extra digits take an enormous power past the limit
                known[column] = column
        return known.get(column, column)

    return [moved(column) - column for column in columns]


def rounding_in(column: Column) -> Column:
    """How far each value may be out. Short values are taken as exact, and longer ones as rounded.

    >>> [rounding_in(Column.of([x])).floats() for x in (2.25, 523456.79, 0.44999998807907104)]
    [[2.25e-14], [0.005], [4.4999998807907104e-08]]
    """
    if str(column.denominator).rstrip("0") != "1":  # fractions, which have no last digit
        return _share(column, USUAL_DIGITS)
    lengths = {a: len(str(abs(a)).rstrip("0")) for a in set(column.numerators)}
    are_single = all(_is_single(a, column.denominator, lengths[a]) for a in lengths)
    if column.origin == COUNTED:
        # Single precision holds every whole number up to 2^24, so only larger ones are evidence.
        telling = [a for a in lengths if abs(a) > 2**24 * column.denominator and lengths[a] > SHORT]
        return _share(column, FEWEST_DIGITS if are_single and len(telling) >= 5 else WHOLE_DIGITS)
    longest = max(lengths.values())
    if longest <= SHORT:
        return _share(column, USUAL_DIGITS)
    if are_single or longest <= FEWEST_DIGITS:
        return _share(column, FEWEST_DIGITS)
    return _half_units(column, longest) if longest <= USUAL_DIGITS else _share(column, USUAL_DIGITS)


def _share(column: Column, digits: int) -> Column:
    """One part in 10^digits of each value."""
    return Column(column.numerators, column.denominator * 10**digits)


def _half_units(column: Column, digits: int) -> Column:
    """Half a unit in each value's last digit, but never over one part in 10^7 of the value.

    The column was rounded either to so many significant digits, or to a fixed decimal place. We
    cannot tell which, so each value gets the larger of the two units.

    >>> _half_units(Column.of([1234.56789, 1.23456789, 0.987654321]), digits=9).floats()
    [5e-06, 5e-09, 5e-10]
    >>> _half_units(Column.of([1.23456789, 0.98765432, 0]), digits=9).floats()
    [5e-09, 5e-09, 0.0]
    """
    common = str(math.gcd(*column.numerators))
    spare_zeros = len(common) - len(common.rstrip("0"))  # those that every value ends with
    scale, halves = 10**FEWEST_DIGITS, []
    for size in map(abs, column.numerators):
        unit = 10 ** max(len(str(size)) - digits, spare_zeros)
        halves.append(min(unit * scale // 2, size))
    return Column(halves, column.denominator * scale)


def _is_single(top: int, bottom: int, length: int) -> bool:
    """Is this a single-precision float, to as many digits as it shows?"""
    value = top / bottom if abs(top) < bottom << 127 else 0  # no single is much larger
    if not value:
        return top == 0
    single: float = struct.unpack("f", struct.pack("f", value))[0]
    shown = min(length, 13)  # any later digits may be a double's noise
    last_digit = 10.0 ** (math.floor(math.log10(abs(value))) + 1 - shown)
    return abs(single - value) <= 0.51 * last_digit
