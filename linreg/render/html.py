"""Write a document as HTML, with MathML for the math. It has no scripts and loads nothing."""

import html
import re

from linreg.errors import printable
from linreg.render import math
from linreg.render.document import Block, Equation, Grid, Heading, Paragraph, Picture

STYLE = """
.linreg { line-height: 1.5; overflow-wrap: anywhere }
.linreg .wide { overflow-x: auto; margin: .8em 0; padding: .2em 0 }
.linreg table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: pre }
.linreg th, .linreg td { padding: .15em .6em; text-align: right }
.linreg tbody th { text-align: left; font-weight: normal }
.linreg thead { border-bottom: 1px solid #888 }
.linreg math { font-size: 1.1em; margin-left: 1em; width: max-content }
.linreg mtd { text-align: left; text-align: -webkit-left; padding: .25em .15em }
@media (max-width: 34em) { .linreg .wide { font-size: .72em } .linreg math { margin: 0 } }
.linreg figure { margin: 1em 0 }
.linreg svg { max-width: 100%; height: auto }
"""
PAGE_STYLE = """
:root { color-scheme: light dark }
body { font-family: system-ui, sans-serif; max-width: 54em; margin: 0 auto; padding: 0 1em 2em }
h1 { font-size: 1.5em } h2 { font-size: 1.2em; margin-top: 1.8em; border-bottom: 1px solid #888 }
"""


def escape(text: str) -> str:
    """A user's text, safe in HTML and SVG."""
    return html.escape(printable(text))


def _number(text: str) -> str:
    digits, _, power = text.replace("-", "\N{MINUS SIGN}").replace("+", "").partition("e")
    tens = f"<mo>\N{MIDDLE DOT}</mo><msup><mn>10</mn><mn>{power}</mn></msup>" if power else ""
    return f"<mrow><mn>{digits}</mn>{tens}</mrow>"


def _symbol(text: str) -> str:
    letters = re.findall(".", text.replace("sigma", "\N{GREEK SMALL LETTER SIGMA}"))
    tags = ("<mi>\N{PRIME}</mi>" if c == "'" else f"<mi>{c}</mi>" for c in letters)
    return f"<mrow>{''.join(tags)}</mrow>"


_NAME = '<mi mathvariant="normal">{}</mi>'
MATHML = math.Notation(
    leaves={"number": _number, "symbol": _symbol, "name": lambda t: _NAME.format(escape(t))},
    templates={
        "+": "<mrow>{}<mo>+</mo>{}</mrow>",
        "-": "<mrow>{}<mo>\N{MINUS SIGN}</mo>{}</mrow>",
        "*": "<mrow>{}<mo>\N{MULTIPLICATION SIGN}</mo>{}</mrow>",
        "/": "<mfrac>{}{}</mfrac>",
        "ratio": "<mfrac>{}{}</mfrac>",
        "beside": '<mrow>{}<mspace width="0.25em"></mspace>{}</mrow>',
        "^": "<msup>{}{}</msup>",
        "_": "<msub>{}{}</msub>",
        "sqrt": "<msqrt>{}</msqrt>",
        "call": "<mrow>{}<mrow><mo>(</mo>{}<mo>)</mo></mrow></mrow>",
        "()": "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
    },
    stacked=True,
)


def page(blocks: list[Block], title: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{PAGE_STYLE}</style>\n</head>\n"
        f"<body>\n{fragment(blocks)}\n</body>\n</html>"
    )


def fragment(blocks: list[Block]) -> str:
    """For a notebook's cell. The "ignore" classes stop it from reading $...$ in a name as math."""
    body = "\n".join(map(_block, blocks))
    classes = "linreg tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}"><style>{STYLE}</style>\n{body}\n</div>'


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<h{block.level}>{escape(block.text)}</h{block.level}>"
    if isinstance(block, Paragraph):
        return f"<p>{'<br>'.join(map(escape, block.lines))}</p>"
    if isinstance(block, Grid):
        head = "".join(f"<th>{escape(cell)}</th>" for cell in block.header)
        body = "\n".join(
            f"<tr><th>{escape(label)}</th>{''.join(f'<td>{escape(c)}</td>' for c in cells)}</tr>"
            for label, *cells in block.rows
        )
        title = f"<p>{escape(block.title)}</p>" if block.title else ""
        table = f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table>"
        return f'{title}<div class="wide">{table}</div>'
    if isinstance(block, Equation):
        left = math.write(block.left, MATHML)
        rows = "".join(
            f"<mtr><mtd>{'' if i else left}</mtd><mtd><mo>=</mo></mtd>"
            f"<mtd>{math.write(step, MATHML)}</mtd></mtr>"
            for i, step in enumerate(block.steps)
        )
        return f'<div class="wide"><math><mtable displaystyle="true">{rows}</mtable></math></div>'
    assert isinstance(block, Picture)
    return f"<figure>{block.svg}<figcaption>{escape(block.caption)}</figcaption></figure>"
