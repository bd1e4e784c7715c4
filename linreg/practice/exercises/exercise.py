"""A pencil-and-paper problem: its sheet, its key and its marking."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from linreg.data.table import Table
from linreg.data.variables import Numbers
from linreg.errors import LinregError, listing, quoted
from linreg.formula.parser import spell_name
from linreg.model.arguments import random_seed
from linreg.model.fit import Fit, check_plain
from linreg.model.lm import lm
from linreg.practice.exercises.fitting_questions import FromRows, FromSums, Lines
from linreg.practice.exercises.made_up_data import Dice, patterned, two_lines, two_predictors
from linreg.practice.exercises.marking import Marks
from linreg.practice.exercises.question import Question, interactions, stated
from linreg.practice.exercises.reading_questions import (
    PATTERNS,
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

# A seed chooses by position, so a change in this order would change the sheet of every seed.
KINDS: dict[str, type[Question]] = {
    "rows": FromRows,
    "sums": FromSums,
    "anova": Anova,
    "test": CoefficientTest,
    "compare": Comparison,
    "predict": Prediction,
    "lines": Lines,
    "coefficient": ReadCoefficient,
    "residuals": ReadResiduals,
    "dropped": DroppedColumn,
}
ONLY_WHEN_NAMED = ["coefficient", "residuals", "dropped"]


@public()
def exercise(fit: Fit | None = None, *, seed: int = 0, kind: str | None = None) -> "Exercise":
    """A problem on made-up data, or on your own fit. The same seed gives the same sheet.

    `kind` is "rows", "sums", "anova", "test", "compare", "predict" or "lines". Without it, the
    seed chooses among those. "coefficient", "residuals" and "dropped" come only when named,
    as does "lines" for parallel lines. A seed that is text is never printed, so it can be a secret.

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
    dice = Dice(random_seed(seed))
    possible = [name for name in KINDS if fit is None or KINDS[name].can_ask_about(fit)]
    if not possible:
        raise LinregError(f"An exercise needs a fit with {Question.needs}. Fit another model.")
    if kind is not None and kind not in possible:
        raise LinregError(
            f"The kind {quoted(kind)} needs a fit with {KINDS[kind].needs}. For this fit, choose "
            f"from {listing(possible)}."
        )
    drawable = [name for name in possible if name not in ONLY_WHEN_NAMED]
    if fit is not None and not interactions(fit):  # parallel lines come only when named
        drawable = [name for name in drawable if name != "lines"]
    drawn = dice.pick(drawable or possible)
    kind = kind or drawn  # it is drawn even if not needed, so that naming it changes nothing
    question = _made_up_question(kind, dice) if fit is None else KINDS[kind](fit, dice)
    return Exercise(kind, question, seed, is_made_up=fit is None)


def _made_up_question(kind: str, dice: Dice) -> Question:
    if kind == "residuals":
        pattern = dice.pick(list(PATTERNS))
        return ReadResiduals(lm("y ~ x", patterned(dice, pattern)), dice, pattern)
    if kind == "lines":
        return Lines(lm("y ~ x * g", two_lines(dice)), dice)
    if kind == "rows":
        return FromRows(lm("y ~ x + z", two_predictors(dice, blocks=1)), dice)
    blocks, noise = dice.pick([2, 3, 4]), dice.pick([1, 2, 3])
    return KINDS[kind](lm("y ~ x + z", two_predictors(dice, blocks, noise)), dice)


def _repeats_fit(rows: Table, fit: Fit) -> bool:
    """Whether the fit's formula gives the same fit on these rows alone.

    It may not: scale(x), for example, also uses the rows that a subset left out.
    """
    try:
        again = lm(fit.formula, rows)
    except LinregError:
        return False
    same_sums = again._solution.sums.products == fit._solution.sums.products
    return again.names == fit.names and same_sums


def _formula_and_columns(fit: Fit) -> tuple[str, Table]:
    """A formula such as y ~ ., and a table of y and the columns of X."""
    sample, response = fit._sample, fit.response.replace("`", "")
    table = Table({}, sample.row_names)
    table.put(response, Numbers(sample.y, {}))
    for name, recipe, column in zip(fit.names, fit._design.recipes, sample.X, strict=True):
        if recipe:  # the intercept has none
            table.put(name.replace("`", ""), Numbers(column, {}))
    terms = "." if fit.has_intercept else "0 + ."
    return f"{spell_name(response)} ~ {terms}", table


class Exercise(Printable):
    """What `exercise` returns. Printing it shows the question sheet.

    data, formula   what the sheet was made from, so that lm(formula, data) repeats the fit
    answers         the right numbers, by the sheet's keys, but with "(Intercept)" for intercept
    conclusions     the right answers in words, likewise
    solution        a document with the answers and the working
    """

    def __init__(self, kind: str, question: Question, seed: object, is_made_up: bool) -> None:
        self.kind, self._question, self._is_made_up = kind, question, is_made_up
        label = "Exercise" if isinstance(seed, str) else f"Exercise {seed}"
        self.title = f"{label}: {question.title}"

    @property
    def answers(self) -> dict[str, float]:
        return {key: self._question.answer(key) for key in self._question.parts}

    @property
    def conclusions(self) -> dict[str, str]:
        return {key: choice.right for key, choice in self._question.choices.items()}

    @property
    def formula(self) -> str:
        return self._source[0]

    @property
    def data(self) -> Any:
        return self._source[1]

    @cached_property
    @public()
    def _source(self) -> tuple[str, Any]:
        """A formula and data from which lm gives this fit again."""
        fit = self._question.fit
        sample = fit._design.sample
        if sample is None:
            return fit.formula, fit._design.given
        rows = sample.table.take(sample.positions)
        if _repeats_fit(rows, fit):
            return fit.formula, rows
        return _formula_and_columns(fit)

    @public()
    def _blocks(self) -> list[Block]:
        asked = {key: f"Find {part.asks}." for key, part in self._question.parts.items()}
        asked |= {key: choice.asks for key, choice in self._question.choices.items()}
        printed = self._question.printed_keys()
        lines = [f"{i}. {asked[key]}  [{printed[key]}]" for i, key in enumerate(asked, start=1)]
        story = [Paragraph(self._question.setting)] if self._is_made_up else []
        return [
            Heading(self.title, level=1),
            *story,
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
        printed = self._question.printed_keys()
        rows = [[printed[key], stated(value, 6)] for key, value in self.answers.items()]
        answers = Grid(["", "answer"], [*rows, *self.conclusions.items()])
        working = with_definitions(list(self._question.working()))
        blocks = [*self._blocks(), Heading("Answers"), answers, Heading("Working"), *working]
        if self._is_made_up:
            blocks += [Heading("What it means"), Paragraph(self._question.meaning())]
        return Document(blocks, f"{self.title}, with its solution")

    @public()
    def check(self, answers: Mapping[str, Any]) -> Marks:
        """Mark some or all of the answers and conclusions. The rule is in marking.py."""
        if not (isinstance(answers, Mapping) and answers):
            example = quoted(next(iter(self.answers)))
            raise LinregError(f"Give your answers as a dict, such as {{{example}: 2.5}}.")
        return Marks(self._question, answers)
