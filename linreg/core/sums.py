"""Do longer races climb more, and do both take longer? Six sums can tell us.

Simple regression needs only the means and three sums: Sxx, Sxy and Syy. Each is taken about the
means. With a second predictor there are three columns, and so six such sums, one for each pair.

Take x and z in the five rows. Both have a mean of 3. Subtract it, and multiply row by row.

    round    x - 3    z - 3    product
    1        -2       -1       2
    2        -1       -2       2
    3        0        1        0
    4        1        0        0
    5        2        2        4

The products add up to 8, and that is Sxz. It is positive because long rounds tend to have many
parcels. In symbols, where the sum runs over the rows,

    Sxz = sum((x - mean(x)) * (z - mean(z)))

This is called a corrected sum of products. With x in place of z, it is the corrected sum of squares
Sxx. The order of the letters makes no difference. The mean of y is 16, and here are all six:

    Sxx = 10
    Szz = 10
    Syy = 230
    Sxz = 8
    Sxy = 44
    Szy = 46

In the code, `u: Vector` and `-> Number` are type hints: labels that say what goes into a function
and what comes out. A Vector is a list of numbers. Python ignores the hints, and so can you.

Lectures: slide 5. Next: descent.py.
"""

from operator import mul

from .any_number import Number, Vector, sqrt


def dot(u: Vector, v: Vector) -> Number:
    """The dot product of two columns: multiply them row by row, and add.

    It is also called their raw sum of products, since no mean is taken off. dot(u, u) is the sum
    of the squares of u. In the code, map(mul, u, v) multiplies each entry of u by its partner in v.

    >>> from .data import x, z
    >>> dot(x, z)  # 1*2 + 2*1 + 3*4 + 4*3 + 5*5
    53
    """
    if len(u) != len(v):
        raise ValueError("the two lists must have the same length")
    return sum(map(mul, u, v))


def add_multiple(u: Vector, m: Number, v: Vector) -> Vector:
    """A new column: u plus m times v, row by row. We will often take one column from another.

    >>> from .data import x, y
    >>> add_multiple(y, -2, x)  # each round's time, less 2 minutes a kilometre
    [8, 3, 12, 11, 16]
    """
    return [a + m * b for a, b in zip(u, v, strict=True)]  # strict: the lengths must be equal


def mean(total: Number, n: Number) -> Number:
    """The average of n numbers that add up to `total`.

    >>> mean(80, n=5)  # of y
    16.0
    """
    return total / n


def corrected_sum(sum_xz: Number, sum_x: Number, sum_z: Number, n: Number) -> Number:
    """Sxz, from the raw sum of products and the two totals. This saves subtracting in each row.

    In the five rows, the raw sum is 53, and x and z each add up to 15. Take off 15 * 15 / 5, which
    is 45, and we have our 8 again.

    To see why, multiply out the brackets. Then put sum(x) / n for the mean of x, and likewise for
    z. The last three terms all have the same size, and two of them cancel.

        Sxz = sum(x * z) - mean(z) sum(x) - mean(x) sum(z) + n mean(x) mean(z)
            = sum(x * z) - sum(x) sum(z) / n

    >>> corrected_sum(53, 15, 15, n=5)
    8.0
    """
    return sum_xz - sum_x * sum_z / n


def S(u: Vector, v: Vector) -> Number:
    """The corrected sum of products of two columns. So S(x, z) is Sxz.

    >>> from .data import x, z, y
    >>> S(x, x), S(x, z), S(x, y)
    (10.0, 8.0, 44.0)
    """
    return corrected_sum(dot(u, v), sum(u), sum(v), len(u))


def covariance(Sxz: Number, n: Number) -> Number:
    """The sample covariance of x and z. That of x with itself is its variance.

    >>> covariance(8, n=5)
    2.0
    """
    return Sxz / (n - 1)


def standard_deviation(Sxx: Number, n: Number) -> Number:
    """The square root of the variance of x.

    >>> round(standard_deviation(10, n=5), 2)  # kilometres
    1.58
    """
    return sqrt(covariance(Sxx, n))


def correlation(Sxz: Number, Sxx: Number, Szz: Number) -> Number:
    """The covariance over the two standard deviations. Their divisors, n - 1, cancel.

    >>> correlation(8, 10, 10)
    0.8
    """
    return Sxz / sqrt(Sxx * Szz)


def simple_slope(Sxy: Number, Sxx: Number) -> Number:
    """The slope of y on x alone, as in simple regression.

    >>> simple_slope(44, 10)  # minutes a kilometre, if we ignore the parcels
    4.4
    """
    return Sxy / Sxx


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb, time
    >>> round(correlation(S(distance, climb), S(distance, distance), S(climb, climb)), 2)
    0.63
    >>> round(simple_slope(S(distance, time), S(distance, distance)), 2)
    7.88

    So longer races do tend to climb more. And if we ignore the climb, a race that is a mile longer
    takes about 7.88 minutes more, on average. Some of that may be owed to its extra climb.

    Remember:

    - dot(x, z) is a raw sum of products. Sxz is corrected: it is taken about the means.
    - Sxz is the new thing. It says how the predictors move with each other.

    Question 1. In the five rows, what is the slope of y on z alone?

    Question 2. Add 100 to every x. What happens to Sxz?

    Answer 1. It is Szy / Szz, or 4.6 minutes a parcel.

    >>> simple_slope(46, 10)
    4.6

    Answer 2. Nothing. The mean of x rises by 100 too, so no row's distance from it changes.
    """
