"""Equations made from some of a fit's terms. They share its sums of products, and so its rows."""

from collections.abc import Iterable, Iterator, Sequence

from linreg.formula.terms import Term
from linreg.model.fit import Fit, Scores
from linreg.precision.aliasing import Elimination, Rule
from linreg.precision.solution import Variation
from linreg.precision.sums import ONES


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
        self.empty = Elimination.start(rule).after(constant, self._columns(self.terms))

    def add(
        self, stage: Elimination, terms: Sequence[Term], later: Sequence[Term] = ()
    ) -> Elimination:
        """The stage with these terms added. Only the `later` ones can then follow."""
        return stage.after(self._columns(terms), self._columns(later))

    def without_each(self, chosen: Sequence[Term]) -> Iterator[tuple[Term, Scores]]:
        """The equation of the chosen terms, less each one that is not part of an interaction."""
        free = [term for term in chosen if not any(within(term, other) for other in chosen)]
        fixed = [term for term in chosen if term not in free]
        if free:
            yield from self._all_but_one(self.add(self.empty, fixed, free), free)

    def scores(self, stage: Elimination) -> Scores:
        fit = self.fit
        SST, rank = fit.variation.SST, len(stage.kept)
        return Scores(Variation(fit.design.sums, SST, stage.sse(), rank, fit.centred))

    def _all_but_one(self, stage: Elimination, terms: list[Term]) -> Iterator[tuple[Term, Scores]]:
        """Every equation that lacks a term of the first half has all of the second, and so on."""
        if len(terms) == 1:
            yield terms[0], self.scores(stage)
            return
        first, second = terms[: len(terms) // 2], terms[len(terms) // 2 :]
        yield from self._all_but_one(self.add(stage, second, first), first)
        yield from self._all_but_one(self.add(stage, first, second), second)

    def _columns(self, terms: Iterable[Term]) -> list[int]:
        return [j for term in terms for j in self.fit.design.terms[term]]


def within(term: Term, other: Term) -> bool:
    """Is the term a part of the other, as x is of x:g?"""
    return set(term) < set(other)


def term_name(term: Term) -> str:
    return ":".join(term)
