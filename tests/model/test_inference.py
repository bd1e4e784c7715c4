import itertools
import math
import random
import statistics

import pytest
from helpers import DATA, close, hills31, random_data, refusal, stored
from lesson import sums

from linreg import (
    all_subsets,
    anova,
    confint,
    diagnostics,
    drop1,
    linear_combination,
    lm,
    model_matrix,
    normal_equations,
    partial_regression,
    predict,
    read_csv,
    regression_anova,
    simulate,
    standardized_coefficients,
    vcov,
    vif,
)

D = random_data(5, n=40)


def test_slide_10():
    table = regression_anova(hills31())
    assert (table.row_names, table["Df"]) == (["Regression", "Residual", "Total"], [2, 28, 30])
    assert table["Sum Sq"] == close([12080.7 + 844.8, 628.7, 13554.2], abs=0.06)


def test_several_fits_are_measured_by_the_largest():
    fits = [lm(formula, D) for formula in ("y ~ 1", "y ~ x", "y ~ x + g")]
    assert anova(*fits)["F value"][1:] == close(anova(fits[2])["F value"][:2])
    assert anova(fits[2], fits[1])["Pr(>F)"][1] == close(anova(*fits)["Pr(>F)"][2])
    assert anova(lm("y ~ x", D), lm("y ~ poly(x, 3)", D))["Df"][1] == 2
    assert "nested" in refusal(anova, lm("y ~ log(x)", D), lm("y ~ poly(x, 3)", D))
    assert "rows" in refusal(anova, lm("y ~ x", D, subset="h == 'u'"), fits[2])
    assert "lm()" in refusal(anova, "y ~ x")


def test_drop1_with_an_aliased_column():
    table = drop1(lm("y ~ x + z + I(x + z) + w", D))
    assert table["Df"] == [0, 0, 0, 1]
    assert table["Sum Sq"] == close([0, 0, 0, drop1(lm("y ~ x + z + w", D))["Sum Sq"][2]])


def test_a_combination_is_a_coefficient_under_another_baseline():
    slope = linear_combination(lm("y ~ x * h", D), {"x": 1, "x:hv": 1}, level=0.9)
    other = lm("y ~ x * relevel(h, ref='v')", D)
    figures = [other.coefficients, other.standard_errors, other.t_values, other.p_values]
    assert list(slope) == close(
        [f["x"] for f in figures] + [*confint(other, 0.9).row("x").values()]
    )
    assert linear_combination(other, {"x": 1}, null=slope.lower).p_value == close(0.1)
    assert "'x'" in refusal(linear_combination, other, {"q": 1})
    assert "cannot determine" in refusal(linear_combination, lm("y ~ x + I(2*x)", D), {"x": 1})


def test_prediction_keeps_its_rows_in_place():
    result = predict(lm("y ~ x", D), {"x": [1, None, 2]}, "prediction")
    assert [value == value for value in result["upper"]] == [True, False, True]
    assert "'many'" in refusal(predict, lm("y ~ x", D), {"x": ["many"]})
    assert "level" in refusal(confint, lm("y ~ x", D), 95)


@pytest.mark.parametrize("formula", ["y ~ x + z + g", "y ~ 0 + g + x + z"])
def test_partial_regression(formula):
    fit = lm(formula, D)
    x = partial_regression(fit, "x")
    assert x.partial == close(fit.coefficients["x"])
    assert x.partial == close(statistics.linear_regression(x.x_residuals, x.y_residuals).slope)
    assert x.total == close(statistics.linear_regression(D["x"], D["y"]).slope)
    assert x.total == close(x.partial + sum(x.through.values()))
    assert x.vif == close(1 / (1 - lm("x ~ z + g", D).r_squared)) == vif(fit)["x"]
    sxx = statistics.variance(D["x"]) * 39
    assert fit.standard_errors["x"] == close(x.inflation * fit.sigma / math.sqrt(sxx))
    assert x.without()["z"] == close(lm("y ~ x + g", D).coefficients["x"])


def test_standardized_coefficients():
    scaled = list(lm("scale(y) ~ scale(x) + scale(z)", D).coefficients.values())
    assert [0, *standardized_coefficients(lm("y ~ x + z", D)).values()] == close(scaled)


def test_diagnostics_are_what_leaving_a_row_out_gives():
    fit, rest = lm("y ~ x + z", D), lm("y ~ x + z", {k: v[1:] for k, v in D.items()})
    first = diagnostics(fit).row("1")
    assert first["studentized"] == close(
        fit.residuals[0] / rest.sigma / math.sqrt(1 - first["leverage"])
    )
    moved = math.dist(fit.fitted, predict(rest, D)["fit"]) ** 2
    assert first["cooks_distance"] == close(moved / 3 / fit.sigma**2, 1e-10)


def test_diagnostics_on_filip_and_on_timestamps():
    table, formula = (
        read_csv(DATA / "nist/Filip.csv"),
        stored("nist/certified.json")["Filip"]["formula"],
    )
    steps = {"y": D["y"], "s": D["w"], "t": [1_760_000_000 + w for w in D["w"]]}
    for hard, easy in (
        (lm(formula, table), lm("y ~ poly(x, 10)", table)),
        (lm("y ~ t", steps), lm("y ~ s", steps)),
    ):
        for column, values in diagnostics(easy).to_dict().items():
            assert diagnostics(hard)[column] == close(values, 1e-13)


@pytest.mark.parametrize("formula, count", [("y ~ x * g + z", 9), ("y ~ x + z + I(x + z) + h", 15)])
def test_each_subset_is_the_fit_of_its_own_formula(formula, count):
    data = D | {"z": [None, *D["z"][1:]]}
    full = lm(formula, data)
    table = all_subsets(full)
    assert len(table) == count and table["aic"] == sorted(table["aic"])
    assert "flatter" in table.notes[0]
    for name in table.row_names:
        row, fit = table.row(name), lm(f"y ~ {name}", {k: v[1:] for k, v in data.items()})
        assert row.pop("cp") == close(fit.sse / full.sigma**2 - 39 + 2 * fit.rank)
        assert row.pop("p") == fit.df_model
        assert row == close({key: getattr(fit, key) for key in row})


def test_subsets_from_sums_and_their_limit():
    assert len(all_subsets(lm("Brain ~ .", sums("brains")))) == 7
    sixteen = " + ".join(f"sin({k} * x)" for k in range(1, 17))
    assert "15" in refusal(all_subsets, lm(f"y ~ {sixteen}", D))


def test_a_simulated_draw_is_a_real_refit():

    fit, gauss = hills31(), random.Random(7).gauss
    X = list(zip(*model_matrix(fit).to_dict().values(), strict=True))
    refit = normal_equations(X, [mean + fit.sigma * gauss(0, 1) for mean in fit.fitted])
    result = simulate(fit, 5, seed=7)
    assert [draws[0] for draws in result.coefficients.values()] == close(refit.coefficients)
    assert result.variances[0] == close(float(refit.sse) / 28)


def test_simulation_agrees_with_theory():
    fit = hills31()
    result = simulate(fit, 4000, seed=1, level=0.9)
    assert list(result.coverage.values()) == close([0.9] * 3, abs=0.015)
    assert result.table["cor. with MSE"] == close([0] * 3, abs=0.05)
    assert statistics.fmean(result.variances) == close(fit.sigma**2, 0.015)
    for a, b in itertools.product(fit.names, repeat=2):
        scale = fit.standard_errors[a] * fit.standard_errors[b]
        assert result.vcov().row(a)[b] == close(vcov(fit).row(a)[b], abs=0.07 * scale)
    assert "million" in refusal(simulate, fit, 10**9)
