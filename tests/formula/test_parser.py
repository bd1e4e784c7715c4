"""Reading a formula's text: its names, its faults and its limits."""

import random

import pytest
from helpers import RANDOM_0, random_data, refusal

from linreg import LinregError, lm, predict, summary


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
    message, line, marks = refusal(lm, formula, RANDOM_0).split("\n")
    assert advice in message
    assert (line + " ")[marks.index("^") : len(marks)] == culprit


def test_names_in_any_script_or_with_spaces():
    data = {
        "größe": RANDOM_0["y"],
        "rain mm": RANDOM_0["x"],
        "ऊँचाई": RANDOM_0["z"],
        "T": RANDOM_0["w"],
    }
    assert lm("größe ~ `rain mm` + ऊँचाई + T", data).names[1:] == ["`rain mm`", "ऊँचाई", "T"]


WIDE = {f"v{i}": RANDOM_0["x"] for i in range(40)} | RANDOM_0
MANY = {"y": range(3000), "g": [f"level {i % 2000}" for i in range(3000)]}


@pytest.mark.parametrize(
    "formula, data, limit",
    [
        ("y ~ x" + " + x" * 2500, RANDOM_0, "10,000"),
        ("y ~ " + "(" * 51 + "x" + ")" * 51, RANDOM_0, "50"),
        ("y ~ I(" + "-" * 999 + "x)", RANDOM_0, "50"),
        ("y ~ I(x" + "^1" * 999 + ")", RANDOM_0, "50"),
        ("y ~ " + "I(x|x&x<x+x*" * 45 + "x" + ")" * 45, RANDOM_0, "50"),
        (f"y ~ ({' + '.join(list(WIDE)[:40])})^9", WIDE, "500"),
        (f"y ~ {' * '.join(list(WIDE)[:40])}", WIDE, "500"),
        ("y ~ g", MANY, "500"),
        ("y ~ poly(g, 25):poly(y, 25)", MANY, "500"),  # before poly can object to labels
        ("y ~ .", {"y": range(10**7), **{f"v{i}": range(10**7) for i in range(9)}}, "50 million"),
        ("y ~ x", {"y": range(10**9), "x": range(10**9)}, "50 million"),
        ("y ~ I(x^999999999)", RANDOM_0, "huge"),
        ("y ~ I(9^9^9^9)", RANDOM_0, "huge"),
        ("y ~ I(((x^30)^30)^30)", RANDOM_0, "huge"),
        ("y ~ I(x * 1e999999999)", RANDOM_0, "huge"),
        ("y ~ exp(x * 1000)", RANDOM_0, "huge"),
        ("y ~ x", RANDOM_0 | {"x": ["1e999999999", *RANDOM_0["x"][1:]]}, "huge"),
    ],
    ids=range(17),
)
def test_limits(formula, data, limit):
    assert limit in refusal(lm, formula, data)


def test_just_inside_the_limits():
    for formula in ("y ~ " + "(" * 49 + "x" + ")" * 49, "y ~ x" + " + x" * 2400):
        assert lm(formula, RANDOM_0).names[1:] == ["x"]
    assert lm("y ~ " + "abs(" * 49 + "x" + ")" * 49, RANDOM_0).rank == 2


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
