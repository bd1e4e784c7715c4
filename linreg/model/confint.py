"""confint and vcov, and what all intervals share. See core/covariance.py."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from numbers import Real

from linreg.core import covariance, uncertainty
from linreg.core.any_number import Number, Vector, sqrt
from linreg.data.table import Table
from linreg.distributions import TDist
from linreg.errors import LinregError, printable, wrong_argument
from linreg.model.fit import Fit, checked, search_note
from linreg.model.notes import relation
from linreg.precision import per_row
from linreg.precision.arithmetic import NOISE, evaluate, is_nan, plain, tidy
from linreg.precision.column import Column
from linreg.public import public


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
    errors = list(fit.standard_errors.values())
    columns = limits(list(fit.coefficients.values()), t, errors)
    title = f"{100 * float(level):g}% confidence intervals"
    return Table(columns, fit.names, title=title, notes=interval_notes(fit, errors))


@public()
def vcov(fit: Fit) -> Table:
    """The estimated covariance matrix of the coefficients, MSE * (X'X)^-1, or the sandwich.

    >>> from linreg import datasets, lm
    >>> vcov(lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"))["x"]
    [Fraction(-1, 3), Fraction(5, 9), Fraction(-4, 9)]
    """
    known = [j for j, b in enumerate(checked(fit).coefficients.values()) if not is_nan(b)]
    MSE, C = fit._solution.MSE, fit._solution.unscaled_covariance
    roots = [sqrt(abs(row[j])) for j, row in enumerate(C.rows)]
    names = fit.names
    columns = {name: [math.nan] * len(names) for name in names}
    for i in known:
        for j in known:
            C_ij = tidy(C.rows[i][j], size=roots[i] * roots[j])  # it cannot be larger than that
            entry = evaluate(covariance.estimated_covariance, MSE, C_ij)
            columns[names[j]][i] = float(entry) if fit.robust else entry
    title = "Estimated covariances of the coefficients"
    return Table(columns, names, title=title, notes=interval_notes(fit))


def interval_notes(fit: Fit, errors: Sequence[Number] = ()) -> list[str]:
    """The notes for tests or intervals that have these standard errors."""
    notes = [f"This uses robust standard errors, {fit.robust}."] if fit.robust else []
    if fit.robust and 0 in errors:
        notes.append(
            "An estimate that rests only on rows whose residuals are 0 has a robust standard error "
            "of 0. It has no t, and its interval of no width does not show that it is exact."
        )
    return notes + search_note(fit)


def without_rounding(robust: Vector, usual: list[float], fit: Fit) -> Vector:
    """The `robust` variances, with 0 for any that is mere rounding beside its `usual` one.

    Both are in units of MSE.
    """
    noise = float(NOISE[float if fit.arithmetic == "float" else Decimal])
    return [0 * v if v < noise * size else v for v, size in zip(robust, usual, strict=True)]


def critical_t(fit: Fit, level: float, tails: int = 2) -> float:
    """The t that leaves 1 - level beyond it, shared between the tails."""
    if not (isinstance(level, Real) and 0 < level < 1):
        raise wrong_argument("level", level, "a number between 0 and 1, such as 0.95")
    return _t_above((1 - level) / tails, fit.df_residual) if fit.df_residual > 0 else math.nan


@lru_cache
def _t_above(area: float, df: int) -> float:
    """The t that has this area to its right."""
    return -TDist(df).inv_cdf(area)


def limits(estimates: list[Number], t: float, errors: list[Number]) -> dict[str, list[Number]]:
    """The lower and the upper ends of each estimate's interval."""
    pairs = [uncertainty.interval(b, t, se) for b, se in zip(estimates, errors, strict=True)]
    if any(math.isinf(upper) or math.isinf(lower) for lower, upper in pairs):
        raise LinregError("A limit does not fit in a float. Change the units.")
    return {"lower": [lower for lower, _ in pairs], "upper": [upper for _, upper in pairs]}


def undetermined(fit: Fit, a: Sequence[Column]) -> dict[int, str]:
    """The rows that the fit cannot estimate, as a dict from a row's place to the reason.

    `a` has a column for each coefficient, as X does. Such a row's answer would depend on which
    aliased column we left out.

    If pm = 1 - am in all the data, then the fit knows nothing about a row in which it is not.
    """
    reasons = {}
    for k, (slopes, allowance) in fit._solution.aliased.items():
        rule = f"{printable(fit.names[k])} = {relation(fit._design, fit._solution, k)}"
        # How far each row is from obeying the rule. `allowance` is what rounding can explain.
        gaps = per_row.residuals([slopes.get(j, 0) for j in range(len(a))], a, a[k])
        # A new row may be rounded more coarsely than the fitted ones, so leave a wide margin.
        largest_gap = 100 * plain(allowance)
        for i, gap in enumerate(gaps.floats()):
            if abs(gap) > largest_gap:
                reasons[i] = f"{rule} held in every fitted row, and it does not hold here"
    if not fit._solution.sums.has_means:
        unknown = "it needs the intercept, and the means were not given"
        reasons |= {i: unknown for i, used in enumerate(a[0].truths()) if used}
    return dict(sorted(reasons.items()))
