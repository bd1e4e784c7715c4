"""Several fits on one scatter plot."""

from drawn import caption, keyed, labels, legend, lines, points
from helpers import AIR, RANDOM_4, close, refusal

from linreg import lm, plot

LINE = lm("y ~ x", RANDOM_4)


def test_each_fit_has_its_own_line_and_each_row_one_point():
    curve = lm("y ~ poly(x, 2)", RANDOM_4)
    figure = plot([LINE, curve, lm("y ~ 1", RANDOM_4)])
    assert legend(figure) == ["1: y ~ x", "2: y ~ poly(x, 2)", "3: y ~ 1"]
    assert lines(figure)[:2] == lines(plot(LINE, "lines")) + lines(plot(curve, "lines"))
    assert [y for _, y in lines(figure)[2]] == close([sum(RANDOM_4["y"]) / 30] * 61)
    assert len(points(figure)) == 30


def test_fits_that_differ_by_their_rows():
    figure = plot([lm("y ~ x", RANDOM_4, omit=3), LINE], "lines")
    assert legend(figure) == ["1: 29 rows, without '3'", "2: 30 rows", "not in every fit"]
    assert keyed(figure, "not in every fit") == [(RANDOM_4["x"][2], RANDOM_4["y"][2])]


def test_other_columns_are_held_alike_and_groups_are_named():
    fits = [lm("y ~ x + w + h", RANDOM_4), lm("y ~ x + w", RANDOM_4, subset="w > 0")]
    figure = plot(fits, about="log(x)")
    assert caption(figure).count(f"w = {sorted(RANDOM_4['w'])[14]}.") == 2
    assert labels(figure) == ["h = u", "h = v"] and figure.charts[0].x_title == "log(x)"


def test_what_cannot_share_a_picture():
    assert "different responses" in refusal(plot, [LINE, lm("z ~ x", RANDOM_4)])
    assert "one picture" in refusal(plot, [LINE, LINE], "qq")
    assert "not a str" in refusal(plot, [LINE, "y ~ x"])
    assert "Give fewer" in refusal(plot, [LINE] * 7)
    assert "every row" in refusal(plot, [lm("Ozone ~ Solar.R", AIR), lm("Ozone ~ 1", AIR)])
