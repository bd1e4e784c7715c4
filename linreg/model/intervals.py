"""Intervals for the coefficients, and for weighted sums of them. See core/uncertainty.py."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

from linreg.core import uncertainty
from linreg.core.hypothesis import hypothesis_factors
from linreg.core.matrix import Matrix, Number
from linreg.core.roots_and_logs import sqrt
from linreg.data.table import Table
from linreg.distributions import TDist, t_p_value
from linreg.edge import public
from linreg.errors import LinregError, printable, quoted, wrong_argument
from linreg.model.fit import Fit, checked, evaluate
from linreg.model.lists import exact_number
from linreg.model.notes import linear_text
from linreg.model.results import Result
from linreg.precision import per_row
from linreg.precision.arithmetic import is_nan, plain, tidy
from linreg.precision.column import Column

ALTERNATIVES = {"two.sided": "is not", "less": "is less than", "greater": "is greater than"}


@public(advice={"alpha": "Write level=0.95.", "parm": "Pick one from the result, with .row(name)."})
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
    columns = limits(list(fit.coefficients.values()), t, list(fit.standard_errors.values()))
    return Table(columns, fit.names, title=f"{100 * float(level):g}% confidence intervals")


@public()
def vcov(fit: Fit) -> Table:
    """The estimated covariance matrix of the coefficients, MSE * (X'X)^-1.

    >>> from linreg import datasets, lm
    >>> vcov(lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"))["x"]
    [Fraction(-1, 3), Fraction(5, 9), Fraction(-4, 9)]
    """
    known = [j for j, b in enumerate(checked(fit).coefficients.values()) if not is_nan(b)]
    MSE, C = fit.precise.covariance
    roots = [sqrt(abs(row[j])) for j, row in enumerate(C.rows)]
    columns = {name: [math.nan] * len(fit.names) for name in fit.names}
    for i in known:
        for j in known:
            C_ij = tidy(C.rows[i][j], size=roots[i] * roots[j])  # it cannot be larger than that
            covariance = evaluate(uncertainty.estimated_covariance, MSE, C_ij)
            columns[fit.names[j]][i] = covariance
    return Table(columns, fit.names, title="Estimated covariances of the coefficients")


class _Figures(NamedTuple):
    estimate: Number
    standard_error: Number
    t_value: Number
    p_value: float
    lower: float
    upper: float


class Combination(Result, _Figures):
    """What `linear_combination` returns: a named tuple that prints as a table."""

    title = ""
    notes: Sequence[str] = ()

    def as_table(self) -> Table:
        headings = ["Estimate", "Std. Error", "t value", "Pr(t)", "lower", "upper"]
        row = {heading: [value] for heading, value in zip(headings, self, strict=True)}
        return Table(row, [""], title=self.title, notes=self.notes)


@public(advice={"mu": "Write null=.", "alpha": "Write level=0.95."})
def linear_combination(
    fit: Fit,
    weights: Mapping[str, Number],
    *,
    null: Number = 0,
    level: float = 0.95,
    alternative: str = "two.sided",
) -> Combination:
    """Estimate a weighted sum of the true coefficients, and test whether it equals `null`.

    `alternative` is "two.sided", "less" or "greater". As in R, a one-sided test comes with a
    one-sided interval.

    >>> from linreg import datasets, lm
    >>> gap = linear_combination(lm("y ~ x + z", datasets.tiny()), {"z": 1, "x": -1})
    >>> gap.estimate, round(gap.standard_error, 4), round(gap.p_value, 4)
    (1.0, 1.4142, 0.5528)
    """
    if not (isinstance(weights, Mapping) and weights):
        raise LinregError("Give the weights as a dict, such as {'x': 1, 'z': -1}.")
    side = str(alternative).replace("-", ".")
    if side not in ALTERNATIVES:
        raise LinregError(
            f"alternative is {quoted(alternative)}. Choose 'two.sided', 'less' or 'greater'."
        )
    given = {checked(fit).position(name): weight for name, weight in weights.items()}
    a = [Column.of([given.get(j, 0)], "the weights") for j in range(len(fit.names))]
    if reason := undetermined(fit, a).get(0):
        raise LinregError(f"The data cannot determine this combination: {reason}. Change it.")

    total, hypothesis = per_row.fitted(fit.precise.b, a), exact_number(null, "null")
    (estimate,) = total.plain(fit.arithmetic)
    (excess,) = (total - Column.constant(hypothesis, 1)).plain(fit.arithmetic)
    MSE, C = fit.precise.covariance
    L = Matrix([[weight.values(fit.arithmetic)[0] for weight in a]])
    se = evaluate(uncertainty.standard_error, MSE, hypothesis_factors(L, C).rows[0][0])
    t = evaluate(uncertainty.t_statistic, excess, se)

    t_critical = critical_t(fit, level, tails=2 if side == "two.sided" else 1)
    lower, upper = uncertainty.interval(float(estimate), t_critical, se)
    p = t_p_value(t, fit.df_residual)
    if side != "two.sided" and not is_nan(p):
        p = TDist(fit.df_residual).sf(-t if side == "less" else t)
        lower, upper = (-math.inf, upper) if side == "less" else (lower, math.inf)

    result = Combination(estimate, se, t, p, lower, upper)
    result.title = linear_text((a[j].floats()[0], fit.names[j]) for j in given)
    result.notes = [
        f"The alternative is that its true value {ALTERNATIVES[side]} {float(hypothesis):g}. "
        f"The interval is for {100 * float(level):g}%."
    ]
    return result


def critical_t(fit: Fit, level: float, tails: int = 2) -> float:
    """The t that leaves 1 - level beyond it, shared between the tails."""
    if not (isinstance(level, Real) and 0 < level < 1):
        raise wrong_argument("level", level, "a number between 0 and 1, such as 0.95")
    return _t_above((1 - level) / tails, fit.df_residual) if fit.df_residual > 0 else math.nan


@lru_cache
def _t_above(area: float, df: int) -> float:
    return -TDist(df).inv_cdf(area)


def limits(estimates: list[Number], t: float, errors: list[Number]) -> dict[str, list[Number]]:
    pairs = [uncertainty.interval(b, t, se) for b, se in zip(estimates, errors, strict=True)]
    return {"lower": [lower for lower, _ in pairs], "upper": [upper for _, upper in pairs]}


def undetermined(fit: Fit, a: Sequence[Column]) -> dict[int, str]:
    """Rows of weights whose answer would depend on which aliased column we left out, and why.

    If pm = 1 - am in all the data, then the fit knows nothing about a row in which it is not.
    """
    reasons = {}
    for k, (slopes, allowance) in fit.aliased.items():
        rule = f"{printable(fit.names[k])} = {fit.relation(k)}"
        gaps = per_row.residuals([slopes.get(j, 0) for j in range(len(a))], a, a[k])
        largest_gap = 100 * plain(allowance)
        for i, gap in enumerate(gaps.floats()):
            if abs(gap) > largest_gap:
                reasons[i] = f"{rule} held in every fitted row, and it does not hold here"
    if not fit.sums.has_means:
        unknown = "it needs the intercept, and the means were not given"
        reasons |= {i: unknown for i, used in enumerate(a[0].truths()) if used}
    return dict(sorted(reasons.items()))
