"""From a formula and a table to a design: X and y, and then their sums of products.

A row is used if it is not omitted, the subset keeps it, and none of the model's variables is
missing there. A factor's levels are those of the rows used, so the baseline always has data.

Take y ~ log(x) * g, where g has the levels a and b:

    variable   log(x) or g. Its `node` is its piece of the parsed formula.
    term       the variables that are multiplied together: log(x), g, or log(x):g
    recipe     what to multiply for one column of X: (("log(x)", None), ("g", "b")) is log(x) times
               the dummy of level b. The intercept's recipe is empty.
    width      how many columns of numbers a variable has: 3 for poly(x, 3), and usually 1
    gap        a row in which a variable has no value. It is missing, or a fault such as log(-7).
    learned    what the fitted rows decided and new rows must reuse, such as the mean in scale(x)
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from linreg.data.memory import MAX_CELLS
from linreg.data.table import Table
from linreg.data.variables import TRUTH, Gaps, Labels, Numbers, Variable, causes, merged, reworded
from linreg.errors import LinregError, counted, listing, printable, quoted
from linreg.formula.coding import Recipe, build, code, name_of, recipes_of
from linreg.formula.evaluate import Evaluator
from linreg.formula.factors import check_spellings, loose_spelling
from linreg.formula.functions import Evaluated, width_of
from linreg.formula.parser import Node, spell_name
from linreg.formula.rows import Rows, complete_rows, refuse_totals
from linreg.formula.terms import Formula, Term, read_formula, too_many_columns_error
from linreg.formula.weights import weights_in, without_zeros
from linreg.precision.column import BLOCK, Column
from linreg.precision.solution import MAX_COLUMNS
from linreg.precision.sums import ONES, Sums

Variables = dict[str, Evaluated]  # the values of each, by name
Levels = dict[str, list[str]]  # of each factor


def design_matrix(text: str, rows: Rows) -> Design:
    """The columns that a formula asks for, in the rows that have a value for each of them.

    >>> from linreg.formula.rows import choose_rows
    >>> design = design_matrix("y ~ g", choose_rows({"y": [1, 2, 4, None], "g": [*"abbc"]}))
    >>> design.names, [column.floats() for column in design.sample.X]
    (['(Intercept)', 'gb'], [[1.0, 1.0, 1.0], [0.0, 1.0, 1.0]])
    """
    table, notes = rows.table, list(rows.notes)
    evaluator = rows.evaluator(notes)
    formula = read_formula(text, evaluator.find, lambda used: other_columns(table, used, notes))
    if not rows.positions:
        raise LinregError(f"No row is in the subset {quoted(rows.subset)}. Check its values.")

    # 1. Work out each variable, such as log(x), and keep the rows in which none is missing.
    values = _evaluate(formula, evaluator, rows.positions)
    y = evaluator.numbers(formula.response)
    w = None if rows.weights is None else weights_in(rows.weights, evaluator)
    needed = values | {str(formula.response): y} | ({} if w is None else {"the weights": w})
    used = _usable_rows(rows, formula, needed, evaluator)
    if w is not None:
        used = without_zeros(w, used, notes)

    # 2. Decide which columns each term gets: one for a number, and dummies for a factor.
    levels, widths = _levels_and_widths(formula, values, used)
    _check_size(formula, levels, widths, len(used))
    _check_factors(formula, values, levels, used, evaluator)
    design = Design(formula, levels, widths)

    # 3. Build X, in the rows that are used.
    values = {name: _logical_as_labels(value) for name, value in values.items()}
    X = build(design.recipes, values, used)
    weights = None if w is None else w.column.take(used)
    columns = evaluator.columns | evaluator.as_typed  # the table's own, as they were read
    design.sample = Sample(X, y.column.take(used), weights, used, rows, values, columns)

    # 4. Keep the notes, what was learned, and whether y had a say in the weights or the subset.
    design.notes += notes
    design.learned = evaluator.learned
    design.weights_use_response = _uses_response(rows.weights, formula, evaluator)
    if _uses_response(rows.subset, formula, evaluator):
        # It counts only if it drops a row that is not omitted and has a response.
        chosen = set(rows.positions).difference(rows.undecided)
        design.subset_uses_response = len(chosen.union(rows.omitted, y.gaps)) < len(table)
    table.is_fitted = True
    return design


def _uses_response(expression: object, formula: Formula, evaluator: Evaluator) -> bool:
    """Is this an expression that has every one of the response's columns in it?"""
    if not isinstance(expression, str):
        return False
    columns = {name for name in formula.response.names() if name in evaluator.table}
    return bool(columns) and columns.issubset(evaluator.expression(expression).names())


