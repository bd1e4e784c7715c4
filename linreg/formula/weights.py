"""Each row's weight: from an expression, from a column, or from a list."""

from collections.abc import Sequence
from typing import Any

from linreg.data.table import Table, as_table
from linreg.data.variables import Gaps, Numbers, reworded
from linreg.errors import LinregError, counted, is_list, wrong_argument
from linreg.formula.evaluate import Evaluator

Weights = str | Numbers  # an expression, or a number for each row of the table


def given_weights(weights: Any, table: Table) -> Weights:
    """The option weights=, checked. A list is copied, so that later edits cannot reach it."""
    if isinstance(weights, str | Numbers):
        return weights
    if not is_list(weights):
        raise wrong_argument("weights", weights, 'an expression such as "1 / x", or a list')
    column = as_table({"weights": weights})
    if len(column) != len(table):
        raise LinregError(
            f"There are {counted(len(column), 'weight')} for {counted(len(table), 'row')}. Give "
            "one for each row of the table, counting any that a subset or omit leaves out."
        )
    table.check_index(weights, "weights")
    evaluator = Evaluator(column)
    return evaluator.numbers(evaluator.expression("weights"))


def weights_in(weights: Weights, evaluator: Evaluator) -> Numbers:
    """The weight of each row. A negative one is a fault: an error, if the model uses that row."""
    if isinstance(weights, str):
        weights = evaluator.numbers(evaluator.expression(weights))
    fault = "the weight is negative. A weight is 1 over a variance, so correct it"
    # A row's sort key has the sign of its value, and is quicker to get.
    negative: Gaps = {row: fault for row, key in enumerate(weights.column.sort_keys()) if key < 0}
    return Numbers(weights.column, negative | reworded(weights.gaps, before="for the weights, "))


def without_zeros(w: Numbers, rows: Sequence[int], notes: list[str]) -> Sequence[int]:
    """These rows, less any whose weight is 0.

    Such a row says nothing, and so it must not count among the degrees of freedom.
    """
    has_weight = w.column.truths()
    if all(has_weight):
        return rows
    kept = [row for row in rows if has_weight[row]]
    if not kept:
        raise LinregError("Every weight is 0, so there is nothing to fit. Give positive weights.")
    if len(kept) < len(rows):
        notes.append(f"Dropped {counted(len(rows) - len(kept), 'row')} with a weight of 0.")
    return kept
