"""Every equation that the core displays is true on the five rows, and is set as it was meant.

A value is a Fraction, or an array of them with two dimensions. Only a square root makes a float.
"""

import itertools
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest

from linreg.core import data
from linreg.render.math import Math
from linreg.textbook.chapters import read_core
from linreg.textbook.displays import read_display
from linreg.textbook.formulas import shape, variable
from linreg.textbook.typesetting import inline, is_table, prose

np = pytest.importorskip("numpy")

INTRODUCTION, CHAPTERS = read_core()
TEXTS = {"opening": INTRODUCTION} | {c.file: c.text for c in CHAPTERS}
TEXTS |= {f"{c.file}.{s.name}": s.text for c in CHAPTERS for s in c.sections}
BLOCKS = [
    (place, block.splitlines())
    for place, text in TEXTS.items()
    for block in text.split("\n\n")
    if block.startswith("    ") and not block.lstrip().startswith(">>>")
]
DISPLAYS = [(place, lines) for place, lines in BLOCKS if not is_table(lines)]

NOT_WORKED_OUT = {
    "fitted time = -5.91 + 6.19 * distance + 6.83 * climb": "It is rounded, and about the races.",
    "b0 + a1 / (b1 + a2 / (b2 + ...))": "It is a pattern with no end, and not an equation.",
}


def matrix(rows):
    return np.array([[Fraction(entry) for entry in row] for row in rows])


def column(*entries):
    return matrix([entries]).T


def reduced(A):
    """A after Gauss-Jordan elimination. Row operations on A do not change this."""
    A = A.copy()
    for i in range(len(A)):
        A[i] /= A[i, i]
        for other in set(range(len(A))) - {i}:
            A[other] -= A[other, i] * A[i]
    return A


def inverse(A):
    return reduced(np.hstack([A, matrix(np.eye(len(A)))]))[:, len(A) :]


def fit(y, *columns):
    """The coefficients, fitted values and residuals of y on the columns."""
    X = np.hstack(columns)
    b = inverse(X.T @ X) @ X.T @ y
    return b, X @ b, y - X @ b


def dot(u, v):
    return (u * v).sum()


ones, x, z, y = column(1, 1, 1, 1, 1), column(*data.x), column(*data.z), column(*data.y)
X, g = np.hstack([ones, x, z]), column(1, 0, 1, 0, 1)
C, beta, sigma = inverse(X.T @ X), column(1, 2, 3), Fraction(2)
H = X @ C @ X.T
ex, ey = fit(x, ones, z)[2], fit(y, ones, z)[2]


def study(y):
    """What the names mean in most chapters, if the five rounds take these times."""
    b, fitted, e = fit(y, X)
    about_mean = {"x": x - x.mean(), "z": z - z.mean(), "y": y - y.mean()}
    names = {f"S{i}{j}": dot(about_mean[i], about_mean[j]) for i in "xzy" for j in "xzy"}
    for j in range(3):
        names |= {f"b{j}": b[j, 0], f"beta{j}": beta[j, 0]}
    SSE, SST = dot(e, e), names["Syy"]
    names |= {
        "x": x,
        "z": z,
        "y": y,
        "X": X,
        "C": C,
        "H": H,
        "A": C @ X.T,
        "n": 5,
        "p": 2,
        "b": b,
        "fitted": fitted,
        "e": e,
    }
    names |= {
        "SSE": SSE,
        "SST": SST,
        "SSR": SST - SSE,
        "MSE": SSE / 2,
        "ex": ex,
        "ey": fit(y, ones, z)[2],
    }
    return names | {"sigma": sigma, "error": y - X @ beta, "h": column(*H.diagonal())}


# Each error is sigma or -sigma, so means and variances over these studies are exact.
STUDIES = [study(X @ beta + sigma * column(*s)) for s in itertools.product((1, -1), repeat=5)]


def round_1():
    """The names for leaving out round 1, from a second fit and not from the shortcuts."""
    b, _, e = fit(y, X)
    b_without, _, e_without = fit(y[1:], X[1:])
    SSE = dot(e_without, e_without)
    names = {"r": X[:1].T, "h": H[0, 0], "e": e[0, 0], "d": y[0, 0] - dot(X[:1].T, b_without)}
    return names | {"m": b - b_without, "SSE_without": SSE, "MSE_without": SSE / (4 - 3)}


def lines_for_groups(*columns):
    """The fitted times in the rain, in the dry, and as the weather was."""
    b = fit(y, *[c(g) for c in columns])[0]
    weather = {"wet time": ones, "dry time": 0 * ones, "fitted time": g}
    return {key: np.hstack([c(w) for c in columns]) @ b for key, w in weather.items()} | {"g": g}


