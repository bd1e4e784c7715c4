"""Route 2. With two predictors, x and z, can we just write the answer down? Yes.

At the bottom of the bowl the gradient is 0, which means sum(e) = 0, sum(e * x) = 0 and
sum(e * z) = 0. The first says that b0 = mean y - b1 mean x - b2 mean z, and so

    e = (y - mean y) - b1 (x - mean x) - b2 (z - mean z)

Since sum(e) = 0, the second condition is also sum(e * (x - mean x)) = 0, and likewise the third.
Put in the e above, and they become the two equations of slide 6:

    b1 Sxx + b2 Sxz = Sxy
    b1 Sxz + b2 Szz = Szy

Subtract Sxz / Szz times the second from the first, and b2 is gone (slide 8):

    b1 (Sxx - Sxz^2 / Szz) = Sxy - Sxz Szy / Szz

The examples use five rows, whose fit is y = 1 + 2 x + 3 z:

    x     1   2   3   4   5        mean  3        Sxx = 10    Sxz =  8    Sxy =  44
    z     2   1   4   3   5        mean  3                    Szz = 10    Szy =  46
    y    10   7  18  19  26        mean 16                                Syy = 230

Lectures: slides 5 to 11. Next: normal_equations.py.
"""

from .matrix import Number


def unexplained_by_z(Sxx: Number, Sxz: Number, Szz: Number) -> Number:
    """The residual sum of squares of x, after a regression of x on z.

    That is a simple regression. Its total sum of squares is Sxx, and its slope is Sxz / Szz. Its
    regression sum of squares is slope^2 Szz, or Sxz^2 / Szz, which we subtract from the total.

    Only this part of x can tell us about b1. The more that x and z are correlated, the less of it
    there is (slide 11).

    >>> round(unexplained_by_z(10, 8, 10), 6)
    3.6
    """
    return Sxx - Sxz**2 / Szz


def partial_slope(Sxx: Number, Sxz: Number, Szz: Number, Sxy: Number, Szy: Number) -> Number:
    """b1, the slope on x with z held constant. For b2, let x and z change places.

    >>> round(partial_slope(Sxx=10, Sxz=8, Szz=10, Sxy=44, Szy=46), 6)  # 7.2 / 3.6
    2.0
    """
    b1 = (Sxy - Sxz * Szy / Szz) / unexplained_by_z(Sxx, Sxz, Szz)
    return b1


def intercept(mean_y: Number, b1: Number, mean_x: Number, b2: Number, mean_z: Number) -> Number:
    """b0. The fitted plane passes through the means (slide 9).

    >>> intercept(16, b1=2, mean_x=3, b2=3, mean_z=3)
    1
    """
    return mean_y - b1 * mean_x - b2 * mean_z


def explained_by_both(b1: Number, Sxy: Number, b2: Number, Szy: Number) -> Number:
    """The regression sum of squares, SSR, which is how far SSE falls below Syy (slide 9).

    Put the formula for e, from the top of this file, in place of one e in SSE = sum(e * e):

        SSE = sum(e (y - mean y)) - b1 sum(e (x - mean x)) - b2 sum(e (z - mean z))

    The last two sums are 0. Put the formula in place of e again in the first, and it becomes

        SSE = Syy - b1 Sxy - b2 Szy

    >>> explained_by_both(b1=2, Sxy=44, b2=3, Szy=46)  # so SSE = 230 - 226 = 4
    226
    """
    return b1 * Sxy + b2 * Szy
