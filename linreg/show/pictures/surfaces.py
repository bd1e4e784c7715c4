"""The data with the fit through it: lines against one column, or a plane over two (slide 4).

Any other column must be held fixed.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low
from typing import Any, NamedTuple, TypeVar

from linreg.data.table import Table
from linreg.data.variables import TRUTH, Labels, Numbers
from linreg.errors import LinregError, listing, quoted
from linreg.formula.evaluate import Evaluator
from linreg.model.fit import Fit
from linreg.model.predict import predict
from linreg.render.axes import ticks
from linreg.render.chart import GREY, INK, Chart, Point, colour
from linreg.render.numbers import rounded
from linreg.show.pictures.series import MOST_COLOURS, Series, groups, read, series_of

INTERVALS = ("confidence", "prediction")
FEW_VALUES = 5  # by= draws a line at each value of a column that has no more
MESH = 8  # squares along each side of the surface
MOST_STEMS = 200
Span = tuple[float, float]  # the least value and the greatest
Place = tuple[float, float, float]  # x, z and y
T = TypeVar("T")
Bands = dict[str, float]  # each kind of interval, and its level
Setting = dict[str, Any]  # a value for each column that the model uses


class XAxis(NamedTuple):
    title: str  # a column, or an expression of one
    column: str


class Curve(NamedTuple):
    """A group of rows, and the fit's line through them."""

    label: str
    points: list[Point]
    settings: list[Setting]  # along the line
    line: list[Point]  # empty if the data cannot determine it


def lines(
    fit: Fit,
    about: str | None,
    by: str | None,
    interval: str | Sequence[str] | None,
    level: float | None,
) -> Chart:
    intervals = bands_wanted(fit, interval, level)
    axis = x_axis([fit], about, by)
    curves, held = curves_of(fit, axis, by, middle_setting(fit))
    chart = Chart(fit.formula, axis.title, fit.response)
    for group, curve in enumerate(curves):
        chart.points(curve.points, group, curve.label)
        if curve.line:
            draw_bands(chart, fit, curve, intervals, group)
            chart.line(curve.line, colour(group))

    if by in _free_columns(fit) and len(set(values_of(fit, by))) > FEW_VALUES:
        chart.note(f"Each point has the colour of the line with the nearest {by}.")
    if not all(curve.line for curve in curves):
        chart.note(note_on_aliased(fit, "line"))
    if any(curve.line for curve in curves):
        note_bands(chart, intervals)
        chart.note(note_on_held(held))
    return chart


def x_axis(fits: Sequence[Fit], about: str | None, by: str | None) -> XAxis:
    """What `about` names, or else the first numeric column. One of 0s and 1s comes last."""
    used = [name for fit in fits for name in sources(fit, fit._design.predictors)]
    if by is not None and by not in used:
        raise LinregError(
            f"by is {quoted(by)}, which is not a column that the predictors use. Name one that "
            "is, or colour the data alone, as in plot('y ~ x', table, by='g')."
        )
    owners = {name: fit for fit in fits for name in _numeric_columns(fit) if name != by}
    if not owners:
        besides = f" besides {quoted(by)}. Leave by out" if by else ". Choose another"
        raise LinregError(f"This picture needs 1 or more numeric predictors{besides}.")
    if about is None:
        name = min(owners, key=lambda name: _is_0_or_1(owners[name], name))
        return XAxis(name, name)
    if about in owners:
        return XAxis(about, about)
    evaluator = fits[0]._sample.chosen_from.evaluator()
    series = read(evaluator, about, fits[0]._sample.positions)
    names = list(evaluator.columns)
    if len(names) != 1 or names[0] not in owners or series.levels is not None:
        raise LinregError(
            f"Cannot draw against {quoted(about)}. Choose from {listing(owners)}, or a number "
            "that is worked out from one of them, such as its log."
        )
    return XAxis(about, names[0])


