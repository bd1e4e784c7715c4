"""Printing, saving and joining results."""

import html
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from helpers import hills31, refusal

from linreg import (
    Code,
    Heading,
    Matrix,
    Table,
    anova,
    datasets,
    document,
    plot,
    read_csv,
    report,
    summary,
)
from linreg.render.document import Document

LONG = Table({"x": range(1001, 1101)}, notes=["A note."])
WIDE = Table({f"c{j}": [1001 + j] for j in range(100)})
EVERY = [str(x) for x in range(1001, 1101)]


def shown(text):
    return re.findall(r"\b1[01]\d\d\b", text)


@pytest.mark.parametrize("thing", [LONG, WIDE, document("Work", LONG)])
def test_printing_shows_the_ends_and_nothing_else_cuts(thing, tmp_path):
    for text in (str(thing), repr(thing), thing._repr_html_()):
        assert shown(text) == EVERY[:10] + EVERY[-10:] and "result.to_text()" in text
    whole = {"txt": thing.to_text(), "md": thing.to_markdown(), "html": thing.to_html()}
    for ending, text in whole.items():
        thing.save(tmp_path / f"a.{ending}")
        assert shown(text) == EVERY
        assert (tmp_path / f"a.{ending}").read_text(encoding="utf-8") == text + "\n"


def test_what_is_printed_whole():
    assert shown(str(LONG.head(70))) == EVERY[:70]
    assert shown(str(Document(LONG.blocks(most=80)))) == EVERY[:80]
    assert str(LONG).endswith("A note.")
    assert len(str(Table({"a": ["x" * 10**6]}))) < 2000


def test_rows_that_are_not_printed_are_not_written_out():
    class Unprintable:
        def __str__(self):
            raise AssertionError

    table = Table({"a": [1] * 50 + [Unprintable()] + [1] * 50}, row_names=range(101))
    assert "of 101 rows" in str(table)


@pytest.mark.parametrize(
    "table",
    [
        datasets.hills(),
        Table({"x": [0.1 + 0.2, None, -1e-300], "ok": [True, False, None]}, ["0", "1", "2"]),
        Table({'a "b", c': ['say "x", y', "one\ntwo", "é;", "é;"], "n": [1, 2, 3, 10**20]}),
        Table({"s": ["a b", "c d", "a b"]}),
        Table({"y": [1.5, 2.5]}, ["7", "3"]),
    ],
)
def test_csv_reads_back(table, tmp_path):
    table.save(tmp_path / "a.csv")
    again = read_csv(tmp_path / "a.csv")
    assert (again.to_dict(), again.row_names) == (table.to_dict(), table.row_names)


def test_csv_of_results():
    assert Table({"x": [Fraction(1, 4), math.nan]}).to_csv() == '"x"\n0.25\nNA'
    table = anova(hills31())
    assert table.to_csv().splitlines()[1].startswith(f'"Distance",1,{table["Sum Sq"][0]!r},')
    assert ".csv" in refusal(LONG.save, "a.xlsx")


def test_markdown_pictures_are_saved_beside_it(tmp_path):
    (tmp_path / "my (1)-1.svg").write_text("mine")
    for _ in range(2):
        report(hills31()).save(tmp_path / "my (1).md")
    assert sorted(p.name for p in tmp_path.iterdir()) == [
        "my (1)-1.svg",
        "my (1)-2.svg",
        "my (1).md",
    ]
    assert (tmp_path / "my (1)-1.svg").read_text() == "mine"
    text = (tmp_path / "my (1).md").read_text(encoding="utf-8")
    assert "](my%20%281%29-2.svg)" in text and "data:" not in text
    assert ElementTree.parse(tmp_path / "my (1)-2.svg").getroot().tag.endswith("svg")
    assert "](data:image/svg+xml;base64," in report(hills31()).to_markdown()


def test_a_failed_save_leaves_no_pictures(tmp_path):
    (tmp_path / "a.md").mkdir()
    assert "a.md" in refusal(report(hills31()).save, tmp_path / "a.md")
    assert [path.name for path in tmp_path.iterdir()] == ["a.md"]


def test_a_document_joins_its_parts_in_order():
    fit, table = hills31(), Table({"x": [111]})
    parts = [Heading("One"), "# a <b>\n\nNext", table, {"share": 1 / 3}, summary(fit)]
    page = document("Work", *parts, plot(fit, 2, title="Mine"), report(fit))
    table["x"][0] = 222
    expected = ["# Work\n", "## One", "\\# a &lt;b&gt;\n\nNext", "| 111 |", "| share | 0.333333 |"]
    expected += ["Coefficients:", "![Mine]", "\n## Regression of", "\n### Summary"]
    places = [page.to_markdown().index(text) for text in expected]
    assert places == sorted(places) and "<title>Work</title>" in page.to_html()


def test_a_document_refuses_what_it_cannot_show():
    assert "starts with its title" in refusal(document, hills31())
    assert "Part 2" in refusal(document, "Work", "text", 0.5)
    assert "Table(data)" in refusal(document, "Work", {"x": [1, 2]})
    assert "level" in refusal(Heading, "One", "><script>")


def test_code_is_kept_exactly():
    text = "\n  if a < b & c:  \n\n\tprint('</code></pre>$x$')\n````\n" + "long " * 40
    page = document("T", Code(text))
    assert str(page) == f"T\n=\n\n{text}"
    assert page.to_markdown() == f"# T\n\n`````\n{text}\n`````"
    for form in (page.to_html(), page._repr_html_()):
        assert html.unescape(re.search("<code>([^<]*)</code>", form)[1]) == text
    assert Code("a\x1b\r\nb\rc\n").lines == [r"a\x1b", r"b\rc"]


def test_text_keeps_its_indentation():
    page = document("T", "Steps:\n  - one\n\n\ttwo")
    assert str(page).endswith("Steps:\n  - one\n\n    two")
    assert page.to_markdown().endswith("&nbsp;&nbsp;\\- one\n\n" + "&nbsp;" * 4 + "two")
    assert 'pre-wrap">  - one<' in page.to_html()


def test_a_document_takes_a_matrix():
    page = document("T", Matrix([[1, Fraction(1, 3)], [-2.5, 4]]))
    assert str(page).split()[2:] == ["[,1]", "[,2]", "[1,]", "1", "1/3", "[2,]", "-2.5", "4"]
