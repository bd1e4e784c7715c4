"""Set the core's docstrings, code and formulas as HTML.

`links` gives the place in the page of each function, such as "dot", and of each file, "sums.py".
"""

import ast
import doctest
import io
import keyword
import re
import textwrap
import tokenize
from html import escape
from itertools import takewhile
from typing import Any

from linreg.render.markup import GREEK, MATHML, MINUS, TIMES
from linreg.render.math import Math, Notation, number, write
from linreg.textbook.displays import read_display

Links = dict[str, str]
LETTERS = GREEK | {"pi": "\N{GREEK SMALL LETTER PI}"}
APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"
_TWO_VARIABLES = re.compile("[ij]{2}|[xyz]{2}")  # as in the subscripts of C_jj and Sxz

STYLE = """
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "DejaVu Math TeX Gyre", math; margin-block: .2em }
mfrac > * { math-depth: inherit; math-style: normal }
mfrac mfrac { margin-inline: .35em } /* so that the main bar is the longest */
msqrt > * { padding-top: .12em } /* so that the bar clears what is under it */
mtd { padding: .2em .45em; math-style: normal }
mtd mfrac { margin-inline: .12em }
.mean { border-top: 1px solid; padding-top: .12em }
.matrix { margin: .2em .15em; padding: .1em; border-inline: 1px solid; --tip: linear-gradient(
  to right, currentcolor .3em, #0000 .3em calc(100% - .3em), currentcolor 0) }
.matrix { background: var(--tip) top / 100% 1px no-repeat, var(--tip) bottom / 100% 1px no-repeat;
  print-color-adjust: exact; -webkit-print-color-adjust: exact }
.display { margin: 0 0 .8em; padding: .2em 0 .2em 1.2em; break-inside: avoid }
.equation { padding: .3em 0 }
.display table { margin: 0; border-collapse: collapse }
.steps td { padding: .3em 0; vertical-align: baseline }
.steps td:first-child { text-align: right; white-space: nowrap }
.steps tr:only-child td { display: inline; white-space: normal }
.reason { display: inline-block; margin-left: 1.5em; color: #59626b; font-size: .88em }
.data { font-size: .92em; font-variant-numeric: tabular-nums; border-block: 1px solid #687078 }
.data th, .data td { padding: .15em .7em; text-align: left; vertical-align: baseline }
.data th { font-weight: normal; vertical-align: bottom; border-bottom: 1px solid #c4cad1 }
.data .numbers { text-align: right }
.display, .equation { overflow: auto hidden } /* a shadow shows that there is more to scroll to */
@media screen {
  .display, .equation {
    background: linear-gradient(var(--ground) 0 0) right / 1em 100% no-repeat local,
      linear-gradient(to left, #0004, #0000) right 1px center / .8em calc(100% - 4px) no-repeat }
  .display { --ground: #fff } .equation { --ground: #fdf9ee }
}
@media screen and (max-width: 30rem) {
  math, .data { font-size: .88em }
  .display { padding-left: .3em }
  .data th, .data td { padding-inline: .4em }
}
"""


def _name(text: str) -> str:
    if _TWO_VARIABLES.fullmatch(text):
        return f"<mrow><mi>{text[0]}</mi><mi>{text[1]}</mi></mrow>"
    return f"<mi>{LETTERS.get(text, escape(text))}</mi>"


def _matrix(rows: Any) -> str:
    cells = ["".join(f"<mtd>{write(entry, _NOTATION)}</mtd>" for entry in row) for row in rows]
    return f'<mrow class="matrix"><mtable><mtr>{"</mtr><mtr>".join(cells)}</mtr></mtable></mrow>'


_NOTATION = Notation(
    leaves={
        **MATHML.leaves,
        "name": _name,
        "matrix": _matrix,
    },
    templates={
        **MATHML.templates,
        "beside": '<mrow>{}<mspace width="0.15em"></mspace>{}</mrow>',
        ",": "<mrow>{}<mo>,</mo>{}</mrow>",
        "negative": "<mrow><mo>" + MINUS + "</mo>{}</mrow>",
        "sum": '<mrow><mi mathvariant="normal">\N{GREEK CAPITAL LETTER SIGMA}</mi>{}</mrow>',
        "mean": '<mrow class="mean">{}</mrow>',
    },
    stacked=True,
)


def equation(left: Math, right: Math) -> str:
    """An equation as MathML."""
    return f'<div class="equation">{_side(left)}{_side(right, "=")}</div>'


def _side(node: Math, sign: str = "") -> str:
    """One side of an equation, after its sign. A narrow screen can break it before each term."""
    if node.kind in ("+", "-"):
        first, last = node.parts
        return _side(first, sign) + _math(write(Math(node.kind, number(""), last), _NOTATION))
    before = f'<mo lspace="0.28em" rspace="0.28em">{sign}</mo>' if sign else ""
    return _math(before + write(node, _NOTATION))


