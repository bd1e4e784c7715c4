"""Wherever the model chooses the words, there is a case on each side."""

import random
import re
from operator import sub

import pytest
from helpers import hills31, random_data
from lecture_data import sums

from linreg import SumsOfProducts, datasets, explain, lm, transform
from linreg.render.blocks import Paragraph
from linreg.render.document import Document
from linreg.render.math import name
from linreg.show.worked.equations import Given, worked
from linreg.show.worked.glossary import DEFINITIONS

D = random_data(2)
rng = random.Random(1)
D |= {"c": [x - 5 for x in D["x"]], "near": [x + rng.gauss(0, 0.001) for x in D["x"]]}
D |= {f"v{j}": [rng.gauss(0, 1) for _ in D["x"]] for j in range(9)}
NINE = "y ~ " + " + ".join(f"v{j}" for j in range(9))
COW = [[4, 1, 0.5], [1, 4, 0.25], [0.5, 0.25, 1]]
NAMED = {
    "flowers": lambda: lm("Flowers ~ Intensity + factor(Time)", sums("flowers")),
    "brains": lambda: lm("Brain ~ .", sums("brains")),
    "no n": lambda: lm("Y ~ X + Z", SumsOfProducts.from_covariances("XZY", COW)),
    "no means": lambda: lm("Y ~ X + Z", SumsOfProducts.from_covariances("XZY", COW, n=9)),
    "means": lambda: lm("Y ~ X", SumsOfProducts.from_covariances("XZY", COW, means=[1, 2, 3])),
    "no y'y": lambda: lm("y ~ x", SumsOfProducts.from_xtx("xy", [[4, 4], [4, 8]], [16, 28])),
    "no df": lambda: lm("y ~ x", {"x": [1, 2], "y": [3, 7]}),
    "thousandth": lambda: lm("log(y) ~ g", {"y": [1000, 2000, 1, 2], "g": list("aabb")}),
    "tiny": lambda: lm("y ~ x + z", datasets.tiny()),
    "floats": lambda: lm("I(x + w) ~ x + w + I(2 * x)", D, arithmetic="float"),
    "exact logs": lambda: lm("log(y) ~ x", datasets.tiny(), arithmetic="fraction"),
    "empty cell": lambda: lm("y ~ g * h", D, subset="!(g == 'b' & h == 'v')"),
    "many levels": lambda: lm(
        "y ~ g", {"y": list(range(124)), "g": [f"l{i}" for i in range(62)] * 2}
    ),
}
PLAIN, ORIGIN, ALIASED = "y ~ x + z", "y ~ 0 + x + z", "y ~ x + I(2 * x) + z + w"
PERFECT, BRIEF = "I(x + w) ~ x + w", {"brief": True}
AT = {"at": {"x": 4, "z": 4, "w": 0}}

