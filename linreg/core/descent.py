"""Which plane fits the races best, and how could we find it?

We use the same rule as in simple regression. Square each residual, and add them up. That is SSE,
the sum of squared errors, though it is really made of residuals. The best coefficients are those
that make it least. This rule is called least squares.

    SSE = sum((y - b0 - b1 x - b2 z)^2)

Let us try some coefficients on the five rows.

    b0     b1     b2    residuals                     SSE
    16     0      0     -6, -9, 2, 3, 10              230
    2.8    4.4    0     2.8, -4.6, 2, -1.4, 1.2       36.4
    1      2      3     1, -1, -1, 1, 0               4

The first guess is the mean of y, and the second is the simple regression on x. The third is better
still. Is it the best?

Think of each choice of coefficients as a place, and of SSE as the height of the ground there. The
ground is shaped like a bowl. To find the bottom, start anywhere, face downhill, walk for as long as
the ground falls, and look again. That is the first of our three routes to a fit.

In the code, b is the list [b0, b1, b2]. Read `X @ b` as "each row's fitted value". `X.columns()`
gives the three columns of X: the ones, x and z.

Lectures: STATS 191, "Fitting a multiple linear regression model". Next: two_predictors.py.
"""

from .any_number import Number, Vector
from .conjugate_gradients import straighten
from .matrix import Matrix
from .sums import add_multiple, dot


def fitted_values(b: Vector, X: Matrix) -> Vector:
    """What the equation gives for each row.

    >>> from .data import X
    >>> fitted_values([1, 2, 3], X)
    [9, 8, 19, 18, 26]
    """
    fitted: Vector = X @ b
    return fitted


def residuals(b: Vector, X: Matrix, y: Vector) -> Vector:
    """What the equation misses in each row: observed minus fitted.

    >>> from .data import X, y
    >>> residuals([1, 2, 3], X, y)
    [1, -1, -1, 1, 0]
    """
    fitted = fitted_values(b, X)
    return [y[i] - fitted[i] for i in range(len(y))]


def sse(b: Vector, X: Matrix, y: Vector) -> Number:
    """The sum of the squared residuals, which is the height of the bowl at b.

    >>> from .data import X, y
    >>> sse([16, 0, 0], X, y), sse([1, 2, 3], X, y)
    (230, 4)
    """
    return sum(e**2 for e in residuals(b, X, y))


def gradient(b: Vector, X: Matrix, y: Vector) -> Vector:
    """The slope of the ground at b: how fast SSE rises with each coefficient.

    Stand at [16, 0, 0], and raise b1 from 0 to 0.001. SSE falls from 230 to 229.912. That is a fall
    of 0.088 in a step of 0.001, so the slope that way is -88.

    Can we tell that without trying it? Raise b1 by a small step s. Each row's fitted value rises by
    s x, so its residual falls by s x. Square the new residuals, and add:

        sum((e - s x)^2) = SSE - 2 s dot(e, x) + s^2 dot(x, x)

    If s is tiny, the last term is far tinier. So for each unit of s, SSE changes by -2 dot(e, x).
    The same goes for b2, with z in place of x, and for b0, with the column of ones.

    At the bottom of the bowl the ground is level, so all three slopes are 0. And so they are, at
    [1, 2, 3]. That is the best fit.

    >>> from .data import X, y
    >>> gradient([16, 0, 0], X, y), gradient([1, 2, 3], X, y)
    ([0, -88, -92], [0, 0, 0])
    """
    e = residuals(b, X, y)
    return [-2 * dot(e, column) for column in X.columns()]


