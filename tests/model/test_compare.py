"""Fits side by side say how they differ."""

from helpers import EIGHT_ROWS, flat_text

from linreg import compare, lm

GROUPS = {"g": [*"aaabbbccc"], "y": [1, 2, 3, 11, 12, 13, 8, 9, 10]}


def test_compare_says_which_rows_and_which_baseline():
    whole = lm("y ~ g", GROUPS)
    printed = flat_text(compare(whole, lm("y ~ g", GROUPS, subset='g != "a"')))
    assert 'Model 2: y ~ g, with the subset g != "a".' in printed
    assert "baseline of g differs: it is 'a' in model 1, 'b' in model 2" in printed
    assert "none in model 2" in flat_text(compare(whole, lm("y ~ 0 + g", GROUPS)))

    printed = flat_text(compare(whole, lm("y ~ g", GROUPS, omit=2), lm("y ~ 1", GROUPS)))
    assert "omitting '2'" in printed and "baseline" not in printed


def test_a_predictor_named_n_has_a_row_of_its_own():
    fit = lm("y ~ x + n", EIGHT_ROWS | {"n": EIGHT_ROWS["w"]})
    table = compare(fit)
    assert table.row("n")["Estimate 1"] == 8
    assert table.row("`n`")["Estimate 1"] == fit.coefficients["n"]
