"""What weights and robust errors change. See core/weights.py and core/robust.py."""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import mul

from linreg.core import robust
from linreg.core.any_number import Number
from linreg.core.variation import mean_square
from linreg.core.weights import weighted_residual
from linreg.errors import printable
from linreg.model.fit import Fit
from linreg.model.robust import filling
from linreg.precision.arithmetic import convert, tidy
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import Math, bracketed, name, symbol
from linreg.show.worked.equations import DIGITS, SHOWN, Given, answer, matrix, worked

W = symbol("w")
BY_LEVERAGE = {"HC2": robust.hc2, "HC3": robust.hc3}


def weighted(fit: Fit, noun: str) -> str:
    return noun if fit._w is None else f"weighted {noun}"


def with_w(fit: Fit, text: str) -> str:
    """Our own text, with X'WX for X'X and so on if the fit has weights."""
    return text if fit._w is None else text.replace("'X", "'WX").replace("'y", "'Wy")


def row_sum(fit: Fit, *factors: Math) -> Math:
    """The sum of a product over the rows."""
    return name("sum")(reduce(mul, factors if fit._w is None else (W, *factors)))


def total_weight(fit: Fit) -> Given:
    """What a total is divided by to make a mean."""
    if fit._w is None:
        return Given(symbol("n"), fit.n)
    return Given(name("sum")(W), convert(fit._solution.sums.sum_of_ones, fit.arithmetic))


def where_typical(fit: Fit) -> str:
    """The rows whose errors sigma describes."""
    if fit._w is None:
        return ", taking all the rows together" if fit.robust else ""
    if fit.robust:
        return ", once each is multiplied by sqrt(w)"
    return ", in a row whose weight is 1. In any other row, divide that by sqrt(w)"


def own_definitions(fit: Fit) -> dict[str, str]:
    """These replace, or add to, the definitions in finishing.py."""
    own = {}
    if fit._w is not None:
        own = {
            r"[Ww]eight(s|ed)?|w|SS[ERT]|MSE|sigma": (
                f"Each row has a weight, w. The weights are {printable(str(fit.weights))}."
            ),
            r"SSE|RSS": "SSE is the sum over the rows of w times (observed minus fitted) squared.",
            r"SST": "SST is the response's total weighted variation, before any predictor is used.",
            r"sigma": "sigma is the standard deviation of the error in a row whose weight is 1.",
            r"MSE": "MSE, the mean square error, estimates the error variance at a weight of 1.",
            r"X'WX|X'Wy|y'Wy": (
                "With X for the model's columns and y for the response, X'WX, X'Wy and y'Wy hold "
                "their products, pair by pair, times w and summed over the rows."
            ),
        }
    if fit.robust:
        errors = "errors" if fit._w is None else "errors, once each is multiplied by sqrt(w)"
        own[r"sigma"] = f"sigma^2 is an average of the variances of the {errors}."
        own[r"MSE"] = f"MSE, the mean square error, estimates an average variance of the {errors}."
    return own


def the_sandwich(fit: Fit) -> Iterator[Block]:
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
    yield Paragraph(
        with_w(fit, "The filling is like X'X, but each row's part is multiplied by its guess. ")
        + "The sandwich, V, estimates the covariance matrix of b."
    )
    columns, MSE = fit._solution.kept[:SHOWN], convert(fit._solution.MSE, "decimal")
    names, hidden = [fit.names[j] for j in columns], fit.rank - len(columns)
    F = filling(fit).rows  # in units of MSE
    inside = [[MSE * tidy(F[i][j], (F[i][i] * F[j][j]).sqrt()) for j in columns] for i in columns]
    yield matrix("The filling", names, inside, DIGITS + 1, hidden)
    C: Number = symbol("C")
    middle: Number = name("filling")
    in_symbols: Number = robust.sandwich(C, middle)
    yield Equation(symbol("V"), in_symbols)
    V = [
        [in_full(fit, fit._solution.unscaled_covariance.rows[i][j]) for j in columns]
        for i in columns
    ]
    yield matrix("V", names, V, DIGITS + 1, hidden)


def in_full(fit: Fit, value: Number) -> Number:
    """The fit keeps its sandwich in units of MSE."""
    return convert(fit._solution.MSE, "decimal") * convert(value, "decimal")


def _first_guess(fit: Fit) -> Iterator[Block]:
    def hc1_with_k(e: Number, n: Number, k: Number) -> Number:
        return robust.hc1(e, n, k - 1)

    e = Given(symbol("e"), fit._influence.residuals.take([0]).values("decimal")[0])
    if fit._w is not None:
        given = [
            Given(name("residual"), e.value),
            Given(W, fit._w.take([0]).values("decimal")[0]),
        ]
        e = Given(e.written, weighted_residual(e.value, given[1].value))
        yield worked(e.written, weighted_residual, *given, result=e.value)
    formula: Callable[..., Number] = robust.hc0
    given = [e]
    if fit.robust == "HC1":
        formula = robust.hc1 if fit.has_intercept else hc1_with_k
        count = (
            Given(symbol("p"), fit._solution.p)
            if fit.has_intercept
            else Given(symbol("k"), fit.rank)
        )
        given += [Given(symbol("n"), fit.n), count]
    elif fit.robust in BY_LEVERAGE:
        formula = BY_LEVERAGE[fit.robust]
        given.append(Given(symbol("h"), convert(fit._influence.leverages()[0], "decimal")))
    yield worked(name("guess"), formula, *given, result=formula(*(each.value for each in given)))


def wald_f(fit: Fit, df: Given, reduced: str) -> Iterator[Block]:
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
