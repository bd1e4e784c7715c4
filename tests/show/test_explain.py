import math
import random
import re
from fractions import Fraction

import pytest
from helpers import DATA, close, hills31, random_data, refusal, stored
from lecture_data import sums

from linreg import SumsOfProducts, datasets, explain, lm, predict, read_csv, report
from linreg.core.matrix import Matrix
from linreg.model.robust import variance_guesses
from linreg.render.blocks import Equation, Grid, Paragraph
from linreg.render.document import Document
from linreg.show.worked.fit_statistics import STATISTICS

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
    "no y'y": lambda: lm("y ~ x", SumsOfProducts.from_xtx("xy", [[4, 4], [4, 8]], [16, 28])),
    "corrected": lambda: lm("Y ~ X + Z", SumsOfProducts.from_corrected("XZY", COW)),
    "wide": lambda: lm("a_long_column_name_0 ~ .", WIDE),
    "weighted": lambda: lm("log(y) ~ x + g", D, weights="1 / x"),
    "weighted fractions": lambda: lm(
        "y ~ x + z", datasets.tiny(), weights="x", arithmetic="fraction"
    ),
    "weighted, no intercept": lambda: lm("y ~ 0 + x + z", D, weights="x", arithmetic="float"),
    "HC0": lambda: lm("y ~ x + I(2 * x) + g * h + z + w", D, robust="HC0"),
    "HC1": lambda: lm("y ~ 0 + g + x", D, robust="HC1", arithmetic="float"),
    "HC2": lambda: lm("y ~ x + z", datasets.tiny(), robust="HC2", arithmetic="fraction"),
    "both": lambda: lm("y ~ x + z", D, weights="1 / x", robust="HC3"),
    "both, perfect": lambda: lm("I(x + w) ~ x + w", D, weights="x", robust="HC1"),
}
NUMBER = r"\d+\.?\d*(?:e[-+]?\d+)?"


def calculations(text):
    """Each printed pair of lines "= arithmetic" and "= result", as numbers."""
    for paragraph in text.split("\n\n"):
        steps = [" ".join(step.split()) for step in paragraph.split(" = ")]
        if len(steps) > 2 and all(
            re.fullmatch(r"(sqrt|ln|pi|\.\d|[-+*/^() e0-9])+", s) for s in steps[-2:]
        ):
            yield [calculator(step) for step in steps[-2:]]


def calculator(text):
    def sqrt(x):
        return Fraction(math.isqrt(x.numerator * x.denominator * 10**60), x.denominator * 10**30)

    code = re.sub(NUMBER, r"F('\g<0>')", text).replace("^", "**")
    return eval(code, {"F": Fraction, "sqrt": sqrt, "ln": math.log, "pi": math.pi})


@pytest.mark.parametrize("name", FITS)
def test_the_printed_arithmetic_gives_the_printed_results(name):
    fit = FITS[name]()
    topics = [None, fit.names[0], fit.names[-1], *STATISTICS, "p_values"]
    count = 0
    for what in topics + ["anova"] * (fit._solution.sums.allow_tests and not fit.robust):
        text = str(explain(fit, what))
        assert text.isascii() and "nan" not in text
        assert len(text.splitlines()) < 1000 and max(map(len, text.splitlines())) <= 100
        for got, printed in calculations(text):
            assert abs(got - printed) <= (abs(printed) * Fraction(5, 10**6) or 1e-4)
            count += 1
    assert count >= 10
    whole = report(fit)
    assert whole.to_markdown().count("```math") > 10 < whole.to_html().count("</math>")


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
        ("y ~ x + I(x^2)", "x", "slope of the curve where x is 0"),
        ("y ~ x + I(x^2)", "I(x^2)", "not an effect with the rest held fixed"),
        ("y ~ poly(x, 2)", "poly(x, 2)1", "not an effect with the rest held fixed"),
        ("y ~ 0 + I(1 * (x > 4)) + I(1 * (x <= 4))", "I(1 * (x > 4))", "stand in for the"),
        ("y ~ g:h", "ga:hu", "includes its share"),
        ("y ~ scale(x)", "scale(x)", "standard deviation of x"),
    ],
)
def test_plain_words(formula, name, words):
    assert words in said(formula, name)


def test_the_words_for_logs_are_true():
    low, high = predict(lm("log(y) ~ log10(x)", D), {"x": [3, 6]})["fit"]
    words = (
        f"For y, doubling x multiplies the fitted median by {math.exp(high - low):.6g}, which is"
    )
    assert words in said("log(y) ~ log10(x)", "log10(x)")


def test_each_groups_line_is_that_of_its_own_fit():
    text = str(explain(lm("y ~ x * h", D)))
    for level in "uv":
        a, b = lm("y ~ x", D, subset=f"h == '{level}'").coefficients.values()
        assert f"= {a:.6g} + {b:.6g} * x" in text


def words(document):
    return " ".join(str(document).split())


def test_it_opens_with_the_equation_and_states_the_assumptions():
    lines = str(explain(hills31())).splitlines()
    assert "  fitted Time = -5.90683 + 6.18579 * Distance + 6.82879 * Climb" in lines[:12]
    assert "for each extra unit of Climb" in " ".join(lines[:25])
    text = words(explain(hills31()))
    for phrase in ("linear", "independent", "one variance", "normal", '"qq"', "b = (X'X)^-1 X'y"):
        assert phrase in text


def test_the_inverse_checks_a_hand_calculation():
    text = words(explain(lm("y ~ x + z", datasets.tiny())))
    assert "1 / 180 times" in text and "(Intercept) 216 -30 -30 x -30 50 -40 z -30 -40 50" in text


