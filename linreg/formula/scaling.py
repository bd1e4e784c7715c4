"""What a formula learns from a column's sums: its mean and sd, scale(x) and poly(x)."""

from fractions import Fraction
from typing import Any

from linreg.data.variables import Numbers
from linreg.fitting.normal_equations import LeastSquares
from linreg.fitting.sums import SumsOfProducts
from linreg.formula.parser import Node
from linreg.precision.arithmetic import LONG, convert
from linreg.precision.column import Column
from linreg.precision.products import combine


def mean(x: Numbers, node: Node) -> Fraction:
    return _sums([x.column], x, node).means()[0]


def standard_deviation(x: Numbers, node: Node) -> Fraction:
    (n, total), (_, squares) = _sums([x.column], x, node).raw
    if n < 2:
        raise node.error("A standard deviation needs two values or more. Add rows.")
    return Fraction(LONG.sqrt(convert((squares - total**2 / n) / (n - 1), "decimal")))


def scale(x: Numbers, center: bool, scale: bool, node: Node, learned: dict[str, Any]) -> Numbers:
    """(x - mean) / sd. As in R, these come from every row that has an x."""
    if str(node) not in learned:
        sums = _sums([x.column], x, node)
        (n, total), (_, squares) = sums.raw
        mean = total / n if center else Fraction(0)
        if scale and (n < 2 or squares == n * mean**2):
            raise node.error("This column is constant, so it cannot be scaled. Leave it out.")
        per_sd = _inverse_root((squares - n * mean**2) / (n - 1)) if scale else 1
        learned[str(node)] = [-mean * per_sd, per_sd]
    return _weighted([x.column**0, x.column], learned[str(node)], x)


def poly(x: Numbers, degree: int, node: Node, learned: dict[str, Any]) -> list[Numbers]:
    """Column k is what is left of x^k after the lower powers, scaled to a length of 1.

    So this is one more use for chapter 2's elimination. We centre x first, since the powers of
    a year are nearly collinear and those of "years from the middle" are not.
    """
    if str(node) in learned:
        centre, weights = learned[str(node)]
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
        learned[str(node)] = centre, weights
    return [_weighted(powers, some, x) for some in weights]


def _sums(columns: list[Column], x: Numbers, node: Node) -> SumsOfProducts:
    rows = [i for i in range(len(x.column)) if i not in x.gaps]
    if not rows:
        raise node.error(next(filter(None, x.gaps.values()), "Every value is missing") + ".")
    return SumsOfProducts.from_columns(["x"] * len(columns), [c.take(rows) for c in columns])


def _weighted(columns: list[Column], weights: list[Any], x: Numbers) -> Numbers:
    return Numbers(combine(columns, weights).marked_rounded([x.column]), x.gaps)


def _inverse_root(value: Fraction) -> Fraction:
    return Fraction(LONG.sqrt(convert(1 / value, "decimal")))
