"""Draw a chart: its marks in their frame, with crowded points kept visible, and its words.

A cloud is one group's points. Rows of a group that fall on the same place are tied, and are drawn
as one larger spot. An element is a piece of SVG text, such as <path .../>.
"""

import math
from collections import Counter, defaultdict
from operator import itemgetter
from typing import NamedTuple

from linreg.render import svg
from linreg.render.axes import Frame
from linreg.render.chart import GREY, Area, Chart, Cloud, Label, Line, Mark, Point, colour
from linreg.render.svg import Drawing

LAYERS = 6
LARGEST = 3.5  # the most that a mark is enlarged
APART = 3.5  # how many pixels a mark is moved from a place that it shares with another group
BOLD = 'font-weight="bold"'
HALO = 'stroke="#fff" stroke-width="3" paint-order="stroke"'
LINE_HEIGHT = 15
LETTER_HEIGHT = 8
NEAR = 10  # pixels. A label stands about 7 from its own point.
DROPS = [14, -14, 28, -28, 42, -42]  # how far down a label may move to get clear
LEADER = f'stroke="{GREY}" stroke-width="0.7"'  # the line from a moved label to its point


class Spot(NamedTuple):
    """A mark in pixels, which stands for so many rows."""

    x: float
    y: float
    rows: int


def enlargement(rows: int, most_rows: int) -> float:
    """How many times wider than usual to draw a mark that stands for so many tied rows.

    Its area is in proportion to its rows, or grows more slowly if it would be too large: then the
    mark with `most_rows`, the most in the chart, is LARGEST times as wide.

    >>> enlargement(4, most_rows=9), round(enlargement(1000, most_rows=1000), 1)
    (2.0, 3.5)
    """
    if most_rows <= LARGEST**2:
        return math.sqrt(rows)
    return math.pow(LARGEST, math.log(rows) / math.log(most_rows))


def note_on_ties(most_rows: int) -> str:
    return f"Larger marks are tied rows, up to {most_rows:,}." if most_rows > 1 else ""


def layers(spots: list[Spot]) -> list[list[Spot]]:
    """The spots, dealt like cards into LAYERS lists, each to be drawn as one SVG path.

    Overlapping marks look darker only if they are in different paths.
    """
    return [spots[k::LAYERS] for k in range(LAYERS)]


def shrinkage(count: int) -> float:
    """The size of a mark, as a share of the usual, when there are so many in a chart."""
    return 1 if count <= 1000 else 0.6


def spots_of(rows_at: dict[Point, int]) -> list[Spot]:
    """One spot for each distinct point, given the number of rows there."""
    return [Spot(x, y, rows) for (x, y), rows in rows_at.items()]


def set_apart(groups: list[list[Spot]]) -> list[list[Spot]]:
    """The groups, with any spots that share a place moved into a ring around it."""
    if len(groups) < 2:
        return groups
    sharers = defaultdict(list)  # for each place, the groups that have a spot there
    for group, spots in enumerate(groups):
        for spot in spots:
            sharers[spot.x, spot.y].append(group)

    def moved(spot: Spot, group: int) -> Spot:
        here = sharers[spot.x, spot.y]
        if len(here) == 1:
            return spot
        angle = math.tau * here.index(group) / len(here)
        return Spot(spot.x - APART * math.cos(angle), spot.y + APART * math.sin(angle), spot.rows)

    return [[moved(spot, group) for spot in spots] for group, spots in enumerate(groups)]


def thinned(groups: list[dict[Point, int]], most: int) -> list[dict[Point, int]]:
    """The groups, cut to about `most` points in all. Each maps a point to its number of rows.

    We keep one point in each small square, and enlarge the squares until few enough are left. The
    outermost points are always kept.
    """
    if sum(map(len, groups)) <= most:
        return groups
    kept = groups
    for side in range(2, 100):
        kept = [_one_to_a_square(rows_at, side) for rows_at in kept]
        if sum(map(len, kept)) <= most:
            break
    return [
        {point: rows_at[point] for point in sorted({*survivors, *_outermost(list(rows_at))})}
        for survivors, rows_at in zip(kept, groups, strict=True)
    ]


