"""The data over two columns, with the fitted surface through it (slide 4).

Any other column is held fixed.
"""

import math
from typing import NamedTuple

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.model.predict import predict
from linreg.render.axes import ticks
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.show.pictures.lines import XAxis, is_0_or_1, numbers_of, only_form, places_on, x_axis
from linreg.show.pictures.marks import MOST_STEMS, evenly_spaced, subsample
from linreg.show.pictures.predictors import (
    Setting,
    is_determined,
    median_setting,
    note_on_aliased,
    note_on_held,
    numeric_columns,
    source_columns,
    values_of,
)

MESH = 8  # squares along each side of the surface
PIECES = 8 * MESH  # even steps along a wire that bends
Span = tuple[float, float]  # the least value and the greatest


class Stop(NamedTuple):
    """A value of a column, and its place on the axis, which may be its log."""

    value: float
    place: float


Corner = tuple[Stop, Stop]  # a point of the floor: its x and its z


class Side(NamedTuple):
    """The stops along one side of the floor."""

    rows: list[Stop]  # one for each row of the fit
    wires: list[Stop]  # where a wire leaves this side
    bends: list[Stop]  # where a wire that runs along this side is worked out


class Space(NamedTuple):
    """The box that holds the picture: x runs across, z into the page, and y up."""

    x: Span
    z: Span  # its value at the front, and at the back
    y: Span
    lean: int  # 1 if what is further in is drawn to the right, and -1 if to the left

    def on_page(self, x: float, z: float, y: float) -> Point:
        """Where a point is drawn. What is further in is drawn higher, and to one side."""
        depth = _share(z, self.z)
        # The back of the box is half its width to one side, and 0.38 of its height further up.
        return _share(x, self.x) + 0.5 * self.lean * depth, _share(y, self.y) + 0.38 * depth


def plane(fit: Fit, about: str | None) -> Chart:
    """A chart of the data in three dimensions, with the fitted surface as a wire mesh.

    `about` names the column, or the expression of one, that runs across the page.
    """
    if len(numeric_columns(fit)) < 2:
        raise LinregError("This picture needs 2 or more numeric predictors. Choose another.")
    across = x_axis([fit], about, by=None)
    inward = x_axis([fit], None, by=across.column)  # the first choice among the other columns
    xs, zs, ys = _side(fit, across), _side(fit, inward), fit._sample.y.floats()
    middle = median_setting(fit)  # column -> its median
    held = {c: middle[c] for c in middle if c not in (across.column, inward.column)}

    def settings_at(floor: list[Corner]) -> list[Setting]:
        return [held | {across.column: x.value, inward.column: z.value} for x, z in floor]

    # predict reads all the fit's rows each time, so ask once for the whole mesh.
    along_z = [[(x, z) for z in zs.bends] for x in xs.wires]
    along_x = [[(x, z) for x in xs.bends] for z in zs.wires]
    corners = [corner for wire in along_z + along_x for corner in wire]
    heights = dict(zip(corners, _heights_at(fit, settings_at(corners)), strict=True))
    all_y = ys + [y for y in heights.values() if not math.isnan(y)]
    box = _choose_view(xs, zs, heights, (min(all_y), max(all_y)))

    chart = Chart(fit.formula)
    _draw_axes(chart, box, across.title, inward.title, fit.response)
    floor = list(zip(xs.rows, zs.rows, strict=True))
    points = [box.on_page(x.place, z.place, y) for (x, z), y in zip(floor, ys, strict=True)]
    if not is_determined(fit, heights.values()):
        chart.points(points, legend="data")
        chart.note(note_on_aliased(fit, "surface"))
        return chart
    for wire in along_z + along_x:
        path = [box.on_page(x.place, z.place, heights[x, z]) for x, z in wire]
        chart.line(path, colour(1), 0.7, legend="" if chart.legend else "fitted surface")
    chart.note(note_on_held(held))
    # Join each point to the surface, straight above or below it, if that is its group's surface.
    if len(points) <= MOST_STEMS:
        feet = _heights_at(fit, settings_at(floor))
        own_feet = _heights_at(fit, _in_own_groups(fit, settings_at(floor), held))
        rows = [row for row, foot in enumerate(feet) if foot == own_feet[row]]
        for row in rows:
            x, z = floor[row]
            chart.line([points[row], box.on_page(x.place, z.place, feet[row])], GREY, 1)
        if len(rows) < len(points):
            chart.note("Rows of other groups have other surfaces, so are not joined.")
    chart.points(points, legend="data")
    return chart


