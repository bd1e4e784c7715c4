"""The workbook fails wrong code at its own check, passes right code, and leads to a regression."""

import ast
import copy
import importlib
import json
import re
import shutil
import sys
from types import CodeType
from unittest import SkipTest

import pytest
from helpers import ROOT, close, hills31, python, random_data, refusal

from linreg import lm, update, workbook
from linreg.practice.workbook import races
from linreg.practice.workbook.cases import CASES, CHANGES_ITS_ARGUMENT
from linreg.practice.workbook.stages import FILLED_IN, STAGES, stage_of
from linreg.practice.workbook.workbook import functions_in

BARE = {"PYTHONPATH": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
CORE = ROOT / "linreg" / "core"
MY_LM = (ROOT / "linreg" / "practice" / "workbook" / "my_lm.py").read_text().replace("linreg.", "")
SOURCES = {path.stem: path.read_text(encoding="utf-8") for path in CORE.glob("*.py")}
IN_CORE = {k: v for file, text in SOURCES.items() for k, v in functions_in(file, text).items()}
REAL = IN_CORE | functions_in("my_lm", MY_LM)


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    path = tmp_path_factory.mktemp("blank")
    workbook(path)
    return path


@pytest.fixture
def folder(blank, tmp_path):
    return shutil.copytree(blank, tmp_path / "mine")


@pytest.fixture
def finished(folder):
    copy_in(folder, *SOURCES)
    (folder / "my_lm.py").write_text(MY_LM)
    return folder


@pytest.fixture
def checks(finished, monkeypatch):
    """A finished workbook's checks, in this process, so that functions can be changed quickly."""
    shutil.copy(finished / "test_workbook.py", finished / "its_checks.py")
    monkeypatch.syspath_prepend(finished)
    yield importlib.import_module("its_checks")
    for name in list(sys.modules):
        if name.split(".")[0] in ("its_checks", "core", "my_lm", "races"):
            del sys.modules[name]


def copy_in(folder, *files):
    for file in files:
        shutil.copy(CORE / f"{file}.py", folder / "core")


def run(folder, *arguments):
    """As a student would, with no linreg to import."""
    result = python("-B", *arguments, env=BARE, cwd=folder)
    return result.returncode, " ".join((result.stdout + result.stderr).replace("E  ", "").split())


def install(checks, name, node):
    """Give the workbook's function this definition."""
    file = name.split(".")[0]
    module = importlib.import_module(file if file == "my_lm" else f"core.{file}")
    tree = ast.fix_missing_locations(ast.Module([node], []))
    constants = compile(tree, module.__file__, "exec").co_consts
    (code,) = [c for c in constants if isinstance(c, CodeType) and c.co_name == node.name]
    checks.function_in(module, name).__code__ = code


def body_of(name):
    return "\n".join(ast.unparse(statement) for statement in REAL[name].body[1:])


def with_body(name, body):
    node = copy.copy(REAL[name])
    node.body = ast.parse(body).body
    return node


def outcome(checks, name):
    try:
        checks.test(name)
    except (AssertionError, SkipTest) as error:
        return f"{type(error).__name__}: {error}"
    return "passed"


def not_passed(checks):
    """The checks with a fault in some case. This is quicker than finding who is to blame."""
    cases = [(name, case) for name, check in checks.checks().items() for case in check["cases"]]
    return list(dict.fromkeys(name for name, case in cases if checks.fault_in(name, case)))


def failures(checks):
    return [name for name in not_passed(checks) if outcome(checks, name).startswith("Assertion")]


# The tables


def test_every_core_function_has_cases_or_is_filled_in():
    filled = {name for name in IN_CORE if name in FILLED_IN or name.split(".")[0] in FILLED_IN}
    filled |= {name for name in IN_CORE if name.endswith(".review")}  # these are only text
    advice = "add it to cases.py, or to FILLED_IN in stages.py"
    assert set(IN_CORE) - set(CASES) == filled, advice
    assert all(part in IN_CORE or part in SOURCES for part in FILLED_IN)
    assert all("changes `rows`" in ast.get_docstring(REAL[name]) for name in CHANGES_ITS_ARGUMENT)


def test_every_function_with_cases_is_in_a_stage_and_a_fit_takes_under_20(folder):
    record = json.loads((folder / "cases.json").read_text())
    assert set(record) == set(CASES) | {f"races.run_{stage.name}" for stage in STAGES}
    assert len({name.split(".")[-1] for name in record}) == len(record), "-k needs unique names"
    assert list(record).index("races.run_fit") < 20
    assert {file for file in SOURCES if not stage_of(file)} - set(FILLED_IN) == {"__init__"}
    errors = [name for name in record for case in record[name]["cases"] if "error" in case]
    assert errors == ["elimination.clear_below"]


def test_derivations_and_the_appendix_stay_and_the_answers_go(folder):
    variation = (folder / "core" / "variation.py").read_text()
    assert "Is that luck?" in variation and ">>> f_statistic(" in variation
    assert "return" not in variation and "least_squares(" not in (folder / "my_lm.py").read_text()
    assert (folder / "core" / "tail_areas.py").read_text() == SOURCES["tail_areas"]
    assert 'return f"Matrix(' in (folder / "core" / "matrix.py").read_text()


def test_a_folder_that_is_not_empty_is_refused(folder):
    (folder / "core" / "matrix.py").write_text("mine")
    assert "not an empty folder" in refusal(workbook, folder)
    assert "not an empty folder" in refusal(workbook, folder / "README.md")
    assert (folder / "core" / "matrix.py").read_text() == "mine"


# As a student meets it


def test_it_names_the_next_function_and_the_places_to_stop(folder):
    status, output = run(folder, "-m", "pytest")
    assert status == 1 and "Next, write dot in core/sums.py (stage 1, 1 of 16)" in output
    assert "still blank" in run(folder, "races.py", "fit")[1]
    assert "place to stop" not in run(folder, "-m", "pytest", "-k", "explained_by_both")[1]
    copy_in(folder, "matrix", "elimination", "sums", "normal_equations")
    output = run(folder, "-m", "pytest")[1]
    assert "place to stop. See it run: python races.py fit Next, write explained_by_both" in output
    assert "6.8288 Climb" in run(folder, "-S", "races.py", "fit")[1]


def test_a_finished_workbook_passes_and_k_picks_one_function(finished):
    for options, count in [([], len(CASES) + len(STAGES)), (["-k", "mean"], 1), (["-kmy_lm"], 3)]:
        status, output = run(finished, "-m", "pytest", *options)
        assert status == 0 and f" {count} passed" in output and "skipped" not in output


def test_no_check_needs_a_later_function(checks):
    for name in CASES:
        install(checks, name, with_body(name, "raise NotImplementedError"))
    for name in checks.checks():
        if name in CASES:
            assert f"Next, write {checks.place(name)}" in outcome(checks, name)
            install(checks, name, REAL[name])
        assert outcome(checks, name) == "passed"


@pytest.mark.parametrize(
    "name, body, words",
    [
        ("sums.dot", "return 31", "dot([2, -3, 7], [5, 11, -4]) It gave: 31 It should: give -51"),
        ("sums.dot", "return u[3]", "IndexError: list index out of range (line 1 of sums.py)"),
        ("sums.dot", "u.reverse(); return -51", "It left: [7, -3, 2], [5, 11, -4] It should"),
        ("matrix.Matrix.T", "return self.columns()", "It should: give Matrix([[2, 3],"),
        ("elimination.eliminate", "pass", "leave its arguments as [[2, 7], [0, 15.5]]"),
        ("sums.mean", "return round(total / n, 6)", "It gave: -0.681818 It should"),
    ],
)
def test_a_failure_shows_the_call_and_both_answers(checks, name, body, words):
    install(checks, name, with_body(name, body))
    assert words in " ".join(outcome(checks, name).split())


def test_the_blame_goes_to_the_function_that_was_called(checks):
    install(checks, "sums.covariance", with_body("sums.covariance", "return Sxz / n"))
    assert "until covariance in core/sums.py passes" in outcome(checks, "sums.standard_deviation")
    install(checks, "sums.mean", with_body("sums.mean", "return covariance(total, n + 1)"))
    assert "later function.\ncovariance in core/sums.py is not" in outcome(checks, "sums.mean")


def test_a_syntax_error_is_located(finished):
    (finished / "core" / "sums.py").write_text("def mean(:\n")
    assert "(sums.py, line 1)" in run(finished, "-m", "pytest")[1]


def test_the_stages_give_the_lectures_figures_and_linregs():
    (equation, SSE), fit = races.run_fit(), hills31()
    assert "6.8288 Climb" in equation and SSE == "SSE = 628.7"
    assert races.run_formulas() == races.run_downhill()[-1:] == [equation]
    assert "Climb: se = 1.1134, t = 6.133, p = 1.28e-06" in races.run_tests()[1]
    assert f"F = {fit.f_statistic:.1f}" in races.run_tests()[2]
    assert f"AIC = {fit.aic:.1f}" in races.run_choice()[-1]


def test_the_remedies_stage_agrees_with_linreg():
    (equation, errors, held_back), fit = races.run_remedies(), hills31()
    weighted, robust = update(fit, weights="1 / Distance^2"), update(fit, robust="HC3")
    assert equation.endswith(races.equation(list(weighted.coefficients.values())))
    assert errors.endswith(f"usual se = 1.1134, HC3 se = {robust.standard_errors['Climb']:.4f}")
    assert f"{fit.sse / 31:.2f} as fitted, {fit.press / 31:.2f} with" in held_back


def test_my_lm_agrees_with_lm_on_another_file(finished):
    data = {name: random_data(1)[name] for name in "xzwy"}
    rows = [list(data), *zip(*data.values(), strict=True)]
    (finished / "d.csv").write_text("\n".join(",".join(map(str, row)) for row in rows))
    words = run(finished, "-S", "my_lm.py", "d.csv", "y")[1].split()
    fit = lm("y ~ x + z + w", data)
    for name in ["(Intercept)", "x", "z", "w"]:
        printed = [float(word) for word in words[words.index(name) + 1 :][:4]]
        columns = (fit.coefficients, fit.standard_errors, fit.t_values, fit.p_values)
        assert printed == close([column[name] for column in columns], 1e-4)


@pytest.mark.parametrize(
    "text, words",
    [
        ("", "first line"),
        ("x,z\n1,2", "no column y"),
        ("x,y\n1,2\n3", "Row 2 must have 2 cells"),
        ("x,y\n1,2\nNA,3", "Row 2 of x is 'NA'"),
        ("x,y\n1,2\n2,5", "at least 3 rows"),
        ("x,z,y\n.1,.3,2\n.2,.6,5\n.7,2.1,4\n.9,2.7,1", "combination of the others"),
    ],
)
def test_my_lm_says_what_is_wrong_with_a_file(checks, tmp_path, text, words):
    (tmp_path / "d.csv").write_text(text)
    with pytest.raises(ValueError, match=words):
        importlib.import_module("my_lm").report(tmp_path / "d.csv", "y", [])


# Right answers

OTHER_WAYS = {
    "sums.dot": "total = 0.0\nfor i in reversed(range(len(u))): total += v[i] * u[i]\nreturn total",
    "matrix.Matrix.columns": "return list(zip(*self.rows))",
    "elimination.clear_entry": "m = rows[i][k] * (1 / rows[k][k])\n"
    "rows[i] = [a - m * b for a, b in zip(rows[i], rows[k])]\nreturn rows",
    "elimination.eliminate": "for k in range(len(rows) - 1): clear_below(rows, k)",
    "elimination.inverse": "n = len(A.rows)\n"
    "rows = [[*a, *b] for a, b in zip(A.rows, identity(n).rows)]\neliminate(rows)\n"
    "left = [row[:n] for row in rows]\n"
    "return Matrix([back_substitute(left, [row[n + j] for row in rows]) for j in range(n)]).T",
    "normal_equations.sums_of_products": "X = Matrix(columns).T\nreturn X.T @ X",
    "sums.correlation": "return Sxz / Sxx**0.5 / Szz**0.5",
    "two_predictors.partial_slope": "return (Sxy * Szz - Sxz * Szy) / (Sxx * Szz - Sxz * Sxz)",
    "normal_equations.coefficients": "return [dot(Xty, c) for c in XtX_inverse.columns()]",
    "dummies.dummy": "return [label == level for label in labels]",
    "uncertainty.interval": "return [estimate + s * se * t_critical for s in (-1, 1)]",
    "distributions.one_sided_p_value": "return 0.5 + math.copysign(1 - t_p_value(t, df), -t) / 2",
    "selection.misfit": "return n * ln(2 * pi) + n * ln(SSE) - n * ln(n) + n",
    "weights.weights_in_misfit": "product = 1\nfor weight in w: product *= weight\n"
    "return ln(1 / product)",
    "robust.sandwich": "return C.T @ (XtDX @ C)",
    "validation.held_back_sse": "return yty + dot(b, add_multiple(XtX @ b, -2, Xty))",
}


@pytest.mark.parametrize("name", OTHER_WAYS)
def test_another_right_answer_passes_every_check(checks, name):
    install(checks, name, with_body(name, OTHER_WAYS[name]))
    assert outcome(checks, name) == "passed" and not_passed(checks) == []


def test_tuples_floats_and_rounding_in_every_answer_pass_every_check(checks, monkeypatch):
    def restyled(value):
        if hasattr(value, "rows"):
            return type(value)(restyled(value.rows))
        if isinstance(value, list | tuple):
            return tuple(restyled(item) for item in value)
        return value * (1 + 2e-16)

    monkeypatch.setattr("builtins.restyled", restyled, raising=False)
    for name in CASES:
        node = with_body(name, body_of(name))
        for statement in ast.walk(node):
            if isinstance(statement, ast.Return):
                statement.value = ast.Call(ast.Name("restyled", ast.Load()), [statement.value], [])
        install(checks, name, node)
    assert {outcome(checks, name) for name in checks.checks()} == {"passed"}


# Planted mistakes

EITHER_WAY = ["dot", "sums.dot", "min"]  # swapping their arguments is no mistake
SLIPS = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add, ast.Div],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Gt],
    ast.Gt: [ast.Lt],
}


