"""Which terms does a formula ask for? Outside a function, the operators are not arithmetic.

A term is a set of variables that are multiplied together. A variable is a column, or a call such
as log(x). The operators work on lists of terms, by R's rules:

    a + b    both                       a * b        a + b + a:b
    a - b    a, without b               a / b        a + a:b
    a:b      their interaction          (a + b)^2    (a + b) * (a + b)
    0, 1     no intercept, intercept    .            every other column

So "y ~ (a + b):c - b:c + a" has the terms a and a:c. Lectures: slide 29.

A node is a piece of the parsed formula. That of a + b is a chain, whose parts are a and b.
"""

from collections.abc import Callable, Iterable
from itertools import product
from typing import NamedTuple

from linreg.errors import LinregError, quoted
from linreg.formula.parser import Node, on_one_line, parse
from linreg.precision.solution import MAX_COLUMNS

Term = tuple[str, ...]  # the names of its variables
_Terms = list[frozenset[str]]


class Formula(NamedTuple):
    text: str
    response: Node
    terms: list[Term]
    intercept: bool
    predictors: dict[str, Node]  # the variables on the right, by name
    notes: list[str]

    def is_same_model(self, other: "Formula") -> bool:
        """Have the two formulas the same response and terms, in any order?"""
        if (str(self.response), self.intercept) != (str(other.response), other.intercept):
            return False
        return set(map(frozenset, self.terms)) == set(map(frozenset, other.terms))


def read_formula(
    text: str,
    find: Callable[[Node], None] = lambda node: None,
    others: Callable[[set[str]], Iterable[str]] = lambda used: (),
) -> Formula:
    """The Formula that a text describes.

    `find` gives a column's own spelling, and `others` the columns that "." stands for.

    >>> formula = read_formula("y ~ a * log(b) - 1")
    >>> formula.terms, formula.intercept
    ([('a',), ('log(b)',), ('a', 'log(b)')], False)
    """
    tree = parse(text)
    if tree.operators != ["~"]:
        raise tree.error("A formula needs one ~ between the response and the terms: y ~ x.")
    response, right = tree.parts

    expansion = _Expansion(find, lambda: others(set(response.names())))
    (response_term,) = expansion.variable(response)
    found = expansion.expand(right, adding=True)
    if response_term in found:
        found.remove(response_term)
        expansion.notes.append("The response is also on the right of ~, where it was left out.")
    if not found and not expansion.intercept:
        raise right.error("This leaves nothing to fit. Add a term, or keep the intercept.")

    on_the_right = frozenset[str]().union(*found)
    predictors = {name: node for name, node in expansion.variables.items() if name in on_the_right}
    # Main effects first, then pairs, and so on. A term's variables keep their order in the text.
    terms = [tuple(name for name in predictors if name in term) for term in sorted(found, key=len)]
    intercept, notes = expansion.intercept, expansion.notes
    return Formula(on_one_line(text), response, terms, intercept, predictors, notes)


class _Expansion:
    """Turns a tree into terms, and collects what it meets on the way."""

    def __init__(self, find: Callable[[Node], None], others: Callable[[], Iterable[str]]) -> None:
        self._find, self._others = find, others
        self.intercept = True
        self.notes: list[str] = []
        self.variables: dict[str, Node] = {}  # in order of first appearance
        self._dot: _Terms | None = None

    def expand(self, node: Node, adding: bool) -> _Terms:
        """The terms that a node stands for. `adding` is False if they are being removed."""
        if node.kind == "group":
            inner = node.parts[0]
            # A comparison in brackets, such as (z > 1), is one variable.
            compares = inner.operators and inner.operators[0] not in "+-*/:^"
            return self.variable(inner) if compares else self.expand(inner, adding)
        if node.kind == "number" and float(node.text) in (0, 1):
            # + 1 and - 0 keep the intercept. + 0 and - 1 remove it.
            self.intercept = adding == (float(node.text) == 1)
            return []
        if _is_dot(node):
            return self._every_other_column(node)
        if node.kind in ("name", "call"):
            return self.variable(node)
        if node.kind == "prefix" and node.text != "!":
            # A minus in front turns adding into removing, and the reverse.
            terms = self.expand(node.parts[0], adding if node.text == "+" else not adding)
            return terms if node.text == "+" else []
        if node.kind == "text":
            raise node.error("Quotes make text. To name a column, use `backticks`.")
        if node.operators[:1] == ["%in%"]:
            advice = f"Write I({str(node)[:60]}). To nest a within b, write b / a."
            raise node.error(f"Here %in% is not a term. {advice}")
        if node.kind != "chain" or node.operators[0] not in "+-*/:^":
            raise node.error("This is not a term. Put arithmetic or a comparison inside I(...).")
        return self._chain(node, adding)

    def _chain(self, node: Node, adding: bool) -> _Terms:
        """The terms of operands that are joined by operators, taken from left to right."""
        left = self.expand(node.parts[0], adding)
        for operator, part in zip(node.operators, node.parts[1:], strict=True):
            if operator == "^":
                left = self._power(left, node)
                continue
            right = self.expand(part, not adding if operator == "-" else adding)
            if operator == "+":
                left = _distinct(left + right, node)
            elif operator == "-":
                if right and not set(left) & set(right):
                    self.notes.append(
                        f"Removing {quoted(part)} changed nothing, since it was not in the model. "
                        "To subtract numbers, write I(a - b)."
                    )
                left = [term for term in left if term not in right]
            elif not left or not right or (left == right and len(left) == 1):
                raise node.error(f"Here {operator} is not arithmetic. For that, write I(...).")
            elif operator == "/":
                # (a + b) / c is a + b + a:b:c.
                all_of_left = [frozenset[str]().union(*left)]
                left = _distinct(left + _cross(all_of_left, right, node), node)
            else:
                crossed = _cross(left, right, node)
                left = crossed if operator == ":" else _distinct(left + right + crossed, node)
        return left

    def _power(self, terms: _Terms, node: Node) -> _Terms:
        """The terms of a node such as (a + b + c)^2: all interactions of up to so many terms."""
        power = node.parts[1]
        if len(terms) < 2:  # R would silently read x^2 as x
            raise node.error(f"Here ^ crosses terms. For a power, write I({str(node)[:60]}).")
        if power.kind != "number" or float(power.text) < 1 or float(power.text) % 1:
            raise power.error("Crossing needs a whole number. For a power, write I(...).")
        crossed = terms
        for _ in range(min(int(float(power.text)), len(terms)) - 1):
            previous, crossed = crossed, _cross(terms, crossed, node)
            if crossed == previous:
                break
        return crossed

    def variable(self, node: Node) -> _Terms:
        """Record a variable, and return a list of its one term."""
        self._find(node)
        name = str(node)
        self.variables.setdefault(name, node)
        return [frozenset([name])]

    def _every_other_column(self, dot: Node) -> _Terms:
        """The terms that "." stands for."""
        if self._dot is None:
            nodes = (Node(dot.source, dot.span, "name", name) for name in self._others())
            self._dot = _distinct((self.variable(node)[0] for node in nodes), dot)
        return self._dot


