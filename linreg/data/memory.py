"""Make sense of the columns that Python programs hold: lists, arrays and series.

numpy, pandas and polars are recognised by what they can do. They are never imported.
"""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Sized
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from numbers import Real
from typing import Any

from linreg.data.cells import Cells, is_text
from linreg.data.notation import MISSING_WORDS, Conventions, are_few, decimal_mark, meant_as_numbers
from linreg.data.variables import MISSING, Labels, Numbers, Variable, number_name
from linreg.errors import LinregError, quoted
from linreg.precision.column import Column, as_typed

MAX_CELLS = 50_000_000
_MISSING_KINDS = ("NAType", "NaTType", "MaskedConstant")  # from pandas and numpy
# The names of short floats in numpy and in Arrow, with their letters in the struct module.
_SHORT_FLOATS = {"float32": "f", "float16": "e", "float": "f", "halffloat": "e"}
_FRAME = Conventions(missing=frozenset({""}))  # a frame marks what is missing, so "NA" is a label
_CONVERT = (
    'convert the column, with pandas.to_numeric(column, errors="coerce") or, in polars, '
    "cast(float, strict=False)"
)


def columns_in(data: Any) -> tuple[dict[str, Any], Any]:
    """The named columns of a mapping, a frame or a list of row dicts, and any row names."""
    row_names = None
    pairs: Iterable[tuple[Any, Any]]
    if hasattr(data, "get_columns"):  # polars
        pairs = [(series.name, series) for series in data.get_columns()]
    elif hasattr(data, "items") and hasattr(data, "columns"):  # pandas
        pairs = data.items()
        row_names = data.index
    elif isinstance(data, Mapping):
        row_names = _shared_index(data)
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
        if hasattr(type(values), "columns"):
            raise LinregError(f"Column {quoted(name)} is a whole table. Take one column of it.")
        twice = LinregError(f"Two columns are named {quoted(name)}. Rename one of them.")
        values = values if isinstance(values, Sized) else list(values)
        columns[str(name)] = twice if str(name) in columns else values
    return columns, row_names


def _shared_index(data: Mapping[Any, Any]) -> Any:
    """Columns are paired by position, which is wrong for pandas series with different rows."""
    indexes = {name: v.index for name, v in data.items() if hasattr(v, "reindex")}
    for (a, first), (b, second) in pairwise(indexes.items()):
        if not first.equals(second):
            raise LinregError(
                f"The series {quoted(a)} and {quoted(b)} have different rows, or different orders "
                "of them. Line them up with pandas.DataFrame(data). To pair them by position "
                "instead, give list(series)."
            )
    return next(iter(indexes.values()), None)


class Texts(list[Any]):
    """Values that a frame holds as text."""


class Categories(list[Any]):
    """Values that are known to be labels, with their levels in a chosen order."""

    levels: list[Any]


def like(model: list[Any], values: Iterable[Any]) -> list[Any]:
    """A new list of values, with what is known about those of `model`."""
    if isinstance(model, Categories):
        result = Categories(values)
        result.levels = list(model.levels)
        return result
    return Texts(values) if isinstance(model, Texts) else list(values)


def copied(values: Any) -> Any:
    """A copy that later edits cannot reach. An array stays one, which is quick and small."""
    if isinstance(values, tuple | range):
        return values
    if hasattr(values, "dtype") and hasattr(values, "copy"):
        return values.copy()
    return values.clone() if hasattr(values, "clone") else listed(values)


def listed(values: Any) -> list[Any]:
    """A new list of plain values."""
    if isinstance(values, list):
        return like(values, values)
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) in ("m", "M") and not hasattr(values, "index"):
        # In nanoseconds, numpy would give its dates and durations as plain ints.
        values = values.astype(f"{values.dtype.kind}8[us]")
    method = next((m for m in ("to_list", "tolist", "to_pylist") if hasattr(values, m)), None)
    result = list(getattr(values, method)() if method else values)

    kind = type(dtype).__name__
    type_name = str(getattr(values, "type", "") if dtype is None else dtype)
    type_name = type_name.lower().removesuffix("[pyarrow]")
    if kind in ("CategoricalDtype", "Enum", "Categorical"):  # the last, in polars, has no order
        result = _categories(result, [] if kind == "Categorical" else values.dtype.categories)
    elif type_name.startswith("dictionary<"):
        result = _categories(result, _arrow_levels(values))
    elif letter := _SHORT_FLOATS.get(type_name):
        result = [_as_shown(x, letter) if isinstance(x, float) else x for x in result]
    elif hasattr(values, "to_list") and _is_all_text(result):  # a series, and not numpy's array
        result = Texts(result)
    return result


def as_array(values: list[Any], dtype: Any, copy: bool | None) -> Any:
    """A new numpy array, for `__array__`. It is numpy that asks, so numpy is already loaded."""
    if copy is False:
        raise LinregError("The values must be copied to make an array. Leave out copy=False.")
    return sys.modules["numpy"].array(values, dtype)


def _categories(values: list[Any], levels: Iterable[Any]) -> Categories:
    """Each value as its level is written. Beside a missing one, pandas makes (0, 5] (0.0, 5.0]."""
    written = {level: level for level in levels}
    result = Categories(written.get(value, value) for value in values)
    result.levels = list(written)
    return result


