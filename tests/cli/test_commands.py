import io
import json
import os
import subprocess
import sys
import time

import pytest
from helpers import ROOT, hills31, python, random_data

import linreg
from linreg import public
from linreg.cli import main

HILLS = ["hills", "Time ~ Distance + Climb", "--subset", "Time < 100"]


def test_slide_28_with_nothing_installed(tmp_path):
    result = python("-S", "-m", "linreg", "fit", *HILLS, "--anova", cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert "Climb 1 844.8 844.8 37.620 1.28e-06 Residuals 28 628.7 22.5" in " ".join(
        result.stdout.split()
    )


def test_json_from_standard_input_with_options(tmp_path):
    (tmp_path / "new.csv").write_text("x\n10\n")
    options = ["--json", "--missing", "?", "--decimal", ",", "--predict", tmp_path / "new.csv"]
    text = "x;y\n1;1,000\n2;3\n3;2\n4;?\n"
    result = python("-m", "linreg", "fit", "-", "y ~ x + I(2*x)", *options, input=text)
    fit = json.loads(result.stdout)
    assert fit["coefficients"] == {"(Intercept)": 1, "x": 0.5, "I(2 * x)": None}
    assert (fit["n"], fit["predict"]["fit"], len(fit["notes"]), result.stderr) == (3, [6], 2, "")


def test_plot_takes_by(tmp_path):
    path = tmp_path / "by.svg"
    assert main(["plot", *HILLS, "--which", "lines", "--by", "Climb", "--output", str(path)]) == 0
    assert path.read_text().strip() == linreg.plot(hills31(), "lines", by="Climb").to_svg()


def test_the_other_commands(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for command in (["plot"], ["report"], ["explain", "--output", "a.md"]):
        assert main([*command, *HILLS]) == 0
    assert sorted(os.listdir()) == ["a.md", "plot.svg", "report.html"]
    assert (tmp_path / "plot.svg").read_text().strip() == linreg.plot(hills31()).to_svg()
    main(["subsets", *HILLS, "--best", "1"])
    main(["explain", "tiny", "y ~ x + z", "--fractions", "--about", "r_squared"])
    out = capsys.readouterr().out
    assert "first 1 of 3" in out and "113/115" in out


@pytest.mark.parametrize(
    "argv, word",
    [
        ([], "--help"),
        (["fit", "hills"], "FORMULA"),
        (["fit", "absent.csv", "y ~ x"], "absent.csv"),
        (["fit", "hills", "Time ~ Distnace"], "Distance"),
        (["fit", *HILLS, "--confint", "--level", "95"], "0.95"),
        (["fit", *HILLS, "--interval", "prediction"], "--predict"),
        (["fit", *HILLS, "--level", "0.9"], "--confint"),
        (["fit", *HILLS, "--skip", "0"], "built-in"),
        (["fit", *HILLS, "--subset", "Climb > 1"], "twice"),
        (["fit", "-", "y ~ x", "--predict", "-"], "only once"),
        (["plot", *HILLS, "--which", "pie"], "residuals"),
    ],
)
def test_a_refusal_is_one_message_and_status_2(argv, word, capsys):
    assert main(argv) == 2
    out, err = capsys.readouterr()
    assert out == "" and word in err and err.count("linreg: ") == 1


def test_the_data_file_is_never_the_output(tmp_path):
    data = tmp_path / "data.txt"
    data.write_text("x y\n1 2\n2 3\n3 5\n")
    assert main(["explain", str(data), "y ~ x", "--output", str(data)]) == 2
    with data.open() as file:
        result = python("-m", "linreg", "explain", "-", "y ~ x", "--output", data, stdin=file)
    assert "would be lost" in result.stderr
    assert data.read_text().startswith("x y")


def test_a_subset_may_start_with_a_minus_sign(capsys):
    assert main(["fit", "tiny", "y ~ x", "--subset", "-c(1,2)", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["n"] == 3


def test_help_and_version():
    assert python("-m", "linreg", "--version").stdout == f"linreg {linreg.__version__}\n"
    assert "--encoding" in python("-m", "linreg", "fit", "--help").stdout


def test_an_ascii_only_terminal(tmp_path):
    (tmp_path / "a.csv").write_text("y,größe\n1,2\n2,3\n4,3\n", encoding="utf-8")
    result = python(
        "-m", "linreg", "explain", tmp_path / "a.csv", "y ~ .", env={"PYTHONIOENCODING": "ascii"}
    )
    assert result.returncode == 0 and r"gr\xf6\xdfe" in result.stdout


def test_a_closed_pipe_and_ctrl_c_are_quiet(monkeypatch, capsys):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "linreg", "explain", *HILLS]
    result = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, cwd=ROOT)
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")

    def interrupted(*args, **kwargs):
        raise KeyboardInterrupt

    monkeypatch.setattr(linreg, "lm", interrupted)
    assert (main(["fit", *HILLS]), capsys.readouterr()) == (130, ("", ""))


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_goes_only_to_a_terminal(terminal, monkeypatch, capsys):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(public, "PATIENCE", 0)

    @public.public("Fitting")
    def work():
        for _ in range(1000 if terminal else 5):
            if not stream.getvalue():
                time.sleep(0.01)

    work()
    assert ("Fitting..." in stream.getvalue()) == terminal
    assert capsys.readouterr().out == ""


def test_a_fit_imports_only_what_it_needs():
    script = "import sys; from linreg.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    loaded = set(python("-S", "-c", script, "fit", *HILLS).stdout.split())
    assert "linreg.model.fit" in loaded
    assert not loaded & {"linreg.show.explain", "linreg.render.html", "json", "urllib"}


def test_describe(tmp_path, capsys):
    assert main(["describe", "hills", "--subset", "Time < 100", "--omit", "Scolty"]) == 0
    out = " ".join(capsys.readouterr().out.split())
    assert "30 rows and 5 columns" in out and "Correlations" in out and "Picture" not in out
    assert main(["describe", "hills", "--output", str(tmp_path / "hills.html")]) == 0
    assert (tmp_path / "hills.html").read_text(encoding="utf-8").count("<svg") == 5

    (tmp_path / "odd.csv").write_text("a,a,x,y,z\n1,2,3,$4,1\n2,3,5,$6,NA\n4,1,2,$1,NA\n")
    assert main(["describe", str(tmp_path / "odd.csv")]) == 0
    out = " ".join(capsys.readouterr().out.split())
    assert "Two columns" in out and "currency" in out and "Not shown: Fewer than two rows" in out


def test_a_sheet_and_its_key_in_two_commands(tmp_path, capsys):
    assert main(["exercise", "--seed", "7", "--kind", "anova"]) == 0
    sheet = capsys.readouterr().out
    key = tmp_path / "key.txt"
    assert main(["exercise", "--seed=7", "--kind=anova", "--solutions", "--output", str(key)]) == 0
    assert key.read_text().startswith(sheet) and "Answers" not in sheet
    assert main(["workbook", str(tmp_path / "book")]) == 0
    assert main(["workbook", str(tmp_path / "book")]) == 2


def test_the_book(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["book"]) == 0
    assert capsys.readouterr().out == "Saved book.html\n"
    assert "<math" in (tmp_path / "book.html").read_text(encoding="utf-8")
    assert main(["book", "--output", "book.pdf"]) == 2
    assert "End the name with .html" in capsys.readouterr().err


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--brief"], "in brief"),
        (["--against", "Time ~ Distance"], "= 37.6197"),
        (["--at", "Distance=8", "--at", "Climb = 2"], "= 67.2123"),
    ],
)
def test_the_questions_that_explain_answers(flags, words, capsys):
    assert main(["explain", *HILLS, *flags]) == 0
    assert words in capsys.readouterr().out


