"""How much of the variation in race times does the plane account for? Could that be chance?

With no predictors, our best guess for every round is the mean, 16 minutes. Round 1 took 10, so that
guess misses by -6. The plane gives 9. So it accounts for -7 of the miss, and leaves a residual of
1. Each row's distance from the mean has these two parts:

    y - mean(y) = (fitted - mean(y)) + e

    round    y - 16    fitted - 16    e
    1        -6        -7             1
    2        -9        -8             -1
    3        2         3              -1
    4        3         2              1
    5        10        10             0

Square each column, and add. We get three sums of squares: the total, SST, the regression's, SSR,
and the residuals', SSE. SST is just Syy under another name.

    SST = sum((y - mean(y))^2) = 230
    SSR = sum((fitted - mean(y))^2) = 226
    SSE = sum(e^2) = 4

The last two add up to the first. Is that luck? Squaring a sum of two parts also gives twice their
product:

    SST = SSR + SSE + 2 sum(e * (fitted - mean(y)))

But fitted - mean(y) is a sum of multiples of the ones, x and z, and e has a dot product of 0 with
each of those. So the last term is 0, in any least squares fit that has an intercept:

    SST = SSR + SSE

Slide 10 sets this out as an analysis of variance (ANOVA) table. This chapter fills it in.

    source        df    sum of squares    mean square    F
    regression    2     226               113            56.5
    residual      2     4                 2
    total         4     230

Lectures: slides 9, 10, 20, 21, 27 and 28; STATS 191, from "Estimating sigma^2" to "Right triangle
again". Next: uncertainty.py.
"""

from .any_number import Number, sqrt


def explained_by_both(b1: Number, Sxy: Number, b2: Number, Szy: Number) -> Number:
    """SSR, from the slopes and the corrected sums, with no need for the rows (slide 9).

    Why is it so? A fitted value is b1 (x - mean(x)) + b2 (z - mean(z)) from the mean. Square that,
    add up the rows, and collect the terms. The two brackets are Sxy and Szy, by the two equations
    that gave us the slopes.

        SSR = b1 (b1 Sxx + b2 Sxz) + b2 (b1 Sxz + b2 Szz)
            = b1 Sxy + b2 Szy

    >>> explained_by_both(b1=2, Sxy=44, b2=3, Szy=46)
    226
    """
    SSR = b1 * Sxy + b2 * Szy
    return SSR


def r_squared(SSR: Number, SST: Number) -> Number:
    """R-squared: the share of the variation in y that the equation accounts for.

    >>> round(r_squared(SSR=226, SST=230), 3)
    0.983
    """
    return SSR / SST


def residual_df(n: Number, p: Number) -> Number:
    """The residuals' degrees of freedom, or df: how many of them are free to vary.

    The five residuals must have a dot product of 0 with the ones, with x and with z. So once we
    know two of them, those three conditions settle the rest. Each coefficient uses up one df.

    The total has n - 1 df, since it is measured from one mean. The regression has the other p.

    >>> residual_df(n=5, p=2)
    2
    """
    return n - p - 1


def mean_square_error(SSE: Number, n: Number, p: Number) -> Number:
    """MSE, our estimate of sigma^2, the variance of the errors.

    Why not divide by n? Because the plane tilts towards the errors, so the residuals are smaller
    than the errors are, on the whole.

    We can watch this happen. Let the true plane be 1 + 2 x + 3 z, and let a coin decide whether
    each round's error is 1 or -1. Then sigma^2 is 1, and the squared errors always add up to 5.
    Five coins can fall in 32 ways, so there are 32 possible studies. Fit them all.

    >>> from itertools import product
    >>> from .data import X, x, z
    >>> from .descent import sse
    >>> from .two_predictors import fit_plane
    >>> total = 0
    >>> for errors in product([1, -1], repeat=5):  # each way that the coins can fall
    ...     new_y = [1 + 2 * x[i] + 3 * z[i] + errors[i] for i in range(5)]
    ...     total += sse(fit_plane(x, z, new_y), X, new_y)
    >>> round(total / 32, 6)
    2.0

    SSE averages 2, and not 5. Each of the three coefficients takes sigma^2 off it. So dividing by
    the df gives an estimate that is right on average. degrees_of_freedom.py proves this.

        average(SSE) = (n - p - 1) sigma^2

    >>> mean_square_error(SSE=4, n=5, p=2)
    2.0
    """
    MSE = SSE / (n - p - 1)
    return MSE


