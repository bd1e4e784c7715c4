"""Weights and robust errors, against R and against refitting by hand."""

import math

import pytest
from helpers import DATA, close, random_data, refusal, stored

import linreg
from linreg import (
    Table,
    all_subsets,
    anova,
    breusch_pagan,
    compare,
    confint,
    dfbetas,
    diagnostics,
    drop1,
    linear_combination,
    linear_hypothesis,
    lm,
    predict,
    prediction_error,
    read_csv,
    sort_by,
    standardized_coefficients,
    step,
    summary,
    transform,
    update,
    vcov,
)
from linreg.cli import main

CASES = stored("r/remedies.json")
D = random_data(2, n=36)
KINDS = ["HC0", "HC1", "HC2", "HC3"]


def fit_of(case, **options):
    return lm(case["formula"], read_csv(DATA / "r" / case["file"]), **options)


def same(expected):
    return close(expected, rel=1e-7)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
class TestAgainstR:
    def test_weighted(self, case):
        fit, R = fit_of(case, weights=case["weights"]), case["weighted"]
        for name in ("coefficients", "standard_errors"):
            assert list(getattr(fit, name).values()) == same(R[name])
        for name in ("sigma", "r_squared", "f_statistic", "aic"):
            assert getattr(fit, name) == same(R[name])
        assert fit.residuals[:5] == same(R["residuals"])
        assert anova(fit)["Sum Sq"] == same(R["anova_sum_sq"])
        for name in ("leverage", "studentized", "cooks_distance"):
            assert diagnostics(fit)[name][:5] == same(R[name])
        new = read_csv(DATA / "r" / case["file"]).take([row - 1 for row in case["predict_rows"]])
        assert predict(fit, new, "prediction")["upper"] == same(R["prediction_upper"])

    @pytest.mark.parametrize("kind", [*KINDS, "weighted"])
    def test_robust(self, case, kind):
        if kind == "weighted":
            fit, R = (
                fit_of(case, robust="HC1", weights=case["weights"]),
                case["weighted_robust_HC1"],
            )
        else:
            fit, R = fit_of(case, robust=kind), case["robust"][kind]
        assert list(fit.standard_errors.values()) == same(R["standard_errors"])
        assert fit.f_statistic == same(R["f_statistic"])
        test = linear_hypothesis(fit, case["joint"])
        assert [test.f_statistic, test.p_value] == same(R["joint"])

    def test_the_tests(self, case):
        fit = fit_of(case)
        joint, variance = linear_hypothesis(fit, case["joint"]), breusch_pagan(fit)
        assert [joint.f_statistic, joint.p_value] == same(case["joint_test"])
        assert [variance.statistic, variance.p_value] == same(case["breusch_pagan"])
        assert prediction_error(fit, folds=case["folds"]).mse == same(case["prediction_mse"])


@pytest.mark.parametrize("arithmetic", ["decimal", "float"])
@pytest.mark.parametrize("robust", [None, *KINDS])
def test_weights_are_the_fit_of_rows_multiplied_by_their_roots(robust, arithmetic):
    fit = lm("y ~ x + z", D, weights="1 / x^2", robust=robust, arithmetic=arithmetic)
    by_hand = lm("I(y / x) ~ 0 + I(1 / x) + I(x / x) + I(z / x)", D, robust=robust)
    for name in ("coefficients", "standard_errors", "p_values"):
        assert list(getattr(fit, name).values()) == same(list(getattr(by_hand, name).values()))
    assert [fit.sse, fit.press] == same([by_hand.sse, by_hand.press])
    for name in ("leverage", "standardized", "studentized", "cooks_distance", "dffits"):
        assert diagnostics(fit)[name] == same(diagnostics(by_hand)[name])
    assert dfbetas(fit)["z"] == same(dfbetas(by_hand)["I(z/x)"])
    assert drop1(fit)["F value"] == same(drop1(by_hand)["F value"][1:])


def test_whole_weights_in_fractions_are_repeated_rows():
    rows, w = {"x": [0, 1, 2, 4], "y": [1, 2, 6, 7]}, [1, 3, 2, 1]
    fit = lm("y ~ x", rows, weights=w, arithmetic="fraction")
    repeated = lm("y ~ x", rows, subset="c(1, 2, 2, 2, 3, 3, 4)", arithmetic="fraction")
    assert (fit.coefficients, fit.sse) == (repeated.coefficients, repeated.sse)
    assert (fit.n, fit.df_residual) == (4, 2)
    assert update(fit, robust="HC3").standard_errors == same(
        update(fit, robust="HC3", arithmetic="decimal").standard_errors
    )


def test_a_list_of_weights_is_for_the_whole_table():
    w = [1 / x for x in D["x"]]
    fit = lm("y ~ x", D, weights=w, subset="z > 2", omit=1)
    assert fit.sse == close(lm("y ~ x", D, weights="1 / x", subset="z > 2", omit=1).sse)
    assert update(fit, data=transform(D, v="x + 1")).sse == fit.sse
    assert "weights= again" in refusal(update, fit, data=sort_by(D, "x"))
    assert "weights= again" in refusal(update, fit, data=sort_by(D, "x").to_dict())
    assert "36 rows" in refusal(lm, "y ~ x", D, weights=w[1:])


