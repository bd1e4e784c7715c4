"""Charts of the data with the fit drawn through it: lines by group, and the plane."""

import warnings
from collections.abc import Sequence
from itertools import product
from typing import Any

from linreg.data.variables import Labels, Numbers
from linreg.errors import LinregError, LinregWarning, listing, quoted
from linreg.model.fit import Fit
from linreg.model.prediction import predict
from linreg.render.chart import GREY, INK, Chart, Point, colour, ticks

MOST_GROUPS = 24


def lines(fit: Fit, about: str | None) -> Chart:
    """The response against one column, with a line for each level of the first factor."""
    name, *_ = _axes(fit, about, count=1)
    x, y = _values(fit, name), fit.sample.y.floats()
    factor = next(iter(fit.design.levels), "")
    groups: dict[str, list[int]] = {level: [] for level in fit.design.levels.get(factor, [""])}
    if len(groups) > MOST_GROUPS:
        raise LinregError(f"{quoted(factor)} has too many levels to draw. Subset to {MOST_GROUPS}.")
    labels = fit.sample.values.get(factor)
    for i, row in enumerate(fit.sample.rows):
        groups[labels.labels[row] if isinstance(labels, Labels) else ""].append(i)

    chart = Chart(fit.formula, name, fit.design.response)
    typical = _typical(fit)
    own = {column: _values(fit, column) for column in _sources(fit, [factor] if factor else [])}
    for group, (level, rows) in enumerate(groups.items()):
        if rows:
            xs = [x[i] for i in rows]
            grid = _steps(min(xs), max(xs), 60)
            if name in _sources(fit, list(fit.design.levels)):  # only its own values are levels
                grid = sorted(set(xs))[:: len(set(xs)) // 200 + 1]
            setting = typical | {column: values[rows[0]] for column, values in own.items()}
            heights = _heights(fit, [setting | {name: value} for value in grid])
            chart.line(zip(grid, heights, strict=True), colour(group))
            chart.points([(x[i], y[i]) for i in rows], group, factor and f"{factor} = {level}")
    chart.caption = _held(typical.keys() - own.keys() - {name})
    return chart


def plane(fit: Fit, about: str | None) -> Chart:
    """Slide 4: the fitted surface over two columns, in perspective."""
    names = [*_axes(fit, about, count=2), fit.design.response]
    data = [_values(fit, names[0]), _values(fit, names[1]), fit.sample.y.floats()]
    typical = _typical(fit)
    mesh = list(product(*(_steps(min(values), max(values), 8) for values in data[:2])))
    heights = _heights(fit, [typical | {names[0]: x, names[1]: z} for x, z in mesh])
    known = [height for height in heights if height == height]
    spans = [(min(values), max(values)) for values in (*data[:2], data[2] + known)]
    low, high = zip(*spans, strict=True)

    def flat(*point: float) -> Point:
        x, z, y = ((v - a) / (b - a or 1) for v, (a, b) in zip(point, spans, strict=True))
        return x + 0.5 * z, y + 0.38 * z

    chart = Chart(fit.formula)
    corners = [(low[0], low[1]), (high[0], low[1]), (high[0], high[1]), (low[0], high[1])]
    chart.area([flat(x, z, low[2]) for x, z in corners], "#dddddd")
    # Each axis starts at a corner of the box, and has its labels on one side.
    for axis, start, side in (
        (0, low, "below"),
        (1, (high[0], *low[1:]), "right"),
        (2, low, "left"),
    ):

        def on_axis(value: float, axis: int = axis, start: Sequence[float] = start) -> Point:
            return flat(*start[:axis], value, *start[axis + 1 :])

        chart.line(map(on_axis, spans[axis]), INK, 1)
        for value, label in ticks(*spans[axis], most=5):
            chart.text(on_axis(value), label, side)
    chart.text((0.5, -0.08), names[0], "below")
    chart.text((1.38, 0.06), names[1], "right")
    chart.text((0, 1.03), names[2], "above")

    surface = [flat(x, z, y) for (x, z), y in zip(mesh, heights, strict=True)]
    for i in range(9):
        chart.line(surface[9 * i : 9 * i + 9], colour(1), 0.7, legend="" if i else "fitted surface")
        chart.line(surface[i::9], colour(1), 0.7)
    rows = list(zip(*data, strict=True))
    if len(rows) <= 200:
        feet = _heights(fit, [typical | {names[0]: x, names[1]: z} for x, z, _ in rows])
        for (x, z, y), foot in zip(rows, feet, strict=True):
            chart.line([flat(x, z, y), flat(x, z, foot)], GREY, 1)
    chart.points((flat(*row) for row in rows), legend="data")
    chart.caption = _held(typical.keys() - set(names))
    return chart


def _sources(fit: Fit, variables: Sequence[str]) -> list[str]:
    """The table's columns from which these variables are made."""
    names = (name for variable in variables for name in fit.design.predictors[variable].names())
    return [name for name in dict.fromkeys(names) if name in fit.sample.columns]


def _axes(fit: Fit, about: str | None, count: int) -> list[str]:
    slopes = [name for name in fit.design.predictors if name not in fit.design.levels]
    names = [n for n in _sources(fit, slopes) if isinstance(fit.sample.columns[n], Numbers)]
    if len(names) < count:
        raise LinregError(f"This picture needs {count} or more numeric predictors. Choose another.")
    if about is not None and about not in names:
        raise LinregError(f"Cannot draw against {quoted(about)}. Choose from {listing(names)}.")
    return sorted(names, key=lambda name: name != about)[:count]


def _values(fit: Fit, name: str) -> list[Any]:
    column, rows = fit.sample.columns[name], fit.sample.rows
    if isinstance(column, Labels):
        return [column.labels[row] for row in rows]
    values = column.column.take(rows).floats()
    return list(map(bool, values)) if column.logical else values


def _typical(fit: Fit) -> dict[str, Any]:
    """Each column's middle value, which is one that it really takes."""
    names = _sources(fit, list(fit.design.predictors))
    return {name: sorted(_values(fit, name))[(fit.n - 1) // 2] for name in names}


def _held(names: set[str]) -> str:
    return f"Drawn at the middle value of {', '.join(sorted(names))}." if names else ""


def _heights(fit: Fit, rows: list[dict[str, Any]]) -> list[float]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", LinregWarning)  # what cannot be determined is not drawn
        return list(map(float, predict(fit, rows)["fit"]))


def _steps(low: float, high: float, count: int) -> list[float]:
    return [low + (high - low) * i / count for i in range(count)] + [high]
