"""F for several claims about the coefficients. With robust errors, it is Wald's F.

A claim says that a weighted sum of the true coefficients has some value, as in beta1 - beta2 = 0.
The formulas are in core/hypothesis.py. There, C times MSE has the variances and covariances of the
coefficients, and L C L' times MSE has those of the weighted sums.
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
    """F for some claims, or NaN if some combination of them has no variance.

    Each row of L has one claim's weights on the coefficients. `misses` says how far each
    estimated sum is from what is claimed.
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

    With an intercept, the claim is that every other coefficient is 0. In y ~ 0 + g + x, the dummies
    add up to a constant, so the claim is that their coefficients are equal and that of x is 0. If
    no weighted sum of the columns is constant, the claim is that every coefficient is 0.
    """
    weights = solution.constant_weights  # with these, the columns add up to 1 in every row
    if not weights:
        return f_for_zeros(solution, [{j: 1} for j in solution.kept])
    # Claim that each b_j / weights[j] equals the first such ratio. Cross-multiply, to avoid 1 / 0.
    first = list(weights)[0]
    claims = [{j: weights[first], first: -weights.get(j, 0)} for j in solution.kept if j != first]
    return f_for_zeros(solution, claims)