def test_missing_zero_and_negative_weights():
    fit = lm("y ~ x", D, weights=[None, 0, *[2] * 34])
    assert fit.coefficients == lm("y ~ x", D, omit=[1, 2]).coefficients
    assert fit.n == 34 and "'the weights'" in fit.notes[0] and "weight of 0" in fit.notes[1]
    assert "Row 2: the weight is negative" in refusal(lm, "y ~ x", D, weights=[1, -1, *[2] * 34])
    assert lm("y ~ x", D, weights=[1, -1, *[2] * 34], omit=2).n == 35
    assert "Every weight" in refusal(lm, "y ~ x", D, weights="0")


def test_a_prediction_interval_needs_the_new_rows_weight():
    fit = lm("y ~ z", D, weights="x / mean(x)")
    assert "weights=" in refusal(predict, fit, {"z": 1}, "prediction")
    assert not math.isnan(predict(fit, {"z": 1}, "confidence")["upper"][0])
    own = predict(fit, {"z": 1, "x": [3, None]}, "prediction")
    given = predict(fit, {"z": 1}, "prediction", weights=3 / (sum(D["x"]) / 36))
    assert own["upper"] == close([given["upper"][0], None]) and "row 2" in own.notes[0]
    assert predict(fit, None, "prediction")["upper"] == close(
        predict(fit, D, "prediction")["upper"]
    )
    assert "negative" in refusal(predict, fit, {"z": 1}, "prediction", weights=-1)


@pytest.mark.parametrize("terms", ["x + z + w + g", "0 + g + h + x"])
def test_searches_keep_the_weights_and_the_kind_of_error(terms):
    fit = lm(f"y ~ {terms}", D, weights="x", robust="HC2")
    best, table = step(fit), all_subsets(fit)
    again = lm(best.formula, D, weights="x", robust="HC2")
    assert best.standard_errors == again.standard_errors
    assert best.path["AIC"][-1] == close(again.aic)
    assert table["aic"] == close([lm(f"y ~ {t}", D, weights="x").aic for t in table.row_names])


def test_fits_with_different_weights_have_no_f_test():
    small, large = lm("y ~ x", D, weights="x"), lm("y ~ x + z", D, weights="x")
    assert anova(small, large)["F value"][1] == close(large.t_values["z"] ** 2)
    for other in (None, "x^2"):
        assert "different weights" in refusal(anova, small, update(large, weights=other))


@pytest.mark.parametrize("kind", KINDS)
def test_every_interval_and_test_uses_the_one_covariance_matrix(kind):
    fit = lm("y ~ x + g", D, robust=kind)
    se = fit.standard_errors
    assert vcov(fit).row("x")["x"] == close(se["x"] ** 2)
    assert linear_combination(fit, {"x": 1}).standard_error == close(se["x"])
    assert drop1(fit)["F value"] == close(
        [fit.t_values["x"] ** 2, linear_hypothesis(fit, ["gb", "gc"]).f_statistic]
    )
    at_zero = predict(fit, {"x": 0, "g": "a"}, "confidence")
    assert at_zero["upper"][0] == close(confint(fit)["upper"][0])
    assert update(fit, ". ~ . - 1").f_statistic == close(fit.f_statistic)
    assert kind in str(summary(fit))


def test_linear_hypothesis():
    fit = lm("y ~ x + z + w", D)
    test = linear_hypothesis(fit, [{"x": 1, "z": 2}, "w"], null=[0, 0.01])
    restricted = lm("I(y - 0.01 * w) ~ I(z - 2 * x)", D)
    assert test.f_statistic == close((restricted.sse - fit.sse) / 2 / fit.mse) and test.df == 2
    assert "x + 2 * z = 0; w = 0.01" in str(test)
    assert "follows" in refusal(linear_hypothesis, fit, ["x", "z", {"x": 0.1, "z": -3}])
    assert "cannot determine" in refusal(linear_hypothesis, lm("y ~ x + I(2 * x)", D), "x")


def test_breusch_pagan_with_weights():
    fit = lm("y ~ x + g", D, weights="x")
    squares = [x * e**2 for x, e in zip(D["x"], fit.residuals, strict=True)]
    assert breusch_pagan(fit).statistic == same(36 * lm("s ~ x + g", D | {"s": squares}).r_squared)
    assert breusch_pagan(fit).df == breusch_pagan(update(fit, ". ~ . - 1")).df == 3
    assert "no predictor" in refusal(breusch_pagan, lm("y ~ 1", D))


@pytest.mark.parametrize("weights", [None, "1 / x"])
def test_cross_validation_gives_what_refitting_does(weights):
    fit = lm("y ~ x + poly(z, 2) + I(2 * x) + h", D, weights=weights)
    total = 0
    for level in "abc":
        rest = update(fit, subset=f"g != '{level}'")
        error = prediction_error(rest, linreg.subset(D, f"g == '{level}'"))
        total += error.n * error.mse
    assert tuple(prediction_error(fit, folds="g")) == close((36, total / 36))
    assert prediction_error(fit, folds=36).mse == close(fit.press / 36)
    assert prediction_error(fit) == prediction_error(fit, folds=10, seed=0)
    assert prediction_error(fit) != prediction_error(fit, seed=1)


