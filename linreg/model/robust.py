"""Robust standard errors, and the test for unequal variances. See core/robust.py."""

import math
from typing import NamedTuple

from linreg.core import robust as core
from linreg.core.matrix import Matrix, Number, Vector
from linreg.data.table import Table
from linreg.distributions import ChiSquaredDist
from linreg.edge import public
from linreg.errors import LinregError, listing, quoted, wrong_argument
from linreg.formula.rows import how_to_omit
from linreg.model.fit import Fit, Scores, checked, search_note
from linreg.model.results import Result
from linreg.model.variation import Covariance, Precise
from linreg.precision.arithmetic import convert, tidy
from linreg.precision.column import Column
from linreg.precision.solution import solve
from linreg.precision.sums import ONES, Sums

KINDS = ("HC0", "HC1", "HC2", "HC3")


def make_robust(fit: Fit, kind: str) -> None:
    """Give a new fit the sandwich for its covariance matrix, in place of MSE * C."""
    if not (isinstance(kind, str) and kind.upper() in KINDS):
        raise wrong_argument("robust", kind, '"HC0", "HC1", "HC2" or "HC3"')
    fit.robust = kind.upper()
    if not fit.precise.SSE:  # every residual is 0, as MSE is
        return
    _refuse_leverage_of_1(fit)
    C = Matrix([[convert(c, "decimal") for c in row] for row in fit.precise.C.rows])
    V = core.sandwich(C, filling(fit))

    # Where the residuals that a coefficient rests on are all 0, only rounding is left.
    roots = [abs(row[j]).sqrt() for j, row in enumerate(C.rows)]
    rows = []
    for row, root in zip(V.rows, roots, strict=True):
        entries = [tidy(v, root * other) for v, other in zip(row, roots, strict=True)]
        rows.append([convert(entry, fit.arithmetic) for entry in entries])
    fit.precise.covariance = Covariance(fit.precise.MSE, Matrix(rows))


def _refuse_leverage_of_1(fit: Fit) -> None:
    leverages = zip(fit.sample.positions, fit.influence.leverages, strict=True)
    alone = [row for row, h in leverages if h == 1]
    if alone:
        table = fit.sample.table
        names, rows = table.row_names, "row" if len(alone) == 1 else "rows"
        raise LinregError(
            f"{fit.robust} estimates a row's variance from its residual, and that is always 0 "
            f"where the leverage is 1, as in the {rows} "
            f"{listing((names[row] for row in alone), most=5)}. If such a row is alone in its "
            "level, merge that level with another, or drop the term. Or leave out "
            f"the {rows} with {how_to_omit(table, alone)}."
        )


def filling(fit: Fit) -> Matrix:
    """X'D X, in units of MSE. The sums are exact, so floats will do for the guesses."""
    guesses = Column.of_floats(variance_guesses(fit))
    sums = Sums.of(fit.names, fit.X, guesses if fit.w is None else guesses * fit.w)
    return Matrix([[convert(entry, "decimal") for entry in row] for row in sums.products])


def variance_guesses(fit: Fit) -> Vector:
    """Each row's guess at its variance, in units of MSE."""
    e = fit.influence.residuals_in_sigmas
    if fit.robust == "HC0":
        return [core.hc0(residual) for residual in e]
    if fit.robust == "HC1":
        return [core.hc1(residual, fit.n, fit.p) for residual in e]
    leverages = fit.influence.leverages
    formula = core.hc2 if fit.robust == "HC2" else core.hc3
    return [float(formula(type(h)(residual), h)) for residual, h in zip(e, leverages, strict=True)]


class _ChiSquaredTest(NamedTuple):
    statistic: Number
    df: int
    p_value: float


class BreuschPagan(Result, _ChiSquaredTest):
    """What `breusch_pagan` returns: a named tuple that prints as a table."""

    def as_table(self) -> Table:
        row = {"Statistic": [float(self.statistic)], "Df": [self.df], "Pr(>Chisq)": [self.p_value]}
        return Table(row, [""], title=self.title, notes=self.notes)


@public("Testing the variance", {"studentize": "Leave it out: the test is always studentized."})
def breusch_pagan(fit: Fit) -> BreuschPagan:
    """Test whether the errors' variance changes with the predictors. With weights, that of w e^2.

    >>> from linreg import datasets, lm
    >>> test = breusch_pagan(lm("Time ~ Distance + Climb", datasets.hills()))
    >>> round(test.statistic, 2), test.df, test.p_value < 0.05
    (20.21, 2, True)
    """
    checked(fit)
    X = [fit.X[j] for j in fit.kept]
    if not fit.precise.SSE:
        raise LinregError("This fit leaves no residuals to test. Add rows, or use fewer terms.")
    squares = Column.of([core.hc0(e) for e in fit.influence.residuals_in_sigmas])
    sums = Sums.of([*(fit.names[j] for j in fit.kept), "e^2"], [*X, squares])
    scores = Scores(Precise(solve(sums.select([ONES, *range(len(X) + 1)]), "decimal")))
    if not scores.df_model:
        raise LinregError(f"{quoted(fit.formula)} has no predictor to test against. Add one.")

    r_squared = 0.0 if math.isnan(scores.r_squared) else scores.r_squared  # every e^2 is the same
    statistic, df = core.breusch_pagan(fit.n, r_squared), scores.df_model
    result = BreuschPagan(statistic, df, ChiSquaredDist(df).sf(statistic))
    result.title = f"Studentized Breusch-Pagan test of {fit.formula}"
    result.notes = [
        f"This regresses the squared {'residuals' if fit.w is None else 'weighted residuals'} on "
        "the predictors. A small p-value is evidence that the variance changes with those. A large "
        "one does not show that it is constant.",
        *search_note(fit),
    ]
    return result
