"""Pictures of the data, before any fit.

A Series is a column's name and its value in each row. A factor is a column of groups, called its
levels; for a column of numbers, `levels` is None.

An Evaluator works out an expression, such as "log(x)", from the columns of a table.
"""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from linreg.core.quantiles import number_of_bins
from linreg.data.table import with_rows
from linreg.data.variables import Numbers, Variable, merged
from linreg.errors import LinregError, counted, is_list, listing, quoted
from linreg.formula.design import other_columns
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import refuse_totals
from linreg.formula.terms import Formula, read_formula
from linreg.public import public
from linreg.render.chart import INK, Chart, colour
from linreg.render.figure import Figure
from linreg.render.scatter_matrix import ScatterMatrix
from linreg.show.pictures.marks import MOST_BOXES, MOST_PANELS, draw_boxes, rectangle
from linreg.show.pictures.series import MOST_COLOURS, Series, drawable_rows, groups, read, together

MOST_PAIRED = 15  # columns in `pairs`
MOST_DOTS, MOST_ROWS = 150_000, 5000  # in all the cells of `pairs`, and in one


def against_each(text: str, data: Any, by: str | None) -> list[Chart]:
    """For `plot`: a scatter plot for each number on the right, and a box plot for each factor."""
    table = with_rows(data)
    evaluator = Evaluator(table)
    formula, response = _formula_and_response(text, evaluator)
    if not formula.terms:
        raise LinregError("Name a column to draw against, as in 'y ~ x'. For y alone, use hist.")
    if any(len(term) > 1 for term in formula.terms):
        raise LinregError(
            "A plot of the data has no interactions. To show groups, use "
            "plot('y ~ x', table, by='g') or boxplot('y ~ g + h', table)."
        )
    if len(formula.terms) > MOST_PANELS:
        raise LinregError(
            f"This asks for {len(formula.terms)} panels, and the limit is {MOST_PANELS}. "
            "Name fewer columns on the right of ~."
        )
    colours = [] if by is None else [read(evaluator, by, as_factor=True)]
    panels = []
    for node in formula.predictors.values():
        y, x = together(table, [response, (node.title, evaluator.single(node))])
        _refuse_totals(evaluator, [y, x])
        if x.levels is None:
            panels.append(scatter_plot(y, x, colours))
        else:
            panels.append(box_plot(y, [x, *colours]))
    panels[-1].note(" ".join([*formula.notes, *evaluator.notes]))
    return panels


@public("Drawing", {"main": "Write title=."})
def boxplot(
    formula: str, table: Any = None, *, title: str | None = None, data: Any = None
) -> Figure:
    """A box for each group in "y ~ g", or for each combination in "y ~ g + h".

    Numbers on the right are taken as groups. "y ~ 1" gives one box. As in R, `data=` works too.

    >>> from linreg import datasets
    >>> boxplot("Time ~ hilo", datasets.hills())
    <Figure: ['Time by hilo']. Use .save('name.svg').>
    """
    evaluator = Evaluator(with_rows(one_table([table, data])))
    parsed, response = _formula_and_response(formula, evaluator)
    labels = [(node.title, evaluator.labels(node)) for node in parsed.predictors.values()]
    y, *factors = together(evaluator.table, [response, *labels])
    _refuse_totals(evaluator, [y, *factors])
    chart = box_plot(y, factors)
    chart.note(" ".join([*parsed.notes, *evaluator.notes]))
    return Figure([chart], title)


@public("Drawing", {"main": "Write title=."})
def hist(table: Any, column: str | None = None, *, title: str | None = None) -> Figure:
    """A histogram of a column, or of an expression. A factor gets a bar for each level.

    >>> from linreg import datasets
    >>> hist(datasets.hills(), "log(Time)")
    <Figure: ['Histogram of log(Time)']. Use .save('name.svg').>
    """
    if column is None:
        raise LinregError(
            'hist takes a table and the name of a column, as in hist(table, "x"). For the '
            'residuals of a fit, write hist(augment(fit), "residual").'
        )
    evaluator = Evaluator(with_rows(table))
    x = read(evaluator, column)
    _refuse_totals(evaluator, [x])
    chart = histogram(x)
    chart.note(" ".join(evaluator.notes))
    return Figure([chart], title)


