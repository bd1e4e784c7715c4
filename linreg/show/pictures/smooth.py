"""The smooth curve through a chart's points, which core/smoothing.py works out."""

import math
from collections.abc import Sequence

from linreg.core.smoothing import lowess
from linreg.render.chart import Chart, colour

MOST_SMOOTHED = 1000  # of more points than this, so many are taken, evenly in the order of x
STEP = 1 / 100  # of the range of x, between one local line and the next, as in R


def draw_smooth(chart: Chart, x: Sequence[float], y: Sequence[float]) -> None:
    points = [(a, b) for a, b in zip(x, y, strict=True) if math.isfinite(a) and math.isfinite(b)]
    points.sort(key=lambda point: point[0])
    if len(points) < 3 or math.isclose(points[0][0], points[-1][0], rel_tol=1e-14):
        return
    if len(points) > MOST_SMOOTHED:
        last = len(points) - 1
        points = [points[k * last // (MOST_SMOOTHED - 1)] for k in range(MOST_SMOOTHED)]
        chart.note(f"The smooth curve uses {MOST_SMOOTHED:,} of the rows.")

    # In units that make each range about 1, so that no square is too large or small for a float.
    x = [a for a, _ in points]
    x_unit = x[-1] - x[0]
    y_unit = max(abs(b) for _, b in points) or 1
    scaled_x = [(a - x[0]) / x_unit for a in x]
    scaled_y = [b / y_unit for _, b in points]
    heights = [height * y_unit for height in lowess(scaled_x, scaled_y, step=STEP)]
    curve = dict(zip(x, heights, strict=True))  # tied rows have one height
    chart.line(curve.items(), colour(1), legend="smooth curve")
