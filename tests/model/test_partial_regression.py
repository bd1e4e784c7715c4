"""Partial regression, VIFs and standardized coefficients."""

import math
import statistics

import pytest
from helpers import (
    RANDOM_3,
    RANDOM_5,
    RANDOM_6,
    close,
)

from linreg import (
    lm,
    partial_regression,
    standardized_coefficients,
    vif,
)


@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ 0 + g + x + z"])
def test_partial_regression(formula):
    fit = lm(formula, RANDOM_5)
    x = partial_regression(fit, "x")
    assert x.partial == close(fit.coefficients["x"])
    assert x.partial == close(statistics.linear_regression(x.x_residuals, x.y_residuals).slope)
    assert x.total == close(statistics.linear_regression(RANDOM_5["x"], RANDOM_5["y"]).slope)
    assert x.total == close(x.partial + sum(x.through.values()))
    assert x.vif == close(1 / (1 - lm("x ~ z + g", RANDOM_5).r_squared)) == vif(fit)["x"]
    sxx = statistics.variance(RANDOM_5["x"]) * 39
    assert fit.standard_errors["x"] == close(x.inflation * fit.sigma / math.sqrt(sxx))
    assert x.without()["z"] == close(lm("y ~ x + g", RANDOM_5).coefficients["x"])


@pytest.mark.parametrize(
    "terms, uncentred",
    [("x + z", None), ("0 + x + z", "'x', 'z'"), ("0 + g + x", "'ga', 'gb', 'gc'")],
)
def test_uncentred_vifs_are_labelled(terms, uncentred):
    fit = lm(f"y ~ {terms}", RANDOM_5)
    labels = [note.split(".")[0] for note in vif(fit).notes]
    assert labels == ([f"Uncentred: {uncentred}"] if uncentred else [])
    assert ("Uncentred" in str(partial_regression(fit, "x"))) == (terms == "0 + x + z")


def test_vifs_warn_of_an_interaction_only_beside_its_parts():
    assert "where 0 is" in vif(lm("y ~ x * z", RANDOM_5)).notes[0]
    assert vif(lm("y ~ w + x:z", RANDOM_5)).notes == []


@pytest.mark.parametrize(
    "terms, name, is_tied",
    [
        ("x + z", "x", False),
        ("x + h", "hv", False),
        ("x + g", "gb", True),
        ("x + I(x^2)", "x", True),
        ("x * z", "x", True),
        ("x + z", "(Intercept)", True),
    ],
)
def test_a_column_that_cannot_move_alone_has_no_effect_of_its_own(terms, name, is_tied):
    text = " ".join(str(partial_regression(lm(f"y ~ {terms}", RANDOM_5), name)).split())
    assert ("arithmetic only" in text) == is_tied
    assert ("multiplies the standard error" in text) == (name != "(Intercept)")
    assert ("for the same scatter" in " ".join(text.split())) == (name != "(Intercept)")


def test_standardized_coefficients():
    scaled = list(lm("scale(y) ~ scale(x) + scale(z)", RANDOM_5).coefficients.values())
    assert [0, *standardized_coefficients(lm("y ~ x + z", RANDOM_5)).values()] == close(scaled)


def test_standardized_coefficients_scale_the_variables_before_multiplying():
    _, *scaled = lm("scale(y) ~ scale(x) * scale(z)", RANDOM_6).coefficients.values()
    assert list(standardized_coefficients(lm("y ~ x * z", RANDOM_6)).values()) == close(scaled)


@pytest.mark.parametrize(
    "terms, scaled",
    [
        ("x * z", "scale(x) * scale(z)"),
        ("x + x:z", "I(x / sd(x)) + I(x / sd(x)):scale(z)"),
        ("x:z", "I(x / sd(x)):I(z / sd(z))"),
    ],
)
def test_standardizing_does_not_change_the_model(terms, scaled):
    fit, by_hand = lm(f"y ~ {terms}", RANDOM_3), lm(f"scale(y) ~ {scaled}", RANDOM_3)
    result = standardized_coefficients(fit)
    assert by_hand.r_squared == close(fit.r_squared)
    assert list(result.values()) == close(list(by_hand.coefficients.values())[1:])
    assert bool(result.notes) == (terms != "x * z")


def test_standardizing_adds_no_intercept():
    by_hand = lm("I(y / sd(y)) ~ 0 + I(x / sd(x)) * I(z / sd(z))", RANDOM_3)
    result = standardized_coefficients(lm("y ~ 0 + x * z", RANDOM_3))
    assert list(result.values()) == close(list(by_hand.coefficients.values()))
