"""Charts of ideas: the triangle, the bowl of SSE, sampling distributions and tail areas.

A column is aliased if it is a combination of earlier ones. The others are `kept`.
"""

import math
from collections import Counter
from collections.abc import Callable
from statistics import NormalDist

from linreg.core.any_number import Vector, sqrt
from linreg.distributions import ChiSquaredDist, FDist, TDist
from linreg.errors import LinregError, counted
from linreg.model.fit import Fit
from linreg.model.routes import minimize_sse
from linreg.model.simulate import Simulation
from linreg.precision.arithmetic import plain
from linreg.precision.elimination import eliminated
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.render.numbers import p_value, rounded
from linreg.show.pictures.marks import evenly_spaced
from linreg.show.pictures.predictors import coefficients_to_draw, note_on_robust

WIDEST_T, WIDEST_F = 20, 30  # on a wider scale, the density would be a mere spike
Density = Callable[[float], float]


def triangle(fit: Fit) -> Chart:
    """SST = SSR + SSE as a right triangle, whose sides are the square roots of those sums."""
    has_sums = fit._solution.sums.allow_tests
    _require(has_sums, "The triangle needs n and the response's sum of squares.")
    _require(fit.sst > 0, "The triangle needs a response that varies.")
    a = math.sqrt(fit.r_squared)
    b = math.sqrt(1 - fit.r_squared)
    chart = Chart("SST = SSR + SSE")
    mark = min(a, b) / 8  # the side of the small square that marks the right angle
    chart.line([(a - mark, 0), (a - mark, mark), (a, mark)], GREY, 1)
    sides = [
        ((0, 0), (a, 0), "SSR", fit.ssr, fit.df_model, "below"),
        ((a, 0), (a, b), "SSE", fit.sse, fit.df_residual, "right"),
        ((0, 0), (a, b), "SST", fit.sst, fit.df_total, "above left"),
    ]
    for i, (start, end, name, value, df, side) in enumerate(sides):
        chart.line([start, end], colour(i), 2.5, f"{name} {rounded(float(value))}, {df} df")
        chart.text(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), name, side)
    chart.note("Each length is the square root of its sum of squares.")
    if fit.weights is not None:
        chart.note("The sums are weighted.")
    if not fit._solution.centred:
        chart.note("With no intercept, SST and SSR are measured from 0, not the mean.")
    return chart


def contours(fit: Fit, about: str | None) -> Chart:
    """A map of SSE over two coefficients, such as `about`, with the path down to its least.

    Call the two b1 and b2. A contour joins the points (b1, b2) that have the same SSE.
    """
    pair = _pair_to_draw(fit, about)
    (p, q, u), (r, v) = _two_row_problem(fit, pair)
    descent = minimize_sse([[p, q], [0, r]], [u, v])
    b1, b2 = descent.coefficients
    chart = Chart("SSE and the way down", *(f"Coefficient of {fit.names[k]}" for k in pair))
    for ring in range(1, 7):
        radius = (math.hypot(u, v) or 1) * ring / 6  # the sixth ring passes through (0, 0)
        ellipse = [(b1 + d1, b2 + d2) for d1, d2 in _equal_sse_moves(p, q, r, radius)]
        chart.line(ellipse, colour(5), 1, "equal SSE" if ring == 1 else "")
    path = [(x, y) for x, y in descent.path]
    chart.line(path, colour(1), 2, "descent")
    chart.points(path[:1], group=2, legend="start")
    chart.points(path[-1:], group=0, legend="least squares")
    if len(fit._solution.kept) > 2:
        chart.note("Every other coefficient is at its best for each point.")
    return chart


