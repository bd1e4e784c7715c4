"""The worked solution in about a page."""

from collections.abc import Iterator

from linreg.model.fit import Fit
from linreg.render.blocks import Block, Paragraph
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.board import defined
from linreg.show.worked.equation import the_equation
from linreg.show.worked.meaning import the_meanings
from linreg.show.worked.overall import share_explained, why_not
from linreg.show.worked.setting_up import ASSUMPTIONS
from linreg.show.worked.uncertainty import coefficient_table

MOST = 5  # coefficients


def in_brief(fit: Fit) -> Iterator[Block]:
    yield from the_equation(fit, MOST)
    yield from the_meanings(fit, MOST)
    sentences = ["The coefficients are those with the smallest SSE: b = (X'X)^-1 X'y."]
    if defined(fit.r_squared):
        sentences.append(f"R-squared is {rounded(float(fit.r_squared), 4)}. {share_explained(fit)}")
    if defined(fit.sigma):
        sentences.append(f"The typical size of an error is {rounded(float(fit.sigma), 4)}.")
    yield Paragraph(" ".join(sentences))
    if not fit.sigma > 0:
        yield Paragraph(f"There are no tests. {why_not(fit)}")
        return
    yield from coefficient_table(fit).blocks(most=2 * MOST)
    text = "Each t is an estimate over its standard error, and Pr is its p-value."
    if defined(fit.f_statistic):
        text += (
            f" F, which tests all the predictors at once, is {rounded(float(fit.f_statistic), 4)}, "
            f"with a p-value of {p_value(fit.f_p_value)}."
        )
    yield Paragraph(text)
    yield Paragraph(ASSUMPTIONS)
