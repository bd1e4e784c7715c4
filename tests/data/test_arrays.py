"""A Table and a Matrix give numpy and pandas their values."""

import math

import pytest
from helpers import EIGHT_ROWS, close, refusal

from linreg import Matrix, Table, lm, predict, vcov

numpy, pandas = pytest.importorskip("numpy"), pytest.importorskip("pandas")
DATA = {"x": [3, 9, 1, 7, 5], "y": [7.1, 18.2, 6.9, 19.5, 14.0]}
FIT = lm("y ~ x", DATA)


def test_predictions_become_a_column():
    frame = pandas.DataFrame(DATA, index=[4, 2, 0, 8, 9])
    frame["predicted"] = predict(FIT, frame)
    frame[["fit", "lower", "upper"]] = limits = predict(FIT, frame, "confidence")
    assert list(frame["predicted"]) == close(FIT.fitted)
    assert list(frame["lower"]) == limits["lower"]


def test_predictions_subtract_row_by_row():
    frame = pandas.DataFrame(DATA)
    assert list(frame["y"].to_numpy() - predict(FIT, frame)) == close(FIT.residuals)
    assert list(frame["y"] - predict(FIT, frame)) == close(FIT.residuals)


def test_tables_and_matrices_become_arrays():
    assert numpy.sqrt(numpy.diag(vcov(FIT))).tolist() == close(list(FIT.standard_errors.values()))
    assert numpy.array(Table(DATA).head(2)).tolist() == [[3, 7.1], [9, 18.2]]
    assert numpy.array(Matrix([[1, 2], [3, 4]])).tolist() == [[1, 2], [3, 4]]
    assert numpy.array(Matrix([[1, 2], [3, 4]]).inverse(), float).tolist() == [[-2, 1], [1.5, -0.5]]


def test_a_matrix_fills_a_frame():
    frame = pandas.DataFrame(Matrix([[1, 2], [3, 4]]), columns=["a", "b"])
    frame["c"] = Matrix([5, 6])
    assert frame.to_dict("list") == {"a": [1, 3], "b": [2, 4], "c": [5, 6]}


def test_a_missing_number_is_nan_and_text_leaves_numbers_alone():
    assert math.isnan(numpy.array(Table({"x": [1, None]})).sum())
    assert numpy.array(Table({"g": ["a"], "x": [1.5]})).tolist() == [["a", 1.5]]


def test_an_array_is_always_a_copy():
    assert "copy=False" in refusal(lambda: Table(DATA).__array__(copy=False))


def test_a_frame_may_have_a_row_named_columns():
    assert Table(pandas.DataFrame({"x": [1, 2]}, index=["rows", "columns"]))["x"] == [1, 2]


@pytest.mark.parametrize("labels", [{}, {"town": [f"town {letter}" for letter in "abcdefgh"]}])
def test_a_series_must_have_the_frames_index(labels):
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(EIGHT_ROWS | labels)
    fit = lm("y ~ x", EIGHT_ROWS, weights="w")
    for data in (frame, frame.sort_values("y"), frame.set_index("z")):
        assert lm("y ~ x", data, weights=data["w"]).coefficients == fit.coefficients
        assert "index" in refusal(lm, "y ~ x", data, weights=data["w"].sort_values())
        assert "index" in refusal(predict, fit, data, "prediction", weights=data["w"][::-1])
        assert "index" in refusal(Table(data).__setitem__, "v", data["w"].sort_values())
    assert "index" in refusal(lm, "y ~ x", frame.sort_values("y"), weights=frame["w"])
    assert "index" in refusal(lm, "y ~ x", frame[:6], weights=frame["w"][2:])
    assert "index" in refusal(lm, "y ~ x", EIGHT_ROWS, weights=frame["w"].sort_values())
    assert lm("y ~ x", EIGHT_ROWS, weights=frame["w"]).coefficients == fit.coefficients