def downhill(b: Vector, X: Matrix, y: Vector) -> Vector:
    """The direction to walk in: how much to change each coefficient, compared with the others.

    Where a slope is negative, we should raise that coefficient. So we go against the gradient.

    We must also allow for units. Suppose that every x were 10 times larger. Then b1 would be a
    tenth of the size, and our steps in b1 should be too. But its slope, -2 dot(e, x), would be 10
    times larger. So we divide that by dot(x, x), which would be 100 times larger. The step then
    comes out a tenth of the size, as we wanted.

    >>> from .data import X, y
    >>> [round(part, 2) for part in downhill([16, 0, 0], X, y)]  # 0 / 5, 88 / 55 and 92 / 55
    [0.0, 1.6, 1.67]
    """
    slopes = gradient(b, X, y)
    return [-slopes[j] / dot(column, column) for j, column in enumerate(X.columns())]


def walk(b: Vector, direction: Vector, X: Matrix, y: Vector) -> Vector:
    """The lowest point that we can reach from b, if we keep to one direction.

    How far should we go? Say that one full step in this direction would add the column c to the
    fitted values. Then s steps would add s c, and leave the residuals e - s c. We want the s that
    makes their sum of squares least.

    As in `gradient`, the ground is level when the new residuals have a dot product of 0 with c.
    That dot product is dot(e, c) - s dot(c, c). It is 0 when s is dot(e, c) / dot(c, c).

    Start from [0, 0, 0], so that e is y, and move only b0. Then c is the column of ones, and we go
    80 / 5 steps. We stop at the mean of y.

    >>> from .data import X, y
    >>> walk([0, 0, 0], [1, 0, 0], X, y)
    [16.0, 0.0, 0.0]
    """
    e = residuals(b, X, y)
    c = X @ direction
    s = dot(e, c) / dot(c, c)
    return add_multiple(b, s, direction)


def descend(X: Matrix, y: Vector, max_steps: int) -> list[Vector]:
    """Every point on the way, as we walk from b = 0 until SSE stops falling.

    If we always walked straight downhill, we would zigzag across the bowl and never quite arrive.
    So `straighten` turns each direction a little first. How it does so can wait: it changes how
    soon we reach the bottom, and not where the bottom is.

    >>> from .data import X, y
    >>> for b in descend(X, y, max_steps=3):
    ...     print([round(entry, 2) for entry in b], round(sse(b, X, y), 2))
    [0, 0, 0] 1510
    [5.62, 1.81, 1.83] 23.08
    [0.95, 2.34, 2.67] 4.45
    [1.0, 2.0, 3.0] 4.0
    """
    b: Vector = [0] * len(X.rows[0])
    path = [b]
    direction = downhill(b, X, y)
    for _ in range(max_steps):
        if all(entry == 0 for entry in direction):  # the ground is level
            break
        next_b = walk(b, direction, X, y)
        if sse(next_b, X, y) >= sse(b, X, y):
            break
        b = next_b
        path.append(b)
        direction = straighten(downhill(b, X, y), direction, X)
    return path


def review() -> None:
    """The races, what to remember, and two questions.

    >>> from .data import races_X, time
    >>> b = descend(races_X, time, max_steps=10)[-1]
    >>> [round(entry, 2) for entry in b], round(sse(b, races_X, time), 1)
    ([-5.91, 6.19, 6.83], 628.7)

    The best plane allows 6.19 minutes for each mile, and 6.83 for each 1,000 feet. No other plane
    has squared residuals that add up to less than 628.7.

    Remember:

    - Least squares chooses the coefficients that make SSE least.
    - At the best fit, the residuals have a dot product of 0 with each column: the ones, x and z.

    Question 1. Why do the best fit's residuals add up to 0?

    Question 2. The simple regression on x leaves the residuals 2.8, -4.6, 2, -1.4 and 1.2. Would it
    help to raise b2 from 0, or to lower it?

    Answer 1. Their sum is their dot product with the column of ones, and that is 0.

    Answer 2. Raise it. Their dot product with z is positive, so the ground falls that way.

    >>> round(dot([2.8, -4.6, 2, -1.4, 1.2], [2, 1, 4, 3, 5]), 6)
    10.8
    """
