"""A test or an estimate of error is valid for the way that the model was made, or says not."""

import math
import random

import pytest
from helpers import EIGHT_ROWS, RANDOM_5, close, flat_text, hills31, noise, refusal

from linreg import (
    LinregWarning,
    anova,
    compare,
    confint,
    datasets,
    drop1,
    explain,
    linear_combination,
    linear_hypothesis,
    lm,
    predict,
    prediction_error,
    regression_anova,
    step,
    subset,
    update,
    vcov,
)

BEST = step(lm("y ~ .", noise()), "backward")


def notes_of(result):
    return " ".join(result.notes)


# A search.


def test_folds_repeat_the_search():
    error = prediction_error(BEST, folds=24)
    assert error.mse == close(6.37469, abs=1e-4)  # R's, with step in each fold
    assert "repeated" in notes_of(error) and "flatter" not in notes_of(error)
    assert prediction_error(update(BEST, robust="HC3"), folds=24).mse == error.mse


@pytest.mark.parametrize("rounds", [[("forward", "bic")], [("backward", "aic"), ("both", "bic")]])
def test_each_fold_is_predicted_by_the_same_calls_on_the_other_rows(rounds):
    def searched(rows):
        fit = lm("y ~ x + z + w + g + x:z", rows, weights="x")
        for direction, criterion in rounds:
            fit = step(fit, direction, criterion)
        return fit

    data, total = RANDOM_5 | {"fold": [i % 4 for i in range(40)]}, 0
    for k in range(4):
        best = searched(subset(data, f"fold != {k}"))
        total += 10 * prediction_error(best, subset(data, f"fold == {k}")).mse
    assert prediction_error(searched(data), folds="fold").mse == close(total / 40)


def test_folds_of_a_changed_equation_do_not_search_and_say_that_they_flatter():
    changed = update(BEST, ". ~ . + I(x1^2)")
    error = prediction_error(changed, folds=24)
    assert error.mse == prediction_error(lm(changed.formula, noise()), folds=24).mse
    assert "flatter" in notes_of(error) and "repeated" not in notes_of(error)
    assert "flatter" in notes_of(prediction_error(step(changed), folds=4))
    assert "search" not in notes_of(prediction_error(BEST, noise(seed=4)))


@pytest.mark.parametrize(
    "tool",
    [
        lambda fit: update(fit, robust="HC3"),
        lambda fit: update(update(fit, omit=1), ". ~ . + I(x1^2)"),
        lambda fit: linear_combination(fit, {fit.names[1]: 1}),
        lambda fit: linear_hypothesis(fit, fit.names[1:3]),
        lambda fit: predict(fit, interval="confidence"),
        lambda fit: anova(lm("y ~ 1", noise()), fit),
        *(anova, regression_anova, drop1, confint, vcov, compare),
    ],
)
def test_a_search_is_not_forgotten(tool):
    assert "rows that were searched" in notes_of(tool(BEST))
    assert "search" not in notes_of(tool(lm(BEST.formula, noise())))


def test_a_search_keeps_the_note_on_an_aliased_column():
    data = {
        "g": [*"aaabbbcccc"],
        "x": [1, 2, 4, 1, 3, 5, 2, 2, 2, 2],
        "y": [1.1, 2, 4.2, 9, 3.1, -2.9, 5, 5.2, 4.9, 5.1],
    }
    full = lm("y ~ g * x", data)
    with pytest.warns(LinregWarning) as given:
        best = step(full)
    assert [str(warning.message) for warning in given] == best.notes
    assert "gc:x" in best.notes[0] and "search" in best.notes[1]


# Robust errors.


@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3"])
@pytest.mark.parametrize("arithmetic", ["decimal", "fraction", "float"])
def test_a_row_of_leverage_1_has_no_robust_variance(kind, arithmetic):
    data = {"y": [11, 19, 14, 8, 17, 12, 16, 9, 18], "site": [*"nnnneeee", "s"]}
    message = refusal(lm, "y ~ site", data, robust=kind, arithmetic=arithmetic)
    assert (
        "row '9'" in message
        and "omit='9'" in message
        and "merge" in message
        and "HC" not in message[3:]
    )
    assert lm("y ~ site", data, robust=kind, omit="9").p_values["siten"] > 0.5


@pytest.mark.parametrize("arithmetic", ["decimal", "fraction", "float"])
def test_an_undefined_robust_test_has_a_note(arithmetic):
    data = {"g": [*"aaabbbcccc"], "y": [0, 0, 0, 1, 1, 1, 0, 1, 1, 0]}
    fit = lm("y ~ g", data, robust="HC3", arithmetic=arithmetic)
    assert math.isnan(fit.f_statistic) and "F is not defined" in notes_of(fit)
    assert math.isnan(fit.t_values["gb"]) and "0 for '(Intercept)', 'gb'," in notes_of(fit)
    assert "not defined for 'g'" in notes_of(drop1(fit))
    assert "no width" in notes_of(confint(fit))

    data["y"][0] = 0.7
    fit = update(fit, data=data)
    assert "not defined" not in notes_of(fit) + notes_of(drop1(fit)) + notes_of(confint(fit))
    level_b = linear_combination(fit, {"(Intercept)": 1, "gb": 1})
    assert math.isnan(level_b.t_value) and "no t" in notes_of(level_b)
    assert "no width" in notes_of(predict(fit, {"g": "b"}, "confidence"))
    assert "no width" not in notes_of(predict(fit, {"g": "a"}, "confidence"))


