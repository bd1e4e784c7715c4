"""lm: from a formula and data to a Fit."""

from collections.abc import Iterable
from typing import Any

from linreg.errors import LinregError
from linreg.formula.design import design_matrix, sums_of
from linreg.formula.rows import choose_rows
from linreg.model.fit import Fit
from linreg.precision.solution import solve
from linreg.precision.sums import Sums
from linreg.public import public

_DROPPED = "Leave it out: rows with a missing value are always dropped, and counted in a note."
_HABITS = {
    "family": "Leave it out: this is the linear model, R's gaussian family. There is no other.",
    "na_action": _DROPPED,
    "missing": _DROPPED,
    "offset": 'Subtract it from the response, as in "I(y - z) ~ x".',
    "contrasts": "To choose the baseline, write relevel(g, ref='a') in the formula.",
    "intercept": 'To leave out the intercept, write "y ~ 0 + x".',
    "fit_intercept": 'To leave out the intercept, write "y ~ 0 + x".',
    "cov_type": 'Write robust="HC1", or another of HC0 to HC3.',
    "df": "Write data=.",
}


@public("Fitting", _HABITS)
def lm(
    formula: str,
    data: Any,
    *,
    subset: str | None = None,
    omit: str | int | Iterable[str | int] | None = None,
    weights: str | Iterable[float] | None = None,
    robust: str | None = None,
    arithmetic: str = "decimal",
) -> Fit:
    """Fit a linear model by least squares.

    `data` is a Table, a dict of columns, a list of row dicts, a pandas or polars frame, or a
    SumsOfProducts. `subset` keeps some rows, as in "x < 15", or by position, as in "-c(3, 7)".
    `omit` leaves out rows by the name or number that tables and plots print. `weights` is an
    expression such as "1 / x", or a list with one for each row of the table. `robust` is "HC0" to
    "HC3", for robust standard errors. `arithmetic` is "decimal", "fraction" or "float".

    >>> from linreg import datasets
    >>> lm("y ~ x + z", datasets.tiny()).coefficients
    {'(Intercept)': 1.0, 'x': 2.0, 'z': 3.0}
    >>> lm("y ~ x + z", datasets.tiny(), arithmetic="fraction").r_squared
    Fraction(113, 115)
    """
    if not isinstance(formula, str):
        raise LinregError(
            'lm takes a formula and then named columns, as in lm("y ~ x + z", data). For a matrix '
            "X and a list y, use normal_equations(X, y)."
        )
    if isinstance(data, Sums):  # an exam may give the sums, and no rows
        from linreg.formula.from_sums import design_from_sums

        design = design_from_sums(
            formula, data, subset=subset, omit=omit, weights=weights, robust=robust
        )
    else:
        rows = choose_rows(data, subset, omit, weights)  # which rows, under which names
        design = design_matrix(formula, rows)  # X and y
    sums = sums_of(design)  # X'X, X'y, y'y and n
    solution = solve(sums, arithmetic)  # b = (X'X)^-1 X'y, with SSE and C, from the core
    fit = Fit(design, solution)  # which works out standard errors and the rest when asked
    if robust is not None:
        from linreg.model.robust import make_robust

        make_robust(fit, robust)
    return fit
