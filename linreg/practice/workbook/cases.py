"""The arguments on which the workbook checks each function. The real core supplies the answers.

A function's cases are its line in OWN_CASES. With no line, it takes them from BY_NAME, if that has
all its parameters. Otherwise it stays filled in. To add one, see that stages.py has its file.

Make the cases lopsided: unequal numbers, both signs, tables that are not square. Keep them possible
too, or a right answer could fail. Work out from data those that belong together, as X and C do.
"""

from importlib import import_module
from inspect import getmembers, isfunction, signature
from pkgutil import iter_modules
from typing import Any

from linreg import core
from linreg.core.descent import residuals
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import products_with_y, regress, sums_of_products
from linreg.core.projection import hat_matrix
from linreg.core.sums import dot
from linreg.core.weights import weighted_sums_of_products
from linreg.practice.workbook.stages import stages_of

Cases = list[tuple[Any, ...]]

U, V = [2, -3, 7], [5, 11, -4]
X5, Z5, Y5 = [1.5, 2, 4, 7, 8.5], [3, -1, 4, 2, 9], [4.5, 1, 9.5, 6, 20]
ONES5 = [1, 1, 1, 1, 1]
W3, W5 = [3, 0.5, 8], [2, 0.25, 7, 1, 4.5]  # weights

WIDE, TALL = Matrix([[2, -1, 5], [3, 7, 4]]), Matrix([[1, 6], [-2, 3], [8, 0.5]])
ROW = Matrix([[4, -3, 1.5]])
A2, A3 = Matrix([[2, 7], [-3, 5]]), Matrix([[4, -2, 1], [3, 6, -4], [2, 1, 8]])
A4 = Matrix([[3, 1, -2, 5], [0, 4, 7, 1], [6, -1, 2, 2], [1.5, 8, 0, -3]])

# Three fits of Y5. The 1, 2 or 3 in a name is the number of columns in its X.
DESIGNS: list[list[Any]] = [[X5], [ONES5, X5], [ONES5, X5, Z5]]
X1, X2, X3 = [Matrix(columns).T for columns in DESIGNS]
SUMS = [(sums_of_products(c), products_with_y(c, Y5), dot(Y5, Y5)) for c in DESIGNS]
(B1, _, C1), (B2, _, C2), (B3, _, C3) = [regress(columns, Y5) for columns in DESIGNS]
(S1, XTY1, YTY), (S2, XTY2, _), (S3, XTY3, _) = SUMS
E2, E3 = residuals(B2, X2, Y5), residuals(B3, X3, Y5)
X_AND_C = [(X2, C2), (X3, C3), (X1, C1)]

EQUATIONS = [[2, 3, -1, 5], [5, 4, 7, -2], [-3, 8, 6, 1]]
ONE_STEP_ON = [[2, 3, -1, 5], [0, 4, 7, -2], [0, -6, 5, 9]]

PROBLEMS: Cases = [  # b, X and y
    ([2, -3], TALL, V),
    ([0.5, 4, -1.5], X3, Y5),
    ([3], Matrix([[2], [-5]]), [7, 1]),
]
STUDIES: Cases = [  # the predictors, and y
    ([X5], Y5),
    ([X5, Z5], Y5),
    ([[*X5, 3, 6], [*Z5, 5, -2], [2, 7, 1, 8, 3, 9, 4]], [9, -4, 6, -11, 2, -7, 1.5]),
]

BY_NAME: dict[str, Cases] = {  # the values of these parameters, in each of three cases
    "n p": [(11, 2), (30, 5), (7, 1)],
    "SSE SSR SST": [(60, 35, 95), (1080, 109, 1189), (1.5, 2.7, 4.2)],
    "MSE MSR MST": [(7.5, 17.5, 9.5), (45, 21.8, 41), (0.3, 2.7, 0.7)],
    "SSE_reduced SSE_full MSE_full": [(60, 21, 3), (1080, 414, 18), (1.5, 0.28, 0.07)],
    "Sxx Sxz Szz Sxy Szy": [(12, 7, 30, 5, 19), (9, -4.5, 5, -8, 3), (0.7, 0.3, 2, 6, -1)],
    "C_jj C_ij aCa w": [(0.3, -0.2, 0.3, 2.5), (6, 4, 1.4, 0.6), (0.7, 0.03, 0.02, 11)],
    "e h d": [(3.5, 0.3, 5), (-4.5, 0.85, -30), (0.47, 0.06, 0.5)],
    "standardized studentized": [(1.53, 1.7), (-1.73, -1.81), (0.89, 0.87)],
    "b X y": PROBLEMS,
}

