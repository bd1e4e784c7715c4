"""The workbook fails wrong code at its own check, passes right code, and leads to a regression."""

import ast
import copy
import importlib
import json
import re
import shlex
import shutil
import sys
from types import CodeType

import pytest
from helpers import ROOT, close, hills31, python, random_data, refusal

from linreg import lm, update, workbook
from linreg.cli import main
from linreg.core.elimination import inverse
from linreg.practice.workbook import races
from linreg.practice.workbook.cases import CASES
from linreg.practice.workbook.definitions import definitions
from linreg.practice.workbook.mistakes import MISTAKES
from linreg.practice.workbook.stages import STAGES


def functions_in(file, source):
    found = definitions(ast.parse(source), f"{file}.")
    return {name: node for name, node in found.items() if isinstance(node, ast.FunctionDef)}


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
    shutil.copy(finished / "check.py", finished / "its_checks.py")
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
    tree = ast.parse(ast.unparse(node))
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
    return checks.verdict(name) or "passed"


def not_passed(checks):
    return [name for name in checks.checks() if checks.examine(name)[0]]


def failures(checks):
    return [name for name in not_passed(checks) if "must wait" not in outcome(checks, name)]


# The tables


FILLED_IN = [
    *["data", "proofs", "gauss_markov", "pivots", "any_number", "quantiles", "polynomials"],
    *["smoothing", "conjugate_gradients", "sweep", "tail_areas", "normality"],
    *["sums.mean", "descent.descend"],
    *["matrix.Matrix.__init__", "matrix.Matrix.__repr__", "uncertainty.simulated_y"],
    *["distributions.f_p_value", "distributions.critical_value"],
    *["influence.residual_at_distance", "projection.squared_sides"],
]


def test_every_core_function_has_cases_or_is_filled_in():
    filled = {name for name in IN_CORE if name in FILLED_IN or name.split(".")[0] in FILLED_IN}
    filled |= {name for name in IN_CORE if name.endswith(".review")}  # these are only text
    assert set(IN_CORE) - set(CASES) == filled, "add it to cases.py, or to FILLED_IN above"
    assert set(MISTAKES) <= set(CASES)


def test_every_function_with_cases_is_in_a_stage_and_a_fit_takes_seven(folder):
    record = json.loads((folder / "cases.json").read_text())
    assert set(record) == set(CASES) | {f"races.run_{stage.name}" for stage in STAGES}
    assert len({name.split(".")[-1] for name in record}) == len(record), "a name must choose one"
    assert list(record).index("races.run_plane") == 7
    assert "Matrix" not in str([check for check in record.values() if check["stage"] <= 2])
    errors = [name for name in record for case in record[name]["cases"] if "error" in case]
    assert errors == ["elimination.clear_below"]
    changers = {name for name in record for case in record[name]["cases"] if "after" in case}
    assert changers == {name for name in CASES if "changes `rows`" in ast.get_docstring(REAL[name])}


def test_arguments_that_belong_together_do():
    for X, C in CASES["projection.hat_matrix"]:
        assert sum(C.rows, []) == close(sum(inverse(X.T @ X).rows, []))
    for (H,) in CASES["degrees_of_freedom.dimensions_left"]:
        assert sum((H @ H.T).rows, []) == pytest.approx(sum(H.rows, []))
    for e, _, x in CASES["residuals.partial_residuals"]:
        assert abs(sum(e)) + abs(sum(a * b for a, b in zip(e, x, strict=True))) < 1e-9
    for name, given in CASES.items():
        parameters = [argument.arg for argument in REAL[name].args.args]
        if "h" in parameters:
            assert all(0 < case[parameters.index("h")] < 1 for case in given)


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


def test_it_names_the_next_function_and_runs_each_finished_stage(folder):
    assert run(folder, "-S", "check.py") == (
        1,
        "Next, write dot in core/sums.py (stage 1, 1 of 7).",
    )
    assert "Next, write dot in" in run(folder, "-m", "pytest")[1]
    assert "still blank" in run(folder, "my_lm.py", "hills.csv", "Time", "Climb")[1]
    assert "There is no check 'dto'" in run(folder, "check.py", "dto")[1]
    copy_in(folder, "sums", "two_predictors")
    output = run(folder, "-S", "check.py")[1]
    assert "Stage 1 is done" in output and "6.8288 Climb" in output
    assert "Next, write explained_by_both" in output and "Stage 2 is done" not in output


