"""Check the plain lists that the three routes, Matrix and SumsOfProducts take."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from linreg.core.matrix import Matrix
from linreg.data.memory import listed
from linreg.data.table import as_table
from linreg.errors import LinregError, is_list, is_whole, wrong_argument
from linreg.precision.column import Column, as_fraction
from linreg.precision.solution import MAX_COLUMNS


def rows_of(data: Any) -> list[Any]:
    """The rows of a matrix, an array, a table, a data frame or a list."""
    if isinstance(data, Matrix):
        return data.rows
    if has_named_columns(data):
        return list(zip(*as_table(data).to_dict().values(), strict=True))
    if not is_list(data):
        raise wrong_argument("The matrix", data, "rows of numbers, such as [[1, 2], [3, 4]]")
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
            rows = rows_of(X)
            columns = list(zip(*rows, strict=True)) if all(map(is_list, rows)) else []
    except ValueError:
        columns = []
    if not 0 < len(columns) <= MAX_COLUMNS:
        raise LinregError(
            f"X must be a list of rows of one length, from 1 to {MAX_COLUMNS}, "
            "such as [[1, 2.5], [1, 6.0]]."
        )
    named = {f"column {j + 1} of X": column for j, column in enumerate(columns)}
    return exact_columns({**named, "y": y}, at_least=len(columns))


def exact_columns(named: Mapping[str, Any], at_least: int) -> list[Column]:
    """Each named list, as exact numbers. They must have one length, of `at_least` or more."""
    # Having `reindex` marks a pandas object, with no need to import pandas.
    if any(hasattr(values, "reindex") for values in named.values()):
        named = as_table(named).to_dict()  # pandas series are paired by their labels
    columns = [Column.of(vector_of(values, name), name) for name, values in named.items()]
    n = len(columns[0]) if columns else 0
    for name, column in zip(named, columns, strict=True):
        if len(column) != n:
            raise LinregError(f"There are {n} rows, but {name} has {len(column)}. Make them equal.")
    if n < at_least:
        raise LinregError(f"There are {n} rows, and at least {at_least} are needed. Add rows.")
    return columns


def vector_of(values: Any, name: str) -> list[Any]:
    """The values as a list. A single column, such as [[1], [2]], is flattened to [1, 2].

    Any other list comes back as it is, and the caller checks its items. What is not a list or a
    matrix at all is refused, with the argument's `name` in the message.
    """
    if not (isinstance(values, Matrix) or is_list(values)):
        raise wrong_argument(name, values, "a list of numbers")
    values = values.rows if isinstance(values, Matrix) else list(values)
    if values and all(isinstance(row, list | tuple) and len(row) == 1 for row in values):
        return [value for (value,) in values]
    return list(values)


def exact_number(value: object, name: str) -> Fraction:
    """The value as the Fraction that was typed: 0.1 gives 1/10, not the float's 0.1000...0555.

    `name` is the argument's name, for the message if the value is not a number. True and False are
    refused.
    """
    if isinstance(value, bool):
        raise wrong_argument(name, value, "a number")
    return as_fraction(value, name)


def random_seed(seed: object) -> int | float | str | None:
    """The seed, as a kind that Python's random module takes, which numpy's integers are not."""
    if is_whole(seed):
        return int(seed)
    # Only NaN differs from itself. As a seed, it would not give the same draws twice.
    if seed is None or (isinstance(seed, float | str) and seed == seed):
        return seed
    raise wrong_argument("seed", seed, "a whole number, such as 7")


def has_named_columns(data: Any) -> bool:
    """Is this a dict, a Table or a data frame?"""
    if isinstance(data, Matrix):  # its columns have no names
        return False
    return isinstance(data, Mapping) or hasattr(data, "columns")
