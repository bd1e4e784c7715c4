"""Results print readably, join documents and can be pickled."""

import pickle
import random

import pytest
from helpers import EIGHT_ROWS, hills31, random_data, refusal

from linreg import (
    SumsOfProducts,
    Table,
    all_subsets,
    breusch_pagan,
    confint,
    datasets,
    diagnostics,
    document,
    linear_combination,
    linear_hypothesis,
    lm,
    minimize_sse,
    normal_equations,
    outlier_test,
    partial_regression,
    prediction_error,
    shapiro_wilk,
    simulate,
    standardized_coefficients,
    step,
    summary,
    two_predictors,
    update,
    vcov,
    vif,
)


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
    yield from (linear_hypothesis(fit, "Climb"), breusch_pagan(fit), prediction_error(step(fit)))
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


def test_a_fraction_of_thousands_of_digits_can_be_printed():
    press = lm("y ~ x + z + I(z^2)", random_data(1, n=60), arithmetic="fraction").press
    assert len(str(press)) > 8600 and repr(press).startswith("Fraction(")


def spoil(value):
    """Empty a list or a dict, and all those inside it."""
    if isinstance(value, list | dict):
        for part in list(value.values() if isinstance(value, dict) else value):
            spoil(part)
        value.clear()


HANDED_OUT = [
    "aliased",
    "anova",
    "beta",
    "coefficients",
    "coverage",
    "fitted",
    "names",
    "notes",
    "p_values",
    "path",
    "residuals",
    "row_names",
    "standard_errors",
    "t_values",
    "theory_sd",
    "through",
    "variances",
    "x_residuals",
    "y_residuals",
]


def test_a_list_or_dict_from_a_result_is_the_callers_own():
    for result, untouched in zip(results(), results(), strict=True):
        for name in HANDED_OUT:
            value = getattr(result, name, None)
            if isinstance(value, list | dict):
                assert type(value) in (list, dict)
                spoil(value)
                assert getattr(result, name) == getattr(untouched, name), (type(result), name)
        assert str(result) == str(untouched)


def test_changing_what_a_fit_hands_out_changes_no_tool():
    fit, untouched = (step(lm("y ~ x + z", EIGHT_ROWS)) for _ in range(2))
    fit.residuals.sort()
    fit.fitted.reverse()
    fit.coefficients.pop("(Intercept)")
    fit.path["RSS"].clear()
    for tool in (diagnostics, vcov, summary):
        assert str(tool(fit)) == str(tool(untouched))


def test_a_tables_names_are_copies_and_its_columns_are_live():
    table = Table({"x": [1, 2]}, row_names=["b", "a"])
    table.row_names.sort()
    table["x"][1] = 5
    assert table.row("a") == {"x": 5}


def test_a_fit_keeps_its_own_copy_of_the_sums():
    sums = SumsOfProducts.from_data(EIGHT_ROWS)
    fit = lm("y ~ x", sums)
    sums.products[0][0] += 1
    assert update(fit).coefficients == fit.coefficients


@pytest.mark.parametrize(
    "guess, ours",
    [("params", "fit.coefficients"), ("summary", "summary(fit)"), ("coef_", "fit.coefficients")],
)
def test_a_guessed_attribute_names_ours(guess, ours):
    fit = hills31()
    assert ours in refusal(getattr, fit, guess)
    assert not hasattr(fit, guess) and not hasattr(fit, "no_such_thing")


def test_a_tuple_with_a_replaced_figure_prints_its_fields():
    test = shapiro_wilk(hills31())
    changed = test._replace(statistic=0.75, p_value=0.25)
    assert str(changed).split() == ["statistic", "p_value", "0.75", "0.25"]
