"""One chart's marks: points, lines, areas and labels. drawing.py turns them into SVG."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Point = tuple[float, float]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes differ as well.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
# For the groups after those, up to the 24 that a picture can show.
MORE_COLOURS = ["#882255", "#999933", "#332288", "#8C510A", "#AA22DD", "#33CC33", "#EE1133"]
MORE_COLOURS += ["#777777", "#00CCBB", "#115522", "#FF44BB", "#9988EE", "#D4C400", "#2244FF"]
MORE_COLOURS += ["#FF9988", "#225566", "#BBA888"]
INK, GREY = "#222222", "#888888"


def colour(group: int) -> str:
    return (COLOURS + MORE_COLOURS)[group]


class Cloud(NamedTuple):
    points: list[Point]
    group: int  # which chooses the colour and the shape


class Line(NamedTuple):
    points: list[Point]
    ink: str
    width: float
    dashed: bool


class Area(NamedTuple):
    points: list[Point]
    ink: str
    opacity: float


class Label(NamedTuple):
    point: Point
    text: str
    side: str


Mark = Cloud | Line | Area


class Chart:
    """A chart's marks, in the data's own units. The axes are fitted around them later.

    With no axis titles there are no axes, and both directions have the same scale.
    """

    def __init__(self, title: str, x_title: str = "", y_title: str = "") -> None:
        self.title, self.x_title, self.y_title = title, x_title, y_title
        self.notes: list[str] = []  # the lines of the caption
        self.categories: Sequence[str] = ()  # if given, the names of x = 0, 1, 2, ...
        self.whole_x = self.whole_y = False  # does that axis count things?
        self.marks: list[Mark] = []
        self.labels: list[Label] = []
        self.legend: list[tuple[str, Mark]] = []

    def points(self, points: Iterable[Point], group: int = 0, legend: str = "") -> None:
        """Add points, in the colour and shape of this `group`. `legend` is their name, if any."""
        self._add(Cloud(_finite(points), group), legend)

    def line(
        self,
        points: Iterable[Point],
        ink: str = INK,
        width: float = 1.6,
        legend: str = "",
        dashed: bool = False,
    ) -> None:
        """Add a line through the points. `ink` is its colour, and `legend` its name, if any."""
        self._add(Line(_finite(points), ink, width, dashed), legend)

    def area(
        self, points: Iterable[Point], ink: str, legend: str = "", opacity: float = 0.45
    ) -> None:
        """Add a filled shape with these corners. `ink` is its colour."""
        self._add(Area(_finite(points), ink, opacity), legend)

    def text(self, point: Point, text: str, side: str = "clearest") -> None:
        """Label a point. `side` is left, right, above, below, above left or right, or clearest."""
        self.labels += [Label(found, text, side) for found in _finite([point])]

    def note(self, sentence: str) -> None:
        """Add a sentence to the caption."""
        self.notes.append(sentence)

    def _add(self, mark: Mark, legend: str) -> None:
        self.marks.append(mark)
        if legend and mark.points:
            self.legend.append((legend, mark))


def _finite(points: Iterable[Point]) -> list[Point]:
    """The points as floats, without any that has a NaN or an infinity."""
    return [(float(x), float(y)) for x, y in points if math.isfinite(x) and math.isfinite(y)]
