"""What every kind of question has: its requests, its usual slips, and how it is marked."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from linreg.core.matrix import Number
from linreg.core.uncertainty import interval
from linreg.core.variation import mean_square
from linreg.distributions import FDist, TDist
from linreg.errors import LinregError, is_number, quoted
from linreg.model.fit import Fit
from linreg.practice.made_up import Dice
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.document import Printable
from linreg.render.numbers import rounded

_WRONG_DF = (
    "It looks as if you used n - 1. Every coefficient uses up a degree of freedom, so the error "
    "has n - p - 1."
)
GIVEN_DIGITS = 8  # enough that answers worked from the sheet are right to three
NORMAL_POINT = 1.96


class Slip(Enum):
    """A usual mistake, and the hint for it."""

    N_MINUS_1_IN_MSE = f"{_WRONG_DF} Check what you divided SSE by."
    N_MINUS_1_IN_T = f"{_WRONG_DF} Check which row of the table you read."
    N_MINUS_1 = f"{_WRONG_DF} It holds for MSE and for the table alike."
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
    DIFFERENCE = "That is this group's difference from the baseline. Add the baseline's own."


def agrees(given: float, right: float) -> bool:
    """To three significant digits. It may be out by one in the third, if that is within 0.5%.

    >>> agrees(6.83, 6.82879), agrees(6.82, 6.82879), agrees(6.8, 6.82879), agrees(27, 28)
    (True, True, False, False)
    """
    if right == 0 or isinstance(right, int):  # a count must be exact
        return abs(given - right) < 1e-9
    third_digit = 10.0 ** (math.floor(math.log10(abs(right))) - 2)
    return abs(given - right) <= min(third_digit, 0.00500001 * abs(right))


def number_in(answer: Any, key: str) -> float:
    """A number, or the text of one, such as "18/5"."""
    try:
        if is_number(answer):
            return float(answer)
        if isinstance(answer, str) and len(answer) < 100:
            return float(Fraction(answer)) if "/" in answer else float(answer)
    except (ValueError, ArithmeticError):
        pass
    raise LinregError(
        f"The answer for {quoted(key)} is {quoted(answer)}. Give a number, such as 3.6 or '18/5'."
    )


class Marks(Printable):
    """`right` says which answers were right, and `hints` has a hint for each of the others."""

    def __init__(self, right: dict[str, bool], hints: dict[str, str], out_of: Mapping[str, object]):
        self.right, self.hints = right, hints
        self.unanswered = [key for key in out_of if key not in right]

    def blocks(self, most: int | None = None) -> list[Block]:
        lines = []
        for key, is_right in self.right.items():
            lines.append(f"{key}: right." if is_right else f"{key}: not yet. {self.hints[key]}")
        if self.unanswered:
            lines.append(f"Still to answer: {', '.join(self.unanswered)}.")
        elif not self.hints:
            lines.append("Everything is right.")
        return [Paragraph(*lines)]


class Request(NamedTuple):
    """One number that is asked for."""

    asks: str
    hint: str


DF_RESIDUAL = Request(
    "the residual degrees of freedom", "Start from n, and count the coefficients."
)
MSE = Request("MSE, the estimate of sigma^2", "Divide SSE by its degrees of freedom.")
R_SQUARED = Request("R-squared", "It is the regression sum of squares, as a share of the total.")


class Question(ABC):
    """A question about one fit."""

    title: str
    needs: str  # what a fit must be like, for a refusal
    in_words = ""  # a last part, which has no number to mark

    def __init__(self, fit: Fit, dice: Dice) -> None:
        self.fit = fit

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return bool(fit.sigma > 0 and fit.df_model)

    @abstractmethod
    def given(self) -> Iterator[Block]:
        """What the sheet tells the student."""

    @abstractmethod
    def parts(self) -> dict[str, Request]:
        """What it asks, by the answer's key."""

    @abstractmethod
    def answers(self, slip: Slip | None) -> dict[str, Number]:
        """The right answers, or those of a student who makes this slip."""

    @abstractmethod
    def working(self) -> Iterator[Block]:
        """The worked solution."""

    def error_df(self, slip: Slip | None) -> int:
        wrong = slip in (Slip.N_MINUS_1, Slip.N_MINUS_1_IN_MSE)
        return int(self.fit.n - 1 if wrong else self.fit.df_residual)

    def mse(self, slip: Slip | None) -> float:
        return float(mean_square(self.fit.sse, self.error_df(slip)))

    def limits(self, estimate: float, se: float, slip: Slip | None) -> tuple[float, float]:
        """The 95% interval."""
        wrong = slip in (Slip.N_MINUS_1, Slip.N_MINUS_1_IN_T)
        t = TDist(self.fit.n - 1 if wrong else self.fit.df_residual).inv_cdf(0.975)
        return interval(estimate, NORMAL_POINT if slip is Slip.NORMAL else t, se)

    def size(self) -> str:
        fit = self.fit
        return f"The model {fit.formula} has {fit.rank} coefficients, fitted to n = {fit.n} rows."

    def t_table(self) -> Block:
        """Several rows, as in a printed table, so that it does not give the df away."""
        rows = [[str(df), f"{TDist(df).inv_cdf(0.975):.4f}"] for df in self._nearby_dfs()]
        return Grid(["df", "t"], rows, "Critical values of t, for 95% (2.5% in each tail):")

    def f_table(self, df1: int) -> Block:
        tops = range(max(1, df1 - 1), max(1, df1 - 1) + 3)
        rows = []
        for df2 in self._nearby_dfs():
            rows.append([str(df2), *(f"{FDist(top, df2).inv_cdf(0.95):.3f}" for top in tops)])
        return Grid(
            ["df2", *(f"df1 = {top}" for top in tops)], rows, "Critical values of F, at 5%:"
        )

    def _nearby_dfs(self) -> list[int]:
        df = self.fit.df_residual
        return sorted({max(1, df - 2), max(1, df - 1), df, df + 1, self.fit.n - 1})


def stated(value: Number, digits: int = GIVEN_DIGITS) -> str:
    return rounded(float(value), digits)


def verdict(p_value: float) -> str:
    if p_value < 0.05:
        return "That is beyond the critical value, so we reject the hypothesis at the 5% level."
    return "That is within the critical value, so we do not reject the hypothesis at the 5% level."
