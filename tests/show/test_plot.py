"""Pictures of a fit. The stored numbers are R's."""

import pytest
from drawn import lines, marks, points, svg_texts, words
from helpers import OZONE, RANDOM_4, close, hills31, parsed, random_data, refusal
from lecture_data import sums

from linreg import (
    datasets,
    lm,
    plot,
    predict,
    prediction_error,
    simulate,
)
from linreg.render.chart import Area, Cloud


def test_partial_residuals_are_rs():
    figure = plot(OZONE, "partial-residual", about="Wind")
    assert [y for _, y in points(figure)[:3]] == close([16.776369, 3.5406083, -23.753696], 1e-7)
    curved = plot(lm("y ~ poly(x, 2) + g + z * h", RANDOM_4), "partial-residual")
    assert [chart.x_title for chart in curved.charts] == ["x", "g"]
    assert "interactions: 'z', 'h'" in words(curved)
    assert "interaction" in refusal(plot, lm("y ~ x * g", RANDOM_4), "partial-residual")


def test_a_factor_too_large_to_draw_does_not_cost_the_other_panels():
    data = random_data(2, n=200) | {"site": [f"s{i % 70}" for i in range(200)]}
    figure = plot(lm("y ~ x + site", data), "partial-residual")
    assert "Partial residuals: x" in words(figure) and "60 levels: 'site'" in words(figure)
    assert "70 groups" in refusal(plot, lm("y ~ site", data), "partial-residual")


def test_a_line_for_each_combination_of_factors():
    fit = lm("y ~ x * g + h + w", RANDOM_4)
    figure, w = plot(fit, "lines"), sorted(RANDOM_4["w"])[14]
    combinations = [(g, h) for g in "abc" for h in "uv"]
    for (g, h), line in zip(combinations, lines(figure), strict=True):
        x, y = line[7]
        assert y == close(predict(fit, {"x": x, "g": g, "h": h, "w": w})["fit"][0])
        assert f"g = {g}, h = {h}" in svg_texts(figure)
    assert f"Held at the middle value: w = {w}." in svg_texts(figure)
    assert "I(w > 0) = TRUE, w = " in words(plot(lm("y ~ x + w + I(w > 0)", RANDOM_4), "lines"))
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
        ("lines", {"by": "Month"}, "not a column that the predictors use"),
        ("qq", {"by": "Wind"}, "by has no meaning for 'qq'"),
        ("lines", {"by": ["Wind"]}, "Give one name"),
        ("lines", {"by": "Wind", "about": "Wind"}, "Choose from 'Temp'"),
        ("lines", {"about": "Temp * Wind"}, "from one of them"),
        ("lines", {"about": "Temp > 70"}, "from one of them"),
        ("lines", {"about": "log(Temp - 70)"}, "Cannot draw"),
        ("dffits", {"about": "Wind"}, "about has no meaning"),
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


def test_pictures_say_what_they_show():
    assert "Cairn Table" in svg_texts(plot(hills31(), 1))  # the largest positive residual
    assert {"hilo = high", "hilo = low"} <= {
        *svg_texts(plot(hills31("Time ~ Distance + hilo"), "lines"))
    }
    assert "slope 6.829" in svg_texts(plot(hills31(), "added-variable", about="Climb"))
    assert "chi-squared, 28 df" in svg_texts(plot(simulate(hills31(), 50)))
    mixed = lm("y ~ x + factor(g)", RANDOM_4 | {"g": ["1", "2", "3+"] * 10})
    assert "factor(g) = 3+" in svg_texts(plot(mixed, "lines"))
    assert "triangle" in refusal(plot, hills31(), "pie")
    assert "rows" in refusal(plot, lm("Brain ~ Body", sums("brains")))
    assert "F test" in refusal(plot, hills31("Time ~ 1"), "f-test")


def test_about_may_be_spaced_as_the_user_likes():
    figure = plot(OZONE, "partial-residual", about="log( Wind )")
    assert "Partial residuals: log(Wind)" in svg_texts(figure)


def test_pictures_of_a_weighted_fit():
    plain = hills31()
    fit = hills31(weights="1 / Distance^2")
    (chart,) = plot(fit, "residuals").charts
    (cloud,) = [mark for mark in chart.marks if isinstance(mark, Cloud)]
    distances = datasets.hills().take(fit._sample.positions)["Distance"]
    expected = [e / d for e, d in zip(fit.residuals, distances, strict=True)]
    assert [y for _, y in cloud.points] == close(expected)
    for which in ("residuals", "added-variable", "triangle"):
        assert "eighted" in plot(fit, which).to_svg()
        assert "eighted" not in plot(plain, which).to_svg()
    assert "weights 1 / Distance^2" in plot([plain, fit]).to_svg()
    assert "prediction band" in plot(fit, "lines", interval="prediction").to_svg()
    for weights in ("1 / Time", range(1, 36)):
        other = hills31(weights=weights)
        assert "confidence" in refusal(plot, other, "lines", interval="prediction")
    assert "one variance" in refusal(plot, hills31(robust="HC1"), "lines", interval="prediction")


def test_an_axis_or_folds_that_leave_out_a_totals_row_say_so():
    table = parsed("shop,a,b\nN,112,31\nS,257,48\nE,390,77\nW,145,52\nX,9,4\nTotal,913,212\n")
    fit = lm("b ~ a", table, subset="1:5")
    assert "totals" in plot(fit, "residuals", about="a - mean(a)").to_svg()
    assert "totals" not in plot(fit, "residuals", about="log(a)").to_svg()
    assert "totals" in str(prediction_error(fit, folds="a > mean(a)"))


@pytest.mark.parametrize("robust", [None, "HC3"])
def test_a_picture_says_when_it_uses_robust_errors(robust):
    fit = hills31(robust=robust)
    using = [plot(fit, "t-test"), plot(fit, "f-test"), plot(fit, "lines", interval="confidence")]
    using.append(plot([hills31(), fit], interval="confidence"))
    for figure in using:
        assert words(figure).count("robust standard errors, HC3.") == bool(robust)
    assert ("band of fit 2" in words(using[-1])) == bool(robust)
    for figure in (plot(fit), plot(fit, ["lines", "plane"]), plot([hills31(), fit])):
        assert "robust" not in words(figure)
