"""A worked solution of any fit, from the data to the p-values."""

from collections.abc import Iterable, Iterator
from typing import Any

from linreg.errors import LinregError, check_switch, listing, quoted
from linreg.model.fit import Fit, checked
from linreg.public import public
from linreg.render.blocks import Block, Heading, Paragraph
from linreg.render.document import Document
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.coefficient import one_coefficient
from linreg.show.worked.equations import SHOWN, defined, more
from linreg.show.worked.fitted_equation import one_row, the_equation, the_rows
from linreg.show.worked.glossary import with_definitions, within_limit
from linreg.show.worked.interpretation import the_meanings
from linreg.show.worked.overall import STATISTICS, share_explained, the_statistics, why_not
from linreg.show.worked.setting_up import assumed, has_raw_sums, the_model, the_sums
from linreg.show.worked.solving import digits_needed, first_stages, the_elimination, the_inverse
from linreg.show.worked.testing import the_anova, the_comparison
from linreg.show.worked.uncertainty import coefficient_table, the_prediction, the_uncertainty
from linreg.show.worked.unequal import own_definitions, where_typical, with_w

_TOPICS = {
    "anova": the_anova,
    **dict.fromkeys(["standard_errors", "t_values", "p_values"], the_uncertainty),
    **dict.fromkeys(["fitted", "residuals"], one_row),
}
MOST_IN_BRIEF = 5  # coefficients


@public("Explaining")
def explain(
    fit: Fit, what: str | Fit | None = None, *, brief: bool = False, at: Any = None
) -> Document:
    """Every step of the fit, or the answer to one question about it.

    explain(fit, "x")            one coefficient; or a statistic such as "mse"; or "anova"
    explain(fit, brief=True)     the main points, in about a page
    explain(larger, smaller)     the F test of two models
    explain(fit, at={"x": 2})    a prediction, and both its intervals

    >>> from linreg import datasets, lm
    >>> print(explain(lm("y ~ x + z", datasets.tiny()), "r_squared"))
    Where r_squared comes from in y ~ x + z
    ...
      R^2 = SSR / SST
          = 226 / 230
          = 0.982609
    ...
    """
    check_switch("brief", brief)
    if [what is not None, bool(brief), at is not None].count(True) > 1:
        raise LinregError("Ask one thing at a time: a topic, a second fit, brief=True or at=.")
    model = _short(checked(fit).formula, 300)
    if isinstance(what, Fit):
        title, blocks = f"{model} against {_short(what.formula, 300)}", the_comparison(fit, what)
    elif what is not None:
        title, blocks = f"Where {what} comes from in {model}", _about(fit, what)
    elif at is not None:
        title, blocks = f"A prediction from {model}", the_prediction(fit, at)
    elif brief:
        title, blocks = f"{model}, in brief", _in_brief(fit)
    else:
        title, blocks = f"Worked solution of {model}", _steps(fit)
    return Document([Heading(title, level=1), *_finished(blocks, fit), *_notes(fit)], title)


def solution(fit: Fit) -> list[Block]:
    """The worked solution, for another document."""
    return _finished(_steps(fit), fit)


def _steps(fit: Fit) -> Iterator[Block]:
    stages = first_stages(fit)
    digits = digits_needed(stages if has_raw_sums(fit) else stages[1:])
    statistics = [key for key in STATISTICS if key not in ("n", "aic", "bic")]
    parts: dict[str, Iterable[Block]] = {
        "The equation, and what it says": [*the_equation(fit), *the_meanings(fit)],
        "The model and its assumptions": the_model(fit),
        "Sums of squares and products": the_sums(fit, digits),
        "Solving the normal equations": the_elimination(fit, stages, digits),
        "The same by the inverse": the_inverse(fit),
        "Using the equation": the_rows(fit),
        "How well it fits": the_statistics(fit, statistics),
        "How sure we are": the_uncertainty(fit),
    }
    for number, (title, blocks) in enumerate(parts.items(), start=1):
        yield Heading(f"{number}. {title}")
        yield from blocks


def _about(fit: Fit, what: str) -> Iterator[Block]:
    if not isinstance(what, str):
        raise LinregError(
            f"Cannot explain a {type(what).__name__}. Give a name, a second fit, or at= a row."
        )
    j, is_topic = fit._design.find(what), what in STATISTICS or what in _TOPICS
    if j is not None and (what in fit.names or not is_topic):
        return one_coefficient(fit, j)
    if what in STATISTICS:
        needs = STATISTICS[what].needs
        if fit.robust and what in ("f_statistic", "f_p_value"):  # Wald's F uses no sum of squares
            needs = [key for key in needs if key in ("df_model", "df_residual", "f_statistic")]
        return the_statistics(fit, [*needs, what])
    if what in _TOPICS:
        return _TOPICS[what](fit)
    raise LinregError(
        f"Cannot explain {quoted(what)}. Choose a coefficient ({listing(fit.names, 50)}) or one "
        f"of {', '.join([*STATISTICS, *_TOPICS])}."
    )


def _finished(blocks: Iterable[Block], fit: Fit) -> list[Block]:
    return within_limit(with_definitions(list(blocks), own_definitions(fit)), fit)


def _notes(fit: Fit) -> Iterator[Block]:
    if notes := fit.notes:
        yield Heading("Notes")
        *lines, last = (_short(note, 700) for note in notes[:SHOWN])
        yield Paragraph(*lines, last + more(len(notes), SHOWN, "note"))


def _short(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}..."


def _in_brief(fit: Fit) -> Iterator[Block]:
    yield from the_equation(fit, MOST_IN_BRIEF)
    yield from the_meanings(fit, MOST_IN_BRIEF)
    kept = ", with the aliased columns left out of X" if fit._solution.aliased else ""
    yield Paragraph("The coefficients make SSE as small as it can be.")
    sentences = [with_w(fit, f"The solution is b = (X'X)^-1 X'y{kept}.")]
    if defined(fit.r_squared):
        sentences.append(f"R-squared is {rounded(float(fit.r_squared), 4)}. {share_explained(fit)}")
    if defined(fit.sigma):
        size = f"about {rounded(float(fit.sigma), 4)}{where_typical(fit)}"
        sentences.append(f"An error's typical size is {size}.")
    yield Paragraph(" ".join(sentences))
    if not fit.sigma > 0:
        yield Paragraph(f"There are no tests. {why_not(fit)}")
        return
    yield from coefficient_table(fit).blocks(most=2 * MOST_IN_BRIEF)
    yield Paragraph("Each t is an estimate over its standard error.")
    text = "The column Pr holds the p-value of each t."
    if defined(fit.f_statistic):
        F = "Wald's F" if fit.robust else "F"
        text += (
            f" {F}, which tests all the predictors at once, is "
            f"{rounded(float(fit.f_statistic), 4)}, "
            f"with a p-value of {p_value(fit.f_p_value)}."
        )
    yield Paragraph(text)
    yield Paragraph(assumed(fit))