def _math(mathml: str) -> str:
    return f'<math displaystyle="true"><mrow>{mathml}</mrow></math><wbr>'


_ITEM = re.compile(r"(\d+\.|-) ")


def prose(text: str, links: Links) -> str:
    """A docstring as HTML: its paragraphs, lists, examples, tables and displayed equations."""
    lines, html = text.splitlines(), ""
    while lines:
        block = list(takewhile(str.strip, lines))
        if not block:
            block = lines[:1]
        elif marker := _ITEM.match(block[0]):
            block = [lines[0], *takewhile(lambda line: line[:1] in ("", " "), lines[1:])]
            item = prose("\n".join(line[marker.end() :] for line in block), links)
            tag = "ul" if marker[1] == "-" else "ol"
            start = html.removesuffix(f"</{tag}>") if html.endswith(f"</{tag}>") else None
            html = (start or f"{html}<{tag}>") + f"<li>{item}</li></{tag}>"
        elif block[0].startswith(">>>"):
            html += _example("\n".join(block), links)
        elif block[0].startswith(" "):
            table = _table(block, links) if is_table(block) else _steps(block, links)
            html += f'<div class="display">{table}</div>\n'
        else:
            html += f"<p>{inline(_unbroken(' '.join(block)), links)}</p>\n"
        lines = lines[len(block) :]
    return html


def is_table(lines: list[str]) -> bool:
    """Whether indented lines are a table of data: several lines, with no equation or matrix."""
    return len(lines) > 1 and not any(" = " in line or "[" in line for line in lines)


def _table(lines: list[str], links: Links) -> str:
    """A table of data. A short header lacks its first cells, and a short row its last."""
    header, *rows = [re.split(" {2,}", line.strip()) for line in lines]
    width = max(map(len, [header, *rows]))
    rows = [row + [""] * (width - len(row)) for row in rows]
    rows.insert(0, [""] * (width - len(header)) + header)
    numeric = [all(re.fullmatch(r"[-\d.e]*", row[j]) for row in rows[1:]) for j in range(width)]
    html = ""
    for i, row in enumerate(rows):
        tag = "td" if i else "th"
        html += "<tr>"
        for cell, is_numeric in zip(row, numeric, strict=True):
            kind = ' class="numbers"' if is_numeric else ""
            html += f"<{tag}{kind}>{inline(_unbroken(cell), links)}</{tag}>"
        html += "</tr>"
    return f'<table class="data">{html}</table>'


def _steps(lines: list[str], links: Links) -> str:
    """Equations, lined up at their first signs."""
    html = ""
    for left, rest, reason in read_display(lines):
        right = "".join(_side(side, sign) for sign, side in rest)
        right += f'<span class="reason">{inline(reason, links)}</span>' if reason else ""
        html += f"<tr><td>{_side(left) if left else ''}</td><td>{right}</td></tr>"
    return f'<table class="steps" role="presentation">{html}</table>'


_FORMULA = re.compile(
    r"""`[^`]+` | [^\s`]+ (?: (?:
        \ [-+*/=]\                                                  # an operator
        | (?:(?<=\b\w)|(?<=[\d)'])|(?<=SE))\ (?=\(|\w\d?\b|sigma|C_)  # symbols side by side
        | ,\ (?=\w+\))                                              # the comma of dot(u, v)
    ) [^\s`]+ )+""",
    re.VERBOSE,
)


def _unbroken(text: str) -> str:
    """Keep a line from ending inside a formula of up to 30 characters. Code keeps its spaces."""

    def joined(match: re.Match[str]) -> str:
        is_short = len(match[0]) <= 30 and not match[0].startswith("`")
        return match[0].replace(" ", "\N{NO-BREAK SPACE}") if is_short else match[0]

    return _FORMULA.sub(joined, text)


# Single letters that are not variables. "A" is the article only at the start of a sentence, and
# neither it nor "a" is one before a word such as "is". The core says "we", so "I" is the matrix.
_ENGLISH = r"""(?: \ba | (?:^|(?<=[.?:]\s)|(?<="))A )
        (?=\s[\w"`]) (?!\s(?:is|and|or|of|for|by|in|to|has|holds|times|becomes|multiplies)\s)
    | \bQ-Q\b | \bR\b(?!-squared|\^)"""