def _one_to_a_square(rows_at: dict[Point, int], side: float) -> dict[Point, int]:
    """Of the points in each square of this side, the one with most rows."""
    in_order = sorted(rows_at, key=lambda point: rows_at[point])
    # A later point replaces an earlier one in the same square, so the one with most rows stays.
    squares = {(point[0] // side, point[1] // side): point for point in in_order}
    return {point: rows_at[point] for point in squares.values()}


def _outermost(points: list[Point]) -> list[Point]:
    """The points furthest left, right, up and down."""
    if not points:
        return []
    x, y = itemgetter(0), itemgetter(1)  # x(point) is point[0]
    return [min(points, key=x), max(points, key=x), min(points, key=y), max(points, key=y)]


def draw(chart: Chart, title: str, most_points: int) -> Drawing:
    """A whole chart: its title, frame, marks, legend and caption."""
    frame = Frame(chart)
    marks, notes = marks_in(frame, chart, most_points)
    heading = svg.paragraph([title], frame.width, size=13, style=BOLD)
    body = Drawing(frame.width, frame.height, frame.elements + marks)
    caption = svg.paragraph([*chart.notes, *notes], frame.width, size=10)
    return svg.stacked([heading, body, legend(chart.legend, frame.width), caption])


def marks_in(frame: Frame, chart: Chart, most_points: int) -> tuple[list[str], list[str]]:
    """The elements of a chart's marks and labels, and sentences on any crowded points."""
    shapes = [mark for mark in chart.marks if mark.points and not isinstance(mark, Cloud)]
    lines_and_areas = [svg.path(frame.places(mark.points), _style(mark)) for mark in shapes]
    points, spots, notes = _clouds(chart, frame, most_points)
    # Lines go behind a few points, but would be lost behind many.
    is_crowded = sum(len(mark.points) for mark in chart.marks if isinstance(mark, Cloud)) > 100
    marks = points + lines_and_areas if is_crowded else lines_and_areas + points
    return marks + _labels(chart.labels, frame, spots), notes


def _style(mark: Mark) -> str:
    """The SVG attributes that give a mark its colour and stroke."""
    if isinstance(mark, Cloud):
        return f'fill="{colour(mark.group)}" fill-opacity="0.7"'
    if isinstance(mark, Area):
        return f'fill="{mark.ink}" fill-opacity="{mark.opacity}"'
    dashes = ' stroke-dasharray="4 3"' if mark.dashed else ""
    return f'fill="none" stroke="{mark.ink}" stroke-width="{mark.width}"{dashes}'


def _shape(group: int, scale: float = 1) -> str:
    """A circle, triangle, square or diamond, as the steps of a path from its centre."""
    r, tip = round(3 * scale, 1), round(4 * scale, 1)
    # In a path, m moves, l draws a line, h and v draw across and down, a is an arc, and z closes.
    circle = f"m{-r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"
    triangle = f"m0 {-tip}l{tip} {tip + r:.1f}h{-2 * tip}z"
    square = f"m{-r} {-r}h{2 * r}v{2 * r}h{-2 * r}z"
    diamond = f"m0 {-tip}l{tip} {tip}l{-tip} {tip}l{-tip} {-tip}z"
    return [circle, triangle, square, diamond][group % 4]


def _clouds(
    chart: Chart, frame: Frame, most_points: int
) -> tuple[list[str], list[Spot], list[str]]:
    """The points' elements, their spots, and sentences on what was done to keep them visible."""
    clouds = [mark for mark in chart.marks if isinstance(mark, Cloud)]
    distinct: list[dict[Point, int]] = [Counter(frame.places(cloud.points)) for cloud in clouds]
    kept = list(map(spots_of, thinned(distinct, most_points)))
    drawn = set_apart(kept)
    all_spots = [spot for spots in drawn for spot in spots]
    counts = [spot.rows for spot in all_spots]
    most_rows = max(counts, default=1)

    notes = []
    given = sum(len(cloud.points) for cloud in clouds)
    if sum(counts) < given:
        notes.append(f"Thinned to {sum(counts):,} of {given:,}; extremes kept.")
    notes.append(note_on_ties(most_rows))
    if drawn != kept:
        notes.append("Ties between groups are set a little apart.")

    # The groups take turns, a layer each, so that the last one does not bury the others.
    size, elements = shrinkage(len(counts)), []
    for layer in zip(*map(layers, drawn), strict=True):
        for cloud, spots in zip(clouds, layer, strict=True):
            if spots:
                steps = _path_steps(spots, cloud.group, size, most_rows)
                elements.append(f'<path d="{steps}" {_style(cloud)}/>')
    return elements, all_spots, notes


def _path_steps(spots: list[Spot], group: int, size: float, most_rows: int) -> str:
    """The SVG path that draws the group's shape at each spot.

    `size` scales every shape. `most_rows` is the most tied rows at any spot of the chart.
    """
    counts = {spot.rows for spot in spots}
    shapes = {rows: _shape(group, size * enlargement(rows, most_rows)) for rows in counts}
    return "".join(f"M{x:.1f} {y:.1f}{shapes[rows]}" for x, y, rows in spots)


def legend(entries: list[tuple[str, Mark]], width: float) -> Drawing:
    """A drawing of the legend, in two columns, or in one if any entry is too long for that."""
    columns = 2 if all(len(text) <= 28 for text, _ in entries) else 1
    elements = []
    for i, (text, mark) in enumerate(entries):
        row, column = divmod(i, columns)
        x, y = 36 + 190 * column, 9 + LINE_HEIGHT * row
        elements.append(f'<path d="M{x} {y}{_legend_symbol(mark)}" {_style(mark)}/>')
        elements.append(svg.text(x + 11, y + 4, svg.shortened(text, 64), "start"))
    return Drawing(width, LINE_HEIGHT * math.ceil(len(entries) / columns), elements)


def _legend_symbol(mark: Mark) -> str:
    """The SVG path of the small shape, line or patch beside a legend's entry."""
    if isinstance(mark, Cloud):
        return _shape(mark.group)
    # A line 12 pixels long, or a patch of 10 by 8.
    return "m-6 0h12" if isinstance(mark, Line) else "m-5-4h10v8h-10z"


class _TextBox(NamedTuple):
    """The space that a label takes, in pixels."""

    left: float
    right: float
    baseline: float

    def moved(self, across: float, down: float) -> "_TextBox":
        return _TextBox(self.left + across, self.right + across, self.baseline + down)

    def overlaps(self, other: "_TextBox") -> bool:
        is_level = abs(self.baseline - other.baseline) < svg.FONT
        return is_level and self.left < other.right and other.left < self.right

    def hides(self, spot: Spot) -> bool:
        """Is the spot under the text, or so near that the text could be taken for its name?"""
        return math.dist(self.nearest((spot.x, spot.y)), (spot.x, spot.y)) < NEAR

    def nearest(self, place: Point) -> Point:
        """The point of the box that is nearest to a place."""
        x, y = place
        top = self.baseline - LETTER_HEIGHT
        return min(max(x, self.left), self.right), min(max(y, top), self.baseline)


# For each side: the step from the point to the text, the text's anchor, and the share of the text
# that lies to the left of that anchor.
_SIDES = {
    "left": (-7, 4, "end", 1.0),
    "right": (7, 4, "start", 0.0),
    "above": (0, -7, "middle", 0.5),
    "above left": (-4, -6, "end", 1.0),
    "above right": (4, -6, "start", 0.0),
    "below": (0, 15, "middle", 0.5),
}
LABEL_REACH = max(DROPS) + LETTER_HEIGHT + NEAR  # no spot further up or down is in the way


def _labels(labels: list[Label], frame: Frame, spots: list[Spot]) -> list[str]:
    """The labels' elements. Each is moved until it is within the chart and clear of earlier ones.

    A name that cannot stand right beside its point is joined to it by a line.
    """
    elements: list[str] = []
    taken: list[_TextBox] = []
    for point, text, wanted in labels:
        place, text = frame.place(point), svg.shortened(text, 27)
        side, drop = wanted, 0
        if wanted == "clearest":
            side, drop = _clearest_position(place, text, frame, spots, taken)
        beside = _text_box(place, text, side)
        slide = max(0, 4 - beside.left) - max(0, beside.right + 4 - frame.width)
        box = beside.moved(slide, drop)
        step = 4 if place[1] < frame.y.middle or side == "below" else -4  # down in the top half
        while any(box.overlaps(other) for other in taken):
            box = box.moved(0, step)
        taken.append(box)
        if wanted == "clearest" and box != beside:
            elements.insert(0, svg.path([place, box.nearest(place)], LEADER))  # behind all text
        across, _, anchor, _ = _SIDES[side]
        elements.append(svg.text(place[0] + across + slide, box.baseline, text, anchor, HALO))
    return elements


def _text_box(place: Point, text: str, side: str) -> _TextBox:
    """The space that the text would take on this side of a place."""
    across, down, _, share = _SIDES[side]
    left = place[0] + across - share * svg.width_of(text)
    return _TextBox(left, left + svg.width_of(text), place[1] + down)


def _clearest_position(
    place: Point, text: str, frame: Frame, spots: list[Spot], taken: list[_TextBox]
) -> tuple[str, int]:
    """The best side of `place` for a label, and how far down to move it, such as ("left", 0).

    It is right beside the place if a side is wholly clear. Otherwise it is the first that keeps the
    label in the frame and hides the fewest earlier labels, whose boxes are `taken`, and `spots`.
    """
    level = [spot for spot in spots if abs(spot.y - place[1]) < LABEL_REACH]
    others = [spot for spot in level if math.dist((spot.x, spot.y), place) > APART + 1]

    def faults(position: tuple[str, int]) -> tuple[bool, int, int]:
        """Does the label stick out of the frame, and how many labels and spots does it hide?"""
        side, drop = position
        box = _text_box(place, text, side).moved(0, drop)
        fits_across = frame.x.start <= box.left and box.right <= frame.width
        fits = fits_across and frame.y.end < box.baseline < frame.y.start
        return not fits, sum(map(box.overlaps, taken)), sum(map(box.hides, others))

    inward_first = ["left", "right"] if place[0] > frame.x.middle else ["right", "left"]
    for side in [*inward_first, "above", "below", "above left", "above right"]:
        if not any(faults((side, 0))):
            return side, 0
    # Tuples compare item by item, so any that fits (False) beats one that sticks out (True).
    return min([(side, drop) for drop in DROPS for side in inward_first], key=faults)
