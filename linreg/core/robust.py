"""What if the races' variances differ, and we do not know how?

b is still right on average. But the usual standard errors can be too small or too large, since they
give every row the same variance.

Go back to b1 as a weighted sum of the y's. In the five rows, its weights are ex / 3.6. Its variance
is the sum of each squared weight, times the variance of that row's own error. We do not know those
variances, so let us put a rough guess for each, such as its squared residual:

    sum((ex / 3.6)^2 * e^2) = 3.44 / 3.6^2

That is 0.265, so the standard error would be 0.52. Each guess is poor. But we need only their
weighted total, and with many rows the slips tend to cancel. Five rows are far too few.

To do this for all the coefficients at once, put the guesses on the diagonal of a matrix D. In
covariance.py, the weights were the rows of A, which is C X'. In place of A A', we now need

    A D A' = C (X'D X) C

This is called the sandwich: two slices of C, with X'D X as its filling. X'D X is like the X'W X of
the last chapter, with the guesses for weights.

The standard errors that come from it are called robust, or HC, for "heteroscedasticity-consistent".
The first word means unequal variances. The second means that they become right as n grows, if the
errors are independent and no row dominates the fit. A row whose leverage is 1 always has a residual
of 0, so no guess can be made for it. For a weighted fit, all this applies to its multiplied rows.

This goes beyond the lectures. Next: validation.py.
"""

from .any_number import Number
from .matrix import Matrix


def hc0(e: Number) -> Number:
    """The first guess at a row's variance. A squared error has that variance as its mean.

    >>> hc0(e=1)  # round 1
    1
    """
    return e**2


def hc1(e: Number, n: Number, p: Number) -> Number:
    """That guess, enlarged as MSE is, since residuals are smaller than errors on the whole.

    >>> hc1(e=1, n=5, p=2)
    2.5
    """
    return e**2 * n / (n - p - 1)


def hc2(e: Number, h: Number) -> Number:
    """A guess that allows for leverage. With one variance, e^2 averages sigma^2 (1 - h).

    >>> round(hc2(e=1, h=0.7), 2)
    3.33
    """
    return e**2 / (1 - h)


def hc3(e: Number, h: Number) -> Number:
    """The square of the deleted residual. It errs on the large side, which suits a small n.

    >>> round(hc3(e=1, h=0.7), 2)
    11.11
    """
    return (e / (1 - h)) ** 2


def sandwich(C: Matrix, XtDX: Matrix) -> Matrix:
    """The robust covariance matrix of b. A standard error is the root of an entry on its diagonal.

    If every guess were MSE, the filling would be MSE X'X, and this would be the usual MSE C.

    >>> from .data import X
    >>> from .elimination import inverse
    >>> from .weights import weighted_sums_of_products
    >>> guesses = [hc0(e) for e in [1, -1, -1, 1, 0]]
    >>> V = sandwich(inverse(X.T @ X), weighted_sums_of_products(X.columns(), guesses))
    >>> round(V.rows[1][1], 3)
    0.265
    """
    V: Matrix = C @ XtDX @ C
    return V


def breusch_pagan(n: Number, r_squared: Number) -> Number:
    """The statistic for whether variances differ: n times the R-squared of e^2 on the predictors.

    If there is one variance, no predictor can account for e^2 but by chance. We take it as given
    that, for a large n, this then follows the chi-squared curve, with a df for each predictor. That
    curve's mean is its df. This form does not need normal errors. It sees only a variance that
    rises or falls with a predictor.

    >>> breusch_pagan(n=40, r_squared=0.25)
    10.0
    """
    return n * r_squared


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .covariance import variance_factor
    >>> from .data import time, races_X
    >>> from .descent import residuals
    >>> from .normal_equations import regress
    >>> from .weights import weighted_sums_of_products
    >>> b, SSE, C = regress(races_X.columns(), time)
    >>> e, h = residuals(b, races_X, time), [variance_factor(r, C) for r in races_X.rows]
    >>> guesses = [hc3(e[i], h[i]) for i in range(31)]
    >>> V = sandwich(C, weighted_sums_of_products(races_X.columns(), guesses))
    >>> [round(V.rows[j][j] ** 0.5, 2) for j in range(3)]
    [2.13, 0.44, 1.11]

    The usual standard errors were 2.16, 0.44 and 1.11. So for these races, it made almost no
    difference that we assumed one variance.

    Remember:

    - Robust errors leave b as it is, and change only its standard errors.
    - They need many rows. They do not mend a curve, or errors that depend on each other.

    Question 1. The noisiest rows are those with the most extreme x. Is the usual standard error of
    the slope too large, or too small?

    Question 2. Can robust errors give a prediction interval?

    Answer 1. Too small. Those rows have the largest weights in b1, so their variance counts for
    more than MSE allows.

    Answer 2. No. That needs the variance of the new row's own error, and they do not estimate it.
    """
