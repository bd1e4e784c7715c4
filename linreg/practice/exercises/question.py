"""What every kind of question has: its requests, its usual slips, and its worked solution.

A kind's constructor goes down its sheet, and asks for each answer in turn. An answer that comes
from earlier ones has a Step. That one formula gives the right answer, the answer after each usual
slip, and the answer that follows from a student's own mistakes.
"""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from linreg.core.any_number import Number
from linreg.core.variation import extra_sum_of_squares, mean_square, r_squared
from linreg.model.fit import Fit
from linreg.practice.exercises import story
from linreg.practice.exercises.made_up_data import Dice
from linreg.render.blocks import Block, Grid
from linreg.render.numbers import rounded

GIVEN_DIGITS = 8  # enough that answers worked from the sheet are right to three
USUAL_SHARE = 0.01  # the relative error that an answer may have
SSE_SHARE = 0.03  # likewise for SSE and MSE, which lose digits in a subtraction

# The usual slips. Each is known by its hint.
_RIGHT_DF = "Each coefficient uses up a degree of freedom: with an intercept, n - p - 1 are left."
N_MINUS_1 = f"It looks as if you used n - 1. {_RIGHT_DF}"
N_MINUS_2 = f"It looks as if you used n - 2, as in simple regression. {_RIGHT_DF}"
IN_MSE = "Check what you divided SSE by."  # this follows either of those, if t is right
IN_T = "Check which row of the table you read."  # and this, if MSE is right
RAW_SUMS = "It looks as if you used raw sums. Correct them first, by taking them about the means."
SIMPLE_SLOPE = (
    "It looks as if you used simple slopes, such as Sxy / Sxx. A partial slope must allow for the "
    "other predictor."
)
NORMAL = "It looks as if you used 1.96, which is for a known sigma. Ours is estimated, so use t."
OTHER_INTERVAL = (
    "It looks as if you swapped the two intervals. A confidence interval is for the mean. A "
    "prediction interval is for one new row, and also allows for that row's own error."
)
DIFFERENCE = "That is only this group's difference from the baseline. Add the baseline's value."
OLD_SLOPE = "That is the slope before the drop. Add the credit it takes for the dropped column."
ONE_UNIT = "It looks as if you took each change to be one unit. Multiply by the changes."


class Step(NamedTuple):
    """How a value is worked out from earlier ones: Step(mean_square, [72, "df_residual"])."""

    formula: Callable[..., Any]  # not a lambda, or the exercise could not be pickled
    uses: Sequence[str | Number]  # its arguments: keys of earlier values, and given numbers

    def arguments(self, values: Mapping[str, Any]) -> list[Number]:
        """What the step uses, with each key replaced by its value."""
        return [values[used] if isinstance(used, str) else used for used in self.uses]


class Request(NamedTuple):
    """One number that is asked for, and what marking.py needs to know about it."""

    asks: str
    hint: str
    share: float = USUAL_SHARE  # the relative error that is allowed
    terms: Sequence[Number] = ()  # if it is a sum: what is added or subtracted
    least: float = -math.inf  # the smallest possible value
    most: float = math.inf
    taken_from: float = 0  # if it is found by subtracting from a sum of squares: that sum


class Choice(NamedTuple):
    """One conclusion that is asked for. Each of its options has other ways of saying it."""

    asks: str
    options: Mapping[str, Sequence[str]]
    right: str
    hint: str
    also_right: Sequence[str] = ()


DF_RESIDUAL = Request(
    "the residual degrees of freedom",
    "The residual df is the number of rows, less one for each coefficient.",
    least=1,
)
MSE = Request(
    "MSE, the estimate of sigma^2", "MSE is SSE divided by the residual df.", SSE_SHARE, least=0
)
R_SQUARED = Request(
    "R-squared", "R-squared is the regression sum of squares over the total.", least=0, most=1
)


