"""The functions that a formula may call. There are no others. Next: coding.py."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Protocol

from linreg.algebra.arithmetic import LONG, convert
from linreg.data.variables import Labels, Numbers, Variable, merged
from linreg.errors import listing, quoted
from linreg.exact.column import ROUNDED, Column, combine
from linreg.fitting.normal_equations import LeastSquares
from linreg.fitting.sums import SumsOfProducts
from linreg.formula.parser import Node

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
        sizes = list(map(abs, x.column.numerators))
        return Numbers(Column(sizes, x.column.denominator, x.column.origin), x.gaps)
    if node.text == "scale":
        for name in ("center", "scale"):
            if name in arguments and not evaluator.numbers(arguments[name]).logical:
                raise arguments[name].error("Give TRUE or FALSE, or write I((x - a) / b).")
        return _scale(x, bool(option("center", 1)), bool(option("scale", 1)), node, evaluator)
    if node.text == "poly":
        degree = option("degree", 1)
        if degree.denominator != 1 or not 1 <= degree <= MAX_DEGREE:
            raise node.error(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
        if option("raw", 0):
            return [Numbers(x.column**k, x.gaps) for k in range(1, int(degree) + 1)]
        return _poly(x, int(degree), node, evaluator)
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
    column = Column.of(results)
    column.origin = ROUNDED
    return Numbers(column, gaps)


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


def _scale(x: Numbers, center: bool, scale: bool, node: Node, evaluator: Evaluates) -> Numbers:
    """(x - mean) / sd. As in R, these come from every row that has an x."""
    if str(node) not in evaluator.learned:
        sums = _sums([x.column], x, node)
        (n, total), (_, squares) = sums.raw
        mean = total / n if center else Fraction(0)
        if scale and (n < 2 or squares == n * mean**2):
            raise node.error("This column is constant, so it cannot be scaled. Leave it out.")
        per_sd = _inverse_root((squares - n * mean**2) / (n - 1)) if scale else 1
        evaluator.learned[str(node)] = [-mean * per_sd, per_sd]
    return _weighted([x.column**0, x.column], evaluator.learned[str(node)], x)


def _poly(x: Numbers, degree: int, node: Node, evaluator: Evaluates) -> list[Numbers]:
    """Column k is what is left of x^k after the lower powers, scaled to a length of 1.

    So this is one more use for chapter 2's elimination. We centre x first, since the powers of
    a year are nearly collinear and those of "years from the middle" are not.
    """
    if str(node) in evaluator.learned:
        centre, weights = evaluator.learned[str(node)]
    else:
        present = sorted(a for i, a in enumerate(x.column.numerators) if i not in x.gaps) or [0]
        centre, weights = Fraction(present[len(present) // 2], x.column.denominator), None
    centred = x.column - Column.constant(centre, len(x.column))
    powers = [centred**k for k in range(degree + 1)]
    if weights is None:
        steps = LeastSquares(_sums(powers[1:], x, node), range(degree + 1), response=0)
        if steps.aliased:
            raise node.error("The degree is too high for so few distinct values. Lower it.")
        weights = [steps.unit_leftover(k) for k in range(1, degree + 1)]
        evaluator.learned[str(node)] = centre, weights
    return [_weighted(powers, some, x) for some in weights]


def _sums(columns: list[Column], x: Numbers, node: Node) -> SumsOfProducts:
    rows = [i for i in range(len(x.column)) if i not in x.gaps]
    if not rows:
        raise node.error(next(filter(None, x.gaps.values()), "Every value is missing") + ".")
    return SumsOfProducts.from_columns(["x"] * len(columns), [c.take(rows) for c in columns])


def _weighted(columns: list[Column], weights: list[Any], x: Numbers) -> Numbers:
    column = combine(columns, weights)
    column.origin = ROUNDED
    return Numbers(column, x.gaps)


def _inverse_root(value: Fraction) -> Fraction:
    return Fraction(LONG.sqrt(convert(1 / value, "decimal")))
