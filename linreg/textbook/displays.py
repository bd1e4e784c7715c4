"""Read the equations that a docstring displays, as Math trees."""

import re
from typing import NamedTuple

from linreg.render.math import Math, bracketed, name, number
from linreg.textbook.formulas import variable

_MATRIX_ROW = re.compile(r"\[.*?\]")
_REASON = re.compile(r"(?<=\S) {3,}([a-z][^\[\]]*)$")
_TOKEN = re.compile(r"\d+/\d+|[\d.]+|\w+ time\b|(?:sum|mean|sqrt|dot|var|cov|average)\(|\w+|\S")
_SIGNS = ("=", "becomes")
_ENDS = ("+", "-", ")", ",", ";", "]", "", *_SIGNS)  # what may follow a product


class Step(NamedTuple):
    """One line of a display, such as a = b = c."""

    left: Math | None  # None if the line starts with "=", and so continues the line above
    rest: list[tuple[str, Math]]  # each "=" or "becomes", with the side that follows it
    reason: str


def read_display(lines: list[str]) -> list[Step]:
    """The steps of a display. Lines that a matrix runs through make one step."""
    groups: list[list[str]] = []
    above: set[tuple[int, int]] = set()
    for line in lines:
        brackets = {row.span() for row in _MATRIX_ROW.finditer(line)}
        if not brackets & above:
            groups.append([])
        groups[-1].append(line)
        above = brackets
    return [_step(group) for group in groups]


def _step(lines: list[str]) -> Step:
    reasons = [reason for line in lines for reason in _REASON.findall(line)]
    text = _on_one_line([_REASON.sub("", line) for line in lines])
    tokens = [*_TOKEN.findall(text), ""]
    try:
        left = None if tokens[0] == "=" else _sum(tokens)
        rest = []
        while tokens[0] in _SIGNS:
            rest.append((tokens.pop(0), _sum(tokens)))
        _expect("", tokens)
    except ValueError as error:
        raise ValueError(f"{error} in the display {text}") from None
    return Step(left, rest, " ".join(reasons))


def _on_one_line(lines: list[str]) -> str:
    """The lines read from left to right, with each matrix written as [1, 2; 3, 4]."""
    rows: dict[int, list[str]] = {}
    pieces = []
    for line in lines:
        for piece in re.finditer(r"\[(.*?)\]|[^\s\[][^\[]*", line):
            if piece[1]:
                rows.setdefault(piece.start(), []).append(re.sub(" {2,}", ",", piece[1].strip()))
            else:
                pieces.append((piece.start(), piece[0]))
    pieces += [(column, f"[{';'.join(matrix)}]") for column, matrix in rows.items()]
    return " ".join(text for _, text in sorted(pieces))


# Each function below takes what it reads off the front of the tokens.


def _sum(tokens: list[str]) -> Math:
    node = Math("negative", _product(tokens)) if _take("-", tokens) else _product(tokens)
    while tokens[0] in ("+", "-"):
        node = Math(tokens.pop(0), node, _product(tokens))
    return node


def _product(tokens: list[str]) -> Math:
    node = _power(tokens)
    while tokens[0] not in _ENDS:
        if _take("/", tokens):
            node = _bare(node) / _bare(_power(tokens))
        elif _take("*", tokens):
            node = node * _power(tokens)
        else:
            node = node @ _power(tokens)
    return node


def _power(tokens: list[str]) -> Math:
    node = _atom(tokens)
    while tokens[0] in ("'", "^"):
        if tokens.pop(0) == "'":
            node = node.T
        else:
            power = Math("negative", _atom(tokens)) if _take("-", tokens) else _atom(tokens)
            node = Math("^", node, _bare(power))
    return node


def _atom(tokens: list[str]) -> Math:
    token = tokens.pop(0)
    if token == "[":
        rows = [_list(tokens)]
        while _take(";", tokens):
            rows.append(_list(tokens))
        _expect("]", tokens)
        return Math("matrix", rows)
    if token.endswith("("):
        inside = _sum(tokens)
        if _take(",", tokens):
            inside = Math(",", inside, _sum(tokens))
        _expect(")", tokens)
        return _enclosed(token.removesuffix("("), inside)
    if token[:1].isdigit():
        return number(token)
    if token[:1].isalpha() or token == "...":
        return variable(token)
    raise ValueError(f"unexpected {token!r}")


def _enclosed(function: str, inside: Math) -> Math:
    """A function of what is inside some brackets, or with no function, the brackets alone."""
    if not function:
        return inside if inside.kind in ("/", "ratio") else bracketed(inside)
    if function == "sum":
        return Math("sum", inside if inside.kind in ("name", "_", "^") else bracketed(inside))
    return Math(function, inside) if function in ("mean", "sqrt") else name(function)(inside)


def _bare(node: Math) -> Math:
    """A node without its brackets, which a fraction bar or a raised power makes needless."""
    return node.parts[0] if node.kind == "()" else node


def _list(tokens: list[str]) -> list[Math]:
    entries = [_sum(tokens)]
    while _take(",", tokens):
        entries.append(_sum(tokens))
    return entries


def _take(token: str, tokens: list[str]) -> bool:
    """Whether this token comes next. If so, it is taken off."""
    if tokens[0] != token:
        return False
    del tokens[0]
    return True


def _expect(token: str, tokens: list[str]) -> None:
    if not _take(token, tokens):
        raise ValueError(f"unexpected {tokens[0]!r}")
