"""How do t and F become p-values?

Suppose that the errors are normal, and that a true coefficient, beta j, is 0. Then:

    bj / sqrt(sigma^2 C_jj)   is a standard normal, Z, by uncertainty.py
    SSE / sigma^2             is chi-squared: Z1^2 + ... + Zdf^2, for independent standard normals

Here df is n - p - 1. We take the second line from STATS 191, with the fact that SSE is independent
of b. In projection.py we showed only that its average is right.

Divide the top and the bottom of t = bj / sqrt(MSE C_jj) by sqrt(sigma^2 C_jj), and the unknown
sigma is gone:

    t = Z / sqrt(chi-squared / df)

That is Student's t distribution. In the same way, if the reduced model is true, F is the ratio of
two independent chi-squareds, each divided by its df. A p-value is the chance of a result at least
as extreme as ours, which is an area under the distribution's curve, its density.

We take the densities as given. Their areas need calculus, which is in tail_areas.py.

Lectures: slides 10, 11 and 21; STATS 191, "Estimating sigma^2". Next: hypothesis.py.
"""

import math
from collections.abc import Callable

from .tail_areas import f_tail, t_peak


def t_density(t: float, df: float) -> float:
    """The height of Student's curve: its height at 0, over (1 + t^2 / df)^((df + 1) / 2).

    That power can be too large for a float, so we use logs: 1 / a^k is exp(-k ln a).

    >>> round(t_density(1, df=1) / t_density(0, df=1), 6)
    0.5
    """
    log_of_divisor = (df + 1) / 2 * math.log1p(t * t / df)  # log1p(x) is ln(1 + x)
    return t_peak(df) * math.exp(-log_of_divisor)


def f_p_value(F: float, df1: float, df2: float) -> float:
    """The chance of an F this large or larger. Its top has df1, and its bottom df2.

    It is the area under the F curve to the right of F: what a printed table of F is made from.

    >>> round(f_p_value(4.103, df1=2, df2=10), 3)  # the 5% point in any table of F
    0.05
    """
    return f_tail(F, df1, df2)


def t_p_value(t: float, df: float) -> float:
    """The chance of a t at least this far from 0, on either side.

    t^2 is Z^2 / (chi-squared / df), and Z^2 is a chi-squared with 1 df. So t^2 is an F (slide 21).

    >>> round(t_p_value(2.228, df=10), 3)  # the 5% point in any table of t
    0.05
    """
    return f_p_value(t * t, 1, df)


def one_sided_p_value(t: float, df: float) -> float:
    """The chance of a t this large or larger. To test for a negative effect, give it -t.

    Student's curve is symmetric about 0, so each tail holds half of the two-sided p-value.

    >>> round(one_sided_p_value(2.228, df=10), 3), round(one_sided_p_value(-2.228, df=10), 3)
    (0.025, 0.975)
    """
    tail = t_p_value(t, df) / 2
    return tail if t > 0 else 1 - tail


def critical_value(p_value_of: Callable[[float], float], p_value: float) -> float:
    """The statistic that has this p-value. p_value_of is itself a function, hence "Callable".

    A larger statistic has a smaller p-value. So keep a range that holds the answer, try its
    middle, and throw away the wrong half, until there is no number left between the two ends.

    >>> def p_value_of(t):
    ...     return t_p_value(t, df=10)
    >>> round(critical_value(p_value_of, 0.05), 3)
    2.228
    """
    low, high = 1e-308, 1e308  # about the smallest and the largest positive floats
    middle = 1.0
    while low < middle < high:
        if p_value_of(middle) > p_value:
            low = middle
        else:
            high = middle
        middle = math.sqrt(low) * math.sqrt(high)  # halfway on a log scale, as the range is vast
    return middle
