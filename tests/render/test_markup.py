"""Users' text stays text in every form."""

import re
from html.parser import HTMLParser

import pytest
from helpers import NASTY, RANDOM_4, nasty_fit, refusal

from linreg import (
    Table,
    diagnostics,
    document,
    lm,
    plot,
    report,
    summary,
)
from linreg.render.blocks import Equation
from linreg.render.document import Document
from linreg.render.math import name as math_name
from linreg.render.math import symbol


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


def in_every_form(text):
    fit = lm(f"y ~ `{text}` + g", RANDOM_4 | {text: RANDOM_4["x"], "g": [text, "z"] * 15})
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
