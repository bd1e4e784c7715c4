"""Robust standard errors: the sandwich, and Wald's F. See core/robust.py.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

Robust errors let each row have its own variance, which is guessed from its residual by one of the
rules HC0 to HC3. The filling is a table of the columns' sums of products, with each row weighted by
its guess. The sandwich, V, is made from it, and has each b's variance on its diagonal.
"""

from collections.abc import Callable, Iterator

from linreg.core import robust
from linreg.core.any_number import Number
from linreg.core.variation import mean_square
from linreg.core.weights import weighted_residual
from linreg.model.fit import Fit
from linreg.model.robust import filling
from linreg.precision.arithmetic import convert, tidy
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import bracketed, name, symbol
from linreg.show.worked.equations import (
    DIGITS,
    SHOWN,
    Given,
    answer,
    in_p_or_k,
    in_symbols,
    matrix_grid,
    worked,
)
from linreg.show.worked.weights import W, weighted, weighted_notation

BY_LEVERAGE = {"HC2": robust.hc2, "HC3": robust.hc3}


def explain_sandwich(fit: Fit) -> Iterator[Block]:
    """Show how V, the robust covariance matrix of b, is made from the residuals."""
    if not fit._solution.SSE:
        yield Paragraph("Every residual is 0. So V, the robust covariance matrix of b, is all 0.")
        return
    doubt = "may differ" if fit._w is None else "may not be as the weights say"
    h = ", and its leverage, h, the pull of its y on its fit" if fit.robust in BY_LEVERAGE else ""
    yield Paragraph(
        f"The rows' variances {doubt}, so we do not rely on MSE times C. {fit.robust} makes a "
        f"rough guess at the variance of each row's {weighted(fit, 'error')}, from its "
        f"{weighted(fit, 'residual')}, e{h}. Here is the first row, {fit.row_names[0]}."
    )
    yield from _first_guess(fit)
    text = "The filling is like X'X, but each row's part is multiplied by its guess."
    sandwich = "The sandwich, V, estimates the covariance matrix of b."
    yield Paragraph(f"{weighted_notation(fit, text)} {sandwich}")
    columns, MSE = fit._solution.kept[:SHOWN], convert(fit._solution.MSE, "decimal")
    names, hidden = [fit.names[j] for j in columns], fit.rank - len(columns)
    F = filling(fit).rows  # in units of MSE
    # tidy(value, size) gives 0 for a value that is only rounding error beside that size.
    inside = [[MSE * tidy(F[i][j], (F[i][i] * F[j][j]).sqrt()) for j in columns] for i in columns]
    yield matrix_grid("The filling", names, inside, DIGITS + 1, hidden)
    yield Equation(symbol("V"), in_symbols(robust.sandwich, symbol("C"), name("filling")))
    unscaled = fit._solution.unscaled_covariance.rows
    V = [[times_mse(fit, unscaled[i][j]) for j in columns] for i in columns]
    yield matrix_grid("V", names, V, DIGITS + 1, hidden)


def times_mse(fit: Fit, value: Number) -> Number:
    """A robust variance in its own units. The fit keeps it divided by MSE."""
    return convert(fit._solution.MSE, "decimal") * convert(value, "decimal")


def _first_guess(fit: Fit) -> Iterator[Block]:
    """Work out the first row's estimated variance, by the fit's choice of HC0 to HC3."""
    e = fit._influence.residuals.take([0]).values("decimal")[0]
    if fit._w is not None:
        w = fit._w.take([0]).values("decimal")[0]
        residual, e = Given(name("residual"), e), weighted_residual(e, w)  # e is now weighted
        yield worked(symbol("e"), weighted_residual, residual, Given(W, w), result=e)
    formula: Callable[..., Number] = robust.hc0
    given = [Given(symbol("e"), e)]
    if fit.robust == "HC1":
        formula, counts = in_p_or_k(fit, robust.hc1)
        given += counts
    elif fit.robust in BY_LEVERAGE:
        formula = BY_LEVERAGE[fit.robust]
        given.append(Given(symbol("h"), convert(fit._influence.leverages()[0], "decimal")))
    yield worked(name("guess"), formula, *given, result=formula(*(each.value for each in given)))


def explain_wald_f(fit: Fit, df: Given, reduced: str) -> Iterator[Block]:
    """Show the robust F test of the fit against the model that `reduced` describes.

    F is Q / df, where Q is like a t squared, but for several coefficients at once. The fit already
    has F, so we get Q from it.
    """
    claims = "picks out one slope, which is claimed to be 0"
    if not fit.has_intercept:
        claims = "makes a combination of the coefficients that would then be 0"
    yield Paragraph(
        "With robust errors, F is a Wald test, not a ratio of mean squares. Is the model really "
        f"no better than {reduced}? Each row of L {claims}. Q measures how far L b is from 0, "
        f"against V, the {fit.robust} covariance matrix of b. "
        'explain(fit, "standard_errors") works out V.'
    )
    Q = Given(symbol("Q"), fit.f_statistic * df.value)
    inverse = bracketed(symbol("L V L'")) ** -1
    yield Equation(Q.written, symbol("(L b)'") @ inverse @ symbol("(L b)"), *answer(Q.value))
    yield worked(symbol("F"), mean_square, Q, df, result=fit.f_statistic)
    yield Paragraph("This follows the F curve only roughly, and better with more rows.")
