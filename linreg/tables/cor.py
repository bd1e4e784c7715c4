"""The correlations of a table's columns."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from linreg.core.sums import correlation
from linreg.data.table import Table, with_rows
from linreg.data.variables import Numbers, causes, reworded
from linreg.errors import LinregError, is_list, listing, quoted, wrong_argument
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import complete_rows, refuse_totals
from linreg.precision.arithmetic import convert, evaluate
from linreg.precision.solution import MAX_COLUMNS
from linreg.precision.sums import Sums
from linreg.public import public


@public(
    "Correlating", {"use": "Complete rows are always used.", "method": "Only Pearson's is offered."}
)
def cor(table: Any, columns: Sequence[str] | None = None) -> Table:
    """The correlation of each pair of numeric columns, or of the columns or expressions listed.

    It uses the rows that have a value in all of them, and a note says how many those are.

    >>> from linreg import datasets
    >>> print(cor(datasets.tiny(), ["x", "z"]))
    Correlations
         x    z
    x  1.0  0.8
    z  0.8  1.0
    <BLANKLINE>
    These use all 5 rows.
    """
    table = with_rows(table)
    evaluator = Evaluator(table)
    variables = _chosen_variables(columns, evaluator)

    gaps = []
    for name, x in variables.items():
        way_out = f". Or leave {quoted(name)} out, by listing the columns"
        gaps.append(reworded(x.gaps, after=way_out))
    rows = complete_rows(table, range(len(table)), gaps)
    if len(rows) < 2:
        raise LinregError("Fewer than two rows have a value in every column. Choose fewer columns.")
    refuse_totals(table, rows, in_use=evaluator.columns, can_omit=False)
    used = f"These use all {len(rows):,} rows."
    if len(rows) < len(table):
        why = causes({name: x.gaps for name, x in variables.items()}, range(len(table)))
        used = f"These use {len(rows):,} of {len(table):,} rows. The rest have {why}."

    sums = Sums.of(list(variables), [x.column.take(rows) for x in variables.values()])
    r = _correlations(sums, evaluator.notes)
    result = Table(r, list(variables), title="Correlations", notes=[used, *evaluator.notes])
    result.decimals = 3
    return result


def _chosen_variables(columns: Sequence[str] | None, evaluator: Evaluator) -> dict[str, Numbers]:
    """The columns or expressions that were listed, by name, or else every numeric column."""
    table = evaluator.table
    if columns is None:
        columns = [name for name in table if table.holds_numbers(name)]
        if others := [name for name in table if name not in columns]:
            evaluator.notes.append(f"Left out, since they are not numbers: {listing(others)}.")
    if not (isinstance(columns, str) or is_list(columns)):
        raise wrong_argument("columns", columns, "a list of names, such as ['x', 'y']")
    texts = [columns] if isinstance(columns, str) else list(columns)
    if not 0 < len(texts) <= MAX_COLUMNS:
        raise LinregError(
            f"There are {len(texts)} numeric columns to correlate. Give 1 to {MAX_COLUMNS}."
        )
    variables = {}
    for node in map(evaluator.expression, texts):
        name, x = node.title, evaluator.single(node)
        if not isinstance(x, Numbers):
            raise LinregError(
                f"{quoted(name)} holds labels, which have no correlation. Leave it out."
            )
        variables[name] = x
    return variables


def _correlations(sums: Sums, notes: list[str]) -> dict[str, list[Any]]:
    """Each column's correlation with every column. A constant column gets a note."""
    places = range(len(sums.names))
    squares = [convert(sums.about_means(j, j), "decimal") for j in places]
    if constant := [name for j, name in enumerate(sums.names) if not squares[j]]:
        notes.append(f"A constant column has no correlation: {listing(constant)}.")
    r = {}
    # Each pair once, with i <= j, since r is the same both ways.
    for i, j in combinations_with_replacement(places, 2):
        Sxz = convert(sums.about_means(i, j), "decimal")
        r[i, j] = r[j, i] = evaluate(correlation, Sxz, squares[i], squares[j])
    return {name: [r[i, j] for i in places] for j, name in enumerate(sums.names)}
