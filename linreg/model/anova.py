"""Do these terms earn their place?

Adding columns can only lower SSE. The fall is their extra sum of squares. If their true
coefficients are 0, each column takes about sigma^2 off SSE by chance alone, so

    F = (extra sum of squares / columns added) / MSE

is near 1. A large F is evidence that they are not 0. Every table here is that one test, and
they differ only in which two models are compared.

Lectures: slides 10, 20, 21, 27 and 28; STATS 191, "F-test". Next: intervals.py.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from linreg.algebra.matrix import Matrix
from linreg.data.table import Table
from linreg.distributions import f_p_value
from linreg.errors import LinregError, quoted
from linreg.fitting.normal_equations import LeastSquares
from linreg.fitting.sums import SumsOfProducts
from linreg.model.fit import Fit, checked
from linreg.precision.arithmetic import Number, difference, dot, plain, precisely, ratio
from linreg.progress import working

Row = dict[str, Number]


@precisely
def anova(fit: Fit, *larger: Fit) -> Table:
    """For one fit, each term after those before it. For several, each fit against the previous.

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
    if larger:
        return _compare([fit, *larger])
    extra, rows = _testable(fit).solution.extra, []
    for term, columns in fit.design.terms.items():
        if falls := [extra[k] for k in columns if k in extra]:  # an aliased column has none
            rows.append((":".join(term), _tested(sum(falls), len(falls), fit)))
    rows.append(("Residuals", _source(fit.solution.sse, fit.df_residual)))
    return _table(f"Analysis of variance of {fit.design.response}", rows, _USUAL)


@precisely
def regression_anova(fit: Fit) -> Table:
    """All the terms at once: the table of slide 10.

    >>> from linreg import datasets, lm
    >>> regression_anova(lm("y ~ x + z", datasets.tiny()))["Sum Sq"]
    [226.0, 4.0, 230.0]
    """
    rows = [
        ("Regression", _tested(_testable(fit).explained, fit.df_model, fit)),
        ("Residual", _source(fit.solution.sse, fit.df_residual)),
        ("Total", {"Df": fit.n - fit.centred, "Sum Sq": fit.reduced.sse}),
    ]
    return _table(f"Analysis of variance of {fit.design.response}", rows, _USUAL)


@working("Dropping terms")
@precisely
def drop1(fit: Fit) -> Table:
    """Each term after all the others. One that is part of an interaction is not dropped.

    >>> from linreg import datasets, lm
    >>> drop1(lm("y ~ x + z", datasets.tiny()))["Sum Sq"]
    [14.4, 32.4]
    """

    def aic(sse: Number, rank: int) -> float:  # R's drop1 leaves out the constant part
        return fit.criterion(sse, rank, "aic") - float(fit.n * (math.log(math.tau) + 1) + 2)

    terms, rows = _testable(fit).design.terms, []
    for term, columns in terms.items():
        if not any(set(term) < set(other) for other in terms):
            extra, df = _cost_of_dropping(fit, columns)
            sse = fit.solution.sse + extra
            row = _tested(extra, df, fit) | {"RSS": sse, "AIC": aic(sse, fit.rank - df)}
            rows.append((":".join(term), row))
    columns_shown = ["Df", "Sum Sq", "RSS", "AIC", "F value", "Pr(>F)"]
    table = _table(f"Dropping one term from {fit.formula}", rows, columns_shown)
    whole = aic(fit.solution.sse, fit.rank)
    table.notes = [f"With every term, RSS is {float(fit.sse):.6g} and AIC is {whole:.6g}."]
    return table


