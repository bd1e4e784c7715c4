"""How far might b be from beta?

Imagine repeating the study with the same X. Each time, y = X beta + errors has new errors, and so
we get a new b. Write C for (X'X)^-1, and put that y into b = C X'y:

    b = C X'X beta + C X' errors = beta + C X' errors

If the errors have mean 0, then b has mean beta: it is right on average.

If they are also independent, with variance sigma^2, their covariance matrix is sigma^2 I. (Such a
matrix holds each variance on its diagonal, and the covariance of each pair elsewhere.)

What does multiplying by a matrix A do to a covariance matrix V? For a column u of random numbers
with mean 0, the covariance of ui and uj is the average of ui uj over the repeats. Take u as a
matrix of one column. Then u u', unlike u'u, is a table of all those products. So V is the average
of u u'. For A u, we need the average of (A u)(A u)', which is A (u u') A'. A is the same in every
repeat, so only the middle is averaged, and we get A V A'. With single numbers, this is the familiar
rule that multiplying by a multiplies a variance by a^2.

Here A is C X'. X'X is its own transpose, and so is its inverse C, which makes A' equal to X C. So

    the covariance matrix of b = C X' (sigma^2 I) X C = sigma^2 C X'X C = sigma^2 C

We do not know sigma^2, so we estimate this by MSE * C. If the errors are normal too, then so is b,
since it is a weighted sum of them.

Lectures: slides 11 and 26; STATS 191, the "Math aside" sections. Next: distributions.py.
"""

from .matrix import Matrix, Number, Vector, add_multiple, dot
from .roots_and_logs import sqrt


def simulated_y(true_means: Vector, sigma: Number, standard_normals: Vector) -> Vector:
    """One repeat of the study: X beta, plus errors whose standard deviation is sigma.

    Standard normals are draws from the normal curve with mean 0 and standard deviation 1.

    >>> simulated_y([1, 1, 7, 7], 2, [0.5, -1.0, 0.0, 1.5])
    [2.0, -1.0, 7.0, 10.0]
    """
    return add_multiple(true_means, sigma, standard_normals)


def estimated_covariance(MSE: Number, C_ij: Number) -> Number:
    """The estimated covariance of bi and bj. C_ij is the entry of C in row i and column j.

    >>> estimated_covariance(MSE=2, C_ij=-0.25)
    -0.5
    """
    return MSE * C_ij


def standard_error(MSE: Number, C_jj: Number) -> Number:
    """The estimated standard deviation of bj. C_jj is its entry on the diagonal of C.

    >>> standard_error(MSE=2, C_jj=0.5)  # b0 in the four rows
    1.0
    """
    return sqrt(MSE * C_jj)


def t_statistic(b: Number, se: Number) -> Number:
    """How many standard errors an estimate is from 0. To test another value, subtract it first.

    >>> round(t_statistic(b=3, se=0.7071), 2)  # b1 in the four rows. Its square is F, 18.
    4.24
    """
    return b / se


def interval(estimate: Number, t_critical: Number, se: Number) -> tuple[Number, Number]:
    """A confidence interval: all the candidates for the true value that a t test would not reject.

    For 95%, t_critical is the size that t exceeds by chance in 5% of studies. It is about 2,
    unless there are very few degrees of freedom.

    >>> interval(10, t_critical=2, se=0.5)
    (9.0, 11.0)
    """
    return estimate - t_critical * se, estimate + t_critical * se


def variance_factor(a: Vector, C: Matrix) -> Number:
    """a'C a. For a weighted sum of the coefficients, dot(a, b), this takes the place of C_jj.

    In the rule A V A' above, take A to be the single row a'. The sum then has the variance
    sigma^2 a'C a. With a = [0, 1, -1] the sum is b1 - b2. With a row of X for a, it is the fitted
    value in that row.

    >>> variance_factor([1, 2], Matrix([[0.5, -0.25], [-0.25, 0.25]]))  # the fit at x = 2
    0.5
    """
    return dot(a, C @ a)


def prediction_se(MSE: Number, aCa: Number) -> Number:
    """The standard error for one new observation, where aCa is its row's variance factor.

    We miss a new y for two reasons. Our fitted value varies, with the variance sigma^2 aCa. And y
    scatters about its true mean, with the variance sigma^2. Together that is sigma^2 (1 + aCa), so
    a prediction interval is wider than the confidence interval for the mean.

    >>> prediction_se(MSE=6, aCa=0.5)
    3.0
    """
    return sqrt(MSE * (1 + aCa))
