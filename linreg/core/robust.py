"""What if the errors' variances differ, and we do not know how?

b is still right on average. But sigma^2 C is no longer its covariance matrix, so the usual
standard errors can be too small or too large. Go back to b = beta + C X' errors, in uncertainty.py.
Let D hold each row's own variance on its diagonal. The rule A V A' then gives

    the covariance matrix of b = C (X'D X) C

This is the sandwich: two slices of C, with X'D X as its filling. We cannot estimate n variances
from n rows. But the filling is a sum over all the rows, so it is enough to put a rough guess for
each, such as its e^2. The resulting standard errors are called robust, or HC, for
"heteroscedasticity-consistent". The first word means unequal variances. The second means that they
become right as n grows, if the errors are independent and no row dominates the fit.

X'D X is the X'WX of weights.py, with those guesses in place of the weights. For a weighted fit, all
of this applies to its multiplied rows.

This goes beyond the lectures. Next: validation.py.
"""

from .matrix import Matrix, Number


def hc0(e: Number) -> Number:
    """The first guess at a row's variance. A squared error has that variance as its mean.

    >>> hc0(e=-3)
    9
    """
    return e**2


def hc1(e: Number, n: Number, p: Number) -> Number:
    """Taken together, residuals are smaller than errors. So enlarge them all, as MSE does.

    >>> hc1(e=-3, n=4, p=1)
    18.0
    """
    return e**2 * n / (n - p - 1)


def hc2(e: Number, h: Number) -> Number:
    """Enlarge each by its own leverage. With equal variances, e^2 averages sigma^2 (1 - h).

    >>> hc2(e=-3, h=0.75)
    36.0
    """
    return e**2 / (1 - h)


def hc3(e: Number, h: Number) -> Number:
    """The square of the deleted residual. It errs on the large side, which suits a small n.

    >>> hc3(e=-3, h=0.75)
    144.0
    """
    return (e / (1 - h)) ** 2


def sandwich(C: Matrix, filling: Matrix) -> Matrix:
    """The robust covariance matrix of b. A standard error is the root of an entry on its diagonal.

    If every guess were MSE, the filling would be MSE X'X, and this would be the usual MSE C.

    >>> sandwich(Matrix([[0.5, -0.25], [-0.25, 0.25]]), Matrix([[4, 4], [4, 8]]))  # each e^2 is 1
    Matrix([[0.5, -0.25], [-0.25, 0.25]])
    """
    V: Matrix = C @ filling @ C
    return V


def breusch_pagan(n: Number, r_squared: Number) -> Number:
    """Do the variances differ at all? Regress e^2 on the predictors, and take n times R-squared.

    If there is one variance, no predictor can account for e^2 but by chance. We take it as given
    that, for a large n, this is then chi-squared, with a df for each predictor. This form does not
    need normal errors. It sees only a variance that rises or falls with a predictor.

    >>> breusch_pagan(n=40, r_squared=0.25)
    10.0
    """
    return n * r_squared
