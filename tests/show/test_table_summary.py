"""The summary of a table, and its correlations."""

import math
import statistics

from helpers import DATA, RANDOM_6, close, flat_text, refusal

from linreg import (
    cor,
    read_csv,
    summary,
)


def test_the_summary_of_a_table():
    text = flat_text(summary(read_csv(DATA / "r" / "airquality.csv")))
    assert "Ozone number 37 1 18 31.5 42.129 63.25 168" in text  # as R's summary gives them
    text = flat_text(summary({"g": ["b", "a", None, "b"], "x": [1, "?", 3, 4], "ok": [True] * 4}))
    assert "g label 1 2 a: 1, b: 2" in text and "ok logical 0 1 TRUE: 4" in text
    assert "'x' has 1 cell" in text and "row 2" in text
    assert "read_csv" in refusal(summary, "data.csv")


def test_the_standard_deviation():
    assert "63.25 168 32.988" in flat_text(summary(read_csv(DATA / "r" / "airquality.csv")))  # R's
    for x, SD in [
        ([1_700_000_000_000_000_000 + k for k in (0, 3, 6)], "3"),
        ([1e200, 2e200, 3e200], "1e+200"),
        ([0.1, 0.1, 0.1], "0"),
        ([5, None], "NA"),
    ]:
        assert flat_text(summary({"x": x})).split()[-1] == SD


def test_cor_says_which_rows_it_used():
    table = cor(read_csv(DATA / "r" / "airquality.csv"))
    assert "111 of 153 rows" in table.notes[0] and table.row("Ozone")["Temp"] == close(
        0.6985414, 1e-7
    )
    assert "0.699" in str(table) and "0.6985" not in str(table)
    assert cor(RANDOM_6, ["log(x)", "y"])["y"][0] == close(
        statistics.correlation([*map(math.log, RANDOM_6["x"])], RANDOM_6["y"])
    )
    assert "'g', 'h'" in cor(RANDOM_6).notes[1] and "labels" in refusal(cor, RANDOM_6, ["x", "g"])
    assert cor({"x": [1, 2], "c": [5, 5]})["x"] == close([1, None])


def test_values_near_the_largest_float():
    printed = str(summary({"y": [1e308, 1.7e308, -1.7e308, 1.2e308, 1.5e308]})).split()
    assert printed[-7:-1] == ["-1.7e+308", "1e+308", "1.2e+308", "7.4e+307", "1.5e+308", "1.7e+308"]
