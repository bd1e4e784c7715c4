"""Set the core's docstrings, code and formulas as HTML.

`links` gives the place in the page of each function, such as "dot", and of each file, "sums.py".

A formula is held as a Math tree: x + 1 has the kind "+", and the parts x and 1. `write` turns it
into MathML, which is HTML's notation for formulas.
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

from linreg.render.markup import GREEK, MATH_STYLE, MATHML, MINUS, TIMES, mathml_side
from linreg.render.math import Math, Notation, write
from linreg.textbook.displays import read_display
from linreg.textbook.formulas import SUBSCRIPTED

Links = dict[str, str]
LETTERS = GREEK | {"pi": "\N{GREEK SMALL LETTER PI}"}
APOSTROPHE = "\N{RIGHT SINGLE QUOTATION MARK}"
_TWO_VARIABLES = re.compile("[ij]{2}|[xyz]{2}")  # as in the subscripts of C_jj and Sxz

STYLE = MATH_STYLE
STYLE += """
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
  pre { font-size: 11.5px }
  math, .data { font-size: .88em }
  .display { padding-left: .3em }
  .data th, .data td { padding-inline: .4em }
}
"""


def _name(text: str) -> str:
    """A variable's name as MathML. A pair such as the jj of C_jj is two variables."""
    if _TWO_VARIABLES.fullmatch(text):
        return f"<mrow><mi>{text[0]}</mi><mi>{text[1]}</mi></mrow>"
    return f"<mi>{LETTERS.get(text, escape(text))}</mi>"


def _matrix(rows: Any) -> str:
    """Rows of Math trees as a MathML table. STYLE draws the brackets around it."""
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
    sides = mathml_side(left, _NOTATION) + mathml_side(right, _NOTATION, "=")
    return f'<div class="equation">{sides}</div>'


_ITEM = re.compile(r"(\d+\.|-) ")  # how an item of a list starts: "1. " or "- "


def prose(text: str, links: Links) -> str:
    """A docstring as HTML: its paragraphs, lists, examples, tables and displayed equations."""
    lines, html = text.splitlines(), ""
    while lines:
        block = list(takewhile(str.strip, lines))  # the lines up to the next empty one
        if not block:  # skip an empty line
            block = lines[:1]
        elif marker := _ITEM.match(block[0]):
            # An item of a list runs on through any empty or indented lines.
            block = [lines[0], *takewhile(lambda line: line[:1] in ("", " "), lines[1:])]
            item = prose("\n".join(line[marker.end() :] for line in block), links)
            tag = "ul" if marker[1] == "-" else "ol"
            html += f"<{tag}><li>{item}</li></{tag}>"
            html = html.replace(f"</{tag}><{tag}>", "")  # join it to a list just above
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
    """Data as an HTML table. A short header lacks its first cells, a short row its last."""
    header, *rows = [re.split(" {2,}", line.strip()) for line in lines]  # at two spaces or more
    width = max(map(len, [header, *rows]))
    header = [""] * (width - len(header)) + header
    rows = [row + [""] * (width - len(row)) for row in rows]
    numeric = [all(re.fullmatch(r"[-\d.e]*", row[j]) for row in rows) for j in range(width)]
    html = ""
    for i, row in enumerate([header, *rows]):
        tag = "th" if i == 0 else "td"
        html += "<tr>"
        for cell, is_numeric in zip(row, numeric, strict=True):
            kind = ' class="numbers"' if is_numeric else ""
            html += f"<{tag}{kind}>{inline(_unbroken(cell), links)}</{tag}>"
        html += "</tr>"
    return f'<table class="data">{html}</table>'


def _steps(lines: list[str], links: Links) -> str:
    """Equations as an HTML table, lined up at their first "=", each with any reason beside it."""
    html = ""
    for left, rest, reason in read_display(lines):
        right = "".join(mathml_side(side, _NOTATION, sign) for sign, side in rest)
        right += f'<span class="reason">{inline(reason, links)}</span>' if reason else ""
        html += f"<tr><td>{mathml_side(left, _NOTATION) if left else ''}</td><td>{right}</td></tr>"
    return f'<table class="steps" role="presentation">{html}</table>'


# Code in backticks, or a formula: words that are joined in any of these three ways, as in "x + z",
# "b1 x" and "dot(u, v)".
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


# Single letters that are not variables: the article "a" or "A", the Qs of Q-Q, and the language R.
# "A" is the article only at the start of a sentence, and neither it nor "a" is one before a word
# such as "is". The core says "we", so "I" is always a variable.
_ENGLISH = r"""(?: \ba | (?:^|(?<=[.?:]\s)|(?<="))A )  # a, or an A that starts a sentence,
        (?=\s[\w"`]) (?!\s(?:is|and|or|of|for|by|in|to|has|holds|times|becomes|multiplies)\s)
    | \bQ-Q\b | \bR\b(?!-squared|\^)"""
