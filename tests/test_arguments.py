"""Each public call, with each argument in turn replaced by each kind of value.

A kind that the argument is not meant to take must be refused with a LinregError. One that it is
meant to take may give a result too. No kind may give any other error.
"""

import inspect
import math
import operator
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from helpers import refusal

import linreg
from linreg import Fit, LinregError, Matrix, SumsOfProducts, Table, datasets, distributions, lm


def table():
    return Table(datasets.tiny().to_dict() | {"g": list("ababa")})


FIT, SMALL = lm("y ~ x + z", table()), lm("y ~ x", table())
KINDS = {
    "None": lambda: None,
    "int": lambda: 5,
    "zero": lambda: 0,
    "negative": lambda: -3,
    "float": lambda: 2.5,
    "nan": lambda: math.nan,
    "inf": lambda: math.inf,
    "True": lambda: True,
    "False": lambda: False,
    "str": lambda: "no",
    "bytes": lambda: b"\1\2",
    "list": lambda: [1, 2],
    "nested": lambda: [[1, 2], [3, 4]],
    "dict": lambda: {"x": 1},
    "set": lambda: {1, 2},
    "object": object,
    "Table": table,
    "Fit": lambda: FIT,
    "function": lambda: len,
}
with suppress(ImportError):
    import numpy

    KINDS["array"] = lambda: numpy.array([1, 2])  # it is right wherever a list is
WHOLE = "int zero negative"
NUMBER = f"{WHOLE} float nan inf"
SWITCH = "True False"
DATA = "Table dict"
MATRIX = "list nested dict"
SEED = f"{WHOLE} float inf str None"


class Arg:
    """A right value, and the kinds that are right too. So is None, if it is the default."""

    def __init__(self, value, kinds=""):
        self.value, self.kinds = value, kinds.split()


class Call:
    """A right call. A parameter that is not listed has its default, and takes no other kind."""

    def __init__(self, function, /, **arguments):
        self.function = function
        self.arguments = {k: v if isinstance(v, Arg) else Arg(v) for k, v in arguments.items()}
        self.parameters = inspect.signature(function).parameters
        for name, parameter in self.parameters.items():
            if parameter.default is not parameter.empty:
                argument = self.arguments.setdefault(name, Arg(parameter.default))
                if parameter.default is None:
                    self.arguments[name] = Arg(argument.value, " ".join([*argument.kinds, "None"]))

    def run(self, **changes):
        values = {name: argument.value for name, argument in self.arguments.items()} | changes
        in_order = [p.name for p in self.parameters.values() if p.kind < p.KEYWORD_ONLY]
        result = self.function(*[values.pop(name) for name in in_order], **values)
        return repr(result)


