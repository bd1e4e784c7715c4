"""Which rows matter? Charts of leverage, studentized residuals and Cook's distance (slide 37)."""

import math

from linreg.core.influence import mean_leverage, residual_at_distance
from linreg.data.table import Table
from linreg.model.fit import Fit
from linreg.render.chart import GREY, Chart
from linreg.show.pictures.residuals import STANDARDIZED
from linreg.show.pictures.scatter import draw_level, draw_rows
from linreg.show.pictures.smooth import draw_smooth

CONTOURS = {0.5: "left", 1: "right"}  # each Cook's distance, and the side on which it is written
MOST_STEMS = 200


def leverage(fit: Fit, table: Table) -> Chart:
    chart = Chart("Residuals against leverage", "Leverage", STANDARDIZED)
    h, r = list(map(float, table["leverage"])), table["standardized"]
    drawn = [i for i, value in enumerate(r) if not math.isnan(value)]
    chart.note("Named by Cook's distance.")
    if drawn:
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
        legend = "Cook's distance 0.5 and 1" if distance == 1 else ""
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


def hat_values(fit: Fit, table: Table) -> Chart:
    chart = _by_row(fit, "Leverage", table["leverage"], table.row_names)
    twice_mean = 2 * mean_leverage(fit.n, fit.p)
    if twice_mean < 1:
        ends = [
            (fit.sample.positions[0] + 1, twice_mean),
            (fit.sample.positions[-1] + 1, twice_mean),
        ]
        chart.line(ends, GREY, 1, "twice the mean", dashed=True)
    return chart


def _by_row(fit: Fit, name: str, values: list[float], names: list[str]) -> Chart:
    chart = Chart(f"{name} by row", "Position in the table", name)
    chart.whole_x = True
    x = [row + 1 for row in fit.sample.positions]
    draw_level(chart, x)
    if len(x) <= MOST_STEMS:
        for row, value in zip(x, values, strict=True):
            chart.line([(row, 0), (row, value)], GREY, 0.8)
    draw_rows(chart, x, values, names, values)
    return chart
