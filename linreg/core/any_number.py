"""Appendix. What kind of numbers does the core work with? Whatever kind comes in.

The formulas for a fit use only + - * and /, though p-values and AIC need floats. So a fit works
with floats, with exact Fractions, and with Decimals, which can have as many digits as we like. `lm`
hands them Decimals of 95 digits, because subtracting large sums that are nearly equal can cancel
all 16 of a float's.

Roots and logs need a little care, since those in Python's math module turn every number into a
float. A Decimal has methods of its own, and the root of a Fraction may be a Fraction.
"""

import math
from fractions import Fraction
from typing import Any

Number = Any  # anything with + - * /, such as a float, a Fraction or a Decimal
Vector = list[Number]  # a list of those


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
