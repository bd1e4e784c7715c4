"""The coefficients and columns that a picture of a fit draws, and the values that it holds."""

import math
from collections.abc import Iterable, Mapping
from statistics import median_low
from typing import Any

from linreg.data.variables import Labels, Numbers
from linreg.errors import listing
from linreg.model.fit import Fit
from linreg.render.numbers import rounded
from linreg.show.pictures.series import Series, series_of

Setting = dict[str, Any]  # a value for each column that the model uses


def fitted_series(fit: Fit, name: str) -> Series:
    """The predictor's values in the fitted rows. It must be one variable, unlike poly(x, 2)."""
    sample, variable = fit._sample, fit._sample.values[name]
    assert not isinstance(variable, list)
    return series_of(sample.table, name, variable, sample.positions)


def source_columns(fit: Fit, predictors: Iterable[str]) -> list[str]:
    """The names of the table's columns that these predictors use, each once: x for log(x)."""
    names = (name for predictor in predictors for name in fit._design.predictors[predictor].names())
    return [name for name in dict.fromkeys(names) if name in fit._sample.columns]  # no repeats


def numeric_columns(fit: Fit) -> list[str]:
    """The table's numeric columns that are used by a predictor that is not a factor."""
    design, columns = fit._design, fit._sample.columns
    used = source_columns(fit, [name for name in design.predictors if name not in design.levels])
    return [name for name in used if isinstance(columns[name], Numbers)]


def coefficients_to_draw(fit: Fit, about: str | None) -> list[str]:
    """The names of the coefficients to draw: `about`, or else the slopes, or the intercept."""
    if about is not None:
        return [fit.names[fit._design.position(about)]]
    # `kept` are the columns with an estimate. A recipe lists a column's variables, so only the
    # intercept's is empty.
    slopes = [fit.names[k] for k in fit._solution.kept if fit._design.recipes[k]]
    return slopes or fit.names[:1]


def values_of(fit: Fit, name: str) -> list[Any]:
    """A column of the table, in the rows that were fitted."""
    variable, rows = fit._sample.columns[name], fit._sample.positions
    if isinstance(variable, Labels):
        return [variable.labels[row] for row in rows]
    values = variable.column.take(rows).floats()
    return list(map(bool, values)) if variable.logical else values


def median_setting(fit: Fit) -> Setting:
    """Each column's median. Of two middle values it is the lower, so that it really occurs."""
    columns = source_columns(fit, fit._design.predictors)
    return {name: median_low(values_of(fit, name)) for name in columns}


def is_determined(fit: Fit, heights: Iterable[float]) -> bool:
    """Does the fit give all these heights? With an aliased column, some may be NaN."""
    return not (fit._solution.aliased and any(map(math.isnan, heights)))


def described(setting: Mapping[str, Any]) -> str:
    """Names with their values.

    >>> described({"x": 2.0, "g": "a"})
    'x = 2, g = a'
    """
    return ", ".join(
        f"{name} = {rounded(value) if isinstance(value, float) else value}"
        for name, value in setting.items()
    )


def note_on_held(held: Setting) -> str:
    """A sentence on the columns that are held fixed, or "" if there are none."""
    return f"Held at the middle value: {described(held)}." if held else ""


def note_on_aliased(fit: Fit, shape: str) -> str:
    """A sentence on why the `shape`, which is "line" or "surface", is not drawn."""
    aliased = listing(fit.names[j] for j in fit._solution.aliased)
    return f"No {shape} is drawn where the data cannot determine one. Aliased: {aliased}."


def note_on_robust(fit: Fit, what: str) -> str:
    """A sentence that says that `what` uses robust errors, or "" if the fit has none."""
    return f"{what} uses robust standard errors, {fit.robust}." if fit.robust else ""
