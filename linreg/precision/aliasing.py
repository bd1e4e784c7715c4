"""When does a column say nothing new? One test serves the three routes and every tool.

Celsius saved to 15 digits is not quite a function of Fahrenheit, so its pivot is tiny but not 0.
Dividing by it would fit the rounding errors, and report enormous coefficients. Yet a timestamp's
pivot is also tiny beside its size, and is perfectly real. We tell them apart by asking how long
a column's residuals could be from the rounding in the data alone.

Regress a column on the earlier ones. Its pivot is that regression's residual sum of squares. The
residuals are a weighted sum of columns, such as 1 * Celsius - 5/9 * Fahrenheit + 160/9 * ones.
Write that sum as X w, and |v| for a column's length, the root of its sum of squares. Take each
variable s of the data in turn, move it by as much as may be rounding (see rounding.py), and work
out the columns again. Call the change in them D_s, so that D_s w is the change in the residuals.
The column is aliased when

    |X w|  <=  the sum over s of |D_s w|,  plus an allowance for each column's own last digits

Columns that are made from one variable, such as t, t^2 and t:g, move together. So most of their
movement cancels in D_s w, just as most of their size cancels in X w, and they are kept.
"""

import math
from functools import cached_property
from typing import NamedTuple

from linreg.core.any_number import Number, Vector, sqrt
from linreg.core.matrix import Matrix
from linreg.core.sums import dot
from linreg.errors import LinregError, quoted
from linreg.precision.arithmetic import convert
from linreg.precision.column import COUNTED, ERROR_AS_TYPED, MEASURED, Column
from linreg.precision.rounding import USUAL_DIGITS, WHOLE_DIGITS, movements, variables_in
from linreg.precision.sums import Sums


class Relation(NamedTuple):
    """An aliased column, as a weighted sum of others."""

    slopes: dict[int, Number]
    allowance: Number  # how far rounding alone could take the column from that sum


