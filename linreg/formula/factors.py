"""The functions that make a factor: factor, relevel and cut.

`this` is the call that is being worked out, such as cut(x, 3). `this.learn(f, x)` gives f(this, x)
for the fitted rows, and keeps the result, so that new rows get the same levels or breaks.

A factor is held as Labels: a label for each row, its gaps, the levels that go `first`, and whether
it was `declared` a factor by factor() or cut(), which means that its labels are as intended.

A gap is a row with no usable value. It is either missing, as NA is, or a fault, as log(-7) is. A
fault is kept as a message, which becomes an error only if the model uses that row.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from unicodedata import normalize

from linreg.data.table import Table
from linreg.data.variables import MISSING, Gaps, Labels, Numbers, OutOfRange, Unlisted, Variable
from linreg.errors import LinregError, counted, listing, printable, quoted
from linreg.formula.calls import Call, label_of, numeric_vector
from linreg.formula.parser import Node
from linreg.precision.column import Column

MAX_INTERVALS = 10_000
Break = Fraction | float  # only infinity is a float
# What people type for a missing number (-, ?, ...), and spreadsheets' errors (#DIV/0!, Err:502).
_PLACEHOLDER = re.compile(r"[-.?*_/\u2013\u2014]+|#[A-Z/0]+[!?]|Err:\d+")


def factor(this: Call) -> Labels:
    """R's factor: x as labels.

    `levels` gives their order, and `labels` new names. As in R, other values become missing.
    """
    x = this.evaluator.labels(this.arguments["x"])
    # Inside factor(), a mark such as "?" is an ordinary label.
    x = x.without_faults_for(filter(_PLACEHOLDER.fullmatch, set(x.labels)))
    if this.arguments.keys() == {"x"}:
        # As in R, as.factor keeps the levels that no row has, and factor drops them.
        keeps_empty = this.node.text == "as.factor" or not x.first
        return Labels(x.labels, x.gaps, x.first if keeps_empty else x.levels(x.present()), True)

    levels = this.learn(_levels, x)
    names = _given_labels(this, len(levels)) if "labels" in this.arguments else levels
    new_name = dict(zip(levels, names, strict=True))
    labels = x.spelled_as(levels).labels
    gaps: Gaps = {row: Unlisted() for row, label in enumerate(labels) if label not in new_name}
    if this.evaluator.predicting and "levels" not in this.arguments:
        gaps = {}  # a new level is then refused by name, as it is without labels
    return _declared_factor([new_name.get(label, label) for label in labels], gaps | x.gaps, names)


def _declared_factor(labels: list[str | None], gaps: Gaps, names: Sequence[str | None]) -> Labels:
    """Labels whose levels are `names`, in that order. A row whose label is None is missing."""
    missing = {row: MISSING for row, label in enumerate(labels) if label is None}
    levels = [name for name in names if name is not None]
    return Labels([label or "" for label in labels], missing | gaps, levels, declared=True)


def _levels(this: Call, x: Labels) -> list[str]:
    """The levels that factor() was given, checked, or else those that the rows have."""
    if "levels" not in this.arguments:
        this.check_may_learn()
        return x.levels(x.present())
    given = this.arguments["levels"]
    levels = [label_of(value) for value in this.vector("levels") if value is not None]
    if len(set(levels)) < len(levels):
        raise given.error("A level is listed twice. List each one once.")
    found = x.spelled_as(levels).levels(x.present())
    unknown, unlisted = set(levels) - set(found), set(found) - set(levels)
    if unknown and unlisted:  # either alone may be meant, but together they look like a slip
        raise given.error(
            f"No row has the level {listing(sorted(unknown))}. Choose from {listing(found)}."
        )
    return levels


def _given_labels(this: Call, count: int) -> Sequence[str | None]:
    """The argument labels =, with None for NA. There must be `count` of them."""
    names = [None if value is None else label_of(value) for value in this.vector("labels")]
    if len(names) != count:
        raise this.arguments["labels"].error(
            f"This has {counted(len(names), 'label')} for {counted(count, 'level')}. "
            "Give one for each."
        )
    return names


def relevel(this: Call) -> Labels:
    """x as labels, with the level `ref` moved to the front, which makes it the baseline."""
    x = this.evaluator.labels(this.arguments["x"])
    if not this.evaluator.may_learn:  # the fit has settled the order of the levels
        return x
    baseline = this.learn(_baseline, x)  # new rows need not include it
    return Labels(x.labels, x.gaps, [baseline, *x.first], x.declared)


def _baseline(this: Call, x: Labels) -> str:
    """The level that relevel's `ref` stands for.

    In quotes, `ref` is a level's name. As a number it is the level's position, as in R. Positions
    count the levels that no row has too, such as an empty interval of cut.
    """
    in_use = x.levels(x.present())
    levels = list(dict.fromkeys([*x.first, *in_use]))  # in order, without repeats
    ref = this.arguments["ref"]
    if ref.kind == "name" and ref.text not in ("TRUE", "FALSE"):
        raise ref.error(f"Put the level in quotes, as in ref = {quoted(ref.text)}.")
    value, *more = this.vector("ref")
    if more:
        raise ref.error("Only one level can be the baseline. To order them all, use levels =.")
    name = label_of(value)
    if isinstance(value, Fraction) and value % 1 == 0 and 1 <= value <= len(levels):
        at_position = levels[int(value) - 1]
        if name in levels and name != at_position:
            raise ref.error(
                f"This could be the level {quoted(name)} or, as in R, level number {name}, "
                f"which is {quoted(at_position)}. "
                f'Write ref = "{name}" or ref = "{printable(at_position)}".'
            )
        name = at_position
    if name not in in_use:
        problem = "No row has the level" if name in levels else "There is no level"
        raise ref.error(f"{problem} {quoted(name)}. Try {listing(in_use)}.")
    return name


def cut(this: Call) -> Variable:
    """The interval that each value is in, such as (2.5,3.5]. Outside them all, it is missing."""
    from bisect import bisect_left, bisect_right

    x = this.numbers("x")
    breaks = this.learn(_breaks, x)
    # `right` gives (a,b], and not [a,b). `include_end` closes the one outer end that is open.
    right, include_end = this.switch("right", True), this.switch("include.lowest", False)
    count = len(breaks) - 1

    def interval(value: Fraction) -> int:
        """The number of the value's interval, from 1. It is 0 or count + 1 outside them all."""
        if include_end and value == (breaks[0] if right else breaks[-1]):
            return 1 if right else count
        return bisect_left(breaks, value) if right else bisect_right(breaks, value)

    intervals = x.column.each(interval)
    gaps: Gaps = {row: OutOfRange() for row, k in enumerate(intervals) if not 1 <= k <= count}
    gaps |= x.gaps
    names: Sequence[str | None]
    if "labels" not in this.arguments:
        names = _interval_names(breaks, right, include_end, int(this.number("dig.lab", 3)))
    elif str(this.arguments["labels"]) in ("FALSE", "F", "False"):
        return Numbers(Column.of(intervals), gaps)
    else:
        names = _given_labels(this, count)
    labels = ["" if row in gaps else names[k - 1] for row, k in enumerate(intervals)]
    return _declared_factor(labels, gaps, names)


