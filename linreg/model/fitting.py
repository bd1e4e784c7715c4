"""lm: from a formula and data to a Fit."""

import warnings
from typing import Any

from linreg.data.table import as_table
from linreg.errors import LinregError, LinregWarning
from linreg.formula.design import design_from_table
from linreg.model.fit import Fit
from linreg.precision.sums import Sums
from linreg.progress import working


def lm(formula: str, data: Any, *, subset: str | None = None, arithmetic: str = "decimal") -> Fit:
    """Fit a linear model by least squares.

    `data` is a Table, a dict of columns, a list of row dicts, a pandas or polars frame, or a
    SumsOfProducts. `subset` keeps some rows, as in "Time < 100". `arithmetic` is "decimal",
    "fraction" or "float".

    >>> from linreg import datasets
    >>> lm("y ~ x + z", datasets.tiny()).coefficients
    {'(Intercept)': 1.0, 'x': 2.0, 'z': 3.0}
    >>> lm("y ~ x + z", datasets.tiny(), arithmetic="fraction").r_squared
    Fraction(113, 115)
    """
    with working("Fitting"):
        if not isinstance(data, Sums):
            design = design_from_table(formula, as_table(data), subset)
        elif subset is None:
            from linreg.formula.from_sums import design_from_sums

            design = design_from_sums(formula, data)
        else:
            raise LinregError("A subset needs rows, and sums of products have none. Give a table.")
        fit = Fit(design, arithmetic)
    for caution in fit.cautions:
        warnings.warn(caution, LinregWarning, stacklevel=2)
    return fit
