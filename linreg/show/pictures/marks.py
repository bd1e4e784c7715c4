"""What several charts draw: points with the extremes named, a smooth curve, and boxes.

A Series is a column's name and its value in each row. A factor is a column of groups, called its
levels; for a column of numbers, `levels` is None.
"""

import heapq
import math
import random
from collections.abc import Callable, Sequence
from typing import TypeVar

from linreg.core.quantiles import fences, hinges, median
from linreg.core.smoothing import lowess
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.show.pictures.series import MOST_COLOURS, Series, drawable_rows, groups

NAMED = 3  # how many extreme rows are labelled
MOST_SMOOTHED = 1000  # of more points than this, so many are taken at random
STEP = 1 / 100  # of the range of x, between one local line and the next, as in R
MOST_BOXES = 60
HALF_WIDTH = 0.32  # of a box
MOST_PANELS = 12  # in one figure
MOST_STEMS = 200  # with more points than this, no line is drawn to each
Values = Sequence[float]
T = TypeVar("T")


def draw_rows(chart: Chart, x: Values, y: Values, names: list[str], importance: Values) -> None:
    """Draw a point for each row, and write the `names` of the few most important beside them.

    `importance` has a number for each row, such as its residual. Its sign is ignored.
    """
    chart.points(zip(x, y, strict=True))
    importance = list(map(abs, importance))
    candidates = [i for i, value in enumerate(importance) if value > 0]  # not 0, and not NaN
    for i in heapq.nlargest(NAMED, candidates, key=lambda i: importance[i]):
        chart.text((x[i], y[i]), names[i])
    _note_undefined(chart, y)


def draw_against(chart: Chart, x: Series, y: Values, names: list[str], importance: Values) -> None:
    """Draw y against x: points and a smooth curve if x is a number, or boxes if it is a factor.

    The few points whose `importance` is furthest from 0 are labelled with their `names`.
    """
    rows = drawable_rows(chart, [x])
    x = x.take(rows)
    y = [float(y[row]) for row in rows]
    if x.levels is None:
        draw_rows(chart, x.values, y, [names[i] for i in rows], [importance[i] for i in rows])
        draw_smooth(chart, x.values, y)
    else:
        defined = [i for i, value in enumerate(y) if not math.isnan(value)]
        draw_boxes(chart, y, [x], defined)
        _note_undefined(chart, y)


def draw_horizontal(chart: Chart, x: Values) -> None:
    """Draw a horizontal line at 0, across these x."""
    known = [value for value in x if not math.isnan(value)]
    if known:
        chart.line([(min(known), 0), (max(known), 0)], GREY, 1)


def _note_undefined(chart: Chart, y: Values) -> None:
    """Add a note that counts the NaNs in y, if there are any."""
    if undefined := sum(map(math.isnan, y)):
        chart.note(f"Not drawn: {undefined:,} with leverage 1, or with no error to scale by.")


def draw_smooth(chart: Chart, x: Values, y: Values) -> None:
    """Draw a lowess curve through the points, if there are enough of them."""
    rows = [i for i, a in enumerate(x) if math.isfinite(a) and math.isfinite(y[i])]
    rows.sort(key=lambda i: x[i])
    if len(rows) < 3 or math.isclose(x[rows[0]], x[rows[-1]], rel_tol=1e-14):
        return
    if len(rows) > MOST_SMOOTHED:
        # Keep both ends, and sample the rest. Every k-th row could follow a pattern in the data.
        between = random.Random(0).sample(rows[1:-1], MOST_SMOOTHED - 2)
        rows = [rows[0], *sorted(between, key=lambda i: x[i]), rows[-1]]
        chart.note(f"The smooth curve uses {MOST_SMOOTHED:,} of the rows, taken at random.")
    x, y = [x[i] for i in rows], [y[i] for i in rows]

    # In units that make each range about 1, so that no square is too large or small for a float.
    x_unit = x[-1] - x[0]
    y_unit = max(map(abs, y)) or 1
    scaled_x = [(a - x[0]) / x_unit for a in x]
    scaled_y = [b / y_unit for b in y]
    heights = [height * y_unit for height in lowess(scaled_x, scaled_y, step=STEP)]
    curve = dict(zip(x, heights, strict=True))  # tied rows have one height
    chart.line(curve.items(), colour(1), legend="smooth curve")


def draw_boxes(chart: Chart, y: Values, factors: list[Series], rows: list[int]) -> None:
    """Draw a box of y in these rows for each combination of the factors' levels.

    If there are several factors, the last gives the colours.
    """
    boxes = groups(factors, rows, MOST_BOXES)
    colours = list(groups(factors[-1:], rows, MOST_COLOURS)) if len(factors) > 1 else []
    chart.categories = [", ".join(levels) for levels in boxes]
    for x, (levels, members) in enumerate(boxes.items()):
        group = colours.index(levels[-1:]) if colours else 0
        _draw_box(chart, x, [y[row] for row in members], group)


def panels(names: list[str], draw: Callable[[str], Chart]) -> list[Chart]:
    """The chart that `draw` makes of each name, up to MOST_PANELS. A note counts any others."""
    charts = [draw(name) for name in names[:MOST_PANELS]]
    if len(names) > len(charts):
        charts[-1].note(f"Not drawn: {len(names) - len(charts)} more. Pick one with about.")
    return charts


def rectangle(left: float, right: float, bottom: float, top: float) -> list[Point]:
    """The corners of a rectangle, with the first repeated to close it."""
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]


def _draw_box(chart: Chart, x: int, values: list[float], group: int) -> None:
    """Draw one box at x, with its whiskers and outliers.

    The box runs between the hinges, which are about the quartiles. The fences lie 1.5 box lengths
    beyond them. Each whisker ends at the last value inside the fences.
    """
    lower, upper = hinges(values)
    low, high = fences(lower, upper)
    inside = [value for value in values if low <= value <= high]
    left, right, middle = x - HALF_WIDTH, x + HALF_WIDTH, median(values)
    outline = rectangle(left, right, lower, upper)
    chart.area(outline, colour(group), opacity=0.3)
    chart.line(outline, INK, 1)
    chart.line([(left, middle), (right, middle)], INK, 2.4)
    for hinge, end in ((lower, min(inside)), (upper, max(inside))):
        chart.line([(x, hinge), (x, end)], INK, 1)
        chart.line([(x - HALF_WIDTH / 2, end), (x + HALF_WIDTH / 2, end)], INK, 1)
    chart.points([(x, value) for value in sorted(values) if not low <= value <= high], group)


def subsample(ordered: list[T]) -> list[T]:
    """Every k-th item and the last: about 200 at most, which is enough to draw a curve."""
    k = len(ordered) // 200 + 1
    return ordered[:-1:k] + ordered[-1:]


def evenly_spaced(low: float, high: float, steps: int) -> list[float]:
    """steps + 1 values from low to high."""
    return [low + (high - low) * i / steps for i in range(steps)] + [high]