def _breaks(this: Call, x: Numbers) -> list[Break]:
    """The ends of cut's intervals, in order."""
    given = this.arguments["breaks"]
    breaks = sorted(numeric_vector(given, this.evaluator))
    if len(set(breaks)) < len(breaks):
        raise given.error("A break is listed twice. List each one once.")
    if len(breaks) > 1:
        return breaks

    # One number is a count of equal intervals. R widens the outer two by a thousandth of the range.
    this.check_may_learn()
    if breaks[0] % 1 != 0 or not 2 <= breaks[0] <= MAX_INTERVALS:
        raise given.error("Give 2 to 10,000 intervals, or the breaks, as in c(0, 10, 20).")
    values = x.column.take(this.evaluator.observations(x, this.node).present())
    if values.is_constant():
        raise this.node.error("The values do not vary, so they cannot be cut. Leave this out.")
    count, (low, high) = int(breaks[0]), values.extremes()
    inner = [low + (high - low) * k / count for k in range(1, count)]
    return [low - (high - low) / 1000, *inner, high + (high - low) / 1000]


def _interval_names(breaks: list[Break], right: bool, include_end: bool, digits: int) -> list[str]:
    """R's names, with as many digits as it takes to tell the breaks apart.

    >>> _interval_names([0, 2.5, 1000], right=True, include_end=True, digits=3)
    ['[0,2.5]', '(2.5,1e+03]']
    """
    # 17 digits tell any two floats apart.
    for shown in range(min(max(digits, 1), 17), 18):
        ends = [f"{float(end):.{shown}g}".replace("inf", "Inf") for end in breaks]
        if len(set(ends)) == len(ends):
            break
    if breaks[0] == -math.inf and breaks[-1] == math.inf:
        ends[-1] = " Inf"  # R pads it to the width of -Inf
    names = [f"({a},{b}]" if right else f"[{a},{b})" for a, b in pairwise(ends)]
    if include_end and right:
        names[0] = "[" + names[0][1:]
    elif include_end:
        names[-1] = names[-1][:-1] + "]"
    return names


def placeholder_faults(x: Labels) -> Gaps:
    """A fault for each placeholder, such as "?", among labels. Beside "+", a "-" is a label.

    >>> list(placeholder_faults(Labels(["day", "?", "night", "#NULL!"], {})))
    [1, 3]
    >>> placeholder_faults(Labels(["+", "-", "++"], {}))
    {}
    """
    labels = set(x.labels) - {x.labels[row] for row in x.gaps}
    marks = set(filter(_PLACEHOLDER.fullmatch, labels))
    if "+" in labels:
        marks = {mark for mark in marks if mark.strip("-")}
    if x.declared or not marks or marks == labels:  # if all are marks, they are meant as labels
        return {}
    advice = (
        "is a mark among labels. If it means missing, say so with missing= (--missing) when "
        "reading the file, or put None in its place"
    )
    return {row: f"{quoted(mark)} {advice}" for row, mark in enumerate(x.labels) if mark in marks}


def check_spellings(
    x: Labels, node: Node, rows: Sequence[int], table: Table, among: Iterable[str]
) -> None:
    """Refuse if a level in `among` is also spelled another way in these rows, as male and MALE.

    Levels such as AA, Aa and aa would all merge into one, so they are plainly meant to differ.
    """
    counts = Counter([x.labels[row] for row in rows])
    spellings: dict[str, list[str]] = {}  # the commonest first
    for level, _ in counts.most_common():
        spellings.setdefault(loose_spelling(level), []).append(level)
    if x.declared or len(spellings) == 1:
        return
    for level in among:
        usual, *slips = spellings.get(loose_spelling(level), [level])
        if slips:
            row = next(row for row in rows if x.labels[row] in slips)
            column = node.parts[0] if node.text == "relevel" and node.parts else node
            raise LinregError(
                f"On {table.place(row)}, {quoted(column)} is {quoted(x.labels[row])}, and "
                f"elsewhere it is {quoted(usual)}. If they mean the same, spell them the same. "
                f"If they really differ, write factor({printable(str(column))}) in its place."
            )


def loose_spelling(level: str) -> str:
    """The level in lower case, with single spaces and no full stop at the end."""
    return " ".join(normalize("NFKC", level).casefold().rstrip(".").split())
