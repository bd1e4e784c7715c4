"""What every kind of question has, and the pieces that several of them share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from linreg.core.matrix import Number
from linreg.core.uncertainty import interval
from linreg.core.variation import mean_square
from linreg.distributions import FDist, TDist
from linreg.model.fit import Fit
from linreg.practice.made_up import Dice
from linreg.practice.marking import Slip
from linreg.render.blocks import Block, Grid
from linreg.render.numbers import rounded

GIVEN_DIGITS = 8  # enough that answers worked from the sheet are right to three
NORMAL_POINT = 1.96


class Part(NamedTuple):
    """One number that is asked for."""

    asks: str
    hint: str


DF_RESIDUAL = Part("the residual degrees of freedom", "Start from n, and count the coefficients.")
MSE = Part("MSE, the estimate of sigma^2", "Divide SSE by its degrees of freedom.")
R_SQUARED = Part("R-squared", "It is the regression sum of squares, as a share of the total.")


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
    def parts(self) -> dict[str, Part]:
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
