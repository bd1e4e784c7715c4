"""Write a document as Markdown, with LaTeX between $$ for the math."""

import base64
import html
import re

from linreg.errors import printable
from linreg.render import math
from linreg.render.document import Block, Equation, Grid, Heading, Paragraph, Picture

# LaTeX engines disagree on escapes inside \text{}, so these characters are set outside it.
_SPECIAL = {c: "\\" + c for c in "{}$%&#_"} | {
    "\\": r"\backslash ",
    "^": r"{\wedge}",
    "~": r"{\sim}",
    "<": "{<}",
    ">": "{>}",
    "|": r"\vert ",
    "*": r"{\ast}",
    "`": r"\grave{}",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
}


def _latex_name(text: str) -> str:
    pieces = re.split(f"([{re.escape(''.join(_SPECIAL))}])", printable(text))
    return "".join(_SPECIAL.get(piece) or rf"\text{{{piece}}}" for piece in pieces if piece)


LATEX = math.Notation(
    leaves={
        "number": lambda text: re.sub(r"e\+?(-?\d+)", r" \\cdot 10^{\1}", text),
        "symbol": lambda text: rf"\{text}" if text == "sigma" else text,
        "name": _latex_name,
    },
    templates={
        "+": "{} + {}",
        "-": "{} - {}",
        "*": r"{} \times {}",
        "/": r"\dfrac{{{}}}{{{}}}",
        "ratio": r"\tfrac{{{}}}{{{}}}",
        "beside": r"{} \, {}",
        "^": "{{{}}}^{{{}}}",
        "_": "{{{}}}_{{{}}}",
        "sqrt": r"\sqrt{{{}}}",
        "call": r"{}\left({}\right)",
        "()": r"\left({}\right)",
    },
    stacked=True,
)


def write(blocks: list[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"{'#' * block.level} {_escape(block.text)}"
    if isinstance(block, Paragraph):
        return "  \n".join(map(_line, block.lines))
    if isinstance(block, Grid):
        rows = [f"| {' | '.join(map(_escape, row))} |" for row in (block.header, *block.rows)]
        rows.insert(1, "|:--" + "|--:" * (len(block.header) - 1) + "|")
        return "\n".join([_line(block.title), "", *rows] if block.title else rows)
    if isinstance(block, Equation):
        steps = " \\\\\n".join(f"&= {math.write(step, LATEX)}" for step in block.steps)
        left = math.write(block.left, LATEX)
        return f"$$\n\\begin{{aligned}} {left}\n{steps}\n\\end{{aligned}}\n$$"
    assert isinstance(block, Picture)
    data = base64.b64encode(block.svg.encode()).decode()
    return f"![{_escape(block.caption)}](data:image/svg+xml;base64,{data})"


def _escape(text: str) -> str:
    """Disarm emphasis, code, links (also bare ones), tables, math and HTML."""
    text = html.escape(printable(text), quote=False)
    text = re.sub(r"[\\`*_\[\]|~$#@]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
    # Jupyter looks for math after the backslashes are gone, but never across a tag.
    return text.replace(r"\$", r"<span>\$</span>")


def _line(text: str) -> str:
    """At the start of a line, "-" or "1." would also begin a list."""
    return re.sub(r"^(\d*)([-+=]|[.)](?= ))", r"\1\\\2", _escape(text.strip()))
