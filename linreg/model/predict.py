"""The fitted equation at new rows.

A row's variance factor, a'C a, is the variance of its fitted value divided by sigma^2. Here a is
the row's values in X, and C is the fit's (X'X)^-1. The factor is larger for a row that is far from
the middle of the data. Without weights, it is the row's leverage.
"""

import math
from collections.abc import Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from decimal import localcontext
from fractions import Fraction
from functools import partial
from typing import Any

from linreg.core import covariance, uncertainty
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.weights import weighted_prediction_se
from linreg.data.table import Table, as_table
from linreg.data.variables import Numbers
from linreg.errors import LinregError, counted, is_number, listing, printable
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import Node
from linreg.formula.rows import complete_rows
from linreg.formula.weights import given_weights, weights_in
from linreg.model.confint import (
    critical_t,
    interval_notes,
    limits,
    undetermined,
    without_rounding,
)
from linreg.model.fit import Fit, check_constant_variance, checked
from linreg.precision import per_row
from linreg.precision.arithmetic import SHORT, is_nan, plain
from linreg.precision.blocks import put
from linreg.precision.column import Column
from linreg.precision.float_rows import FEW_ROWS, FloatRows, floats_will_do
from linreg.public import public
from linreg.render.numbers import rounded

STANDARD_ERRORS = {
    "confidence": uncertainty.standard_error,
    "prediction": covariance.prediction_se,
}
LOG_BASES = {"log": math.e, "log2": 2, "log10": 10}
NAMED = 5  # the most rows or columns that a note names


@public(
    "Predicting", {"newdata": "Write data=.", "exog": "Write data=.", "alpha": "Write level=0.95."}
)
def predict(
    fit: Fit,
    data: Any = None,
    interval: str | None = None,
    level: float = 0.95,
    *,
    weights: Any = None,
) -> Table:
    """The fitted equation at new rows, with a "confidence" or "prediction" interval if asked.

    With no `data`, the rows are those that were fitted. In a dict, a single value is repeated
    against longer columns. A new row gets a note if one of its values is outside the fitted rows'
    range, and if its leverage is higher than any of theirs. A log response gets a note with the
    logs undone. Each row's values are printed, but are not among the table's columns.

    A prediction interval needs each row's weight, if the fit has weights. They are worked out as
    the fit's were, unless you give `weights`: an expression, a number or a list.

    >>> from linreg import datasets, lm
    >>> print(predict(lm("y ~ x + z", datasets.tiny()), {"x": [3], "z": [3]}, "confidence"))
    Predictions of y, with 95% confidence intervals
       x  z  fit    lower    upper
    1  3  3   16  13.2788  18.7212
    """
    _check_options(fit, interval, level, weights)
    new = None if data is None else as_table(_repeated(data)).snapshot()
    table = Table({}, fit.row_names) if new is None else new
    if not len(table):
        raise LinregError("There are no rows to predict. Give some, such as {'x': [1, 2]}.")

    # X holds only the rows that have every predictor, and `rows` says which those are.
    X, rows, why = (fit._sample.X, range(fit.n), "") if new is None else fit._design.encode(new)
    results = {"fit": per_row.fitted(fit._solution.b, X).plain(fit.arithmetic)}
    notes = table.notes  # such as what was skipped in its file
    if len(rows) < len(table):
        notes.append(f"NaN in {counted(len(table) - len(rows), 'row')}, for {why}.")

    # The variance factors serve both for intervals and for finding extrapolations.
    can_be_outside = new is not None and rows and fit._solution.sums.n is not None
    factors = _variance_factors(fit, fit._solution.C, X) if interval or can_be_outside else []
    if interval:
        w = _weights_at(fit, new, weights, rows) if interval == "prediction" else None
        errors = _standard_errors(fit, X, factors, interval, w)
        results |= limits(results["fit"], critical_t(fit, level), errors)
        if unknown := _in_words(table, [rows[i] for i, weight in enumerate(w or []) if not weight]):
            notes.append(f"No interval for {unknown}, where the weight is missing or 0.")
        notes += interval_notes(fit, errors)

    # Say which rows the data cannot predict, and which are extrapolations.
    reasons, cautions = undetermined(fit, X), []
    for reason in dict.fromkeys(reasons.values()):  # each different reason once, in order
        which = _in_words(table, [rows[i] for i in reasons if reasons[i] == reason])
        cautions.append(f"The data cannot determine the prediction for {which}: {reason}.")
    notes += cautions
    if can_be_outside and fit._design.has_rows:
        notes += _out_of_range(fit, table, rows)
    if can_be_outside:
        outside = [rows[i] for i in _outside(fit, factors) if i not in reasons]
        notes += [_extrapolation_note(fit, table, outside)] if outside else []

    # Make a table with a row for each that was given, and NaN where there is no prediction.
    columns = {name: [math.nan] * len(table) for name in results}
    for name, values in results.items():
        put(columns[name], rows, [math.nan if i in reasons else v for i, v in enumerate(values)])
    title = f"Predictions of {fit.response}"
    if interval:
        title += f", with {100 * float(level):g}% {interval} intervals"
    notes += _logs_undone(fit, columns, table)
    result = Table(columns, table.row_names, title=title, notes=notes)
    # The cautions become warnings. `beside` fetches the predictors when the table is printed.
    result._cautions, result.beside = cautions, partial(_predictors, fit, new)
    return result


