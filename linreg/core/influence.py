"""Which rows are odd, and which ones matter?

The fitted values are H y, where H is the hat matrix of projection.py. So each is a weighted sum of
all the y. Take any one row of X, and call it r. The weight on that row's own y is on the diagonal
of H = X C X', and it is

    h = r'C r

This is the row's leverage, or hat value. It lies between 0 and 1, and is large if the row's
predictors are far from the others'. If h is 1, as for the only row in a group, the others cannot
predict the row, and what follows fails.

The plainest way to see what a row does is to leave it out and fit again. With h we can find what
that would give without doing it. Replace the row's y by the value that the other rows predict for
it. Their fit then misses it by 0. No fit does better on this row, or on the others. So it is the
best fit, just as if the row were left out. The amount by which we lowered its y is one number,
called the deleted residual, d. All of this file follows from it.

Lectures: slides 24, 25 and 37. Next: selection.py.
"""

from .matrix import Number, Vector
from .roots_and_logs import sqrt


def mean_leverage(n: Number, p: Number) -> Number:
    """The leverages add up to the number of coefficients. Twice their mean is often called high.

    >>> mean_leverage(n=4, p=1)  # each of the four rows has just this
    0.5
    """
    return (p + 1) / n


def deleted_residual(e: Number, h: Number) -> Number:
    """d: a row's y, minus what the other rows predict for it.

    Lowering its y by d lowers its fitted value by h d. The new residual is 0, so

        0 = (y - d) - (fitted - h d) = e - (1 - h) d

    >>> deleted_residual(e=1, h=0.5)  # the four rows: without y = 8, the fit there would be 6
    2.0
    >>> deleted_residual(e=1, h=0.75)
    4.0
    """
    return e / (1 - h)


def press(deleted_residuals: Vector) -> Number:
    """PRESS, the prediction sum of squares: SSE, with each row predicted from all the others.

    >>> press([-2, 2, -2, 2])
    16
    """
    return sum(d**2 for d in deleted_residuals)


def sse_without(SSE: Number, e: Number, d: Number) -> Number:
    """SSE when this row is left out.

    SSE is y'y - b'X'y. Call this row's own y value yi, and lower it by d.

    1. y'y changes by (yi - d)^2 - yi^2, which is -2 d yi + d^2.
    2. b'X'y is (X'y)'C (X'y). X'y adds up each row times its y, so it becomes X'y - d r. C is its
       own transpose, so the two cross terms are equal:

           (X'y - d r)'C (X'y - d r) = b'X'y - 2 d r'C X'y + d^2 r'C r

       r'C X'y is the fitted value, and r'C r is h. So b'X'y changes by -2 d fitted + d^2 h.
    3. Subtract the second change from the first: -2 d (yi - fitted) + d^2 (1 - h). Both
       yi - fitted and d (1 - h) are e, so SSE changes by -2 d e + d e = -e d.

    >>> sse_without(SSE=4, e=1, d=2)
    2
    """
    return SSE - e * d


def standardized_residual(e: Number, MSE: Number, h: Number) -> Number:
    """A residual over its estimated standard deviation.

    A residual has the variance sigma^2 (1 - h), as dimensions_left showed in projection.py. A row
    of high leverage pulls the fit towards itself, and so its residual tends to be small.

    An outlier inflates MSE, and so hides itself. To prevent that, use the MSE of the other rows,
    which is sse_without / (n - p - 2). The result is then called the studentized residual. If the
    errors are normal, it has Student's t distribution with n - p - 2 df.

    >>> standardized_residual(e=6, MSE=16, h=0.75)
    3.0
    """
    return e / sqrt(MSE * (1 - h))


def bonferroni(p_value: Number, n: Number) -> Number:
    """A cautious p-value for "this row is an outlier", allowing for having looked at all n rows.

    Each studentized residual gives a t test. With n tests, the chance that at least one is so
    extreme is at most n times the chance for a single one.

    >>> bonferroni(0.01, n=20), bonferroni(0.1, n=20)
    (0.2, 1.0)
    """
    return min(1.0, n * p_value)


def dfbetas(Cr_j: Number, d: Number, se_without: Number) -> Number:
    """How many standard errors this row adds to bj. In this name, "df" means "difference in".

    Lowering its y by d lowers X'y by d r, and so lowers b by d (C @ r). Cr_j is entry j of C @ r.
    se_without is sqrt(MSE C_jj), with the other rows' MSE but the same C.

    >>> dfbetas(Cr_j=0.5, d=3, se_without=2)
    0.75
    """
    return Cr_j * d / se_without


def dffits(studentized: Number, h: Number) -> Number:
    """How many standard errors this row adds to its own fitted value.

    It adds h d, or h e / (1 - h). The standard error is sqrt(MSE h), with the other rows' MSE.

        h e / ((1 - h) sqrt(MSE h))  =  e / sqrt(MSE (1 - h))  *  sqrt(h / (1 - h))

    >>> round(dffits(studentized=1.5, h=0.8), 6)  # sqrt(0.8 / 0.2) is 2
    3.0
    """
    return studentized * sqrt(h / (1 - h))


def cooks_distance(standardized: Number, h: Number, p: Number) -> Number:
    """How far all the fitted values move when this row is left out. Near 1 is a long way.

    They move by d X C r, whose sum of squares is d^2 r'C X'X C r, or h d^2. Cook divides that by
    (p + 1) MSE. Put e / (1 - h) for d, and this splits into two parts:

        h e^2 / ((1 - h)^2 (p + 1) MSE)  =  e^2 / (MSE (1 - h))  *  h / ((p + 1) (1 - h))

    >>> cooks_distance(standardized=2, h=0.75, p=1)
    6.0
    """
    return standardized**2 * h / ((p + 1) * (1 - h))


def residual_at_distance(D: Number, h: Number, p: Number) -> Number:
    """The standardized residual at which Cook's distance is D, for drawing its contours in a plot.

    D is standardized^2 times the distance that a standardized residual of 1 would have.

    >>> residual_at_distance(6, h=0.75, p=1)
    2.0
    """
    D_at_one = cooks_distance(1, h, p)
    return sqrt(D / D_at_one)
