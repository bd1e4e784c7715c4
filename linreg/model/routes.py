"""The three routes to a fit, on plain lists. core/ has the mathematics of each.

Routes 1 and 2 also solve the problem as `lm` does, and call that `check`. It shows whether a column
is aliased (a combination of earlier ones), and how large rounding errors can be. Each function with
"tidy" in its name returns its figures with 0 in place of mere rounding error. `plain` makes a
figure ready to hand out, as a float unless it is exact. `evaluate(f, a, b)` is f(a, b) made plain,
and `or_nan(f, a, b)` keeps all its digits. Both give NaN where f is not defined.
"""

import math
from decimal import Decimal
from itertools import groupby
from typing import Any, NamedTuple

from linreg.core import descent, uncertainty, variation
from linreg.core import matrix as core
from linreg.core import two_predictors as slides
from linreg.core.any_number import Number, Vector
from linreg.core.sums import corrected_sum
from linreg.data.table import Table
from linreg.errors import LinregError, is_whole, wrong_argument
from linreg.model.arguments import design_columns, exact_columns
from linreg.model.matrix import Matrix
from linreg.model.results import Result, copy_of
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, evaluate, or_nan, plain, precisely, tidy
from linreg.precision.column import Column
from linreg.precision.solution import Solution, solve, tidy_coefficients, tidy_extra_sum
from linreg.precision.sums import ONES, Sums
from linreg.public import public
from linreg.render.blocks import Block


class _Descent(NamedTuple):
    coefficients: list[float]
    sse: float
    path: list[list[float]]  # the coefficients at the start and after each step


class Descent(Result, _Descent):
    # Items 0 and 2 of the tuple are lists, so they are handed out as copies.
    coefficients, path = copy_of(0), copy_of(2)

    def _blocks(self) -> list[Block]:
        title = f"The bottom, after {len(self.path) - 1} steps"
        return _estimates(title, self.coefficients, self.sse).blocks()


@public("Descending")
def minimize_sse(X: Any, y: Any, *, max_steps: int = 1000) -> Descent:
    """Route 1: walk to the bottom of the bowl. X is a list of rows, each with a 1 first.

    >>> X = [[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]]
    >>> descent = minimize_sse(X, [10, 7, 18, 19, 26])
    >>> descent.coefficients, descent.sse, len(descent.path)
    ([1.0, 2.0, 3.0], 4.0, 4)
    """
    if not (is_whole(max_steps) and max_steps >= 0):
        raise wrong_argument("max_steps", max_steps, "a whole number, such as 1000")
    columns = design_columns(X, y)
    check = _solution(columns, "decimal")  # only for the rules on aliasing and on zeros
    if check.aliased:
        raise LinregError(
            f"SSE has no single lowest point, because column {min(check.aliased) + 1} of X is a "
            "combination of the ones before it. Drop that column."
        )
    *values, observed = (column.values("decimal") for column in columns)
    design = core.Matrix(values).T
    walked = descent.descend(design, observed, max_steps + 1)

    # A walk only gets very near to 0, and its last steps may be too small for a float to show.
    # So a coefficient below about 10^-36 of its largest possible size becomes 0.
    near_zero = check.products[-1][-1] * 10**28
    points = ([Decimal(value) for value in b] for b in walked)
    tidied = (tidy_coefficients(check.test, b, check.C, near_zero) for b in points)
    floats = (list(map(plain, b)) for b in tidied)
    path = [point for point, _ in groupby(floats)]  # drop a point that repeats the one before
    if len(path) > max_steps + 1:
        raise LinregError(
            f"The descent has not converged after {max_steps} steps. "
            "Raise max_steps, or use normal_equations."
        )
    SSE = check.test.tidy_sum(descent.sse(walked[-1], design, observed), len(values))
    return Descent(list(path[-1]), plain(SSE), path)


class _TwoPredictors(NamedTuple):
    sums: Matrix  # the corrected sums of squares and products of x, z and y
    coefficients: Vector  # b0, b1, b2
    fitted: Vector
    ssr: Number
    sse: Number
    anova: dict[str, dict[str, Number]]
    standard_errors: Vector  # of b0, b1, b2
    t_values: Vector


class TwoPredictors(Result, _TwoPredictors):
    # The tuple's lists and dicts are handed out as copies. Each number is a place in the tuple.
    coefficients, fitted, anova = copy_of(1), copy_of(2), copy_of(5)
    standard_errors, t_values = copy_of(6), copy_of(7)

    def _blocks(self) -> list[Block]:
        table = _estimates("y = b0 + b1 x + b2 z", self.coefficients, self.sse)
        table["Std. Error"], table["t value"] = self.standard_errors, self.t_values
        return table.blocks()


