"""A document is a list of blocks. A writer is imported only when it is needed."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

from linreg.render import terminal
from linreg.render.blocks import Block, Picture

if TYPE_CHECKING:
    from linreg.saving import PathLike

FORMATS = (".txt", ".md", ".html")


class Writable(ABC):
    """Anything made of blocks. It can be printed, saved, or turned into text, Markdown or HTML."""

    _abridge = True  # does printing show only the ends of a large table?

    @abstractmethod
    def _blocks(self) -> list[Block]:
        """The contents, as parts of a document."""

    def to_text(self) -> str:
        """Plain text, with nothing left out."""
        return terminal.write(self._blocks())

    def to_markdown(self) -> str:
        """Markdown, with LaTeX for the math, and any pictures inside it as data: links.

        GitHub drops such pictures, so `save` puts them in files instead.
        """
        from linreg.render import markdown, markup

        return markdown.write(self._blocks(), link_to=markup.data_link)

    def to_html(self) -> str:
        """One self-contained page, with MathML for the math. It has no scripts."""
        from linreg.render import html

        return html.page(self._blocks(), getattr(self, "title", "") or "linreg")

    def save(self, path: PathLike) -> None:
        """Write a .txt, .md or .html file. The pictures of a .md file are saved beside it."""
        from linreg.saving import extension, save_text

        ending = extension(path, FORMATS)
        if ending == ".txt":
            save_text(path, self.to_text())
        elif ending == ".html":
            save_text(path, self.to_html())
        else:
            self._save_markdown(path)

    def _save_markdown(self, path: PathLike) -> None:
        """Write a .md file, with each picture in a file beside it that the text links to."""
        from urllib.parse import quote

        from linreg.render import markdown
        from linreg.saving import pictures_beside, save_text

        blocks = self._blocks()
        svgs = [block.svg for block in blocks if isinstance(block, Picture)]
        with pictures_beside(path, svgs) as names:
            save_text(path, markdown.write(blocks, link_to=lambda svg: quote(names[svg])))

    def _printed_blocks(self) -> list[Block]:
        """The blocks to print. With `_abridge`, a large table is cut to its ends."""
        if not self._abridge:
            return self._blocks()
        return [part for block in self._blocks() for part in block.abridged()]

    def __repr__(self) -> str:
        return terminal.write(self._printed_blocks())

    def _repr_html_(self) -> str:
        from linreg.render import html

        return html.notebook(self._printed_blocks())


class Document(Writable):
    """What `summary`, `explain`, `report` and `document` return. Print it, or save it.

    With `abridge`, printing shows only the ends of a large table. Saving and converting never cut.

    >>> from linreg.render.blocks import Heading, Paragraph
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

    def __init__(self, blocks: Iterable[Block], title: str = "linreg", abridge: bool = False):
        self.blocks, self.title, self._abridge = list(blocks), title, abridge

    def _blocks(self) -> list[Block]:
        return self.blocks


class Printable(Writable):
    """A result that has notes, and can be printed, saved or converted as a document can.

    Printing shows only the ends of a large table. Saving and converting never cut it.

    >>> from linreg.render.blocks import Paragraph
    >>> class Answer(Printable):
    ...     def _blocks(self):
    ...         return [Paragraph("x < 2")]
    >>> Answer(), Answer().to_markdown()
    (x < 2, 'x &lt; 2')
    """

    _notes: list[str] = []

    @property
    def notes(self) -> list[str]:
        """What you should know about this result, as a new list."""
        return list(self._notes)

    @notes.setter
    def notes(self, notes: list[str]) -> None:
        self._notes = notes
