"""The data over two columns, with the fitted surface through it (slide 4).

Any other column is held fixed.
"""

import math
from typing import NamedTuple

from linreg.errors import LinregError, listing, quoted
from linreg.model.fit import Fit
from linreg.model.predict import predict
from linreg.render.axes import ticks
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.show.pictures.marks import MOST_STEMS, evenly_spaced
from linreg.show.pictures.predictors import (
    is_determined,
    median_setting,
    note_on_aliased,
    note_on_held,
    numeric_columns,
    values_of,
)

MESH = 8  # squares along each side of the surface
Span = tuple[float, float]  # the least value and the greatest


class Place(NamedTuple):
    x: float
    z: float
    y: float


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

    `about` names the column that runs across the page.
    """
    x_name, z_name = _axis_columns(fit, about)
    xs, zs = values_of(fit, x_name), values_of(fit, z_name)
    ys = fit._sample.y.floats()
    middle = median_setting(fit)  # column -> its median

    def on_surface(floor_points: list[Point]) -> list[Place]:
        """The point of the fitted surface above each (x, z)."""
        settings = [middle | {x_name: x, z_name: z} for x, z in floor_points]
        heights = predict(fit, settings)["fit"]
        return [Place(x, z, float(y)) for (x, z), y in zip(floor_points, heights, strict=True)]

    z_steps = evenly_spaced(min(zs), max(zs), MESH)
    x_steps = evenly_spaced(min(xs), max(xs), MESH)
    mesh = [on_surface([(x, z) for z in z_steps]) for x in x_steps]
    heights = [place.y for wire in mesh for place in wire]
    all_y = ys + [y for y in heights if not math.isnan(y)]
    box = _choose_view(mesh, (min(all_y), max(all_y)))

    chart = Chart(fit.formula)
    _draw_axes(chart, box, x_name, z_name, fit.response)
    points = list(map(box.on_page, xs, zs, ys))
    if not is_determined(fit, heights):
        chart.points(points, legend="data")
        chart.note(note_on_aliased(fit, "surface"))
        return chart
    for wire in [*mesh, *zip(*mesh, strict=True)]:  # the wires along z, then those along x
        legend = "" if chart.legend else "fitted surface"
        chart.line([box.on_page(*point) for point in wire], colour(1), 0.7, legend)
    # Join each point to the surface, straight above or below it.
    if len(points) <= MOST_STEMS:
        feet = on_surface(list(zip(xs, zs, strict=True)))
        for point, foot in zip(points, feet, strict=True):
            chart.line([point, box.on_page(*foot)], GREY, 1)
    chart.points(points, legend="data")
    chart.note(note_on_held({c: middle[c] for c in middle if c not in (x_name, z_name)}))
    return chart


def _axis_columns(fit: Fit, about: str | None) -> tuple[str, str]:
    """The names of the x and z columns: the first two numeric ones, but x is `about` if given."""
    names = numeric_columns(fit)
    if len(names) < 2:
        raise LinregError("This picture needs 2 or more numeric predictors. Choose another.")
    if about is not None and about not in names:
        raise LinregError(f"Cannot draw against {quoted(about)}. Choose from {listing(names)}.")
    first = about or names[0]
    others = [name for name in names if name != first]
    return first, others[0]


def _choose_view(mesh: list[list[Place]], y_span: Span) -> Space:
    """The box, turned so that the surface rises away from the viewer and is never seen edge-on.

    mesh[i][k] is the surface's point at the i-th value of x and the k-th value of z.
    """
    middle = MESH // 2
    left, right = mesh[0][middle], mesh[-1][middle]  # the midpoints of the surface's four edges
    front, back = mesh[middle][0], mesh[middle][-1]
    if back.y < front.y:  # the lower edge goes in front
        front, back = back, front
    lean = -1 if left.y < right.y else 1  # the back leans towards the lower side
    return Space((left.x, right.x), (front.z, back.z), y_span, lean)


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
