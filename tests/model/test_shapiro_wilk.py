"""The figures are those of shapiro.test in R 4.2.2."""

import pytest
from helpers import DATA, close, refusal

from linreg import lm, read_csv, shapiro_wilk

CARS = read_csv(DATA / "r" / "mtcars.csv")


@pytest.mark.parametrize("arithmetic", ["decimal", "fraction", "float"])
def test_the_residuals_are_tested_and_weighted_if_the_fit_is(arithmetic):
    plain = shapiro_wilk(lm("mpg ~ wt + hp", CARS, arithmetic=arithmetic))
    assert [plain.statistic, plain.p_value] == close([0.9279164761177, 0.0342747606137], 1e-9)
    weighted = shapiro_wilk(lm("mpg ~ wt + hp", CARS, weights="1 / wt", arithmetic=arithmetic))
    assert list(weighted) == close([0.93316621860, 0.04801648189], 1e-9)
    assert "weighted residuals" in str(weighted) and "weighted" not in str(plain)


@pytest.mark.parametrize(
    "n, W, p",
    [
        (3, 0.9696046886, 0.6653200454),
        (4, 0.9657886020, 0.8152563625),
        (5, 0.9824303903, 0.9471901796),
        (6, 0.9220021944, 0.5198970382),
        (11, 0.8867322408, 0.1265570529),
        (12, 0.9067483998, 0.1937905337),
    ],
)
@pytest.mark.parametrize("unit", [1, 1e150])
def test_each_of_roystons_cases_in_any_units(n, W, p, unit):
    y = [value * unit for value in CARS["disp"][1 : n + 1]]
    assert list(shapiro_wilk(lm("y ~ 1", {"y": y}))) == close([W, p], 1e-9)


def test_three_values_can_reach_both_ends():
    assert list(shapiro_wilk(lm("y ~ 1", {"y": [1, 2, 3]}))) == close([1, 1], 1e-6)
    assert list(shapiro_wilk(lm("y ~ 1", {"y": [1, 1, 3]}))) == close([0.75, 0], abs=1e-9)


def test_what_cannot_be_tested_is_refused():
    assert shapiro_wilk(lm("y ~ 1", {"y": range(5000)})).p_value < 1e-30
    assert "has 5,001 rows" in refusal(shapiro_wilk, lm("y ~ 1", {"y": range(5001)}))
    assert "has 2 rows" in refusal(shapiro_wilk, lm("y ~ 1", {"y": [1, 2]}))
    assert "all equal" in refusal(shapiro_wilk, lm("y ~ x", {"x": [1, 2, 3], "y": [2, 4, 6]}))
    assert "all equal" in refusal(shapiro_wilk, lm("y ~ 0 + x", {"x": [-1, 0, 1], "y": [0, 1, 2]}))
