"""A small chart of each column against each other one, with their names down the diagonal.

A Spot is a place in pixels, with the number of rows that lie there. Such rows are tied.
"""

import math
from collections import Counter
from typing import NamedTuple

from linreg.render import drawing, svg
from linreg.render.axes import Axis, padded, ticks
from linreg.render.chart import GREY, colour
from linreg.render.drawing import BOLD
from linreg.render.svg import Drawing

GAP = 6  # between two cells


class ScatterMatrix(NamedTuple):
    title: str
    columns: dict[str, list[float]]  # with NaN for a missing value
    notes: list[str]


def draw(matrix: ScatterMatrix, title: str) -> Drawing:
    """The whole matrix. The cell in row i and column j has column i up, and column j across."""
    names, columns = list(matrix.columns), list(matrix.columns.values())
    side = max(72, min(170, 760 // len(names)))  # of a cell, in pixels: about 760 in all
    ranges = [padded([x for x in column if not math.isnan(x)]) for column in columns]
    margin = 14 + max(svg.width_of(label) for ends in ranges for _, label in ticks(*ends, most=5))
    across, up = [], []  # each column's x axis and y axis
    for k, (low, high) in enumerate(ranges):
        start = GAP + k * (side + GAP)
        across.append(Axis(low, high, margin + start, margin + start + side))
        up.append(Axis(low, high, start + side, start))

    elements, spots = [], []
    for i, y_axis in enumerate(up):
        elements += _tick_labels(across[i], y_axis, left=margin, bottom=up[-1].start)
        elements.append(_name(names[i], across[i], y_axis))
        for j, x_axis in enumerate(across):
            elements.append(_outline(x_axis, y_axis))
            if i != j:
                spots += _spots(columns[j], columns[i], x_axis, y_axis)
    dots, note = _dots(spots, diameter=max(3, side / 32) * drawing.shrinkage(len(columns[0])))

    width, height = across[-1].end + 14, up[-1].start + margin
    heading = svg.paragraph([title], width, size=13, style=BOLD)
    body = Drawing(width, height, elements + dots)
    caption = svg.paragraph([*matrix.notes, note], width, size=10)
    return svg.stacked([heading, body, caption])


def _outline(x: Axis, y: Axis) -> str:
    """The SVG path around the cell that has these axes."""
    corners = [(x.start, y.start), (x.end, y.start), (x.end, y.end), (x.start, y.end)]
    return svg.path([*corners, corners[0]], f'fill="none" stroke="{GREY}"')


def _name(name: str, x: Axis, y: Axis) -> str:
    """A column's name, in the middle of its cell."""
    lines = svg.paragraph([svg.shortened(name, 40)], x.length + 14, svg.FONT, BOLD)
    return lines.moved(x.middle - lines.width / 2, y.middle - lines.height / 2)


def _tick_labels(x: Axis, y: Axis, left: float, bottom: float) -> list[str]:
    """The SVG labels of one column's ticks, left of its row of cells and below its column.

    `x` and `y` are the column's two axes. `left` and `bottom` are the matrix's edges, in pixels.
    """
    elements, small = [], 'font-size="9"'
    for value, label in ticks(x.low, x.high, most=5):
        elements.append(svg.text(left + 2, y.pixel(value) + 3, label, "end", small))
        foot = x.pixel(value) + 3, bottom + 4
        elements.append(svg.text(*foot, label, "end", f"{small} {svg.upright(*foot)}"))
    return elements


def _spots(xs: list[float], ys: list[float], x_axis: Axis, y_axis: Axis) -> list[drawing.Spot]:
    """One cell's points in pixels, without those that have a missing value."""
    places = zip(x_axis.pixels(xs), y_axis.pixels(ys), strict=True)
    points = [(x, y) for x, y in places if not (math.isnan(x) or math.isnan(y))]
    return drawing.spots_of(Counter(points))


def _dots(spots: list[drawing.Spot], diameter: float) -> tuple[list[str], str]:
    """The spots' elements, and any note on ties. A dot is written as a line of no length."""
    most_rows = max((spot.rows for spot in spots), default=1)
    style = f'stroke="{colour(0)}" stroke-opacity="0.55" stroke-linecap="round"'
    elements = []
    for layer in drawing.layers(spots):
        steps: dict[float, list[str]] = {}  # for each width
        for x, y, rows in layer:
            width = round(diameter * drawing.enlargement(rows, most_rows), 1)
            steps.setdefault(width, []).append(f"M{x:.1f} {y:.1f}h0")
        for width, some in steps.items():
            elements.append(f'<path d="{"".join(some)}" {style} stroke-width="{width}"/>')
    return elements, drawing.note_on_ties(most_rows)
