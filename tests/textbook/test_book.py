"""The book is one page, whose links lead somewhere and whose text is set as it was meant."""

import html
import re
import shlex

import pytest
from helpers import ROOT, python, refusal

import linreg
from linreg.cli import main
from linreg.practice.exercises.exercise import KINDS
from linreg.practice.workbook.stages import STAGES
from linreg.textbook.book import EXERCISES, LESSONS
from linreg.textbook.chapters import read_core
from linreg.textbook.figures import FIGURES
from linreg.textbook.typesetting import inline, listing, prose

BOOK = linreg.book()
PAGE = BOOK.to_html()
IDS = re.findall(r' id="(.*?)"', PAGE)
CHAPTERS = read_core()[1]
ARTICLES = dict(re.findall(r'<article id="(\w+)">(.*?)</article>', PAGE, re.DOTALL))
COMMANDS = set(re.findall("<kbd>(.*?)</kbd>", PAGE))
LINKS = {name: name for name in ("mean", "interval", "dot", "fall_in_sse", "sums.py")}


def test_it_is_small_and_each_link_leads_to_one_place_in_it():
    assert len(PAGE.encode()) < 4_000_000
    assert len(IDS) == len(set(IDS))
    assert set(re.findall(r'(?:href|src)="(.*?)"', PAGE)) <= {f"#{place}" for place in IDS}


def words(markup):
    return " ".join(html.unescape(re.sub("<.*?>", "", markup)).split())


def commands(start):
    return sorted(command for command in COMMANDS if command.startswith(start))


def test_each_figure_follows_its_place():
    assert FIGURES.keys() <= set(IDS)
    for place, figure in FIGURES.items():
        before, _ = PAGE.split(figure().html())
        assert re.findall(r' id="(.*?)"', before)[-1] == place
    before_the_plane = PAGE.split('id="opening"')[1].split('<div class="stills">')[0]
    assert "plane" in words(before_the_plane.split("<p>")[-1])


def test_the_contents_list_each_chapter_under_its_part():
    contents = re.search("<nav.*</nav>", PAGE, re.DOTALL)[0]
    listed = [
        (file, part.split("</b>")[0])
        for part in contents.split("<b>")[1:]
        for file in re.findall('href="#(.*?)"', part)
    ]
    assert listed == [(chapter.file, chapter.part) for chapter in CHAPTERS]
    assert "1 The data and the model" in words(contents)
    assert "Appendix A Any kind of number" in words(contents.replace("</b>", " "))


def test_there_is_no_list_of_files_and_no_import_beside_the_text():
    assert "tail_areas.py" not in words(PAGE.split("<nav")[0])
    for code in re.findall('<pre class="code">(.*?)</pre>', PAGE, re.DOTALL):
        assert "import" not in words(code).split()
    assert "x = [1, 2, 3, 4, 5]" in words(ARTICLES["data"])


@pytest.mark.parametrize("file", [c.file for c in CHAPTERS if c.part != "Appendix"])
def test_a_chapter_closes_with_each_answer_hidden_under_its_question(file):
    review = ARTICLES[file].split('<section class="review"')[1]
    assert "<section" not in review and 'class="code"' not in review
    assert "what to remember" not in review and "<h3>Remember</h3><ul>" in review
    marks = re.findall(r"Question \d|Answer \d|</?details.*?>", review)
    assert marks == [
        *["Question 1", "<details>", "Answer 1", "</details>"],
        *["Question 2", "<details>", "Answer 2", "</details>"],
    ]


def test_an_answer_keeps_its_example():
    first, second = map(words, re.findall("</summary>(.*?)</details>", ARTICLES["data"], re.DOTALL))
    assert first == "It is 15 minutes. >>> 1 + 2 * 4 + 3 * 2 15"
    assert second.startswith("No. The intercept")


def test_each_command_is_of_a_kind_that_is_tested():
    kinds = ("python3 -m linreg ", "python3 examples/", "python3 my_regression/check.py ")
    assert {command for command in COMMANDS if not command.startswith(kinds)} == {"--solutions"}
    assert LESSONS.keys() | EXERCISES.keys() <= ARTICLES.keys()
    assert sorted(kind for kinds in EXERCISES.values() for kind in kinds) == sorted(KINDS)


