"""What `linreg describe` shows: a table's summary and correlations, and pictures of them."""

from collections.abc import Callable, Sequence
from functools import partial

from linreg.data.table import Table
from linreg.edge import public
from linreg.errors import LinregError
from linreg.formula.choosing import choose_rows, complete_rows
from linreg.render.blocks import Heading
from linreg.render.document import Document
from linreg.render.joining import document
from linreg.show.description import cor, table_summary

MOST_PAIRED, MOST_HISTOGRAMS = 8, 12  # columns


@public("Summarising")
def first_look(
    table: Table, subset: str | None, omit: Sequence[str] | None, has_pictures: bool
) -> Document:
    table = _chosen(table.snapshot(), subset, omit)
    numeric = [name for name in table if table.holds_numbers(name) and table.is_clean(name)]
    parts: list[object] = [table_summary(table)]
    if len(numeric) > 1:
        parts.append(_or_why_not(partial(cor, table, numeric)))
    if has_pictures:
        from linreg.show.data_plots import hist, pairs

        parts.append(Heading("Pictures"))
        if len(numeric) > 1:
            parts.append(_or_why_not(partial(pairs, table, numeric[:MOST_PAIRED])))
        drawn = [name for name in table if table.is_clean(name) and not table.names_rows(name)]
        parts += [_or_why_not(partial(hist, table, name)) for name in drawn[:MOST_HISTOGRAMS]]
        if len(numeric) > MOST_PAIRED or len(drawn) > MOST_HISTOGRAMS:
            parts.append("Only the first columns are drawn. For others, use pairs and hist.")
    page = document("A first look at the data", *parts)
    page.abridge = False  # the command line has no other way to see the rest
    return page


def _chosen(table: Table, subset: str | None, omit: Sequence[str] | None) -> Table:
    if subset is None and omit is None:
        return table
    rows = choose_rows(table, subset, omit)
    chosen = table.take(complete_rows(table, rows.positions, [rows.undecided]))
    chosen.notes = rows.notes
    return chosen.snapshot()


def _or_why_not(make: Callable[[], object]) -> object:
    """One part that cannot be made should not cost the reader the others."""
    try:
        return make()
    except LinregError as error:
        return f"Not shown: {error}"