def _pair_to_draw(fit: Fit, about: str | None) -> list[int]:
    """The positions, in order, of the chosen coefficient and the one to draw with it."""
    j = fit._design.position(coefficients_to_draw(fit, about)[0])
    kept, sums = fit._solution.kept, fit._solution.sums
    _require(len(kept) > 1 and j in kept, "Contours need two coefficients that can be estimated.")
    # The other coefficient is the first besides j, but kept[0] (any intercept) is the last choice.
    pair = sorted([j, next((k for k in kept[1:] if k != j), kept[0])])
    if 0 in pair and (sums.n is None or not sums.has_means):
        raise LinregError("Contours of the intercept need n and the means. Choose another picture.")
    return pair


def _two_row_problem(fit: Fit, pair: list[int]) -> tuple[list[float], list[float]]:
    """Two made-up rows of data, [p, q, u] and [r, v], that stand in for all the fit's rows.

    Let b1 and b2 be the `pair` of coefficients, and keep every other one at its best. Then

        SSE = (u - p * b1 - q * b2)^2 + (v - r * b2)^2 + a constant

    The rows come from the last two equations that are left once the others are eliminated.
    """
    others = [k for k in fit._solution.kept if k not in pair]
    rows = eliminated(fit._solution.test, others + pair).rows
    return _scaled(rows[-3][-3:]), _scaled(rows[-2][-2:])  # the very last row is y's


def _scaled(entries: Vector) -> list[float]:
    """The entries over the square root of the first, as floats."""
    return [float(plain(entry / sqrt(entries[0]))) for entry in entries]


def _equal_sse_moves(p: float, q: float, r: float, radius: float) -> list[Point]:
    """The moves (d1, d2) away from the best (b1, b2) that each raise SSE by radius^2.

    A move raises SSE by s^2 + t^2, where s = p * d1 + q * d2 and t = r * d2. So we take points
    (s, t) around a circle, and solve for d2 and then d1.
    """
    angles = [math.tau * i / 120 for i in range(121)]
    circle = [(radius * math.cos(angle), radius * math.sin(angle)) for angle in angles]
    return [((s - q * (t / r)) / p, t / r) for s, t in circle]


def sampling(result: Simulation, about: str | None) -> list[Chart]:
    """Two histograms of a simulation: one coefficient, and MSE, each under its density."""
    name = coefficients_to_draw(result.fit, about)[0]
    df = result.fit.df_residual
    _require(name in result.coefficients, "An aliased coefficient has no distribution.")
    normal = NormalDist(result.beta[name], result.theory_sd[name])
    b = Chart(f"Simulated coefficient of {name}", "Estimate", "Density")
    mse = Chart("Simulated variance estimate", f"{df} * MSE / sigma^2", "Density")

    def density(x: float) -> float:
        """normal.pdf(x), without squaring the SD, whose square may not fit in a float."""
        return NormalDist().pdf(normal.zscore(x)) / normal.stdev

    _draw_histogram(b, result.coefficients[name], density, "normal")
    scaled = [df * ratio for ratio in result.variance_ratios]
    _draw_histogram(mse, scaled, ChiSquaredDist(df).pdf, f"chi-squared, {df} df")
    return [b, mse]


def t_test(fit: Fit, about: str | None) -> Chart:
    """The t density, with the p-value of one coefficient as its two tails."""
    name = coefficients_to_draw(fit, about)[0]
    t = float(fit.t_values[name])
    _require(not math.isnan(t), "This coefficient has no t test. See the fit's notes for why.")
    dist = TDist(fit.df_residual)
    edge = min(max(4, 1.2 * abs(t)), WIDEST_T)
    x_title = f"t, with {counted(fit.df_residual, 'degree')} of freedom"
    chart = Chart(f"t test of {name}", x_title, "Density")
    curve = _density_curve(dist.pdf, -edge, edge)
    _draw_tail(chart, curve, dist.pdf, abs(t), edge, f"p-value: {p_value(fit.p_values[name])}")
    _draw_tail(chart, curve, dist.pdf, -abs(t), -edge)
    chart.line(curve, colour(0), legend="if the coefficient is 0")
    _draw_observed(chart, curve, "t", t)
    chart.note(note_on_robust(fit, "This t"))
    return chart


