"""How many digits to show."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from linreg.core.any_number import Number
from linreg.precision.arithmetic import LongFraction


def rounded(value: Number, digits: int = 6) -> str:
    """A number to so many significant digits. Fractions, and whole numbers that fit, stay exact.

    >>> rounded(1234.5678), rounded(12345678.0), rounded(2.5e-9), rounded(Fraction(1, 3))
    ('1234.57', '12345678', '2.5e-9', '1/3')
    """
    if isinstance(value, Fraction | int):
        return in_full(value)
    if value != value or value in (math.inf, -math.inf):  # only NaN differs from itself
        return str(float(value)).replace("nan", "NaN")
    number = Decimal(str(value))
    # adjusted() is the first digit's power of ten. Below 1e12, keep every digit before the point.
    if number.adjusted() < 12:
        digits = max(digits, number.adjusted() + 1)
    context = Context(prec=digits, rounding=ROUND_HALF_EVEN)
    number = context.normalize(context.plus(number))  # round, and drop trailing zeros
    is_moderate = -5 <= number.adjusted() < max(12, digits)
    return format(number, "f" if is_moderate else "e")


def in_full(value: object) -> str:
    """As str(), however many digits a whole number or a fraction has."""
    if isinstance(value, bool) or not isinstance(value, Fraction | int):
        return str(value)
    return str(LongFraction(value))


def p_value(p: float) -> str:
    """A p-value to three digits. One too small for a float is "< 1e-300"."""
    if math.isnan(p):
        return "NaN"
    return "< 1e-300" if p < 1e-300 else f"{p:#.3g}"


def aligned(values: Sequence[object], largest: int = 6, smallest: int = 3) -> list[str]:
    """The values as text, all with the same number of decimals.

    There are enough decimals for `largest` significant digits in the largest value, and `smallest`
    in the smallest.

    >>> aligned([12080.68, 22.4546]), aligned([2.5, 6.0, None]), aligned([1e-12, 3.0])
    (['12080.7', '22.5'], ['2.5', '6.0', 'NA'], ['1.00000e-12', '3.00000e+00'])
    """
    sizes = [abs(v) for v in values if isinstance(v, float) and v and math.isfinite(v)]
    style = _style(sizes, largest, smallest) if sizes else ".0f"
    return [_cell(value, style) for value in values]


def _style(sizes: list[float], largest: int, smallest: int) -> str:
    """The format for numbers of these sizes, such as ".2f", or ".5e" if that would be too long.

    `largest` and `smallest` are the significant digits wanted in the largest and smallest size.
    """
    before_point = _digits_before_point(max(sizes))
    places = max(largest - before_point, smallest - _digits_before_point(min(sizes)), 0)
    # If a few decimals show every value exactly, as in data that was typed, use just those.
    for typed in range(min(places + 3, 10)):
        if all(round(size, typed) == size for size in sizes):
            places = typed
            break
    if places < 10 and before_point + places < 15:
        return f".{places}f"
    return f".{max(largest, smallest) - 1}e"


def _digits_before_point(size: float) -> int:
    """3 for 250, 0 for 0.25, and -1 for 0.025."""
    return math.floor(math.log10(size)) + 1


def _cell(value: object, style: str) -> str:
    """One value of a column as text. Only a float takes the style."""
    if value is None:
        return "NA"
    if not isinstance(value, float):
        return in_full(value)
    return "NaN" if math.isnan(value) else format(value, style)
