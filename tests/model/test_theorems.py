"""The theorems on seeded random data, and the places where linreg differs from R on purpose."""

import math
import random

import pytest
from helpers import close, random_data, refusal

from linreg import (
    LinregWarning,
    anova,
    diagnostics,
    drop1,
    lm,
    model_matrix,
    predict,
    summary,
    update,
    vcov,
)
from linreg.core import degrees_of_freedom, gauss_markov, projection
from linreg.core import matrix as core_matrix
from linreg.core.elimination import inverse

SEEDS = range(8)
FORMULA = "y ~ x * g + z + log(x)"
Y = [3.4, 4.5, 6.7, 6.0, 8.4, 8.2, 11.4, 11.9]


@pytest.mark.parametrize("seed", SEEDS)
def test_residuals_are_orthogonal_to_x_and_the_sums_of_squares_add_up(seed):
    data = random_data(seed)
    fit = lm(FORMULA, data, arithmetic="fraction")
    for column in model_matrix(fit).to_dict().values():
        assert sum(x * e for x, e in zip(column, fit.residuals, strict=True)) == 0
    fit, mean = lm(FORMULA, data), math.fsum(data["y"]) / 30
    assert fit.sst == close(math.fsum((y - mean) ** 2 for y in data["y"]))
    assert fit.ssr == close(math.fsum((y - mean) ** 2 for y in fit.fitted))
    assert fit.sse == close(math.fsum(e * e for e in fit.residuals))
    assert fit.sst == close(fit.ssr + fit.sse)
    assert sum(diagnostics(fit)["leverage"]) == close(8)


@pytest.mark.parametrize("seed", SEEDS)
def test_f_is_t_squared(seed):
    data = random_data(seed)
    fit = lm("y ~ x + z + w", data)
    for table in (anova(lm("y ~ x + z", data), fit), drop1(fit)):
        assert table["F value"][-1] == close(fit.t_values["w"] ** 2)
        assert table["Pr(>F)"][-1] == close(fit.p_values["w"])


@pytest.mark.parametrize("seed", SEEDS)
def test_row_order_changes_no_digit(seed):
    data, order = random_data(seed), random.Random(seed).sample(range(30), 30)
    a, b = lm(FORMULA, data), lm(FORMULA, {k: [v[i] for i in order] for k, v in data.items()})
    assert (a.coefficients, a.p_values) == (b.coefficients, b.p_values)
    assert b.residuals == [a.residuals[i] for i in order]


@pytest.mark.parametrize("of_x", [1e-150, 1e-7, 1e150])
@pytest.mark.parametrize("of_y", [1e-150, 1000, 1e150])
def test_units_change_only_the_scale(of_x, of_y):
    data = random_data(3)
    scaled = data | {"x": [x * of_x for x in data["x"]], "y": [y * of_y for y in data["y"]]}
    a, b = lm("y ~ x + z", data), lm("y ~ x + z", scaled)
    assert b.coefficients["x"] == close(a.coefficients["x"] * of_y / of_x)
    assert b.t_values == close(a.t_values)
    assert [b.r_squared, b.sigma] == close([a.r_squared, a.sigma * of_y])
    assert diagnostics(b)["studentized"] == close(diagnostics(a)["studentized"], 1e-10)
    assert "Multiple R-squared" in str(summary(b))


def test_a_result_beyond_floats_is_refused_not_infinite():
    fit = lm("y ~ x", {"y": [1e150, 3e150, 2e150], "x": [1e-150, 2e-150, 3e-150]})
    assert fit.coefficients["x"] == 5e299
    assert "units" in refusal(vcov, fit)


@pytest.mark.parametrize("offset", [1_760_000_000, 1_760_000_000 * 10**6, 1_760_000_000 * 10**9])
def test_timestamps_in_any_unit(offset):
    steps = [10, 20, 30, 40, 50, 60, 70, 80]
    data = {"y": Y, "t": [offset + step for step in steps], "s": steps}
    assert lm("y ~ t", data).t_values["t"] == close(lm("y ~ s", data).t_values["s"])
    assert lm("t ~ y", data).sse == close(lm("s ~ y", data).sse)


