"""Appendix. The races' F is 287.8. How do we find the area beyond it, under its curve?

This is numerical calculus, not statistics, and it is safe to skip. The areas for t and F come from
the Beta density, and those for chi-squared from the Gamma density.

The Beta density, for u from 0 to 1, is u^(a - 1) (1 - u)^(b - 1) / B(a, b). The Gamma density, for
x above 0, is x^(a - 1) e^-x / Gamma(a). Gamma(a) is the factorial of a - 1, extended to all
positive numbers. It and B(a, b) are there only to make each total area 1.

In general, neither area has a closed form. But integrating by parts, again and again, gives a
tail's area as a "height" at its edge, divided by a correction. The correction is a continued
fraction,

    b0 + a1 / (b1 + a2 / (b2 + ...))

which settles quickly in a tail. So we work out the area on the far side of the mean, which is
also the one that needs every digit, and the other is 1 minus that.

The Beta fraction is DiDonato and Morris's, and the Gamma fraction is Legendre's. The heights use
Loader's saddle-point form.

>>> print(f"{f_tail(287.8, df1=2, df2=28):.1e}")
2.1e-19
"""

import math
from collections.abc import Callable


def f_tail(F: float, df1: float, df2: float) -> float:
    """The area under the F curve to the right of F.

    F is (SSR / df1) / (SSE / df2), where SSR is the sum of squares being tested. So SSR / SSE is
    df1 F / df2. It is easier to work with the share

        u = SSE / (SSE + SSR) = 1 / (1 + SSR / SSE) = df2 / (df2 + df1 F)

    That share has the Beta density (no relation of our coefficients), with a = df2 / 2 and
    b = df1 / 2. A larger F is a smaller share, so we want the Beta area from 0 up to u.

    >>> round(f_tail(3, df1=2, df2=2), 12)  # with these df, every share is equally likely
    0.25
    """
    a, b = df2 / 2, df1 / 2
    u = df2 / (df2 + df1 * F)
    v = df1 * F / (df2 + df1 * F)  # 1 - u, but subtracting would lose the digits of a tiny v
    gap = a * v - b * u + 1  # (a + b) times the distance from u up to the mean, plus 1
    if gap < 2 * u:  # u is too far to the right, so look from the other end
        return 1 - beta_tail(b, a, v, u, 2 - gap)
    return beta_tail(a, b, u, v, gap)


def f_density(F: float, df1: float, df2: float) -> float:
    """The height of the F curve, for an F above 0.

    It is the Beta density of the share u in f_tail, times the rate at which that share changes with
    F, which is u v / F, where v is 1 - u. A beta_height has the factor u v in it already.

    >>> round(f_density(3, df1=2, df2=2), 6)  # with these df, it is 1 / (1 + F)^2
    0.0625
    """
    ratio = df2 / df1
    return beta_height(df2 / 2, df1 / 2, ratio / (ratio + F), F / (ratio + F)) / F


def chi_squared_density(x: float, df: float) -> float:
    """The height of the chi-squared curve, for an x above 0.

    Half of x has the Gamma density with a = df / 2, and a gamma_height is x / 2 times that.

    >>> round(chi_squared_density(math.log(16), df=2), 6)  # with 2 df, it is exp(-x / 2) / 2
    0.125
    """
    return gamma_height(df / 2, x / 2) / x


def chi_squared_areas(x: float, df: float) -> tuple[float, float]:
    """The chances of a chi-squared below x, and above it.

    >>> below, above = chi_squared_areas(1.96**2, df=1)  # the same as a Z beyond 1.96 either way
    >>> round(below, 3), round(above, 3)
    (0.95, 0.05)
    """
    return gamma_areas(df / 2, x / 2)


def beta_tail(a: float, b: float, u: float, v: float, gap: float) -> float:
    """The area from 0 to a u that is not far above the mean.

    >>> round(beta_tail(1, 1, 0.25, 0.75, gap=1.5), 12)  # a flat density
    0.25
    """

    def term(m: int) -> tuple[float, float]:
        s = a + 2 * m - 1
        shared = m * (b - m) * u / s
        top = shared * (a + m - 1) * (a + b + m - 1) * u / s
        bottom = m + shared + (a + m) * (gap + m * (1 + v)) / (s + 2)
        return top, bottom

    height = beta_height(a, b, u, v)
    if height == 0:
        return 0.0
    return height / continued_fraction(a * gap / (a + 1), term)


