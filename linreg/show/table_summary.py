"""The summary of a table: a line on each column.

A gap is a row with no usable value: either it is missing, or it is a fault, such as "?" among
numbers. `present` lists the other rows.
"""

import math
from collections import Counter
from collections.abc import Sequence

from linreg.core.quantiles import five_numbers
from linreg.core.sums import standard_deviation
from linreg.data.table import Table
from linreg.data.variables import Labels, Numbers, Variable, faults_in
from linreg.errors import LinregError, counted, quoted
from linreg.formula.evaluate import totals_note
from linreg.precision.arithmetic import convert, evaluate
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
        bad_cells = sorted(faults_in(variable.gaps))
        missing = f"{len(variable.gaps) - len(bad_cells):,}"
        if bad_cells:
            notes.append(
                f"{quoted(name)} has {counted(len(bad_cells), 'cell')} of text among its numbers, "
                f"left out here. At {table.place(bad_cells[0])}: {variable.gaps[bad_cells[0]]}."
            )
        if isinstance(variable, Numbers) and not variable.logical:
            numbers.append([name, "number", missing, *_number_cells(variable, present)])
        else:
            kind = "label" if isinstance(variable, Labels) else "logical"
            factors.append([name, kind, missing, *_level_cells(variable, present)])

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


def _number_cells(variable: Numbers, present: Sequence[int]) -> list[str]:
    """The Min, 1Q, Median, Mean, 3Q, Max and SD of these rows, as text."""
    if not present:
        return ["NA"] * 7
    column = variable.column.take(present)
    low, first, middle, third, high = five_numbers(column.floats())
    sums = Sums.of([""], [column])  # exact, so a large mean takes no digits from the spread
    average, Sxx = float(sums.mean(0)), convert(sums.about_means(0, 0), "decimal")
    SD = rounded(evaluate(standard_deviation, Sxx, len(present)), 5) if len(present) > 1 else "NA"
    # Show 5 digits, and one more for each leading digit that the values share, as years do.
    digits, size, spread = 5, max(abs(low), abs(high)), high - low
    if 0 < spread < size:
        digits += math.floor(math.log10(size / spread))
    return [rounded(x, min(digits, 15)) for x in (low, first, middle, average, third, high)] + [SD]


def _level_cells(variable: Variable, present: Sequence[int]) -> list[str]:
    """Two cells: the number of levels in the rows `present`, and counts such as "a: 3, b: 2"."""
    factor = variable.as_labels()
    counts, levels = Counter(factor.take(present).labels), factor.levels(present)
    if len(levels) == len(present) > MOST_LEVELS:
        return [f"{len(levels):,}", "all different"]
    if len(levels) > MOST_LEVELS:
        levels = [level for level, _ in counts.most_common(MOST_LEVELS)]
    listed = [f"{level[:40]}: {counts[level]:,}" for level in levels]
    return [f"{len(counts):,}", ", ".join(listed + (["..."] if len(counts) > len(levels) else []))]
