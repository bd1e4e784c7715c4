"""The sentences that tell a user what is unusual about a fit.

A column is aliased if it is a weighted sum of earlier ones, as pm = 1 - am is. The fit leaves it
out, and keeps the others. For a kept column j, 1 / C_jj is its residual sum of squares on the rest.
"""

import math
from collections.abc import Iterable, Mapping

from linreg.core.any_number import Number
from linreg.core.covariance import unexplained_by_others
from linreg.core.uncertainty import variance_inflation
from linreg.errors import listing, printable
from linreg.formula.design import Design
from linreg.precision.arithmetic import is_nan
from linreg.precision.column import ROUNDED
from linreg.precision.solution import Solution
from linreg.render.numbers import rounded

NEARLY_REDUNDANT = 10_000  # a VIF: the other columns account for 99.99% of this one's variation
NO_VARIANCE = "Some of what is tested rests only on rows whose residuals are 0."
SEARCHED = (
    "This equation comes from a search. On the rows that were searched, its tests, intervals and "
    "measures of fit take no account of that, and so flatter it. Check it on new data."
)


def cautions(design: Design, solution: Solution) -> list[str]:
    """The notes that change the meaning of the results. Each is also a LinregWarning."""
    notes, in_floats = [], solution.arithmetic == "float"
    for k in solution.aliased:
        name = printable(design.names[k])
        cause = "to within the rounding of floats" if in_floats else "in the rows used"
        notes.append(
            f"{name} is aliased: {cause}, {name} = {relation(design, solution, k)}. The data "
            "cannot give it an effect of its own, so its coefficient is NaN and the fit leaves it "
            "out."
        )
    if solution.sums.n is None:
        notes.append(
            "The sums give the slopes, but without n there are no degrees of freedom, so there "
            "are no standard errors or tests. Give n to get them."
        )
    elif solution.df_residual == 0:
        notes.append(
            "There are no residual degrees of freedom: with as many coefficients as rows, any "
            "data would fit exactly, so sigma and the tests are NaN. Add rows or drop terms."
        )
    if not solution.sums.has_yty:
        notes.append(
            "The response's own sum of squares was not given. The coefficients do not need it, "
            "but SSE, R-squared and the tests do, so they are NaN."
        )
    elif not solution.SST:
        notes.append("The response is constant, so R-squared and the tests are not defined.")
    elif not solution.SSE and solution.df_residual != 0:
        limit = "to within the rounding of floats" if in_floats else "to the last digit of the data"
        notes.append(
            f"The fit is perfect, {limit}. SSE and the standard errors are 0, so t, F and their "
            "p-values are not defined."
        )
    if design.weights_use_response:
        notes.append(
            "The weights are made from the response, so they depend on each row's own error. That "
            "biases the coefficients, and their tests and intervals do not hold. Make the weights "
            "from the predictors, or from the fitted values of an unweighted fit."
        )
    return notes


def robust_cautions(standard_errors: Mapping[str, Number], F: Number) -> list[str]:
    """Why a robust t or F is NaN, in a fit that is not perfect."""
    notes = []
    if zeros := [name for name, se in standard_errors.items() if se == 0]:
        notes.append(
            f"The robust standard error is 0 for {listing(zeros)}, where all the rows that count "
            "have residuals of 0. So t and p are not defined, and an interval of no width does "
            "not show that the estimate is exact."
        )
    if is_nan(F):
        notes.append(f"The robust F is not defined. {NO_VARIANCE}")
    return notes


