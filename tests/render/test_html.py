"""Pages and notebooks."""

import re
from html.parser import HTMLParser

from helpers import hills31, nasty_fit

from linreg import (
    Matrix,
    anova,
    datasets,
    explain,
    lm,
    plot,
    report,
    summary,
)
from linreg.render.blocks import Equation, Grid
from linreg.render.document import Document
from linreg.render.math import symbol


def test_notebook_hooks():
    fit = hills31()
    for thing in (fit, anova(fit), summary(fit), explain(fit)):
        assert "<table>" in thing._repr_html_() and "<html" not in thing._repr_html_()
    assert plot(fit)._repr_svg_().startswith("<svg")
    assert r"1 & 2 \\ 3 & 4" in Matrix([[1, 2], [3, 4]])._repr_latex_()


# What linreg uses of the tags and attributes that JupyterLab keeps in an untrusted notebook.
KEPT = {"div", "p", "br", "h1", "h2", "h3", "span", "i", "sub", "sup", "figure", "figcaption"}
KEPT |= {"img", "table", "thead", "tbody", "tr", "th", "td", "class=", "style=", "src=", "alt="}


def test_a_notebook_gets_nothing_that_jupyter_would_strip():
    fit, used = nasty_fit(), set()

    def record(tag, attributes):
        used.update([tag], (f"{name}=" for name, _ in attributes))

    parser = HTMLParser()
    parser.handle_starttag = record
    for thing in (fit, anova(fit), report(fit), plot(fit)):
        parser.feed(thing._repr_html_())
    assert {"img", "table", "sub"} <= used <= KEPT


def test_fractions_read_rightly_in_a_notebook():
    page = explain(lm("y ~ x + z", datasets.tiny(), arithmetic="fraction"), "r_squared")
    text = re.sub("<.*?>", "", page._repr_html_())
    assert "= SSR / SST\n= 226 / 230\n= 113/115" in text
    assert "<mfrac>" in page.to_html()


def test_greek_letters():
    page = Document([Equation(symbol("sigma"), symbol("beta") + symbol("epsilon"))])
    for html in (page.to_html(), page._repr_html_()):
        assert re.findall("[σβε]", html) == list("σβε")
    assert re.findall(r"\\(sigma|beta|epsilon)\b", page.to_markdown()) == [
        "sigma",
        "beta",
        "epsilon",
    ]
    assert str(page).strip() == "sigma = beta + epsilon"


def test_a_wide_table_continues_below_with_its_labels():
    names = [f"a_long_name_of_column_{j:02}" for j in range(30)]
    page = Document([Grid(["", *names], [["label", *map(str, range(30))]], "Title")])
    text = page.to_html()
    assert re.findall(r"a_long\w+", text) == names
    assert re.findall(r"<td>(\d+)", text) == list(map(str, range(30)))
    assert text.count("<table>") == text.count(">label<") == 10
    assert page._repr_html_().count("<table>") == 1
    assert len(re.findall("bold[^>]*>Title<", text)) == 1
    assert page.to_markdown().startswith("**Title**\n")


def test_only_a_long_cell_wraps():
    text = Document([Grid(["", "a"], [["w" * 200, "1.5"]])]).to_html()
    assert re.findall('class="long">([^<]*)', text) == ["w" * 200]


def test_a_long_sum_is_written_once_and_can_break_before_each_term():
    page = Document([Equation(symbol("y"), sum([symbol("x")] * 40))])
    pieces = re.findall("<math.*?</math><wbr>", page.to_html())
    assert [re.sub("<.*?>", "", piece) for piece in pieces] == ["y", "=x", *["+x"] * 39]
    assert page.to_html().count(">x<") == 40
    assert page.to_markdown().startswith("```math\n")


def test_a_term_that_is_subtracted_keeps_its_brackets():
    x, y, z = map(symbol, "xyz")
    page = Document([Equation(y, x - (y + z))]).to_html()
    assert "y =x\N{MINUS SIGN}(y+z)" in re.sub("<.*?>", "", page)


def test_only_a_fraction_too_wide_for_paper_is_written_as_text_that_wraps():
    short, long = (sum([symbol("x")] * terms) / symbol("n") for terms in (3, 40))
    page = Document([Equation(symbol("y"), short, long)]).to_html()
    assert page.count("<mfrac>") == 1
    assert page.count("<i>x</i>") == 40


def test_a_report_names_a_math_font_and_never_wraps_inside_mathml():
    (rule,) = re.findall(r"^math \{[^}]*", report(hills31()).to_html(), re.MULTILINE)
    assert "STIX Two Math" in rule and "white-space: nowrap" in rule