# The model, the question, and phrases that must be said. One that starts with ! must not be.
CASES = [
    # What a coefficient means.
    (PLAIN, None, "Where x is 0 and z is 0, this", "0 is outside the range of x.", "!For each:"),
    (PLAIN, None, "same z, the fitted y is 1.89795 higher", "0.881595 lower", "random assignment"),
    ("y ~ c + I(c^2)", None, "!extrapolation", "slope of the curve where c is 0", "curve bends"),
    (
        "y ~ x + I(x^3)",
        "I(x^3)",
        "in x can move both this column and x.",
        "!bends",
        "!slope of the c",
    ),
    ("I(y + x^2) ~ x + I(x^2)", "I(x^2)", "bends upward"),
    ("I(y - x^2) ~ x + I(x^2)", "I(x^2)", "bends downward"),
    ("y ~ x * z + I(x^2)", "I(x^2)", "!bends"),
    ("y ~ x + I(x^2) + z:w", "I(x^2)", "bends"),
    ("y ~ poly(x, 2)", None, "For each: A change in x", "the rest of poly(x, 2)"),
    ("y ~ poly(x, 1)", "poly(x, 1)", "for each extra unit of poly(x, 1)"),
    ("y ~ poly(x, 2) * h", "hv", "no simple meaning"),
    ("y ~ 1", None, "this is the mean of y", "!random assignment", "There is no predictor to test"),
    ("y ~ x * g", "x:gb", "slope of y on x is 0.350729 lower for g = b than for a", "!Total and"),
    ("y ~ x * h * z", "x:hv:z", "The interaction of x and h = v is", "extra unit of z"),
    ("y ~ x * h + z", "x", "Where h is u, among rows with the same z, the"),
    ("y ~ log2(x)", "log2(x)", "Doubling x goes with", "!median"),
    (
        "log2(y) ~ x",
        "x",
        "For y, that multiplies the fitted median by 1.0169, which is 1.7% higher",
    ),
    ("thousandth", "gb", "by 0.001, which is 99.9% lower"),
    (NINE, "v0", "v6 and so on for 2 more", "!total = b[v0]"),
    (ALIASED, "x", "I(2 * x) is aliased with this column", "!Total and", "that were kept"),
    (ALIASED, "I(2 * x)", "has no estimate. It is aliased with earlier", "!Regress"),
    ("empty cell", "gb:hv", "0 in every row, apart"),
    ("no means", "(Intercept)", "No means were given"),
    ("means", "(Intercept)", "less each slope times the mean", "!Regress"),
    # One coefficient, taken apart.
    (PLAIN, "z", "The sign changes", "direction is through x", "only an intercept beside it"),
    (PLAIN, "z", "!origin", "!uncentred", "were uncorrelated with", "!that were kept", "!left out"),
    (PLAIN, "x", "!The sign changes", "Another column that has", "total = b[x]", "They are exact"),
    (PLAIN, "x", "random assignment", "Regress x"),
    ("y ~ 1", "(Intercept)", "No other column is fitted", "!random assignment"),
    ("y ~ x + I(x^2)", "I(x^2)", "!sign changes", "!total", "!VIF"),
    ("y ~ x + I(x^2)", "x", "!total"),
    ("y ~ x + g", "gb", "!total"),
    ("y ~ 0 + h + x", "hv", "!total"),
    ("y ~ x + h", "hv", "Total and partial"),
    ("y ~ x + g", "x", "Total and partial", "!left out"),
    (ALIASED, "z", "left out coefficient w ", "!sign depends"),
    ("y ~ z + x + w", "z", "The sign depends on x", "higher for each unit of z"),
    ("y ~ z + I(-x) + w", "z", "The sign depends on I(-x)", "lower for each unit of z"),
    ("flowers", "Intensity", "so the two are equal", "there is no cost", "!brings its own"),
    (ORIGIN, "x", "alone, through the origin", "uncentred VIF =", "were orthogonal to"),
    (ORIGIN, "x", "on the first, through the origin"),
    (PERFECT, "x", "t is not defined", "!They are exact", "!t[x]"),
    # The model, the sums and their solution.
    (PLAIN, None, "b is right on average", "b has the mean beta", "!aliased", '"qq"', "C: (Int"),
    (PLAIN, None, "beta[(Intercept)] + beta[x] * x", "The design matrix", "!No rows were given"),
    (PLAIN, None, "+ ... =", "S[x, y] =", "!Covariances", "!own mean", "!later steps", "By hand"),
    (
        PLAIN,
        None,
        "Its pivot is 30. That is n",
        "fall in SSE[x]",
        "!fall in SSE[(Int",
        "!without 0",
    ),
    ("tiny", None, "+ 5 * 26 = 284", "lies above the fit", "fitted y = 1 + 2 * x + 3 * z ("),
    (PLAIN, None, "lies below the fit", "- 0.881595 * z", "!group's line", "!Groups enter"),
    (
        ALIASED,
        None,
        "!b has the mean beta",
        "plus its share",
        "many choices of b tie",
        "pivot of 0",
    ),
    (
        ALIASED,
        None,
        "fitted values are right on average",
        "X'X, without the aliased",
        "!two columns",
    ),
    (ORIGIN, None, "sums are used as they are", "!two columns", "!That is n", "sum(x * y)"),
    (NINE, None, "outcomes of them all. pivot fall in SSE (Intercept)", "(without 3 more rows"),
    (NINE, None, "!By hand", "SSE = y'y - b' * X'y = ", "other 3 substitutions"),
    ("y ~ v1 + v2 + v3 + v4 + v5 + v6 + v7", None, "One more substitution is not shown"),
    ("many levels", None, "Then back substitution gives each b", "+ ... (Intercept) ="),
    (PERFECT, None, '!"qq"', "exactly on the fit", "for 100% of", "The fit is perfect, so"),
    ("flowers", None, "No rows were given", "needs a row", '!"qq"', "!extrapolation"),
    (
        "no n",
        None,
        "Covariances are corrected",
        "from its own mean",
        "only as variances",
        "with no n",
    ),
    ("no n", None, "The inverse of S", "!Eliminate (Int", "!intercept's row", "!Std. Error"),
    ("no means", None, "We work from S", "!only as variances", "SST = S[yy]", "SSE = Syy"),
    ("means", None, "intercept's row holds the means"),
    ("no y'y", None, "28 ?", "falls in SSE, added up", "own sum of squares was not given. 8."),
    ("y ~ x + g", None, "Its baseline is a", "The lines against x, by g", "!Any other numeric"),
    ("y ~ 0 + g + x + z", None, "None is left out", "Any other numeric", "!lines against z"),
    ("y ~ z + x * h", None, "lines against x, by h", "!lines against z", "(b[x] + b[x:hv]) * x"),
    ("y ~ x + I(x^2) + h", None, "!group's line"),
    ("y ~ I(x * (h == 'u')) * factor(v0 > 0) + w", None, "fitted(factor(v0 > 0) = TRUE)"),
    (NINE, None, "beta[v1] * v1 + ... + beta[v8] * v8 + error"),
    (PLAIN, None, "+ beta[x] * x + beta[z] * z + error"),
    # The figures for the whole model.
    ("tiny", "fitted", "= 1 * 1 + 1 * 2 + 2 * 3 = 9"),
    ("tiny", "sse", "in y ~ x + z =", "= 1510 - (1 * 80 + 2 * 284 + 3 * 286) = 4"),
    (PLAIN, "mse", "n - p - 1 = 30 - 2 - 1", "p + 1 coefficients, here 3", "SSE / (n - p - 1)"),
    (ORIGIN, "mse", "n - k = 30 - 2 = 28", "k coefficients, here 2", "!p - 1", "!p + 1"),
    ("y ~ 0 + g", "df_residual", "n - k = 30 - 3 = 27"),
    (ORIGIN, "aic", "(k - 1 + 2)", "the 2 estimated coefficients"),
    (PLAIN, "bic", "(p + 2)", "the 3 estimated coefficients"),
    (PLAIN, "r_squared", "68.05% of the variation of y about its mean", "!about 0", "!Not defined"),
    (ORIGIN, "r_squared", "about 0 (this R-squared is uncentred)", "total is taken about 0"),
    ("near ~ x", "r_squared", "over 99.99% of"),
    (PLAIN, "f_statistic", "than the mean alone, the top", "on average", "!near 1"),
    (ORIGIN, "f_statistic", "than a fit of 0 for every row, the top"),
    ("no df", "sigma", "No degrees of freedom are left"),
    ("I(0 * y + 2) ~ x", "r_squared", "r_squared. The response is constant."),
    # Tests and predictions.
    ("tiny", "x", "the interval includes 0", "with 2 degrees of freedom"),
    (PLAIN, "x", "the interval does not include 0"),
    ("no df", "p_values", "There are no standard errors or tests"),
    (PLAIN, "anova", "SS[x] = right side^2 / pivot", "the p-value for z is"),
    (ALIASED, "anova", "SS[w]", "!SS[I(2"),
    (PERFECT, "anova", "!the p-value for"),
    ("y ~ 1", "anova", "no terms to test"),
    (PLAIN, AT, "The 95% prediction interval", "own error too", "!median", "!no intervals"),
    ("no df", AT, "There are no intervals", "x runs only from 1 to 2"),
    ("log(y) ~ x", AT, "estimates the median", "the limits become"),
    (PLAIN, BRIEF, "R-squared is 0.6805", "typical size is about 1.786", "F, which", "!aliased"),
    (ALIASED, BRIEF, "with the aliased columns left out of X"),
    ("y ~ 1", BRIEF, "!F, which", "Pr holds"),
    ("no df", BRIEF, "There are no tests", "!typical size"),
    # The fit's notes.
    (PLAIN, "n", "!Notes"),
    (ALIASED, "n", "in the rows used, I(2 * x) = 2 * x. The", "!perfect"),
    ("y ~ x + I(1 - x)", "n", "I(1 - x) = 1 - x. The"),
    ("floats", "n", "aliased: to within the rounding", "perfect, to within the", "Floats can lose"),
    (PERFECT, "n", "perfect, to the last digit", "!Floats", "!is constant"),
    ("no df", "n", "no residual degrees of freedom", "!perfect"),
    ("no n", "sst", "without n there are no degrees", "The intercept is NaN"),
    ("no y'y", "n", "The coefficients do not need it"),
    ("I(0 * y + 2) ~ x", "n", "The response is constant, so"),
    ("y ~ x + near", "n", "Nearly redundant: 'x', 'near'", "!uncentred"),
    ("y ~ 0 + x + near", "n", "in each about 0 (uncentred)", "R-squared and F are uncentred"),
    ("y ~ 0 + g", "n", "can stand in for an intercept", "!uncentred"),
    ("exact logs", "n", "had to be rounded"),
]


