"""Standard errors, t, p and intervals, for the coefficients and for a prediction."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from linreg.core import covariance, uncertainty
from linreg.core.any_number import sqrt
from linreg.core.weights import weighted_prediction_se
from linreg.data.table import Table, as_table
from linreg.errors import LinregError, counted
from linreg.model.confint import confint, critical_t
from linreg.model.fit import Fit
from linreg.model.predict import new_weights, predict
from linreg.precision import per_row
from linreg.precision.arithmetic import evaluate
from linreg.render.blocks import Block, Equation, Grid, Heading, Paragraph
from linreg.render.math import Math, name, symbol
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.equations import LISTED, Given, answer, b, defined, more, spoken, worked
from linreg.show.worked.fitted_equation import fitted_value, the_equation
from linreg.show.worked.overall import given, the_statistics, why_not
from linreg.show.worked.setting_up import assumed, possible_bias
from linreg.show.worked.solving import what_c_is
from linreg.show.worked.unequal import W, in_full, the_sandwich

WORKED = 3  # coefficients


def the_uncertainty(fit: Fit) -> Iterator[Block]:
    known = [j for j, value in enumerate(fit.coefficients.values()) if defined(value)]
    yield from the_tests(fit, known[-WORKED:], more(len(known), WORKED, "calculation"))
    if defined(fit.sigma):
        yield from coefficient_table(fit).blocks(most=LISTED)


def coefficient_table(fit: Fit) -> Table:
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


def the_tests(fit: Fit, columns: list[int], left_out: str = "") -> Iterator[Block]:
    if not defined(fit.sigma):
        yield Paragraph(f"There are no standard errors or tests. {why_not(fit)}")
        return
    mean = "b has the mean beta, the true coefficients"
    if fit._solution.aliased:
        mean = "each b averages its true coefficient plus its share, if any, of the aliased ones"
    yield Paragraph(what_c_is(fit))
    repeats = f"If the model's assumptions hold, then over repeats of the study {mean}."
    if cause := possible_bias(fit):
        repeats = f"Here {cause}, so b may be biased. What follows takes no account of that."
    if fit.robust:
        yield Paragraph(repeats)
        yield from the_sandwich(fit)
    else:
        yield Paragraph(f"{repeats} The covariance matrix of b is sigma^2 C.")
        yield Paragraph("So we estimate that matrix by MSE times C.")
    diagonal = f"the diagonal of {'V' if fit.robust else 'C'}"
    yield Paragraph(f"Each standard error comes from its own entry on {diagonal}.{left_out}")
    if fit._solution.SSE:
        follows = "t roughly follows" if fit.robust else "and the errors are normal, t follows"
        yield Paragraph(
            "t counts the standard errors between an estimate and 0. If what it estimates is 0, "
            f"{follows} Student's t with {_df(fit)}. {_critical(fit)}"
        )
        yield Paragraph("The p-value of a t is the area in both tails beyond it.")
    else:
        yield Paragraph(f"With standard errors of 0, t is not defined. {why_not(fit)}")
    for j in columns:
        yield from _one_test(fit, j)


def _one_test(fit: Fit, j: int) -> Iterator[Block]:
    column = fit.names[j]
    estimate = Given(b(column), fit._solution.b[j])
    se = Given(name("se")[column], fit.standard_errors[column])
    entry = fit._solution.unscaled_covariance.rows[j][j]
    if fit.robust:
        V_jj = Given(symbol("V")[column], in_full(fit, entry))
        yield worked(se.written, sqrt, V_jj, result=se.value)
    else:
        arguments = *given(fit, "MSE"), Given(symbol("C")[column], entry)
        yield worked(se.written, uncertainty.standard_error, *arguments, result=se.value)
    t = fit.t_values[column]
    if defined(t):
        yield worked(symbol("t")[column], uncertainty.t_statistic, estimate, se, result=t)
        limits = confint(fit).row(column)
        yield from _interval(fit, estimate, se, limits)
        has_zero = "includes" if limits["lower"] <= 0 <= limits["upper"] else "does not include"
        p = p_value(fit.p_values[column])
        yield Paragraph(f"For {column}, the p-value is {p}, and the interval {has_zero} 0.")
    elif fit._solution.SSE:
        yield Paragraph(f"{column} rests only on rows whose residuals are 0, so it has no test.")


def the_prediction(fit: Fit, at: Any) -> Iterator[Block]:
    table = as_table(at)
    if len(table) != 1:
        raise LinregError(
            f"at has {len(table)} rows. Give one, such as {{'x': 2}}, or use predict."
        )
    result = predict(fit, table)
    if not defined(result["fit"][0]):
        raise LinregError(f"There is no prediction to explain. {' '.join(result.notes)} Change at.")
    X, _, _ = fit._design.encode(table)
    yield from the_equation(fit)
    values = [
        [fit.names[j], spoken(X[j].values(fit.arithmetic)[0], 15)] for j in fit._solution.kept
    ]
    title = "The new row of X, which we call a." + more(len(values), LISTED, "column")
    yield Grid(["", "a"], values[:LISTED], title)
    yield fitted_value(fit, X)
    yield from map(Paragraph, result.notes)
    if not defined(fit.sigma):
        yield Paragraph(f"There are no intervals. {why_not(fit)}")
        return

    yield Heading("What the intervals need")
    yield from the_statistics(fit, ["df_residual"] if fit.robust else ["df_residual", "mse"])
    yield Paragraph(what_c_is(fit))
    (h,) = per_row.variance_factors(fit._solution.unscaled_covariance, X).values(fit.arithmetic)
    if fit.robust:
        yield from the_sandwich(fit)
        yield Paragraph("We estimate the variance of the fitted value from V.")
        factor = Given(name("variance"), in_full(fit, h))
        formula: Callable[..., Any] = sqrt
        arguments = [factor]
    else:
        leverage = "leverage" if fit.weights is None else "leverage per unit of weight"
        yield Paragraph(
            f"The fitted value has the variance sigma^2 h. We call h the row's {leverage}."
        )
        factor = Given(symbol("h"), h)
        formula, arguments = uncertainty.standard_error, [*given(fit, "MSE"), factor]
    in_symbols = symbol("a'") @ symbol("V" if fit.robust else "C") @ symbol("a")
    yield Equation(factor.written, in_symbols, *answer(factor.value))
    yield Paragraph(_critical(fit))
    estimate = Given(name("fitted"), per_row.fitted(fit._solution.b, X).values(fit.arithmetic)[0])

    def interval(kind: str, formula: Callable[..., Any], *arguments: Given) -> Iterator[Block]:
        se = Given(name("se"), evaluate(formula, *(argument.value for argument in arguments)))
        yield worked(se.written, formula, *arguments, result=se.value)
        limits = predict(fit, table, kind)
        yield from _interval(fit, estimate, se, {side: limits[side][0] for side in limits})
        yield from (Paragraph(note) for note in limits.notes if note not in result.notes)

    yield Heading("The 95% confidence interval")
    yield Paragraph(f"This is for the mean {fit.response} of all rows like this one.")
    yield from interval("confidence", formula, *arguments)
    if reason := _why_no_prediction_interval(fit, table):
        yield Paragraph(f"There is no prediction interval. {reason}")
        yield Paragraph(assumed(fit))
        return
    yield Heading("The 95% prediction interval")
    yield Paragraph("This is for one new row, so it allows for that row's own error too.")
    if (weights := new_weights(fit, table, None)) is None:
        yield from interval("prediction", covariance.prediction_se, *arguments)
    else:
        w = Given(W, weights.column.values(fit.arithmetic)[0])
        yield Paragraph(f"Its weight is {spoken(w.value)}. Its error has the variance sigma^2 / w.")
        yield from interval("prediction", weighted_prediction_se, *arguments, w)
    yield Paragraph(f"{assumed(fit)} A prediction interval needs that however many rows there are.")


def _why_no_prediction_interval(fit: Fit, table: Table) -> str:
    if fit.robust:
        return "It needs the variance of the new row's own error, and robust errors give none."
    with suppress(LinregError):  # the weight cannot be worked out, or is negative
        if fit.weights is None or defined(predict(fit, table, "prediction")["lower"][0]):
            return ""
    return (
        "It needs a positive weight for the new row, and the fit's weights do not give one there. "
        'Give it yourself, as in predict(fit, new, "prediction", weights=2).'
    )


def _df(fit: Fit) -> str:
    return f"{counted(fit.df_residual, 'degree')} of freedom"


def _critical(fit: Fit) -> str:
    return (
        f"The middle 95% of Student's t lies within {rounded(critical_t(fit, 0.95))} of 0. If the "
        "assumptions hold, an interval that reaches so many standard errors each way covers its "
        f"target in {'about ' if fit.robust else ''}95% of studies."
    )


def _interval(fit: Fit, estimate: Given, se: Given, limits: dict[str, float]) -> Iterator[Block]:
    def lower(*arguments: Math) -> Any:
        return uncertainty.interval(*arguments)[0]

    def upper(*arguments: Math) -> Any:
        return uncertainty.interval(*arguments)[1]

    t = Given(symbol("t")["95%"], critical_t(fit, 0.95))
    yield worked(name("lower"), lower, estimate, t, se, result=limits["lower"])
    yield worked(name("upper"), upper, estimate, t, se, result=limits["upper"])