class AliasingTest:
    """The test, for the columns of `sums`. The last of them is the response."""

    def __init__(self, sums: Sums, arithmetic: str) -> None:
        self.sums, self.arithmetic, self.products = sums, arithmetic, sums.rounded(arithmetic)
        self.independent: set[int] = set()  # columns among which none is aliased, in any order
        self._movements: dict[Column, Matrix] = {}  # D_s'D_s, for each variable s that was needed

    @property
    def none_aliased(self) -> bool:
        """Is every column of X known to be independent of the others?"""
        return len(self.independent) == len(self.products) - 1

    def screen(self, C: Matrix, columns: list[int]) -> None:
        """Store `columns` in self.independent, if a quick check shows that none is aliased.

        C is their (X'X)^-1. For column j, sqrt(x_j'x_j * C_jj) is how many times longer it is than
        the part of it that the others do not explain. That factor magnifies its rounding error. If
        the magnified errors add up to less than 1, rounding cannot account for any column's own
        part. Otherwise nothing is stored, and `relation` must check each column.
        """
        total = 0.0
        for j in columns:
            inflation = min(abs(self.products[j][j] * C.rows[j][j]), 10**100)  # to fit in a float
            total += self._relative_error(j) * math.sqrt(inflation)
        if self.sums.from_rows and total < 1:
            self.independent = set(columns)

    def relation(self, j: int, slopes: dict[int, Number], pivot: Number) -> Relation | None:
        """How column j repeats some others, or None if it does not.

        `slopes` come from its regression on those, and `pivot` is its residual sum of squares.
        """
        weights = {k: -slope for k, slope in slopes.items()} | {j: 1}
        # Rounding can make the pivot negative. 0 * pivot is a zero of the same kind of number.
        length = self.length(max(pivot, 0 * pivot))
        allowance = self._allowance(weights, length)
        if length > allowance:
            return None
        self._check_possible(pivot, j)
        return Relation(slopes, allowance)

    def _allowance(self, weights: dict[int, Number], residual_length: Number) -> Number:
        """The greatest length that rounding alone could give to these residuals.

        The residuals are the sum of weight * column, and `weights` is {column's position: weight}.
        The result is the right side of the rule at the top of this file. Its sum over the variables
        is slow, so we leave out whatever is too small to matter.
        """
        lengths = {j: abs(weight) * self.lengths[j] for j, weight in weights.items()}
        # A column that is trusted to d digits may be out by one part in 10^d of its length.
        last_digits = sum(lengths[j] / 10 ** self._digits(j, exact=MEASURED) for j in lengths)

        # The most that rounding in the data could move each weighted column.
        # type(x)(...) makes the float the same kind of number as x, which may be a Decimal.
        limits = {j: x * type(x)(self._relative_error(j)) for j, x in lengths.items()}
        if residual_length > sum(limits.values()):
            return last_digits  # even all the limits together could not explain the residuals

        allowance = last_digits
        for variable, columns in self._made_from.items():
            if sum(limits.get(j, 0) for j in columns) > last_digits:
                allowance += self._movement(variable, [weights.get(j, 0) for j in columns])
        return allowance

    def tidy_sum(self, value: Number, j: int) -> Number:
        """`value`, a residual sum of squares of column j, or 0 if it is only rounding error."""
        if not self.sums.has_yty and j == len(self.products) - 1:
            return value  # y'y was not given, so this comes from a stand-in
        self._check_possible(value, j)
        # Values that are out by one part in 10^d leave a sum of squares of one part in 10^(2d).
        if value <= self.products[j][j] / 10 ** (2 * self._digits(j, exact=COUNTED)):
            return convert(0, self.arithmetic)
        return value

    def _check_possible(self, value: Number, j: int) -> None:
        """Refuse a sum of squares that is clearly negative, as mistyped sums can give."""
        if self.arithmetic != "float" and value < -abs(self.products[j][j]) / 10**12:
            name = quoted(self.sums.names[j])
            raise LinregError(
                f"No data could have these sums: they leave {name} a negative "
                "sum of squares. Check them for a slip, or give them with more digits."
            )

    def length(self, sum_of_squares: Number) -> Number:
        """The root of a sum of squares, as the same kind of number."""
        return type(sum_of_squares)(sqrt(abs(sum_of_squares)))

    @cached_property
    def lengths(self) -> Vector:
        """|x| for each column."""
        return [self.length(row[j]) for j, row in enumerate(self.products)]

    def _movement(self, variable: Column, w: Vector) -> Number:
        """How far a weighted sum of columns moves when the variable moves by its rounding.

        w has a weight for each column that is made from the variable. The result is the length that
        the top of this file calls |D_s w|.
        """
        # D has each column's movement. Its sums of products are kept, since from them we get the
        # sum of squares of any weighted sum of those movements, with no pass over the rows.
        if variable not in self._movements:
            D = movements(list(self._made_from[variable].values()), variable)
            DtD = Sums.of([""] * len(w), D, self.sums.w).rounded(self.arithmetic)
            self._movements[variable] = Matrix(DtD)
        return self.length(dot(w, self._movements[variable] @ w))

    @cached_property
    def _made_from(self) -> dict[Column, dict[int, Column]]:
        """For each variable of the data, the columns of X made from it, as {position: column}."""
        found: dict[Column, dict[int, Column]] = {}
        for j, column in enumerate(self.sums.columns[:-1]):
            for variable in variables_in(column):
                found.setdefault(variable, {})[j] = column
        return found

    def _relative_error(self, j: int) -> float:
        """The largest share of column j that could be rounding."""
        return max(ERROR_AS_TYPED, self.sums.columns[j].relative_error)

    def _digits(self, j: int, exact: int) -> int:
        """How many of column j's own digits we trust.

        A column's origin is COUNTED, MEASURED or ROUNDED, from best to worst. `exact` is the worst
        origin that is still taken as exact.
        """
        if self.arithmetic == "float":  # it keeps 14 digits of a sum of squares, so 7 of a length
            return USUAL_DIGITS // 2
        return WHOLE_DIGITS if self.sums.columns[j].origin <= exact else USUAL_DIGITS
