"""The sums of squares and products: raw, as in X'X, and corrected, as in S.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

X'X is the table of sums of products of each pair of columns, X'y has those of each column with y,
and y'y is the sum of y^2. Corrected sums are taken about the means.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import mul

from linreg.core.any_number import Number, Vector
from linreg.core.sums import corrected_sum
from linreg.model.fit import Fit
from linreg.precision.arithmetic import convert
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.show.worked.equations import (
    DOTS,
    SHOWN,
    Given,
    answer,
    as_math,
    matrix_grid,
    total,
    worked,
)
from linreg.show.worked.weights import row_sum, total_weight, weighted, weighted_notation


def explain_sums(fit: Fit, digits: int) -> Iterator[Block]:
    """Show the raw and the corrected sums of products, with one entry of each worked out."""
    columns = range(min(len(fit.names), SHOWN))
    hidden = len(fit.names) - len(columns)
    j = 1 if fit.has_intercept and len(columns) > 1 else 0  # the column in the examples
    raw = raw_sums(fit, columns)
    if has_raw_sums(fit):
        text = "SSE is smallest when X'X b = X'y. These are the normal equations."
        yield Paragraph(weighted_notation(fit, text))
        if fit._design.has_rows:
            yield _sum_over_rows(fit, j, raw[j][-1], digits)
        title = weighted_notation(fit, "X'X, bordered by X'y and y'y")
        yield sums_table(title, fit, columns, raw, digits, hidden)
    if not fit.has_intercept:
        yield Paragraph("With no intercept, the sums are used as they are, not about the means.")
        return

    S = corrected_sums(fit, columns[1:])
    if has_raw_sums(fit) and j > 0:
        yield Paragraph(
            "The corrected sums of squares and products, S, are taken about the "
            f"{weighted(fit, 'means')}."
        )
        x, y = name(fit.names[j]), name(fit.response)
        products = Given(row_sum(fit, x, y), raw[j][-1])
        totals = Given(row_sum(fit, x), raw[0][j]), Given(row_sum(fit, y), raw[0][-1])
        Sxy = symbol("S")[f"{fit.names[j]}, {fit.response}"]
        yield worked(Sxy, corrected_sum, products, *totals, total_weight(fit), result=S[0][-1])
    elif not fit._solution.sums.has_scale:
        yield Paragraph(
            "Covariances are corrected sums of products divided by n - 1. That factor cancels in "
            "the equations for the slopes, so the covariances serve as the corrected sums, S. "
            "Every sum of squares that comes from them is divided by n - 1 too."
        )
    else:
        yield Paragraph("We work from S, the corrected sums: those taken about the means.")
    yield sums_table("S", fit, columns[1:], S, digits, hidden)


def _sum_over_rows(fit: Fit, j: int, result: Number, digits: int) -> Equation:
    """An equation for the sum of column j times y, with the first rows' products written out.

    `result` is the whole sum, which is printed with so many `digits`.
    """
    first = range(fit.n if fit.n <= SHOWN else 3)
    factors = [c for c in (fit._w, fit._sample.X[j], fit._sample.y) if c is not None]
    rows = zip(*(c.take(first).values(fit.arithmetic) for c in factors), strict=True)
    # Each row's w * x * y, or x * y with no weights.
    products = [reduce(mul, [as_math(value, digits + 6) for value in row]) for row in rows]
    if fit.n > SHOWN:
        products.append(DOTS)
    left = row_sum(fit, name(fit.names[j]), name(fit.response))
    # answer(result)[1:] is the decimal that follows a fraction, and is otherwise empty.
    return Equation(left, total(products), as_math(result, digits), *answer(result)[1:])


def has_raw_sums(fit: Fit) -> bool:
    """Does the work start from X'X? It starts from S if S was given and there is an intercept."""
    return not (fit._solution.sums.given_corrected and fit.has_intercept)


def labels(fit: Fit, columns: Sequence[int]) -> list[str]:
    """The names of these columns of X, and then of y."""
    return [*(fit.names[j] for j in columns), fit.response]


def raw_sums(fit: Fit, columns: Sequence[int]) -> list[Vector]:
    """The sums of products of each pair of these columns and y, with y in the last place."""
    order = [*columns, len(fit.names)]
    return [[fit._solution.products[i][j] for j in order] for i in order]


def corrected_sums(fit: Fit, columns: Sequence[int]) -> list[Vector]:
    """S, the sums of products about the means, for these columns and y."""
    sums, order = fit._solution.sums, [*columns, len(fit.names)]
    return [[convert(sums.about_means(i, j), fit.arithmetic) for j in order] for i in order]


def sums_table(
    title: str, fit: Fit, columns: Sequence[int], rows: list[Vector], digits: int, hidden: int
) -> Grid:
    """A table of the sums of products of these columns and y, with ? for an unknown y'y.

    `rows` holds the sums, and `hidden` counts the further columns that are not shown.
    """
    rows = [list(row) for row in rows]
    if not fit._solution.sums.has_yty:
        rows[-1][-1] = math.nan
    return matrix_grid(title, labels(fit, columns), rows, digits, hidden)
