"""What each stage can do with the Scottish hill races, using your code. For the first, run:

    python races.py fit

Like the lecture, all but the last use the 31 races that take under 100 minutes.
"""

import csv
import sys
from pathlib import Path

from linreg.core import (
    covariance,
    descent,
    distributions,
    dummies,
    influence,
    normal_equations,
    residuals,
    robust,
    selection,
    sums,
    two_predictors,
    uncertainty,
    validation,
    variation,
    weights,
)
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.sums import add_multiple, dot
from linreg.practice.workbook import my_lm

HILLS = Path(__file__).parents[2] / "data" / "hills.csv"


def races() -> list[dict[str, str]]:
    with open(HILLS, encoding="utf-8", newline="") as file:
        return [race for race in csv.DictReader(file) if float(race["Time"]) < 100]


def hills() -> list[Vector]:
    """The columns: ones, Distance, Climb and Time."""
    columns = [[float(race[name]) for race in races()] for name in ("Distance", "Climb", "Time")]
    return [[1.0] * len(columns[0]), *columns]


def solve(columns: list[Vector], y: Vector) -> tuple[Vector, Number, Matrix]:
    XtX, Xty = (
        normal_equations.sums_of_products(columns),
        normal_equations.products_with_y(columns, y),
    )
    return normal_equations.least_squares(XtX, Xty, dot(y, y))


def equation(b: Vector) -> str:
    return f"Time = {b[0]:.4f} + {b[1]:.4f} Distance + {b[2]:.4f} Climb"


def run_fit() -> list[str]:
    """The equation of slide 23."""
    ones, distance, climb, time = hills()
    b, SSE, _ = solve([ones, distance, climb], time)
    return [equation(b), f"SSE = {SSE:.1f}"]


def run_tests() -> list[str]:
    """The t tests of slide 23, with intervals, and the F test."""
    ones, distance, climb, time = hills()
    b, SSE, C = solve([ones, distance, climb], time)
    _, SST, _ = solve([ones], time)
    n, p = len(time), 2
    df, MSE = variation.residual_df(n, p), variation.mean_square_error(SSE, n, p)
    t_critical = distributions.critical_value(lambda t: distributions.t_p_value(t, df), 0.05)

    lines = []
    for j, name in [(1, "Distance"), (2, "Climb")]:
        se = uncertainty.standard_error(MSE, C.rows[j][j])
        t = uncertainty.t_statistic(b[j], se)
        low, high = uncertainty.interval(b[j], t_critical, se)
        test = f"se = {se:.4f}, t = {t:.3f}, p = {distributions.t_p_value(t, df):.3g}"
        lines.append(f"{name}: {test}, 95% interval {low:.2f} to {high:.2f}")
    SSR = variation.extra_sum_of_squares(SST, SSE)
    F = variation.f_statistic(variation.mean_square(SSR, p), MSE)
    return [*lines, f"R-squared = {variation.r_squared(SSR, SST):.4f}, F = {F:.1f}"]


def run_diagnostics() -> list[str]:
    """The three races that move the fit most, and the cost of the predictors' correlation."""
    ones, distance, climb, time = hills()
    b, SSE, C = solve([ones, distance, climb], time)
    MSE = variation.mean_square_error(SSE, len(time), 2)

    found = []
    for i, race in enumerate(races()):
        row = [1.0, distance[i], climb[i]]
        h = covariance.variance_factor(row, C)
        standardized = residuals.standardized_residual(time[i] - dot(row, b), MSE, h)
        D = influence.cooks_distance(standardized, h, 2)
        found.append((D, f"{race['Race']}: leverage = {h:.3f}, Cook's distance = {D:.3f}"))
    lines = [line for _, line in sorted(found, reverse=True)[:3]]
    _, Sxx, _ = solve([ones], climb)
    VIF = uncertainty.variance_inflation(Sxx, covariance.unexplained_by_others(C.rows[2][2]))
    return [*lines, f"VIF of Climb = {VIF:.3f}"]


