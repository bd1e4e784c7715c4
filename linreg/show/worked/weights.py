"""The words and symbols that change when a fit has weights. See core/weights.py.

A Given is a symbol with its value, such as Given(symbol("n"), 5). `fit._w` holds the weights, and
is None if there are none.
"""

from functools import reduce
from operator import mul

from linreg.model.fit import Fit
from linreg.precision.arithmetic import convert
from linreg.render.math import Math, name, symbol
from linreg.show.worked.equations import Given

W = symbol("w")


def weighted(fit: Fit, noun: str) -> str:
    """The noun, with "weighted" before it if the fit has weights."""
    return noun if fit._w is None else f"weighted {noun}"


def weighted_notation(fit: Fit, text: str) -> str:
    """The text, with X'WX for X'X, X'Wy for X'y and y'Wy for y'y if the fit has weights."""
    return text if fit._w is None else text.replace("'X", "'WX").replace("'y", "'Wy")


def row_sum(fit: Fit, *factors: Math) -> Math:
    """The formula for a sum of products over the rows, with w if the fit has weights."""
    return name("sum")(reduce(mul, factors if fit._w is None else (W, *factors)))


def total_weight(fit: Fit) -> Given:
    """n, or the sum of the weights: what a total is divided by to make a mean."""
    if fit._w is None:
        return Given(symbol("n"), fit.n)
    return Given(name("sum")(W), convert(fit._solution.sums.sum_of_ones, fit.arithmetic))


def sigma_qualifier(fit: Fit) -> str:
    """The end of a sentence on sigma, which says whose errors it describes. It may be ""."""
    if fit._w is None:
        return ", taking all the rows together" if fit.robust else ""
    if fit.robust:
        return ", once each is multiplied by sqrt(w)"
    return ", in a row whose weight is 1. In any other row, divide that by sqrt(w)"
