"""The model, its assumptions and its design matrix."""

from collections.abc import Iterator

from linreg.errors import counted, listing
from linreg.formula.design import Design
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.render.numbers import rounded
from linreg.show.worked.equations import SHOWN, abridged_sum, omitted
from linreg.show.worked.weights import weighted


def assumptions_in_brief(fit: Fit) -> str:
    """What the fit's tests and intervals assume, in two or three sentences."""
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


def explain_model(fit: Fit) -> Iterator[Block]:
    """Show the model's equation, its assumptions and its design matrix."""
    terms = []
    for j, column in enumerate(fit.names):
        beta = symbol("beta")[column]
        # A recipe lists a column's variables. The intercept has none, so its beta stands alone.
        terms.append(beta * name(column) if fit._design.recipes[j] else beta)
    yield Equation(name(fit.response), abridged_sum(terms) + name("error"))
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
        return
    yield _design_matrix(fit)
    if fit._design.levels:
        yield _dummies(fit._design)


def possible_bias(fit: Fit) -> str:
    """Why b need not be right on average even if the model is right, or "" if it is."""
    if fit._design.weights_use_response:
        return "the weights are made from the response"
    if fit._design.subset_uses_response:
        return "the rows were chosen by their response"
    return "a search chose the terms" if fit._search else ""


def _assumptions(fit: Fit) -> Iterator[Block]:
    """List the assumptions, and say which results need each."""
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


def _design_matrix(fit: Fit) -> Grid:
    """The first rows and columns of X, with y and any weights beside them."""
    names, columns = [*fit.names[:SHOWN], fit.response], [*fit._sample.X[:SHOWN], fit._sample.y]
    if fit._w is not None:
        names, columns = [*names, "weight"], [*columns, fit._w]
    rows = []
    for i, row_name in enumerate(fit.row_names[:SHOWN]):
        values = [column.take([i]).values(fit.arithmetic)[0] for column in columns]
        rows.append([row_name, *(rounded(value, 15) for value in values)])
    title = "The design matrix X, which has a column for each coefficient, with y beside it."
    title += omitted(fit.n, SHOWN, "row") + omitted(len(fit.names), SHOWN, "column")
    return Grid(["", *names], rows, title)


def _dummies(design: Design) -> Paragraph:
    """Each factor's levels and baseline."""
    baselines, lines = design.baselines(), []
    for factor, levels in list(design.levels.items())[:SHOWN]:
        which = f"Its baseline is {levels[0]}." if factor in baselines else "None is left out."
        lines.append(f"{factor} has the levels {listing(levels)}. {which}")
    text = (
        "Groups enter as dummies. That of the first level, the baseline, is left out wherever "
        "the dummies would add up to something that the model already has."
    )
    return Paragraph(text + omitted(len(design.levels), SHOWN, "factor"), *lines)
