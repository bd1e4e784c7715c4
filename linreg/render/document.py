"""A document is a list of blocks. Each renderer knows how to write each kind of block."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from linreg.render.math import Math
    from linreg.saving import PathLike


class Block:
    """One piece of a document."""


class Heading(Block):
    def __init__(self, text: str, level: int = 2) -> None:
        self.text, self.level = text, level


class Paragraph(Block):
    """Prose. Each of `lines` starts a new line."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines


class Grid(Block):
    """A table of text. The first cell of each row is its label."""

    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[str]], title: str = ""):
        self.header, self.rows, self.title = header, list(rows), title


class Equation(Block):
    """left = the first of `steps` = the second ..., one to a line."""

    def __init__(self, left: Math, *steps: Math) -> None:
        self.left, self.steps = left, steps


class Picture(Block):
    def __init__(self, svg: str, caption: str) -> None:
        self.svg, self.caption = svg, caption


class Document:
    """What `summary`, `explain` and `report` return. Print it, or save it.

    >>> page = Document([Heading("Result"), Paragraph("x < 2 & *y*")])
    >>> print(page)
    Result
    ------
    <BLANKLINE>
    x < 2 & *y*
    >>> print(page.to_markdown())
    ## Result
    <BLANKLINE>
    x &lt; 2 &amp; \\*y\\*
    """

    def __init__(self, blocks: Iterable[Block], title: str = "linreg") -> None:
        self.blocks, self.title = list(blocks), title

    def __repr__(self) -> str:
        from linreg.render import text

        return text.write(self.blocks)

    def to_markdown(self) -> str:
        """Markdown, with LaTeX for the math."""
        from linreg.render import markdown

        return markdown.write(self.blocks)

    def to_html(self) -> str:
        """One self-contained page, with MathML for the math. It has no scripts."""
        from linreg.render import html

        return html.page(self.blocks, self.title)

    def _repr_html_(self) -> str:
        from linreg.render import html

        return html.fragment(self.blocks)

    def save(self, path: PathLike) -> None:
        """Write a .txt, .md or .html file."""
        from linreg.saving import extension, save

        writers = {".txt": self.__repr__, ".md": self.to_markdown, ".html": self.to_html}
        save(path, (writers[extension(path, tuple(writers))]() + "\n").encode())
