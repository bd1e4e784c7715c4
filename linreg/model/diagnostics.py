"""Which rows are odd, and which ones matter?

A fitted value is a weighted sum of all the y. The weight of a row's own y is its leverage,

    h = x'(X'X)^-1 x,    where x is that row of X.

A row with high leverage pulls the fit to itself, so its residual has the smaller variance
sigma^2 (1 - h). Leaving the row out would turn its residual e into e / (1 - h), and lower SSE
by e^2 / (1 - h). We quote these three facts without proof. With them we can ask what each row
does, without fitting again:

    standardized    r = e / sqrt(MSE (1 - h))
    studentized     the same, with the MSE of the other rows, which an outlier cannot inflate
    Cook's distance r^2 h / ((p + 1) (1 - h)): how far the fit moves when the row is left out

Lectures: slides 24, 25 and 37. Next: subsets.py.
"""

import math

from linreg.data.table import Table
from linreg.model.fit import Fit, checked
from linreg.precision.arithmetic import Number, difference, plain, precisely, ratio
from linreg.precision.products import quadratic_forms
from linreg.progress import working


@working("Finding leverages")
@precisely
def diagnostics(fit: Fit) -> Table:
    """A row for each fitted row. Where leverage is 1, the last three columns are NaN.

    >>> from linreg import datasets, lm
    >>> [round(h, 4) for h in diagnostics(lm("y ~ x + z", datasets.tiny()))["leverage"]]
    [0.7, 0.7, 0.4778, 0.4778, 0.6444]
    """
    X = checked(fit).sample.X
    leverages = quadratic_forms(fit.solution.inverse, X).values(fit.arithmetic)
    residuals = fit.exact_residuals.values(fit.arithmetic)
    sse, df = fit.solution.sse, fit.df_residual

    standardized, studentized, cooks = [], [], []
    for e, h in zip(residuals, leverages, strict=True):
        room = difference(1, h)
        if room > 0 and sse:
            fall = e * e / room  # in SSE, when this row is left out
            r_squared = fall / fit.mse
            standardized.append(_signed_root(r_squared, e))
            studentized.append(_signed_root(ratio(fall, ratio(difference(sse, fall), df - 1)), e))
            cooks.append(plain(r_squared * h / (fit.rank * room)))
        else:
            for column in (standardized, studentized, cooks):
                column.append(math.nan)
    columns = {
        "fitted": fit.fitted,
        "residual": fit.residuals,
        "leverage": list(map(plain, leverages)),
        "standardized": standardized,
        "studentized": studentized,
        "cooks_distance": cooks,
    }
    return Table(columns, fit.sample.row_names)


def _signed_root(square: Number, sign: Number) -> float:
    root = math.sqrt(square) if square >= 0 else math.nan
    return -root if sign < 0 else root


def model_matrix(fit: Fit) -> Table:
    """The design matrix X.

    >>> from linreg import lm
    >>> print(model_matrix(lm("y ~ g", {"y": [1, 2, 4], "g": ["a", "b", "b"]})))
       (Intercept)  gb
    1            1   0
    2            1   1
    3            1   1
    """
    columns = (column.plain(fit.arithmetic) for column in checked(fit).sample.X)
    return Table(dict(zip(fit.names, columns, strict=True)), fit.sample.row_names, copy=False)