def sums_of(design: Design) -> Sums:
    """The sums of products of the columns of X and y: X'X, X'y, y'y and n.

    Sums.of works them out exactly, with the functions of core/normal_equations.py.
    """
    if design.sample is None:  # lm was given sums, and not rows
        return design.given.select(design.places)
    # Products with the intercept's column of ones are just n and each column's total, which
    # Sums.of always works out. So leave that column out here, and put it back as ONES at the end.
    first = 1 if design.formula.intercept else 0
    names = [*design.names[first:], design.response]
    sums = Sums.of(names, [*design.sample.X[first:], design.sample.y], design.sample.w)
    return sums.select([ONES, *range(len(names))]) if design.formula.intercept else sums


class Sample(NamedTuple):
    """The rows that were fitted."""

    X: list[Column]
    y: Column
    w: Column | None  # the weights
    positions: Sequence[int]  # in the table
    chosen_from: Rows
    values: Variables  # each variable, for the whole table
    columns: dict[str, Variable]  # the table's columns that those are made from

    @property
    def table(self) -> Table:
        return self.chosen_from.table

    @property
    def row_names(self) -> list[str]:
        return list(map(self.table.row_name, self.positions))


class Design:
    """A model's columns: their names, how each is made, and their values."""

    sample: Sample | None = None  # None for a fit from sums of products, which has instead
    given: Sums  # those sums,
    places: list[int | None]  # and where each column of X, and then y, is among them
    weights_use_response = False
    subset_uses_response = False  # and it drops some row whose response is present

    def __init__(self, formula: Formula, levels: Levels, widths: dict[str, int]) -> None:
        """Lay out the columns of X: the intercept, and then those of each term in turn."""
        self.formula, self.levels, self.widths = formula, levels, widths
        self.response, self.predictors = str(formula.response), formula.predictors
        self.notes = list(formula.notes)
        self.learned: dict[str, Any] = {}
        self.recipes: list[Recipe] = [()] if formula.intercept else []
        self.terms: dict[Term, range] = {}  # the columns of each term
        for term, recipes in self.coded(formula.terms).items():
            self.terms[term] = range(len(self.recipes), len(self.recipes) + len(recipes))
            self.recipes += recipes
        self.names = list(map(name_of, self.recipes))
        if len(set(self.names)) < len(self.names):
            twice = Counter(self.names).most_common(1)[0][0]
            raise LinregError(f"Two coefficients would be named {quoted(twice)}. Rename a column.")

    def coded(self, terms: list[Term]) -> dict[Term, list[Recipe]]:
        """The columns that these terms would have, in this order, in a formula of their own."""
        codings = code(sorted(terms, key=len), self.formula.intercept, self.levels, self.widths)
        return {term: recipes_of(coding) for term, coding in codings.items()}

    def is_recoded(self, terms: list[Term]) -> bool:
        """Would a formula of only these terms give one of them more dummies than it has here?"""
        coded = self.coded(terms) if self.levels else {}
        return any(len(recipes) > len(self.terms[term]) for term, recipes in coded.items())

    def baselines(self) -> dict[str, str]:
        """The first level of each factor that has lost that level's dummy in some term."""
        result = {}
        for columns in self.terms.values():
            # If a term's first column is not the first level's dummy, that dummy was dropped.
            for name, level in self.recipes[columns[0]]:
                if name in self.levels and level != self.levels[name][0] and self.sample:
                    result[name] = self.levels[name][0]
        return result

    def multiplier(self, j: int) -> str:
        """What coefficient j multiplies in a written equation: for the intercept, nothing."""
        return self.names[j] if self.recipes[j] else ""

    @property
    def has_rows(self) -> bool:
        return self.sample is not None

    def position(self, name: str) -> int:
        """Which column of X has this name? If none has, the name is refused."""
        j = self.find(name)
        if j is None:
            advice = f"Try {listing(self.names)}."
            if "=" in str(name):
                advice = (
                    "Write an equation as a dict of weights, with its right side as null=. For "
                    f"x = z + 2, that is {{'x': 1, 'z': -1}} and null=2. {advice}"
                )
            raise LinregError(f"There is no coefficient {quoted(name)}. {advice}")
        return j

    def find(self, name: str) -> int | None:
        """Which column of X has this name, if any? Backticks may be left off."""
        name = self.spelling(name)
        for spelling in (name, f"`{name}`"):
            if spelling in self.names:
                return self.names.index(spelling)
        return None

    def spelling(self, text: str) -> str:
        """A user's name for a column or an expression, as the table and the formula spell it."""
        if self.sample is None or text in self.names:
            return text
        try:
            return Evaluator(self.sample.table).expression(text).title
        except LinregError:  # the caller knows what the choices are
            return text

    def same_rows(self) -> Rows | Sums:
        """What to give `lm`, so that a model with fewer terms keeps to the rows of this one."""
        if self.sample is None:
            return self.given
        rows, values = self.sample.chosen_from, self.sample.values
        # A variable with a gap, other than in an omitted row, must go on dropping that row even if
        # the smaller model leaves the variable out. Rows keeps such variables as `candidates`.
        incomplete = [name for name in values if _gaps(values[name]).keys() - rows.omitted.keys()]
        nodes = [self.predictors[name] for name in incomplete]
        return rows._replace(candidates=[*rows.candidates, *nodes])

    def encode(self, table: Table) -> tuple[list[Column], Sequence[int], str]:
        """Three things for new data: X, the rows that are complete, and why the rest are not."""
        table = table.snapshot()
        evaluator = Evaluator(table, self.learned)
        evaluator.may_learn = False
        values: Variables = {
            name: evaluator.labels(node) if name in self.levels else _numeric(evaluator, node)
            for name, node in self.predictors.items()
        }
        gaps = {name: _gaps(value) for name, value in values.items()}
        rows = complete_rows(table, range(len(table)), gaps.values())
        for name, value in values.items():
            if isinstance(value, Labels):
                values[name] = value = value.spelled_as(self.levels[name])
                self._check_levels(name, value, rows, table)
        _check_cells(len(rows), len(self.names))
        return build(self.recipes, values, rows), rows, causes(gaps, merged(gaps.values()))

    def _check_levels(self, name: str, x: Labels, rows: Sequence[int], table: Table) -> None:
        """Refuse a level of this factor that was not among the fitted rows."""
        known = set(self.levels[name])
        for row in rows:
            if x.labels[row] not in known:
                raise LinregError(
                    f"In {table.place(row)}, {quoted(name)} is {quoted(x.labels[row])}, a "
                    f"level that the fit never saw. Use one of {listing(self.levels[name])}."
                )


