"""Choose some of a table's rows."""

from typing import Any

from linreg.data.table import Table, with_rows
from linreg.errors import LinregError, counted, quoted
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import complete_rows, subset_rows
from linreg.public import public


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
