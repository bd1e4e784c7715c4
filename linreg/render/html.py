"""Write a document as HTML, for a page or for a notebook. It has no scripts and loads nothing.

A page has a style sheet, MathML and SVG. Jupyter strips all three from a notebook that someone
else has run, so a notebook gets none of them: its formulas are plain HTML, and its pictures images.

Paper cannot scroll. So a page continues a wide table below, and wraps long cells and equations.
"""

import html
from collections.abc import Iterator, Sequence

from linreg.render import markup, terminal
from linreg.render.blocks import Block, Code, Equation, Grid, Heading, Paragraph, Picture
from linreg.render.markup import MATH_STYLE, MATHML, PLAIN_HTML, data_link, escape
from linreg.render.math import Math, write

STYLE = """
:root { color-scheme: light dark }
body { font-family: system-ui, sans-serif; max-width: 54em; margin: 0 auto; padding: 0 1em 2em }
body { line-height: 1.5; overflow-wrap: anywhere }
h1 { font-size: 1.5em }
h2 { font-size: 1.2em; margin-top: 1.8em; border-bottom: 1px solid #888 }
h3 { font-size: 1.05em }
.wide { margin: .8em 0; padding: .2em 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: .9em }
th, td { padding: .15em .6em; text-align: right; white-space: pre }
tbody th { text-align: left; font-weight: normal }
@media screen { th:first-child { position: sticky; left: 0; background: Canvas } } /* row labels */
.long { white-space: pre-wrap; min-width: 12em }
thead { border-bottom: 1px solid #888 }
.step:has(mfrac) { padding-block: .2em }
@media (max-width: 34em) {
  .wide { font-size: .8em }
  th:first-child { box-shadow: inset -1px 0 #888 } /* the edge that numbers slide under */
}
figure { margin: 1em 0; break-inside: avoid }
svg { max-width: 100%; height: auto; vertical-align: top }
pre { border-left: 3px solid #888; padding-left: .8em; tab-size: 4 }
@media print {
  body { font-size: 10.5pt }
  .wide, pre { font-size: 8.5pt }
  .wide { overflow-x: visible !important }
  table { font-family: monospace; font-size: 1em } /* so that a count of characters is a width */
  svg:not(:only-of-type) { max-width: 49% } /* two panels to a row */
  h1, h2, h3, h4, h5, h6, .title { break-after: avoid }
  tr, .step { break-inside: avoid }
}
"""

# In characters: how much of a table, or of one term of a formula, fits across A4 or letter paper.
TABLE_ROOM, TERM_ROOM = 96, 70
LONG_CELL = 24  # a longer cell may wrap. A shorter one, such as a number, never does.

# In a notebook, each cell of a table must carry its own style.
_LABEL_STYLE = ' style="text-align:left;white-space:pre"'
_VALUE_STYLE = ' style="text-align:right;white-space:pre;padding-left:1em"'

# An equation's two sides line up at their first lines. What wraps in a step is indented.
_SIDE = '<div style="display:inline-table">'
_STEP = '<div class="step" style="padding-left:2em;text-indent:-2em">'

# These classes stop a page's or a notebook's MathJax from reading $...$ in a name as math.
_START = '<div class="linreg tex2jax_ignore mathjax_ignore">'


def page(blocks: list[Block], title: str) -> str:
    """A whole HTML page of these blocks."""
    body = "\n".join(_block(block, on_page=True) for block in blocks)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{MATH_STYLE}{STYLE}</style>\n</head>\n"
        f"<body>\n{_START}\n{body}\n</div>\n</body>\n</html>"
    )


def notebook(blocks: list[Block]) -> str:
    """These blocks as HTML for a notebook's cell."""
    body = "\n".join(_block(block, on_page=False) for block in blocks)
    return f"{_START}\n{body}\n</div>"


