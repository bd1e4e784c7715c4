"""Which rows are used: missing values, subsets and omitted rows."""

import pytest
from helpers import RANDOM_0, close, refusal

from linreg import datasets, lm, summary


def test_missing_values_are_counted_and_only_used_columns_matter():
    data = RANDOM_0 | {"x": [None, *RANDOM_0["x"][1:]], "z": ["?", None, *RANDOM_0["z"][2:]]}
    for formula in ("y ~ x", "y ~ . - z"):
        fit = lm(formula, data)
        assert (fit.n, fit.notes) == (29, ["Dropped 1 row of 30 for missing values in 'x'."])


def test_a_subset_can_exclude_a_fault():
    data = {"y": [1, 2, 4, 3], "x": [0, 1, 2, 5], "g": ["a", None, "b", "b"]}
    assert "Row 1: 'log(x)' is not defined for the value 0" in refusal(lm, "y ~ log(x)", data)
    assert "Row 1: '1/x' divides by 0" in refusal(lm, "y ~ I(1/x)", data)
    assert lm("y ~ log(x)", data, subset="x > 0").n == 3
    assert lm("y ~ 1", data, subset="g == 'b' | x == 1").n == 3  # NA or TRUE is TRUE
    assert lm("y ~ 1", data, subset="g != 'a'").n == 2
    assert "true or false" in refusal(lm, "y ~ 1", data, subset="x")
    assert "No row" in refusal(lm, "y ~ 1", data, subset="g == 'B'")
    assert "==" in refusal(lm, "y ~ 1", data, subset="x = 1")


@pytest.mark.parametrize(
    "subset, words",
    [
        ("g != 'B'", "'a', 'b', 'c'"),
        ("g %in% c('a', 'd')", "label 'd'"),
        ("!('d' == g)", "label 'd'"),
        ("g == a", "in quotes"),
        ("-c(3, 31)", "1 to 30"),
        ("0:5", "1 to 30"),
        ("-1:3", "-(1:3)"),
    ],
)
def test_a_doubtful_subset(subset, words):
    assert words in refusal(lm, "y ~ x", RANDOM_0, subset=subset)


def test_omitted_rows_are_named_and_teach_the_model_nothing():
    fit = lm("Time ~ I(Climb - mean(Climb))", datasets.hills(), omit=["Knock Hill", "Ben Rha"])
    assert (fit.n, fit.notes[0]) == (33, "Omitted 2 rows: 'Knock Hill', 'Ben Rha'.")
    assert fit.coefficients["(Intercept)"] == close(sum(fit.fitted) / 33)
    assert "Omitted 2 rows: 'Knock Hill', 'Ben Rha'." in str(summary(fit))
    assert lm("y ~ x", RANDOM_0, omit=3).sse == lm("y ~ x", RANDOM_0, subset="-3").sse


def test_rows_are_omitted_by_number_and_by_labels_from_any_column():
    data = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 5, 3, 9, 4], "a": [*"ppqrst"], "b": [*"uuqvwt"]}
    assert lm("y ~ x", data, omit=["w", 1, "q"]).row_names == ["2", "4", "6"]
    assert "2 rows are named 'p'" in refusal(lm, "y ~ x", data, omit=["w", "p"])


def test_an_unknown_row_is_not_omitted():
    assert "'Knock Hill'" in refusal(lm, "Time ~ 1", datasets.hills(), omit="Knock Hil")
    assert 'subset="-3"' in refusal(lm, "Time ~ 1", datasets.hills(), omit=3)
    assert "no row named '31'" in refusal(lm, "y ~ x", RANDOM_0, omit=[1, 31])