def remarks(design: Design, solution: Solution) -> list[str]:
    """The notes that are only good to know, and raise no warning."""
    notes = []
    if design.subset_uses_response:
        notes.append(
            "The subset is made from the response. Choosing rows by their response can bias the "
            "coefficients, and then their tests and intervals do not hold. Choosing them by the "
            "predictors cannot."
        )
    vifs = {j: vif for j, vif in inflations(solution).items() if j not in solution.constant_weights}
    inflated = [j for j in vifs if vifs[j] >= NEARLY_REDUNDANT]
    if inflated:
        about = "" if solution.constant_weights else " about 0 (uncentred)"
        notes.append(
            f"Nearly redundant: {listing(design.names[j] for j in inflated)}. The other columns "
            f"account for over 99.99% of the variation in each{about}, so their coefficients mean "
            "little one by one. If one is a rounded copy of others, drop it. For powers, use "
            "poly()."
        )
    if not solution.sums.has_means:
        notes.append("The intercept is NaN because it depends on the means, which were not given.")
    if not solution.constant_weights:
        notes.append(
            "With no intercept, R-squared and F are uncentred: they compare the model with zero, "
            "not with the mean, and cannot be set beside those of a model with an intercept."
        )
    elif not design.formula.intercept:
        notes.append(
            "The columns can stand in for an intercept, so R-squared and the overall F are against "
            "the mean."
        )
    if solution.arithmetic == "float":
        notes.append("Floats can lose most of their digits here. The default arithmetic does not.")
    columns = [*design.sample.X, design.sample.y] if design.sample else []
    if solution.arithmetic == "fraction" and any(column.origin == ROUNDED for column in columns):
        notes.append("Some columns, such as logs, had to be rounded before the exact arithmetic.")
    return notes


def inflations(solution: Solution) -> dict[int, Number]:
    """The VIF of each kept column."""
    vifs = {}
    for j in solution.kept:
        Sxx = solution.sum_of_squares(j, solution.has_constant_without(j))
        C_jj = solution.C.rows[j][j]
        vifs[j] = variance_inflation(Sxx, unexplained_by_others(C_jj)) if C_jj else math.nan
    return vifs


def relation(design: Design, solution: Solution, k: int) -> str:
    """Aliased column k, written as a weighted sum of the earlier ones, such as "1 - am"."""
    slopes = solution.aliased[k].slopes
    columns = involved(solution, k)
    if solution.sums.has_means:
        return linear_text((slopes[j], design.multiplier(j)) for j in columns)
    known = linear_text((slopes[j], design.multiplier(j)) for j in columns if j)
    return f"{known} + a constant".removeprefix("0 + ")


def involved(solution: Solution, k: int) -> list[int]:
    """The places of the columns that make up aliased column k, apart from mere rounding.

    A column's part is its slope times its length. It counts if it is over a thousandth of the
    largest part, or if leaving it out would raise the residual sum of squares, by slope^2 / C_jj,
    beyond what rounding allows. All of these are compared as squares.
    """
    slopes, allowance = solution.aliased[k]
    squares = {j: slope**2 * solution.products[j][j] for j, slope in slopes.items()}
    if max(squares.values(), default=0) <= allowance**2:
        return []  # the column is nothing but rounding
    large = max(squares.values()) / 1000**2
    C = solution.C.rows
    return [j for j in slopes if squares[j] > large or slopes[j] ** 2 > allowance**2 * abs(C[j][j])]


def stand_ins(solution: Solution, j: int) -> list[int]:
    """The aliased columns that could have been kept in place of column j."""
    return [k for k in solution.aliased if j in involved(solution, k)]


def linear_text(parts: Iterable[tuple[Number, str]], most: int = 12) -> str:
    """Pairs of a weight and a name, written as a sum of at most `most` terms.

    >>> linear_text([(1, ""), (-1, "am"), (0.5, "x")])
    '1 - am + 0.5 * x'
    """
    pieces = []
    for weight, name in parts:
        factors = [rounded(weight).removeprefix("-"), printable(name)]
        if name and factors[0] == "1":
            del factors[0]
        sign = "-" if weight < 0 else "+"
        pieces.append(f"{sign} {' * '.join(filter(None, factors))}")
    if not pieces:
        return "0"
    text = " ".join(pieces[:most]) + (" + ..." if len(pieces) > most else "")
    # The first sign is written tightly: "+ x" becomes "x", and "- x" becomes "-x".
    return text[2:] if text.startswith("+") else "-" + text[2:]