A_FIT, A_TABLE, TITLE = Arg(FIT, "Fit"), Arg(table(), DATA), Arg(None, "str")
X, Y = [[1, 1], [1, 2], [1, 4]], [1, 3, 4]
NAMES, S = Arg(["x", "y"], "list str"), [[10, 44], [44, 230]]
N, TWO = Arg(5, "int"), Arg([3, 16], "list")
A = Matrix([[2, 1], [1, 3]])
SHEET = linreg.exercise(seed=7, kind="anova")
OF_A_FIT = (
    "all_subsets dfbetas diagnostics drop1 model_matrix regression_anova report "
    "standardized_coefficients vcov vif confint step breusch_pagan shapiro_wilk"
)
CALLS = {
    **{name: Call(getattr(linreg, name), fit=A_FIT) for name in OF_A_FIT.split()},
    "anova": Call(linreg.anova, fit=Arg(SMALL, "Fit"), larger=A_FIT),
    "augment": Call(linreg.augment, fit=A_FIT, prefix=Arg("new_", "str")),
    "boxplot": Call(linreg.boxplot, formula="y ~ g", table=A_TABLE, title=TITLE),
    "compare": Call(linreg.compare, fit=A_FIT, others=A_FIT),
    "linear_hypothesis": Call(
        linreg.linear_hypothesis, fit=A_FIT, rows=Arg(["x"], "dict"), null=Arg(0, NUMBER)
    ),
    "prediction_error": Call(linreg.prediction_error, fit=A_FIT, folds=N, seed=Arg(None, SEED)),
    "prediction_error on new rows": Call(linreg.prediction_error, fit=A_FIT, new=A_TABLE),
    "cor": Call(linreg.cor, table=A_TABLE),
    "document": Call(linreg.document, title=Arg("T", "str"), parts=Arg("Text", f"str Fit {DATA}")),
    "exercise": Call(linreg.exercise, fit=Arg(None, "Fit"), seed=Arg(0, SEED)),
    "explain": Call(linreg.explain, fit=A_FIT, brief=Arg(False, SWITCH)),
    "hist": Call(linreg.hist, table=A_TABLE, column="x", title=TITLE),
    "linear_combination": Call(
        linreg.linear_combination, fit=A_FIT, weights=Arg({"z": 1}, "dict"), null=Arg(0, NUMBER)
    ),
    "lm": Call(lm, formula="y ~ x", data=A_TABLE, omit=Arg(None, "int list set")),
    "minimize_sse": Call(linreg.minimize_sse, X=X, y=Y, max_steps=Arg(9, "int")),
    "normal_equations": Call(linreg.normal_equations, X=X, y=Y),
    "outlier_test": Call(linreg.outlier_test, fit=A_FIT, most=N),
    "pairs": Call(linreg.pairs, table=A_TABLE, title=TITLE),
    "partial_regression": Call(linreg.partial_regression, fit=A_FIT, name="x"),
    "plot": Call(linreg.plot, fit=A_FIT, which=Arg("qq", "int list"), title=TITLE),
    "plot of lines": Call(
        linreg.plot, fit=Arg(SMALL, "Fit"), which="lines", interval="confidence", title=TITLE
    ),
    "plot of fits": Call(linreg.plot, fit=Arg([SMALL, FIT], "Fit"), title=TITLE),
    "plot of data": Call(linreg.plot, fit="y ~ x", table=A_TABLE, title=TITLE),
    "predict": Call(linreg.predict, fit=A_FIT, data=A_TABLE, interval="confidence"),
    "read_csv": Call(
        linreg.read_csv,
        source="given.csv",
        skip=Arg(None, "zero"),
        header=Arg(True, SWITCH),
        row_names=Arg(None, SWITCH),
        missing=Arg(None, f"str list set {NUMBER}"),
        names=Arg(None, "list"),
        keep_totals=Arg(False, SWITCH),
    ),
    "simulate": Call(
        linreg.simulate,
        fit=A_FIT,
        draws=N,
        seed=Arg(0, SEED),
        beta=Arg(None, "dict"),
        sigma=Arg(None, "int float"),
    ),
    "sort_by": Call(linreg.sort_by, table=A_TABLE, by="x", descending=Arg(False, SWITCH)),
    "subset": Call(linreg.subset, table=A_TABLE, condition="x > 0"),
    "summary": Call(linreg.summary, fit=Arg(FIT, f"Fit {DATA}")),
    "transform": Call(linreg.transform, table=A_TABLE, w="x + 1"),
    "two_predictors": Call(linreg.two_predictors, x=[1, 2, 4], z=[1, 0, 0], y=Y),
    "update": Call(
        linreg.update,
        weights=Arg("x", "None"),
        robust=Arg("HC1", "None"),
        fit=A_FIT,
        formula=". ~ . - z",
        data=A_TABLE,
        subset=Arg(None, "None"),
        omit=Arg(None, "None int list set"),
        arithmetic="decimal",
    ),
    "book": Call(linreg.book, path=Arg("book.html", "None")),
    "workbook": Call(linreg.workbook, folder=Arg("book", "str")),
    "Fit": Call(Fit, design=FIT._design, solution=FIT._solution),
    "Code": Call(linreg.Code, text=Arg("x = 1", "str")),
    "Heading": Call(linreg.Heading, text=Arg("Part 1", "str"), level=Arg(2, "int")),
    "Table": Call(
        Table,
        data=Arg({"x": [1, 2]}, DATA),
        row_names=Arg(None, "list nested"),
        title=Arg("", "str"),
        copy=Arg(True, SWITCH),
    ),
    "Table.__getitem__": Call(table().__getitem__, name="x"),
    "Table.__setitem__": Call(
        Table({"x": [1, 2]}).__setitem__, name=Arg("w", f"str {WHOLE}"), values=Arg([3, 4], MATRIX)
    ),
    "Table.__contains__": Call(table().__contains__, name=Arg("x", " ".join(KINDS))),
    "Table.row": Call(table().row, name=Arg("1", "int")),
    "Table.head": Call(table().head, n=Arg(2, WHOLE)),
    "Matrix": Call(Matrix, rows=Arg(X, MATRIX)),
    "Matrix.identity": Call(Matrix.identity, size=N),
    "Matrix.solve": Call(A.solve, right=Arg([1, 2], MATRIX)),
    "Matrix.__getitem__": Call(A.__getitem__, place=(0, 1)),
    "Matrix.__eq__": Call(A.__eq__, other=Arg(A, " ".join(KINDS))),
    **{
        f"Matrix.__{name}__": Call(getattr(A, f"__{name}__"), other=Arg(A, MATRIX))
        for name in ("matmul", "rmatmul", "add", "radd", "sub", "rsub")
    },
    "Matrix.__mul__": Call(A.__mul__, factor=Arg(2, NUMBER)),
    "Matrix.__rmul__": Call(A.__rmul__, factor=Arg(2, NUMBER)),
    "SumsOfProducts": Call(SumsOfProducts, names=NAMES, products=S, totals=TWO, n=N),
    "SumsOfProducts.from_data": Call(SumsOfProducts.from_data, data=Arg({"x": Y}, DATA)),
    "SumsOfProducts.from_corrected": Call(
        SumsOfProducts.from_corrected, names=NAMES, sums=S, n=N, means=TWO
    ),
    "SumsOfProducts.from_covariances": Call(
        SumsOfProducts.from_covariances, names=NAMES, covariances=S, n=N, means=TWO
    ),
    "SumsOfProducts.from_xtx": Call(
        SumsOfProducts.from_xtx, names=NAMES, xtx=S, xty=TWO, yty=Arg(None, NUMBER)
    ),
    "Exercise.check": Call(SHEET.check, answers={"df_residual": 3}),
    "Exercise.check of a conclusion": Call(
        lambda answer: SHEET.check({"reject": answer}), answer=Arg("yes", f"{SWITCH} str None")
    ),
    "Exercise.check of one": Call(
        lambda answer: SHEET.check({"df_residual": answer}), answer=Arg(3, f"{NUMBER} None")
    ),
    "TDist": Call(distributions.TDist, df=Arg(3, "int float")),
    "FDist": Call(distributions.FDist, df1=Arg(3, "int float"), df2=Arg(3, "int float")),
    "ChiSquaredDist": Call(distributions.ChiSquaredDist, df=Arg(3, "int float")),
}
FAMILIES = [distributions.TDist(3), distributions.FDist(2, 3), distributions.ChiSquaredDist(3)]
for family in FAMILIES:
    for method in ("pdf", "cdf", "sf"):
        call = Call(getattr(family, method), x=Arg(1, NUMBER))
        CALLS[f"{type(family).__name__}.{method}"] = call
    CALLS[f"{type(family).__name__}.inv_cdf"] = Call(family.inv_cdf, p=0.9)
