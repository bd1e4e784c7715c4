"""Filter a table, sort it, and add columns to it, with the expressions that formulas have.

Each function takes any data that `lm` takes, and gives a new Table. The rows keep their names.
"""

from collections.abc import Sequence
from typing import Any

from linreg.data.table import Table, with_rows
from linreg.data.variables import Labels, Unlisted, Variable, causes
from linreg.edge import public
from linreg.errors import LinregError, counted, quoted
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import complete_rows, subset_rows


@public(advice={"subset": 'Give the condition second, as in subset(table, "x > 1").'})
def subset(table: Any, condition: str) -> Table:
    """The rows where a condition holds, or those at some positions, such as "1:20" or "-c(3, 7)".

    >>> from linreg import datasets
    >>> subset(datasets.hills(), "Distance > 18 & hilo == 'high'").row_names
    ['Lairig Ghru', 'Moffat Chase']
    """
    if condition is None:
        raise LinregError('Give a condition, as in subset(table, "x > 1").')
    whole = with_rows(table)
    evaluator = Evaluator(whole, notes=whole.notes)
    chosen, undecided = subset_rows(condition, evaluator, notes=[])
    rows = complete_rows(whole, chosen, [undecided])
    result = whole.take(rows)
    result.notes = evaluator.notes
    if len(rows) < len(chosen):
        dropped = counted(len(chosen) - len(rows), "row")
        result.notes += [f"Dropped {dropped} where {quoted(condition)} is missing."]
    return result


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
        x = _worked_out(text, whole, notes, to_sort=True)
        present = [row for row in rows if row not in x.gaps]
        present.sort(key=_sort_keys(x).__getitem__, reverse=reverse)
        rows = present + [row for row in rows if row in x.gaps]
    result = whole.take(rows)
    result.notes = notes
    return result


@public()
def transform(table: Any, /, **columns: str) -> Table:
    """The table with more columns, or with some replaced. Each is given as name="expression".

    An expression may use a column that an earlier one added. As in R, it sees a replaced column
    as it was before.

    >>> from linreg import datasets
    >>> transform(datasets.tiny(), centred="x - mean(x)", big="centred > 0")["big"]
    [False, False, False, True, True]
    """
    known = with_rows(table)
    if not columns:
        raise LinregError('Name a column to add, as in transform(table, z="log(x)").')
    known, result, notes = known.copy(), known.copy(), known.notes
    for name, text in columns.items():
        if not isinstance(text, str):
            raise LinregError(
                f'Give {quoted(name)} as an expression in quotes, such as "log(x)". '
                f"To add a list of values, write table[{quoted(name)}] = values."
            )
        x = _worked_out(text, known, notes)
        result.put(name, x)
        if unlisted := [row for row, gap in x.gaps.items() if isinstance(gap, Unlisted)]:
            why = causes({text: x.gaps}, unlisted)
            notes.append(f"{quoted(name)} is NA in {counted(len(unlisted), 'row')}, for {why}.")
        if name not in known:
            known.put(name, x)
    result.notes = notes
    return result


def _worked_out(text: str, table: Table, notes: list[str], to_sort: bool = False) -> Variable:
    """An expression's value in each row. Dates have no value to work with, but can be sorted."""
    evaluator = Evaluator(table, notes=notes)
    node = evaluator.expression(text)
    x = evaluator.single(node)
    if to_sort:
        x = evaluator.times(node, x) or x
    complete_rows(table, range(len(table)), [x.gaps])
    return x


def _sort_keys(x: Variable) -> Sequence[int]:
    if not isinstance(x, Labels):
        return x.column.sort_keys()
    rank = {level: k for k, level in enumerate(x.levels(x.present()))}
    return [rank.get(label, 0) for label in x.labels]
