"""The book's figures, each listed in FIGURES by the function of the core that it explains.

Those here ask how far to trust a fit. Those on finding it are in fitting_figures.py.
"""

import math
import random
from collections import Counter
from collections.abc import Callable
from itertools import product
from statistics import NormalDist

from linreg.core import (
    covariance,
    descent,
    distributions,
    influence,
    residuals,
    sums,
    tail_areas,
    uncertainty,
    variation,
)
from linreg.core.any_number import Vector
from linreg.core.gauss_markov import weights_on_y
from linreg.core.sums import add_multiple, dot
from linreg.render.chart import GREY, INK, Chart
from linreg.render.numbers import p_value
from linreg.textbook.fitting_figures import (
    BLUE,
    EIGHT_X,
    EIGHT_Y,
    RED,
    best_fit,
    down_the_bowl,
    line_at,
    row_operations,
    shadow_of_y,
    tilted_line,
    with_ones,
)
from linreg.textbook.moving import Movie, Panel, Slider, fixed

STUDIES = 100


def standard_normals(studies: int, n: int, seed: int) -> list[Vector]:
    """n standard normal numbers for each study, the same in every version of Python."""
    chance, normal = random.Random(seed), NormalDist()
    return [[normal.inv_cdf(chance.random()) for _ in range(n)] for _ in range(studies)]


def the_model() -> Movie:
    """A true line, with the normal curve of y at four values of x, as sigma grows."""
    beta, places = [2, 1.2], [1, 3, 5, 7]
    x = [place for place in places for _ in range(5)]
    X = with_ones(x)
    (errors,) = standard_normals(1, len(x), seed=1)
    still = Chart("The model: a true line, and errors about it", "x", "y")
    still.line(line_at(beta, [0, 8.5]), INK, 2, "the true line")

    sigmas = [k / 10 for k in range(5, 16)]
    frames, readings = [], []
    for sigma in sigmas:
        chart, normal = Chart(""), NormalDist(0, sigma)
        sizes = [sigma * k / 8 for k in range(-24, 25)]
        for place, mean in line_at(beta, places):
            curve = [(place + 2.2 * normal.pdf(error), mean + error) for error in sizes]
            base = [(place, curve[-1][1]), (place, curve[0][1])]
            chart.area(curve + base, RED, "the normal curve of y", opacity=0.18)
            chart.line(curve, RED, 1.2)
            chart.line(base, GREY, 1)
        y = uncertainty.simulated_y(descent.fitted_values(beta, X), sigma, errors)
        chart.points(zip(x, y, strict=True), legend="one study's rows")
        frames.append(chart)
        b, _, _ = best_fit(X, y)
        readings.append({"true slope": fixed(beta[1]), "this study's estimate": fixed(b[1])})
    return Movie(
        "Each y is drawn from a normal curve that is centred on the true line: as sigma grows, "
        "all the curves widen alike and the points scatter, but the true line stays.",
        [Slider("Sigma", [fixed(sigma, 1) for sigma in sigmas], start=4)],
        readings,
        [Panel(still, frames)],
    )


