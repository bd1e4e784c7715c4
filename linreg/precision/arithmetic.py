"""Which numbers does the core calculate with?

Fitting a regression comes down to subtracting large sums that are nearly equal. A float has 16
digits, and such a subtraction can cancel all of them. Libraries get round that by changing the
formula. We keep the lecture's formula and change the numbers:

    "decimal"    95 digits. The default: lose 50 and the answer is still a perfect float.
    "fraction"   exact, like a calculation by hand. For small models.
    "float"      16 digits, to watch the formula fail.
"""

import math
from collections.abc import Callable
from decimal import ROUND_HALF_EVEN, Context, Decimal, InvalidOperation, localcontext
from fractions import Fraction
from functools import wraps
from typing import ParamSpec, TypeVar

from linreg.core.any_number import Number
from linreg.errors import LinregError

P = ParamSpec("P")
T = TypeVar("T")

ARITHMETICS = ("decimal", "fraction", "float")
LONG = Context(prec=95, rounding=ROUND_HALF_EVEN)
SHORT = Context(prec=19, rounding=ROUND_HALF_EVEN)  # for last steps in which nothing can cancel

# A result this much smaller than what it was computed from is only rounding error.
NOISE: dict[type, Number] = {Decimal: Decimal("1e-50"), float: 1e-14}


def precisely(function: Callable[P, T]) -> Callable[P, T]:
    """Give Decimals 95 digits while `function` runs, leaving the caller's setting alone."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        with localcontext(LONG):
            return function(*args, **kwargs)

    return wrapper


def convert(exact: Number, arithmetic: str) -> Number:
    """An exact number, in one of the three kinds of arithmetic.

    >>> convert(Fraction(1, 8), "decimal"), convert(Fraction(1, 8), "float")
    (Decimal('0.125'), 0.125)
    """
    if arithmetic == "fraction":
        return Fraction(exact)
    number = LONG.divide(*exact.as_integer_ratio())
    return number if arithmetic == "decimal" else plain(number)


class LongFraction(Fraction):
    """Python will not print a whole number of over 4,300 digits, but it will print its Decimal."""

    def __str__(self) -> str:
        return f"{Decimal(self.numerator)}/{Decimal(self.denominator)}".removesuffix("/1")

    def __repr__(self) -> str:
        return f"Fraction({Decimal(self.numerator)}, {Decimal(self.denominator)})"


def plain(number: Number) -> Number:
    """The number as callers get it: a float in place of a Decimal. Fractions stay exact."""
    # 9,999 binary digits are about 3,000 decimal ones, which is near Python's limit for printing.
    if type(number) is Fraction and (number.numerator * number.denominator).bit_length() > 9999:
        return LongFraction(number)
    if not isinstance(number, Decimal):
        return number
    result = float(number)
    if number and (result == 0 or math.isinf(result)):
        raise LinregError(f"A result, {number:.1e}, does not fit in a float. Change the units.")
    return result + 0.0  # adding zero turns -0.0 into 0.0


def tidy(result: Number, size: Number) -> Number:
    """0 in place of a result that is only rounding error, given the size of what it came from.

    >>> 0.1 * 3 - 0.3, tidy(0.1 * 3 - 0.3, size=0.3)
    (5.551115123125783e-17, 0.0)
    """
    kind = type(result)
    if kind in NOISE and abs(result) < NOISE[kind] * abs(size):
        return kind(0)
    return result


def is_nan(number: Number) -> bool:
    """Is this NaN, "not a number", which stands for a figure that is not defined?"""
    return isinstance(number, float) and math.isnan(number)


def or_nan(formula: Callable[..., Number], *numbers: Number) -> Number:
    """The formula of these numbers, or NaN if one of them is NaN or it cannot be worked out.

    >>> or_nan(divmod, 7, 2), or_nan(divmod, 7, 0), or_nan(math.sqrt, -1)
    ((3, 1), nan, nan)
    """
    for number in numbers:
        if number != number:  # only NaN differs from itself
            return math.nan
    try:
        return formula(*numbers)
    except (ZeroDivisionError, InvalidOperation, ValueError):
        return math.nan


@precisely
def evaluate(formula: Callable[..., Number], *numbers: Number) -> Number:
    """One of the core's formulas, worked out with all the digits and then made a float."""
    return plain(or_nan(formula, *numbers))