OWN_CASES: dict[str, Cases] = {
    "sums.dot": [(U, V), (X5, Z5), ([-1.5], [3]), ([], [])],
    "sums.add_multiple": [(U, 3, V), (X5, -0.25, Z5), ([7], 0, [2])],
    "matrix.Matrix.columns": [(WIDE,), (TALL,), (ROW,)],
    "matrix.Matrix.T": [(WIDE,), (TALL,), (ROW,)],
    "matrix.Matrix.__matmul__": [(WIDE, U), (TALL, [3, -0.5]), (A2, S2), (WIDE, A3), (ROW, TALL)],
    "matrix.identity": [(3,), (1,), (4,)],
    "elimination.clear_entry": [
        (EQUATIONS, 1, 0),
        (ONE_STEP_ON, 2, 1),
        (ONE_STEP_ON, 0, 1),
        (ONE_STEP_ON, 2, 0),
        ([[3, 1, 8], [3, 5, 2]], 1, 0),
        ([[3, 1, 8], [-3, 5, 2]], 1, 0),
    ],
    "elimination.clear_below": [
        (EQUATIONS, 0),
        (ONE_STEP_ON, 1),
        (A4.rows, 0),
        ([[2, 3, 5], [0, 7, 1]], 1),
        ([[2, 3, 5], [0, 0, 1]], 1),
    ],
    "elimination.eliminate": [(A2.rows,), (EQUATIONS,), (A4.rows,)],
    "elimination.solve_for_one": [(4, U, V, 9), (-2.5, [3], [7], 2), (8, [], [], -3)],
    "elimination.back_substitute": [
        ([[2, 7], [0, 5]], [3, -4]),
        ([[4, -2, 1], [0, 6, -4], [0, 0, 8]], V),
        ([[-2.5]], [7]),
    ],
    "elimination.inverse": [(A2,), (A3,), (A4,), (Matrix([[8]]),)],
    "elimination.determinant": [(A2,), (A3,), (A4,), (Matrix([[-8]]),)],
    "descent.walk": [(b, y[: len(b)], X, y) for b, X, y in PROBLEMS],
    "normal_equations.sums_of_products": [([U, V],), ([ONES5, X5, Z5],), ([Y5],)],
    "normal_equations.products_with_y": [([U, V], [1, 6, -2]), ([ONES5, X5, Z5], Y5), ([U], V)],
    "sums.corrected_sum": [(130, 23, 17, 5), (-8.5, 6, -11, 12), (2, 9.5, 4, 3)],
    "sums.S": [(U, V), (X5, Z5), (Y5, Y5)],
    "two_predictors.intercept": [(20, 3, 7, -2, 5), (-4, 0.5, 9, 6, 1.5), (8, -3, -2, 4, 11)],
    "two_predictors.fit_plane": [(X5, Z5, Y5), (Y5, X5, Z5), ([*U, 1], [*V, 6], [3, 8, -2, 5])],
    "variation.explained_by_both": [(3, 17, -2, 5), (0.5, 9, 6, 1.5), (-3, -20, 4, 11)],
    "normal_equations.coefficients": [(C2, XTY2), (C3, XTY3), (C1, XTY1)],
    "normal_equations.residual_sum_of_squares": [(YTY, B3, XTY3), (YTY, B1, XTY1)],
    "normal_equations.least_squares": SUMS,
    "normal_equations.regress": [([ONES5, X5], Y5), ([ONES5, X5, Z5], Y5), ([U], V)],
    "dummies.dummy": [(["b", "a", "ab", "a"], "a"), (["u", "v", "w"], "u"), (["u", "v"], "v")],
    "dummies.interaction": [(U, V), (X5, [1, 0, 0, 1, 0]), ([-1.5], [3])],
    "projection.hat_matrix": X_AND_C,
    "degrees_of_freedom.dimensions_left": [(hat_matrix(X, C),) for X, C in X_AND_C],
    "variation.residual_df": [(11, 2), (30, 5), (7, 0)],
    "variation.mean_square": [(45, 6), (7.5, 11), (3, 1)],
    "uncertainty.t_statistic": [(7, 3), (-4.5, 0.6), (0.3, 7)],
    "uncertainty.interval": [(7, 2.1, 3), (-4.5, 2.6, 0.4), (0.3, 1.7, 11)],
    "covariance.variance_factor": [([3, -2], C2), (U, C3), ([0, 1, -1], C3)],
    "distributions.t_p_value": [(2.5, 7), (-1.3, 28), (0.4, 3), (0, 5)],
    "distributions.one_sided_p_value": [(2.5, 7), (-1.3, 28), (0.4, 3), (-0.6, 12), (0, 5)],
    "hypothesis.hypothesis_factors": [(Matrix([[3, -2]]), C2), (WIDE, C3), (ROW, C3)],
    "hypothesis.hypothesis_sum_of_squares": [([3, -2], C2), (U, C3), ([-5], Matrix([[0.3]]))],
    "partial.total_effect": [(4, U, V), (-2.5, [3], [0.7]), (6, [], [])],
    "residuals.partial_residuals": [(E2, B2[1], X5), (E3, B3[2], Z5)],
    "uncertainty.variance_inflation": [(45, 6), (7.5, 7), (0.7, 0.03)],
    "partial.standardized_coefficient": [(7, 2, 30), (-4.5, 0.6, 5), (0.3, 11, 1.7)],
    "influence.press": [(U,), (Y5,), ([-1.5],)],
    "influence.bonferroni": [(0.003, 31), (0.2, 12), (0.13, 7), (0.15, 7)],
    "influence.dfbetas": [(0.3, 7, 1.6), (-0.45, 2, 5), (1.2, -3, 0.7)],
    "weights.weighted": [(W3, U), (W5, Z5), ([0.4], [-3])],
    "weights.weighted_sums_of_products": [([U, V], W3), ([ONES5, X5, Z5], W5), ([Y5], W5)],
    "weights.weights_in_misfit": [(W3,), (W5,), ([0.4],)],
    "robust.sandwich": [(C, weighted_sums_of_products(X.columns(), W5)) for X, C in X_AND_C],
    "robust.breusch_pagan": [(11, 0.3), (30, 0.85), (7, 0.06)],
    "validation.sums_without": [
        (S2, sums_of_products([[1, 1], [1.5, 4]])),
        (S3, sums_of_products([[1], [2], [-1]])),
        (S1, sums_of_products([[7]])),
    ],
    "validation.held_back_sse": [([2, -3], *SUMS[1]), ([0.5, 4, -1.5], *SUMS[2]), ([3], *SUMS[0])],
    "my_lm.fit": STUDIES,
    "my_lm.coefficient_table": STUDIES,
}

PARTS = {  # the names of a result's entries or, if it is a table, of its columns
    "two_predictors.fit_plane": ["b0", "b1", "b2"],
    "normal_equations.least_squares": ["b", "SSE", "C"],
    "normal_equations.regress": ["b", "SSE", "C"],
    "my_lm.fit": ["b", "MSE", "C"],
    "my_lm.coefficient_table": ["the estimates", "the standard errors", "t", "the p-values"],
}


def _cases_by_name() -> dict[str, Cases]:
    """The cases of each function in the stages whose parameters are all in BY_NAME."""
    values: dict[str, tuple[Any, ...]] = {}  # such as "n": (11, 30, 7)
    for names, rows in BY_NAME.items():
        values.update(zip(names.split(), zip(*rows, strict=True), strict=True))
    cases = {}
    for file in [found.name for found in iter_modules(core.__path__) if stages_of(found.name)]:
        module = import_module(f"linreg.core.{file}")
        for name, function in getmembers(module, isfunction):
            columns = [values.get(parameter, ()) for parameter in signature(function).parameters]
            if columns and all(columns) and function.__module__ == module.__name__:
                cases[f"{file}.{name}"] = list(zip(*columns, strict=True))
    return cases


CASES = _cases_by_name() | OWN_CASES