def _cross(left: _Terms, right: _Terms, node: Node) -> _Terms:
    """The interaction of each term on the left with each on the right."""
    return _distinct((a | b for a, b in product(left, right)), node)


def _distinct(terms: Iterable[frozenset[str]], node: Node) -> _Terms:
    """The terms without repeats. Too many are refused before they can fill the memory."""
    found: dict[frozenset[str], None] = {}  # a dict, since a set would lose the order
    for term in terms:
        found[term] = None
        if len(found) > MAX_COLUMNS:
            raise node.error(str(too_many_columns_error("Use fewer terms or interactions.")))
    return list(found)


def too_many_columns_error(advice: str) -> LinregError:
    return LinregError(f"The model has too many columns: the limit is {MAX_COLUMNS}. {advice}")


def right_side(formula: Formula, terms: Iterable[Term], intercept: bool) -> str:
    """The text for some of a formula's terms.

    >>> formula = read_formula("y ~ x * (z > 1)")
    >>> right_side(formula, formula.terms[1:], intercept=False)
    '0 + (z > 1) + x:(z > 1)'
    """
    pieces = [] if intercept else ["0"]
    for term in terms:
        pieces.append(":".join(_bracketed(formula.predictors[name]) for name in term))
    return " + ".join(pieces) or "1"


def changed(formula: Formula, change: str, find: Callable[[Node], None]) -> Formula:
    """The formula that `change` describes, in which a dot stands for that side of the old one.

    >>> changed(read_formula("y ~ x * z"), "log(.) ~ . - x:z + w", lambda node: None).text
    'log(y) ~ x + z + w'
    """
    if isinstance(change, str) and change.lstrip().startswith("~"):
        change = f". {change}"
    tree = parse(change)
    if tree.operators != ["~"]:
        raise tree.error("A change needs one ~, with a dot for each old side: . ~ . - x.")
    left, right = tree.parts
    # The old response needs brackets, as in (a + b) / 2, unless the dot is alone or in log(.).
    in_call = left.kind == "call" and len(left.parts) == 1 and _is_dot(left.parts[0])
    response = str(formula.response) if _is_dot(left) or in_call else _bracketed(formula.response)
    old_terms = f"({right_side(formula, formula.terms, formula.intercept)})"
    new = read_formula(
        f"{_with_dots_replaced(left, response)} ~ {_with_dots_replaced(right, old_terms)}", find
    )
    return new._replace(text=f"{new.response} ~ {right_side(new, new.terms, new.intercept)}")


def _with_dots_replaced(side: Node, replacement: str) -> str:
    """This side's text, with the replacement for each dot."""
    start, end = side.span
    pieces = []
    for dot in filter(_is_dot, side.walk()):
        pieces += [side.source[start : dot.span[0]], replacement]
        start = dot.span[1]
    return "".join(pieces) + side.source[start:end]


def _is_dot(node: Node) -> bool:
    """Is it a bare dot? One in backticks is the name of a column."""
    return node.kind == "name" and node.source[slice(*node.span)] == "."


def _bracketed(node: Node) -> str:
    """The node's text, in brackets if it has an operator."""
    return f"({node})" if node.kind in ("chain", "prefix") else str(node)