def residual_standard_error(MSE: Number) -> Number:
    """Our estimate of sigma: the typical size of an error, in the units of y.

    >>> round(residual_standard_error(MSE=2), 2)  # minutes
    1.41
    """
    return sqrt(MSE)


def mean_square(sum_of_squares: Number, df: Number) -> Number:
    """Any sum of squares, over its df. MSR is SSR / p, and MST is SST / (n - 1).

    >>> mean_square(226, df=2), mean_square(230, df=4)
    (113.0, 57.5)
    """
    return sum_of_squares / df


def adjusted_r_squared(MSE: Number, MST: Number) -> Number:
    """R-squared, with a charge for each predictor.

    R-squared is 1 - SSE / SST. It never falls when we add a predictor, even a useless one, since
    the fit could always give that a coefficient of 0. This version puts mean squares in place of
    the sums. It falls if a new predictor lowers SSE too little to pay for its df.

    >>> round(adjusted_r_squared(MSE=2, MST=57.5), 3)
    0.965
    """
    return 1 - MSE / MST


def f_statistic(MSR: Number, MSE: Number) -> Number:
    """F, which asks whether the predictors lower SSE by more than chance would.

    Suppose that both true slopes are 0. Then y is just a constant plus the errors, and so SST
    averages (n - 1) sigma^2. SSE still averages (n - p - 1) sigma^2, which leaves p sigma^2 for
    SSR. So MSR is an estimate of sigma^2, just as MSE is. Their ratio scatters around 1, and widely
    if the df are few. A much larger F is evidence that at least one true slope is not 0. How much
    larger it must be is a question for distributions.py.

    >>> f_statistic(MSR=113, MSE=2)
    56.5
    """
    return MSR / MSE


def extra_sum_of_squares(SSE_reduced: Number, SSE_full: Number) -> Number:
    """How far SSE falls when predictors are added to a reduced equation, to make a full one.

    Do we need z, once we have x? With x alone, SSE is 36.4. Adding z brings it down to 4. So the
    extra sum of squares is 32.4, and it has 1 df, since we added one predictor. Its mean square is
    32.4 / 1. We test it as before, by dividing that by the MSE of the full equation (slide 21):

        (SSE_reduced - SSE_full) / (1 * MSE) = 16.2

    If we add the predictors one at a time, SSR is split into a part for each. But the parts depend
    on the order. That is so whenever x and z are correlated. Here, most of SSR goes to whichever
    comes first.

        order        first    second    SSR
        x, then z    193.6    32.4      226
        z, then x    211.6    14.4      226

    >>> extra_sum_of_squares(SSE_reduced=36.4, SSE_full=4)
    32.4
    """
    return SSE_reduced - SSE_full


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import distance, climb, time
    >>> from .sums import S
    >>> from .two_predictors import fit_plane
    >>> b0, b1, b2 = fit_plane(distance, climb, time)
    >>> SST, SSR = S(time, time), explained_by_both(b1, S(distance, time), b2, S(climb, time))
    >>> MSE = mean_square_error(SST - SSR, n=31, p=2)
    >>> round(r_squared(SSR, SST), 3), round(MSE, 2), round(residual_standard_error(MSE), 2)
    (0.954, 22.46, 4.74)
    >>> round(f_statistic(mean_square(SSR, df=2), MSE), 1)
    287.8

    Distance and climb account for 95% of the variation in the record times. A record typically
    lies about 4.7 minutes from the plane. F is nowhere near 1.

    Remember:

    - SST = SSR + SSE, and R-squared is SSR's share.
    - MSE divides SSE by n - p - 1, and estimates sigma^2.
    - F sets a fall in SSE, for each df that it cost, against MSE.

    Question 1. With distance alone, the races' SSE is 1473.5. With climb too, it is 628.7. What is
    the F for adding climb?

    Question 2. We fit two predictors to three rows, and R-squared is 1. Should we be pleased?

    Answer 1. It is 37.6, as on slide 28.

    >>> round(f_statistic(extra_sum_of_squares(1473.5, 628.7) / 1, MSE), 1)
    37.6

    Answer 2. No. A plane can pass through almost any three points. There are no df left, so we
    cannot even estimate sigma (slide 31).
    """
