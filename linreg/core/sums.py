"""What must we know about the data to fit it? Only its sums of squares and products.

The raw sum of products of x and z is sum(x * z), which is dot(x, z). The corrected sum, Sxz, is
taken about the means. Multiply out its brackets, and use mean x = sum(x) / n:

    Sxz = sum((x - mean x) * (z - mean z))
        = sum(x * z) - mean z * sum(x) - mean x * sum(z) + n * mean x * mean z
        = sum(x * z) - sum(x) * sum(z) / n

With x in place of z, this gives the corrected sum of squares, Sxx.

Lectures: slides 5, 6 and 13. Next: two_predictors.py.
"""

from .matrix import Matrix, Number, Vector, dot
from .roots_and_logs import sqrt


def sums_of_products(columns: list[Vector]) -> Matrix:
    """X'X, from the columns of X. Its entry (i, j) is column i dotted with column j.

    That is X.T @ X, written out. Thanks to the column of ones, its first row holds n and the
    total of each predictor. dot(u, v) is dot(v, u), so each row starts with entries that we have
    found already, in the rows above.

    >>> ones, x = [1, 1, 1, 1], [0, 0, 2, 2]
    >>> sums_of_products([ones, x])
    Matrix([[4, 4], [4, 8]])
    """
    XtX: list[Vector] = []
    for i, u in enumerate(columns):
        known = [row[i] for row in XtX]
        XtX.append(known + [dot(u, v) for v in columns[i:]])
    return Matrix(XtX)


def products_with_y(columns: list[Vector], y: Vector) -> Vector:
    """X'y: each column of X dotted with y.

    >>> ones, x = [1, 1, 1, 1], [0, 0, 2, 2]
    >>> products_with_y([ones, x], [0, 2, 6, 8])
    [16, 28]
    """
    Xty = [dot(u, y) for u in columns]
    return Xty


def mean(total: Number, n: Number) -> Number:
    """The average of n numbers that add up to `total`.

    >>> mean(16, n=4)
    4.0
    """
    return total / n


def corrected_sum(sum_xz: Number, sum_x: Number, sum_z: Number, n: Number) -> Number:
    """Sxz, from the raw sum of products and the two totals.

    >>> corrected_sum(28, 4, 16, n=4)  # Sxy for the four rows
    12.0
    """
    return sum_xz - sum_x * sum_z / n


def covariance(Sxz: Number, n: Number) -> Number:
    """The sample covariance of x and z. That of x with itself is its variance.

    >>> covariance(12, n=4)
    4.0
    """
    return Sxz / (n - 1)


def standard_deviation(Sxx: Number, n: Number) -> Number:
    """The square root of the variance of x.

    >>> standard_deviation(36, n=5)
    3.0
    """
    return sqrt(covariance(Sxx, n))


def correlation(Sxz: Number, Sxx: Number, Szz: Number) -> Number:
    """The covariance over the two standard deviations. Their divisors, n - 1, cancel.

    >>> correlation(8, 10, 10)
    0.8
    """
    return Sxz / sqrt(Sxx * Szz)


def simple_slope(Sxy: Number, Sxx: Number) -> Number:
    """The slope of y on x alone, from simple regression.

    >>> simple_slope(12, 4)
    3.0
    """
    return Sxy / Sxx
