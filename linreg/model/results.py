"""Results hold every digit, and print as a rounded table with labels."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, TypeVar

from linreg.core.any_number import Number
from linreg.data.table import Table
from linreg.render.blocks import Block
from linreg.render.document import Printable


def copy_of(place: str | int) -> Any:
    """A property that hands out a copy of an attribute, or of a tuple's item.

    The caller can then sort or change what it gets, and the result stays as it was.
    """

    def get(result: Any) -> Any:
        return deepcopy(result[place] if isinstance(place, int) else getattr(result, place))

    return property(get)


class Result(Printable):
    """What a tool returns, if that is not a Fit or a Table but prints and saves as a table does."""

    title = ""


class OneRow(Result):
    """A base for a named tuple that prints as a table of one row. `labelled` says what it shows."""

    _row: dict[str, Number] = {}

    def _blocks(self) -> list[Block]:
        # A tuple from _replace has not been labelled, so it shows its own fields.
        row = self._row or self._asdict()  # type: ignore[attr-defined]
        return Table(row, [""], title=self.title, notes=self.notes).blocks()


R = TypeVar("R", bound=OneRow)


def labelled(result: R, title: str, row: dict[str, Number], notes: list[str]) -> R:
    """The same result, ready to print. `row` has each figure that is shown, under its heading."""
    result.title, result._row, result.notes = title, row, notes
    return result


class NamedNumbers(Result, dict[str, Number]):
    """A dict from name to number."""

    def __init__(
        self, numbers: Mapping[str, Number], title: str, heading: str, notes: Iterable[str] = ()
    ) -> None:
        dict.__init__(self, numbers)
        self.title, self.heading, self.notes = title, heading, list(notes)

    def _blocks(self) -> list[Block]:
        column = {self.heading: list(self.values())}
        return Table(column, list(self), title=self.title, notes=self.notes).blocks()
