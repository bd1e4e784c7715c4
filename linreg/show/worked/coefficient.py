"""Where did this coefficient come from, and why is it not the simple slope?"""

from collections.abc import Iterator

from linreg.core.any_number import Number, sqrt
from linreg.core.partial import total_effect
from linreg.core.sums import simple_slope
from linreg.core.uncertainty import variance_inflation
from linreg.model.fit import Fit
from linreg.model.notes import stand_ins
from linreg.model.partial_regression import Effects, moves_alone
from linreg.model.submodels import parts_of_interactions
from linreg.precision.arithmetic import evaluate
from linreg.render.blocks import Block, Grid, Heading, Paragraph
from linreg.render.math import name
from linreg.render.numbers import rounded
from linreg.show.worked.equations import LISTED, SHOWN, Given, b, defined, more, spoken, worked
from linreg.show.worked.interpretation import NO_CAUSES, meaning
from linreg.show.worked.overall import in_proportion
from linreg.show.worked.setting_up import assumed
from linreg.show.worked.uncertainty import the_tests

PRODUCTS, SQUARES = name("sum of products"), name("sum of squares")
UNEXPLAINED = name("residual sum of squares")


def one_coefficient(fit: Fit, j: int) -> Iterator[Block]:
    column, y = fit.names[j], fit.response
    yield Paragraph(meaning(fit, j))
    if not defined(fit.coefficients[column]):
        return
    if fit._solution.sums.n is None and not fit._design.recipes[j]:
        yield Paragraph(
            "It is the mean of the response, less each slope times the mean of its column. Its "
            "test needs n, which was not given with the sums."
        )
        return
    x = Effects(fit, j)
    yield from in_proportion(fit)
    if fit.weights is not None:
        yield Paragraph("Every regression, sum, mean and correlation below is weighted.")

    yield Heading("Residuals on residuals")
    if fit.rank > 1:
        kept = " that were kept" if fit._solution.aliased else ""
        origin = "" if x.about_mean else ", through the origin"
        yield Paragraph(
            f"Regress {column} on the other columns{kept}, and keep the residuals. Do the same for "
            f"{y}. The coefficient is the slope of the second residuals on the first{origin}."
        )
    else:
        yield Paragraph(f"No other column is fitted, so we use this one and {y} as they are.")
    given = Given(PRODUCTS, x.b * x.unexplained), Given(UNEXPLAINED, x.unexplained)
    yield worked(b(column), simple_slope, *given, result=x.b)

    if j in _columns_within_interactions(fit):
        yield Paragraph(
            f"{column} is also part of an interaction, so it does not stand alone. Its value and "
            "its test apply only where the rest of that is 0, or at its baseline. Keep it for as "
            "long as you keep the interaction, whatever its test says."
        )
    elif x.slopes and moves_alone(fit, j):
        yield Heading("Total and partial")
        yield from _total(fit, x)
        yield Heading("What correlation costs")
        yield from _inflation(fit, column, x)
    yield Heading("Test and interval")
    yield from the_tests(fit, [j])
    if fit.sigma > 0:
        yield Paragraph(assumed(fit))
    if fit._design.recipes[j]:
        yield Paragraph(NO_CAUSES)


def _columns_within_interactions(fit: Fit) -> set[int]:
    terms = fit._design.terms
    return {j for term in parts_of_interactions(terms) for j in terms[term]}


