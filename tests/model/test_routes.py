import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from helpers import close, downloaded, hills31, random_data, refusal
from lesson import sums

import linreg
from linreg import (
    SumsOfProducts,
    anova,
    datasets,
    lm,
    minimize_sse,
    normal_equations,
    partial_regression,
    predict,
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


def test_sums_of_products_give_the_fit_of_the_rows():
    data = {name: values for name, values in random_data(1).items() if name in "xzy"}
    rows, summed = lm("y ~ x + z", data), SumsOfProducts.from_data(data)
    covariances = (summed.corrected() * Fraction(1, 29)).rows
    means = dict(reversed(list(zip(data, summed.means(), strict=True))))
    again = SumsOfProducts.from_covariances(list(data), covariances, 30, means)
    for fit in (lm("y ~ .", summed), lm("y ~ x + z", again)):
        assert (fit.coefficients, fit.p_values) == (rows.coefficients, rows.p_values)
        assert anova(fit)["Sum Sq"] == anova(rows)["Sum Sq"]
        assert "rows" in refusal(lambda fit=fit: fit.residuals)
    no_means = lm("y ~ x + z", SumsOfProducts.from_covariances(list(data), covariances, 30))
    assert no_means.t_values == close(rows.t_values | {"(Intercept)": None})
    assert predict(no_means, {"x": 1, "z": 1})["fit"] == close([None])


def test_covariances_alone_give_slopes_and_say_why_there_are_no_tests():
    cow = SumsOfProducts.from_covariances("XZY", [[4, 0, 0.5], [0, 4, 0.25], [0.5, 0.25, 1]])
    fit = lm("Y ~ X + Z", cow, arithmetic="fraction")
    assert (fit.coefficients["X"], fit.coefficients["Z"]) == (Fraction(1, 8), Fraction(1, 16))
    assert [fit.p_values["X"], fit.sse, fit.f_statistic, fit.aic] == close([None] * 4)
    assert "without n" in fit.notes[0] and "need n" in refusal(anova, fit)


def test_bad_sums():
    covariances = SumsOfProducts.from_covariances
    assert "symmetric" in refusal(covariances, "xy", [[1, 0], [1, 1]])
    assert "negative" in refusal(lm, "y ~ x", covariances("xy", [[1, 2], [2, 1]]))
    assert "log(Body)" in refusal(lm, "Brain ~ log(Body)", sums("brains"))
    assert "rows" in refusal(lm, "Flowers ~ 0 + factor(Time)", sums("flowers"))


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


def test_sums_as_an_exam_gives_them():
    rows, names = lm("y ~ x + z", datasets.tiny()), ["x", "z", "y"]
    S = [[10, 8, 44], [8, 10, 46], [44, 46, 230]]
    XtX, Xty = [[5, 15, 15], [15, 55, 53], [15, 53, 55]], [80, 284, 286]
    for given in (
        SumsOfProducts.from_corrected(names, S, n=5, means=[3, 3, 16]),
        SumsOfProducts.from_xtx(names, XtX, Xty, yty=1510),
        SumsOfProducts.from_xtx(names, linreg.Matrix(XtX), linreg.Matrix(Xty), 1510),
        SumsOfProducts.from_data(datasets.tiny()),
    ):
        fit = lm("y ~ x + z", given)
        assert (fit.coefficients, fit.p_values, fit.sse) == (rows.coefficients, rows.p_values, 4)
    assert lm("y ~ .", SumsOfProducts.from_corrected(names, S)).sse == 4
    assert SumsOfProducts.from_corrected(names, S).means() == close([None] * 3)

    S[2][2] = None
    for given in (
        SumsOfProducts.from_xtx(names, XtX, Xty),
        SumsOfProducts.from_corrected(names, S, n=5, means=[3, 3, 16]),
    ):
        fit = lm("y ~ x + z", given)
        assert (fit.coefficients, fit.ssr) == (rows.coefficients, 226)
        assert [fit.sse, fit.sst, fit.r_squared, fit.p_values["x"]] == close([None] * 4)
        assert "not given" in str(linreg.summary(fit)) and "Give that" in refusal(anova, fit)
        assert "only be the response" in refusal(lm, "x ~ y", given)
    assert "intercept" in refusal(SumsOfProducts.from_xtx, "xy", [[0.5, 1], [1, 3]], [1, 2])


def test_a_labelled_matrix_must_be_in_the_order_of_the_names():
    S = linreg.Table({"x": [10, 44], "y": [44, 230]})
    assert "k different names" in refusal(SumsOfProducts.from_corrected, None, S)
    assert "in that order" in refusal(SumsOfProducts.from_corrected, ["y", "x"], S)
    assert lm("y ~ x", SumsOfProducts.from_corrected(["x", "y"], S)).coefficients["x"] == 4.4
