"""How does t become a p-value?

A coefficient's t is b / se(b), where se(b) = sqrt(MSE * C). Here C is its entry on the diagonal
of (X'X)^-1, and MSE = SSE / df, with df = n - p - 1 "degrees of freedom". Suppose that the true
coefficient is 0, and the errors are normal with variance sigma^2. Then two things are known:

    b / (sigma sqrt(C))   is a standard normal, Z                       (see model.py)
    SSE / sigma^2         is an independent sum of df squared normals,  (inference/simulation.py)
                          which is called chi-squared

Divide the top and bottom of t by sigma sqrt(C), and the unknown sigma is gone:

    t = Z / sqrt(chi-squared / df)

That is Student's t. The p-value is the chance that it lands at least as far from 0 as ours did,
which is the area under its density in both tails.

To find the area, look at u = df / (df + t^2), which is chi-squared / (chi-squared + Z^2). Such a
share of a sum of squares has a "beta" density, here beta(df / 2, 1 / 2). A t further from 0 than
ours is a u smaller than ours, so the p-value is the beta area from 0 to u. F, a ratio of two
mean squares, goes the same way. special.py works out these areas.

Lectures: slides 10, 11 and 21; STATS 191, "Estimating sigma^2". Next: special.py.
"""

import math
from abc import ABC, abstractmethod
from numbers import Real

from linreg.distributions.special import beta_areas, beta_height, gamma_areas, gamma_height
from linreg.errors import LinregError

MAX_DF = 1e10


def t_p_value(t: float, df: float) -> float:
    """The chance of a t at least this far from 0, on either side.

    >>> round(t_p_value(2.0, 28), 4)
    0.0553
    """
    return 2 * TDist(df).sf(abs(t)) if df > 0 else math.nan


def f_p_value(f: float, df1: float, df2: float) -> float:
    """The chance of an F at least this large. With df1 = 1, F is t squared (slide 21).

    >>> round(f_p_value(4.0, 1, 28), 4)
    0.0553
    """
    return FDist(df1, df2).sf(f) if df1 > 0 and df2 > 0 else math.nan


class Distribution(ABC):
    """What the three families share. Each gives its density and its areas."""

    def __init__(self, *degrees_of_freedom: float) -> None:
        for df in degrees_of_freedom:
            if not (isinstance(df, int | Real) and 0 < df <= MAX_DF):
                raise LinregError(f"Degrees of freedom are {df!r}. Give more than 0, up to 1e10.")

    @abstractmethod
    def pdf(self, x: float) -> float:
        """The height of the density at x."""

    @abstractmethod
    def _areas(self, x: float) -> tuple[float, float]:
        """The areas below x and above x."""

    def cdf(self, x: float) -> float:
        """The chance of a value of x or less."""
        return self._areas(float(x))[0] if x == x else math.nan

    def sf(self, x: float) -> float:
        """The chance of a value above x. As 1 - cdf, any tail below 1e-16 would come out 0."""
        return self._areas(float(x))[1] if x == x else math.nan

    def inv_cdf(self, p: float) -> float:
        """The x at which cdf(x) = p."""
        if not 0 < p < 1:
            raise LinregError(f"The probability is {p!r}. Give one between 0 and 1.")
        return self._quantile(float(p), 1 - float(p))

    def _quantile(self, below: float, above: float) -> float:
        """Halve a range that holds the answer, on a log scale since x may be 1e-100 or 1e100."""
        low, high = 1e-308, 1e308
        while low < (x := math.sqrt(low) * math.sqrt(high)) < high:
            left, right = self._areas(x)
            too_low = left < below if below < above else right > above  # the smaller is sharper
            low, high = (x, high) if too_low else (low, x)
        return x

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(str, vars(self).values()))})"


class TDist(Distribution):
    """Student's t. Its density is proportional to (1 + t^2 / df) ^ -((df + 1) / 2).

    >>> round(TDist(28).inv_cdf(0.975), 4), round(TDist(1).sf(1), 12)
    (2.0484, 0.25)
    """

    def __init__(self, df: float) -> None:
        super().__init__(df)
        self.df = df

    def pdf(self, x: float) -> float:
        peak = beta_height(self.df / 2, 0.5, *_shares(self.df, 1))  # the density at t = 1
        steps = math.log1p(1 / self.df) - math.log1p(float(x) * float(x) / self.df)
        return peak * math.exp((self.df + 1) / 2 * steps)

    def _areas(self, x: float) -> tuple[float, float]:
        t = min(abs(x), 1e100)  # so that t * t cannot overflow
        tail = beta_areas(self.df / 2, 0.5, *_shares(self.df, t * t))[0] / 2
        if abs(x) > t:
            tail *= (t / abs(x)) ** self.df  # this far out, the tail falls as t ^ -df
        return (1 - tail, tail) if x > 0 else (tail, 1 - tail)

    def _quantile(self, below: float, above: float) -> float:
        if below < above:  # the density is symmetric about 0
            return -super()._quantile(above, below)
        return super()._quantile(below, above) if below > above else 0.0


class FDist(Distribution):
    """F: the ratio of two independent chi-squareds, each divided by its degrees of freedom.

    >>> round(FDist(2, 2).sf(3), 12)
    0.25
    """

    def __init__(self, df1: float, df2: float) -> None:
        super().__init__(df1, df2)
        self.df1, self.df2 = df1, df2

    def pdf(self, x: float) -> float:
        if x <= 0:
            return _density_at_edge(x, self.df1, when_two=1.0)
        return beta_height(self.df1 / 2, self.df2 / 2, *_shares(x, self.df2 / self.df1)) / x

    def _areas(self, x: float) -> tuple[float, float]:
        return beta_areas(self.df1 / 2, self.df2 / 2, *_shares(max(x, 0), self.df2 / self.df1))


class ChiSquaredDist(Distribution):
    """Chi-squared: the sum of the squares of df independent standard normals.

    >>> round(ChiSquaredDist(1).inv_cdf(0.95), 4)
    3.8415
    """

    def __init__(self, df: float) -> None:
        super().__init__(df)
        self.df = df

    def pdf(self, x: float) -> float:
        if x <= 0:
            return _density_at_edge(x, self.df, when_two=0.5)
        return gamma_height(self.df / 2, x / 2) / x

    def _areas(self, x: float) -> tuple[float, float]:
        return gamma_areas(self.df / 2, max(x, 0) / 2)


def _shares(a: float, b: float) -> tuple[float, float]:
    """u and 1 - u, each by its own division, since subtracting from 1 would lose a tiny one."""
    return (1.0, 0.0) if math.isinf(a) else (a / (a + b), b / (a + b))


def _density_at_edge(x: float, df: float, when_two: float) -> float:
    """Near 0 the density behaves as x ^ (df / 2 - 1), and below 0 there is none."""
    return 0.0 if x < 0 or df > 2 else when_two if df == 2 else math.inf