def test_a_fold_that_cannot_be_predicted():
    assert "where g is 'a'" in refusal(prediction_error, lm("y ~ x + g", D), folds="g")
    alone = lm("y ~ k", D | {"k": ["alone", *"uv" * 17, "u"]})
    assert "row '1'" in refusal(prediction_error, alone, folds=36)


def test_new_rows_with_gaps_are_counted():
    error = prediction_error(lm("y ~ x", D), {"x": [1, None, 3], "y": [30, 31, None]})
    assert error.n == 1 and "Left out 2 rows" in error.notes[0]


def test_compare_shows_aic_only_where_it_compares():
    fit = lm("y ~ x", D)
    table = compare(fit, update(fit, ". ~ . + z", weights="x", robust="HC1"))
    assert table.row_names[:5] == ["(Intercept)", "x", "z", "n", "sigma"]
    assert table.row_names[5:] == ["R-squared", "adjusted R-squared", "AIC", "BIC"]
    figures = [*fit.coefficients.values(), None, 36, fit.sigma, fit.r_squared]
    figures += [fit.adjusted_r_squared, fit.aic, fit.bic]
    assert table["Estimate 1"] == close(figures) and "HC1" in table.notes[1]
    for other in (update(fit, "log(.) ~ ."), update(fit, omit=3)):
        assert compare(fit, other).row_names[-1] == "adjusted R-squared"


def test_standardizing_a_weighted_fit():
    for terms, scaled in (("x + z", "scale(x) + scale(z)"), ("x * z", "scale(x) * scale(z)")):
        ours = standardized_coefficients(lm(f"y ~ {terms}", D, weights="x"))
        by_hand = lm(f"scale(y) ~ {scaled}", D, weights="x").coefficients
        assert list(ours.values()) == close(list(by_hand.values())[1:])


def test_the_command_line(capsys):
    assert main(["fit", "hills", "Time ~ Climb", "--weights", "1 / Climb", "--robust", "HC3"]) == 0
    fit = lm("Time ~ Climb", linreg.datasets.hills(), weights="1 / Climb", robust="HC3")
    assert capsys.readouterr().out == f"{summary(fit)}\n"


# What each public tool does with a weighted fit and with a robust one. It "uses" them if its
# result changes, and "ignores" them where the ordinary answer is the right one.
USES, IGNORES, REFUSES = "uses", "ignores", "refuses"
TOOLS = {
    "all_subsets": (USES, IGNORES),
    "anova": (USES, REFUSES),
    "augment": (USES, IGNORES),
    "breusch_pagan": (USES, IGNORES),
    "compare": (USES, USES),
    "confint": (USES, USES),
    "dfbetas": (USES, IGNORES),
    "diagnostics": (USES, IGNORES),
    "drop1": (USES, USES),
    "exercise": (REFUSES, REFUSES),
    "explain": (USES, USES),
    "linear_combination": (USES, USES, {"x": 1}),
    "linear_hypothesis": (USES, USES, ["x"]),
    "model_matrix": (IGNORES, IGNORES),
    "outlier_test": (USES, IGNORES),
    "partial_regression": (USES, USES, "x"),
    "plot": (USES, IGNORES),
    "predict": (USES, REFUSES, None, "prediction"),
    "prediction_error": (USES, IGNORES),
    "regression_anova": (USES, REFUSES),
    "report": (USES, USES),
    "shapiro_wilk": (USES, IGNORES),
    "simulate": (REFUSES, REFUSES, 5),
    "standardized_coefficients": (USES, IGNORES),
    "step": (USES, IGNORES),
    "summary": (USES, USES),
    "update": (USES, IGNORES),
    "vcov": (USES, USES),
    "vif": (USES, IGNORES),
}
TAKE_NO_FIT = (
    "Code Fit Heading LinregError LinregWarning Matrix SumsOfProducts Table book boxplot cor "
    "datasets distributions document hist lm minimize_sse normal_equations pairs read_csv sort_by "
    "subset transform two_predictors workbook"
)


@pytest.mark.parametrize("name", sorted(set(linreg.__all__) - set(TAKE_NO_FIT.split())))
def test_no_tool_quietly_gives_the_ordinary_answer(name):
    if_weighted, if_robust, *arguments = TOOLS[name]

    def outcome(**options):
        try:
            result = getattr(linreg, name)(lm("y ~ x + z", Table(D), **options), *arguments)
        except linreg.LinregError as error:
            assert "update(fit, " in str(error)
            return REFUSES
        return result.to_svg() if name == "plot" else str(result)

    plain = outcome()
    for expected, result in (
        (if_weighted, outcome(weights="x")),
        (if_robust, outcome(robust="HC1")),
    ):
        assert {REFUSES: REFUSES, plain: IGNORES}.get(result, USES) == expected
