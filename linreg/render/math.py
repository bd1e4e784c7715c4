"""Formulas as small trees, built with Python's own operators and written in three notations."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

# How tightly each kind of node holds its parts together. Anything else holds tightest.
_GRIP = {"+": 1, "-": 1, "*": 2, "/": 2, "beside": 2, "^": 3}


class Math:
    """A leaf is a "number", a "symbol" of ours or a "name", which may be the user's text."""

    def __init__(self, kind: str, *parts: Any) -> None:
        self.kind, self.parts = kind, parts

    def __add__(self, other: Math) -> Math:
        return Math("+", self, other)

    def __sub__(self, other: Math) -> Math:
        return Math("-", self, other)

    def __mul__(self, other: Math) -> Math:
        return Math("*", self, other)

    def __truediv__(self, other: Math) -> Math:
        return Math("/", self, other)

    def __pow__(self, power: int) -> Math:
        return Math("^", self, number(str(power)))

    def __matmul__(self, other: Math) -> Math:
        return Math("beside", self, other)

    def __getitem__(self, subscript: str) -> Math:
        return Math("_", self, name(subscript))

    def __call__(self, argument: Math) -> Math:
        return Math("call", self, argument)


def name(text: str) -> Math:
    return Math("name", text)


def symbol(text: str) -> Math:
    return Math("symbol", text)


def root(inside: Math) -> Math:
    return Math("sqrt", inside)


def number(text: str) -> Math:
    """From text such as "2.5", "-1/3" or "4e-9"."""
    top, slash, bottom = text.partition("/")
    return Math("ratio", number(top), number(bottom)) if slash else Math("number", text)


class Notation(NamedTuple):
    leaves: Mapping[str, Callable[[str], str]]
    templates: Mapping[str, str]
    stacked: bool  # does it set a fraction on two levels, so that its parts need no brackets?


def write(node: Math, notation: Notation) -> str:
    """Write a formula, with brackets only where it would be misread without them."""
    if node.kind in notation.leaves:
        return notation.leaves[node.kind](node.parts[0])
    parts = []
    for position, part in enumerate(node.parts):
        text = write(part, notation)
        if _needs_brackets(node.kind, position, part, notation.stacked):
            text = notation.templates["()"].format(text)
        parts.append(text)
    return notation.templates[node.kind].format(*parts)


def _needs_brackets(parent: str, position: int, part: Math, stacked: bool) -> bool:
    if parent not in _GRIP or (stacked and parent == "/") or (parent == "^" and position):
        return False
    if part.kind in ("number", "ratio"):
        text = (part.parts[0] if part.kind == "ratio" else part).parts[0]
        if parent == "^":
            return part.kind == "ratio" or not text.replace(".", "").isdigit()
        loose = part.kind == "ratio" and not stacked and _GRIP[parent] > 1
        return loose or (position > 0 and text.startswith("-"))
    grip = 2.5 if stacked and part.kind == "/" else _GRIP.get(part.kind, 4)
    ambiguous = (position > 0 and parent in "-/") or parent == part.kind == "/"
    return grip < _GRIP[parent] or (grip == _GRIP[parent] and ambiguous)