def _arrow_levels(values: Any) -> list[Any]:
    """Arrow keeps a column in chunks, and each has a dictionary of its levels."""
    array = getattr(values, "array", values)  # what a pandas series holds
    if hasattr(array, "__arrow_array__"):
        array = array.__arrow_array__()
    chunks = getattr(array, "chunks", [array])
    return [level for chunk in chunks for level in chunk.dictionary.to_pylist()]


def _is_all_text(values: list[Any]) -> bool:
    others = (value for value in values if not isinstance(value, str))
    return str in set(map(type, values)) and all(_text(x) in MISSING_WORDS for x in others)


def _as_shown(number: float, letter: str) -> float:
    """The shortest decimal that gives the same short float: 0.2, and not 0.200000003.

    >>> _as_shown(0.20000000298023224, "f")
    0.2
    """
    from struct import pack

    for digits in range(6 if letter == "f" else 3, 10):
        shown = float(f"{number:.{digits}g}")
        with suppress(OverflowError):  # the largest ones may round up, out of range
            if pack(letter, shown) == pack(letter, number):
                return shown
    return number


class Values:
    """A column of Python values, read by the same rules as a file's cells."""

    def __init__(self, column: Any) -> None:
        self.column = column

    def starts_with_text(self) -> bool:
        return is_text(next(iter(self.column), None))

    @cached_property
    def labels(self) -> Labels:
        values = listed(self.column)
        from_frame = isinstance(values, Texts | Categories)

        def names(values: list[Any]) -> Labels:
            if from_frame:
                return Cells.of(list(map(_frame_label, values)), _FRAME).labels
            return Cells.of([_text(value, as_level=True) for value in values]).labels

        labels = names(values)
        labels.first = names(getattr(values, "levels", [])).labels
        return labels

    @cached_property
    def variable(self) -> Variable:
        values = listed(self.column)
        if isinstance(values, Categories):
            return self.labels
        if isinstance(values, Texts):
            return self._of_text()
        kinds = set(map(type, values))
        if any(map(_is_neither, kinds)):
            return self.forced_numbers
        if Fraction in kinds:
            missing = self.labels.gaps
            numbers = [0 if i in missing else v for i, v in enumerate(values)]
            return Numbers(Column.of(numbers), dict.fromkeys(missing, MISSING))
        return _cells(values).variable

    def _of_text(self) -> Variable:
        """A frame's text is labels. If it looks like measurements, the user must say which."""
        counts = Counter(self.labels.labels)
        del counts[""]
        present = Counter({x: count for x, count in counts.items() if x not in MISSING_WORDS})
        are_levels = present == counts and are_few(len(counts), counts.total())
        if are_levels or not present or not meant_as_numbers(present):
            return self.labels
        numbers = self.forced_numbers
        if any(numbers.gaps.values()):
            return numbers
        fault = f"the frame holds these numbers as text. If they are quantities, {_CONVERT}"
        if any("," in label for label in counts):  # or converting would make them all missing
            fault += ". First write them with a decimal point and no commas"
        return Numbers(numbers.column, dict.fromkeys(self.labels.present(), fault) | numbers.gaps)

    @cached_property
    def forced_numbers(self) -> Numbers:
        values = listed(self.column)
        cells = _cells(values)
        if isinstance(values, Texts):  # with None in one cell, the others would still be text
            cells.notation = cells.notation._replace(if_missing=_CONVERT)
        return cells.forced_numbers

    def merges(self, numbers: Numbers) -> bool:
        """Would these numbers lose a difference between strings, such as "1.1" and "1.10"?"""
        pairs = enumerate(zip(self.column, numbers.column.sort_keys(), strict=True))
        texts = {
            v.strip(): key for i, (v, key) in pairs if isinstance(v, str) and i not in numbers.gaps
        }
        return not numbers.logical and len(set(texts.values())) < len(texts)


def _cells(values: list[Any]) -> Cells:
    kinds = set(map(type, values))
    if kinds <= {float}:
        return Cells(as_typed(values))
    cells = Cells.of(values if kinds == {str} else list(map(_text, values)))
    if str in kinds:
        cells.notation = Conventions(mark=decimal_mark([cells.blocks], delimiter=","))
    return cells


def _frame_label(value: Any) -> str:
    text = _text(value, as_level=True)
    return "" if text in MISSING_WORDS and not isinstance(value, str) else text


class Computed:
    """A column that was worked out from others. It keeps its exact values and order of levels."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable

    def starts_with_text(self) -> bool:
        return isinstance(self.variable, Labels)

    @property
    def labels(self) -> Labels:
        return self.variable.as_labels()

    @property
    def forced_numbers(self) -> Numbers:
        return Values(self.variable.values()).forced_numbers

    def take(self, rows: Sequence[int]) -> "Computed":
        return Computed(self.variable.take(rows))

    def values(self) -> list[Any]:
        if isinstance(self.variable, Numbers):
            return self.variable.values()
        result = Categories(self.variable.values())
        result.levels = list(self.variable.first)
        return result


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
