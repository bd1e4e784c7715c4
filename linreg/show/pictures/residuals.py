"""Is the model right, and which rows matter? The diagnostic charts (slides 24, 25 and 37)."""

import math
from statistics import NormalDist

from linreg.core.influence import mean_leverage, residual_at_distance
from linreg.core.quantiles import plotting_positions, quartile_line
from linreg.data.table import Table
from linreg.errors import LinregError, quoted
from linreg.model.diagnostics import dfbetas
from linreg.model.fit import Fit
from linreg.model.model_matrix import model_matrix
from linreg.render.chart import GREY, Chart
from linreg.show.pictures.added_variables import MOST_PANELS, count_the_rest
from linreg.show.pictures.marks import draw_against, draw_level, draw_rows, draw_smooth
from linreg.show.pictures.series import Series, read, series_of

STANDARDIZED = "Standardized residuals"
CONTOURS = {0.5: "left", 1: "right"}  # each Cook's distance, and the side on which it is written
MOST_STEMS = 200


def horizontal(fit: Fit, about: str | None) -> Series:
    """What to draw residuals against: the fitted values, or whatever `about` names."""
    sample = fit._sample
    if about is None:
        return Series("Fitted values", list(map(float, fit.fitted)))
    variable = sample.values.get(about)
    if variable is not None and not isinstance(variable, list):
        return series_of(sample.table, about, variable, sample.positions)
    if about in fit.names and about not in sample.table:
        return Series(about, list(map(float, model_matrix(fit)[about])))
    return read(sample.chosen_from.evaluator(), about, sample.positions)


def residuals(fit: Fit, about: str | None) -> Chart:
    x = horizontal(fit, about)
    e, kind = (
        fit._influence.weighted_residuals,
        "Residuals" if fit.weights is None else "Weighted residuals",
    )
    chart = Chart(f"{kind} against {'fitted' if about is None else x.name}", x.name, kind)
    if x.levels is None:
        draw_level(chart, x.values)
    else:
        draw_level(chart, [-0.5, len(x.levels) - 0.5])
    draw_against(chart, x, e, fit.row_names, e)
    return chart


def qq(table: Table) -> Chart:
    chart = Chart("Normal Q-Q", "Theoretical quantiles", STANDARDIZED)
    r = table["standardized"]
    order = [i for i, value in enumerate(r) if not math.isnan(value)]
    order.sort(key=r.__getitem__)
    n, normal = len(order), NormalDist()
    z = [math.nan] * len(r)
    for i, share in zip(order, plotting_positions(n), strict=True):
        z[i] = normal.inv_cdf(share)

    if n > 1:
        intercept, slope = quartile_line([r[i] for i in order], normal.inv_cdf(0.75))
        chart.line([(end, intercept + slope * end) for end in (z[order[0]], z[order[-1]])], GREY, 1)
    draw_rows(chart, z, r, table.row_names, r)
    return chart


def scale_location(fit: Fit, table: Table, about: str | None) -> Chart:
    x = horizontal(fit, about)
    chart = Chart("Scale-location", x.name, "sqrt |standardized residuals|")
    roots = [math.sqrt(abs(r)) for r in table["standardized"]]
    draw_against(chart, x, roots, table.row_names, roots)
    return chart


def leverage(fit: Fit, table: Table) -> Chart:
    chart = Chart("Residuals against leverage", "Leverage", STANDARDIZED)
    h, r = list(map(float, table["leverage"])), table["standardized"]
    drawn = [i for i, value in enumerate(r) if not math.isnan(value)]
    if drawn:
        chart.note("Named by Cook's distance.")
        widest = max(h[i] for i in drawn)
        draw_level(chart, [0, widest])
        _draw_contours(chart, fit.rank - 1, widest, tallest=max(abs(r[i]) for i in drawn))
    draw_rows(chart, h, r, table.row_names, table["cooks_distance"])
    draw_smooth(chart, h, r)
    return chart


def _draw_contours(chart: Chart, p: int, widest: float, tallest: float) -> None:
    """As far as they lie near the points. Further out, they would squeeze the points together."""
    right = min(1.1 * widest, (1 + widest) / 2)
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


def cooks(fit: Fit, table: Table) -> Chart:
    return _by_row(fit, "Cook's distance", table["cooks_distance"], table.row_names)


def studentized(fit: Fit, table: Table) -> Chart:
    return _by_row(fit, "Studentized residuals", table["studentized"], table.row_names)


def dffits(fit: Fit, table: Table) -> Chart:
    return _by_row(fit, "DFFITS", table["dffits"], table.row_names)


def dfbetas_panels(fit: Fit, about: str | None) -> list[Chart]:
    chosen = fit._solution.kept if about is None else [fit._design.position(about)]
    if about is not None and chosen[0] in fit._solution.aliased:
        raise LinregError(f"{quoted(about)} is aliased, so it has no estimate. Choose another.")
    table, names = dfbetas(fit), [fit.names[j] for j in chosen]
    charts = [_by_row(fit, "DFBETAS", table[name], table.row_names) for name in names[:MOST_PANELS]]
    for chart, name in zip(charts, names, strict=False):
        chart.title = f"DFBETAS by row: {name}"
    count_the_rest(charts, names)
    return charts


def hat_values(fit: Fit, table: Table) -> Chart:
    chart = _by_row(fit, "Leverage", table["leverage"], table.row_names)
    twice_mean = 2 * mean_leverage(fit.n, fit.rank - 1)
    if twice_mean < 1:
        ends = [
            (fit._sample.positions[0] + 1, twice_mean),
            (fit._sample.positions[-1] + 1, twice_mean),
        ]
        chart.line(ends, GREY, 1, "twice the mean", dashed=True)
    return chart


def _by_row(fit: Fit, name: str, values: list[float], names: list[str]) -> Chart:
    chart = Chart(f"{name} by row", "Position in the table", name)
    chart.whole_x = True
    x = [row + 1 for row in fit._sample.positions]
    draw_level(chart, x)
    if len(x) <= MOST_STEMS:
        for row, value in zip(x, values, strict=True):
            chart.line([(row, 0), (row, value)], GREY, 0.8)
    draw_rows(chart, x, values, names, values)
    return chart
