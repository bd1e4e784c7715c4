"""The diagnostic charts. The stored numbers are R's."""

import random

import pytest
from drawn import caption, keyed, labels, legend, lines, points, svg_texts, words
from helpers import AIR, DATA, OZONE, RANDOM_4, close, hills31, random_data, refusal

from linreg import dfbetas, diagnostics, lm, plot, read_csv
from linreg.core.smoothing import lowess


def test_lowess_agrees_with_r():
    trees = read_csv(DATA / "r" / "trees.csv")
    curve = lowess(trees["Girth"], trees["Volume"], step=0.123)
    expected = [9.3803629, 19.305464, 25.952249, 43.021903, 74.350254]
    assert [curve[i] for i in (0, 7, 15, 23, 30)] == close(expected, rel=1e-5)


def test_a_window_holds_every_row_that_is_tied_at_its_centre():
    x, y = [0, 1, 1, 1, 1, 1, 2], [0, 1, 2, 3, 4, 10, 0]
    assert lowess(x, y, span=0.3, passes=1) == close([0, 4, 4, 4, 4, 4, 0])


def test_the_smooth_curve_is_rs():
    curve = keyed(plot(OZONE, 1), "smooth curve")
    assert [*curve[0], *curve[-1]] == close([-16.714283, 28.030756, 117.4334, 6.4626053], rel=1e-5)


def test_the_smooth_curve_of_many_rows_finds_their_bend():
    data = random_data(2, n=5000)
    bent = [0.5 * (x - 5) ** 2 + z - x for x, z in zip(data["x"], data["z"], strict=True)]
    curve = keyed(plot(lm("y ~ x", {"x": data["x"], "y": bent}), 1, about="x"), "smooth curve")
    assert curve[0][1] > 3 and curve[len(curve) // 2][1] < -1.5 and curve[-1][1] > 3


@pytest.mark.parametrize("visits", [2, 3, 5])
def test_the_smooth_curve_of_repeated_visits_is_level(visits):
    """In the order of x, every k-th row is the same visit. Visits are 4 apart in y."""
    draw, x, y = random.Random(1), [], []
    for _ in range(1000):
        age = round(draw.uniform(20, 70), 3)
        x += [age] * visits
        y += [round(age / 5 + 4 * visit + draw.gauss(0, 1), 2) for visit in range(visits)]
    fit = lm("y ~ x", {"x": x, "y": y})
    figure = plot(fit, "residuals")
    curve = keyed(figure, "smooth curve")
    assert max(abs(height) for _, height in curve) < fit.sigma / 4
    assert (curve[0][0], curve[-1][0]) == (min(fit.fitted), max(fit.fitted))
    assert curve == keyed(plot(fit, "residuals"), "smooth curve")
    assert "taken at random" in caption(figure) and "random" not in caption(plot(OZONE, 1))


def test_the_qq_line_passes_through_the_quartiles():
    (line,) = lines(plot(OZONE, "qq"))
    assert [y for _, y in line] == close([0.0077141612 + 0.86928469 * x for x, _ in line], 1e-7)


def test_residuals_against_any_column():
    fit = lm("y ~ x", RANDOM_4, subset="w > 0")
    rows = [i for i, w in enumerate(RANDOM_4["w"]) if w > 0]
    for about in ("x", "z"):
        expected = [(RANDOM_4[about][i], e) for i, e in zip(rows, fit.residuals, strict=True)]
        assert points(plot(fit=fit, which="residuals", about=about)) == expected
    assert {"a", "b", "c", "Residuals against g"} <= {*svg_texts(plot(fit, 1, about="g"))}
    assert "Left out 5 rows of 116" in words(plot(OZONE, 1, about="Solar.R"))
    assert "log(w)" in svg_texts(plot(fit, "scale-location", about="log(w)"))
    assert "no column named 'q'" in refusal(plot, fit, 1, about="q")


@pytest.mark.parametrize(
    ("which", "column"),
    [
        (4, "cooks_distance"),
        ("studentized", "studentized"),
        ("hat-values", "leverage"),
        ("dffits", "dffits"),
    ],
)
def test_pictures_by_row(which, column):
    rows = [i + 1 for i, ozone in enumerate(AIR["Ozone"]) if ozone is not None]
    assert points(plot(OZONE, which)) == list(zip(rows, diagnostics(OZONE)[column], strict=True))


def test_dfbetas_has_a_panel_for_each_estimate():
    fit = lm("y ~ w + I(2 * w) + x", RANDOM_4)
    titles = [chart.title for chart in plot(fit, "dfbetas").charts]
    assert titles == [f"DFBETAS by row: {name}" for name in ("(Intercept)", "w", "x")]
    assert points(plot(fit, "dfbetas", about="x")) == list(enumerate(dfbetas(fit)["x"], 1))
    assert "aliased" in refusal(plot, fit, "dfbetas", about="I(2 * w)")
    many = lm("y ~ factor(k)", RANDOM_4 | {"k": [*range(15)] * 2})
    assert "Not drawn: 3 more" in words(plot(many, "dfbetas"))


def test_cooks_contours():
    contours = lines(plot(hills31(), "leverage"), dashed=True)
    distances = [{round(r * r * h / (3 * (1 - h)), 9) for h, r in line} for line in contours]
    assert distances == [{0.5}, {0.5}, {1}, {1}]
    assert "Off the scale" in words(plot(lm("y ~ x", random_data(1, n=300)), 5))


def test_the_legend_names_only_contours_that_are_drawn():
    assert legend(plot(hills31(), 5)) == ["Cook's distance", "smooth curve"]
    assert legend(plot(lm("y ~ x", random_data(1, n=300)), 5)) == ["smooth curve"]
    figure = plot(lm("y ~ x", {"x": [1, 2], "y": [1, 9]}), 5)
    assert not labels(figure) and caption(figure).startswith("Not drawn: 2 with leverage 1")


def test_residuals_have_a_level_line():
    assert lines(plot(OZONE, 1))[0] == [(min(OZONE.fitted), 0), (max(OZONE.fitted), 0)]


@pytest.mark.parametrize("formula", ["y ~ x + g", "y ~ 0 + x + z", "y ~ w + I(2 * w)"])
def test_twice_the_mean_leverage(formula):
    figure = plot(lm(formula, RANDOM_4), "hat-values")
    mean = sum(h for _, h in points(figure)) / 30
    assert [h for _, h in keyed(figure, "twice the mean")] == close([2 * mean] * 2)


def test_no_leverage_can_be_twice_a_mean_of_a_half():
    assert not legend(plot(lm("y ~ x", random_data(1, n=4)), "hat-values"))


@pytest.mark.parametrize(("n", "stems"), [(200, 200), (201, 0)])
def test_a_few_rows_have_stems(n, stems):
    assert len(lines(plot(lm("y ~ x", random_data(1, n)), "cooks"))) == stems + 1


@pytest.mark.parametrize("n", [1000, 1001])
def test_a_curve_that_leaves_rows_out_says_so(n):
    figure = plot(lm("y ~ x", random_data(1, n)), 1)
    assert ("uses 1,000 of the rows" in caption(figure)) == (n > 1000)


def test_positions_are_whole_and_a_threshold_is_dashed():
    figure = plot(lm("y ~ 0 + x", {"x": [1, 2, 3], "y": [1, 3, 2]}), "hat-values")
    assert "1.5" not in svg_texts(figure)
    assert lines(figure, dashed=True) == [keyed(figure, "twice the mean")]