@public()
def two_predictors(x: Any, z: Any, y: Any, *, arithmetic: str = "decimal") -> TwoPredictors:
    """Route 2: fit y = b0 + b1 x + b2 z by the formulas of slides 5 to 11.

    >>> fit = two_predictors([1, 2, 3, 4, 5], [2, 1, 4, 3, 5], [10, 7, 18, 19, 26])
    >>> fit.coefficients, fit.fitted
    ([1.0, 2.0, 3.0], [9.0, 8.0, 19.0, 18.0, 26.0])
    >>> fit.anova["Regression"]
    {'Df': 2, 'Sum Sq': 226.0, 'Mean Sq': 113.0, 'F value': 56.5}
    """
    columns = exact_columns({"x": x, "z": z, "y": y}, at_least=3)
    # In the sums, column 0 is the intercept's ones, 1 is x, 2 is z and 3 is y.
    sums, n = Sums.of(["x", "z", "y"], columns).select([ONES, 0, 1, 2]), len(columns[0])
    check = solve(sums, arithmetic)  # for the rules on aliasing and on zeros
    if check.aliased:
        raise LinregError(
            "x and z are collinear, or one is constant, so their effects cannot be told apart. "
            "Drop one of them."
        )

    # Slide 5: the sums of squares and products.
    raw, totals = check.products, check.products[0]  # a sum of products with the ones is a total
    S = [[corrected_sum(raw[i][j], totals[i], totals[j], n) for j in (1, 2, 3)] for i in (1, 2, 3)]
    (Sxx, Sxz, Sxy), (_, Szz, Szy), _ = S
    Syy = check.sum_of_squares(3, about_mean=True)
    mean_x, mean_z, mean_y = (convert(sums.mean(i), arithmetic) for i in (1, 2, 3))

    # Slides 8 and 9: the coefficients.
    b1 = slides.partial_slope(Sxx, Sxz, Szz, Sxy, Szy)
    b2 = slides.partial_slope(Szz, Sxz, Sxx, Szy, Sxy)
    b0 = slides.intercept(mean_y, b1, mean_x, b2, mean_z)
    b = tidy_coefficients(check.test, [b0, b1, b2], check.C, raw[3][3])

    # Slide 10: the analysis of variance.
    SSE = check.test.tidy_sum(Syy - variation.explained_by_both(b[1], Sxy, b[2], Szy), 3)
    SSR, MSE = tidy_extra_sum(Syy, SSE), or_nan(variation.mean_square_error, SSE, n, 2)

    # Slide 11: standard errors and t. The slides give none for b0, so that is route 3's.
    # Each standard error is sqrt(MSE * factor).
    unexplained = [slides.unexplained_by_z(Sxx, Sxz, Szz), slides.unexplained_by_z(Szz, Sxz, Sxx)]
    factors = [check.C.rows[0][0], 1 / unexplained[0], 1 / unexplained[1]]
    errors = [or_nan(uncertainty.standard_error, MSE, factor) for factor in factors]

    return TwoPredictors(
        sums=Matrix([plain(tidy(S[i][j], raw[i + 1][j + 1])) for j in range(3)] for i in range(3)),
        coefficients=list(map(plain, b)),
        fitted=per_row.fitted(b, [Column.constant(1, n), *columns[:2]]).plain(arithmetic),
        ssr=plain(SSR),
        sse=plain(SSE),
        anova=_anova(Syy, SSR, SSE, MSE, n),
        standard_errors=list(map(plain, errors)),
        t_values=[evaluate(uncertainty.t_statistic, *pair) for pair in zip(b, errors, strict=True)],
    )


def _anova(SST: Number, SSR: Number, SSE: Number, MSE: Number, n: int) -> dict[str, Any]:
    """The table of slide 10, for two predictors, as a dict of its rows."""
    MSR = variation.mean_square(SSR, df=2)
    F, df = evaluate(variation.f_statistic, MSR, MSE), variation.residual_df(n, p=2)
    return {
        "Regression": {"Df": 2, "Sum Sq": plain(SSR), "Mean Sq": plain(MSR), "F value": F},
        "Residual": {"Df": df, "Sum Sq": plain(SSE), "Mean Sq": plain(MSE)},
        "Total": {"Df": n - 1, "Sum Sq": plain(SST)},
    }


class NormalEquations(Result):
    """`aliased` lists the columns, counted from 0, whose coefficients are NaN."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution

    @property
    def aliased(self) -> list[int]:
        return list(self._solution.aliased)

    @property
    def coefficients(self) -> Vector:
        aliased = self._solution.aliased
        return [math.nan if j in aliased else plain(b) for j, b in enumerate(self._solution.b)]

    @property
    def sse(self) -> Number:
        return plain(self._solution.SSE)

    @property
    def xtx(self) -> Matrix:
        return Matrix(map(plain, row[:-1]) for row in self._solution.products[:-1])

    @property
    def xty(self) -> Matrix:
        return Matrix(plain(row[-1]) for row in self._solution.products[:-1])

    @property
    @precisely
    def xtx_inverse(self) -> Matrix:
        size, entry = range(len(self.coefficients)), self._solution.inverse_entry
        return Matrix([plain(entry(i, j)) for j in size] for i in size)

    def _blocks(self) -> list[Block]:
        return _estimates("The solution of X'X b = X'y", self.coefficients, self.sse).blocks()


@public("Fitting")
def normal_equations(X: Any, y: Any, *, arithmetic: str = "decimal") -> NormalEquations:
    """Route 3: solve X'X b = X'y. X is a list of rows, each with a 1 first.

    >>> X = [[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]]
    >>> fit = normal_equations(X, [10, 7, 18, 19, 26])
    >>> fit.coefficients, fit.xtx.rows[1], fit.xty.T
    ([1.0, 2.0, 3.0], [15.0, 55.0, 53.0], Matrix([[80.0, 284.0, 286.0]]))
    >>> print(normal_equations(X, [10, 7, 18, 19, 26], arithmetic="fraction").xtx_inverse)
    [  6/5  -1/6  -1/6 ]
    [ -1/6  5/18  -2/9 ]
    [ -1/6  -2/9  5/18 ]
    """
    return NormalEquations(_solution(design_columns(X, y), arithmetic))


def _solution(columns: list[Column], arithmetic: str) -> Solution:
    """The regression of the last column on the others."""
    names = [f"column {j}" for j in range(1, len(columns))]
    return solve(Sums.of([*names, "y"], columns), arithmetic)


def _estimates(title: str, b: Vector, SSE: Number) -> Table:
    """A table of b0, b1 and so on, with SSE in a note."""
    names = [f"b{j}" for j in range(len(b))]
    return Table({"Estimate": b}, names, title=title, notes=[f"SSE is {float(SSE):.6g}."])
