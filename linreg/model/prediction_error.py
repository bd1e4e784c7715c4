"""How well a fit predicts rows that it has not seen. See core/validation.py.

Cross-validation splits the fitted rows into groups, called folds, and predicts each from the rest.
"""

import random
from contextlib import suppress
from typing import Any, NamedTuple

from linreg.core.any_number import Number, sqrt
from linreg.core.matrix import Matrix
from linreg.core.sums import mean
from linreg.core.validation import held_back_sse
from linreg.data.table import Table, with_rows
from linreg.data.variables import causes
from linreg.errors import LinregError, counted, is_whole, quoted, wrong_argument
from linreg.formula.evaluate import CONSTANTS, Evaluator
from linreg.formula.rows import complete_rows, how_to_omit, refuse_totals
from linreg.formula.weights import without_zeros
from linreg.model.arguments import random_seed
from linreg.model.confint import undetermined
from linreg.model.fit import Fit, Search, checked, search_note
from linreg.model.predict import new_weights
from linreg.model.results import OneRow, labelled
from linreg.model.step import search_again
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, is_nan, plain, tidy
from linreg.precision.column import Column
from linreg.precision.solution import solve
from linreg.precision.sums import Sums
from linreg.public import public

FOLDS = 10


class _Error(NamedTuple):
    n: int
    mse: Number


class PredictionError(OneRow, _Error):
    """What `prediction_error` returns: a named tuple that prints as a table."""

    @property
    def rmse(self) -> float:
        """The square root of `mse`, in the response's own units."""
        return float(sqrt(self.mse))


@public("Validating", {"newdata": "Write new=.", "k": "Write folds=.", "cv": "Write folds=."})
def prediction_error(
    fit: Fit,
    new: Any = None,
    *,
    folds: int | str | None = None,
    seed: int | None = None,
    weights: Any = None,
) -> PredictionError:
    """The mean squared error on `new` rows, or else by cross-validation. With weights, of w e^2.

    `folds` is a number of random folds, or a column whose values name them. By default there are
    10, or one for each row if the rows are fewer. `seed` deals the random folds, and is 0 by
    default. `weights` is for new rows whose weights cannot be worked out. As with a subset, scale
    and its kin keep what they learned. If `step` chose the equation, each fold repeats the search.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x", datasets.tiny())
    >>> tuple(prediction_error(fit, {"x": [0, 10], "y": [3.8, 43.8]}))  # the errors are 1 and -3
    (2, 5.0)
    >>> prediction_error(fit, {"x": [10], "y": [43.8]}).rmse
    3.0
    >>> round(prediction_error(fit, folds=5).mse, 9) == round(fit.press / 5, 9)
    True
    """
    checked(fit)
    notes = [] if fit._w is None else ["Each squared error is multiplied by its row's weight."]
    if new is not None:
        if folds is not None or seed is not None:
            raise LinregError("Give either new rows, or folds and a seed for the fit's own rows.")
        if is_whole(new):
            raise LinregError(f"The second argument is for new rows. Write folds={new}.")
        n, total = _on_new_rows(fit, with_rows(new), weights, notes)
        how = "on new rows"
    else:
        if weights is not None:
            raise LinregError("weights is for new rows. The folds keep the fit's own weights.")
        folds = min(FOLDS, len(fit._sample.y)) if folds is None else folds
        groups = _folds(fit, folds, seed, notes)
        n, how = fit.n, f"over {len(groups):,} folds"
        if fit._search and _can_search_again(fit, fit._search):
            total = _searched_in_each_fold(fit, fit._search, groups)
            notes.append(
                "The search was repeated without each fold, and may have chosen other terms. So "
                "this is the error of searching and then fitting."
            )
            notes += search_note(fit) if fit._search.follows_another else []
        else:
            total = _cross_validated(fit, groups)
            notes += search_note(fit)
    result = PredictionError(n, plain(mean(total, n)))
    row = {"n": n, "MSE": float(result.mse), "root MSE": result.rmse}
    return labelled(result, f"Prediction error of {fit.formula}, {how}", row, notes)


def _on_new_rows(fit: Fit, table: Table, weights: Any, notes: list[str]) -> tuple[int, Number]:
    """How many of the new rows can be predicted, and the sum of their squared errors.

    It adds to `notes` a sentence on any rows that are left out.
    """
    if weights is not None and fit._w is None:
        raise LinregError("This fit has no weights, so its errors take none. Leave weights out.")
    X, complete, why = fit._design.encode(table)
    evaluator = Evaluator(table, fit._design.learned)
    y, w = evaluator.numbers(fit._design.formula.response), new_weights(fit, table, weights)
    gaps = {fit.response: y.gaps, "the weights": {} if w is None else w.gaps}
    rows = complete_rows(table, complete, gaps.values())
    refuse_totals(table, rows, in_use=table.columns, can_omit=False)
    if len(rows) < len(table):
        cause = " and ".join(filter(None, [why, causes(gaps, complete)]))
        notes.append(f"Left out {counted(len(table) - len(rows), 'row')} for {cause}.")
    if not rows:
        raise LinregError(f"No new row is left to predict. {notes[-1]} Fill them in.")
    if w is not None:
        rows = without_zeros(w, rows, notes)

    place = {row: i for i, row in enumerate(complete)}
    X = [column.take([place[row] for row in rows]) for column in X]
    for i, reason in undetermined(fit, X).items():
        raise LinregError(f"The fit cannot predict {table.place(rows[i])}: {reason}. Leave it out.")
    weights = None if w is None else w.column.take(rows)
    return len(rows), _squared_errors(fit, X, y.column.take(rows), weights)


