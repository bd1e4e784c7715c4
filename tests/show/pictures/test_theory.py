"""The triangle, the bowl of SSE, and the tails."""

import math

import pytest
from drawn import caption, keyed, labels, legend, lines, marks
from helpers import RANDOM_4, close, hills31, refusal

from linreg import datasets, lm, plot, simulate
from linreg.render.chart import Area

TINY = lm("y ~ x + z", datasets.tiny())
NO_INTERCEPT = hills31("Time ~ 0 + Distance + Climb")


def arrows(figure):
    """Where each shaft starts and ends, and which way each head points."""
    shafts = [(line[0][0], line[1][0]) for line in lines(figure) if line[0][1] < 0]
    heads = [area.points for area in marks(figure, Area) if len(area.points) == 3]
    return shafts, ["right" if tip[0] > base[0] else "left" for base, tip, _ in heads]


def test_the_triangles_sides():
    figure = plot(TINY, "triangle")
    assert legend(figure) == ["SSR 226, 2 df", "SSE 4, 2 df", "SST 230, 4 df"]
    squares = [230 * math.dist(*keyed(figure, text)) ** 2 for text in legend(figure)]
    assert squares == close([226, 4, 230])
    assert [label.side for label in figure.charts[0].labels] == ["below", "right", "above left"]
    assert "from 0" not in caption(figure)
    assert "from 0" in caption(plot(NO_INTERCEPT, "triangle"))
    assert "varies" in refusal(plot, lm("y ~ 0 + x", {"x": [1, 2], "y": [0, 0]}), "triangle")


def test_the_descent_ends_at_least_squares():
    figure = plot(TINY, "contours")
    assert legend(figure) == ["equal SSE", "descent", "start", "least squares"]
    assert keyed(figure, "start") == [(0, 0)] and not labels(figure)
    assert [*keyed(figure, "least squares")[0]] == close([2, 3])
    assert "Every other coefficient" in caption(figure)
    assert caption(plot(NO_INTERCEPT, "contours")) == ""
    assert "two coefficients" in refusal(plot, hills31("Time ~ 1"), "contours")


def test_each_contour_has_one_sse():
    data = datasets.tiny()
    rows = list(zip(data["x"], data["z"], data["y"], strict=True))
    for ring in lines(plot(lm("y ~ 0 + x + z", data), "contours"))[:6]:
        sse = [sum((y - a * x - b * z) ** 2 for x, z, y in rows) for a, b in ring]
        assert min(sse) == close(max(sse), 1e-9)


@pytest.mark.parametrize(
    ("fit", "name"), [(TINY, "x"), (lm("y ~ x + z", RANDOM_4), "z"), (hills31(), "Climb")]
)
def test_both_tails_show_however_small_p_is(fit, name):
    figure, t = plot(fit, "t-test", about=name), fit.t_values[name]
    (right, left), heads = arrows(figure)
    assert right[0] == -left[0] == abs(t) < right[1] == -left[1] and heads == ["right", "left"]
    assert figure.charts[0].labels[0].point[0] == t and "off the scale" not in caption(figure)
    assert legend(figure) == [f"p-value: {fit.p_values[name]:#.3g}", "if the coefficient is 0"]


@pytest.mark.parametrize(
    ("which", "heads", "edge"), [("t-test", ["right", "left"], 20), ("f-test", ["right"], 30)]
)
def test_a_statistic_off_the_scale_is_not_drawn_on_it(which, heads, edge):
    figure = plot(lm("y ~ x", {"x": [1, 2, 3], "y": [1, 2.01, 3]}), which)
    assert arrows(figure) == ([], heads) and not labels(figure)
    assert lines(figure)[-1][-1][0] == edge and "off the scale" in caption(figure)
    assert "1 degrees" not in figure.charts[0].x_title.replace("and 1", "")


def test_the_f_tail():
    fit = lm("y ~ w + h", RANDOM_4)
    figure = plot(fit, "f-test")
    assert arrows(figure) == ([(fit.f_statistic, 5)], ["right"])
    assert keyed(figure, "if every slope is 0")[0] == (0, 1)
    assert "if every coefficient is 0" in legend(plot(NO_INTERCEPT, "f-test"))
    assert keyed(plot(lm("y ~ w", RANDOM_4), "f-test"), "if every slope is 0")[0][0] > 0


def test_the_simulated_histogram_has_area_one():
    outline = keyed(plot(simulate(TINY, 200)), "200 draws")
    steps = zip(outline, outline[1:], strict=False)
    assert sum((right - left) * y for (left, y), (right, _) in steps) == close(1)


def test_dummies_that_stand_in_for_the_intercept_are_measured_from_the_mean():
    fit, usual = hills31("Time ~ 0 + hilo + Distance"), hills31("Time ~ hilo + Distance")
    triangle, usual_triangle = plot(fit, "triangle"), plot(usual, "triangle")
    assert legend(triangle) == legend(usual_triangle)
    assert caption(triangle) == caption(usual_triangle)
    assert "if no predictor matters" in legend(plot(fit, "f-test"))
