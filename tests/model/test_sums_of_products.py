"""A fit from sums says only what those sums can tell."""

import math
import re
from fractions import Fraction
from functools import cache

import pytest
from helpers import close, random_data, refusal
from lecture_data import sums

import linreg
from linreg import (
    LinregError,
    SumsOfProducts,
    anova,
    datasets,
    explain,
    lm,
    plot,
    predict,
)
from linreg.model import sums_of_products as sums_module
from linreg.show.plot import PICTURES
from linreg.show.worked.fit_statistics import STATISTICS

NAMES, MEANS = ["x", "z", "y"], [3, 3, 16]
S = [[10, 8, 44], [8, 10, 46], [44, 46, 230]]
NO_SYY = [[10, 8, 44], [8, 10, 46], [44, 46, None]]
XTX, XTY = [[5, 15, 15], [15, 55, 53], [15, 53, 55]], [80, 284, 286]
corrected, covariances = SumsOfProducts.from_corrected, SumsOfProducts.from_covariances

TOOLS = "summary report explain anova regression_anova drop1 confint vcov vif step all_subsets"
TOOLS += " standardized_coefficients exercise outlier_test diagnostics dfbetas"
NEW = {"x": [3, 5, 5, 6, 30], "z": [3, 5, 3, 6, 1]}
VIEWS = {
    "print": str,
    **{name: getattr(linreg, name) for name in TOOLS.split()},
    "simulate": lambda fit: linreg.simulate(fit, 5),
    "figures": lambda fit: [[getattr(fit, name) for name in STATISTICS], fit.standard_errors],
    "predict": lambda fit: predict(fit, NEW, "prediction"),
    "combination": lambda fit: linreg.linear_combination(fit, {fit.names[0]: 1}),
    "first partial": lambda fit: linreg.partial_regression(fit, fit.names[0]),
    "last partial": lambda fit: linreg.partial_regression(fit, fit.names[-1]),
    "explain first": lambda fit: explain(fit, fit.names[0]),
    "explain last": lambda fit: explain(fit, fit.names[-1]),
    "explain brief": lambda fit: explain(fit, brief=True),
    "explain at": lambda fit: explain(fit, at={"x": 5, "z": 3}),
    "explain against": lambda fit: explain(fit, linreg.update(fit, ". ~ 1")),
    **{
        f"explain {topic}": lambda fit, topic=topic: explain(fit, topic)
        for topic in [*STATISTICS, "anova", "t_values", "fitted"]
    },
    **{f"plot {kind}": lambda fit, kind=kind: plot(fit, kind).to_svg() for kind in PICTURES},
    "first contours": lambda fit: plot(fit, "contours", about=fit.names[0]).to_svg(),
}
del VIEWS["plot simulation"]  # it is slow, and "simulate" has the same refusals


def seen(view, fit):
    try:
        return str(VIEWS[view](fit))
    except LinregError as error:
        return str(error)


def incomplete_fits():
    for make in (corrected, covariances):
        for given in ({}, {"n": 5}, {"means": MEANS}):
            for formula in ("y ~ x + z", "y ~ x"):
                yield lm(formula, make(NAMES, S, **given))
    yield lm("y ~ x + z", corrected(NAMES, NO_SYY, means=MEANS))
    yield lm("y ~ x + z", corrected(NAMES, [[1, 2, 3], [2, 4, 6], [3, 6, 10]], n=5))


@cache
def usually_seen(view):
    return [seen(view, fit) for fit in incomplete_fits()]


@pytest.mark.parametrize("view", VIEWS)
def test_nothing_shown_depends_on_the_stand_ins_for_n_and_the_means(view, monkeypatch):
    usual = usually_seen(view)
    monkeypatch.setattr(sums_module, "ANY_N", 100)
    monkeypatch.setattr(sums_module, "ANY_MEAN", 7)
    for before, fit in zip(usual, incomplete_fits(), strict=True):
        assert seen(view, fit) == before


@pytest.mark.parametrize("view", [view for view in VIEWS if view != "figures"])
def test_no_sentence_has_a_nan_or_a_none_in_it(view):
    x, z = [1, 2, 3, 4, 5], [2, 1, 4, 3, 5]
    fits = [
        lm("y ~ x + z", SumsOfProducts.from_xtx(NAMES, XTX, XTY)),
        lm("y ~ x + z", {"x": x, "z": z, "y": [3, 3, 7, 7, 10]}),  # perfect
        lm("y ~ x + z", {"x": x, "z": z, "y": [4] * 5}),
        lm("y ~ x + z", {"x": x[:3], "z": z[:3], "y": [1, 5, 2]}),  # no residual df
        lm("y ~ x + z", {"x": x, "z": x, "y": z}),
        lm("y ~ 1", {"x": x, "z": z, "y": z}),
    ]
    faults = r"\b(nan|None|inf)\b|NaN (df|degrees|of|rows)|(of|on|by|=|AIC is) NaN|NaN%"
    for text in usually_seen(view) + [seen(view, fit) for fit in fits]:
        assert [line for line in text.splitlines() if re.search(faults, line)] == []


@pytest.mark.parametrize("make", [corrected, covariances])
def test_a_model_with_no_intercept_needs_n_and_the_means(make):
    for given in ({}, {"n": 5}, {"means": MEANS}):
        assert "means and n" in refusal(lm, "y ~ 0 + x", make(NAMES, S, **given))
    whole = lm("y ~ 0 + x", corrected(NAMES, S, 5, MEANS))
    assert whole.coefficients == lm("y ~ 0 + x", datasets.tiny()).coefficients


