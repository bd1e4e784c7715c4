"""The model, its assumptions, its design matrix, and the sums of products."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import mul

from linreg.core.any_number import Vector
from linreg.core.sums import corrected_sum
from linreg.errors import counted, listing
from linreg.model.fit import Fit
from linreg.precision.arithmetic import convert
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.render.numbers import rounded
from linreg.show.summary import baselines
from linreg.show.worked.equations import (
    DOTS,
    SHOWN,
    Given,
    answer,
    matrix,
    more,
    shortened,
    shown,
    total,
    worked,
)
from linreg.show.worked.unequal import row_sum, total_weight, weighted, with_w


def assumed(fit: Fit) -> str:
    text = (
        "Tests and intervals assume that the mean of the response is linear in the columns, and "
        "that the errors are independent"
    )
    if fit.robust:
        return (
            f"{text}. They use robust standard errors, {fit.robust}, so the variances may be "
            "anything. They are approximate, and need many rows, with none that dominates the fit."
        )
    variance = " and of one variance"
    if fit._w is not None:
        variance = ", with variances in proportion to 1 / w for weights that are known"
    return f"{text}{variance}. They are exact if the errors are also normal."


def the_model(fit: Fit) -> Iterator[Block]:
    terms = []
    for j, column in enumerate(fit.names):
        beta = symbol("beta")[column]
        terms.append(beta * name(column) if fit._design.recipes[j] else beta)
    yield Equation(name(fit.response), shortened(terms) + name("error"))
    yield Paragraph(
        f"We never see the {counted(len(terms), 'true coefficient')}, beta. Our estimates, b, are "
        "the numbers that make SSE as small as it can be. "
        f"That is {weighted(fit, 'least squares')}."
    )
    if fit._solution.aliased:
        yield Paragraph(
            "With an aliased column, many choices of b tie for that. We take the one that leaves "
            "such columns out, and solve with the rest of X."
        )
    yield from _assumptions(fit)
    if not fit._design.has_rows:
        yield Paragraph(
            "No rows were given. The sums give the fit, but cannot check its assumptions."
        )
    else:
        yield from _design_matrix(fit)


def possible_bias(fit: Fit) -> str:
    """Why b need not be right on average even if the model is right, or "" if it is."""
    if fit._design.weights_use_response:
        return "the weights are made from the response"
    if fit._design.subset_uses_response:
        return "the rows were chosen by their response"
    return "a search chose the terms" if fit._search else ""


def _assumptions(fit: Fit) -> Iterator[Block]:
    unbiased = f"{'the fitted values are' if fit._solution.aliased else 'b is'} right on average"
    if cause := possible_bias(fit):
        unbiased = f"b may still be biased, since {cause}"
    first_two = (
        "(1) The mean of the response is linear in the columns.",
        "(2) The errors are independent. Judge that by how the data was gathered.",
    )
    if fit.robust:
        yield Paragraph("The model makes two assumptions.", *first_two)
        yield Paragraph(
            f"Finding b needs neither. With the first, {unbiased}. Robust "
            "standard errors need both, but the errors may have any variances, and need not be "
            "normal. The price is that tests and intervals are only approximate. They need many "
            "rows, and none that dominates the fit."
        )
        return
    third = "(3) The errors have one variance, sigma^2."
    if fit._w is not None:
        third = "(3) A row's error has the variance sigma^2 / w, and its weight w is known."
    yield Paragraph(
        "The model makes four assumptions.", *first_two, third, "(4) The errors are normal."
    )
    if fit._design.has_rows and fit._solution.SSE and fit._design.terms:
        yield Paragraph(
            'Plots of the residuals can show a failure: plot(fit, "residuals") for (1), '
            '"scale-location" for (3) and "qq" for (4).'
        )
    yield Paragraph(
        f"Finding b needs none of the four. With the first, {unbiased}. Standard "
        "errors need the first three, and exact tests and intervals need all four. With many rows, "
        "and none that dominates the fit, they are about right without the fourth. But an "
        "interval for a single new row needs it however many rows there are."
    )


def _design_matrix(fit: Fit) -> Iterator[Block]:
    first = range(min(fit.n, SHOWN))
    beside = [(fit.response, fit._sample.y)] + ([] if fit._w is None else [("weight", fit._w)])
    columns = [c.take(first).values(fit.arithmetic) for c in fit._sample.X[:SHOWN]]
    columns += [c.take(first).values(fit.arithmetic) for _, c in beside]
    names = fit.row_names
    rows = [[names[i], *(_as_typed(column[i]) for column in columns)] for i in first]
    title = "The design matrix X, which has a column for each coefficient, with y beside it."
    title += more(fit.n, SHOWN, "row") + more(len(fit.names), SHOWN, "column")
    yield Grid(["", *fit.names[:SHOWN], *(label for label, _ in beside)], rows, title)

    if fit._design.levels:
        baseline, lines = baselines(fit), []
        for factor, levels in list(fit._design.levels.items())[:SHOWN]:
            which = (
                f"Its baseline is {baseline[factor]}."
                if factor in baseline
                else "None is left out."
            )
            lines.append(f"{factor} has the levels {listing(levels)}. {which}")
        yield Paragraph(
            "Groups enter as dummies. That of the first level, the baseline, is left out wherever "
            "the dummies would add up to something that the model already has."
            + more(len(fit._design.levels), SHOWN, "factor"),
            *lines,
        )


def _as_typed(value: float) -> str:
    return rounded(value, 15)


def has_raw_sums(fit: Fit) -> bool:
    """With an intercept, we start from the corrected sums if those are what was given."""
    return not (fit._solution.sums.given_corrected and fit.has_intercept)


def labels(fit: Fit, columns: Sequence[int]) -> list[str]:
    """The names of these columns of X, and then of y."""
    return [*(fit.names[j] for j in columns), fit.response]


def bordered(fit: Fit, columns: Sequence[int]) -> list[Vector]:
    """X'X for these columns, bordered by X'y and y'y."""
    order = [*columns, len(fit.names)]
    return [[fit._solution.products[i][j] for j in order] for i in order]


