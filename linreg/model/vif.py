"""Variance inflation factors. See core/uncertainty.py."""

import math

from linreg.core.any_number import Number
from linreg.errors import listing
from linreg.model.fit import Fit, checked
from linreg.model.notes import inflations
from linreg.model.results import NamedNumbers
from linreg.model.submodels import parts_of_interactions
from linreg.precision.arithmetic import plain
from linreg.precision.sums import INTERCEPT
from linreg.public import public


@public()
def vif(fit: Fit) -> dict[str, Number]:
    """The variance inflation factor of each column, as a dict.

    >>> from linreg import datasets, lm
    >>> print(vif(lm("y ~ x + z", datasets.tiny())))
    Variance inflation factors
           VIF
    x  2.77778
    z  2.77778
    """
    known = inflations(checked(fit)._solution)
    vifs = {name: plain(known.get(j, math.nan)) for j, name in enumerate(fit.names)}
    vifs.pop(INTERCEPT, None)
    notes = []
    uncentred = [fit.names[j] for j in known if not fit._solution.has_constant_without(j)]
    if uncentred and not fit.has_intercept:
        notes.append(
            f"Uncentred: {listing(uncentred)}. The other columns cannot fit a constant, so these "
            "VIFs use sums about 0, not about the mean. The usual rules of thumb do not apply."
        )
    if parts_of_interactions(fit._design.terms):
        notes.append(
            "The VIFs of an interaction and its parts depend on where 0 is, or on the baseline, so "
            "they are no reason to drop them. Look at the model without the interaction."
        )
    return NamedNumbers(vifs, "Variance inflation factors", "VIF", notes)
