"""Write a document for a terminal: within 100 columns, and in ASCII but for the user's own text."""

from linreg.errors import printable
from linreg.render import math
from linreg.render.document import Block, Equation, Grid, Heading, Paragraph, Picture

WIDTH = 100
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
    lines: list[str] = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        if before and not (_one_liner(before) and _one_liner(block)):
            lines.append("")
        lines += _lines(block)
    return "\n".join(line.rstrip() for line in lines)


def _one_liner(block: Block) -> bool:
    return isinstance(block, Equation) and len(block.steps) == 1


def _lines(block: Block) -> list[str]:
    if isinstance(block, Heading):
        lines = _wrap(block.text)
        return [*lines, ("=" if block.level == 1 else "-") * max(map(_width, lines))]
    if isinstance(block, Paragraph):
        return [piece for line in block.lines for piece in _wrap(line)]
    if isinstance(block, Grid):
        return (_wrap(block.title) if block.title else []) + _grid(block)
    if isinstance(block, Equation):
        return _equation(block)
    assert isinstance(block, Picture)
    return _wrap(f"[Picture: {block.caption}. Save as .html or .md to see it.]")


def _equation(equation: Equation) -> list[str]:
    left = math.write(equation.left, PLAIN)
    lines = []
    if _width(left) > 30:
        lines, left = [f"  {line}" for line in _wrap(left, WIDTH - 2)], "  "
    lead = f"  {left} = "
    for step in equation.steps:
        for piece in _wrap(math.write(step, PLAIN), WIDTH - _width(lead)):
            lines.append(lead + piece)
            lead = " " * _width(lead)
        lead = lead[:-2] + "= "
    return lines


def _grid(grid: Grid) -> list[str]:
    """Labels to the left and values to the right. Columns that do not fit continue below."""
    rows = [list(map(printable, row)) for row in (grid.header, *grid.rows)]
    if max(_width(cell) for row in rows for cell in row) > WIDEST_CELL:
        rows = [line for row in rows for line in _fold(row)]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    panels: list[list[int]] = [[]]
    for j in range(1, len(widths)):
        if widths[0] + sum(widths[i] + 2 for i in [*panels[-1], j]) > WIDTH:
            panels.append([])
        panels[-1].append(j)
    lines = []
    for panel in panels:
        for row in rows:
            cells = (" " * (widths[j] + 2 - _width(row[j])) + row[j] for j in panel)
            lines.append(row[0] + " " * (widths[0] - _width(row[0])) + "".join(cells))
        lines.append("")
    return lines[:-1]


def _fold(row: list[str]) -> list[list[str]]:
    cells = [_wrap(cell, WIDEST_CELL) for cell in row]
    height = max(map(len, cells))
    return [[cell[i] if i < len(cell) else "" for cell in cells] for i in range(height)]


def _wrap(text: str, width: int = WIDTH) -> list[str]:
    text = printable(text)
    if _width(text) <= width:
        return [text]
    import textwrap

    has_wide_letters = _width(text) > len(text)
    return textwrap.wrap(text, width // (1 + has_wide_letters), break_on_hyphens=False) or [""]


def _width(text: str) -> int:
    """Columns on the screen. A Chinese character takes two, and a combining accent none."""
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(0 if combining(c) else 1 + (east_asian_width(c) in "WF") for c in text)
