"""Search among a fit's terms, one step at a time."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from linreg.core import selection
from linreg.core.variation import residual_df
from linreg.data.table import Table
from linreg.errors import LinregError, quoted
from linreg.formula.rows import Rows
from linreg.formula.terms import Term, right_side
from linreg.model.fit import Fit, Search, plain_sum, score, with_error_estimate
from linreg.model.lm import lm
from linreg.model.submodels import (
    Submodel,
    Submodels,
    check_candidates,
    term_name,
    within,
    without_each,
)
from linreg.public import public

MAX_TERMS_TO_STEP = 150  # the work grows with their number cubed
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


class Move(NamedTuple):
    label: str  # such as "- x"
    terms: list[Term]  # those that the equation then has
    equation: Submodel


@public("Stepping", _HABITS)
def step(fit: Fit, direction: str = "both", criterion: str = "aic") -> Fit:
    """The fit reached by adding or dropping one term at a time, while that lowers "aic" or "bic".

    The fit's terms are the candidates. "backward" and "both" start from all of them, and
    "forward" from the intercept. Every equation uses the same rows, and an interaction is never
    left without its parts. The result's `path` is a table of the steps.

    >>> from linreg import datasets, lm
    >>> best = step(lm("Time ~ Distance + Climb + hilo", datasets.hills(), subset="Distance < 15"))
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
    if not fit._solution.SSE:
        raise LinregError(
            "This fit leaves no error, so it has no AIC to compare. Start from fewer terms."
        )
    if len(fit._design.terms) > MAX_TERMS_TO_STEP:
        raise LinregError(
            f"The model has {len(fit._design.terms)} terms, and step takes {MAX_TERMS_TO_STEP} at "
            "most. Start from fewer. drop1(fit) shows which of them matter least."
        )
    path = _best_steps(fit, direction, criterion)
    result = with_terms(fit, path[-1].terms)

    result._path = _path_table(fit, path, criterion)
    result._search = _search_record(fit, result, direction, criterion)
    return result


def _path_table(fit: Fit, path: list[Move], criterion: str) -> Table:
    """A table with a row for each step: its residual degrees of freedom, RSS and score."""
    sums, equations = fit._solution.sums, [move.equation for move in path]
    columns = {
        "Res.Df": [residual_df(fit.n, rank - 1) for _, rank in equations],
        "RSS": [plain_sum(SSE, sums) for SSE, _ in equations],
        criterion.upper(): [score(CRITERIA[criterion], sums, *each) for each in equations],
    }
    title = f"Steps by {criterion.upper()}, from {_formula(fit, path[0].terms)}"
    note = f"These are on the scale of the fit's {criterion}. R's step prints them less a constant."
    return Table(columns, [move.label for move in path], title=title, notes=[note])


def _search_record(fit: Fit, result: Fit, direction: str, criterion: str) -> Search:
    """A record of how `step` got from `fit` to `result`, so that cross-validation can repeat it."""
    earlier, chosen = fit._search, result._design.formula
    if earlier and fit._is_as_searched():  # as in step(step(full)): add this call to that record
        calls = [*earlier.calls, (direction, criterion)]
        return Search(earlier.start, calls, chosen, earlier.follows_another)
    # Start a new record, from a copy of the formula whose text has every term written out.
    start = fit._design.formula._replace(text=_formula(fit, list(fit._design.terms)))
    return Search(start, [(direction, criterion)], chosen, follows_another=earlier is not None)


def search_again(search: Search, rows: Rows, arithmetic: str) -> Fit:
    """The fit that the same search chooses on these rows."""
    fit = lm(search.start.text, rows, arithmetic=arithmetic)
    for direction, criterion in search.calls:
        if fit._design.terms:
            fit = step(fit, direction, criterion)
    return fit


def _best_steps(fit: Fit, direction: str, criterion: str) -> list[Move]:
    """The start, and then each step that lowers the criterion."""
    submodels = Submodels(fit, recode=True)

    def merit(move: Move) -> tuple[float, int]:
        """The move's score, and its number of terms to break a tie. Lower is better."""
        value = score(CRITERIA[criterion], fit._solution.sums, *move.equation)
        # Rounding lets equal scores tie. A perfect fit has no score, and beats all the others.
        return round(value, 9) if move.equation.SSE else -math.inf, len(move.terms)

    start = [] if direction == "forward" else list(fit._design.terms)
    path = [Move("start", start, submodels.move_to(start))]
    while True:
        moves = _moves(fit, submodels, path[-1].terms, direction)
        best = min(moves, key=merit, default=path[-1])
        # With no intercept and no terms there is nothing to fit, so the first step must be taken.
        has_equation = path[-1].terms or fit.has_intercept
        if has_equation and merit(best) >= merit(path[-1]):
            return path
        path.append(best)
        submodels.move_to(best.terms)


def _moves(fit: Fit, submodels: Submodels, chosen: list[Term], direction: str) -> Iterator[Move]:
    """Each step that could be taken from the chosen terms.

    The last term is dropped first. So in a tie, as between aliased terms, the later one goes.
    """
    can_drop = len(chosen) > 1 or fit.has_intercept  # something must be left to fit
    if direction != "forward" and can_drop:
        for term, rest in reversed(without_each(chosen).items()):
            yield Move(f"- {term_name(term)}", rest, submodels.neighbour(term, rest))
    if direction != "backward":
        present = set(chosen)
        absent = [term for term in fit._design.terms if term not in present]
        for term in absent:
            # An interaction such as x:z can enter only when none of its parts is absent.
            if len(term) == 1 or not any(within(part, term) for part in absent):
                longer = [*chosen, term]
                yield Move(f"+ {term_name(term)}", longer, submodels.neighbour(term, longer))


def _formula(fit: Fit, terms: list[Term]) -> str:
    """The formula of these terms. They keep their order, unless that would change their dummies."""
    design = fit._design
    in_order = [term for term in fit._design.terms if term in terms]
    if design.coded(terms) != design.coded(in_order):
        terms = in_order
    return f"{fit.response} ~ {right_side(design.formula, terms, fit.has_intercept)}"


def with_terms(fit: Fit, terms: list[Term]) -> Fit:
    """The fit of only these terms, to the same rows."""
    rows = fit._design.same_rows()
    return lm(_formula(fit, terms), rows, robust=fit.robust, arithmetic=fit.arithmetic)