@pytest.mark.parametrize("command", commands("python3 -m linreg exercise"))
def test_each_exercise_runs(command, capsys):
    arguments = shlex.split(command)[3:]
    assert main(arguments) == 0
    sheet = capsys.readouterr().out
    assert main([*arguments, "--solutions"]) == 0
    assert sheet.startswith("Exercise") and len(capsys.readouterr().out) > len(sheet)


def test_each_lesson_is_one_that_the_lessons_tests_run():
    named = {ROOT / command.split()[1] for command in commands("python3 examples/")}
    assert named and named <= set((ROOT / "examples").glob("[0-9]*.py"))


def test_the_workbook_is_made_once_and_each_stage_checks_its_chapters(tmp_path, monkeypatch):
    (make,) = commands("python3 -m linreg workbook")
    assert PAGE.count(make) == 1
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(make)[3:]) == 0
    assert len(commands("python3 my_regression/")) == len(STAGES) - 1  # my_lm is no chapter
    for command in commands("python3 my_regression/"):
        run = python("-S", *shlex.split(command)[1:], env={"PYTHONPATH": ""})
        stage = int(command.split("_")[-1])
        assert "Next, write" in run.stderr and f"(stage {stage}, 1 of" in run.stderr, run.stderr
        named = {file for file, article in ARTICLES.items() if f"{command}<" in article}
        assert named == {part.split(".")[0] for part in STAGES[stage - 1].parts} - {"my_lm"}


def test_the_code_is_shown_letter_for_letter():
    for chapter in read_core()[1]:
        for section in chapter.sections:
            shown = html.unescape(re.sub("<.*?>", "", listing(section.code, LINKS)))
            assert shown.split() == section.code.split()


def test_saving(tmp_path):
    path = tmp_path / "book.html"
    assert len(str(linreg.book(path))) < 100
    assert path.read_text(encoding="utf-8") == PAGE + "\n"
    assert ".html" in refusal(BOOK.save, tmp_path / "book.md")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("sigma^2 C_jj", "<i>σ</i><sup>2</sup> <i>C</i><sub><i>jj</i></sub>"),
        ("(X'X)^-1 beta0", "(<i>X</i>′<i>X</i>)<sup>−1</sup> <i>β</i><sub>0</sub>"),
        ("x's part adds up, in 13-15", "<i>x</i>\u2019s part adds up, in 13-15"),
        ("a^((df + 1) / 2) < 1", "<i>a</i><sup>(df + 1) / 2</sup> &lt; 1"),
        ("(am, bm)", "(<i>a</i><sub><i>m</i></sub>, <i>b</i><sub><i>m</i></sub>)"),
        ("the mean of an interval", "the mean of an interval"),
        ("dot(u, v)", '<a href="#dot">dot</a>(<i>u</i>, <i>v</i>)'),
        ("in sums.py.", 'in <a href="#sums.py">sums.py</a>.'),
        ("see fall_in_sse", 'see <a href="#fall_in_sse">fall_in_sse</a>'),
    ],
)
def test_prose(typed, shown):
    assert inline(typed, LINKS).replace("\N{NO-BREAK SPACE}", " ") == shown


def test_a_caption_is_set_as_the_text_is():
    assert "<figcaption>With <i>b</i><sub>2</sub> held at 0" in PAGE


def test_a_wrapped_line_of_an_example_hangs_to_the_right_of_its_start():
    shown = prose(">>> for i in x:\n...     print(i)", {})
    assert re.findall(r"--indent:(\d+)ch", shown) == ["6", "14"]


def test_two_variables_in_a_displayed_subscript_are_two_letters():
    assert "<mi>x</mi><mi>z</mi>" in prose("    Sxz = 8", {})


def test_an_arrow_is_kept_whole():
    assert '<span class="rarrow">-&gt;</span>' in listing("def f() -> int:", {})


def test_a_variable_in_code_is_not_a_link():
    shown = listing("def f(mean):\n    return dot(mean, x.interval)", LINKS)
    assert re.findall('href="#(.*?)"', shown) == ["dot"]


def test_a_list_holds_its_displays():
    shown = re.sub("\n", "", prose("1. One\n   more\n\n       x = y\n\n   so\n2. Two\n\nEnd", {}))
    display = prose("    x = y", {}).strip()
    assert "<math" in display
    assert (
        shown == f"<ol><li><p>One more</p>{display}<p>so</p></li><li><p>Two</p></li></ol><p>End</p>"
    )
