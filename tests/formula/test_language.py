import random

import pytest
from helpers import close, random_data, refusal

from linreg import LinregError, lm, model_matrix, predict, summary

DATA = random_data(0)


@pytest.mark.parametrize(
    "right, names",  # as R 4.2 gives them
    [
        ("1", "1"),
        ("x + z", "1 x z"),
        ("g + x", "1 gb gc x"),
        ("h * x", "1 hv x hv:x"),
        ("x:h + h", "1 hv x:hu x:hv"),
        ("h / x", "1 hv hu:x hv:x"),
        ("(x + z) / h", "1 x z x:z:hu x:z:hv"),
        ("0 + x + h + g", "x hu hv gb gc"),
        ("0 + x:h + x:g", "x:hu x:hv x:gb x:gc"),
        ("-1 + x + 1", "1 x"),
        ("h:g - 1", "hu:ga hv:ga hu:gb hv:gb hu:gc hv:gc"),
        ("(x + z + w)^2 - x:w", "1 x z w x:z z:w"),
        (". - g - z", "1 x w hv"),
        ("I(x**2) + I(100000*x/z)", "1 I(x^2) I(1e+05 * x/z)"),
        ("poly(x,2,raw=TRUE)", "1 poly(x, 2, raw = TRUE)1 poly(x, 2, raw = TRUE)2"),
        ("relevel(h,ref='v')", '1 relevel(h, ref = "v")u'),
        ("I(x>3&!(h=='u'))", '1 I(x > 3 & !(h == "u"))TRUE'),
    ],
)
def test_names_and_order(right, names):
    assert " ".join(lm(f"y ~ {right}", DATA).names).replace("(Intercept)", "1") == names


@pytest.mark.parametrize(
    "expression, values",
    [
        ("-x^2", [-1, -4, -16]),
        ("2^x^2 / 2", [1, 8, 32768]),
        ("x + 0 * 1e-300 / (x + 1e-150)", [1, 2, 4]),
        ("x^-1", [1, 0.5, 0.25]),
        ("8 / x / 2 - 1 - 1", [2, 0, -1]),
        ("log2(x) + log(x, 2) + log10(100)", [2, 4, 6]),
        ("sqrt(abs(-x * x))", [1, 2, 4]),
        ("exp(log1p(x)) + sin(pi / 2) + cos(0)", [4, 5, 7]),
        ("(x > 1) + (x * 0.1 + 0.2 == 0.3) * 5", [5, 1, 1]),
    ],
)
def test_arithmetic(expression, values):
    fit = lm(f"y ~ I({expression})", {"x": [1, 2, 4], "y": [1, 3, 2]})
    assert model_matrix(fit)[fit.names[1]] == close(values)


@pytest.mark.parametrize(
    "formula, culprit, advice",
    [
        ("y ~ x + x^2", "x^2", "I(x^2)"),
        ("y ~ log(x)^2", "log(x)^2", "I(log(x)^2)"),
        ("y ~ z + x*x", "x*x", "I("),
        ("y ~ x/2", "2", "I("),
        ("y ~ x > 2", "x > 2", "I("),
        ("y ~ x + + ", " ", "name"),
        ("y ~ (x + z", " ", "bracket"),
        ("y ~ x z", "z", "+"),
        ("y ~ xx", "xx", "'x'"),
        ("y ~ 'x'", "'x'", "backticks"),
        ("y ~ `x", "`", "closed"),
        ("y ~ ln(x)", "ln(x)", "log"),
        ("y ~ __import__('os')", "__import__('os')", "no function"),
        ("y ~ log(g)", "g", "labels"),
        ("y ~ log(x, z, w)", "log(x, z, w)", "log(x, base)"),
        ("y ~ relevel(g, ref='q')", "'q'", "'a'"),
        ("y ~ poly(x, 0)", "poly(x, 0)", "degree"),
        ("y ~ 0", "0", "nothing"),
        ("y + x", "y + x", "~"),
        ("y = x", "=", "~"),
    ],
)
def test_the_culprit_is_underlined(formula, culprit, advice):
    message, line, marks = refusal(lm, formula, DATA).split("\n")
    assert advice in message
    assert (line + " ")[marks.index("^") : len(marks)] == culprit


def test_names_in_any_script_or_with_spaces():
    data = {"größe": DATA["y"], "rain mm": DATA["x"], "ऊँचाई": DATA["z"], "T": DATA["w"]}
    assert lm("größe ~ `rain mm` + ऊँचाई + T", data).names[1:] == ["`rain mm`", "ऊँचाई", "T"]


def test_missing_values_are_counted_and_only_used_columns_matter():
    data = DATA | {"x": [None, *DATA["x"][1:]], "z": ["?", None, *DATA["z"][2:]]}
    for formula in ("y ~ x", "y ~ . - z"):
        fit = lm(formula, data)
        assert (fit.n, fit.notes) == (29, ["Dropped 1 row of 30 for missing values in 'x'."])


def test_a_subset_can_exclude_a_fault():
    data = {"y": [1, 2, 4, 3], "x": [0, 1, 2, 5], "g": ["a", None, "b", "b"]}
    assert "Row 1: 'log(x)' is not defined for the value 0" in refusal(lm, "y ~ log(x)", data)
    assert "Row 1: '1/x' divides by 0" in refusal(lm, "y ~ I(1/x)", data)
    assert lm("y ~ log(x)", data, subset="x > 0").n == 3
    assert lm("y ~ 1", data, subset="g == 'b' | x == 1").n == 3  # NA or TRUE is TRUE
    assert lm("y ~ 1", data, subset="g != 'a'").n == 2
    assert "true or false" in refusal(lm, "y ~ 1", data, subset="x")
    assert "No row" in refusal(lm, "y ~ 1", data, subset="g == 'B'")
    assert "==" in refusal(lm, "y ~ 1", data, subset="x = 1")