def _total(fit: Fit, x: Effects) -> Iterator[Block]:
    column, estimates = fit.names[x.j], fit._solution.b
    alone = "with only an intercept beside it" if x.about_mean else "alone, through the origin"
    yield Paragraph(
        f"That is the partial effect of {column}. Its total effect is its slope {alone}."
    )
    given = Given(PRODUCTS, x.Sxy), Given(SQUARES, x.Sxx)
    yield worked(name("total"), simple_slope, *given, result=x.total)
    if not any(x.slopes.values()):
        yield Paragraph(f"Every other column has a slope of 0 on {column}, so the two are equal.")
        return
    yield Paragraph(
        f"Another column that has a slope on {column} brings its own coefficient along. The total "
        "is the partial effect plus those parts." + more(len(x.slopes), LISTED, "column")
    )
    rows = []
    for k in list(x.slopes)[:LISTED]:
        rows.append([fit.names[k], *map(spoken, (estimates[k], x.slopes[k], x.through[k]))])
    yield Grid(["", "its coefficient", f"its slope on {column}", "product"], rows)
    if len(x.slopes) <= SHOWN:
        others = Given([b(fit.names[k]) for k in x.slopes], [estimates[k] for k in x.slopes])
        slopes = Given([name("slope") for _ in x.slopes], list(x.slopes.values()))
        own = Given(b(column), x.b)
        yield worked(name("total"), total_effect, own, others, slopes, result=x.total)
    if _opposite(x.total, x.b):
        largest = max(x.through, key=lambda k: x.through[k] / x.total)
        yield Paragraph(
            f"The sign changes, from a total of {spoken(x.total)} to a partial effect of "
            f"{spoken(x.b)}, because the parts that come through the other columns outweigh it. "
            f"The largest in that direction is through {fit.names[largest]}: "
            f"{spoken(x.through[largest])}."
        )
    if len(x.slopes) > 1:
        yield from _leaving_out(fit, x)


def _leaving_out(fit: Fit, x: Effects) -> Iterator[Block]:
    column, needed = fit.names[x.j], _columns_within_interactions(fit)
    # Half a term cannot be left out, and a column with a stand-in would only be replaced.
    whole = [columns[0] for columns in fit._design.terms.values() if len(columns) == 1]
    others = [k for k in whole if k in x.slopes and k not in needed]
    others = [k for k in others if not stand_ins(fit._solution, k)]
    if not others:
        return
    without = {k: x.without(k) for k in others[:LISTED]}
    title = f"The coefficient of {column} when one other column is left out."
    rows = [[fit.names[k], spoken(value)] for k, value in without.items()]
    yield Grid(["left out", "coefficient"], rows, title + more(len(others), LISTED, "row"))
    for k in [k for k in without if _opposite(without[k], x.b)][:3]:
        other, slope = fit.names[k], x.slope_among_rest(k)
        yield Paragraph(
            f"The sign depends on {other}. Without it, {column} is {spoken(without[k])}; with it, "
            f"{spoken(x.b)}. After allowing for the remaining columns, {other} is "
            f"{spoken(abs(slope))} {'lower' if slope < 0 else 'higher'} for each unit of {column}. "
            f"A model that lacks {other} credits that part to {column}."
        )
        yield worked(
            name(f"without {other}"),
            total_effect,
            Given(b(column), x.b),
            Given([b(other)], [fit._solution.b[k]]),
            Given([name("slope")], [slope]),
            result=without[k],
        )


def _inflation(fit: Fit, column: str, x: Effects) -> Iterator[Block]:
    vif, unrelated = name("VIF"), "uncorrelated with"
    text = (
        f"The VIF, or variance inflation factor, compares the sum of squares of {column} with the "
        "part of it that the other columns leave."
    )
    if not x.about_mean:
        vif, unrelated = name("uncentred VIF"), "orthogonal to"
        text += " With no intercept it is uncentred: the sums are about 0, not about the mean."
    yield Paragraph(text)
    given = Given(SQUARES, x.Sxx), Given(UNEXPLAINED, x.unexplained)
    yield worked(vif, variance_inflation, *given, result=x.vif)
    if fit.robust:
        yield Paragraph(
            "That describes the columns. It does not say how much a robust standard error is "
            "inflated, since that also depends on which rows have the large errors."
        )
        return
    if not any(x.slopes.values()):
        yield Paragraph(f"{column} is {unrelated} the other columns, so there is no cost.")
        return
    inflation = evaluate(sqrt, x.vif)
    yield worked(name("inflation"), sqrt, Given(vif, x.vif), result=inflation)
    yield Paragraph(
        f"Only the residuals of {column} tell us about its coefficient. So the standard error is "
        f"{rounded(float(inflation), 4)} times what it would be, for the same scatter, if "
        f"{column} were {unrelated} the other columns."
    )


def _opposite(first: Number, second: Number) -> bool:
    return bool(first < 0 < second or second < 0 < first)
