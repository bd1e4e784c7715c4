"""One coefficient in full: where it comes from, and why it is not the simple slope.

Wherever a function takes `x`, that is Effects(fit, j): the figures for the coefficient's column.
x.b is the coefficient, or partial effect, and x.total is the simple slope of y on this column. For
each other column k, x.slopes[k] is its slope on this one, and x.through[k] is that slope times k's
coefficient. x.unexplained is this column's residual sum of squares, after a fit on the others.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.
"""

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
from linreg.show.worked.equations import LISTED, SHOWN, Given, as_text, b, defined, omitted, worked
from linreg.show.worked.fit_statistics import note_if_no_n
from linreg.show.worked.interpretation import NO_CAUSES, meaning
from linreg.show.worked.model import assumptions_in_brief
from linreg.show.worked.t_tests import explain_t_tests

PRODUCTS, SQUARES = name("sum of products"), name("sum of squares")
UNEXPLAINED = name("residual sum of squares")


def explain_coefficient(fit: Fit, j: int) -> Iterator[Block]:
    """Interpret coefficient j, work it out, compare it with the simple slope, and test it."""
    column = fit.names[j]
    yield Paragraph(meaning(fit, j))
    if not defined(fit.coefficients[column]):
        return
    if fit._solution.sums.n is None and not fit._design.recipes[j]:  # j is the intercept
        yield Paragraph(
            "It is the mean of the response, less each slope times the mean of its column. Its "
            "test needs n, which was not given with the sums."
        )
        return
    x = Effects(fit, j)
    yield from note_if_no_n(fit)
    if fit.weights is not None:
        yield Paragraph("Every regression, sum, mean and correlation below is weighted.")

    yield from _residuals_on_residuals(fit, x)
    if j in _columns_within_interactions(fit):
        yield Paragraph(
            f"{column} is also part of an interaction, so it does not stand alone. Its value and "
            "its test apply only where the rest of that is 0, or at its baseline. Keep it for as "
            "long as you keep the interaction, whatever its test says."
        )
    elif x.slopes and moves_alone(fit, j):
        yield Heading("Total and partial")
        yield from _total_and_partial(fit, x)
        yield Heading("What correlation costs")
        yield from _inflation(fit, column, x)
    yield Heading("Test and interval")
    yield from explain_t_tests(fit, [j])
    if fit.sigma > 0:
        yield Paragraph(assumptions_in_brief(fit))
    if fit._design.recipes[j]:  # j is not the intercept
        yield Paragraph(NO_CAUSES)


def _residuals_on_residuals(fit: Fit, x: Effects) -> Iterator[Block]:
    """Work out the coefficient as the slope of y's residuals on its own column's."""
    column, y = fit.names[x.j], fit.response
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


def _columns_within_interactions(fit: Fit) -> set[int]:
    """The positions in X of each term that is also part of an interaction: x and z in x * z."""
    terms = fit._design.terms
    return {j for term in parts_of_interactions(terms) for j in terms[term]}


def _total_and_partial(fit: Fit, x: Effects) -> Iterator[Block]:
    """Split the simple slope into the coefficient and the parts that come through other columns."""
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
        "is the partial effect plus those parts." + omitted(len(x.slopes), LISTED, "column")
    )
    rows = []
    for k in list(x.slopes)[:LISTED]:
        rows.append([fit.names[k], *map(as_text, (estimates[k], x.slopes[k], x.through[k]))])
    yield Grid(["", "its coefficient", f"its slope on {column}", "product"], rows)
    if len(x.slopes) <= SHOWN:
        yield _total_effect(Given(name("total"), x.total), fit, x, x.slopes)
    if _differ_in_sign(x.total, x.b):
        largest = max(x.through, key=lambda k: x.through[k] / x.total)
        yield Paragraph(
            f"The sign changes, from a total of {as_text(x.total)} to a partial effect of "
            f"{as_text(x.b)}, because the parts that come through the other columns outweigh it. "
            f"The largest in that direction is through {fit.names[largest]}: "
            f"{as_text(x.through[largest])}."
        )
    if len(x.slopes) > 1:
        yield from _leaving_out(fit, x)


def _leaving_out(fit: Fit, x: Effects) -> Iterator[Block]:
    """Show the coefficient with each other column left out, and explain any change of sign."""
    column, in_interactions = fit.names[x.j], _columns_within_interactions(fit)
    # Leave out only a column that is a term by itself, unlike one of a factor's several dummies.
    single = [columns[0] for columns in fit._design.terms.values() if len(columns) == 1]
    others = [k for k in single if k in x.slopes and k not in in_interactions]
    # A stand-in is an aliased column that would take k's place, so that nothing would change.
    others = [k for k in others if not stand_ins(fit._solution, k)]
    if not others:
        return
    without = {k: x.without(k) for k in others[:LISTED]}
    title = f"The coefficient of {column} when one other column is left out."
    rows = [[fit.names[k], as_text(value)] for k, value in without.items()]
    yield Grid(["left out", "coefficient"], rows, title + omitted(len(others), LISTED, "row"))
    sign_changers = [k for k in without if _differ_in_sign(without[k], x.b)]
    for k in sign_changers[:3]:
        other, slope = fit.names[k], x.slope_among_rest(k)
        yield Paragraph(
            f"The sign depends on {other}. Without it, {column} is {as_text(without[k])}; with it, "
            f"{as_text(x.b)}. After allowing for the remaining columns, {other} is "
            f"{as_text(abs(slope))} {'lower' if slope < 0 else 'higher'} for each unit of "
            f"{column}. A model that lacks {other} credits that part to {column}."
        )
        yield _total_effect(Given(name(f"without {other}"), without[k]), fit, x, {k: slope})


def _total_effect(total: Given, fit: Fit, x: Effects, slopes: dict[int, Number]) -> Block:
    """An equation: `total` = x's coefficient + each other column's coefficient times its slope.

    `slopes` has each other column's position in X, with its slope on x.
    """
    own = Given(b(fit.names[x.j]), x.b)
    others = Given([b(fit.names[k]) for k in slopes], [fit._solution.b[k] for k in slopes])
    on_x = Given([name("slope") for _ in slopes], list(slopes.values()))
    return worked(total.written, total_effect, own, others, on_x, result=total.value)


def _inflation(fit: Fit, column: str, x: Effects) -> Iterator[Block]:
    """Work out the column's VIF, and what it does to the standard error."""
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


def _differ_in_sign(first: Number, second: Number) -> bool:
    return bool(first < 0 < second or second < 0 < first)
