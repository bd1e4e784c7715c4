"""How many digits to show."""

import math
from collections.abc import Sequence
from decimal import ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction

from linreg.core.matrix import Number


def rounded(value: Number, digits: int = 6) -> str:
    """A number to so many significant digits. Fractions, and whole numbers that fit, stay exact.

    >>> rounded(1234.5678), rounded(12345678.0), rounded(2.5e-9), rounded(Fraction(1, 3))
    ('1234.57', '12345678', '2.5e-9', '1/3')
    """
    if isinstance(value, Fraction | int):
        return str(value)
    if value != value or value in (math.inf, -math.inf):
        return str(float(value)).replace("nan", "NaN")
    number = Decimal(str(value))
    if number.adjusted() < 12:
        digits = max(digits, number.adjusted() + 1)
    context = Context(prec=digits, rounding=ROUND_HALF_EVEN)
    number = context.normalize(context.plus(number))
    return format(number, "f" if -5 <= number.adjusted() < max(12, digits) else "e")


def p_value(p: float) -> str:
    """Three digits, however small. A 0 only means that it is too small for a float."""
    return "NaN" if p != p else "< 1e-300" if p < 1e-300 else f"{p:#.3g}"


def aligned(values: Sequence[object], largest: int = 6, smallest: int = 3) -> list[str]:
    """A column with one number of decimals, enough to give its largest and smallest these digits.

    >>> aligned([12080.68, 22.4546]), aligned([2.5, 6.0, None]), aligned([1e-12, 3.0])
    (['12080.7', '22.5'], ['2.5', '6.0', 'NA'], ['1.00000e-12', '3.00000e+00'])
    """
    sizes = [abs(v) for v in values if isinstance(v, float) and v and math.isfinite(v)]
    style = ".0f"
    if sizes:
        top, bottom = (math.floor(math.log10(size)) + 1 for size in (max(sizes), min(sizes)))
        places = max(largest - top, smallest - bottom, 0)
        typed = (d for d in range(min(places + 3, 10)) if all(round(v, d) == v for v in sizes))
        places = next(typed, places)  # data as typed is shown as typed
        style = (
            f".{places}f"
            if places < 10 and top + places < 15
            else f".{max(largest, smallest) - 1}e"
        )
    return [
        "NA" if v is None else str(v) if not isinstance(v, float) else _float(v, style)
        for v in values
    ]


def _float(value: float, style: str) -> str:
    return format(value, style) if value == value else "NaN"
