import re
import runpy

import lesson
import pytest
from helpers import ROOT, close, downloaded, python

from linreg import datasets, lm

LESSONS = sorted((ROOT / "examples").glob("[0-9]*.py"))
EXPECTED = {
    "01": "b1 2.0000 se 0.7454 t 2.683 p 0.1153",
    "02": "F = 20.003 and t^2 = 20.003",
    "03": "That is: -29.022067 (the lecture has -29.022067)",
    "04": "b1 + b3 = -0.03987",
    "05": "linreg: Y = 1/8 X + 1/16 Z",
    "06": "hilolow = -57.",
    "07": "we have 63",
    "08": "through intake",
    "09": "z is aliased",
    "10": "averages over 400 draws",
    "11": "10,000 simulated fits",
    "12": "Filip decimal 14.",
    "13": "154 of 159 figures match as printed, and 5 differ",
    "14": "= 0.000117",
    "15": "Bens of Jura",
}


def output(path, tmp_path):
    result = python("-S", path, env={"PYTHONPATH": "", "LINREG_DATA": str(tmp_path)}, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_runs_with_nothing_installed_or_downloaded(path, tmp_path):
    text = output(path, tmp_path)
    assert EXPECTED[path.name[:2]] in " ".join(text.split()) and "MISS" not in text
    assert re.findall("(?m)^(?:Question|Conclusion|Try this)$", text) == [
        "Question",
        "Conclusion",
        "Try this",
    ]
    assert "linreg.core" in path.read_text(encoding="utf-8") or "by hand" in text.lower()
    for name in ("brains", "flowers"):
        if name in path.name:
            assert text.count("linreg download") == 1
            assert all(f["printed"] in text for f in lesson.FIGURES if f["data"] == name)


def test_the_one_page_regression_agrees_with_lm():
    page, fit = runpy.run_path(LESSONS[0]), lm("y ~ x + z", datasets.tiny())
    assert page["b"] == close(list(fit.coefficients.values()))
    assert [page["SSE"], page["SST"], page["F"]] == close([fit.sse, fit.sst, fit.f_statistic])
    assert [page["se"], page["t"]] == close([fit.standard_errors["z"], fit.t_values["z"]])


def test_adjusted_r_squared_averages_zero_on_noise(tmp_path):
    rows = re.findall(r"(?m)^ +\d+ +(\S+) +(\S+) +(\S+) +\S+$", output(LESSONS[9], tmp_path))
    assert len(rows) == 6
    for r_squared, expected, adjusted in rows:
        assert float(r_squared) == close(float(expected), abs=0.025) and abs(float(adjusted)) < 0.1


def test_r_squared_by_hand_from_the_mammals_rows():
    downloaded("brains")
    assert "R-squared = 0.8100 and adjusted = 0.8038" in python(LESSONS[2]).stdout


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
    assert result.returncode == 1 and "153 of 159" in result.stdout
