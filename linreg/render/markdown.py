"""Write a document as Markdown, with LaTeX in fenced `math` blocks."""

import html
import re
from collections.abc import Callable, Sequence

from linreg.errors import printable
from linreg.render import math
from linreg.render.blocks import Block, Code, Equation, Grid, Heading, Paragraph, Picture
from linreg.render.markup import LATEX

_MARKUP = re.compile(
    r"""[\\`*_\[\]|~$\#@]    # emphasis, code, links, tables, math, headings and mentions
    | :(?=//) | (?<=www)\.   # bare links
    """,
    re.VERBOSE,
)


def write(blocks: list[Block], link_to: Callable[[str], str]) -> str:
    """The blocks as Markdown. `link_to` takes a picture's SVG, and gives its address."""
    return "\n\n".join(_block(block, link_to) for block in blocks)


def _block(block: Block, link_to: Callable[[str], str]) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_escape(block.text)}"
    if isinstance(block, Paragraph):
        return "  \n".join(map(_line, block.lines))
    if isinstance(block, Code):
        return _fenced(block.lines)
    if isinstance(block, Grid):
        return _grid(block)
    if isinstance(block, Equation):
        return _equation(block)
    assert isinstance(block, Picture)
    return f"![{_escape(block.caption)}]({link_to(block.svg)})"


def _grid(grid: Grid) -> str:
    title = [f"**{_escape(grid.title).strip()}**", ""] if grid.title else []
    alignments = "|:--" + "|--:" * (len(grid.header) - 1) + "|"  # labels left, values right
    return "\n".join([*title, _row(grid.header), alignments, *map(_row, grid.rows)])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(map(_escape, cells)) + " |"


def _equation(equation: Equation) -> str:
    left = math.write(equation.left, LATEX)
    steps = " \\\\\n".join(f"&= {math.write(step, LATEX)}" for step in equation.steps)
    return _fenced([r"\begin{aligned} " + left, steps, r"\end{aligned}"], "math")


def _fenced(lines: list[str], language: str = "") -> str:
    """The lines as a code block, whose fence is longer than any run of backticks inside it."""
    text, fence = "\n".join(lines), "```"
    while fence in text:
        fence += "`"
    return f"{fence}{language}\n{text}\n{fence}"


def _escape(text: str) -> str:
    """The text with HTML escaped, and a backslash before whatever Markdown would act on."""
    text = html.escape(printable(text), quote=False)
    text = _MARKUP.sub(lambda found: "\\" + found[0], text)
    # Jupyter looks for math after the backslashes are gone, but never across a tag.
    return text.replace(r"\$", r"<span>\$</span>")


def _line(text: str) -> str:
    """One line of a paragraph, with its indentation kept, and no "-" or "1." to begin a list."""
    indent = "&nbsp;" * (len(text) - len(text.lstrip(" ")))
    # Put a backslash before the mark: "- a" becomes "\- a", and "1. a" becomes "1\. a".
    # The pattern is any digits, and then - + or =, or else . or ) before a space or the end.
    return indent + re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", _escape(text.strip(" \t\r\n")))