def test_exact_zeros_are_zero():
    fit = lm(
        "y ~ poly(x, 2) + z", {"x": [1, 2, 3] * 2, "z": [0] * 3 + [1] * 3, "y": [1, 3, 5, 3, 3, 3]}
    )
    assert [fit.coefficients["poly(x, 2)2"], fit.coefficients["z"], fit.residuals[1]] == [0, 0, 0]


def test_an_aliased_column_is_explained_and_warned_of():
    with pytest.warns(LinregWarning, match="pm = 1 - am"):
        fit = lm("y ~ am + pm", {"y": Y, "am": [0, 1] * 4, "pm": [1, 0] * 4})
    assert (fit.df_model, fit.df_residual) == (1, 6)
    result = predict(fit, {"am": [1, 1], "pm": [0, 1]}, "confidence")
    assert result["fit"] == close([7.65, None]) and "pm = 1 - am" in result.notes[0]


def test_a_rounded_relation_is_given_without_its_noise():
    f = [8.5, 6.2, 8.2, 1.9, 4.8, 3.0, 5.4, 5.6]
    fit = lm("y ~ f + c", {"y": Y, "f": f, "c": [(value - 32) / 1.8 for value in f]})
    assert "c = -17.7778 + 0.555556 * f." in fit.notes[0]
    assert predict(fit, {"f": 50, "c": 10})["fit"] == close(
        predict(lm("y ~ f", {"y": Y, "f": f}), {"f": 50})["fit"]
    )


def test_centred_and_uncentred():
    data = random_data(0)
    with_ones, without = lm("y ~ g + x", data), lm("y ~ 0 + g + x", data)
    for key in ("r_squared", "adjusted_r_squared", "f_statistic", "df_model"):
        assert getattr(without, key) == close(getattr(with_ones, key))
    origin = lm("y ~ 0 + x", data)
    assert origin.sst == close(sum(y * y for y in data["y"]))
    assert "R-squared (uncentred)" in str(summary(origin))


def test_a_fit_that_is_perfect_but_for_float_rounding():
    x = [0.1 * i for i in range(8)]
    fit = lm("y ~ x", {"x": x, "y": [0.7 * value + 0.3 for value in x]})
    assert [fit.sse, fit.standard_errors["x"], fit.r_squared, *fit.residuals[:1]] == [0, 0, 1, 0]
    assert [fit.t_values["x"], fit.f_statistic] == close([None, None])


def test_too_few_rows():
    assert "too few rows" in refusal(lm, "y ~ x + z", {"y": [1, 2], "x": [1, 3], "z": [4, 1]})
    assert "empty" in refusal(lm, "y ~ x", {"y": [], "x": []})
    assert "missing" in refusal(lm, "y ~ x", {"y": [1, None], "x": [None, 1]})
    sparse = lm("y ~ g * h", {"y": Y[:6], "g": list("aabbcc"), "h": list("uuvvww")})
    assert sparse.df_residual == 3  # nine columns, but only three that count


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("levels", [3, 40])
def test_the_general_linear_hypothesis_gives_what_refitting_does(seed, levels):
    data = random_data(seed, n=120) | {"k": [f"k{i % levels}" for i in range(1, 121)]}
    fit = lm("y ~ x * h + poly(z, 2) + w + k", data)
    table = drop1(fit)
    for term, RSS, df in zip(table.row_names, table["RSS"], table["Df"], strict=True):
        smaller = update(fit, f". ~ . - {term}")
        assert (RSS, df) == (smaller.sse, fit.rank - smaller.rank)


@pytest.mark.parametrize("seed", range(3))
def test_the_geometry_of_a_fit(seed):
    data = random_data(seed)
    fit = lm("y ~ x + z", data)
    X = core_matrix.Matrix([[1] * 30, data["x"], data["z"]]).T
    C = inverse(X.T @ X)
    H = projection.hat_matrix(X, C)
    assert close(fit.fitted, rel=1e-9) == H @ data["y"]
    assert degrees_of_freedom.dimensions_left(H) == close(fit.df_residual, rel=1e-9)
    sides = projection.squared_sides(data["y"], fit.fitted)
    assert sides == close((fit.sst, fit.ssr, fit.sse), rel=1e-9)
    u = gauss_markov.weights_on_y(X, C.rows[1])
    assert core_matrix.dot(u, data["y"]) == close(fit.coefficients["x"], rel=1e-9)
    assert fit.mse * core_matrix.dot(u, u) == close(fit.standard_errors["x"] ** 2, rel=1e-9)
