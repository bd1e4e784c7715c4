"""The fitted equation at new rows."""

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
    assert predict(fit, datasets.hills().take(fit.sample.positions)).notes == []
    # Each value is within its column's range, but no race is so short and so steep.
    (note,) = predict(fit, {"Distance": [6, 2], "Climb": [1, 3]}).notes
    assert "Outside the data: 'row 2'." in note
    assert "data=" in refusal(predict, fit, newdata={"Distance": 1, "Climb": 1})
    assert "interval=" in refusal(predict, fit, level=0.9)


def test_one_value_can_be_held_while_another_varies():
    fit = lm("y ~ x + z", datasets.tiny())
    for z in (2, [2]):
        assert predict(fit, {"x": [1, 2, 3], "z": z})["fit"] == [9, 11, 13]
    assert "Make them equal" in refusal(predict, fit, {"x": [1, 2, 3], "z": [1, 2]})