def slips(node, parameters):
    """What a student might write in place of this expression."""
    if isinstance(node, ast.BinOp):
        yield from (ast.BinOp(node.left, op(), node.right) for op in SLIPS.get(type(node.op), []))
        yield from (node.left, node.right)
        if not isinstance(node.op, ast.Add | ast.Mult) or isinstance(node.left, ast.List):
            yield ast.BinOp(node.right, node.op, node.left)
    elif isinstance(node, ast.Compare):
        for op in SLIPS.get(type(node.ops[0]), []):
            yield ast.Compare(node.left, [op()], node.comparators)
    elif isinstance(node, ast.UnaryOp):
        yield node.operand
    elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
        yield from (ast.Constant(node.value + 1), ast.Constant(node.value - 1))
    elif isinstance(node, ast.Name) and node.id in parameters:
        yield from (ast.Name(other, ast.Load()) for other in parameters if other != node.id)
    elif isinstance(node, ast.Call) and len(node.args) == 1:
        yield node.args[0]
    elif isinstance(node, ast.Call) and node.args and ast.unparse(node.func) not in EITHER_WAY:
        yield ast.Call(node.func, [node.args[1], node.args[0], *node.args[2:]], node.keywords)


def mistakes(name, record):
    """Bodies for this function, each with one mistake, and the line that has it."""
    body, first = body_of(name), record[name]["cases"][0]
    parameters = [argument.arg for argument in REAL[name].args.args]
    body = re.sub(r"for \((\w+, \w+)\) in", r"for \1 in", body)  # Python 3.10 adds the brackets
    lines = body.split("\n")
    for node in ast.walk(ast.parse(body)):
        for slip in slips(node, parameters):
            i = node.lineno - 1
            before, after = lines[i][: node.col_offset], lines[i][node.end_col_offset :]
            line = f"{before}({ast.unparse(slip)}){after}"
            is_guard = lines[i].strip().startswith(("raise", "if len("))  # no case is that wrong
            if not is_guard:
                yield "\n".join([*lines[:i], line, *lines[i + 1 :]]), line.strip()

    yield f"import its_checks\nreturn its_checks.from_record({first['result']})", "a constant"
    indented = "\n".join(f"    {line}" for line in lines)
    for parameter, value in zip(parameters, first["arguments"], strict=True):
        if isinstance(value, list | dict):
            change = parameter + (".rows[0]" if isinstance(value, dict) else "") + ".reverse()"
            yield f"try:\n{indented}\nfinally:\n    {change}", change


