"""Read the equations that a docstring displays on indented lines, as Math trees.

A Math tree holds a formula: x + 1 has the kind "+", and the parts x and 1. Arithmetic on trees
builds a larger tree, and works nothing out. a @ b writes two side by side, and a.T writes a'.

The text is first cut into tokens: "b1 + 2" gives ["b1", "+", "2", ""], where "" marks the end.
"""

import re
from typing import NamedTuple

from linreg.render.math import Math, bracketed, name, number
from linreg.textbook.formulas import listed, variable

_MATRIX_ROW = re.compile(r"\[.*?\]")  # such as [1  2]
# Words at the end of a line, after three spaces or more, that say why the step is true.
_REASON = re.compile(r"(?<=\S) {3,}([a-z][^\[\]]*)$")
# In turn: 1/2; 3.6; "fitted time"; a function with its "("; a name; and any other character.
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
        if not brackets & above:  # no [...] lies just under another, so a new step starts
            groups.append([])
        groups[-1].append(line)
        above = brackets
    return [_step(group) for group in groups]


def _step(lines: list[str]) -> Step:
    """The Step on these lines. There is more than one line only if a matrix needs them."""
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
    rows: dict[int, list[str]] = {}  # each matrix's rows, by how far along the line it starts
    pieces = []  # pairs: how far along the line, and the text there
    for line in lines:
        # A piece is a matrix's row, with its entries in piece[1], or the text up to the next "[".
        for piece in re.finditer(r"\[(.*?)\]|[^\s\[][^\[]*", line):
            if piece[1]:
                rows.setdefault(piece.start(), []).append(re.sub(" {2,}", ",", piece[1].strip()))
            else:
                pieces.append((piece.start(), piece[0]))
    pieces += [(column, f"[{';'.join(matrix)}]") for column, matrix in rows.items()]
    return " ".join(text for _, text in sorted(pieces))


# Each function below takes what it reads off the front of the tokens.


def _sum(tokens: list[str]) -> Math:
    """Terms joined by + and -, such as -a + b c. There may be only one."""
    node = Math("negative", _product(tokens)) if _take("-", tokens) else _product(tokens)
    while tokens[0] in ("+", "-"):
        node = Math(tokens.pop(0), node, _product(tokens))
    return node


def _product(tokens: list[str]) -> Math:
    """Factors joined by / or *, or side by side, such as a b / c. There may be only one."""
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
    """An atom with any primes and powers after it, such as X' or x^-1."""
    node = _atom(tokens)
    while tokens[0] in ("'", "^"):
        if tokens.pop(0) == "'":
            node = node.T
        else:
            power = Math("negative", _atom(tokens)) if _take("-", tokens) else _atom(tokens)
            node = Math("^", node, _bare(power))
    return node


def _atom(tokens: list[str]) -> Math:
    """The smallest whole piece: a matrix, brackets such as (x) or sqrt(x), a number or a name."""
    token = tokens.pop(0)
    if token == "[":
        rows = [_list(tokens)]
        while _take(";", tokens):
            rows.append(_list(tokens))
        _expect("]", tokens)
        return Math("matrix", rows)
    if token.endswith("("):
        inside = listed(*_list(tokens))
        _expect(")", tokens)
        return _enclosed(token.removesuffix("("), inside)
    if token[:1].isdigit():
        return number(token)
    if token[:1].isalpha() or token == "...":
        return variable(token)
    raise ValueError(f"unexpected {token!r}")


def _enclosed(function: str, inside: Math) -> Math:
    """The tree for function(inside). If `function` is "", that is for (inside) alone.

    Brackets are left out where they are not needed: round a lone fraction, or in the sum of x^2.
    """
    if not function:
        return inside if inside.kind in ("/", "ratio") else bracketed(inside)
    if function == "sum":
        return Math("sum", inside if inside.kind in ("name", "_", "^") else bracketed(inside))
    return Math(function, inside) if function in ("mean", "sqrt") else name(function)(inside)


def _bare(node: Math) -> Math:
    """A node without its brackets, which a fraction bar or a raised power makes needless."""
    return node.parts[0] if node.kind == "()" else node


def _list(tokens: list[str]) -> list[Math]:
    """Formulas with commas between them: one row of a matrix, or a function's arguments."""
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
    """Take off this token, or raise ValueError if it does not come next."""
    if not _take(token, tokens):
        raise ValueError(f"unexpected {tokens[0]!r}")