def _in_words(table: Table, rows: Iterable[int]) -> str:
    """The first few of these rows, named for a note. It is "" if there are none."""
    return listing(map(table.place, rows), most=NAMED)


def _extrapolation_note(fit: Fit, table: Table, rows: list[int]) -> str:
    """The note for new rows whose leverage is above that of every fitted row."""
    measure = "leverage" if fit._w is None else "leverage per unit of weight"
    return (
        f"Outside the data: {_in_words(table, rows)}. The {measure} there is higher than in any "
        "fitted row, so this is an extrapolation, and the model may not hold."
    )


def _check_options(fit: Fit, interval: str | None, level: float, weights: Any) -> None:
    """Raise an error if `predict` was given options that are unknown or do not go together."""
    if interval is not None and str(interval) not in STANDARD_ERRORS:
        raise LinregError(f"interval is {interval!r}. Choose 'confidence' or 'prediction'.")
    if interval is None and str(level) != "0.95":
        raise LinregError("level is for an interval. Add interval='confidence' or 'prediction'.")
    checked(fit)
    if interval == "prediction":
        check_constant_variance(fit, "A prediction interval", 'A "confidence" interval does not. ')
    elif weights is not None:
        raise LinregError("weights is for a prediction interval. Add interval='prediction'.")


def _columns_read(variables: Iterable[Node], table: Table) -> dict[str, str]:
    """The columns that these variables are made from, each with this table's spelling of it."""
    found = {}
    for node in variables:
        for name in node.names():
            with suppress(LinregError):  # a constant, such as pi
                found[name] = table.find(name)
    return found


def _predictors(fit: Fit, new: Table | None) -> dict[str, list[Any]]:
    """The columns that are printed beside the predictions, for new rows or the fitted ones."""
    table = fit._sample.table if new is None else new
    rows = fit._sample.positions if new is None else range(len(new))
    names = _columns_read(fit._design.predictors.values(), table).values()
    whole = {name: table[name] for name in names}
    return {name: [values[row] for row in rows] for name, values in whole.items()}


def _out_of_range(fit: Fit, table: Table, rows: Sequence[int]) -> list[str]:
    """A note for each column in which a new value is outside the range of the fitted rows.

    Leverage can miss these: it is low just past the crowded end of a skewed column.
    """
    design = fit._design
    numeric = [node for name, node in design.predictors.items() if name not in design.levels]
    findings = []
    for name, spelling in _columns_read(numeric, table).items():
        old, new = fit._sample.columns.get(name), table.source(spelling).variable
        if not (isinstance(old, Numbers) and isinstance(new, Numbers)):
            continue
        known = _without_gaps(old, fit._sample.positions)
        if not known:
            continue
        low, high = old.column.take(known).extremes()
        inside = set(new.column.rows_between(low, high))
        if beyond := [row for row in _without_gaps(new, rows) if row not in inside]:
            findings.append(
                f"Out of range: {_in_words(table, beyond)}. In the fitted "
                f"rows, {printable(name)} runs only from {rounded(float(low), 15)} to "
                f"{rounded(float(high), 15)}."
            )
    if len(findings) > NAMED:
        rest = counted(len(findings) - NAMED, "more column")
        return [*findings[:NAMED], f"Also out of range: {rest}."]
    return findings


def _without_gaps(x: Numbers, rows: Sequence[int]) -> Sequence[int]:
    """Those of the rows in which x has a value."""
    return [row for row in rows if row not in x.gaps] if x.gaps else rows


def log_base(node: Node) -> float | None:
    """The base, if this is a log such as log10(y) or log(y, 3)."""
    if node.kind != "call" or node.text not in LOG_BASES:
        return None
    if len(node.parts) == 1:
        return LOG_BASES[node.text]
    with suppress(ValueError):  # a base that is not a plain number
        return float(str(node.parts[1]).removeprefix("base = "))
    return None


