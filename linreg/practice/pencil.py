"""What can an answer come to, if its steps are rounded?

A Range is all the numbers from `low` to `high`. Before each step, it widens to take in whatever its
ends could be rounded to. Rounding never changes the order of two numbers, so that covers every
number between them too. The core's formulas take any kind of number. Given ranges, they return the
range of the answers that a student could reach.

>>> Range(10) / 3 * 3  # 10 / 3 may be kept in the calculator, or written down as 3.33
9.99 to 10
>>> Range(10, ways=[SCHOOL]) / 3 * 3  # this student always writes it down
9.99 to 9.99
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from linreg.core.matrix import Number

FEWEST = 3  # significant digits
ALL = 12  # a calculator's


class Rounding(NamedTuple):
    """One way to write a number down. `tie` takes 2.125 up (1), down (-1) or as Python does (0)."""

    digits: int
    tie: int = 0

    def of(self, value: Number) -> float:
        return to_digits(float(value) * (1 + self.tie * 1e-14), self.digits)


SCHOOL, CALCULATOR = Rounding(FEWEST, tie=1), Rounding(ALL)
HABITS = (SCHOOL, Rounding(FEWEST), Rounding(4, tie=1), CALCULATOR)
ANY = (*HABITS, Rounding(FEWEST, tie=-1), Rounding(4, tie=-1))


class Range:
    """`ways` lists how a student may round a number, before using it.

    A number that is copied `in_full` from the sheet is not rounded, though what comes of it is.
    """

    def __init__(
        self, *values: Number, ways: Sequence[Rounding] = ANY, in_full: bool = False
    ) -> None:
        self.low, self.high, self.ways = float(min(values)), float(max(values)), ways
        self.written = (self.low, self.high) if in_full else self._ends(ways)

    def can_give(self, answer: float) -> bool:
        """Is this a number in the range, rounded to the answer's own length, of three or more?

        >>> Range(25.31).can_give(25.3), Range(25.31).can_give(25.34), Range(25.31).can_give(25)
        (True, False, False)
        """
        if not self.low - abs(self.low) / 100 <= answer <= self.high + abs(self.high) / 100:
            return False  # no rounding goes so far
        answer = to_digits(answer, ALL)
        length = next((d for d in range(FEWEST, ALL) if to_digits(answer, d) == answer), ALL)
        low, high = self._ends([Rounding(length, tie=1), Rounding(length, tie=-1)])
        return low <= answer <= high

    def sqrt(self) -> "Range":
        return Range(*map(math.sqrt, self.written), ways=self.ways)

    def __add__(self, other: Number) -> "Range":
        return self._step(operator.add, other)

    def __sub__(self, other: Number) -> "Range":
        return self._step(operator.sub, other)

    def __rsub__(self, other: Number) -> "Range":
        return Range(other, ways=self.ways) - self

    def __mul__(self, other: Number) -> "Range":
        return self._step(operator.mul, other)

    def __truediv__(self, other: Number) -> "Range":
        return self._step(operator.truediv, other)

    def __pow__(self, power: int) -> Number:
        return math.prod([self] * (power - 1), start=self)

    __radd__, __rmul__ = __add__, __mul__

    def __repr__(self) -> str:
        return f"{self.low:.6g} to {self.high:.6g}"

    def _step(self, operation: Callable[[float, float], float], other: Number) -> "Range":
        """The least and greatest results come from the ends. A plain number is never rounded."""
        others = other.written if isinstance(other, Range) else (other, other)
        if operation is operator.truediv and others[0] <= 0 <= others[1]:
            return Range(math.nan)  # which gives no answer at all
        results = [operation(a, b) for a in self.written for b in others]
        return Range(*results, ways=self.ways)

    def _ends(self, ways: Sequence[Rounding]) -> tuple[float, float]:
        return min(way.of(self.low) for way in ways), max(way.of(self.high) for way in ways)


def to_digits(value: Number, digits: int) -> float:
    return float(f"{float(value):.{digits}g}")
