"""Route 2. With two predictors, can we just write the answer down? Yes.

At the bottom of the bowl all three slopes of SSE are 0. With e for the residuals, that means
sum(e) = 0, sum(e * x) = 0 and sum(e * z) = 0. The first gives b0 = mean y - b1 mean x - b2 mean z,
so the plane passes through the means, and

    e = (y - mean y) - b1 (x - mean x) - b2 (z - mean z)

Put that into the other two, and they become (slide 6):

    b1 Sxx + b2 Sxz = Sxy
    b1 Sxz + b2 Szz = Szy

Subtract Sxz / Szz times the second from the first, and b2 is gone (slide 8):

    b1 = (Sxy - Sxz Szy / Szz) / (Sxx - Sxz^2 / Szz)

The denominator is the sum of squares that x has left after a regression on z. Only that part of
x can tell us about b1, so correlation between x and z inflates the standard error (slide 11).

Lectures: slides 5 to 11. Next: normal_equations.py.
"""

from typing import NamedTuple

from linreg.algebra.matrix import Matrix
from linreg.errors import LinregError
from linreg.fitting.inputs import Numbers, exact_columns
from linreg.fitting.sums import SumsOfProducts
from linreg.precision.arithmetic import Number, convert, plain, ratio, sqrt
from linreg.precision.column import Column
from linreg.precision.products import combine


class TwoPredictors(NamedTuple):
    sums: Matrix  # the corrected sums of squares and products of x, z and y
    coefficients: list[Number]  # b0, b1, b2
    fitted: list[Number]
    ssr: Number
    sse: Number
    anova: dict[str, dict[str, Number]]
    standard_errors: list[Number]  # of b0, b1, b2
    t_values: list[Number]


def two_predictors(
    x: Numbers, z: Numbers, y: Numbers, *, arithmetic: str = "decimal"
) -> TwoPredictors:
    """Fit y = b0 + b1 x + b2 z. The work is in exact fractions, rounded once at the end.

    >>> fit = two_predictors([1, 2, 3, 4, 5], [2, 1, 4, 3, 5], [10, 7, 18, 19, 26])
    >>> fit.coefficients, fit.fitted
    ([1.0, 2.0, 3.0], [9.0, 8.0, 19.0, 18.0, 26.0])
    >>> fit.anova["Regression"]
    {'Df': 2, 'Sum Sq': 226.0, 'Mean Sq': 113.0, 'F value': 56.5}
    """
    columns = exact_columns({"x": x, "z": z, "y": y}, at_least=3)
    n, sums = len(columns[0]), SumsOfProducts.from_columns(["x", "z", "y"], columns)

    def out(number: Number) -> Number:
        return number if isinstance(number, float) else plain(convert(number, arithmetic))

    # Slide 5: the sums of squares and products.
    mean_x, mean_z, mean_y = sums.means()
    S = sums.corrected()
    (sxx, sxz, sxy), (_, szz, szy), (_, _, syy) = S.rows
    if (sxx * szz - sxz**2) * 10**28 <= sxx * szz:
        raise LinregError(
            "x and z are collinear, or one is constant, so their effects cannot be told apart "
            "(slide 36). Drop one of them."
        )

    # Slide 8: each slope, from what is left of its predictor after the other.
    left_x, left_z = sxx - sxz**2 / szz, szz - sxz**2 / sxx
    b1 = (sxy - sxz * szy / szz) / left_x
    b2 = (szy - sxz * sxy / sxx) / left_z

    # Slide 9: the plane passes through the means.
    b0 = mean_y - b1 * mean_x - b2 * mean_z
    fitted = combine([Column.constant(1, n), *columns[:2]], [b0, b1, b2])

    # sum(e * e) = sum(e * y), since e is orthogonal to the rest: SSE = Syy - b1 Sxy - b2 Szy.
    ssr = b1 * sxy + b2 * szy
    sse = syy - ssr

    # Slide 10: the ANOVA table. The three conditions on e leave it n - 3 "degrees of freedom",
    # so MSE estimates the errors' variance. F sets the regression's mean square beside it.
    msr, mse = ssr / 2, ratio(sse, n - 3)
    f = ratio(msr, mse)
    anova = {
        "Regression": {"Df": 2, "Sum Sq": out(ssr), "Mean Sq": out(msr), "F value": out(f)},
        "Residual": {"Df": n - 3, "Sum Sq": out(sse), "Mean Sq": out(mse)},
        "Total": {"Df": n - 1, "Sum Sq": out(syy)},
    }

    # Slide 11: standard errors and t. b1 is sum(u * y) / left_x, where u is x's leftover, so its
    # variance is MSE * sum(u^2) / left_x^2 = MSE / left_x. Chapter 5 does this for any p.
    # b0 is the plane's height at x = z = 0. We get there from the means in two independent moves,
    # along x and then along z's leftover, and each adds distance^2 / sum of squares.
    moves = mean_x**2 / sxx + (mean_z - mean_x * sxz / sxx) ** 2 / left_z
    errors = [sqrt(v) for v in (mse / n + mse * moves, mse / left_x, mse / left_z)]
    t = [ratio(b, error) for b, error in zip((b0, b1, b2), errors, strict=True)]

    return TwoPredictors(
        sums=Matrix(map(out, row) for row in S.rows),
        coefficients=[out(b0), out(b1), out(b2)],
        fitted=fitted.plain(arithmetic),
        ssr=out(ssr),
        sse=out(sse),
        anova=anova,
        standard_errors=[out(error) for error in errors],
        t_values=[out(value) for value in t],
    )
