"""Steps 1 and 2: the model, its design matrix, and the sums of products."""

from collections.abc import Iterator

from linreg.algebra.elimination import Step
from linreg.errors import counted, listing
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import name, symbol
from linreg.render.numbers import rounded
from linreg.show.summary import baselines
from linreg.show.worked.board import (
    DOTS,
    SHOWN,
    b,
    labels,
    matrix,
    more,
    shortened,
    shown,
    total,
    visible,
    worked,
)


def the_model(fit: Fit) -> Iterator[Block]:
    design, response = fit.design, fit.design.response
    pairs = zip(fit.names, design.recipes, strict=True)
    terms = [b(column) * name(column) if recipe else b(column) for column, recipe in pairs]
    yield Equation(name(response), shortened(terms) + name("error"))
    yield Paragraph(
        f"We look for the {counted(len(terms), 'coefficient')} b with the smallest SSE, the sum of "
        "the squared errors. In matrix form the model is y = X b + error, and X has a column for "
        "each coefficient."
        + (
            " The intercept's is all ones."
            if design.formula.intercept
            else " There is no intercept."
        )
    )
    if design.sample is None:
        yield Paragraph("No rows were given, only sums of products, and the fit needs no more.")
        return

    which, columns = visible(fit), [*design.sample.X, design.sample.y]
    rows = (
        [label, *(rounded(columns[j].take([i]).values(fit.arithmetic)[0], 15) for j in which)]
        for i, label in enumerate(design.sample.row_names[:SHOWN])
    )
    left_out = more(fit.n, SHOWN, "rows") + more(len(terms), SHOWN, "columns")
    yield Grid(["", *(labels(fit)[j] for j in which)], rows, f"X, with y beside it.{left_out}")

    baseline = baselines(fit)
    for factor, levels in list(design.levels.items())[:SHOWN]:
        yield Paragraph(
            f"{factor} has the levels {listing(levels)}. A level's column is 1 in that level's "
            "rows and 0 elsewhere, and an interaction multiplies such columns. "
            + (
                f"The baseline is {baseline[factor]}. Its column is dropped wherever the levels' "
                "columns would add up to something that the model already has."
                if factor in baseline
                else "Every level keeps its column, so there is no baseline."
            )
        )
    if left_out := more(len(design.levels), SHOWN, "factors"):
        yield Paragraph(left_out.strip())


def has_raw_sums(fit: Fit) -> bool:
    """Covariances alone do not give X'X."""
    return fit.design.sums.has_means and fit.design.sums.n is not None


def the_sums(fit: Fit, first_step: Step, digits: int) -> Iterator[Block]:
    raw, names = fit.solution.products, labels(fit)
    intercept, last = fit.design.formula.intercept, len(fit.names)
    j = min(intercept, last - 1)  # the column for the examples
    x, y = name(names[j]), name(names[last])
    if has_raw_sums(fit):
        yield Paragraph(
            "SSE is smallest when X'X b = X'y: the normal equations. Each entry of X'X and X'y is "
            "the product of two columns, summed over the rows."
        )
        if sample := fit.design.sample:
            first = range(fit.n if fit.n <= SHOWN else 3)
            xs, ys = (c.take(first).values(fit.arithmetic) for c in (sample.X[j], sample.y))
            pairs = zip(xs, ys, strict=True)
            products = [shown(u, digits + 6) * shown(v, digits + 6) for u, v in pairs]
            rest = [DOTS] if fit.n > SHOWN else []
            yield Equation(name("sum")(x * y), total(products + rest), shown(raw[j][last], digits))
        yield matrix("X'X, bordered by X'y and y'y", fit, raw, visible(fit), digits)
    if not intercept:
        yield Paragraph("With no intercept, the sums are used as they are, not about the means.")
        return

    corrected = first_step.rows  # eliminating the ones subtracts the means
    if has_raw_sums(fit):
        j = max(j, 1)
        x = name(names[j])
        yield Paragraph("The corrected sums of squares and products, S, are taken about the means.")
        yield worked(
            symbol("S")[f"{names[j]}, {names[last]}"],
            name("sum")(x * y) - name("sum")(x) * name("sum")(y) / symbol("n"),
            lambda n: n(raw[j][last]) - n(raw[0][j]) * n(raw[0][last]) / n(fit.n),
            corrected[j][last],
        )
    elif fit.design.sums.n is None:
        yield Paragraph(
            "Covariances are corrected sums of products divided by n - 1. That factor cancels in "
            "the equations for the slopes, so the covariances serve as S (slide 6)."
        )
    else:
        yield Paragraph("The corrected sums of products, S, are the covariances times n - 1.")
    yield matrix("S", fit, corrected, visible(fit, 1), digits)
