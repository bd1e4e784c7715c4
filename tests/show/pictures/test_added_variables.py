"""Added-variable and partial residual plots."""

from drawn import caption, keyed, labels, legend, lines, points
from helpers import RANDOM_4, close, random_data, refusal

from linreg import datasets, lm, plot


def test_the_rows_that_decide_the_slope_are_named():
    figure = plot(lm("Time ~ Distance + Climb", datasets.hills()), "added-variable")
    assert labels(figure) == ["Lairig Ghru", "Bens of Jura", "Moffat Chase"]
    on_the_line = lm("y ~ x", {"x": [-1, -1, 1, 1, -30], "y": [1, -1, 2, -2, 0]})
    assert labels(plot(on_the_line, "added-variable"))[0] == "5"


def test_a_lone_column_has_no_others():
    for formula, title in {"y ~ x": "x, after the others", "y ~ 0 + x": "x"}.items():
        assert plot(lm(formula, RANDOM_4), "added-variable").charts[0].x_title == title


def test_panels_beyond_twelve_are_counted():
    data = {f"x{j}": random_data(j)["x"] for j in range(14)}
    for which in ("added-variable", "partial-residual"):
        figure = plot(lm("x0 ~ .", data), which)
        assert len(figure.charts) == 12 and "Not drawn: 1 more." in caption(figure, -1)
        assert "Not drawn" not in caption(plot(lm("x0 ~ . - x1", data), which), -1)


def test_one_power_is_not_called_the_effect():
    figure = plot(lm("y ~ x + I(x^2) + z", RANDOM_4), "partial-residual")
    assert "The rest is in 'I(x^2)'." in caption(figure) and caption(figure, 2) == ""
    figure = plot(lm("y ~ x + I(x^2) + z", RANDOM_4), "partial-residual", about="x")
    assert len(figure.charts) == 1


def test_an_aliased_predictor_has_no_fitted_term():
    fit = lm("y ~ w + twice", RANDOM_4 | {"twice": [2 * w for w in RANDOM_4["w"]]})
    figure = plot(fit, "partial-residual", about="twice")
    assert "aliased" in caption(figure) and legend(figure) == ["smooth curve"]
    assert [y for _, y in points(figure)] == fit.residuals
    assert caption(plot(fit, "partial-residual")) == ""


def test_with_no_intercept_a_term_is_not_centred():
    fit = lm("y ~ 0 + x + z", RANDOM_4)
    x, y = keyed(plot(fit, "partial-residual"), "fitted term")[0]
    assert y == close(fit.coefficients["x"] * x)


def test_about_finds_a_predictor_by_its_column():
    fit = lm("y ~ log(x) + z * h", RANDOM_4)
    figure = plot(fit, "partial-residual", about="x")
    assert figure.charts[0].x_title == "log(x)" and caption(figure) == ""
    assert "'z' is not one" in refusal(plot, fit, "partial-residual", about="z")


def test_rows_are_named_by_how_far_they_move_the_slope():
    fit = lm("y ~ x + z", RANDOM_4)
    furthest, *others = labels(plot(fit, "added-variable"))
    moves = {
        name: abs(lm("y ~ x + z", RANDOM_4, omit=[name]).coefficients["x"] - fit.coefficients["x"])
        for name in fit.row_names
        if name != furthest
    }
    assert others == sorted(moves, key=moves.get, reverse=True)[:2]
    one_stray = lm("y ~ x", {"x": [1, 2, 3, 4, 5, 9], "y": [1, 9, 3, 4, 5, 9]})
    assert labels(plot(one_stray, "added-variable"))[:2] == ["6", "2"]
    assert len(labels(plot(lm("y ~ x", {"x": [1, 2], "y": [1, 9]}), "added-variable"))) == 1


def test_the_fitted_term_is_dashed_and_the_smooth_curve_is_not():
    figure = plot(lm("y ~ x + z", RANDOM_4), "partial-residual")
    assert lines(figure, dashed=True) == [keyed(figure, "fitted term")]
