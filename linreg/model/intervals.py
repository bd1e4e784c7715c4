"""Intervals for the coefficients, and for weighted sums of them. See core/uncertainty.py."""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from numbers import Real
from typing import Any, NamedTuple

from linreg.core import uncertainty
from linreg.core.matrix import Number, Vector
from linreg.core.roots_and_logs import sqrt
from linreg.data.table import Table
from linreg.distributions import TDist, f_p_value, t_p_value
from linreg.edge import public
from linreg.errors import LinregError, is_list, printable, quoted, wrong_argument
from linreg.model.fit import Fit, checked, evaluate, search_note, with_error_estimate
from linreg.model.lists import exact_number
from linreg.model.notes import linear_text
from linreg.model.results import Result
from linreg.precision import per_row
from linreg.precision.aliasing import rank_of
from linreg.precision.arithmetic import NOISE, is_nan, plain, tidy
from linreg.precision.column import Column
from linreg.precision.sums import Sums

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
    MSE, C = fit.precise.covariance
    roots = [sqrt(abs(row[j])) for j, row in enumerate(C.rows)]
    names = fit.names
    columns = {name: [math.nan] * len(names) for name in names}
    for i in known:
        for j in known:
            C_ij = tidy(C.rows[i][j], size=roots[i] * roots[j])  # it cannot be larger than that
            covariance = evaluate(uncertainty.estimated_covariance, MSE, C_ij)
            columns[names[j]][i] = float(covariance) if fit.robust else covariance
    title = "Estimated covariances of the coefficients"
    return Table(columns, names, title=title, notes=interval_notes(fit))


class _Figures(NamedTuple):
    estimate: Number
    standard_error: Number
    t_value: Number
    p_value: float
    lower: float
    upper: float


class Combination(Result, _Figures):
    """What `linear_combination` returns: a named tuple that prints as a table."""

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
    given, a = _row_of_weights(checked(fit), weights)
    total, hypothesis = per_row.fitted(fit.precise.b, a), exact_number(null, "null")
    (estimate,) = total.plain(fit.arithmetic)
    (excess,) = (total - Column.constant(hypothesis, 1)).plain(fit.arithmetic)
    (aCa,) = fit.precise.covariance.factors(a).values(fit.arithmetic)
    if fit.robust:
        (aCa,) = without_rounding([aCa], per_row.variance_factors(fit.precise.C, a).floats(), fit)
    se = evaluate(uncertainty.standard_error, fit.precise.covariance.scale, aCa)
    t = evaluate(uncertainty.t_statistic, excess, se)

    t_critical = critical_t(fit, level, tails=2 if side == "two.sided" else 1)
    (lower,), (upper,) = limits([float(estimate)], t_critical, [se]).values()
    p = t_p_value(t, fit.df_residual)
    if side != "two.sided" and not is_nan(p):
        p = TDist(fit.df_residual).sf(-t if side == "less" else t)
        lower, upper = (-math.inf, upper) if side == "less" else (lower, math.inf)

    result = Combination(estimate, se, t, p, lower, upper)
    result.title = linear_text((a[j].floats()[0], fit.names[j]) for j in given)
    result.notes = [
        f"The alternative is that its true value {ALTERNATIVES[side]} {float(hypothesis):g}. "
        f"The interval is for {100 * float(level):g}%.",
        *interval_notes(fit, [se]),
    ]
    return result


class _FTest(NamedTuple):
    f_statistic: float
    df: int  # the number of claims
    p_value: float


class Hypothesis(Result, _FTest):
    """What `linear_hypothesis` returns: a named tuple that prints as a table."""

    df_residual = 0

    def as_table(self) -> Table:
        row = {"Df": self.df, "Res.Df": self.df_residual, "F value": self.f_statistic}
        return Table(row | {"Pr(>F)": self.p_value}, [""], title=self.title, notes=self.notes)


@public("Testing", {"rhs": "Write null=."})
def linear_hypothesis(fit: Fit, rows: Any, null: Any = 0) -> Hypothesis:
    """The F test that several weighted sums of the true coefficients all equal `null`.

    Each row is a coefficient's name, or a dict as in `linear_combination`. `null` is one number, or
    a list with one for each row. With robust errors, this is a Wald test.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> linear_hypothesis(fit, ["x", "z"]).f_statistic
    56.5
    >>> linear_hypothesis(fit, [{"x": 1, "z": -1}]).f_statistic
    0.5
    """
    with_error_estimate(fit)
    rows = [rows] if isinstance(rows, str | Mapping) else rows
    claims = [{row: 1} if isinstance(row, str) else row for row in rows] if is_list(rows) else []
    if not (claims and all(isinstance(claim, Mapping) and claim for claim in claims)):
        raise wrong_argument("rows", rows, "a list of names or dicts, such as ['x', {'z': 2}]")
    nulls = list(null) if is_list(null) else [null] * len(claims)
    if len(nulls) != len(claims):
        raise LinregError(f"null has {len(nulls)} values. Give one, or one for each of the rows.")

    L, misses, texts = [], [], []
    for claim, value in zip(claims, nulls, strict=True):
        (given, a), claimed = _row_of_weights(fit, claim), exact_number(value, "null")
        L.append([0 if j in fit.aliased else weight[0] for j, weight in enumerate(a)])
        misses.append(per_row.fitted(fit.precise.b, a)[0] - claimed)
        left = linear_text((a[j].floats()[0], fit.names[j]) for j in given)
        texts.append(f"{left} = {float(claimed):g}")
    if rank_of(Sums.of(texts, [Column.of(row) for row in L])) < len(L):
        raise LinregError("One of these rows follows from the others, or is all 0. Leave it out.")

    F = fit.precise.covariance.f_statistic(L, misses)
    result = Hypothesis(F, len(L), f_p_value(F, len(L), fit.df_residual))
    result.title, result.df_residual = f"A linear hypothesis in {fit.formula}", fit.df_residual
    result.notes = [f"The null hypothesis is that {'; '.join(texts)}.", *interval_notes(fit)]
    if is_nan(F):
        result.notes += ["F is not defined: the fit estimates no error for some of this."]
    return result


def _row_of_weights(fit: Fit, weights: Mapping[str, Number]) -> tuple[list[int], list[Column]]:
    """The coefficients that are named, and a weight for every coefficient."""
    given = {fit.position(name): weight for name, weight in weights.items()}
    if len(given) < len(weights):
        raise LinregError("Two of these names are the same coefficient. Give it one weight.")
    a = [Column.of([given.get(j, 0)], "the weights") for j in range(len(fit.names))]
    if reason := undetermined(fit, a).get(0):
        raise LinregError(f"The data cannot determine this combination: {reason}. Change it.")
    return list(given), a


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
    """Robust variance factors, with 0 for any that is only rounding error beside the usual one."""
    noise = float(NOISE[float if fit.arithmetic == "float" else Decimal])
    return [0 * v if v < noise * size else v for v, size in zip(robust, usual, strict=True)]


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
    if any(math.isinf(upper) or math.isinf(lower) for lower, upper in pairs):
        raise LinregError("A limit does not fit in a float. Change the units.")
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
