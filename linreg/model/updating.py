"""Fit again, with a change to the formula or to lm's options."""

from typing import Any

from linreg.data.table import Table, with_rows
from linreg.data.variables import Numbers
from linreg.edge import public
from linreg.errors import LinregError, listing
from linreg.formula.evaluate import CONSTANTS, Evaluator
from linreg.formula.parser import Node
from linreg.formula.rows import Rows, choose_rows, row_names_in
from linreg.formula.terms import changed
from linreg.model.fit import Fit, checked
from linreg.model.fitting import lm
from linreg.precision.sums import Sums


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
    made, and the result of `step` keeps to the rows of its search.

    >>> from linreg import datasets, lm
    >>> fit = lm("Time ~ Distance * Climb", datasets.hills())
    >>> update(fit, "log(.) ~ . - Distance:Climb").formula
    'log(Time) ~ Distance + Climb'
    >>> update(update(fit, omit="Bens of Jura"), omit="Lairig Ghru").n
    33
    """
    design = checked(fit).design
    old = design.sample.chosen_from if design.sample else None
    if data is SAME:
        data = old.table if old else design.given
    if subset is SAME:
        subset = old.subset if old else None
    arithmetic = fit.arithmetic if arithmetic is SAME else arithmetic
    table = None if isinstance(data, Sums) else with_rows(data)
    robust = fit.robust if robust is SAME else robust
    weights = _old_weights(old, table) if weights is SAME else weights
    omit = _all_omitted(old, omit, table) or None

    def find(node: Node) -> None:
        if table is not None:
            Evaluator(table).find(node)

    new = design.formula if formula is None else changed(design.formula, formula, find)
    if table is None:
        result = lm(
            new.text,
            data,
            subset=subset,
            omit=omit,
            weights=weights,
            robust=robust,
            arithmetic=arithmetic,
        )
    else:
        known, searched = {*CONSTANTS, *table}, old.candidates if old else ()
        candidates = [node for node in searched if known.issuperset(node.names())]
        rows = choose_rows(table, subset, omit, weights)._replace(candidates=candidates)
        result = lm(new.text, rows, robust=robust, arithmetic=arithmetic)
        if old and table is not old.table and searched and result.n > fit.n:
            result.notes.append(
                f"The search kept to {fit.n:,} rows. The new data has {result.n:,} usable ones."
            )
    result.notes += [note for note in new.notes if note not in result.notes]
    return result


def _old_weights(old: Rows | None, table: Table | None) -> Any:
    """A list of weights belongs to the old rows, so new data must have the same, in that order."""
    if old is None or table is None or not isinstance(old.weights, Numbers):
        return old.weights if old else None
    if table is not old.table:
        shared = [name for name in table if name in old.table and table.holds_numbers(name)]
        unchanged = [name for name in shared if table[name] == old.table[name]]
        if table.row_names != old.table.row_names or 2 * len(unchanged) <= len(shared):
            raise LinregError("The fit's weights are a list for its own rows. Give weights= again.")
    return old.weights


def _all_omitted(old: Rows | None, omit: Any, table: Table | None) -> list[str]:
    more = [] if omit is SAME or omit is None else row_names_in(omit)
    if old is None or (omit is not SAME and not more):
        return more
    names = [old.table.row_names[row] for row in old.omitted]
    if table is not None and names and (absent := set(names) - set(table.row_names)):
        if not set(table.row_names) <= set(old.table.row_names):
            raise LinregError(
                f"The fit omits {listing(sorted(absent))}, and the new data names its rows in "
                "another way. Give omit=[] to start again from all of its rows."
            )
        names = [name for name in names if name not in absent]  # they are gone already
    return names + more
