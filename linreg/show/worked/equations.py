"""Write a calculation as a tutor would: the formula, the numbers in it, and the result.

No formula is typed here. We call the core's function with symbols, and again with numbers that
write themselves down.
"""

import math
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from linreg.core.any_number import Number, Vector
from linreg.errors import counted
from linreg.precision.arithmetic import is_nan
from linreg.render.blocks import Equation, Grid
from linreg.render.math import Math, name, number, symbol
from linreg.render.numbers import rounded

SHOWN = 7  # the most columns, steps or terms that are written out
LISTED = 60  # the most coefficients that are listed
DIGITS = 6  # in a result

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


class Given(NamedTuple):
    """One argument of a formula: how it is written, and what it is. Either may be a list."""

    written: Any
    value: Any


def worked(left: Math, formula: Callable[..., Any], *given: Given, result: Number) -> Equation:
    """The result comes from the fit. We only choose how many digits to show on the way to it.

    A subtraction can cancel most of them, so we add digits until a calculator would agree.

    >>> from linreg.core.variation import extra_sum_of_squares
    >>> from linreg.render.document import Document
    >>> SST, SSE = Given(name("SST"), 1.00000123456789), Given(name("SSE"), 1.0)
    >>> ssr = worked(name("SSR"), extra_sum_of_squares, SST, SSE, result=1.23456789e-6)
    >>> print(Document([ssr]))
      SSR = SST - SSE
          = 1.00000123457 - 1
          = 1.23457e-6
    """
    in_symbols = formula(*(argument.written for argument in given))
    for digits in range(DIGITS, 60):
        in_numbers = formula(*(_put_in(argument.value, digits) for argument in given))
        if _agrees(in_numbers, result, digits):
            break
    return Equation(left, in_symbols, in_numbers, *answer(result))


def answer(result: Number) -> list[Math]:
    """The last steps of a calculation. A fraction is followed by its decimal."""
    if _is_proper_fraction(result):
        return [shown(result), shown(as_decimal(result))]
    return [shown(result)]


def spoken(value: Number, digits: int = DIGITS) -> str:
    """A number for a sentence or a table.

    >>> spoken(Fraction(18, 5)), spoken(Fraction(4)), spoken(2 / 3)
    ('18/5 (3.6)', '4', '0.666667')
    """
    if _is_proper_fraction(value):
        return f"{rounded(value)} ({rounded(as_decimal(value), DIGITS)})"
    return rounded(value, digits)


def shown(value: Number, digits: int = DIGITS) -> Math:
    return number(rounded(value, digits))


def as_decimal(value: Number) -> Decimal:
    top, bottom = value.as_integer_ratio()
    return Decimal(top) / Decimal(bottom)


def _is_proper_fraction(value: Number) -> bool:
    return isinstance(value, Fraction) and value.denominator > 1


def _put_in(value: Any, digits: int) -> Any:
    if isinstance(value, list):
        return [shown(entry, digits) for entry in value]
    return shown(value, digits)


def _agrees(in_numbers: Math, result: Number, digits: int) -> bool:
    try:
        got = _calculate(in_numbers)
    except ArithmeticError:
        return False
    want = as_decimal(result)
    if rounded(got, DIGITS) == rounded(want, DIGITS):
        return True
    # More digits never settle a result that is 0, or halfway between two roundings.
    if not want:
        return digits >= 10 and abs(got) < Decimal("1e-5")
    return bool(abs(got - want) <= abs(want) / 10**14)


def _calculate(node: Math) -> Number:
    if node.kind == "number":
        return Decimal(node.parts[0])
    if node.kind == "name":  # the only name among the numbers is pi, and the only function is ln
        return as_decimal(math.pi)
    if node.kind == "call":
        return _calculate(node.parts[1]).ln()
    return _OPERATORS[node.kind](*map(_calculate, node.parts))


def total(terms: Sequence[Math]) -> Math:
    return sum(terms[1:], start=terms[0])


def shortened(terms: Sequence[Math]) -> Math:
    """A sum, with dots for the middle of a long one."""
    return total(terms if len(terms) <= SHOWN else [*terms[:3], DOTS, terms[-1]])


def signed_sums(terms: list[tuple[Number, str]]) -> list[Math]:
    """Weights times columns, with - for a negative weight. Fractions are followed by decimals."""

    def term(weight: Number, column: str) -> Math:
        return shown(weight) * name(column) if column else shown(weight)

    result = term(*terms[0])
    for weight, column in terms[1:]:
        result = result - term(-weight, column) if weight < 0 else result + term(weight, column)
    if any(_is_proper_fraction(weight) for weight, _ in terms):
        return [result, *signed_sums([(as_decimal(weight), column) for weight, column in terms])]
    return [result]


def b(column: str) -> Math:
    return symbol("b")[column]


def defined(*values: Number) -> bool:
    return not any(map(is_nan, values))


def matrix(title: str, names: Sequence[str], rows: list[Vector], digits: int, hidden: int) -> Grid:
    """A square matrix, with a word on any rows and columns that are left out."""
    if hidden > 0:
        title += f" (without {counted(hidden, 'more row')} and {counted(hidden, 'more column')})"
    body = []
    for label, row in zip(names, rows, strict=True):
        body.append([label, *(spoken(entry, digits) if defined(entry) else "?" for entry in row)])
    return Grid(["", *names], body, f"{title}:")


def more(count: int, most: int, thing: str) -> str:
    """Say what has been left out, if anything has.

    >>> more(8, 7, "row"), more(9, 7, "row")
    (' One more row is not shown.', ' The other 2 rows are not shown.')
    """
    if count == most + 1:
        return f" One more {thing} is not shown."
    return f" The other {counted(count - most, thing)} are not shown." if count > most else ""
