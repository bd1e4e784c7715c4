"""The fitted equation at new rows."""

import math

import pytest
from helpers import RANDOM_5, hills31, refusal

from linreg import (
    confint,
    datasets,
    lm,
    predict,
)


def test_prediction_keeps_its_rows_in_place():
    result = predict(lm("y ~ x", RANDOM_5), {"x": [1, None, 2]}, "prediction")
    assert [value == value for value in result["upper"]] == [True, False, True]
    assert "'many'" in refusal(predict, lm("y ~ x", RANDOM_5), {"x": ["many"]})
    assert "level" in refusal(confint, lm("y ~ x", RANDOM_5), 95)


def test_a_prediction_outside_the_data_gets_a_note():
    fit = hills31()
    assert predict(fit, datasets.hills().take(fit._sample.positions)).notes == []
    # Each value is within its column's range, but no race is so short and so steep.
    (note,) = predict(fit, {"Distance": [6, 2], "Climb": [1, 3]}).notes
    assert "Outside the data: 'row 2'." in note
    assert "data=" in refusal(predict, fit, newdata={"Distance": 1, "Climb": 1})
    assert "interval=" in refusal(predict, fit, level=0.9)


def test_a_value_outside_its_range_gets_a_note_even_if_its_leverage_is_low():
    fit = lm("Time ~ Distance", datasets.hills())
    (note,) = predict(fit, {"Distance": [2, -1, 28]}).notes
    assert note == "Out of range: 'row 2'. In the fitted rows, Distance runs only from 2 to 28."
    assert len(predict(fit, {"Distance": 28.01}).notes) == 2
    assert "range" not in str(predict(fit, {"Distance": [None, 5]}))


@pytest.mark.parametrize("terms", ["log(x)", "poly(x, 2)", "x:g", "I(pi * x)"])
def test_the_range_is_that_of_the_column_in_the_rows_that_were_fitted(terms):
    fit = lm(f"y ~ {terms}", RANDOM_5, subset="x < 5")
    fitted = [x for x in RANDOM_5["x"] if x < 5]
    notes = predict(fit, {"X": [3, 6], "g": "a"}).notes
    assert notes[0].startswith("Out of range: 'row 2'.")
    assert notes[0].endswith(f"x runs only from {min(fitted)} to {max(fitted)}.")


def test_a_missing_value_is_not_out_of_range():
    fit = lm("y ~ ifelse(is.na(x), 6, x)", {"x": [5, None, 7, 9], "y": [1, 2, 4, 3]})
    assert predict(fit, {"x": [None, 6]}).notes == []
    assert "runs only from 5 to 9" in predict(fit, {"x": [None, 4]}).notes[0]


def test_a_row_that_cannot_be_determined_is_named():
    fit = lm("y ~ x + z", {"x": [1, 2, 3], "z": [2, 4, 6], "y": [1, 3, 4]})
    (note,) = predict(fit, {"x": iter([2, 2]), "z": [4, 5]}).notes
    assert "cannot determine the prediction for 'row 2': z = 2 * x" in note


def test_a_factor_has_no_range_and_many_notes_are_cut_short():
    assert predict(lm("y ~ I(x > 4)", RANDOM_5), {"x": 100}).notes == []
    data = {f"v{j}": [(i * i + j) % (j + 7) for i in range(40)] for j in range(7)}
    notes = predict(lm("y ~ .", data | {"y": RANDOM_5["y"]}), dict.fromkeys(data, -1)).notes
    assert notes[4].startswith("Out of range") and notes[5] == "Also out of range: 2 more columns."


@pytest.mark.parametrize(
    "response, base, undo",
    [
        ("log(y)", math.e, "exp(fit)"),
        ("log2(y)", 2, "2^fit"),
        ("log10(y)", 10, "10^fit"),
        ("log(y, 3)", 3, "3^fit"),
        ("log(y, base = 3)", 3, "3^fit"),
    ],
)
def test_a_log_is_undone_in_a_note(response, base, undo):
    fit = lm(f"{response} ~ x", RANDOM_5)
    result = predict(fit, {"x": [None, 4]}, "prediction")
    middle, low, high = (f"{base**value:.6g}" for value in result.row(2).values())
    assert result.notes[1].startswith(f"For y itself, {undo} estimates the median, not the mean")
    assert result.notes[2:] == [
        f"In row 2, {undo} is {middle}, and the limits become {low} and {high}."
    ]
    assert predict(fit, {"x": 4}).notes[1:] == [f"In row 1, {undo} is {middle}."]
    assert predict(fit).notes[6:] == ["The later rows go the same way."]


def test_only_a_log_that_has_a_value_is_undone():
    assert predict(lm("sqrt(y) ~ x", RANDOM_5), {"x": 4}).notes == []
    fit = lm("log(y) ~ x", RANDOM_5)
    assert "median" not in str(predict(fit, {"x": [None]}))
    assert "exp(fit) is inf" in predict(fit, {"x": 1e9}).notes[-1].lower()
    exact = lm("log(y) ~ x", {"x": [1, 2], "y": [1, 4]})
    assert predict(exact, {"x": 2}, "prediction").notes[-1] == "In row 1, exp(fit) is 4."


def test_the_interval_and_the_row_are_printed_but_are_not_columns():
    fit, new = lm("y ~ x + z", datasets.tiny()), {"x": [3], "z": [3], "unused": [0]}
    result = predict(fit, new, "prediction", 0.9)
    new["x"][0] = 99
    title, header, row = str(result).splitlines()
    assert title == "Predictions of y, with 90% prediction intervals"
    assert header.split() == ["x", "z", "fit", "lower", "upper"]
    assert row.split()[:4] == ["1", "3", "3", "16"]
    assert result.columns == list(result.to_dict()) == ["fit", "lower", "upper"]
    assert result.to_csv().splitlines()[0] == '"fit","lower","upper"'
    own = str(predict(lm("y ~ x", datasets.tiny(), subset="x > 2"))).splitlines()
    assert own[0] == "Predictions of y" and own[2].split()[:2] == ["3", "3"]
    clash = predict(lm("y ~ fit", {"fit": [1, 2, 3], "y": [2, 4, 6]}), {"fit": 2})
    assert str(clash).split()[3:] == ["fit", "(given)", "fit", "1", "2", "4"]


def test_one_value_can_be_held_while_another_varies():
    fit = lm("y ~ x + z", datasets.tiny())
    for z in (2, [2]):
        assert predict(fit, {"x": [1, 2, 3], "z": z})["fit"] == [9, 11, 13]
    assert "Make them equal" in refusal(predict, fit, {"x": [1, 2, 3], "z": [1, 2]})
