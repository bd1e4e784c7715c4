"""What every kind of question has: its requests, its usual slips, and its worked solution."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from linreg.core.any_number import Number
from linreg.core.variation import mean_square
from linreg.distributions import FDist, TDist
from linreg.model.fit import Fit
from linreg.practice.exercises import story
from linreg.practice.exercises.made_up_data import Dice
from linreg.render.blocks import Block, Grid
from linreg.render.numbers import rounded

_RIGHT_DF = "Each coefficient uses up a degree of freedom: with an intercept, n - p - 1 are left."
_USED_N_MINUS_1 = f"It looks as if you used n - 1. {_RIGHT_DF}"
_USED_N_MINUS_2 = f"It looks as if you used n - 2, as in simple regression. {_RIGHT_DF}"
GIVEN_DIGITS = 8  # enough that answers worked from the sheet are right to three
Z_CRITICAL = 1.96
USUAL_SHARE = 0.01  # the relative error that an answer may have
SSE_SHARE = 0.03  # likewise for SSE and MSE, which lose digits in a subtraction


class Slip(Enum):
    """A usual mistake, and the hint for it."""

    N_MINUS_1 = _USED_N_MINUS_1
    N_MINUS_1_IN_MSE = f"{_USED_N_MINUS_1} Check what you divided SSE by."
    N_MINUS_1_IN_T = f"{_USED_N_MINUS_1} Check which row of the table you read."
    N_MINUS_2 = _USED_N_MINUS_2
    N_MINUS_2_IN_MSE = f"{_USED_N_MINUS_2} Check what you divided SSE by."
    N_MINUS_2_IN_T = f"{_USED_N_MINUS_2} Check which row of the table you read."
    RAW_SUMS = (
        "It looks as if you used raw sums. Correct them first, by taking them about the means."
    )
    SIMPLE_SLOPE = (
        "It looks as if you used simple slopes, such as Sxy / Sxx. A partial slope must allow for "
        "the other predictor."
    )
    NORMAL = (
        "It looks as if you used 1.96, which is for a known sigma. Ours is estimated, so use t."
    )
    OTHER_INTERVAL = (
        "It looks as if you swapped the two intervals. A confidence interval is for the mean. A "
        "prediction interval is for one new row, and also allows for that row's own error."
    )
    DIFFERENCE = "That is only this group's difference from the baseline. Add the baseline's value."
    OLD_SLOPE = "That is the slope before the drop. Add the credit it takes for the dropped column."
    ONE_UNIT = "It looks as if you took each change to be one unit. Multiply by the changes."


class Step(NamedTuple):
    """How an answer is worked out from earlier ones: Step(mean_square, ["sse", "df_residual"])."""

    formula: Callable[..., Any]
    uses: Sequence[str]  # the keys of the earlier answers, in the formula's order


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


REJECT, KEEP = "reject", "do not reject"
VERDICTS = {
    REJECT: ["yes", "true", "rejected"],
    KEEP: ["no", "false", "don't reject", "fail to reject", "not reject", "not rejected", "keep"],
}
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
    needs: str  # what a fit must be like, for a refusal
    needs_conclusions = False  # whether the choices, too, must be answered to finish the sheet
    setting = story.TWO_PREDICTORS  # what the data are about, if they are made up

    def __init__(self, fit: Fit, dice: Dice) -> None:
        self.fit = fit
        self._exact: dict[Slip | None, dict[str, float]] = {}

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
    def parts(self) -> dict[str, Request]:
        """The numbers that the sheet asks for, by key."""

    @abstractmethod
    def answers(self, slip: Slip | None) -> dict[str, Number]:
        """The right answers, or those of a student who makes this slip."""

    @abstractmethod
    def working(self) -> Iterator[Block]:
        """The worked solution."""

    @abstractmethod
    def meaning(self) -> str:
        """What the answers mean in the units of story.py. It is for made-up data only."""

    def steps(self) -> dict[str, Step]:
        """The answers that are worked out from earlier ones, by key, in the sheet's order."""
        return {}

    def choices(self) -> dict[str, Choice]:
        """The conclusions that the sheet asks for, by key."""
        return {}

    def printed_keys(self) -> dict[str, str]:
        """Each key as the sheet prints it. A shell would trip on the brackets of (Intercept)."""
        printed = {key: key for key in [*self.parts(), *self.choices()]}
        if "(Intercept)" in printed and "intercept" not in printed:
            printed["(Intercept)"] = "intercept"
        return printed

    def exact(self, slip: Slip | None) -> dict[str, float]:
        """The result of `answers`, worked out once. A count is an int, and the rest are floats."""
        if slip not in self._exact:
            self._exact[slip] = {
                key: value if isinstance(value, int) else float(value)
                for key, value in self.answers(slip).items()
            }
        return self._exact[slip]

    def decision(self, hypothesis: str, key: str, critical: float, p: float) -> dict[str, Choice]:
        """The choice of whether to reject a hypothesis. `key` names its statistic.

        Either verdict is right if the statistic is within 1% of the critical value.
        """
        size = abs(self.exact(slip=None)[key])
        is_close = abs(size - critical) <= USUAL_SHARE * critical
        choice = Choice(
            f"At the 5% level, test the hypothesis that {hypothesis}. Do you reject it?",
            VERDICTS,
            REJECT if p < 0.05 else KEEP,
            "Reject only if the size of your statistic is beyond the table's critical value.",
            [REJECT, KEEP] if is_close else [],
        )
        return {"reject": choice}

    def error_df(self, slip: Slip | None) -> int:
        """The residual df that is used in MSE by a student who makes this slip."""
        if slip in (Slip.N_MINUS_1, Slip.N_MINUS_1_IN_MSE):
            return int(self.fit.n - 1)
        if slip in (Slip.N_MINUS_2, Slip.N_MINUS_2_IN_MSE):
            return int(max(1, self.fit.n - 2))
        return int(self.fit.df_residual)

    def mse_from_df(self) -> Step:
        """The step to MSE, on a sheet that gives SSE."""
        return Step(lambda df: mean_square(float(self.fit.sse), df), ["df_residual"])

    def mse(self, slip: Slip | None) -> float:
        return float(mean_square(self.fit.sse, self.error_df(slip)))

    def mse_by_subtraction(self) -> Request:
        """The request for MSE, on a sheet where SSE must be found from the total."""
        return MSE._replace(taken_from=float(self.fit.sst) / self.fit.df_residual)

    def t_critical(self, slip: Slip | None) -> float:
        """The critical value for a 95% interval, as found by a student who makes this slip."""
        if slip is Slip.NORMAL:
            return Z_CRITICAL
        if slip in (Slip.N_MINUS_1, Slip.N_MINUS_1_IN_T):
            return t_in_table(self.error_df(Slip.N_MINUS_1))
        if slip in (Slip.N_MINUS_2, Slip.N_MINUS_2_IN_T):
            return t_in_table(self.error_df(Slip.N_MINUS_2))
        return t_in_table(self.fit.df_residual)

    def model_sentence(self) -> str:
        fit = self.fit
        return f"The model {fit.formula} has {fit.rank} coefficients, fitted to n = {fit.n} rows."

    def coefficient_table(self) -> Block:
        return Grid(["", "Estimate"], stated_rows(self.fit.coefficients.items()))


