"""Factors and their levels."""

import pytest
from helpers import FIVE_ROWS, RANDOM_0, refusal

from linreg import (
    boxplot,
    lm,
    predict,
    summary,
    transform,
)


def test_levels():
    fit = lm("y ~ g", RANDOM_0 | {"g": ["AA", "Aa", "aa"] * 10})
    assert fit.names[1:] == ["gAa", "gAA"] and "letter case" in fit.notes[0]
    assert "Baselines: g = aa" in str(summary(fit))
    mixed = RANDOM_0 | {"g": ["10", "3+", "2"] * 10}
    assert "factor(g)" in refusal(lm, "y ~ g", mixed)
    fit = lm("y ~ factor(g)", mixed)
    assert fit.names[1:] == ["factor(g)10", "factor(g)3+"]
    assert predict(fit, {"g": [10.0]})["fit"] == fit.fitted[:1]
    assert "only the level" in refusal(lm, "y ~ g", RANDOM_0, subset="g == 'a'")
    assert "Two coefficients" in refusal(lm, "y ~ g + gb", RANDOM_0 | {"gb": RANDOM_0["x"]})


def test_levels_that_look_like_numbers():
    assert lm("y ~ factor(g)", RANDOM_0 | {"g": ["1.1", "1.10", "1.2"] * 10}).rank == 3
    fit = lm("y ~ factor(g)", RANDOM_0 | {"g": ["0.5", "1.0", "control"] * 10})
    for new in (["1.0"], [1]):
        assert predict(fit, {"g": new})["fit"] == predict(fit)["fit"][1:2] == fit.fitted[1:2]


def test_a_level_by_position_counts_empty_levels_as_r_does():
    intervals = "cut(x, c(-1, 0, 2, 3, 5))"
    assert lm(f"y ~ relevel({intervals}, ref = 3)", FIVE_ROWS).coefficients["(Intercept)"] == 2
    assert (
        lm(f"y ~ relevel(factor({intervals}), ref = 3)", FIVE_ROWS).coefficients["(Intercept)"] == 6
    )
    assert "No row has" in refusal(lm, f"y ~ relevel({intervals}, ref = 1)", FIVE_ROWS)


@pytest.mark.parametrize(
    "text",
    [
        "factor(x, labels = c('a', 'a', NA, 'b', 'b'))",
        "factor(x, levels = c(1, 2, 4, 5, NA), labels = c('a', 'a', 'b', 'b'))",
        "cut(x, c(0, 2, 3, 5), labels = c('a', NA, 'b'))",
    ],
)
def test_a_label_of_na_makes_its_rows_missing(text):
    assert transform(FIVE_ROWS, g=text)["g"] == ["a", "a", None, "b", "b"]
    assert lm(f"y ~ {text}", FIVE_ROWS).n == 4


def test_a_value_outside_the_range_of_cut_is_called_that():
    term, outside = "cut(x, c(1, 3, 5))", "values outside the range of 'cut(x, c(1, 3, 5))'"
    fit = lm(f"y ~ {term}", FIVE_ROWS)
    assert fit.notes == [f"Dropped 1 row of 5 for {outside}."]
    assert predict(fit, {"x": [9, 2]}).notes == [f"NaN in 1 row, for {outside}."]
    assert predict(fit, {"x": [None, 2]}).notes == [
        f"NaN in 1 row, for missing values in '{term}'."
    ]
    assert outside in transform(FIVE_ROWS, g=term).notes[0]
    assert outside in boxplot(f"y ~ {term}", FIVE_ROWS).charts[0].notes[0]
