"""Search for a good equation by adding or dropping one term at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from linreg.core import selection
from linreg.data.table import Table
from linreg.edge import public
from linreg.errors import LinregError, quoted
from linreg.formula.rewriting import right_side
from linreg.formula.terms import Term
from linreg.model.fit import Fit, Scores, with_error_estimate
from linreg.model.fitting import lm
from linreg.model.submodels import Submodels, check_candidates, term_name, within
from linreg.model.subsets import FLATTERY

MAX_TERMS = 150  # the work grows with the fourth power of their number
CRITERIA = {"aic": selection.aic, "bic": selection.bic}
DIRECTIONS = ("both", "backward", "forward")
_HABITS = {
    "k": "For k = log(n), write criterion='bic'.",
    "scope": "The fit's own terms are the candidates, so give step the largest model.",
    "trace": "Leave it out. The steps are in the result's path.",
}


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
    if len(fit.terms) > MAX_TERMS:
        raise LinregError(
            f"The model has {len(fit.terms)} terms, and step takes {MAX_TERMS} at most. "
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
    result.path = Table(columns, [move.label for move in path], title=title, notes=[note])
    result.notes.append(FLATTERY)
    result.cautions = [FLATTERY]
    return result


def _search(fit: Fit, direction: str, criterion: str) -> list[Move]:
    submodels = Submodels(fit, recode=True)

    def merit(move: Move) -> tuple[float, int]:
        """Lower is better. Dropping an aliased term changes no score, so length breaks ties."""
        return round(move.scores.criterion(CRITERIA[criterion]), 9), len(move.terms)

    path = [Move("start", submodels.terms, fit)]
    if direction == "forward":
        path = [Move("start", [], submodels.scores(submodels.empty, []))]
    while True:
        moves: list[Move] = []
        if direction != "forward":
            moves += _drops(submodels, path[-1].terms)
        if direction != "backward":
            moves += _additions(submodels, path[-1].terms)
        best = min(moves, key=merit, default=path[-1])
        has_equation = path[-1].terms or fit.has_intercept
        if has_equation and merit(best) >= merit(path[-1]):
            return path
        path.append(best)


def _drops(submodels: Submodels, chosen: list[Term]) -> Iterator[Move]:
    """The last term first. So in a tie, as between aliased terms, it is the later one that goes."""
    for term, scores in reversed(submodels.without_each(chosen).items()):
        rest = [other for other in chosen if other != term]
        if rest or submodels.fit.has_intercept:  # otherwise nothing would be left to fit
            yield Move(f"- {term_name(term)}", rest, scores)


def _additions(submodels: Submodels, chosen: list[Term]) -> Iterator[Move]:
    absent = [term for term in submodels.terms if term not in chosen]
    if absent:
        stage = submodels.add(submodels.empty, chosen, later=absent)
    for term in absent:
        if not any(within(part, term) for part in absent):
            scores = submodels.scores(submodels.add(stage, [term]), [*chosen, term])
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
    return lm(_formula(fit, terms), fit.design.same_rows(), arithmetic=fit.arithmetic)
