"""The book is one page, whose links lead somewhere and whose text is set as it was meant."""

import html
import re

import pytest
from helpers import ROOT, refusal

import linreg
from linreg.practice.exercises.exercise import KINDS
from linreg.textbook.book import PRACTICE
from linreg.textbook.chapters import read_core
from linreg.textbook.figures import FIGURES
from linreg.textbook.typesetting import inline, listing, prose

BOOK = linreg.book()
PAGE = BOOK.to_html()
IDS = re.findall(r' id="(.*?)"', PAGE)
LINKS = {name: name for name in ("mean", "interval", "dot", "fall_in_sse", "sums.py")}


def test_it_is_small_and_each_link_leads_to_one_place_in_it():
    assert len(PAGE.encode()) < 4_000_000
    assert len(IDS) == len(set(IDS))
    assert set(re.findall(r'(?:href|src)="(.*?)"', PAGE)) <= {f"#{place}" for place in IDS}


def test_each_figure_follows_its_place():
    assert FIGURES.keys() <= set(IDS)
    assert PAGE.count("<figure") == len(FIGURES)
    after = PAGE.split('id="descent.sse"')[1].split("</section>")[1]
    assert after.lstrip().startswith("<figure")


def test_each_lesson_and_exercise_exists():
    for file, (lesson, kind) in PRACTICE.items():
        assert (ROOT / "examples" / f"{lesson}.py").exists() and kind in (None, *KINDS)
        assert f"{lesson}.py" in PAGE.split(f'<article id="{file}"')[1].split("</article>")[0]
    assert "stage 3" in PAGE.split('<article id="influence"')[1].split("</article>")[0]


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
        ("sigma^2 C_jj", "σ<sup>2</sup> C<sub>jj</sub>"),
        ("(X'X)^-1 beta0", "(X′X)<sup>−1</sup> β<sub>0</sub>"),
        ("x's part adds up, in 13-15", "x&rsquo;s part adds up, in 13-15"),
        ("a^((df + 1) / 2) < 1", "a<sup>(df + 1) / 2</sup> &lt; 1"),
        ("the mean of an interval", "the mean of an interval"),
        ("dot(u, v)", '<a href="#dot">dot</a>(u, v)'),
        ("in sums.py.", 'in <a href="#sums.py">sums.py</a>.'),
        ("see fall_in_sse", 'see <a href="#fall_in_sse">fall_in_sse</a>'),
    ],
)
def test_prose(typed, shown):
    assert inline(typed, LINKS) == shown


def test_a_variable_in_code_is_not_a_link():
    shown = listing("def f(mean):\n    return dot(mean, x.interval)", LINKS)
    assert re.findall('href="#(.*?)"', shown) == ["dot"]


def test_a_list_holds_its_displays():
    shown = re.sub("\n", "", prose("1. One\n   more\n\n       x = y\n\n   so\n2. Two\n\nEnd", {}))
    assert shown == (
        '<ol><li><p>One more</p><p class="display">x = y</p><p>so</p></li>'
        "<li><p>Two</p></li></ol><p>End</p>"
    )
