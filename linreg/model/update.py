"""Fit again, with a change to the formula or to lm's options."""

from contextlib import suppress
from typing import Any

from linreg.data.table import Table, with_rows
from linreg.data.variables import Numbers
from linreg.errors import LinregError, listing, quoted
from linreg.formula.evaluate import CONSTANTS, Evaluator
from linreg.formula.rows import Rows, choose_rows, is_positions, row_names_in
from linreg.formula.terms import changed
from linreg.model.fit import Fit, checked
from linreg.model.lm import lm
from linreg.precision.sums import Sums
from linreg.public import public


class _Same:
    """Marks an option that was not given, since None has a meaning of its own."""

    def __repr__(self) -> str:
        return "as before"


SAME: Any = _Same()


@public("Fitting")
def update(
    fit: Fit,
    formula: str | None = None,
    *,
    data: Any = SAME,
    subset: str | None = SAME,
    omit: Any = SAME,
    weights: Any = SAME,
    robust: str | None = SAME,
    arithmetic: str = SAME,
) -> Fit:
    """A new fit. In `formula`, a dot stands for that side of the old one.

    The options are lm's. `omit` adds to the rows that are omitted, and `omit=[]` brings them all
    back. Each of the others replaces the old value. The data is as it was when the old fit was
    made, and the result of `step` keeps to the rows of its search. Whatever picks out rows by their
    number or position is kept only if new `data` has the same rows.

    >>> from linreg import datasets, lm
    >>> fit = lm("Time ~ Distance * Climb", datasets.hills())
    >>> update(fit, "log(.) ~ . - Distance:Climb").formula
    'log(Time) ~ Distance + Climb'
    >>> update(update(fit, omit="Bens of Jura"), omit="Lairig Ghru").n
    33
    """
    design = checked(fit)._design
    old = design.sample.chosen_from if design.sample else None
    if data is SAME:
        data = old.table if old else design.given
    arithmetic = fit.arithmetic if arithmetic is SAME else arithmetic
    table = None if isinstance(data, Sums) else with_rows(data)
    # Only another table can have other rows. This is None for the fit's own, and for sums.
    other = None if old and table is old.table else table
    subset = _old_subset(old, other) if subset is SAME else subset
    robust = fit.robust if robust is SAME else robust
    weights = _old_weights(old, other) if weights is SAME else weights
    omit = _all_omitted(old, omit, other) or None

    # `find` looks up a part of the formula among the table's columns. Sums have no table.
    find = (lambda node: None) if table is None else Evaluator(table).find
    new = design.formula if formula is None else changed(design.formula, formula, find)
    options: dict[str, Any] = {"robust": robust, "arithmetic": arithmetic}
    if table is None:
        result = lm(new.text, data, subset=subset, omit=omit, weights=weights, **options)
    else:
        # After a search, keep to the rows that have a value for each of its candidates.
        known, searched = {*CONSTANTS, *table}, old.candidates if old else ()
        candidates = [node for node in searched if known.issuperset(node.names())]
        rows = choose_rows(table, subset, omit, weights)._replace(candidates=candidates)
        result = lm(new.text, rows, **options)
        if other is not None and searched and result.n > fit.n:
            result._design.notes.append(
                f"The search kept to {fit.n:,} rows. The new data has {result.n:,} usable ones."
            )
    result._design.notes += [note for note in new.notes if note not in result._design.notes]
    result._search = fit._search
    return result


def _old_subset(old: Rows | None, other: Table | None) -> str | None:
    """The fit's subset. One that gives positions needs the same rows, in the same order."""
    if old is None or old.subset is None:
        return None
    if is_positions(old.evaluator().expression(old.subset)) and _has_other_rows(old.table, other):
        raise LinregError(
            f"The fit's subset, {quoted(old.subset)}, gives positions in its own table, and the "
            "new data may have other rows there. Give subset= again, or subset=None."
        )
    return old.subset


def _old_weights(old: Rows | None, other: Table | None) -> Any:
    """The fit's weights. A list of them needs the same rows, in the same order."""
    if old and isinstance(old.weights, Numbers) and _has_other_rows(old.table, other):
        raise LinregError("The fit's weights are a list for its own rows. Give weights= again.")
    return old.weights if old else None


def _has_other_rows(old: Table, new: Table | None) -> bool:
    """Is there a new table, whose rows are not the old one's in the same order?"""
    return new is not None and (new.row_names != old.row_names or not _are_same_rows(old, new))


def _are_same_rows(old: Table, new: Table) -> bool:
    """Does each name that both tables have stand for the same row in both?

    Columns may have been added or replaced. But over half of those that the tables share must be
    unchanged, and must be enough to tell apart any two rows that differ.
    """
    if new.row_names != old.row_names:
        place = {name: row for row, name in enumerate(new.row_names)}
        pairs = [(row, place[name]) for row, name in enumerate(old.row_names) if name in place]
        old, new = old.take([row for row, _ in pairs]), new.take([row for _, row in pairs])
    before, after = _comparable(old), _comparable(new)
    shared = [values for name, values in before.items() if name in after]
    unchanged = [values for name, values in before.items() if values == after.get(name)]
    if 2 * len(unchanged) <= len(shared):
        return False
    # zip(*columns) gives the rows, and a set keeps only the different ones.
    different_rows = set(zip(*shared, strict=True))
    return len(set(zip(*unchanged, strict=True))) == len(different_rows)


def _comparable(table: Table) -> dict[str, list[object]]:
    """Each column's values, with None for every kind of missing value."""
    columns: dict[str, list[object]] = {}
    for name in table:
        with suppress(LinregError):  # two columns have this name
            x = table.source(name).variable
            values = x.column.floats() if isinstance(x, Numbers) else x.labels
            columns[name] = [None if row in x.gaps else value for row, value in enumerate(values)]
    return columns


def _all_omitted(old: Rows | None, omit: Any, other: Table | None) -> list[str]:
    """The names of the rows that the fit omits and the data still has, and those in `omit`."""
    more = [] if omit is SAME or omit is None else row_names_in(omit)
    if old is None or (omit is not SAME and not more):
        return more
    old_names = old.table.row_names
    names = [old_names[row] for row in old.omitted]
    if other is None or not names:
        return names + more
    advice = "Give omit=[] to start again from all of its rows."
    present = set(other.row_names)
    if (absent := set(names) - present) and not present <= set(old_names):
        raise LinregError(
            f"The fit omits {listing(sorted(absent))}, and the new data names its rows in another "
            f"way. {advice}"
        )
    numbers = [name for name in names if name.isdecimal()]
    if numbers and not _are_same_rows(old.table, other):
        raise LinregError(
            f"The fit omits {listing(numbers)} by number, and in the new data a number may stand "
            f"for another row. {advice}"
        )
    return [name for name in names if name in present] + more
