"""Several fits on one scatter plot, to show what a term or a few rows do to the line."""

from collections import Counter
from collections.abc import Sequence

from linreg.errors import LinregError, counted, listing
from linreg.model.fit import Fit
from linreg.render.chart import COLOURS, Chart, Point
from linreg.show.pictures.lines import (
    Intervals,
    curves_of,
    draw_curve,
    note_bands,
    requested_bands,
    x_axis,
)
from linreg.show.pictures.predictors import (
    Setting,
    median_setting,
    note_on_aliased,
    note_on_held,
    note_on_robust,
)

BLACK = len(COLOURS) - 1  # the points' group. Each of the colours before it can be a fit's.


def lines(
    fits: Sequence[Fit], about: str | None, by: str | None, interval: Intervals, level: float | None
) -> Chart:
    """The data against one column, with each fit's lines in a colour of their own."""
    _check_can_share(fits)
    axis = x_axis(fits, about, by)
    medians: Setting = {}  # the same for all, so that only the fits differ
    for fit in fits:
        medians = median_setting(fit) | medians  # for a shared column, the earliest fit's wins

    one_formula = len({fit.formula for fit in fits}) == 1
    title = fits[0].formula if one_formula else f"{len(fits)} fits of {fits[0].response}"
    chart = Chart(title, axis.title, fits[0].response)
    clouds = []  # for each fit, how many of its rows lie at each point
    for k, (fit, name) in enumerate(zip(fits, _names(fits, one_formula), strict=True)):
        bands = requested_bands(fit, interval, level)
        curves, held = curves_of(fit, axis, by, medians)
        clouds.append(Counter(point for curve in curves for point in curve.points))
        drawn = [curve for curve in curves if curve.line]
        for curve in drawn:
            draw_curve(chart, fit, curve, bands, k, legend=name if curve is drawn[0] else "")
            if curve.label:
                chart.text(curve.line[-1], curve.label)
        if len(drawn) < len(curves):
            chart.note(f"Fit {k + 1}. {note_on_aliased(fit, 'line')}")
        if drawn and held:
            chart.note(f"Fit {k + 1}. {note_on_held(held)}")
        if drawn and bands:
            chart.note(note_on_robust(fit, f"Each band of fit {k + 1}"))
    if chart.legend:
        note_bands(chart, bands)
    _draw_points(chart, clouds)
    return chart


def _check_can_share(fits: Sequence[Fit]) -> None:
    """Refuse fits of different responses, or more fits than there are colours."""
    responses = list(dict.fromkeys(fit.response for fit in fits))
    if len(responses) > 1:
        raise LinregError(
            f"These fits have different responses, {listing(responses)}, so they cannot share a "
            "y axis. Plot each by itself."
        )
    if len(fits) > BLACK:
        raise LinregError(f"There are {len(fits)} fits, and one picture shows {BLACK}. Give fewer.")


def _names(fits: Sequence[Fit], one_formula: bool) -> list[str]:
    """Each fit's name in the legend, such as "1: y ~ x" or "2: 34 rows".

    After the number come the formula and the rows, where those are not the same in all fits.
    """
    rows = [_describe_rows(fit) for fit in fits]
    names = []
    for k, fit in enumerate(fits):
        parts = [] if one_formula else [fit.formula]
        if one_formula or len(set(rows)) > 1:
            parts.append(rows[k])
        names.append(f"{k + 1}: {', '.join(parts)}")
    return names


def _describe_rows(fit: Fit) -> str:
    """How many rows a fit has, with any weights, robust errors, subset and omitted rows."""
    chosen, text = fit._sample.chosen_from, counted(len(fit._sample.positions), "row")
    if fit.weights:
        text += f", weights {fit.weights}"
    if fit.robust:
        text += f", {fit.robust}"
    if chosen.subset is not None:
        text += f", subset {chosen.subset}"
    if chosen.omitted:
        text += f", without {listing(chosen.omitted.values(), most=3)}"
    return text


def _draw_points(chart: Chart, clouds: list[Counter[Point]]) -> None:
    """Draw each row once, and mark those that some fit does not use.

    `clouds` has a Counter for each fit, of how many of its rows lie at each point.
    """
    in_all = in_any = clouds[0]
    for cloud in clouds:
        # Of two Counters, & keeps the smaller count of each point, and | the larger.
        in_all, in_any = in_all & cloud, in_any | cloud
    chart.points(in_all.elements(), BLACK)
    chart.points((in_any - in_all).elements(), BLACK - 1, "not in every fit")