def test_nested_scale_and_poly_keep_what_they_learned():
    for formula in ("y ~ g:poly(x, 2) + I(scale(z)^2)", "y ~ relevel(g, ref='c') + scale(x):z"):
        fit = lm(formula, DATA)
        assert predict(fit, {k: v[:2] for k, v in DATA.items()})["fit"] == close(fit.fitted[:2])


def test_levels():
    fit = lm("y ~ g", DATA | {"g": ["AA", "Aa", "aa"] * 10})
    assert fit.names[1:] == ["gAa", "gAA"] and "letter case" in fit.notes[0]
    assert "Baselines: g = aa" in str(summary(fit))
    mixed = DATA | {"g": ["10", "3+", "2"] * 10}
    assert "factor(g)" in refusal(lm, "y ~ g", mixed)
    fit = lm("y ~ factor(g)", mixed)
    assert fit.names[1:] == ["factor(g)10", "factor(g)3+"]
    assert predict(fit, {"g": [10.0]})["fit"] == fit.fitted[:1]
    assert "only the level" in refusal(lm, "y ~ g", DATA, subset="g == 'a'")
    assert "Two coefficients" in refusal(lm, "y ~ g + gb", DATA | {"gb": DATA["x"]})


def test_levels_that_look_like_numbers():
    assert lm("y ~ factor(g)", DATA | {"g": ["1.1", "1.10", "1.2"] * 10}).rank == 3
    fit = lm("y ~ factor(g)", DATA | {"g": ["0.5", "1.0", "control"] * 10})
    for new in (["1.0"], [1]):
        assert predict(fit, {"g": new})["fit"] == predict(fit)["fit"][1:2] == fit.fitted[1:2]


def test_silent_no_ops_get_a_note():
    assert "I(a - b)" in lm("y ~ x - z", DATA).notes[0]
    assert "response" in lm("y ~ x + y", DATA).notes[0]


WIDE = {f"v{i}": DATA["x"] for i in range(40)} | DATA
MANY = {"y": range(3000), "g": [f"level {i % 2000}" for i in range(3000)]}


@pytest.mark.parametrize(
    "formula, data, limit",
    [
        ("y ~ x" + " + x" * 2500, DATA, "10,000"),
        ("y ~ " + "(" * 51 + "x" + ")" * 51, DATA, "50"),
        ("y ~ I(" + "-" * 999 + "x)", DATA, "50"),
        ("y ~ I(x" + "^1" * 999 + ")", DATA, "50"),
        ("y ~ " + "I(x|x&x<x+x*" * 45 + "x" + ")" * 45, DATA, "50"),
        (f"y ~ ({' + '.join(list(WIDE)[:40])})^9", WIDE, "500"),
        (f"y ~ {' * '.join(list(WIDE)[:40])}", WIDE, "500"),
        ("y ~ g", MANY, "500"),
        ("y ~ poly(g, 25):poly(y, 25)", MANY, "500"),  # before poly can object to labels
        ("y ~ .", {"y": range(10**7), **{f"v{i}": range(10**7) for i in range(9)}}, "50 million"),
        ("y ~ x", {"y": range(10**9), "x": range(10**9)}, "50 million"),
        ("y ~ I(x^999999999)", DATA, "huge"),
        ("y ~ I(9^9^9^9)", DATA, "huge"),
        ("y ~ I(((x^30)^30)^30)", DATA, "huge"),
        ("y ~ I(x * 1e999999999)", DATA, "huge"),
        ("y ~ exp(x * 1000)", DATA, "huge"),
        ("y ~ x", DATA | {"x": ["1e999999999", *DATA["x"][1:]]}, "huge"),
    ],
    ids=range(17),
)
def test_limits(formula, data, limit):
    assert limit in refusal(lm, formula, data)


def test_just_inside_the_limits():
    for formula in ("y ~ " + "(" * 49 + "x" + ")" * 49, "y ~ x" + " + x" * 2400):
        assert lm(formula, DATA).names[1:] == ["x"]
    assert lm("y ~ " + "abs(" * 49 + "x" + ")" * 49, DATA).rank == 2


def fuzz_formulas(seed, count):
    """How many random formulas fit. Any exception but LinregError escapes."""
    rng = random.Random(seed)
    atoms = ["x", "z", "w", "g", "h", "y", ".", "0", "1", "2", "0.5", "1e300", "1e-400", "'a'", "T"]
    calls = ["I", "log", "poly", "scale", "factor", "relevel", "exp", "sqrt", "abs", ""]
    signs = [*"+++-*/:^<&|,", "==", ", ref=", ", raw="]

    def expression(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(["", "", "", "", "-", "!"]) + rng.choice(atoms)
        if rng.random() < 0.5:
            return f"{rng.choice(calls)}({expression(depth - 1)})"
        return expression(depth - 1) + rng.choice(signs) + expression(depth - 1)

    data, fitted = random_data(seed, 12) | {"z": [None, *range(-3, 8)]}, 0
    for _ in range(count):
        text = list(f"{rng.choice(['y', 'y', expression(2)])} ~ {expression(3)}")
        if rng.random() < 0.3:
            text[rng.randrange(len(text))] = rng.choice("`'\"()~=\\\0\n é²٣\ud800%$")
        try:
            fit = lm("".join(text), data, subset=expression(2) if rng.random() < 0.1 else None)
            fitted += bool(str(summary(fit)) and predict(fit, data, "prediction"))
        except LinregError:
            pass
    return fitted


def test_fuzz():
    assert fuzz_formulas(seed=0, count=1500) > 100
