"""Appendix. How do we stop the descent from zigzagging?

In descent.py, each walk straight downhill spoils a little of what the walk before it achieved. The
method of conjugate gradients turns each new direction so that it does not. It can be shown (we do
not) that in exact arithmetic it then needs at most one step for each coefficient.

This is numerical analysis, not statistics. It changes how soon we reach the bottom, and not where
the bottom is.
"""

from .matrix import Matrix, Vector, add_multiple, dot


def straighten(direction: Vector, last_direction: Vector, X: Matrix) -> Vector:
    """Add just enough of the last direction that the next walk does not undo the last one.

    As in `walk`, let c be X @ direction, and let last_c be X @ last_direction.

    1. The last walk went as low as its line allows. Another along it would have a step of 0, so
       the residuals now have dot(e, last_c) = 0.
    2. The next walk leaves the residuals new_e = e - step * c. We want that to stay true of them:

           dot(new_e, last_c) = dot(e, last_c) - step * dot(c, last_c) = 0

       So we need dot(c, last_c) = 0.
    3. Adding share * last_direction to our direction turns c into c + share * last_c. So choose
       the share for which dot(c, last_c) + share * dot(last_c, last_c) = 0.

    >>> straighten([0, 1], [1, 0], Matrix([[1, 0], [1, 0], [1, 2], [1, 2]]))  # share = -4/4
    [-1.0, 1.0]
    """
    c = X @ direction
    last_c = X @ last_direction
    share = -dot(c, last_c) / dot(last_c, last_c)
    return add_multiple(direction, share, last_direction)
