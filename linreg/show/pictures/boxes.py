"""Box plots, by Tukey's rules, as R draws them."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from linreg.render.chart import INK, Chart, Point, colour
from linreg.show.pictures.columns import MOST_COLOURS, Series, groups

MOST_BOXES = 60
HALF_WIDTH = 0.32
REACH = 1.5  # of a whisker, in lengths of the box


class Box(NamedTuple):
    lowest: float  # the end of a whisker
    lower_hinge: float
    median: float
    upper_hinge: float
    highest: float
    outliers: list[float]


def box_of(values: list[float]) -> Box:
    """The hinges are the medians of the two halves. Whiskers end at the last value in reach.

    >>> box_of([1, 2, 3, 4, 20])
    Box(lowest=1, lower_hinge=2, median=3, upper_hinge=4, highest=4, outliers=[20])
    """
    ordered = sorted(values)
    half = (len(ordered) + 1) // 2  # a middle value belongs to both
    lower, upper = median(ordered[:half]), median(ordered[-half:])
    reach = REACH * (upper - lower)
    inside, outliers = [], []
    for value in ordered:
        if lower - reach <= value <= upper + reach:
            inside.append(value)
        else:
            outliers.append(value)
    return Box(inside[0], lower, median(ordered), upper, inside[-1], outliers)


def draw_boxes(
    chart: Chart, y: Sequence[float], factors: Sequence[Series], by: Series | None = None
) -> None:
    """A box for each combination of the factors' levels. The levels of `by` have colours too."""
    boxes = groups([*factors, by] if by else factors, MOST_BOXES)
    colours = [level for (level,) in groups([by], MOST_COLOURS)] if by else []
    chart.categories = [", ".join(levels) for levels in boxes]
    for x, (levels, rows) in enumerate(boxes.items()):
        group = colours.index(levels[-1]) if by else 0
        _draw_box(chart, x, box_of([y[row] for row in rows]), group)


def rectangle(left: float, right: float, bottom: float, top: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]


def _draw_box(chart: Chart, x: int, box: Box, group: int) -> None:
    left, right = x - HALF_WIDTH, x + HALF_WIDTH
    outline = rectangle(left, right, box.lower_hinge, box.upper_hinge)
    chart.area(outline, colour(group), opacity=0.3)
    chart.line(outline, INK, 1)
    chart.line([(left, box.median), (right, box.median)], INK, 2.4)
    for hinge, end in ((box.lower_hinge, box.lowest), (box.upper_hinge, box.highest)):
        chart.line([(x, hinge), (x, end)], INK, 1)
        chart.line([(x - HALF_WIDTH / 2, end), (x + HALF_WIDTH / 2, end)], INK, 1)
    chart.points([(x, value) for value in box.outliers], group)
