"""Which numbers do we calculate with?

Fitting a regression comes down to subtracting large sums that are nearly equal. A float has 16
digits, and such a subtraction can cancel all of them. Libraries get round that by changing the
formula. We keep the lecture's formula and change the numbers:

    "decimal"    90 digits. The default: lose 40 and the answer is still a perfect float.
    "fraction"   exact, like a calculation by hand. For small models.
    "float"      16 digits, to watch the formula fail.

All three have + - * /, so the rest of the package is written once. On a first reading,
`difference` and `dot` are all that you need from this file. Next: elimination.py.
"""

import math
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_EVEN, Context, Decimal, localcontext
from fractions import Fraction
from functools import wraps
from operator import mul, sub
from typing import Any, ParamSpec, TypeVar

from linreg.errors import LinregError

Number = Any  # a Decimal, Fraction, float or int
P = ParamSpec("P")
T = TypeVar("T")

ARITHMETICS = ("decimal", "fraction", "float")
LONG = Context(prec=90, rounding=ROUND_HALF_EVEN)
SHORT = Context(prec=20, rounding=ROUND_HALF_EVEN)  # enough for a last step on the way to a float

# When two numbers agree this closely, what separates them is rounding error.
NOISE: dict[type, Number] = {Decimal: Decimal("1e-48"), float: 1e-14}


def precisely(function: Callable[P, T]) -> Callable[P, T]:
    """Give Decimals 90 digits while `function` runs, leaving the caller's setting alone."""

    @wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> T:
        with localcontext(LONG):
            return function(*args, **kwargs)

    return wrapper


def convert(exact: Fraction, arithmetic: str) -> Number:
    """An exact number, in one of the three kinds of arithmetic.

    >>> convert(Fraction(1, 8), "decimal"), convert(Fraction(1, 8), "float")
    (Decimal('0.125'), 0.125)
    """
    if arithmetic not in ARITHMETICS:
        raise LinregError(f"arithmetic is {arithmetic!r}. Choose one of {ARITHMETICS}.")
    if arithmetic == "fraction":
        return exact
    number = LONG.divide(exact.numerator, exact.denominator)
    return number if arithmetic == "decimal" else plain(number)


def plain(number: Number) -> Number:
    """What callers get: a float in place of a Decimal. Fractions stay exact."""
    if not isinstance(number, Decimal):
        return number
    result = float(number)
    if number and (result == 0 or math.isinf(result)):
        raise LinregError(f"A result, {number:.1e}, does not fit in a float. Change the units.")
    return result + 0.0  # adding zero turns -0.0 into 0.0


def difference(a: Number, b: Number) -> Number:
    """a - b, but exactly 0 if only rounding is left. This keeps 3e-88 out of the answers.

    >>> 0.1 * 3 - 0.3, difference(0.1 * 3, 0.3)
    (5.551115123125783e-17, 0.0)
    """
    d = a - b
    return type(d)(0) if abs(d) < NOISE.get(type(d), 0) * abs(a) else d


def minus_multiple(row: list[Number], m: Number, other: list[Number]) -> list[Number]:
    """row - m * other, entry by entry.

    >>> minus_multiple([8, 10, 46], Fraction(1, 2), [16, 8, 44])
    [Fraction(0, 1), Fraction(6, 1), Fraction(24, 1)]
    """
    if not m:
        return row
    multiple = [m * b for b in other]
    if isinstance(m, Decimal) and row:
        # A large fit spends its time here. Plain subtraction will do unless an entry's leading
        # digit ("adjusted") falls by dozens of places, and that is quick to check.
        result = list(map(sub, row, multiple))
        if max(map(sub, map(Decimal.adjusted, row), map(Decimal.adjusted, result))) < 40:
            return result
    return list(map(difference, row, multiple))


def dot(a: Iterable[Number], b: Iterable[Number]) -> Number:
    """The sum of products a1 b1 + a2 b2 + ... As above, Decimals that cancel give exactly 0.

    >>> dot([1, 2, 3], [4, 5, 6])
    32
    """
    products = list(map(mul, a, b))
    total = sum(products)
    if isinstance(total, Decimal) and abs(total) < NOISE[Decimal] * max(products):
        return Decimal(0)
    return total


def ratio(a: Number, b: Number) -> Number:
    """a / b, or NaN ("not a number") if b is 0 or either is NaN. Only NaN differs from itself."""
    return a / b if b and a == a and b == b else math.nan


def sqrt(number: Number) -> Number:
    """A square root. That of a Fraction is a Fraction if it can be, and otherwise a float.

    >>> sqrt(Fraction(9, 4)), sqrt(Fraction(2))
    (Fraction(3, 2), 1.4142135623730951)
    """
    if isinstance(number, Decimal):
        return SHORT.sqrt(SHORT.plus(number))
    if isinstance(number, Fraction):
        root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
        return root if root * root == number else plain(sqrt(convert(number, "decimal")))
    return math.sqrt(number)