# The pieces of a line that `inline` looks at, one kind to a line. The first kind that fits wins.
_PIECES = re.compile(
    rf"""`(?P<code>[^`]+)`                                      # `dot`
    | \^(?P<power>-?\w+|\((?:[^()]|\([^()]*\))*\))              # ^2, ^-1 or ^(n - 1)
    | (?P<prime>(?:(?<=\b[A-Za-z])|(?<=\)))'(?!s\b))            # the ' of X'y, but not of x's
    | (?<=\s)[-*](?=\s) | (?<![\w)'-])-(?=\w) | \bsqrt(?=\()    # the sign in x - y, -1 or sqrt(x)
    | {_ENGLISH}                                                # the a of "a line"
    | (?P<word>\w+\.py\b|\w+)(?=(?P<called>\()?)                # sums.py, beta, or the f of f(x)
    | '[st]? | [&<>]""",  # the 's of x's, the 't of don't, or a character that HTML must escape
    re.VERBOSE,
)
_SIGNS = {"-": MINUS, "*": TIMES, "sqrt": "\N{SQUARE ROOT}"}


def inline(text: str, links: Links) -> str:
    """A line of prose as HTML, with variables in italics, and powers, subscripts and links.

    >>> inline("the slope b1 of x^2", {})
    'the slope <i>b</i><sub>1</sub> of <i>x</i><sup>2</sup>'
    """
    return _PIECES.sub(lambda piece: _piece_as_html(piece, links), text)


def _piece_as_html(piece: re.Match[str], links: Links) -> str:
    """One match of _PIECES as HTML. Of code, power, prime and word, at most one has matched."""
    if code := piece["code"]:
        return f"<code>{_link(code, links)}</code>"
    if power := piece["power"]:
        # Once it is raised, a power needs no brackets around it.
        return f"<sup>{inline(power.removeprefix('(').removesuffix(')'), links)}</sup>"
    if piece["prime"]:
        return "\N{PRIME}"
    if word := piece["word"]:
        return _word_as_html(word, links, is_called=bool(piece["called"]))
    # What is left is a sign, which has a symbol of its own, or plain text.
    return _SIGNS.get(piece[0]) or escape(piece[0], quote=False).replace("'", APOSTROPHE)


def _word_as_html(word: str, links: Links, is_called: bool) -> str:
    """A word as a link, as a variable with any subscript, or as it is.

    A link needs an underscore, a dot or a call, as in mean(x). So "the mean" is not one.
    """
    if word in links and ("_" in word or "." in word or is_called):
        return _link(word, links)
    if parts := SUBSCRIPTED.fullmatch(word):
        base, subscript = [group for group in parts.groups() if group]
        return f"{_italic(base)}<sub>{_italic(subscript)}</sub>"
    return _italic(word)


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
    """A doctest as HTML: its code in colour after the prompts, and then what it prints."""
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
        text = re.sub("<.*?>", "", line)  # without its HTML tags
        # What wraps goes 6 characters past the line's own indent, which includes a "..." prompt.
        indent = len(text) - len(text.removeprefix("...").lstrip()) + 6
        html += f'<span class="line" style="--indent:{indent}ch">{line}\n</span>'
    return html


def _highlighted(code: str, links: Links) -> list[str]:
    """Each line of some code as HTML, in colour, with links to the core's functions and files.

    The code's own variables are never links, even if a function has the same name.
    """
    # Find the code's own variables. A lone "class A:" needs a body before Python will parse it.
    nodes = list(ast.walk(ast.parse(code + " pass" if code.endswith(":") else code)))
    own = {node.arg for node in nodes if isinstance(node, ast.arg | ast.keyword)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    lines = code.splitlines()
    # Each line's HTML so far, and how many of its characters that covers.
    html, done = [""] * len(lines), [0] * len(lines)
    before = ["", ""]  # the tokens so far, after two blanks so that we can always look back
    for token in tokenize.generate_tokens(io.StringIO(code).readline):
        (row, start), (last_row, end), word = token.start, token.end, token.string
        if not word.strip() or row != last_row:  # white space, or a string of several lines
            continue
        kind = tokenize.tok_name[token.exact_type].lower().replace("fstring_middle", "string")
        text = escape(lines[row - 1][start:end])
        if keyword.iskeyword(word) and kind == "name":
            text = f'<span class="keyword">{text}</span>'
        elif kind in ("comment", "string", "number", "rarrow"):  # "rarrow" is ->
            text = f'<span class="{kind}">{text}</span>'
        elif before[-1] in ("def", "class"):
            text = f"<b>{text}</b>"
        elif before[-2:] == ["from", "."] and f"{word}.py" in links:
            text = f'<a href="#{links[f"{word}.py"]}">{text}</a>'
        elif word in links and word not in own and before[-1] != ".":
            text = _link(word, links)
        # Add whatever was skipped before this token, and then the token. Rows count from 1.
        html[row - 1] += escape(lines[row - 1][done[row - 1] : start]) + text
        done[row - 1] = end
        before.append(word)
    return [html[i] + escape(line[done[i] :]) for i, line in enumerate(lines)]
