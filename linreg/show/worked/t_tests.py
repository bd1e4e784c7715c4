"""Each coefficient's standard error, t, p-value and confidence interval.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

C is a square table with a row for each coefficient. Coefficient j's variance is estimated by MSE
times C[j][j] or, with robust errors, by V[j][j] of another such table, V.
"""

from collections.abc import Iterator

from linreg.core.any_number import sqrt
from linreg.core.uncertainty import interval, standard_error, t_statistic
from linreg.data.table import Table
from linreg.errors import counted
from linreg.model.confint import confint, critical_t
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Paragraph
from linreg.render.math import name, symbol
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.equations import LISTED, Given, b, defined, omitted, quantities, worked
from linreg.show.worked.fit_statistics import why_undefined
from linreg.show.worked.model import possible_bias
from linreg.show.worked.normal_equations import definition_of_c
from linreg.show.worked.robust import explain_sandwich, times_mse

WORKED = 3  # how many coefficients' tests are worked out


def explain_uncertainty(fit: Fit) -> Iterator[Block]:
    """Work out the last few coefficients' tests, and show the table of them all."""
    known = [j for j, value in enumerate(fit.coefficients.values()) if defined(value)]
    yield from explain_t_tests(fit, known[-WORKED:], omitted(len(known), WORKED, "calculation"))
    if defined(fit.sigma):
        yield from coefficient_table(fit).blocks(most=LISTED)


def coefficient_table(fit: Fit) -> Table:
    """Each coefficient's estimate, standard error, t, p-value and 95% interval."""
    limits = confint(fit)
    columns = {
        "Estimate": fit.coefficients.values(),
        "Std. Error": fit.standard_errors.values(),
        "t value": fit.t_values.values(),
        "Pr(>|t|)": fit.p_values.values(),
        "lower 95%": limits["lower"],
        "upper 95%": limits["upper"],
    }
    return Table({title: list(map(float, values)) for title, values in columns.items()}, fit.names)


def explain_t_tests(fit: Fit, columns: list[int], left_out: str = "") -> Iterator[Block]:
    """Explain the t test, and work it out for these columns. `left_out` is a note on the rest."""
    if not defined(fit.sigma):
        yield Paragraph(f"There are no standard errors or tests. {why_undefined(fit)}")
        return
    mean = "b has the mean beta, the true coefficients"
    if fit._solution.aliased:
        mean = "each b averages its true coefficient plus its share, if any, of the aliased ones"
    yield Paragraph(definition_of_c(fit))
    repeats = f"If the model's assumptions hold, then over repeats of the study {mean}."
    if cause := possible_bias(fit):
        repeats = f"Here {cause}, so b may be biased. What follows takes no account of that."
    if fit.robust:
        yield Paragraph(repeats)
        yield from explain_sandwich(fit)
    else:
        yield Paragraph(f"{repeats} The covariance matrix of b is sigma^2 C.")
        yield Paragraph("So we estimate that matrix by MSE times C.")
    diagonal = f"the diagonal of {'V' if fit.robust else 'C'}"
    yield Paragraph(f"Each standard error comes from its own entry on {diagonal}.{left_out}")
    if fit._solution.SSE:
        follows = "t roughly follows" if fit.robust else "and the errors are normal, t follows"
        df = f"{counted(fit.df_residual, 'degree')} of freedom"
        yield Paragraph(
            "t counts the standard errors between an estimate and 0. If what it estimates is 0, "
            f"{follows} Student's t with {df}. {describe_critical_t(fit)}"
        )
        yield Paragraph("The p-value of a t is the area in both tails beyond it.")
    else:
        yield Paragraph(f"With standard errors of 0, t is not defined. {why_undefined(fit)}")
    for j in columns:
        yield from _one_test(fit, j)


def _one_test(fit: Fit, j: int) -> Iterator[Block]:
    """Work out coefficient j's standard error, t and interval."""
    column = fit.names[j]
    estimate = Given(b(column), fit._solution.b[j])
    se = Given(name("se")[column], fit.standard_errors[column])
    entry = fit._solution.unscaled_covariance.rows[j][j]
    if fit.robust:
        V_jj = Given(symbol("V")[column], times_mse(fit, entry))
        yield worked(se.written, sqrt, V_jj, result=se.value)
    else:
        arguments = *quantities(fit, "MSE"), Given(symbol("C")[column], entry)
        yield worked(se.written, standard_error, *arguments, result=se.value)
    t = fit.t_values[column]
    if defined(t):
        yield worked(symbol("t")[column], t_statistic, estimate, se, result=t)
        limits = confint(fit).row(column)
        yield from interval_limits(fit, estimate, se, limits)
        has_zero = "includes" if limits["lower"] <= 0 <= limits["upper"] else "does not include"
        p = p_value(fit.p_values[column])
        yield Paragraph(f"For {column}, the p-value is {p}, and the interval {has_zero} 0.")
    elif fit._solution.SSE:
        yield Paragraph(f"{column} rests only on rows whose residuals are 0, so it has no test.")


def describe_critical_t(fit: Fit) -> str:
    """Two sentences on the t that makes a 95% interval."""
    return (
        f"The middle 95% of Student's t lies within {rounded(critical_t(fit, 0.95))} of 0. If the "
        "assumptions hold, an interval that reaches so many standard errors each way covers its "
        f"target in {'about ' if fit.robust else ''}95% of studies."
    )


def interval_limits(fit: Fit, estimate: Given, se: Given, limits: dict[str, float]) -> list[Block]:
    """The equations for both limits of a 95% interval. `limits` has their "lower" and "upper"."""
    given = estimate, Given(symbol("t")["95%"], critical_t(fit, 0.95)), se
    return [
        worked(name("lower"), lambda *x: interval(*x)[0], *given, result=limits["lower"]),
        worked(name("upper"), lambda *x: interval(*x)[1], *given, result=limits["upper"]),
    ]
