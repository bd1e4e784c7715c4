"""A pencil-and-paper problem: its sheet, its key and its marking."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from linreg.data.table import Table
from linreg.data.variables import Numbers
from linreg.errors import LinregError, listing, quoted
from linreg.formula.parser import spell_name
from linreg.model.arguments import random_seed
from linreg.model.fit import Fit, check_plain, checked
from linreg.model.lm import lm
from linreg.practice.exercises import made_up_data
from linreg.practice.exercises.fitting_questions import FromRows, FromSums, Lines
from linreg.practice.exercises.marking import Marks, plain
from linreg.practice.exercises.question import Question, stated
from linreg.practice.exercises.reading_questions import (
    DroppedColumn,
    ReadCoefficient,
    ReadResiduals,
)
from linreg.practice.exercises.testing_questions import (
    Anova,
    CoefficientTest,
    Comparison,
    Prediction,
)
from linreg.public import public
from linreg.render.blocks import Block, Grid, Heading, Paragraph
from linreg.render.document import Document, Printable
from linreg.show.worked.glossary import with_definitions

# A seed picks from these, so a change here would change the sheet of every seed.
DRAWN: dict[str, type[Question]] = {
    "rows": FromRows,
    "sums": FromSums,
    "anova": Anova,
    "test": CoefficientTest,
    "compare": Comparison,
    "predict": Prediction,
    "lines": Lines,
}
KINDS: dict[str, type[Question]] = {
    **DRAWN,
    "coefficient": ReadCoefficient,
    "residuals": ReadResiduals,
    "dropped": DroppedColumn,
}


@public()
def exercise(fit: Fit | None = None, *, seed: int = 0, kind: str | None = None) -> "Exercise":
    """A problem on made-up data, or on your own fit. The same seed gives the same sheet.

    `kind` is "rows", "sums", "anova", "test", "compare", "predict" or "lines". Without it, the
    seed chooses among those. "coefficient", "residuals" and "dropped" come only when named.

    >>> problem = exercise(seed=7, kind="anova")
    >>> list(problem.answers)[:1]
    ['df_residual']
    >>> print(problem.check({"df_residual": len(problem.data) - 1}))
    df_residual: not yet. It looks as if you used n - 1. ...
    """
    if isinstance(fit, int):
        raise LinregError(f"To give a seed, write exercise(seed={fit}).")
    if kind is not None and str(kind) not in KINDS:
        raise LinregError(f"There is no kind {quoted(kind)}. Choose from {listing(KINDS)}.")
    if kind == "residuals" and fit is not None:
        raise LinregError(
            "The kind 'residuals' makes up its data, so that the pattern is known. Leave out the "
            "fit, or look at its residuals with plot(fit, 'residuals')."
        )
    if fit is not None:
        check_plain(fit, "An exercise")
    dice = made_up_data.Dice(random_seed(seed))
    possible = [name for name in KINDS if fit is None or KINDS[name].suits(checked(fit))]
    if not possible:
        raise LinregError(f"An exercise needs a fit with {Anova.needs}. Fit another model.")
    if kind is not None and kind not in possible:
        raise LinregError(
            f"The kind {quoted(kind)} needs a fit with {KINDS[kind].needs}. For this fit, choose "
            f"from {listing(possible)}."
        )
    drawn = dice.pick([name for name in possible if name in DRAWN])
    kind = kind or drawn  # it is drawn even if not needed, so that naming it changes nothing
    if kind == "residuals":
        return Exercise(kind, ReadResiduals.made_up(dice), seed)
    return Exercise(kind, KINDS[kind](fit or _made_up_fit(kind, dice), dice), seed)


def _made_up_fit(kind: str, dice: made_up_data.Dice) -> Fit:
    if kind == "lines":
        return lm("y ~ x * g", made_up_data.two_lines(dice))
    if kind == "rows":
        return lm("y ~ x + z", made_up_data.two_predictors(dice, blocks=1))
    blocks, noise = dice.pick([2, 3, 4]), dice.pick([1, 2, 3])
    return lm("y ~ x + z", made_up_data.two_predictors(dice, blocks, noise))


class Exercise(Printable):
    """Print it for the question sheet.

    data, formula   what the sheet was made from, so that lm(formula, data) repeats the fit
    answers         the right numbers, by the keys that the sheet gives
    conclusions     the right answers in words, likewise
    solution        a document with the answers and the working
    """

    def __init__(self, kind: str, question: Question, seed: object) -> None:
        self.kind, self._question = kind, question
        self.title = f"Exercise {seed}: {question.title}"
        right = question.exact(slip=None)
        self._answers = {key: plain(right[key]) for key in question.parts()}
        self._conclusions = {key: choice.right for key, choice in question.choices().items()}

    @property
    def answers(self) -> dict[str, float]:
        return dict(self._answers)

    @property
    def conclusions(self) -> dict[str, str]:
        return dict(self._conclusions)

    @property
    def formula(self) -> str:
        return self._source[0]

    @property
    def data(self) -> Any:
        return self._source[1]

    @cached_property
    @public()
    def _source(self) -> tuple[str, Any]:
        """The rows that were fitted. If scale(x), say, learned from others too, then X and y."""
        fit = self._question.fit
        design, sample = fit._design, fit._design.sample
        if sample is None:
            return fit.formula, design.given
        table = sample.table.take(sample.positions)
        with suppress(LinregError):
            again = lm(fit.formula, table)
            if (again.names, again._solution.sums.products) == (
                fit.names,
                fit._solution.sums.products,
            ):
                return fit.formula, table

        response, table = fit.response.replace("`", ""), Table({}, sample.row_names)
        table.put(response, Numbers(sample.y, {}))
        for name, recipe, column in zip(fit.names, fit._design.recipes, sample.X, strict=True):
            if recipe:
                table.put(name.replace("`", ""), Numbers(column, {}))
        return f"{spell_name(response)} ~ {'.' if fit.has_intercept else '0 + .'}", table

    @public()
    def _blocks(self) -> list[Block]:
        asked = {key: f"Find {part.asks}." for key, part in self._question.parts().items()}
        asked |= {key: choice.asks for key, choice in self._question.choices().items()}
        lines = [f"{i}. {asked[key]}  [{key}]" for i, key in enumerate(asked, start=1)]
        return [
            Heading(self.title, level=1),
            *self._question.given(),
            Paragraph(*lines),
            Paragraph(
                "Give three significant digits or more, and do not round before subtracting. "
                "Each answer's key is in brackets."
            ),
        ]

    @property
    @public()
    def solution(self) -> Document:
        rows = [[key, stated(value, 6)] for key, value in self.answers.items()]
        answers = Grid(["", "answer"], [*rows, *self.conclusions.items()])
        working = with_definitions(list(self._question.working()))
        blocks = [*self._blocks(), Heading("Answers"), answers, Heading("Working"), *working]
        return Document(blocks, f"{self.title}, with its solution")

    @public()
    def check(self, answers: Mapping[str, Any]) -> Marks:
        """Mark some or all of the answers and conclusions. The rule is in marking.py."""
        if not (isinstance(answers, Mapping) and answers):
            example = quoted(next(iter(self.answers)))
            raise LinregError(f"Give your answers as a dict, such as {{{example}: 2.5}}.")
        keys = [*self.answers, *self.conclusions]
        for key in answers:
            if key not in keys:
                raise LinregError(
                    f"The sheet does not ask for {quoted(key)}. Its keys are "
                    f"{listing(keys, most=20)}."
                )
        return Marks(self._question, answers)
