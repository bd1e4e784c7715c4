"""Check the plain lists that the three routes take. There is no math here."""

from collections.abc import Mapping, Sequence

from linreg.algebra.matrix import Matrix
from linreg.errors import LinregError
from linreg.precision.arithmetic import Number
from linreg.precision.column import Column

Numbers = Sequence[Number]
Table2D = Sequence[Numbers]

MAX_COLUMNS = 500
MAX_FRACTION_COLUMNS = 16


def columns_of(X: Table2D | Matrix, y: Numbers) -> list[Column]:
    """The columns of X and then y, as exact numbers."""
    try:
        rows = X.rows if isinstance(X, Matrix) else X
        columns = {f"column {j + 1} of X": x for j, x in enumerate(zip(*rows, strict=True))}
    except (TypeError, ValueError):
        columns = {}
    if not 0 < len(columns) <= MAX_COLUMNS:
        raise LinregError(
            f"X must be a list of rows of one length, from 1 to {MAX_COLUMNS}, "
            "such as [[1, 2.5], [1, 6.0]]."
        )
    return exact_columns({**columns, "y": y}, at_least=len(columns))


def exact_columns(named: Mapping[str, Numbers], at_least: int) -> list[Column]:
    """Lists of one length, as exact numbers."""
    try:
        columns = [Column.of(values, name) for name, values in named.items()]
    except TypeError:
        raise LinregError(f"Give each of {', '.join(named)} as a list of numbers.") from None
    n = len(columns[0]) if columns else 0
    for name, column in zip(named, columns, strict=True):
        if len(column) != n:
            raise LinregError(f"There are {n} rows, but {name} has {len(column)}. Make them equal.")
    if n < at_least:
        raise LinregError(f"There are {n} rows, and at least {at_least} are needed. Add rows.")
    return columns


def check_fraction_size(exact: Sequence[Sequence[Number]]) -> None:
    """Exact fractions grow with each step. Refuse before they reach thousands of digits."""
    bits = sum(
        max(entry.numerator.bit_length() + entry.denominator.bit_length() for entry in row)
        for row in exact
    )
    if len(exact) > MAX_FRACTION_COLUMNS + 1 or bits > 4000:
        raise LinregError(
            f"This model is too large for exact fractions. They take up to {MAX_FRACTION_COLUMNS} "
            "columns, and fewer if the numbers are long. Use the default decimal arithmetic."
        )
