"""What a formula learns from a column's sums: its mean and sd, scale(x) and poly(x)."""

from fractions import Fraction
from functools import partial

from linreg.core import sums as core
from linreg.core.matrix import Matrix, Vector
from linreg.core.polynomials import orthogonal_weights
from linreg.data.variables import Numbers
from linreg.formula.calls import Call
from linreg.formula.parser import Node
from linreg.precision import rows
from linreg.precision.aliasing import rank_of
from linreg.precision.arithmetic import convert
from linreg.precision.column import Column
from linreg.precision.sums import ONES, Sums


def mean(x: Numbers, node: Node) -> Fraction:
    return _sums([x.column], x, node).mean(0)


def standard_deviation(x: Numbers, node: Node, about_mean: bool = True) -> Fraction:
    sums = _sums([x.column], x, node)
    if sums.n == 1:
        raise node.error("A standard deviation needs two values or more. Add rows.")
    squares = sums.about_means(0, 0) if about_mean else sums.products[0][0]
    return Fraction(core.standard_deviation(convert(squares, "decimal"), sums.n))


def scale(this: Call) -> Numbers:
    """(x - mean) / sd. As in R, these come from every row that has an x."""
    x, node, learned = this.numbers("x"), this.node, this.learned
    center, divide = this.switch("center", True), this.switch("scale", True)
    if str(node) not in learned:
        seen = this.evaluator.observations(x)
        sd = standard_deviation(seen, node, about_mean=center) if divide else Fraction(1)
        if not sd:
            raise node.error("This column is constant, so it cannot be scaled. Leave it out.")
        learned[str(node)] = [-mean(seen, node) / sd if center else 0, 1 / sd]
    return Numbers(_weighted(learned[str(node)], x.column**0, x.column), x.gaps)


def poly(this: Call, x: Numbers, degree: int) -> list[Numbers]:
    """Orthogonal polynomials, from the powers of x less its middle value.

    The powers of a year are nearly collinear, and those of "years from the middle" are not.
    """
    node, learned, seen = this.node, this.learned, this.evaluator.observations(x)
    centre, weights = learned[str(node)] if str(node) in learned else (_middle(seen), None)
    centred = x.column - Column.constant(centre, len(x.column))
    powers = [centred**k for k in range(degree + 1)]
    if weights is None:
        weights = _orthogonal_weights(_sums(powers[1:], seen, node), node)
        learned[str(node)] = centre, weights
    return [Numbers(_weighted(some, *powers[: len(some)]), x.gaps) for some in weights]


def _orthogonal_weights(sums: Sums, node: Node) -> list[Vector]:
    powers = sums.select([ONES, *range(len(sums.names))])
    if rank_of(powers) < len(powers.names):
        raise node.error("The degree is too high for so few distinct values. Lower it.")
    XtX = [[convert(entry, "decimal") for entry in row] for row in powers.products]
    return orthogonal_weights(Matrix(XtX))[1:]


def _middle(x: Numbers) -> Fraction:
    present = x.in_order()
    return x.column[present[len(present) // 2]] if present else Fraction(0)


def _sums(columns: list[Column], x: Numbers, node: Node) -> Sums:
    present = x.present()
    if not present:
        raise node.error(next(filter(None, x.gaps.values()), "Every value is missing") + ".")
    return Sums.of(["x"] * len(columns), [column.take(present) for column in columns])


def _weighted(weights: Vector, *columns: Column) -> Column:
    total = rows.fitted(weights, columns).marked_rounded()
    return total.made_by(partial(_weighted, weights), columns)
