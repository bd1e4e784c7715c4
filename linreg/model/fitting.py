"""lm: from a formula and data to a Fit."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from linreg.errors import LinregError, LinregWarning
from linreg.formula.design import design_from_table
from linreg.formula.parser import Node
from linreg.habits import with_advice
from linreg.model.fit import Fit
from linreg.precision.sums import Sums
from linreg.progress import working

_DROPPED = "Leave it out: rows with a missing value are always dropped, and counted in a note."
_HABITS = {
    "weights": "Only ordinary least squares is offered, in which every row has the same weight.",
    "family": "Leave it out: this is the linear model, R's gaussian family. There is no other.",
    "na_action": _DROPPED,
    "missing": _DROPPED,
    "offset": 'Subtract it from the response, as in "I(y - z) ~ x".',
    "contrasts": "To choose the baseline, write relevel(g, ref='a') in the formula.",
    "intercept": 'To leave out the intercept, write "y ~ 0 + x".',
    "fit_intercept": 'To leave out the intercept, write "y ~ 0 + x".',
    "cov_type": "Only the usual standard errors are offered, and no robust ones.",
    "df": "Write data=.",
}


@with_advice(_HABITS)
def lm(
    formula: str,
    data: Any,
    *,
    subset: str | None = None,
    omit: str | int | Iterable[str | int] | None = None,
    arithmetic: str = "decimal",
) -> Fit:
    """Fit a linear model by least squares.

    `data` is a Table, a dict of columns, a list of row dicts, a pandas or polars frame, or a
    SumsOfProducts. `subset` keeps some rows, as in "Time < 100", or by position, as in "-c(3, 7)".
    `omit` leaves out rows by the name or number that tables and plots print. `arithmetic` is
    "decimal", "fraction" or "float".

    >>> from linreg import datasets
    >>> lm("y ~ x + z", datasets.tiny()).coefficients
    {'(Intercept)': 1.0, 'x': 2.0, 'z': 3.0}
    >>> lm("y ~ x + z", datasets.tiny(), arithmetic="fraction").r_squared
    Fraction(113, 115)
    """
    fit = fit_of(formula, data, subset, omit, arithmetic)
    for caution in fit.cautions:
        warnings.warn(caution, LinregWarning, stacklevel=3)
    return fit


@working("Fitting")
def fit_of(
    formula: str,
    data: Any,
    subset: str | None,
    omit: Any,
    arithmetic: str,
    candidates: Sequence[Node] = (),
) -> Fit:
    if not isinstance(data, Sums):
        design = design_from_table(formula, data, subset, omit, candidates)
    elif subset is None and omit is None:
        from linreg.formula.from_sums import design_from_sums

        design = design_from_sums(formula, data)
    else:
        raise LinregError("A subset or omit needs rows, and sums have none. Give a table.")
    return Fit(design, arithmetic)