def fit_of(model):
    return NAMED[model]() if model in NAMED else lm(model, D)


def words(document):
    return " ".join(str(document).split())


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[0]}, {case[1]}")
def test_what_is_said(case):
    model, question, *phrases = case
    options = question if isinstance(question, dict) else {"what": question}
    text = words(explain(fit_of(model), **options))
    wrong = [p for p in phrases if (p.removeprefix("!") in text) == p.startswith("!")]
    assert wrong == []


def test_a_test_that_does_not_reject_accepts_nothing():
    tiny = datasets.tiny()
    close_call = words(explain(lm("y ~ x + z", tiny), lm("y ~ x", tiny)))
    assert "0.0565. At the 5% level, we do not reject the reduced model. It may still" in close_call
    assert "we reject the reduced model" in words(explain(hills31(), hills31("Time ~ Climb")))
    assert "There is none" in words(explain(fit_of(PERFECT), fit_of("I(x + w) ~ x")))


@pytest.mark.parametrize(
    "first, second, written",
    [
        (2 / 3, 1 / 3 + 0.1, "0.6666667 - 0.4333333 = 0.233333"),
        (2 / 3, 0.5, "0.666667 - 0.5 = 0.166667"),
        (1 / 3, 1 / 3, "0.333333 - 0.333333 = 0"),
        (1.00000123456789, 1, "1.00000123457 - 1 = 1.23457e-6"),
    ],
)
def test_a_calculation_shows_the_digits_that_it_needs_and_no_more(first, second, written):
    given = Given(name("a"), first), Given(name("b"), second)
    assert words(Document([worked(name("c"), sub, *given, result=first - second)])).endswith(
        written
    )


