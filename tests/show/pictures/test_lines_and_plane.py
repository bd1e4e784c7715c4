"""Lines and planes through the data."""

import math

import pytest
from drawn import caption, keyed, labels, legend, lines, marks, points
from helpers import DATA, RANDOM_4, close, random_data, refusal

from linreg import lm, plot, predict, read_csv
from linreg.render.chart import Area, Line

CARS = read_csv(DATA / "r" / "mtcars.csv")
TIED = RANDOM_4 | {"twice": [2 * w for w in RANDOM_4["w"]]}


@pytest.mark.parametrize("a", [-3, -1, 0, 1, 3])
@pytest.mark.parametrize("b", [-3, -1, 0, 1, 3])
def test_a_plane_is_never_edge_on(a, b):
    x, z = [0, 0, 1, 1], [0, 1, 0, 1]
    y = [a * u + b * v + e for u, v, e in zip(x, z, [0.1, -0.1, -0.1, 0.1], strict=True)]
    figure = plot(lm("y ~ x + z", {"x": x, "z": z, "y": y}), "plane")
    strands = [line for line in lines(figure) if len(line) == 9]
    (x0, y0), (x1, y1), (x2, y2) = strands[0][0], strands[0][-1], strands[8][0]
    area = abs((x1 - x0) * (y2 - y0) - (x2 - x0) * (y1 - y0))
    assert area > 0.379 + 0.4 * bool(a or b)  # the floor covers 0.38


@pytest.mark.parametrize(("a", "y_side", "z_side"), [(1, "right", "left"), (-1, "left", "right")])
@pytest.mark.parametrize("b", [1, -1])
def test_the_planes_ticks_read_off_the_data(a, b, y_side, z_side):
    x, z = [1, 1, 3, 3], [20, 40, 20, 40]
    y = [700 + 100 * a * (u - 2) + 10 * b * (v - 30) for u, v in zip(x, z, strict=True)]
    figure = plot(lm("y ~ x + z", {"x": x, "z": z, "y": y}), "plane")
    at = {label.text: label for label in figure.charts[0].labels}
    for u, v, w, point in zip(x, z, y, points(figure), strict=True):
        z_front = at["20" if b == 1 else "40"].point
        across = at[str(u)].point[0] + at[str(v)].point[0] - z_front[0]
        assert [*point] == close([across, at[str(v)].point[1] + at[str(w)].point[1]], abs=1e-9)
    assert (at["700"].side, at["30"].side, at["z"].point[0] > 1) == (y_side, z_side, a < 0)
    assert at["y"].point[0] == at["700"].point[0] == (1 if y_side == "right" else 0)
    assert z_front[0] == 1 - at["y"].point[0]


@pytest.mark.parametrize(("n", "stems"), [(200, 200), (201, 0)])
def test_stems_join_a_few_points_to_the_plane(n, stems):
    figure = plot(lm("y ~ x + z", random_data(1, n)), "plane")
    assert sum(len(line) == 2 for line in lines(figure)) == stems
    assert legend(figure) == ["fitted surface", "data"] and caption(figure) == ""


def test_about_chooses_the_first_axis():
    fit = lm("y ~ x + z + w", RANDOM_4)
    assert plot(fit, "lines", about="z").charts[0].x_title == "z"
    assert caption(plot(fit, "plane", about="w")).startswith("Held at the middle value: z = ")
    assert "Choose from" in refusal(plot, fit, "lines", about="g")
    assert "2 or more" in refusal(plot, lm("y ~ x + g", RANDOM_4), "plane")


def test_what_an_aliased_column_leaves_open_is_not_claimed():
    fit = lm("y ~ w + twice + x", TIED)
    figure = plot(fit, "lines", interval="confidence")
    assert not lines(figure) and not marks(figure, Area)
    assert caption(figure) == (
        "No line is drawn where the data cannot determine one. Aliased: 'twice'."
    )
    figure = plot(fit, "plane")
    assert legend(figure) == ["data"] and "No surface" in caption(figure)
    figure = plot(fit, "lines", about="x")
    assert len(lines(figure)) == 1 and "No line" not in caption(figure)


@pytest.mark.parametrize("formula", ["mpg ~ wt + am", "mpg ~ am * wt"])
def test_a_column_of_0s_and_1s_is_drawn_as_a_factor_is(formula):
    figure = plot(lm(formula, CARS), "lines")
    assert legend(figure) == ["am = 0", "am = 1"] and caption(figure) == ""
    assert lines(figure) == lines(plot(lm(formula.replace("am", "factor(am)"), CARS), "lines"))
    assert len(lines(plot(lm("mpg ~ am", CARS), "lines"))) == 1


def test_too_many_columns_of_0s_and_1s_are_held():
    bits = {f"b{k}": [i >> k & 1 for i in range(30)] for k in range(5)}
    figure = plot(lm("y ~ x + " + " + ".join(bits), RANDOM_4 | bits), "lines")
    assert len(lines(figure)) == 1 and "b4 = 0" in caption(figure)


def test_lines_at_a_few_values():
    fit = lm("mpg ~ hp * wt", CARS)
    figure = plot(fit, "lines", by="hp")
    assert legend(figure) == ["hp = 66", "hp = 113", "hp = 230"] and "nearest" in caption(figure)
    for hp, line in zip((66, 113, 230), lines(figure), strict=True):
        assert line[5][1] == close(predict(fit, {"wt": line[5][0], "hp": hp})["fit"][0])
    figure = plot(lm("mpg ~ wt + cyl", CARS), "lines", by="cyl")
    assert legend(figure) == ["cyl = 4", "cyl = 6", "cyl = 8"] and caption(figure) == ""
    assert "Leave by out" in refusal(plot, lm("mpg ~ wt", CARS), "lines", by="wt")