def t_table(fit: Fit, dice: Dice) -> Block:
    """A table of critical values of t. It has several rows, so as not to give the df away."""
    rows = [[str(df), f"{t_in_table(df):.4f}"] for df in _nearby_dfs(fit, dice)]
    return Grid(["df", "t"], rows, "Critical values of t, for 95% (2.5% in each tail):")


def f_table(fit: Fit, dice: Dice, df1: int) -> Block:
    """A table of critical values of F. Its columns include df1, and its rows the residual df."""
    first = max(1, df1 - dice.pick([0, 1]))
    columns = [first, first + 1, first + 2]
    rows = []
    for df2 in _nearby_dfs(fit, dice):
        rows.append([str(df2), *(f"{f_in_table(df, df2):.3f}" for df in columns)])
    header = ["df2", *(f"df1 = {df}" for df in columns)]
    return Grid(header, rows, "Critical values of F, at 5%:")


def _nearby_dfs(fit: Fit, dice: Dice) -> list[int]:
    """Seven df in a row, of which any of the first five may be right, with n - 2 and n - 1."""
    first = max(1, fit.df_residual - dice.pick(range(5)))
    return sorted({*range(first, first + 7), max(1, fit.n - 2), fit.n - 1})


@lru_cache
def t_in_table(df: int) -> float:
    """The critical value of t, with 2.5% in each tail."""
    return TDist(df).inv_cdf(0.975)


@lru_cache
def f_in_table(df1: int, df2: int) -> float:
    """The 5% critical value of F, rounded as the sheet prints it."""
    return round(FDist(df1, df2).inv_cdf(0.95), 3)


def interactions(fit: Fit) -> list[str]:
    """The names of the columns, such as x:gB, that are products of two or more variables."""
    columns = zip(fit.names, fit._design.recipes, strict=True)
    return [name for name, variables in columns if len(variables) > 1]


def difference(asks: str, hint: str, whole: Number, share: float = USUAL_SHARE) -> Request:
    """The request for a sum of squares that is found by taking another from `whole`."""
    return Request(asks, hint, share, least=0, most=float(whole), taken_from=float(whole))


def stated(value: Number, digits: int = GIVEN_DIGITS) -> str:
    """A number as the sheet prints it, to this many significant digits."""
    return rounded(float(value), digits)


def stated_rows(rows: Iterable[Sequence[Any]], digits: int = GIVEN_DIGITS) -> list[list[str]]:
    """The cells of a table, from rows that each have a label and then numbers."""
    return [[label, *(stated(value, digits) for value in values)] for label, *values in rows]


def verdict_from(key: str, critical: float) -> Step:
    """The step to a verdict, from the statistic that has this key."""
    return Step(lambda statistic: REJECT if abs(statistic) > critical else KEEP, [key])


def verdict(p_value: float) -> str:
    if p_value < 0.05:
        return "That is beyond the critical value, so we reject the hypothesis at the 5% level."
    return "That is within the critical value, so we do not reject the hypothesis at the 5% level."
