"""Each row's figures are what leaving it out gives."""

import math

from helpers import DATA, RANDOM_5, RANDOM_6, close, stored

from linreg import (
    dfbetas,
    diagnostics,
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
