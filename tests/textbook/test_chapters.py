"""The book's chapters are the core's files, and its formulas are the core's functions."""

import importlib
import inspect
import math
import random
import shutil

import pytest

import linreg
from linreg.core import elimination
from linreg.core.matrix import Matrix
from linreg.core.sums import dot
from linreg.textbook import chapters
from linreg.textbook.chapters import read_core
from linreg.textbook.formulas import shape, variable

CHAPTERS = read_core()[1]
FORMULAS = {f"{c.file}.{s.name}": s.formulas for c in CHAPTERS for s in c.sections if s.formulas}
CALLED = {"ln": math.log, "min": min}


class Row(list):
    """A transposed list."""


def value_of(node, known):
    """Work out a formula as a reader would."""
    if shape(node) in known:
        return known[shape(node)]
    if node.kind == "number":
        return float(node.parts[0] or 0)
    if node.kind == "call":
        arguments = value_of(node.parts[1], known)
        function = CALLED[node.parts[0].parts[0]]
        return function(*arguments) if isinstance(arguments, tuple) else function(arguments)
    a, b, *_ = [value_of(part, known) for part in node.parts] + [None]
    rules = {
        "()": lambda: a,
        ",": lambda: (*a, b) if isinstance(a, tuple) else (a, b),
        "'": lambda: a.T if isinstance(a, Matrix) else Row(a),
        "beside": lambda: dot(a, b) if isinstance(a, Row) else a @ b,
        "+": lambda: list(map(sum, zip(a, b, strict=True))) if isinstance(a, list) else a + b,
        "-": lambda: a - b,
        "*": lambda: [a * entry for entry in b] if isinstance(b, list) else a * b,
        "/": lambda: a / b,
        "^": lambda: elimination.inverse(a) if isinstance(a, Matrix) else a**b,
        "sqrt": lambda: math.sqrt(a),
    }
    return rules[node.kind]()


def flat(value):
    value = getattr(value, "rows", value)
    return [x for part in value for x in flat(part)] if isinstance(value, list | tuple) else [value]


@pytest.mark.parametrize("place", FORMULAS)
def test_a_formula_gives_what_its_function_does(place):
    file, name = place.split(".")
    function = getattr(importlib.import_module(f"linreg.core.{file}"), name)
    dice = random.Random(place)

    def made_up(hint):
        if hint is Matrix:
            return Matrix([made_up(list[float]) for _ in range(3)])
        if getattr(hint, "__origin__", None) is list:
            return [made_up(float) for _ in range(3)]
        return dice.uniform(0.1, 0.9)

    parameters = inspect.signature(function).parameters.values()
    given = {p.name: 7 if p.name == "n" else made_up(p.annotation) for p in parameters}
    known = {shape(variable(key)): value for key, value in given.items()}
    assert len(known) == len(given)  # no two arguments look alike
    known["name", "pi"] = math.pi
    results = []
    for left, right in FORMULAS[place]:
        results.append(value_of(right, known))
        known[shape(left)] = results[-1]
    if name == "least_squares":
        results.append([results[1], results[2], results[0]])
    assert flat(results[-1]) == pytest.approx(flat(function(**given)), rel=1e-9)


def test_arithmetic_has_a_formula_and_a_loop_has_none():
    with_one = {"sums.covariance", "projection.hat_matrix", "uncertainty.interval", "selection.bic"}
    assert with_one <= FORMULAS.keys() and len(FORMULAS) > 50
    assert not {"descent.sse", "matrix.dot", "distributions.one_sided_p_value"} & FORMULAS.keys()


def test_a_formula_that_would_only_say_the_code_again_is_not_shown():
    phrases, calls = "elimination.solve_for_one", "normal_equations.regress"
    assert not {phrases, calls, "tail_areas.t_peak"} & FORMULAS.keys()


def test_every_file_is_a_chapter_and_the_appendix_is_last():
    assert {c.file for c in CHAPTERS} == {path.stem for path in chapters.CORE.glob("[a-z]*.py")}
    assert CHAPTERS[0][:3] == ("data", "The data and the model", "Part 1. Two predictors")
    assert CHAPTERS[-1].part == "Appendix"


def test_the_list_of_files_and_the_imports_are_left_out():
    introduction = read_core()[0]
    assert "hill race" in introduction
    assert "tail_areas.py" not in introduction and "Part 1. Two" not in introduction
    assert not any("import " in chapter.code for chapter in CHAPTERS)
    assert "x = [1, 2, 3, 4, 5]" in CHAPTERS[0].code


def test_changing_a_line_of_the_core_changes_the_code_and_the_formula(tmp_path, monkeypatch):
    monkeypatch.setattr("linreg.textbook.figures.FIGURES", {})  # they are slow, and tested apart
    before = linreg.book().to_html()
    core = shutil.copytree(chapters.CORE, tmp_path / "core")
    source = (core / "variation.py").read_text(encoding="utf-8")
    changed = source.replace("MSE = SSE / (n - p - 1)", "MSE = SSE / (n - p - 7654321)")
    (core / "variation.py").write_text(changed, encoding="utf-8")
    monkeypatch.setattr(chapters, "CORE", core)
    after = linreg.book().to_html()
    for mark in ('<span class="number">7654321</span>', "<mn>7654321</mn>"):
        assert mark in after and mark not in before
