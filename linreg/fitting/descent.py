"""Route 1. Which coefficients fit best? Those with the smallest sum of squared errors:

    SSE(b) = sum over the rows of (y - b0 - b1 x1 - ... - bp xp)^2

SSE is a bowl. Raising bj by a little, h, lowers each residual e by h xj, and so each e^2 by about
2 e h xj. The bowl's slope along bj is therefore -2 * sum(e * xj). Those slopes together are the
gradient, which points uphill. So start anywhere, walk the other way for as long as the ground
falls, and look again. No equations are solved here.

Lectures: STATS 191, "Fitting a multiple linear regression model". Next: sums.py.
"""

from decimal import Decimal
from typing import NamedTuple

from linreg.algebra.elimination import Rows
from linreg.errors import LinregError
from linreg.fitting.inputs import Numbers, Table2D, columns_of
from linreg.precision.arithmetic import Number, dot, plain, precisely
from linreg.progress import working


class Descent(NamedTuple):
    coefficients: list[float]
    sse: float
    path: list[list[float]]  # the coefficients at the start and after each step


@working("Descending")
@precisely
def minimize_sse(X: Table2D, y: Numbers, *, max_steps: int = 1000) -> Descent:
    """Find the bottom of the bowl. X is a list of rows, each with a 1 for the intercept.

    >>> X = [[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]]
    >>> descent = minimize_sse(X, [10, 7, 18, 19, 26])
    >>> descent.coefficients, descent.sse
    ([1.0, 2.0, 3.0], 4.0)
    >>> [round(sse(b, X, [10, 7, 18, 19, 26]), 1) for b in descent.path]
    [1510.0, 23.1, 4.5, 4.0]
    """
    *columns, y = (column.values("decimal") for column in columns_of(X, y))
    X = [list(row) for row in zip(*columns, strict=True)]
    path = descend([Decimal(0)] * len(columns), X, y, max_steps)
    b = _confirmed(path[-1], X, y, max_steps)
    lowest = sse(b, X, y)
    path = [[plain(c) for c in point] for point in [*path[:-1], b]]
    return Descent(path[-1], plain(lowest) if lowest > dot(y, y) / 10**50 else 0.0, path)


def residuals(b: Numbers, X: Table2D, y: Numbers) -> list[Number]:
    """What the equation misses in each row: observed minus fitted."""
    return [observed - dot(row, b) for row, observed in zip(X, y, strict=True)]


def sse(b: Numbers, X: Table2D, y: Numbers) -> Number:
    """The height of the bowl at b."""
    e = residuals(b, X, y)
    return dot(e, e)


def gradient(b: Numbers, X: Table2D, y: Numbers) -> list[Number]:
    """The slope of the bowl along each coefficient. At the bottom, all are 0.

    >>> gradient([0, 0], [[1, 1], [1, 2]], [3, 5]), gradient([1, 2], [[1, 1], [1, 2]], [3, 5])
    ([-16, -26], [0, 0])
    """
    e = residuals(b, X, y)
    return [-2 * dot(e, column) for column in zip(*X, strict=True)]


def descend(b: list[Number], X: Rows, y: Numbers, max_steps: int) -> Rows:
    """Walk from b until the ground is level, and return every point on the way.

    Plain descent would take direction = -slopes. It zigzags for millions of steps when the bowl
    is long and narrow, so we make two changes. Dividing each slope by its column's sum of squares
    cancels the units. Keeping part of the last direction stops a step from undoing the earlier
    ones, so that p + 1 steps are usually enough. That is the method of "conjugate gradients".
    We take the share to keep, this steepness over the last one, from it without proof.
    """
    squares = [dot(column, column) or 1 for column in zip(*X, strict=True)]
    level = (dot(y, y) or Decimal(1)) / 10**92  # a steepness that counts as none
    path, direction, last_steepness = [b], [0] * len(b), 1
    for _ in range(max_steps + 1):
        slopes = gradient(b, X, y)
        downhill = [-slope / square for slope, square in zip(slopes, squares, strict=True)]
        steepness = -dot(slopes, downhill)
        if steepness <= level:
            return path
        keep, last_steepness = steepness / last_steepness, steepness
        direction = [new + keep * old for new, old in zip(downhill, direction, strict=True)]

        # Along this direction SSE is a parabola in the distance t, and we stop at its bottom:
        # SSE(b) + t * dot(slopes, direction) + t^2 * dot(change, change).
        change = [dot(row, direction) for row in X]
        t = -dot(slopes, direction) / (2 * dot(change, change))
        b = [c + t * d for c, d in zip(b, direction, strict=True)]
        path.append(b)
    raise LinregError(
        f"The descent has not converged after {max_steps} steps. "
        "Raise max_steps, or use normal_equations."
    )


def _confirmed(b: list[Number], X: Rows, y: Numbers, max_steps: int) -> list[Number]:
    """Check that b is the only lowest point.

    Collinear columns make a trough, and any point of its floor would pass for the answer. A
    second walk, from somewhere else, ends at the same point only in a true bowl.
    """
    # Coefficient j would have about the size scales[j] if its column alone had to produce y.
    columns = zip(*X, strict=True)
    scales = [((dot(y, y) or 1) / (dot(x, x) or Decimal(1))).sqrt() for x in columns]
    start = [scale * Decimal(j + 2).ln() for j, scale in enumerate(scales)]  # any odd point will do
    again = descend(start, X, y, max_steps)[-1]
    if any(abs(c - d) > (s + abs(c)) / 10**12 for c, d, s in zip(b, again, scales, strict=True)):
        raise LinregError(
            "SSE has no single lowest point, because a column of X is a combination of the "
            "others. Drop that column; normal_equations(X, y).aliased says which it is."
        )
    # A walk only gets very near to 0. Report that as 0.
    return [0 * s if abs(c) < s / 10**28 else c for c, s in zip(b, scales, strict=True)]
