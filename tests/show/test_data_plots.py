"""Pictures of the data. The stored numbers are R's."""

import math
import re

import pytest
from drawn import keyed, lines, marks, points, svg_texts, words
from helpers import AIR, RANDOM_4, close, random_data, refusal

from linreg import boxplot, hist, pairs, plot, read_csv
from linreg.render.chart import Area


def test_a_scatter_plot_of_expressions():
    figure = plot("log(y) ~ x", RANDOM_4)
    assert [x for x, _ in points(figure)] == RANDOM_4["x"]
    assert [y for _, y in points(figure)] == close(list(map(math.log, RANDOM_4["y"])))
    rows = [dict(zip(RANDOM_4, row, strict=True)) for row in zip(*RANDOM_4.values(), strict=True)]
    assert plot("log(y) ~ x", data=rows).to_svg() == figure.to_svg()
    assert [x for x, _ in keyed(plot("y ~ x", RANDOM_4, by="g"), "g = b")] == RANDOM_4["x"][1::3]
    assert len(plot("y ~ .", RANDOM_4).charts) == 5


def test_a_factor_gives_a_box_plot():
    assert plot("y ~ g", RANDOM_4).to_svg() == boxplot("y ~ g", RANDOM_4).to_svg()
    assert plot("y ~ g", RANDOM_4, by="h").to_svg() == boxplot("y ~ g + h", RANDOM_4).to_svg()
    assert "c, v" in svg_texts(boxplot("y ~ g * h", RANDOM_4))


def test_boxes_are_rs():
    figure = boxplot("Ozone ~ Month", AIR)
    may = {y for line in lines(figure) for x, y in line if x < 0.5}
    assert sorted(may) == [1, 11, 18, 32, 45]
    assert points(figure) == [(0, 115), (1, 71), (4, 73), (4, 78), (4, 91), (4, 96)]


def test_bars_are_rs():
    bars = [bar.points[2] for bar in marks(hist(AIR, "Ozone"), Area)]
    assert bars == list(zip(range(20, 200, 20), [37, 34, 14, 15, 9, 4, 2, 0, 1], strict=True))
    assert [bar.points[2][1] for bar in marks(hist(RANDOM_4, "h"), Area)] == [15, 15]
    assert [bar.points[2][1] for bar in marks(hist({"a (mm)": [3, 3]}, "a (mm)"), Area)] == [2]


def test_missing_rows_are_counted():
    for figure in (plot("Ozone ~ Wind", AIR), hist(AIR, "Ozone"), boxplot("Ozone ~ Month", AIR)):
        assert "Left out 37 rows of 153 for missing values in 'Ozone'." in words(figure)
    assert "42 rows" in words(pairs(AIR))
    assert len(points(plot("y ~ log(x)", {"y": [1, 2, None], "x": [1, 2, -1]}))) == 2


def test_tied_points_stay_visible():
    data = {"x": [1, 1, 1, 1, 2, 2], "y": [1, 1, 1, 1, 2, 2], "g": list("aaaaab")}
    figure = plot("y ~ x", data, by="g")
    radii = re.findall(r"m-([\d.]+) 0a", figure.to_svg())
    assert sorted(map(float, radii)) == [3, 3, 6]  # the key, one row, and four
    assert "tied rows, up to 4" in words(figure) and "set a little apart" in words(figure)
    assert "tied rows, up to 4" in words(pairs(data))


def test_pairs():
    assert pairs(RANDOM_4).to_svg().count("h0") == 4 * 3 * 30
    assert "not plain numbers: 'g', 'h'" in words(pairs(RANDOM_4))
    assert {"log(x)", "In g, 0 is a, 1 is b, 2 is c."} <= {
        *svg_texts(pairs(RANDOM_4, ["log(x)", "g"]))
    }
    many = pairs(random_data(1, n=6000), ["x", "y"])
    assert "of 6,000 rows at random" in words(many)


def test_each_takes_a_title():
    mine = {"title": "<Mine>"}
    figures = [
        plot("y ~ x", RANDOM_4, **mine),
        boxplot("y ~ g", RANDOM_4, **mine),
        hist(RANDOM_4, "x", **mine),
    ]
    assert all("<Mine>" in svg_texts(figure) for figure in [*figures, pairs(RANDOM_4, **mine)])


WIDE = {f"x{j}": [1, 2, j] for j in range(16)}


@pytest.mark.parametrize(
    ("function", "arguments", "message"),
    [
        (plot, ["y ~ x"], "Give one table"),
        (plot, [RANDOM_4], "plot('y ~ x', table)"),
        (plot, ["y ~ x * g", RANDOM_4], "by='g'"),
        (plot, ["g ~ x", RANDOM_4], "holds labels"),
        (plot, ["y ~ x", RANDOM_4, "z"], "can show 24"),
        (plot, ["y ~ log(w)", RANDOM_4], "row "),
        (plot, ["x0 ~ .", WIDE], "the limit is 12"),
        (boxplot, ["y ~ z", random_data(1, n=61)], "can show 60"),
        (pairs, [WIDE], "from 2 to 15"),
        (pairs, [RANDOM_4, "xy"], "as a list"),
        (pairs, [RANDOM_4, ["x", "X"]], "twice"),
        (hist, [RANDOM_4, "xx"], "closest names are 'x'"),
        (hist, [{"x": [None, None]}, "x"], "No rows are left"),
        (hist, [{"x": [-9e307, 9e307]}, "x"], "too far to draw"),
    ],
)
def test_refusals(function, arguments, message):
    assert message in refusal(function, *arguments)


def test_a_fits_options_are_refused():
    assert "picture of a fit" in refusal(plot, "y ~ x", RANDOM_4, interval="confidence")


def test_a_box_plots_title():
    assert "y by g" in svg_texts(boxplot("y ~ g", RANDOM_4))
    assert "Box plot of y" in svg_texts(boxplot("y ~ 1", RANDOM_4))


def test_a_value_between_bars_goes_left_and_the_lowest_is_kept():
    figure = hist({"x": [0, 1, 1, 2, 3]}, "x")
    assert [bar.points[2] for bar in marks(figure, Area)] == [(1, 3), (2, 1), (3, 1)]
    assert "between two bars counts in the one on the left" in words(figure)


def test_a_totals_row_is_refused_only_where_it_would_be_drawn(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("shop,x,y,z\na,1,2,5\nb,2,7,1\nc,4,3,2\nd,6,9,4\nTotal,13,21,\n")
    message = refusal(plot, "y ~ x", read_csv(path))
    assert "looks like a total" in message and "omit" not in message  # plot has no omit=
    assert len(points(plot("y ~ z", read_csv(path)))) == 4


def test_more_columns_leave_room_for_fewer_rows():
    data = {f"x{j}": list(range(715)) for j in range(15)}
    assert "of 715 rows at random" in words(pairs(data))


def test_the_largest_value_that_can_be_drawn():
    assert len(points(plot("y ~ x", {"x": [0, 1e300], "y": [1, 2]}))) == 2
    assert "beyond 1e300" in refusal(plot, "y ~ x", {"x": [0, 1.5e300], "y": [1, 2]})


def test_only_counts_have_whole_ticks():
    assert "0.5" not in svg_texts(hist({"g": list("aab")}, "g"))
    assert "1.5" in svg_texts(plot("y ~ x", {"x": [10, 20], "y": [1, 4]}))


def test_by_takes_numbers_as_groups():
    assert len(keyed(plot("Wind ~ Temp", AIR, by="Month"), "Month = 6")) == 30
