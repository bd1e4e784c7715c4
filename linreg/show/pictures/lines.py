"""The data against one column, with a fitted line for each group (slide 4).

Any other column is held fixed.

A setting is a dict with a value for each column, such as {"x": 2, "g": "a"}, at which the fit can
predict. A factor is a predictor made of groups, called its levels. A split is a numeric column that
also divides the rows into groups, as a column of 0s and 1s does.
"""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from linreg.core.any_number import Vector
from linreg.data.table import Table
from linreg.data.variables import TRUTH
from linreg.errors import LinregError, listing, quoted
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import spell_name
from linreg.model.fit import Fit
from linreg.model.predict import predict
from linreg.render.chart import Chart, Point, colour
from linreg.show.pictures.marks import evenly_spaced, subsample
from linreg.show.pictures.predictors import (
    Setting,
    described,
    fitted_series,
    is_determined,
    median_setting,
    note_on_aliased,
    note_on_held,
    note_on_robust,
    numeric_columns,
    source_columns,
    values_of,
)
from linreg.show.pictures.series import MOST_COLOURS, Series, groups, read

INTERVALS = ("confidence", "prediction")
FEW_VALUES = 5  # by= draws a line at each value of a column that has no more
# A log, root or reciprocal of x, as a formula spells it. x may be shifted or scaled by a number.
_NUMBER = r"[-+.e\d]+"
_X = rf"(x|\(?x ?[-+*/] ?{_NUMBER}\)?|\(?{_NUMBER} [+*] x\)?)"
_LOG_ROOT_OR_RECIPROCAL = re.compile(
    rf"(log|log2|log10|log1p|sqrt)\({_X}(, (base = )?{_NUMBER})?\)"  # log(x + 1), sqrt(x)
    rf"|I\({_NUMBER}/{_X}\)"  # I(1/x)
    rf"|I\({_X}\^\(?(-1|-?0\.\d+|-?1/\d+)\)?\)"  # I(x^-1), I(x^0.5), I(x^(1/3))
)
Intervals = str | Sequence[str] | None  # what the user gave as interval=
Bands = dict[str, float]  # each kind of interval, and its level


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
    fit: Fit, about: str | None, by: str | None, interval: Intervals, level: float | None
) -> Chart:
    """The data against one column, with the fitted line and any bands for each group."""
    bands = requested_bands(fit, interval, level)
    axis = x_axis([fit], about, by)
    curves, held = curves_of(fit, axis, by, median_setting(fit))
    chart = Chart(fit.formula, axis.title, fit.response)
    for group, curve in enumerate(curves):
        chart.points(curve.points, group, curve.label)
        if curve.line:
            draw_curve(chart, fit, curve, bands, group)

    if by in _free_columns(fit) and len(set(values_of(fit, by))) > FEW_VALUES:
        chart.note(f"Each point has the colour of the line with the nearest {by}.")
    if not all(curve.line for curve in curves):
        chart.note(note_on_aliased(fit, "line"))
    if any(curve.line for curve in curves):
        note_bands(chart, bands)
        if bands:
            chart.note(note_on_robust(fit, "Each band"))
        chart.note(note_on_held(held))
    return chart


def x_axis(fits: Sequence[Fit], about: str | None, by: str | None) -> XAxis:
    """The x axis: `about`, or else the first numeric column. A 0/1 column is the last choice.

    `about` may be an expression of one column, such as "log(x)". The column `by` is never the axis.
    With no `about`, a column that a lone fit uses only as its log, root or reciprocal is drawn so.
    """
    used = [name for fit in fits for name in source_columns(fit, fit._design.predictors)]
    if by is not None and by not in used:
        raise LinregError(
            f"by is {quoted(by)}, which is not a column that the predictors use. Name one that "
            "is, or colour the data alone, as in plot('y ~ x', table, by='g')."
        )
    # Each column that could be the axis, with a fit that uses it.
    fit_of = {name: fit for fit in fits for name in numeric_columns(fit) if name != by}
    if not fit_of:
        besides = f" besides {quoted(by)}. Leave by out" if by else ". Choose another"
        raise LinregError(f"This picture needs 1 or more numeric predictors{besides}.")
    if about is None:
        measured = [name for name in fit_of if not is_0_or_1(fit_of[name], name)]
        name = measured[0] if measured else list(fit_of)[0]
        form = only_form(fits[0], name) if len(fits) == 1 else ""
        is_rescaled = _LOG_ROOT_OR_RECIPROCAL.fullmatch(_with_x_for(name, form))
        return XAxis(form if is_rescaled else name, name)
    if about in fit_of:
        return XAxis(about, about)
    evaluator = fits[0]._sample.chosen_from.evaluator()
    series = read(evaluator, about, fits[0]._sample.positions)
    names = list(evaluator.columns)  # those that `about` has just used
    if len(names) != 1 or names[0] not in fit_of or series.levels is not None:
        raise LinregError(
            f"Cannot draw against {quoted(about)}. Choose from {listing(fit_of)}, or a number "
            "that is worked out from one of them, such as its log."
        )
    return XAxis(about, names[0])


