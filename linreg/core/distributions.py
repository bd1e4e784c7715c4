"""Climb has a t of 6.13. Could a t like that be chance?

Suppose that a predictor's true coefficient is 0. That is called the null hypothesis. Its estimate
will still not be exactly 0, so each repeat of the study will give some t. The p-value is the share
of those repeats whose t is at least as far from 0 as ours.

We need not carry out the repeats. If the four assumptions hold, their t's follow a known curve,
Student's t distribution, and the p-value is an area under it. This is just as in simple regression,
but with n - p - 1 df in place of n - 2.

In the five rows, z has a t of 4.025, with 2 df. The area beyond 4.025 is 0.0283, and so is the area
below -4.025. So the p-value is about 0.057. If parcels took no time at all, about one study in 18
would still give a t as far from 0 as ours.

Why is it Student's curve, and not the normal one? An estimate is a weighted sum of normal errors,
so it is normal too. If we could divide it by its true standard deviation, we would have a standard
normal. But our standard error uses MSE, which is sometimes too small by chance, and then t is too
large. So t has wider tails than the normal. With more df, MSE is steadier, and the two curves meet.

F has a curve of its own, which depends on the df of its top and of its bottom. We take the shapes
of both curves on trust. Their areas need calculus, which is in tail_areas.py.

A p-value is not the chance that the null hypothesis is true. A small one does not show that an
effect is large, and a large one does not show that there is none. An interval says more.

Lectures: slides 10, 11, 19 and 21; STATS 191, "Estimating sigma^2". Next: dummies.py.
"""

import math
from collections.abc import Callable

from .tail_areas import f_tail


def f_p_value(F: float, df1: float, df2: float) -> float:
    """The chance of an F this large or larger, if the true coefficients that it tests are all 0.

    Its top has df1 degrees of freedom, and its bottom has df2.

    >>> round(f_p_value(56.5, df1=2, df2=2), 3)  # x and z together, in the five rows
    0.017
    """
    return f_tail(F, df1, df2)


def t_p_value(t: float, df: float) -> float:
    """The chance of a t at least this far from 0, on either side, if the true coefficient is 0.

    We saw that t^2 is the F for adding that one predictor. So the two tests are one (slide 21).

    >>> round(t_p_value(4.025, df=2), 3)  # z, in the five rows
    0.057
    """
    return f_p_value(t * t, 1, df)


def one_sided_p_value(t: float, df: float) -> float:
    """The chance of a t this large or larger. To test for a negative effect, give it -t.

    Use this only if you chose the side before you saw the data. Student's curve is symmetric about
    0, so each tail holds half of the two-sided p-value.

    >>> round(one_sided_p_value(4.025, df=2), 3), round(one_sided_p_value(-4.025, df=2), 3)
    (0.028, 0.972)
    """
    tail = t_p_value(t, df) / 2
    return tail if t > 0 else 1 - tail


def critical_value(p_value_of: Callable[[float], float], p_value: float) -> float:
    """The statistic that has this p-value. This is how a printed table of t is made.

    A larger statistic has a smaller p-value. So keep a range that holds the answer, try its
    middle, and throw away the wrong half, until there is no number left between the two ends.
    `p_value_of` is itself a function, which is what "Callable" means.

    >>> def p_value_of(t):
    ...     return t_p_value(t, df=2)
    >>> round(critical_value(p_value_of, 0.05), 3)  # the t_critical of the last chapter
    4.303
    """
    low, high = 1e-308, 1e308  # about the smallest and the largest positive floats
    middle = 1.0
    while low < middle < high:
        if p_value_of(middle) > p_value:
            low = middle
        else:
            high = middle
        middle = math.sqrt(low) * math.sqrt(high)  # halfway on a log scale, as the range is vast
    return middle


def review() -> None:
    """The races, what to remember, and two questions.

    >>> print(f"{t_p_value(6.133, df=28):.7f}")
    0.0000013

    If climb added nothing to distance, a t as far out as 6.13 would turn up in about one study in a
    million. So we have strong evidence that, at the same distance, higher races take longer.

    You can now read the whole of what R, or linreg, prints as the `summary` of this fit. Its table
    is the one that we opened with. Here are the other lines, and its names for them.

        the summary says           for the races    it means
        Pr(>|t|)                   1.28e-06         a p-value, here that of climb
        ***                        ***              that p-value is below 0.001
        Residual standard error    4.739 on 28      sqrt(MSE), and its df
        Multiple R-squared         0.9536           R-squared
        Adjusted R-squared         0.9503           R-squared, less its charge
        F-statistic                287.8            the test of both slopes, on 2 and 28 df
        Residuals: 1Q and 3Q       -2.9 and 2.4     the middle half of them lies between these

    Remember:

    - A p-value is the chance of a result as extreme as ours, if the null hypothesis is true.
    - Each t tests one predictor, with all the others in the equation. It has n - p - 1 df.

    Question 1. In the five rows, b1 is 2, with a standard error of 0.745. What is its p-value? Does
    it show that driving takes no time?

    Question 2. The 95% interval for a coefficient runs from 0.3 to 5. What can you say about its
    two-sided p-value?

    Answer 1. It is 0.115. That shows only that five rounds are too few to be sure. The interval,
    from -1.21 to 5.21, allows 5 minutes a kilometre just as it allows 0.

    >>> round(t_p_value(2 / 0.745, df=2), 3)
    0.115

    Answer 2. It is below 0.05. The interval leaves out 0, so the estimate is more than t_critical
    standard errors from 0.
    """
