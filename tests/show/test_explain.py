import math
import random
import re
from fractions import Fraction

import pytest
from helpers import DATA, close, hills31, random_data, refusal, stored
from lesson import sums

from linreg import SumsOfProducts, datasets, explain, lm, predict, read_csv, report
from linreg.render.blocks import Equation, Grid
from linreg.show.worked.overall import FIGURES

D = random_data(2)
COW = [[4, 1, 0.5], [1, 4, 0.25], [0.5, 0.25, 1]]
rng = random.Random(0)
WIDE = {f"a_long_column_name_{j}": [rng.gauss(0, 1) for _ in range(80)] for j in range(50)}
FITS = {
    "hills": hills31,
    "fractions": lambda: lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"),
    "long fractions": lambda: hills31("Time ~ Distance * hilo + Climb", arithmetic="fraction"),
    "floats": lambda: hills31(arithmetic="float"),
    "interactions": lambda: lm("log(y) ~ x * g * h + poly(z, 2)", D),
    "aliased": lambda: lm("y ~ x + I(2 * x) + g:h", D),
    "no intercept": lambda: lm("y ~ 0 + x + z", D),
    "cell means": lambda: lm("y ~ 0 + g + x", D),
    "mean": lambda: lm("y ~ 1", D),
    "perfect": lambda: lm("I(x + w) ~ x + w", D),
    "constant": lambda: lm("I(0 * y + 2) ~ x", D),
    "saturated": lambda: lm("y ~ x", {"x": [1, 2], "y": [3, 7]}),
    "timestamps": lambda: lm("y ~ I(w + 1760000000)", D),
    "huge": lambda: lm("I(y * 1e150) ~ I(x * 1e-150) + z", D),
    "Filip": lambda: lm(
        stored("nist/certified.json")["Filip"]["formula"], read_csv(DATA / "nist/Filip.csv")
    ),
    "sums": lambda: lm("Flowers ~ Intensity * factor(Time)", sums("flowers")),
    "covariances": lambda: lm("Y ~ X + Z", SumsOfProducts.from_covariances("XZY", COW)),
    "with n": lambda: lm("Y ~ X + Z", SumsOfProducts.from_covariances("XZY", COW, n=9)),
    "with means": lambda: lm("Y ~ X", SumsOfProducts.from_covariances("XZY", COW, means=[1, 2, 3])),
    "wide": lambda: lm("a_long_column_name_0 ~ .", WIDE),
}
NUMBER = r"\d+\.?\d*(?:e[-+]?\d+)?"


def calculations(text):
    """Each printed pair of lines "= arithmetic" and "= result", as numbers."""
    for paragraph in text.split("\n\n"):
        steps = [" ".join(step.split()) for step in paragraph.split(" = ")]
        if len(steps) > 2 and all(
            re.fullmatch(r"(sqrt|ln|\.\d|[-+*/^() e0-9])+", s) for s in steps[-2:]
        ):
            yield [calculator(step) for step in steps[-2:]]


def calculator(text):
    def sqrt(x):
        return Fraction(math.isqrt(x.numerator * x.denominator * 10**60), x.denominator * 10**30)

    code = re.sub(NUMBER, r"F('\g<0>')", text).replace("^", "**")
    return eval(code, {"F": Fraction, "sqrt": sqrt, "ln": math.log})


@pytest.mark.parametrize("name", FITS)
def test_the_printed_arithmetic_gives_the_printed_results(name):
    fit = FITS[name]()
    topics = [None, fit.names[0], fit.names[-1], *FIGURES, "p_values"]
    count = 0
    for what in topics + ["anova"] * (fit.n > 0):
        text = str(explain(fit, what))
        assert text.isascii() and "nan" not in text
        assert len(text.splitlines()) < 1000 and max(map(len, text.splitlines())) <= 100
        for got, printed in calculations(text):
            assert abs(got - printed) <= (abs(printed) * Fraction(5, 10**6) or 1e-4)
            count += 1
    assert count >= 10
    assert report(fit).to_markdown().count("$$") > 10 < report(fit).to_html().count("</math>")


