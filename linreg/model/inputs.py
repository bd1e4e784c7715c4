"""Check the plain lists that the three routes, Matrix and SumsOfProducts take."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from linreg.core.matrix import Matrix
from linreg.data.memory import listed
from linreg.data.table import as_table
from linreg.errors import LinregError
from linreg.precision.column import Column
from linreg.precision.solution import MAX_COLUMNS


def rows_of(data: Any) -> list[Any]:
    """The rows of a matrix, an array, a table, a data frame or a list."""
    if isinstance(data, Matrix):
        return data.rows
    if has_named_columns(data):
        return list(zip(*as_table(data).to_dict().values(), strict=True))
    if isinstance(data, str) or not isinstance(data, Iterable):
        raise LinregError(f"Rows of numbers are needed here, not a {type(data).__name__}.")
    if hasattr(data, "__array__") and getattr(data, "ndim", 1) == 2:
        # Row by row, so that a float32 means what it shows.
        return [listed(row) for row in data.__array__()]
    return listed(data)


def design_columns(X: Any, y: Any) -> list[Column]:
    """The columns of X and then y, as exact numbers."""
    try:
        if hasattr(X, "reindex") and hasattr(X, "columns"):  # keep pandas' row labels for y's sake
            columns = [series for _, series in X.items()]
        else:
            columns = list(zip(*rows_of(X), strict=True))
    except (TypeError, ValueError):
        columns = []
    if not 0 < len(columns) <= MAX_COLUMNS:
        raise LinregError(
            f"X must be a list of rows of one length, from 1 to {MAX_COLUMNS}, "
            "such as [[1, 2.5], [1, 6.0]]."
        )
    named = {f"column {j + 1} of X": column for j, column in enumerate(columns)}
    return exact_columns({**named, "y": y}, at_least=len(columns))


def exact_columns(named: Mapping[str, Any], at_least: int) -> list[Column]:
    """Lists of one length, as exact numbers."""
    if any(hasattr(values, "reindex") for values in named.values()):
        named = as_table(named).to_dict()  # pandas series are paired by their labels
    try:
        columns = [Column.of(vector_of(values), name) for name, values in named.items()]
    except TypeError:
        raise LinregError(f"Give each of {', '.join(named)} as a list of numbers.") from None
    n = len(columns[0]) if columns else 0
    for name, column in zip(named, columns, strict=True):
        if len(column) != n:
            raise LinregError(f"There are {n} rows, but {name} has {len(column)}. Make them equal.")
    if n < at_least:
        raise LinregError(f"There are {n} rows, and at least {at_least} are needed. Add rows.")
    return columns


def vector_of(values: Any) -> list[Any]:
    """A list, from a list or from a matrix of one column, as X'y is printed."""
    values = values.rows if isinstance(values, Matrix) else list(values)
    if values and all(isinstance(row, list | tuple) and len(row) == 1 for row in values):
        return [value for (value,) in values]
    return list(values)


def random_seed(seed: object) -> int | float | str | None:
    """A seed that Python's random module takes. It refuses numpy's integers."""
    if isinstance(seed, Integral):
        return int(seed)
    if seed is None or isinstance(seed, float | str):
        return seed
    raise LinregError(f"seed is a {type(seed).__name__}. Give a whole number, such as 7.")


def has_named_columns(data: Any) -> bool:
    if isinstance(data, Matrix):  # its columns have no names
        return False
    return isinstance(data, Mapping) or hasattr(data, "columns")
