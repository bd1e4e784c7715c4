"""The homework tools, against R 4.2.2 with the car package."""

import copy
import math
import pickle
import random
import statistics

import pytest
from helpers import DATA, close, hills31, random_data, refusal, stored
from lesson import sums

from linreg import (
    LinregWarning,
    all_subsets,
    anova,
    confint,
    cor,
    datasets,
    dfbetas,
    diagnostics,
    document,
    drop1,
    linear_combination,
    lm,
    minimize_sse,
    normal_equations,
    outlier_test,
    partial_regression,
    predict,
    read_csv,
    simulate,
    standardized_coefficients,
    step,
    summary,
    two_predictors,
    update,
    vif,
)

D = random_data(6, n=40)


def words(result):
    return " ".join(str(result).split())


def terms_of(fit):
    return {frozenset(term.split(":")) for term in anova(fit).row_names[:-1]}


@pytest.mark.parametrize("r", stored("r/labs.json"), ids=lambda r: r["file"])
def test_against_r(r):
    table = read_csv(DATA / "r" / r["file"])
    fit = lm(r["formula"], table)
    columns = r["cor"]["columns"]
    assert cor(table, columns)[columns[0]] == close(r["cor"]["first_column"], 1e-7)
    assert diagnostics(fit)["dffits"][:5] == close(r["dffits"], 1e-7)
    assert dfbetas(fit)[fit.names[-1]][:5] == close(r["dfbetas_last_column"], 1e-7, abs=1e-14)
    assert fit.press == close(r["press"], 1e-7)
    worst = outlier_test(fit)
    assert worst.row_names[0] == table.row_names[r["outlier"]["row"] - 1]
    for key in ("studentized", "bonferroni_p"):
        assert worst[key][0] == close(r["outlier"][key], 1e-7)
    assert update(fit, r["update"]["change"]).sse == close(r["update"]["sse"], 1e-7)
    assert update(fit, subset=r["without_rows"]["subset"]).sse == close(
        r["without_rows"]["sse"], 1e-7
    )
    for key in ("backward_aic", "backward_bic", "forward_aic"):
        assert terms_of(step(fit, *key.split("_"))) == {frozenset(t.split(":")) for t in r[key]}


def test_each_rows_figures_are_what_leaving_it_out_gives():
    fit = lm("y ~ x + z", D)
    others = [update(fit, omit=row) for row in range(1, 41)]
    misses = [D["y"][i] - predict(rest, D)["fit"][i] for i, rest in enumerate(others)]
    assert fit.press == close(sum(miss**2 for miss in misses))
    se = fit.standard_errors["x"] * others[0].sigma / fit.sigma
    change = fit.coefficients["x"] - others[0].coefficients["x"]
    assert dfbetas(fit)["x"][0] == close(change / se, 1e-10)


def test_an_outlier_among_rows_that_fit_perfectly_comes_first():
    table = outlier_test(lm("y ~ x", {"x": [1, 2, 3, 4, 5], "y": [2, 4, 9, 8, 10]}), most=2)
    assert table.row("3") == {"studentized": math.inf, "unadjusted_p": 0, "bonferroni_p": 0}
    assert table.row_names[0] == "3" and len(table) == 2


def test_a_prediction_outside_the_data_gets_a_note():
    fit = hills31()
    assert predict(fit, datasets.hills().take(fit.sample.positions)).notes == []
    # Each value is within its column's range, but no race is so short and so steep.
    (note,) = predict(fit, {"Distance": [6, 2], "Climb": [1, 3]}).notes
    assert "Outside the data: 'row 2'." in note
    assert "data=" in refusal(predict, fit, newdata={"Distance": 1, "Climb": 1})
    assert "interval=" in refusal(predict, fit, level=0.9)