def alike_predictors() -> Movie:
    """The slopes from many studies, as the correlation of x and z grows."""
    # x and `other` are uncorrelated and equally spread, so z has the same spread at every r.
    values = [-2, -1, 0, 1, 2]
    x = [value for value in values for _ in values]
    other = values * len(values)
    beta, sigma = [0, 1, 1], 2
    errors = standard_normals(STUDIES, len(x), seed=1)
    predictors = Chart("The predictors", "x", "z")
    estimates = Chart(f"The estimates from {STUDIES} studies", "b1, on x", "b2, on z")

    correlations = [k / 20 for k in range(20)]
    designs, clouds, readings = [], [], []
    for r in correlations:
        z = add_multiple([r * xi for xi in x], math.sqrt(1 - r**2), other)
        X = with_ones(x, z)
        means = descent.fitted_values(beta, X)
        _, _, C = best_fit(X, means)
        u1, u2 = weights_on_y(X, C.rows[1]), weights_on_y(X, C.rows[2])
        studies = [uncertainty.simulated_y(means, sigma, normals) for normals in errors]

        design, cloud = Chart(""), Chart("")
        design.points(zip(x, z, strict=True), group=2)
        cloud.points((dot(u1, y), dot(u2, y)) for y in studies)
        designs.append(design)
        clouds.append(cloud)
        se1, se2 = [uncertainty.standard_error(sigma**2, C.rows[j][j]) for j in (1, 2)]
        VIF = uncertainty.variance_inflation(
            dot(x, x), covariance.unexplained_by_others(C.rows[1][1])
        )
        readings.append(
            {"true SE of b1": fixed(se1, 3), "true SE of b2": fixed(se2, 3), "VIF": fixed(VIF)}
        )
    estimates.line([(-1.5, beta[2]), (3.5, beta[2])], RED, 1, "the true slopes", dashed=True)
    estimates.line([(beta[1], -1.5), (beta[1], 3.5)], RED, 1, dashed=True)
    return Movie(
        "As the correlation nears 1, both standard errors grow, and the cloud stretches along a "
        "falling line: a study that puts one slope too high tends to put the other too low.",
        [Slider("Correlation of x and z", [fixed(r) for r in correlations], start=16)],
        readings,
        [Panel(predictors, designs), Panel(estimates, clouds)],
    )


def repeated_study() -> Movie:
    """Each study's interval for the slope, and a histogram of the estimates."""
    beta, sigma, n = [2, 1], 3, 12
    X = with_ones(list(range(n)))
    df = variation.residual_df(n, 1)
    t_critical = distributions.critical_value(lambda t: distributions.t_p_value(t, df), 0.05)

    bars, bricks, readings = [], [], []
    misses, width = 0, 0.1
    heights: Counter[int] = Counter()  # of each bar of the histogram so far
    for study, errors in enumerate(standard_normals(STUDIES, n, seed=1), start=1):
        y = uncertainty.simulated_y(descent.fitted_values(beta, X), sigma, errors)
        (_, b1), SSE, C = best_fit(X, y)
        se = uncertainty.standard_error(variation.mean_square_error(SSE, n, 1), C.rows[1][1])
        low, high = uncertainty.interval(b1, t_critical, se)
        is_miss = not low <= beta[1] <= high
        misses += is_miss

        bar, brick = Chart(""), Chart("")
        if is_miss:
            bar.line([(study, low), (study, high)], RED, 2.4, "misses it")
            bar.points([(study, b1)], group=1)
        else:
            bar.line([(study, low), (study, high)], BLUE, 1, "holds the true slope")
        pile = round(b1 / width)
        heights[pile] += 1
        left, right = (pile - 0.46) * width, (pile + 0.46) * width
        top, foot = heights[pile], heights[pile] - 0.88
        outline = [(left, foot), (right, foot), (right, top), (left, top)]
        brick.area(outline, RED if is_miss else BLUE, opacity=0.9 if is_miss else 0.5)
        bars.append(bar)
        bricks.append(brick)
        readings.append(
            {
                "latest b1": fixed(b1),
                "its interval": f"{fixed(low, 3)} to {fixed(high, 3)}",
                "misses": f"{misses} of {study}",
            }
        )

    intervals = Chart("Each study's 95% interval", "study", "slope")
    intervals.line([(0, beta[1]), (STUDIES + 1, beta[1])], INK, 1.2, dashed=True)
    piles = Chart("The estimates", "b1", "studies")
    piles.whole_y = True
    true_slope = [(beta[1], 0), (beta[1], max(heights.values()) + 1)]
    piles.line(true_slope, INK, 1.2, "the true slope", dashed=True)
    return Movie(
        "The estimates pile up around the true slope, which never moves, and about one interval "
        "in twenty misses it.",
        [Slider("Studies", [str(k + 1) for k in range(STUDIES)], start=STUDIES - 1)],
        readings,
        [Panel(intervals, bars, cumulative=True), Panel(piles, bricks, cumulative=True)],
    )


