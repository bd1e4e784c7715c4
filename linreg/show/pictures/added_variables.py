"""One predictor at a time, after allowing for the others: added-variable and partial residuals.

A term is a tuple of predictors: (x,) for x alone, and (x, z) for the interaction x:z. A column is
aliased if it is a combination of earlier ones. The others are `kept`.
"""

import math
from statistics import fmean

from linreg.core.influence import deleted_residual
from linreg.core.residuals import partial_residuals
from linreg.core.weights import weighted
from linreg.data.table import Table
from linreg.errors import LinregError, listing, quoted
from linreg.model.diagnostics import diagnostics
from linreg.model.fit import Fit
from linreg.model.model_matrix import model_matrix
from linreg.model.partial_regression import partial_regression
from linreg.render.chart import GREY, Chart, colour
from linreg.render.numbers import rounded
from linreg.show.pictures.marks import (
    MOST_BOXES,
    draw_against,
    draw_rows,
    panels,
    subsample,
)
from linreg.show.pictures.predictors import coefficients_to_draw, fitted_series, source_columns
from linreg.show.pictures.series import Series, series_of


def added_variables(fit: Fit, about: str | None) -> list[Chart]:
    """An added-variable plot for each slope, or for the coefficient `about`."""
    names = coefficients_to_draw(fit, about)
    leverage = diagnostics(fit)["leverage"]
    return panels(names, lambda name: _added_variable(fit, name, leverage))


def _added_variable(fit: Fit, name: str, leverage: list[float]) -> Chart:
    """A chart of y's residuals against column `name`'s, each from a fit on the other columns.

    The rows that pull most on the slope are named. A row's pull is its x times its deleted
    residual, which is its error in a fit without it. The row furthest along can pull the line to
    itself, so it is always named.
    """
    result = partial_regression(fit, name)
    x, y, slope = result.x_residuals, result.y_residuals, result.partial
    after = ", after the others" if fit.rank > 1 else ""
    chart = Chart(f"Added variable: {name}", name + after, fit.response + after)
    ends = [(end, slope * end) for end in (min(x), max(x))]
    chart.line(ends, colour(1), legend=f"slope {rounded(float(slope), 4)}")
    furthest = max(range(len(x)), key=lambda i: abs(x[i]))
    rows = zip(x, fit.residuals, leverage, strict=True)
    pulls = [x_i * deleted_residual(e, h) if h < 1 else 0 for x_i, e, h in rows]
    if fit._w is not None:
        pulls = weighted(fit._w.floats(), pulls)
        chart.note("The line is a weighted fit, so the points do not all count alike.")
    pulls[furthest] = math.inf
    draw_rows(chart, x, y, fit.row_names, pulls)
    chart.note("Named: the row furthest left or right, then by pull on the slope.")
    return chart


def partial_residual_plots(fit: Fit, about: str | None) -> list[Chart]:
    """A plot for each predictor, or for `about`. One in an interaction has no single effect."""
    design = fit._design
    # The predictors that are in an interaction, in order and each once.
    interacting = dict.fromkeys(name for term in design.terms if len(term) > 1 for name in term)
    names = _choose(fit, [name for name in design.predictors if name not in interacting], about)
    crowded = [name for name in names if len(design.levels.get(name, [])) > MOST_BOXES]
    names = [name for name in names if name not in crowded] or names  # all crowded: refused below

    X = model_matrix(fit)
    charts = panels(names, lambda name: _partial_residual(fit, name, X))
    if interacting and about is None:
        charts[-1].note(f"Not drawn, since they are in interactions: {listing(interacting)}.")
    if crowded:
        charts[-1].note(f"Not drawn, since they have over {MOST_BOXES} levels: {listing(crowded)}.")
    return charts


def _choose(fit: Fit, names: list[str], about: str | None) -> list[str]:
    """The predictors to draw, out of `names`: all of them if `about` is None.

    Otherwise it is `about` itself, or else those that are made from the column `about` alone.
    """
    need = "Partial residuals need a predictor that is in no interaction"
    if not names:
        raise LinregError(f"{need}. Use 'added-variable'.")
    if about is None:
        return names
    if about in names:
        return [about]
    chosen = [name for name in names if source_columns(fit, [name]) == [about]]
    if not chosen:
        raise LinregError(f"{need}, and {quoted(about)} is not one. Choose from {listing(names)}.")
    return chosen


def _partial_residual(fit: Fit, name: str, X: Table) -> Chart:
    """A chart of the residuals plus the effect of the predictor `name`.

    The effect is that of its columns of X, without any aliased ones. As in R, they are centred.
    """
    columns = [fit.names[j] for j in fit._design.terms[(name,)] if j in fit._solution.kept]
    e = y = list(map(float, fit.residuals))  # e stays, and y gains each column's effect in turn
    for column in columns:
        centre = fmean(X[column]) if fit.has_intercept else 0
        y = partial_residuals(y, float(fit.coefficients[column]), [a - centre for a in X[column]])
    effect = [partial - residual for partial, residual in zip(y, e, strict=True)]

    x = _x_values(fit, name, effect)
    chart = Chart(f"Partial residuals: {name}", x.name, f"Partial residuals of {fit.response}")
    if x.levels is None and columns:
        curve = sorted(dict(zip(x.values, effect, strict=True)).items())  # one point for each x
        chart.line(subsample(curve), GREY, 1.6, "fitted term", dashed=True)
    draw_against(chart, x, y, fit.row_names, importance=e)
    if not columns:
        chart.note("This predictor is aliased, so these are the plain residuals.")
    if siblings := _siblings(fit, name):
        chart.note(f"This is one term of an effect. The rest is in {listing(siblings)}.")
    return chart


def _siblings(fit: Fit, name: str) -> list[str]:
    """The other predictors that share at least one column with this one: I(x^2) for x."""
    own = set(source_columns(fit, [name]))
    others = [other for other in fit._design.predictors if other != name]
    return [other for other in others if own.intersection(source_columns(fit, [other]))]


def _x_values(fit: Fit, name: str, effect: list[float]) -> Series:
    """What to draw against: the predictor, or the x of poly(x, 2), or else the fitted effect."""
    sample, columns = fit._sample, source_columns(fit, [name])
    if not isinstance(sample.values[name], list):  # poly(x, 2) is a list of two variables
        return fitted_series(fit, name)
    if len(columns) == 1:
        return series_of(sample.table, columns[0], sample.columns[columns[0]], sample.positions)
    return Series(f"Fitted effect of {name}", effect)
