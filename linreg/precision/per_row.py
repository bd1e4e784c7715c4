"""The core's formulas for each row of long columns.

Each is a sum of products, so we can put its weights over one denominator, give the core whole
numbers, and divide afterwards. That is exact, and much faster than Decimals.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import compress

from linreg.core import descent, normal_equations, uncertainty
from linreg.core.matrix import Matrix, Number, Vector
from linreg.core.sums import products_with_y
from linreg.precision.arithmetic import NOISE, convert, or_nan
from linreg.precision.column import BLOCK, MEASURED, Column
from linreg.precision.solution import Solution
from linreg.precision.sums import quick_dot, with_quicker

PATTERNS = 512  # of zeros in a row, for which the rest of C is kept at hand


class QuickMatrix(Matrix):
    """The core's matrix, with a quicker dot product."""

    __matmul__ = with_quicker(Matrix.__matmul__, dot=quick_dot)


def fitted(b: Vector, X: Sequence[Column]) -> Column:
    """X b, from the columns of X.

    >>> fitted([3, -2], [Column.of([1, 2]), Column.of([0.5, 0])]).floats()
    [2.0, 6.0]
    """
    weights, denominator = _whole_weights(b, X)
    totals = []
    for rows in _blocks(X):
        totals += descent.fitted_values(weights, QuickMatrix(rows))
    return _tidied(totals, denominator, b, weights, X)


def residuals(b: Vector, X: Sequence[Column], y: Column) -> Column:
    """y - X b."""
    (*weights, scale), denominator = _whole_weights([*b, 1], [*X, y])
    totals = []
    for rows, observed in zip(_blocks(X), _blocks([y]), strict=True):
        totals += descent.residuals(weights, QuickMatrix(rows), [scale * a for (a,) in observed])
    return _tidied(totals, denominator, b, [*weights, scale], [*X, y])


def variance_factors(C: Matrix, X: Sequence[Column]) -> Column:
    """a'C a for each row a of X. The zeros in a row add nothing, so they are left out.

    >>> C = Matrix([[2, 1], [1, 3]])
    >>> variance_factors(C, [Column.of([1, 1]), Column.of([0, 2])]).floats()
    [2.0, 18.0]
    """
    numerators, denominator = _variance_factors(C, X)
    return Column(list(numerators), denominator)


def largest_variance_factor(C: Matrix, X: Sequence[Column], enough: Fraction) -> Fraction:
    """The largest a'C a. The search stops at the first row that reaches `enough`."""
    numerators, denominator = _variance_factors(C, X)
    largest, target = 0, math.ceil(enough * denominator)
    for numerator in numerators:
        largest = max(largest, numerator)
        if largest >= target:
            break
    return Fraction(largest, denominator)


def products_with_rows(C: Matrix, X: Sequence[Column]) -> list[Column]:
    """C @ a for each row a of X, as a column for each of its entries."""
    size = len(X)
    if not len(X[0]):
        return list(X)
    weights = [_whole_weights(row, X) for row in C.rows]

    @lru_cache(maxsize=PATTERNS)
    def part_of_C(used: tuple[int, ...]) -> Matrix:
        return QuickMatrix([[whole[j] for j in used] for whole, _ in weights])

    products = Matrix([part_of_C(used) @ values for used, values in _without_zeros(X)]).columns()
    return [_tidied(products[j], weights[j][1], C.rows[j], weights[j][0], X) for j in range(size)]


def _variance_factors(C: Matrix, X: Sequence[Column]) -> tuple[Iterator[int], int]:
    needed = [j for j, column in enumerate(X) if any(column.numerators)]
    scaled = {}
    for i in needed:
        for j in needed:
            top, bottom = C.rows[i][j].as_integer_ratio()
            scaled[i, j] = Fraction(top, bottom * X[i].denominator * X[j].denominator)
    numerators, denominator = _over_one_denominator(list(scaled.values()))
    whole = dict(zip(scaled, numerators, strict=True))

    @lru_cache(maxsize=PATTERNS)
    def part_of_C(used: tuple[int, ...]) -> Matrix:
        return QuickMatrix([[whole[i, j] for j in used] for i in used])

    formula = with_quicker(uncertainty.variance_factor, dot=quick_dot)
    factors = (formula(a, part_of_C(used)) for used, a in _without_zeros(X))
    return factors, denominator


