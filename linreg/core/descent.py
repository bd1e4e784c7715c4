"""Route 1. Which coefficients fit best? Those with the smallest sum of squared residuals:

    SSE(b) = the sum over the rows of (y - b0 - b1 x1 - ... - bp xp)^2

The E is for errors, which the residuals stand in for.

Picture SSE as the height of a bowl above each possible b. To find the bottom, start anywhere, face
downhill, walk for as long as the ground falls, and look again. No equations are solved.

Lectures: STATS 191, "Fitting a multiple linear regression model". Next: sums.py.
"""

from .conjugate_gradients import straighten
from .matrix import Matrix, Number, Vector, add_multiple, dot


def fitted_values(b: Vector, X: Matrix) -> Vector:
    """What the equation gives for each row.

    >>> fitted_values([1, 3], Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]))
    [1, 1, 7, 7]
    """
    fitted: Vector = X @ b
    return fitted


def residuals(b: Vector, X: Matrix, y: Vector) -> Vector:
    """What the equation misses in each row: observed minus fitted.

    >>> residuals([1, 3], Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8])
    [-1, 1, -1, 1]
    """
    fitted = fitted_values(b, X)
    return [y[i] - fitted[i] for i in range(len(y))]


def sse(b: Vector, X: Matrix, y: Vector) -> Number:
    """The height of the bowl at b.

    >>> X, y = Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8]
    >>> sse([0, 0], X, y), sse([1, 3], X, y)
    (104, 4)
    """
    return sum(e**2 for e in residuals(b, X, y))


def gradient(b: Vector, X: Matrix, y: Vector) -> Vector:
    """How fast SSE rises with each coefficient. At the bottom of the bowl, all of these are 0.

    Raise bj by a tiny amount s. A row's residual e falls by s xj, so its square falls by 2 e xj s,
    apart from a far tinier term in s^2. The change per unit of s is called the derivative. Summed
    over the rows it is -2 * dot(e, xj), where e and xj are now whole columns.

    >>> X, y = Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8]
    >>> gradient([0, 0], X, y), gradient([1, 3], X, y)
    ([-32, -56], [0, 0])
    """
    e = residuals(b, X, y)
    return [-2 * dot(e, xj) for xj in X.columns()]


def downhill(b: Vector, X: Matrix, y: Vector) -> Vector:
    """The direction to walk in: against the gradient, after allowing for each column's units.

    Change x from centimetres to millimetres, so that every x is 10 times larger. Its coefficient
    becomes a tenth of the size, so our steps in that coefficient should too. But its gradient,
    -2 * dot(e, x), grows 10 times. So we divide it by dot(x, x), which grows 100 times. The result
    is 10 / 100 as large as before: a tenth, as we wanted.

    >>> downhill([0, 0], Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8])  # 32/4, 56/8
    [8.0, 7.0]
    """
    slopes = gradient(b, X, y)
    return [-slopes[j] / dot(xj, xj) for j, xj in enumerate(X.columns())]


def walk(b: Vector, direction: Vector, X: Matrix, y: Vector) -> Vector:
    """The lowest point on the line from b in this direction.

    Moving to b + step * direction adds step * c to the fitted values, where c = X @ direction.
    The residuals become e - step * c, and their sum of squares is a parabola in the step:

        dot(e, e) - 2 * step * dot(e, c) + step^2 * dot(c, c)

    Its derivative, -2 * dot(e, c) + 2 * step * dot(c, c), is 0 at step = dot(e, c) / dot(c, c).

    >>> X, y = Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8]
    >>> walk([0, 0], [1, 0], X, y)  # with only b0 free to move, we stop at the mean of y
    [4.0, 0.0]

    To do walk(b, downhill(b, X, y), X, y) again and again is called steepest descent. It zigzags
    towards the bottom, [1, 3], without ever quite arriving. In a long, narrow bowl it can need
    millions of rounds. Here the first has direction [8, 7], c = [8, 8, 22, 22], step = 324 / 1096.

    >>> b = [0, 0]
    >>> for _ in range(4):
    ...     b = walk(b, downhill(b, X, y), X, y)
    ...     print(round(b[0], 2), round(b[1], 2))
    2.36 2.07
    0.96 2.87
    1.06 2.96
    1.0 2.99
    """
    e = residuals(b, X, y)
    c = X @ direction
    step = dot(e, c) / dot(c, c)
    return add_multiple(b, step, direction)


def descend(X: Matrix, y: Vector, max_steps: int) -> list[Vector]:
    """Walk from b = 0 until SSE stops falling, and return every point on the way.

    Each direction is straightened before we walk in it. That only stops the zigzag, so that we
    arrive in a few steps. This is the method of conjugate gradients. How it works can wait: it is
    in the appendix, in conjugate_gradients.py.

    >>> path = descend(Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]), [0, 2, 6, 8], max_steps=10)
    >>> [[round(b0, 2), round(b1, 2)] for b0, b1 in path]  # the first step is as in `walk`
    [[0, 0], [2.36, 2.07], [1.0, 3.0]]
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
