"""How well a fit predicts rows that it has not seen. See core/validation.py."""

import random
from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import Any, NamedTuple

from linreg.core.matrix import Matrix, Number, add_multiple
from linreg.core.sums import mean
from linreg.core.validation import held_back_sse, sums_without
from linreg.data.table import Table, with_rows
from linreg.data.variables import causes
from linreg.edge import public
from linreg.errors import LinregError, counted, is_whole, quoted, wrong_argument
from linreg.formula.evaluate import Evaluator
from linreg.formula.rows import complete_rows, refuse_totals
from linreg.formula.weights import without_zeros
from linreg.model.fit import Fit, checked
from linreg.model.intervals import undetermined
from linreg.model.lists import random_seed
from linreg.model.prediction import new_weights
from linreg.model.results import Result
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, is_nan, plain, tidy
from linreg.precision.solution import Solution, solve
from linreg.precision.sums import Sums

FOLDS = 10


class _Error(NamedTuple):
    n: int
    mse: Number


class PredictionError(Result, _Error):
    """What `prediction_error` returns: a named tuple that prints as a table."""

    title = ""
    notes: Sequence[str] = ()

    def as_table(self) -> Table:
        row = {"n": [self.n], "MSE": [float(self.mse)], "root MSE": [float(self.mse) ** 0.5]}
        return Table(row, [""], title=self.title, notes=self.notes)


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

    `folds` is a number of random folds, 10 unless you give another, or a column whose values name
    them. `seed` deals the random folds, and is 0 unless you give another. `weights` is for new rows
    whose weights cannot be worked out. As with a subset, scale and its kin keep what they learned.

    >>> from linreg import datasets, lm
    >>> fit = lm("y ~ x", datasets.tiny())
    >>> tuple(prediction_error(fit, {"x": [0, 10], "y": [3.8, 43.8]}))  # the errors are 1 and -3
    (2, 5.0)
    >>> round(prediction_error(fit, folds=5).mse, 9) == round(fit.press / 5, 9)
    True
    """
    checked(fit)
    notes = [] if fit.w is None else ["Each squared error is multiplied by its row's weight."]
    if new is not None:
        if folds is not None or seed is not None:
            raise LinregError("Give either new rows, or folds and a seed for the fit's own rows.")
        n, total = _on_new_rows(fit, with_rows(new), weights, notes)
        how = "on new rows"
    else:
        if weights is not None:
            raise LinregError("weights is for new rows. The folds keep the fit's own weights.")
        groups = _folds(fit, FOLDS if folds is None else folds, seed)
        n, total, how = fit.n, _cross_validated(fit, groups), f"over {len(groups):,} folds"
    result = PredictionError(n, plain(mean(total, n)))
    result.title, result.notes = f"Prediction error of {fit.formula}, {how}", notes
    return result


def _on_new_rows(fit: Fit, table: Table, weights: Any, notes: list[str]) -> tuple[int, Number]:
    if weights is not None and fit.w is None:
        raise LinregError("This fit has no weights, so its errors take none. Leave weights out.")
    X, complete, why = fit.design.encode(table)
    evaluator = Evaluator(table, fit.design.learned)
    y, w = evaluator.numbers(fit.design.formula.response), new_weights(fit, table, weights)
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
    errors = per_row.residuals(fit.precise.b, X, y.column.take(rows))
    squares = Sums.of(["e"], [errors], None if w is None else w.column.take(rows)).products[0][0]
    return len(rows), convert(squares, fit.arithmetic)


def _folds(fit: Fit, folds: object, seed: object) -> dict[str, list[int]]:
    """The fitted rows of each fold, by its name."""
    sample, groups = fit.sample, dict[str, list[int]]()
    if isinstance(folds, str):
        if seed is not None:
            raise LinregError("A column settles the folds, so they need no seed. Leave it out.")
        evaluator = sample.chosen_from.evaluator()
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
    dealt = sorted(range(fit.n), key=lambda _: draw())
    return {f"numbered {k + 1}": sorted(dealt[k::folds]) for k in range(folds)}


def _cross_validated(fit: Fit, groups: dict[str, list[int]]) -> Number:
    """The sum of the squared errors. A fold of one row needs no fit: its leverage gives it."""
    if len(groups) == fit.n and not is_nan(PRESS := fit.influence.press):
        return PRESS
    whole, total = fit.sums.select([*fit.kept, len(fit.names)]), convert(0, fit.arithmetic)
    columns = [*(fit.X[j] for j in fit.kept), fit.y]
    for name, rows in groups.items():
        w = None if fit.w is None else fit.w.take(rows)
        fold = Sums.of(whole.names, [column.take(rows) for column in columns], w)
        solution = _fit_to_the_rest(whole, fold, fit.arithmetic)
        if solution is None or solution.aliased:
            raise LinregError(
                f"The other rows cannot predict the fold {name}, which starts with the row "
                f"{quoted(fit.row_names[rows[0]])}. Without it, some coefficient is not "
                "determined, as when it holds every row of a level. Use other folds or fewer terms."
            )
        *XtX, (*Xty, yty) = [[convert(a, fit.arithmetic) for a in row] for row in fold.products]
        SSE = held_back_sse(solution.b, Matrix([row[:-1] for row in XtX]), Xty, yty)
        total += tidy(SSE, size=yty)
    return total


def _fit_to_the_rest(whole: Sums, fold: Sums, arithmetic: str) -> Solution | None:
    rest = copy(whole)
    rest.products = sums_without(Matrix(whole.products), Matrix(fold.products)).rows
    rest.totals = add_multiple(whole.totals, -1, fold.totals)
    rest.sum_of_ones = whole.sum_of_ones - fold.sum_of_ones
    with suppress(LinregError):  # every column is 0
        return solve(rest, arithmetic)
    return None
