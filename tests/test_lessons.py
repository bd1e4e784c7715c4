import lesson
import pytest
from helpers import ROOT, downloaded, python

LESSONS = sorted((ROOT / "examples").glob("[0-9]*.py"))
EXPECTED = {
    "01": "[ 1  2  3 ]",
    "02": "F = 20.003",
    "03": "Without it, Litter is -29.0221",
    "04": "b1 + b3 = -0.03987",
    "05": "linreg:    Y = 1/8 X + 1/16 Z",
    "06": "hilolow = -57.",
    "07": "we have 63",
    "08": "through intake",
    "09": "z is aliased",
    "10": "no residual degrees of freedom",
    "11": "10,000 simulated fits",
    "12": "-1467.4896142298   14.6",
    "13": "159 of 159 figures match",
}


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_with_nothing_installed_or_downloaded(path, tmp_path):
    result = python("-S", path, env={"PYTHONPATH": "", "LINREG_DATA": str(tmp_path)}, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert EXPECTED[path.name[:2]] in result.stdout and "MISS" not in result.stdout
    for name in ("brains", "flowers"):
        if name in path.name:
            assert result.stdout.count("linreg download") == 1
            assert all(f["printed"] in result.stdout for f in lesson.FIGURES if f["data"] == name)


@pytest.mark.parametrize("name", ["03_brains", "04_flowers", "13_scoreboard"])
def test_with_the_rows(name):
    downloaded("brains")
    result = python(ROOT / "examples" / f"{name}.py")
    assert (result.returncode, result.stderr) == (0, "")
    assert "linreg download" not in result.stdout


def test_the_scoreboard_fails_on_a_miss():
    script = "import lesson; lesson.FIGURES[1]['printed'] = '83.05875219'\n"
    script += "import runpy; runpy.run_path('13_scoreboard.py')"
    result = python("-c", script, cwd=ROOT / "examples")
    assert result.returncode == 1 and "158 of 159" in result.stdout