def test_a_formula_with_pi_and_a_log_needs_few_digits_too():
    text = words(explain(fit_of(PLAIN), "aic"))
    assert "* 2 * pi)" in text and not re.search(r"\d{12}", text)


def test_only_very_long_names_are_cut_in_the_key():
    names = [f"v{j}".ljust(40 if j % 2 else 150, "_") for j in range(49)]
    data = {name: D[f"v{j % 9}"] for j, name in enumerate(names)}
    text = words(explain(lm("y ~ .", data | {"y": D["y"]})))
    assert f" is {names[1]} " in text and f" is {names[0][:42]}...{'_' * 42} " in text


def test_an_alias_in_sums_with_no_means_has_an_unknown_constant():
    given = SumsOfProducts.from_covariances("XZY", [[1, 2, 1], [2, 4, 2], [1, 2, 3]], n=9)
    assert "Z = 2 * X + a constant." in lm("Y ~ X + Z", given).notes[0]


def test_the_formula_for_two_predictors_comes_before_the_elimination():
    text = words(explain(hills31()))
    assert 0 < text.find("x for the first (Distance)") < text.find("Eliminate")


@pytest.mark.parametrize("model", [PLAIN, ORIGIN, ALIASED, PERFECT, "y ~ x * g", "no means"])
def test_definitions_do_not_come_in_runs(model):
    fit = fit_of(model)
    documents = [explain(fit, what) for what in (None, "anova", "aic", "f_p_value", *fit.names)]
    for document in [*documents, explain(fit, brief=True)]:
        for block in document.blocks:
            if isinstance(block, Paragraph):
                assert sum(text in block.lines[0] for text in DEFINITIONS.values()) <= 2


