"""Step 6: the inverse, standard errors, t, p and intervals."""

from collections.abc import Iterator

from linreg.data.table import Table
from linreg.model.fit import Fit
from linreg.model.intervals import confint, critical_t
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import name, root, symbol
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.board import (
    DIGITS,
    LISTED,
    SHOWN,
    b,
    defined,
    matrix,
    more,
    shown,
    signed_sum,
    total,
    worked,
)
from linreg.show.worked.overall import MSE, why_not

WORKED = 3  # coefficients


def the_uncertainty(fit: Fit) -> Iterator[Block]:
    if not defined(fit.sigma):
        yield Paragraph(f"There are no standard errors or tests. {why_not(fit)}")
        return
    known = [j for j, value in enumerate(fit.coefficients.values()) if defined(value)]
    yield Paragraph(
        "The coefficients have covariance MSE times C, where C is the inverse of X'X. The "
        "elimination has already done the work. What is left of each column is a weighted sum of "
        "the original columns. An entry of C adds up products of those weights, over the pivots."
        + (" Aliased columns are left out." if fit.solution.aliased else "")
        + more(len(known), WORKED, "coefficients' calculations")
    )
    if fit.rank <= SHOWN and fit.design.sums.has_means:
        yield from (_leftover(fit, k) for k in fit.solution.kept)
    if which := known[:SHOWN]:
        size = range(which[-1] + 1)
        C = [[fit.solution.inverse_entry(i, j) if i in which else 0 for j in size] for i in size]
        yield matrix("C", fit, C, which, DIGITS + 1)
    for j in known[-WORKED:]:
        yield from one_test(fit, j)
    limits = confint(fit)
    columns = {
        "Estimate": fit.coefficients.values(),
        "Std. Error": fit.standard_errors.values(),
        "t value": fit.t_values.values(),
        "Pr(>|t|)": fit.p_values.values(),
        "lower 95%": limits["lower"],
        "upper 95%": limits["upper"],
    }
    table = Table({title: list(map(float, values)) for title, values in columns.items()}, fit.names)
    yield from table.blocks(most=LISTED)


def _leftover(fit: Fit, k: int) -> Block:
    weights = fit.solution.leftover(k)
    terms = [(weights[j], fit.design.multiplier(j)) for j in reversed(range(k + 1)) if weights[j]]
    return Equation(name("leftover")[fit.names[k]], signed_sum(terms))


def one_test(fit: Fit, j: int) -> Iterator[Block]:
    column, solution = fit.names[j], fit.solution
    estimate, error, t = (d[column] for d in (fit.coefficients, fit.standard_errors, fit.t_values))
    c, se, entry = symbol("C")[column], name("se")[column], solution.inverse_entry(j, j)
    weights = {k: solution.leftover(k)[j] for k in solution.kept if k >= j}
    formula = name("sum")(name("weight") ** 2 / name("pivot"))
    if len(weights) <= SHOWN:
        pivots = solution.pivots
        yield worked(
            c, formula, lambda n: total(n(w) ** 2 / n(pivots[k]) for k, w in weights.items()), entry
        )
    else:
        yield Equation(c, formula, shown(entry))
    yield worked(se, root(MSE * c), lambda n: root(n(fit.mse) * n(entry)), error)
    if not defined(t):
        yield Paragraph(f"With a standard error of 0, t is not defined. {why_not(fit)}")
        return
    yield worked(symbol("t")[column], b(column) / se, lambda n: n(estimate) / n(error), t)
    q, limits, cut = critical_t(fit, 0.95), confint(fit).row(column), symbol("t")["95%"]
    yield Paragraph(
        f"If the true coefficient were 0, t would follow Student's t with {fit.df_residual} "
        f"degrees of freedom. The area in its two tails, beyond {rounded(abs(t))} on either side, "
        f"is the p-value: {p_value(fit.p_values[column])}. The middle 95% of that distribution "
        f"lies within {rounded(q)} of 0."
    )
    lower, upper = limits["lower"], limits["upper"]
    yield worked(
        name("lower"), b(column) - cut * se, lambda n: n(estimate) - n(q) * n(error), lower
    )
    yield worked(
        name("upper"), b(column) + cut * se, lambda n: n(estimate) + n(q) * n(error), upper
    )
    yield Paragraph(
        "Intervals made this way hold the true coefficient in 95% of samples, if the model is "
        f"right. This one {'includes' if lower <= 0 <= upper else 'does not include'} 0."
    )