def run_formulas() -> list[str]:
    """The same equation as in stage 1, with no matrix."""
    _, x, z, y = hills()

    def S(u: Vector, v: Vector) -> Number:
        return sums.corrected_sum(dot(u, v), sum(u), sum(v), len(u))

    b1 = two_predictors.partial_slope(S(x, x), S(x, z), S(z, z), S(x, y), S(z, y))
    b2 = two_predictors.partial_slope(S(z, z), S(x, z), S(x, x), S(z, y), S(x, y))
    mean_x, mean_z, mean_y = [sums.mean(sum(column), len(column)) for column in (x, z, y)]
    return [equation([two_predictors.intercept(mean_y, b1, mean_x, b2, mean_z), b1, b2])]


def run_downhill() -> list[str]:
    """The same equation again, with no equations solved."""
    ones, distance, climb, time = hills()
    X = Matrix([ones, distance, climb]).T
    path = descent.descend(X, time, max_steps=3)
    lines = [f"Step {step}: SSE = {descent.sse(b, X, time):.1f}" for step, b in enumerate(path)]
    return [*lines, equation(path[-1])]


def run_choice() -> list[str]:
    """Is it enough to know whether a race's climb is high or low? A lower score is better."""
    ones, distance, climb, time = hills()
    low = dummies.dummy([race["hilo"] for race in races()], "low")
    candidates = {
        "Distance": [distance],
        "Distance + hilo": [distance, low],
        "Distance * hilo": [distance, low, dummies.interaction(distance, low)],
        "Distance + Climb": [distance, climb],
    }
    lines = []
    for name, predictors in candidates.items():
        _, SSE, _ = solve([ones, *predictors], time)
        n, p = len(time), len(predictors)
        AIC, BIC = selection.aic(SSE, n, p), selection.bic(SSE, n, p)
        lines.append(f"Time ~ {name}: AIC = {AIC:.1f}, BIC = {BIC:.1f}")
    return lines


def run_remedies() -> list[str]:
    """What if longer races vary more? And how well do we predict a race that we have not seen?"""
    ones, distance, climb, time = hills()
    columns, n = [ones, distance, climb], len(time)
    b, SSE, C = solve(columns, time)
    XtX, Xty = (
        normal_equations.sums_of_products(columns),
        normal_equations.products_with_y(columns, time),
    )

    guesses, held_back = [], 0.0
    for row, y in zip(Matrix(columns).T.rows, time, strict=True):
        guesses.append(robust.hc3(y - dot(row, b), covariance.variance_factor(row, C)))
        fold = [[value] for value in row]  # each race is a fold of its own
        fold_XtX, fold_Xty = (
            normal_equations.sums_of_products(fold),
            normal_equations.products_with_y(fold, [y]),
        )
        rest_XtX, rest_Xty = validation.sums_without(XtX, fold_XtX), add_multiple(Xty, -1, fold_Xty)
        rest_b, _, _ = normal_equations.least_squares(rest_XtX, rest_Xty, dot(time, time) - y**2)
        held_back += validation.held_back_sse(rest_b, fold_XtX, fold_Xty, y**2)
    V = robust.sandwich(C, weights.weighted_sums_of_products(columns, guesses))
    usual_se = uncertainty.standard_error(variation.mean_square_error(SSE, n, 2), C.rows[2][2])

    w = [1 / miles**2 for miles in distance]
    Wy = weights.weighted(w, time)
    XtWX, XtWy = (
        weights.weighted_sums_of_products(columns, w),
        normal_equations.products_with_y(columns, Wy),
    )
    weighted_b, _, _ = normal_equations.least_squares(XtWX, XtWy, dot(time, Wy))
    return [
        f"With weights of 1 / Distance^2: {equation(weighted_b)}",
        f"Climb, without weights: usual se = {usual_se:.4f}, HC3 se = {V.rows[2][2] ** 0.5:.4f}",
        f"Mean of e^2: {SSE / n:.2f} as fitted, {held_back / n:.2f} with each race held back",
    ]


def run_my_lm() -> list[str]:
    """Your own program, on all 35 races."""
    return my_lm.report(str(HILLS), "Time", ["Distance", "Climb"])


if __name__ == "__main__":
    stages = [name.removeprefix("run_") for name in list(globals()) if name.startswith("run_")]
    if len(sys.argv) != 2 or sys.argv[1] not in stages:
        sys.exit(f"Run it as: python races.py STAGE, with one of: {', '.join(stages)}")
    try:
        print("\n".join(globals()[f"run_{sys.argv[1]}"]()))
    except NotImplementedError:
        sys.exit("This needs a function that is still blank. To see which, run: pytest")
