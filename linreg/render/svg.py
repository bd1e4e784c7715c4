"""SVG's elements, and text that is made to fit. Sizes are in pixels, and y runs downwards."""

from collections.abc import Iterable
from typing import NamedTuple

from linreg.render.chart import INK, Point
from linreg.render.markup import escape
from linreg.render.terminal import screen_width, wrap

LETTER = 0.56  # a letter's width, on average, as a share of the font's size
FONT = 11


class Drawing(NamedTuple):
    """Some elements, in a box whose top left corner is (0, 0)."""

    width: float
    height: float
    elements: list[str]

    def moved(self, x: float, y: float) -> str:
        """The elements as one SVG group, with the box's corner at (x, y)."""
        return "\n".join([f'<g transform="translate({x:g} {y:g})">', *self.elements, "</g>"])


def stacked(drawings: list[Drawing]) -> Drawing:
    """One drawing of them all, each below the one before."""
    elements, height = [], 0.0
    for drawing in drawings:
        if drawing.elements:
            elements.append(drawing.moved(0, height))
        height += drawing.height
    return Drawing(max(drawing.width for drawing in drawings), height, elements)


def side_by_side(drawings: list[Drawing]) -> Drawing:
    """One drawing of them all, each to the right of the one before."""
    elements, width = [], 0.0
    for drawing in drawings:
        elements.append(drawing.moved(width, 0))
        width += drawing.width
    return Drawing(width, max(drawing.height for drawing in drawings), elements)


def whole(drawing: Drawing, title: str) -> str:
    """A complete SVG, on its own white ground so that it can be read on a dark page."""
    size = f'width="{drawing.width:g}" height="{drawing.height:g}"'
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" '
        f'viewBox="0 0 {drawing.width:g} {drawing.height:g}" '
        f'font-family="Helvetica, Arial, sans-serif" font-size="{FONT}" fill="{INK}">'
    )
    ground = f'<rect {size} fill="#ffffff"/>'
    lines = [start, f"<title>{escape(title)}</title>", ground, *drawing.elements, "</svg>"]
    return "\n".join(lines)


def path(points: Iterable[Point], style: str) -> str:
    """An SVG element that joins the points by straight lines. `style` holds its attributes."""
    steps = "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
    return f'<path d="M{steps}" {style}/>'


def text(x: float, y: float, words: str, anchor: str = "middle", style: str = "") -> str:
    """An SVG text element, whose start, middle or end (the `anchor`) is at (x, y)."""
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(words)}</text>'


def upright(x: float, y: float) -> str:
    """The style of text that is turned about (x, y) to read upwards."""
    return f'transform="rotate(-90 {x:.1f} {y:.1f})"'


def paragraph(sentences: Iterable[str], width: float, size: int, style: str = "") -> Drawing:
    """The sentences as centred lines that fit the width. Each sentence starts a new line."""
    most = letters_in(width - 20, size)
    lines = [line for sentence in sentences if sentence for line in wrap(sentence, most)]
    line_height = size + 3
    elements = [
        text(width / 2, line_height * (i + 1), line, style=f'font-size="{size}" {style}')
        for i, line in enumerate(lines)
    ]
    return Drawing(width, line_height * len(lines) + 5, elements)


def width_of(words: str) -> float:
    """About how many pixels wide the words are."""
    return screen_width(words) * LETTER * FONT


def letters_in(width: float, size: int = FONT) -> int:
    """How many letters of this size fit in the width."""
    return int(width / (LETTER * size))


def shortened(words: str, most: int) -> str:
    """The words cut to `most` letters. The middle goes, since names often differ at the end.

    >>> shortened("temperature on day 12", most=15)
    'temper...day 12'
    """
    if screen_width(words) <= most:
        return words
    if screen_width(words) > len(words):  # some of its letters are twice as wide
        most //= 2
    half = (most - 3) // 2
    return words[:half] + "..." + words[-half:]
