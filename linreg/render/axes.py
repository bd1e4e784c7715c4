"""An axis: its range, its ticks, and the pixel at which a value falls."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from linreg.render.numbers import rounded

Tick = tuple[float, str]


class Axis(NamedTuple):
    """The values from `low` to `high` are spread over the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def units_per_pixel(self) -> float:
        return (self.high - self.low) / self.length

    def at_scale(self, units_per_pixel: float) -> "Axis":
        """About the same middle value."""
        centre, half = (self.low + self.high) / 2, units_per_pixel * self.length / 2
        return Axis(centre - half, centre + half, self.start, self.end)


def padded(values: Sequence[float]) -> tuple[float, float]:
    """A range that holds these values, with a margin on each side."""
    low, high = min(values), max(values)
    if high == low:
        margin = abs(high) / 10 or 1
        return low - margin, high + margin
    margin = max((high - low) / 20, abs(high) * 1e-14)  # a float could not hold a smaller one
    return low - margin, high + margin


def ticks(low: float, high: float, most: int = 7, whole: bool = False) -> list[Tick]:
    """Round values in a range: multiples of 1, 2 or 5 times a power of ten.

    >>> [label for _, label in ticks(-0.03, 0.65)]
    ['0', '0.1', '0.2', '0.3', '0.4', '0.5', '0.6']
    """
    if low == high:
        low, high = padded([low])
    least = (high - low) / most
    if whole:
        least = max(least, 1)
    power = math.floor(math.log10(least))
    digit = next((digit for digit in (1, 2, 5) if digit * 10.0**power >= least), 10)
    step = digit * 10.0**power

    result = []
    for multiple in range(math.ceil(low / step), math.floor(high / step) + 1):
        value = Decimal(f"{multiple * digit}e{power}")  # exact, as 3 * 0.1 is not
        result.append((float(value), rounded(value, len(value.as_tuple().digits))))
    return result
