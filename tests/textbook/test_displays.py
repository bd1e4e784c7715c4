"""Every equation that the core displays is true on the five rows, and is set as it was meant.

A value is a Fraction, or a matrix as a list of rows. Only a square root makes a float.
"""

import functools
import itertools
import math
import operator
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


def column(*entries):
    return [[Fraction(entry)] for entry in entries]


def size(a):
    return (len(a), len(a[0])) if isinstance(a, list) else None


def flat(a):
    return [entry for row in a for entry in row] if size(a) else [a]


def T(a):
    return [list(row) for row in zip(*a, strict=True)] if size(a) else a


def joined(*columns):
    return T([flat(one) for one in columns])


def diagonal(entries):
    return [[entry * (i == j) for j in range(len(entries))] for i, entry in enumerate(entries)]


def each(operation, a, b):
    """An operation entry by entry. A number goes with every entry."""
    if not isinstance(a, list) and not isinstance(b, list):
        return operation(a, b)
    a = a if isinstance(a, list) else [a] * len(b)
    b = b if isinstance(b, list) else [b] * len(a)
    return [each(operation, first, second) for first, second in zip(a, b, strict=True)]


def plus(a, b):
    return each(operator.add, a, b)


def minus(a, b):
    return each(operator.sub, a, b)


def dot(u, v):
    return sum(a * b for a, b in zip(flat(u), flat(v), strict=True))


def times(a, b):
    """A product of matrices, or of a number and anything."""
    if size(a) and size(b):
        return [[dot([row], [other]) for other in T(b)] for row in a]
    return each(operator.mul, a, b)


def reduced(A):
    """A after Gauss-Jordan elimination. Row operations on A do not change this."""
    for i in range(len(A)):
        unit = [entry / A[i][i] for entry in A[i]]
        A = [[a - row[i] * b for a, b in zip(row, unit, strict=True)] for row in A]
        A[i] = unit
    return A


def inverse(A):
    both = [row + unit for row, unit in zip(A, diagonal([1] * len(A)), strict=True)]
    return [row[len(A) :] for row in reduced(both)]


def fit(y, X):
    """The coefficients, fitted values and residuals of y on X."""
    b = times(inverse(times(T(X), X)), times(T(X), y))
    return b, times(X, b), minus(y, times(X, b))


ones, x, z, y = column(1, 1, 1, 1, 1), column(*data.x), column(*data.z), column(*data.y)
X, sigma = joined(ones, x, z), Fraction(2)
C = inverse(times(T(X), X))
A = times(C, T(X))
H = times(X, A)
b, _, e = fit(y, X)


def study(y, beta):
    """What the names mean in most chapters, given the times and the true coefficients."""
    b, fitted, e = fit(y, X)
    names = {"x": x, "z": z, "y": y}
    centred = {key: minus(values, dot(values, ones) / 5) for key, values in names.items()}
    names |= {f"S{i}{j}": dot(centred[i], centred[j]) for i in "xzy" for j in "xzy"}
    for j in range(3):
        names |= {f"b{j}": b[j][0], f"beta{j}": beta[j][0]}
    SSE, SST = dot(e, e), names["Syy"]
    names |= {"X": X, "C": C, "A": A, "H": H, "h": column(*[H[i][i] for i in range(5)])}
    names |= {"n": 5, "p": 2, "b": b, "fitted": fitted, "e": e}
    names |= {"SSE": SSE, "SST": SST, "SSR": SST - SSE, "MSE": SSE / 2}
    names |= {"ex": fit(x, joined(ones, z))[2], "ey": fit(y, joined(ones, z))[2]}
    return names | {"sigma": sigma, "error": minus(y, times(X, beta))}


# With beta = 1, 2, 3 the errors would equal the residuals, which would hide a mix-up of the two.
THE_STUDY = study(y, beta=column(3, 1, 2))

# Each error is sigma or -sigma, so means and variances over these 32 studies are exact.
STUDIES = [
    study(plus(times(X, column(1, 2, 3)), column(*errors)), beta=column(1, 2, 3))
    for errors in itertools.product((sigma, -sigma), repeat=5)
]


def round_1():
    """The names for leaving out round 1, from a second fit and not from the shortcuts."""
    b_without, _, e_without = fit(y[1:], X[1:])
    SSE = dot(e_without, e_without)
    names = {"r": T(X[:1]), "h": H[0][0], "e": e[0][0], "d": y[0][0] - dot(X[:1], b_without)}
    return names | {"m": minus(b, b_without), "SSE_without": SSE, "MSE_without": SSE / (4 - 3)}


