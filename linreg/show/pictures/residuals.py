"""Is the model right? Charts of the residuals' pattern, shape and spread (slides 24, 25)."""

import math
from statistics import NormalDist

from linreg.core.quantiles import plotting_positions, quartile_line
from linreg.data.table import Table
from linreg.model.diagnostics import model_matrix
from linreg.model.fit import Fit
from linreg.render.chart import GREY, Chart
from linreg.show.pictures.columns import Series, read, series_of
from linreg.show.pictures.scatter import draw_against, draw_level, draw_rows

STANDARDIZED = "Standardized residuals"


def horizontal(fit: Fit, about: str | None) -> Series:
    """What to draw residuals against: the fitted values, or whatever `about` names."""
    sample = fit.sample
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
    chart = Chart(f"Residuals against {'fitted' if about is None else x.name}", x.name, "Residuals")
    if x.levels is None:
        draw_level(chart, x.values)
    else:
        draw_level(chart, [-0.5, len(x.levels) - 0.5])
    draw_against(chart, x, fit.residuals, fit.row_names, fit.residuals)
    return chart


def qq(table: Table) -> Chart:
    chart = Chart("Normal Q-Q", "Theoretical quantiles", STANDARDIZED)
    r = table["standardized"]
    order = [i for i, value in enumerate(r) if not math.isnan(value)]
    order.sort(key=lambda i: r[i])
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