def test_a_finished_workbook_passes_each_command_of_its_readme(finished):
    commands = re.findall("^    python3 (.*)", (finished / "README.md").read_text(), re.MULTILINE)
    results = [run(finished, "-S", *command.split()) for command in commands]
    assert [status for status, _ in results] == [0, 0, 0, 0]
    assert [output.count("is done") for _, output in results] == [len(STAGES), 0, 1, 0]
    assert f" {len(CASES) + len(STAGES)} passed" in run(finished, "-m", "pytest")[1]


def test_the_steps_of_the_readme_work_in_order_with_nothing_installed(tmp_path):
    for part in ("linreg", "examples"):
        shutil.copytree(ROOT / part, tmp_path / part)
    steps = (ROOT / "README.md").read_text(encoding="utf-8").split("## Learn it")[1].split("##")[0]
    results = [run(tmp_path, "-S", *c.split()) for c in re.findall("`python3 (.*?)`", steps)]
    assert [status for status, _ in results] == [0, 0, 0, 1, 0]
    assert results[3][1].startswith("Next, write dot")


def test_the_command_that_linreg_prints_works_from_there(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["workbook", "my work"]) == 0
    command = shlex.split(capsys.readouterr().out.split("python3 ")[1])
    assert run(tmp_path, "-S", *command)[1].startswith("Next, write dot")


@pytest.mark.parametrize(
    "code, words",
    [
        ("raise NotImplementedError\n    return 1", "on line 3. Delete that line"),
        ("total = 0\n    raise NotImplementedError", "on line 4. Delete that line"),
        ("while u: total = 0", "a loop that never ends (line 3 of sums.py)"),
        ("for a in u:\n        u.append(a)", "a loop that never ends"),
        ("return 1\nwhile True:\n    x = 1", "a loop that never ends"),
    ],
)
def test_a_leftover_raise_and_an_endless_loop_are_pointed_out(folder, code, words):
    (folder / "core" / "sums.py").write_text(f'def dot(u, v):\n    "Words."\n    {code}\n')
    assert words in run(folder, "check.py")[1]


def test_right_answers_are_far_from_the_limit_on_steps(checks):
    cases = [(name, case) for name, check in checks.checks().items() for case in check["cases"]]
    steps = [checks.Trial(name, case["arguments"]).steps for name, case in cases]
    assert 1000 < max(steps) < checks.MAX_STEPS / 10


@pytest.mark.parametrize(
    "name, right, wrong, words",
    [
        ("variation.residual_df", "p - 1", "p", "is n - p in place"),
        ("variation.mean_square_error", "p - 1", "2", "is n - 2 in place"),
        ("robust.hc1", "p - 1", "1", "is n - 1 in place"),
        ("uncertainty.standard_error", "sqrt", "", "missing square root"),
        ("sums.correlation", "sqrt", "", "missing square root"),
        ("distributions.t_p_value", "df)", "df) / 2", "one-sided"),
        ("sums.S", "corrected_sum(", "(lambda raw, *_: raw)(", "raw sums"),
        ("two_predictors.fit_plane", "S(", "S.__globals__['dot'](", "raw sums"),
        ("two_predictors.fit_plane", "b1, b2]", "b2, b1]", "It differs in b1 and b2."),
        ("my_lm.coefficient_table", "return table", "return Matrix(table)", "gave:    Matrix("),
        ("my_lm.fit", "SSE, n, p", "SSE, n, p + 1", "in MSE.\nThe likely mistake is n - p - 2"),
        (
            "my_lm.coefficient_table",
            "t, df)",
            "t, df) / 2",
            "p-values.\nThe likely mistake is a one",
        ),
        ("my_lm.coefficient_table", "t, df)", "t, len(y) - 2)", "is n - 2 in place"),
        ("projection.hat_matrix", "X.T", "X", "do not fit: 5 by 2 @ 5 by 2"),
        ("matrix.Matrix.T", "self.columns()", "self.rows", "is 2 by 3, and should be 3 by 2"),
        ("matrix.identity", "i == j", "i == j > 0", "It differs in column 0."),
        ("sums.dot", "return ", "", "no `return`"),
        ("sums.dot", "sum(map(mul, u, v))", "u @ v", "For two lists, use dot."),
        ("two_predictors.unexplained_by_z", " ** 2", " ^ 2", "a power is written with **"),
        ("normal_equations.coefficients", "@", "*", "use @"),
        ("normal_equations.regress", "dot(y, y)", "dot(y, y) - sum(y) ** 2 / len(y)", "raw sum"),
        ("elimination.inverse", "Matrix(answers)", "Matrix(answers).T", "are swapped"),
        ("elimination.clear_below", "== 0", "is None", "A pivot is 0"),
        ("my_lm.fit", "[[1] * n] + ", "", "the column of ones"),
        ("my_lm.fit", "variation.mean_square_error(SSE, n, p)", "SSE", "SSE for MSE"),
        ("my_lm.coefficient_table", "uncertainty.standard_error(MSE, ", "MSE * (", "square root"),
        ("my_lm.coefficient_table", "t_p_value", "one_sided_p_value", "a one-sided p-value"),
    ],
)
def test_a_mistake_is_named(checks, name, right, wrong, words):
    install(checks, name, with_body(name, body_of(name).replace(right, wrong)))
    assert words in outcome(checks, name)


