"""Whatever a message advises must work. Each test takes its next step from the message."""

import json
import re
import shlex

import pytest
from helpers import close, parsed, refusal

from linreg import datasets, lm
from linreg.cli import main

X, Y = [1.9, 2.6, 2.8, 4.3, 6.8], [10.9, 12.4, 14.2, 17.9, 24.4]
PAIRS = "".join(f"{x},{y}\n" for x, y in zip(X, Y, strict=True))
NAMED = "".join(f"{name},{row}\n" for name, row in zip("abcde", PAIRS.split(), strict=True))


@pytest.mark.parametrize(
    "text, advice",
    [
        ("id,x,y\n" + NAMED + "Grand total,18.4,79.8\n", r"\((--omit .*?)\)"),
        ("id,x,y\nAll of it,18.4,79.8\n" + NAMED, r"\((--omit .*?)\)"),
        ("id,x,y\n" + NAMED + ",18.4,79.8\n,3.68,15.96\n", r"\((--omit .*?)\)"),
        ("x,y\n" + PAIRS + "\n18.4,79.8\n3.68,15.96\n1.94,5.41\n", r"\((--omit .*?)\)"),
        (",x,y\n" + NAMED + "a,18.4,79.8\n", r'\((--subset ".*?")\)'),
        ("x,y\ncm,kg\n" + PAIRS, r"\((--omit .*?)\)"),
        ("x,y\n" + NAMED, r"\((--row-names)\)"),
        ("x,y\n" + PAIRS.replace("\n", ",7\n"), r"\((--no-row-names)\)"),
        ("x,y\n1,2\n3,4\n\nx,y\n" + PAIRS, r"\((--skip \d+)\)"),
        ("x,y,z\n1,2,3\n3,4,5\n\nTrial 2\nx,y\n" + PAIRS, r"\((--skip \d+)\)"),
    ],
)
def test_a_suggested_flag_gives_the_clean_fit(text, advice, tmp_path, capsys):
    (tmp_path / "a.csv").write_text(text)
    command = ["fit", str(tmp_path / "a.csv"), "y ~ x", "--json"]
    assert main(command) == 2
    flags = shlex.split(re.search(advice, capsys.readouterr().err)[1])
    assert main(command + flags) == 0
    assert json.loads(capsys.readouterr().out)["sse"] == close(lm("y ~ x", {"x": X, "y": Y}).sse)


def test_a_row_like_a_total_can_be_kept():
    text = "id,x,y\n" + NAMED + "f,18.4,79.8\n"
    assert "keep_totals=True" in refusal(lm, "y ~ x", parsed(text))
    assert lm("y ~ x", parsed(text, keep_totals=True)).n == 6


def test_a_file_with_no_header_or_the_wrong_one():
    assert "header=False (--no-header) or names= (--names a,b) and skip=1" in refusal(
        parsed, "Trial\n" + PAIRS
    )
    assert parsed("Trial\n" + PAIRS, header=False, skip=1).to_dict() == {"V1": X, "V2": Y}
    assert "skip=1" in refusal(parsed, "a,b\n" + PAIRS, names="x,y")
    assert parsed("a,b\n" + PAIRS, names="x,y", skip=1).to_dict() == {"x": X, "y": Y}


@pytest.mark.parametrize("cells", [["1", "2", "3+"], ["male", "MALE", "female"]])
def test_the_suggested_factor_can_be_pasted(cells):
    data = {"kids at home": cells * 2, "y": [*Y, 3]}
    term = re.search(r"factor\(.*?\)", refusal(lm, "y ~ `kids at home`", data))[0]
    assert lm(f"y ~ {term}", data).rank == 3


def test_both_readings_of_a_baseline_are_offered():
    data = {"g": [3, 4, 5] * 2, "y": [*Y, 3]}
    refs = re.findall(r'ref = "\d"', refusal(lm, "y ~ relevel(factor(g), ref=3)", data))
    fits = [lm(f"y ~ relevel(factor(g), {ref})", data) for ref in refs]
    assert [[name[-1] for name in fit.names[1:]] for fit in fits] == [["4", "5"], ["3", "4"]]


def rewritten(message):
    return re.search("Write: (.*)", message)[1]


@pytest.mark.parametrize(
    "theirs, ours",
    [
        ("d$Time ~ d$Climb", "Time ~ Climb"),
        ("Time ~ d['Climb']", "Time ~ Climb"),
        ("np.log(Time) ~ C(hilo)", "log(Time) ~ factor(hilo)"),
        ('Time ~ Q("Climb") + np.power(Climb, 2)', "Time ~ Climb + I(Climb^2)"),
        ("Time ~ C(hilo, Treatment(reference='low'))", "Time ~ relevel(factor(hilo), ref='low')"),
    ],
)
def test_a_formula_in_another_dialect(theirs, ours):
    hills = datasets.hills()
    advised = rewritten(refusal(lm, theirs, hills))
    assert lm(advised, hills).coefficients == lm(ours, hills).coefficients


@pytest.mark.parametrize(
    "theirs, ours",
    [
        ("Time > 30 and Climb < 3", "Time > 30 & Climb < 3"),
        ("Time > 90 or not Climb > 1", "Time > 90 | Climb <= 1"),
        ("not (Time > 50) && Race != 'Ben Rha'", "Time <= 50 & Race != 'Ben Rha'"),
        ("~(Time > 50)", "Time <= 50"),
        ("hilo in ['low']", "hilo == 'low'"),
        ("Distance not in (3, 6)", "Distance != 3 & Distance != 6"),
    ],
)
def test_a_subset_in_another_dialect(theirs, ours):
    hills = datasets.hills()
    advised = rewritten(refusal(lm, "Time ~ 1", hills, subset=theirs))
    assert lm("Time ~ 1", hills, subset=advised).sse == lm("Time ~ 1", hills, subset=ours).sse
