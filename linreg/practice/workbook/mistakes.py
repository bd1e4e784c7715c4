"""The usual mistakes. A check names one only if it explains the student's result in every case.

A mistake is a function that takes the real function `f` and its arguments, and returns what the
mistake would give. It calls the core to find that, so that no formula is written twice.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from linreg.core.any_number import Vector
from linreg.core.distributions import one_sided_p_value, t_p_value
from linreg.core.normal_equations import least_squares, products_with_y, regress, sums_of_products
from linreg.core.sums import S, dot, mean
from linreg.core.two_predictors import intercept
from linreg.core.variation import mean_square_error, residual_df

Mistake = Callable[..., Any]
Change = Callable[[int], int]  # gives the number that is used in place of p


def with_p(change: Change, f: Mistake, *arguments: Any) -> Any:
    """The result with another number for p, which is the last argument."""
    return f(*arguments[:-1], change(arguments[-1]))


def plane_from_raw_sums(f: Mistake, x: Vector, z: Vector, y: Vector) -> Vector:
    """The plane with the slopes that raw sums give. They are those of a fit with no intercept."""
    (b1, b2), _, _ = regress([x, z], y)
    mean_x, mean_z, mean_y = [mean(sum(column), len(y)) for column in (x, z, y)]
    return [intercept(mean_y, b1, mean_x, b2, mean_z), b1, b2]


def fit_with_p(change: Change, f: Mistake, predictors: list[Vector], y: Vector) -> Any:
    """The result of my_lm.fit, with another number for p in its MSE."""
    (b, MSE, C), n, p = f(predictors, y), len(y), len(predictors)
    return b, MSE * residual_df(n, p) / residual_df(n, change(p)), C


def table_with_p(change: Change, f: Mistake, predictors: list[Vector], y: Vector) -> list[Vector]:
    """The table, with another number for p in the df of its p-values."""
    df = residual_df(len(y), change(len(predictors)))
    return [[b, se, t, t_p_value(t, df)] for b, se, t, _ in f(predictors, y)]


def regress_with_corrected_yty(f: Mistake, columns: list[Vector], y: Vector) -> Any:
    return least_squares(sums_of_products(columns), products_with_y(columns, y), S(y, y))


def fit_without_ones(f: Mistake, predictors: list[Vector], y: Vector) -> Any:
    b, SSE, C = regress(predictors, y)
    return b, mean_square_error(SSE, len(y), len(predictors)), C


def table_without_roots(f: Mistake, predictors: list[Vector], y: Vector) -> list[Vector]:
    df = residual_df(len(y), len(predictors))
    return [[b, se**2, t / se, t_p_value(t / se, df)] for b, se, t, _ in f(predictors, y)]


def table_with_right_tails(f: Mistake, predictors: list[Vector], y: Vector) -> list[Vector]:
    df = residual_df(len(y), len(predictors))
    return [[b, se, t, one_sided_p_value(t, df)] for b, se, t, _ in f(predictors, y)]


WRONG_P: dict[str, Change] = {  # n - p - 1 comes out wrong, as if p were this
    "n - p in place of n - p - 1. The intercept uses up a degree of freedom too": lambda p: p - 1,
    "n - 2 in place of n - p - 1. That is right only for one predictor": lambda p: 1,
    "n - 1 in place of n - p - 1. Each slope uses up a degree of freedom too": lambda p: 0,
    "n - p - 2 in place of n - p - 1. p does not count the intercept": lambda p: p + 1,
}
# partial(with_p, change) is with_p with its first argument filled in, and so is a mistake.
DF: dict[str, Mistake] = {words: partial(with_p, change) for words, change in WRONG_P.items()}
ROOT: dict[str, Mistake] = {"a missing square root": lambda f, *arguments: f(*arguments) ** 2}
RAW = "raw sums in place of corrected ones, which measure each column from its mean"
ONE_SIDED = "a one-sided p-value. Count both tails"

MISTAKES: dict[str, dict[str, Mistake]] = {
    "sums.corrected_sum": {RAW: lambda f, sum_xz, *_: sum_xz},
    "sums.S": {RAW: lambda f, u, v: dot(u, v)},
    "sums.standard_deviation": ROOT,
    "sums.correlation": {"a missing square root": lambda f, Sxz, Sxx, Szz: f(Sxz, Sxx**2, Szz**2)},
    "two_predictors.fit_plane": {RAW: plane_from_raw_sums},
    "variation.residual_df": DF,
    "variation.mean_square_error": DF,
    "variation.residual_standard_error": ROOT,
    "uncertainty.standard_error": ROOT,
    "distributions.t_p_value": {ONE_SIDED: lambda f, t, df: f(t, df) / 2},
    "normal_equations.regress": {"Syy for y'y, which is a raw sum": regress_with_corrected_yty},
    "my_lm.fit": {
        "leaving out the column of ones": fit_without_ones,
        "SSE for MSE. Divide it by its df": lambda f, x, y: regress([[1] * len(y), *x], y),
        **{words: partial(fit_with_p, change) for words, change in WRONG_P.items()},
    },
    "my_lm.coefficient_table": {
        ONE_SIDED: lambda f, *data: [[b, se, t, p / 2] for b, se, t, p in f(*data)],
        "a one-sided p-value. Use t_p_value": table_with_right_tails,
        "a missing square root in the standard errors": table_without_roots,
        **{words: partial(table_with_p, change) for words, change in WRONG_P.items()},
    },
    "covariance.prediction_se": ROOT,
    "weights.weighted_prediction_se": ROOT,
    "robust.hc1": DF,
}
