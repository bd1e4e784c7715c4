"""Turn the text of many numbers into whole numbers over one power of ten.

The text comes in blocks, with a number on each line. Work on a whole block runs at the speed of
C, so we learn all we can that way before we touch the numbers one by one.
"""

import re
from array import array
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cache
from itertools import chain, repeat
from math import floor

MAX_DIGITS = 309  # before the point: a float goes up to 1e308
MAX_PLACES = 400  # after it
# A sign, digits with a point, and an exponent, as in "-12.75", ".5", "3." or "6.5e-2".
NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?"
_SHAPE = bytes.maketrans(b"123456789+", b"000000000-")  # "-12.75" has the shape "-00.00"


def parse_numbers(blocks: list[str]) -> tuple[Sequence[int], int, int]:
    r"""The whole numbers, their decimal places, and the most digits that any of them can have.

    A line that is not a number of reasonable size raises ValueError.

    >>> whole, places, digits = parse_numbers(["2.5\n-6\n65e-2"])
    >>> list(whole), places, digits
    ([250, -600, 65], 2, 3)
    """
    blocks = [_without_exponents(b) if "e" in b or "E" in b else b for b in blocks]
    before = places = 0
    for block in blocks:
        # Write each digit as 0 and drop the signs: "2.5\n-16" becomes "\n0.0\n00".
        shape = b"\n" + block.encode("ascii").translate(_SHAPE, b"+-")
        if shape.translate(None, b"0.\n"):  # is anything left when those are deleted?
            raise ValueError("not a number")
        # Find the longest run of digits at the start of a line, and the longest after a point.
        while before <= MAX_DIGITS and b"\n" + b"0" * (before + 1) in shape:
            before += 1
        while places <= MAX_PLACES and b"." + b"0" * (places + 1) in shape:
            places += 1
    if before > MAX_DIGITS or places > MAX_PLACES:
        raise ValueError("too many digits")

    digits = before + places
    # With so few digits, most lines are repeats. `known` reads each different text only once.
    if 10**digits <= 500 * len(blocks) or not blocks:
        known = cache(lambda text: _short(text, places)[0])
        parts = (map(known, block.split("\n")) for block in blocks)
        return list(chain.from_iterable(parts)), places, digits
    read = _short if digits <= 15 else _long
    whole = stored((read(block, places) for block in blocks), (10**digits).bit_length())
    return whole, places, digits


def stored(blocks: Iterable[list[int]], bits: int) -> Sequence[int]:
    """The blocks' numbers, of up to `bits` binary digits, in one array if they fit in one.

    An array takes a tenth of the memory of a list.
    """
    if bits >= 64:
        return list(chain.from_iterable(blocks))
    # "i" holds ints of 32 bits, and "q" of 64.
    numbers = array("i" if bits < 32 else "q")
    for block in blocks:
        numbers.fromlist(block)
    return numbers


def _short(block: str, places: int) -> list[int]:
    """The block's numbers times 10^places, as ints: "2.5" with 2 places gives 250.

    They go through floats, which is safe for up to 15 digits. Adding 0.5 makes floor round.
    """
    scale = 10.0**places
    return [floor(number * scale + 0.5) for number in map(float, block.split("\n"))]


def _long(block: str, places: int) -> list[int]:
    """Numbers of any length, times 10^places: drop the point, and fill up with zeros."""
    shapes = set(block.encode("ascii").translate(_SHAPE).split(b"\n"))
    if not all(re.fullmatch(NUMBER, shape.decode()) for shape in shapes):
        raise ValueError("not a number")
    # Split each line at its point. With 3 places, "2.5" becomes "2" + "500".
    parts = map(str.partition, block.split("\n"), repeat("."))
    return [int(before + after.ljust(places, "0")) for before, _, after in parts]


def _without_exponents(block: str) -> str:
    """The block, with each line such as "1.5e3" written out as "1500"."""
    lines = block.split("\n")
    return "\n".join([_write_out(x) if "e" in x or "E" in x else x for x in lines])


def _write_out(number: str) -> str:
    """A number such as "1.5e3", written with no exponent."""
    # adjusted() is the power of ten of the first digit: 3 for 1.5e3.
    if not re.fullmatch(NUMBER, number) or abs(Decimal(number).adjusted()) > MAX_PLACES:
        raise ValueError("not a number of reasonable size")
    return format(Decimal(number), "f")
