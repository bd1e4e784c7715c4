"""The pieces of a document. Each writer knows how to write each kind."""

from collections.abc import Iterable, Sequence

from linreg.errors import LinregError, is_number, printable
from linreg.render.math import Math


class Block:
    """One piece of a document."""

    def abridged(self) -> list["Block"]:
        """What to print in its place. Only a large table gives anything but itself."""
        return [self]


class Heading(Block):
    """The start of a section. Level 1 is a document's title, and level 3 is a subsection.

    >>> from linreg import document
    >>> print(document("Homework", Heading("Question 1")))
    Homework
    ========
    <BLANKLINE>
    Question 1
    ----------
    """

    def __init__(self, text: str, level: int = 2) -> None:
        if not isinstance(text, str) or not is_number(level) or level not in range(1, 7):
            raise LinregError("A heading is text, with a level from 1 to 6: Heading('Part 1', 2).")
        self.text, self.level = text, int(level)


class Paragraph(Block):
    """Prose. Each of `lines` starts a new line, and keeps the spaces that it starts with."""

    def __init__(self, *lines: str) -> None:
        self.lines = lines


class Code(Block):
    r"""A program or its output, for a document. Every space, tab and blank line is kept.

    >>> from linreg import document
    >>> print(document("Homework", Code("for x in xs:\n    print(x)")))
    Homework
    ========
    <BLANKLINE>
    for x in xs:
        print(x)
    """

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise LinregError("Code takes text, as in Code('x = 1') or Code(str(result)).")
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
        # Spell out any control character but the tab.
        self.lines = ["\t".join(map(printable, line.split("\t"))) for line in lines]


class Grid(Block):
    """A table of text. The first cell of each row is its label."""

    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[str]], title: str = ""):
        self.header, self._rows, self.title = header, list(rows), title

    @property
    def rows(self) -> list[Sequence[str]]:
        """The cells of each row. It is a property so that a subclass can make them on demand."""
        return self._rows


class Equation(Block):
    """A calculation: `left`, and then each of `steps` after an = sign, one to a line."""

    def __init__(self, left: Math, *steps: Math) -> None:
        self.left, self.steps = left, steps


class Picture(Block):
    """One SVG. `panels` are its parts, each an SVG too, which a narrow page can stack.

    A picture is `titled` if it shows its caption itself, so that a page need not repeat it.
    """

    def __init__(
        self, svg: str, caption: str, panels: Sequence[str] = (), titled: bool = False
    ) -> None:
        self.svg, self.caption, self.titled = svg, caption, titled
        self.panels = list(panels) or [svg]
