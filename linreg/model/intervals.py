"""How sure are we of a coefficient, a combination of them, or a prediction?

All three are a'b for some weights a. Since b has covariance sigma^2 (X'X)^-1,

    se(a'b) = sqrt(MSE * a'(X'X)^-1 a)        interval = a'b +/- t * se

where t cuts off the middle 95%, say, of Student's t. For one coefficient, a is a single 1 among
zeros. For the mean response in a new row, a is that row. A new observation also has its own
error, with variance sigma^2, so a prediction interval adds 1 to a'(X'X)^-1 a.

Lectures: slide 26; STATS 191, "Example" and "Different models across groups". Next: partial.py.
"""

import math
import warnings
from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

from linreg.data.table import Table, as_table
from linreg.distributions import TDist, t_p_value
from linreg.errors import LinregError, LinregWarning, counted, listing, printable
from linreg.model.fit import Fit, checked
from linreg.model.notes import relation
from linreg.precision.arithmetic import Number, plain, precisely, ratio, sqrt
from linreg.precision.column import Column, as_fraction
from linreg.precision.products import combine, quadratic_forms
from linreg.progress import working


def confint(fit: Fit, level: float = 0.95) -> Table:
    """A confidence interval for each coefficient.

    >>> from linreg import datasets, lm
    >>> print(confint(lm("y ~ x + z", datasets.tiny())))
    95% confidence intervals
                    lower    upper
    (Intercept)  -5.66564  7.66564
    x            -1.20701  5.20701
    z            -0.20701  6.20701
    """
    t = critical_t(checked(fit), level)
    limits = _limits(list(fit.coefficients.values()), list(fit.standard_errors.values()), t)
    return Table(limits, fit.names, title=f"{100 * float(level):g}% confidence intervals")


def vcov(fit: Fit) -> Table:
    """The coefficients' covariance matrix, MSE * (X'X)^-1.

    >>> from linreg import datasets, lm
    >>> vcov(lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"))["x"]
    [Fraction(-1, 3), Fraction(5, 9), Fraction(-4, 9)]
    """
    known = [b == b for b in checked(fit).coefficients.values()]
    columns = {
        name: [
            plain(fit.variance(entry)) if known[i] and known[j] else math.nan
            for j, entry in enumerate(fit.solution.inverse[i])
        ]
        for i, name in enumerate(fit.names)
    }
    return Table(columns, fit.names, title="Covariances of the coefficients")


class Combination(NamedTuple):
    estimate: Number
    standard_error: Number
    t_value: Number
    p_value: float
    lower: float
    upper: float


@precisely
def linear_combination(
    fit: Fit, weights: Mapping[str, Number], *, null: Number = 0, level: float = 0.95
) -> Combination:
    """Estimate a weighted sum of the coefficients, and test whether it equals `null`.

    >>> from linreg import datasets, lm
    >>> gap = linear_combination(lm("y ~ x + z", datasets.tiny()), {"z": 1, "x": -1})
    >>> gap.estimate, round(gap.standard_error, 4), round(gap.p_value, 4)
    (1.0, 1.4142, 0.5528)
    """
    if not (isinstance(weights, Mapping) and weights):
        raise LinregError("Give the weights as a dict, such as {'x': 1, 'z': -1}.")
    given = {checked(fit).position(name): weight for name, weight in weights.items()}
    a = [Column.of([given.get(j, 0)], "the weights") for j in range(len(fit.names))]
    if reason := _undetermined(fit, a).get(0):
        raise LinregError(f"The data cannot determine this combination: {reason}. Change it.")
    estimate = combine(a, fit.solution.b)
    excess = estimate - Column.constant(as_fraction(null, "null"), 1)
    (error,) = _standard_errors(fit, a)
    t = ratio(excess.plain(fit.arithmetic)[0], error)
    limits = _limits(estimate.floats(), [error], critical_t(fit, level))
    value, p = estimate.plain(fit.arithmetic)[0], t_p_value(t, fit.df_residual)
    return Combination(value, error, t, p, limits["lower"][0], limits["upper"][0])


