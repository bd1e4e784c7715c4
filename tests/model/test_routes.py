import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import close, downloaded, hills31, random_data, refusal

from linreg import (
    datasets,
    lm,
    minimize_sse,
    normal_equations,
    partial_regression,
    simulate,
    two_predictors,
)
from linreg.core import descent
from linreg.core.matrix import Matrix


def with_ones(*columns):
    return [[1, *row] for row in zip(*columns, strict=True)]


def assert_routes_agree(x, z, y):
    fit, slides = lm("y ~ x + z", {"x": x, "z": z, "y": y}), two_predictors(x, z, y)
    for route in (minimize_sse(with_ones(x, z), y), normal_equations(with_ones(x, z), y), slides):
        assert route.coefficients == close(list(fit.coefficients.values()))
    assert slides.standard_errors == close(list(fit.standard_errors.values()))
    assert slides.t_values == close(list(fit.t_values.values()))
    assert slides.fitted == close(fit.fitted)
    assert slides.anova["Regression"]["F value"] == close(fit.f_statistic)
    assert [slides.ssr, slides.sse] == close([fit.ssr, fit.sse])


def test_on_hills():
    hills = datasets.hills()
    assert_routes_agree(hills["Distance"], hills["Climb"], hills["Time"])


def test_on_brains_and_flowers():
    brains, flowers = downloaded("brains"), downloaded("flowers")
    assert_routes_agree(brains["Body"], brains["Litter"], brains["Brain"])
    assert_routes_agree(flowers["Intensity"], flowers["Time"], flowers["Flowers"])
    X = with_ones(brains["Body"], brains["Gestation"], brains["Litter"])
    lecture = [-225.292132761766, 0.985878094591525, 1.808743390259, 27.6486394142719]
    assert minimize_sse(X, brains["Brain"]).coefficients == close(lecture)


@pytest.mark.parametrize("seed", range(12))
def test_on_correlated_and_unscaled_predictors(seed):
    rng = random.Random(seed)
    x = [rng.gauss(0, 1) for _ in range(25)]
    z = [a + rng.gauss(0, 0.14 / 10 ** (seed % 3)) for a in x]  # a correlation of 0.99 and up
    y = [1 + a - b + rng.gauss(0, 1) for a, b in zip(x, z, strict=True)]
    assert_routes_agree([1e6 + a for a in x], [b * 10.0 ** (3 * seed - 15) for b in z], y)


def test_descent_falls_at_each_step():
    data = random_data(0)
    X = with_ones(data["x"], data["z"], data["w"])
    heights = [descent.sse(b, Matrix(X), data["y"]) for b in minimize_sse(X, data["y"]).path]
    assert len(heights) > 3 and heights == sorted(heights, reverse=True)
    assert "not converged" in refusal(minimize_sse, X, data["y"], max_steps=2)


def test_collinear_columns():
    x, z, y = [1, 2, 3, 4], [2, 4, 6, 8], [1, 3, 2, 5]
    assert "combination" in refusal(minimize_sse, with_ones(x, z), y)
    assert "collinear" in refusal(two_predictors, x, z, y)
    assert normal_equations(with_ones(x, z), y).coefficients == close([0, 1.1, None])
    assert minimize_sse(with_ones(x), y).coefficients == [0, 1.1]


@pytest.mark.parametrize("route", [minimize_sse, normal_equations])
@pytest.mark.parametrize(
    "X, y, word",
    [
        ([], [], "rows"),
        ([1, 2], [1, 2], "rows"),
        ([[1, 2], [1]], [1, 2], "one length"),
        ([[1, 2], [1, 3]], [1], "y has 1"),
        ([[1, 2]], [1], "at least 2"),
        ([[1], [math.nan]], [1, 2], "nan"),
        ([[1], [1]], [1, None], "None"),
    ],
)
def test_bad_lists(route, X, y, word):
    assert word in refusal(route, X, y)


def test_arithmetics():
    exact, usual = hills31(arithmetic="fraction"), hills31()
    assert {type(b) for b in exact.coefficients.values()} == {Fraction}
    assert {name: float(b) for name, b in exact.coefficients.items()} == usual.coefficients
    assert sum(exact.residuals) == 0 and exact.sst == exact.ssr + exact.sse
    assert hills31(arithmetic="float").coefficients == close(usual.coefficients, 1e-10)
    assert "decimal" in refusal(hills31, arithmetic="exact")
    assert "too large" in refusal(lm, "y ~ factor(w)", random_data(0), arithmetic="fraction")


def test_two_predictors_in_floats_really_loses_digits():
    x, z, y = [1e6 + v / 7 for v in (1, 2, 4, 8, 9)], [2, 1, 4, 3, 5], [10, 7, 18, 19, 26]
    right, floats = two_predictors(x, z, y), two_predictors(x, z, y, arithmetic="float")
    assert 1e-9 < abs(floats.coefficients[1] / right.coefficients[1] - 1) < 0.1


@pytest.mark.parametrize("arithmetic", ["decimal", "fraction", "float"])
def test_no_public_attribute_is_a_decimal(arithmetic):
    def kinds(value):
        values = value.values() if isinstance(value, dict) else value
        if isinstance(value, dict | list | tuple):
            return set().union(*map(kinds, values))
        return {type(value)}

    fit, table = hills31(arithmetic=arithmetic), datasets.tiny()
    x, z, y = table.to_dict().values()
    results = [fit, partial_regression(fit, "Climb"), simulate(fit, 3)]
    results += [normal_equations(with_ones(x, z), y, arithmetic=arithmetic)]
    results += [two_predictors(x, z, y, arithmetic=arithmetic), minimize_sse(with_ones(x, z), y)]
    for result in results:
        public = [getattr(result, name) for name in dir(result) if not name.startswith("_")]
        assert Decimal not in kinds(public)
    assert fit.sse / fit.mse == close(28)


@pytest.mark.parametrize(
    ("x_unit", "y_unit", "is_refused"),
    [(1e-120, 1e100, True), (1e80, 1e80, True), (1e-80, 1e-80, True), (1e-70, 1e70, False)],
)
def test_floats_refuse_numbers_whose_sums_they_cannot_multiply(x_unit, y_unit, is_refused):
    x, y = [1, 2, 4, 5, 7], [1, 3, 2, 7, 4]
    scaled = {"x": [a * x_unit for a in x], "y": [a * y_unit for a in y]}
    t = lm("y ~ x", {"x": x, "y": y}).t_values["x"]
    assert lm("y ~ x", scaled).t_values["x"] == close(t)
    if is_refused:
        assert "default decimal" in refusal(lm, "y ~ x", scaled, arithmetic="float")
    else:
        assert lm("y ~ x", scaled, arithmetic="float").t_values["x"] == close(t, 1e-10)