def _logs_undone(fit: Fit, columns: Mapping[str, Vector], table: Table) -> list[str]:
    """Notes that give the predictions in the response's own units, if it is a log.

    Undoing a log keeps values in order. So it keeps a median and limits, but not a mean.
    """
    response = fit._design.formula.response
    base = log_base(response)
    if not base:
        return []
    rows = [row for row, value in enumerate(columns["fit"]) if not is_nan(value)]
    if not rows:
        return []
    undo = "exp(fit)" if base == math.e else f"{base:g}^fit"
    notes = [
        f"For {printable(str(response.parts[0]))} itself, {undo} estimates the median, not the "
        "mean, if the errors are symmetric."
    ]
    for row in rows[:NAMED]:
        median, *ends = (_power(base, values[row]) for values in columns.values())
        text = f"In {table.place(row)}, {undo} is {rounded(median)}"
        if ends and not is_nan(ends[0]):
            text += f", and the limits become {rounded(min(ends))} and {rounded(max(ends))}"
        notes.append(f"{text}.")
    if len(rows) > NAMED:
        notes.append("The later rows go the same way.")
    return notes


def _power(base: float, exponent: Number) -> float:
    """base^exponent, or infinity if that is too large for a float."""
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


def _repeated(data: Any) -> Any:
    """The data. If it is a dict, each single value is made as long as the other columns."""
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


def new_weights(fit: Fit, table: Table, weights: Any) -> Numbers | None:
    """The weights of new rows: those that are given, or else by the fit's own expression."""
    evaluator = Evaluator(table, fit._design.learned)
    if weights is not None:
        weights = [weights] * len(table) if is_number(weights) else weights
        return weights_in(given_weights(weights, table), evaluator)
    if fit._w is None:
        return None
    own = fit._sample.chosen_from.weights
    with suppress(LinregError):  # the new rows lack a column
        if isinstance(own, str):
            return weights_in(own, evaluator)
    raise LinregError(
        f"The fit's weights, {printable(str(fit.weights))}, cannot be worked out for these rows. "
        "Give theirs with weights=, as in predict(fit, new, 'prediction', weights=[2, 0.5])."
    )


def _weights_at(fit: Fit, table: Table | None, weights: Any, rows: Sequence[int]) -> Vector | None:
    """The weights of these rows, with 0 for a missing one. No table means the fitted rows."""
    if table is None and weights is None:
        return None if fit._w is None else fit._w.values(fit.arithmetic)
    table = table or fit._sample.table.take(fit._sample.positions)
    w = new_weights(fit, table, weights)
    if w is None:
        return None
    known, values = set(complete_rows(table, rows, [w.gaps])), w.column.values(fit.arithmetic)
    return [values[row] if row in known else 0 for row in rows]


def _variance_factors(fit: Fit, C: Matrix, X: Sequence[Column]) -> Vector:
    """Each row's variance factor: a float if rows are many, or else in the fit's arithmetic."""
    if not floats_will_do(fit._solution, X):
        return per_row.variance_factors(C, X).values(fit.arithmetic)
    if C is fit._solution.C and fit._design.has_rows and all(map(Column.equals, X, fit._sample.X)):
        return fit._influence.float_factors  # the fit keeps these, for its leverages
    return FloatRows(fit._solution.sums, C, X).variance_factors()


def _standard_errors(
    fit: Fit, X: Sequence[Column], factors: Vector, interval: str, w: Vector | None
) -> Vector:
    """Each row's standard error for this kind of interval.

    `factors` has each row's variance factor. `w` has its weight, or is None if there are none.
    """
    if fit.robust:
        robust = _variance_factors(fit, fit._solution.unscaled_covariance, X)
        factors = without_rounding(robust, list(map(float, factors)), fit)
    MSE = fit._solution.MSE
    if factors and isinstance(factors[0], float):  # a float will not mix with a Decimal
        MSE = float(MSE)
        w = None if w is None else list(map(float, w))
    each_MSE = [MSE] * len(factors)
    with localcontext(SHORT):
        if w is None:
            errors = per_row.each(STANDARD_ERRORS[interval], each_MSE, factors)
        else:
            errors = per_row.each(weighted_prediction_se, each_MSE, factors, w)
    return list(map(plain, errors))


def _outside(fit: Fit, leverages: Vector) -> list[int]:
    """The places of the new rows whose `leverages` are above that of every fitted row.

    A fit from sums has no rows to compare with, so its limit is 1, the most that a row can have.
    """
    edge: Number = 1
    if fit._design.has_rows and len(leverages) > FEW_ROWS:
        edge = max(fit._influence.float_factors)
    elif fit._design.has_rows:
        highest_new = Fraction(max(leverages))
        edge = per_row.largest_variance_factor(fit._solution.C, fit._sample.X, highest_new)
    edge += abs(edge) / 10**9  # a tie is not outside
    return [row for row, leverage in enumerate(leverages) if leverage > edge]