def f_test(fit: Fit) -> Chart:
    """The F density, with the p-value of the whole model as its right tail."""
    f = float(fit.f_statistic)
    _require(not math.isnan(f), "This fit has no F test, which needs a predictor and some error.")
    dist = FDist(fit.df_model, fit.df_residual)
    edge = min(max(5, 1.3 * f), WIDEST_F)
    x_title = f"F, with {fit.df_model} and {fit.df_residual} degrees of freedom"
    chart = Chart("F test of the whole model", x_title, "Density")
    start = edge / 200 if fit.df_model == 1 else 0  # with 1, the density is infinite at 0
    curve = _density_curve(dist.pdf, start, edge)
    _draw_tail(chart, curve, dist.pdf, max(f, start), edge, f"p-value: {p_value(fit.f_p_value)}")
    null = "every slope is 0" if fit.has_intercept else "every coefficient is 0"
    if fit._solution.centred and not fit.has_intercept:  # 0 + g is tested against the mean
        null = "no predictor matters"
    chart.line(curve, colour(0), legend=f"if {null}")
    _draw_observed(chart, curve, "F", f)
    chart.note(note_on_robust(fit, "This F, a Wald test,"))
    return chart


def _draw_tail(
    chart: Chart, curve: list[Point], pdf: Density, start: float, edge: float, legend: str = ""
) -> None:
    """Shade a tail from `start` to `edge`, with an arrow under it since it may be very thin.

    `curve` is the whole density as it is drawn, and sets the arrow's size.
    """
    unit = _peak(curve) / 50  # half the height of the arrow's head
    if abs(start) < abs(edge):
        chart.area([(start, 0), *_density_curve(pdf, start, edge), (edge, 0)], colour(1))
        chart.line([(start, -unit), (edge, -unit)], colour(1), 3)
    # The arrow's head points outwards, and is 1/30 as long as the curve is wide.
    tip = edge + math.copysign(curve[-1][0] - curve[0][0], edge) / 30
    chart.area([(edge, 0), (tip, -unit), (edge, -2 * unit)], colour(1), legend, opacity=1)


def _draw_observed(chart: Chart, curve: list[Point], name: str, value: float) -> None:
    """Mark the observed t or F, or note that it is off the scale."""
    label, edge = f"{name} = {rounded(value, 4)}", curve[-1][0]
    if abs(value) < edge:
        top = (value, 1.08 * _peak(curve))
        chart.line([(value, 0), top], INK, 1)
        chart.text(top, label)
        chart.note("The p-value is the area under the curve, wherever an arrow runs.")
    else:
        chart.note(f"{label} is off the scale, and so is the area that is its p-value.")


def _peak(curve: list[Point]) -> float:
    return max(y for _, y in curve)


def _draw_histogram(chart: Chart, values: list[float], pdf: Density, name: str) -> None:
    """Draw a histogram of the values, with the density `pdf` over it, under this `name`."""
    low, high = min(values), max(values)
    _require(low < high, "The draws are too close together for floats to tell apart.")
    bins = min(40, math.isqrt(len(values)) + 1)
    width = (high - low) / bins
    counts = Counter(min(bins - 1, int((value - low) / width)) for value in values)
    tops = []  # the two top corners of each bar
    for i in range(bins):
        density = counts[i] / len(values) / width
        tops += [(low + i * width, density), (low + (i + 1) * width, density)]
    chart.area([(low, 0), *tops, (high, 0)], colour(5), f"{len(values):,} draws")
    chart.line(_density_curve(pdf, low + width / 4, high), colour(1), 2, name)


def _density_curve(pdf: Density, start: float, end: float) -> list[Point]:
    return [(x, pdf(x)) for x in evenly_spaced(start, end, 240)]


def _require(condition: bool, message: str) -> None:
    """Refuse the picture with this message, unless the condition holds."""
    if not condition:
        raise LinregError(f"{message} Choose another picture.")
