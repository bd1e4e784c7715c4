"""Equations made from some of a fit's terms. They share its sums of products, and so its rows."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from linreg.formula.terms import Term
from linreg.model.fit import Fit, Scores
from linreg.precision.aliasing import Elimination, Rule
from linreg.precision.solution import Variation
from linreg.precision.sums import ONES
from linreg.precision.wide import WIDE


class Submodels:
    """Stages of the elimination, by term. Use it with 95 digits: see `precisely`.

    With `keep_constant`, dummies that stand in for an intercept are given a real one, so that
    taking them out does not take that out too.
    """

    def __init__(self, fit: Fit, keep_constant: bool) -> None:
        self.fit, self.terms = fit, list(fit.design.terms)
        rule, design = fit.solution.rule, fit.design
        constant = [0] if design.formula.intercept else []
        if keep_constant and fit.centred and not constant:
            rule = Rule(design.sums, [*design.places, ONES, design.response_place], fit.arithmetic)
            constant = [len(design.places)]
        # Entering the constant would fill in all the zeros among a factor's dummies, which save so
        # much work. So it enters last, if no column is aliased and the order cannot matter.
        self._last = constant if rule.all_clear and len(design.places) > WIDE else []
        first = [] if self._last else constant
        self.empty = Elimination.start(rule).after(first, self._columns(self.terms) + self._last)

    def add(
        self, stage: Elimination, terms: Sequence[Term], later: Sequence[Term] = ()
    ) -> Elimination:
        """The stage with these terms added. Only the `later` ones can then follow."""
        entering = self._columns(self.widest_first(terms))
        return stage.after(entering, self._columns(later) + self._last)

    def widest_first(self, terms: Iterable[Term]) -> list[Term]:
        return sorted(terms, key=lambda term: -len(self.fit.design.terms[term]))

    def without_each(self, chosen: Sequence[Term]) -> dict[Term, Scores]:
        """The equation of the chosen terms, less each one that is not part of an interaction."""
        fixed = parts_of_interactions(chosen)
        free = [term for term in chosen if term not in fixed]
        if not free:
            return {}
        scores = dict(self._all_but_one(self.add(self.empty, fixed, free), self.widest_first(free)))
        return {term: scores[term] for term in free}

    def scores(self, stage: Elimination) -> Scores:
        if self._last:
            stage = stage.after(self._last)
        fit = self.fit
        SST, rank = fit.variation.SST, len(stage.kept)
        return Scores(Variation(fit.design.sums, SST, stage.sse(), rank, fit.centred))

    def _all_but_one(self, stage: Elimination, terms: list[Term]) -> Iterator[tuple[Term, Scores]]:
        """Every equation that lacks a term of the first half has all of the second, and so on."""
        if len(terms) == 1:
            yield terms[0], self.scores(stage)
            return
        is_lopsided = len(self._columns(terms[:1])) > len(self._columns(terms[1:]))
        middle = 1 if is_lopsided else len(terms) // 2
        first, second = terms[:middle], terms[middle:]
        yield from self._all_but_one(self.add(stage, second, first), first)
        yield from self._all_but_one(self.add(stage, first, second), second)

    def _columns(self, terms: Iterable[Term]) -> list[int]:
        return [j for term in terms for j in self.fit.design.terms[term]]


def within(term: Term, other: Term) -> bool:
    """Is the term a part of the other, as x is of x:g?"""
    return set(term) < set(other)


def parts_of_interactions(terms: Collection[Term]) -> list[Term]:
    """Those of the terms that are within another of them, and so cannot be dropped alone."""
    interactions = [term for term in terms if len(term) > 1]
    return [term for term in terms if any(within(term, other) for other in interactions)]


def term_name(term: Term) -> str:
    return ":".join(term)
