"""How much rounding does a column's own text show?

A packs column that is cigarettes / 20, saved in single precision, holds 0.44999998807907104 for
0.45. To see that it says nothing new, we must know that its last ten digits are noise.
"""

import struct

from linreg.precision.column import Column

# Rounding is measured as a share of a value's size, in digits: 7 digits is one part in 10^7.
WHOLE_DIGITS = 20  # whole numbers, which are as good as exact
USUAL_DIGITS = 14  # short decimals, and anything that passed through a float
FEWEST_DIGITS = 7  # single precision


def trusted_digits(column: Column) -> int:
    """Values of five significant digits or fewer are taken as exact. Longer ones were rounded.

    >>> [trusted_digits(Column.of([1.5, x])) for x in (2.25, 5.6333333, 0.44999998807907104)]
    [14, 7, 7]
    >>> trusted_digits(Column.of([1790000000.317]))
    12
    """
    lengths = {a: len(str(abs(a)).rstrip("0")) for a in set(column.numerators)}
    longest = max(lengths.values())
    if longest <= 5:
        return USUAL_DIGITS
    if all(_is_single(a / column.denominator, length) for a, length in lengths.items()):
        return FEWEST_DIGITS
    return min(max(longest - 1, FEWEST_DIGITS), USUAL_DIGITS)


def _is_single(value: float, length: int) -> bool:
    """Is this a single-precision float, to as many digits as it shows?"""
    if abs(value) > 3e38:
        return False
    single: float = struct.unpack("f", struct.pack("f", value))[0]
    half_a_digit = 0.5 * 10.0 ** (1 - min(length, 13))  # any later digits may be a double's noise
    return abs(single - value) <= half_a_digit * abs(value)
