"""Tables of small whole numbers, made so that the arithmetic stays friendly.

We choose whole coefficients, and whole residuals that are orthogonal to every column. Then the fit
is exactly those coefficients. Each column has a whole mean, so the corrected sums are whole too.
"""

import random
from collections.abc import Sequence
from itertools import product
from statistics import NormalDist
from typing import TypeVar

from linreg.core.sums import dot
from linreg.data.table import Table
from linreg.model.diagnostics import outlier_test
from linreg.model.lm import lm
from linreg.model.robust import breusch_pagan

T = TypeVar("T")
ROWS = 5  # in a block
MEAN = 3  # of each predictor
PLOTTED = 24  # rows in a residual plot
CLEAR, ABSENT = 0.01, 0.1  # a pattern is clear below the first p-value, and absent above the second
SMALL_RESIDUALS = [e for e in product(range(-2, 3), repeat=ROWS) if any(e) and sum(e) == 0]


class Dice:
    """Seeded random choices that are the same in every version of Python.

    Python promises that only of random(), so we use nothing else.
    """

    def __init__(self, seed: int | float | str | None) -> None:
        self._random = random.Random(seed).random

    def pick(self, choices: Sequence[T]) -> T:
        return choices[int(self._random() * len(choices))]

    def normal(self) -> float:
        """A draw from the normal distribution with mean 0 and standard deviation 1."""
        return NormalDist().inv_cdf(self._random())


def two_predictors(dice: Dice, blocks: int, noise: int = 1) -> Table:
    """A table of x, z and y, in blocks of five rows. `noise` multiplies the residuals."""
    b0, b1, b2 = dice.pick(range(2, 13)), dice.pick([-2, -1, 1, 2, 3, 4]), dice.pick([-1, 1, 2, 3])
    x: list[int] = []
    z: list[int] = []
    e: list[int] = []
    while len(e) < blocks * ROWS:
        new_x, new_z = _predictor(dice), _predictor(dice)
        if _moderately_correlated(new_x, new_z) and (choices := _residuals(new_x, new_z)):
            x, z, e = x + new_x, z + new_z, e + dice.pick(choices)
    y = [b0 + b1 * x[i] + b2 * z[i] + noise * e[i] for i in range(len(e))]
    return Table({"x": x, "z": z, "y": y})


def two_lines(dice: Dice) -> Table:
    """A table of x, a group g, and y. The two groups differ in both intercept and slope."""
    intercept, slope = dice.pick(range(6, 16)), dice.pick([3, 4, 5])
    lines = {
        "A": (intercept, slope),
        "B": (intercept + dice.pick([-5, -3, 4, 6]), slope + dice.pick([-2, -1, 1, 2, 3])),
    }
    rows = []
    for group, (b0, b1) in lines.items():
        x = _predictor(dice)
        while not (choices := _residuals(x)):
            x = _predictor(dice)
        e = dice.pick(choices)
        rows += [{"x": x[i], "g": group, "y": b0 + b1 * x[i] + e[i]} for i in range(ROWS)]
    return Table(rows)


def patterned(dice: Dice, pattern: str) -> Table:
    """A table of x and y, whose residuals show a "curve", a "funnel", an "outlier" or "nothing".

    Chance can hide a pattern or add one. So we draw again until the wanted pattern is CLEAR, and
    every other is ABSENT. This fit is not worked by hand, so its numbers need not be whole.
    """
    while True:
        table = _line_with_errors(dice, pattern)
        p_values = _pattern_p_values(table)
        if all(p < CLEAR if name == pattern else p > ABSENT for name, p in p_values.items()):
            return table


def _pattern_p_values(table: Table) -> dict[str, float]:
    """The p-value of the usual test for each pattern in the residuals of y ~ x."""
    fit = lm("y ~ x", table)
    return {
        "curve": lm("y ~ x + I(x^2)", table).p_values["I(x^2)"],
        "funnel": breusch_pagan(fit).p_value,
        "outlier": outlier_test(fit)["bonferroni_p"][0],
    }


def _line_with_errors(dice: Dice, pattern: str) -> Table:
    """A table of x and y: a rising line, plus independent normal errors, plus the pattern."""
    x = list(range(1, PLOTTED + 1))
    e = [dice.normal() for _ in x]
    sign = dice.pick([-1, 1])
    if pattern == "curve":
        e = [e[i] + sign * (x[i] - PLOTTED / 2) ** 2 / 10 for i in range(PLOTTED)]
    elif pattern == "funnel":
        e = [e[i] * x[i] / 3 for i in range(PLOTTED)]
    elif pattern == "outlier":
        e[dice.pick(range(PLOTTED // 4, 3 * PLOTTED // 4))] = 14 * sign
    intercept, slope = dice.pick(range(30, 50)), dice.pick([3, 4, 5])
    y = [round(intercept + slope * x[i] + e[i], 1) for i in range(PLOTTED)]
    return Table({"x": x, "y": y})


def _predictor(dice: Dice) -> list[int]:
    """Five small whole numbers whose mean is MEAN, with at least three different values."""
    while True:
        values = [dice.pick(range(2 * MEAN + 1)) for _ in range(ROWS)]
        if sum(values) == ROWS * MEAN and len(set(values)) > 2:
            return values


def _moderately_correlated(x: list[int], z: list[int]) -> bool:
    """Whether x and z are correlated, but not strongly.

    Then simple slopes and raw sums give wrong answers, while the right one stays easy.
    """
    u, v = [a - MEAN for a in x], [a - MEAN for a in z]
    Sxx, Sxz, Szz = dot(u, u), dot(u, v), dot(v, v)
    return bool(0 < Sxz < min(Sxx, Szz) and 4 * Sxz**2 <= 3 * Sxx * Szz)


def _residuals(*columns: list[int]) -> list[list[int]]:
    """Those of SMALL_RESIDUALS that are orthogonal to all these columns."""
    found = [list(e) for e in SMALL_RESIDUALS]
    for column in columns:
        found = [e for e in found if dot(e, column) == 0]
    return found
