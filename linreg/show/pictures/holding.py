"""To draw a fit against one or two of the table's columns, the others must be held fixed."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import median_low
from typing import Any, TypeVar

from linreg.data.table import Table
from linreg.data.variables import Labels, Numbers
from linreg.errors import LinregError, listing, quoted
from linreg.model.fit import Fit
from linreg.model.prediction import predict
from linreg.render.numbers import rounded

T = TypeVar("T")
Setting = dict[str, Any]  # a value for each column that the model uses


def sources(fit: Fit, predictors: Iterable[str]) -> list[str]:
    """The table's columns from which these predictors are made."""
    names = (name for predictor in predictors for name in fit.predictors[predictor].names())
    return [name for name in dict.fromkeys(names) if name in fit.sample.columns]


def axis_columns(fit: Fit, about: str | None, count: int) -> list[str]:
    """So many of the numeric columns, with `about` first."""
    slopes = [name for name in fit.predictors if name not in fit.levels]
    names = [name for name in sources(fit, slopes) if isinstance(fit.sample.columns[name], Numbers)]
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
    variable, rows = fit.sample.columns[name], fit.sample.positions
    if isinstance(variable, Labels):
        return [variable.labels[row] for row in rows]
    values = variable.column.take(rows).floats()
    return list(map(bool, values)) if variable.logical else values


def middle_setting(fit: Fit) -> Setting:
    """Each column's middle value, which is one that it really takes."""
    return {name: median_low(values_of(fit, name)) for name in sources(fit, fit.predictors)}


def described(setting: Mapping[str, Any]) -> str:
    """Names with their values.

    >>> described({"x": 2.0, "g": "a"})
    'x = 2, g = a'
    """
    return ", ".join(
        f"{name} = {rounded(value) if isinstance(value, float) else value}"
        for name, value in setting.items()
    )


def note_on_held(setting: Setting, varying: Sequence[str]) -> str:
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