def test_a_mistake_that_matches_only_one_case_is_not_named(checks):
    name = "variation.residual_df"
    install(checks, name, with_body(name, "return n - 2 * p + 2"))  # n - p, when p is 2
    assert "It gave:    9" in outcome(checks, name) and "likely" not in outcome(checks, name)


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
        ("sums.dot", "return u[3]", "IndexError: list index out of range (line 2 of sums.py)"),
        ("sums.dot", "u.reverse(); return -51", "It left: [7, -3, 2], [5, 11, -4] It should"),
        ("matrix.Matrix.columns", "return zip(*self.rows)", "Make it a list"),
        ("sums.S", "return dot(u, 1)", "(line 2 of sums.py, which called line "),
        ("matrix.Matrix.T", "return self.columns()", "It should: give Matrix([[2, 3],"),
        ("elimination.eliminate", "pass", "change its arguments to [[2, 7], [0, 15.5]]"),
        ("sums.covariance", "return round(Sxz / (n - 1), 6)", "It gave: -0.155172 It"),
    ],
)
def test_a_failure_shows_the_call_and_both_answers(checks, name, body, words):
    install(checks, name, with_body(name, body))
    assert words in " ".join(outcome(checks, name).split())


def test_the_blame_goes_to_the_function_that_was_called(checks):
    install(checks, "sums.covariance", with_body("sums.covariance", "return Sxz / n"))
    waiting = outcome(checks, "sums.standard_deviation")
    assert "must wait for an earlier function.\ncovariance in core/sums.py is not" in waiting
    install(checks, "sums.S", with_body("sums.S", "return covariance(1, 2)"))
    assert "later function.\ncovariance in core/sums.py is not" in outcome(checks, "sums.S")


def test_a_syntax_error_is_located(finished):
    (finished / "core" / "sums.py").write_text("def mean(:\n")
    assert "(sums.py, line 1)" in run(finished, "check.py")[1]


def test_the_stages_give_the_lectures_figures_and_linregs():
    (equation, SSE), fit = races.run_matrices(), hills31()
    assert "6.8288 Climb" in equation and SSE == "SSE = 628.7"
    assert races.run_plane() == [equation] and races.run_slopes()[-1].endswith(equation)
    assert races.run_tests() == [
        f"R-squared = {fit.r_squared:.4f}, F = {fit.f_statistic:.1f}",
        "Climb: se = 1.1134, t = 6.133, p = 1.28e-06",
    ]
    assert f"AIC = {fit.aic:.1f}" in races.run_choice()[-1]
    robust = update(fit, robust="HC3")
    assert races.run_remedies() == [f"Climb: HC3 se = {robust.standard_errors['Climb']:.4f}"]


@pytest.mark.parametrize("one", ["1", "1.0"])
@pytest.mark.parametrize("seed", range(5))
def test_my_lm_refuses_collinear_data_and_a_perfect_fit_with_any_ones(checks, tmp_path, one, seed):
    install(checks, "my_lm.fit", with_body("my_lm.fit", body_of("my_lm.fit").replace("1", one)))
    data = random_data(seed)
    rows = zip(data["x"], data["z"], data["y"], strict=True)
    lines = [f"{x:.2f},{z:.2f},{round(x, 2) + 3 * round(z, 2) + 50:.2f},{y}" for x, z, y in rows]
    (tmp_path / "d.csv").write_text("\n".join(["x,z,w,y", *lines]))
    report = importlib.import_module("my_lm").report
    assert len(report(tmp_path / "d.csv", "y", ["x", "z"])) == 4
    for response, names in [("y", ["x", "z", "w"]), ("w", ["x", "z"])]:
        with pytest.raises(ValueError, match="combination of the others"):
            report(tmp_path / "d.csv", response, names)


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
    body = re.sub(r"^\((b, SSE, C)\) =", r"\1 =", body, flags=re.MULTILINE)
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
    "b, SSE, C = normal_equations.regress([(n * [1])] + predictors, y)",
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