def _without_zeros(X: Sequence[Column]) -> Iterator[tuple[tuple[int, ...], Vector]]:
    """For each row, the columns that are not 0 there, and their numerators."""
    for rows in _blocks(X):
        for row in rows:
            yield tuple(compress(range(len(X)), row)), list(filter(None, row))


def refits(
    solution: Solution, X: Sequence[Column], means: Column, sigma: float, draw: Callable[[], float]
) -> Iterator[tuple[Vector, Number]]:
    """Again and again: make a new y, fit it, and give b and SSE. `draw` is a standard normal.

    X never changes, so (X'X)^-1 serves for every fit. A float has 53 binary digits, so counting
    y in steps of sigma / 2^53 loses none of a draw's.
    """
    step = Fraction(sigma) / 2**53
    true_means = means.each(lambda mean: round(mean / step))
    columns = [list(column.numerators) for column in X]
    scales = [convert(step / column.denominator, "decimal") for column in X]
    squared_step = convert(step**2, "decimal")
    while True:
        y = uncertainty.simulated_y(true_means, 1, [round(draw() * 2**53) for _ in true_means])
        whole = with_quicker(products_with_y, dot=quick_dot)(columns, y)
        Xty = [total * scale for total, scale in zip(whole, scales, strict=True)]
        b = normal_equations.coefficients(solution.C, Xty)
        yield b, normal_equations.residual_sum_of_squares(quick_dot(y, y) * squared_step, b, Xty)


def _blocks(columns: Sequence[Column]) -> Iterator[list[Vector]]:
    """The numerators as rows, a block at a time."""
    for start in range(0, len(columns[0]), BLOCK):
        pieces = [column.numerators[start : start + BLOCK] for column in columns]
        yield list(map(list, zip(*pieces, strict=True)))


def _whole_weights(weights: Vector, columns: Sequence[Column]) -> tuple[list[int], int]:
    pairs = zip(weights, columns, strict=True)
    return _over_one_denominator([Fraction(w) / column.denominator for w, column in pairs])


def _over_one_denominator(numbers: list[Fraction]) -> tuple[list[int], int]:
    common = math.lcm(*{number.denominator for number in numbers})
    return [number.numerator * (common // number.denominator) for number in numbers], common


def _tidied(
    totals: list[int], denominator: int, b: Vector, weights: list[int], columns: Sequence[Column]
) -> Column:
    """As `tidy` does: 0 for a row that has cancelled down to the rounding in Decimal weights."""
    if any(isinstance(value, Decimal) for value in b):
        margin = Fraction(NOISE[Decimal]).denominator
        pairs = list(zip(weights, columns, strict=True))
        suspect = max(abs(w) << column.bits for w, column in pairs) // margin  # few rows are less
        for i, total in enumerate(totals):
            if 0 < abs(total) < suspect:
                size = max(abs(w * column.numerators[i]) for w, column in pairs)
                if abs(total) * margin < size:
                    totals[i] = 0
    return Column(totals, denominator, MEASURED)


def each(formula: Callable[..., Number], *columns: Vector) -> Vector:
    """The formula of each row, with NaN where it is not defined. Usually that is nowhere.

    >>> each(lambda a, b: a / b, [1, 6], [0, 3])
    [nan, 2.0]
    """
    try:
        return list(map(formula, *columns))
    except (ArithmeticError, ValueError, TypeError):  # the last is from a NaN beside a Decimal
        return [or_nan(formula, *row) for row in zip(*columns, strict=True)]