def gamma_areas(a: float, x: float) -> tuple[float, float]:
    """The areas below and above x.

    >>> round(gamma_areas(1, math.log(4))[1], 12)  # the density e^-x has e^-x above x
    0.25
    """
    height = gamma_height(a, x)
    if x > a + 1:
        first = x - a + 1
        above = height / continued_fraction(first, lambda m: (m * (a - m), first + 2 * m))
        return 1 - above, above
    # On the left, the correction is a plain series: 1/a + x/(a (a+1)) + x^2/(a (a+1) (a+2)) + ...
    total = term = 1 / a
    while term > total * 1e-17:
        a += 1
        term *= x / a
        total += term
    return height * total, 1 - height * total


def continued_fraction(first: float, term: Callable[[int], tuple[float, float]]) -> float:
    """first + a1 / (b1 + a2 / (b2 + ...)), where term(m) gives (am, bm).

    Lentz's method works from the top down. It tracks the factors by which the numerator and the
    denominator grow with each new term, and stops when they are the same.

    >>> round(continued_fraction(1, lambda m: (1, 2)) ** 2, 12)  # the square root of 2
    2.0
    """
    value, top, bottom = first, first, math.inf
    m = 0
    while abs(top / bottom - 1) >= 3e-16:
        m += 1
        a, b = term(m)
        top, bottom = b + a / top, b + a / bottom
        value *= top / bottom
    return value


def gamma_height(a: float, x: float) -> float:
    """x^a e^-x / Gamma(a).

    For a large a, the logs of these factors are huge and nearly cancel, which costs six digits.
    So cancel them by hand first, with Stirling's Gamma(a) = sqrt(2 pi / a) (a / e)^a e^error.

    >>> round(gamma_height(1, 1) * math.e, 12)
    1.0
    """
    if x == 0:
        return 0.0
    return math.sqrt(a / math.tau) * math.exp(log_fall(a, x, x - a) - stirling_error(a))


def beta_height(a: float, b: float, u: float, v: float) -> float:
    """u^a v^b / B(a, b), where B = Gamma(a) Gamma(b) / Gamma(a + b), and v is 1 - u.

    It cancels the same way.

    >>> round(beta_height(1, 1, 0.5, 0.5), 12)
    0.25
    """
    if u == 0 or v == 0:
        return 0.0
    n, excess = a + b, b * u - a * v
    fall = log_fall(a, n * u, excess) + log_fall(b, n * v, -excess)
    error = stirling_error(a) + stirling_error(b) - stirling_error(n)
    return math.sqrt(a * b / n / math.tau) * math.exp(fall - error)


def t_density(t: float, df: float) -> float:
    """The height of Student's curve: its height at 0, over (1 + t^2 / df)^((df + 1) / 2).

    That power can be too large for a float, so we use logs: 1 / a^k is exp(-k ln a).

    >>> round(t_density(1, df=1) / t_density(0, df=1), 6)
    0.5
    """
    log_of_divisor = (df + 1) / 2 * math.log1p(t * t / df)  # log1p(x) is ln(1 + x)
    return t_peak(df) * math.exp(-log_of_divisor)


def t_peak(df: float) -> float:
    """The height of Student's density at 0. Its height at 1 is a Beta height, so work from there.

    >>> round(t_peak(1) * math.pi, 12)
    1.0
    """
    at_one = beta_height(df / 2, 0.5, df / (df + 1), 1 / (df + 1))
    return at_one * math.exp((df + 1) / 2 * math.log1p(1 / df))


def log_fall(a: float, x: float, excess: float) -> float:
    """The log of x^a e^-x relative to its peak at x = a, given excess = x - a.

    >>> log_fall(3, 3, 0)
    0.0
    """
    if abs(excess) < a / 2:
        return a * math.log1p(excess / a) - excess
    if 1e-290 < x < 1e290:
        return a * math.log(x / a) - excess
    return a * (math.log(x) - math.log(a)) - excess  # x / a might not fit in a float


def stirling_error(a: float) -> float:
    """log Gamma(a) minus Stirling's approximation to it. For a large a, a series gives it.

    >>> round(stirling_error(100) * 1200, 4)  # it is about 1 / (12 a)
    1.0
    """
    if a < 15:
        return math.lgamma(a) - (a - 0.5) * math.log(a) + a - math.log(math.tau) / 2
    r = 1 / (a * a)
    return (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / a
