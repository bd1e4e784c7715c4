"""The core stands alone, and it is the code that runs."""

import ast
import re
import shutil

import pytest
from helpers import ROOT, python

import linreg
from linreg import datasets, subset
from linreg.core import data
from linreg.core.sums import dot
from linreg.core.weights import weighted

CORE = sorted((ROOT / "linreg" / "core").glob("*.py"))
REFERENCE = (ROOT / "linreg" / "README.md").read_text(encoding="utf-8")
TEN_PLACES = re.findall(
    r"\| ([^|]+) \| \[(\w+\.py)\]\(core/\w+\.py\), `\w+` \| `(.+)` \|", REFERENCE
)

NAMES = "SumsOfProducts, datasets, explain, lm, two_predictors"
FIT = 'lm("y ~ x + z", datasets.tiny())'
WHAT_USERS_GET = {
    "SSE": f"{FIT}.sse",
    "X'X": f"{FIT}.coefficients",
    "X'y": f"{FIT}.coefficients",
    "b": f"{FIT}.coefficients",
    "b1, with two predictors": "two_predictors(*datasets.tiny().to_dict().values()).coefficients",
    "the estimate of sigma^2": f"{FIT}.sigma",
    "a standard error": f"{FIT}.standard_errors",
    "t": f"{FIT}.t_values",
    "R-squared": f"{FIT}.r_squared",
    "F": f"{FIT}.f_statistic",
}
CHANGES = {
    "X'X": ("dot(u, v)", "2 * dot(u, v)"),
    "X'y": ("dot(u, y)", "dot(u, y) // 2"),
    "b": ("@ Xty", "@ [entry / 2 for entry in Xty]"),
}


def run(folder, expression):
    script = f"from linreg import {NAMES}; print({expression})"
    result = python("-S", "-B", "-c", script, env={"PYTHONPATH": ""}, cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout


def unchanged(expression):
    return f"{eval(expression, {name: getattr(linreg, name) for name in linreg.__all__})}\n"


@pytest.fixture
def folder(compiled_copy, tmp_path):
    return shutil.copytree(compiled_copy, tmp_path / "copy")


def change(folder, file, old, new):
    path = folder / "linreg" / "core" / file
    source = path.read_text(encoding="utf-8")
    assert source.count(f"    {old}\n") == 1
    path.write_text(source.replace(f"    {old}\n", f"    {new}\n"), encoding="utf-8")


def test_the_doctests_pass_with_the_folder_copied_out_alone(tmp_path):
    shutil.copytree(ROOT / "linreg" / "core", tmp_path / "alone")
    script = f"""
import doctest, importlib
names = {[path.stem for path in CORE]}
results = [doctest.testmod(importlib.import_module("alone." + name)) for name in names]
print(sum(failed for failed, _ in results), sum(tried for _, tried in results) > 80)
"""
    result = python("-S", "-c", script, env={"PYTHONPATH": ""}, cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("0 True\n", "")


@pytest.mark.parametrize("path", CORE, ids=lambda path: path.stem)
def test_it_is_plain_and_every_function_has_an_example(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    allowed = {"math", "operator", "fractions", "typing", "collections.abc"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            assert {alias.name for alias in node.names} <= allowed
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 1 or node.module in allowed
        elif isinstance(node, ast.Module | ast.ClassDef):
            for function in (child for child in node.body if isinstance(child, ast.FunctionDef)):
                assert ">>>" in ast.get_docstring(function), function.name
                assert set(map(ast.unparse, function.decorator_list)) <= {"property"}


def test_the_manual_lists_the_ten_places():
    assert [what for what, _, _ in TEN_PLACES] == list(WHAT_USERS_GET)


@pytest.mark.parametrize("what, file, line", TEN_PLACES, ids=WHAT_USERS_GET)
def test_changing_the_lectures_line_changes_what_users_get(what, file, line, folder):
    changed = line.replace(*CHANGES[what]) if what in CHANGES else f"{line} / 2"
    change(folder, file, line, changed)
    assert run(folder, WHAT_USERS_GET[what]) != unchanged(WHAT_USERS_GET[what])


def test_an_unchanged_copy_gives_what_users_get(compiled_copy):
    everything = f"[{', '.join(WHAT_USERS_GET.values())}]"
    assert run(compiled_copy, everything) == unchanged(everything)


def test_explain_writes_the_cores_formula(folder):
    change(folder, "variation.py", "return SSR / SST", "return SST / SSR")
    assert "R^2 = SST / SSR" in run(folder, f'explain({FIT}, "r_squared")')


@pytest.mark.parametrize(
    "file, line",
    [
        ("elimination.py", "pivot = rows[k][k]"),
        ("matrix.py", "if not isinstance(other, Matrix):"),
    ],
)
def test_lm_cannot_run_without_the_matrix_and_the_elimination(file, line, folder):
    change(folder, file, line, line.replace("rows[k][k]", "missing").replace("Matrix", "missing"))
    with pytest.raises(AssertionError, match="'missing' is not defined"):
        run(folder, FIT)


@pytest.mark.parametrize("function", [dot, weighted])
def test_lists_of_unequal_length_are_refused(function):
    for u, v in ([1, 2], [3]), ([1], [2, 3]):
        with pytest.raises(ValueError):
            function(u, v)


@pytest.mark.parametrize("rows, columns", [(5, 2), (1200, 30)])
def test_editing_dot_changes_a_fit_of_any_size(rows, columns, folder):
    change(folder, "sums.py", "return sum(map(mul, u, v))", "return 2 * sum(map(mul, u, v))")
    X = f"[[(i * i + 1) ** (j + 1) % 1009 for j in range({columns})] for i in range({rows})]"
    corner = f"SumsOfProducts.from_data(dict(enumerate(zip(*{X})))).products[0][0]"
    assert int(run(folder, corner)) == 2 * int(unchanged(corner))


def test_the_cores_tables_are_the_data_sets():
    hills = subset(datasets.hills(), "Time < 100")
    columns = [hills[name] for name in ("Race", "Distance", "Climb", "Time")]
    assert [data.race, data.distance, data.climb, data.time] == columns
    assert datasets.tiny().to_dict() == {"x": data.x, "z": data.z, "y": data.y}
