"""Can we write down the best plane, without walking to it? Yes, from the means and the sums.

This is the second route to a fit. The plan is to take what we know about the bottom of the bowl,
turn it into two equations for the two slopes, and solve those.

At the bottom, the residuals have a dot product of 0 with the ones, with x and with z:

    sum(e) = 0
    sum(e * x) = 0
    sum(e * z) = 0

The first says that the fitted values have the same mean as y. So the plane passes through the
means, just as a simple regression line does:

    mean(y) = b0 + b1 mean(x) + b2 mean(z)

We can use that to be rid of b0. Measure every column from its mean, and a residual becomes

    e = (y - mean(y)) - b1 (x - mean(x)) - b2 (z - mean(z))

Now multiply both sides by x - mean(x), and add up the rows. On the left we get sum(e * x), less
mean(x) times sum(e), and both of those are 0. On the right we get three corrected sums:

    0 = Sxy - b1 Sxx - b2 Sxz

Do the same with z - mean(z). Rearranged, these are the two equations of slide 6:

    b1 Sxx + b2 Sxz = Sxy
    b1 Sxz + b2 Szz = Szy

For the five rows, they are

    10 b1 + 8 b2 = 44
    8 b1 + 10 b2 = 46

Subtract 0.8 times the second from the first, and b2 is gone. What is left is 3.6 b1 = 7.2, so b1
is 2. That 0.8 was Sxz / Szz. In symbols, then, we have slide 8:

    b1 (Sxx - Sxz^2 / Szz) = Sxy - Sxz Szy / Szz

Divide the two equations by n - 1, and they hold with variances and covariances in place of the
sums. Slides 12 to 14 use that form, with covariances that come from genetics and not from data.

Lectures: slides 6, 8, 9 and 12 to 14. Next: partial.py.
"""

from .any_number import Number, Vector
from .sums import S, mean


def unexplained_by_z(Sxx: Number, Sxz: Number, Szz: Number) -> Number:
    """How much x varies, apart from what z would lead us to expect. This is the 3.6 above.

    Long races also tend to climb more. So when a long race takes longer, part of that time may be
    owed to its climb. To tell the two apart, we ask how much longer each race is than its climb
    would lead us to expect. That is its residual in a simple regression of distance on climb.

    In the five rows, the line for x on z is 0.6 + 0.8 z. We call its residuals ex.

        round    x    0.6 + 0.8 z    ex
        1        1    2.2            -1.2
        2        2    1.4            0.6
        3        3    3.8            -0.8
        4        4    3              1
        5        5    4.6            0.4

    Round 4, say, is 1 kilometre longer than is usual for three parcels. The squares of ex add up to
    3.6, of the 10 in Sxx. Only this part of x can tell us about b1.

    In any simple regression, the residual sum of squares is the total, less the part that the line
    accounts for. That part is the slope squared times Szz, which is 6.4 here. For x on z, the slope
    is Sxz / Szz, which gives

        sum(ex^2) = Sxx - Sxz^2 / Szz

    >>> round(unexplained_by_z(Sxx=10, Sxz=8, Szz=10), 6)
    3.6
    """
    return Sxx - Sxz**2 / Szz


def partial_slope(Sxx: Number, Sxz: Number, Szz: Number, Sxy: Number, Szy: Number) -> Number:
    """b1, the slope on x when z is in the equation too. For b2, let x and z change places.

    >>> round(partial_slope(Sxx=10, Sxz=8, Szz=10, Sxy=44, Szy=46), 6)  # 7.2 / 3.6
    2.0
    """
    b1 = (Sxy - Sxz * Szy / Szz) / unexplained_by_z(Sxx, Sxz, Szz)
    return b1


def intercept(mean_y: Number, b1: Number, mean_x: Number, b2: Number, mean_z: Number) -> Number:
    """b0, which lifts the plane until it passes through the means (slide 9).

    >>> intercept(16, b1=2, mean_x=3, b2=3, mean_z=3)
    1
    """
    return mean_y - b1 * mean_x - b2 * mean_z


def fit_plane(x: Vector, z: Vector, y: Vector) -> Vector:
    """[b0, b1, b2]: the whole fit, from three columns.

    >>> from .data import x, z, y
    >>> [round(b, 6) for b in fit_plane(x, z, y)]
    [1.0, 2.0, 3.0]
    """
    n = len(y)
    b1 = partial_slope(S(x, x), S(x, z), S(z, z), S(x, y), S(z, y))
    b2 = partial_slope(S(z, z), S(x, z), S(x, x), S(z, y), S(x, y))
    b0 = intercept(mean(sum(y), n), b1, mean(sum(x), n), b2, mean(sum(z), n))
    return [b0, b1, b2]


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb, time
    >>> [round(b, 2) for b in fit_plane(distance, climb, time)]
    [-5.91, 6.19, 6.83]

    That is the plane that we walked to: 6.19 minutes a mile, and 6.83 for each 1,000 feet.

    Remember:

    - The two slopes solve two equations in the corrected sums, and the plane meets the means.
    - b1 is learned from the part of x that z does not account for.

    Question 1. What does the formula for b1 become if Sxz is 0?

    Question 2. Suppose that z is exactly 2 x in every row. What goes wrong?

    Answer 1. It becomes Sxy / Sxx, the simple slope. When the predictors are not correlated, adding
    one does not change the other's slope.

    Answer 2. Nothing of x is left unexplained, so the formula divides by 0. If the parcels are
    always exactly twice the kilometres, no number of such rounds can say which of them takes the
    time. Such predictors are called collinear, and one must be dropped (slide 36).

    >>> unexplained_by_z(Sxx=10, Sxz=20, Szz=40)
    0.0
    """
