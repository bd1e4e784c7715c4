"""A first look at a table: a summary of each column, and their correlations."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from linreg.core.quantiles import five_numbers
from linreg.core.sums import correlation, standard_deviation
from linreg.data.table import Table, with_rows
from linreg.data.variables import Labels, Numbers, Variable, causes, reworded
from linreg.edge import public
from linreg.errors import LinregError, counted, is_list, listing, quoted, wrong_argument
from linreg.formula.evaluate import Evaluator, totals_note
from linreg.formula.rows import complete_rows, refuse_totals
from linreg.model.fit import evaluate
from linreg.precision.arithmetic import convert
from linreg.precision.solution import MAX_COLUMNS
from linreg.precision.sums import Sums
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.numbers import rounded

MOST_LEVELS = 6  # of one column that are listed


def table_summary(table: Table) -> Document:
    """Each column's kind and missing count, with its quartiles, mean and SD, or its levels."""
    numbers, factors, notes = [], [], table.notes
    if totals := table.totals(in_use=table.columns):
        notes.append(totals_note(table, totals, "here"))
        table = table.take([row for row in range(len(table)) if row not in totals]).snapshot()
    for name in table:
        try:
            variable = table.source(name).variable
        except LinregError as error:  # two columns have this name
            notes.append(str(error))
            continue
        present = variable.present() if variable.gaps else range(len(table))
        faults = sorted(row for row, fault in variable.gaps.items() if fault)
        missing = f"{len(variable.gaps) - len(faults):,}"
        if faults:
            notes.append(
                f"{quoted(name)} has {counted(len(faults), 'cell')} of text among its numbers, "
                f"left out here. At {table.place(faults[0])}: {variable.gaps[faults[0]]}."
            )
        if isinstance(variable, Numbers) and not variable.logical:
            numbers.append([name, "number", missing, *_figures(variable, present)])
        else:
            kind = "label" if isinstance(variable, Labels) else "logical"
            factors.append([name, kind, missing, *_levels(variable, present)])

    size = f"{counted(len(table), 'row')} and {counted(len(table.columns), 'column')}"
    blocks: list[Block] = [Paragraph(size)]
    if numbers:
        headings = ["", "kind", "missing", "Min", "1Q", "Median", "Mean", "3Q", "Max", "SD"]
        blocks.append(Grid(headings, numbers))
    if factors:
        blocks.append(Grid(["", "kind", "missing", "levels", "rows in each"], factors))
    if notes:
        blocks.append(Paragraph(*(f"Note: {note}" for note in notes)))
    return Document(blocks, "Summary of the table")


def _figures(variable: Numbers, present: Sequence[int]) -> list[str]:
    if not present:
        return ["NA"] * 7
    column = variable.column.take(present)
    low, first, middle, third, high = five_numbers(column.floats())
    sums = Sums.of([""], [column])  # exact, so a large mean takes no digits from the spread
    average, Sxx = float(sums.mean(0)), convert(sums.about_means(0, 0), "decimal")
    SD = rounded(evaluate(standard_deviation, Sxx, len(present)), 5) if len(present) > 1 else "NA"
    digits = 5  # and more for numbers that differ only in their later digits, as years do
    if 0 < high - low < max(-low, high):
        digits += math.floor(math.log10(max(-low, high) / (high - low)))
    return [rounded(x, min(digits, 15)) for x in (low, first, middle, average, third, high)] + [SD]


def _levels(variable: Variable, present: Sequence[int]) -> list[str]:
    factor = variable.as_labels()
    counts, levels = Counter(factor.take(present).labels), factor.levels(present)
    if len(levels) == len(present) > MOST_LEVELS:
        return [f"{len(levels):,}", "all different"]
    if len(levels) > MOST_LEVELS:
        levels = [level for level, _ in counts.most_common(MOST_LEVELS)]
    listed = [f"{level[:40]}: {counts[level]:,}" for level in levels]
    return [f"{len(counts):,}", ", ".join(listed + (["..."] if len(counts) > len(levels) else []))]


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
    table, notes = with_rows(table), []
    if columns is None:
        columns = [name for name in table if table.holds_numbers(name)]
        if others := [name for name in table if name not in columns]:
            notes.append(f"Left out, since they are not numbers: {listing(others)}.")
    if not (isinstance(columns, str) or is_list(columns)):
        raise wrong_argument("columns", columns, "a list of names, such as ['x', 'y']")
    texts = [columns] if isinstance(columns, str) else list(columns)
    if not 0 < len(texts) <= MAX_COLUMNS:
        raise LinregError(
            f"There are {len(texts)} numeric columns to correlate. Give 1 to {MAX_COLUMNS}."
        )
    evaluator, variables = Evaluator(table, notes=notes), {}
    for node in map(evaluator.expression, texts):
        name, variable = node.title, evaluator.single(node)
        if not isinstance(variable, Numbers):
            raise LinregError(
                f"{quoted(name)} holds labels, which have no correlation. Leave it out."
            )
        variables[name] = variable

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
    places = range(len(variables))
    squares = [convert(sums.about_means(j, j), "decimal") for j in places]
    pairs = {}
    for i, j in combinations_with_replacement(places, 2):
        Sxz = convert(sums.about_means(i, j), "decimal")
        pairs[i, j] = pairs[j, i] = evaluate(correlation, Sxz, squares[i], squares[j])
    r = {name: [pairs[i, j] for i in places] for j, name in enumerate(variables)}
    if constant := [name for j, name in enumerate(variables) if not squares[j]]:
        notes.append(f"A constant column has no correlation: {listing(constant)}.")
    result = Table(r, list(variables), title="Correlations", notes=[used, *notes])
    result.decimals = 3
    return result
