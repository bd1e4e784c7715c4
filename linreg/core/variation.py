"""How large are the errors, and how much of the variation in y does the model account for?

Each row's distance from the mean has two parts: y - mean y = (fitted - mean y) + e. Their sums of
squares belong to the sides of the right triangle in projection.py. So, by Pythagoras' theorem,

    SST = SSR + SSE

SST is the total sum of squares, sum((y - mean y)^2), which is Syy. SSR is the regression sum of
squares, sum((fitted - mean y)^2). For the four rows, 40 = 36 + 4.

Each has a count of degrees of freedom (df), and these add up too: n - 1 = p + (n - p - 1). A sum
of squares divided by its df is a mean square: MST, MSR and MSE.

Lectures: slides 9, 10, 20, 21, 27, 28 and 31; STATS 191, from "Estimating sigma^2" to "Right
triangle again". Next: uncertainty.py.
"""

from .matrix import Number
from .roots_and_logs import sqrt


def residual_df(n: Number, p: Number) -> Number:
    """The n residuals obey p + 1 conditions, X'e = 0, so only this many are free to vary.

    >>> residual_df(n=4, p=1)
    2
    """
    return n - p - 1


def mean_square_error(SSE: Number, n: Number, p: Number) -> Number:
    """MSE, our estimate of sigma^2. Why not divide by n? Because the fit chases the errors.

    The part of the errors that lies along the columns of X goes into the fit, and not into the
    residuals. So each of the p + 1 columns takes sigma^2 off SSE, on average, by chance alone. That
    leaves (n - p - 1) sigma^2, as dimensions_left shows in projection.py.

    >>> mean_square_error(SSE=4, n=4, p=1)
    2.0
    """
    MSE = SSE / (n - p - 1)
    return MSE


def residual_standard_error(MSE: Number) -> Number:
    """Our estimate of sigma: the typical size of an error, in the units of y.

    >>> residual_standard_error(MSE=9)
    3.0
    """
    return sqrt(MSE)


def extra_sum_of_squares(SSE_reduced: Number, SSE_full: Number) -> Number:
    """How far SSE falls when columns are added to a reduced model, to make a full one.

    The model with only an intercept fits the mean of y, so its SSE is SST. The extra sum of
    squares of all the predictors together is therefore SSR.

    >>> extra_sum_of_squares(40, 4)
    36
    """
    return SSE_reduced - SSE_full


def mean_square(sum_of_squares: Number, df: Number) -> Number:
    """Variation per degree of freedom. MSR is SSR / p, and MST is SST / (n - 1).

    >>> mean_square(36, df=1)
    36.0
    """
    return sum_of_squares / df


def r_squared(SSR: Number, SST: Number) -> Number:
    """The share of the variation in y that the model accounts for.

    >>> r_squared(SSR=36, SST=40)
    0.9
    """
    return SSR / SST


def adjusted_r_squared(MSE: Number, MST: Number) -> Number:
    """R-squared, 1 - SSE / SST, never falls when we add a predictor, even a useless one.

    This version can fall.

    >>> adjusted_r_squared(MSE=2, MST=8)
    0.75
    """
    return 1 - MSE / MST


def f_statistic(MSR: Number, MSE: Number) -> Number:
    """Do the predictors lower SSE by more than chance would?

    If all their true coefficients are 0, each takes about sigma^2 off SSE, as we saw above. Then
    MSR and MSE both estimate sigma^2, and F is near 1. A large F is evidence against that.

    To test only some columns, compare a reduced model that lacks them with the full one. This asks
    what they add to the reduced model, and nothing more:

        F = ((SSE_reduced - SSE_full) / number of columns added) / MSE_full

    The analysis of variance (ANOVA) table of slide 28 has a line for each predictor. It adds them
    one at a time, and tests each against only those before it. So a predictor whose true
    coefficient is 0 can still have a large F there, if it is correlated with a later one that
    matters. Every line divides by the same MSE, which is that of the model with all the predictors.

    >>> f_statistic(MSR=36, MSE=2)
    18.0
    """
    return MSR / MSE
