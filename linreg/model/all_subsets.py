"""Fit every equation that can be made from a fit's terms (slides 32 and 33)."""

from linreg.core.selection import aic, bic, mallows_cp
from linreg.core.variation import mean_square, mean_square_error, r_squared
from linreg.data.table import Table
from linreg.errors import LinregError, listing
from linreg.formula.terms import right_side
from linreg.model.fit import Fit, adjusted_r_squared, plain_sum, score, with_error_estimate
from linreg.model.submodels import Submodel, Submodels, check_candidates
from linreg.precision.arithmetic import evaluate, or_nan
from linreg.precision.solution import tidy_extra_sum
from linreg.public import public

MAX_TERMS_IN_SUBSETS = 15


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
    columns = with_error_estimate(fit)._design.terms
    check_candidates(fit)
    if len(columns) > MAX_TERMS_IN_SUBSETS:
        raise LinregError(
            f"The model has {len(columns)} terms. Subsets need 1 to {MAX_TERMS_IN_SUBSETS}, since "
            "each term doubles the number of equations. Change the formula, or use step."
        )
    formula, rows, uncentred = fit._design.formula, {}, []
    for chosen, equation, centred in Submodels(fit, recode=True).all_equations():
        name = right_side(formula, [t for t in columns if t in chosen], formula.intercept)
        rows[name] = _row(fit, equation, centred)
        if not centred:
            uncentred.append(name)
    names = sorted(rows, key=lambda name: _sort_key(rows[name]))

    notes = [FLATTERY]
    if fit._solution.centred and uncentred:
        notes.append(
            "R-squared is uncentred, and cannot be set beside the others, in the equations that "
            f"cannot fit a constant: {listing(uncentred, most=5)}."
        )
    values = {heading: [rows[name][heading] for name in names] for heading in rows[names[0]]}
    title = f"{len(rows):,} equations for {fit.response}, on the same {fit.n:,} rows"
    return Table(values, names, title=title, notes=notes + fit.notes)


def _row(fit: Fit, equation: Submodel, centred: bool) -> dict[str, float]:
    """One equation's figures. `centred` says whether its SST is about the mean, or about 0."""
    full, (SSE, rank) = fit._solution, equation
    SST = full.SST if centred else full.products[-1][-1]
    p, df_total = rank - 1, fit.n - 1 if centred else fit.n
    MSE, MST = or_nan(mean_square_error, SSE, fit.n, p), or_nan(mean_square, SST, df_total)
    return {
        "p": p if centred else rank,
        "sse": plain_sum(SSE, full.sums),
        "r_squared": evaluate(r_squared, tidy_extra_sum(SST, SSE), SST),
        "adjusted_r_squared": adjusted_r_squared(MSE, MST),
        "cp": evaluate(mallows_cp, SSE, full.MSE, fit.n, p),
        "aic": score(aic, full.sums, SSE, rank),
        "bic": score(bic, full.sums, SSE, rank),
    }


def _sort_key(row: dict[str, float]) -> tuple[int, float]:
    """(group, value) to sort by: perfect fits by their size, then the others by their AIC."""
    return (1, row["aic"]) if row["sse"] else (0, row["p"])
