"""A worked solution of any fit, from the data to the p-values."""

from collections.abc import Iterator

from linreg.errors import LinregError, listing, quoted
from linreg.model.fit import Fit, checked
from linreg.precision.arithmetic import precisely
from linreg.progress import working
from linreg.render.blocks import Block, Heading, Paragraph
from linreg.render.document import Document
from linreg.show.worked.abbreviation import within_limit
from linreg.show.worked.board import SHOWN, more
from linreg.show.worked.coefficient import one_coefficient
from linreg.show.worked.equation import one_row, the_equation
from linreg.show.worked.meaning import the_meanings
from linreg.show.worked.overall import FIGURES, the_anova, the_figures
from linreg.show.worked.setting_up import the_model, the_sums
from linreg.show.worked.solving import digits_needed, the_elimination
from linreg.show.worked.uncertainty import the_uncertainty

_TOPICS = {
    "anova": the_anova,
    **dict.fromkeys(["standard_errors", "t_values", "p_values"], the_uncertainty),
    **dict.fromkeys(["fitted", "residuals"], one_row),
}


@working("Explaining")
@precisely
def explain(fit: Fit, what: str | None = None) -> Document:
    """Every step of the fit, or only the steps to `what`: a coefficient, a statistic or "anova".

    >>> from linreg import datasets, lm
    >>> print(explain(lm("y ~ x + z", datasets.tiny()), "r_squared"))
    Where r_squared comes from in y ~ x + z
    ...
      R^2 = SSR / SST
          = 226 / 230
          = 0.982609
    ...
    """
    model = checked(fit).formula[:300] + "..." * (len(fit.formula) > 300)
    if what is None:
        title, blocks = f"Worked solution of {model}", solution(fit)
    else:
        title, blocks = (
            f"Where {what} comes from in {model}",
            within_limit(_about(fit, str(what)), fit),
        )
    return Document([Heading(title, level=1), *blocks, *notes(fit)], title)


@precisely
def solution(fit: Fit) -> list[Block]:
    """The seven steps."""
    steps = fit.solution.first_steps(SHOWN if fit.rank <= SHOWN else 3)
    digits = digits_needed(fit, steps)
    parts = {
        "The model": the_model(fit),
        "Sums of squares and products": the_sums(fit, steps[0], digits),
        "Solving the normal equations": the_elimination(fit, steps, digits),
        "The fitted equation": the_equation(fit),
        "How well it fits": the_figures(fit, [k for k in FIGURES if k not in ("n", "aic", "bic")]),
        "How sure we are": the_uncertainty(fit),
        "What the coefficients say": the_meanings(fit),
    }
    blocks: list[Block] = []
    for number, (title, some) in enumerate(parts.items(), start=1):
        blocks += [Heading(f"{number}. {title}"), *some]
    return within_limit(blocks, fit)


def notes(fit: Fit) -> Iterator[Block]:
    if fit.notes:
        yield Heading("Notes")
        lines = [note if len(note) < 700 else f"{note[:700]}..." for note in fit.notes[:SHOWN]]
        yield Paragraph(*lines[:-1], lines[-1] + more(len(fit.notes), SHOWN, "of the fit's notes"))


def _about(fit: Fit, what: str) -> list[Block]:
    if what in fit.names or f"`{what}`" in fit.names:
        return list(one_coefficient(fit, fit.position(what)))
    if what in FIGURES:
        return list(the_figures(fit, [*FIGURES[what][1], what]))
    if what in _TOPICS:
        return list(_TOPICS[what](fit))
    raise LinregError(
        f"Cannot explain {quoted(what)}. Choose a coefficient ({listing(fit.names, 50)}) or one "
        f"of {', '.join([*FIGURES, *_TOPICS])}."
    )
