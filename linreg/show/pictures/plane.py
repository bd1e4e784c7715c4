"""Slide 4: the data and the fitted surface over two columns, in perspective."""

import math
from typing import NamedTuple

from linreg.model.fit import Fit
from linreg.render.axes import ticks
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.show.pictures import holding

MESH = 8  # squares along each side of the surface
MOST_STEMS = 200
Span = tuple[float, float]  # the least value and the greatest


class Box(NamedTuple):
    """The box that holds the picture: x runs across, z into the page, and y up."""

    x: Span
    z: Span
    y: Span

    def on_page(self, x: float, z: float, y: float) -> Point:
        """What is further in is drawn higher, and to the right."""
        depth = _share(z, self.z)
        return _share(x, self.x) + 0.5 * depth, _share(y, self.y) + 0.38 * depth


def plane(fit: Fit, about: str | None) -> Chart:
    x_name, z_name = holding.axis_columns(fit, about, count=2)
    xs, zs = holding.values_of(fit, x_name), holding.values_of(fit, z_name)
    ys = fit.y.floats()
    middle = holding.middle_setting(fit)

    def on_surface(places: list[Point]) -> list[tuple[float, float, float]]:
        settings = [middle | {x_name: x, z_name: z} for x, z in places]
        heights = holding.predicted(fit, settings)["fit"]
        return [(x, z, float(y)) for (x, z), y in zip(places, heights, strict=True)]

    z_steps = holding.evenly_spaced(min(zs), max(zs), MESH)
    x_steps = holding.evenly_spaced(min(xs), max(xs), MESH)
    mesh = [on_surface([(x, z) for z in z_steps]) for x in x_steps]
    all_y = ys + [y for strand in mesh for _, _, y in strand if not math.isnan(y)]
    box = Box((min(xs), max(xs)), (min(zs), max(zs)), (min(all_y), max(all_y)))

    chart = Chart(fit.formula)
    _draw_axes(chart, box, x_name, z_name, fit.response)
    for i, strand in enumerate([*mesh, *zip(*mesh, strict=True)]):
        legend = "fitted surface" if i == 0 else ""
        chart.line([box.on_page(*point) for point in strand], colour(1), 0.7, legend)
    points = list(map(box.on_page, xs, zs, ys))
    if len(points) <= MOST_STEMS:
        feet = on_surface(list(zip(xs, zs, strict=True)))
        for point, foot in zip(points, feet, strict=True):
            chart.line([point, box.on_page(*foot)], GREY, 1)
    chart.points(points, legend="data")
    chart.note(holding.note_on_held(middle, varying=[x_name, z_name]))
    return chart


def _draw_axes(chart: Chart, box: Box, x_name: str, z_name: str, y_name: str) -> None:
    (left, right), (front, back), (floor, ceiling) = box
    corners = [(left, front), (right, front), (right, back), (left, back)]
    ground = [box.on_page(x, z, floor) for x, z in corners]
    chart.area(ground, "#dddddd")
    chart.line([box.on_page(left, front, ceiling), *ground[:3]], INK, 1)
    for x, label in ticks(*box.x, most=5):
        chart.text(box.on_page(x, front, floor), label, "below")
    for z, label in ticks(*box.z, most=5):
        chart.text(box.on_page(right, z, floor), label, "right")
    for y, label in ticks(*box.y, most=5):
        chart.text(box.on_page(left, front, y), label, "left")
    chart.text((0.5, -0.08), x_name, "below")
    chart.text((1.38, 0.06), z_name, "right")
    chart.text((0, 1.03), y_name, "above")


def _share(value: float, span: Span) -> float:
    low, high = span
    return (value - low) / (high - low or 1)
