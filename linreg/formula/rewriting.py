"""Write a formula out from its terms, and change one as R's update does."""

from collections.abc import Callable, Iterable

from linreg.formula.parser import Node, parse
from linreg.formula.terms import Formula, Term, read_formula


def right_side(formula: Formula, terms: Iterable[Term], intercept: bool) -> str:
    """The text for some of a formula's terms.

    >>> formula = read_formula("y ~ x * (z > 1)")
    >>> right_side(formula, formula.terms[1:], intercept=False)
    '0 + (z > 1) + x:(z > 1)'
    """
    pieces = [] if intercept else ["0"]
    for term in terms:
        pieces.append(":".join(_standing_alone(formula.predictors[name]) for name in term))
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
    response = str(formula.response) if _is_dot(left) else _standing_alone(formula.response)
    if left.kind == "call" and len(left.parts) == 1 and _is_dot(left.parts[0]):
        response = str(formula.response)
    old_terms = f"({right_side(formula, formula.terms, formula.intercept)})"
    new = read_formula(f"{_filled(left, response)} ~ {_filled(right, old_terms)}", find)
    return new._replace(text=f"{new.response} ~ {right_side(new, new.terms, new.intercept)}")


def _filled(side: Node, replacement: str) -> str:
    """This side's text, with the replacement for each dot."""
    start, end = side.span
    pieces = []
    for dot in filter(_is_dot, side.walk()):
        pieces += [side.source[start : dot.span[0]], replacement]
        start = dot.span[1]
    return "".join(pieces) + side.source[start:end]


def _is_dot(node: Node) -> bool:
    return node.kind == "name" and node.source[slice(*node.span)] == "."


def _standing_alone(node: Node) -> str:
    return f"({node})" if node.kind in ("chain", "prefix") else str(node)