def predict(fit: Fit, data: Any = None, interval: str | None = None, level: float = 0.95) -> Table:
    """The fitted equation at new rows, with a "confidence" or "prediction" interval if asked.

    With no `data`, the rows are those that were fitted.

    >>> from linreg import datasets, lm
    >>> print(predict(lm("y ~ x + z", datasets.tiny()), {"x": [3], "z": [3]}, "confidence"))
       fit    lower    upper
    1   16  13.2788  18.7212
    """
    if interval not in (None, "confidence", "prediction"):
        raise LinregError(f"interval is {interval!r}. Choose 'confidence' or 'prediction'.")
    table = Table({}, checked(fit).sample.row_names) if data is None else as_table(data)
    if not len(table):
        raise LinregError("There are no rows to predict. Give some, such as {'x': [1, 2]}.")
    with working("Predicting"):
        rows: Sequence[int] = range(len(table))
        X, rows = (fit.sample.X, rows) if data is None else checked(fit).design.encode(table)
        results = {"fit": combine(X, fit.solution.b).plain(fit.arithmetic)}
        if interval:
            errors = _standard_errors(fit, X, own_error=interval == "prediction")
            results |= _limits(results["fit"], errors, critical_t(fit, level))
        reasons = _undetermined(fit, X)

    notes = []
    if len(rows) < len(table):
        notes.append(f"Missing values leave {counted(len(table) - len(rows), 'row')} as NaN.")
    for reason in dict.fromkeys(reasons.values()):
        places = listing((table.place(rows[i]) for i in reasons if reasons[i] == reason), most=5)
        notes.append(f"The data cannot determine the prediction for {places}: {reason}.")
        warnings.warn(notes[-1], LinregWarning, stacklevel=2)
    answered = {row: i for i, row in enumerate(rows) if i not in reasons}
    for name, values in results.items():
        results[name] = [
            values[answered[r]] if r in answered else math.nan for r in range(len(table))
        ]
    return Table(results, table.row_names, notes=notes)


def critical_t(fit: Fit, level: float) -> float:
    """The t that leaves (1 - level) / 2 in each tail."""
    if not (isinstance(level, Real) and 0 < level < 1):
        raise LinregError(f"level is {level!r}. Give a number between 0 and 1, such as 0.95.")
    return -TDist(fit.df_residual).inv_cdf((1 - level) / 2) if fit.df_residual > 0 else math.nan


@precisely
def _standard_errors(fit: Fit, a: Sequence[Column], own_error: bool = False) -> list[Number]:
    """sqrt(MSE * a'(X'X)^-1 a), for each row a of these columns."""
    factors = quadratic_forms(fit.solution.inverse, a).values(fit.arithmetic)
    return [plain(sqrt(fit.variance(factor + own_error))) for factor in factors]


def _limits(estimates: list[Number], errors: list[Number], t: float) -> dict[str, list[Number]]:
    pairs = list(zip(estimates, errors, strict=True))
    return {"lower": [b - t * se for b, se in pairs], "upper": [b + t * se for b, se in pairs]}


@precisely
def _undetermined(fit: Fit, a: Sequence[Column]) -> dict[int, str]:
    """Rows whose answer would depend on which aliased column we happened to leave out.

    If pm = 1 - am in all the data, then the fit knows nothing about a row in which it is not.
    """
    reasons, solution = {}, fit.solution
    for k in solution.aliased:
        allowance = 100 * plain(sqrt(solution.floors[k]))
        rule = f"{printable(fit.names[k])} = {relation(fit.design, solution, k)}"
        for i, gap in enumerate(combine(a, solution.leftover(k)).floats()):
            if abs(gap) > allowance:
                reasons[i] = f"{rule} held in every fitted row, and it does not hold here"
    if not fit.design.sums.has_means:
        unknown = "it needs the intercept, and the means were not given"
        reasons |= {i: unknown for i, weight in enumerate(a[0].numerators) if weight}
    return reasons
