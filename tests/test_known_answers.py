"""The lectures, NIST and R."""

import math

import pytest
from helpers import DATA, close, downloaded, stored, terms_of
from lecture_data import FIGURES, lecture_fit, ours, sums, verdict

from linreg import (
    anova,
    confint,
    cor,
    dfbetas,
    diagnostics,
    drop1,
    lm,
    outlier_test,
    predict,
    read_csv,
    step,
    update,
    vif,
)

# R printed these to 15 digits, and its last digit is off by one. These are the exact values,
# rounded to 15 digits. The lecture's own matrix check agrees with the second.
R_ROUNDING = {
    "-225.292132761766": "-225.292132761767",
    "0.985878094591525": "0.985878094591526",
    "419.495511679024": "419.495511679025",
}


def check_figures(figures, source):
    for figure in figures:
        value = ours(lecture_fit(figure["data"], figure["formula"], source), figure)
        printed = figure.get("right", figure["printed"])  # two are slips
        exact = figure | {"printed": R_ROUNDING.get(printed, printed)}
        assert verdict(value, exact) == "same", (figure, value)


def test_all_lecture_figures_from_sums():
    assert len(FIGURES) == 159
    check_figures(FIGURES, sums)


def test_stats_191_figures_from_rows():
    check_figures([f for f in FIGURES if f["source"] == "STATS 191"], downloaded)


def test_exact_fractions_confirm_the_three_last_digits():
    figures = [figure for figure in FIGURES if figure["printed"] in R_ROUNDING]
    fits = [lm(figure["formula"], sums("brains"), arithmetic="fraction") for figure in figures]
    values = [f"{float(ours(*pair)):.15g}" for pair in zip(fits, figures, strict=True)]
    assert values == list(R_ROUNDING.values())


@pytest.mark.parametrize("name, certified", stored("nist/certified.json").items())
def test_nist_to_14_digits(name, certified):
    fit = lm(certified["formula"], read_csv(DATA / "nist" / f"{name}.csv"))
    for key in certified.keys() - {"formula"}:
        value, truth = getattr(fit, key), certified[key]
        if isinstance(truth, list):
            assert list(value.values()) == close(list(map(float, truth)), 1e-14)
        elif truth is not None and math.isfinite(float(truth)):
            assert value == close(float(truth), 1e-14), key


@pytest.mark.parametrize("r", stored("r/answers.json"), ids=lambda r: r["formula"])
def test_against_r(r):
    def same(table, expected):
        for column, values in expected.items():
            ours = table.row_names if column == "terms" else table[column][: len(values)]
            assert ours == (values if column == "terms" else close(values, 1e-7, 1e-300)), column

    table = read_csv(DATA / "r" / r["file"])
    fit = lm(r["formula"], table)
    assert list(fit.coefficients) == list(r["coefficients"])
    for key in r.keys() & set(dir(fit)) - {"formula"}:
        # R's coefficient table has no row for an aliased column, where ours has NaN.
        expected = dict.fromkeys(fit.names) | r[key] if isinstance(r[key], dict) else r[key]
        assert getattr(fit, key) == close(expected, 1e-7), key
    same(anova(fit), r["anova"])
    same(confint(fit, 0.9), r["confint_90"])
    same(diagnostics(fit), r["diagnostics"])
    new = {name: [table[name][row - 1] for row in r["predict_rows"]] for name in table}
    for interval in ("confidence", "prediction"):
        same(predict(fit, new, interval), r[interval])
    if "drop1" in r:
        same(drop1(fit), r["drop1"])
        assert vif(fit) == close(r["vif"], 1e-7)


@pytest.mark.parametrize("r", stored("r/labs.json"), ids=lambda r: r["file"])
def test_whole_analyses_against_r(r):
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
