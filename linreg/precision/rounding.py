"""How much rounding does the data show, and how far could that move a column made from it?

A packs column that is cigarettes / 20, saved in single precision, holds 0.44999998807907104 for
0.45. To see that it says nothing new, we must know that its last ten digits are noise.
"""

import math
import struct
from fractions import Fraction

from linreg.precision.column import COUNTED, Column

# Rounding is measured as a share of a value's size, in digits: 7 digits is one part in 10^7.
WHOLE_DIGITS = 20  # whole numbers, which are as good as exact
USUAL_DIGITS = 14  # short decimals, and anything that passed through a float
FEWEST_DIGITS = 7  # single precision
SHORT = 5  # a value with no more significant digits than this shows no sign of rounding


def variables_in(column: Column) -> set[Column]:
    """The columns of the data, perhaps rounded, from which this one was worked out."""
    if column.history is None:
        return {column} if column.doubt else set()
    return {variable for part in column.history.inputs for variable in variables_in(part)}


def movements(columns: list[Column], variable: Column) -> list[Column]:
    """How far each row of each column moves, when one variable moves by its rounding.

    >>> t = Column.of([2015.08])  # trusted to 7 digits
    >>> [change.floats() for change in movements([t, t - Column.constant(2015, 1)], t)]
    [[0.000201508], [0.000201508]]
    """
    share = Fraction(1, 10 ** trusted_digits(variable))
    known = {variable: variable * Column.constant(1 + share, len(variable))}

    def moved(column: Column) -> Column:
        if column.history and column not in known:
            try:
                known[column] = column.history.operation(*map(moved, column.history.inputs))
            except OverflowError:  # the extra digits take an enormous power past the limit
                known[column] = column
        return known.get(column, column)

    return [moved(column) - column for column in columns]


def trusted_digits(column: Column) -> int:
    """Short values are taken as exact. Longer ones were rounded.

    >>> [trusted_digits(Column.of([1.5, x])) for x in (2.25, 5.6333333, 0.44999998807907104)]
    [14, 7, 7]
    >>> trusted_digits(Column.of([1790000000.317]))
    12
    """
    if str(column.denominator).rstrip("0") != "1":  # fractions, which have no last digit
        return USUAL_DIGITS
    lengths = {a: len(str(abs(a)).rstrip("0")) for a in set(column.numerators)}
    are_single = all(_is_single(a, column.denominator, lengths[a]) for a in lengths)
    if column.origin == COUNTED:
        # Single precision holds every whole number up to 2^24, so only larger ones are evidence.
        telling = [a for a in lengths if abs(a) > 2**24 * column.denominator and lengths[a] > SHORT]
        return FEWEST_DIGITS if are_single and len(telling) >= 5 else WHOLE_DIGITS
    longest = max(lengths.values())
    if longest <= SHORT:
        return USUAL_DIGITS
    return FEWEST_DIGITS if are_single else min(max(longest - 1, FEWEST_DIGITS), USUAL_DIGITS)


def _is_single(top: int, bottom: int, length: int) -> bool:
    """Is this a single-precision float, to as many digits as it shows?"""
    value = top / bottom if abs(top) < bottom << 127 else 0  # no single is much larger
    if not value:
        return top == 0
    single: float = struct.unpack("f", struct.pack("f", value))[0]
    shown = min(length, 13)  # any later digits may be a double's noise
    last_digit = 10.0 ** (math.floor(math.log10(abs(value))) + 1 - shown)
    return abs(single - value) <= 0.51 * last_digit
