"""The fitted equation at new rows."""

import math
from collections.abc import Iterable, Mapping, Sized
from decimal import localcontext
from fractions import Fraction
from typing import Any

from linreg.core import uncertainty
from linreg.core.matrix import Vector
from linreg.data.table import Table, as_table
from linreg.edge import public
from linreg.errors import LinregError, counted, listing
from linreg.model.fit import Fit, checked
from linreg.model.intervals import critical_t, limits, undetermined
from linreg.precision import per_row
from linreg.precision.arithmetic import SHORT, or_nan, plain
from linreg.precision.column import Column

STANDARD_ERRORS = {
    "confidence": uncertainty.standard_error,
    "prediction": uncertainty.prediction_se,
}


@public(
    "Predicting", {"newdata": "Write data=.", "exog": "Write data=.", "alpha": "Write level=0.95."}
)
def predict(fit: Fit, data: Any = None, interval: str | None = None, level: float = 0.95) -> Table:
    """The fitted equation at new rows, with a "confidence" or "prediction" interval if asked.

    With no `data`, the rows are those that were fitted. In a dict, a single value is repeated
    against longer columns. A new row whose leverage is higher than
    that of any fitted row lies outside the data, and gets a note.

    >>> from linreg import datasets, lm
    >>> print(predict(lm("y ~ x + z", datasets.tiny()), {"x": [3], "z": [3]}, "confidence"))
       fit    lower    upper
    1   16  13.2788  18.7212
    """
    if interval is not None and str(interval) not in STANDARD_ERRORS:
        raise LinregError(f"interval is {interval!r}. Choose 'confidence' or 'prediction'.")
    if interval is None and str(level) != "0.95":
        raise LinregError("level is for an interval. Add interval='confidence' or 'prediction'.")
    checked(fit)
    is_new = data is not None
    table = as_table(_repeated(data)) if is_new else Table({}, fit.row_names)
    if not len(table):
        raise LinregError("There are no rows to predict. Give some, such as {'x': [1, 2]}.")

    if is_new:
        X, complete, why = fit.design.encode(table)
    else:
        X, complete = fit.X, range(len(table))
    results = {"fit": per_row.fitted(fit.precise.b, X).plain(fit.arithmetic)}
    reasons, outside = undetermined(fit, X), []
    if interval or is_new:
        leverages = fit.precise.covariance.factors(X)
    if interval:
        errors = _standard_errors(fit, leverages, interval)
        results |= limits(results["fit"], critical_t(fit, level), errors)
    if is_new and complete and fit.sums.n is not None:
        outside = [i for i in _outside(fit, leverages) if i not in reasons]

    def places(some: list[int]) -> str:
        return listing((table.place(complete[i]) for i in some), most=5)

    notes = list(table.notes)  # such as what was skipped in its file
    if len(complete) < len(table):
        notes.append(f"NaN in {counted(len(table) - len(complete), 'row')}, for {why}.")
    cautions = []
    for reason in dict.fromkeys(reasons.values()):
        which = [i for i in reasons if reasons[i] == reason]
        cautions.append(f"The data cannot determine the prediction for {places(which)}: {reason}.")
    notes += cautions
    if outside:
        notes.append(
            f"Outside the data: {places(outside)}. The leverage there is higher than in any "
            "fitted row, so this is an extrapolation, and the model may not hold."
        )

    columns = {name: [math.nan] * len(table) for name in results}
    for name, values in results.items():
        for i, row in enumerate(complete):
            if i not in reasons:
                columns[name][row] = values[i]
    result = Table(columns, table.row_names, notes=notes)
    result.cautions = cautions
    return result


def _repeated(data: Any) -> Any:
    """A dict's single values, made as long as its other columns."""
    if not isinstance(data, Mapping):
        return data
    columns: dict[Any, Any] = {}
    for name, values in data.items():
        is_single = isinstance(values, str) or not isinstance(values, Iterable)
        values = [values] if is_single else values
        columns[name] = values if isinstance(values, Sized) else list(values)
    longest = max(map(len, columns.values()), default=0)
    for name, values in columns.items():
        if isinstance(values, list | tuple) and len(values) == 1:
            columns[name] = list(values) * longest
    return columns


def _standard_errors(fit: Fit, leverages: Column, interval: str) -> Vector:
    formula, MSE = STANDARD_ERRORS[interval], fit.precise.covariance.scale
    with localcontext(SHORT):
        return [plain(or_nan(formula, MSE, h)) for h in leverages.values(fit.arithmetic)]


def _outside(fit: Fit, leverages: Column) -> list[int]:
    """The new rows with more leverage than any fitted row. With no rows to look at, that is 1."""
    _, highest = leverages.extremes()
    edge = Fraction(1)
    if fit.has_rows:
        edge = per_row.largest_variance_factor(fit.precise.C, fit.X, enough=highest)
    return leverages.rows_between(edge + abs(edge) / 10**9, highest)  # a tie is not outside
