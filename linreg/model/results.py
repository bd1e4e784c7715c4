"""Results hold every digit, and print as a rounded table with labels."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping

from linreg.core.matrix import Number
from linreg.data.table import Table
from linreg.render.blocks import Block
from linreg.render.document import Printable


class Result(Printable):
    """Anything that prints, saves and converts as a table does."""

    @abstractmethod
    def as_table(self) -> Table: ...

    def blocks(self, most: int | None = None) -> list[Block]:
        return self.as_table().blocks(most)


class NamedNumbers(Result, dict[str, Number]):
    """A dict from name to number."""

    def __init__(
        self, numbers: Mapping[str, Number], title: str, heading: str, notes: Iterable[str] = ()
    ) -> None:
        dict.__init__(self, numbers)
        self.title, self.heading, self.notes = title, heading, list(notes)

    def as_table(self) -> Table:
        column = {self.heading: list(self.values())}
        return Table(column, list(self), title=self.title, notes=self.notes)
