"""Does our plane rest on any one of the races?

The plain way to see what a row does is to leave it out and fit again. Let us try that with round 1.

    fit                b0       b1      b2      fitted value for round 1
    all five rounds    1        2       3       9
    without round 1    -1.33    3.11    2.44    6.67

That is a large change. Round 1 took 10 minutes, and the other four rounds would have predicted
6.67. It pulled the plane most of the way towards itself, which left it a residual of only 1.

Why could it pull so hard? Try another experiment. Add 10 minutes to round 1's time, and fit all
five again. Its fitted value rises from 9 to 16, which is 0.7 of what we added. That share is the
row's leverage, h.

We can find h with no new fit. Write r for this row of X, stood up as a column: 1, 1, 2. Now X'y
holds the sums of y, of x times y, and of z times y. When round 1's y rises by 1, those three sums
rise by 1, 1 and 2. That is, X'y rises by r. Then b, which is C X'y, rises by C r. And the row's
fitted value, r'b, rises by

    h = r'C r = 0.7

That is the `variance_factor` of the row. It depends only on the predictors, and not on y. It lies
between 0 and 1, and is large when the row's predictors are far from the usual pattern.

Leverage is only the power to pull. A row changes the fit if it has leverage and also lies off the
plane of the other rows. This chapter measures that for every row, from its e and its h alone. If h
is 1, as for the only row in a group, the others cannot predict the row, and the formulas fail.

Lectures: slide 37 points to such checks. Next: selection.py.
"""

from .any_number import Number, Vector, sqrt


def mean_leverage(n: Number, p: Number) -> Number:
    """The mean of the leverages. A row with over twice this is often called high.

    The five rows have the leverages 0.7, 0.7, 0.48, 0.48 and 0.64. Those add up to 3, the number of
    coefficients. degrees_of_freedom.py shows that they always do. Twice their mean is over 1, so
    the rule needs more rows than five.

    >>> mean_leverage(n=5, p=2)
    0.6
    """
    return (p + 1) / n


def deleted_residual(e: Number, h: Number) -> Number:
    """d: a row's y, minus what the other rows predict for it. For round 1, that is 10 - 6.67.

    Here is a way to find it without a new fit. Suppose that round 1 had taken exactly 6.67 minutes.
    It would lie on the plane of the other four, and give that plane no reason to move. So lowering
    its y by d has the same effect on the fit as leaving it out.

    Lowering its y by d lowers its fitted value by h d. So its residual falls by d - h d. That must
    bring it to 0, since the row now lies on the plane. So

        e = (1 - h) d

    >>> round(deleted_residual(e=1, h=0.7), 2)
    3.33
    """
    d = e / (1 - h)
    return d


def press(deleted_residuals: Vector) -> Number:
    """PRESS, the prediction sum of squares: like SSE, but each row is predicted from the others.

    SSE flatters a fit, since every row has pulled the plane towards itself. PRESS does not.

    >>> round(press([3.333, -3.333, -1.915, 1.915, 0]), 1)  # the five rows, whose SSE is 4
    29.6
    """
    return sum(d**2 for d in deleted_residuals)


def sse_without(SSE: Number, e: Number, d: Number) -> Number:
    """The SSE of the fit that leaves this row out. It is less by e times d, as proofs.py shows.

    An outlier makes MSE large, and so makes its own standardized residual look small. To prevent
    that, use the MSE of the other rows, which is this SSE over n - p - 2. A residual that is
    standardized with that MSE is called a studentized residual. We take it on trust that, if the
    four assumptions hold, it has Student's t distribution with n - p - 2 df.

    For round 1, the other rows' MSE is 0.667 / 1. Its studentized residual is 2.24, where its
    standardized one was 1.29.

    >>> from .residuals import standardized_residual
    >>> MSE_without = sse_without(SSE=4, e=1, d=10 / 3) / 1
    >>> round(MSE_without, 3), round(standardized_residual(1, MSE_without, h=0.7), 2)
    (0.667, 2.24)
    """
    return SSE - e * d


def bonferroni(p_value: Number, n: Number) -> Number:
    """A cautious p-value for "this row is an outlier", which allows for our looking at all n rows.

    The worst of many rows is bound to look odd. With n tests, the chance that at least one is so
    extreme is at most n times the chance for a single one.

    >>> bonferroni(0.01, n=20), bonferroni(0.1, n=20)
    (0.2, 1.0)
    """
    return min(1.0, n * p_value)


