"""How far could the rounding in the data move a column? The aliasing test needs to know.

We judge the rounding by the variable's own digits. A long decimal, such as 523456.79, is out by at
most half a unit in its last digit. But a packs column that is cigarettes / 20, saved in single
precision, holds 0.44999998807907104 for 0.45, and its last ten digits are noise. Single precision
is the 4-byte float of some programs, which keeps about 7 digits.
"""

import math
import struct

from linreg.precision.column import COUNTED, Column

# Rounding is measured as a share of a value's size, in digits: 7 digits is one part in 10^7.
WHOLE_DIGITS = 20  # whole numbers, which are as good as exact
USUAL_DIGITS = 14  # short decimals, and anything that passed through a float
FEWEST_DIGITS = 7  # single precision
SHORT = 5  # a value with no more significant digits than this shows no sign of rounding


def variables_in(column: Column) -> set[Column]:
    """The columns of the data, perhaps rounded, from which this one was worked out."""
    if column.history is None:
        return {column} if column.relative_error else set()
    return {variable for part in column.history.inputs for variable in variables_in(part)}


def movements(columns: list[Column], variable: Column) -> list[Column]:
    """How far each row of each column moves, when one variable moves by its rounding.

    >>> t = Column.of([2015.08])  # trusted to 7 digits
    >>> [change.floats() for change in movements([t, t - Column.constant(2015, 1)], t)]
    [[0.000201508], [0.000201508]]
    """
    known = {variable: variable + rounding_in(variable)}

    def moved(column: Column) -> Column:
        """The column, worked out again from the moved variable."""
        if column.history and column not in known:
            try:
                known[column] = column.history.operation(*map(moved, column.history.inputs))
            except OverflowError:  # the extra digits take an enormous power past the limit
                known[column] = column
        return known.get(column, column)

    return [moved(column) - column for column in columns]


def rounding_in(column: Column) -> Column:
    """How far each value may be out. Short values are taken as exact, and longer ones as rounded.

    >>> [rounding_in(Column.of([x])).floats() for x in (2.25, 523456.79, 0.44999998807907104)]
    [[2.25e-14], [0.005], [4.4999998807907104e-08]]
    """
    # Is the denominator something other than 1, 10, 100 and so on?
    if str(column.denominator).rstrip("0") != "1":  # fractions, which have no last digit
        return _share(column, USUAL_DIGITS)
    # The significant digits of each different numerator: 2500 has 2.
    lengths = {a: len(str(abs(a)).rstrip("0")) for a in set(column.numerators)}
    are_single = all(_is_single(a, column.denominator, lengths[a]) for a in lengths)
    if column.origin == COUNTED:
        # Single precision holds every whole number up to 2^24, so only larger ones are evidence.
        telling = [a for a in lengths if abs(a) > 2**24 * column.denominator and lengths[a] > SHORT]
        return _share(column, FEWEST_DIGITS if are_single and len(telling) >= 5 else WHOLE_DIGITS)
    longest = max(lengths.values())
    if longest <= SHORT:
        return _share(column, USUAL_DIGITS)
    if are_single or longest <= FEWEST_DIGITS:
        return _share(column, FEWEST_DIGITS)
    return _half_units(column, longest) if longest <= USUAL_DIGITS else _share(column, USUAL_DIGITS)


def _share(column: Column, digits: int) -> Column:
    """One part in 10^digits of each value."""
    return Column(column.numerators, column.denominator * 10**digits)


def _half_units(column: Column, digits: int) -> Column:
    """Half a unit in each value's last digit, but never over one part in 10^7 of the value.

    The column was rounded either to so many significant digits, or to a fixed decimal place. We
    cannot tell which, so each value gets the larger of the two units.

    >>> _half_units(Column.of([1234.56789, 1.23456789, 0.987654321]), digits=9).floats()
    [5e-06, 5e-09, 5e-10]
    >>> _half_units(Column.of([1.23456789, 0.98765432, 0]), digits=9).floats()
    [5e-09, 5e-09, 0.0]
    """
    common = str(math.gcd(*column.numerators))
    spare_zeros = len(common) - len(common.rstrip("0"))  # those that every value ends with
    scale, halves = 10**FEWEST_DIGITS, []
    for size in map(abs, column.numerators):
        unit = 10 ** max(len(str(size)) - digits, spare_zeros)
        halves.append(min(unit * scale // 2, size))
    return Column(halves, column.denominator * scale)


def _is_single(top: int, bottom: int, length: int) -> bool:
    """Is top / bottom a single-precision float, to the `length` significant digits it shows?"""
    # bottom << 127 is bottom * 2^127.
    value = top / bottom if abs(top) < bottom << 127 else 0  # no single is much larger
    if not value:
        return top == 0
    # Packing it into 4 bytes and back rounds it to single precision.
    single: float = struct.unpack("f", struct.pack("f", value))[0]
    shown = min(length, 13)  # any later digits may be a double's noise
    last_digit = 10.0 ** (math.floor(math.log10(abs(value))) + 1 - shown)
    return abs(single - value) <= 0.51 * last_digit  # half a unit, and a little to spare
