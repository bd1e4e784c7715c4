"""A table's columns, or expressions of them, as plain lists that are ready to draw.

A factor is a column of groups, called its levels. Its Series holds each level's place in `levels`,
counting from 0.

A gap is a row with no usable value. It is either MISSING, such as an empty cell, or a fault, such
as "?" among numbers. `gaps` is a dict from the row to MISSING or to the fault's message.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from linreg.data.table import Table
from linreg.data.variables import (
    MISSING,
    Gaps,
    Numbers,
    Variable,
    causes,
    faults_in,
    is_fault,
    merged,
)
from linreg.errors import LinregError, counted, listing, quoted
from linreg.formula.evaluate import Evaluator
from linreg.render.chart import Chart

LARGEST = 1e300  # so that an axis, with its margins, fits in floats
MOST_COLOURS = 24  # groups that are told apart by their colour and shape


class Series(NamedTuple):
    """A value for each row, with NaN if it is missing. A factor's values are its levels' places."""

    name: str
    values: list[float]
    levels: list[str] | None = None  # None for numbers
    gaps: Gaps = {}  # why each NaN is one

    def take(self, rows: Sequence[int]) -> "Series":
        """The Series in these rows, none of which may be missing."""
        return Series(self.name, [self.values[row] for row in rows], self.levels)


def read(
    evaluator: Evaluator, text: str, rows: Sequence[int] | None = None, as_factor: bool = False
) -> Series:
    """The Series of a column or an expression, such as "log(x)", in these rows or in all."""
    node = evaluator.expression(text)
    variable = evaluator.labels(node) if as_factor else evaluator.single(node)
    return series_of(evaluator.table, node.title, variable, rows)


def together(table: Table, variables: Sequence[tuple[str, Variable]]) -> list[Series]:
    """A Series for each of these named variables, which are to be drawn together.

    As in lm, a bad cell does no harm in a row that another column's missing value leaves out.
    """
    gaps = merged(variable.gaps for _, variable in variables)  # MISSING wins over a fault
    columns = []
    for name, variable in variables:
        excused = copy(variable)
        harmless = [row for row in faults_in(variable.gaps) if gaps[row] == MISSING]
        excused.gaps = variable.gaps | dict.fromkeys(harmless, MISSING)
        columns.append(series_of(table, name, excused))
    return columns


def series_of(
    table: Table, name: str, variable: Variable, rows: Sequence[int] | None = None
) -> Series:
    """A variable as a Series, in these rows or in all. A bad cell, such as "?", is refused."""
    rows = range(len(table)) if rows is None else rows
    gaps = variable.gaps
    for row in rows:
        if row in gaps and is_fault(gaps[row]):
            raise LinregError(f"Cannot draw {quoted(name)}. At {table.place(row)}: {gaps[row]}.")
    # The gaps of these rows, numbered by their position in `rows`.
    own_gaps = {i: gaps[row] for i, row in enumerate(rows) if row in gaps} if gaps else {}
    if isinstance(variable, Numbers) and not variable.logical:
        numbers = variable.column.floats()
        values = [math.nan if row in gaps else numbers[row] for row in rows]
        if any(abs(value) > LARGEST for value in values):
            raise LinregError(f"{quoted(name)} goes beyond 1e300, too far to draw. Rescale it.")
        return Series(name, values, None, own_gaps)
    factor = variable.as_labels()
    levels = factor.levels(row for row in rows if row not in gaps)
    places = {level: place for place, level in enumerate(levels)}
    values = [math.nan if row in gaps else places[factor.labels[row]] for row in rows]
    return Series(name, values, levels, own_gaps)


def drawable_rows(chart: Chart, columns: Sequence[Series]) -> list[int]:
    """The rows with a value in every column. A note on any others is added to the chart."""
    n, gaps = len(columns[0].values), {column.name: column.gaps for column in columns}
    missing = merged(gaps.values())
    if missing:
        cause = causes(gaps, missing)
        if len(missing) == n:
            raise LinregError(f"No rows are left to draw, for {cause}. Choose other columns.")
        chart.note(f"Left out {counted(len(missing), 'row')} of {n:,} for {cause}.")
    return [row for row in range(n) if row not in missing]


def groups(
    factors: list[Series], rows: Sequence[int], most: int
) -> dict[tuple[str, ...], list[int]]:
    """These rows, divided by each combination of levels that occurs, in the order of the levels.

    With no factors, they are all one group. More than `most` groups are refused.

    >>> groups([Series("g", [1, 0, 1], ["a", "b"]), Series("n", [7, 7, 7])], [0, 1, 2], most=5)
    {('a', '7'): [1], ('b', '7'): [0, 2]}
    """
    found = defaultdict(list)
    for row, *values in zip(rows, *(factor.take(rows).values for factor in factors), strict=True):
        found[tuple(values)].append(row)
    if len(found) > most:
        raise LinregError(
            f"There are {len(found):,} groups in {listing(factor.name for factor in factors)}, and "
            f"this picture can show {most}. Use fewer factors or levels, or only some of the rows."
        )
    return {tuple(map(_level, factors, key)): found[key] for key in sorted(found)}


def _level(factor: Series, value: float) -> str:
    """The name of the level that this value stands for. A number stands for itself."""
    return str(value) if factor.levels is None else factor.levels[int(value)]
