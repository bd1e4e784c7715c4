"""The analysis of variance tables. Each row is the F test of core/variation.py.

They differ only in which two models a row compares.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from linreg.core.any_number import Number
from linreg.core.selection import short_aic
from linreg.core.variation import f_statistic, mean_square
from linreg.data.table import Table
from linreg.distributions import f_p_value
from linreg.errors import LinregError, listing, quoted
from linreg.formula.terms import Term
from linreg.model.compare import check_nested
from linreg.model.fit import (
    Fit,
    check_constant_variance,
    plain_sum,
    score,
    search_note,
    with_error_estimate,
)
from linreg.model.notes import NO_VARIANCE
from linreg.model.submodels import Submodels, term_name, without_each
from linreg.model.wald import f_for_zeros
from linreg.precision.arithmetic import evaluate, is_nan, or_nan, plain, tidy
from linreg.precision.elimination import eliminated
from linreg.precision.solution import tidy_extra_sum
from linreg.public import public

Row = dict[str, Number]
MANY_LEVELS = 25  # with fewer dummies than this, their order in an elimination hardly matters
_ALWAYS_F = "Leave it out: the F test is always given."
_TYPES = "This adds the terms in order. For each term after all the others, use drop1(fit)."
_WALD = "For robust tests, use summary, drop1 or linear_hypothesis. "
_USUAL = ["Df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"]


@public("Testing terms", {"type": _TYPES, "typ": _TYPES, "test": _ALWAYS_F})
def anova(fit: Fit, *larger: Fit) -> Table:
    """For one fit, each term after those above it. For several, each fit against the previous.

    A row for a term takes no account of the terms below it. For that, use drop1.

    >>> from linreg import datasets, lm
    >>> full = lm("y ~ x + z", datasets.tiny())
    >>> print(anova(full))
    Analysis of variance of y
               Df  Sum Sq  Mean Sq  F value  Pr(>F)
    x           1   193.6    193.6     96.8  0.0102
    z           1    32.4     32.4     16.2  0.0565
    Residuals   2     4.0      2.0
    >>> anova(lm("y ~ x", datasets.tiny()), full)["F value"]
    [nan, 16.2]
    """
    for each in (fit, *larger):
        check_constant_variance(each, "The F of an ANOVA table", _WALD)
    if larger:
        return _compare([fit, *larger])
    falls, rows = _falls_in_order(with_error_estimate(fit)), []
    for term, columns in fit._design.terms.items():
        df = sum(j not in fit._solution.aliased for j in columns)
        if df:
            rows.append((term_name(term), _tested(falls[term], df, fit)))
    rows.append(("Residuals", _residual_row(fit)))
    return _table(f"Analysis of variance of {fit.response}", rows, _USUAL, search_note(fit))


def _falls_in_order(fit: Fit) -> dict[Term, Number]:
    """How far each term lowers SSE, after those before it."""
    solution, terms = fit._solution, fit._design.terms
    widest = max(terms.values(), key=len, default=range(0))  # the columns of the largest term
    if len(widest) <= MANY_LEVELS or not solution.test.none_aliased:
        return {term: solution.elimination.fall(*columns) for term, columns in terms.items()}

    # The same answer, sooner. `eliminated` adds columns to the equation in the order given, and
    # `fall` is how far some of them lowered SSE. A large factor is quickest if it is added first.
    # That changes nothing for the terms after it. Those before it are added again, without it.
    earlier, later = range(widest.start), range(widest.stop, len(solution.b))
    before = eliminated(solution.test, earlier)
    reordered = eliminated(solution.test, [*widest, *earlier, *later])
    falls = {}
    for term, columns in terms.items():
        if columns == widest:
            extra = reordered.fall(*widest, *earlier) - before.fall(*earlier)
            falls[term] = tidy(extra, size=solution.products[-1][-1])
        else:
            falls[term] = (before if columns.start in earlier else reordered).fall(*columns)
    return falls


@public()
def regression_anova(fit: Fit) -> Table:
    """All the terms at once: the table of slide 10.

    >>> from linreg import datasets, lm
    >>> regression_anova(lm("y ~ x + z", datasets.tiny()))["Sum Sq"]
    [226.0, 4.0, 230.0]
    """
    check_constant_variance(with_error_estimate(fit), "The F of an ANOVA table", _WALD)
    rows = [
        ("Regression", _tested(fit._solution.SSR, fit.df_model, fit)),
        ("Residual", _residual_row(fit)),
        ("Total", {"Df": fit.df_total, "Sum Sq": fit._solution.SST}),
    ]
    return _table(f"Analysis of variance of {fit.response}", rows, _USUAL, search_note(fit))


@public("Dropping terms", {"test": _ALWAYS_F})
def drop1(fit: Fit) -> Table:
    """Each term after all the others. One that is part of an interaction is not dropped.

    >>> from linreg import datasets, lm
    >>> drop1(lm("y ~ x + z", datasets.tiny()))["Sum Sq"]
    [14.4, 32.4]
    """
    submodels, rows = Submodels(with_error_estimate(fit), recode=False), []
    SSE, sums, dropped = fit._solution.SSE, fit._solution.sums, without_each(fit._design.terms)
    submodels.move_to(fit._design.terms)
    for term, rest in dropped.items():
        reduced = submodels.neighbour(term, rest)
        df = fit.rank - reduced.rank
        row = _tested(tidy_extra_sum(reduced.SSE, SSE) if df else 0 * SSE, df, fit)
        row |= {"RSS": plain_sum(reduced.SSE, sums), "AIC": score(short_aic, sums, *reduced)}
        if fit.robust and df:
            F = _wald_f(fit, term, df)
            row |= {"F value": F, "Pr(>F)": f_p_value(F, df, fit.df_residual)}
        rows.append((term_name(term), row))
    columns = ["Df", "Sum Sq", "RSS", "AIC", "F value", "Pr(>F)"]
    notes = _drop1_notes(fit, dropped)
    if fit.robust and (untested := [n for n, row in rows if row["Df"] and is_nan(row["F value"])]):
        notes.append(f"F is not defined for {listing(untested)}. {NO_VARIANCE}")
    return _table(f"Dropping one term from {fit.formula}", rows, columns, notes + search_note(fit))


def _drop1_notes(fit: Fit, dropped: dict[Term, list[Term]]) -> list[str]:
    """How to read the table. `dropped` has each term, with those that are left without it."""
    notes = ["With every term, RSS is 0, so AIC is not defined."]
    if fit.sse:
        AIC = fit._criterion(short_aic)
        shared = "n (ln(2 pi) + 1) + 2" + ("" if fit.weights is None else " - sum(ln w)")
        notes = [
            f"With every term, RSS is {float(fit.sse):.6g} and AIC is {AIC:.6g}.",
            f"The fit's own aic is {fit.aic:.6g}. As in R, this table leaves out a part that is "
            f"the same for every equation, {shared}, so differences in AIC agree.",
        ]
    if fit.robust:
        notes.append(f"Each F is a Wald test with {fit.robust} errors, not a ratio of these sums.")
    for term, rest in dropped.items():
        if fit._design.is_recoded(rest):
            notes.append(
                f"As in R, the row for {term_name(term)} only takes out its columns. A formula "
                "without it would give a factor more dummies. To test that, use anova(a, b)."
            )
    return notes


def _wald_f(fit: Fit, term: Term, df: int) -> Number:
    """The robust F for dropping a term. `df` is how much the rank falls without it."""
    columns = [j for j in fit._design.terms[term] if j not in fit._solution.aliased]
    if len(columns) != df:
        raise LinregError(
            f"An aliased column could take the place of a part of {quoted(term_name(term))}, so "
            "its robust test is not a test of its coefficients. Drop the aliased column first."
        )
    return f_for_zeros(fit._solution, [{j: 1} for j in columns])


def _compare(fits: list[Fit]) -> Table:
    """The table of each fit against the last. As in R, each F divides by the largest's MSE."""
    largest = max(map(with_error_estimate, fits), key=lambda fit: fit.rank)
    rows = [{"Res.Df": fit.df_residual, "RSS": fit.sse} for fit in fits]
    for row, (before, after) in zip(rows[1:], pairwise(fits), strict=True):
        check_nested(*sorted((before, after), key=lambda fit: fit.rank))
        extra = tidy_extra_sum(before._solution.SSE, after._solution.SSE)
        row |= _tested(extra, after.rank - before.rank, largest)
    notes = [f"Model {number}: {fit.formula}" for number, fit in enumerate(fits, start=1)]
    return _table(
        f"Comparison of fits of {largest.response}",
        [(str(number), row) for number, row in enumerate(rows, start=1)],
        ["Res.Df", "RSS", "Df", "Sum Sq", "F value", "Pr(>F)"],
        notes + search_note(*fits),
    )


def _residual_row(fit: Fit) -> Row:
    return {"Df": fit.df_residual, "Sum Sq": fit.sse, "Mean Sq": fit.mse}


def _tested(extra: Number, df: int, fit: Fit) -> Row:
    """A row of a table: the F test of an `extra` sum of squares on `df`, against the fit's MSE."""
    MS = or_nan(mean_square, extra, df)
    F = evaluate(f_statistic, MS, fit._solution.MSE)
    p = f_p_value(F, abs(df), fit.df_residual)
    return {"Df": df, "Sum Sq": extra, "Mean Sq": MS, "F value": F, "Pr(>F)": p}


def _table(
    title: str, rows: Sequence[tuple[str, Row]], columns: list[str], notes: list[str]
) -> Table:
    """A table of these named rows, which is blank where a row has no such figure."""
    values = {name: [plain(row.get(name, math.nan)) for _, row in rows] for name in columns}
    table = Table(values, [label for label, _ in rows], title=title, notes=notes)
    table.undefined = ""
    return table
