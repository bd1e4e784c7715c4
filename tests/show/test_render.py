import os
import re
from html.parser import HTMLParser

import pytest
from drawn import svg_texts
from helpers import hills31, random_data, refusal
from lesson import sums

from linreg import (
    Matrix,
    Table,
    anova,
    datasets,
    diagnostics,
    document,
    explain,
    lm,
    plot,
    report,
    simulate,
    summary,
)
from linreg.render.axes import ticks
from linreg.render.blocks import Equation
from linreg.render.document import Document
from linreg.render.math import name as math_name
from linreg.render.math import symbol

KINDS = ["diagnostics", "lines", "plane", "added-variable", "triangle", "contours", "simulation"]
KINDS += ["t-test", "f-test", "cooks", "studentized", "hat-values", "partial-residual"]
NASTY = "<script>&$x$|*a*[b](c)\\input{d}%_\x1b[2J"
D = random_data(4)


def nasty_fit():
    data = {"id": [f"{NASTY}{i}" for i in range(30)], NASTY: D["x"], "g": [NASTY, "b"] * 15}
    return lm(f"y ~ `{NASTY}` * g + z", D | data)


def test_markup_stays_text():
    page, tags = report(nasty_fit()), set()
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.feed(page.to_html() + nasty_fit()._repr_html_() + diagnostics(nasty_fit())._repr_html_())
    assert {"math", "svg", "table"} <= tags and not {"script", "link", "src", "href"} & tags
    assert "&lt;script&gt;&amp;$x$" in page.to_html()
    markdown = page.to_markdown()
    assert r"&lt;script&gt;&amp;<span>\$</span>x<span>\$</span>\|\*a\*\[b\](c)\\input" in markdown
    assert r"\backslash \text{input}\{\text{d}\}\%\_" in markdown
    assert not re.search(r"<script|(?<!\\)\\input|(?<!\\)\$x", markdown)
    for text in (str(page), markdown, page.to_html(), refusal(lm, "y ~ q", {NASTY: [1], "y": [1]})):
        assert "\x1b" not in text


@pytest.mark.parametrize("kind", KINDS)
def test_each_picture_is_well_formed(kind):
    scaled = lm("I(y * 1e150) ~ I(x * 1e-140) + I(w + 1760000000)", D)
    for fit in (hills31(), nasty_fit(), scaled, hills31(arithmetic="fraction")):
        figure = plot(fit, kind)
        assert len(svg_texts(figure)) > 4
        coordinates = re.findall(
            r"[ML](\S+) ([-\d.naif]+)", " ".join(re.findall(' d="(.*?)"', figure.to_svg()))
        )
        assert all(0 <= float(x) <= 420 and 0 <= float(y) <= 400 for x, y in coordinates)


def test_pictures_say_what_they_show():
    assert "Cairn Table" in svg_texts(plot(hills31(), 1))  # the largest positive residual
    assert {"hilo = high", "hilo = low"} <= {
        *svg_texts(plot(hills31("Time ~ Distance + hilo"), "lines"))
    }
    assert "slope 6.829" in svg_texts(plot(hills31(), "added-variable", about="Climb"))
    assert "chi-squared, 28 df" in svg_texts(plot(simulate(hills31(), 50)))
    mixed = lm("y ~ x + factor(g)", D | {"g": ["1", "2", "3+"] * 10})
    assert "factor(g) = 3+" in svg_texts(plot(mixed, "lines"))
    assert "triangle" in refusal(plot, hills31(), "pie")
    assert "rows" in refusal(plot, lm("Brain ~ Body", sums("brains")))
    assert "F test" in refusal(plot, hills31("Time ~ 1"), "f-test")


def test_many_rows_are_thinned_but_keep_their_extremes():
    data = {key: random_data(1, n=20_000)[key] for key in "xy"}
    data["y"][12_345] += 40
    figure = plot(lm("y ~ x", data))
    texts = svg_texts(figure)
    assert len(figure.to_svg()) < 1_000_000 and texts.count("12346") == 4
    assert sum(text.startswith("Thinned") for text in texts if text) == 4


def test_ticks_are_round():
    assert [label for _, label in ticks(1759999990.5, 1760000011)][:2] == [
        "1759999995",
        "1760000000",
    ]
    assert [label for _, label in ticks(-1e-150, 2.1e-150, most=4)] == [
        "-1e-150",
        "0",
        "1e-150",
        "2e-150",
    ]


def test_wide_tables_fold_within_100_columns_and_lose_nothing():
    name = "w" * 150
    text = str(summary(lm(f"y ~ {name} + x", D | {name: D["z"]})))
    assert max(map(len, text.splitlines())) <= 100 and text.count("w") >= 300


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


def test_saving_chooses_by_extension(tmp_path):
    page = explain(hills31())
    for name, content in (
        ("a.txt", str(page)),
        ("a.md", page.to_markdown()),
        ("a.HTML", page.to_html()),
    ):
        page.save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == content + "\n"
    assert ".html" in refusal(page.save, tmp_path / "a.pdf")
    assert ".svg" in refusal(plot(hills31()).save, tmp_path / "a.png")
    assert "folder" in refusal(page.save, tmp_path / "absent" / "a.md")


def test_a_failed_save_harms_nothing(tmp_path, monkeypatch):
    def full_disk(*args):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.md").write_text("mine")
    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space" in refusal(summary(hills31()).save, tmp_path / "a.md")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def in_every_form(text):
    fit = lm(f"y ~ `{text}` + g", D | {text: D["x"], "g": [text, "z"] * 15})
    forms = [plot(fit, 2, title=text).to_svg()]
    for page in (document("T", text), document(text), Table({"a": [text]}), summary(fit)):
        forms += [page.to_text(), page.to_markdown(), page.to_html()]
    return [*forms, Document([Equation(math_name(text), symbol("b"))]).to_markdown()]


@pytest.mark.parametrize("mark", "\xa0\u202f\u3000\u200c\u200d\u200f\xad\u2060", ids=ascii)
def test_pasted_text_is_kept_as_it_is(mark):
    assert all(f"5{mark}kg" in form for form in in_every_form(f"5{mark}kg"))
    page = document("T", f"{mark}indented{mark}")
    for form in (page.to_text(), page.to_markdown(), page.to_html()):
        assert f"{mark}indented{mark}" in form


@pytest.mark.parametrize("mark", "\x07\x1b\x9b\u202e\u2066\ud800\uffff", ids=ascii)
def test_text_gives_no_orders(mark):
    assert not any(mark in form for form in in_every_form(f"5{mark}kg"))


def test_a_joiner_takes_no_room_and_a_message_shows_it():
    lines = Table({"g": ["a\u200cb", "cd"], "y": [1, 2]}, ["1", "2"]).to_text().splitlines()
    assert len(lines[1]) - 1 == len(lines[2])
    assert r"'a\u200cb'" in refusal(lm, "y ~ q", {"a\u200cb": [1], "y": [1]})
