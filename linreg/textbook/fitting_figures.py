"""The figures on finding the best fit: its squares, its bowl, its equations and its right angle.

The five rows are the small example in core/data.py. X holds a column of ones and the predictors,
and b the coefficients. The bowl is the graph of SSE against b. add_multiple(u, m, v) is u + m v.

A Movie has a Scene for each setting of its sliders. A reading is the numbers shown below a scene.
"""

import math
import random
from itertools import combinations, product
from statistics import NormalDist

from linreg.core import data, descent, elimination, normal_equations, projection, sums
from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.sums import add_multiple, dot
from linreg.render.axes import Frame
from linreg.render.chart import COLOURS, GREY, INK, Chart, Point
from linreg.textbook.moving import Movie, Scene, fixed

BLUE, RED = COLOURS[:2]
PALE = "#bbbbbb"
# Points round a circle of radius 1, every 2 degrees.
CIRCLE = [[math.cos(math.radians(a)), math.sin(math.radians(a))] for a in range(0, 361, 2)]


def standard_normals(studies: int, n: int, seed: int) -> list[Vector]:
    """n standard normal numbers for each study, the same in every version of Python."""
    chance, normal = random.Random(seed), NormalDist()
    return [[normal.inv_cdf(chance.random()) for _ in range(n)] for _ in range(studies)]


def with_ones(*columns: Vector) -> Matrix:
    """X, for these predictors and an intercept."""
    return Matrix([[1] * len(columns[0]), *columns]).T


def best_fit(X: Matrix, y: Vector) -> tuple[Vector, Number, Matrix]:
    """b, SSE and C, for the least squares fit of y on X. C times sigma^2 gives b's variances."""
    return normal_equations.regress(X.columns(), y)


def line_at(b: Vector, x: Vector) -> list[Point]:
    """The points of the line b0 + b1 x."""
    return list(zip(x, descent.fitted_values(b, with_ones(x)), strict=True))


def tilted_line() -> Movie:
    """The squares of the residuals, and SSE, as a line through the means is tilted."""
    x, y = data.x, data.y
    X = with_ones(x)
    (_, best_slope), _, _ = best_fit(X, y)
    mean_x, mean_y = sums.mean(sum(x), len(x)), sums.mean(sum(y), len(y))
    slopes = [best_slope + k / 5 for k in range(-12, 13)]
    lines = [[mean_y - slope * mean_x, slope] for slope in slopes]
    heights = [descent.sse(b, X, y) for b in lines]

    rows = Chart("The five rows, and a line through the means", "x", "y")
    rows.area([(0, -2), (6, 34)], INK, opacity=0)  # unseen, to make room for all the frames
    axes = Frame(rows)
    stretch = axes.x.units_per_pixel / axes.y.units_per_pixel  # so that a square looks square
    rows.points(zip(x, y, strict=True))
    bowl = Chart("SSE at each slope", "b1", "SSE")
    bowl.line([(slopes[0], 0), (slopes[-1], 0)], PALE, 1)
    bowl.line(zip(slopes, heights, strict=True), GREY)

    scenes = []
    for b, SSE in zip(lines, heights, strict=True):
        chart, marker = Chart(""), Chart("")
        for xi, yi, e in zip(x, y, descent.residuals(b, X, y), strict=True):
            far = xi + math.copysign(e * stretch, mean_x - xi)  # towards the middle
            chart.area([(xi, yi), (far, yi), (far, yi - e), (xi, yi - e)], RED, opacity=0.22)
            chart.line([(xi, yi), (xi, yi - e)], RED, 1)
        chart.line(line_at(b, [0.5, 5.5]), INK, 2)
        marker.line([(b[1], 0), (b[1], SSE)], RED, 2)
        marker.points([(b[1], SSE)], group=1)
        reading = {"b0": fixed(b[0]), "b1": fixed(b[1]), "SSE": fixed(SSE)}
        scenes.append(Scene([fixed(b[1])], reading, [chart, marker]))
    return Movie(
        "With b2 held at 0, the fit is a line: the squares of its residuals add up to SSE, "
        "which is least at the bottom of the bowl.",
        {"Slope": fixed(slopes[5])},
        [rows, bowl],
        scenes,
    )


