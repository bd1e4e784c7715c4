"""Results hold every digit, and print as a rounded table with labels."""

from collections.abc import Iterable, Mapping

from linreg.core.matrix import Number
from linreg.data.table import Table


class Result:
    """Anything that prints as a table."""

    def as_table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.as_table())

    def _repr_html_(self) -> str:
        return self.as_table()._repr_html_()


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
