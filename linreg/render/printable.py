"""A result says once what it looks like, as blocks, and can then be printed and saved."""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from linreg.render.blocks import Block
from linreg.render.document import Document

if TYPE_CHECKING:
    from linreg.saving import PathLike


class Printable(ABC):
    """Printing shows only the ends of a large table. Saving and converting never cut it.

    >>> from linreg.render.blocks import Paragraph
    >>> class Answer(Printable):
    ...     def blocks(self, most=None):
    ...         return [Paragraph("x < 2")]
    >>> Answer(), Answer().to_markdown()
    (x < 2, 'x &lt; 2')
    """

    title = ""  # for the browser's tab

    @abstractmethod
    def blocks(self, most: int | None = None) -> list[Block]:
        """The result, for a document. Past `most` rows, the rest are left out."""

    def to_text(self) -> str:
        """Plain text, with nothing left out."""
        return self._document().to_text()

    def to_markdown(self) -> str:
        """Markdown, with nothing left out."""
        return self._document().to_markdown()

    def to_html(self) -> str:
        """One self-contained page, with nothing left out."""
        return self._document().to_html()

    def save(self, path: PathLike) -> None:
        """Write a .txt, .md or .html file."""
        self._document().save(path)

    def __repr__(self) -> str:
        return repr(self._document())

    def _repr_html_(self) -> str:
        return self._document()._repr_html_()

    def _document(self) -> Document:
        return Document(self.blocks(), self.title or "linreg", abridge=True)
