"""A worked solution of any fit, from the data to the p-values."""

from collections.abc import Iterable, Iterator
from typing import Any

from linreg.errors import LinregError, check_switch, listing, quoted
from linreg.model.fit import Fit, checked
from linreg.public import public
from linreg.render.blocks import Block, Heading, Paragraph
from linreg.render.document import Document
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.coefficient import explain_coefficient
from linreg.show.worked.equations import SHOWN, defined, omitted
from linreg.show.worked.f_tests import explain_anova, explain_comparison
from linreg.show.worked.fit_statistics import (
    STATISTICS,
    describe_r_squared,
    explain_statistics,
    why_undefined,
)
from linreg.show.worked.fitted_equation import (
    explain_equation,
    explain_first_row,
    explain_using_equation,
)
from linreg.show.worked.glossary import with_definitions
from linreg.show.worked.interpretation import interpret_coefficients
from linreg.show.worked.long_names import shorten_long_names
from linreg.show.worked.model import assumptions_in_brief, explain_model
from linreg.show.worked.normal_equations import (
    digits_needed,
    explain_elimination,
    explain_inverse,
    first_stages,
)
from linreg.show.worked.prediction import explain_prediction
from linreg.show.worked.sums import explain_sums, has_raw_sums
from linreg.show.worked.t_tests import coefficient_table, explain_uncertainty
from linreg.show.worked.weights import sigma_qualifier, weighted_notation

_TOPICS = {
    "anova": explain_anova,
    **dict.fromkeys(["standard_errors", "t_values", "p_values"], explain_uncertainty),
    **dict.fromkeys(["fitted", "residuals"], explain_first_row),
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
    model = _truncated(checked(fit).formula, 300)
    if isinstance(what, Fit):
        title = f"{model} against {_truncated(what.formula, 300)}"
        blocks = explain_comparison(fit, what)
    elif what is not None:
        title, blocks = f"Where {what} comes from in {model}", _one_topic(fit, what)
    elif at is not None:
        title, blocks = f"A prediction from {model}", explain_prediction(fit, at)
    elif brief:
        title, blocks = f"{model}, in brief", _in_brief(fit)
    else:
        title, blocks = f"Worked solution of {model}", _all_steps(fit)
    return Document([Heading(title, level=1), *_finished(blocks, fit), *_notes(fit)], title)


def worked_solution(fit: Fit) -> list[Block]:
    """Every step of the fit, with no title or notes, for another document."""
    return _finished(_all_steps(fit), fit)


def _all_steps(fit: Fit) -> Iterator[Block]:
    """Yield the eight numbered parts of the whole solution."""
    stages = first_stages(fit)
    digits = digits_needed(stages if has_raw_sums(fit) else stages[1:])
    statistics = [key for key in STATISTICS if key not in ("n", "aic", "bic")]
    parts: dict[str, Iterable[Block]] = {
        "The equation, and what it says": [*explain_equation(fit), *interpret_coefficients(fit)],
        "The model and its assumptions": explain_model(fit),
        "Sums of squares and products": explain_sums(fit, digits),
        "Solving the normal equations": explain_elimination(fit, stages, digits),
        "The same by the inverse": explain_inverse(fit),
        "Using the equation": explain_using_equation(fit),
        "How well it fits": explain_statistics(fit, statistics),
        "How sure we are": explain_uncertainty(fit),
    }
    for number, (title, blocks) in enumerate(parts.items(), start=1):
        yield Heading(f"{number}. {title}")
        yield from blocks


def _one_topic(fit: Fit, what: str) -> Iterator[Block]:
    """Explain the coefficient, statistic or topic that `what` names."""
    if not isinstance(what, str):
        raise LinregError(
            f"Cannot explain a {type(what).__name__}. Give a name, a second fit, or at= a row."
        )
    j, is_topic = fit._design.find(what), what in STATISTICS or what in _TOPICS
    # A coefficient wins over a topic of the same name only if it is spelled exactly so.
    if j is not None and (what in fit.names or not is_topic):
        return explain_coefficient(fit, j)
    if what in STATISTICS:
        needs = STATISTICS[what].needs
        if fit.robust and what in ("f_statistic", "f_p_value"):  # Wald's F uses no sum of squares
            needs = [key for key in needs if key in ("df_model", "df_residual", "f_statistic")]
        return explain_statistics(fit, [*needs, what])
    if what in _TOPICS:
        return _TOPICS[what](fit)
    raise LinregError(
        f"Cannot explain {quoted(what)}. Choose a coefficient ({listing(fit.names, 50)}) or one "
        f"of {', '.join([*STATISTICS, *_TOPICS])}."
    )


def _finished(blocks: Iterable[Block], fit: Fit) -> list[Block]:
    """The blocks, with definitions added and any long names shortened."""
    return shorten_long_names(with_definitions(blocks, fit), fit)


def _notes(fit: Fit) -> Iterator[Block]:
    """Yield a heading and the fit's first few notes, if it has any."""
    if notes := fit.notes:
        yield Heading("Notes")
        *lines, last = (_truncated(note, 700) for note in notes[:SHOWN])
        yield Paragraph(*lines, last + omitted(len(notes), SHOWN, "note"))


def _truncated(text: str, most: int) -> str:
    """The text, cut to `most` characters and "..." if it is longer."""
    return text if len(text) <= most else f"{text[:most]}..."


def _in_brief(fit: Fit) -> Iterator[Block]:
    """Yield the equation, its meaning, how well it fits, and the tests, in about a page."""
    yield from explain_equation(fit, MOST_IN_BRIEF)
    yield from interpret_coefficients(fit, MOST_IN_BRIEF)
    kept = ", with the aliased columns left out of X" if fit._solution.aliased else ""
    yield Paragraph("The coefficients make SSE as small as it can be.")
    sentences = [weighted_notation(fit, f"The solution is b = (X'X)^-1 X'y{kept}.")]
    if defined(fit.r_squared):
        r_squared = rounded(float(fit.r_squared), 4)
        sentences.append(f"R-squared is {r_squared}. {describe_r_squared(fit)}")
    if defined(fit.sigma):
        size = f"about {rounded(float(fit.sigma), 4)}{sigma_qualifier(fit)}"
        sentences.append(f"An error's typical size is {size}.")
    yield Paragraph(" ".join(sentences))
    if not fit.sigma > 0:  # it is 0 or NaN
        yield Paragraph(f"There are no tests. {why_undefined(fit)}")
        return
    yield from coefficient_table(fit).blocks(most=2 * MOST_IN_BRIEF)
    yield Paragraph("Each t is an estimate over its standard error.")
    text = "The column Pr holds the p-value of each t."
    if defined(fit.f_statistic):
        F = "Wald's F" if fit.robust else "F"
        value, p = rounded(float(fit.f_statistic), 4), p_value(fit.f_p_value)
        text += f" {F}, which tests all the predictors at once, is {value}, with a p-value of {p}."
    yield Paragraph(text)
    yield Paragraph(assumptions_in_brief(fit))