def test_robust_errors_in_fractions_keep_their_digits():
    draw = random.Random(2)
    data = {"t": range(1700000000, 1700000040)}
    data["y"] = [round(draw.gauss(0, 1), 2) for _ in range(40)]
    near_0 = lm("y ~ I(t - 1700000020)", data, robust="HC1").standard_errors["(Intercept)"]
    fit = lm("y ~ t", data, robust="HC1", arithmetic="fraction")
    middle = linear_combination(fit, {"(Intercept)": 1, "t": 1700000020})
    assert middle.standard_error == close(near_0)
    assert vcov(fit)["t"] == close(vcov(update(fit, arithmetic="decimal"))["t"])


# Weights and subsets that are made from the response.


@pytest.mark.parametrize(
    "formula, options, is_biased",
    [
        ("y ~ x", {"weights": "1 / y^2"}, True),
        ("log(y) ~ x", {"weights": "Y", "robust": "HC1"}, True),
        ("I(y / w) ~ x", {"weights": "w / y"}, True),
        ("I(y / w) ~ x", {"weights": "w"}, False),
        ("y ~ x", {"weights": "1 / x"}, False),
        ("y ~ x", {"weights": EIGHT_ROWS["w"]}, False),
        ("y ~ x", {"subset": "y < 20"}, True),
        ("y ~ x", {"subset": "y < 20", "omit": 7}, False),
        ("y ~ x", {"subset": "y < 99"}, False),
        ("y ~ x", {"subset": "!is.na(y)"}, False),
        ("y ~ x", {"subset": "x < 8"}, False),
        ("I(y / w) ~ x", {"subset": "w > 1"}, False),
    ],
)
def test_what_is_made_from_the_response_can_bias_the_fit(formula, options, is_biased):
    fit = lm(formula, EIGHT_ROWS | {"y": [None, *EIGHT_ROWS["y"][1:]]}, **options)
    worked = flat_text(explain(fit))
    assert ("made from the response" in notes_of(fit)) == is_biased
    assert ("b is right on average" in worked) == ("b has the mean beta" in worked) != is_biased


def test_the_slides_races_can_be_chosen_by_a_predictor():
    by_distance = lm("Time ~ Distance + Climb", datasets.hills(), subset="Distance < 15")
    assert by_distance.row_names == hills31().row_names
    assert not by_distance.notes and "response" in notes_of(hills31())


# Advice that works.


def test_folds_by_default_suit_a_small_table():
    fit = lm("y ~ x", EIGHT_ROWS)
    assert tuple(prediction_error(fit)) == (8, close(fit.press / 8))


@pytest.mark.parametrize("tool", [lambda fit: fit, step])
def test_no_folds_can_predict_a_level_of_one_row(tool):
    data = {"wind": ["east", "west"] * 7 + ["calm"]}
    data["y"] = [31, 44, 29, 47, 35, 41, 33, 49, 30, 45, 36, 43, 28, 46, 38]
    fit = tool(lm("y ~ wind", data))
    message = refusal(prediction_error, fit, folds=3)
    assert "omit='15'" in message and "other folds" not in message
    assert prediction_error(update(fit, omit="15"), folds=3).n == 14


def test_a_first_guess_leads_somewhere():
    fit = lm("y ~ x + z", EIGHT_ROWS)
    assert "drop1" in refusal(anova, fit, type=3)
    assert '"y ~ x + z"' in refusal(lm, [[1, 2], [1, 3], [1, 5]], [1, 2, 4])
    assert "folds=8" in refusal(prediction_error, fit, folds="loo")
    assert "folds=5" in refusal(prediction_error, fit, 5)
    assert "cannot keep a term in" in refusal(step, fit, scope="y ~ x")
    assert "{'x': 1, 'z': -1}" in refusal(linear_hypothesis, fit, "x = z")


@pytest.mark.parametrize("arithmetic", ["decimal", "fraction", "float"])
def test_a_coefficient_for_each_row_leaves_no_error(arithmetic):
    for seed in range(20):
        draw = random.Random(seed)
        data = {"x": [1000, 1001, 1003], "y": [round(draw.gauss(0, 3), 1) for _ in range(3)]}
        data["z"] = [round(draw.lognormvariate(5, 0.01), 2) for _ in range(3)]
        fit = lm("y ~ x + z", data, robust="HC1", arithmetic=arithmetic)
        assert fit.sse == 0 and math.isnan(fit.standard_errors["x"])
