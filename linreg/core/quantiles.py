"""Appendix. Where does a value stand among the others, once they are sorted?

These rules are behind the summaries and the pictures. No fit depends on them. Each is one of
several conventions in use, and we take the one that R does. Half of the races' records lie between
26.6 and 48 minutes:

>>> from .data import time
>>> [round(minutes, 2) for minutes in five_numbers(time)]
[15.95, 26.57, 33.65, 48.0, 98.42]
"""

import math

from .any_number import Number, Vector


def median(values: Vector) -> Number:
    """The middle value, or the mean of the middle two.

    >>> median([9, 1, 2]), median([9, 1, 2, 4])
    (2.0, 3.0)
    """
    ordered, n = sorted(values), len(values)
    return ordered[(n - 1) // 2] / 2 + ordered[n // 2] / 2


def five_numbers(values: Vector) -> Vector:
    """The smallest value, the three quartiles and the largest.

    There are n - 1 steps from the smallest value to the largest, and a quartile lies one, two or
    three quarters of the way along them. Between two values, it takes a share of each.

    >>> five_numbers([0, 4, 8, 20])  # the first quartile is 3/4 of a step along
    [0, 3.0, 6.0, 11.0, 20]
    """
    ordered, steps = sorted(values), len(values) - 1
    quartiles = []
    for k in (1, 2, 3):
        whole, quarters = divmod(k * steps, 4)
        below, above = ordered[whole], ordered[min(whole + 1, steps)]
        quartiles.append(below / 4 * (4 - quarters) + above / 4 * quarters)
    return [ordered[0], *quartiles, ordered[-1]]


def hinges(values: Vector) -> tuple[Number, Number]:
    """The ends of a box plot's box: the medians of the two halves. A middle value is in both.

    They are near the quartiles, but need not equal them: [0, 4, 8, 20] has the hinges 2 and 14.

    >>> hinges([1, 2, 3, 4, 20])
    (2.0, 4.0)
    """
    ordered = sorted(values)
    half = (len(ordered) + 1) // 2
    return median(ordered[:half]), median(ordered[-half:])


def fences(lower_hinge: Number, upper_hinge: Number) -> tuple[Number, Number]:
    """The whiskers may reach 1.5 box lengths beyond each end. Values further out get a mark.

    >>> fences(2, 4)
    (-1.0, 7.0)
    """
    reach = 1.5 * (upper_hinge - lower_hinge)
    return lower_hinge - reach, upper_hinge + reach


def number_of_bins(n: int) -> int:
    """Sturges' rule for a histogram: one more bar each time that the number of rows doubles.

    >>> number_of_bins(16), number_of_bins(32)
    (5, 6)
    """
    return math.ceil(math.log2(n) + 1)


def plotting_positions(n: int) -> list[float]:
    """For a Q-Q plot: the probability at which each of n sorted values is plotted.

    rank / n would put the largest at 1, which for a normal curve is infinitely far out. So each
    takes the middle of its 1 / n, a shift of 1/2. For 10 values or fewer, R shifts by 3/8. The
    divisor keeps the positions symmetric about 1/2.

    >>> plotting_positions(20)[:3]
    [0.025, 0.075, 0.125]
    """
    shift = 3 / 8 if n <= 10 else 1 / 2
    return [(rank - shift) / (n + 1 - 2 * shift) for rank in range(1, n + 1)]


def quartile_line(values: Vector, normal_quartile: float) -> tuple[Number, Number]:
    """The intercept and slope of a Q-Q plot's line. It joins the quartiles, so no tail can tilt it.

    A standard normal has its quartiles at plus and minus `normal_quartile`, which is 0.674.

    >>> quartile_line([0, 1, 2, 3, 99], normal_quartile=0.5)
    (2.0, 2.0)
    """
    _, lower, _, upper, _ = five_numbers(values)
    return (lower + upper) / 2, (upper - lower) / (2 * normal_quartile)