def groups(width):
    """The fitted times by the weather, from the first columns of 1, x, g and x * g."""
    weather = {"fitted time": column(1, 0, 1, 0, 1), "wet time": ones, "dry time": times(0, ones)}
    tables = {
        key: joined(*[ones, x, g, each(operator.mul, x, g)][:width]) for key, g in weather.items()
    }
    b = fit(y, tables["fitted time"])[0]
    return {key: times(table, b) for key, table in tables.items()} | {"g": weather["fitted time"]}


on_x, _, e_on_x = fit(y, joined(ones, x))
u, rival = column(*A[1]), column(*inverse(X[:3])[1], 0, 0)
w, b_weighted = column(1, 1, 1, 1, 3), fit(y + y[4:] * 2, X + X[4:] * 2)[0]
move = minus(b, on_x + column(0))

# What else the names mean, in a chapter or in one function. Where the text allows any value, as
# for a step s, one is made up.
MEANINGS = {
    "descent.gradient": {"s": Fraction(1, 7), "e": minus(y, 16), "SSE": 230},  # not at the bottom
    "variation.extra_sum_of_squares": {"SSE_reduced": dot(e_on_x, e_on_x), "SSE_full": dot(e, e)},
    "dummies": groups(3),
    "dummies.interaction": groups(4),
    "covariance": {"a": column(0, -1, 1)},
    "hypothesis": {"L": [[0, 1, 0], [0, 0, 1]]},
    "influence": round_1(),
    "projection": {"d": column(2, -3, 5)},
    "gauss_markov": {"u": u, "v": minus(rival, u)},
    "pivots": {"u": z, "v": x, "w": y, "ev": fit(x, z)[2], "ew": fit(y, z)[2]},
    "pivots.residual_weights": {"w": column("-0.6", 1, "-0.8"), "C_jj": C[1][1]},
    "proofs": {"L": [[0, 0, 1]], "m": move, "k": Fraction("10.8"), "v": column(2, -3, 0)},
    "weights": {"w": w, "W": diagonal(flat(w)), "b": b_weighted},
    "robust": {"D": diagonal([residual**2 for residual in flat(e)])},
    "validation": {"b": column(2, -3, 5)},
    "sweep": {"w0": 2, "w1": -3, "w2": 5, "w3": 1, "r": plus(times(X, column(2, -3, 5)), y)},
    "tail_areas": {"df1": 2, "df2": 2, "F": Fraction("56.5"), "u": Fraction(4, 230)},
}


def meanings(place, lines):
    names = MEANINGS.get(place.partition(".")[0], {}) | MEANINGS.get(place, {})
    about_a_row = place == "proofs" and re.search(r"\bd\b", " ".join(lines))  # the second proof
    return round_1() if about_a_row else names


def average(values):
    return times(Fraction(1, len(values)), functools.reduce(plus, values))


def value(node, names, others):
    """Work out a formula. `others` holds the names' meanings in each of the 32 studies."""
    if node.kind == "matrix":
        return [[value(entry, names, others) for entry in row] for row in node.parts[0]]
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
            return average(first)
        products = each(operator.mul, first, second)  # var or cov
        return minus(average(products), each(operator.mul, average(first), average(second)))
    result = RULES[node.kind](*[value(part, names, others) for part in node.parts])
    return result[0][0] if size(result) == (1, 1) else result


RULES = {
    "()": lambda a: a,
    "negative": lambda a: minus(0, a),
    "+": plus,
    "-": minus,
    "*": lambda a, b: each(operator.mul, a, b),
    "/": lambda a, b: each(operator.truediv, a, b),
    "ratio": operator.truediv,
    "beside": times,
    "^": lambda a, k: inverse(a) if size(a) and k == -1 else each(operator.pow, a, k),
    "'": T,
    "sum": lambda a: sum(flat(a)),
    "mean": lambda a: sum(flat(a)) / len(a),
    "sqrt": lambda a: each(operator.pow, a, 0.5),
}


def same(a, b):
    if size(a) != size(b):
        return not any(flat(a) + flat(b))  # 0 may stand for a column of zeros
    if isinstance(a, float) or isinstance(b, float):
        return math.isclose(a, b, rel_tol=1e-12)
    return a == b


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
