"""A long table's rows are worked in floats, and must agree with the long way to 12 digits."""

import math
import random
import statistics

import pytest
from helpers import DATA, close, stored

from linreg import SumsOfProducts, dfbetas, diagnostics, lm, outlier_test, predict, read_csv
from linreg.precision import float_rows

pytestmark = pytest.mark.filterwarnings("ignore::linreg.LinregWarning")
N = 240


def skewed(**strays):
    rng = random.Random(1)
    x = [round(rng.lognormvariate(0, 1), 3) for _ in range(N)]
    data = {
        "x": x,
        "near": [round(a + rng.gauss(0, 0.05), 3) for a in x],
        "z": [round(rng.lognormvariate(5, 1), 1) for _ in range(N)],
        "stamp": [1_700_000_000 + rng.randrange(600) for _ in range(N)],
        "g": [rng.choice("abc") for _ in range(N)],
        "site": [f"s{i % 40}" for i in range(N)],
        "y": [round(a + rng.gauss(0, 1), 2) for a in x],
    }
    for name, value in strays.items():
        data[name][7] = value
    return data


def figures(formula, data, options):
    fit = lm(formula, data, **options)
    new = {name: values[::-1] for name, values in data.items()}
    found = {"press": [fit.press], "se": list(fit.standard_errors.values())}
    tables = {"": diagnostics(fit), "dfbetas ": dfbetas(fit)}
    for interval in ["confidence"] if fit.robust else ["confidence", "prediction"]:
        tables[f"{interval} "] = predict(fit, new, interval)
    for prefix, table in tables.items():
        found |= {prefix + name: table[name] for name in table}
    return found


def check_both_ways(monkeypatch, formula, data, **options):
    monkeypatch.setattr(float_rows, "FEW_ROWS", 0)
    quick = figures(formula, data, options)
    monkeypatch.setattr(float_rows, "FEW_ROWS", math.inf)
    for name, long in figures(formula, data, options).items():
        near_zero = 0
        if " " in name:  # a difference is judged against the size of its column
            near_zero = 1e-12 * statistics.median([abs(a) for a in long if a == a] or [0])
        for a, b in zip(quick[name], long, strict=True):  # pytest.approx is slow on so many
            is_near = math.isfinite(b) and abs(a - b) <= max(1e-12 * abs(b), near_zero)
            assert is_near or str(a) == str(b), name  # as text, NaN equals NaN


@pytest.mark.parametrize("name, certified", stored("nist/certified.json").items())
def test_nist(monkeypatch, name, certified):
    data = read_csv(DATA / "nist" / f"{name}.csv").to_dict()
    check_both_ways(monkeypatch, certified["formula"], data)


@pytest.mark.parametrize("strays", [{}, {"x": 99999}, {"y": 99999}, {"x": 99999, "y": 99999}])
@pytest.mark.parametrize(
    "formula, options",
    [
        ("y ~ x + z + g", {}),
        ("y ~ x + near + z", {}),
        ("y ~ x + stamp + I(stamp^2)", {}),
        ("y ~ 0 + g + stamp + x", {}),
        ("y ~ x + I(2 * x) + log(z)", {}),
        ("y ~ site + x", {}),
        ("y ~ x * g + stamp", {"weights": "1 / z"}),
        ("y ~ x + z + g", {"robust": "HC3"}),
        ("I(y * 1e140) ~ I(x * 1e-140)", {}),
        ("y ~ I(x * 1e140) + z", {}),
    ],
)
def test_real_looking_data(monkeypatch, formula, options, strays):
    check_both_ways(monkeypatch, formula, skewed(**strays), **options)


def test_a_leverage_of_1_is_still_seen_as_1():
    row = diagnostics(lm("y ~ x + stamp + g", skewed(g="alone"))).row("8")
    assert row["leverage"] == 1 and row["residual"] == 0 and math.isnan(row["studentized"])


def test_the_only_row_off_a_line_is_infinitely_far_out():
    data = {"x": list(range(N)), "y": [0.1 if i == 7 else 0 for i in range(N)]}
    assert outlier_test(lm("y ~ x", data))["studentized"][0] == math.inf


def test_a_row_that_cannot_move_a_coefficient_moves_it_by_exactly_0():
    data = skewed()
    changes = zip(data["g"], dfbetas(lm("y ~ g", data))["gb"], strict=True)
    assert all((change == 0) == (group == "c") for group, change in changes)


def test_dfbetas_of_a_long_table_is_what_a_refit_gives():
    fit, without = lm("y ~ x + stamp", skewed()), lm("y ~ x + stamp", skewed(), subset="-5")
    error = fit.standard_errors["x"] * without.sigma / fit.sigma
    change = fit.coefficients["x"] - without.coefficients["x"]
    assert dfbetas(fit)["x"][4] == close(change / error, 1e-10)


def test_among_many_new_rows_only_the_far_one_is_outside():
    fit = lm("y ~ x + near", skewed())
    assert not predict(fit, skewed(), "prediction").notes
    (note,) = predict(fit, skewed(near=5, x=1), "prediction").notes
    assert note.startswith("Outside the data: 'row 8'.")


def test_a_fit_from_sums_predicts_many_rows_as_the_fit_of_the_rows_does():
    data = {name: skewed()[name] for name in ("x", "stamp", "y")}
    from_sums = lm("y ~ x + stamp", SumsOfProducts.from_data(data))
    expected = predict(lm("y ~ x + stamp", data), data, "prediction")["upper"]
    assert predict(from_sums, data, "prediction")["upper"] == close(expected)