_PIECES = re.compile(
    rf"""`(?P<code>[^`]+)`
    | \^(?P<power>-?\w+|\((?:[^()]|\([^()]*\))*\))
    | (?P<prime>(?:(?<=\b[A-Za-z])|(?<=\)))'(?!s\b))
    | (?P<sign>(?<=\s)[-*](?=\s)|(?<![\w)'-])-(?=\w)|\bsqrt(?=\()|'[st]?)
    | {_ENGLISH}
    | (?P<word>\w+\.py\b|beta\sj\b|\w+)(?=(?P<called>\()?)
    | (?P<other>[&<>])""",
    re.VERBOSE,
)
_SUBSCRIPTED = re.compile(
    r"(beta|df|[abuvwxZ])(\d)|(beta|[bx])\s?([ijp])|([uy])([ij])|(Z)(df)|(S)([xyz]{2})|(e)([vwxy])"
    r"|(C)(p)|([ab])(m)|(C|Cr|SSE|MSE|b|t|se)_([a-z]+)"
)
_SIGNS = {"-": MINUS, "*": TIMES, "sqrt": "\N{SQUARE ROOT}"}


def inline(text: str, links: Links) -> str:
    """A line of prose, with variables in italics, and powers, subscripts, primes and links.

    A word is a function's name only if it has an underscore, is called, or is in backticks. So
    "the mean" and "an interval" are not links.
    """

    def piece(match: re.Match[str]) -> str:
        if code := match["code"]:
            return f"<code>{_link(code, links)}</code>"
        if power := match["power"]:
            return f"<sup>{inline(power[1:-1] if power[0] == '(' else power, links)}</sup>"
        if match["prime"]:
            return "\N{PRIME}"
        if not (word := match["word"]):
            return _SIGNS.get(match[0], escape(match[0], quote=False).replace("'", APOSTROPHE))
        if word in links and ("_" in word or "." in word or match["called"]):
            return _link(word, links)
        if parts := _SUBSCRIPTED.fullmatch(word):
            base, subscript = filter(None, parts.groups())
            return f"{_italic(base)}<sub>{_italic(subscript)}</sub>"
        return _italic(word)

    return _PIECES.sub(piece, text)


def _italic(word: str) -> str:
    """A word as it is, or in italics if it is one letter, Latin or Greek, or two variables."""
    letter = LETTERS.get(word, word)
    is_letter = len(letter) == 1 and letter.isalpha()
    return f"<i>{letter}</i>" if is_letter or _TWO_VARIABLES.fullmatch(word) else word


def _link(text: str, links: Links) -> str:
    return f'<a href="#{links[text]}">{escape(text)}</a>' if text in links else escape(text)


def listing(code: str, links: Links) -> str:
    return f'<pre class="code">{_lines(_highlighted(textwrap.dedent(code), links))}</pre>\n'


def _example(text: str, links: Links) -> str:
    lines = []
    for example in doctest.DocTestParser().get_examples(text):
        for i, line in enumerate(_highlighted(example.source, links)):
            lines.append(f'<span class="prompt">{"..." if i else "&gt;&gt;&gt;"} </span>{line}')
        lines += [f"<samp>{escape(line)}</samp>" for line in example.want.splitlines()]
    return f'<pre class="example">{_lines(lines)}</pre>\n'


def _lines(lines: list[str]) -> str:
    """Lines of code as HTML, each in its own box, so that a long one wraps with an indent."""
    html = ""
    for line in lines:
        text = re.sub("<.*?>", "", line)
        indent = len(text) - len(text.removeprefix("...").lstrip()) + 6
        html += f'<span class="line" style="--indent:{indent}ch">{line}\n</span>'
    return html


def _highlighted(code: str, links: Links) -> list[str]:
    """The lines of some code, in colour. The code's own variables are never links."""
    nodes = list(ast.walk(ast.parse(code + " pass" if code.endswith(":") else code)))
    own = {node.arg for node in nodes if isinstance(node, ast.arg | ast.keyword)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    lines = code.splitlines()
    html, done, before = [""] * len(lines), [0] * len(lines), ["", ""]
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        (row, start), (last_row, end), word = token.start, token.end, token.string
        if not word.strip() or row != last_row:
            continue
        kind = tokenize.tok_name[token.type].lower().replace("fstring_middle", "string")
        text = escape(lines[row - 1][start:end])
        if keyword.iskeyword(word) and kind == "name":
            text = f'<span class="keyword">{text}</span>'
        elif kind in ("comment", "string", "number"):
            text = f'<span class="{kind}">{text}</span>'
        elif word == "->":
            text = f'<span class="arrow">{text}</span>'
        elif before[-1] in ("def", "class"):
            text = f"<b>{text}</b>"
        elif before[-2:] == ["from", "."] and f"{word}.py" in links:
            text = f'<a href="#{links[f"{word}.py"]}">{text}</a>'
        elif word in links and word not in own and before[-1] != ".":
            text = _link(word, links)
        html[row - 1] += escape(lines[row - 1][done[row - 1] : start]) + text
        done[row - 1] = end
        before.append(word)
    return [html[i] + escape(line[done[i] :]) for i, line in enumerate(lines)]
