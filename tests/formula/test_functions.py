"""The functions of formulas and subsets, and the ways to choose rows."""

import inspect

import pytest
from helpers import DATA, RANDOM_0, close, parsed, refusal, stored

from linreg import lm, predict, read_csv

LABS = stored("r/labs.json")
FROM_R = stored("r/formulas.json")  # by R 4.2.2


def table(case):
    return read_csv(DATA / "r" / case["file"])


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab["file"])
def test_the_labs(lab):
    for case in lab["formulas"]:
        fit = lm(case["formula"], table(lab), subset=case["subset"])
        assert list(fit.coefficients.values()) == close(case["coefficients"], 1e-10)
    fit = lm(lab["formula"], table(lab), subset=lab["without_rows"]["subset"])
    assert fit.sse == close(lab["without_rows"]["sse"])


@pytest.mark.parametrize("case", FROM_R, ids=lambda case: f"{case['formula']}, {case['subset']}")
def test_names_and_values_are_as_in_r(case):
    fit = lm(case["formula"], table(case), subset=case["subset"])
    assert fit.names == list(case["coefficients"])
    assert fit.coefficients == close(case["coefficients"], 1e-9)


@pytest.mark.parametrize(
    "right",
    [
        "I((x - mean(x)) / sd(x)) + pmax(z - median(z), 0)",
        "cut(x, 3) + cut(z, c(-Inf, mean(z), Inf))",
        "factor(g, labels = c('p', 'q', 'r')) + relevel(factor(h), ref = 2)",
        "ifelse(g == 'c', x, 0) + I(g %in% c('b', 'c'))",
    ],
)
def test_what_was_learned_is_kept_for_prediction(right):
    fit = lm(f"y ~ {right}", RANDOM_0)
    assert predict(fit, {k: v[0] for k, v in RANDOM_0.items()})["fit"] == close(fit.fitted[:1])


def test_deep_nesting_is_worked_out_once():
    nested = "".join(f"ifelse(w > {45 - k}, 'a', " for k in range(40)) + "'b'" + ")" * 40
    assert lm(f"y ~ {nested}", RANDOM_0).sse == lm("y ~ I(w > 6)", RANDOM_0).sse


def test_only_the_side_taken_can_be_undefined():
    assert lm("y ~ ifelse(w > 0, log(w), 0)", RANDOM_0).n == 30


@pytest.mark.parametrize(
    "right, words",
    [
        ("cut(x)", "cut(x, breaks"),
        ("cut(x, 1)", "intervals"),
        ("cut(x, c(1, 1, 9))", "twice"),
        ("cut(x, z)", "not a column"),
        ("cut(x, 3, labels = c('a', 'b'))", "2 labels for 3 levels"),
        ("factor(g, levels = c('a', 'B', 'c'))", "'B'"),
        ("I(x == c(1, 2))", "%in%"),
        ("I(x == NA)", "is.na(x)"),
        ("g %in% c('a')", "I(g %in%"),
        ("I(x %in% 1:999999999)", "limit"),
        ("I(x - mean(ifelse(x > 5, NA, x), na.rm = FALSE))", "na.rm = TRUE"),
    ],
)
def test_a_misused_function(right, words):
    assert words in refusal(lm, f"y ~ {right}", RANDOM_0)


def test_a_comparison_does_not_pass_over_another_spelling():
    data = {"g": ["male", "MALE", "female", "male"], "y": [1, 2, 3, 4]}
    assert "row 2" in refusal(lm, "y ~ 1", data, subset="g == 'male'")
    assert lm("y ~ 1", data, subset="factor(g) == 'male'").n == 2


def test_t_and_f_can_still_be_compared_as_text():
    assert lm("y ~ 1", parsed("g,y\nT,1\nF,2\nT,4\n"), subset="g == 'T'").n == 2


def test_keywords_from_elsewhere():
    assert "robust=" in refusal(lm, "y ~ x", RANDOM_0, cov_type="HC1")
    assert "always dropped" in refusal(lm, "y ~ x", RANDOM_0, **{"na.action": "na.omit"})
    assert "subset=, omit=" in refusal(lm, "y ~ x", RANDOM_0, "x > 1")
    assert list(inspect.signature(lm).parameters)[:3] == ["formula", "data", "subset"]


def test_nested_scale_and_poly_keep_what_they_learned():
    for formula in ("y ~ g:poly(x, 2) + I(scale(z)^2)", "y ~ relevel(g, ref='c') + scale(x):z"):
        fit = lm(formula, RANDOM_0)
        assert predict(fit, {k: v[:2] for k, v in RANDOM_0.items()})["fit"] == close(fit.fitted[:2])
