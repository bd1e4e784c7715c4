"""One rule for a column that says nothing new."""

import math
import random
import struct

import pytest
from helpers import close, refusal

from linreg import (
    all_subsets,
    anova,
    drop1,
    lm,
    minimize_sse,
    normal_equations,
    predict,
    subset,
    transform,
    two_predictors,
)

rng = random.Random(1)
N = 60
CIGS = [rng.choice([0, 0, 1, 3, 7, 9, 12, 15, 20, 33]) for _ in range(N)]
Y = [round(rng.gauss(120 - cigs / 2, 10)) for cigs in CIGS]
OTHER = [round(rng.gauss(0, 1), 3) for _ in range(N)]


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def aliased(fit):
    return [name for name, b in fit.coefficients.items() if math.isnan(b)]


def test_the_three_routes_agree_on_a_rounded_copy():
    x = [1e6 + v / 3 for v in range(N)]
    z = [float(f"{1.7 * value:.15g}") for value in x]
    X = [[1, *row] for row in zip(x, z, strict=True)]
    assert normal_equations(X, Y).aliased == [2]
    assert "column 3" in refusal(minimize_sse, X, Y)
    assert "collinear" in refusal(two_predictors, x, z, Y)


@pytest.mark.parametrize("digits", [8, 9, 12, 15, 17])
@pytest.mark.parametrize(
    "formula, dropped",
    [
        ("y ~ cigs + packs", "packs"),
        ("y ~ packs + other + cigs", "cigs"),
        ("y ~ packs + I(packs^2) + cigs", "cigs"),
        ("y ~ scale(cigs) + scale(packs)", "scale(packs)"),
    ],
)
def test_a_copy_in_single_precision_however_it_is_written(formula, dropped, digits):
    packs = [float(f"{single(cigs / 21):.{digits}g}") for cigs in CIGS]
    fit = lm(formula, {"y": Y, "cigs": CIGS, "packs": packs, "other": OTHER})
    assert aliased(fit) == [dropped]
    assert max(abs(b) for b in fit.coefficients.values() if b == b) < 1000


def test_every_tool_follows_the_rule():
    data = {"y": Y, "cigs": CIGS, "packs": [single(cigs / 20) for cigs in CIGS]}
    both, one = lm("y ~ cigs + packs", data), lm("y ~ cigs", data)
    assert anova(both).row_names == ["cigs", "Residuals"]
    assert (drop1(both)["Df"], drop1(both)["Sum Sq"]) == ([0, 0], [0, 0])
    assert all_subsets(both)["p"] == [1, 1, 1]
    assert anova(lm("y ~ packs", data), one)["Df"][1] == 0
    new = {"cigs": [9, 9], "packs": [0.45, 0.5]}
    assert predict(both, new)["fit"] == close([predict(one, new)["fit"][0], None])


@pytest.mark.parametrize("step, places", [(1, 1), (1 / 12, 4), (1 / 12, 12), (1 / 365, 3)])
def test_polynomials_in_the_year_are_fitted(step, places):
    data = {"y": Y, "t": [round(1990 + 5 * i * step, places) for i in range(N)], "other": OTHER}
    fit = lm("y ~ t + I(t^2) + I(t^3) + other", data)
    assert aliased(fit) == []
    assert fit.sse == close(lm("y ~ poly(t, 3) + other", data).sse)


def test_a_nearly_redundant_column_is_kept_with_a_note():
    data = {"y": Y, "cigs": CIGS, "packs": [round(cigs / 21, 3) for cigs in CIGS], "other": OTHER}
    fit = lm("y ~ .", data)
    assert aliased(fit) == [] and "Nearly redundant: 'cigs', 'packs'." in fit.notes[0]
    assert lm("y ~ cigs + other", data).notes == []
    assert lm("y ~ t", {"y": Y, "t": [1_760_000_000 + i for i in range(N)]}).notes == []