SAVED = [table(), FIT, SHEET, linreg.summary(FIT), linreg.plot(FIT, "qq"), linreg.book()]
for result, ending in zip(SAVED, ["csv", "txt", "txt", "md", "svg", "html"], strict=True):
    CALLS[f"{type(result).__name__}.save"] = Call(result.save, path=f"saved.{ending}")

# The data sets take no arguments, an exception takes any, and the distributions are listed above.
NOT_CALLED = {"datasets", "distributions", "LinregError", "LinregWarning"}
# Methods by which linreg's own parts talk to each other. The manual does not offer them.
INTERNAL = {
    "Table": "blocks of_cells find source starts_with_text names_rows row_name "
    "check_index place totals take put "
    "holds_numbers is_clean",
    "SumsOfProducts": "of select mean about_means without rounded",
    "Figure": "picture",
}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("given.csv").write_text("x,y\n1,2\n2,5\n3,4\n")


@pytest.mark.parametrize("name", CALLS)
def test_each_kind_in_each_argument(name):
    call, faults = CALLS[name], []
    call.run()
    for parameter, argument in call.arguments.items():
        for kind, make in KINDS.items():
            try:
                call.run(**{parameter: make()})
            except LinregError:
                continue
            except Exception as error:
                faults.append(f"{parameter}={kind}: {type(error).__name__}")
            else:
                if kind.replace("array", "list") not in argument.kinds:
                    faults.append(f"{parameter}={kind}: accepted")
    assert not faults, ", ".join(faults)


