"""When is a pivot as good as zero? This is a safeguard, and can wait for a second reading.

Celsius saved to 15 digits is not quite a function of Fahrenheit, so its pivot is tiny but not 0.
Dividing by it would fit the rounding errors, and report enormous coefficients. Yet a timestamp's
pivot is also tiny beside its size, and is perfectly real. We tell them apart by asking how large
a pivot the rounding in the data could have made by itself. We call that the floor.
"""

from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import Number, dot, sqrt


def blur(sum_of_squares: Number, whole_numbers: bool) -> Number:
    """How much of a column's length, the root of its sum of squares, may be rounding error.

    Typed decimals are good to about 14 digits, and whole numbers are exact. Float arithmetic
    keeps 14 digits of a sum of squares, and so only 7 of a length.
    """
    digits = 7 if isinstance(sum_of_squares, float) else 20 if whole_numbers else 14
    return type(sum_of_squares)(sqrt(abs(sum_of_squares))) / 10**digits


def floor(blurs: list[Number], slopes: list[Number]) -> Number:
    """The floor of the column that has these slopes on the earlier ones.

    Its leftover is itself minus slope * each earlier column, so it inherits their blur too. The
    response is the last column, and answers only for its own: a small SSE is no danger.
    """
    k = len(slopes)
    inherited = dot(map(abs, slopes), blurs) if k < len(blurs) - 1 else 0
    return (blurs[k] + inherited) ** 2


def check_possible(pivot: Number, sum_of_squares: Number, name: str) -> None:
    """A pivot is a sum of squares, so a clearly negative one means that the sums were mistyped."""
    if not isinstance(pivot, float) and pivot < -abs(sum_of_squares) / 10**12:
        raise LinregError(
            f"No data could have these sums: they leave {quoted(name)} a negative sum of squares. "
            "Check them for a slip, or give them with more digits."
        )
