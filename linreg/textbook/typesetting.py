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

from linreg.render.markup import GREEK, MATHML, MINUS, TIMES
from linreg.render.math import Math, Notation, write

Links = dict[str, str]
STYLE = ""
LETTERS = GREEK | {"pi": "\N{GREEK SMALL LETTER PI}"}

_NOTATION = Notation(
    leaves={**MATHML.leaves, "name": lambda text: f"<mi>{LETTERS.get(text, escape(text))}</mi>"},
    templates={
        **MATHML.templates,
        "beside": '<mrow>{}<mspace width="0.15em"></mspace>{}</mrow>',
        ",": "<mrow>{}<mo>,</mo>{}</mrow>",
        "sum": '<mrow><mi mathvariant="normal">\N{GREEK CAPITAL LETTER SIGMA}</mi>{}</mrow>',
        "mean": '<mrow class="mean">{}</mrow>',
    },
    stacked=True,
)


def equation(left: Math, right: Math) -> str:
    """An equation as MathML, in two pieces, so that a narrow screen can break it."""
    sides = write(left, _NOTATION), "<mo>=</mo>" + write(right, _NOTATION)
    pieces = "".join(f'<math displaystyle="true"><mrow>{side}</mrow></math>' for side in sides)
    return f'<div class="equation">{pieces}</div>'


_ITEM = re.compile(r"(\d+\.|-) ")


def prose(text: str, links: Links) -> str:
    """A docstring as HTML: its paragraphs, lists, examples and indented formulas."""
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
            html += _display(textwrap.dedent("\n".join(block)).splitlines(), links)
        else:
            html += f"<p>{inline(_unbroken(' '.join(block)), links)}</p>\n"
        lines = lines[len(block) :]
    return html


def _unbroken(text: str) -> str:
    """Keep a line from ending inside a short bracket, or beside the / of a fraction."""
    return re.sub(r"\([^()]{1,16}\)| / ", lambda m: m[0].replace(" ", "\N{NO-BREAK SPACE}"), text)


def _display(lines: list[str], links: Links) -> str:
    """Indented lines as HTML: one formula, steps that begin with =, or columns as typed."""
    if len(lines) == 1:
        spaced = re.sub(r" {3,}", "\N{EM SPACE}\N{EM SPACE}", lines[0])
        return f'<p class="display">{inline(_unbroken(spaced), links)}</p>\n'
    if " = " in lines[0] and all(line.lstrip().startswith("= ") for line in lines[1:]):
        rows = []
        for line in lines:
            left, _, rest = line.partition(" = ")
            right, _, reason = rest.partition("   ")
            rows.append([inline(cell.strip(), links) for cell in (left, "=", right, reason)])
        return _rows("steps", rows)

    def cell(match: re.Match[str]) -> str:
        return f'<span style="width:{len(match[0])}ch">{inline(match[0], links)}</span>'

    table = re.sub(r"\S+( \S+)*", cell, "\n".join(lines))
    return f'<pre class="aligned">{table}</pre>\n'


def _rows(kind: str, rows: list[list[str]]) -> str:
    body = "".join("<tr><td>" + "</td><td>".join(row) + "</td></tr>" for row in rows)
    return f'<table class="{kind}">{body}</table>\n'


_PIECES = re.compile(
    r"""`(?P<code>[^`]+)`
    | \^(?P<power>-?\w+|\((?:[^()]|\([^()]*\))*\))
    | (?P<prime>(?:(?<=\b[A-Za-z])|(?<=\)))'(?!s\b))
    | (?P<sign>(?<=\s)[-*](?=\s)|(?<![\w)'-])-(?=\w)|\bsqrt(?=\()|')
    | (?P<word>\w+\.py\b|beta\ j\b|\w+)(?=(?P<called>\()?)
    | (?P<other>[&<>])""",
    re.VERBOSE,
)
_SUBSCRIPTED = re.compile(
    r"(beta|df|[abuvxZ])(\d)|(beta|[bx]) ?([ijp])|([uy])([ij])|(Z)(df)|(S)([xyz]{2})|(e)([xy])"
    r"|(C)(p)|(C|Cr|SSE|MSE|b|t|se)_([a-z]+)"
)
_SIGNS = {"-": MINUS, "*": TIMES, "sqrt": "\N{SQUARE ROOT}", "'": "&rsquo;"}


def inline(text: str, links: Links) -> str:
    """A line of prose, with Greek letters, powers, subscripts, primes and links.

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
            return _SIGNS.get(match[0], escape(match[0]))
        if word in links and ("_" in word or "." in word or match["called"]):
            return _link(word, links)
        if parts := _SUBSCRIPTED.fullmatch(word):
            base, subscript = filter(None, parts.groups())
            return f"{LETTERS.get(base, base)}<sub>{subscript}</sub>"
        return _SPELLED.get(word) or LETTERS.get(word, word)

    return _PIECES.sub(piece, text)


_SPELLED = {"aCa": "a\N{PRIME}Ca"}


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
        indent = len(line) - len(line.lstrip()) + 6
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
