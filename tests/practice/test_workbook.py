import shutil

import pytest
from helpers import ROOT, python, refusal

from linreg import workbook

CORE = ROOT / "linreg" / "core"


@pytest.fixture
def folder(tmp_path):
    workbook(tmp_path / "mine")
    return tmp_path / "mine"


def run_pytest(folder):
    """As a student would, with no linreg to import."""
    result = python("-B", "-m", "pytest", env={"PYTHONPATH": ""}, cwd=folder)
    return result.returncode, result.stdout


def copy_in(folder, *names):
    for name in names:
        shutil.copy(CORE / name, folder / "core" / name)


def test_it_names_the_next_function_in_reading_order(folder):
    status, output = run_pytest(folder)
    assert status == 1 and "Next, write dot in core/matrix.py (1 of" in output
    copy_in(folder, "matrix.py")
    assert "Next, write clear_entry in core/elimination.py" in run_pytest(folder)[1]


def test_a_wrong_answer_is_shown_beside_the_right_one(folder):
    path = folder / "core" / "matrix.py"
    path.write_text(path.read_text().replace("raise NotImplementedError", "return 31", 1))
    output = " ".join(run_pytest(folder)[1].replace("E  ", "").split())
    assert "dot in core/matrix.py" in output and "Expected: 32 Got: 31" in output


def test_the_real_files_pass_and_an_answer_that_only_fits_the_example_does_not(folder):
    copy_in(folder, *(path.name for path in CORE.glob("*.py")))
    assert run_pytest(folder)[0] == 0
    path = folder / "core" / "variation.py"
    path.write_text(path.read_text().replace("MSE = SSE / (n - p - 1)", "MSE = SSE / 2"))
    status, output = run_pytest(folder)
    assert status == 1 and "slide 23" in output


def test_no_example_needs_a_later_function(folder):
    """Filling in the files in order never leaves a student stuck."""
    script = """
import shutil, sys, test_workbook as checks
for function in checks.reading_order():
    file = function.split(".")[0] + ".py"
    shutil.copy(sys.argv[1] + "/" + file, "core/" + file)
    for module in [name for name in sys.modules if name.startswith("core")]:
        del sys.modules[module]
    checks.test_example(function)
print(function)
"""
    result = python("-B", "-c", script, CORE, env={"PYTHONPATH": ""}, cwd=folder)
    assert (result.stdout, result.stderr) == ("selection.short_aic\n", "")


def test_derivations_and_the_appendix_stay_and_the_answers_go(folder):
    variation = (folder / "core" / "variation.py").read_text()
    assert "Pythagoras" in variation and ">>> r_squared(" in variation
    assert "return" not in variation
    assert (folder / "core" / "tail_areas.py").read_text() == (CORE / "tail_areas.py").read_text()
    assert 'return f"Matrix(' in (folder / "core" / "matrix.py").read_text()


def test_a_folder_that_is_not_empty_is_refused(folder):
    (folder / "core" / "matrix.py").write_text("mine")
    assert "not an empty folder" in refusal(workbook, folder)
    assert "not an empty folder" in refusal(workbook, folder / "README.md")
    assert (folder / "core" / "matrix.py").read_text() == "mine"
