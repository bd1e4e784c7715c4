"""The data against one column, with the fit drawn through it for each combination of factors."""

from collections.abc import Sequence

from linreg.errors import LinregError, quoted
from linreg.model.fit import Fit
from linreg.render.chart import Chart, colour
from linreg.show.pictures import holding
from linreg.show.pictures.columns import MOST_COLOURS, groups, series_of
from linreg.show.pictures.holding import Setting

INTERVALS = ("confidence", "prediction")


def lines(
    fit: Fit, about: str | None, interval: str | Sequence[str] | None, level: float | None
) -> Chart:
    intervals = _intervals(fit, interval, level)
    level = 0.95 if level is None else level
    (name,) = holding.axis_columns(fit, about, count=1)
    x, y = holding.values_of(fit, name), fit.y.floats()
    middle = holding.middle_setting(fit)

    # A column from which a factor is made takes its value from a row of each group. If that value
    # matters beyond the group's level, as z does in z + I(z > 0), the legend gives it.
    factors = list(fit.levels)
    own = {column: holding.values_of(fit, column) for column in holding.sources(fit, factors)}
    told = [column for column in _beyond_levels(fit, name) if column in own and column != name]

    chart = Chart(fit.formula, name, fit.response)
    for group, (levels, rows) in enumerate(_groups(fit).items()):
        rows = sorted(rows, key=lambda row: [values[row] for values in own.values()])
        middle_row = rows[(len(rows) - 1) // 2]
        setting = middle | {column: values[middle_row] for column, values in own.items()}
        label = dict(zip(factors, levels, strict=True)) | {c: setting[c] for c in told}
        chart.points([(x[row], y[row]) for row in rows], group, holding.described(label))

        grid = _grid([x[row] for row in rows], x, only_its_own=name in own)
        settings = [setting | {name: value} for value in grid]
        for kind in intervals:
            _draw_band(chart, fit, grid, settings, kind, level, group)
        heights = holding.predicted(fit, settings)["fit"]
        chart.line(zip(grid, heights, strict=True), colour(group))

    if "confidence" in intervals:
        chart.note(f"Shaded: {100 * float(level):g}% confidence band, for the mean.")
    if "prediction" in intervals:
        chart.note(f"Dashed: {100 * float(level):g}% prediction band, for a new row.")
    chart.note(holding.note_on_held(middle, varying=[name, *own]))
    return chart


def _intervals(fit: Fit, interval: str | Sequence[str] | None, level: float | None) -> list[str]:
    if interval is None:
        if level is not None:
            raise LinregError("level is for a band. Add interval='confidence', or leave level out.")
        return []
    kinds = list(interval) if isinstance(interval, list | tuple) else [interval]
    if not kinds or any(str(kind) not in INTERVALS for kind in kinds):
        raise LinregError(
            f"interval is {quoted(interval)}. Choose 'confidence', 'prediction' or a list of both."
        )
    if not fit.df_residual:
        raise LinregError("A band needs more rows than coefficients. Leave interval out.")
    return [kind for kind in INTERVALS if kind in kinds]


def _groups(fit: Fit) -> dict[tuple[str, ...], list[int]]:
    sample, factors = fit.sample, []
    for name in fit.levels:
        variable = sample.values[name]
        assert not isinstance(variable, list)
        factors.append(series_of(sample.table, name, variable, sample.positions))
    return groups(factors, MOST_COLOURS) if factors else {(): list(range(len(sample.positions)))}


def _beyond_levels(fit: Fit, axis: str) -> list[str]:
    """The columns in a predictor that is a number, or that changes along the axis."""
    predictors = [
        name
        for name in fit.predictors
        if name not in fit.levels or axis in holding.sources(fit, [name])
    ]
    return holding.sources(fit, predictors)


def _grid(group_x: list[float], all_x: list[float], only_its_own: bool) -> list[float]:
    """Where to work out a group's line. If a factor is made from x, other x may not be levels."""
    if only_its_own:
        return holding.a_few_of(sorted(set(group_x)))
    x = group_x if min(group_x) < max(group_x) else all_x  # a line needs some length
    return holding.evenly_spaced(min(x), max(x), 60)


def _draw_band(
    chart: Chart,
    fit: Fit,
    grid: list[float],
    settings: list[Setting],
    interval: str,
    level: float,
    group: int,
) -> None:
    limits = holding.predicted(fit, settings, interval, level)
    lower = list(zip(grid, limits["lower"], strict=True))
    upper = list(zip(grid, limits["upper"], strict=True))
    if interval == "confidence":
        chart.area(lower + upper[::-1], colour(group), opacity=0.2)
    else:
        chart.line(lower, colour(group), 1, dashed=True)
        chart.line(upper, colour(group), 1, dashed=True)
