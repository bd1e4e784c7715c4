"""F for several claims about the coefficients. With robust errors, it is Wald's F.

The formulas are in core/hypothesis.py.
"""

import math
from collections.abc import Mapping, Sequence
from decimal import Decimal

from linreg.core.any_number import Number, Vector
from linreg.core.elimination import inverse
from linreg.core.hypothesis import hypothesis_factors, hypothesis_sum_of_squares
from linreg.core.matrix import Matrix, identity
from linreg.core.sums import dot
from linreg.core.variation import f_statistic, mean_square
from linreg.precision.arithmetic import NOISE, convert, evaluate, is_nan, precisely
from linreg.precision.solution import Solution


def f_for_misses(solution: Solution, L: list[Vector], misses: Vector) -> Number:
    """F for the claims L beta = c, or NaN if some combination of them has no variance.

    Each row of L has one claim's weights on the coefficients. `misses` is L b - c: how far each
    estimate is from what is claimed.
    """
    used = [j for j in range(len(solution.b)) if any(row[j] for row in L)]
    L = [[row[j] for j in used] for row in L]
    C = _in_decimals([[solution.unscaled_covariance.rows[i][j] for j in used] for i in used])
    only_picks = identity(len(used)).rows == L  # then L C L' is C, with no multiplying
    LCLt = C if only_picks else hypothesis_factors(_in_decimals(L), C)
    try:
        LCLt_inverse = inverse(LCLt)
    except ArithmeticError:
        return math.nan
    # An enormous variance inflation means that L C L' has an inverse only thanks to rounding.
    noise = NOISE[float if solution.arithmetic == "float" else Decimal]
    inflations = [abs(row[j] * LCLt.rows[j][j]) for j, row in enumerate(LCLt_inverse.rows)]
    if max(inflations) > 1 / noise or is_nan(solution.MSE):
        return math.nan
    extra = hypothesis_sum_of_squares([convert(miss, "decimal") for miss in misses], LCLt_inverse)
    return evaluate(f_statistic, mean_square(extra, len(L)), convert(solution.MSE, "decimal"))


def _in_decimals(rows: list[Vector]) -> Matrix:
    return Matrix([[convert(entry, "decimal") for entry in row] for row in rows])


def f_for_zeros(solution: Solution, claims: Sequence[Mapping[int, Number]]) -> Number:
    """F for the claims that these weighted sums of the coefficients are all 0.

    Each claim maps a coefficient's place to its weight: {1: 1, 2: -1} says that b1 - b2 is 0.
    """
    L = [[claim.get(j, 0) for j in range(len(solution.b))] for claim in claims]
    return f_for_misses(solution, L, [dot(row, solution.b) for row in L])


@precisely
def overall_wald_f(solution: Solution) -> Number:
    """F for the claim that no predictor matters.

    X b is then a constant, so b is a multiple of the weights with which the columns make the ones.
    If they cannot make the ones, b is 0.
    """
    ones = solution.constant_weights
    if not ones:
        return f_for_zeros(solution, [{j: 1} for j in solution.kept])
    # Claim that each b_j / ones[j] equals the first such ratio, multiplied out to avoid dividing.
    first = list(ones)[0]
    claims = [{j: ones[first], first: -ones.get(j, 0)} for j in solution.kept if j != first]
    return f_for_zeros(solution, claims)
