"""The book's figures, each listed in FIGURES by the chapter or function that it follows.

Those here ask how far to trust a fit. Those on finding it are in fitting_figures.py.

The five rows (a van's delivery rounds) and the hill races are the examples in core/data.py. beta
holds the true coefficients and b their estimates. A study is one made-up sample. The variance of
b_j is sigma^2 times C.rows[j][j].

A Movie has a Scene for each setting of its sliders. `still` is what does not move, and a reading
is the numbers shown below a scene.
"""

import math
from collections import Counter
from collections.abc import Callable
from itertools import product
from statistics import NormalDist

from linreg.core import (
    covariance,
    data,
    descent,
    distributions,
    influence,
    residuals,
    tail_areas,
    uncertainty,
    variation,
)
from linreg.core.gauss_markov import weights_on_y
from linreg.core.sums import add_multiple, dot
from linreg.render.chart import GREY, INK, Chart
from linreg.render.numbers import p_value
from linreg.textbook.fitting_figures import (
    BLUE,
    RED,
    best_fit,
    down_the_bowl,
    line_at,
    row_operations,
    shadow_of_y,
    standard_normals,
    tilted_line,
    with_ones,
)
from linreg.textbook.moving import Movie, Scene, fixed
from linreg.textbook.stills import Stills, fitted_plane, parallel_lines, residual_plots

STUDIES = 100


def the_model() -> Movie:
    """A true line, with the normal curve of y at each of the five rows' x, as sigma grows."""
    beta, places = [1 + 3 * 3, 2], data.x  # the plane 1 + 2 x + 3 z, where z is 3
    x = [place for place in places for _ in range(4)]
    X = with_ones(x)
    (errors,) = standard_normals(1, len(x), seed=1)
    still = Chart("The model, for rounds with 3 parcels", "x, in kilometres", "y, in minutes")
    still.line(line_at(beta, [0.5, 6]), INK, 2, "the true line")

    scenes = []
    for sigma in [k / 10 for k in range(5, 16)]:
        chart, normal = Chart(""), NormalDist(0, sigma)
        # Draw each curve on its side, for errors from -3 sigma to 3 sigma.
        sizes = [sigma * k / 8 for k in range(-24, 25)]
        for place, mean in line_at(beta, places):
            curve = [(place + 1.1 * normal.pdf(error), mean + error) for error in sizes]
            base = [(place, curve[-1][1]), (place, curve[0][1])]
            chart.area(curve + base, RED, "the normal curve of y", opacity=0.18)
            chart.line(curve, RED, 1.2)
            chart.line(base, GREY, 1)
        y = uncertainty.simulated_y(descent.fitted_values(beta, X), sigma, errors)
        chart.points(zip(x, y, strict=True), legend="20 made-up rounds")
        b, _, _ = best_fit(X, y)
        reading = {"true slope": fixed(beta[1]), "its estimate": fixed(b[1])}
        scenes.append(Scene([fixed(sigma, 1)], reading, [chart]))
    return Movie(
        "If the van's true plane is 1 + 2 x + 3 z, then rounds with 3 parcels scatter about this "
        "line: each error comes from the same normal curve, whose width is set by sigma.",
        {"Sigma": "0.9"},
        [still],
        scenes,
    )


