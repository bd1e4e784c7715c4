"""Write a calculation as a tutor would: the formula, the numbers in it, and the result.

Given(symbol, value) is one input of a formula, such as Given(symbol("n"), 5). worked(left, formula,
*givens, result=...) is an equation that shows the formula in symbols, then in numbers, and then its
result.

No formula is typed here. We call the core's function with symbols, and again with numbers that
write themselves down. To check the digits, we also call it with those numbers as they are printed.
"""

from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from linreg.core.any_number import Number, Vector
from linreg.errors import counted
from linreg.model.fit import Fit
from linreg.precision.arithmetic import convert, is_nan
from linreg.render.blocks import Equation, Grid
from linreg.render.math import Math, name, number, symbol
from linreg.render.numbers import rounded

SHOWN = 7  # the most columns, steps or terms that are written out
LISTED = 60  # the most coefficients that are listed
DIGITS = 6  # in a result

DOTS = name("...")


class Given(NamedTuple):
    """One input of a formula: its symbol and its value, as in Given(symbol("n"), 5).

    For an input that is a list, both are lists.
    """

    written: Any
    value: Any


def worked(left: Math, formula: Callable[..., Any], *given: Given, result: Number) -> Equation:
    """An equation: the formula in symbols, the same with the numbers put in, and the result.

    The result comes from the fit. A subtraction can cancel most digits of the numbers on the way
    to it, so we show more of them until a calculator would agree.

    >>> from linreg.core.variation import extra_sum_of_squares
    >>> from linreg.render.document import Document
    >>> SST, SSE = Given(name("SST"), 1.00000123456789), Given(name("SSE"), 1.0)
    >>> ssr = worked(name("SSR"), extra_sum_of_squares, SST, SSE, result=1.23456789e-6)
    >>> print(Document([ssr]))
      SSR = SST - SSE
          = 1.00000123457 - 1
          = 1.23457e-6
    """
    symbolic = formula(*(argument.written for argument in given))
    for digits in range(DIGITS, 60):
        printed = [_put_in(argument.value, _as_printed, digits) for argument in given]
        if _agrees(formula, printed, result, digits):
            break
    in_numbers = formula(*(_put_in(argument.value, as_math, digits) for argument in given))
    return Equation(left, symbolic, in_numbers, *answer(result))


def in_symbols(formula: Callable[..., Any], *symbols: Math) -> Any:
    """formula(*symbols). This lets symbols pass the type checker where it expects matrices."""
    return formula(*symbols)


def quantities(fit: Fit, *names: str) -> list[Given]:
    """A Given for each of these names: n, p, k (the rank), SST, SSR, SSE, MST, MSR or MSE."""
    counts = {"n": Given(symbol("n"), fit.n), "p": Given(symbol("p"), fit._solution.p)}
    counts["k"] = Given(symbol("k"), fit.rank)
    return [counts.get(text) or Given(name(text), getattr(fit._solution, text)) for text in names]


def in_p_or_k(fit: Fit, formula: Callable[..., Any]) -> tuple[Callable[..., Any], list[Given]]:
    """(formula, givens): a formula of (x, n, p), and the Givens for its last two arguments.

    p counts the coefficients besides the intercept. A fit with no intercept is written with k, the
    count of them all. So the formula that is returned then takes (x, n, k), and uses k - 1 for p.
    """
    if fit.has_intercept:
        return formula, quantities(fit, "n", "p")
    return lambda x, n, k: formula(x, n, k - 1), quantities(fit, "n", "k")


def answer(result: Number) -> list[Math]:
    """The last steps of a calculation. A fraction is followed by its decimal."""
    if _is_proper_fraction(result):
        return [as_math(result), as_math(as_decimal(result))]
    return [as_math(result)]


def as_text(value: Number, digits: int = DIGITS) -> str:
    """A number for a sentence or a table. A fraction is followed by its decimal.

    >>> as_text(Fraction(18, 5)), as_text(Fraction(4)), as_text(2 / 3)
    ('18/5 (3.6)', '4', '0.666667')
    """
    if _is_proper_fraction(value):
        return f"{rounded(value)} ({rounded(as_decimal(value), DIGITS)})"
    return rounded(value, digits)


