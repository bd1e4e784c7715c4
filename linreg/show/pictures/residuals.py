"""The diagnostic charts: is the model right, and which rows matter? (Slides 24, 25 and 37.)

A Series is a column's name and its value in each row. A factor is a column of groups, called its
levels; for a column of numbers, `levels` is None.
"""

import math
from statistics import NormalDist

from linreg.core.influence import mean_leverage, residual_at_distance
from linreg.core.quantiles import plotting_positions, quartile_line
from linreg.errors import LinregError, quoted
from linreg.model.diagnostics import dfbetas, diagnostics
from linreg.model.fit import Fit
from linreg.model.model_matrix import model_matrix
from linreg.render.chart import GREY, Chart
from linreg.show.pictures.marks import (
    MOST_STEMS,
    draw_against,
    draw_horizontal,
    draw_rows,
    draw_smooth,
    panels,
)
from linreg.show.pictures.predictors import fitted_series
from linreg.show.pictures.series import Series, read

STANDARDIZED = "Standardized residuals"
CONTOURS = {0.5: "left", 1: "right"}  # each Cook's distance, and the side on which it is written


def _x_values(fit: Fit, about: str | None) -> Series:
    """What to draw residuals against: the fitted values, or whatever `about` names."""
    sample = fit._sample
    if about is None:
        return Series("Fitted values", list(map(float, fit.fitted)))
    if about in sample.values and not isinstance(sample.values[about], list):
        return fitted_series(fit, about)  # a predictor that is one variable, unlike poly(x, 2)
    if about in fit.names and about not in sample.table:
        return Series(about, list(map(float, model_matrix(fit)[about])))  # a column of X
    return read(sample.chosen_from.evaluator(), about, sample.positions)  # any other expression


def residuals(fit: Fit, about: str | None) -> Chart:
    """The residuals against the fitted values, or against `about`."""
    x, e = _x_values(fit, about), fit._influence.weighted_residuals
    kind = "Residuals" if fit.weights is None else "Weighted residuals"
    chart = Chart(f"{kind} against {'fitted' if about is None else x.name}", x.name, kind)
    # A factor's boxes stand at 0, 1, 2, ..., so the line runs half a step past each end.
    draw_horizontal(chart, x.values if x.levels is None else [-0.5, len(x.levels) - 0.5])
    draw_against(chart, x, e, fit.row_names, importance=e)
    return chart


def qq(fit: Fit) -> Chart:
    """The standardized residuals against normal quantiles, with a line through the quartiles."""
    chart = Chart("Normal Q-Q", "Theoretical quantiles", STANDARDIZED)
    r, normal = fit._influence.figure(lambda rows: rows.standardized), NormalDist()
    order = [i for i, value in enumerate(r) if not math.isnan(value)]
    order.sort(key=lambda i: r[i])  # the rows, from the lowest residual to the highest
    z = [math.nan] * len(r)  # each row's normal quantile
    for i, share in zip(order, plotting_positions(len(order)), strict=True):
        z[i] = normal.inv_cdf(share)

    if len(order) > 1:
        intercept, slope = quartile_line([r[i] for i in order], normal.inv_cdf(0.75))
        chart.line([(end, intercept + slope * end) for end in (z[order[0]], z[order[-1]])], GREY, 1)
    draw_rows(chart, z, r, fit.row_names, importance=r)
    return chart


def scale_location(fit: Fit, about: str | None) -> Chart:
    """The root of each standardized residual's size, against the fitted values or `about`."""
    x = _x_values(fit, about)
    chart = Chart("Scale-location", x.name, "sqrt |standardized residuals|")
    roots = [math.sqrt(abs(r)) for r in fit._influence.figure(lambda rows: rows.standardized)]
    draw_against(chart, x, roots, fit.row_names, importance=roots)
    return chart