def down_the_bowl() -> Movie:
    """Two walks to the least SSE, on a contour map of the bowl.

    `steepest` always goes straight downhill. `conjugate` corrects each direction by the last one.
    """
    X, y, start = with_ones(data.x), data.y, [16, 0]
    bottom, least, _ = best_fit(X, y)
    # `descend` sets out from 0. On what `start` leaves of y, it gives the moves from `start`.
    moves = descent.descend(X, descent.residuals(start, X, y), max_steps=2)
    conjugate = [add_multiple(start, 1, move) for move in moves]
    steepest = conjugate[:1]
    for _ in range(16):
        b = steepest[-1]
        steepest.append(descent.walk(b, descent.downhill(b, X, y), X, y))

    def contour(SSE: float) -> list[Point]:
        """The points (b0, b1) with this SSE, which rises with the square of the distance."""
        points = []
        for cos, sin in CIRCLE:
            direction = [cos - 3 * sin, sin]  # slanted as the valley is, so its ends are smooth
            # One step from the bottom adds `rise` to SSE, so k steps add k^2 times as much.
            rise = descent.sse(add_multiple(bottom, 1, direction), X, y) - least
            b0, b1 = add_multiple(bottom, math.sqrt((SSE - least) / rise), direction)
            points.append((b0, b1))
        return points

    bowl = Chart("The five rows' bowl from above, with b2 at 0", "b0", "b1")
    depth = descent.sse(steepest[0], X, y) - least
    for ring in range(1, 6):
        bowl.line(contour(least + depth * (ring / 5) ** 2), PALE, 1, "equal SSE")
    bowl.points([(bottom[0], bottom[1])], group=2, legend="the bottom")
    bowl.text((start[0], start[1]), "start", "left")

    routes = [("straight downhill", steepest), ("straightened", conjugate)]
    scenes = []
    for step in range(len(steepest)):
        chart, reading = Chart(""), {}
        for group, (name, path) in enumerate(routes):
            so_far = [(b0, b1) for b0, b1 in path[: step + 1]]
            chart.line(so_far, COLOURS[group], 1.8, name, dashed=path is conjugate)
            chart.points(so_far[-1:], group)
            reading[f"SSE, {name}"] = fixed(descent.sse(list(so_far[-1]), X, y))
        scenes.append(Scene([str(step)], reading | {"least SSE": fixed(least)}, [chart]))
    return Movie(
        "From the mean of y, the straightened walk reaches the bottom in two steps, while the "
        "walk straight downhill zigzags and is still short of it after sixteen.",
        {"Steps": "16"},
        [bowl],
        scenes,
    )


def row_operations() -> Movie:
    """The five rows' normal equations, solved by elimination one step at a time."""
    XtX, Xty = data.X.T @ data.X, data.X.T @ data.y
    rows = [[*row, right] for row, right in zip(XtX.rows, Xty, strict=True)]

    reading = {f"b{j}": "?" for j in range(3)}
    scenes = [Scene(["the normal equations"], reading, [], _equations(rows))]
    # Subtract a multiple of row k from each row i below it, so that b_k drops out of row i.
    for k, i in combinations(range(3), 2):
        step = f"row {i} less {rows[i][k] / rows[k][k]:g} × row {k}"
        elimination.clear_entry(rows, i, k)
        scenes.append(Scene([step], reading, [], _equations(rows, changed=i, pivot=k)))

    b = elimination.back_substitute(rows, [row[-1] for row in rows])
    for i in reversed(range(3)):
        step = f"solve row {i} for b{i}"
        reading = reading | {f"b{i}": f"{b[i]:g}"}
        scenes.append(Scene([step], reading, [], _equations(rows, changed=i, pivot=i)))
    return Movie(
        "Three subtractions turn the five rows' equations into a triangle, with zeros below its "
        "pivots, which is then solved from the bottom up: slide back to see each step.",
        {"Step": "solve row 0 for b0"},
        [],
        scenes,
    )


