"""Draw one chart as SVG: points, lines and areas, with axes and a legend."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import count

from linreg.render.html import escape
from linreg.render.numbers import rounded

WIDTH, HEIGHT = 420, 330
Point = tuple[float, float]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes differ as well.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000"]
INK, GREY = "#222222", "#888888"
_SHAPES = [
    "m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "m0-4l4 7h-8z",
    "m-3-3h6v6h-6z",
    "m0-4l4 4l-4 4l-4-4z",
]


def colour(group: int) -> str:
    return COLOURS[group % len(COLOURS)]


class Chart:
    """Add marks in the data's own units. The axes are fitted around them when it is drawn."""

    def __init__(self, title: str, x_title: str = "", y_title: str = "") -> None:
        """With no axis titles there are no axes, and both directions have the same scale."""
        self.title, self.x_title, self.y_title = title, x_title, y_title
        self.caption = ""
        self._paths: list[tuple[list[Point], str]] = []
        self._clouds: list[tuple[list[Point], int]] = []
        self._texts: list[tuple[Point, str, str]] = []
        self._legend: list[tuple[str, str, str]] = []

    def points(self, points: Iterable[Point], group: int = 0, legend: str = "") -> None:
        self._clouds.append((_finite(points), group))
        self._key(legend, _SHAPES[group % len(_SHAPES)], f'fill="{colour(group)}"')

    def line(
        self, points: Iterable[Point], ink: str = INK, width: float = 1.6, legend: str = ""
    ) -> None:
        style = f'fill="none" stroke="{ink}" stroke-width="{width}"'
        self._paths.append((_finite(points), style))
        self._key(legend, "m-6 0h12", style)

    def area(self, points: Iterable[Point], ink: str, legend: str = "") -> None:
        style = f'fill="{ink}" fill-opacity="0.45"'
        self._paths.append((_finite(points), style))
        self._key(legend, "m-5-4h10v8h-10z", style)

    def text(self, point: Point, text: str, side: str = "inward") -> None:
        """`side` is left, right, above, below, or inward: away from the nearer edge."""
        self._texts += [(found, text, side) for found in _finite([point])]

    def _key(self, legend: str, shape: str, style: str) -> None:
        if legend:
            self._legend.append((_short(legend, 26), shape, style))

    def legend_rows(self) -> int:
        return (len(self._legend) + 1) // 2

    def svg(self, most_points: int) -> str:
        marks = [p for points, _ in (*self._paths, *self._clouds) for p in points] or [(0.0, 0.0)]
        xs, ys = (_range(values) for values in zip(*marks, strict=True))
        x_ticks, y_ticks = ticks(*xs), ticks(*ys)
        left, right, top, bottom = 36 + 6.2 * max(len(t) for _, t in y_ticks), WIDTH - 24, 32, 272
        if not self.x_title:
            left, right, bottom = 70, WIDTH - 70, 290
            xs, ys = _same_scale(xs, ys, (right - left) / (bottom - top))

        def at(point: Point) -> Point:
            return (
                left + (point[0] - xs[0]) / (xs[1] - xs[0]) * (right - left),
                bottom - (point[1] - ys[0]) / (ys[1] - ys[0]) * (bottom - top),
            )

        parts = [
            _text(
                WIDTH / 2, 19, _short(self.title, 54), "middle", 'font-size="13" font-weight="bold"'
            )
        ]
        if self.x_title:
            crowded = max(len(t) for _, t in x_ticks) * 7 * len(x_ticks) > right - left
            for value, label in x_ticks[:: 1 + crowded]:
                x = at((value, ys[0]))[0]
                parts += [_grid(f"M{x:.1f} {top}V{bottom}"), _text(x, bottom + 15, label, "middle")]
            for value, label in y_ticks:
                y = at((xs[0], value))[1]
                parts += [
                    _grid(f"M{left:.1f} {y:.1f}H{right}"),
                    _text(left - 5, y + 4, label, "end"),
                ]
            turned = f'font-size="12" transform="rotate(-90 16 {(top + bottom) / 2})"'
            parts += [
                f'<path d="M{left:.1f} {top}V{bottom}H{right}" fill="none" stroke="{INK}"/>',
                _text(
                    (left + right) / 2,
                    bottom + 33,
                    _short(self.x_title, 50),
                    "middle",
                    'font-size="12"',
                ),
                _text(16, (top + bottom) / 2, _short(self.y_title, 40), "middle", turned),
            ]
        for points, style in self._paths:
            if points:
                steps = "L".join(f"{x:.1f} {y:.1f}" for x, y in map(at, points))
                parts.append(f'<path d="M{steps}" {style}/>')

        given = sum(len(points) for points, _ in self._clouds)
        clouds = _thinned([list(map(at, points)) for points, _ in self._clouds], most_points)
        for points, (_, group) in zip(clouds, self._clouds, strict=True):
            shape = _SHAPES[group % len(_SHAPES)]
            steps = "".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in points)
            parts.append(f'<path d="{steps}" fill="{colour(group)}" fill-opacity="0.8"/>')
        parts += self._labels(at)

        drawn, caption = sum(map(len, clouds)), self.caption
        if drawn < given:
            caption = f"Thinned to {drawn:,} of {given:,}; extremes kept. {caption}"
        parts.append(_text(WIDTH / 2, HEIGHT - 8, _short(caption, 76), "middle", 'font-size="10"'))
        for i, (label, shape, style) in enumerate(self._legend):
            x, y = 40 + 190 * (i % 2), HEIGHT + 4 + 15 * (i // 2)
            parts += [f'<path d="M{x} {y}{shape}" {style}/>', _text(x + 11, y + 4, label, "start")]
        return "\n".join(parts)

    def _labels(self, at: Callable[[Point], Point]) -> Iterator[str]:
        taken: list[tuple[float, float, float]] = []
        for point, text, side in self._texts:
            (x, y), text = at(point), _short(text, 30)
            if side == "inward":
                side = "left" if x > WIDTH / 2 else "right"
            dx, dy, anchor, before = _SIDES[side]
            length = 6.2 * len(text)
            start, y = x + dx - before * length, y + dy
            while any(a < start + length and start < b and abs(y - c) < 11 for a, b, c in taken):
                y += 4  # step clear of an earlier label
            taken.append((start, start + length, y))
            yield _text(
                x + dx, y, text, anchor, 'stroke="#fff" stroke-width="3" paint-order="stroke"'
            )


_SIDES = {
    "left": (-7, 4, "end", 1.0),
    "right": (7, 4, "start", 0.0),
    "above": (0, -7, "middle", 0.5),
    "below": (0, 15, "middle", 0.5),
}


def ticks(low: float, high: float, most: int = 7) -> list[tuple[float, str]]:
    """Round values in a range: multiples of 1, 2 or 5 times a power of ten.

    >>> [label for _, label in ticks(-0.03, 0.65)]
    ['0', '0.1', '0.2', '0.3', '0.4', '0.5', '0.6']
    """
    low, high = (low, high) if high > low else _range([low])
    power = math.floor(math.log10((high - low) / most))
    step = next(m for m in (1, 2, 5, 10) if (high - low) / (m * 10.0**power) <= most)
    size = step * 10.0**power
    multiples = range(math.ceil(low / size), math.floor(high / size) + 1)
    values = [Decimal(f"{k * step}e{power}") for k in multiples]
    labels = [rounded(value, len(value.as_tuple().digits)) for value in values]
    return list(zip(map(float, values), labels, strict=True))


def _range(values: Sequence[float]) -> Point:
    low, high = min(values), max(values)
    margin = max((high - low) * 0.05, abs(high) * 1e-14) if high > low else abs(high) / 10 or 1
    return low - margin, high + margin


def _same_scale(xs: Point, ys: Point, aspect: float) -> tuple[Point, Point]:
    half = max((xs[1] - xs[0]) / aspect, ys[1] - ys[0]) / 2
    x, y = sum(xs) / 2, sum(ys) / 2
    return (x - half * aspect, x + half * aspect), (y - half, y + half)


def _thinned(clouds: list[list[Point]], most: int) -> list[list[Point]]:
    """Keep one point to a small square, so that only crowds are thinned, and the outermost."""
    kept = clouds
    for size in count(2):
        if sum(map(len, kept)) <= most or size > WIDTH:
            break
        kept = [list({(x // size, y // size): (x, y) for x, y in c}.values()) for c in kept]
    if kept is not clouds:
        for few, many in zip(kept, clouds, strict=True):
            ends = {f(many, key=lambda p, i=i: p[i]) for f in (min, max) for i in (0, 1) if many}  # type: ignore[misc]
            few += sorted(ends.difference(few))
    return kept


def _finite(points: Iterable[Point]) -> list[Point]:
    return [(float(x), float(y)) for x, y in points if math.isfinite(x) and math.isfinite(y)]


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def _grid(path: str) -> str:
    return f'<path d="{path}" stroke="#e6e6e6"/>'


def _text(x: float, y: float, text: str, anchor: str, style: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" {style}>{escape(text)}</text>'
