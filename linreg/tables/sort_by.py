"""Put a table's rows in order."""

from collections.abc import Sequence
from typing import Any

from linreg.data.table import Table, with_rows
from linreg.data.variables import Labels, Variable
from linreg.errors import LinregError
from linreg.public import public
from linreg.tables.transform import evaluate_column


@public(advice=dict.fromkeys(["ascending", "decreasing", "reverse"], "Write descending=."))
def sort_by(
    table: Any, *by: str | Sequence[str], descending: bool | Sequence[bool] = False
) -> Table:
    """The rows in order of an expression. Further ones break ties, and missing values come last.

    `descending` is True or False, or a list with one for each expression.

    >>> from linreg import datasets
    >>> sort_by(datasets.hills(), "Time / Distance", descending=True).head(2).row_names
    ['Bens of Jura', 'Two Breweries']
    """
    whole = with_rows(table)
    # One flat list of expressions: "g", "x" and ["g", "x"] mean the same.
    texts = [text for some in by for text in (some if isinstance(some, list | tuple) else [some])]
    directions = descending if isinstance(descending, list | tuple) else [descending] * len(texts)
    if not texts or len(directions) != len(texts) or set(map(type, directions)) != {bool}:
        raise LinregError(
            "Give something to sort by, and True or False for each, as in "
            'sort_by(table, "g", "x", descending=[False, True]).'
        )
    # Sorting keeps ties in the order they had, so the first expression is applied last.
    rows, notes = list(range(len(whole))), whole.notes
    for text, reverse in reversed(list(zip(texts, directions, strict=True))):
        x = evaluate_column(text, whole, notes, to_sort=True)
        present = [row for row in rows if row not in x.gaps]
        keys = _sort_keys(x)
        present.sort(key=lambda row: keys[row], reverse=reverse)
        rows = present + [row for row in rows if row in x.gaps]
    result = whole.take(rows)
    result.notes = notes
    return result


def _sort_keys(x: Variable) -> Sequence[int]:
    """A whole number for each row, in the same order as the rows' values."""
    if not isinstance(x, Labels):
        return x.column.sort_keys()
    rank = {level: k for k, level in enumerate(x.levels(x.present()))}
    return [rank.get(label, 0) for label in x.labels]
