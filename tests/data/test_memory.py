import copy
import datetime
import math
import pickle
import struct
from decimal import Decimal
from fractions import Fraction
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from helpers import parsed, refusal

from linreg import Matrix, Table, datasets, diagnostics, lm, sort_by, subset, transform

X, Y = [0, 1, 2, 3], [0.1, 0.4, 0.2, 0.9]


@pytest.mark.parametrize(
    "data",
    [
        {"x": tuple(X), "y": iter(Y)},
        {"x": range(4), "y": list(map(str, Y))},
        [{"x": x, "y": y} for x, y in zip(X, Y, strict=True)] + [{"x": 9}],
        {"x": list(map(Decimal, X)), "y": [Fraction(str(y)) for y in Y]},
        {"x": [*X, None, 5, 6], "y": [*Y, Fraction(1, 3), math.nan, Decimal("NaN")]},
        Table({"x": X, "y": Y}),
    ],
)
def test_each_form_gives_the_exact_fit(data):
    fit = lm("y ~ x", data, arithmetic="fraction")
    assert list(fit.coefficients.values()) == [Fraction(7, 100), Fraction(22, 100)]


def test_thirds_stay_thirds():
    fit = lm("y ~ I(x / 7)", {"x": X, "y": [Fraction(x, 3) for x in X]}, arithmetic="fraction")
    assert fit.coefficients["I(x/7)"] == Fraction(7, 3)


def test_booleans_are_a_factor_or_a_response():
    data = {"b": [False, True, False, True], "y": Y}
    assert lm("y ~ b", data).coefficients == {"(Intercept)": 0.15, "bTRUE": 0.5}
    assert lm("b ~ 1", data).coefficients == {"(Intercept)": 0.5}


@pytest.mark.parametrize(
    "x, word",
    [
        ([0, 1, 2, math.inf], "infinite"),
        ([0, 1, 2, 10**5000], "huge"),
        ([0, 1, 2, 1j], "1j"),
        ([[0], [1], [2], [3]], "[0]"),
        ([datetime.date(2024, 1, day) for day in (1, 2, 3, 4)], "date"),
        ([datetime.timedelta(days=day) for day in (1, 2, 3, 4)], "1 day"),
        ({0, 1, 2, 3}, "list"),
    ],
    ids=range(7),
)
def test_values_that_are_not_numbers(x, word):
    assert word in refusal(lm, "y ~ x", {"x": x, "y": Y})
    assert lm("y ~ 1", {"x": list(x), "y": Y}).n == 4


def test_what_is_not_a_table():
    assert "read_csv" in refusal(lm, "y ~ x", "data.csv")
    assert "dict" in refusal(lm, "y ~ x", [[1, 2], [3, 4]])


def test_the_data_and_the_fit_do_not_touch_each_other():
    data = {"who": list("abcd"), "x": list(X), "y": list(Y)}
    before = copy.deepcopy(data)
    fit = lm("y ~ x", data)
    assert data == before
    for column in data.values():
        column.reverse()
    assert str(diagnostics(fit)) == str(diagnostics(lm("y ~ x", before)))


def test_editing_a_table_changes_later_fits_only():
    hills = datasets.hills()
    earlier = lm("Time ~ 1", hills)
    hills["Time"][0] += 35
    assert lm("Time ~ 1", hills).fitted[0] == pytest.approx(earlier.fitted[0] + 1)
    assert diagnostics(earlier).row_names[0] == "Greenmantle Dash"


def test_printing_a_table_does_not_change_the_names_of_a_fits_rows():
    table = parsed("who,x,y\nNA,1,2\nb,2,5\nc,3,4\nd,4,9\n")
    before = lm("y ~ x", table).row_names
    table.to_text()
    assert lm("y ~ x", table).row_names == before


class Series:
    """As much of a pandas series as linreg asks for."""

    reindex = None

    def __init__(self, values, dtype="object", index=None):
        self.values, self.dtype = values, dtype
        self.index = index or RangeIndex(range(len(values)))

    def __len__(self):
        return len(self.values)

    def __iter__(self):
        return iter(self.values)

    def to_list(self):
        return list(self.values)


class RangeIndex(list):
    def __init__(self, labels):
        super().__init__(labels)
        self.start, self.stop, self.step = labels.start, labels.stop, labels.step

    def equals(self, other):
        return self == other


class CategoricalDtype:
    categories = ("NA", "EU")


def test_series_with_different_rows_are_not_paired():
    later = RangeIndex(range(1, 5))
    assert "DataFrame" in refusal(lm, "y ~ x", {"x": Series(X), "y": Series(Y, index=later)})


def test_a_frames_rows_keep_its_labels():
    fit = lm("y ~ x", {"x": Series(X), "y": Series(Y)}, omit=0)
    assert diagnostics(fit).row_names == ["1", "2", "3"]
    assert fit.sse == lm("y ~ x", {"x": X[1:], "y": Y[1:]}).sse
    assert "Row 0:" in refusal(lm, "y ~ log(x)", {"x": Series(X), "y": Y})


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float[pyarrow]"])
def test_single_precision_means_what_it_shows(dtype):
    single = Series([struct.unpack("f", struct.pack("f", y))[0] for y in Y], dtype)
    assert Table({"y": single})["y"] == Y
    assert lm("x ~ 1", {"x": X, "y": single}, subset="y <= 0.2").n == 2


