"""A chart's axes: their ranges and ticks, and the frame that places its marks."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from linreg.render import svg
from linreg.render.chart import INK, Chart, Point
from linreg.render.numbers import rounded

Tick = tuple[float, str]
WIDTH = 420
TOP, BOTTOM, RIGHT_MARGIN = 8, 248, 24
CATEGORY = 14  # the least width for each category
GRID_LINE = 'stroke="#e6e6e6"'


class Axis(NamedTuple):
    """The values from `low` to `high` are spread over the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        return self.pixels([value])[0]

    def pixels(self, values: Iterable[float]) -> list[float]:
        low, high, start, end = self
        span, length = high - low, end - start
        return [start + (value - low) / span * length for value in values]

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    @property
    def length(self) -> float:
        return abs(self.end - self.start)

    @property
    def units_per_pixel(self) -> float:
        return (self.high - self.low) / self.length

    def at_scale(self, units_per_pixel: float) -> "Axis":
        """This axis at another scale, about the same middle value."""
        centre, half = (self.low + self.high) / 2, units_per_pixel * self.length / 2
        return Axis(centre - half, centre + half, self.start, self.end)


def padded(values: Sequence[float]) -> tuple[float, float]:
    """A range that holds these values, with a margin on each side."""
    low, high = min(values), max(values)
    margin = max((high - low) / 20, abs(high) * 1e-14)  # a float could not hold a smaller one
    if high == low:
        margin = abs(high) / 10 or 1
    return low - margin, high + margin


def ticks(low: float, high: float, most: int = 7, whole: bool = False) -> list[Tick]:
    """A (value, label) for each round value in a range, with at most `most` steps across it.

    The step is 1, 2 or 5 times a power of ten. With `whole`, it is at least 1.

    >>> [label for _, label in ticks(-0.03, 0.65)]
    ['0', '0.1', '0.2', '0.3', '0.4', '0.5', '0.6']
    """
    if low == high:
        low, high = padded([low])
    least = (high - low) / most  # the smallest step allowed
    if whole:
        least = max(least, 1)
    power = math.floor(math.log10(least))
    digit = next((digit for digit in (1, 2, 5) if digit * 10.0**power >= least), 10)
    step = digit * 10.0**power

    result = []
    for multiple in range(math.ceil(low / step), math.floor(high / step) + 1):
        value = Decimal(f"{multiple * digit}e{power}")  # exact, as 3 * 0.1 is not
        result.append((float(value), rounded(value, len(value.as_tuple().digits))))
    return result


class Frame:
    """A chart's axes. `x` and `y` turn values into pixels, and `elements` go behind the marks."""

    def __init__(self, chart: Chart) -> None:
        points = [point for mark in chart.marks for point in mark.points] or [(0.0, 0.0)]
        x_range = padded([x for x, _ in points])
        y_range = padded([y for _, y in points])
        self.width = max(WIDTH, 100 + CATEGORY * len(chart.categories))
        self.height: float = BOTTOM + 25
        self.elements: list[str] = []
        if chart.x_title or chart.y_title:
            self._with_axes(chart, x_range, y_range)
        else:
            self._to_one_scale(x_range, y_range)

    def place(self, point: Point) -> Point:
        """A point of the data, in pixels."""
        return self.x.pixel(point[0]), self.y.pixel(point[1])

    def places(self, points: list[Point]) -> Iterable[Point]:
        across = self.x.pixels([x for x, _ in points])
        down = self.y.pixels([y for _, y in points])
        return zip(across, down, strict=True)

    def _to_one_scale(self, x_range: Point, y_range: Point) -> None:
        """Set x and y to the same scale, with no axes drawn."""
        x = Axis(*x_range, start=70, end=WIDTH - 70)
        y = Axis(*y_range, start=BOTTOM + 4, end=TOP)
        scale = max(x.units_per_pixel, y.units_per_pixel)
        self.x: Axis = x.at_scale(scale)
        self.y: Axis = y.at_scale(scale)

    def _with_axes(self, chart: Chart, x_range: Point, y_range: Point) -> None:
        """Set x and y, and draw the grid lines, ticks, axes and their titles."""
        y_ticks = ticks(*y_range, whole=chart.whole_y)
        left, right = 36 + _widest(y_ticks), self.width - RIGHT_MARGIN
        self.y = Axis(*y_range, start=BOTTOM, end=TOP)
        for value, label in y_ticks:
            y = self.y.pixel(value)
            self.elements.append(svg.path([(left, y), (right, y)], GRID_LINE))
            self.elements.append(svg.text(left - 5, y + 4, label, "end"))

        if chart.categories:
            self.x = Axis(-0.6, len(chart.categories) - 0.4, left, right)
            below = self._draw_categories(chart)
        else:
            self.x = Axis(*x_range, left, right)
            below = self._draw_x_ticks(chart)
        corner = [(left, TOP), (left, BOTTOM), (right, BOTTOM)]
        self.elements.append(svg.path(corner, f'fill="none" stroke="{INK}"'))

        size = 'font-size="12"'
        x_title, y_title = svg.shortened(chart.x_title, 52), svg.shortened(chart.y_title, 40)
        upright = f"{size} {svg.upright(16, self.y.middle)}"
        self.elements.append(svg.text(self.x.middle, below + 18, x_title, style=size))
        self.elements.append(svg.text(16, self.y.middle, y_title, style=upright))
        self.height = below + 25

    def _draw_x_ticks(self, chart: Chart) -> float:
        """Draw the x ticks, and return how far down they reach."""
        x_ticks = ticks(self.x.low, self.x.high, whole=chart.whole_x)
        if (_widest(x_ticks) + 8) * len(x_ticks) > self.x.length:
            x_ticks = x_ticks[::2]  # the labels would touch, so keep every other one
        for value, label in x_ticks:
            x = self.x.pixel(value)
            self.elements.append(svg.path([(x, TOP), (x, BOTTOM)], GRID_LINE))
            self.elements.append(svg.text(x, BOTTOM + 15, label))
        return BOTTOM + 15

    def _draw_categories(self, chart: Chart) -> float:
        """Draw the categories' names, upright if need be, and return how far down they reach."""
        names = [svg.shortened(name, 27) for name in chart.categories]
        room = 1 / self.x.units_per_pixel - 4  # the pixels for one name, less a gap
        if svg.letters_in(room) >= 20:  # enough to tell names apart by
            names = [svg.shortened(name, svg.letters_in(room)) for name in chart.categories]
        widest = max(map(svg.width_of, names))
        they_fit = widest <= room
        for position, name in enumerate(names):
            x = self.x.pixel(position)
            if they_fit:
                self.elements.append(svg.text(x, BOTTOM + 15, name))
            else:
                x, y = x + 4, BOTTOM + 6
                self.elements.append(svg.text(x, y, name, "end", svg.upright(x, y)))
        return BOTTOM + 15 if they_fit else BOTTOM + 6 + round(widest)


def _widest(some: list[Tick]) -> float:
    """The width of the widest label, in pixels."""
    return max((svg.width_of(label) for _, label in some), default=0)
