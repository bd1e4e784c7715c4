"""Add columns to a table, or replace some."""

from typing import Any

from linreg.data.table import Table, with_rows
from linreg.data.variables import Unlisted, Variable, causes
from linreg.errors import LinregError, counted, quoted
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import complete_rows
from linreg.public import public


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
    # Expressions are worked out on `known`, which gains new columns but keeps replaced ones.
    known, result, notes = known.copy(), known.copy(), known.notes
    for name, text in columns.items():
        if not isinstance(text, str):
            raise LinregError(
                f'Give {quoted(name)} as an expression in quotes, such as "log(x)". '
                f"To add a list of values, write table[{quoted(name)}] = values."
            )
        x = evaluate_column(text, known, notes)
        result.put(name, x)
        if unlisted := [row for row, gap in x.gaps.items() if isinstance(gap, Unlisted)]:
            why = causes({text: x.gaps}, unlisted)
            notes.append(f"{quoted(name)} is NA in {counted(len(unlisted), 'row')}, for {why}.")
        if name not in known:
            known.put(name, x)
    result.notes = notes
    return result


def evaluate_column(text: str, table: Table, notes: list[str], to_sort: bool = False) -> Variable:
    """An expression's value in each row. A fault is refused. `to_sort` allows ISO dates."""
    evaluator = Evaluator(table, notes=notes)
    node = evaluator.expression(text)
    x = evaluator.single(node)
    if to_sort:
        x = evaluator.times(node, x) or x
    complete_rows(table, range(len(table)), [x.gaps])
    return x
