"""Appendix. Is there a curve in a cloud of points, such as a plot of residuals?

We do not want to assume its shape. But over a short stretch, any smooth curve is nearly straight.
So to find its height at x0, fit a line to the points near x0, and read that line at x0. This is
lowess: locally weighted scatterplot smoothing.

"Near" is a matter of degree. Give each point a weight w, which falls from 1 at x0 to 0 at the edge
of a window, and minimize sum(w e^2). A weight of 2 would count a row twice, so the usual line
serves, with every sum weighted. It passes through the weighted means, and its slope is the usual
Sxy / Sxx, with the total weight in place of n.

Least squares lets an outlier drag the curve. So we smooth again, a few times, and each time give
less weight to the points that lay far from the last curve.

The method and its constants are those of R's lowess. It draws the curve in the plots of residuals,
and no fit depends on it. Here it follows the races' times, from 2 miles to 14:

>>> from .data import distance, time
>>> miles, minutes = zip(*sorted(zip(distance, time)))
>>> curve = lowess(list(miles), list(minutes))
>>> round(curve[0]), round(curve[-1])
(15, 100)
"""

from .any_number import Number, Vector
from .quantiles import median
from .sums import corrected_sum, dot, simple_slope
from .weights import weighted


def lowess(x: Vector, y: Vector, span: float = 2 / 3, passes: int = 4, step: float = 0) -> Vector:
    """The curve's height at each x. The x must be in rising order.

    `span` is the share of the points in each window. To save time, lines can be fitted only about
    `step` apart, with the curve drawn straight between them.

    >>> x, y = list(range(12)), [0.1, 0.9, 2.1, 2.9, 4.1, 50, 6.1, 6.9, 8.1, 8.9, 10.1, 10.9]
    >>> round(lowess(x, y, passes=1)[5]), round(lowess(x, y)[5])  # the outlier loses its pull
    (15, 5)
    """
    size = max(2, int(span * len(x) + 1e-7))  # a product that should be whole may fall just short
    trust: Vector = [1] * len(x)
    rows = rows_a_step_apart(x, step)
    windows = [nearest(x, x[i], size) for i in rows]
    offsets = [[a - x[i] for a in x[window]] for i, window in zip(rows, windows, strict=True)]
    tricubes = [nearness(u) for u in offsets]
    least_spread = (x[-1] - x[0]) / 1000
    for _ in range(passes):
        heights = []
        for i, window, u, tricube in zip(rows, windows, offsets, tricubes, strict=True):
            w = weighted(tricube, trust[window])
            if any(w):
                heights.append(height_of_line(u, y[window], w, least_spread))
            else:
                heights.append(y[i])
        curve = interpolate([x[i] for i in rows], heights, x)
        e = [observed - smooth for observed, smooth in zip(y, curve, strict=True)]
        if median([abs(a) for a in e]) <= 1e-8 * max(abs(a) for a in y):
            break  # most points are on the curve, which leaves no scale to judge the rest by
        trust = robustness_weights(e)
    return curve


def nearest(x: Vector, x0: Number, size: int) -> slice:
    """The window: the `size` points nearest to x0, or all that are at x0 if those are more.

    Start at the left, and slide along while the point gained is nearer than the point lost.

    >>> x = [0, 4, 5, 7, 20]
    >>> x[nearest(x, x0=5, size=3)]  # x[slice(1, 4)] means x[1:4]
    [4, 5, 7]
    """
    start, end = 0, max(size, x.count(x0))
    while end < len(x) and x[end] - x0 < x0 - x[start]:
        start, end = start + 1, end + 1
    return slice(start, end)


def nearness(u: Vector) -> Vector:
    """The tricube weights (1 - d^3)^3, where d is a distance from x0 as a share of the furthest.

    u holds x - x0 for each point in the window.

    >>> nearness([0, 1, 2])  # the second is (7/8)^3
    [1.0, 0.669921875, 0.0]
    """
    reach = max(-u[0], u[-1])
    if reach == 0:
        return [1] * len(u)
    return [(1 - (abs(a) / reach) ** 3) ** 3 for a in u]


def height_of_line(u: Vector, y: Vector, w: Vector, least_spread: Number) -> Number:
    """The weighted least squares line, at x0, where u is 0. It is level if the u hardly differ.

    >>> height_of_line([-1, 1, 3], [1, 7, 99], w=[1, 1, 0], least_spread=0)  # y = 4 + 3 u
    4.0
    """
    wu = weighted(w, u)
    total, sum_u, sum_y = sum(w), sum(wu), dot(w, y)
    Suu = corrected_sum(dot(wu, u), sum_u, sum_u, total)
    Suy = corrected_sum(dot(wu, y), sum_u, sum_y, total)
    if Suu / total <= least_spread**2:
        return sum_y / total
    return (sum_y - simple_slope(Suy, Suu) * sum_u) / total


def robustness_weights(e: Vector) -> Vector:
    """The bisquare weights (1 - u^2)^2, where u is a residual over six times the median size.

    >>> robustness_weights([0, 1, 1, -3, 6])[3:]  # u is 1/2, which gives (3/4)^2, and then 1
    [0.5625, 0]
    """
    limit = 6 * median([abs(a) for a in e])
    return [(1 - (a / limit) ** 2) ** 2 if abs(a) < limit else 0 for a in e]


def rows_a_step_apart(x: Vector, step: Number) -> list[int]:
    """The first row, and then each time the last within a step, or failing that the next x.

    >>> rows_a_step_apart([0, 1, 2, 3, 9, 9], step=2)
    [0, 2, 3, 4]
    """
    rows = [0]
    for i in range(1, len(x)):
        last = x[rows[-1]]
        next_is_too_far = i == len(x) - 1 or x[i + 1] > last + step
        if x[i] > last and next_is_too_far:
            rows.append(i)
    return rows


def interpolate(known_x: Vector, known_y: Vector, x: Vector) -> Vector:
    """Join the known points with straight lines, and read the height at each of the rising x.

    >>> interpolate([0, 4], [10, 30], [0, 1, 4])
    [10, 15.0, 30]
    """
    heights, k = [], 0
    for a in x:
        while known_x[k] < a:
            k += 1
        if known_x[k] == a:
            heights.append(known_y[k])
        else:
            share = (a - known_x[k - 1]) / (known_x[k] - known_x[k - 1])
            heights.append(known_y[k - 1] + share * (known_y[k] - known_y[k - 1]))
    return heights
