"""How a table is printed."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

from linreg.errors import LinregError
from linreg.render.document import Block, Document, Grid, Paragraph
from linreg.render.numbers import aligned, p_value


class PrintedTable(ABC):
    """The half of Table that shows it. Table supplies the columns."""

    title: str
    notes: list[str]
    undefined = "NaN"  # how NaN is printed

    @property
    @abstractmethod
    def row_names(self) -> list[str]: ...

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __iter__(self) -> Iterator[str]: ...

    @abstractmethod
    def __getitem__(self, name: str) -> list[Any]: ...

    def blocks(self, most: int | None = None) -> list[Block]:
        """The table and its notes, for a document. Past `most` rows, the rest are left out."""
        names, notes = self.row_names[:most], list(self.notes)
        columns = {}
        for name in self:
            try:
                values = self[name][:most]
            except LinregError:  # two columns have this name
                values = ["?"] * len(names)
            if values != names or not names:  # a column that names the rows is shown once
                is_p = name.startswith("Pr(") and all(isinstance(v, float) for v in values)
                cells = list(map(p_value, values)) if is_p else aligned(values)
                columns[name] = [self.undefined if cell == "NaN" else cell for cell in cells]
        if len(names) < len(self):
            notes.insert(0, f"These are the first {len(names):,} of {len(self):,} rows.")
        grid = Grid(["", *columns], zip(names, *columns.values(), strict=True), self.title)
        return [grid, Paragraph(*notes)] if notes else [grid]

    def __str__(self) -> str:
        return str(Document(self.blocks()))

    def __repr__(self) -> str:
        return str(Document(self.blocks(most=70)))

    def _repr_html_(self) -> str:
        return Document(self.blocks(most=70))._repr_html_()