@pytest.mark.parametrize(
    "old, change, new",
    [
        ("y ~ x * z", ". ~ . - x:z", "y ~ x + z"),
        ("y ~ x + z", "~ .^2 + g", "y ~ x + z + g + x:z"),
        ("y ~ 0 + x", ". ~ . + (z > 1)", "y ~ 0 + x + (z > 1)"),
        ("y ~ 0 + x", ". ~ . + 1", "y ~ x"),
        ("y ~ 1", "sqrt(.) ~ . + X", "sqrt(y) ~ x"),
        ("y + w ~ x", "I(2 * .) ~ .", "I(2 * (y + w)) ~ x"),
        ("y ~ .", ". ~ . - w - g - h", "y ~ x + z"),
        ("y ~ x", "z ~ w", "z ~ w"),
    ],
)
def test_update(old, change, new):
    fit = update(lm(old, D), change)
    assert (fit.formula, fit.coefficients) == (new, lm(new, D).coefficients)


def test_update_keeps_the_options_and_the_data_as_they_were():
    data = copy.deepcopy(D)
    fit = lm("y ~ x", data, subset="x > 2", omit=[5], arithmetic="fraction")
    data["z"].reverse()
    same = lm("y ~ x + z", D, subset="x > 2", omit=[5], arithmetic="fraction")
    assert update(fit, ". ~ . + z").coefficients == same.coefficients
    assert update(fit, subset=None, omit=None).n == 40
    assert "changed nothing" in update(fit, ". ~ . - z").notes[-1]
    assert "weight" in refusal(update, fit, weights=[1])
    assert update(lm("Brain ~ .", sums("brains")), ". ~ . - Gestation").rank == 3


@pytest.mark.parametrize("direction", ["both", "backward", "forward"])
def test_step_keeps_to_one_set_of_rows_and_to_the_hierarchy(direction):
    fit = lm("y ~ x * g + z * h + w", D | {"w": [None] * 5 + D["w"][5:]})
    with pytest.warns(LinregWarning, match="flatter"):
        best = step(fit, direction, "bic")
    assert best.n == 35 and "w" not in best.names
    assert all(frozenset([v]) in terms_of(best) for term in terms_of(best) for v in term)
    scores = best.path["BIC"]
    assert scores == sorted(scores, reverse=True) and scores[-1] == close(best.bic)
    assert best.path.row_names[1] in words(best) and "flatter" in words(summary(best))
    assert anova(best, fit)["Df"][1] > 0


def test_step_with_aliased_terms_and_with_no_intercept():
    best = step(lm("y ~ x + z + I(x + z)", D))
    assert len(best.names) == best.rank == 3
    assert step(lm("y ~ 0 + h + x + z", D), criterion="bic").formula == "y ~ 0 + h + x + z"
    assert step(lm("y ~ 0 + w + x", D), "forward").names[0] == "x"
    assert "'both'" in refusal(step, hills31(), "sideways")


def test_one_sided_tests():
    fit = hills31()
    both, above, below = (
        linear_combination(fit, {"Climb": 1}, null=5, level=level, alternative=side)
        for side, level in (("two.sided", 0.9), ("greater", 0.95), ("less", 0.95))
    )
    assert [above.p_value, below.p_value] == close([both.p_value / 2, 1 - both.p_value / 2])
    assert [above.lower, above.upper, below.upper] == close([both.lower, math.inf, both.upper])
    assert "'greater'" in refusal(linear_combination, fit, {"Climb": 1}, alternative="more")


def test_simulating_from_a_chosen_truth():
    fit = hills31()
    result = simulate(fit, 2000, beta=[1, 2, 0], sigma=10)
    assert result.table["mean"] == close([1, 2, 0], abs=0.3)
    assert result.table["theory sd"] == close(
        [10 * se / fit.sigma for se in fit.standard_errors.values()]
    )
    assert statistics.fmean(result.variances) == close(100, 0.03)
    assert simulate(fit, 3, beta={"Climb": 0}).beta == fit.coefficients | {"Climb": 0}
    assert "3 numbers" in refusal(simulate, fit, beta=[1]) and "above 0" in refusal(
        simulate, fit, sigma=0
    )


