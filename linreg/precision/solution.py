"""From sums of products, through the core, to b, SSE and (X'X)^-1 with all their digits."""

from __future__ import annotations

from functools import cached_property

from linreg.core.matrix import Matrix, Number, Vector
from linreg.core.normal_equations import least_squares
from linreg.core.sums import corrected_sum
from linreg.errors import LinregError, counted
from linreg.precision import wide
from linreg.precision.aliasing import Relation, Rule
from linreg.precision.arithmetic import check_arithmetic, convert, precisely, tidy
from linreg.precision.sums import ONES, Sums

MAX_COLUMNS = 500
MAX_FRACTION_COLUMNS = 16


def solve(sums: Sums, arithmetic: str) -> Solution:
    """The regression of the last column of `sums`, which is y, on the others."""
    _check_arithmetic(sums, arithmetic)
    rule = Rule(sums, arithmetic)  # the sums as Decimals, with the test for an aliased column
    kept = list(range(len(sums.names) - 1))
    aliased: dict[int, Relation] = {}

    XtX, Xty, yty, order = _normal_equations(rule, kept)
    try:
        if len(kept) <= wide.WIDE:
            b, SSE, C = least_squares(XtX, Xty, yty)  # the core's
        else:
            b, SSE, C = wide.least_squares(XtX, Xty, yty)
        all_clear = rule.clears(C, order)
    except ZeroDivisionError:  # a pivot is 0
        all_clear = False

    # On a first reading, skip the rest. If a column is aliased, we fit again without it.
    if not all_clear:
        kept, aliased = rule.elimination.kept, rule.elimination.aliased
    _check_rank(sums, len(kept))
    if aliased:
        XtX, Xty, yty, order = _normal_equations(rule, kept)
        b, SSE, C = wide.least_squares(XtX, Xty, yty)

    b, C = _in_the_order_of_X(rule, order, b, C)
    b = tidy_coefficients(rule, b, C, yty or SSE)
    return Solution(rule, kept, aliased, b, rule.residual_sum(SSE, len(b)), C)


def _normal_equations(rule: Rule, kept: list[int]) -> tuple[Matrix, Vector, Number, list[int]]:
    """X'X, X'y and y'y for these columns, and the order that they are in.

    That order changes no answer. Columns with many zero products go first, as the dummies of one
    factor have, because the elimination then has far fewer entries to clear.
    """
    products = rule.products
    order = sorted(kept, key=lambda j: sum(map(bool, products[j])))
    XtX = Matrix([[products[i][j] for j in order] for i in order])
    Xty = [products[i][-1] for i in order]
    return XtX, Xty, products[-1][-1], order


def _in_the_order_of_X(rule: Rule, order: list[int], b: Vector, C: Matrix) -> tuple[Vector, Matrix]:
    """With zeros for the aliased columns."""
    size, zero = len(rule.products) - 1, convert(0, rule.arithmetic)

    def in_place(values: Vector, filler: Number) -> Vector:
        known = dict(zip(order, values, strict=True))
        return [known.get(j, filler) for j in range(size)]

    rows = [in_place(row, zero) for row in C.rows]
    return in_place(b, zero), Matrix(in_place(rows, [zero] * size))


def tidy_coefficients(rule: Rule, b: Vector, C: Matrix, yty: Number) -> Vector:
    """With 0 for rounding error. No bj can be larger than sqrt(C_jj y'y)."""
    if rule.arithmetic != "decimal":
        return b
    return [tidy(b[j], rule.length(row[j] * yty)) for j, row in enumerate(C.rows)]


class Solution:
    """What `solve` finds. An aliased column has zeros in b and in C."""

    def __init__(
        self,
        rule: Rule,
        kept: list[int],
        aliased: dict[int, Relation],
        b: Vector,
        SSE: Number,
        C: Matrix,
    ) -> None:
        self.b, self.SSE, self.C = b, SSE, C
        self.rule, self.kept, self.aliased = rule, kept, aliased
        self.sums, self.arithmetic = rule.sums, rule.arithmetic

    def inverse_entry(self, i: int, j: int) -> Number:
        """C_ij, with 0 for rounding error. It cannot be larger than sqrt(C_ii C_jj)."""
        return tidy(self.C.rows[i][j], self._inverse_roots[i] * self._inverse_roots[j])

    @cached_property
    @precisely
    def constant_weights(self) -> dict[int, Number]:
        """How some columns add up to the ones, as an intercept or a full set of dummies does."""
        if self.sums.is_ones(0):
            return {0: 1}
        ones = solve(self.sums.select([*range(len(self.b)), ONES]), self.arithmetic)
        return {} if ones.SSE else {j: ones.b[j] for j in ones.kept if ones.b[j]}

    @property
    def constant_columns(self) -> list[int]:
        return list(self.constant_weights)

    def has_constant_without(self, j: int) -> bool:
        """Could the model still fit a constant if column j were left out?"""
        return bool(self.constant_columns) and j not in self.constant_columns

    def sum_of_squares(self, j: int, about_mean: bool) -> Number:
        """That of column j, corrected or raw. The response is the column after the last."""
        raw = self.rule.products[j][j]
        if not about_mean:
            return raw
        total = convert(self.sums.totals[j], self.arithmetic)
        n = convert(self.sums.sum_of_ones, self.arithmetic)
        return self.rule.residual_sum(corrected_sum(raw, total, total, n), j)

    @cached_property
    @precisely
    def _inverse_roots(self) -> Vector:
        return [self.rule.length(row[j]) for j, row in enumerate(self.C.rows)]


def _check_rank(sums: Sums, rank: int) -> None:
    if not rank:
        raise LinregError("Every column is 0, so there is nothing to fit. Add an intercept.")
    size = len(sums.names) - 1
    if sums.n is not None and size > sums.n and rank >= sums.n:
        advice = "Add rows" if sums.from_rows else "Check n"
        raise LinregError(
            f"There are too few rows: {counted(sums.n, 'row')} cannot determine {size} "
            f"coefficients. {advice}, or use fewer terms."
        )


def _check_arithmetic(sums: Sums, arithmetic: str) -> None:
    """Exact fractions grow with each step. Refuse before they reach thousands of digits."""
    check_arithmetic(arithmetic)
    if arithmetic != "fraction":
        return
    bits = 0
    for row in sums.products:
        bits += max(x.numerator.bit_length() + x.denominator.bit_length() for x in row)
    squares = [row[i] for i, row in enumerate(sums.products) if row[i]]
    lopsided = bool(squares) and max(squares) > abs(min(squares)) * 10**280  # no float has the root
    if len(sums.names) > MAX_FRACTION_COLUMNS + 1 or bits > 4000 or lopsided:
        raise LinregError(
            f"This model is too large for exact fractions. They take up to {MAX_FRACTION_COLUMNS} "
            "columns, and fewer if the numbers are long. Use the default decimal arithmetic."
        )