def test_covariances_without_n_are_not_sums():
    sums = covariances(NAMES, S, means=MEANS)
    assert math.isnan(sums.corrected()[0, 0]) and sums.means() == MEANS
    assert corrected(NAMES, S).corrected().rows == S and "None" not in repr(sums)
    for topic in ("sse", "x"):
        assert "divided by n - 1" in " ".join(str(explain(lm("y ~ x", sums), topic)).split())


@pytest.mark.parametrize("n", [1, 2, 3])
def test_an_n_too_small_for_the_sums(n):
    means = [30, 30, 16]
    raw = [[S[i][j] + n * means[i] * means[j] for j in range(3)] for i in range(3)]
    assert "at least 4 rows" in refusal(corrected, NAMES, S, n)
    assert "at least 4 rows" in refusal(covariances, NAMES, S, n)
    assert "at least 4 rows" in refusal(SumsOfProducts, NAMES, raw, [n * m for m in means], n)
    xtx = [[n, 0, 0], [0, 10, 8], [0, 8, 10]]
    assert "at least 4 rows" in refusal(SumsOfProducts.from_xtx, NAMES, xtx, [0, 44, 46], 230)


def test_the_smallest_n_that_will_do():
    assert lm("y ~ x + z", corrected(NAMES, S, 4)).df_residual == 1
    assert lm("y ~ x + z", corrected(NAMES, NO_SYY, 3)).df_residual == 0
    assert "at least 3 rows" in refusal(corrected, NAMES, NO_SYY, 2)
    assert lm("y ~ x", corrected("xy", [[2, 4], [4, 8]], 2)).coefficients["x"] == 2


@pytest.mark.parametrize("places", [1, 2, 4, 20])
@pytest.mark.parametrize("seed", range(5))
def test_rounded_sums_of_more_columns_than_rows(seed, places):
    data = {name: random_data(seed + k, n=4)["z"] for k, name in enumerate("abcdey")}
    exact = SumsOfProducts.from_data(data).corrected().rows
    sums = corrected(list(data), [[round(float(s), places) for s in row] for row in exact], n=4)
    assert lm("y ~ a", sums).coefficients["a"] == close(lm("y ~ a", data).coefficients["a"], 1, 1)
    refusal(lm, "y ~ .", sums)


@pytest.mark.parametrize(
    "column",
    [
        "I(x - mean(x))",
        "I(x/sd(x))",
        "abs(x - median(x))",
        "I(x > mean(x))",
        "cut(x, 2, labels = FALSE)",
        "cut(x, 2:2, labels = FALSE)",
        "cut(x, 2, labels = c('low', 'high'))",
        "cut(x, c(0, mean(x), 9), labels = FALSE)",
        "factor(x > 2, labels = c('no', 'yes'))",
    ],
)
def test_nothing_is_learned_again_from_new_rows(column):
    fit = from_its_own_sums(f"y ~ {column}")
    assert "Give lm the table" in refusal(predict, fit, {"x": [4, 6]})
    assert "Give lm the table" in refusal(explain, fit, at={"x": 6})


@pytest.mark.parametrize(
    "column",
    [
        "log(x)",
        "cut(x, c(0, 2, 9), labels = FALSE)",
        "factor(x > 2)",
        "relevel(factor(x > 2), ref = 'FALSE')",
    ],
)
def test_what_needs_no_rows_can_be_predicted(column):
    formula, new = f"y ~ {column}", {"x": [4, 6]}
    expected = predict(lm(formula, datasets.tiny()), new)["fit"]
    assert predict(from_its_own_sums(formula), new)["fit"] == close(expected)


def from_its_own_sums(formula):
    columns = linreg.model_matrix(lm(formula, datasets.tiny())).to_dict()
    del columns["(Intercept)"]
    return lm(formula, SumsOfProducts.from_data(columns | {"y": datasets.tiny()["y"]}))


def test_a_matrix_that_is_symmetric_but_for_rounding():
    r, sd = [[1, 0.62, 0.35], [0.62, 1, 0.28], [0.35, 0.28, 1]], [8.73, 3.41, 12.96]
    given = [[r[i][j] * sd[i] * sd[j] for j in range(3)] for i in range(3)]
    sums = covariances(["mark", "sleep", "reading"], given, n=80)
    assert lm("mark ~ sleep + reading", sums).coefficients["sleep"] == close(1.45006644062, 1e-10)
    assert corrected("xy", [[1, 1e-17], [-1e-17, 1]])
    for lower in (0.51, 0.500000001, Fraction(1, 3)):
        assert "'x', 'y'" in refusal(corrected, "xy", [[1, 0.5], [lower, 1]])
    assert "symmetric" in refusal(corrected, "xy", [[10**15, 5], [6, 10**15]])


def test_a_frames_columns_as_the_names():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(datasets.tiny().to_dict())[NAMES]
    names, X = frame.columns, frame[["x", "z"]].assign(const=1)[["const", "x", "z"]]
    for given in (
        SumsOfProducts(names, frame.T @ frame, frame.sum(), 5),
        corrected(names, frame.cov() * 4, 5, frame.mean()),
        covariances(names, frame.cov(), 5, frame.mean()),
        SumsOfProducts.from_xtx(names, XTX, XTY, 1510),
        SumsOfProducts.from_xtx(names, X.T @ X, X.T @ frame["y"], 1510),
    ):
        assert list(lm("y ~ x + z", given).coefficients.values()) == close([1, 2, 3])
    assert "in their order" in refusal(SumsOfProducts.from_xtx, "zxy", X.T @ X, XTY)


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