def _usable_rows(
    rows: Rows, formula: Formula, values: Variables, evaluator: Evaluator
) -> Sequence[int]:
    """The chosen rows in which no variable is missing. A note says how many were dropped.

    It raises an error if one of the rest has a fault, or looks like a total of other rows.
    """
    gaps = {name: _gaps(value) for name, value in values.items()}
    all_gaps = [rows.undecided, *(_with_factor_advice(gaps[name], name, formula) for name in gaps)]
    chosen, notes = rows.positions, evaluator.notes
    used = complete_rows(rows.table, chosen, all_gaps, can_omit=True)
    refuse_totals(rows.table, used, in_use=evaluator.columns)
    if len(used) < len(chosen):
        dropped = f"{counted(len(chosen) - len(used), 'row')} of {len(chosen):,}"
        cause = causes(gaps, chosen) or causes({"the subset": rows.undecided}, chosen)
        notes.append(f"Dropped {dropped} for {cause}.")
        if not used:
            raise LinregError(f"No rows are left. {notes[-1]} Fill them in, or drop that column.")

    # A stepwise search compares its models on the same rows. So also drop those that lack one of
    # the `candidates`, the variables that it has left out of this model.
    incomplete = merged(_gaps(rows.evaluator().value(node)) for node in rows.candidates)
    if incomplete and not incomplete.keys().isdisjoint(used):
        used = [row for row in used if row not in incomplete]
        if not used:
            raise LinregError("No row is complete for every term of the search. Start from lm.")
        notes.append(f"Kept to the {len(used):,} rows that are complete for every candidate term.")
    return used


def _logical_as_labels(value: Evaluated) -> Evaluated:
    """The value, as labels if it is true and false. A logical predictor is a factor."""
    return value.as_labels() if isinstance(value, Numbers) and value.logical else value


def other_columns(table: Table, used: set[str], notes: list[str]) -> Iterator[str]:
    """The columns that "." stands for: those not in `used`, but for any that names the rows.

    A dummy for each race's name would fit perfectly and mean nothing.
    """
    for name in table:
        if name in used:
            continue
        if table.names_rows(name):
            notes.append(f"Left {quoted(name)} out of '.', since it only labels the rows.")
        else:
            yield name


