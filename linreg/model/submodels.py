"""Equations made from some of a fit's terms. They share its sums of products, and so its rows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property

from linreg.errors import LinregError
from linreg.formula.coding import Recipe, build, name_of
from linreg.formula.terms import Term
from linreg.model.fit import Fit, Scores
from linreg.model.variation import Variation
from linreg.precision.aliasing import Elimination, Rule
from linreg.precision.sums import ONES, Sums
from linreg.precision.sweep import Sweep
from linreg.precision.wide import WIDE


class Submodels:
    """Stages of the elimination, by term.

    With `recode`, each equation has the columns that `lm` would give it. Those can be more than it
    has here: in y ~ 0 + g + h, h gets back its baseline's dummy when g goes.
    """

    def __init__(self, fit: Fit, recode: bool) -> None:
        self.fit, self.terms = fit, list(fit.terms)
        rule = fit.precise.rule
        self._spare: dict[Recipe, int] = {}  # columns that only a smaller equation has
        self._ones: int | None = None  # a column to show whether an equation can fit a constant
        if recode:
            rule = self._with_spare_columns()
        constant = [0] if fit.has_intercept else []
        # Entering the constant would fill in all the zeros among a factor's dummies, which save so
        # much work. So it enters last, if no column is aliased and the order cannot matter.
        self._last = constant if rule.all_clear and len(fit.names) > WIDE else []
        self._waiting = self._last + list(range(len(fit.names), len(rule.products) - 1))
        self._rule, self._first = rule, [] if self._last else constant
        self._large = [term for term in self.terms if _is_most(fit.terms[term], fit.names)]
        self._sweep: Sweep | None = None

    @cached_property
    def empty(self) -> Elimination:
        """The stage at which no term has entered."""
        waiting = self._columns(self.terms) + self._waiting
        return Elimination.start(self._rule).after(self._first, waiting)

    def _with_spare_columns(self) -> Rule:
        fit, design = self.fit, self.fit.design
        spare: list[Recipe] = []
        for term in self.terms if fit.levels else []:
            smallest = [other for other in self.terms if within(other, term)] + [term]
            own = {fit.recipes[j] for j in fit.terms[term]}
            spare += [recipe for recipe in design.coded(smallest)[term] if recipe not in own]
        stands_in = fit.centred and not fit.has_intercept
        if not (spare or stands_in):
            return fit.precise.rule

        sums = fit.sums
        if spare:
            if design.sample is None:
                raise LinregError(
                    f"A smaller equation needs {name_of(spare[0])}, which the sums do not have. "
                    "Give lm the rows."
                )
            sample = design.sample
            X = sample.X + build(spare, sample.values, sample.positions)
            sums = Sums.of([*fit.names, *map(name_of, spare), fit.response], [*X, sample.y], fit.w)
            self._spare = {recipe: j for j, recipe in enumerate(spare, start=len(fit.names))}
        if stands_in:
            self._ones = len(sums.names) - 1
            sums = sums.select([*range(self._ones), ONES, self._ones])
        return Rule(sums, fit.arithmetic)

    def add(
        self, stage: Elimination, terms: Sequence[Term], later: Sequence[Term] = ()
    ) -> Elimination:
        """The stage with these terms added. Only the `later` ones can then follow."""
        entering = self._columns(self.widest_first(terms))
        return stage.after(entering, self._columns(later) + self._waiting)

    def widest_first(self, terms: Iterable[Term]) -> list[Term]:
        return sorted(terms, key=lambda term: -len(self.fit.terms[term]))

    def without_each(self, chosen: Sequence[Term]) -> dict[Term, Scores]:
        """The equation of the chosen terms, less each one that is not part of an interaction."""
        fixed = parts_of_interactions(chosen)
        free = [term for term in chosen if term not in fixed]
        if not free:
            return {}
        if self._can_sweep(chosen):
            return self._by_sweep(chosen, free)
        stages = self._all_but_one(self.add(self.empty, fixed, free), self.widest_first(free))
        scores = {term: self.scores(stage, set(chosen) - {term}) for term, stage in stages}
        return {term: scores[term] for term in free}

    def with_each(self, chosen: Sequence[Term]) -> dict[Term, Scores]:
        """The equation of the chosen terms, plus each other one whose parts are all there."""
        present = set(chosen)
        absent = [term for term in self.terms if term not in present]
        ready = [t for t in absent if len(t) == 1 or not any(within(part, t) for part in absent)]
        if not ready:
            return {}
        if self._can_sweep(chosen) and self._rule.all_clear:
            return self._by_sweep(chosen, ready)
        stage, scores = self.add(self.empty, chosen, later=ready), {}
        for term in ready:
            if term in self._large and self._rule.all_clear:  # it is far quicker if it enters first
                scores[term] = self.scores(self.add(self.empty, [term, *chosen]), [*chosen, term])
            else:
                scores[term] = self.scores(self.add(stage, [term]), [*chosen, term])
        return scores

    def _can_sweep(self, chosen: Sequence[Term]) -> bool:
        if self.fit.aliased or self._rule is not self.fit.precise.rule:
            return False
        if self.fit.arithmetic == "float":  # errors would pile up, and a search might never end
            return len(chosen) == len(self.terms)  # then the fit's b and C serve as they are
        return all(term in chosen for term in self._large)  # without one, fitting is quicker

    def _by_sweep(self, chosen: Sequence[Term], changing: list[Term]) -> dict[Term, Scores]:
        """The equation with each of these terms put in, or taken out if it is among the chosen."""
        fit, scores = self.fit, {}
        inside = set([0] * fit.has_intercept + self._columns(chosen))
        if self._sweep is None:
            self._sweep = Sweep(fit.solution, from_all=2 * len(inside) > len(fit.names))
        self._sweep.move_to(inside)
        for term in changing:
            columns = fit.terms[term]
            is_leaving = columns[0] in inside
            if is_leaving and _is_most(columns, inside):  # then fitting the rest is quicker
                rest = [other for other in chosen if other != term]
                scores[term] = self.scores(self.add(self.empty, rest), rest)
            else:
                SSE = self._sweep.sse_after(columns)
                rank = len(inside) + (-len(columns) if is_leaving else len(columns))
                scores[term] = Scores(Variation(fit.sums, fit.precise.SST, SSE, rank, fit.centred))
        return scores

    def scores(self, stage: Elimination, chosen: Collection[Term]) -> Scores:
        """The figures of the equation whose terms have entered at this stage."""
        fit, entering = self.fit, list(self._last)
        if self._spare:
            coded = fit.design.coded([term for term in self.terms if term in chosen])
            entering += [
                self._spare[r] for some in coded.values() for r in some if r in self._spare
            ]
        if entering:
            stage = stage.after(entering, [] if self._ones is None else [self._ones])
        centred = fit.centred
        if self._ones is not None:
            centred = self._ones in stage.after([self._ones]).aliased
        SST = fit.precise.SST if centred else fit.precise.products[-1][-1]
        return Scores(Variation(fit.sums, SST, stage.sse(), len(stage.kept), centred))

    def _all_but_one(
        self, stage: Elimination, terms: list[Term]
    ) -> Iterator[tuple[Term, Elimination]]:
        """Every equation that lacks a term of the first half has all of the second, and so on."""
        if len(terms) == 1:
            yield terms[0], stage
            return
        is_lopsided = len(self._columns(terms[:1])) > len(self._columns(terms[1:]))
        middle = 1 if is_lopsided else len(terms) // 2
        first, second = terms[:middle], terms[middle:]
        yield from self._all_but_one(self.add(stage, second, first), first)
        yield from self._all_but_one(self.add(stage, first, second), second)

    def _columns(self, terms: Iterable[Term]) -> list[int]:
        return [j for term in terms for j in self.fit.terms[term]]


def _is_most(some: Collection[int], columns: Collection[object]) -> bool:
    """Are these over half of the columns, and enough for the time to matter?"""
    return 2 * len(some) > max(len(columns), WIDE)


def within(term: Term, other: Term) -> bool:
    """Is the term a part of the other, as x is of x:g?"""
    return set(term) < set(other)


def parts_of_interactions(terms: Collection[Term]) -> list[Term]:
    """Those of the terms that are within another of them, and so cannot be dropped alone."""
    interactions = [term for term in terms if len(term) > 1]
    return [term for term in terms if any(within(term, other) for other in interactions)]


def check_candidates(fit: Fit) -> None:
    if not fit.terms:
        raise LinregError(
            "This model has no terms, and a search chooses among the fit's own. Give it the "
            'largest model, as in lm("y ~ x + z + w", data). With direction="forward", step then '
            "starts from the intercept."
        )


def term_name(term: Term) -> str:
    return ":".join(term)