def test_row_operations_lead_from_each_printed_matrix_to_the_next():
    grids, multipliers, checked = [], [], 0
    for block in explain(FITS["timestamps"]()).blocks + explain(hills31()).blocks:
        if isinstance(block, Equation) and block.left.parts[0].__class__ is not str:
            if block.left.parts[0].parts == ("new row",):
                multipliers.append(Fraction(block.steps[0].parts[1].parts[0].parts[0]))
        elif isinstance(block, Grid) and block.title.startswith(("X'X", "What remains")):
            grids.append([list(map(Fraction, row[1:])) for row in block.rows])
            for m, old, new in zip(
                multipliers, grids[-2][1:] if multipliers else [], grids[-1], strict=False
            ):
                redone = [a - m * b for a, b in zip(old[1:], grids[-2][0][1:], strict=True)]
                assert redone == close(new, 1e-6)
                checked += 1
            multipliers = []
    assert checked == 9


@pytest.mark.parametrize("count, length", [(6, 200), (25, 10), (25, 29), (49, 12), (49, 150)])
def test_long_names_and_many_aliases_stay_under_1000_lines(count, length):
    columns = list(WIDE.values())
    data = {f"v{j}".ljust(length, "_"): columns[j % 25] for j in range(count)}
    fit = lm("y ~ .", data | {"y": columns[-1]})
    for what in (None, fit.names[1], "anova"):
        assert str(explain(fit, what)).count("\n") < 999


def test_fractions_are_exact():
    text = str(explain(FITS["fractions"]()))
    assert "= 113/115" in text and "row[z] - (4/5) * row[x]" in text


def test_fractions_too_long_to_read_are_refused():
    formula = "y ~ x * g + poly(w, 4, raw = TRUE) + z"
    assert "too large" in refusal(explain, lm(formula, D, arithmetic="fraction"))


def test_litter_changes_sign_because_of_gestation():
    text = " ".join(str(explain(lm("Brain ~ .", sums("brains")), "Litter")).split())
    assert "depends on Gestation. Without it, Litter is -29.0221; with it, 27.6486" in text
    assert "standard error is 1.32 times" in text


def test_an_unknown_topic_lists_the_choices():
    message = refusal(explain, hills31(), "rsq")
    assert "'Climb'" in message and "r_squared" in message and "anova" in message


def said(formula, name):
    return " ".join(str(explain(lm(formula, D), name)).split("\n\n")[1].split())


@pytest.mark.parametrize(
    "formula, name, words",
    [
        ("y ~ x + z", "x", "Among rows with the same z, the fitted y is"),
        ("y ~ x + g", "gb", "higher for g = b than for a"),
        ("y ~ 0 + g + x", "gb", "Where g is b and x is 0, this is the fitted y"),
        ("y ~ x * g", "x", "Where g is a, the fitted y"),
        ("y ~ x * g", "gb", "Where x is 0, the fitted y"),
        ("y ~ x * g", "x:gb", "The slope of y on x is"),
        ("y ~ g / x", "gb:x", "Where g is b, the fitted y"),
        ("y ~ g * h", "gb:hv", "The gap in y, g = b minus a, is"),
        ("y ~ x + I(x^2)", "x", "slope of the curve only where x is 0"),
        ("y ~ x + I(x^2)", "I(x^2)", "cannot move while the rest stay put"),
        ("y ~ poly(x, 2)", "poly(x, 2)1", "cannot move while the rest stay put"),
        ("y ~ 0 + I(1 * (x > 4)) + I(1 * (x <= 4))", "I(1 * (x > 4))", "stand in for the"),
        ("y ~ g:h", "ga:hu", "no meaning on its own"),
        ("y ~ scale(x)", "scale(x)", "standard deviation of x"),
    ],
)
def test_plain_words(formula, name, words):
    assert words in said(formula, name)


def test_the_words_for_logs_are_true():
    low, high = predict(lm("log(y) ~ log10(x)", D), {"x": [3, 6]})["fit"]
    words = f"Twice the x goes with {math.exp(high - low):.6g} times the typical y"
    assert words in said("log(y) ~ log10(x)", "log10(x)")


def test_each_groups_line_is_that_of_its_own_fit():
    text = str(explain(lm("y ~ x * h", D)))
    for level in "uv":
        a, b = lm("y ~ x", D, subset=f"h == '{level}'").coefficients.values()
        assert f"= {a:.6g} + {b:.6g} * x" in text
