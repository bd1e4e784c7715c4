"""Tables with a row for each fitted row. core/influence.py has the mathematics."""

import math
from typing import Any

from linreg.core.influence import bonferroni
from linreg.data.table import Table
from linreg.distributions import t_p_value
from linreg.errors import LinregError, counted, is_whole, listing, printable, wrong_argument
from linreg.model.fit import Fit, checked, search_note
from linreg.precision.arithmetic import is_nan
from linreg.precision.blocks import put
from linreg.public import public


@public("Checking the rows")
def diagnostics(fit: Fit) -> Table:
    """A row for each fitted row. Where leverage is 1, the columns after it are NaN.

    >>> from linreg import datasets, lm
    >>> [round(h, 4) for h in diagnostics(lm("y ~ x + z", datasets.tiny()))["leverage"]]
    [0.7, 0.7, 0.4778, 0.4778, 0.6444]
    """
    influence = checked(fit)._influence
    columns = {
        "fitted": fit.fitted,
        "residual": fit.residuals,
        "leverage": influence.leverages(),
        "standardized": influence.figure(lambda rows: rows.standardized),
        "studentized": influence.figure(lambda rows: rows.studentized),
        "cooks_distance": influence.figure(lambda rows: rows.cooks_distances),
        "dffits": influence.figure(lambda rows: rows.dffits),
    }
    return Table(columns, fit.row_names)


@public("Checking the rows", {"newdata": "For new rows, use predict(fit, new)."})
def augment(fit: Fit, prefix: str = "") -> Table:
    """The fit's whole table, with the columns of `diagnostics` added. `prefix` starts their names.

    A row that was not fitted has None in them.

    >>> from linreg import datasets, lm
    >>> augment(lm("y ~ x", {"x": [0, 0, None, 2], "y": [1, 3, 5, 8]}))["residual"]
    [-1.0, 1.0, None, 0.0]
    """
    sample = checked(fit)._sample
    if not isinstance(prefix, str):
        raise wrong_argument("prefix", prefix, 'text, such as "fit_"')
    table, added = sample.table.copy(), diagnostics(fit)
    if taken := [prefix + name for name in added if prefix + name in table]:
        raise LinregError(
            f"The table already has {listing(taken)}. Give the new columns other names, as in "
            f'augment(fit, prefix="new_{printable(prefix)}").'
        )
    for name in added:
        column: list[Any] = [None] * len(table)
        put(column, sample.positions, added[name])
        table[prefix + name] = column
    return table


@public("Checking the rows")
def dfbetas(fit: Fit) -> Table:
    """How many standard errors each row adds to each coefficient.

    >>> from linreg import lm
    >>> fit = lm("y ~ x", {"x": [0, 0, 2, 2], "y": [0, 2, 6, 8]})
    >>> [round(change, 4) for change in dfbetas(fit)["x"]]
    [0.7071, -0.7071, -0.7071, 0.7071]
    """
    columns = dict(zip(checked(fit).names, fit._influence.dfbetas(), strict=True))
    title = "Standard errors that each row adds to each coefficient"
    return Table(columns, fit.row_names, title=title)


@public("Checking the rows", {"n_max": "Write most=."})
def outlier_test(fit: Fit, most: int = 10) -> Table:
    """The largest studentized residuals, worst first. `bonferroni_p` allows for looking at all.

    >>> from linreg import datasets, lm
    >>> outlier_test(lm("Time ~ Distance + Climb", datasets.hills())).row_names[0]
    'Bens of Jura'
    """
    if not (is_whole(most) and most >= 1):
        raise wrong_argument("most", most, "the number of rows to show, such as 10")
    influence, df = checked(fit)._influence, fit.df_residual - 1
    if df < 1 or not fit._solution.SSE:
        raise LinregError(
            "An outlier test needs an estimate of error from the other rows, and this fit leaves "
            "none. Add rows, or use fewer terms."
        )
    studentized, sigmas = {}, influence.figure(lambda rows: rows.sigmas_without)
    for i, t in enumerate(influence.figure(lambda rows: rows.studentized)):
        if sigmas[i] == 0:  # the other rows fit perfectly
            studentized[i] = math.copysign(math.inf, influence.float_residuals[i])
        elif not is_nan(t):
            studentized[i] = t
    worst = sorted(studentized, key=lambda i: -abs(studentized[i]))[:most]
    p_values = [t_p_value(studentized[i], df) for i in worst]
    columns = {
        "studentized": [studentized[i] for i in worst],
        "unadjusted_p": p_values,
        "bonferroni_p": [bonferroni(p, len(studentized)) for p in p_values],
    }
    names = fit.row_names
    note = (
        f"Each is a t with {counted(df, 'degree')} of freedom. Judge by bonferroni_p, which allows "
        f"for these being the worst of {len(studentized):,} rows."
    )
    title = "The largest studentized residuals"
    return Table(columns, [names[i] for i in worst], title=title, notes=[note, *search_note(fit)])
