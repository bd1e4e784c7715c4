"""What does the text of a formula say? We read it into a tree, and never run it as code.

The rule: an operator takes as its right side everything that binds more tightly than itself.
Since : binds more tightly than +, "y ~ a + b:c" becomes

    ~ ( y,  + ( a,  : ( b, c ) ) )

Lectures: slides 26 and 29.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Context, Decimal

from linreg.errors import LinregError, printable, quoted

MAX_LENGTH = 10_000
MAX_NESTING = 50

# R's order. A higher number binds more tightly.
BINDING = {"~": 1, "|": 2, "&": 3, "+": 6, "-": 6, "*": 7, "/": 7, "%in%": 8, ":": 9, "^": 11}
BINDING |= dict.fromkeys(["<", "<=", ">", ">=", "==", "!="], 5)
PREFIX = {"!": 4, "-": 10, "+": 10}

# One token: a number (1.5e3), a name (x.1, größe or `rain mm`), quoted text, or a sign (<=).
# A name has three forms: plain ASCII (x.1), a run with no space and no ASCII punctuation but . and
# _ (größe), or anything in backticks. A sign is **, %in%, <=, >=, ==, != or any other character.
_TOKEN = re.compile(
    r"""\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<name>[A-Za-z_.][\w.]*(?![^\0-\x7f])|[^\s!-\-/:-@\[-^`{-~]+|`[^`]+`)
    |(?P<text>"[^"]*"|'[^']*')
    |(?P<sign>\*\*|%in%|[<>=!]=|\S))""",
    re.VERBOSE,
)


class Node:
    """A token, or a piece of the tree. It remembers its place so that errors can point at it.

    kind     text               parts
    number   its digits
    name     a column's name
    text     what was quoted
    prefix   - + or !           the operand
    group                       what is in the brackets
    call     the function       the arguments; one given by keyword is a "keyword" node
    chain                       operands that `operators` join, from left to right
    """

    def __init__(
        self, source: str, span: tuple[int, int], kind: str, text: str, parts: Sequence[Node] = ()
    ) -> None:
        self.source, self.span, self.kind, self.text, self.parts = source, span, kind, text, parts
        self.operators: list[str] = []

    def error(self, message: str) -> LinregError:
        """An error that shows the message above the formula, with this node underlined."""
        start, end = self.span
        text = re.sub(r"\s", " ", self.source)
        # Show at most 40 characters before the node, 40 of it, and 15 after it.
        end = min(end, start + 40)
        before = printable(("..." if start > 40 else "") + text[max(0, start - 40) : start])
        culprit = printable(text[start:end])
        after = printable(text[end : end + 15] + ("..." if len(text) > end + 15 else ""))
        underline = " " * len(before) + "^" * max(1, len(culprit))
        return LinregError(f"{message}\n  {before}{culprit}{after}\n  {underline}")

    def walk(self) -> Iterator[Node]:
        """This node, and then every node inside it."""
        yield self
        for part in self.parts:
            yield from part.walk()

    @property
    def title(self) -> str:
        """The node's text for a heading or an axis, where a column's name needs no backticks."""
        return self.text if self.kind == "name" else str(self)

    def names(self) -> list[str]:
        """The columns and constants that this mentions, in order, once each."""
        return list(dict.fromkeys(node.text for node in self.walk() if node.kind == "name"))

    def __str__(self) -> str:
        """The node as R spells it, which gives coefficients R's names.

        >>> print(parse("I( x**2+1.50*z )"))
        I(x^2 + 1.5 * z)
        """
        parts = list(map(str, self.parts))
        match self.kind:
            case "number":
                return _spell_number(self.text)
            case "name":
                return spell_name(self.text)
            case "text":
                return f"'{self.text}'" if '"' in self.text else f'"{self.text}"'
            case "prefix":
                return self.text + parts[0]
            case "keyword":
                return f"{self.text} = {parts[0]}"
            case "chain":
                signs = [sign if sign in "^/:" else f" {sign} " for sign in self.operators]
                return "".join(a + b for a, b in zip(parts, [*signs, ""], strict=True))
        return f"{self.text}({', '.join(parts)})"


def parse(source: str) -> Node:
    """The tree of a formula, or of an expression such as a subset.

    >>> parse("y ~ x z")
    Traceback (most recent call last):
    linreg.errors.LinregError: Did not expect 'z' here. Join terms with +, and put a name ...
    """
    if not isinstance(source, str):
        raise LinregError(
            f"A formula or a subset must be text, not a {type(source).__name__}. "
            "For example: lm('y ~ x', data, subset='x > 0')."
        )
    if len(source) >= MAX_LENGTH:
        raise LinregError("The formula is too long: the limit is 10,000 characters. Try y ~ .")
    try:
        return _tree(source)
    except LinregError as error:
        raise dialect_error(source) or error from None


def residuals_advice(source: str, columns: Iterable[str] = ()) -> str:
    """A sentence to add to a refusal if the text has residuals(fit) or the like, or else "".

    A word does not count if it is one of the table's own `columns`.
    """
    words = re.findall(r"\b(?:resid|residuals?|fitted|fittedvalues)\b", source)
    if set(words) <= set(columns):
        return ""
    return " To use a fit's results, give augment(fit) as the data. It has residual and fitted."


def dialect_error(source: str, culprit: Node | None = None) -> LinregError | None:
    """An error that shows linreg's form of text written for R or Python, or else None.

    `culprit` is the node to underline. By default, it is the first part that is written otherwise.
    """
    from linreg.formula.dialects import translated

    ours, span = translated(source)
    # Give up if nothing was translated, or if the culprit is still there afterwards.
    if span is None or (culprit and source[slice(*culprit.span)] in ours):
        return None
    try:
        _tree(ours)
    except LinregError:
        return None
    culprit = culprit or Node(source, span, "sign", "")
    theirs = quoted(source[slice(*culprit.span)].strip())
    ours = printable(" ".join(ours.split()))
    return culprit.error(f"{theirs} is written differently here. Write: {ours}")


def _tree(source: str) -> Node:
    """The tree of the whole text. Anything left over at the end is refused."""
    parser = _Parser(source)
    tree = parser.expression(0)
    parser.expect("")
    return tree


class _Parser:
    """Reads tokens from left to right. A token that has been read is removed from `tokens`."""

    def __init__(self, source: str) -> None:
        # `nesting` counts the open calls of `nested`, and `depth` those of `expression`.
        self.source, self.nesting, self.depth = source, 0, 0
        # The tokens are kept in reverse, so that pop() takes the next. The sign "" marks the end.
        self.tokens = [Node(source, (len(source), len(source)), "sign", "")]
        for found in reversed(list(_TOKEN.finditer(source.rstrip()))):
            kind = str(found.lastgroup)
            text = found[kind]
            is_quoted = kind != "sign" and text[0] in "`\"'"
            text = text[1:-1] if is_quoted else text.replace("**", "^")
            self.tokens.append(Node(source, found.span(kind), kind, text))

    def next_sign(self) -> str | None:
        """The next token's text if it is a sign, "" at the end, and otherwise None."""
        return self.tokens[-1].text if self.tokens[-1].kind == "sign" else None

    def expression(self, weakest: int) -> Node:
        """The tree of the next operands, joined by operators that bind more than `weakest`.

        Operators that bind equally, as in a + b - c, make one chain.
        """
        self.depth += 1
        left = self.operand()
        while (binding := BINDING.get(self.next_sign() or "", 0)) > weakest:
            parts, operators = [left], []
            while BINDING.get(self.next_sign() or "") == binding:
                operators.append(self.tokens.pop().text)
                if operators[-1] == "^":  # a^b^c is a^(b^c)
                    parts.append(self.nested(binding - 1))
                else:
                    parts.append(self.expression(binding))
            left = self.node("chain", "", parts, left, parts[-1])
            left.operators = operators
        self.depth -= 1
        return left

    def nested(self, weakest: int) -> Node:
        """Read an expression one level further in. Too many levels are refused."""
        self.nesting += 1
        if self.nesting >= MAX_NESTING or self.depth > 3 * MAX_NESTING:
            raise self.tokens[-1].error("This is nested too deeply: the limit is 50. Simplify it.")
        inner = self.expression(weakest)
        self.nesting -= 1
        return inner

    def operand(self) -> Node:
        """Read a name, a number, text, a call, a bracketed group, or a prefix and its operand."""
        sign = self.next_sign()
        if sign is not None and sign != "(" and sign not in PREFIX:
            raise self.unexpected_token("A name or a number is needed, as in y ~ x + z.")
        token = self.tokens.pop()
        if sign == "(":
            return self.node("group", "", [self.nested(1)], token, self.expect(")"))
        if sign is not None:
            inner = self.nested(PREFIX[sign])
            return self.node("prefix", sign, [inner], token, inner)
        if token.kind == "name" and self.next_sign() == "(":
            self.tokens.pop()
            arguments = [self.argument()]
            while self.next_sign() == ",":
                self.tokens.pop()
                arguments.append(self.argument())
            return self.node("call", token.text, arguments, token, self.expect(")"))
        if token.kind == "number" and not (float(token.text) < 1e308 and len(token.text) < 300):
            raise token.error("This number is too huge or too long. Change the units.")
        return token

    def argument(self) -> Node:
        """Read one argument of a call, which may have a keyword, as base = 2 has."""
        first = self.nested(1)
        if first.kind != "name" or self.next_sign() != "=":
            return first
        self.tokens.pop()
        value = self.nested(1)
        return self.node("keyword", first.text, [value], first, value)

    def expect(self, sign: str) -> Node:
        """Read this sign, which must come next. "" stands for the end."""
        if self.next_sign() != sign:
            joining = "Join terms with +, and put a name with spaces or signs in `backticks`."
            advice = "A closing bracket is needed." if sign else joining
            raise self.unexpected_token(
                "Use == to compare, or ~ to fit." if self.next_sign() == "=" else advice
            )
        return self.tokens.pop()

    def unexpected_token(self, advice: str) -> LinregError:
        """The error for a next token that cannot come here."""
        token = self.tokens[-1]
        if self.next_sign() in ("`", "'", '"'):
            return token.error("This quote is never closed. Close it.")
        if self.next_sign() == "%":
            advice = "The only operator with % is %in%."
        found = "the end" if self.next_sign() == "" else quoted(token.text)
        return token.error(f"Did not expect {found} here. {advice}")

    def node(self, kind: str, text: str, parts: list[Node], first: Node, last: Node) -> Node:
        """A new node, whose text runs from `first` to `last`."""
        return Node(self.source, (first.span[0], last.span[1]), kind, text, parts)


def on_one_line(source: str) -> str:
    """The text with one space for each run of white space, except inside quotes.

    >>> on_one_line(" y ~   I(g == 'a  b')")
    "y ~ I(g == 'a  b')"
    """
    # A match is either a quoted part, m[1], which is kept, or a run of white space.
    return re.sub(r"""(`[^`]*`|"[^"]*"|'[^']*')|\s+""", lambda m: m[1] or " ", source.strip())


def spell_name(name: str) -> str:
    """The name, in backticks if it could not be written without them."""
    starts_badly = name.startswith("_") or (name.startswith(".") and name[1:2].isdecimal())
    is_word = name.replace(".", "a").isidentifier()
    return name if is_word and not starts_badly else f"`{name}`"


def _spell_number(digits: str) -> str:
    """The number as R writes it, with an exponent if that is shorter: 10000, but 1e+05."""
    # normalize drops the zeros at the end: 1.50 becomes 1.5.
    number = Context(prec=len(digits)).normalize(Decimal(digits)) if float(digits) else Decimal(0)
    mantissa, power = format(number, "e").split("e")
    fixed, scientific = format(number, "f"), f"{mantissa}e{int(power):+03d}"
    return scientific if len(scientific) < len(fixed) else fixed