def curves_of(
    fit: Fit, axis: XAxis, by: str | None, middle: Setting
) -> tuple[list[Curve], Setting]:
    """A curve for each group of rows, and the columns that are held fixed in all of them."""
    name, evaluator = axis.column, fit._sample.chosen_from.evaluator()
    x, across = (_complete(fit, evaluator, text) for text in (name, axis.title))
    y, span = fit._sample.y.floats(), (min(across), max(across))

    # A column from which a factor is made takes its value from a row of each group. If that value
    # matters beyond the group's level, as z does in z + I(z > 0), the legend gives it.
    factors = list(fit._design.levels)
    own = {column: values_of(fit, column) for column in sources(fit, factors)}
    told = [column for column in _beyond_levels(fit, name) if column in own and column != name]
    steps = _steps(fit, name, by)
    own |= steps

    curves = []
    for levels, rows in _groups(fit, steps).items():
        rows = sorted(rows, key=lambda row: [values[row] for values in own.values()])
        middle_row = rows[(len(rows) - 1) // 2]
        setting = middle | {column: values[middle_row] for column, values in own.items()}
        label = dict(zip(factors, levels, strict=False)) | {c: setting[c] for c in [*told, *steps]}

        grid = _grid([x[row] for row in rows], x, only_its_own=name in own)
        places = dict(zip(grid, grid, strict=True))
        if axis.title != name:  # even steps in x are uneven in log(x), so add the rows' own x
            grid = sorted({*grid, *a_few_of(sorted(x[row] for row in rows))})
            places = _places(axis, grid, evaluator, span)
        settings = [setting | {name: value} for value in places]
        heights = predicted(fit, settings)["fit"]
        line = list(zip(places.values(), heights, strict=True))
        points = [(across[row], y[row]) for row in rows]
        curves.append(
            Curve(described(label), points, settings, line if _is_determined(fit, heights) else [])
        )
    held = [column for column in sources(fit, fit._design.predictors) if column not in [name, *own]]
    return curves, {column: middle[column] for column in held}


def _complete(fit: Fit, evaluator: Evaluator, text: str) -> list[float]:
    series = read(evaluator, text, fit._sample.positions)
    if series.gaps or series.levels not in (None, TRUTH):
        raise LinregError(
            f"{quoted(text)} is not a number in every row of the fit of {quoted(fit.formula)}. "
            "Choose another x axis with about=, or leave those rows out of the fit."
        )
    return series.values


def _places(axis: XAxis, grid: list[float], evaluator: Evaluator, span: Span) -> dict[float, float]:
    """Where each value of the column falls on the axis. Near 0, 1 / x would run far off it."""
    on_grid = Evaluator(Table({axis.column: grid}), evaluator.learned)
    found = on_grid.numbers(on_grid.expression(axis.title))
    places, (low, high) = found.column.floats(), span
    margin = (high - low) / 100 or math.inf
    rows = [i for i in found.present() if low - margin <= places[i] <= high + margin]
    return {grid[i]: places[i] for i in rows}


def _is_0_or_1(fit: Fit, name: str) -> bool:
    return set(values_of(fit, name)) == {0, 1}


def _steps(fit: Fit, axis: str, by: str | None) -> dict[str, list[float]]:
    """The numeric columns that split the rows into groups, with each row's value for its line.

    Those are `by`, and the columns of 0s and 1s, unless they would make too many groups.
    """
    free = [name for name in _free_columns(fit) if name != axis]
    steps = {by: _nearest_of_a_few(values_of(fit, by))} if by in free else {}
    dummies = {name: values_of(fit, name) for name in free if _is_0_or_1(fit, name)}
    factors = [factor.values for factor in _factors(fit)]
    combinations = set(zip(*factors, *dummies.values(), *steps.values(), strict=True))
    return dummies | steps if len(combinations) <= MOST_COLOURS else steps


def _nearest_of_a_few(values: list[float]) -> list[float]:
    """Of many distinct values, keep the middle one of each third. Move each row to the nearest."""
    few = sorted(set(values))
    if len(few) > FEW_VALUES:
        few = [few[len(few) * sixths // 6] for sixths in (1, 3, 5)]
    return [min(few, key=lambda kept: abs(kept - value)) for value in values]


def _is_determined(fit: Fit, heights: Iterable[float]) -> bool:
    """An aliased column is tied to the others. Where that tie is broken, there is no prediction."""
    return not (fit._solution.aliased and any(map(math.isnan, heights)))


def note_on_aliased(fit: Fit, shape: str) -> str:
    aliased = listing(fit.names[j] for j in fit._solution.aliased)
    return f"No {shape} is drawn where the data cannot determine one. Aliased: {aliased}."


def bands_wanted(fit: Fit, interval: str | Sequence[str] | None, level: float | None) -> Bands:
    if interval is None:
        if level is not None:
            raise LinregError("level is for a band. Add interval='confidence', or leave level out.")
        return {}
    kinds = list(interval) if isinstance(interval, list | tuple) else [interval]
    if not kinds or any(str(kind) not in INTERVALS for kind in kinds):
        raise LinregError(
            f"interval is {quoted(interval)}. Choose 'confidence', 'prediction' or a list of both."
        )
    if not fit.df_residual:
        raise LinregError("A band needs more rows than coefficients. Leave interval out.")
    if "prediction" in kinds and fit.weights is not None and not _gives_weights(fit):
        raise LinregError(
            "A prediction band needs a weight at each point, and the fit's weights are not made "
            "from its predictors alone. Use interval='confidence', or predict with weights=."
        )
    return {kind: 0.95 if level is None else level for kind in INTERVALS if kind in kinds}


def _gives_weights(fit: Fit) -> bool:
    """Can a row's weight be worked out from the columns that its predictors are made from?"""
    rows = fit._sample.chosen_from
    if not isinstance(rows.weights, str):
        return False
    needed = set(rows.evaluator().expression(rows.weights).names()) & set(rows.table)
    return needed <= set(sources(fit, fit._design.predictors))


def _factors(fit: Fit) -> list[Series]:
    sample, factors = fit._sample, []
    for name in fit._design.levels:
        variable = sample.values[name]
        assert not isinstance(variable, list)
        factors.append(series_of(sample.table, name, variable, sample.positions))
    return factors


def _groups(fit: Fit, steps: Mapping[str, list[float]]) -> dict[tuple[str, ...], list[int]]:
    factors = _factors(fit)
    for name, values in steps.items():
        few = sorted(set(values))
        factors.append(Series(name, [few.index(value) for value in values], list(map(str, few))))
    return groups(factors, MOST_COLOURS) if factors else {(): list(range(len(fit._sample.y)))}


def _beyond_levels(fit: Fit, axis: str) -> list[str]:
    """The columns in a predictor that is a number, or that changes along the axis."""
    predictors = [
        name
        for name in fit._design.predictors
        if name not in fit._design.levels or axis in sources(fit, [name])
    ]
    return sources(fit, predictors)


def _grid(group_x: list[float], all_x: list[float], only_its_own: bool) -> list[float]:
    """Where to work out a group's line. If a factor is made from x, other x may not be levels."""
    if only_its_own:
        return a_few_of(sorted(set(group_x)))
    x = group_x if min(group_x) < max(group_x) else all_x  # a line needs some length
    return evenly_spaced(min(x), max(x), 60)


def draw_bands(chart: Chart, fit: Fit, curve: Curve, bands: Bands, group: int) -> None:
    grid = [x for x, _ in curve.line]
    for interval, level in bands.items():
        limits = predicted(fit, curve.settings, interval, level)
        lower = list(zip(grid, limits["lower"], strict=True))
        upper = list(zip(grid, limits["upper"], strict=True))
        if interval == "confidence":
            chart.area(lower + upper[::-1], colour(group), opacity=0.2)
        else:
            chart.line(lower, colour(group), 1, dashed=True)
            chart.line(upper, colour(group), 1, dashed=True)


def note_bands(chart: Chart, bands: Bands) -> None:
    for interval, level in bands.items():
        look, what = ("Shaded", "the mean") if interval == "confidence" else ("Dashed", "a new row")
        chart.note(f"{look}: {100 * float(level):g}% {interval} band, for {what}.")


class Space(NamedTuple):
    """The box that holds the picture: x runs across, z into the page, and y up."""

    x: Span
    z: Span  # its value at the front, and at the back
    y: Span
    lean: int  # 1 if what is further in is drawn to the right, and -1 if to the left

    def on_page(self, x: float, z: float, y: float) -> Point:
        """What is further in is drawn higher, and to one side."""
        depth = _share(z, self.z)
        return _share(x, self.x) + 0.5 * self.lean * depth, _share(y, self.y) + 0.38 * depth


def _facing(mesh: list[list[Place]], y: Span) -> Space:
    """Look from the surface's low corner, as at a hillside from its foot.

    The lower end of z goes in front, and the back leans towards the lower end of x. Each slope then
    adds to the area that a plane covers on the page, so it is never seen edge-on.
    """
    middle = MESH // 2
    (left, _, y_left), (right, _, y_right) = mesh[0][middle], mesh[-1][middle]
    (_, front, y_front), (_, back, y_back) = mesh[middle][0], mesh[middle][-1]
    if y_back < y_front:
        front, back = back, front
    return Space((left, right), (front, back), y, lean=-1 if y_left < y_right else 1)


def plane(fit: Fit, about: str | None) -> Chart:
    x_name, z_name = axis_columns(fit, about, count=2)
    xs, zs = values_of(fit, x_name), values_of(fit, z_name)
    ys = fit._sample.y.floats()
    middle = middle_setting(fit)

    def on_surface(places: list[Point]) -> list[Place]:
        settings = [middle | {x_name: x, z_name: z} for x, z in places]
        heights = predicted(fit, settings)["fit"]
        return [(x, z, float(y)) for (x, z), y in zip(places, heights, strict=True)]

    z_steps = evenly_spaced(min(zs), max(zs), MESH)
    x_steps = evenly_spaced(min(xs), max(xs), MESH)
    mesh = [on_surface([(x, z) for z in z_steps]) for x in x_steps]
    heights = [y for strand in mesh for _, _, y in strand]
    all_y = ys + [y for y in heights if not math.isnan(y)]
    box = _facing(mesh, (min(all_y), max(all_y)))

    chart = Chart(fit.formula)
    _draw_axes(chart, box, x_name, z_name, fit.response)
    points = list(map(box.on_page, xs, zs, ys))
    if not _is_determined(fit, heights):
        chart.points(points, legend="data")
        chart.note(note_on_aliased(fit, "surface"))
        return chart
    for strand in [*mesh, *zip(*mesh, strict=True)]:
        legend = "" if chart.legend else "fitted surface"
        chart.line([box.on_page(*point) for point in strand], colour(1), 0.7, legend)
    if len(points) <= MOST_STEMS:
        feet = on_surface(list(zip(xs, zs, strict=True)))
        for point, foot in zip(points, feet, strict=True):
            chart.line([point, box.on_page(*foot)], GREY, 1)
    chart.points(points, legend="data")
    chart.note(note_on_held(middle, varying=[x_name, z_name]))
    return chart


def _draw_axes(chart: Chart, box: Space, x_name: str, z_name: str, y_name: str) -> None:
    """z's axis is on the side to which the box leans, and y's is on the other."""
    (front, back), (floor, ceiling) = box.z, box.y
    y_end, z_end = box.x if box.lean == 1 else box.x[::-1]
    y_side, z_side = ("left", "right") if box.lean == 1 else ("right", "left")
    corners = [(y_end, front), (z_end, front), (z_end, back), (y_end, back)]
    ground = [box.on_page(x, z, floor) for x, z in corners]
    top = box.on_page(y_end, front, ceiling)
    chart.area(ground, "#dddddd")
    chart.line([top, *ground[:3]], INK, 1)
    for x, label in ticks(*box.x, most=5):
        chart.text(box.on_page(x, front, floor), label, "below")
    for z, label in ticks(min(box.z), max(box.z), most=5):
        chart.text(box.on_page(z_end, z, floor), label, z_side)
    for y, label in ticks(*box.y, most=5):
        chart.text(box.on_page(y_end, front, y), label, y_side)
    chart.text((0.5, -0.08), x_name, "below")
    chart.text((0.5 + 0.88 * box.lean, 0.06), z_name, z_side)
    chart.text((top[0], 1.03), y_name, "above")


def _share(value: float, span: Span) -> float:
    low, high = span
    return (value - low) / (high - low or 1)


def sources(fit: Fit, predictors: Iterable[str]) -> list[str]:
    """The table's columns from which these predictors are made."""
    names = (name for predictor in predictors for name in fit._design.predictors[predictor].names())
    return [name for name in dict.fromkeys(names) if name in fit._sample.columns]


def _numeric_columns(fit: Fit) -> list[str]:
    slopes = [name for name in fit._design.predictors if name not in fit._design.levels]
    return [name for name in sources(fit, slopes) if isinstance(fit._sample.columns[name], Numbers)]


def _free_columns(fit: Fit) -> list[str]:
    """The numeric columns that can be set without changing a factor's level."""
    in_factors = sources(fit, fit._design.levels)
    return [name for name in _numeric_columns(fit) if name not in in_factors]


def axis_columns(fit: Fit, about: str | None, count: int) -> list[str]:
    """So many of the numeric columns, with `about` first."""
    names = _numeric_columns(fit)
    if len(names) < count:
        raise LinregError(f"This picture needs {count} or more numeric predictors. Choose another.")
    if about is not None:
        if about not in names:
            raise LinregError(f"Cannot draw against {quoted(about)}. Choose from {listing(names)}.")
        names.remove(about)
        names.insert(0, about)
    return names[:count]


def values_of(fit: Fit, name: str) -> list[Any]:
    """A column of the table, in the rows that were fitted."""
    variable, rows = fit._sample.columns[name], fit._sample.positions
    if isinstance(variable, Labels):
        return [variable.labels[row] for row in rows]
    values = variable.column.take(rows).floats()
    return list(map(bool, values)) if variable.logical else values


def middle_setting(fit: Fit) -> Setting:
    """Each column's middle value, which is one that it really takes."""
    return {name: median_low(values_of(fit, name)) for name in sources(fit, fit._design.predictors)}


def described(setting: Mapping[str, Any]) -> str:
    """Names with their values.

    >>> described({"x": 2.0, "g": "a"})
    'x = 2, g = a'
    """
    return ", ".join(
        f"{name} = {rounded(value) if isinstance(value, float) else value}"
        for name, value in setting.items()
    )


def note_on_held(setting: Setting, varying: Sequence[str] = ()) -> str:
    held = {name: value for name, value in setting.items() if name not in varying}
    return f"Held at the middle value: {described(held)}." if held else ""


def predicted(
    fit: Fit, settings: list[Setting], interval: str | None = None, level: float = 0.95
) -> Table:
    return predict(fit, settings, interval, level) if interval else predict(fit, settings)


def a_few_of(ordered: list[T]) -> list[T]:
    """Enough to draw a curve through, with the first and the last."""
    return ordered[: -1 : len(ordered) // 200 + 1] + ordered[-1:]


def evenly_spaced(low: float, high: float, steps: int) -> list[float]:
    return [low + (high - low) * i / steps for i in range(steps)] + [high]
