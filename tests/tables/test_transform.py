"""Filtering, sorting and extending a table."""

from fractions import Fraction

import pytest
from helpers import parsed, refusal

from linreg import Table, datasets, lm, sort_by, subset, transform

DATA = {"g": ["b", "a", None, "a", "B2"], "x": [3, None, 1, 2, 2], "y": [1, 2, 4, 8, 9]}


def test_rows_keep_their_names():
    assert subset(DATA, "x > 1").row_names == ["1", "4", "5"]
    assert subset(DATA, "-(1:3)")["y"] == [8, 9]
    assert subset(DATA, "x > 9")["y"] == []
    assert Table(DATA).head(2).to_dict() == {"g": ["b", "a"], "x": [3, None], "y": [1, 2]}
    assert datasets.hills().head(-34).row_names == ["Greenmantle Dash"]
    assert "Dropped 1 row" in subset(DATA, "x > 1").notes[0]


@pytest.mark.parametrize(
    "by, descending, order",
    [
        (["x"], False, "34512"),
        (["x"], True, "14532"),
        (["x", "-y"], False, "35412"),
        ([["g", "y"]], [False, True], "42153"),
        (["factor(g, levels = c('B2', 'b', 'a'))"], False, "51243"),
    ],
)
def test_sorting_is_stable_with_missing_values_last(by, descending, order):
    assert "".join(sort_by(DATA, *by, descending=descending).row_names) == order


def test_a_new_column_is_exact_and_keeps_its_levels():
    table = sort_by(transform(DATA, third="y / 3", size="cut(y, c(0, 2, 10))"), "-y")
    assert lm("third ~ 0 + y", table, arithmetic="fraction").coefficients["y"] == Fraction(1, 3)
    assert table["size"][0] == "(2,10]"
    assert lm("y ~ size", table).names[1:] == ["size(2,10]"]


def test_a_replaced_column_is_seen_as_it_was():
    table = transform(DATA, y="2 * y", z="y + 1", w="z + 1")
    assert (table["y"][0], table["z"][0], table["w"][0]) == (2, 2, 3)


def test_the_original_is_left_alone():
    table = Table(DATA)
    for new in (transform(table, y="0"), subset(table, "1:5"), sort_by(table, "y"), table.head()):
        new["x"][0] = 99
    assert table.to_dict() == DATA


def test_a_files_lines_and_totals_are_remembered():
    table = parsed("id,x,y\na,1,2.5\nb,2,?\nc,3,7\nd,4,6\ne,6,9\nAll,16,24.5\n")
    assert "Line 3:" in refusal(lm, "y ~ x", sort_by(table, "-x"))
    assert "Line 7 " in refusal(lm, "y ~ x", subset(table, "x > 2"))
    assert lm("y ~ x", subset(table, "x > 2 & x < 9")).n == 3


def test_refusals():
    assert "Row 3: 'log(x - 1)'" in refusal(transform, DATA, z="log(x - 1)")
    assert "table['z'] = values" in refusal(transform, DATA, z=[1, 2, 3, 4, 5])
    assert "descending=" in refusal(sort_by, DATA, "x", ascending=False)
    assert "subset(table" in refusal(getattr, Table(DATA), "filter")
    assert not hasattr(Table(DATA), "sort")