@pytest.mark.parametrize("name", FITS)
def test_each_paragraph_is_said_once_and_no_slide_is_cited(name):
    fit = FITS[name]()
    for document in (explain(fit), explain(fit, fit.names[-1]), explain(fit, brief=True)):
        prose = [block.lines for block in document.blocks if isinstance(block, Paragraph)]
        assert len(prose) == len(set(prose))
        assert not re.search(r"[Ss]lide|[-+] -\d|other 1 ", str(document))
    assert str(explain(fit, brief=True)).count("\n") < (60 if fit.rank < 5 else 90)


@pytest.mark.parametrize("what", [None, "Climb", "anova", "p_values", *STATISTICS])
def test_a_word_is_defined_before_it_is_used(what):
    text = words(Document(explain(hills31(), what).blocks[1:]))
    for word, definition in {
        "SSE": "SSE is the sum",
        "MSE": "MSE, the mean square error",
        "SST": "SST is the total",
        "VIF": "VIF, or variance",
        "pivot": "pivot, and its last",
        "p-value": "p-value is the chance",
    }.items():
        assert text.find(word) == text.find(definition), word


def test_two_models_and_a_prediction():
    small, large = hills31("Time ~ Distance"), hills31()
    race = {"Distance": 8, "Climb": 2}
    test, prediction = explain(large, small), explain(large, at=race)
    assert "= 37.6197" in words(test) and "1.28e-06" in words(test)
    assert words(explain(small, large)).count("= 37.6197") == 1
    for kind in ("confidence", "prediction"):
        for value in predict(large, race, kind).row("1").values():
            assert f"= {value:.6g}" in words(prediction)
    pairs = list(calculations(f"{test}\n\n{prediction}"))
    assert len(pairs) > 10 and all(got == close(printed, 5e-6) for got, printed in pairs)
    assert "nested" in refusal(explain, small, hills31("Time ~ Climb"))
    assert "one thing" in refusal(explain, large, "mse", brief=True)
    assert "Give one" in refusal(explain, large, at={"Distance": [1, 2], "Climb": [1, 2]})


def test_a_main_effect_under_an_interaction_does_not_stand_alone():
    fit = lm("y ~ x * z + w", D)
    assert "VIF" not in words(explain(fit, "x")) and "Keep it" in words(explain(fit, "x"))
    (left_out,) = (b for b in explain(fit, "w").blocks if getattr(b, "header", [""])[0])
    assert [row[0] for row in left_out.rows] == ["x:z"]


def test_other_words_that_must_be_true():
    assert "same response" in words(explain(hills31(), "aic"))
    fit = lm("log(y) ~ g", {"y": [1000, 1000, 846, 846.001], "g": list("aabb")})
    assert "multiplies the fitted median by 0.846, which is 15% lower" in words(explain(fit))
    assert "= 113/115 = 0.982609" in words(explain(FITS["fractions"]()))


@pytest.mark.parametrize("name", ["weighted", "weighted, no intercept", "HC0", "HC1", "both"])
def test_a_weighted_or_robust_prediction(name):
    fit, row = FITS[name](), {column: values[3] for column, values in D.items()}
    text = str(explain(fit, at=row))
    for kind in ["confidence"] + ["prediction"] * (not fit.robust):
        for value in predict(fit, row, kind).row("1").values():
            assert f"= {value:.6g}" in text
    pairs = list(calculations(text))
    assert len(pairs) > 5 and all(got == close(printed, 5e-6) for got, printed in pairs)


@pytest.mark.parametrize("kind", ["HC0", "HC1", "HC2", "HC3"])
def test_the_printed_sandwich_is_made_of_the_printed_parts(kind):
    fit = lm("y ~ x + z", D, weights="1 / x", robust=kind)
    document = explain(fit)
    grids = {block.title: block.rows for block in document.blocks if isinstance(block, Grid)}
    C, filling, V = (
        Matrix([list(map(float, row[1:])) for row in grids[title]])
        for title in ("C:", "The filling:", "V:")
    )
    for redone, printed in zip((C @ filling @ C).rows, V.rows, strict=True):
        assert redone == close(printed, 1e-3)
    guess = re.search(r"guess = .*\n.*\n +=(.*)", str(document))[1]
    assert float(guess) == close(variance_guesses(fit)[0] * fit.mse, 1e-5)


def test_robust_fits_have_no_anova_or_comparison():
    robust, small = lm("y ~ x + z", D, robust="HC1"), lm("y ~ x", D)
    for arguments in ((robust, "anova"), (robust, small), (small, robust)):
        assert "one variance" in refusal(explain, *arguments)
    assert "weights" in refusal(explain, lm("y ~ x + z", D, weights="x"), small)


def test_a_robust_fit_of_logs_does_not_promise_the_median():
    said = words(explain(lm("log(y) ~ x", D | {"y": [abs(y) for y in D["y"]]}, robust="HC0"), "x"))
    assert "multiplies the fitted geometric mean" in said and "median" not in said


def test_a_balanced_design_shows_its_zeros_and_each_columns_fall():
    y = [26, 30, 54, 25, 70, 52, 51, 26, 67, 18, 21, 29, 17, 12, 18, 35, 30, 36] * 3
    fit = lm("y ~ a * t", {"y": y, "a": list("A" * 27 + "B" * 27), "t": sorted("LMH" * 9) * 2})
    assert "e-9" not in words(explain(fit))
    assert "SS[t] = right side[1]^2 / pivot[1] + right side[2]^2" in words(explain(fit, "anova"))