def alike_predictors() -> Movie:
    """The slopes from many studies, as the correlation of x and z grows."""
    # x and `other` are uncorrelated and equally spread, so z has the same spread at every r.
    # Where r is 0.8, z is that of the five rows.
    x, beta, sigma = data.x, [1, 2, 3], 1
    centred = [xi - 3 for xi in x]
    other = [(zi - 3 - 0.8 * xi) / 0.6 for xi, zi in zip(centred, data.z, strict=True)]
    errors = standard_normals(STUDIES, len(x), seed=1)
    predictors = Chart("The five rows, with z moved", "x", "z")
    estimates = Chart(f"The estimates from {STUDIES} studies", "b1, on x", "b2, on z")

    scenes = []
    for r in [k / 20 for k in range(20)]:
        z = add_multiple([3 + r * xi for xi in centred], math.sqrt(1 - r**2), other)
        X = with_ones(x, z)
        means = descent.fitted_values(beta, X)
        _, _, C = best_fit(X, means)
        # Each slope is a weighted sum of the y values: b1 is dot(u1, y), and b2 is dot(u2, y).
        u1, u2 = weights_on_y(X, C.rows[1]), weights_on_y(X, C.rows[2])
        studies = [uncertainty.simulated_y(means, sigma, normals) for normals in errors]

        design, cloud = Chart(""), Chart("")
        design.points(zip(x, z, strict=True), group=2)
        cloud.points((dot(u1, y), dot(u2, y)) for y in studies)
        se1, se2 = [uncertainty.standard_error(sigma**2, C.rows[j][j]) for j in (1, 2)]
        VIF = uncertainty.variance_inflation(
            dot(centred, centred), covariance.unexplained_by_others(C.rows[1][1])
        )
        reading = {"sd of b1": fixed(se1), "sd of b2": fixed(se2), "VIF": fixed(VIF)}
        scenes.append(Scene([fixed(r)], reading, [design, cloud]))
    estimates.line([(-1, beta[2]), (5, beta[2])], RED, 1, "the true slopes", dashed=True)
    estimates.line([(beta[1], 0), (beta[1], 6)], RED, 1, dashed=True)
    return Movie(
        "With sigma at 1, the more alike x and z are, the longer the cloud: a study that puts one "
        "slope too high tends to put the other too low.",
        {"Correlation of x and z": "0.80"},
        [predictors, estimates],
        scenes,
    )


def repeated_study() -> Movie:
    """Each study's interval for the races' climb, and a histogram of the estimates."""
    X, n = data.races_X, len(data.time)
    beta, SSE, _ = best_fit(X, data.time)
    df = variation.residual_df(n, 2)
    sigma = math.sqrt(variation.mean_square_error(SSE, n, 2))
    t_critical = distributions.critical_value(lambda t: distributions.t_p_value(t, df), 0.05)

    scenes = []
    misses, width = 0, 0.5
    heights: Counter[int] = Counter()  # of each bar of the histogram so far
    for study, errors in enumerate(standard_normals(STUDIES, n, seed=1), start=1):
        y = uncertainty.simulated_y(descent.fitted_values(beta, X), sigma, errors)
        (_, _, b2), SSE, C = best_fit(X, y)
        se = uncertainty.standard_error(variation.mean_square_error(SSE, n, 2), C.rows[2][2])
        low, high = uncertainty.interval(b2, t_critical, se)
        is_miss = not low <= beta[2] <= high
        misses += is_miss

        bar, brick = Chart(""), Chart("")
        if is_miss:
            bar.line([(study, low), (study, high)], RED, 2.4, "misses it")
            bar.points([(study, b2)], group=1)
        else:
            bar.line([(study, low), (study, high)], BLUE, 1, "holds the true slope")
        # Each estimate is a brick, laid on its pile in the histogram, a little apart from the rest.
        pile = round(b2 / width)
        heights[pile] += 1
        left, right = (pile - 0.46) * width, (pile + 0.46) * width
        top, foot = heights[pile], heights[pile] - 0.88
        outline = [(left, foot), (right, foot), (right, top), (left, top)]
        brick.area(outline, RED if is_miss else BLUE, opacity=0.9 if is_miss else 0.5)
        ends = f"{fixed(low)} to {fixed(high)}"
        reading = {"b2": fixed(b2), "interval": ends, "misses": f"{misses} of {study}"}
        scenes.append(Scene([str(study)], reading, [bar, brick]))

    intervals = Chart("Each study's 95% interval", "study", "minutes per 1,000 feet")
    intervals.line([(0, beta[2]), (STUDIES + 1, beta[2])], INK, 1.2, dashed=True)
    piles = Chart("The estimates", "b2", "studies")
    piles.whole_y = True
    true_slope = [(beta[2], 0), (beta[2], max(heights.values()) + 1)]
    piles.line(true_slope, INK, 1.2, "the true slope", dashed=True)
    return Movie(
        "Take the races' plane for the truth, and draw new errors for each study: about one "
        "interval in twenty misses the true slope for climb.",
        {"Studies": str(STUDIES)},
        [intervals, piles],
        scenes,
        cumulative=True,
    )


