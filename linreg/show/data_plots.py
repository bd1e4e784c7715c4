"""Pictures of the data, before any fit."""

from collections.abc import Iterable, Sequence
from typing import Any

from linreg.data.table import with_rows
from linreg.data.variables import Numbers, Variable
from linreg.edge import public
from linreg.errors import LinregError, is_list, listing, quoted
from linreg.formula.choosing import refuse_totals
from linreg.formula.design import other_columns
from linreg.formula.evaluate import Evaluator
from linreg.formula.terms import Formula, read_formula
from linreg.render.chart import Chart
from linreg.render.figure import Figure
from linreg.show.pictures import data as charts
from linreg.show.pictures.columns import MOST_COLOURS, Series, read, together

MOST_PANELS = 12  # in plot("y ~ .", table)
MOST_PAIRED = 15  # columns in `pairs`


def against_each(text: str, data: Any, by: str | None) -> list[Chart]:
    """For `plot`: a scatter plot for each number on the right, and a box plot for each factor."""
    table = with_rows(data)
    evaluator = Evaluator(table)
    formula, response = _formula(text, evaluator)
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
    groups = None if by is None else read(evaluator, by, as_factor=True)
    panels = []
    for node in formula.predictors.values():
        y, x = together(table, [response, (node.title, evaluator.single(node))])
        _refuse_totals(evaluator, [y, x])
        if x.levels is None:
            panels.append(charts.scatter_plot(y, x, groups))
        else:
            panels.append(charts.box_plot(y, [x], groups))
    panels[-1].note(" ".join(formula.notes))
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
    evaluator = Evaluator(with_rows(the_table([table, data])))
    parsed, response = _formula(formula, evaluator)
    labels = [(node.title, evaluator.labels(node)) for node in parsed.predictors.values()]
    y, *factors = together(evaluator.table, [response, *labels])
    _refuse_totals(evaluator, [y, *factors])
    if len(factors) > 1:
        chart = charts.box_plot(y, factors[:-1], by=factors[-1])
    else:
        chart = charts.box_plot(y, factors, by=None)
    chart.note(" ".join(parsed.notes))
    return Figure([chart], title)


@public("Drawing", {"main": "Write title=."})
def hist(table: Any, column: str, *, title: str | None = None) -> Figure:
    """A histogram of a column, or of an expression. A factor gets a bar for each level.

    >>> from linreg import datasets
    >>> hist(datasets.hills(), "log(Time)")
    <Figure: ['Histogram of log(Time)']. Use .save('name.svg').>
    """
    evaluator = Evaluator(with_rows(table))
    x = read(evaluator, column)
    _refuse_totals(evaluator, [x])
    return Figure([charts.histogram(x)], title)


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

    evaluator = Evaluator(table)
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
    return Figure([charts.scatter_matrix(list(chosen.values()), notes)], title)


def the_table(candidates: list[Any]) -> Any:
    """Of the arguments by which a table can be given, the one that was used."""
    given = [candidate for candidate in candidates if candidate is not None]
    if len(given) != 1:
        raise LinregError("Give one table after the formula, as in plot('y ~ x', table).")
    return given[0]


def _refuse_totals(evaluator: Evaluator, together: Sequence[Series]) -> None:
    """As in lm, a totals row does no harm if a missing value leaves it out."""
    table = evaluator.table
    drawn = [
        row for row in table.totals(evaluator.columns) if all(row not in x.gaps for x in together)
    ]
    refuse_totals(table, drawn, in_use=evaluator.columns, can_omit=False)


def _formula(text: str, evaluator: Evaluator) -> tuple[Formula, tuple[str, Variable]]:
    """The formula, and its response's name and values."""
    formula = read_formula(
        text, evaluator.find, lambda used: other_columns(evaluator.table, used, [])
    )
    if not formula.intercept:
        raise LinregError("A plot of the data has no intercept to remove. Take out the 0 or - 1.")
    numbers = evaluator.numbers(formula.response)
    as_numbers = Numbers(numbers.column, numbers.gaps)  # TRUE and FALSE are 1 and 0, as in lm
    return formula, (formula.response.title, as_numbers)
