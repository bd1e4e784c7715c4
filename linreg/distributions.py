"""The t, F and chi-squared distributions. core/distributions.py has the mathematics.

These classes check what they are given, and deal with the edges: NaN, 0 and infinity.

>>> round(TDist(10).sf(2.228), 3)
0.025
"""

import math
from abc import ABC, abstractmethod
from numbers import Real
from typing import Any

from linreg.core import distributions as core
from linreg.core import tail_areas
from linreg.core.tail_areas import t_density
from linreg.errors import is_number, wrong_argument

MAX_DF = 1e10


class Distribution(ABC):
    """What the three families share. Each gives its density and its areas."""

    @abstractmethod
    def _density(self, x: float) -> float: ...

    @abstractmethod
    def _below(self, x: float) -> float: ...

    @abstractmethod
    def _above(self, x: float) -> float: ...

    def pdf(self, x: float) -> float:
        """The height of the density at x."""
        x = _checked_float("x", x)
        return math.nan if math.isnan(x) else self._density(x)

    def cdf(self, x: float) -> float:
        """The chance of a value of x or less."""
        x = _checked_float("x", x)
        return math.nan if math.isnan(x) else self._below(x)

    def sf(self, x: float) -> float:
        """The chance of a value above x.

        It is not worked out as 1 - cdf, since any tail below 1e-16 would then come out 0.
        """
        x = _checked_float("x", x)
        return math.nan if math.isnan(x) else self._above(x)

    def inv_cdf(self, p: float) -> float:
        """The x at which cdf(x) = p."""
        p = _checked_float("p", p)
        if not 0 < p < 1:
            raise wrong_argument("p", p, "a probability between 0 and 1")
        if p > 0.5:  # the smaller tail is known to more digits
            return core.critical_value(self._above, 1 - p)
        return self._lower_quantile(p)

    def _lower_quantile(self, p: float) -> float:
        """The x at which cdf(x) = p, for a p of 0.5 or less."""
        return core.critical_value(lambda x: -self._below(x), -p)  # it needs a falling function

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, vars(self).values()))})"


class TDist(Distribution):
    """Student's t.

    >>> round(TDist(28).inv_cdf(0.975), 4), round(TDist(1).sf(1), 12)
    (2.0484, 0.25)
    """

    def __init__(self, df: float) -> None:
        self.df = _checked_df(df)

    def _density(self, x: float) -> float:
        return t_density(x, self.df)

    def _below(self, x: float) -> float:
        return self._above(-x)

    def _above(self, x: float) -> float:
        """The area to the right of x. Past 1e100, it is scaled from the area at 1e100."""
        if x > 1e100:  # x * x could overflow. This far out, the tail falls as x ^ -df.
            return self._above(1e100) * math.pow(1e100 / x, self.df)
        if x < -1e100:
            return 1 - self._above(-x)
        return core.one_sided_p_value(x, self.df)

    def _lower_quantile(self, p: float) -> float:
        return -core.critical_value(self._above, p) if p < 0.5 else 0.0


class FDist(Distribution):
    """F: the ratio of two independent chi-squareds, each divided by its degrees of freedom.

    >>> round(FDist(2, 2).sf(3), 12)
    0.25
    """

    def __init__(self, df1: float, df2: float) -> None:
        self.df1, self.df2 = _checked_df(df1), _checked_df(df2)

    def _density(self, x: float) -> float:
        if x <= 0 or math.isinf(x):
            return _density_at_edge(x, self.df1, when_two=1.0)
        return tail_areas.f_density(x, self.df1, self.df2)

    def _below(self, x: float) -> float:
        return FDist(self.df2, self.df1).sf(1 / x) if x > 0 else 0.0  # 1 / F is an F too

    def _above(self, x: float) -> float:
        """The area to the right of x. Past 1e297, it is scaled from the area at 1e297."""
        if x > 1e297:  # df1 * x could overflow. This far out, the tail falls as x ^ -(df2 / 2).
            return self._above(1e297) * math.pow(1e297 / x, self.df2 / 2)
        return core.f_p_value(max(x, 0), self.df1, self.df2)


class ChiSquaredDist(Distribution):
    """Chi-squared: the sum of the squares of df independent standard normals.

    >>> round(ChiSquaredDist(1).inv_cdf(0.95), 4)
    3.8415
    """

    def __init__(self, df: float) -> None:
        self.df = _checked_df(df)

    def _density(self, x: float) -> float:
        if x <= 0 or math.isinf(x):
            return _density_at_edge(x, self.df, when_two=0.5)
        return tail_areas.chi_squared_density(x, self.df)

    def _below(self, x: float) -> float:
        return 1.0 if x == math.inf else tail_areas.chi_squared_areas(max(x, 0), self.df)[0]

    def _above(self, x: float) -> float:
        return 0.0 if x == math.inf else tail_areas.chi_squared_areas(max(x, 0), self.df)[1]


def t_p_value(t: float, df: float) -> float:
    """The two-sided p-value, or NaN if t or df is not defined."""
    return 2 * TDist(df).sf(abs(t)) if df > 0 else math.nan


def f_p_value(F: float, df1: float, df2: float) -> float:
    """The p-value, or NaN if F or a df is not defined."""
    return FDist(df1, df2).sf(F) if df1 > 0 and df2 > 0 else math.nan


def _checked_df(df: float) -> float:
    """The degrees of freedom as they were given. Anything but one number in range is refused."""
    if not (is_number(df) and isinstance(df, int | Real) and 0 < df <= MAX_DF):
        wanted = "one number. Degrees of freedom must be above 0, and at most 1e10"
        raise wrong_argument("df", df, wanted)
    return df


def _checked_float(name: str, value: Any) -> float:
    """The argument as a float. Anything but one number is refused."""
    if not is_number(value):
        raise wrong_argument(name, value, "one number. For several, use a loop")
    try:
        return float(value)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def _density_at_edge(x: float, df: float, when_two: float) -> float:
    """The density of F or chi-squared where x is 0, negative or infinite.

    Near 0 it behaves as x ^ (df / 2 - 1). `when_two` is its height at 0 if df is 2.
    """
    if x != 0 or df > 2:
        return 0.0
    return when_two if df == 2 else math.inf
