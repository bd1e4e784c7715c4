"""Could some other method measure the minutes for each mile more precisely than least squares?

Least squares gives b1 as a weighted sum of the y's. Other weights could serve too. For example, we
could pass a plane exactly through the first three rounds, and ignore the other two. Its slope is a
weighted sum as well. Call the least squares weights u, and the rival's u + v.

    round    u         u + v    v
    1        -0.333    -0.75    -0.417
    2        0.167     0.5      0.333
    3        -0.222    0.25     0.472
    4        0.278     0        -0.278
    5        0.111     0        -0.111

Both are right on average, since with no errors both would give exactly beta1. But the variance of
each is sigma^2 times the sum of its squared weights. That sum is 0.278 for least squares, and 0.875
for the rival.

The Gauss-Markov theorem says that every such rival loses. Of all the weighted sums of y that are
right on average, least squares has the least variance. The plan of the proof is to show that u lies
in the sheet, and that v is at right angles to it.

First, b is C X'y. So u is X times a row of C, which makes it a mixture of the columns of X. It lies
in the sheet.

Second, the rival adds dot(v, y) to our estimate. To stay right on average, that must add nothing on
average, whatever the true coefficients are. The true means might be any column of X. So v must have
a dot product of 0 with each column, and therefore with u.

    X'v = 0
    u'v = 0

Now use Pythagoras' theorem:

    (u + v)'(u + v) = u'u + v'v

The rival's variance is ours, plus something that is never negative.

The theorem needs the first three assumptions, but not normal errors. It speaks only of weighted
sums that are right on average. A method that is a little biased, or that is not a weighted sum,
can sometimes do better.

This goes a step beyond the lectures. Next: pivots.py.
"""

from .any_number import Vector
from .matrix import Matrix


def weights_on_y(X: Matrix, C_j: Vector) -> Vector:
    """The weights u that least squares puts on the y's for coefficient j. `C_j` is row j of C.

    >>> from .data import X
    >>> [round(weight, 3) for weight in weights_on_y(X, [-1 / 6, 5 / 18, -2 / 9])]
    [-0.333, 0.167, -0.222, 0.278, 0.111]
    """
    u: Vector = X @ C_j
    return u


def review() -> None:
    """The races, what to remember, and two questions.

    Ben Rha and Scolty both climb 800 feet, and Ben Rha is 2.5 miles longer. So the difference in
    their times, over 2.5, is a rival estimate of the minutes for each mile. Its weights are 0.4 and
    -0.4, whose squares add up to 0.32.

    >>> from .data import races_X
    >>> from .elimination import inverse
    >>> from .sums import dot
    >>> u = weights_on_y(races_X, inverse(races_X.T @ races_X).rows[1])
    >>> round(4.74 * dot(u, u) ** 0.5, 2), round(4.74 * 0.32**0.5, 2)  # sigma is about 4.74
    (0.44, 2.68)

    Least squares has a standard error of 0.44 minutes a mile, and the rival has 2.68.

    Remember:

    - Least squares has the least variance of all the unbiased weighted sums of y.
    - That holds if the means lie on a plane, and the errors are uncorrelated and have one variance.
      They need not be normal.

    Question 1. The estimate "b1 is always 0" has no variance at all. Why does it not break the
    theorem?

    Question 2. Some rows are known to be much noisier than others. Is least squares still best?

    Answer 1. It is not right on average, unless beta1 happens to be 0.

    Answer 2. No. It is still right on average, but the proof used one variance for all the rows.
    It is better to give the noisy rows less weight, as weights.py does.
    """