PARALLEL = (lambda g: ones, lambda g: x, lambda g: g)
w = column(1, 1, 1, 1, 3)
u = (C @ X.T)[1:2].T
rival = column(*inverse(X[:3])[1], 0, 0)
on_x, _, e_on_x = fit(y, ones, x)
move = fit(y, X)[0] - column(*on_x[:, 0], 0)
sweep_weights = column(2, -3, 5, 7)

# What else the names mean, in a chapter or in one function. Where the text allows any value, as
# for a step s, one is made up.
MEANINGS = {
    "descent.gradient": {"s": Fraction(1, 7), "e": y - 16, "SSE": 230},  # away from the bottom
    "variation.extra_sum_of_squares": {"SSE_reduced": dot(e_on_x, e_on_x), "SSE_full": 4},
    "dummies": lines_for_groups(*PARALLEL),
    "dummies.interaction": lines_for_groups(*PARALLEL, lambda g: x * g),
    "covariance": {"a": column(0, -1, 1)},
    "hypothesis": {"L": matrix([[0, 1, 0], [0, 0, 1]])},
    "influence": round_1(),
    "projection": {"d": column(2, -3, 5)},
    "gauss_markov": {"u": u, "v": rival - u},
    "pivots": {"u": z, "v": x, "w": y, "ev": fit(x, z)[2], "ew": fit(y, z)[2]},
    "pivots.residual_weights": {"w": column("-0.6", 1, "-0.8"), "C_jj": C[1, 1]},
    "proofs": {"L": matrix([[0, 0, 1]]), "m": move, "k": Fraction("10.8"), "v": column(2, -3, 0)},
    "weights": {
        "w": w,
        "W": np.diag(w[:, 0]),
        "b": fit(y[[0, 1, 2, 3, 4, 4, 4]], X[[0, 1, 2, 3, 4, 4, 4]])[0],
    },
    "robust": {"D": np.diag(fit(y, X)[2][:, 0] ** 2)},
    "validation": {"b": column(2, -3, 5)},
    "sweep": {f"w{j}": sweep_weights[j, 0] for j in range(4)}
    | {"r": np.hstack([X, y]) @ sweep_weights},
    "tail_areas": {"df1": 2, "df2": 2, "F": Fraction("56.5"), "u": Fraction(4, 230)},
}


def meanings(place, lines):
    names = MEANINGS.get(place.partition(".")[0], {}) | MEANINGS.get(place, {})
    about_a_row = place == "proofs" and re.search(r"\bd\b", " ".join(lines))  # the second proof
    return round_1() if about_a_row else names


def value(node, names, others):
    """Work out a formula. `others` holds the names' meanings in each of the 32 studies."""
    if node.kind == "matrix":
        return matrix([[value(entry, names, others) for entry in row] for row in node.parts[0]])
    if node.kind == "number":
        return Fraction(node.parts[0])
    if node.kind in ("name", "_"):
        return names[shape(node)]
    if node.kind == "call":
        function, inside = node.parts[0].parts[0], node.parts[1]
        pair = inside.parts if inside.kind == "," else [inside, inside]
        if function == "dot":
            return dot(*[value(part, names, others) for part in pair])
        first, second = [[value(part, other, None) for other in others] for part in pair]
        if function == "average":
            return sum(first) / 32
        products = [a * b for a, b in zip(first, second, strict=True)]
        return sum(products) / 32 - sum(first) * sum(second) / 32**2  # var or cov
    result = RULES[node.kind](*[value(part, names, others) for part in node.parts])
    return result.item() if np.shape(result) == (1, 1) else result


def row_by_row(operation):
    def checked(a, b):
        assert np.shape(a) == np.shape(b) or () in (np.shape(a), np.shape(b))
        return operation(a, b)

    return checked


RULES = {
    "()": lambda a: a,
    "negative": lambda a: -a,
    "+": row_by_row(lambda a, b: a + b),
    "-": row_by_row(lambda a, b: a - b),
    "*": row_by_row(lambda a, b: a * b),
    "/": row_by_row(lambda a, b: a / b),
    "ratio": lambda a, b: a / b,
    "beside": lambda a, b: a @ b if np.ndim(a) and np.ndim(b) else a * b,
    "^": lambda a, k: inverse(a) if np.ndim(a) and k == -1 else a ** int(k),
    "'": lambda a: a.T if np.ndim(a) else a,
    "sum": lambda a: a.sum(),
    "mean": lambda a: a.mean(),
    "sqrt": lambda a: np.sqrt(a.astype(float)) if np.ndim(a) else math.sqrt(a),
}


def same(a, b):
    if np.shape(a) != np.shape(b):
        return not np.any(a) and not np.any(b)  # 0 may stand for a column of zeros
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-12)
    return np.array_equal(a, b)