def _block(block: Block, on_page: bool) -> str:
    """One block as HTML, for a page or else for a notebook."""
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        return "<p>" + "<br>\n".join(map(_line, block.lines)) + "</p>"
    if isinstance(block, Code):
        text = html.escape("\n".join(block.lines))
        return f'<pre style="white-space:pre-wrap"><code>{text}</code></pre>'
    if isinstance(block, Grid):
        return _grid(block, on_page)
    if isinstance(block, Equation):
        return _equation(block, on_page)
    assert isinstance(block, Picture)
    return _figure(block, on_page)


def _line(text: str) -> str:
    """One line of a paragraph, with any indentation kept."""
    if text.startswith(" "):
        return f'<span style="white-space:pre-wrap">{escape(text)}</span>'
    return escape(text)


def _grid(grid: Grid, on_page: bool) -> str:
    """A grid's title, and then its table. A page may need several tables."""
    style = 'class="title" style="font-weight:bold;margin-bottom:0"'
    title = f"<p {style}>{escape(grid.title)}</p>\n" if grid.title else ""
    rows = [grid.header, *grid.rows]
    if on_page:
        return title + "\n".join(map(_table, _split_for_paper(rows)))
    return title + _table(rows, _LABEL_STYLE, _VALUE_STYLE)


def _split_for_paper(rows: list[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    """Yield a table's rows in several parts that each fit on paper, and each have the labels."""
    widths = [max(map(terminal.screen_width, column)) for column in zip(*rows, strict=True)]
    widths = [min(width, TABLE_ROOM // 3) for width in widths]  # the rest of a long cell can wrap
    for columns in terminal.share_columns(widths, TABLE_ROOM):
        yield [[row[j] for j in [0, *columns]] for row in rows]  # 0 is the labels


def _table(rows: list[Sequence[str]], label_style: str = "", value_style: str = "") -> str:
    """A table of these rows. The first is its header."""
    head = " ".join(_cell("th", cell, value_style) for cell in rows[0])
    body = "\n".join(_row(row, label_style, value_style) for row in rows[1:])
    return _scrolling(f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>")


def _row(row: Sequence[str], label_style: str, value_style: str) -> str:
    label = _cell("th", row[0], label_style)
    cells = " ".join(_cell("td", value, value_style) for value in row[1:])
    return f"<tr>{label} {cells}</tr>"


def _cell(tag: str, text: str, style: str) -> str:
    kind = ' class="long"' if terminal.screen_width(text) > LONG_CELL else ""
    return f"<{tag}{kind}{style}>{escape(text)}</{tag}>"


def _equation(equation: Equation, on_page: bool) -> str:
    """An equation, with its steps stacked beside its left side, or below it if they need room."""
    left = _side(equation.left, "", on_page)
    steps = "\n".join(f"{_STEP}{_side(step, '=', on_page)}</div>" for step in equation.steps)
    return _scrolling(f"{_SIDE}{left}</div> {_SIDE}{steps}</div>")


def _side(side: Math, sign: str, on_page: bool) -> str:
    """One side of an equation, after its sign. It is MathML if that can be shown and will fit.

    A line cannot break inside a term of MathML. In plain HTML, it can break at any space.
    """
    terms = (write(term, terminal.PLAIN) for term in markup.terms(side))
    if on_page and max(map(terminal.screen_width, terms)) <= TERM_ROOM:
        return markup.mathml_side(side, MATHML, sign)
    return f"{sign} {write(side, PLAIN_HTML)}"


def _figure(picture: Picture, on_page: bool) -> str:
    """A picture and its caption. A page gets its panels as SVG, and a notebook gets one image."""
    caption = escape(picture.caption)
    if on_page:
        content = "\n".join(picture.panels)
    else:
        content = f'<img src="{data_link(picture.svg)}" alt="{caption}" style="max-width:100%">'
    below = "" if picture.titled else f"<figcaption>{caption}</figcaption>"
    return f"<figure>{content}{below}</figure>"


def _scrolling(content: str) -> str:
    """The content in a box that scrolls sideways, so that it cannot stretch the page."""
    return f'<div class="wide" style="overflow-x:auto">{content}</div>'