def test_standardized_coefficients_scale_the_variables_before_multiplying():
    _, *scaled = lm("scale(y) ~ scale(x) * scale(z)", D).coefficients.values()
    assert list(standardized_coefficients(lm("y ~ x * z", D)).values()) == close(scaled)


def test_the_summary_of_a_table():
    text = words(summary(read_csv(DATA / "r" / "airquality.csv")))
    assert "Ozone number 37 1 18 31.5 42.129 63.25 168" in text  # as R's summary gives them
    text = words(summary({"g": ["b", "a", None, "b"], "x": [1, "?", 3, 4], "ok": [True] * 4}))
    assert "g label 1 2 a: 1, b: 2" in text and "ok logical 0 1 TRUE: 4" in text
    assert "'x' has 1 cell" in text and "row 2" in text
    assert "read_csv" in refusal(summary, "data.csv")


def test_cor_says_which_rows_it_used():
    table = cor(read_csv(DATA / "r" / "airquality.csv"))
    assert "111 of 153 rows" in table.notes[0] and table.row("Ozone")["Temp"] == close(
        0.6985414, 1e-7
    )
    assert "0.699" in str(table) and "0.6985" not in str(table)
    assert cor(D, ["log(x)", "y"])["y"][0] == close(
        statistics.correlation([*map(math.log, D["x"])], D["y"])
    )
    assert "'g', 'h'" in cor(D).notes[1] and "labels" in refusal(cor, D, ["x", "g"])
    assert cor({"x": [1, 2], "c": [5, 5]})["x"] == close([1, None])


def results():
    fit, (x, z, y) = hills31(), datasets.tiny().to_dict().values()
    X = [[1, a, b] for a, b in zip(x, z, strict=True)]
    yield from (fit, vif(fit), standardized_coefficients(fit), partial_regression(fit, "Climb"))
    yield from (
        linear_combination(fit, {"Climb": 1}),
        simulate(fit, 5),
        outlier_test(fit),
        confint(fit),
    )
    yield from (minimize_sse(X, y), two_predictors(x, z, y), normal_equations(X, y), step(fit))


def test_every_result_prints_rounded_joins_a_document_and_can_be_pickled():
    for result in results():
        assert max(len(word) for word in str(result).split() if word[-1].isdigit()) < 14
        assert "<table" in document("Results", result).to_html()
        assert str(pickle.loads(pickle.dumps(result))) == str(result)


def test_a_long_result_prints_its_ends():
    rng = random.Random(0)
    data = {f"x{j}": [rng.gauss(0, 1) for _ in range(30)] for j in range(10)}
    assert str(all_subsets(lm("x0 ~ .", data))).count("\n") < 70


def test_the_two_aics_are_explained_where_they_show():
    fit = hills31()
    assert (
        f"{fit.aic:.6g}" in drop1(fit).notes[1]
        and "differences in AIC agree" in drop1(fit).notes[1]
    )


def test_a_wide_factor_gives_what_refitting_gives():
    data = random_data(3, n=160) | {"site": [f"site {i % 40}" for i in range(160)]}
    fit = lm("y ~ x + site + z + w", data)
    smaller = [update(fit, f". ~ . - {term}").sse for term in ("x", "site", "z", "w")]
    assert drop1(fit)["RSS"] == close(smaller)
    assert all_subsets(fit).row("x + site")["sse"] == close(lm("y ~ x + site", data).sse)
    rest = update(fit, omit=1)
    change = fit.coefficients["z"] - rest.coefficients["z"]
    assert dfbetas(fit)["z"][0] == close(
        change / fit.standard_errors["z"] * fit.sigma / rest.sigma, 1e-9
    )
    assert dfbetas(lm("y ~ x + I(2 * x)", data))["I(2 * x)"][:2] == close([None, None])


def test_step_drops_the_later_of_two_aliased_terms_as_r_does():
    fit = lm("Time ~ Distance + Climb + I(2 * Climb)", datasets.hills())
    assert step(fit).formula == "Time ~ Distance + Climb"
