"""Which rows are used? Those not omitted, kept by the subset, and with no value missing.

A gap is a row with no usable value. It is either missing, as NA is, or a fault, as log(-7) is. A
fault is kept as a message, which becomes an error only if the model uses that row.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from linreg.data.table import Table, with_rows
from linreg.data.variables import Gaps, Numbers, is_fault, merged
from linreg.errors import LinregError, counted, listing, quoted
from linreg.formula.calls import numeric_vector
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import Node
from linreg.formula.weights import Weights, given_weights

_SAFE_IN_A_SHELL = r"[\w .,:;'()&/#*+-]{1,60}"  # between double quotes, which every shell takes


class Rows(NamedTuple):
    """The rows that a model may use. It will still drop any that lack one of its variables."""

    table: Table  # all of the data as it was then, out of reach of later edits
    positions: Sequence[int]  # of the rows that are not omitted, and that the subset allows
    omitted: dict[int, str]  # the position and the name of each row that is omitted
    subset: str | None
    undecided: Gaps  # the rows in which the subset is neither true nor false
    notes: list[str]
    weights: Weights | None = None
    candidates: Sequence[Node] = ()  # variables that a search left out, but whose gaps still count

    def evaluator(self, notes: list[str] | None = None) -> Evaluator:
        return Evaluator(self.table, omitted=self.omitted, notes=notes)


def choose_rows(
    data: Any, subset: str | None = None, omit: Any = None, weights: Any = None
) -> Rows:
    """The Rows of the data that `subset` and `omit` allow.

    Rows that are already chosen, as `step` and `update` give them to `lm`, stay as they are.

    >>> choose_rows({"x": [5, 6, 7, 8]}, "x > 5", omit=3).positions
    [1, 3]
    """
    if isinstance(data, Rows):
        return data
    table = with_rows(data)
    notes = table.notes
    omitted = _omitted_rows(table, omit, notes)
    positions, undecided = subset_rows(subset, Evaluator(table, None, omitted, notes), notes)
    weights = None if weights is None else given_weights(weights, table)
    return Rows(table, positions, omitted, subset, undecided, notes, weights)


def _omitted_rows(table: Table, omit: Any, notes: list[str]) -> dict[int, str]:
    """The position and the printed name of each row that `omit` names."""
    if omit is None:
        return {}
    # The rows that have each name. A name that no row has is then looked for in columns of text.
    places: dict[str, list[int]] = {}
    for row, name in enumerate(table.row_names):
        places.setdefault(name, []).append(row)

    names, omitted = row_names_in(omit), {}
    places |= _rows_labelled(table, {x for x in names if x not in places and not x.isdecimal()})
    for name in names:
        rows = places.get(name)
        if not rows:
            raise _no_such_row_error(table, name)
        if len(rows) > 1:
            raise LinregError(
                f"{len(rows)} rows are named {quoted(name)}. Leave out the ones you mean by their "
                f'position: subset="{_all_but(rows[:12])}" (--subset) would leave out these.'
            )
        omitted[rows[0]] = name
    if len(omitted) == len(table):
        raise LinregError("Every row is omitted, so there is nothing to fit. Omit fewer.")
    if omitted:
        notes.append(f"Omitted {counted(len(omitted), 'row')}: {listing(omitted.values())}.")
    return omitted


def row_names_in(omit: Any) -> list[str]:
    """The option omit= as a list of names. It may be one name or number, or several."""
    several = isinstance(omit, Iterable) and not isinstance(omit, str | bytes)
    return [str(name) for name in (omit if several else [omit])]


def _rows_labelled(table: Table, names: set[str]) -> dict[str, list[int]]:
    """The rows in which some column of text has each of these names.

    A row that is printed with a number may still have a name there.
    """
    found: dict[str, set[int]] = {}
    for column in filter(table.starts_with_text, table) if names else []:
        x = table.source(column).labels
        for row in x.present():
            if x.labels[row] in names:
                found.setdefault(x.labels[row], set()).add(row)
    return {name: sorted(rows) for name, rows in found.items()}


def _no_such_row_error(table: Table, name: str) -> LinregError:
    from difflib import get_close_matches

    names = table.row_names
    advice = f"The rows are {listing(names, most=5)}."
    if name.isdecimal() and not names[0].isdecimal():
        advice += f' Counting from 1, subset="-{int(name) or 1}" (--subset) leaves out a position.'
    elif not name.isdecimal() and (close := get_close_matches(name, names[:10_000])):
        advice = f"The closest names are {listing(close)}."
    return LinregError(f"There is no row named {quoted(name)} to omit. {advice}")


def subset_rows(
    subset: str | None, evaluator: Evaluator, notes: list[str]
) -> tuple[Sequence[int], Gaps]:
    """The rows that the subset does not rule out, and those of them that it cannot decide."""
    rows: Sequence[int] = range(len(evaluator.table))
    undecided: Gaps = {}
    if subset is not None:
        node = evaluator.expression(subset)
        if is_positions(node):
            rows = _by_position(node, evaluator, notes)
        else:
            test = evaluator.single(node)
            if not (isinstance(test, Numbers) and test.logical):
                raise node.error(
                    "A subset must be true or false in each row, such as Distance < 15, or be "
                    "positions, such as 1:20 or -c(3, 7)."
                )
            undecided = test.gaps
            rows = [i for i, keep in enumerate(test.column.truths()) if keep or i in undecided]
        if len(set(rows)) == len(evaluator.table) and not undecided:
            notes.append("The subset keeps every row.")
    if evaluator.omitted:
        rows = [row for row in rows if row not in evaluator.omitted]
    return rows, undecided


def is_positions(node: Node) -> bool:
    """Is this subset a list of positions, such as 1:20 or -c(3, 7), and not a condition?"""
    joins = node.kind == "group" or node.operators == [":"]
    if joins or (node.kind, node.text) in (("call", "c"), ("prefix", "-")):
        return all(map(is_positions, node.parts))
    return node.kind == "number"


def _by_position(node: Node, evaluator: Evaluator, notes: list[str]) -> list[int]:
    """The rows of a subset such as 1:20. As in R, it counts from 1, and -3 leaves a row out."""
    table, positions = evaluator.table, numeric_vector(node, evaluator)
    if min(positions) < 0 < max(positions):
        raise node.error("Give either rows to keep, as in 1:3, or to leave out, as in -(1:3).")
    # Count from 0 here. The positions are now all positive, or all negative.
    rows = [abs(int(k)) - 1 for k in positions]
    if any(k % 1 for k in positions) or min(rows) < 0 or max(rows) >= len(table):
        raise node.error(f"A position must be a whole number from 1 to {len(table):,}.")
    if positions[0] > 0:
        if len(set(rows)) < len(rows):
            notes.append("The subset lists some rows more than once, and each time counts.")
        return rows
    left_out = set(rows)
    if any(table.row_name(row) != str(row + 1) for row in left_out):
        names = listing(table.row_name(row) for row in sorted(left_out))
        notes.append(f"Counting rows from 1, the subset leaves out {names}.")
    return [row for row in range(len(table)) if row not in left_out]


def complete_rows(
    table: Table, rows: Sequence[int], all_gaps: Iterable[Gaps], can_omit: bool = False
) -> Sequence[int]:
    """These rows, less any with a missing value. A fault in one that remains stops the work.

    `all_gaps` has the gaps of each variable. `can_omit` lets the message suggest omit=.
    """
    gaps = merged(all_gaps)
    if not gaps:
        return rows
    faulty = [row for row in rows if row in gaps and is_fault(gaps[row])]
    if faulty:
        message = f"{_capitalized(table.place(faulty[0]))}: {gaps[faulty[0]]}."
        if can_omit and len(faulty) == 1:
            message += f" To leave the row out, use {how_to_omit(table, faulty)}."
        raise LinregError(message)
    return [row for row in rows if row not in gaps]


def refuse_totals(
    table: Table, rows: Sequence[int], in_use: Collection[str], can_omit: bool = True
) -> None:
    """Refuse if any of these rows looks like a total of other rows.

    `in_use` names the columns that are used. `can_omit` lets the message suggest omit=.
    """
    totals = table.totals(in_use)
    totals = sorted(set(totals).intersection(rows)) if totals else []
    if totals:
        also = f", and so does {listing(map(table.place, totals[1:]), most=3)}".replace("'", "")
        way = how_to_omit(table, totals) if can_omit else f'subset(table, "{_all_but(totals)}")'
        raise LinregError(
            f"{_capitalized(table.place(totals[0]))} looks like a total or an average of other "
            f"rows, not an observation{also if totals[1:] else ''}. Delete it, or leave it out "
            f"with {way}. If it is real data, read the file with keep_totals=True (--keep-totals)."
        )


def how_to_omit(table: Table, rows: list[int]) -> str:
    """The option that leaves out these rows, for Python and for the command line."""
    names, counts = [table.row_name(row) for row in rows], Counter(table.row_names)
    if any(counts[name] > 1 or not re.fullmatch(_SAFE_IN_A_SHELL, name) for name in names):
        return f'subset="{_all_but(rows)}" (--subset "{_all_but(rows)}")'
    flags = " ".join(f"--omit {x}" if x.isalnum() else f'--omit "{x}"' for x in names)
    return f"omit={names[0] if len(names) == 1 else names!r} ({flags})"


def _all_but(rows: list[int]) -> str:
    """The subset that leaves out these rows, such as "-c(3, 7)"."""
    return f"-c({', '.join(str(row + 1) for row in rows)})"


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:]