@pytest.mark.parametrize("seed", range(5))
def test_the_inverse_keeps_every_digit_when_x_and_y_are_both_timestamps(seed):
    rng = random.Random(seed)
    start = [1_760_000_000 * 10**9 + rng.randrange(100) for _ in range(12)]
    data = {"start": start, "end": [t + rng.randrange(9) for t in start], "w": OTHER[:12]}
    fit, exact = (lm("end ~ start + w", data, arithmetic=a) for a in ("decimal", "fraction"))
    assert fit.coefficients == {name: float(b) for name, b in exact.coefficients.items()}
    assert fit.sse == float(exact.sse)


# Products, powers and other expressions.

YEARS = [round(2015 + i / 12, 2) for i in range(N)]
GROUPS = ["ab"[i % 2] for i in range(N)]
LAT = [round(42.28 + i * 37 % 41 / 512.3, 5) for i in range(N)]
LON = [round(-72.69 + i * 17 % 43 / 537.7, 5) for i in range(N)]
FAHRENHEIT = [40 + i * 7 % 23 for i in range(N)]
NARROW = {"y": Y, "t": YEARS, "g": GROUPS, "lat": LAT, "lon": LON, "other": OTHER}
COPIES = {
    "y": Y,
    "g": GROUPS,
    "other": OTHER,
    "cigs": CIGS,
    "packs": [single(cigs / 20) for cigs in CIGS],
    "F": FAHRENHEIT,
    "K": [single((f - 32) / 1.8 + 273.15) for f in FAHRENHEIT],
}


@pytest.mark.parametrize(
    "raw, centred",
    [
        ("(t + I(t^2)) * g", "poly(t, 2) * g"),
        ("poly(t, 5, raw = TRUE) * other", "poly(t, 5) * other"),
        ("lat * lon", "scale(lat) * scale(lon)"),
        ("lat + lon + I(lat * lon) + I(lat^2) + I(lon^2)", "poly(lat, 2) + poly(lon, 2) + lat:lon"),
        ("lat * lon * t", "scale(lat) * scale(lon) * scale(t)"),
        ("t + log(t)", "t + I(log(t / 2017) - t / 2017)"),
        ("t + I(1 / t) + I(t^3 - t)", "poly(t, 1) + I(1 / t) + I(t^3)"),
    ],
)
def test_real_columns_are_kept_however_far_they_are_from_zero(raw, centred):
    fit = lm(f"y ~ {raw}", NARROW)
    assert aliased(fit) == []
    assert fit.sse == close(lm(f"y ~ {centred}", NARROW).sse, rel=1e-6)


@pytest.mark.parametrize(
    "both, one",
    [
        ("(cigs + packs) * other", "cigs * other"),
        ("(cigs + packs) * g * other", "cigs * g * other"),
        ("I(cigs^2) + I(packs^2)", "I(cigs^2)"),
        ("I(cigs * other) + I(packs * other)", "I(cigs * other)"),
        ("log1p(cigs) + log(1 + 20 * packs)", "log1p(cigs)"),
        ("F + scale(K)", "F"),
        ("F + I(K - 273.15)", "F"),
        ("(F + I(K - 273.15)) * other", "F * other"),
        ("poly(F, 2) + poly(K, 2)", "poly(F, 2)"),
        ("pmax(F, 50) + pmax(K, 283.15)", "pmax(F, 50)"),
    ],
)
def test_a_rounded_copy_stays_aliased_inside_any_expression(both, one):
    fit, without = lm(f"y ~ {both}", COPIES), lm(f"y ~ {one}", COPIES)
    assert (fit.rank, fit.sse) == (without.rank, close(without.sse))


def test_a_column_from_transform_remembers_what_it_was_made_from():
    table = subset(transform(COPIES, C="K - 273.15"), "F > 42")
    assert aliased(lm("y ~ F + C", table)) == ["C"]


def test_large_whole_numbers_are_rounded_only_if_they_are_single_precision():
    a = [40_000_000 + i * 7_654_321 % 50_000_017 for i in range(N)]
    b = [60_000_000 + i * i * 1_234_577 % 40_000_003 for i in range(N)]
    total = [u + v + i % 3 for i, (u, v) in enumerate(zip(a, b, strict=True))]
    counts = {"a": a, "b": b, "total": total}
    assert aliased(lm("y ~ a + b + total", counts | {"y": Y})) == []
    singles = {name: list(map(single, values)) for name, values in counts.items()}
    assert aliased(lm("y ~ a + b + total", singles | {"y": Y})) == ["total"]