def dfbetas(Cr_j: Number, d: Number, se_without: Number) -> Number:
    """How many standard errors this row adds to coefficient j. Here "df" means "difference in".

    Raising a row's y by 1 raises b by C r. Leaving the row out is like lowering its y by d. So the
    row adds d times C r to b. For round 1, that gives the changes in our first table:

                      [  7/10 ]   [   7/3 ]
        d C r = 10/3  [  -1/3 ] = [ -10/9 ]
                      [   1/6 ]   [   5/9 ]

    `Cr_j` is entry j of C r. `se_without` is the standard error, from the other rows' MSE but the C
    of all the rows.

    >>> round(dfbetas(Cr_j=-1 / 3, d=10 / 3, se_without=sqrt(0.667 * 5 / 18)), 2)  # for b1
    -2.58
    """
    return Cr_j * d / se_without


def dffits(studentized: Number, h: Number) -> Number:
    """How many standard errors this row adds to its own fitted value.

    It adds h d, which for round 1 is 9 - 6.67. A fitted value's standard error is sqrt(MSE h), and
    again we use the other rows' MSE. Put e / (1 - h) for d, and the studentized residual appears:

        h d / sqrt(MSE_without h) = (e / sqrt(MSE_without (1 - h))) sqrt(h / (1 - h))

    >>> round(dffits(studentized=2.236, h=0.7), 2)
    3.42
    """
    return studentized * sqrt(h / (1 - h))


def cooks_distance(standardized: Number, h: Number, p: Number) -> Number:
    """Cook's distance: how far all the fitted values move when this row is left out.

    Without round 1, the five fitted values fall by 2.33, 0.67, 1.22, -0.44 and -0.44. The squares
    of those add up to 7.78. Cook divides that by (p + 1) MSE, which is 6, to get 1.3. A distance
    near 1 or above is usually thought large.

    The sum of the squares is always h d^2, as proofs.py shows. Put e / (1 - h) for d, and the
    distance splits into two parts. One says how far off the row is, and the other how hard it
    pulls.

        h d^2 / ((p + 1) MSE) = (e^2 / (MSE (1 - h))) (h / ((p + 1) (1 - h)))

    >>> round(cooks_distance(standardized=1.291, h=0.7, p=2), 2)
    1.3
    """
    return standardized**2 * h / ((p + 1) * (1 - h))


def residual_at_distance(D: Number, h: Number, p: Number) -> Number:
    """The standardized residual at which Cook's distance would be D.

    On a plot of standardized residuals against leverage, this draws the curve beyond which a row's
    distance is more than D.

    The distance is the square of that residual, times the distance that a residual of 1 would have.

    >>> round(residual_at_distance(1.3, h=0.7, p=2), 2)
    1.29
    """
    return sqrt(D / cooks_distance(1, h, p))


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .covariance import variance_factor
    >>> from .data import race, time, races_X
    >>> from .descent import residuals
    >>> from .normal_equations import regress
    >>> from .residuals import standardized_residual
    >>> b, SSE, C = regress(races_X.columns(), time)
    >>> for name, r, e in zip(race, races_X.rows, residuals(b, races_X, time)):
    ...     h = variance_factor(r, C)
    ...     D = cooks_distance(standardized_residual(e, SSE / 28, h), h, p=2)
    ...     if h > 2 * mean_leverage(31, 2) or D > 0.15:
    ...         print(f"{name}: e {e:.1f}, h {h:.2f}, D {D:.3f}")
    Goat Fell: e 10.0, h 0.10, D 0.192
    Seven Hills: e 2.7, h 0.46, D 0.168
    Ben Nevis: e -0.4, h 0.33, D 0.002

    Seven Hills is 14 miles long, and Ben Nevis climbs 4,400 feet, so both have high leverage. But
    Ben Nevis lies within a minute of the plane, and changes almost nothing. No Cook's distance is
    near 1, and no one race moves a coefficient by as much as one standard error.

    Remember:

    - Leverage is about a row's predictors, and an outlier is about its y. Influence grows with
      both, and a large enough residual has influence even at ordinary leverage.
    - These measures leave out one row at a time, so two odd rows can hide each other.
    - An influential row is a reason to check it, and to report the fit both ways. It is not a
      reason to delete it.

    Question 1. Round 5 has a leverage of 0.64, and a residual of 0. What happens to b without it?

    Question 2. A row has a residual of only 0.5, but a leverage of 0.95. By how much do the other
    rows miss it?

    Answer 1. Nothing. Its deleted residual is 0 too, so it lies on the plane of the others.

    Answer 2. By 10. With a high leverage, a small residual can hide a large miss.

    >>> round(deleted_residual(e=0.5, h=0.95), 6)
    10.0
    """
