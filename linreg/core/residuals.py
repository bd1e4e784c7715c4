"""Can we trust the races' standard errors and p-values? Let us check the assumptions.

The assumptions are about the errors, which we cannot see. So we look at the residuals. If all is
well they are a shapeless scatter, since the plane has taken out everything that has a pattern.

Start by plotting the residuals against the fitted values. The five rows give the points (9, 1),
(8, -1), (19, -1), (18, 1) and (26, 0), which are too few to show anything. With more rows, here is
what to look for.

    what you see          what it suggests             what to try
    a level, even band    no sign of trouble           carry on
    a curve               the means are not a plane    a log, a square or an interaction
    a funnel              the variance changes         the log of y, or weights
    one point far out     a slip, or a special case    check that row

To mend a curve, put log(x) in place of x, or add x^2 or x * z as one more predictor. Weights make
noisy rows count for less, and weights.py has them.

Plot the residuals against each predictor too, since a curve may show there more clearly. Do not
plot them against y itself. A large error makes both y and e large, so that plot slopes even when
all is well.

To check that the errors are normal, draw a Q-Q plot. Sort the residuals, and plot them against the
values that a sorted sample from a normal curve would be expected to have. Normal errors give points
near a straight line. If the ends bend away from it, the errors may be skewed, or have tails that
are too long or too short. A curve or a funnel can bend it too, so mend those first.

Independence is harder to see. If the rows have an order in time, plot the residuals in that order,
and look for long runs on one side of 0. But mostly we must judge it from how the data was gathered.

Do not read too much into a small plot. Thirty healthy residuals often seem to bend a little.

Lectures: slides 24, 25 and 37. This is the end of part 1. Next: matrix.py.
"""

from .any_number import Number, Vector, sqrt
from .sums import add_multiple


def standardized_residual(e: Number, MSE: Number, h: Number) -> Number:
    """A residual over its estimated standard deviation. About 95% should lie between -2 and 2.

    Is a residual of 1 minute large? We might set it against sigma. But even when the errors all
    have one variance, the residuals do not. A row whose predictors are far from the others' pulls
    the plane towards itself, and so its residual tends to be small.

    The strength of that pull is the row's leverage, h, which lies between 0 and 1. Round 1 has a
    leverage of 0.7: if it had taken 1 minute longer, its fitted value would be 0.7 higher. Take the
    leverages on trust until influence.py, and this rule until degrees_of_freedom.py:

        var(e) = sigma^2 (1 - h)

    >>> round(standardized_residual(e=1, MSE=2, h=0.7), 2)  # round 1
    1.29
    """
    return e / sqrt(MSE * (1 - h))


def partial_residuals(e: Vector, b_x: Number, x: Vector) -> Vector:
    """The residuals, with the part that x accounted for put back.

    Plotted against x, they scatter about a line whose slope is the coefficient of x. If they curve
    away from it, x may need a log or a square. That is a hint, and not a proof. They can also curve
    when x's own part is straight, if x is related to another predictor whose part is not.

    >>> partial_residuals([1, -1, -1, 1, 0], b_x=2, x=[1, 2, 3, 4, 5])
    [3, 3, 5, 9, 10]
    """
    return add_multiple(e, b_x, x)


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import race, distance, climb, time, races_X
    >>> from .descent import residuals
    >>> from .two_predictors import fit_plane
    >>> e = residuals(fit_plane(distance, climb, time), races_X, time)
    >>> [(race[i], round(e[i], 1)) for i in range(31) if abs(e[i]) > 9]
    [('Goat Fell', 10.0), ('Cairn Table', 9.5), ('Black Hill', -11.3)]
    >>> round(standardized_residual(-11.34, MSE=22.455, h=0.042), 2)  # its h is on trust
    -2.44

    Black Hill's record is 11 minutes faster than the plane, or 2.4 standard deviations. Chance
    could give that among 31 races. But check the row: 4.5 miles in 17.42 minutes is under 4 minutes
    a mile, so its time or its distance must be wrong. Without it the slopes hardly change, to 6.12
    and 6.78, so we keep it, as the lecture does. The plots of slides 24 and 25 show no clear curve
    or funnel, and the Q-Q plot is fairly straight. We find no strong reason to doubt the model for
    races like these.

    Remember:

    - Plot the residuals against the fitted values and each predictor, and draw a Q-Q plot.
    - A plot can show that an assumption fails. It cannot prove that one holds.

    Question 1. The residuals are positive at both ends of the plot, and negative in the middle. But
    R-squared is 0.95. Is the model sound?

    Question 2. A friend finds that the residuals have no correlation with x, and concludes that the
    plane is right. Do you agree?

    Answer 1. No. That is a curve, so the means do not lie on a plane. A high R-squared does not
    show that the assumptions hold.

    Answer 2. No. Least squares always makes that correlation 0, whether the model is right or
    wrong. Look for a curve, and not for a slope.
    """
