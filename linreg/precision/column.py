"""A column of exact numbers: whole numerators over one denominator.

Only this package looks at the numerators. Everything else goes through Column's methods.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, partial
from numbers import Rational, Real
from operator import add, index, methodcaller, mul, neg, truediv
from typing import NamedTuple, TypeVar

from linreg.core.any_number import Number
from linreg.core.dummies import interaction
from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import LONG
from linreg.precision.parsing import MAX_DIGITS, MAX_PLACES, parse_numbers, stored

T = TypeVar("T")

# How far a column's last digit can be trusted, from best to worst.
COUNTED = 0  # whole numbers
MEASURED = 1  # decimals, which may have been rounded before they reached us
ROUNDED = 2  # results that we had to round, such as logarithms

BLOCK = 1000  # rows to handle at a time: few enough to stay in the processor's cache
MAX_BITS = 7000  # about 2,100 digits. Products and powers beyond it raise OverflowError.

# The largest share of a column that the rounding in the data is ever taken to be.
ERROR_AS_TYPED = 1e-7  # single precision
ERROR_AFTER_CANCELLING = 1e-3  # a difference or a function can magnify it, as K - 273.15 does
CANCELLED_BITS = 13  # and a result that has lost more than this, 4 digits, may be nothing else
MOST_STEPS = 200  # a column that took more steps than this is judged by its own digits


class History(NamedTuple):
    """How a column was worked out: it is operation(*inputs)."""

    operation: Callable[..., Column]
    inputs: Sequence[Column]
    steps: int


class Column:
    """Numbers that can be added and multiplied, row by row, with no rounding.

    The numbers may have been rounded before they reached us. `relative_error` is the most that this
    could matter, as a share of the column. With the `history`, rounding.py finds how much it does.

    >>> x = Column.of([0.1, 0.2, 3])
    >>> list(x.numerators), x.denominator
    ([1, 2, 30], 10)
    >>> (x * x + x).floats()
    [0.11, 0.24, 12.0]
    """

    relative_error = 0.0
    history: History | None = None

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
        """A number of binary digits that no numerator has more than."""
        return max(map(abs, self.numerators), default=0).bit_length()

    @property
    def size(self) -> int:
        """About how many binary digits the largest value has before the point."""
        return self.bits - self.denominator.bit_length()

    # Making a column.

    @classmethod
    def parse(cls, blocks: list[str]) -> Column:
        """The column in blocks of text with a number on each line. Other text raises ValueError."""
        numerators, places, digits = parse_numbers(blocks)
        denominator, bits = 10**places, (10**digits).bit_length()
        whole = places == 0 or all(a % denominator == 0 for a in numerators)
        if whole and digits - places >= 15:  # 1.3e15 is whole, but only because it was rounded
            whole = all("e" not in block.lower() for block in blocks)
        column = cls(numerators, denominator, COUNTED if whole else MEASURED, bits)
        if not whole or digits - places > 7:  # single precision holds any shorter whole number
            column.relative_error = ERROR_AS_TYPED
        return column

    @classmethod
    def of(cls, values: Iterable[Number], name: str = "the data") -> Column:
        """From Python numbers. A float means what was typed: 0.1 is one tenth."""
        values = list(values)
        if all(issubclass(kind, Real | Decimal) for kind in set(map(type, values))):
            # The quick way reads their text. It fails on a value such as 1/3 or NaN.
            with suppress(ValueError):
                return cls.parse(as_typed(values))
        # The slow way takes one value at a time, and names any that is not a usable number.
        ratios = [as_fraction(value, name).as_integer_ratio() for value in values]
        column = cls._of_ratios(ratios, MEASURED)
        column.relative_error = ERROR_AS_TYPED
        return column

    @classmethod
    def of_truths(cls, truths: Iterable[bool | int]) -> Column:
        """1 where true, and 0 where false."""
        return cls(bytes(truths), bits=1)

    @classmethod
    def of_floats(cls, results: list[float]) -> Column:
        """From floats that we worked out. Each is a whole number over a power of 2."""
        return cls._of_ratios([result.as_integer_ratio() for result in results], ROUNDED)

    @classmethod
    def constant(cls, value: Fraction | int, n: int) -> Column:
        origin = COUNTED if value.denominator == 1 else MEASURED
        bits = value.numerator.bit_length()
        return cls([value.numerator] * n, value.denominator, origin, bits=bits)

    @classmethod
    def _of_ratios(cls, ratios: list[tuple[int, int]], origin: int) -> Column:
        """A column of these fractions, over their least common denominator.

        If that is enormous, they are rounded to 60 digits.
        """
        denominators = {abs(bottom) for _, bottom in ratios}
        common, enormous = 1, max(denominators, default=1) * 10**100
        for denominator in denominators:
            common = math.lcm(common, denominator)
            if common > enormous:
                # 200 binary digits are 60 decimal ones. Small values need their leading zeros too.
                leading_zeros = (b.bit_length() - a.bit_length() for a, b in ratios if a)
                common, origin = 2 ** max(0, 200 + max(leading_zeros, default=0)), ROUNDED
                break
        return cls([top * common // bottom for top, bottom in ratios], common, origin)

    def marked_rounded(self) -> Column:
        """The same numbers, known to be a result that we had to round."""
        return Column(self.numerators, self.denominator, ROUNDED)

    def made_by(
        self,
        operation: Callable[..., Column],
        inputs: Sequence[Column],
        power: int | None = None,
        parts: Sequence[Column] = (),
    ) -> Column:
        """This same column, after setting its `relative_error` and its `history`.

        The column is operation(*inputs). Its error is found in one of two ways:

        - For a product, give its `power`: 1 for x * z, and 3 for x^3. The inputs' relative errors
          add up, and are multiplied by the power. So x^0, which is exactly 1, has no error.
        - Otherwise digits may have cancelled, as in 1000.1 - 1000. We see how many by comparing
          its size with that of its inputs or, if they are given, of the columns in `parts`.
        """
        error = sum(column.relative_error for column in inputs)
        if error and power != 0:
            if power is not None:
                self.relative_error = power * error
            else:
                # The binary digits that cancelled: how much smaller it is than its largest part.
                lost = max(0, *(part.size for part in parts or inputs)) - self.size
                may_be_all_error = error >= 1 or lost > CANCELLED_BITS
                self.relative_error = 1 if may_be_all_error else ERROR_AFTER_CANCELLING
            steps = 1 + sum(column.history.steps for column in inputs if column.history)
            if steps <= MOST_STEPS:
                self.history = History(operation, inputs, steps)
        return self

    def take(self, rows: Sequence[int]) -> Column:
        """A column of these rows, in this order."""
        if rows == range(len(self)):
            return self
        kept = stored([[self.numerators[row] for row in rows]], self.bits)
        part = Column(kept, self.denominator, self.origin, self.bits)
        return part.made_by(partial(Column.take, rows=rows), [self], power=1)

    # Reading it.

    def __len__(self) -> int:
        return len(self.numerators)

    def __getitem__(self, row: int) -> Fraction:
        return Fraction(self.numerators[row], self.denominator)

    def floats(self) -> list[float]:
        try:
            return [numerator / self.denominator for numerator in self.numerators]
        except OverflowError:
            raise LinregError("A result does not fit in a float. Change the units.") from None

    def ints_or_floats(self) -> list[int] | list[float]:
        """Ints if no value was written with decimal places, and otherwise floats."""
        return list(self.numerators) if self.denominator == 1 else self.floats()

    def values(self, arithmetic: str) -> list[Number]:
        """The numbers, in one of the three kinds of arithmetic."""
        if arithmetic == "decimal":
            denominator = Decimal(self.denominator)
            return [LONG.divide(numerator, denominator) for numerator in self.numerators]
        return self.floats() if arithmetic == "float" else [self[i] for i in range(len(self))]

    def plain(self, arithmetic: str) -> list[Number]:
        """The numbers as callers get them: floats, or Fractions in fraction arithmetic."""
        return self.values("fraction" if arithmetic == "fraction" else "float")

    def truths(self) -> list[bool]:
        """Is each row other than 0?"""
        return list(map(bool, self.numerators))

    def sort_keys(self) -> Sequence[int]:
        """A key for each row. Keys are equal, or in order, just when the values are."""
        return self.numerators

    def each(self, function: Callable[[Fraction], T]) -> list[T]:
        """The function of each row's value. It is called once for each distinct value."""
        results = {a: function(Fraction(a, self.denominator)) for a in set(self.numerators)}
        return [results[a] for a in self.numerators]

    def total(self) -> Fraction:
        return Fraction(sum(self.numerators), self.denominator)

    def extremes(self) -> tuple[Fraction, Fraction]:
        """The smallest value and the largest."""
        smallest, largest = min(self.numerators), max(self.numerators)
        return Fraction(smallest, self.denominator), Fraction(largest, self.denominator)

    def rows_between(self, low: Fraction, high: Fraction) -> list[int]:
        """The rows whose value is at least `low` and at most `high`."""
        first, last = math.ceil(low * self.denominator), math.floor(high * self.denominator)
        # A shortcut: the range is further from 0 than any value is.
        if self.is_surely_below(max(low, -high)):
            return []
        return [row for row, a in enumerate(self.numerators) if first <= a <= last]

    def equals(self, other: Column) -> bool:
        """Do the two columns hold the same values, even if their denominators differ?"""
        if self.denominator == other.denominator:
            return list(self.numerators) == list(other.numerators)
        return len(self) == len(other) and not any((self - other).numerators)

    def is_surely_below(self, size: Fraction) -> bool:
        """Is every value surely smaller than `size`, ignoring signs? False means "not known".

        No numerator reaches 2^bits, which is 1 << bits, so this need not look at the rows.
        """
        return size * self.denominator > 1 << self.bits

    def is_constant(self) -> bool:
        return len(set(self.numerators)) <= 1

    def is_huge(self) -> bool:
        """Is any value beyond a float's range?"""
        # Floats end near 2^1023, and a << 1023 is a * 2^1023.
        return max(map(abs, self.numerators), default=0) > self.denominator << 1023

    # Arithmetic, row by row.

    def compare(self, test: Callable[[int, int], bool], other: Column) -> Column:
        """1 in the rows where a test such as operator.lt holds, and 0 in the others."""
        return Column.of_truths([test(a, 0) for a in (self - other).numerators])

    def choose(self, yes: Column, no: Column) -> Column:
        """`yes` in the rows where this column is not 0, and `no` in the others."""
        chosen = Column.of_truths(self.truths())
        return no + chosen * (yes - no)

    def __abs__(self) -> Column:
        sizes = Column(list(map(abs, self.numerators)), self.denominator, self.origin)
        return sizes.made_by(abs, [self], power=1)

    def __neg__(self) -> Column:
        negated = Column([-a for a in self.numerators], self.denominator, self.origin)
        return negated.made_by(neg, [self], power=1)

    def __add__(self, other: Column) -> Column:
        denominator = math.lcm(self.denominator, other.denominator)
        mine, theirs = denominator // self.denominator, denominator // other.denominator
        pairs = zip(self.numerators, other.numerators, strict=True)
        sums = [mine * a + theirs * b for a, b in pairs]
        origin = max(self.origin, other.origin)
        return Column(sums, denominator, origin).made_by(add, [self, other])

    def __sub__(self, other: Column) -> Column:
        return self + -other

    def __mul__(self, other: Column) -> Column:
        bits, denominator = self.bits + other.bits, self.denominator * other.denominator
        _check_size(bits, denominator.bit_length())
        products = stored([interaction(list(self.numerators), list(other.numerators))], bits)
        origin = max(self.origin, other.origin)
        return Column(products, denominator, origin, bits).made_by(mul, [self, other], power=1)

    def __truediv__(self, other: Column) -> Column:
        """Each row's quotient. Dividing by zero gives 0, so the caller must look for such rows."""
        _check_size(self.bits + other.denominator.bit_length(), other.bits)
        # (a / bottom) / (b / top) is (a * top) / (b * bottom).
        top, bottom = other.denominator, self.denominator
        pairs = zip(self.numerators, other.numerators, strict=True)
        ratios = [(a * top, b * bottom) if b else (0, 1) for a, b in pairs]
        origin = max(self.origin, other.origin, MEASURED)
        return Column._of_ratios(ratios, origin).made_by(truediv, [self, other], power=1)

    def __pow__(self, power: int) -> Column:
        _check_size(power * self.bits, power * self.denominator.bit_length())
        powers = Column([a**power for a in self.numerators], self.denominator**power, self.origin)
        # methodcaller makes the function column -> column**power. Unlike a lambda, it pickles.
        return powers.made_by(methodcaller("__pow__", power), [self], power)


def as_typed(numbers: Sequence[float]) -> list[str]:
    """Blocks of text with a number on each line. A float prints as the decimal that was typed."""
    return ["\n".join(map(str, numbers[i : i + BLOCK])) for i in range(0, len(numbers), BLOCK)]


def as_fraction(value: object, name: str) -> Fraction:
    """One number, or the text of one, as a Fraction: 0.1 and "0.1" both give 1/10.

    `name` says where the value came from, for the message if it is not a usable number.
    """
    try:
        if isinstance(value, Rational):
            # index() turns numpy's ints, which can overflow, into Python's.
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
    """Raise OverflowError if a result would have too many binary digits."""
    if max(bits) > MAX_BITS:
        raise OverflowError("too many digits")
