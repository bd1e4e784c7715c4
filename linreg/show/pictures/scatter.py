"""What the charts of a fit's rows share."""

import heapq
import math
from collections.abc import Sequence

from linreg.render.chart import GREY, Chart
from linreg.show.pictures.boxes import draw_boxes
from linreg.show.pictures.columns import Series, complete_rows
from linreg.show.pictures.smooth import draw_smooth

NAMED = 3  # how many extreme rows are labelled


def draw_rows(
    chart: Chart, x: Sequence[float], y: Sequence[float], names: list[str], sizes: Sequence[float]
) -> None:
    """The points, with names on those of the largest size."""
    chart.points(zip(x, y, strict=True))
    candidates = (i for i, size in enumerate(sizes) if abs(size) > 0)
    for i in heapq.nlargest(NAMED, candidates, key=lambda i: abs(sizes[i])):
        chart.text((x[i], y[i]), names[i])
    _count_undefined(chart, y)


def draw_against(
    chart: Chart, x: Series, y: Sequence[float], names: list[str], sizes: Sequence[float]
) -> None:
    """Named points and a smooth curve against a number, or boxes against a factor."""
    rows, left_out = complete_rows([x])
    chart.note(left_out)
    x = x.take(rows)
    y = [float(y[row]) for row in rows]
    if x.levels is None:
        draw_rows(chart, x.values, y, [names[row] for row in rows], [sizes[row] for row in rows])
        draw_smooth(chart, x.values, y)
    else:
        defined = [i for i, value in enumerate(y) if not math.isnan(value)]
        draw_boxes(chart, [y[i] for i in defined], [x.take(defined)])
        _count_undefined(chart, y)


def draw_level(chart: Chart, x: Sequence[float], height: float = 0) -> None:
    """A level line across these x."""
    known = [value for value in x if not math.isnan(value)]
    if known:
        chart.line([(min(known), height), (max(known), height)], GREY, 1)


def _count_undefined(chart: Chart, y: Sequence[float]) -> None:
    if undefined := len([value for value in y if math.isnan(value)]):
        chart.note(f"Not drawn: {undefined:,} with leverage 1, or with no error to scale by.")
