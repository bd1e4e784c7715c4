"""Formulas as small trees, built with Python's own operators and written in three notations."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import pi
from typing import Any, NamedTuple

# How tightly each kind of node holds its parts together. Anything else holds tightest.
_PRECEDENCE = {"+": 1, "-": 1, "*": 2, "/": 2, "beside": 2, "^": 3}


class Math:
    """A formula: an operator and its parts, or a leaf.

    A leaf is a "number", a "symbol" of ours or a "name", which may be the user's text.
    Math has a number's operators, so the core's functions can be called with it, and what they
    return is their own formula.
    """

    def __init__(self, kind: str, *parts: Any) -> None:
        self.kind, self.parts = kind, parts

    def __add__(self, other: Math | Negated | float) -> Math:
        if isinstance(other, Negated):
            return self - other.size
        return Math("+", self, _as_math(other))

    def __radd__(self, other: float) -> Math:
        return self if other == 0 else _as_math(other) + self  # sum() starts from 0

    def __sub__(self, other: Math | float) -> Math:
        return self if other == 0 else Math("-", self, _as_math(other))

    def __rsub__(self, other: float) -> Math:
        return _as_math(other) - self

    def __neg__(self) -> Negated:
        return Negated(self)

    def __mul__(self, other: Math | float) -> Math:
        return Math("*", self, _as_math(other))

    def __rmul__(self, other: float) -> Math:
        return self if other == 1 else _as_math(other) * self

    def __truediv__(self, other: Math | float) -> Math:
        return Math("/", self, _as_math(other))

    def __rtruediv__(self, other: float) -> Math:
        return _as_math(other) / self

    def sqrt(self) -> Math:
        return Math("sqrt", self)

    def ln(self) -> Math:
        return name("ln")(self)

    def __pow__(self, power: int) -> Math:
        return Math("^", self, number(str(power)))

    def __matmul__(self, other: Math) -> Math:
        """a @ b writes the two side by side, as matrices are multiplied."""
        return Math("beside", self, other)

    @property
    def T(self) -> Math:
        """The transpose, with a prime. Only MathML has a template for it."""
        return Math("'", bracketed(self) if self.kind in _PRECEDENCE else self)

    def __getitem__(self, subscript: str) -> Math:
        """b["x"] is b with the subscript x."""
        return Math("_", self, name(subscript))

    def __call__(self, argument: Math) -> Math:
        """f(x) is the formula that applies f to x."""
        return Math("call", self, argument)


class Negated:
    """A minus sign that is waiting for a sum, so that a + (-m) * b is written a - m * b."""

    def __init__(self, size: Math) -> None:
        self.size = size

    def __mul__(self, other: Any) -> Negated:
        return Negated(self.size * other)

    def __truediv__(self, other: Any) -> Negated:
        return Negated(self.size / other)


def _as_math(value: Math | float) -> Math:
    """The value as a formula. It may be a constant, such as the 1 of n - 1."""
    if isinstance(value, Math):
        return value
    return name("pi") if value == pi else number(str(value))


def name(text: str) -> Math:
    return Math("name", text)


def symbol(text: str) -> Math:
    return Math("symbol", text)


def bracketed(inside: Math) -> Math:
    return Math("()", inside)


def number(text: str) -> Math:
    """A number in a formula, from text such as "2.5", "-1/3" or "4e-9"."""
    top, slash, bottom = text.partition("/")
    return Math("ratio", number(top), number(bottom)) if slash else Math("number", text)


class Notation(NamedTuple):
    """A function for each kind of leaf, and a template for each operator."""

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
    """Does this part need brackets, under an operator of the kind `parent`?

    `position` is 0 for the left side and 1 for the right. `stacked` says that fractions are set on
    two levels.
    """
    is_right_side = position > 0
    is_set_apart = (stacked and parent == "/") or (parent == "^" and is_right_side)
    if parent not in _PRECEDENCE or is_set_apart:
        return False
    if is_right_side and _starts_with_minus(part):  # a - (-2)
        return True
    # (-2)^2 and (4e-9)^2, but 2.5^2.
    if part.kind == "number":
        return parent == "^" and not part.parts[0].replace(".", "").isdigit()
    # (1/3)^2, and on one line also (1/3) * x.
    if part.kind == "ratio":
        return parent == "^" or (not stacked and _PRECEDENCE[parent] > 1)
    # A stacked fraction holds tighter than * (2) but not than ^ (3). A leaf (4) holds tightest.
    inner = 2.5 if stacked and part.kind == "/" else _PRECEDENCE.get(part.kind, 4)
    # Operators that hold equally need brackets in a - (b + c), a / (b * c) and (a / b) / c.
    ambiguous = (is_right_side and parent in "-/") or parent == part.kind == "/"
    return inner < _PRECEDENCE[parent] or (inner == _PRECEDENCE[parent] and ambiguous)


def _starts_with_minus(node: Math) -> bool:
    """Is the formula's leftmost piece a negative number, as in -2 * x?"""
    while node.kind in ("+", "-", "*", "/", "ratio"):
        node = node.parts[0]
    return node.kind == "number" and node.parts[0].startswith("-")
