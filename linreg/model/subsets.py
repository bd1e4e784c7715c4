"""Every equation that can be made from a fit's terms (slides 32 and 33)."""

from collections.abc import Iterator

from linreg.core.selection import mallows_cp
from linreg.data.table import Table
from linreg.edge import public
from linreg.errors import LinregError, listing
from linreg.formula.rewriting import right_side
from linreg.formula.terms import Term
from linreg.model.fit import Fit, Scores, evaluate, with_error_estimate
from linreg.model.submodels import Submodels, check_candidates, within
from linreg.precision.aliasing import Elimination

MAX_TERMS = 15
FLATTERY = (
    "The p-values of an equation that was picked by a search flatter it, because they take no "
    "account of the search. Check it on new data."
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
    if len(columns) > MAX_TERMS:
        raise LinregError(
            f"The model has {len(columns)} terms. Subsets need 1 to {MAX_TERMS}, since each term "
            "doubles the number of equations. Change the formula, or use step."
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
