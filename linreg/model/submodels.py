"""Equations made from some of a fit's terms. They share its sums of products, and so its rows.

A term is a tuple of variables, such as ("x",) or ("x", "g") for x:g, and has one or more columns
in X. Columns go by their numbers, from 0. The rank is the number of coefficients that are fitted.

A SweptTable holds one equation. To sweep a column is to put it into that equation, or take it out,
which is much quicker than a new fit. An aliased column, one that is a combination of those already
in, stays out. A spare column is one that X lacks and a smaller equation needs.
"""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from linreg.core.any_number import Number
from linreg.errors import LinregError
from linreg.formula.coding import Recipe, build, name_of
from linreg.formula.terms import Term
from linreg.model.fit import Fit
from linreg.precision.aliasing import AliasingTest
from linreg.precision.elimination import sparsest_first
from linreg.precision.sums import ONES, Sums
from linreg.precision.sweep import SweptTable


class Submodel(NamedTuple):
    SSE: Number  # with all its digits
    rank: int


class Submodels:
    """Finds the SSE of one equation after another, by sweeping columns in and out.

    With `recode`, each equation has the columns that `lm` would give it. Those can be more than it
    has here: in y ~ 0 + g + h, h gets back its baseline's dummy when g goes.
    """

    def __init__(self, fit: Fit, recode: bool) -> None:
        self._fit, self._design, self._test = fit, fit._design, fit._solution.test
        self._spare: dict[Recipe, int] = {}  # columns that only a smaller equation has
        self._ones: list[int] = []  # if needed, a column to show if an equation can fit a constant
        if recode:
            self._add_spare_columns()
        # Sweeping a factor's dummies is quickest while the intercept is out, so it starts out. But
        # if some column may be aliased, it goes in first, so that it is the one kept, as in lm.
        self._intercept = [0] if fit.has_intercept else []
        self._start = self._table = SweptTable.empty(self._test)
        self._start.change([] if self._test.none_aliased else self._intercept)
        if self._test is fit._solution.test and not fit._solution.aliased:
            self._table = SweptTable.full(fit._solution)  # the fit has done these sweeps already

    def _add_spare_columns(self) -> None:
        """Add to the sums the columns that a smaller equation needs and the full one lacks.

        Those are baselines' dummies, and the ones if the fit can make a constant with no intercept.
        A recipe says how a column is made, as in "x times the dummy for level b of g".
        """
        fit, design, sums = self._fit, self._design, self._fit._solution.sums
        spare: list[Recipe] = []
        for term in design.terms if design.levels else []:
            smallest = [other for other in design.terms if within(other, term)] + [term]
            own = {design.recipes[j] for j in design.terms[term]}
            spare += [recipe for recipe in design.coded(smallest)[term] if recipe not in own]
        if spare:
            sample = design.sample
            if sample is None:
                raise LinregError(
                    f"A smaller equation needs {name_of(spare[0])}, which the sums do not have. "
                    "Give lm the rows."
                )
            X = sample.X + build(spare, sample.values, sample.positions)
            names = [*design.names, *map(name_of, spare), fit.response]
            sums = Sums.of(names, [*X, sample.y], sample.w)
            self._spare = {recipe: j for j, recipe in enumerate(spare, start=len(design.names))}
        if fit._solution.centred and not fit.has_intercept:
            y = len(sums.names) - 1
            sums = sums.select([*range(y), ONES, y])
            self._ones = [y]  # they are where y was
        if sums is not fit._solution.sums:
            self._test = AliasingTest(sums, fit.arithmetic)
            self._test.independent = fit._solution.test.independent

    def move_to(self, terms: Collection[Term]) -> Submodel:
        """Make the equation of these terms the current one, and return it."""
        columns = self._columns(terms)
        if self._fit.arithmetic == "float" and columns != self._table.inside:
            self._table = self._start  # or rounding errors would pile up from one move to the next
        self._table, changing = self._way_to(columns)
        if self._table is self._start:  # which must stay as it is
            self._table = self._start.after([], later=range(len(self._test.products) - 1))
        self._table.change(changing)
        return Submodel(*self._table.sse_and_rank())

    def neighbour(self, term: Term, terms: Collection[Term]) -> Submodel:
        """The equation one step away, with `term` added or dropped. The current one stays as it is.

        `terms` is all the terms after that step.
        """
        table, changing = self._table, list(self._design.terms[term])
        if len(changing) > 1 or self._spare or table.aliased:  # more than one column may change
            wanted = self._columns(terms)
            wanted -= table.still_aliased_without(table.inside - wanted)
            table, changing = self._way_to(wanted)
        return Submodel(*table.sse_and_rank(changing))

    def _way_to(self, wanted: set[int]) -> tuple[SweptTable, list[int]]:
        """The table to start from, and the columns to sweep: those that leave, then the others.

        If over half would change, it is quicker to go back to the start.
        """
        table = self._table
        if len(wanted ^ table.inside) > len(wanted) / 2:  # ^ gives those in just one of the sets
            table = self._start
        entering = sparsest_first(self._test.products, sorted(wanted - table.inside))
        return table, [*sorted(table.inside - wanted), *entering]

    def _columns(self, terms: Collection[Term]) -> set[int]:
        """The places of all the columns in the equation of these terms."""
        own = [j for term in terms for j in self._design.terms[term]]
        return {*self._intercept, *own, *self._spares_for(terms)}

    def _spares_for(self, terms: Collection[Term]) -> list[int]:
        """The spare columns that the equation of these terms needs."""
        if not self._spare:
            return []
        coded = self._design.coded([term for term in self._design.terms if term in terms])
        recipes = [recipe for of_term in coded.values() for recipe in of_term]
        return [self._spare[recipe] for recipe in recipes if recipe in self._spare]

    def all_equations(self) -> Iterator[tuple[set[Term], Submodel, bool]]:
        """(terms, their SSE and rank, whether they can fit a constant) for each choice of terms.

        A choice that has x:g without both x and g is passed over.
        """
        columns = self._design.terms
        parts = {term: {other for other in columns if within(other, term)} for term in columns}
        # The first term is swept least often, so start with the one that has most columns.
        widest_first = sorted(columns, key=lambda term: -len(columns[term]))
        for chosen, table in self._tables_with_more(set(), self._start, widest_first):
            if all(parts[term] <= chosen for term in chosen):
                yield chosen, *self._completed(chosen, table)

    def _completed(self, terms: set[Term], table: SweptTable) -> tuple[Submodel, bool]:
        """The equation of these terms, and whether it can fit a constant.

        `table` has the terms' own columns in. The intercept and spare columns may still be missing.
        """
        missing = [j for j in self._intercept if j not in table.inside] + self._spares_for(terms)
        table = table.after(missing, later=self._ones)
        # With no intercept, a constant can be fitted if the ones only repeat the other columns.
        fits_constant = self._fit._solution.centred and all(map(table.relation, self._ones))
        return Submodel(*table.sse_and_rank()), fits_constant

    def _tables_with_more(
        self, chosen: set[Term], table: SweptTable, candidates: list[Term]
    ) -> Iterator[tuple[set[Term], SweptTable]]:
        """Each way to add one or more candidates to the chosen terms, with its table.

        Add one candidate, and then ask the same of those after it in the list. Equations that begin
        alike thus share their sweeps, and the first candidate is swept only once.
        """
        spare = range(len(self._design.names), len(self._test.products) - 1)
        for i in reversed(range(len(candidates))):
            term, rest = candidates[i], candidates[i + 1 :]
            later = [j for other in rest for j in self._design.terms[other]]
            longer = table.after(self._design.terms[term], [*later, *self._intercept, *spare])
            yield chosen | {term}, longer
            yield from self._tables_with_more(chosen | {term}, longer, rest)


def within(term: Term, other: Term) -> bool:
    """Is the term a part of the other, as x is of x:g?"""
    return set(term) < set(other)


def parts_of_interactions(terms: Collection[Term]) -> list[Term]:
    """Those of the terms that are within another of them, and so cannot be dropped alone."""
    interactions = [term for term in terms if len(term) > 1]
    return [term for term in terms if any(within(term, other) for other in interactions)]


def without_each(terms: Iterable[Term]) -> dict[Term, list[Term]]:
    """For each term that can be dropped alone, the terms that are then left."""
    chosen = list(terms)
    fixed = set(parts_of_interactions(chosen))
    return {t: chosen[:i] + chosen[i + 1 :] for i, t in enumerate(chosen) if t not in fixed}


def check_candidates(fit: Fit) -> None:
    """Refuse a fit that gives a search nothing to choose from."""
    if not fit._design.terms:
        raise LinregError(
            "This model has no terms, and a search chooses among the fit's own. Give it the "
            'largest model, as in lm("y ~ x + z + w", data). With direction="forward", step then '
            "starts from the intercept."
        )


def term_name(term: Term) -> str:
    """The term as a formula writes it: ("x", "g") is "x:g"."""
    return ":".join(term)
