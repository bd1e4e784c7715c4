"""Users' text, made safe for a page, and formulas as MathML, as one line of HTML or as LaTeX."""

import base64
import html
import re

from linreg.errors import printable
from linreg.render.math import Math, Notation, number, write
from linreg.render.terminal import PLAIN

GREEK = {
    "sigma": "\N{GREEK SMALL LETTER SIGMA}",
    "beta": "\N{GREEK SMALL LETTER BETA}",
    "epsilon": "\N{GREEK SMALL LETTER EPSILON}",
}
MINUS, TIMES = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}"

# For any page with MathML. Without a math font, Chromium barely lowers a subscript. And if it may
# wrap a name or a number, it hides the part that wraps.
MATH_STYLE = """
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "DejaVu Math TeX Gyre", math; white-space: nowrap; margin-block: .2em }"""


def escape(text: str) -> str:
    """A user's text, safe in HTML and SVG."""
    return html.escape(printable(text))


def data_link(svg: str) -> str:
    """A link that holds the picture itself."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def _with_greek(symbol: str) -> str:
    """The symbol, with Greek letters for their names and a prime for an apostrophe."""
    for word, letter in GREEK.items():
        symbol = symbol.replace(word, letter)
    return symbol.replace("'", "\N{PRIME}")


def _mathml_number(text: str) -> str:
    """A number as MathML. "2e-9" is written as 2 times 10 to the power -9."""
    digits, _, power = text.replace("-", MINUS).replace("+", "").partition("e")
    tens = f"<mo>\N{MIDDLE DOT}</mo><msup><mn>10</mn><mn>{power}</mn></msup>" if power else ""
    return f"<mrow><mn>{digits}</mn>{tens}</mrow>"


def _mathml_symbol(text: str) -> str:
    letters = "".join(f"<mi>{letter}</mi>" for letter in _with_greek(text))
    return f"<mrow>{letters}</mrow>"


MATHML = Notation(
    leaves={
        "number": _mathml_number,
        "symbol": _mathml_symbol,
        "name": lambda text: f'<mi mathvariant="normal">{escape(text)}</mi>',
    },
    templates={
        "+": "<mrow>{}<mo>+</mo>{}</mrow>",
        "-": "<mrow>{}<mo>" + MINUS + "</mo>{}</mrow>",
        "*": "<mrow>{}<mo>" + TIMES + "</mo>{}</mrow>",
        "/": "<mfrac>{}{}</mfrac>",
        "ratio": "<mfrac>{}{}</mfrac>",
        "beside": '<mrow>{}<mspace width="0.25em"></mspace>{}</mrow>',
        "^": "<msup>{}{}</msup>",
        "_": "<msub>{}{}</msub>",
        "'": '<mrow>{}<mo lspace="0" rspace="0">\N{PRIME}</mo></mrow>',
        "sqrt": "<msqrt>{}</msqrt>",
        "call": "<mrow>{}<mrow><mo>(</mo>{}<mo>)</mo></mrow></mrow>",
        "()": "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
    },
    stacked=True,
)


def mathml_side(side: Math, notation: Notation, sign: str = "") -> str:
    """One side of an equation as MathML, after its sign.

    A line cannot break inside <math>. So each term has its own, and <wbr> allows a break after it.
    """
    pieces = [write(term, notation) for term in terms(side)]
    if sign:
        pieces[0] = f'<mo lspace="0.28em" rspace="0.28em">{sign}</mo>{pieces[0]}'
    return "".join(f'<math displaystyle="true"><mrow>{p}</mrow></math><wbr>' for p in pieces)


def terms(formula: Math) -> list[Math]:
    """The terms of a sum, each with its sign: x - y + z gives "x", "- y" and "+ z"."""
    if formula.kind not in ("+", "-"):
        return [formula]
    first, last = formula.parts
    return [*terms(first), Math(formula.kind, number(""), last)]


PLAIN_HTML = Notation(
    leaves={
        "number": lambda text: text.replace("-", MINUS),
        "symbol": lambda text: f"<i>{_with_greek(text)}</i>",
        "name": escape,
    },
    templates={
        **PLAIN.templates,
        "-": "{} " + MINUS + " {}",
        "*": "{} " + TIMES + " {}",
        "^": "{}<sup>{}</sup>",
        "_": "{}<sub>{}</sub>",
        "sqrt": "\N{SQUARE ROOT}({})",
    },
    stacked=False,
)

# LaTeX engines disagree on escapes inside \text{}, so these characters are set outside it.
_SPECIAL = {character: "\\" + character for character in "{}$%&#_"} | {
    "\\": r"\backslash ",
    "^": r"{\wedge}",
    "~": r"{\sim}",
    "<": "{<}",
    ">": "{>}",
    "|": r"\vert ",
    "*": r"{\ast}",
    "`": r"\grave{}",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
}


def _latex_name(text: str) -> str:
    """A user's text, safe in LaTeX."""
    specials = re.escape("".join(_SPECIAL))
    # Split at each special character, and keep it: "a_b" gives "a", "_" and "b".
    pieces = re.split(f"([{specials}])", printable(text))
    return "".join(_SPECIAL.get(piece, r"\text{" + piece + "}") for piece in pieces if piece)


def _latex_symbol(text: str) -> str:
    """The symbol, with LaTeX's commands for the Greek letters that it names."""
    for word in GREEK:
        text = text.replace(word, "{\\" + word + "}")
    return text


LATEX = Notation(
    leaves={
        # "2e-09" becomes "2 \cdot 10^{-9}".
        "number": lambda text: re.sub(r"e\+?(-?)0*(\d+)", r" \\cdot 10^{\1\2}", text),
        "symbol": _latex_symbol,
        "name": _latex_name,
    },
    templates={
        "+": "{} + {}",
        "-": "{} - {}",
        "*": r"{} \times {}",
        "/": r"\dfrac{{{}}}{{{}}}",
        "ratio": r"\tfrac{{{}}}{{{}}}",
        "beside": r"{} \, {}",
        "^": "{{{}}}^{{{}}}",
        "_": "{{{}}}_{{{}}}",
        "sqrt": r"\sqrt{{{}}}",
        "call": r"{}\left({}\right)",
        "()": r"\left({}\right)",
    },
    stacked=True,
)
