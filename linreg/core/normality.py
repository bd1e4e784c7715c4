"""Appendix. Does a Q-Q plot bend more than chance would make it?

The Shapiro-Wilk test measures the straightness by a number, W. It gives each sorted value a weight
that is nearly in proportion to its place on the plot's normal axis. W is the squared correlation of
the values with those weights. It is near 1 for normal values, and lower if the plot bends.

Neither the best weights nor the distribution of W has a simple formula. Royston fitted polynomials
to both, for 3 to 5,000 values, and the constants here are his: Statistics and Computing 2 (1992),
117-119, and Applied Statistics 44 (1995), 547-551.
"""

import math
from collections.abc import Callable

from .any_number import Number
from .sums import S, correlation, dot


def polynomial(coefficients: list[float], x: float) -> float:
    """The first coefficient, plus the second times x, plus the third times x^2, and so on.

    >>> polynomial([1, 2, 3], 10)
    321
    """
    return sum(c * x**power for power, c in enumerate(coefficients))


def shapiro_weights(n: int, normal_quantile: Callable[[float], float]) -> list[float]:
    """A weight for each of n sorted values. They add up to 0, and their squares add up to 1.

    Start from the values that a normal sample would roughly have. Correct the largest, and if there
    are more than five, the second largest. Scale the rest to fill what is left of the 1.
    `normal_quantile` gives the point of a standard normal curve that has a given area to its left.

    >>> from statistics import NormalDist
    >>> [round(a, 3) for a in shapiro_weights(5, NormalDist().inv_cdf)]
    [-0.665, -0.241, 0.0, 0.241, 0.665]
    """
    if n == 3:
        return [-math.sqrt(1 / 2), 0.0, math.sqrt(1 / 2)]
    scores = [normal_quantile((rank - 3 / 8) / (n + 1 / 4)) for rank in range(1, n + 1)]
    length, u = math.sqrt(dot(scores, scores)), 1 / math.sqrt(n)

    correction = polynomial([0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056], u)
    top = [scores[-1] / length + correction]
    if n > 5:
        correction = polynomial([0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633], u)
        top.insert(0, scores[-2] / length + correction)
    bottom = [-a for a in reversed(top)]

    middle = scores[len(top) : -len(top)]
    scale = math.sqrt((1 - 2 * dot(top, top)) / dot(middle, middle))
    return bottom + [scale * score for score in middle] + top


def shapiro_w(values: list[float], a: list[float]) -> Number:
    """W, the squared correlation of the sorted values with their weights, a.

    >>> a = [-0.6646, -0.2413, 0, 0.2413, 0.6646]
    >>> round(shapiro_w([3, 1, 2, 5, 4], a), 2), round(shapiro_w([3, 1, 2, 50, 4], a), 2)
    (0.99, 0.6)
    """
    ordered = sorted(values)
    r = correlation(S(a, ordered), S(a, a), S(ordered, ordered))
    return r**2


def shapiro_p_value(W: float, n: int) -> float:
    """The chance that n normal values would give a W this low, or lower.

    For three values there is an exact formula. For more, turn W into a number that is nearly
    normal, with a known mean and standard deviation, and take the area beyond it.

    >>> round(shapiro_p_value(0.9279165, 32), 4)
    0.0343
    """
    if W == 1:
        return 1.0
    if n == 3:  # then W is at least 3/4
        return max(6 / math.pi * math.asin(math.sqrt(W)) - 2, 0.0)
    if n < 12:
        value = -math.log(0.459 * n - 2.273 - math.log(1 - W))
        centre = polynomial([0.5440, -0.39978, 0.025054, -0.0006714], n)
        log_sd = polynomial([1.3822, -0.77857, 0.062767, -0.0020322], n)
    else:
        value = math.log(1 - W)
        centre = polynomial([-1.5861, -0.31082, -0.083751, 0.0038915], math.log(n))
        log_sd = polynomial([-0.4803, -0.082676, 0.0030302], math.log(n))
    z = (value - centre) / math.exp(log_sd)
    return math.erfc(z / math.sqrt(2)) / 2  # the normal curve's area to the right of z