def _squared_errors(fit: Fit, X: list[Column], y: Column, w: Column | None) -> Number:
    """The sum of e^2, or of w e^2, when the fit predicts these rows."""
    errors = per_row.residuals(fit._solution.b, X, y)
    return convert(Sums.of(["e"], [errors], w).products[0][0], fit.arithmetic)


def _folds(fit: Fit, folds: object, seed: object, notes: list[str]) -> dict[str, list[int]]:
    """The places of each fold's rows among the fitted ones, by the fold's name in messages.

    `folds` is a column whose values name the folds, or the number of random folds to deal.
    """
    sample, groups = fit._sample, dict[str, list[int]]()
    if isinstance(folds, str):
        if seed is not None:
            raise LinregError("A column settles the folds, so they need no seed. Leave it out.")
        if folds.lower() in ("loo", "loocv", "n", "leave-one-out") and folds not in sample.table:
            raise LinregError(f"To leave out one row at a time, write folds={fit.n}.")
        evaluator = sample.chosen_from.evaluator(notes)
        x = evaluator.labels(evaluator.expression(folds))
        for i, row in enumerate(sample.positions):
            if row in x.gaps:
                raise LinregError(
                    f"{quoted(folds)} has no value in {sample.table.place(row)}. Give it one."
                )
            groups.setdefault(f"where {folds} is {quoted(x.labels[row])}", []).append(i)
        if len(groups) < 2:
            raise LinregError(f"{quoted(folds)} has one value, so it makes one fold. Use another.")
        return groups
    if not (is_whole(folds) and 2 <= folds <= fit.n):
        raise wrong_argument("folds", folds, f"a number from 2 to {fit.n:,}, or a column's name")
    draw = random.Random(0 if seed is None else random_seed(seed)).random  # the same on any Python
    # Shuffle the rows by sorting on random keys, and then deal them out like cards.
    dealt = sorted(range(fit.n), key=lambda _: draw())
    return {f"numbered {k + 1}": sorted(dealt[k::folds]) for k in range(folds)}


def _cross_validated(fit: Fit, groups: dict[str, list[int]]) -> Number:
    """The sum of the squared errors, when each fold is predicted by a fit to the others.

    Folds of one row need no new fits: their sum is PRESS.
    """
    if len(groups) == fit.n and not is_nan(PRESS := fit._influence.press):
        return PRESS
    whole = fit._solution.sums.select([*fit._solution.kept, len(fit.names)])  # kept columns, and y
    total = convert(0, fit.arithmetic)
    columns = [*(fit._sample.X[j] for j in fit._solution.kept), fit._sample.y]
    for name, rows in groups.items():
        w = None if fit._w is None else fit._w.take(rows)
        fold = Sums.of(whole.names, [column.take(rows) for column in columns], w)
        solution = None
        with suppress(LinregError):  # every column is 0 in the other rows
            solution = solve(whole.without(fold), fit.arithmetic)
        if solution is None or solution.aliased:
            raise _cannot_predict(fit, name, rows)
        # The fold's sums of products are enough to give its squared errors, with no loop over rows.
        products = fold.rounded(fit.arithmetic)  # X'X, with y's row and column last
        XtX = Matrix([row[:-1] for row in products[:-1]])
        Xty, yty = products[-1][:-1], products[-1][-1]
        SSE = held_back_sse(solution.b, XtX, Xty, yty)
        total += tidy(SSE, size=yty)
    return total


def _can_search_again(fit: Fit, search: Search) -> bool:
    """Is the equation the one that was chosen, and has its table every candidate still?"""
    columns = {name for node in search.start.predictors.values() for name in node.names()}
    return fit._is_as_searched() and columns <= {*fit._sample.table, *CONSTANTS}


def _searched_in_each_fold(fit: Fit, search: Search, groups: dict[str, list[int]]) -> Number:
    """The sum of the squared errors, when each fold is predicted by a search of the others."""
    sample, total = fit._sample, convert(0, fit.arithmetic)
    for name, rows in groups.items():
        held_back = set(rows)
        rest = [row for i, row in enumerate(sample.positions) if i not in held_back]
        fold = sample.table.take([sample.positions[i] for i in rows])
        try:
            best = search_again(search, sample.chosen_from._replace(positions=rest), fit.arithmetic)
            X, complete, _ = best._design.encode(fold)
        except LinregError as error:
            raise _cannot_predict(fit, name, rows, f"Repeating the search fails: {error}") from None
        if len(complete) < len(rows) or undetermined(best, X):
            raise _cannot_predict(fit, name, rows)
        w = None if fit._w is None else fit._w.take(rows)
        total += _squared_errors(best, X, fit._sample.y.take(rows), w)
    return total


def _cannot_predict(fit: Fit, fold: str, rows: list[int], cause: str = "") -> LinregError:
    """The error to raise when the other rows cannot predict the `rows` of this fold.

    If some row has a leverage of 1, no other folds would do better, and the message says so.
    """
    table = fit._sample.table
    alone = [fit._sample.positions[i] for i in fit._influence.rows_of_leverage_1()]
    if len(alone) == fit.n:
        return LinregError("This fit needs every row, so none can be held back. Use fewer terms.")
    if alone:
        return LinregError(
            f"No other rows can predict the row {quoted(table.row_name(alone[0]))}, whose "
            "leverage is 1. If it is alone in its level, merge that level with another, or drop "
            f"the term. Or leave out each such row, with {how_to_omit(table, alone)}."
        )
    cause = cause or (
        "Without it, some coefficient is not determined, as when it holds every row of a level."
    )
    return LinregError(
        f"The other rows cannot predict the fold {fold}, which starts with the row "
        f"{quoted(fit.row_names[rows[0]])}. {cause} Use other folds, such as folds={fit.n}, or "
        "fewer terms."
    )