def leverage(fit: Fit) -> Chart:
    """The standardized residuals against leverage, with contours of Cook's distance."""
    chart = Chart("Residuals against leverage", "Leverage", STANDARDIZED)
    table = diagnostics(fit)
    h, r = list(map(float, table["leverage"])), table["standardized"]
    drawn = [i for i, value in enumerate(r) if not math.isnan(value)]
    if drawn:
        chart.note("Named by Cook's distance.")
        widest = max(h[i] for i in drawn)
        draw_horizontal(chart, [0, widest])
        _draw_contours(chart, fit.rank - 1, widest, tallest=max(abs(r[i]) for i in drawn))
    draw_rows(chart, h, r, fit.row_names, importance=table["cooks_distance"])
    draw_smooth(chart, h, r)
    return chart


def _draw_contours(chart: Chart, p: int, widest: float, tallest: float) -> None:
    """Draw the contours of Cook's distance near the points. More would squeeze the points.

    `p` is the number of coefficients less 1. `widest` is the points' greatest leverage, and
    `tallest` is the size of their largest standardized residual.
    """
    right = min(1.1 * widest, (1 + widest) / 2)  # a little past the points, but short of 1
    grid = [right * (k / 200) ** 2 for k in range(1, 201)]  # closest where the curves are steepest
    hidden = []
    for distance, side in CONTOURS.items():
        contour = [(h, residual_at_distance(distance, h, p)) for h in grid if 0 < h < 1]
        above = [(h, r) for h, r in contour if r <= 1.3 * tallest]
        below = [(h, -r) for h, r in above]
        legend = "" if chart.legend else "Cook's distance"
        chart.line(above, GREY, 1, legend, dashed=True)
        chart.line(below, GREY, 1, dashed=True)
        if above:
            chart.text(above[0], f"{distance}", side)
            chart.text(below[0], f"{distance}", side)
        else:
            hidden.append(f"{distance}")
    if hidden:
        chart.note(f"Off the scale, far from any row: Cook's distance {' and '.join(hidden)}.")


def dfbetas_panels(fit: Fit, about: str | None) -> list[Chart]:
    """A chart of DFBETAS by row for each coefficient, or for `about`."""
    chosen = fit._solution.kept if about is None else [fit._design.position(about)]
    if about is not None and chosen[0] in fit._solution.aliased:
        raise LinregError(f"{quoted(about)} is aliased, so it has no estimate. Choose another.")
    table, names = dfbetas(fit), [fit.names[j] for j in chosen]
    return panels(names, lambda name: _by_row(fit, "DFBETAS", table[name], f": {name}"))


def hat_values(fit: Fit) -> Chart:
    """Each row's leverage, with a line at twice the mean."""
    chart = diagnostic_by_row(fit, "Leverage", "leverage")
    twice_mean = 2 * mean_leverage(fit.n, fit.rank - 1)
    if twice_mean < 1:
        rows = fit._sample.positions
        ends = [(rows[0] + 1, twice_mean), (rows[-1] + 1, twice_mean)]
        chart.line(ends, GREY, 1, "twice the mean", dashed=True)
    return chart


def diagnostic_by_row(fit: Fit, name: str, column: str) -> Chart:
    """A chart, by row, of this column of diagnostics(fit). `name` is what the chart calls it."""
    return _by_row(fit, name, diagnostics(fit)[column])


def _by_row(fit: Fit, name: str, values: list[float], title_end: str = "") -> Chart:
    """A chart of one value for each row, against the row's position in the table."""
    chart = Chart(f"{name} by row{title_end}", "Position in the table", name)
    chart.whole_x = True
    x = [row + 1 for row in fit._sample.positions]
    draw_horizontal(chart, x)
    if len(x) <= MOST_STEMS:
        for row, value in zip(x, values, strict=True):
            chart.line([(row, 0), (row, value)], GREY, 0.8)
    draw_rows(chart, x, values, fit.row_names, importance=values)
    return chart
