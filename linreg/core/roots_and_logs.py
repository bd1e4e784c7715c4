"""Appendix. sqrt and ln, for whatever kind of number comes in.

Those in Python's math module turn every number into a float, which has 16 digits. A Decimal has
methods of its own that keep all of its digits, and the root of a Fraction may be a Fraction.
"""

import math
from fractions import Fraction

from .matrix import Number


def sqrt(x: Number) -> Number:
    """The square root.

    >>> sqrt(2.25), sqrt(Fraction(9, 4))
    (1.5, Fraction(3, 2))
    """
    if hasattr(x, "sqrt"):
        return x.sqrt()
    if isinstance(x, Fraction):
        root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return root
    return math.sqrt(x)


def ln(x: Number) -> Number:
    """The natural logarithm.

    >>> ln(1)
    0.0
    """
    if hasattr(x, "ln"):
        return x.ln()
    return math.log(x)
