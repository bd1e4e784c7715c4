"""Pictures of a fit. The stored numbers are R's."""

import pytest
from drawn import keyed, lines, marks, points, svg_texts, words
from helpers import DATA, close, hills31, random_data, refusal

from linreg import diagnostics, lm, plot, predict, read_csv, simulate
from linreg.core.smoothing import lowess
from linreg.render.chart import Area

AIR = read_csv(DATA / "r" / "airquality.csv")
OZONE = lm("Ozone ~ Temp + log(Wind)", AIR)
D = random_data(4)


def test_lowess_agrees_with_r():
    trees = read_csv(DATA / "r" / "trees.csv")
    curve = lowess(trees["Girth"], trees["Volume"], step=0.123)
    expected = [9.3803629, 19.305464, 25.952249, 43.021903, 74.350254]
    assert [curve[i] for i in (0, 7, 15, 23, 30)] == close(expected, rel=1e-5)


def test_the_smooth_curve_is_rs():
    curve = keyed(plot(OZONE, 1), "smooth curve")
    assert [*curve[0], *curve[-1]] == close([-16.714283, 28.030756, 117.4334, 6.4626053], rel=1e-5)


def test_the_smooth_curve_of_many_rows_finds_their_bend():
    data = random_data(2, n=5000)
    bent = [0.5 * (x - 5) ** 2 + z - x for x, z in zip(data["x"], data["z"], strict=True)]
    curve = keyed(plot(lm("y ~ x", {"x": data["x"], "y": bent}), 1, about="x"), "smooth curve")
    assert curve[0][1] > 3 and curve[len(curve) // 2][1] < -1.5 and curve[-1][1] > 3


def test_the_qq_line_passes_through_the_quartiles():
    (line,) = lines(plot(OZONE, "qq"))
    assert [y for _, y in line] == close([0.0077141612 + 0.86928469 * x for x, _ in line], 1e-7)


def test_residuals_against_any_column():
    fit = lm("y ~ x", D, subset="w > 0")
    rows = [i for i, w in enumerate(D["w"]) if w > 0]
    for about in ("x", "z"):
        expected = [(D[about][i], e) for i, e in zip(rows, fit.residuals, strict=True)]
        assert points(plot(fit=fit, which="residuals", about=about)) == expected
    assert {"a", "b", "c", "Residuals against g"} <= {*svg_texts(plot(fit, 1, about="g"))}
    assert "Left out 5 rows of 116" in words(plot(OZONE, 1, about="Solar.R"))
    assert "log(w)" in svg_texts(plot(fit, "scale-location", about="log(w)"))
    assert "no column named 'q'" in refusal(plot, fit, 1, about="q")


@pytest.mark.parametrize(
    ("which", "column"),
    [(4, "cooks_distance"), ("studentized", "studentized"), ("hat-values", "leverage")],
)
def test_pictures_by_row(which, column):
    rows = [i + 1 for i, ozone in enumerate(AIR["Ozone"]) if ozone is not None]
    assert points(plot(OZONE, which)) == list(zip(rows, diagnostics(OZONE)[column], strict=True))


def test_cooks_contours():
    contours = lines(plot(hills31(), "leverage"), dashed=True)
    distances = [{round(r * r * h / (3 * (1 - h)), 9) for h, r in line} for line in contours]
    assert distances == [{0.5}, {0.5}, {1}, {1}]
    assert "Off the scale" in words(plot(lm("y ~ x", random_data(1, n=300)), 5))


def test_partial_residuals_are_rs():
    figure = plot(OZONE, "partial-residual", about="Wind")
    assert [y for _, y in points(figure)[:3]] == close([16.776369, 3.5406083, -23.753696], 1e-7)
    curved = plot(lm("y ~ poly(x, 2) + g + z * h", D), "partial-residual")
    assert [chart.x_title for chart in curved.charts] == ["x", "g"]
    assert "interactions: 'z', 'h'" in words(curved)
    assert "interaction" in refusal(plot, lm("y ~ x * g", D), "partial-residual")


def test_a_factor_too_large_to_draw_does_not_cost_the_other_panels():
    data = random_data(2, n=200) | {"site": [f"s{i % 70}" for i in range(200)]}
    figure = plot(lm("y ~ x + site", data), "partial-residual")
    assert "Partial residuals: x" in words(figure) and "60 levels: 'site'" in words(figure)
    assert "70 groups" in refusal(plot, lm("y ~ site", data), "partial-residual")


def test_a_line_for_each_combination_of_factors():
    fit = lm("y ~ x * g + h + w", D)
    figure, w = plot(fit, "lines"), sorted(D["w"])[14]
    combinations = [(g, h) for g in "abc" for h in "uv"]
    for (g, h), line in zip(combinations, lines(figure), strict=True):
        x, y = line[7]
        assert y == close(predict(fit, {"x": x, "g": g, "h": h, "w": w})["fit"][0])
        assert f"g = {g}, h = {h}" in svg_texts(figure)
    assert f"Held at the middle value: w = {w}." in svg_texts(figure)
    assert "I(w > 0) = TRUE, w = " in words(plot(lm("y ~ x + w + I(w > 0)", D), "lines"))
    many = random_data(1, n=200)
    assert "can show 24" in refusal(plot, lm("y ~ x + factor(w)", many), "lines")


def test_bands():
    figure = plot(OZONE, "lines", interval=["confidence", "prediction"], level=0.9)
    lower, upper = lines(figure, dashed=True)
    assert [*lower[0], *upper[0]] == close([57, -29.445998, 57, 41.093388], rel=1e-7)
    (band,) = marks(figure, Area)
    limits = predict(OZONE, {"Temp": 57, "Wind": 9.7}, "confidence", 0.9)
    assert [band.points[0][1], band.points[-1][1]] == close(limits["lower"] + limits["upper"])
    assert "95% confidence band" in words(plot(OZONE, "lines", interval="confidence"))


@pytest.mark.parametrize(
    ("which", "options", "message"),
    [
        ("qq", {"about": "Temp"}, "about has no meaning for 'qq'"),
        (["triangle", 4], {"about": "Temp"}, "about has no meaning"),
        (None, {"interval": "confidence"}, "interval has no meaning"),
        ("lines", {"level": 0.9}, "Add interval="),
        ("lines", {"interval": "both"}, "a list of both"),
        ("lines", {"interval": "confidence", "level": 95}, "between 0 and 1"),
        ("lines", {"by": "Month"}, "by is for a picture of the data"),
        (1, {"about": ["Temp"]}, "Give one name"),
        (1, {"title": 3}, "A title is text"),
    ],
)
def test_no_argument_is_ignored(which, options, message):
    assert message in refusal(plot, OZONE, which, **options)


def test_a_simulation_has_one_picture():
    assert "one picture" in refusal(plot, simulate(OZONE, 10), "qq")


def test_titles():
    assert {"Mine", "Normal Q-Q"} <= {*svg_texts(plot(OZONE, [1, 2], title="Mine"))}
    texts = svg_texts(plot(OZONE, 2, title="a < b"))
    assert "a < b" in texts and "Normal Q-Q" not in texts