def _equations(rows: list[Vector], changed: int | None = None, pivot: int | None = None) -> str:
    """The equations as an HTML table. Row `changed` is marked, and so is row `pivot`'s pivot.

    The pivot of row i is its coefficient of b_i.
    """
    lines = ["<tr><th></th><th>b0</th><th>b1</th><th>b2</th><th>right side</th></tr>"]
    for i, row in enumerate(rows):
        cells = [f"<td>{entry:g}</td>" for entry in row]
        if i == pivot:
            cells[i] = f'<td class="moving-pivot">{row[i]:g}</td>'
        style = ' class="moving-changed"' if i == changed else ""
        lines.append(f'<tr{style}><th scope="row">row {i}</th>{"".join(cells)}</tr>')
    return f"<table>{''.join(lines)}</table>"


def shadow_of_y() -> Movie:
    """y and its shadow, the fitted values. With three rows, each column is an arrow in space.

    The fitted values of all possible lines, b0 + b1 x, make a flat sheet in that space.
    """
    ones, x, y = [1, 1, 1], data.x[:3], data.y[:3]
    X = with_ones(x)
    _, _, C = best_fit(X, y)
    fitted = projection.hat_matrix(X, C) @ y  # the fitted values
    e = add_multiple(y, -1, fitted)
    # Three directions at right angles: two along the sheet, and one straight out of it.
    east, north = _unit(ones), _unit(add_multiple(x, -sums.mean(sum(x), 3), ones))
    up = _unit(e)

    # Every place is measured from the middle of the sheet, about which the picture turns.
    middle = [entry / 2 for entry in fitted]
    rim = [add_multiple(add_multiple(middle, 13 * a, east), 13 * b, north) for a, b in CIRCLE]
    # The small square that marks the right angle, where e meets the sheet.
    inward = add_multiple(fitted, -1.3, _unit(fitted))
    corner = [inward, add_multiple(inward, 1.3, up), add_multiple(fitted, 1.3, up)]
    long_ones, long_x = [9 * entry for entry in ones], [4 * entry for entry in x]

    def view(turn: float, tilt: float) -> Chart:
        """One frame, turned and looked down on by these angles, in radians."""

        def seen(place: Vector) -> Point:
            """Where a point in space appears on the page."""
            # How far east, north and up it is from the middle. Then turn that, and tilt it.
            a, b, height = Matrix([east, north, up]) @ add_multiple(place, -1, middle)
            across = a * math.cos(turn) + b * math.sin(turn)
            away = b * math.cos(turn) - a * math.sin(turn)
            return across, away * math.sin(tilt) + height * math.cos(tilt)

        chart, origin = Chart(""), seen([0, 0, 0])
        chart.area(map(seen, rim[::3]), BLUE, "the sheet of all fits", opacity=0.12)
        chart.line(map(seen, rim[::3]), BLUE, 0.5)  # which shows even from the side
        chart.line([seen(long_ones), origin, seen(long_x)], GREY, 1.6, "the columns, stretched")
        chart.line(map(seen, corner), INK, 1)
        chart.line([origin, seen(fitted)], BLUE, 2.4, "the fitted values")
        chart.line([origin, seen(y)], INK, 2.4)
        chart.line([seen(fitted), seen(y)], RED, 2.4, "the residuals, e")
        chart.points([seen(y)], group=1)
        chart.text(seen(y), "y", "above")
        chart.text(seen(fitted), "fitted", "right")
        chart.text(origin, "0", "left")
        chart.text(seen(long_ones), "ones", "below")
        chart.text(seen(long_x), "x", "right")
        return chart

    _, _, SSE = projection.squared_sides(y, fitted)
    products = {"dot(e, ones)": dot(e, ones), "dot(e, x)": dot(e, x), "SSE, or dot(e, e)": SSE}
    reading = {name: fixed(value) for name, value in products.items()}
    scenes = []
    for turn, tilt in product(range(-180, 180, 15), range(0, 91, 15)):
        chart = view(math.radians(turn), math.radians(tilt))
        scenes.append(Scene([f"{turn}°", f"{tilt}°"], reading, [chart]))
    return Movie(
        "y points out of the sheet of all fits, and its shadow is the best of them: the residuals "
        "join the two, at right angles to the sheet.",
        {"Turn": "-15°", "Look down by": "30°"},
        [Chart("y and its shadow, for the first three rounds")],
        scenes,
    )


def _unit(arrow: Vector) -> Vector:
    """The same direction, with a length of 1."""
    return [entry / math.sqrt(dot(arrow, arrow)) for entry in arrow]