def _evaluate(formula: Formula, evaluator: Evaluator, rows: Sequence[int]) -> Variables:
    """Each predictor's values, by name.

    A long table is slow to work out, so too large a model is refused early: first by the formula
    alone, and again once the factors' levels are known. That is why the factors go first.
    """
    if len(rows) > BLOCK:  # a smaller table is worked out in a moment anyway
        _check_size(formula, *_levels_and_widths(formula, {}, rows), len(rows))
    values: Variables = {}
    for name, node in formula.predictors.items():
        if evaluator.looks_like_factor(node):
            values[name] = evaluator.value(node)
    # With so many rows, the dummies alone may be too many cells.
    if values and len(rows) * MAX_COLUMNS > MAX_CELLS:
        _check_size(formula, *_levels_and_widths(formula, values, rows), len(rows))
    rest = (name for name in formula.predictors if name not in values)
    return values | {name: evaluator.value(formula.predictors[name]) for name in rest}


def _numeric(evaluator: Evaluator, node: Node) -> Evaluated:
    """A predictor that is not a factor, as one column of numbers or, for poly, several."""
    return evaluator.value(node) if node.text == "poly" else evaluator.numbers(node)


def _gaps(value: Evaluated) -> Gaps:
    """A variable's gaps. The columns of poly all have the same ones."""
    return (value[0] if isinstance(value, list) else value).gaps


def _with_factor_advice(gaps: Gaps, name: str, formula: Formula) -> Gaps:
    """The gaps, with advice to write factor(x) added to the faults of a plain column x."""
    node = formula.predictors.get(name)
    if node is None or node.kind != "name":
        return gaps
    way_out = f". If the column holds categories, write factor({printable(spell_name(node.text))})"
    return reworded(gaps, after=way_out)


def _levels_and_widths(
    formula: Formula, values: Variables, rows: Sequence[int]
) -> tuple[Levels, dict[str, int]]:
    """Each factor's levels in these rows, and each variable's width."""
    levels, widths = {}, {name: width_of(node) for name, node in formula.predictors.items()}
    for name, value in values.items():
        if isinstance(value, Labels):
            levels[name] = value.levels(rows)
        elif isinstance(value, list):
            widths[name] = len(value)
        elif value.logical:
            levels[name] = TRUTH
    return levels, widths


def _check_factors(
    formula: Formula, values: Variables, levels: Levels, rows: Sequence[int], evaluator: Evaluator
) -> None:
    """Refuse a factor with one level or a misspelled one, and add notes on doubtful factors."""
    n, notes = len(rows), evaluator.notes
    for name, some in levels.items():
        if len(some) < 2:
            raise LinregError(
                f"{quoted(name)} has only the level {listing(some)} in the rows used, so there is "
                "nothing to compare. Leave it out of the formula."
            )
        if n > 5 and len(some) > n / 2:
            notes.append(
                f"{quoted(name)} was taken as labels, and has {len(some)} levels in only {n} rows. "
                "If it is a quantity, write it as plain numbers."
            )
    for name, value in values.items():
        if isinstance(value, Labels) and not value.declared:  # factor() declares them as meant
            check_spellings(value, formula.predictors[name], rows, evaluator.table, levels[name])
            if len(set(map(loose_spelling, levels[name]))) == 1:
                notes.append(
                    f"In {quoted(name)}, the levels {listing(levels[name])} differ only in letter "
                    "case or small marks, and were kept distinct."
                )


def _check_size(formula: Formula, levels: Levels, widths: dict[str, int], n: int) -> None:
    """Refuse a design matrix of n rows with too many columns or cells."""
    codings = code(formula.terms, formula.intercept, levels, widths).values()
    width = sum(math.prod(map(len, coding)) for coding in codings) + (1 if formula.intercept else 0)
    if width > MAX_COLUMNS:
        largest = max(levels, key=lambda name: len(levels[name]), default=None)
        blame = f"{quoted(largest)} has {len(levels[largest]):,} levels. " if largest else ""
        raise too_many_columns_error(f"{blame}Use fewer levels, terms or interactions.")
    _check_cells(n, width)


def _check_cells(n: int, width: int) -> None:
    if n * width > MAX_CELLS:
        raise LinregError(
            f"The design matrix would have {n:,} rows and {width} columns or more: the limit is "
            "50 million cells. Use fewer rows or terms."
        )
