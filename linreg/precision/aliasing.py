"""When does a column say nothing new? One rule serves the three routes and every tool.

Celsius saved to 15 digits is not quite a function of Fahrenheit, so its pivot is tiny but not 0.
Dividing by it would fit the rounding errors, and report enormous coefficients. Yet a timestamp's
pivot is also tiny beside its size, and is perfectly real. We tell them apart by asking how long
a column's residuals could be from the rounding in the data alone.

Write |x| for a column's length, the root of its sum of squares, and u for the share of it that
may be rounding. If column k is best explained by sum(c_j x_j) over the earlier columns, it is
aliased when its residuals are no longer than

    u_k |x_k| + sum(u_j |c_j| |x_j|)
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from linreg.core.elimination import back_substitute, clear_below
from linreg.core.matrix import Matrix, Number, Vector, dot
from linreg.core.normal_equations import fall_in_sse
from linreg.core.roots_and_logs import sqrt
from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import convert, tidy
from linreg.precision.column import Column
from linreg.precision.rounding import FEWEST_DIGITS, USUAL_DIGITS, WHOLE_DIGITS, trusted_digits
from linreg.precision.sums import Sums


class Rule:
    """The rule, for some columns of `sums`. They are numbered from 0, in the order of `places`."""

    def __init__(self, sums: Sums, places: Sequence[int], arithmetic: str) -> None:
        self.sums, self.places, self.arithmetic = sums, places, arithmetic
        self.products = [[convert(sums.raw[i][j], arithmetic) for j in places] for i in places]
        self.all_clear = False  # is it known that no column is aliased, in any order?
        self._trusted: dict[Column, int] = {}

    def clears(self, C: Matrix) -> bool:
        """A quick proof, from C = (X'X)^-1, that no column is aliased. Most fits need no more.

        Divide the rule by the residuals' length. Each |c_j| / length is at most sqrt(C_jj), so
        nothing is aliased if sum(u |x_j| sqrt(C_jj)) is below 1, for the largest u that there is.
        """
        size = len(C.rows)
        largest = max(abs(self.products[j][j] * C.rows[j][j]) for j in range(size))
        self.all_clear = self.sums.from_rows and largest * size**2 < 10 ** (2 * FEWEST_DIGITS)
        return self.all_clear

    def allowance(self, weights: dict[int, Number], residual_length: Number) -> Number:
        """How long sum(weight * column) could be from rounding alone."""
        sizes = {j: abs(weight) * self._lengths[j] for j, weight in weights.items()}
        allowance = sum(size / 10 ** self._digits(j) for j, size in sizes.items())
        if residual_length > sum(sizes.values()) / 10**FEWEST_DIGITS:
            return allowance  # no column's digits could matter, so spare us from reading them

        families: dict[Column, dict[int, Number]] = {}
        for j, weight in weights.items():
            if source := self.sums.sources[self.places[j]]:
                families.setdefault(source, {})[j] = weight
        for source, family in families.items():
            if source not in self._trusted:
                self._trusted[source] = trusted_digits(source)
            if self._trusted[source] < USUAL_DIGITS:
                first = next(iter(family))
                size = self._joint_weight(family, first) * self._lengths[first]
                allowance += size / 10 ** self._trusted[source]
        return allowance

    def residual_sum(self, value: Number, j: int) -> Number:
        """A residual sum of squares of column j, or 0 if it is only that column's last digits."""
        if not self.sums.has_yty and self.places[j] == len(self.sums.names) - 1:
            return value  # it is made up
        self.check_possible(value, j)
        if value <= self.products[j][j] / 10 ** (2 * self._digits(j)):
            return convert(0, self.arithmetic)
        return value

    def check_possible(self, value: Number, j: int) -> None:
        """A clearly negative sum of squares means that the sums were mistyped."""
        if self.arithmetic != "float" and value < -abs(self.products[j][j]) / 10**12:
            raise LinregError(
                f"No data could have these sums: they leave {quoted(self._name(j))} a negative "
                "sum of squares. Check them for a slip, or give them with more digits."
            )

    def length(self, sum_of_squares: Number) -> Number:
        """Its root, as the kind of number that we are working in."""
        return type(sum_of_squares)(sqrt(abs(sum_of_squares)))

    def _joint_weight(self, family: dict[int, Number], first: int) -> Number:
        """The weight of the first of several columns that are made from one, such as x and x^2.

        They are exact functions of that one, so its rounding moves them together. What counts is
        how much their weighted sum varies, which can be far less than its parts do.
        """
        places = [self.places[j] for j in family]
        if len(family) == 1 or not self.sums.about_means(places[0], places[0]):
            return abs(family[first])
        S = [
            [convert(self.sums.about_means(i, j), self.arithmetic) for j in places] for i in places
        ]
        weights = list(family.values())
        return self.length(dot(weights, Matrix(S) @ weights) / S[0][0])

    def _digits(self, j: int) -> int:
        if self.arithmetic == "float":  # it keeps 14 digits of a sum of squares, so 7 of a length
            return USUAL_DIGITS // 2
        return WHOLE_DIGITS if self.sums.whole[self.places[j]] else USUAL_DIGITS

    def _name(self, j: int) -> str:
        return self.sums.names[self.places[j]]

    @cached_property
    def _lengths(self) -> Vector:
        return [self.length(row[j]) for j, row in enumerate(self.products)]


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
        return cls(rule, list(range(len(rule.places))), rule.products)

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

    def fall(self, column: int) -> Number:
        """How much a kept column lowered SSE."""
        k = self.kept.index(column)
        right_side = self.rows[k][-1]
        fall = fall_in_sse(right_side, self.rows[k][k])
        return tidy(fall, size=self.rule.products[-1][-1])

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