def as_math(value: Number, digits: int = DIGITS) -> Math:
    """A rounded number, for an equation."""
    return number(rounded(value, digits))


def as_decimal(value: Number) -> Number:
    return convert(value, "decimal")


def _is_proper_fraction(value: Number) -> bool:
    """Is this a Fraction that is not a whole number?"""
    return isinstance(value, Fraction) and value.denominator > 1


def _as_printed(value: Number, digits: int) -> Decimal:
    """The number that a reader would type into a calculator, from what `as_math` shows."""
    top, _, bottom = rounded(value, digits).partition("/")
    return Decimal(top) / Decimal(bottom or 1)


def _put_in(value: Any, form: Callable[[Number, int], Any], digits: int) -> Any:
    """A number, or each of a list, with so many `digits`. `form` is as_math or _as_printed."""
    if isinstance(value, list):
        return [form(entry, digits) for entry in value]
    return form(value, digits)


def _agrees(formula: Callable[..., Any], printed: list[Any], result: Number, digits: int) -> bool:
    """Would a calculator get the result from the `printed` numbers, which have so many `digits`?"""
    try:
        got = formula(*printed)
    except ArithmeticError:
        return False
    except TypeError:  # AIC and BIC use pi, a float, which will not mix with Decimals
        got = Decimal(formula(*map(float, printed)))
    want = as_decimal(result)
    if rounded(got, DIGITS) == rounded(want, DIGITS):
        return True
    # More digits never settle a result that is 0, or halfway between two roundings.
    if not want:
        return digits >= 10 and abs(got) < Decimal("1e-5")
    return bool(abs(got - want) <= abs(want) / 10**14)


def total(terms: Sequence[Math]) -> Math:
    """The terms joined by +, as one formula."""
    return sum(terms[1:], start=terms[0])


def abridged_sum(terms: Sequence[Math]) -> Math:
    """A sum, with dots for the middle of a long one."""
    return total(terms if len(terms) <= SHOWN else [*terms[:3], DOTS, terms[-1]])


def signed_sums(terms: list[tuple[Number, str]]) -> list[Math]:
    """A list that holds one formula: [(1, ""), (-2, "x")] gives 1 - 2 * x.

    Each term is a weight and a column's name. If any weight is a fraction, the list also holds the
    same formula in decimals.
    """

    def term(weight: Number, column: str) -> Math:
        return as_math(weight) * name(column) if column else as_math(weight)

    result = term(*terms[0])
    for weight, column in terms[1:]:
        result = result - term(-weight, column) if weight < 0 else result + term(weight, column)
    if any(_is_proper_fraction(weight) for weight, _ in terms):
        return [result, *signed_sums([(as_decimal(weight), column) for weight, column in terms])]
    return [result]


def b(column: str) -> Math:
    """The symbol for a column's coefficient."""
    return symbol("b")[column]


def defined(value: Number) -> bool:
    return not is_nan(value)


def matrix_grid(
    title: str, names: Sequence[str], rows: list[Vector], digits: int, hidden: int
) -> Grid:
    """A square matrix as a table, whose title counts the `hidden` rows and columns."""
    if hidden > 0:
        title += f" (without {counted(hidden, 'more row')} and {counted(hidden, 'more column')})"
    body = []
    for label, row in zip(names, rows, strict=True):
        body.append([label, *(as_text(entry, digits) if defined(entry) else "?" for entry in row)])
    return Grid(["", *names], body, f"{title}:")


def omitted(count: int, most: int, thing: str) -> str:
    """A sentence on how many of `count` things lie past the first `most`, or "" if none do.

    >>> omitted(8, 7, "row"), omitted(9, 7, "row")
    (' One more row is not shown.', ' The other 2 rows are not shown.')
    """
    if count == most + 1:
        return f" One more {thing} is not shown."
    return f" The other {counted(count - most, thing)} are not shown." if count > most else ""
