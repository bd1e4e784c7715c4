"""Make sense of the columns that Python programs hold: lists, arrays and series.

numpy, pandas and polars are recognised by what they can do. They are never imported.

A frame is their kind of table, and a series is one of its columns. A gap is a row with no usable
value. It is either missing, or a fault: a value such as "?" among numbers, kept with a message.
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
from linreg.data.notation import (
    MISSING_WORDS,
    Conventions,
    are_few_levels,
    decimal_mark,
    is_meant_as_numbers,
)
from linreg.data.variables import Labels, Numbers, Variable, faults_in, number_name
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
    pairs, row_names = _named_columns(data)
    columns: dict[str, Any] = {}
    for name, values in pairs:
        if isinstance(values, str | bytes | set | Mapping) or not isinstance(values, Iterable):
            raise LinregError(f"Column {quoted(name)} is not a list of values. Make it one.")
        if hasattr(type(values), "columns"):
            raise LinregError(f"Column {quoted(name)} is a whole table. Take one column of it.")
        # A repeated name holds an error in place of values. It is raised if the column is used.
        twice = LinregError(f"Two columns are named {quoted(name)}. Rename one of them.")
        values = values if isinstance(values, Sized) else list(values)
        columns[str(name)] = twice if str(name) in columns else values
    return columns, row_names


def _named_columns(data: Any) -> tuple[Iterable[tuple[Any, Any]], Any]:
    """A pair: each column as (name, values), not yet checked, and the row names or None."""
    if hasattr(data, "get_columns"):  # polars
        return [(series.name, series) for series in data.get_columns()], None
    if hasattr(data, "items") and hasattr(data, "columns"):  # pandas
        return data.items(), data.index
    if isinstance(data, Mapping):
        if all(isinstance(v, str) or not isinstance(v, Iterable) for v in data.values()):
            return [(name, [value]) for name, value in data.items()], None  # a single row
        return data.items(), _shared_index(data)
    # What is left must be a list of row dicts, such as [{"x": 1}, {"x": 2}].
    rows = list(data) if isinstance(data, Iterable) and not isinstance(data, str) else [data]
    if not all(isinstance(row, Mapping) for row in rows):
        raise LinregError(
            f"The data is a {type(data).__name__} with no named columns. Give a dict of "
            "columns, a list of row dicts or a data frame. For a file, use read_csv(path)."
        )
    # Every name that some row has, in order of appearance. dict.fromkeys drops the repeats.
    names = dict.fromkeys(name for row in rows for name in row)
    return [(name, [row.get(name) for row in rows]) for name in names], None


def _shared_index(data: Mapping[Any, Any]) -> Any:
    """The index of the pandas series among these columns, if any. Refuse if they differ.

    Columns are paired by position, which is wrong for series with different rows.
    """
    # Only a pandas series has `reindex`. A list has `index` too, so that would not tell.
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

    def __init__(self, values: Iterable[Any], levels: Iterable[Any] = ()) -> None:
        super().__init__(values)
        self.levels = list(levels)


def _same_kind(model: list[Any], values: Iterable[Any]) -> list[Any]:
    """The values as a new list of the same kind as `model`: Categories, Texts or plain."""
    if isinstance(model, Categories):
        return Categories(values, model.levels)
    return Texts(values) if isinstance(model, Texts) else list(values)


def copied(values: Any) -> Any:
    """A copy that later edits cannot reach. An array stays one, which is quick and small."""
    if isinstance(values, tuple | range):
        return values
    if hasattr(values, "dtype") and hasattr(values, "copy"):
        return values.copy()
    return values.clone() if hasattr(values, "clone") else listed(values)


def listed(values: Any) -> list[Any]:
    """A list, an array or a series as a new list of plain Python values.

    It may come from numpy, pandas, polars or Arrow. We import none of those, so we tell their types
    by name. Categories and text come back as a `Categories` or a `Texts`, which are kinds of list.
    """
    if isinstance(values, list):
        return _same_kind(values, values)
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", None) in ("m", "M") and not hasattr(values, "index"):
        # numpy's durations ("m") and dates ("M") would come as plain ints if they are in
        # nanoseconds, so change them to microseconds ("us").
        values = values.astype(f"{values.dtype.kind}8[us]")
    # Use whichever method the library has for making a list.
    method = next((m for m in ("to_list", "tolist", "to_pylist") if hasattr(values, m)), None)
    result = list(getattr(values, method)() if method else values)

    # Keep what the column's type says about its values.
    type_class = type(dtype).__name__
    type_name = str(getattr(values, "type", "") if dtype is None else dtype)
    type_name = type_name.lower().removesuffix("[pyarrow]")
    if type_class in ("CategoricalDtype", "Enum"):  # the ordered categories of pandas and polars
        return _categories(result, values.dtype.categories)
    if type_class == "Categorical":  # in polars, this has no order
        return Categories(result)
    if type_name.startswith("dictionary<"):  # Arrow's categories
        return _categories(result, _arrow_levels(values))
    if letter := _SHORT_FLOATS.get(type_name):  # so that a 32-bit 0.1 stays 0.1
        return [_shortest_decimal(x, letter) if isinstance(x, float) else x for x in result]
    is_series = hasattr(values, "to_list")  # numpy's arrays have only tolist
    return Texts(result) if is_series and _is_all_text(result) else result


def as_array(values: list[Any], dtype: Any, copy: bool | None) -> Any:
    """A new numpy array, for `__array__`. It is numpy that asks, so numpy is already loaded."""
    if copy is False:
        raise LinregError("The values must be copied to make an array. Leave out copy=False.")
    return sys.modules["numpy"].array(values, dtype)


def _categories(values: list[Any], levels: Iterable[Any]) -> Categories:
    """Categories with each value written as its level is.

    Beside a missing value, pandas turns (0, 5] into (0.0, 5.0].
    """
    # Equal values are the same key, so looking up (0.0, 5.0] gives back the level (0, 5].
    as_written = {level: level for level in levels}
    return Categories([as_written.get(value, value) for value in values], list(as_written))


def _arrow_levels(values: Any) -> list[Any]:
    """The levels of an Arrow column, from the dictionary of each of its chunks."""
    array = getattr(values, "array", values)  # what a pandas series holds
    if hasattr(array, "__arrow_array__"):
        array = array.__arrow_array__()
    chunks = getattr(array, "chunks", [array])
    return [level for chunk in chunks for level in chunk.dictionary.to_pylist()]


def _is_all_text(values: list[Any]) -> bool:
    """Is there some string, and is every other value missing?"""
    others = (value for value in values if not isinstance(value, str))
    return str in set(map(type, values)) and all(_as_cell(x) in MISSING_WORDS for x in others)


def _shortest_decimal(number: float, letter: str) -> float:
    """The shortest decimal that gives the same short float: 0.2, and not 0.200000003.

    >>> _shortest_decimal(0.20000000298023224, "f")
    0.2
    """
    from struct import pack

    # `letter` is "f" for a 32-bit float and "e" for a 16-bit one. Equal bytes mean equal floats.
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

    def take(self, rows: Sequence[int]) -> "Values":
        whole = self.values()
        return Values(_same_kind(whole, [whole[row] for row in rows]))

    def values(self) -> list[Any]:
        return listed(self.column)

    @cached_property
    def labels(self) -> Labels:
        """The values as text. Categories keep the order of their levels, in `first`."""
        values = self.values()
        from_frame = isinstance(values, Texts | Categories)
        labels = _as_labels(values, from_frame)
        labels.first = _as_labels(getattr(values, "levels", []), from_frame).labels
        return labels

    @cached_property
    def variable(self) -> Variable:
        """The column as Numbers or as Labels, whichever its values are meant to be."""
        values = self.values()
        if isinstance(values, Categories):
            return self.labels
        if isinstance(values, Texts):
            return self._variable_of_text()
        kinds = set(map(type, values))
        if any(map(_is_not_number_or_label, kinds)):
            return self.forced_numbers
        if Fraction in kinds:  # 1/3 has no exact decimal, so it cannot go by way of text
            missing = self.labels.gaps
            numbers = [0 if i in missing else v for i, v in enumerate(values)]
            return Numbers(Column.of(numbers), missing)
        return _cells(values).variable

    def _variable_of_text(self) -> Variable:
        """A frame's text as Labels or, if it looks like numbers, as Numbers with faults.

        The faults make the user say which was meant.
        """
        counts = Counter(self.labels.labels)
        del counts[""]
        present = Counter({x: count for x, count in counts.items() if x not in MISSING_WORDS})
        # A few repeated values, with no word such as "NA" among them, are the levels of a factor.
        are_levels = present == counts and are_few_levels(len(counts), counts.total())
        if are_levels or not present or not is_meant_as_numbers(present):
            return self.labels
        numbers = self.forced_numbers
        if faults_in(numbers.gaps):
            return numbers
        fault = f"the frame holds these numbers as text. If they are quantities, {_CONVERT}"
        if any("," in label for label in counts):  # or converting would make them all missing
            fault += ". First write them with a decimal point and no commas"
        return Numbers(numbers.column, dict.fromkeys(self.labels.present(), fault) | numbers.gaps)

    @cached_property
    def forced_numbers(self) -> Numbers:
        """The column as Numbers, with a fault for each value that is not one."""
        values = self.values()
        cells = _cells(values)
        if isinstance(values, Texts):  # the advice is to convert the column, as it is all text
            cells.notation = cells.notation._replace(if_missing=_CONVERT)
        return cells.forced_numbers

    def loses_distinctions(self, numbers: Numbers) -> bool:
        """Would these numbers lose a difference between strings, such as "1.1" and "1.10"?"""
        # Equal numbers have equal keys, so fewer keys than strings means that two have merged.
        keys = numbers.column.sort_keys()
        strings = [(row, x) for row, x in enumerate(self.column) if isinstance(x, str)]
        texts = {x.strip(): keys[row] for row, x in strings if row not in numbers.gaps}
        return not numbers.logical and len(set(texts.values())) < len(texts)


def _cells(values: list[Any]) -> Cells:
    """The values as the cells of a file."""
    kinds = set(map(type, values))
    if kinds <= {float}:
        return Cells(as_typed(values))
    cells = Cells.of(values if kinds == {str} else list(map(_as_cell, values)))
    if str in kinds:
        cells.notation = Conventions(mark=decimal_mark([cells.blocks], delimiter=","))
    return cells


def _as_labels(values: list[Any], from_frame: bool) -> Labels:
    """The values as Labels. If they are `from_frame`, the string "NA" is a label, not a gap."""
    if from_frame:
        return Cells.of(list(map(_frame_label, values)), _FRAME).labels
    return Cells.of([_as_cell(value, as_level=True) for value in values]).labels


def _frame_label(value: Any) -> str:
    """A frame's value as a label, or "" if it is missing. The string "NA" is a label."""
    text = _as_cell(value, as_level=True)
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
        return Categories(self.variable.values(), self.variable.first)


def _is_not_number_or_label(kind: type) -> bool:
    """Is this the type of a date, a duration, a list or a complex number?"""
    nested = issubclass(kind, Collection) and not issubclass(kind, str | bytes)
    is_time = hasattr(kind, "isoformat") or hasattr(kind, "total_seconds")
    return (nested or is_time or kind is complex) and kind.__name__ not in _MISSING_KINDS


def _as_cell(value: Any, as_level: bool = False) -> str:
    """A value as it would stand in a file. `as_level` writes 2.0 as 2, to name a level."""
    if isinstance(value, str):
        return value
    if value is None or type(value).__name__ in _MISSING_KINDS:
        return ""
    if isinstance(value, int) and value.bit_length() > 2000:
        return "1e999"  # str() refuses an enormous int, and so do we
    text = str(value)
    if text in ("True", "False"):
        return text.upper()
    # The last test leaves out nan and inf.
    if as_level and isinstance(value, Real | Decimal) and text[-1].isdigit():
        return number_name(Fraction(text)) if abs(float(value)) < 1e300 else text
    return text
