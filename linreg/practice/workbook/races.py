"""What each stage can do with the Scottish hill races, using your code.

check.py prints these results when you finish a stage. Like the lecture, all but stage 4 use the 31
races that take under 100 minutes.
"""

from pathlib import Path

from linreg.core import (
    covariance,
    descent,
    distributions,
    dummies,
    influence,
    residuals,
    robust,
    selection,
    sums,
    two_predictors,
    uncertainty,
    variation,
    weights,
)
from linreg.core.any_number import Vector
from linreg.core.data import climb, distance, race, races_X, time
from linreg.core.normal_equations import regress
from linreg.core.sums import S
from linreg.practice.workbook import my_lm

HILLS = Path(__file__).parents[2] / "data" / "hills.csv"
n, p = len(time), 2
ones = [1] * n


def equation(b: Vector) -> str:
    return f"Time = {b[0]:.4f} + {b[1]:.4f} Distance + {b[2]:.4f} Climb"


def run_plane() -> list[str]:
    """The equation of slide 23."""
    return [equation(two_predictors.fit_plane(distance, climb, time))]


def run_tests() -> list[str]:
    """R-squared, F, and the t test of slide 23 for Climb."""
    x, z, y = distance, climb, time
    _, b1, b2 = two_predictors.fit_plane(x, z, y)
    SST, SSR = S(y, y), variation.explained_by_both(b1, S(x, y), b2, S(z, y))
    MSE = variation.mean_square_error(SST - SSR, n, p)
    F = variation.f_statistic(variation.mean_square(SSR, p), MSE)
    unexplained = two_predictors.unexplained_by_z(S(z, z), S(x, z), S(x, x))
    se = uncertainty.standard_error(MSE, 1 / unexplained)
    t = uncertainty.t_statistic(b2, se)
    p_value = distributions.t_p_value(t, variation.residual_df(n, p))
    return [
        f"R-squared = {variation.r_squared(SSR, SST):.4f}, F = {F:.1f}",
        f"Climb: se = {se:.4f}, t = {t:.3f}, p = {p_value:.3g}",
    ]


def run_matrices() -> list[str]:
    """The equation of stage 1 again, by a method that allows any number of predictors."""
    b, SSE, _ = regress([ones, distance, climb], time)
    return [equation(b), f"SSE = {SSE:.1f}"]


def run_my_lm() -> list[str]:
    """Your own program, on all 35 races."""
    return [
        *my_lm.report(str(HILLS), "Time", ["Distance", "Climb"]),
        "The slopes differ from stage 1's because hills.csv also has four much longer races.",
        "README.md shows how to run my_lm.py on any file. The other stages are optional.",
    ]


def run_slopes() -> list[str]:
    """The slope on Climb alone, and then the plane again, with no equations solved."""
    slope = sums.simple_slope(S(climb, time), S(climb, climb))
    path = descent.descend(races_X, time, max_steps=3)
    return [f"Slope on Climb alone = {slope:.2f}", f"After 3 steps downhill: {equation(path[-1])}"]


def run_influence() -> list[str]:
    """The three races that move the fit most."""
    b, SSE, C = regress([ones, distance, climb], time)
    MSE = variation.mean_square_error(SSE, n, p)
    found = []
    for name, row, e in zip(race, races_X.rows, descent.residuals(b, races_X, time), strict=True):
        h = covariance.variance_factor(row, C)
        D = influence.cooks_distance(residuals.standardized_residual(e, MSE, h), h, p)
        found.append((D, f"{name}: leverage = {h:.3f}, Cook's distance = {D:.3f}"))
    return [line for _, line in sorted(found, reverse=True)[:3]]


def run_choice() -> list[str]:
    """Is it enough to know whether a race climbs over 1,000 feet? A lower AIC is better."""
    high = dummies.dummy(["high" if height > 1 else "low" for height in climb], "high")
    _, SSE_high, _ = regress([ones, distance, high, dummies.interaction(distance, high)], time)
    _, SSE_climb, _ = regress([ones, distance, climb], time)
    return [
        f"Time ~ Distance * High: AIC = {selection.aic(SSE_high, n, 3):.1f}",
        f"Time ~ Distance + Climb: AIC = {selection.aic(SSE_climb, n, 2):.1f}",
    ]


def run_remedies() -> list[str]:
    """A standard error that holds even if some races vary more than others."""
    b, _, C = regress([ones, distance, climb], time)
    e = descent.residuals(b, races_X, time)
    guesses = [robust.hc3(e[i], covariance.variance_factor(races_X.rows[i], C)) for i in range(n)]
    V = robust.sandwich(C, weights.weighted_sums_of_products([ones, distance, climb], guesses))
    return [f"Climb: HC3 se = {V.rows[2][2] ** 0.5:.4f}"]
