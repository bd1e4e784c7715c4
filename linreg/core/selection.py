"""Six candidate predictors give 63 possible equations. Which is best?

SSE cannot say, and nor can R-squared, since no added column makes them worse. Each score here
adds a charge for the coefficients to a measure of misfit. We take the sizes of those charges as
given. Lower is better. A score compares only equations for the same response and the same rows.

Lectures: slides 32 and 33. Next: weights.py.
"""

from math import pi

from .matrix import Number
from .roots_and_logs import ln


def mallows_cp(SSE: Number, MSE_full: Number, n: Number, p: Number) -> Number:
    """Cp: SSE in units of sigma^2, plus a charge of 2 for each coefficient, less n.

    For sigma^2 we use MSE_full, from the equation with all the predictors. If this equation leaves
    out nothing that matters, its SSE is about (n - p - 1) sigma^2. Subtracting n, which shifts all
    the scores alike, then makes Cp about p + 1. Omitting an important predictor makes it larger.

    >>> mallows_cp(SSE=4, MSE_full=2, n=4, p=1)
    2.0
    """
    return SSE / MSE_full - n + 2 * (p + 1)


def misfit(SSE: Number, n: Number) -> Number:
    """How unlikely our residuals are, if the errors are normal.

    With variance v, a residual e has the density exp(-e^2 / (2 v)) / sqrt(2 pi v). The product of
    these over the rows is called the likelihood, and higher is better. Taking -2 ln of it turns
    the product into a sum, in which lower is better: n ln(2 pi v) + SSE / v.

    Each equation may choose the v that makes this lowest. Calculus shows that to be v = SSE / n,
    where the derivative, n / v - SSE / v^2, is 0. There SSE / v is n, so the sum is
    n ln(2 pi SSE / n) + n. (That v serves only for this score. We still estimate sigma^2 by MSE.)

    >>> round(misfit(SSE=4, n=4), 2)  # 4 * (ln 6.283 + 1)
    11.35
    """
    return n * (ln(SSE / n * 2 * pi) + 1)


def aic(SSE: Number, n: Number, p: Number) -> Number:
    """Akaike's criterion. It charges 2 for each of the p + 1 coefficients, and 2 for sigma.

    >>> round(aic(SSE=4, n=4, p=1), 2)
    17.35
    """
    return misfit(SSE, n) + 2 * (p + 2)


def bic(SSE: Number, n: Number, p: Number) -> Number:
    """The Bayesian criterion. It charges ln(n) in place of 2, which is more once n is 8 or over.

    >>> round(bic(SSE=4, n=4, p=1), 2)  # 11.35 + 1.386 * 3
    15.51
    """
    return misfit(SSE, n) + ln(n) * (p + 2)


def short_aic(SSE: Number, n: Number, p: Number) -> Number:
    """A shorter AIC, which some tools print. It lacks the parts that every equation shares.

    >>> short_aic(SSE=4, n=4, p=1)
    4.0
    """
    return n * ln(SSE / n) + 2 * (p + 1)
