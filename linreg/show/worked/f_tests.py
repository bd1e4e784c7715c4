"""F tests: the sequential ANOVA table, and one model against another.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.
"""

from collections.abc import Iterator
from typing import Any

from linreg.core import variation
from linreg.core.any_number import Number, Vector
from linreg.core.pivots import fall_in_sse
from linreg.errors import LinregError, counted
from linreg.model.anova import anova
from linreg.model.fit import Fit
from linreg.precision.solution import tidy_extra_sum
from linreg.render.blocks import Block, Equation, Heading, Paragraph
from linreg.render.math import Math, name, symbol
from linreg.render.numbers import p_value
from linreg.show.worked.equations import (
    LISTED,
    SHOWN,
    Given,
    answer,
    defined,
    omitted,
    quantities,
    worked,
)
from linreg.show.worked.fit_statistics import (
    describe_f_p_value,
    explain_statistics,
    f_rationale,
    why_undefined,
)
from linreg.show.worked.model import assumptions_in_brief


def explain_anova(fit: Fit) -> Iterator[Block]:
    """Show the sequential ANOVA table, and work out its first terms' rows."""
    table, kept = anova(fit), fit._solution.elimination.kept
    yield from table.blocks(most=LISTED)
    # Each term's columns that are not aliased. A term with none has no row in the table.
    terms = [[j for j in some if j in kept] for some in fit._design.terms.values()]
    terms = [columns for columns in terms if columns]
    if not terms:
        yield Paragraph("The model has no terms to test.")
        return
    yield Paragraph(
        "A term's sum of squares, SS, is the fall in SSE when it joins the terms above it. Its F "
        "tests it after those terms only. A term with no effect of its own can have a large F, if "
        "it is correlated with a later term that matters. drop1 tests a term after all the others, "
        "unless it is part of an interaction, or they can stand in for it."
        + omitted(len(terms), SHOWN, "term")
    )
    if not fit.has_intercept:
        yield Paragraph(
            f"With no intercept, {table.row_names[0]} is tested against a fit of 0 for every row, "
            "and not against the mean. For a factor, that does not ask whether its levels differ."
        )
    yield from explain_statistics(fit, ["sse", "df_residual", "mse"])
    for term, columns in zip(table.row_names[:SHOWN], terms, strict=False):
        yield from _sequential_test(fit, term, columns, table.row(term))


def _sequential_test(
    fit: Fit, term: str, columns: list[int], row: dict[str, Any]
) -> Iterator[Block]:
    """Work out a term's `row` of the ANOVA table. `columns` are the term's positions in X.

    Each column has an equation in the elimination (see normal_equations.py), with a pivot on the
    diagonal and a right side at the end. Adding the column lowers SSE by (right side)^2 / pivot.
    """
    elimination, SS = fit._solution.elimination, name("SS")[term]
    steps = [elimination.kept.index(j) for j in columns]
    if len(steps) <= SHOWN:
        sides = Given(_step_names("right side", steps), [elimination.rows[k][-1] for k in steps])
        pivots = Given(_step_names("pivot", steps), [elimination.rows[k][k] for k in steps])
        yield worked(SS, _total_fall, sides, pivots, result=row["Sum Sq"])
    else:
        yield Equation(SS, name("its columns' falls in SSE"), *answer(row["Sum Sq"]))
    if defined(row["F value"]):
        extra = Given(SS, row["Sum Sq"])
        yield _partial_f(symbol("F")[term], extra, row["Df"], fit, row["F value"])
        df = f"{row['Df']} and {fit.df_residual} degrees of freedom"
        yield Paragraph(f"On {df}, the p-value for {term} is {p_value(row['Pr(>F)'])}.")


def explain_comparison(first: Fit, second: Fit) -> Iterator[Block]:
    """Work out the F test of two nested fits, which may come in either order."""
    reduced, full = sorted((first, second), key=lambda fit: fit.rank)
    table = anova(reduced, full)
    row = table.row("2")  # the second model's row holds the test
    if not row["Df"]:
        raise LinregError(
            "The two fits are the same model, written in two ways, so there is nothing to test. "
            "Compare a model with one that has fewer terms."
        )
    yield Paragraph(
        f"The full model is {full.formula}. The reduced model, {reduced.formula}, is a special "
        f"case of it with {counted(row['Df'], 'coefficient')} fewer to estimate. The null "
        "hypothesis is that the reduced model is true. Adding columns never raises SSE. Does it "
        "fall by more than chance would give?"
    )
    yield Heading("The extra sum of squares")
    extra = Given(name("extra SS"), tidy_extra_sum(reduced._solution.SSE, full._solution.SSE))
    before = Given(name("SSE")["reduced"], reduced._solution.SSE)
    after = Given(name("SSE")["full"], full._solution.SSE)
    yield worked(extra.written, variation.extra_sum_of_squares, before, after, result=extra.value)
    yield Paragraph(
        f"It has {reduced.df_residual} - {full.df_residual} = {row['Df']} df: one for each "
        "added column that is not aliased."
    )
    yield Heading("The full model's error")
    yield from explain_statistics(full, ["df_residual", "mse"])
    yield Heading("The test")
    if defined(row["F value"]):
        yield _partial_f(symbol("F"), extra, row["Df"], full, row["F value"])
        verdict = "At the 5% level, we do not reject the reduced model. It may still be false."
        if row["Pr(>F)"] < 0.05:
            verdict = "At the 5% level, we reject the reduced model."
        area = describe_f_p_value(row["F value"], row["Df"], full.df_residual, row["Pr(>F)"])
        yield Paragraph(f_rationale("the reduced model were true"))
        yield Paragraph(f"{area} {verdict}")
    else:
        yield Paragraph(f"There is none. {why_undefined(full)}")
    yield from table.blocks()
    yield Paragraph(assumptions_in_brief(full))


def _step_names(word: str, steps: list[int]) -> list[Math]:
    """A name for each step: "pivot" if there is only one, or else pivot[1], pivot[2] and so on."""
    if len(steps) == 1:
        return [name(word)]
    return [name(word)[str(i + 1)] for i in range(len(steps))]


def _total_fall(right_sides: Vector, pivots: Vector) -> Number:
    """The fall in SSE over several steps of the elimination."""
    return sum(map(fall_in_sse, right_sides, pivots))


def _partial_f(left: Math, extra: Given, df: int, fit: Fit, F: Number) -> Block:
    """Work out F from an extra sum of squares, its df and the fit's MSE."""

    def formula(SS: Math, df: Math, MSE: Math) -> Number:
        return variation.f_statistic(variation.mean_square(SS, df), MSE)

    return worked(left, formula, extra, Given(name("df"), df), *quantities(fit, "MSE"), result=F)
