"""How do t and F become p-values?

Suppose that the errors are normal, and that a true coefficient, beta j, is 0. Then:

    bj / sqrt(sigma^2 C_jj)   is a standard normal, Z, by uncertainty.py
    SSE / sigma^2             is chi-squared: a sum of df squared standard normals

Here df is n - p - 1. The second line holds because the errors' sum of squares can be split into n
independent squares, and the fit takes p + 1 of them, as in variation.py. Those p + 1 are what
move b, so SSE is independent of b.

Divide the top and the bottom of t = bj / sqrt(MSE C_jj) by sqrt(sigma^2 C_jj), and the unknown
sigma is gone:

    t = Z / sqrt(chi-squared / df)

That is Student's t distribution. In the same way, F is the ratio of two independent chi-squareds,
each divided by its df. A p-value is the chance of a result at least as extreme as ours, which is
an area under the distribution's curve, its density.

We take the three densities as given. Their areas need calculus, which is in tail_areas.py.

Lectures: slides 10, 11 and 21; STATS 191, "Estimating sigma^2". Next: partial.py.
"""

import math
from collections.abc import Callable

from .tail_areas import beta_area, beta_height, gamma_areas, gamma_height, t_peak


def t_density(t: float, df: float) -> float:
    """The height of Student's curve: its height at 0, over (1 + t^2 / df)^((df + 1) / 2).

    >>> round(t_density(1, df=1) / t_density(0, df=1), 6)
    0.5
    """
    log_of_divisor = (df + 1) / 2 * math.log1p(t * t / df)  # log1p(x) is ln(1 + x)
    return t_peak(df) * math.exp(-log_of_divisor)


def f_p_value(F: float, df1: float, df2: float) -> float:
    """The chance of an F this large or larger. Its top has df1, and its bottom df2.

    F is (SSR / df1) / (SSE / df2), so a larger F is a smaller share SSE / (SSR + SSE). Such a
    share has a known density, the Beta density, which has nothing to do with our coefficients
    beta. The p-value is its area from 0 up to our share.

    >>> round(f_p_value(3, df1=2, df2=2), 6)  # with these df, every share is equally likely
    0.25
    """
    SSR, SSE = F, df2 / df1  # any two numbers in this ratio give the same shares
    return beta_area(df2 / 2, df1 / 2, SSE / (SSR + SSE), SSR / (SSR + SSE))


def t_p_value(t: float, df: float) -> float:
    """The chance of a t at least this far from 0, on either side.

    t^2 is Z^2 / (chi-squared / df), and Z^2 is a chi-squared with 1 df. So t^2 is an F (slide 21).

    >>> round(t_p_value(2.228, df=10), 3)  # the 5% point in any table of t
    0.05
    """
    return f_p_value(t * t, 1, df)


def f_density(F: float, df1: float, df2: float) -> float:
    """The height of the F curve, for an F above 0. It comes from the same two shares.

    >>> round(f_density(1, df1=2, df2=2), 6)  # with these df, it is 1 / (1 + F)^2
    0.25
    """
    SSR, SSE = F, df2 / df1
    return beta_height(df2 / 2, df1 / 2, SSE / (SSR + SSE), SSR / (SSR + SSE)) / F


def chi_squared_density(x: float, df: float) -> float:
    """The height of the chi-squared curve, for an x above 0. Half of x has a Gamma density.

    >>> round(chi_squared_density(2, df=2), 4)  # with 2 df, it is exp(-x / 2) / 2
    0.1839
    """
    return gamma_height(df / 2, x / 2) / x


def chi_squared_areas(x: float, df: float) -> tuple[float, float]:
    """The chances of a chi-squared below x, and above it.

    >>> below, above = chi_squared_areas(1.96**2, df=1)  # the same as a Z beyond 1.96 either way
    >>> round(below, 3), round(above, 3)
    (0.95, 0.05)
    """
    return gamma_areas(df / 2, x / 2)


def critical_value(p_value_of: Callable[[float], float], p_value: float) -> float:
    """The statistic that has this p-value, given a function from statistic to p-value.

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
