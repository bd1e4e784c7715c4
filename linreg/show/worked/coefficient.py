"""Where did this coefficient come from, and why is it not the simple slope?"""

from collections.abc import Iterator

from linreg.model.fit import Fit
from linreg.model.partial import Partial, partial_regression
from linreg.render.blocks import Block, Grid, Heading, Paragraph
from linreg.render.math import name, root
from linreg.render.numbers import rounded
from linreg.show.worked.board import LISTED, SHOWN, b, defined, more, total, worked
from linreg.show.worked.meaning import NO_CAUSES, meaning
from linreg.show.worked.overall import why_not
from linreg.show.worked.uncertainty import one_test


def one_coefficient(fit: Fit, j: int) -> Iterator[Block]:
    column, y = fit.names[j], fit.design.response
    yield Paragraph(meaning(fit, j))
    if not defined(fit.coefficients[column]):
        return
    x = partial_regression(fit, column)

    yield Heading("Residuals on residuals")
    yield Paragraph(
        f"Regress {column} on the other columns, and keep the residuals. Do the same for {y}. The "
        "coefficient is the slope of the second residuals on the first (slide 8)."
        if x.others
        else f"There is no other column to remove, so this is the slope of {y} on {column}."
    )
    formula = name("sum of products") / name("leftover sum of squares")
    yield worked(b(column), formula, lambda n: n(x.product) / n(x.leftover), x.partial)

    if x.through and fit.design.recipes[j]:
        yield Heading("Total and partial")
        yield from _total(fit, x)
        yield Heading("What correlation costs")
        yield from _inflation(x)
    yield Heading("Test and interval")
    yield from one_test(fit, j) if defined(fit.sigma) else [Paragraph(f"None. {why_not(fit)}")]
    yield Paragraph(NO_CAUSES)


def _total(fit: Fit, x: Partial) -> Iterator[Block]:
    coefficients = fit.solution.b
    alone = "with only an intercept beside it" if x.about_mean else "alone, through the origin"
    yield Paragraph(f"The total effect of slide 7 is the slope on {x.name} {alone}.")
    formula = name("sum of products") / name("sum of squares")
    yield worked(name("total"), formula, lambda n: n(x.sxy) / n(x.sxx), x.total)
    yield Paragraph(
        f"Rows with more {x.name} also differ in the other columns, and each of those brings its "
        "own coefficient along. The total is the partial effect plus those parts."
        + more(len(x.slopes), LISTED, "columns")
    )
    rows = [
        [fit.names[k], *map(rounded, (coefficients[k], slope, x.through[fit.names[k]]))]
        for k, slope in x.slopes.items()
    ]
    yield Grid(["", "its coefficient", f"its slope on {x.name}", "product"], rows[:LISTED])
    if len(x.slopes) <= SHOWN:
        yield worked(
            name("total"),
            b(x.name) + name("sum")(name("coefficient") * name("slope")),
            lambda n: total(
                [n(x.partial), *(n(coefficients[k]) * n(s) for k, s in x.slopes.items())]
            ),
            x.total,
        )
    if x.total < 0 < x.partial or x.partial < 0 < x.total:
        largest = (min if x.total < 0 else max)(x.through, key=x.through.__getitem__)
        yield Paragraph(
            f"The sign changes, from a total of {rounded(x.total)} to a partial effect of "
            f"{rounded(x.partial)}, because the parts that come through the other columns "
            f"outweigh it. The largest is through {largest}: {rounded(x.through[largest])}."
        )
    if len(x.slopes) > 1:
        yield from _leaving_out(fit, x)


def _leaving_out(fit: Fit, x: Partial) -> Iterator[Block]:
    without = x.without()
    rows = [[other, rounded(value)] for other, value in without.items()]
    title = f"The coefficient of {x.name} when one other column is left out."
    yield Grid(["left out", "coefficient"], rows[:LISTED], title + more(len(rows), LISTED, "rows"))
    flips = [k for k, value in without.items() if value < 0 < x.partial or x.partial < 0 < value]
    for other in flips[:3]:
        slope = x.carried[fit.position(other)]
        yield Paragraph(
            f"The sign depends on {other}. Without it, {x.name} is {rounded(without[other])}; with "
            f"it, {rounded(x.partial)}. After allowing for the remaining columns, {other} is "
            f"{rounded(abs(slope))} {'lower' if slope < 0 else 'higher'} for each unit of {x.name}. "
            f"A model that lacks {other} credits that part to {x.name}."
        )
        yield worked(
            name(f"without {other}"),
            b(x.name) + b(other) * name("slope"),
            lambda n, other=other, slope=slope: (
                n(x.partial) + n(fit.coefficients[other]) * n(slope)
            ),  # type: ignore[misc]
            without[other],
        )


def _inflation(x: Partial) -> Iterator[Block]:
    formula = name("sum of squares") / name("leftover sum of squares")
    yield worked(name("VIF"), formula, lambda n: n(x.sxx) / n(x.leftover), x.vif)
    yield worked(name("inflation"), root(name("VIF")), lambda n: root(n(x.vif)), x.inflation)
    yield Paragraph(
        f"Only the leftover part of {x.name} tells us about its coefficient. So the standard error "
        f"is {rounded(x.inflation, 4)} times what it would be, for the same sigma, if {x.name} were "
        "uncorrelated with the other columns (slide 11)."
    )
