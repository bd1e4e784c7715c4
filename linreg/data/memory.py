"""Make sense of the columns that Python programs hold: lists, arrays and series.

numpy, pandas and polars are recognised by what they can do. They are never imported.
"""

from collections.abc import Collection, Iterable, Mapping, Sized
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from numbers import Real
from typing import Any

from linreg.data.cells import Cells
from linreg.data.variables import MISSING, Labels, Numbers, Variable, number_name
from linreg.errors import LinregError, quoted
from linreg.precision.column import Column, as_typed

MAX_CELLS = 50_000_000
_MISSING_KINDS = ("NAType", "NaTType", "MaskedConstant")  # from pandas and numpy


def columns_in(data: Any) -> tuple[dict[str, Any], Any]:
    """The named columns of a mapping, a frame or a list of row dicts, and any row names."""
    row_names = None
    pairs: Iterable[tuple[Any, Any]]
    if hasattr(data, "get_columns"):  # polars
        pairs = [(series.name, series) for series in data.get_columns()]
    elif hasattr(data, "items") and hasattr(data, "columns"):  # pandas
        pairs = data.items()
        row_names = None if type(data.index).__name__ == "RangeIndex" else data.index
    elif isinstance(data, Mapping):
        _check_indexes(data)
        one_row = all(isinstance(v, str) or not isinstance(v, Iterable) for v in data.values())
        pairs = [(name, [value] if one_row else value) for name, value in data.items()]
    else:
        rows = list(data) if isinstance(data, Iterable) and not isinstance(data, str) else [data]
        if not all(isinstance(row, Mapping) for row in rows):
            raise LinregError(
                f"The data is a {type(data).__name__} with no named columns. Give a dict of "
                "columns, a list of row dicts or a data frame. For a file, use read_csv(path)."
            )
        names = {name: None for row in rows for name in row}
        pairs = [(name, [row.get(name) for row in rows]) for name in names]

    columns: dict[str, Any] = {}
    for name, values in pairs:
        if isinstance(values, str | bytes | set | Mapping) or not isinstance(values, Iterable):
            raise LinregError(f"Column {quoted(name)} is not a list of values. Make it one.")
        twice = LinregError(f"Two columns are named {quoted(name)}. Rename one of them.")
        values = values if isinstance(values, Sized) else list(values)
        columns[str(name)] = twice if str(name) in columns else values
    return columns, row_names


def _check_indexes(data: Mapping[Any, Any]) -> None:
    """Columns are paired by position, which is wrong for pandas series in different orders."""
    indexes = {name: v.index for name, v in data.items() if hasattr(v, "reindex")}
    for (a, first), (b, second) in pairwise(indexes.items()):
        if not first.equals(second) and set(first) == set(second):
            raise LinregError(
                f"The series {quoted(a)} and {quoted(b)} have their rows in different orders. "
                "Line them up with pandas.DataFrame(data)."
            )


class Categories(list[Any]):
    """Values that are known to be labels, with their levels in a chosen order."""

    levels: list[Any]


def listed(values: Any) -> list[Any]:
    """A new list of plain values."""
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) in ("m", "M") and not hasattr(values, "index"):
        # In nanoseconds, numpy would give its dates and durations as plain ints.
        values = values.astype(f"{values.dtype.kind}8[us]")
    convert = getattr(values, "to_list", None) or getattr(values, "tolist", None)
    result = list(convert() if convert else values)
    kind = type(dtype).__name__
    if isinstance(values, Categories):
        result = Categories(result)
        result.levels = values.levels
    elif kind in ("CategoricalDtype", "Enum", "Categorical"):  # the last, in polars, has no order
        result = Categories(result)
        result.levels = [] if kind == "Categorical" else list(values.dtype.categories)
    return result


class Values:
    """A list of Python values, read by the same rules as a file's cells."""

    def __init__(self, values: list[Any]) -> None:
        self.values = values

    @property
    def labels(self) -> Labels:
        def names(values: list[Any]) -> Labels:
            return Cells.of([_text(value, as_level=True) for value in values]).labels

        labels = names(self.values)
        labels.first = names(getattr(self.values, "levels", [])).labels
        return labels

    @property
    def variable(self) -> Variable:
        if isinstance(self.values, Categories):
            return self.labels
        kinds = set(map(type, self.values))
        if any(map(_is_neither, kinds)):
            return self.forced_numbers
        if Fraction in kinds:
            missing = self.labels.gaps
            numbers = [0 if i in missing else v for i, v in enumerate(self.values)]
            return Numbers(Column.of(numbers), dict.fromkeys(missing, MISSING))
        return self._cells().variable

    @property
    def forced_numbers(self) -> Numbers:
        return self._cells().forced_numbers

    def merges(self, numbers: Numbers) -> bool:
        """Would these numbers lose a difference between strings, such as "1.1" and "1.10"?"""
        pairs = enumerate(zip(self.values, numbers.column.numerators, strict=True))
        texts = {
            v.strip(): a for i, (v, a) in pairs if isinstance(v, str) and i not in numbers.gaps
        }
        return not numbers.logical and len(set(texts.values())) < len(texts)

    def _cells(self) -> Cells:
        values, kinds = self.values, set(map(type, self.values))
        if kinds <= {float}:
            return Cells(as_typed(values))
        return Cells.of(values if kinds == {str} else list(map(_text, values)))


def _is_neither(kind: type) -> bool:
    """Dates, durations and lists are not numbers, and taking them for labels would mislead."""
    nested = issubclass(kind, Collection) and not issubclass(kind, str | bytes)
    timely = hasattr(kind, "isoformat") or hasattr(kind, "total_seconds")
    return (nested or timely or kind is complex) and kind.__name__ not in _MISSING_KINDS


def _text(value: Any, as_level: bool = False) -> str:
    """A value as it would stand in a file."""
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ in _MISSING_KINDS:
        return ""
    if isinstance(value, int) and value.bit_length() > 2000:
        return "1e999"  # str() refuses an enormous int, and so do we
    text = str(value)
    if text in ("True", "False"):
        return text.upper()
    if as_level and isinstance(value, Real | Decimal) and text[-1].isdigit():
        return number_name(Fraction(text)) if abs(float(value)) < 1e300 else text
    return text
