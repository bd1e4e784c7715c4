"""Write a document for a terminal: within 100 columns, and in ASCII but for the user's own text.

Code is never wrapped, since that could change what it means.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from linreg.errors import printable
from linreg.render import math
from linreg.render.blocks import Block, Code, Equation, Grid, Heading, Paragraph, Picture

WIDTH = 100
GAP = 2  # spaces between columns
WIDEST_CELL = 48  # so that a row's label and one column always fit side by side

PLAIN = math.Notation(
    leaves={"number": str, "symbol": str, "name": printable},
    templates={
        **{operator: f"{{}} {operator} {{}}" for operator in "+-*/"},
        "ratio": "{}/{}",
        "beside": "{} {}",
        "^": "{}^{}",
        "_": "{}[{}]",
        "sqrt": "sqrt({})",
        "call": "{}({})",
        "()": "({})",
    },
    stacked=False,
)


def write(blocks: list[Block]) -> str:
    """The blocks as text, with a blank line between them, unless both are one-step equations."""
    lines: list[str] = []
    for i, block in enumerate(blocks):
        if i > 0 and not (_one_liner(blocks[i - 1]) and _one_liner(block)):
            lines.append("")
        if isinstance(block, Code):
            lines += block.lines
        else:
            lines += [line.rstrip(" ") for line in _lines(block)]
    return "\n".join(lines)


def _one_liner(block: Block) -> bool:
    return isinstance(block, Equation) and len(block.steps) == 1


def _lines(block: Block) -> list[str]:
    """The lines of any block but Code."""
    if isinstance(block, Heading):
        lines = wrap(block.text)
        underline = "=" if block.level == 1 else "-"
        return [*lines, underline * max(map(screen_width, lines))]
    if isinstance(block, Paragraph):
        return [piece for line in block.lines for piece in wrap(line)]
    if isinstance(block, Grid):
        title = wrap(block.title) if block.title else []
        return title + _grid(block)
    if isinstance(block, Equation):
        return _equation(block)
    assert isinstance(block, Picture)
    return wrap(f"[Picture: {block.caption}. Save as .html or .md to see it.]")


def _equation(equation: Equation) -> list[str]:
    """An equation's lines, with its = signs one above the other."""
    left = math.write(equation.left, PLAIN)
    lines = []
    if screen_width(left) > 30:  # a long left side gets lines of its own
        lines = [f"  {line}" for line in wrap(left, WIDTH - 2)]
        left = "  "
    lead = f"  {left} = "
    for step in equation.steps:
        for piece in wrap(math.write(step, PLAIN), WIDTH - screen_width(lead)):
            lines.append(lead + piece)
            lead = " " * screen_width(lead)
        lead = lead[:-2] + "= "  # later steps have spaces in place of the left side
    return lines


def _grid(grid: Grid) -> list[str]:
    """A table's lines, with values to the right. Columns that do not fit continue below."""
    rows = [tuple(map(printable, row)) for row in (grid.header, *grid.rows)]
    if max(screen_width(cell) for row in rows for cell in row) > WIDEST_CELL:
        rows = [line for row in rows for line in _fold(row)]
    widths = [max(map(screen_width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for panel in share_columns(widths):  # the columns that fit side by side
        for row in rows:
            line = row[0] + _padding(row[0], widths[0])
            for j in panel:
                line += _padding(row[j], widths[j] + GAP) + row[j]
            lines.append(line)
        lines.append("")
    return lines[:-1]  # without the blank line after the last panel


def share_columns(widths: list[int], room: int = WIDTH) -> list[list[int]]:
    """The numbers of the columns after the first, in runs that fit beside it within `room`.

    With widths [10, 40, 40, 40] and room for 100, that is [[1, 2], [3]].
    """
    panels: list[list[int]] = [[]]
    used = widths[0]
    for j in range(1, len(widths)):
        if used + GAP + widths[j] > room:
            panels.append([])
            used = widths[0]
        panels[-1].append(j)
        used += GAP + widths[j]
    return panels


def _padding(text: str, width: int) -> str:
    """The spaces that fill the text out to this width."""
    return " " * (width - screen_width(text))


def _fold(row: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """One row of a table as several, with its long cells wrapped."""
    cells = [wrap(cell, WIDEST_CELL) for cell in row]
    return zip_longest(*cells, fillvalue="")


def wrap(text: str, width: int = WIDTH) -> list[str]:
    """The text as lines that fit in so many columns of the screen."""
    text = printable(text)
    if screen_width(text) <= width:
        return [text]
    import textwrap

    if screen_width(text) > len(text):
        width //= 2  # textwrap counts letters, and some of these take two columns
    return textwrap.wrap(text, width, break_on_hyphens=False) or [""]


def screen_width(text: str) -> int:
    """How many columns the text takes. A Chinese character takes two, and an accent none."""
    if text.isascii():
        return len(text)
    from unicodedata import category, combining, east_asian_width

    letters = [c for c in text if not combining(c) and category(c) != "Cf"]  # Cf: invisible marks
    wide = [c for c in letters if east_asian_width(c) in ("W", "F")]  # wide or full-width
    return len(letters) + len(wide)