def test_a_frames_text_is_labels():
    assert lm("y ~ g", {"g": Series(["4", "6", "4", "6"]), "y": Y}).names[1:] == ["g6"]
    for dtype in ("object", CategoricalDtype()):
        assert lm("y ~ g", {"g": Series(["NA", "EU", "NA", math.nan], dtype), "y": Y}).n == 3
    assert "to_numeric" in refusal(lm, "y ~ g", {"g": Series(["1.5", "2", "3", "7"]), "y": Y})
    assert "'?'" in refusal(lm, "y ~ g", {"g": Series(["1.5", "2", "?", "7"]), "y": Y})


@pytest.mark.parametrize("twin", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_tables_and_designs_can_be_copied_and_pickled(twin):
    hills = datasets.hills()
    assert twin(hills).to_dict() == hills.to_dict()
    design = lm("Time ~ scale(Climb) + hilo", hills)._design
    (ours, *_), (theirs, *_) = design.encode(hills), twin(design).encode(hills)
    assert [x.floats() for x in theirs] == [x.floats() for x in ours]


def test_a_design_keeps_the_whole_table_as_it_was():
    for data in ({"x": list(X), "y": list(Y), "z": list(Y)}, Table({"x": X, "y": Y, "z": Y})):
        design = lm("y ~ x", data)._design
        data["z"][0] = 99
        assert design.sample.table["z"] == Y


def test_a_table_made_from_a_table_keeps_its_row_names():
    table = Table({"x": X, "y": Y}, row_names=["a", "b", "c", "d"])
    assert Table(table, title="Again").row_names == ["a", "b", "c", "d"]


class Interval(NamedTuple):
    """Equal to one with the same ends, whether those are ints or floats, as pandas' is."""

    left: float
    right: float

    def __str__(self):
        return f"({self.left}, {self.right}]"


def test_bands_keep_their_order_beside_a_missing_value():
    dtype = CategoricalDtype()
    dtype.categories = [Interval(5, 20), Interval(20, 30)]
    bands = Series(
        [Interval(5.0, 20.0), Interval(20.0, 30.0), math.nan, Interval(5.0, 20.0)], dtype
    )
    fit = lm("y ~ g", {"g": bands, "y": Y})
    assert (fit.n, fit.names[1:]) == (3, ["g(20, 30]"])


@pytest.mark.parametrize("levels", [["low", "high"], [8, 4]])
def test_arrows_categories_keep_their_order(levels):
    series = Series([*levels, None, levels[0]], "dictionary<values=string, indices=int8>[pyarrow]")
    chunk = SimpleNamespace(dictionary=SimpleNamespace(to_pylist=lambda: levels))
    series.array = SimpleNamespace(__arrow_array__=lambda: SimpleNamespace(chunks=[chunk, chunk]))
    fit = lm("y ~ g", {"g": series, "y": Y})
    assert (fit.n, fit.names[1:]) == (3, [f"g{levels[1]}"])


def test_the_advice_on_a_frames_text_is_to_convert_it():
    message = refusal(lm, "y ~ g", {"g": Series(["1.5", "2", "?", "7"]), "y": Y})
    assert "to_numeric" in message and "None" not in message
    assert "no commas" in refusal(lm, "y ~ g", {"g": Series(["1,5", "2", "3,5", "7"]), "y": Y})
    assert "put None" in refusal(lm, "y ~ g", {"g": ["1.5", "2", "?", "7"], "y": Y})
    assert lm("y ~ g", {"g": ["1.5", "2", None, "7"], "y": Y}).n == 3


def test_names_may_be_a_frames_columns():
    class Index(Series):
        def __bool__(self):
            raise ValueError("The truth value of an Index is ambiguous.")

    assert parsed("1,2\n3,4\n", names=Index(["x", "y"])).columns == ["x", "y"]


@pytest.mark.parametrize("whole", [Table({"fit": [1.5]}), Matrix([1.5])])
def test_a_whole_table_is_not_a_column(whole):
    assert "Take one column" in refusal(Table, {"p": whole})


@pytest.mark.parametrize(
    "derive",
    [
        Table,
        Table.head,
        Table.to_dict,
        lambda table: table[["x", "g"]],
        lambda table: subset(table, "x > 0"),
        lambda table: sort_by(table, "x"),
        lambda table: transform(table, z="x"),
    ],
)
@pytest.mark.parametrize("from_file", [False, True])
def test_a_table_shares_no_list_with_one_that_is_made_from_it(derive, from_file):
    table = parsed("g,x\na,1\nb,2\n") if from_file else Table({"g": ["a", "b"], "x": [1, 2]})
    before = table.to_text()
    made = derive(table)
    lists = [made[name] for name in made]
    if isinstance(made, Table):
        lists += [made.row_names, made.notes, made.columns]
    for values in lists:
        values.append("more")
    table.row("a").clear()
    assert table.to_text() == before
