"""Charts of residuals: R's four diagnostic plots (slides 24, 25) and added-variable plots."""

import heapq
import math
from collections.abc import Sequence
from statistics import NormalDist

from linreg.data.table import Table
from linreg.model.fit import Fit
from linreg.model.partial import partial_regression
from linreg.render.chart import GREY, Chart, Point, colour
from linreg.render.numbers import rounded

NAMED = 3  # how many extreme rows are labelled
STANDARDIZED = "Standardized residuals"


def residuals(table: Table) -> Chart:
    chart, fitted = Chart("Residuals against fitted", "Fitted values", "Residuals"), table["fitted"]
    chart.line([(min(fitted), 0), (max(fitted), 0)], GREY, 1)
    return _scatter(chart, fitted, table["residual"], table.row_names, table["residual"])


def qq(table: Table) -> Chart:
    chart = Chart("Normal Q-Q", "Theoretical quantiles", STANDARDIZED)
    r = table["standardized"]
    order = sorted((i for i, value in enumerate(r) if value == value), key=r.__getitem__)
    quantiles, inv_cdf = [math.nan] * len(r), NormalDist().inv_cdf
    a = 3 / 8 if len(order) <= 10 else 1 / 2  # R's choice of plotting positions
    for rank, i in enumerate(order, start=1):
        quantiles[i] = inv_cdf((rank - a) / (len(order) + 1 - 2 * a))
    chart.line([(quantiles[i], quantiles[i]) for i in order[:1] + order[-1:]], GREY, 1)
    return _scatter(chart, quantiles, r, table.row_names, r)


def scale_location(table: Table) -> Chart:
    chart = Chart("Scale-location", "Fitted values", "sqrt |standardized residuals|")
    roots = [math.sqrt(abs(r)) for r in table["standardized"]]
    return _scatter(chart, table["fitted"], roots, table.row_names, roots)


def leverage(table: Table) -> Chart:
    chart, h = Chart("Residuals against leverage", "Leverage", STANDARDIZED), table["leverage"]
    chart.line([(0, 0), (max(h), 0)], GREY, 1)
    chart.caption = "Named by Cook's distance."
    return _scatter(chart, h, table["standardized"], table.row_names, table["cooks_distance"])


def added_variable(fit: Fit, name: str) -> Chart:
    part = partial_regression(fit, name)
    x, y, slope = part.x_residuals, part.y_residuals, part.partial
    after = ", after the others"
    chart = Chart(f"Added variable: {name}", name + after, fit.design.response + after)
    ends: list[Point] = [(end, slope * end) for end in (min(x), max(x))]
    chart.line(ends, colour(1), legend=f"slope {rounded(float(slope), 4)}")
    return _scatter(chart, x, y, fit.sample.row_names, fit.residuals)


def _scatter(
    chart: Chart, x: Sequence[float], y: Sequence[float], names: list[str], sizes: Sequence[float]
) -> Chart:
    """The points, with names on those of the largest size."""
    chart.points(zip(x, y, strict=True))
    candidates = (i for i, size in enumerate(sizes) if abs(size) > 0)
    for i in heapq.nlargest(NAMED, candidates, key=lambda i: abs(sizes[i])):
        chart.text((x[i], y[i]), names[i])
    if undefined := sum(value != value for value in y):
        chart.caption = f"Not drawn: {undefined:,} with leverage 1, or with no error to scale by."
    return chart
