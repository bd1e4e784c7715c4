"""One predictor at a time, after allowing for the others: added-variable and partial residuals."""

import math
from statistics import fmean

from linreg.core.influence import deleted_residual
from linreg.core.residuals import partial_residuals
from linreg.core.weights import weighted
from linreg.errors import LinregError, listing, quoted
from linreg.model.diagnostics import diagnostics
from linreg.model.fit import Fit
from linreg.model.model_matrix import model_matrix
from linreg.model.partial_regression import partial_regression
from linreg.render.chart import GREY, Chart, colour
from linreg.render.numbers import rounded
from linreg.show.pictures.marks import MOST_BOXES, draw_against, draw_rows
from linreg.show.pictures.series import Series, series_of
from linreg.show.pictures.surfaces import a_few_of, sources

MOST_PANELS = 12


def added_variables(fit: Fit, names: list[str]) -> list[Chart]:
    leverage = diagnostics(fit)["leverage"]
    charts = [_added_variable(fit, name, leverage) for name in names[:MOST_PANELS]]
    count_the_rest(charts, names)
    return charts


def _added_variable(fit: Fit, name: str, leverage: list[float]) -> Chart:
    """Leaving a row out moves the slope in proportion to its x times its deleted residual.

    The row furthest along can pull the line to itself, so it is named whatever its residual.
    """
    part = partial_regression(fit, name)
    x, y, slope = part.x_residuals, part.y_residuals, part.partial
    after = ", after the others" if fit.rank > 1 else ""
    chart = Chart(f"Added variable: {name}", name + after, fit.response + after)
    ends = [(end, slope * end) for end in (min(x), max(x))]
    chart.line(ends, colour(1), legend=f"slope {rounded(float(slope), 4)}")
    furthest = max(range(len(x)), key=lambda i: abs(x[i]))
    rows = zip(x, fit.residuals, leverage, strict=True)
    sizes = [a * deleted_residual(e, h) if h < 1 else 0 for a, e, h in rows]
    if fit._w is not None:
        sizes = weighted(fit._w.floats(), sizes)
        chart.note("The line is a weighted fit, so the points do not all count alike.")
    sizes[furthest] = math.inf
    draw_rows(chart, x, y, fit.row_names, sizes)
    chart.note("Named: the row furthest left or right, then by pull on the slope.")
    return chart


def partial_residual_plots(fit: Fit, about: str | None) -> list[Chart]:
    """A predictor that is in an interaction has no one effect, so it has no such plot."""
    interacting = dict.fromkeys(
        name for term in fit._design.terms if len(term) > 1 for name in term
    )
    names = [name for name in fit._design.predictors if name not in interacting]
    if not names:
        raise LinregError(
            "Partial residuals need a predictor that is in no interaction. Use 'added-variable'."
        )
    if about is not None:
        chosen = [name for name in names if name == about]
        chosen = chosen or [name for name in names if sources(fit, [name]) == [about]]
        if not chosen:
            raise LinregError(
                "Partial residuals need a predictor that is in no interaction, and "
                f"{quoted(about)} is not one. Choose from {listing(names)}."
            )
        names = chosen
    crowded = [name for name in names if len(fit._design.levels.get(name, [])) > MOST_BOXES]
    names = [name for name in names if name not in crowded] or names

    X = model_matrix(fit)
    charts = []
    for name in names[:MOST_PANELS]:
        kept = [fit.names[j] for j in fit._design.terms[(name,)] if j in fit._solution.kept]
        charts.append(_partial_residual(fit, name, {column: X[column] for column in kept}))
    count_the_rest(charts, names)
    if interacting and about is None:
        charts[-1].note(f"Not drawn, since they are in interactions: {listing(interacting)}.")
    if crowded:
        charts[-1].note(f"Not drawn, since they have over {MOST_BOXES} levels: {listing(crowded)}.")
    return charts


def _partial_residual(fit: Fit, name: str, columns: dict[str, list[float]]) -> Chart:
    """The residuals, with this predictor's columns added back. As in R, those are centred."""
    e = y = list(map(float, fit.residuals))
    for column, values in columns.items():
        centre = fmean(values) if fit.has_intercept else 0
        y = partial_residuals(y, float(fit.coefficients[column]), [a - centre for a in values])
    effect = [partial - residual for partial, residual in zip(y, e, strict=True)]

    x = _horizontal(fit, name, effect)
    chart = Chart(f"Partial residuals: {name}", x.name, f"Partial residuals of {fit.response}")
    if x.levels is None and columns:
        curve = sorted(dict(zip(x.values, effect, strict=True)).items())
        chart.line(a_few_of(curve), GREY, 1.6, "fitted term", dashed=True)
    draw_against(chart, x, y, fit.row_names, e)
    if not columns:
        chart.note("This predictor is aliased, so these are the plain residuals.")
    if siblings := _siblings(fit, name):
        chart.note(f"This is one term of an effect. The rest is in {listing(siblings)}.")
    return chart


def _siblings(fit: Fit, name: str) -> list[str]:
    """The other predictors that are made from the same columns, as I(x^2) is from x."""
    own = set(sources(fit, [name]))
    others = [other for other in fit._design.predictors if other != name]
    return [other for other in others if own.intersection(sources(fit, [other]))]


def _horizontal(fit: Fit, name: str, effect: list[float]) -> Series:
    """The predictor. For poly(x, 2), which has several columns, it is x."""
    sample, variable = fit._sample, fit._sample.values[name]
    if not isinstance(variable, list):
        return series_of(sample.table, name, variable, sample.positions)
    columns = sources(fit, [name])
    if len(columns) == 1:
        return series_of(sample.table, columns[0], sample.columns[columns[0]], sample.positions)
    return Series(f"Fitted effect of {name}", effect)


def count_the_rest(charts: list[Chart], names: list[str]) -> None:
    if len(names) > len(charts):
        charts[-1].note(f"Not drawn: {len(names) - len(charts)} more. Pick one with about.")
