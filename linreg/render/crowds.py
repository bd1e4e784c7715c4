"""Points that would hide one another: tied rows, and more rows than a picture can hold."""

import math
from collections import Counter, defaultdict
from typing import NamedTuple

from linreg.render.chart import Point

LAYERS = 6
LARGEST = 3.5  # the most that a mark is enlarged
APART = 3.5  # how many pixels a mark is moved from a place that it shares with another group


class Spot(NamedTuple):
    """A mark in pixels, which stands for so many rows."""

    x: float
    y: float
    rows: int


def enlargement(rows: int, most_rows: int) -> float:
    """A mark's area is in proportion to its rows, or grows more slowly if it would be too large.

    >>> enlargement(4, most_rows=9), round(enlargement(1000, most_rows=1000), 1)
    (2.0, 3.5)
    """
    if most_rows <= LARGEST**2:
        return math.sqrt(rows)
    return math.pow(LARGEST, math.log(rows) / math.log(most_rows))


def note_on_ties(most_rows: int) -> str:
    return f"Larger marks are tied rows, up to {most_rows:,}." if most_rows > 1 else ""


def layers(spots: list[Spot]) -> list[list[Spot]]:
    """Marks in one SVG path do not darken each other, and those in different paths do."""
    return [spots[k::LAYERS] for k in range(LAYERS)]


def shrinkage(count: int) -> float:
    """The size of a mark, as a share of the usual, when there are so many in a chart."""
    return 1 if count <= 1000 else 0.6


def tied(points: list[Point]) -> list[Spot]:
    """One spot for each distinct point."""
    return [Spot(x, y, rows) for (x, y), rows in Counter(points).items()]


def set_apart(groups: list[list[Spot]]) -> list[list[Spot]]:
    """Where several groups have a spot in one place, set those spots in a ring around it."""
    if len(groups) < 2:
        return groups
    sharers = defaultdict(list)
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


def thinned(groups: list[list[Spot]], most: int) -> list[list[Spot]]:
    """Keep the largest spot in each small square, which thins only crowds, and the outermost."""
    if sum(map(len, groups)) <= most:
        return groups
    kept = [sorted(spots, key=lambda spot: spot.rows) for spots in groups]
    for side in range(2, 100):
        kept = [_one_to_a_square(spots, side) for spots in kept]
        if sum(map(len, kept)) <= most:
            break
    return [sorted({*few, *_outermost(many)}) for few, many in zip(kept, groups, strict=True)]


def _one_to_a_square(spots: list[Spot], side: int) -> list[Spot]:
    """The last in each square."""
    squares = {(spot.x // side, spot.y // side): spot for spot in spots}
    return sorted(squares.values(), key=lambda spot: spot.rows)


def _outermost(spots: list[Spot]) -> list[Spot]:
    across = sorted(spots, key=lambda spot: spot.x)
    down = sorted(spots, key=lambda spot: spot.y)
    return across[:1] + across[-1:] + down[:1] + down[-1:]