def p_value_as_area() -> Movie:
    """Student's curve, with its two tails shaded."""
    dfs, ts = [1, 2, 3, 5, 10, 30, 100], [k / 4 for k in range(1, 17)]
    across = [k / 12 for k in range(-60, 61)]  # every t is among these
    still = Chart("Student's curve", "t", "density")
    still.line([(t, NormalDist().pdf(t)) for t in across], GREY, 1, "the normal curve", dashed=True)

    curves = {df: [(t, tail_areas.t_density(t, df)) for t in across] for df in dfs}
    frames, readings = [], []
    for df, t in product(dfs, ts):
        chart = Chart("")
        for side in (-1, 1):
            tail = [(side * at, height) for at, height in curves[df] if at >= t]
            outline = [(side * t, 0), *tail, (side * across[-1], 0)]
            chart.area(outline, RED, "the p-value", opacity=0.55)
            chart.line([(side * t, 0), (side * t, tail[0][1] + 0.03)], RED, 1.2)
        chart.line(curves[df], BLUE, 2)
        frames.append(chart)
        readings.append({"two-sided p-value": p_value(distributions.t_p_value(t, df))})
    return Movie(
        "The p-value is the area of the two tails, which run on past the picture's edges: it "
        "shrinks as t moves out, and grows as fewer degrees of freedom thicken the tails.",
        [
            Slider("Degrees of freedom", [str(df) for df in dfs], start=3),
            Slider("t", [fixed(t) for t in ts], start=7),
        ],
        readings,
        [Panel(still, frames)],
    )


def moved_point() -> Movie:
    """The fitted line, the leverage and Cook's distance, as one point moves."""
    others, _, _ = best_fit(with_ones(EIGHT_X), EIGHT_Y)
    still = Chart("Eight points stay, and one moves", "x", "y")
    still.line(line_at(others, [0, 17]), GREY, 1.4, "the fit without it", dashed=True)
    still.points(zip(EIGHT_X, EIGHT_Y, strict=True))

    middle = sums.mean(sum(EIGHT_X), len(EIGHT_X))
    xs, ys = [middle + k for k in range(13)], range(15)
    frames, readings = [], []
    for x_moved, y_moved in product(xs, ys):
        X, y = with_ones([*EIGHT_X, x_moved]), [*EIGHT_Y, y_moved]
        b, SSE, C = best_fit(X, y)
        h = covariance.variance_factor(X.rows[-1], C)
        e = descent.residuals(b, X, y)[-1]
        MSE = variation.mean_square_error(SSE, len(y), 1)
        D = influence.cooks_distance(residuals.standardized_residual(e, MSE, h), h, 1)

        chart = Chart("")
        chart.line(line_at(b, [0, 17]), INK, 2, "the fit to all nine")
        chart.line([(x_moved, y_moved), (x_moved, y_moved - e)], RED, 1)
        chart.points([(x_moved, y_moved)], group=1, legend="the point that moves")
        frames.append(chart)
        readings.append({"leverage": fixed(h), "Cook's distance": fixed(D), "slope": fixed(b[1])})
    return Movie(
        "Leverage depends on the point's x alone, but Cook's distance passes 1 only when the "
        "point is both away from the middle in x and off the line of the others.",
        [
            Slider("The point's x", [fixed(x, 1) for x in xs], start=9),
            Slider("The point's y", [str(y) for y in ys], start=3),
        ],
        readings,
        [Panel(still, frames)],
    )


FIGURES: dict[str, Callable[[], Movie]] = {
    "opening": the_model,
    "descent.sse": tilted_line,
    "descent.descend": down_the_bowl,
    "elimination.eliminate": row_operations,
    "projection.hat_matrix": shadow_of_y,
    "uncertainty.interval": repeated_study,
    "distributions.t_p_value": p_value_as_area,
    "uncertainty.variance_inflation": alike_predictors,
    "influence.cooks_distance": moved_point,
}