def test_no_public_name_is_left_out():
    expected = set(linreg.__all__) - NOT_CALLED
    expected |= {family.__name__ for family in distributions.Distribution.__subclasses__()}
    for example in [*SAVED, *FAMILIES, A, SumsOfProducts.from_data({"x": Y})]:
        owner = type(example).__name__
        for name, method in inspect.getmembers(type(example), callable):
            is_ours = str(getattr(method, "__module__", "")).startswith("linreg")
            is_operator = name.replace("__r", "__").strip("_") in operator.__all__
            is_public = is_operator or not name.startswith("_")
            is_offered = is_ours and is_public and name not in INTERNAL.get(owner, "").split()
            if is_offered and inspect.signature(getattr(example, name)).parameters:
                expected.add(f"{owner}.{name}")
    assert not expected - CALLS.keys()


def test_a_list_of_names_gives_a_table():
    hills = datasets.hills()
    some = hills[["Time", "distance"]]
    assert (some.columns, some.row_names) == (["Time", "Distance"], hills.row_names)
    assert lm("Time ~ .", some, omit="Knock Hill").sse == (
        lm("Time ~ Distance", hills, omit="Knock Hill").sse
    )
    some["Time"][0] = -1
    assert hills["Time"][0] > 0
    assert linreg.subset(table(), "x > 3")[["y"]].row_names == ["4", "5"]
    assert "once each" in refusal(hills.__getitem__, ["Time", "Time"])
    assert "subset(" in refusal(hills.__getitem__, [True] * len(hills))
    assert table().row(2) == table().row("2")


def test_a_list_on_the_left_of_a_matrix_is_a_row():
    B = Matrix([[1, 2, 3], [4, 5, 6]])
    row, matrix = [1, 10] @ B, [[1, 10]] @ B
    assert (row, matrix) == ([41, 52, 63], Matrix([[41, 52, 63]]))
    assert "1 x 3" in refusal(operator.matmul, [1, 2, 3], B)
    assert "A.columns()" in refusal(operator.getitem, B, (slice(None), 0))
    assert Matrix([Decimal("0.5")]) * 0.5 + Matrix([Decimal(1)]) == Matrix([1.25])


def test_a_very_long_fraction_prints():
    long, digits = Fraction(10**5000 + 1, 3), "1" + "0" * 4999 + "1"
    for text in (str, repr, Matrix._repr_latex_):
        assert digits in text(Matrix([long]))
    assert f"{digits}/3" in Table({"x": [long]}).to_markdown()
    assert distributions.TDist(3).cdf(long) == 1


def test_a_sigma_that_would_be_lost_in_the_fitted_values():
    assert "larger" in refusal(linreg.simulate, FIT, sigma=1e-60)