def _cost_of_dropping(fit: Fit, columns: range) -> tuple[Number, int]:
    """The rise in SSE, and the fall in rank."""
    full = fit.solution
    # Fit again if an aliased column may take over, or if what remains is the smaller job.
    if full.aliased or not full.sse or 2 * len(columns) > fit.rank:
        rest = fit.regress([place for k, place in enumerate(fit.design.places) if k not in columns])
        return difference(rest.sse, full.sse), fit.rank - len(rest.kept)
    # Otherwise it is b' C^-1 b, with just these columns' parts of b and of C = (X'X)^-1.
    # For one column that is b^2 / C, which is why F = t^2 (slide 21).
    b = [full.b[k] for k in columns]
    C = Matrix([full.inverse_entry(i, j) for j in columns] for i in columns)
    return dot(b, C.solve(Matrix([value] for value in b)).T.rows[0]), len(columns)


def _compare(fits: list[Fit]) -> Table:
    """As in R, the largest model's MSE is the yardstick for every comparison."""
    largest = max(map(_testable, fits), key=lambda fit: fit.rank)
    rows = [{"Res.Df": fit.df_residual, "RSS": fit.solution.sse} for fit in fits]
    for row, (before, after) in zip(rows[1:], pairwise(fits), strict=True):
        _check_nested(*sorted((before, after), key=lambda fit: fit.rank))
        extra = difference(before.solution.sse, after.solution.sse)
        row |= _tested(extra, after.rank - before.rank, largest)
    table = _table(
        f"Comparison of fits of {largest.design.response}",
        [(str(number), row) for number, row in enumerate(rows, start=1)],
        ["Res.Df", "RSS", "Df", "Sum Sq", "F value", "Pr(>F)"],
    )
    table.notes = [f"Model {number}: {fit.formula}" for number, fit in enumerate(fits, start=1)]
    return table


def _check_nested(small: Fit, large: Fit) -> None:
    """The test is valid only if the larger model can fit all that the smaller one can."""
    a, b = small.design, large.design
    both = f"{quoted(small.formula)} and {quoted(large.formula)}"
    if small.arithmetic != large.arithmetic:
        raise LinregError(f"{both} use different arithmetic. Fit them with the same.")
    if a.sample and b.sample:
        same_table = len(a.sample.naming) == len(b.sample.naming)
        rows = small.n == large.n and (not same_table or [*a.sample.rows] == [*b.sample.rows])
        response = rows and not any((a.sample.y - b.sample.y).numerators)
    else:
        rows, response = a.sums.raw == b.sums.raw, a.response_place == b.response_place
    if not response and (rows or a.response != b.response):
        raise LinregError(f"{both} have different responses. Fit both to the same one.")
    if not (rows and response):
        raise LinregError(
            f"{both} were fitted to different rows ({small.n} and {large.n} of them). "
            "Remove the rows with missing values first, and use one subset for both."
        )

    sums, order = a.sums, b.places + a.places
    if a.sample and b.sample:
        sums = SumsOfProducts.from_columns(b.names + a.names, b.sample.X + a.sample.X)
        order = list(range(1, len(order) + 1))
    together = LeastSquares(sums, order, response=0)
    if len(together.kept) > large.rank:  # a column of the smaller model added something new
        raise LinregError(
            f"{both} are not nested: the first is not a special case of the second, so no F test "
            "applies. Compare their aic instead."
        )


_USUAL = ["Df", "Sum Sq", "Mean Sq", "F value", "Pr(>F)"]


def _source(sum_of_squares: Number, df: Number) -> Row:
    return {"Df": df, "Sum Sq": sum_of_squares, "Mean Sq": ratio(sum_of_squares, df)}


def _tested(extra: Number, df: int, fit: Fit) -> Row:
    row = _source(extra, df)
    f = plain(ratio(row["Mean Sq"], fit.mse))
    return row | {"F value": f, "Pr(>F)": f_p_value(f, abs(df), fit.df_residual)}


def _testable(fit: Fit) -> Fit:
    if checked(fit).design.sums.n is None:
        raise LinregError("Tests need n, and only covariances were given. Give n as well.")
    return fit


def _table(title: str, rows: Sequence[tuple[str, Row]], columns: list[str]) -> Table:
    values = {name: [plain(row.get(name, math.nan)) for _, row in rows] for name in columns}
    table = Table(values, [label for label, _ in rows], title=title)
    table.undefined = ""
    return table