# These changes leave the function's answer the same for every input that it may be given.
EQUIVALENT = {
    "return sum((map(mul, v, u)))",  # a b = b a
    "return [a * b for a, b in (zip(z, x, strict=True))]",
    "return list((map(mul, u, w)))",
    "return (e / ((h - 1))) ** 2",  # the square loses the sign
    "se = (uncertainty.standard_error(C.rows[j][j], MSE))",
    "columns = [(n * [1])] + predictors",
    "width = len(self.rows[(-1)])",  # all rows have one length
    "size = len((triangle))",  # each equation has one right side
    "for k in (range(size)):",  # row k has zeros before its pivot, so cleared columns stay clear
}


def test_planted_mistakes_fail_at_their_own_check(checks):
    planted, missed = 0, []
    for name in CASES:
        for body, line in mistakes(name, checks.checks()):
            install(checks, name, with_body(name, body))
            result = outcome(checks, name)
            if line in EQUIVALENT:
                assert result == "passed"
                continue
            planted += 1
            if f"{checks.place(name)} is not right yet" not in result:
                missed.append(f"{name}: {line}")
        install(checks, name, REAL[name])
    print(f"Caught {planted - len(missed)} of {planted}. Missed:", *missed, sep="\n")
    assert planted > 1000 and len(missed) <= 0.02 * planted


@pytest.mark.parametrize("name", ["sums.dot", "elimination.clear_entry", "descent.sse"])
def test_a_wrong_function_fails_no_other_check(checks, name):
    for body, line in list(mistakes(name, checks.checks()))[:3]:
        install(checks, name, with_body(name, body))
        assert failures(checks) == ([] if line in EQUIVALENT else [name]), line
