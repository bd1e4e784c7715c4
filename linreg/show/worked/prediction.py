"""A prediction at one new row, with its confidence and prediction intervals.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

The new row's values in the columns of X are called a. The variance of its fitted value is estimated
by MSE times h, a number that grows as the row gets further from the data.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from linreg.core.any_number import sqrt
from linreg.core.covariance import prediction_se
from linreg.core.uncertainty import standard_error
from linreg.core.weights import weighted_prediction_se
from linreg.data.table import Table, as_table
from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.model.predict import new_weights, predict
from linreg.precision import per_row
from linreg.precision.arithmetic import evaluate
from linreg.precision.column import Column
from linreg.render.blocks import Block, Equation, Grid, Heading, Paragraph
from linreg.render.math import name, symbol
from linreg.show.worked.equations import (
    LISTED,
    Given,
    answer,
    as_text,
    defined,
    omitted,
    quantities,
    worked,
)
from linreg.show.worked.fit_statistics import explain_statistics, why_undefined
from linreg.show.worked.fitted_equation import explain_equation, fitted_value
from linreg.show.worked.model import assumptions_in_brief
from linreg.show.worked.normal_equations import definition_of_c
from linreg.show.worked.robust import explain_sandwich, times_mse
from linreg.show.worked.t_tests import describe_critical_t, interval_limits
from linreg.show.worked.weights import W


def explain_prediction(fit: Fit, at: Any) -> Iterator[Block]:
    """Work out the fitted value at one new row, and its confidence and prediction intervals."""
    table = as_table(at)
    if len(table) != 1:
        raise LinregError(
            f"at has {len(table)} rows. Give one, such as {{'x': 2}}, or use predict."
        )
    result = predict(fit, table)
    if not defined(result["fit"][0]):
        raise LinregError(f"There is no prediction to explain. {' '.join(result.notes)} Change at.")
    X, _, _ = fit._design.encode(table)
    yield from explain_equation(fit)
    a = [[fit.names[j], as_text(X[j].values(fit.arithmetic)[0], 15)] for j in fit._solution.kept]
    title = "The new row of X, which we call a." + omitted(len(a), LISTED, "column")
    yield Grid(["", "a"], a[:LISTED], title)
    yield fitted_value(fit, X)
    yield from map(Paragraph, result.notes)
    if defined(fit.sigma):
        yield from _intervals(fit, table, X, result.notes)
    else:
        yield Paragraph(f"There are no intervals. {why_undefined(fit)}")


def _intervals(fit: Fit, table: Table, X: list[Column], said: list[str]) -> Iterator[Block]:
    """Work out both intervals at the one row of `table`, whose values in the model are `X`.

    `said` has the notes that are already shown, which are not repeated.
    """
    (fitted,) = per_row.fitted(fit._solution.b, X).values(fit.arithmetic)
    (h,) = per_row.variance_factors(fit._solution.unscaled_covariance, X).values(fit.arithmetic)
    if fit.robust:
        arguments = [Given(name("variance"), times_mse(fit, h))]
    else:
        arguments = [*quantities(fit, "MSE"), Given(symbol("h"), h)]

    def interval(kind: str, se_formula: Callable[..., Any], *given: Given) -> Iterator[Block]:
        """Work out a standard error by `se_formula`, and then the limits of this `kind`."""
        se = Given(name("se"), evaluate(se_formula, *(each.value for each in given)))
        yield worked(se.written, se_formula, *given, result=se.value)
        limits = predict(fit, table, kind)
        ends = {side: limits[side][0] for side in limits}
        yield from interval_limits(fit, Given(name("fitted"), fitted), se, ends)
        yield from (Paragraph(note) for note in limits.notes if note not in said)

    yield from _what_intervals_need(fit, arguments[-1])
    yield Heading("The 95% confidence interval")
    yield Paragraph(f"This is for the mean {fit.response} of all rows like this one.")
    yield from interval("confidence", sqrt if fit.robust else standard_error, *arguments)
    assumptions = assumptions_in_brief(fit)
    if reason := _why_no_prediction_interval(fit, table):
        yield Paragraph(f"There is no prediction interval. {reason}")
        yield Paragraph(assumptions)
        return
    yield Heading("The 95% prediction interval")
    yield Paragraph("This is for one new row, so it allows for that row's own error too.")
    if (weights := new_weights(fit, table, None)) is None:
        yield from interval("prediction", prediction_se, *arguments)
    else:
        (w,) = weights.column.values(fit.arithmetic)
        yield Paragraph(f"Its weight is {as_text(w)}. Its error has the variance sigma^2 / w.")
        yield from interval("prediction", weighted_prediction_se, *arguments, Given(W, w))
    yield Paragraph(f"{assumptions} A prediction interval needs that however many rows there are.")


def _what_intervals_need(fit: Fit, spread: Given) -> Iterator[Block]:
    """Show df, MSE, the critical t and `spread`, from which the standard errors are made.

    `spread` is h or, with robust errors, the variance of the fitted value itself.
    """
    yield Heading("What the intervals need")
    yield from explain_statistics(fit, ["df_residual"] if fit.robust else ["df_residual", "mse"])
    yield Paragraph(definition_of_c(fit))
    if fit.robust:
        yield from explain_sandwich(fit)
        yield Paragraph("We estimate the variance of the fitted value from V.")
    else:
        h = "leverage" if fit.weights is None else "leverage per unit of weight"
        yield Paragraph(f"The fitted value has the variance sigma^2 h. We call h the row's {h}.")
    product = symbol("a'") @ symbol("V" if fit.robust else "C") @ symbol("a")
    yield Equation(spread.written, product, *answer(spread.value))
    yield Paragraph(describe_critical_t(fit))


def _why_no_prediction_interval(fit: Fit, table: Table) -> str:
    """The reason that this row has no prediction interval, or "" if it has one."""
    if fit.robust:
        return "It needs the variance of the new row's own error, and robust errors give none."
    with suppress(LinregError):  # the weight cannot be worked out, or is negative
        if fit.weights is None or defined(predict(fit, table, "prediction")["lower"][0]):
            return ""
    return (
        "It needs a positive weight for the new row, and the fit's weights do not give one there. "
        'Give it yourself, as in predict(fit, new, "prediction", weights=2).'
    )
