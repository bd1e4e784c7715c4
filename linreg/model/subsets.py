"""Which of the 2^p - 1 possible equations is best?

R-squared cannot say, since it rises with every term. These charge for each coefficient:

    adjusted R-squared   1 - MSE / MST                                  higher is better
    Cp                   SSE / (the full model's MSE) - n + 2 (p + 1)   low, and near p + 1
    AIC, BIC             -2 log likelihood + a penalty                  lower is better

All the equations come from the one matrix of sums of products, and so from the same rows. For
each term in turn we either strike out its rows and columns, or eliminate them. Equations that
begin alike share that work.

Lectures: slides 32 and 33. Next: simulation.py.
"""

from collections.abc import Iterator

from linreg.algebra.elimination import Rows, clear_below
from linreg.data.table import Table
from linreg.errors import LinregError
from linreg.formula.terms import Term
from linreg.model.fit import Fit, checked
from linreg.precision.arithmetic import Number, plain, precisely, ratio
from linreg.progress import working

MAX_TERMS = 15
_Equation = tuple[set[Term], Number, int]


@working("Fitting every subset")
@precisely
def all_subsets(fit: Fit) -> Table:
    """Every equation made from the fit's terms, best AIC first.

    A factor enters whole, and an interaction only with the terms that it contains.

    >>> from linreg import datasets, lm
    >>> table = all_subsets(lm("y ~ x + z", datasets.tiny()))
    >>> table.row_names, table["sse"], table["cp"]
    (['x + z', 'z', 'x'], [4.0, 18.4, 36.4], [3.0, 8.2, 17.2])
    """
    terms = checked(fit).design.terms
    if not 0 < len(terms) <= MAX_TERMS:
        raise LinregError(
            f"The model has {len(terms)} terms. Subsets need 1 to {MAX_TERMS}, since each term "
            "doubles the number of equations. Change the formula."
        )
    if fit.design.sums.n is None:
        raise LinregError("Comparing equations needs n, and only covariances were given. Give n.")
    needs = {term: {other for other in terms if set(other) < set(term)} for term in terms}

    rows = []
    for chosen, sse, rank in _equations(fit):
        if chosen and all(needs[term] <= chosen for term in chosen):
            name = " + ".join([":".join(term) for term in terms if term in chosen])
            rows.append((name, _scores(fit, sse, rank)))
    rows.sort(key=lambda row: (row[1]["sse"] > 0, row[1]["aic"] if row[1]["sse"] else row[1]["p"]))

    notes = [
        "The p-values of an equation that was picked from this list flatter it, because they "
        "take no account of the search. Check it on new data."
    ]
    if fit.centred and not fit.design.formula.intercept:
        notes.append("Every equation has an intercept, since the full model in effect has one.")
    columns = {name: [scores[name] for _, scores in rows] for name in rows[0][1]}
    title = f"{len(rows):,} equations for {fit.design.response}, on the same {fit.n:,} rows"
    return Table(columns, [name for name, _ in rows], title=title, notes=notes + fit.notes)


def _scores(fit: Fit, sse: Number, rank: int) -> dict[str, Number]:
    return {
        "p": rank - fit.centred,
        "sse": plain(sse),
        "r_squared": plain(fit.share_explained(sse)),
        "adjusted_r_squared": plain(fit.adjusted(sse, rank)),
        "cp": plain(ratio(sse, fit.mse) - fit.n + 2 * rank),
        "aic": fit.criterion(sse, rank, "aic"),
        "bic": fit.criterion(sse, rank, "bic"),
    }


def _equations(fit: Fit) -> Iterator[_Equation]:
    """Each choice of terms, with its SSE and its rank."""
    columns = fit.design.terms
    terms = sorted(columns, key=lambda term: -len(columns[term]))  # the widest are done least often
    ones = [0] if fit.centred else []
    full = fit.regress(ones + [fit.design.places[k] for term in terms for k in columns[term]])

    def include(rows: Rows, width: int) -> tuple[Rows, int]:
        """Eliminate the first columns. Give what is left, and how many were not aliased."""
        rows, floors, rank = list(rows), full.floors[-len(rows) :], 0
        for k in range(width):
            if rows[k][k] > floors[k]:
                clear_below(rows, k, column=k, symmetric=True)
                rank += 1
        return strike(rows, width), rank

    def strike(rows: Rows, width: int) -> Rows:
        return [row[width:] for row in rows[width:]]

    def branch(i: int, chosen: set[Term], rows: Rows, rank: int) -> Iterator[_Equation]:
        if i == len(terms):
            sse = rows[0][0]
            yield chosen, sse if sse > full.floors[-1] else full.zero, rank
            return
        width = len(columns[terms[i]])
        yield from branch(i + 1, chosen, strike(rows, width), rank)
        left, added = include(rows, width)
        yield from branch(i + 1, chosen | {terms[i]}, left, rank + added)

    return branch(0, set(), *include(full.products, len(ones)))