def sums_table(
    title: str, fit: Fit, columns: Sequence[int], rows: list[Vector], digits: int, hidden: int
) -> Grid:
    """Sums of products of these columns and y."""
    rows = [list(row) for row in rows]
    if not fit._solution.sums.has_yty:
        rows[-1][-1] = math.nan
    return matrix(title, labels(fit, columns), rows, digits, hidden)


def the_sums(fit: Fit, digits: int) -> Iterator[Block]:
    sums, intercept = fit._solution.sums, fit.has_intercept
    columns = range(min(len(fit.names), SHOWN))
    hidden, j = len(fit.names) - len(columns), min(1 if intercept else 0, len(columns) - 1)
    raw = bordered(fit, columns)
    x, y = name(fit.names[j]), name(fit.response)
    if has_raw_sums(fit):
        yield Paragraph(
            with_w(fit, "SSE is smallest when X'X b = X'y. These are the normal equations.")
        )
        if fit._design.has_rows:
            first = range(fit.n if fit.n <= SHOWN else 3)
            factors = [
                c.take(first) for c in (fit._w, fit._sample.X[j], fit._sample.y) if c is not None
            ]
            rows = zip(*(c.values(fit.arithmetic) for c in factors), strict=True)
            products = [reduce(mul, [shown(value, digits + 6) for value in row]) for row in rows]
            rest = [DOTS] if fit.n > SHOWN else []
            result = [shown(raw[j][-1], digits), *answer(raw[j][-1])[1:]]
            yield Equation(row_sum(fit, x, y), total(products + rest), *result)
        title = with_w(fit, "X'X, bordered by X'y and y'y")
        yield sums_table(title, fit, columns, raw, digits, hidden)
    if not intercept:
        yield Paragraph("With no intercept, the sums are used as they are, not about the means.")
        return

    S = corrected(fit, columns[1:])
    if has_raw_sums(fit) and j:
        yield Paragraph(
            "The corrected sums of squares and products, S, are taken about the "
            f"{weighted(fit, 'means')}."
        )
        yield worked(
            symbol("S")[f"{fit.names[j]}, {fit.response}"],
            corrected_sum,
            Given(row_sum(fit, x, y), raw[j][-1]),
            Given(row_sum(fit, x), raw[0][j]),
            Given(row_sum(fit, y), raw[0][-1]),
            total_weight(fit),
            result=S[0][-1],
        )
    elif not sums.has_scale:
        yield Paragraph(
            "Covariances are corrected sums of products divided by n - 1. That factor cancels in "
            "the equations for the slopes, so the covariances serve as the corrected sums, S. "
            "Every sum of squares that comes from them is divided by n - 1 too."
        )
    else:
        yield Paragraph("We work from S, the corrected sums: those taken about the means.")
    yield sums_table("S", fit, columns[1:], S, digits, hidden)


def corrected(fit: Fit, columns: Sequence[int]) -> list[Vector]:
    """S for these columns and y."""
    order = [*columns, len(fit.names)]
    return [
        [convert(fit._solution.sums.about_means(i, j), fit.arithmetic) for j in order]
        for i in order
    ]