def p_value_as_area() -> Movie:
    """Student's curve, with its two tails shaded."""
    dfs, ts = [1, 2, 3, 5, 10, 28, 100], [k / 4 for k in range(1, 17)]
    across = [k / 12 for k in range(-60, 61)]  # every t is among these
    still = Chart("Student's curve", "t", "density")
    still.line([(t, NormalDist().pdf(t)) for t in across], GREY, 1, "the normal curve", dashed=True)

    curves = {df: [(t, tail_areas.t_density(t, df)) for t in across] for df in dfs}
    scenes = []
    for df, t in product(dfs, ts):
        chart = Chart("")
        for side in (-1, 1):
            tail = [(side * at, height) for at, height in curves[df] if at >= t]
            outline = [(side * t, 0), *tail, (side * across[-1], 0)]
            chart.area(outline, RED, "the p-value", opacity=0.55)
            chart.line([(side * t, 0), (side * t, tail[0][1] + 0.03)], RED, 1.2)
        chart.line(curves[df], BLUE, 2)
        reading = {"two-sided p-value": p_value(distributions.t_p_value(t, df))}
        scenes.append(Scene([str(df), fixed(t)], reading, [chart]))
    return Movie(
        "The p-value is the area of the two shaded tails, which run on past the picture's edges: "
        "they are thick with the five rows' 2 df, and thin with the races' 28.",
        {"Degrees of freedom": "2", "t": "2.00"},
        [still],
        scenes,
    )


def moved_point() -> Movie:
    """The fitted line, the leverage and Cook's distance, as one point moves."""
    others, _, _ = best_fit(with_ones(data.x), data.y)
    still = Chart("The five rows and a sixth, fitted on x alone", "x", "y")
    still.line(line_at(others, [0, 10]), GREY, 1.4, "the fit without it", dashed=True)
    still.points(zip(data.x, data.y, strict=True))

    scenes = []
    for x_moved, y_moved in product(range(3, 11), range(0, 53, 4)):
        X, y = with_ones([*data.x, x_moved]), [*data.y, y_moved]
        b, SSE, C = best_fit(X, y)
        h = covariance.variance_factor(X.rows[-1], C)  # the sixth round's leverage
        e = descent.residuals(b, X, y)[-1]
        MSE = variation.mean_square_error(SSE, len(y), 1)
        D = influence.cooks_distance(residuals.standardized_residual(e, MSE, h), h, 1)

        chart = Chart("")
        chart.line(line_at(b, [0, 10]), INK, 2, "the fit to all six")
        chart.line([(x_moved, y_moved), (x_moved, y_moved - e)], RED, 1)
        chart.points([(x_moved, y_moved)], group=1, legend="the sixth round")
        reading = {"leverage": fixed(h), "Cook's distance": fixed(D), "slope": fixed(b[1])}
        scenes.append(Scene([str(x_moved), str(y_moved)], reading, [chart]))
    return Movie(
        "A sixth round that is both far out in x and off the line of the others pulls the fit "
        "towards itself: its Cook's distance can then be far above 1.",
        {"Its x": "9", "Its y": "20"},
        [still],
        scenes,
    )


FIGURES: dict[str, Callable[[], Movie | Stills]] = {
    "opening": fitted_plane,
    "data": the_model,
    "descent.sse": tilted_line,
    "descent.descend": down_the_bowl,
    "uncertainty.variance_inflation": alike_predictors,
    "uncertainty.interval": repeated_study,
    "distributions.t_p_value": p_value_as_area,
    "dummies.review": parallel_lines,
    "residuals": residual_plots,
    "elimination.eliminate": row_operations,
    "influence.cooks_distance": moved_point,
    "projection": shadow_of_y,
}
