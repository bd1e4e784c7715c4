"""Why do we divide the races' SSE by 28, and not by 31?

In part 1 we tossed coins, and saw that SSE averages (n - p - 1) sigma^2. Here is the proof. We
first find the variance of one residual, and then add up the rows. An average is over repeats of the
study. We suppose that the errors are independent, with a mean of 0 and the variance sigma^2.

The true means lie in the sheet, so they are their own shadow, and leave nothing in the residuals.
The residuals are therefore just the errors, less the shadow of the errors:

    e = error - H error

Look at round 1. Its row of H is 0.7, 0.2, 11/30, -2/15 and -2/15. So its residual is 0.3 times its
own error, less 0.2 times the second error, and so on. As always, the variance of a weighted sum of
the errors is sigma^2 times the sum of the squared weights:

    0.3^2 + 0.2^2 + (11/30)^2 + (2/15)^2 + (2/15)^2 = 0.3

That is 1 - h. To see that it always is, we need the sum of the squares of a row of H. H is
symmetric, so that sum is an entry on the diagonal of H H. And H H is H. So it is the row's own h.

Of that sum, h^2 comes from the row's own entry, which leaves h - h^2 from the others. In the
residual, the row's own error has the weight 1 - h. So all the squared weights add up to

    (1 - h)^2 + (h - h^2) = 1 - h

A residual has a mean of 0, so the average of its square is its variance, sigma^2 (1 - h). Now add
up the rows:

    average(SSE) = sigma^2 sum(1 - h)

It remains to show that this last sum is n - p - 1.

Lectures: slides 9 and 31; STATS 191, "Estimating sigma^2". Next: gauss_markov.py.
"""

from .any_number import Number
from .matrix import Matrix


def dimensions_left(H: Matrix) -> Number:
    """The sum of 1 - h over the rows. It comes to n - p - 1, since the leverages add up to p + 1.

    In the five rows they add up to 3:

        sum(h) = 7/10 + 7/10 + 43/90 + 43/90 + 58/90 = 3

    Why? A row's leverage is r'C r. That multiplies each entry of C by two of the row's values. For
    example, the entry -2/9 is multiplied by the row's x and its z. Add up all the rows, and that
    entry has been multiplied by sum(x * z), which is 53. That is the entry of X'X in the same
    place.

    So to get the sum of the leverages, multiply C by X'X entry by entry, and add. Do it a row at a
    time. Here is the middle row of each:

        -(1/6) * 15 + (5/18) * 55 - (2/9) * 53 = 1

    It had to be 1. X'X is symmetric, so this is a row of C dotted with the matching column of X'X.
    That is an entry on the diagonal of C X'X, which is I. Each of the p + 1 rows gives a 1 in the
    same way, and the proof is done.

    The total of a matrix's diagonal is called its trace, so books say that H has the trace p + 1.
    In the picture, y can point in n directions. The sheet takes up p + 1 of them, and the residuals
    are left with the rest.

    >>> from .data import X
    >>> from .elimination import inverse
    >>> from .projection import hat_matrix
    >>> round(dimensions_left(hat_matrix(X, inverse(X.T @ X))), 6)
    2.0
    """
    return sum(1 - H.rows[i][i] for i in range(len(H.rows)))


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X
    >>> from .elimination import inverse
    >>> from .projection import hat_matrix
    >>> round(dimensions_left(hat_matrix(races_X, inverse(races_X.T @ races_X))), 6)
    28.0

    So the races' SSE of 628.7 estimates 28 times sigma^2. That puts sigma at 4.74 minutes. Dividing
    by 31 would give only 4.50.

    Remember:

    - A residual has the variance sigma^2 (1 - h), and the leverages add up to p + 1.
    - So MSE is right on average. That needs the first three assumptions, but not normal errors.

    Question 1. With only an intercept, what is each row's leverage? What do we divide SSE by?

    Question 2. What is the variance of a residual whose row has a leverage of 1?

    Answer 1. Each fitted value is the mean, so each y has the weight 1 / n. We divide by n - 1, as
    for any sample variance.

    Answer 2. It is 0. The fit always passes through that row, so its residual tells us nothing
    about sigma.
    """