def is_true(steps, extra):
    names, *others = [
        {shape(variable(key)): meaning for key, meaning in (usual | extra).items()}
        for usual in [THE_STUDY, *STUDIES]
    ]
    verdicts = []
    for left, rest, _ in steps:
        if left:
            before = value(left, names, others)
        for sign, side in rest:
            after = value(side, names, others)
            if sign == "becomes":
                before, after = reduced(before), reduced(after)
            verdicts.append(same(before, after))
            before = after
    return bool(verdicts) and all(verdicts)


THE_STUDY = study(y)
# The five rows' errors would equal their residuals, which would hide a mix-up of the two.
OTHER_TRUTH = column(3, 1, 2)
THE_STUDY |= {f"beta{j}": OTHER_TRUTH[j, 0] for j in range(3)} | {"error": y - X @ OTHER_TRUTH}
WORKED_OUT = [(place, lines) for place, lines in DISPLAYS if lines[0].strip() not in NOT_WORKED_OUT]
each_display = pytest.mark.parametrize(
    ("place", "lines"), WORKED_OUT, ids=[place for place, _ in WORKED_OUT]
)


@each_display
def test_a_display_is_true(place, lines):
    assert is_true(read_display(lines), meanings(place, lines)), "\n".join(lines)


@each_display
def test_a_display_with_any_one_side_spoiled_is_false(place, lines):
    steps = read_display(lines)
    for step in steps:
        for i, (sign, side) in enumerate(step.rest):
            step.rest[i] = sign, side + Math("number", "0.001")
            assert not is_true(steps, meanings(place, lines))
            step.rest[i] = sign, side


@pytest.mark.parametrize(
    "slip",
    [
        "Sxz = sum(x * z) + sum(x) sum(z) / n",
        "average(SSE) = (n - p) sigma^2",
        "var(b1) = sigma / sum(ex^2)",
        "b1 = beta1 + sum(ex * e) / sum(ex^2)",
        "X b = [ 9  8  19  18  26 ]",
        "X'y = 0",
    ],
)
def test_a_likely_slip_is_false(slip):
    assert not is_true(read_display([slip]), {})


def test_only_the_listed_displays_are_not_worked_out():
    assert len(DISPLAYS) - len(WORKED_OUT) == len(NOT_WORKED_OUT) and len(WORKED_OUT) > 90


def test_every_block_is_set_as_a_table_or_as_mathml():
    page = "".join(prose(text, {}) for text in TEXTS.values())
    assert page.count('<table class="steps"') == len(DISPLAYS)
    assert page.count('<table class="data"') == len(BLOCKS) - len(DISPLAYS)
    for formula in re.findall("<math.*?</math>", page):
        ElementTree.fromstring(formula)


@pytest.mark.parametrize("line", ["a = (b", "a = b +", "a = b)", "a = b ? c"])
def test_a_display_that_cannot_be_read_is_named(line):
    with pytest.raises(ValueError, match=re.escape(line)):
        read_display([line])


def test_fractions_sums_means_matrices_and_reasons():
    shown = prose("    b1 = sum(x - mean(x)) / (n - 1)   since so", {})
    for mark in ("<msub>", "<mfrac>", "Σ", 'class="mean"', '"reason">since so'):
        assert mark in shown
    assert shown.count("<mo>(</mo>") == 1  # the sum needs its brackets, and n - 1 does not
    shown = prose("    L = [ 0  1  0 ]\n        [ 0  0  1 ]", {})
    assert (shown.count("<mtr>"), shown.count("<mtd>")) == (2, 6)


def test_a_table_keeps_its_empty_cells_in_place():
    shown = prose("         df    mean square\n    one    2     113\n    total  4", {})
    rows = [re.findall("<t[hd].*?>(.*?)</t[hd]>", row) for row in shown.split("<tr>")[1:]]
    assert rows == [["", "df", "mean square"], ["one", "2", "113"], ["total", "4", ""]]


@pytest.mark.parametrize(
    ("typed", "italics"),
    [
        ("A t that is large has a p-value. A row is a 1.", "tp"),
        ("Then b is A y, and I is on the right. A times B", "bAyIAB"),
        ("a'C a is 1 for a row a of X", "aCaaX"),
        ("the y's, and it's R's Q-Q plot, but don't use `x`", "y"),
        ("sigma^2 C_jj and b1", "σCjjb"),
    ],
)
def test_variables_are_in_italics_and_english_is_not(typed, italics):
    assert "".join(re.findall("<i>(.*?)</i>", inline(typed, {}))) == italics


def test_a_short_formula_has_no_break_and_code_keeps_its_spaces():
    shown = re.sub("<.*?>", "", prose("Put y - X b for e in dot(e, x), as `y - 1` does.", {}))
    assert shown.strip().replace("\xa0", "~") == "Put y~−~X~b for e in dot(e,~x), as y - 1 does."
