import copy
import datetime
import math
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import refusal

from linreg import Table, datasets, diagnostics, lm

X, Y = [0, 1, 2, 3], [0.1, 0.4, 0.2, 0.9]


@pytest.mark.parametrize(
    "data",
    [
        {"x": tuple(X), "y": iter(Y)},
        {"x": range(4), "y": list(map(str, Y))},
        [{"x": x, "y": y} for x, y in zip(X, Y, strict=True)] + [{"x": 9}],
        {"x": list(map(Decimal, X)), "y": [Fraction(str(y)) for y in Y]},
        {"x": [*X, None, 5, 6], "y": [*Y, Fraction(1, 3), math.nan, Decimal("NaN")]},
        Table({"x": X, "y": Y}),
    ],
)
def test_each_form_gives_the_exact_fit(data):
    fit = lm("y ~ x", data, arithmetic="fraction")
    assert list(fit.coefficients.values()) == [Fraction(7, 100), Fraction(22, 100)]


def test_thirds_stay_thirds():
    fit = lm("y ~ I(x / 7)", {"x": X, "y": [Fraction(x, 3) for x in X]}, arithmetic="fraction")
    assert fit.coefficients["I(x/7)"] == Fraction(7, 3)


def test_booleans_are_a_factor_or_a_response():
    data = {"b": [False, True, False, True], "y": Y}
    assert lm("y ~ b", data).coefficients == {"(Intercept)": 0.15, "bTRUE": 0.5}
    assert lm("b ~ 1", data).coefficients == {"(Intercept)": 0.5}


@pytest.mark.parametrize(
    "x, word",
    [
        ([0, 1, 2, math.inf], "infinite"),
        ([0, 1, 2, 10**5000], "huge"),
        ([0, 1, 2, 1j], "1j"),
        ([[0], [1], [2], [3]], "[0]"),
        ([datetime.date(2024, 1, day) for day in (1, 2, 3, 4)], "date"),
        ([datetime.timedelta(days=day) for day in (1, 2, 3, 4)], "1 day"),
        ({0, 1, 2, 3}, "list"),
    ],
    ids=range(7),
)
def test_values_that_are_not_numbers(x, word):
    assert word in refusal(lm, "y ~ x", {"x": x, "y": Y})
    assert lm("y ~ 1", {"x": list(x), "y": Y}).n == 4


def test_what_is_not_a_table():
    assert "read_csv" in refusal(lm, "y ~ x", "data.csv")
    assert "dict" in refusal(lm, "y ~ x", [[1, 2], [3, 4]])


def test_the_data_and_the_fit_do_not_touch_each_other():
    data = {"who": list("abcd"), "x": list(X), "y": list(Y)}
    before = copy.deepcopy(data)
    fit = lm("y ~ x", data)
    assert data == before
    for column in data.values():
        column.reverse()
    assert str(diagnostics(fit)) == str(diagnostics(lm("y ~ x", before)))


def test_editing_a_table_changes_later_fits_only():
    hills = datasets.hills()
    earlier = lm("Time ~ 1", hills)
    hills["Time"][0] += 35
    assert lm("Time ~ 1", hills).fitted[0] == pytest.approx(earlier.fitted[0] + 1)
    assert diagnostics(earlier).row_names[0] == "Greenmantle Dash"