def only_form(fit: Fit, column: str) -> str:
    """The one predictor that uses this column, such as "log(x)", or "" if there are more."""
    forms = [node.title for node in fit._design.predictors.values() if column in node.names()]
    return forms[0] if len(forms) == 1 else ""


def _with_x_for(column: str, form: str) -> str:
    """The form with x for the column: log(x) for log(Body)."""
    whole_name = rf"(?<![\w.]){re.escape(spell_name(column))}(?![\w.(])"
    return re.sub(whole_name, "x", form)


def curves_of(
    fit: Fit, axis: XAxis, by: str | None, medians: Setting
) -> tuple[list[Curve], Setting]:
    """(curves, held): a Curve for each group of rows, and the setting that they all share.

    Take y ~ x + z + g, drawn against x. Each level of g gets a curve, along which only x varies. z
    is held at its value in `medians`. The column `by` and any 0/1 columns make groups too.
    """
    factors = [fitted_series(fit, name) for name in fit._design.levels]
    splits = _numeric_splits(fit, axis.column, by)
    # A split divides the rows just as a factor does, with its values as the levels.
    factors += [Series(column, values) for column, values in splits.items()]
    in_factors = source_columns(fit, fit._design.levels)
    # Each column that makes the groups, with its value in every row.
    grouping = {column: values_of(fit, column) for column in in_factors} | splits
    in_label = [*_labelled_by_value(fit, axis.column), *splits]

    evaluator, y = fit._sample.chosen_from.evaluator(), fit._sample.y.floats()
    x = numbers_of(fit, evaluator, axis.column)
    across = numbers_of(fit, evaluator, axis.title)  # x as it is drawn, such as log(x)
    curves = []
    for levels, rows in groups(factors, range(len(y)), MOST_COLOURS).items():
        # The columns that make the groups take their values from this group's middle row.
        rows = sorted(rows, key=lambda row: [values[row] for values in grouping.values()])
        middle_row = rows[(len(rows) - 1) // 2]
        setting = medians | {column: values[middle_row] for column, values in grouping.items()}
        label: Setting = dict(zip(fit._design.levels, levels, strict=False))  # factor -> level
        label |= {column: setting[column] for column in in_label}

        # Choose the values of x along the line. `places` maps each to where it is drawn.
        group_x = sorted(x[row] for row in rows)
        grid = _grid(group_x, x, only_its_own=axis.column in grouping)
        places = {value: value for value in grid}
        if axis.title != axis.column:  # even steps in x are uneven in log(x), so add the rows' x
            places = places_on(fit, axis, sorted({*grid, *subsample(group_x)}), evaluator, across)

        # Predict at each of them.
        settings = [setting | {axis.column: value} for value in places]
        heights = predict(fit, settings)["fit"]
        line = list(zip(places.values(), heights, strict=True))
        if not is_determined(fit, heights):
            line = []
        curves.append(Curve(described(label), [(across[i], y[i]) for i in rows], settings, line))
    used = source_columns(fit, fit._design.predictors)
    return curves, {c: medians[c] for c in used if c != axis.column and c not in grouping}


def numbers_of(fit: Fit, evaluator: Evaluator, text: str) -> list[float]:
    """A column or an expression in the fitted rows. It is refused unless each has a number."""
    series = read(evaluator, text, fit._sample.positions)
    if series.gaps or series.levels not in (None, TRUTH):
        raise LinregError(
            f"{quoted(text)} is not a number in every row of the fit of {quoted(fit.formula)}. "
            "Choose another x axis with about=, or leave those rows out of the fit."
        )
    return series.values


def places_on(
    fit: Fit, axis: XAxis, grid: Vector, evaluator: Evaluator, across: Vector
) -> dict[float, float]:
    """A dict from each x in `grid` to its place on the axis, such as log(x).

    `across` has the places of the data. An x that has no place, or whose place is more than 1% of
    their range outside them, is left out.
    """
    on_grid = Evaluator(Table({axis.column: grid}), evaluator.learned)
    found = on_grid.numbers(on_grid.expression(axis.title))
    places, low, high = found.column.floats(), min(across), max(across)
    margin = (high - low) / 100 or math.inf  # near 0, 1 / x would run far off the axis
    rows = [i for i in found.present() if low - margin <= places[i] <= high + margin]
    if only_form(fit, axis.column) == axis.title:  # 1 / x leaps from end to end as x passes 0
        rows.sort(key=lambda i: places[i])
    return {grid[i]: places[i] for i in rows}


def is_0_or_1(fit: Fit, name: str) -> bool:
    return set(values_of(fit, name)) == {0, 1}


def _numeric_splits(fit: Fit, axis: str, by: str | None) -> dict[str, list[float]]:
    """The numeric columns that split the rows into groups, as name -> a value for each row.

    One is `by`, cut down to a few values. The others are the columns of 0s and 1s, unless they
    would make too many groups. `axis` is the column on the x axis, which never splits.
    """
    free = [name for name in _free_columns(fit) if name != axis]
    splits = {by: _nearest_of_a_few(values_of(fit, by))} if by in free else {}
    dummies = {name: values_of(fit, name) for name in free if is_0_or_1(fit, name)}
    factors = [fitted_series(fit, name).values for name in fit._design.levels]
    combinations = set(zip(*factors, *dummies.values(), *splits.values(), strict=True))
    return dummies | splits if len(combinations) <= MOST_COLOURS else splits


def _nearest_of_a_few(values: list[float]) -> list[float]:
    """The values, each replaced by the nearest of three: those 1/6, 3/6 and 5/6 of the way up.

    With no more than FEW_VALUES distinct values, they stay as they are.
    """
    few = sorted(set(values))
    if len(few) > FEW_VALUES:
        few = [few[len(few) * sixths // 6] for sixths in (1, 3, 5)]
    return [min(few, key=lambda kept: abs(kept - value)) for value in values]


def requested_bands(fit: Fit, interval: Intervals, level: float | None) -> Bands:
    """The bands to draw, such as {"confidence": 0.95}. One that the fit cannot have is refused."""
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
    if "prediction" in kinds and fit.weights is not None and not _weights_follow_predictors(fit):
        raise LinregError(
            "A prediction band needs a weight at each point, and the fit's weights are not made "
            "from its predictors alone. Use interval='confidence', or predict with weights=."
        )
    return {kind: 0.95 if level is None else level for kind in INTERVALS if kind in kinds}


def _weights_follow_predictors(fit: Fit) -> bool:
    """Can a row's weight be worked out from the columns that its predictors are made from?"""
    rows = fit._sample.chosen_from
    if not isinstance(rows.weights, str):
        return False
    needed = set(rows.evaluator().expression(rows.weights).names()) & set(rows.table)
    return needed <= set(source_columns(fit, fit._design.predictors))


def _labelled_by_value(fit: Fit, axis: str) -> list[str]:
    """The columns behind a factor whose values, and not just levels, belong in a line's label.

    In y ~ x + z + I(z > 0), that is z, since the level TRUE does not say how high the line is. Such
    a column is also in a numeric predictor, or in a factor that is made from the column `axis`.
    """
    fixed = [name for name in fit._design.levels if axis not in source_columns(fit, [name])]
    matter = source_columns(fit, [name for name in fit._design.predictors if name not in fixed])
    in_factors = source_columns(fit, fit._design.levels)
    return [column for column in matter if column in in_factors and column != axis]


def _grid(group_x: list[float], all_x: list[float], only_its_own: bool) -> list[float]:
    """The x values at which to work out a group's line: even steps across the group's range.

    With `only_its_own`, they are the group's own values. That is for when a factor is made from x,
    since any other x might be in another level.
    """
    if only_its_own:
        return subsample(sorted(set(group_x)))
    x = group_x if min(group_x) < max(group_x) else all_x  # a line needs some length
    return evenly_spaced(min(x), max(x), steps=60)


def draw_curve(
    chart: Chart, fit: Fit, curve: Curve, bands: Bands, group: int, legend: str = ""
) -> None:
    """Draw a curve's line over its bands: shaded for confidence, and dashed for prediction."""
    grid = [x for x, _ in curve.line]
    for interval, level in bands.items():
        limits = predict(fit, curve.settings, interval, level)
        lower = list(zip(grid, limits["lower"], strict=True))
        upper = list(zip(grid, limits["upper"], strict=True))
        if interval == "confidence":
            chart.area(lower + upper[::-1], colour(group), opacity=0.2)
        else:
            chart.line(lower, colour(group), 1, dashed=True)
            chart.line(upper, colour(group), 1, dashed=True)
    chart.line(curve.line, colour(group), legend=legend)


def note_bands(chart: Chart, bands: Bands) -> None:
    """Add a sentence on each band to the chart's caption."""
    for interval, level in bands.items():
        look, what = ("Shaded", "the mean") if interval == "confidence" else ("Dashed", "a new row")
        chart.note(f"{look}: {100 * float(level):g}% {interval} band, for {what}.")


def _free_columns(fit: Fit) -> list[str]:
    """The numeric columns that can be set without changing a factor's level."""
    in_factors = source_columns(fit, fit._design.levels)
    return [name for name in numeric_columns(fit) if name not in in_factors]
