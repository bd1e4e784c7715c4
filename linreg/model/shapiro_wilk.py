"""The test of whether a fit's errors are normal. See core/normality.py."""

from statistics import NormalDist
from typing import NamedTuple

from linreg.core.normality import shapiro_p_value, shapiro_w, shapiro_weights
from linreg.errors import LinregError, counted
from linreg.model.fit import Fit, checked, search_note
from linreg.model.results import OneRow, labelled
from linreg.public import public


class _Test(NamedTuple):
    statistic: float
    p_value: float


class ShapiroWilk(OneRow, _Test):
    """What `shapiro_wilk` returns: a named tuple that prints as a table."""


@public("Testing normality")
def shapiro_wilk(fit: Fit) -> ShapiroWilk:
    """The Shapiro-Wilk test of the residuals, weighted if the fit is. It takes 3 to 5,000 rows.

    >>> from linreg import datasets, lm
    >>> test = shapiro_wilk(lm("Time ~ Distance + Climb", datasets.hills(), subset="Distance < 15"))
    >>> round(test.statistic, 3), test.p_value > 0.05
    (0.983, True)
    """
    n = len(checked(fit)._sample.y)
    if not 3 <= n <= 5000:
        raise LinregError(
            f"The Shapiro-Wilk test takes 3 to 5,000 rows, and this fit has {counted(n, 'row')}. "
            'Look at plot(fit, "qq") instead.'
        )
    # W is the same in any units, and those of sigma keep the squares within a float's range.
    e = fit._influence.residuals_in_sigmas if fit._solution.SSE else []
    if len(set(e)) < 2:
        raise LinregError("This fit's residuals are all equal. Add rows, or use fewer terms.")
    weights = shapiro_weights(n, NormalDist().inv_cdf)
    W = min(shapiro_w(e, weights), 1.0)  # rounding could take it past 1
    p = shapiro_p_value(W, n)
    residuals = "residuals" if fit.weights is None else "weighted residuals"
    title = f"Shapiro-Wilk test of the {residuals} of {fit.formula}"
    note = (
        "A small p-value is evidence that the errors are not normal, though a missed curve or "
        "unequal variances can cause one too. A large one does not show that they are normal. The "
        "p-value is approximate, since residuals are not quite independent, and is poor unless the "
        "rows far outnumber the coefficients."
    )
    return labelled(ShapiroWilk(W, p), title, {"W": W, "Pr(<W)": p}, [note, *search_note(fit)])