@public("Drawing", {"main": "Write title=."})
def pairs(table: Any, columns: Iterable[str] | None = None, *, title: str | None = None) -> Figure:
    """A scatter plot of each pair of these columns or expressions, or of all the numeric columns.

    >>> from linreg import datasets
    >>> pairs(datasets.hills(), ["log(Time)", "Distance", "Climb"], title="Hill races")
    <Figure: ['Hill races']. Use .save('name.svg').>
    """
    table, notes = with_rows(table), []
    if columns is None:
        names = [name for name in table if table.holds_numbers(name) and table.is_clean(name)]
        if others := [name for name in table if name not in names and not table.names_rows(name)]:
            notes.append(f"Not drawn, since they are not plain numbers: {listing(others)}.")
    elif not is_list(columns):
        raise LinregError("Give the columns as a list, as in pairs(table, ['y', 'x', 'z']).")
    else:
        names = list(columns)
    if not 2 <= len(names) <= MOST_PAIRED:
        raise LinregError(
            f"pairs draws from 2 to {MOST_PAIRED} columns, and here there would be {len(names)}. "
            f"Choose them with columns=[...], from {listing(table)}."
        )

    evaluator = Evaluator(table, notes=notes)
    chosen: dict[str, Series] = {}
    for name in names:
        column = read(evaluator, name)
        _refuse_totals(evaluator, [column])
        if column.name in chosen:
            raise LinregError(f"{quoted(column.name)} is in columns twice. Name it once.")
        if len(column.levels or []) > MOST_COLOURS:
            raise LinregError(
                f"{quoted(column.name)} has more than {MOST_COLOURS} levels. Leave it out."
            )
        chosen[column.name] = column
    return Figure([scatter_matrix(list(chosen.values()), notes)], title)


def one_table(candidates: list[Any]) -> Any:
    """The one of these arguments that holds a table. None, or two, is refused."""
    given = [candidate for candidate in candidates if candidate is not None]
    if len(given) != 1:
        raise LinregError("Give one table after the formula, as in plot('y ~ x', table).")
    return given[0]


def _refuse_totals(evaluator: Evaluator, columns: Sequence[Series]) -> None:
    """Refuse to draw a row that holds the totals of the other rows.

    A row with a missing value in one of these columns is not drawn, so it does no harm.
    """
    totals = evaluator.table.totals(evaluator.columns)
    drawn = [row for row in totals if all(row not in x.gaps for x in columns)]
    refuse_totals(evaluator.table, drawn, in_use=evaluator.columns, can_omit=False)


def _formula_and_response(text: str, evaluator: Evaluator) -> tuple[Formula, tuple[str, Variable]]:
    """The Formula of a text such as "log(y) ~ x", and the (name, values) of its left side."""

    def columns_for_dot(used: set[str]) -> Iterable[str]:
        """What the dot in "y ~ ." stands for: the columns that are not otherwise used."""
        return other_columns(evaluator.table, used, notes=[])

    formula = read_formula(text, evaluator.find, columns_for_dot)
    if not formula.intercept:
        raise LinregError("A plot of the data has no intercept to remove. Take out the 0 or - 1.")
    y = evaluator.numbers(formula.response)
    # A new Numbers forgets that y was TRUE and FALSE, so they are drawn as 1 and 0, as lm has them.
    return formula, (formula.response.title, Numbers(y.column, y.gaps))


def scatter_plot(y: Series, x: Series, by: list[Series]) -> Chart:
    """y against x, with a colour for each level of the factor in `by`, if it holds one."""
    chart = Chart(f"{y.name} against {x.name}", x.name, y.name)
    rows = drawable_rows(chart, [y, x, *by])
    for group, (levels, members) in enumerate(groups(by, rows, MOST_COLOURS).items()):
        legend = f"{by[0].name} = {levels[0]}" if by else ""
        chart.points([(x.values[row], y.values[row]) for row in members], group, legend)
    return chart


