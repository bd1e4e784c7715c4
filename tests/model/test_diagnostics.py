"""Each row's figures are what leaving it out gives."""

import math

import pytest
from helpers import AIR, DATA, OZONE, RANDOM_5, RANDOM_6, close, refusal, stored

from linreg import (
    augment,
    dfbetas,
    diagnostics,
    hist,
    lm,
    outlier_test,
    predict,
    read_csv,
    update,
)


def test_diagnostics_are_what_leaving_a_row_out_gives():
    fit, rest = lm("y ~ x + z", RANDOM_5), lm("y ~ x + z", {k: v[1:] for k, v in RANDOM_5.items()})
    first = diagnostics(fit).row("1")
    assert first["studentized"] == close(
        fit.residuals[0] / rest.sigma / math.sqrt(1 - first["leverage"])
    )
    moved = math.dist(fit.fitted, predict(rest, RANDOM_5)["fit"]) ** 2
    assert first["cooks_distance"] == close(moved / 3 / fit.sigma**2, 1e-10)


def test_diagnostics_on_filip_and_on_timestamps():
    table, formula = (
        read_csv(DATA / "nist/Filip.csv"),
        stored("nist/certified.json")["Filip"]["formula"],
    )
    steps = {
        "y": RANDOM_5["y"],
        "s": RANDOM_5["w"],
        "t": [1_760_000_000 + w for w in RANDOM_5["w"]],
    }
    for hard, easy in (
        (lm(formula, table), lm("y ~ poly(x, 10)", table)),
        (lm("y ~ t", steps), lm("y ~ s", steps)),
    ):
        for column, values in diagnostics(easy).to_dict().items():
            assert diagnostics(hard)[column] == close(values, 1e-13)


def test_each_rows_figures_are_what_leaving_it_out_gives():
    fit = lm("y ~ x + z", RANDOM_6)
    others = [update(fit, omit=row) for row in range(1, 41)]
    misses = [RANDOM_6["y"][i] - predict(rest, RANDOM_6)["fit"][i] for i, rest in enumerate(others)]
    assert fit.press == close(sum(miss**2 for miss in misses))
    se = fit.standard_errors["x"] * others[0].sigma / fit.sigma
    change = fit.coefficients["x"] - others[0].coefficients["x"]
    assert dfbetas(fit)["x"][0] == close(change / se, 1e-10)


def test_an_outlier_among_rows_that_fit_perfectly_comes_first():
    table = outlier_test(lm("y ~ x", {"x": [1, 2, 3, 4, 5], "y": [2, 4, 9, 8, 10]}), most=2)
    assert table.row("3") == {"studentized": math.inf, "unadjusted_p": 0, "bonferroni_p": 0}
    assert table.row_names[0] == "3" and len(table) == 2


def test_augment_has_a_row_for_each_row_of_the_table():
    fit = lm("Ozone ~ Temp", AIR, subset="Month > 5", omit="62", weights="Day - 1")
    table, own = augment(fit), diagnostics(fit)
    assert table.columns == AIR.columns + own.columns and table.row_names == AIR.row_names
    assert table["Wind"] == AIR["Wind"] and "residual" not in AIR
    for name in table.row_names:
        expected = own.row(name) if name in own.row_names else dict.fromkeys(own)
        assert table.row(name) == AIR.row(name) | expected
    assert augment(fit).columns == table.columns  # the fit's own table has not changed


def test_an_augmented_table_can_be_fitted():
    spread = lm("abs(residual) ~ fitted", augment(lm("Ozone ~ Temp", AIR)))
    assert list(spread.coefficients.values()) == close([12.3961080528, 0.1143764242], 1e-9)  # R's
    assert "'fitted', 'residual'" in refusal(augment, spread)
    assert 'prefix="new_"' in refusal(augment, spread)
    both = augment(spread, prefix="new_").row("1")
    assert both["new_fitted"] + both["new_residual"] == close(abs(both["residual"]))


def test_augment_lines_up_with_a_frame():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame({"x": [0, 0, None, 2], "y": [1, 3, 5, 8]}, index=[7, 3, 9, 1])
    frame["e"] = augment(lm("y ~ x", frame))["residual"]
    assert frame["e"].dropna().to_dict() == {7: -1, 3: 1, 1: 0}


@pytest.mark.parametrize(
    "formula", ["residuals(fit) ~ Temp", "abs(fit.resid) ~ Temp", "Ozone ~ fitted(Month)"]
)
def test_a_fits_results_in_a_formula_point_to_augment(formula):
    assert "augment(fit)" in refusal(lm, formula, AIR)
    assert "augment" not in refusal(lm, "Ozone ~ resident", AIR)


def test_a_histogram_of_a_list_points_to_augment():
    assert 'hist(augment(fit), "residual")' in refusal(hist, OZONE.residuals)
    assert "Histogram of residual" in hist(augment(OZONE), "residual").to_svg()


def test_a_slip_in_an_augmented_table_is_not_sent_back_to_augment():
    assert "augment" not in refusal(lm, "abs(residual) ~ fited", augment(OZONE))
    assert "augment" in refusal(lm, "abs(residual) ~ Temp", AIR)
