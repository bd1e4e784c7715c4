"""Write a calculation as a tutor would: the formula, the numbers in it, and the result."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import reduce

from linreg.algebra.elimination import Rows
from linreg.model.fit import Fit
from linreg.precision.arithmetic import Number, precisely
from linreg.render.blocks import Equation, Grid
from linreg.render.math import Math, name, number, symbol
from linreg.render.numbers import rounded

SHOWN = 7  # the most columns, steps or terms that are written out
LISTED = 60  # the most coefficients that are listed
DIGITS = 6  # in a result

Digits = Callable[[Number], Math]  # writes a number, with as many digits as are needed
DOTS = name("...")
_OPERATORS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "ratio": operator.truediv,
    "^": operator.pow,
    "sqrt": Decimal.sqrt,
}


def worked(
    left: Math, formula: Math | None, put_in: Callable[[Digits], Math], result: Number
) -> Equation:
    """The result comes from the fit. We only choose how many digits to show on the way to it.

    A subtraction can cancel most of them, so we add digits until a calculator would agree.

    >>> from linreg.render.document import Document
    >>> a, b = 1.00000123456789, 1.0
    >>> print(Document([worked(name("gap"), None, lambda n: n(a) - n(b), a - b)]))
      gap = 1.00000123457 - 1
          = 1.23457e-6
    """
    answer = rounded(result, DIGITS)
    for digits in range(DIGITS, 60):
        numbers = put_in(lambda value, digits=digits: shown(value, digits))  # type: ignore[misc]
        if _agrees(numbers, result, digits):
            break
    return Equation(left, *([formula] if formula else []), numbers, number(answer))


@precisely
def _agrees(numbers: Math, result: Number, digits: int) -> bool:
    try:
        got = _calculate(numbers)
    except ArithmeticError:
        return False
    top, bottom = result.as_integer_ratio()
    want = Decimal(top) / bottom
    if rounded(got, DIGITS) == rounded(want, DIGITS):
        return True
    # More digits never settle a result that is 0, or halfway between two roundings.
    return (digits >= 10 and not want) or abs(got - want) <= abs(want) / 10**14


def _calculate(node: Math) -> Number:
    if node.kind == "number":
        return Decimal(node.parts[0])
    if node.kind == "call":  # the only function in a calculation is ln
        return _calculate(node.parts[1]).ln()
    return _OPERATORS[node.kind](*map(_calculate, node.parts))


def shown(value: Number, digits: int = DIGITS) -> Math:
    return number(rounded(value, digits))


def total(terms: Iterable[Math]) -> Math:
    return reduce(operator.add, terms)


def shortened(terms: Sequence[Math]) -> Math:
    """A sum, with dots for the middle of a long one."""
    return total(terms if len(terms) <= SHOWN else [*terms[:3], DOTS, terms[-1]])


def signed_sum(terms: list[tuple[Number, str]]) -> Math:
    """Weights times columns, with - in place of + before a negative one."""

    def term(weight: Number, column: str) -> Math:
        return shown(weight) * name(column) if column else shown(weight)

    result = term(*terms[0])
    for weight, column in terms[1:]:
        result = result - term(-weight, column) if weight < 0 else result + term(weight, column)
    return result


def b(column: str) -> Math:
    return symbol("b")[column]


def defined(*values: Number) -> bool:
    return not any(isinstance(value, float) and math.isnan(value) for value in values)


def labels(fit: Fit) -> list[str]:
    """The names of the columns of X, and then of y."""
    return [*fit.names, fit.design.response]


def visible(fit: Fit, first: int = 0) -> list[int]:
    """Which rows and columns of the matrix to show: the next few, and y."""
    last = len(fit.names)
    return [*range(first, min(first + SHOWN, last)), last]


def matrix(title: str, fit: Fit, rows: Rows, which: Sequence[int], digits: int) -> Grid:
    """Part of a square matrix, with a word on any columns of X that are left out."""
    names = labels(fit)
    hidden = sum(k not in which for k in range(which[0], len(fit.names)))
    title += f" ({hidden} more rows and columns are not shown):" if hidden else ":"
    body = ([names[i], *(rounded(rows[i][j], digits) for j in which)] for i in which)
    return Grid(["", *(names[j] for j in which)], body, title)


def more(count: int, most: int, things: str) -> str:
    """Say what has been left out, if anything has."""
    return f" The other {count - most:,} {things} are not shown." if count > most else ""