def test_what_holds_only_with_an_intercept_centred_columns_or_predictors():
    def says(sentence, formula, *topic, **options):
        text = str(explain(lm(formula, datasets.hills(), **options), *topic))
        return sentence in " ".join(text.split())

    assert says("hilo is tested against a fit of 0", "Time ~ 0 + hilo", "anova")
    assert not says("against a fit of 0", "Time ~ hilo", "anova")
    assert says("this is the mean of Time", "Time ~ poly(Climb, 2)")
    assert not says("this is the mean of Time", "Time ~ poly(Climb, 2)", subset="Time < 100")
    assert says("outside the range of Climb", "Time ~ Climb * hilo", "hilolow")
    assert says("outside the range of Climb", "Time ~ Climb + I(Climb^2)", "Climb")
    assert not says("extrapolation", "Time ~ Climb * hilo", "Climb")
    assert says("can show a failure", "Time ~ Climb") and not says("show a failure", "Time ~ 1")


MADE = transform(
    datasets.hills(),
    middling="ifelse(Climb > 1 & Climb < 3, 'yes', 'no')",
    steep="ifelse(Climb / Distance > 0.25, 1, 0)",
    square="Climb^2",
)


@pytest.mark.parametrize(
    "formula, column, said",
    [
        ("Climb + hilo", "hilolow", "With Climb held fixed in the equation, the fitted Time is 4"),
        ("Climb + hilo", "Climb", "Among rows with the same hilo, the"),
        ("Distance + hilo", "hilolow", "Among rows with the same Distance, the"),
        ("log(Climb) + hilo", "hilolow", "With log(Climb) held fixed in the equation"),
        ("Climb + Distance * hilo", "hilolow", "is 0, with Climb held fixed in the equation"),
        ("Climb + middling", "middlingyes", "With Climb held fixed in the equation"),
        ("Distance + Climb + steep", "steep", "With Distance and Climb held fixed in the equation"),
        ("Distance + Climb + steep", "Climb", "Among rows with the same Distance and steep"),
        ("Climb + square", "square", "With Climb held fixed in the equation"),
        ("Climb + square", "Climb", "With square held fixed in the equation"),
    ],
)
def test_rows_are_compared_only_if_they_can_differ_in_one_column_alone(formula, column, said):
    text = words(explain(lm(f"Time ~ {formula}", MADE), column))
    assert said in text and ("rows with the same" in text) == ("rows with the same" in said)


def test_a_factor_may_be_made_from_a_number_that_has_no_ties():
    fit = lm("y ~ v0 + side", transform(D, side="v0 > 0"))
    assert "With v0 held fixed in the equation" in words(explain(fit, "sideTRUE"))
    assert "Among rows with the same v0" in words(explain(lm("y ~ v0 + v1", D), "v1"))


@pytest.mark.parametrize(
    "options, ending",
    [
        ({}, "."),
        ({"subset": "x > 0"}, "."),
        ({"omit": 2}, "."),
        ({"subset": "x > 1"}, " (that of 6 rows of the whole table, not of the 5 that"),
        ({"subset": "x > 1", "omit": 2}, " (that of 5 rows of the whole table, not of the 4 that"),
        ({"subset": "c(1, 1, 3, 4, 5, 6)"}, " (that of 6 rows of the whole table, not of the 6"),
        ({"weights": "x - 1"}, " (that of 6 rows of the whole table, not of the 5 that"),
    ],
)
def test_a_standard_deviation_from_other_rows_says_whose_it_is(options, ending):
    data = {"x": [1, 2, 4, 5, 7, 9, None], "y": [2, 1, 5, 4, 9, 8, 3]}
    text = words(explain(lm("y ~ scale(x)", data, **options), "scale(x)"))
    assert f"for each extra standard deviation of x{ending}" in text


def test_a_row_with_no_response_still_counts_in_the_standard_deviation():
    fit = lm("y ~ scale(x)", {"x": [1, 2, 4, 5, 70], "y": [2, 1, 5, 4, None]})
    assert "that of 5 rows of the whole table, not of the 4" in words(explain(fit, "scale(x)"))
