"""We found 6.83 minutes for each 1,000 feet. How far might that be from the truth?

Imagine doing the study again and again, with the same x and z. The errors would be new each time,
so y would change, and so would b1. We want the standard deviation of b1 over those repeats. Our
estimate of that is called its standard error.

The plan is to write b1 as a weighted sum of the y's, since the variance of such a sum is easy.

Recall ex, the part of x that z does not account for: -1.2, 0.6, -0.8, 1 and 0.4. In partial.py, b1
was sum(ex * ey) / 3.6. We may put y in place of ey, since y is just ey + 2.2 + 4.6 z. The last two
parts drop out of the sum, because ex holds the residuals of a fit on the ones and z, and so has a
dot product of 0 with each. That gives

    b1 = sum(ex * y) / sum(ex^2)
       = (-1.2 * 10 + 0.6 * 7 - 0.8 * 18 + 1 * 19 + 0.4 * 26) / 3.6

Each y has the weight ex / 3.6. If there were no errors, the y's would lie on the true plane. Its
parts in beta0 and beta2 would drop out of this sum, for the same reason as before. And x is ex plus
a line in z, which drops out too. That makes sum(ex * x) the same as sum(ex^2), so the plane's part
in x would give exactly beta1. So all that b1 misses by comes from the errors:

    b1 = beta1 + sum(ex * error) / sum(ex^2)

The errors have a mean of 0, so b1 is right on average. It is said to be unbiased.

For its variance, we need two rules. Multiplying an error by a weight multiplies its variance by the
square of that weight. And the variances of independent errors add. The squares of our weights add
up to 3.6 / 3.6^2, so

    var(b1) = sigma^2 / sum(ex^2)
            = sigma^2 / 3.6

In simple regression, that was sigma^2 / Sxx. The only change is that Sxx has given way to the part
of it that z does not account for (slide 11).

Every coefficient has a variance of sigma^2 times some number. For coefficient j, we call that
number C_jj, for a reason that part 2 will show. For b1 it is 1 / `unexplained_by_z`, and for b2 it
is the same with x and z changed over. The intercept's is harder, so take it on trust until
covariance.py: in the five rows, it is 1.2.

Lectures: slides 11, 26 and 36. Next: distributions.py.
"""

from .any_number import Number, Vector, sqrt
from .sums import add_multiple


def simulated_y(true_means: Vector, sigma: Number, draws: Vector) -> Vector:
    """One repeat of the study: the true plane, plus errors whose standard deviation is sigma.

    The draws are random numbers with a mean of 0 and a standard deviation of 1. They are usually
    normal. Here we toss coins again, so that we can check the variance on all 32 studies.

    >>> from itertools import product
    >>> from statistics import fmean, pvariance
    >>> from .data import x, z
    >>> from .two_predictors import fit_plane
    >>> slopes = []
    >>> for coins in product([1, -1], repeat=5):
    ...     new_y = simulated_y([9, 8, 19, 18, 26], 1, coins)  # about the plane 1 + 2 x + 3 z
    ...     slopes.append(fit_plane(x, z, new_y)[1])
    >>> round(fmean(slopes), 4), round(pvariance(slopes), 4), round(1 / 3.6, 4)
    (2.0, 0.2778, 0.2778)
    """
    return add_multiple(true_means, sigma, draws)


def standard_error(MSE: Number, C_jj: Number) -> Number:
    """The estimated standard deviation of a coefficient. We do not know sigma^2, so MSE stands in.

    >>> round(standard_error(MSE=2, C_jj=1 / 3.6), 3)  # of b1, in minutes a kilometre
    0.745
    """
    return sqrt(MSE * C_jj)


def variance_inflation(Sxx: Number, unexplained: Number) -> Number:
    """The variance inflation factor, or VIF: what it costs b1 that x is correlated with z.

    If they were not correlated, all of Sxx would be unexplained, and b1 would have the variance
    sigma^2 / 10. As it is, it has sigma^2 / 3.6. For the same sigma, that is 2.78 times as large.

    As the correlation nears 1 or -1, the VIF grows without limit. The data may then show clearly
    that x and z matter together, and yet be unable to say which of them does (slide 36).

    >>> round(variance_inflation(Sxx=10, unexplained=3.6), 2)
    2.78
    """
    return Sxx / unexplained


def t_statistic(b: Number, se: Number) -> Number:
    """t: how many standard errors an estimate is from 0. To test another value, subtract it first.

    A t that is far from 0 is evidence that this predictor adds something to the others. Its square
    is the F for adding that predictor last. For z, we found that to be 16.2.

    >>> t = t_statistic(b=3, se=standard_error(MSE=2, C_jj=1 / 3.6))
    >>> round(t, 3), round(t**2, 3)
    (4.025, 16.2)
    """
    return b / se


def interval(estimate: Number, t_critical: Number, se: Number) -> tuple[Number, Number]:
    """A confidence interval: the estimate, give or take so many standard errors.

    For 95%, look up t_critical in a table of Student's t, as in simple regression. Use the row for
    the residuals' df, n - p - 1. It is about 2, unless the df are very few. If the four assumptions
    hold, intervals that are made in this way catch the true value in 95% of studies.

    The five rows have only 2 df, for which the table gives 4.303. So we know little about beta1.

    >>> [round(limit, 2) for limit in interval(2, t_critical=4.303, se=0.745)]
    [-1.21, 5.21]
    """
    return estimate - t_critical * se, estimate + t_critical * se


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb
    >>> from .sums import S
    >>> from .two_predictors import unexplained_by_z
    >>> own_part = unexplained_by_z(S(climb, climb), S(distance, climb), S(distance, distance))
    >>> se = standard_error(MSE=22.455, C_jj=1 / own_part)
    >>> round(se, 3), round(t_statistic(6.829, se), 2)
    (1.113, 6.13)
    >>> [round(limit, 1) for limit in interval(6.829, t_critical=2.048, se=se)]  # 28 df
    [4.5, 9.1]

    Among races of one distance, 1,000 feet more goes with a mean record that is between about 4.5
    and 9.1 minutes longer, with 95% confidence. The estimate and its standard error are those of
    slide 23.

    Remember:

    - A slope's standard error is sqrt(MSE / the unexplained part of its predictor).
    - So it is small if the errors are small, and if x varies a lot in ways that z does not.

    Question 1. You can add one more round, to learn about beta1. Should it be long with many
    parcels, or long with few?

    Question 2. Can F for both predictors be large, while both t's are small?

    Answer 1. Long with few. That is unlike the usual pattern, so it adds a lot to the unexplained
    part of x.

    Answer 2. Yes, if they are highly correlated. Each t asks whether one predictor adds anything
    to the other. Either may be able to do the work of both.
    """