def _side(fit: Fit, axis: XAxis) -> Side:
    """The stops along this axis. The wires are as evenly spaced as the stops allow."""
    evaluator = fit._sample.chosen_from.evaluator()
    values = numbers_of(fit, evaluator, axis.column)
    places = numbers_of(fit, evaluator, axis.title)
    rows = list(map(Stop, values, places))
    # A curve may bend most where the rows crowd, so their values join the even steps.
    ends = [values[places.index(min(places))], values[places.index(max(places))]]
    steps = evenly_spaced(min(values), max(values), PIECES)
    grid = sorted({*ends, *steps, *subsample(sorted(set(values)))})
    stops = [Stop(*pair) for pair in places_on(fit, axis, grid, evaluator, places).items()]
    wires = [_nearest(stops, place) for place in evenly_spaced(min(places), max(places), MESH)]
    is_straight = only_form(fit, axis.column) == axis.title
    return Side(rows, wires, wires if is_straight else stops)


def _nearest(stops: list[Stop], place: float) -> Stop:
    return min(stops, key=lambda stop: abs(stop.place - place))


def _heights_at(fit: Fit, settings: list[Setting]) -> list[float]:
    """The fitted value at each setting."""
    return list(map(float, predict(fit, settings)["fit"]))


def _in_own_groups(fit: Fit, settings: list[Setting], held: Setting) -> list[Setting]:
    """Each row's setting, but with the row's own factors and 0/1 columns in place of `held`."""
    in_factors = source_columns(fit, fit._design.levels)
    own = {c: values_of(fit, c) for c in held if c in in_factors or is_0_or_1(fit, c)}
    return [setting | {c: own[c][i] for c in own} for i, setting in enumerate(settings)]


def _choose_view(xs: Side, zs: Side, heights: dict[Corner, float], y_span: Span) -> Space:
    """The box, turned so that the surface rises away from the viewer and is never seen edge-on.

    `heights` are the surface's. We compare those at the midpoints of its four edges.
    """
    left, mid_x, right = xs.wires[0], xs.wires[MESH // 2], xs.wires[-1]
    front, mid_z, back = zs.wires[0], zs.wires[MESH // 2], zs.wires[-1]
    if heights[mid_x, back] < heights[mid_x, front]:  # the lower edge goes in front
        front, back = back, front
    lean = -1 if heights[left, mid_z] < heights[right, mid_z] else 1  # towards the lower side
    return Space((left.place, right.place), (front.place, back.place), y_span, lean)


def _draw_axes(chart: Chart, box: Space, x_name: str, z_name: str, y_name: str) -> None:
    """Draw the floor and the three axes. z's is on the side to which the box leans."""
    (front, back), (floor, ceiling) = box.z, box.y
    # The values of x at which the y axis and the z axis stand: one at each end.
    y_end, z_end = box.x if box.lean == 1 else box.x[::-1]
    y_side, z_side = ("left", "right") if box.lean == 1 else ("right", "left")
    corners = [(y_end, front), (z_end, front), (z_end, back), (y_end, back)]
    ground = [box.on_page(x, z, floor) for x, z in corners]
    top = box.on_page(y_end, front, ceiling)
    chart.area(ground, "#dddddd")
    chart.line([top, *ground[:3]], INK, 1)
    for x, label in ticks(*box.x, most=5):
        chart.text(box.on_page(x, front, floor), label, "below")
    for z, label in ticks(min(box.z), max(box.z), most=5):
        chart.text(box.on_page(z_end, z, floor), label, z_side)
    for y, label in ticks(*box.y, most=5):
        chart.text(box.on_page(y_end, front, y), label, y_side)
    # The axes' titles. On the page, the front of the box runs from (0, 0) to (1, 1).
    chart.text((0.5, -0.08), x_name, "below")
    chart.text((0.5 + box.lean, 0.1), z_name, "below")
    chart.text((top[0], 1.03), y_name, "above")


def _share(value: float, span: Span) -> float:
    """How far the value is along the span, from 0 to 1."""
    low, high = span
    return (value - low) / (high - low or 1)