@pytest.mark.parametrize("about", ["log(wt)", "scale(wt)", "I(1/wt)", "I(wt - mean(wt))"])
def test_a_fit_is_straight_against_its_own_expression(about):
    fit = lm(f"mpg ~ {about}", CARS, subset="hp < 200")
    figure, (a, b) = plot(fit, "lines", about=about), fit.coefficients.values()
    (line,) = lines(figure)
    assert [y for _, y in line] == close([a + b * x for x, _ in line])
    assert [a + b * x for x, _ in points(figure)] == close(fit.fitted)
    assert figure.charts[0].x_title == about


def test_an_expression_need_not_be_in_the_model():
    fit = lm("mpg ~ wt", CARS)
    (line,), (a, b) = lines(plot(fit, "lines", about="log(wt)")), fit.coefficients.values()
    assert [y for _, y in line] == close([a + b * math.exp(x) for x, _ in line])


def test_a_group_at_one_x():
    data = {"x": [1, 2, 3, 2, 2], "g": list("aaabb"), "y": [1, 3, 2, 5, 7]}
    assert [line[0][0] for line in lines(plot(lm("y ~ x + g", data), "lines"))] == [1, 1]
    figure = plot(lm("y ~ x * g", data), "lines", interval="prediction")
    assert len(lines(figure)) == 1 and len(keyed(figure, "g = b")) == 2
    assert "No line" in caption(figure) and "Dashed" in caption(figure)
    assert "Shaded" not in caption(figure)


def test_a_line_keeps_to_its_group():
    figure = plot(lm("y ~ x + I(x > 5)", RANDOM_4), "lines")
    assert legend(figure) == ["I(x > 5) = FALSE", "I(x > 5) = TRUE"]
    low, high = lines(figure)
    assert low[-1][0] <= 5 < high[0][0] and {x for x, _ in low + high} == {*RANDOM_4["x"]}
    figure = plot(lm("y ~ x + g", RANDOM_4), "lines")
    assert lines(figure)[1][0][0] == min(RANDOM_4["x"][1::3]) and caption(figure) == ""


def test_the_box_holds_a_surface_that_rises_above_the_data():
    data = {"x": [0, 0, 1], "z": [0, 1, 0], "y": [0, 50, 50]}
    assert "100" in labels(plot(lm("y ~ x + z", data), "plane"))


@pytest.mark.parametrize("count", [7, 8, 24])
def test_each_group_has_a_colour_of_its_own(count):
    data = random_data(1, n=72) | {"site": [f"s{i % count}" for i in range(72)]}
    figure = plot(lm("y ~ x + site", data), "lines")
    inks = {line.ink for line in marks(figure, Line)}
    assert len(inks) == count and all(f'fill="{ink}"' in figure.to_svg() for ink in inks)


FORMS = ["log(wt)", "log10(wt)", "log(wt + 1)", "log(wt, 2)", "sqrt(wt)", "I(1/wt)", "I(wt^-1)"]


@pytest.mark.parametrize("form", [*FORMS, "I(wt^0.5)", "I(wt^(1/3))", "I(1/(wt - 3))"])
def test_a_lone_log_root_or_reciprocal_is_the_axis(form):
    fit = lm(f"mpg ~ {form} + log(hp)", CARS)
    figure = plot(fit, "lines")
    assert figure.charts[0].x_title == form and lines(figure)[0] == sorted(lines(figure)[0])
    figure = plot(fit, "plane")
    assert {form, "log(hp)"} <= set(labels(figure))
    for wire in lines(figure)[1:19]:  # after the axes
        first, last = wire[0], wire[-1]
        assert math.dist(first, last) == close(sum(map(math.dist, wire, wire[1:])))


@pytest.mark.parametrize("form", ["wt + log(wt)", "I(wt^2)", "log(wt/hp)", "log(wt) + I(wt > 3)"])
def test_any_other_form_keeps_the_raw_axis(form):
    fit = lm(f"mpg ~ {form} + qsec", CARS)
    assert plot(fit, "lines").charts[0].x_title == "wt" and "wt" in labels(plot(fit, "plane"))


def test_about_and_several_fits_keep_the_raw_axis():
    fit = lm("mpg ~ log(wt) + log(hp)", CARS)
    assert plot(fit, "lines", about="wt").charts[0].x_title == "wt"
    assert plot([fit, lm("mpg ~ log(wt)", CARS)]).charts[0].x_title == "wt"
    assert {"hp", "log(wt)"} <= set(labels(plot(fit, "plane", about="hp")))


def test_a_curved_surface_stays_on_the_fit():
    x = [1.2**k for k in range(40)]
    data = {"x": x * 2, "z": [1] * 40 + [2] * 40}
    data["y"] = [math.log(u) + v for u, v in zip(*data.values(), strict=True)]
    figure = plot(lm("y ~ log(x) + z", data), "plane", about="x")
    front = lines(figure)[10]  # the wire along x at z = 1, where the first 40 rows lie
    for point in points(figure)[:40]:
        assert min(math.dist(point, corner) for corner in front) < 1e-9


@pytest.mark.parametrize(
    ("more", "stems"), [("factor(cyl)", 7), ("am", 19), ("qsec", 32), ("I(wt > 3)", 32)]
)
def test_a_stem_runs_only_to_its_own_groups_surface(more, stems):
    figure = plot(lm(f"mpg ~ wt + hp + {more}", CARS), "plane")
    assert sum(len(line) == 2 for line in lines(figure)) == stems
    assert ("other groups" in caption(figure)) == (stems < 32)
