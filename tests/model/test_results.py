"""Results print readably, join documents and can be pickled."""

import pickle
import random

from helpers import hills31, random_data

from linreg import (
    all_subsets,
    confint,
    datasets,
    document,
    linear_combination,
    lm,
    minimize_sse,
    normal_equations,
    outlier_test,
    partial_regression,
    simulate,
    standardized_coefficients,
    step,
    two_predictors,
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
