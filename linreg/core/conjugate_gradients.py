"""Appendix. How do we stop the descent from zigzagging?

In descent.py, each walk straight downhill spoils a little of what the walk before it achieved. The
method of conjugate gradients turns each new direction so that it does not. It can be shown (we do
not) that in exact arithmetic it then needs at most one step for each coefficient.

This is numerical analysis, not statistics. It changes how soon we reach the bottom, and not where
the bottom is. For the races, 3 straightened walks do better than 30 plain ones:

>>> from .data import races_X, time
>>> from .descent import descend, downhill, sse, walk
>>> b = [0, 0, 0]
>>> for _ in range(30):
...     b = walk(b, downhill(b, races_X, time), races_X, time)
>>> round(sse(b, races_X, time), 1), round(sse(descend(races_X, time, 3)[-1], races_X, time), 1)
(651.0, 628.7)
"""

from .any_number import Vector
from .matrix import Matrix
from .sums import add_multiple, dot


def straighten(direction: Vector, last_direction: Vector, X: Matrix) -> Vector:
    """The direction, with just enough of the last one added that this walk will not undo that one.

    As in `walk`, let c be what a full step in our direction adds to the fitted values. Let `last_c`
    be the same for the last direction.

    The last walk went as low as its line allows. Another along it would go no steps at all, so the
    residuals now have a dot product of 0 with `last_c`. The next walk will take a multiple of c
    from the residuals. To keep that dot product at 0, c must be orthogonal to `last_c` too.

    So we take from c its best fit by a multiple of `last_c`, and take the same multiple of the last
    direction from ours.

    In the five rows, say that we last moved b0, and now mean to move b1. Then `last_c` is the ones,
    and c is x, whose mean is 3. So b0 should fall by 3 for each 1 that b1 rises.

    >>> from .data import X
    >>> straighten([0, 1, 0], [1, 0, 0], X)
    [-3.0, 1.0, 0.0]
    """
    c = X @ direction
    last_c = X @ last_direction
    share = -dot(c, last_c) / dot(last_c, last_c)
    return add_multiple(direction, share, last_direction)