def test_a_very_long_expression_is_judged_by_its_own_digits():
    fit = lm(f"y ~ cigs + I({' + '.join(['packs'] * 1000)})", COPIES)
    assert fit.rank == 2


@pytest.mark.parametrize("term", ["scale(p + q)", "log(p + q)", "I(p + q - 1)", "sin(pi * cigs)"])
def test_a_column_that_is_nothing_but_rounding(term):
    shares = {"p": [single(c / 37) for c in CIGS], "q": [single(1 - c / 37) for c in CIGS]}
    fit = lm(f"y ~ other + {term}", COPIES | shares)
    assert aliased(fit) == [term] and f"{term} = 0." in fit.notes[0]


def test_a_small_but_real_difference_is_kept():
    data = {"y": Y, "start": [1790000000.317 + 60 * i for i in range(N)]}
    data["end"] = [
        round(start + cigs / 8, 3) for start, cigs in zip(data["start"], CIGS, strict=True)
    ]
    assert aliased(lm("y ~ I(end - start) + scale(start) + sin(pi * start / 7)", data)) == []


def test_a_small_difference_of_long_decimals_is_not_aliased():
    tenths = [1, 9, 4, 7, 2, 8, 3, 6, 5, 9]
    start = [round(1700000000.3 + 977.1 * i, 1) for i in range(10)]
    end = [round(a + k / 10, 1) for a, k in zip(start, tenths, strict=True)]
    y = [round(0.3 * k + 0.01 * (-1) ** i, 2) for i, k in enumerate(tenths)]
    fit = lm("y ~ I(end - start)", {"start": start, "end": end, "y": y})
    assert fit.coefficients["I(end - start)"] == close(3, abs=0.1)


@pytest.mark.parametrize(
    "low, high, places",
    [
        (100_000, 999_999, 2),  # six-figure sums, in cents
        (900_000, 999_999, 2),
        (-9e8, 9e8, 2),
        (9e9, 9.9e9, 1),  # timestamps
        (1.7e9, 1.8e9, 3),
        (-73, -72, 6),  # longitudes
        (2_460_000, 2_461_000, 5),  # Julian dates
    ],
)
def test_a_few_units_in_the_last_digit_are_real_and_rounding_is_not(low, high, places):
    rng = random.Random(4)
    exact, units = [rng.uniform(low, high) for _ in range(N)], [1 + i % 5 for i in range(N)]
    start = [round(a, places) for a in exact]
    end = [round(a + k / 10**places, places) for a, k in zip(start, units, strict=True)]
    copy = [round(a + math.pi, places) for a in exact]
    data = {"y": Y, "start": start, "end": end, "units": units, "copy": copy}
    assert lm("y ~ I(end - start)", data).sse == close(lm("y ~ units", data).sse)
    assert lm("y ~ start + end", data).sse == close(lm("y ~ start + units", data).sse)
    assert aliased(lm("y ~ I(copy - start)", data)) == ["I(copy - start)"]
    assert aliased(lm("y ~ start + copy", data)) == ["copy"]


@pytest.mark.parametrize("written", [".8g", ".9g", ".12g", ".14g", ".8f", ".11f"])
@pytest.mark.parametrize("spread", [0.01, 0.5, 2])
@pytest.mark.parametrize("formula", ["y ~ x + copy", "y ~ log(x) + log(copy)", "y ~ a + x + total"])
def test_a_long_rounded_copy_is_aliased_whatever_the_sizes_of_its_values(formula, spread, written):
    rng = random.Random(5)
    x = [rng.lognormvariate(2, spread) for _ in range(N)]
    a = [rng.lognormvariate(0, spread) for _ in range(N)]
    total = [u + v for u, v in zip(a, x, strict=True)]
    exact = {"x": x, "a": a, "copy": [v / 2.54 for v in x], "total": total}
    data = {name: [float(format(v, written)) for v in exact[name]] for name in exact}
    assert aliased(lm(formula, data | {"y": Y})) == [formula.split()[-1]]