def box_plot(y: Series, factors: list[Series]) -> Chart:
    """A box of y for each combination of the factors. The last of several gives the colours."""
    x_title = ", ".join(factor.name for factor in factors)
    chart = Chart(f"{y.name} by {x_title}" if x_title else f"Box plot of {y.name}", x_title, y.name)
    draw_boxes(chart, y.values, factors, drawable_rows(chart, [y, *factors]))
    return chart


def histogram(x: Series) -> Chart:
    """A histogram of numbers, or a bar for each level of a factor."""
    if x.levels is None:
        chart = Chart(f"Histogram of {x.name}", x.name, "Rows")
        chart.note("A value between two bars counts in the one on the left.")
        values = x.take(drawable_rows(chart, [x])).values
        edges = bin_edges(min(values), max(values), len(values))
        # Bar k runs from edges[k - 1] to edges[k]. A value on the very first edge is in bar 1.
        counts = Counter(max(1, bisect_left(edges, value)) for value in values)
        bars = [rectangle(edges[k - 1], edges[k], 0, counts[k]) for k in range(1, len(edges))]
    else:
        chart = Chart(f"Counts of {x.name}", x.name, "Rows")
        levels = groups([x], drawable_rows(chart, [x]), MOST_BOXES)
        chart.categories = [level for (level,) in levels]
        bars = [rectangle(k - 0.4, k + 0.4, 0, len(some)) for k, some in enumerate(levels.values())]
    for bar in bars:
        chart.area(bar, colour(0))
        chart.line(bar, INK, 0.8)
    chart.whole_y = True
    return chart


def bin_edges(low: float, high: float, n: int) -> list[float]:
    """Round edges for about as many bars as the rule asks for, as R's hist has them.

    >>> bin_edges(0.12, 0.57, n=16)
    [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    """
    # If all the values are equal, the width is their size, or 1 if they are 0.
    width = (high - low) / number_of_bins(n) or abs(high) or 1
    width = max(width, abs(high) * 1e-14)  # floats could not tell closer edges apart
    power = math.floor(math.log10(width))
    # Round the width to 1, 2, 5 or 10 times 10^power: up to 1.4 gives 1, and so on.
    limits = {1: 1.4, 2: 2.8, 5: 7, 10: math.inf}  # as in R, rounding favours the wider bar
    digit = next(digit for digit, limit in limits.items() if width / 10.0**power <= limit)

    # Work in Fractions, since in floats 3 * 0.1 is not exactly 0.3.
    step = digit * Fraction(10) ** power
    first = math.floor(Fraction(str(low)) / step)
    last = max(math.ceil(Fraction(str(high)) / step), first + 1)
    return [float(k * step) for k in range(first, last + 1)]


def scatter_matrix(columns: Sequence[Series], notes: list[str]) -> ScatterMatrix:
    """Every pair of these columns, with `notes` and some more as its caption.

    A missing value leaves its row out of only some cells.
    """
    n, cells = len(columns[0].values), len(columns) * (len(columns) - 1)
    extremes: set[int] = set()  # the rows with a column's least or greatest value
    for column in columns:
        known = [row for row in range(n) if row not in column.gaps]
        if not known:
            raise LinregError(f"{quoted(column.name)} has no values. Leave it out of columns=.")
        extremes.add(min(known, key=lambda row: column.values[row]))
        extremes.add(max(known, key=lambda row: column.values[row]))
    if incomplete := merged(column.gaps for column in columns):
        notes.append(f"Missing values leave {counted(len(incomplete), 'row')} out of some cells.")

    rows: Sequence[int] = range(n)
    most = min(MOST_ROWS, MOST_DOTS // cells)
    if n > most:
        rows = sorted(extremes.union(random.Random(0).sample(rows, most)))
        notes.append(f"Thinned to {len(rows):,} of {n:,} rows at random; extremes kept.")

    drawn = {}
    for column in columns:
        drawn[column.name] = column.take(rows).values
        if column.levels is not None:
            numbered = (f"{place} is {level}" for place, level in enumerate(column.levels))
            notes.append(f"In {column.name}, {', '.join(numbered)}.")
    return ScatterMatrix("Each pair of columns", drawn, notes)
