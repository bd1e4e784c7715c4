"""A pencil-and-paper problem: its sheet, its key and its marking."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from linreg.data.table import Table
from linreg.data.variables import Numbers
from linreg.edge import public
from linreg.errors import LinregError, listing, quoted
from linreg.formula.parser import spell_name
from linreg.model.fit import Fit, checked
from linreg.model.fitting import lm
from linreg.model.lists import random_seed
from linreg.practice import made_up
from linreg.practice.fitting_questions import FromRows, FromSums, Lines
from linreg.practice.question import Marks, Question, Slip, agrees, number_in, stated
from linreg.practice.testing_questions import Anova, CoefficientTest, Comparison, Prediction
from linreg.render.blocks import Block, Grid, Heading, Paragraph
from linreg.render.document import Document, Printable
from linreg.show.worked.finishing import with_definitions

KINDS: dict[str, type[Question]] = {
    "rows": FromRows,
    "sums": FromSums,
    "anova": Anova,
    "test": CoefficientTest,
    "compare": Comparison,
    "predict": Prediction,
    "lines": Lines,
}


@public()
def exercise(fit: Fit | None = None, *, seed: int = 0, kind: str | None = None) -> "Exercise":
    """A problem on made-up data, or on your own fit. The same seed gives the same sheet.

    `kind` is "rows", "sums", "anova", "test", "compare", "predict" or "lines". Without it, the
    seed chooses.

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
    dice = made_up.Dice(random_seed(seed))
    possible = [name for name in KINDS if fit is None or KINDS[name].suits(checked(fit))]
    if not possible:
        raise LinregError(f"An exercise needs a fit with {Anova.needs}. Fit another model.")
    if kind is not None and kind not in possible:
        raise LinregError(
            f"The kind {quoted(kind)} needs a fit with {KINDS[kind].needs}. For this fit, choose "
            f"from {listing(possible)}."
        )
    drawn = dice.pick(possible)  # even if it is not needed, so that naming it changes nothing
    kind = kind or drawn
    return Exercise(kind, KINDS[kind](fit or _made_up_fit(kind, dice), dice), seed)


def _made_up_fit(kind: str, dice: made_up.Dice) -> Fit:
    if kind == "lines":
        return lm("y ~ x * g", made_up.two_lines(dice))
    if kind == "rows":
        return lm("y ~ x + z", made_up.two_predictors(dice, blocks=1))
    blocks, noise = dice.pick([2, 3, 4]), dice.pick([1, 2, 3])
    return lm("y ~ x + z", made_up.two_predictors(dice, blocks, noise))


class Exercise(Printable):
    """Print it for the question sheet.

    data, formula   what the sheet was made from, so that lm(formula, data) repeats the fit
    answers         the right numbers, by the keys that the sheet gives
    solution        a document with the answers and the working
    """

    def __init__(self, kind: str, question: Question, seed: object) -> None:
        self.kind, self._question = kind, question
        self.title = f"Exercise {seed}: {question.title}"
        right = question.answers(slip=None)
        self.answers = {key: _plain(right[key]) for key in question.parts()}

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
        design, sample = fit.design, fit.design.sample
        if sample is None:
            return fit.formula, design.given
        table = sample.table.take(sample.positions)
        with suppress(LinregError):
            again = lm(fit.formula, table)
            if (again.names, again.sums.products) == (fit.names, fit.sums.products):
                return fit.formula, table

        response, table = fit.response.replace("`", ""), Table({}, sample.row_names)
        table.put(response, Numbers(sample.y, {}))
        for name, recipe, column in zip(fit.names, fit.recipes, sample.X, strict=True):
            if recipe:
                table.put(name.replace("`", ""), Numbers(column, {}))
        return f"{spell_name(response)} ~ {'.' if fit.has_intercept else '0 + .'}", table

    @public()
    def blocks(self, most: int | None = None) -> list[Block]:
        parts = self._question.parts()
        lines = [f"{i}. Find {parts[key].asks}.  [{key}]" for i, key in enumerate(parts, start=1)]
        if self._question.in_words:
            lines.append(f"{len(parts) + 1}. {self._question.in_words}")
        return [
            Heading(self.title, level=1),
            *self._question.given(),
            Paragraph(*lines),
            Paragraph("Give three significant digits or more. Each answer's key is in brackets."),
        ]

    @cached_property
    @public()
    def solution(self) -> Document:
        answers = Grid(
            ["", "answer"], ([key, stated(value, 6)] for key, value in self.answers.items())
        )
        working = with_definitions(list(self._question.working()))
        blocks = [*self.blocks(), Heading("Answers"), answers, Heading("Working"), *working]
        return Document(blocks, f"{self.title}, with its solution")

    @public()
    def check(self, answers: Mapping[str, Any]) -> Marks:
        """Mark some or all of the answers, to three significant digits."""
        if not (isinstance(answers, Mapping) and answers):
            example = quoted(next(iter(self.answers)))
            raise LinregError(f"Give your answers as a dict, such as {{{example}: 2.5}}.")
        right, hints = {}, {}
        for key, answer in answers.items():
            if key not in self.answers:
                raise LinregError(
                    f"The sheet does not ask for {quoted(key)}. Its keys are "
                    f"{listing(self.answers, most=20)}."
                )
            given = number_in(answer, key)
            right[key] = agrees(given, self.answers[key])
            if not right[key]:
                hints[key] = self._hint(key, given)
        return Marks(right, hints, out_of=self.answers)

    def _hint(self, key: str, given: float) -> str:
        """That of the slip which comes closest, if any gives this answer."""
        slips = {}
        for slip in Slip:
            answers = self._question.answers(slip)
            if key in answers and agrees(given, _plain(answers[key])):
                slips[slip] = abs(given - _plain(answers[key]))
        if slips:
            return min(slips, key=slips.__getitem__).value
        return self._question.parts()[key].hint


def _plain(number: Any) -> float:
    return number if isinstance(number, int) else float(number)
