"""Box plots, by Tukey's rules, as R draws them."""

from collections.abc import Sequence

from linreg.core.quantiles import fences, hinges, median
from linreg.render.chart import INK, Chart, Point, colour
from linreg.show.pictures.columns import MOST_COLOURS, Series, groups

MOST_BOXES = 60
HALF_WIDTH = 0.32


def draw_boxes(
    chart: Chart, y: Sequence[float], factors: Sequence[Series], by: Series | None = None
) -> None:
    """A box for each combination of the factors' levels. The levels of `by` have colours too."""
    boxes = groups([*factors, by] if by else factors, MOST_BOXES)
    colours = [level for (level,) in groups([by], MOST_COLOURS)] if by else []
    chart.categories = [", ".join(levels) for levels in boxes]
    for x, (levels, rows) in enumerate(boxes.items()):
        group = colours.index(levels[-1]) if by else 0
        _draw_box(chart, x, [y[row] for row in rows], group)


def rectangle(left: float, right: float, bottom: float, top: float) -> list[Point]:
    return [(left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)]


def _draw_box(chart: Chart, x: int, values: list[float], group: int) -> None:
    """Each whisker ends at the last value that is inside the fences."""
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
