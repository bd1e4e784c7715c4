"""What does "holding the others fixed" mean, and what does it cost?

Regress one predictor, x, on all the others, and keep its residuals: the part of x that they cannot
account for. Do the same for y. The simple slope of y's residuals on x's is exactly the coefficient
of x in the full model, which is why that is called a partial coefficient.

To see why, call those residuals ex and ey, and put x last in the elimination. As we saw in
normal_equations.py, the last equation is then dot(ex, ex) * b_x = dot(ex, ey).

As before, C is (X'X)^-1. Below, x is column j of X.

Lectures: slides 7, 8, 11, 34 and 36; STATS 191, "Interpretation". Next: influence.py.
"""

from .matrix import Number, Vector, add_multiple, dot


def total_effect(b_x: Number, b_others: Vector, slopes_on_x: Vector) -> Number:
    """The slope of y on x when other predictors are left out of the model (slide 7).

    When x rises by 1, each of them tends to move too, by its own slope on x. It brings its
    coefficient along, and x gets the credit. A left-out predictor that misleads in this way is
    called a confounder.

    >>> total_effect(b_x=2, b_others=[3], slopes_on_x=[0.8])  # the five rows: Sxy / Sxx = 4.4
    4.4
    """
    return b_x + dot(b_others, slopes_on_x)


def residual_weights(C_j: Vector, j: int) -> Vector:
    """How to get the residuals of x on all the other columns, without a second fit.

    Those residuals are 1 * x minus multiples of the other columns. So they are X @ w for some
    weights w, with w[j] = 1. Entry k of X'(X w) is column k dotted with the residuals. They are
    orthogonal to each of the other columns, so X'X w must be 0 in every entry but entry j.

    X'X C = I, so column j of C does just that. Call it C_j. To make w[j] equal 1, divide it by
    C_j[j]. That number is on the diagonal of C, and we write it C_jj.

    For the four rows, w = [-1, 1]. Then X @ w is [-1, -1, 1, 1], which is x less its mean.

    >>> residual_weights([-0.25, 0.25], j=1)
    [-1.0, 1.0]
    """
    return [entry / C_j[j] for entry in C_j]


def unexplained_by_others(C_jj: Number) -> Number:
    """The residual sum of squares of x on all the other columns. Slide 8 has it for one other.

    With the weights above, X'X w is column j of I, divided by C_jj. Dotting w with that picks out
    w[j], which is 1. So

        (X w)'(X w) = w'(X'X w) = w[j] / C_jj = 1 / C_jj

    >>> unexplained_by_others(0.25)  # for the four rows, Sxx
    4.0
    """
    return 1 / C_jj


def partial_residuals(e: Vector, b_x: Number, x: Vector) -> Vector:
    """The residuals, with the part that x accounted for put back.

    Plotted against x, they show whether x's part in the model is really a straight line.

    >>> partial_residuals([-1, 1, -1, 1], 3, [0, 0, 2, 2])  # the four rows
    [-1, 1, 5, 7]
    """
    return add_multiple(e, b_x, x)


def variance_inflation(Sxx: Number, unexplained: Number) -> Number:
    """The VIF: x's correlation with the others multiplies the variance of its slope by this.

    That variance is sigma^2 C_jj, or sigma^2 / unexplained. With no correlation, nothing of x
    would be explained, and for the same scatter it would be sigma^2 / Sxx (slide 11).

    >>> round(variance_inflation(Sxx=10, unexplained=3.6), 2)  # the five rows
    2.78
    """
    return Sxx / unexplained


def standardized_coefficient(b_x: Number, sd_x: Number, sd_y: Number) -> Number:
    """The slope in standard deviations of y, for each standard deviation of x.

    >>> standardized_coefficient(3, sd_x=2, sd_y=8)
    0.75
    """
    return b_x * sd_x / sd_y
