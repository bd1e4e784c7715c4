"""The functions that a formula may call. There are no others. Next: coding.py."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Protocol

from linreg.data.variables import Labels, Numbers, Variable, merged
from linreg.errors import listing, quoted
from linreg.formula.parser import Node
from linreg.formula.scaling import poly, scale
from linreg.precision.column import Column

Result = Variable | list[Numbers]  # poly gives several columns
MAX_DEGREE = 25

IN_FLOATS: dict[str, Callable[..., float]] = {
    name: getattr(math, name)
    for name in ("log", "log2", "log10", "log1p", "exp", "sqrt", "sin", "cos")
}
PARAMETERS = {name: ["x"] for name in (*IN_FLOATS, "I", "abs", "factor", "as.factor")} | {
    "log": ["x", "base"],
    "relevel": ["x", "ref"],
    "scale": ["x", "center", "scale"],
    "poly": ["x", "degree", "raw"],
}


class Evaluates(Protocol):
    """What a function needs from evaluate.Evaluator."""

    learned: dict[str, Any]

    def single(self, node: Node) -> Variable: ...
    def numbers(self, node: Node) -> Numbers: ...
    def labels(self, node: Node) -> Labels: ...


def call(node: Node, evaluator: Evaluates) -> Result:
    arguments = _arguments(node)

    def option(name: str, default: int) -> Fraction:
        if name not in arguments:
            return Fraction(default)
        column = evaluator.numbers(arguments[name]).column
        if len(set(column.numerators)) > 1:
            raise arguments[name].error(f"{name} must be a single value, not a column.")
        return column[0]

    if node.text == "I":
        return evaluator.single(arguments["x"])
    if node.text in ("factor", "as.factor"):
        return evaluator.labels(arguments["x"])
    if node.text == "relevel":
        if "ref" not in arguments:
            raise node.error("Name the baseline, as in relevel(g, ref = 'a').")
        return _relevel(evaluator.labels(arguments["x"]), arguments["ref"], node, evaluator)

    x = evaluator.numbers(arguments["x"])
    if node.text == "abs":
        return Numbers(abs(x.column), x.gaps)
    if node.text == "scale":
        for name in ("center", "scale"):
            if name in arguments and not evaluator.numbers(arguments[name]).logical:
                raise arguments[name].error("Give TRUE or FALSE, or write I((x - a) / b).")
        center, divide = bool(option("center", 1)), bool(option("scale", 1))
        return scale(x, center, divide, node, evaluator.learned)
    if node.text == "poly":
        degree = option("degree", 1)
        if degree.denominator != 1 or not 1 <= degree <= MAX_DEGREE:
            raise node.error(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
        if option("raw", 0):
            return [Numbers(x.column**k, x.gaps) for k in range(1, int(degree) + 1)]
        return poly(x, int(degree), node, evaluator.learned)
    base = [evaluator.numbers(arguments["base"])] if "base" in arguments else []
    return row_by_row(IN_FLOATS[node.text], node, x, *base)


def width_of(node: Node) -> int:
    """How many columns a variable will make, as far as its text alone can tell."""
    degree = _arguments(node).get("degree") if (node.kind, node.text) == ("call", "poly") else None
    return int(min(float(degree.text), MAX_DEGREE)) if degree and degree.kind == "number" else 1


def _arguments(node: Node) -> dict[str, Node]:
    """Match the arguments to the function's parameters: by keyword first, then by position."""
    if node.text not in PARAMETERS:
        known = ", ".join(sorted(PARAMETERS, key=str.lower))
        raise node.error(
            f"There is no function {quoted(node.text)}. The functions are {known}. "
            "If this is a column's name, put it in `backticks`."
        )
    names = PARAMETERS[node.text]
    given = {part.text: part.parts[0] for part in node.parts if part.kind == "keyword"}
    free = [name for name in names if name not in given]
    given |= zip(free, (part for part in node.parts if part.kind != "keyword"), strict=False)
    if len(given) < len(node.parts) or "x" not in given or given.keys() - names:
        raise node.error(f"These arguments do not fit. Use {node.text}({', '.join(names)}).")
    return given


def row_by_row(function: Callable[..., float], node: Node, *inputs: Numbers) -> Numbers:
    """Apply a function of floats. A row outside its domain becomes a fault."""
    gaps, results = merged(x.gaps for x in inputs), []
    for row, values in enumerate(zip(*(x.column.floats() for x in inputs), strict=True)):
        try:
            results.append(0.0 if row in gaps else function(*values))
        except (ValueError, ArithmeticError) as error:
            results.append(0.0)
            problem = "too huge a number" if isinstance(error, OverflowError) else "not defined"
            gaps[row] = (
                f"{quoted(node)} is {problem} for the value {values[0]:.15g}. Correct it, choose "
                "another function, or leave the row out with a subset"
            )
    return Numbers(Column.of_results(results, [x.column for x in inputs]), gaps)


def _relevel(x: Labels, ref: Node, node: Node, evaluator: Evaluates) -> Labels:
    """Move one level to the front, which makes it the baseline."""
    if ref.kind == "name" and ref.text not in ("TRUE", "FALSE"):
        raise ref.error(f"Put the level in quotes, as in ref = {quoted(ref.text)}.")
    baseline = evaluator.labels(ref).labels[0]
    if str(node) not in evaluator.learned:  # new rows need not include the baseline
        levels = x.levels(i for i in range(len(x.labels)) if i not in x.gaps)
        if baseline not in levels:
            raise ref.error(f"There is no level {quoted(baseline)}. Try {listing(levels)}.")
        evaluator.learned[str(node)] = baseline
    return Labels(x.labels, x.gaps, [baseline, *x.first])
