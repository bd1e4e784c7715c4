"""Tests of weighted sums of the coefficients, one or several at once. See core/hypothesis.py."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from linreg.core import uncertainty
from linreg.core.any_number import Number
from linreg.distributions import TDist, f_p_value, t_p_value
from linreg.errors import LinregError, is_list, quoted, wrong_argument
from linreg.model.arguments import exact_number
from linreg.model.confint import critical_t, interval_notes, limits, undetermined, without_rounding
from linreg.model.fit import Fit, checked, with_error_estimate
from linreg.model.notes import linear_text
from linreg.model.results import OneRow, labelled
from linreg.model.wald import f_for_misses
from linreg.precision import per_row
from linreg.precision.arithmetic import evaluate, is_nan
from linreg.precision.column import Column
from linreg.precision.elimination import rank_of
from linreg.precision.sums import Sums
from linreg.public import public

ALTERNATIVES = {"two.sided": "is not", "less": "is less than", "greater": "is greater than"}


class _Figures(NamedTuple):
    estimate: Number
    standard_error: Number
    t_value: Number
    p_value: float
    lower: float
    upper: float


class Combination(OneRow, _Figures):
    """What `linear_combination` returns: a named tuple that prints as a table."""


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
    text, a = _row_of_weights(checked(fit), weights)
    total, hypothesis = per_row.fitted(fit._solution.b, a), exact_number(null, "null")
    # Each of these lists has one value, which (name,) = takes out.
    (estimate,) = total.plain(fit.arithmetic)
    (excess,) = (total - Column.constant(hypothesis, 1)).plain(fit.arithmetic)
    # aCa is the variance of the estimate, in units of MSE.
    (aCa,) = per_row.variance_factors(fit._solution.unscaled_covariance, a).values(fit.arithmetic)
    if fit.robust:
        (aCa,) = without_rounding([aCa], per_row.variance_factors(fit._solution.C, a).floats(), fit)
    se = evaluate(uncertainty.standard_error, fit._solution.MSE, aCa)
    t = evaluate(uncertainty.t_statistic, excess, se)

    t_critical = critical_t(fit, level, tails=2 if side == "two.sided" else 1)
    (lower,), (upper,) = limits([float(estimate)], t_critical, [se]).values()
    p = t_p_value(t, fit.df_residual)
    if side != "two.sided" and not is_nan(p):
        p = TDist(fit.df_residual).sf(-t if side == "less" else t)
        lower, upper = (-math.inf, upper) if side == "less" else (lower, math.inf)

    result = Combination(estimate, se, t, p, lower, upper)
    headings = ["Estimate", "Std. Error", "t value", "Pr(t)", "lower", "upper"]
    notes = [
        f"The alternative is that its true value {ALTERNATIVES[side]} {float(hypothesis):g}. "
        f"The interval is for {100 * float(level):g}%.",
        *interval_notes(fit, [se]),
    ]
    return labelled(result, text, dict(zip(headings, result, strict=True)), notes)


class _FTest(NamedTuple):
    f_statistic: float
    df: int  # the number of claims
    p_value: float


class Hypothesis(OneRow, _FTest):
    """What `linear_hypothesis` returns: a named tuple that prints as a table."""

    df_residual = 0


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

    # For each claim: its row of weights, how far the estimate is from the claim, and its words.
    L, misses, texts = [], [], []
    for claim, value in zip(claims, nulls, strict=True):
        (text, a), claimed = _row_of_weights(fit, claim), exact_number(value, "null")
        L.append([0 if j in fit._solution.aliased else weight[0] for j, weight in enumerate(a)])
        misses.append(per_row.fitted(fit._solution.b, a)[0] - claimed)
        texts.append(f"{text} = {float(claimed):g}")
    if rank_of(Sums.of(texts, [Column.of(row) for row in L])) < len(L):
        raise LinregError("One of these rows follows from the others, or is all 0. Leave it out.")

    F = f_for_misses(fit._solution, L, misses)
    result = Hypothesis(F, len(L), f_p_value(F, len(L), fit.df_residual))
    result.df_residual = fit.df_residual
    row = {"Df": len(L), "Res.Df": fit.df_residual, "F value": F, "Pr(>F)": result.p_value}
    notes = [f"The null hypothesis is that {'; '.join(texts)}.", *interval_notes(fit)]
    if is_nan(F):
        notes.append("F is not defined: the fit estimates no error for some of this.")
    return labelled(result, f"A linear hypothesis in {fit.formula}", row, notes)


def _row_of_weights(fit: Fit, weights: Mapping[str, Number]) -> tuple[str, list[Column]]:
    """The weighted sum as text, and a weight for every coefficient.

    Each weight is a Column of one value, so that together they are like one new row of X. For
    y ~ x + z, {"z": 2} gives the text "2 * z" and the weights 0, 0 and 2.
    """
    given = {fit._design.position(name): weight for name, weight in weights.items()}
    if len(given) < len(weights):
        raise LinregError("Two of these names are the same coefficient. Give it one weight.")
    a = [Column.of([given.get(j, 0)], "the weights") for j in range(len(fit.names))]
    if reason := undetermined(fit, a).get(0):
        raise LinregError(f"The data cannot determine this combination: {reason}. Change it.")
    return linear_text((a[j].floats()[0], fit.names[j]) for j in given), a
