"""Robust standard errors, and the test for unequal variances. See core/robust.py.

The usual covariances of the coefficients are MSE * C, where C is (X'X)^-1. Robust ones let each row
have its own variance, guessed from its residual. They come from a product of three matrices, called
the sandwich: C, then a filling that holds those guesses, then C again.
"""

from typing import NamedTuple

from linreg.core import robust as core
from linreg.core.any_number import Number
from linreg.core.matrix import Matrix
from linreg.core.variation import r_squared
from linreg.distributions import ChiSquaredDist
from linreg.errors import LinregError, listing, quoted, wrong_argument
from linreg.formula.rows import how_to_omit
from linreg.model.fit import Fit, checked, search_note
from linreg.model.results import OneRow, labelled
from linreg.precision.arithmetic import convert, evaluate, tidy
from linreg.precision.column import Column
from linreg.precision.solution import solve
from linreg.precision.sums import ONES, Sums
from linreg.public import public

KINDS = ("HC0", "HC1", "HC2", "HC3")


def make_robust(fit: Fit, kind: str) -> None:
    """Give a new fit the sandwich for its covariance matrix, in place of MSE * C."""
    if not (isinstance(kind, str) and kind.upper() in KINDS):
        raise wrong_argument("robust", kind, '"HC0", "HC1", "HC2" or "HC3"')
    fit.robust = kind.upper()
    if not fit._solution.SSE:  # every residual is 0, as MSE is
        return
    _refuse_leverage_of_1(fit)
    C = Matrix([[convert(c, "decimal") for c in row] for row in fit._solution.C.rows])
    V = core.sandwich(C, filling(fit))

    # Where the residuals that a coefficient rests on are all 0, only rounding is left.
    roots = [abs(row[j]).sqrt() for j, row in enumerate(C.rows)]
    rows = []
    for row, root in zip(V.rows, roots, strict=True):
        entries = [tidy(v, root * other) for v, other in zip(row, roots, strict=True)]
        rows.append([convert(entry, fit.arithmetic) for entry in entries])
    fit._solution.sandwich = Matrix(rows)


def _refuse_leverage_of_1(fit: Fit) -> None:
    """Raise an error if a row has leverage 1, since its residual says nothing of its variance."""
    alone = [fit._sample.positions[i] for i in fit._influence.rows_of_leverage_1()]
    if alone:
        table = fit._sample.table
        names, rows = table.row_names, "row" if len(alone) == 1 else "rows"
        raise LinregError(
            f"{fit.robust} estimates a row's variance from its residual, and that is always 0 "
            f"where the leverage is 1, as in the {rows} "
            f"{listing((names[row] for row in alone), most=5)}. If such a row is alone in its "
            "level, merge that level with another, or drop the term. Or leave out "
            f"the {rows} with {how_to_omit(table, alone)}."
        )


def filling(fit: Fit) -> Matrix:
    """The sums of products of X's columns, weighting each row by its guessed variance / MSE."""
    guesses, w = variance_guesses(fit), fit._sample.w
    if fit.arithmetic == "float":  # then a residual that should be 0 holds rounding error
        guesses = [float(tidy(guess, size=1)) for guess in guesses]
    D = Column.of_floats(guesses)
    sums = Sums.of(fit.names, fit._sample.X, D if w is None else D * w)
    return Matrix(sums.rounded("decimal"))


def variance_guesses(fit: Fit) -> list[float]:
    """Each row's guess at its variance, in units of MSE."""
    if fit.robust == "HC0":
        return [core.hc0(e) for e in fit._influence.residuals_in_sigmas]
    if fit.robust == "HC1":
        return [core.hc1(e, fit.n, fit._solution.p) for e in fit._influence.residuals_in_sigmas]
    formula = core.hc2 if fit.robust == "HC2" else core.hc3
    return fit._influence.figure(lambda rows: rows.in_units_of_mse(formula))


class _ChiSquaredTest(NamedTuple):
    statistic: Number
    df: int
    p_value: float


class BreuschPagan(OneRow, _ChiSquaredTest):
    """What `breusch_pagan` returns: a named tuple that prints as a table."""


@public("Testing the variance", {"studentize": "Leave it out: the test is always studentized."})
def breusch_pagan(fit: Fit) -> BreuschPagan:
    """Test whether the errors' variance changes with the predictors. With weights, that of w e^2.

    >>> from linreg import datasets, lm
    >>> test = breusch_pagan(lm("Time ~ Distance + Climb", datasets.hills()))
    >>> round(test.statistic, 2), test.df, test.p_value < 0.05
    (20.21, 2, True)
    """
    checked(fit)
    X = [fit._sample.X[j] for j in fit._solution.kept]
    if not fit._solution.SSE:
        raise LinregError("This fit leaves no residuals to test. Add rows, or use fewer terms.")
    squares = Column.of([core.hc0(e) for e in fit._influence.residuals_in_sigmas])
    sums = Sums.of([*(fit.names[j] for j in fit._solution.kept), "e^2"], [*X, squares])
    # Regress e^2, the last column, on an intercept and the columns of X.
    on_predictors = solve(sums.select([ONES, *range(len(X) + 1)]), "decimal")
    if not on_predictors.df_model:
        raise LinregError(f"{quoted(fit.formula)} has no predictor to test against. Add one.")

    SSR, SST, df = on_predictors.SSR, on_predictors.SST, on_predictors.df_model
    share = evaluate(r_squared, SSR, SST) if SST else 0.0  # SST is 0 if every e^2 is the same
    statistic = core.breusch_pagan(fit.n, share)
    p = ChiSquaredDist(df).sf(statistic)
    title = f"Studentized Breusch-Pagan test of {fit.formula}"
    row = {"Statistic": statistic, "Df": df, "Pr(>Chisq)": p}
    residuals = "residuals" if fit.weights is None else "weighted residuals"
    note = (
        f"This regresses the squared {residuals} on the predictors. A small p-value is evidence "
        "that the variance changes with those. A large one does not show that it is constant."
    )
    return labelled(BreuschPagan(statistic, df, p), title, row, [note, *search_note(fit)])
