"""Search among a fit's terms: one step at a time, or every equation (slides 32 and 33)."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from linreg.core import selection
from linreg.core.selection import mallows_cp
from linreg.data.table import Table
from linreg.edge import public
from linreg.errors import LinregError, listing, quoted
from linreg.formula.rows import Rows
from linreg.formula.terms import Term, right_side
from linreg.model.fit import Fit, Scores, Search, evaluate, with_error_estimate
from linreg.model.fitting import lm
from linreg.model.submodels import Submodels, check_candidates, term_name, within
from linreg.precision.aliasing import Elimination

MAX_TERMS_TO_STEP = 150  # the work grows with their number cubed, or faster if any is aliased
CRITERIA = {"aic": selection.aic, "bic": selection.bic}
DIRECTIONS = ("both", "backward", "forward")
_HABITS = {
    "k": "For k = log(n), write criterion='bic'.",
    "scope": (
        "The fit's own terms are the candidates, so give step the largest model. It starts from "
        "that full model, unless direction='forward'. It cannot keep a term in: if it drops one "
        "that you need, put it back with update."
    ),
    "trace": "Leave it out. The steps are in the result's path.",
}
MAX_TERMS_IN_SUBSETS = 15
FLATTERY = (
    "The p-values of an equation that was picked by a search flatter it, because they take no "
    "account of the search. Check it on new data."
)


class Move(NamedTuple):
    label: str
    terms: list[Term]
    scores: Scores


@public("Stepping", _HABITS)
def step(fit: Fit, direction: str = "both", criterion: str = "aic") -> Fit:
    """Take the best single step for as long as one lowers the criterion, "aic" or "bic".

    The fit's terms are the candidates. "backward" and "both" start from all of them, and
    "forward" from the intercept. Every equation uses the same rows, and an interaction is never
    left without its parts. The result's `path` is a table of the steps.

    >>> from linreg import datasets, lm
    >>> best = step(lm("Time ~ Distance + Climb + hilo", datasets.hills(), subset="Time < 100"))
    >>> best.formula, best.path.row_names
    ('Time ~ Distance + Climb', ['start', '- hilo'])
    """
    criterion = str(criterion).lower()
    if str(direction) not in DIRECTIONS:
        raise LinregError(
            f"direction is {quoted(direction)}. Choose 'both', 'backward' or 'forward'."
        )
    if criterion not in CRITERIA:
        raise LinregError(f"criterion is {quoted(criterion)}. Choose 'aic' or 'bic'.")
    check_candidates(with_error_estimate(fit))
    if not fit.precise.SSE:
        raise LinregError(
            "This fit leaves no error, so it has no AIC to compare. Start from fewer terms."
        )
    if len(fit.terms) > MAX_TERMS_TO_STEP:
        raise LinregError(
            f"The model has {len(fit.terms)} terms, and step takes {MAX_TERMS_TO_STEP} at most. "
            "Start from fewer. drop1(fit) shows which of them matter least."
        )
    path = _search(fit, direction, criterion)
    result = with_terms(fit, path[-1].terms)

    columns = {
        "Res.Df": [move.scores.df_residual for move in path],
        "RSS": [move.scores.sse for move in path],
        criterion.upper(): [move.scores.criterion(CRITERIA[criterion]) for move in path],
    }
    start = _formula(fit, path[0].terms)
    title = f"Steps by {criterion.upper()}, from {start}"
    note = f"These are on the scale of the fit's {criterion}. R's step prints them less a constant."
    result._path = Table(columns, [move.label for move in path], title=title, notes=[note])
    rounds, chosen = [(direction, criterion)], result.design.formula
    if fit.search and fit.is_as_searched():  # this goes on from where that one stopped
        result.search = fit.search._replace(rounds=fit.search.rounds + rounds, chosen=chosen)
    else:
        largest = fit.design.formula._replace(text=_formula(fit, list(fit.terms)))
        result.search = Search(largest, rounds, chosen, follows_another=bool(fit.search))
    return result


def search_again(search: Search, rows: Rows, arithmetic: str) -> Fit:
    """The fit that the same search chooses on these rows."""
    fit = lm(search.start.text, rows, arithmetic=arithmetic)
    for direction, criterion in search.rounds:
        if fit.terms:
            fit = step(fit, direction, criterion)
    return fit


def _search(fit: Fit, direction: str, criterion: str) -> list[Move]:
    submodels = Submodels(fit, recode=True)

    def merit(move: Move) -> tuple[float, int]:
        """Lower is better. Dropping an aliased term changes no score, so length breaks ties."""
        score = move.scores.criterion(CRITERIA[criterion])
        return round(score, 9) if move.scores.sse else -math.inf, len(move.terms)

    path = [Move("start", submodels.terms, fit)]
    if direction == "forward":
        path = [Move("start", [], submodels.scores(submodels.empty, []))]
    while True:
        best = min(_moves(submodels, path[-1].terms, direction), key=merit, default=path[-1])
        has_equation = path[-1].terms or fit.has_intercept
        if has_equation and merit(best) >= merit(path[-1]):
            return path
        path.append(best)


def _moves(submodels: Submodels, chosen: list[Term], direction: str) -> Iterator[Move]:
    """The last term is dropped first. So in a tie, as between aliased terms, the later one goes."""
    can_drop = len(chosen) > 1 or submodels.fit.has_intercept  # something must be left to fit
    if direction != "forward" and can_drop:
        for term, scores in reversed(submodels.without_each(chosen).items()):
            rest = list(chosen)
            rest.remove(term)
            yield Move(f"- {term_name(term)}", rest, scores)
    if direction != "backward":
        for term, scores in submodels.with_each(chosen).items():
            yield Move(f"+ {term_name(term)}", [*chosen, term], scores)


def _formula(fit: Fit, terms: list[Term]) -> str:
    """The terms in the order that they entered, unless that would change their dummies."""
    design = fit.design
    in_order = [term for term in fit.terms if term in terms]
    if design.coded(terms) != design.coded(in_order):
        terms = in_order
    return f"{fit.response} ~ {right_side(design.formula, terms, fit.has_intercept)}"


def with_terms(fit: Fit, terms: list[Term]) -> Fit:
    """The fit of only these terms, to the same rows."""
    return lm(
        _formula(fit, terms), fit.design.same_rows(), robust=fit.robust, arithmetic=fit.arithmetic
    )


@public("Fitting every subset")
def all_subsets(fit: Fit) -> Table:
    """Every equation made from the fit's terms, best AIC first.

    A factor enters whole, and an interaction only with the terms that it contains.

    >>> from linreg import datasets, lm
    >>> table = all_subsets(lm("y ~ x + z", datasets.tiny()))
    >>> table.row_names, table["sse"], table["cp"]
    (['x + z', 'z', 'x'], [4.0, 18.4, 36.4], [3.0, 8.2, 17.2])
    """
    columns = with_error_estimate(fit).terms
    check_candidates(fit)
    if len(columns) > MAX_TERMS_IN_SUBSETS:
        raise LinregError(
            f"The model has {len(columns)} terms. Subsets need 1 to {MAX_TERMS_IN_SUBSETS}, since "
            "each term doubles the number of equations. Change the formula, or use step."
        )
    submodels = Submodels(fit, recode=True)
    widest_first = submodels.widest_first(columns)  # so that they enter least often
    parts = {term: {other for other in columns if within(other, term)} for term in columns}

    formula, rows, uncentred = fit.design.formula, {}, []
    for chosen, stage in _extensions(submodels, set(), submodels.empty, widest_first):
        if all(parts[term] <= chosen for term in chosen):
            name = right_side(formula, [t for t in columns if t in chosen], formula.intercept)
            scores = submodels.scores(stage, chosen)
            rows[name] = _row(scores, fit)
            if not scores.centred:
                uncentred.append(name)
    names = sorted(rows, key=lambda name: _rank(rows[name]))

    notes = [FLATTERY]
    if fit.centred and uncentred:
        notes.append(
            "R-squared is uncentred, and cannot be set beside the others, in the equations that "
            f"cannot fit a constant: {listing(uncentred, most=5)}."
        )
    values = {heading: [rows[name][heading] for name in names] for heading in rows[names[0]]}
    title = f"{len(rows):,} equations for {fit.response}, on the same {fit.n:,} rows"
    return Table(values, names, title=title, notes=notes + fit.notes)


def _extensions(
    submodels: Submodels, chosen: set[Term], stage: Elimination, terms: list[Term]
) -> Iterator[tuple[set[Term], Elimination]]:
    """Every way to add one or more of these terms. Equations that begin alike share that work."""
    for i in reversed(range(len(terms))):
        term, later = terms[i], terms[i + 1 :]
        longer = submodels.add(stage, [term], later)
        yield chosen | {term}, longer
        yield from _extensions(submodels, chosen | {term}, longer, later)


def _row(scores: Scores, fit: Fit) -> dict[str, float]:
    return {
        "p": scores.df_model,
        "sse": scores.sse,
        "r_squared": scores.r_squared,
        "adjusted_r_squared": scores.adjusted_r_squared,
        "cp": evaluate(mallows_cp, scores.precise.SSE, fit.precise.MSE, fit.n, scores.p),
        "aic": scores.aic,
        "bic": scores.bic,
    }


def _rank(row: dict[str, float]) -> tuple[int, float]:
    """Perfect fits have no AIC. They come first, and the shortest of them first of all."""
    return (1, row["aic"]) if row["sse"] else (0, row["p"])