def test_predictions_are_never_cut_and_subsets_say_how_to_see_the_rest(tmp_path, capsys):
    linreg.Table(random_data(0, n=100)).save(tmp_path / "a.csv")
    path = str(tmp_path / "a.csv")
    assert main(["fit", path, "y ~ x", "--predict", path]) == 0
    assert "\n50 " in capsys.readouterr().out
    assert main(["subsets", path, "y ~ . + log(x) + sqrt(x)"]) == 0
    assert "add --best 127" in capsys.readouterr().out


def test_a_column_cannot_have_two_values_to_predict_at(capsys):
    assert main(["explain", "tiny", "y ~ x", "--at", "x=3", "--at", "x=4"]) == 2
    assert "twice" in capsys.readouterr().err


def test_answers_are_marked(tmp_path, capsys):
    sheet = ["exercise", "--seed", "7", "--kind", "anova"]
    mse = linreg.exercise(seed=7, kind="anova").answers["mse"]
    answers = ["--answer", f"mse={mse:.3g}", "--answer", "df_residual = 9", "--answer=reject=yes"]
    assert main([*sheet, *answers]) == 0
    out = capsys.readouterr().out
    assert "mse: right." in out and "reject: right." in out and "you used n - 1" in out
    assert main([*sheet, *answers, "--output", str(tmp_path / "marks.txt")]) == 0
    assert (tmp_path / "marks.txt").read_text() == out


def test_the_intercept_needs_no_brackets_and_a_blank_is_unanswered(capsys):
    b0 = linreg.exercise(kind="rows").answers["(Intercept)"]
    assert main(["exercise", "--kind=rows", "--answer", f"intercept={b0}", "--answer", "x="]) == 0
    assert capsys.readouterr().out.startswith("intercept: right.\nStill to answer: x, z,")


@pytest.mark.parametrize(
    "flags, word",
    [
        (["mse"], "mse=10.3"),
        (["mse=many"], "Give a number"),
        (["MSE=1"], "'mse'"),
        (["mse=1", "--answer", "mse=2"], "twice"),
        (["mse=1", "--solutions"], "only one"),
    ],
)
def test_answers_that_cannot_be_marked(flags, word, capsys):
    assert main(["exercise", "--kind", "anova", "--answer", *flags]) == 2
    assert word in capsys.readouterr().err