class Question(ABC):
    """A question about one fit."""

    title: str
    needs = "a predictor, and an estimate of error"  # what a fit must be like, for a refusal
    needs_conclusions = False  # whether the choices, too, must be answered to finish the sheet
    setting = story.TWO_PREDICTORS  # what the data are about, if they are made up

    def __init__(self, fit: Fit, dice: Dice) -> None:
        self.fit = fit
        self.parts: dict[str, Request] = {}  # the numbers that are asked for, by key
        self.choices: dict[str, Choice] = {}  # the conclusions that are asked for
        self.steps: dict[str, Step] = {}  # in the sheet's order
        self.right: dict[str, Number] = {"df_residual": fit.df_residual}  # asked for or not
        self.slips: dict[str, dict[str, Number]] = defaultdict(dict)  # the values each one spoils
        self.slips[N_MINUS_1]["df_residual"] = fit.n - 1
        self.slips[N_MINUS_2]["df_residual"] = max(1, fit.n - 2)

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether this kind of question can be asked about the fit.

        Most kinds need a predictor, and an estimate of error that is not 0.
        """
        return bool(fit.df_model > 0 and fit.sigma > 0)

    @abstractmethod
    def given(self) -> Iterator[Block]:
        """What the sheet tells the student."""

    @abstractmethod
    def working(self) -> Iterator[Block]:
        """The worked solution."""

    @abstractmethod
    def meaning(self) -> str:
        """What the answers mean in the units of story.py. It is for made-up data only."""

    def ask(self, key: str, part: Request, right: Number = None, step: Step | None = None) -> None:
        """Ask for a number. Give its right value, the step that leads to it, or both.

        Both are for a value that the fit knows to more digits than the step would give. Neither
        is needed for "df_residual", which every question knows.
        """
        self.parts[key] = part
        if step is not None:
            self.work_out(key, step)
        if right is not None:
            self.right[key] = right

    def ask_for_mse(self, part: Request = MSE) -> None:
        """Ask for MSE, on a sheet that gives SSE or has asked for it."""
        SSE = self.fit.sse
        if "sse" in self.parts:  # the student found it by subtracting from the total
            SSE = "sse"
            part = part._replace(taken_from=float(self.fit.sst) / self.fit.df_residual)
        self.ask("mse", part, step=Step(mean_square, [SSE, "df_residual"]))

    def work_out(self, key: str, step: Step) -> None:
        """Take a step from the right values, and from those of each slip that is known so far."""
        self.steps[key] = step
        self.right[key] = step.formula(*step.arguments(self.right))
        for spoiled in self.slips.values():
            if any(used in spoiled for used in step.uses):
                spoiled[key] = step.formula(*step.arguments(self.right | spoiled))

    def answer(self, key: str, slip: str = "") -> float:
        """The right answer, or the one after this slip. A count is an int, and the rest floats."""
        value: Number = self.slips.get(slip, {}).get(key, self.right[key])
        return value if isinstance(value, int) else float(value)

    def printed_keys(self) -> dict[str, str]:
        """Each key as the sheet prints it. A shell would trip on the brackets of (Intercept)."""
        printed = {key: key for key in [*self.parts, *self.choices]}
        if "(Intercept)" in printed and "intercept" not in printed:
            printed["(Intercept)"] = "intercept"
        return printed

    def model_sentence(self) -> str:
        fit = self.fit
        return f"The model {fit.formula} has {fit.rank} coefficients, fitted to n = {fit.n} rows."

    def coefficient_table(self) -> Block:
        return Grid(["", "Estimate"], stated_rows(self.fit.coefficients.items()))


def interactions(fit: Fit) -> list[str]:
    """The names of the columns, such as x:gB, that are products of two or more variables."""
    columns = zip(fit.names, fit._design.recipes, strict=True)
    return [name for name, variables in columns if len(variables) > 1]


def difference(asks: str, hint: str, whole: Number) -> Request:
    """The request for a sum of squares that is found by taking another from `whole`."""
    return Request(asks, hint, least=0, most=float(whole), taken_from=float(whole))


def r_squared_from_sse(SSE: Number, SST: Number) -> Number:
    return r_squared(extra_sum_of_squares(SST, SSE), SST)


def stated(value: Number, digits: int = GIVEN_DIGITS) -> str:
    """A number as the sheet prints it, to this many significant digits."""
    return rounded(float(value), digits)


def stated_rows(rows: Iterable[Sequence[Any]], digits: int = GIVEN_DIGITS) -> list[list[str]]:
    """The cells of a table, from rows that each have a label and then numbers."""
    return [[label, *(stated(value, digits) for value in values)] for label, *values in rows]
