"""A column of exact numbers: whole numerators over one denominator."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from numbers import Rational, Real
from operator import index, mul

from linreg.algebra.arithmetic import LONG, NOISE, Number
from linreg.errors import LinregError, quoted
from linreg.exact.parsing import MAX_DIGITS, MAX_PLACES, parse_numbers
from linreg.exact.storage import stored

# How far a column's last digit can be trusted, from best to worst.
COUNTED = 0  # whole numbers
MEASURED = 1  # decimals, which may have been rounded before they reached us
ROUNDED = 2  # results that we had to round, such as logarithms

BLOCK = 1000  # rows to handle at a time: few enough to stay in the processor's cache
MAX_BITS = 7000  # about 2,100 digits. Products and powers beyond it raise OverflowError.


class Column:
    """Numbers that can be added and multiplied, row by row, with no rounding.

    >>> x = Column.of([0.1, 0.2, 3])
    >>> list(x.numerators), x.denominator
    ([1, 2, 30], 10)
    >>> (x * x + x).floats()
    [0.11, 0.24, 12.0]
    """

    def __init__(
        self,
        numerators: Sequence[int],
        denominator: int = 1,
        origin: int = COUNTED,
        bits: int | None = None,
    ) -> None:
        self.numerators, self.denominator, self.origin = numerators, denominator, origin
        if bits is not None:
            self.bits = bits

    @cached_property
    def bits(self) -> int:
        """No numerator has more binary digits than this."""
        return max(map(abs, self.numerators), default=0).bit_length()

    @classmethod
    def parse(cls, blocks: list[str]) -> Column:
        """From blocks of text with a number on each line. Anything else raises ValueError."""
        whole, places, digits = parse_numbers(blocks)
        # 1.3e15 is a whole number, but only because it was rounded.
        counted = places == 0 and (digits < 15 or all("e" not in b.lower() for b in blocks))
        return cls(whole, 10**places, COUNTED if counted else MEASURED, (10**digits).bit_length())

    @classmethod
    def of(cls, values: Iterable[Number], name: str = "the data") -> Column:
        """From Python numbers. A float means what was typed: 0.1 is one tenth."""
        values = list(values)
        kinds = set(map(type, values))
        if kinds <= {int, float}:
            try:
                return cls.parse(as_typed(values))
            except ValueError:
                pass  # as_fraction will name the culprit
        return cls._of_ratios([as_fraction(v, name).as_integer_ratio() for v in values], MEASURED)

    @classmethod
    def constant(cls, value: Fraction | int, n: int) -> Column:
        origin = COUNTED if value.denominator == 1 else MEASURED
        return cls([value.numerator] * n, value.denominator, origin, value.numerator.bit_length())

    @classmethod
    def _of_ratios(cls, ratios: list[tuple[int, int]], origin: int) -> Column:
        """Over the least common denominator, or rounded to 60 digits if that is enormous."""
        denominators = {bottom for _, bottom in ratios}
        common, enormous = 1, max(denominators, default=1) * 10**100
        for denominator in denominators:
            common = math.lcm(common, denominator)
            if common > enormous:
                smallest = max((b.bit_length() - a.bit_length() for a, b in ratios if a), default=0)
                common, origin = 2 ** max(0, 200 + smallest), ROUNDED
                break
        return cls([top * common // bottom for top, bottom in ratios], common, origin)

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.denominator)

    def take(self, rows: Sequence[int]) -> Column:
        """Only these rows, which are in order."""
        if len(rows) == len(self):
            return self
        kept = list(map(self.numerators.__getitem__, rows))
        return Column(
            stored([kept], self.bits, len(kept)), self.denominator, self.origin, self.bits
        )

    def floats(self) -> list[float]:
        try:
            return [numerator / self.denominator for numerator in self.numerators]
        except OverflowError:
            raise LinregError("A result does not fit in a float. Change the units.") from None

    def values(self, arithmetic: str) -> list[Number]:
        """The numbers, in one of the three kinds of arithmetic."""
        if arithmetic == "decimal":
            denominator = Decimal(self.denominator)
            return [LONG.divide(numerator, denominator) for numerator in self.numerators]
        return self.floats() if arithmetic == "float" else [self[i] for i in range(len(self))]

    def plain(self, arithmetic: str) -> list[Number]:
        """What callers get: floats, or Fractions in fraction arithmetic."""
        return self.values("fraction" if arithmetic == "fraction" else "float")

    def __add__(self, other: Column) -> Column:
        return combine([self, other], [1, 1])

    def __sub__(self, other: Column) -> Column:
        return combine([self, other], [1, -1])

    def __mul__(self, other: Column) -> Column:
        bits, denominator = self.bits + other.bits, self.denominator * other.denominator
        _check_size(bits, denominator.bit_length())
        products = list(map(mul, self.numerators, other.numerators))
        return Column(
            stored([products], bits, len(self)), denominator, max(self.origin, other.origin), bits
        )

    def __truediv__(self, other: Column) -> Column:
        """A row that divides by zero gives 0, so the caller must look for those."""
        _check_size(self.bits + other.denominator.bit_length(), other.bits)
        ratios = [
            (a * other.denominator * (1 if b > 0 else -1), abs(b) * self.denominator)
            if b
            else (0, 1)
            for a, b in zip(self.numerators, other.numerators, strict=True)
        ]
        return Column._of_ratios(ratios, max(self.origin, other.origin, MEASURED))

    def __pow__(self, power: int) -> Column:
        _check_size(power * self.bits, power * self.denominator.bit_length())
        return Column([a**power for a in self.numerators], self.denominator**power, self.origin)


def combine(columns: Sequence[Column], weights: Sequence[Number]) -> Column:
    """weights[0] * columns[0] + weights[1] * columns[1] + ...

    Decimal weights are rounded. As in `difference`, a row that cancels down to their rounding
    error is set to exactly 0.

    >>> combine([Column.of([1, 2]), Column.of([0.5, 0])], [3, -2]).floats()
    [2.0, 6.0]
    """
    scaled, denominator = whole_weights(
        [Fraction(w) / column.denominator for w, column in zip(weights, columns, strict=True)]
    )
    totals = [0] * len(columns[0])
    for weight, column in zip(scaled, columns, strict=True):
        if weight:
            pairs = zip(totals, column.numerators, strict=True)
            totals = [total + weight * a if a else total for total, a in pairs]
    if any(isinstance(weight, Decimal) for weight in weights):
        noise = Fraction(NOISE[Decimal])
        largest = max(abs(w) << c.bits for w, c in zip(scaled, columns, strict=True))
        suspect = int(noise * largest)  # a quick first test, which nearly all rows pass
        for i, total in enumerate(totals):
            if total and -suspect < total < suspect:
                size = max(abs(w * c.numerators[i]) for w, c in zip(scaled, columns, strict=True))
                totals[i] = 0 if abs(total) * noise.denominator < size else total
    origin = max(column.origin for column in columns)
    return Column(totals, denominator, origin if denominator == 1 else max(origin, MEASURED))


def as_typed(numbers: Sequence[float]) -> list[str]:
    """Blocks of text with a number on each line. A float's repr is the decimal that was typed."""
    return ["\n".join(map(repr, numbers[i : i + BLOCK])) for i in range(0, len(numbers), BLOCK)]


def whole_weights(weights: list[Fraction]) -> tuple[list[int], int]:
    """Numerators over a common denominator, and that denominator."""
    common = math.lcm(*{weight.denominator for weight in weights})
    return [weight.numerator * (common // weight.denominator) for weight in weights], common


def as_fraction(value: object, name: str) -> Fraction:
    """One number, or the text of one, exactly as typed."""
    try:
        if isinstance(value, Rational):
            number = Fraction(index(value.numerator), index(value.denominator))
            if number.denominator < 10**MAX_PLACES and abs(number) < 10**MAX_DIGITS:
                return number
            value = "a number with hundreds of digits"
        elif isinstance(value, Real | Decimal | str):
            return Column.parse([str(value).strip()])[0]
    except ValueError:
        pass
    raise LinregError(
        f"There is {quoted(value)} in {name}, where a finite number below 1e308 is needed. "
        "Correct it or leave it out."
    )


def _check_size(*bits: int) -> None:
    if max(bits) > MAX_BITS:
        raise OverflowError("too many digits")
