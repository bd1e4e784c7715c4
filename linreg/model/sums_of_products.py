"""Data that is known only by its sums, as a textbook or an exam gives it (slides 5, 6 and 13)."""

from __future__ import annotations

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import combinations
from numbers import Rational
from typing import Any

from linreg.core.any_number import Number
from linreg.core.elimination import clear_below
from linreg.core.matrix import identity
from linreg.core.sums import corrected_sum, covariance, dot
from linreg.data.table import as_table
from linreg.distributions import MAX_DF
from linreg.errors import LinregError, is_list, is_whole, listing, wrong_argument
from linreg.formula.rows import refuse_totals
from linreg.model.arguments import (
    exact_columns,
    exact_number,
    has_named_columns,
    rows_of,
    vector_of,
)
from linreg.model.matrix import Matrix
from linreg.precision.arithmetic import convert, precisely
from linreg.precision.sums import Sums

# Any n and any means give the same slopes, so these stand in for those that were not given.
# No figure that depends on them may be shown.
ANY_N, ANY_MEAN = 2, 0
FLOAT_ERROR = Fraction(1, 10**13)  # a sum that was worked out in floats may be out by this share


class SumsOfProducts(Sums):
    """Raw sums of products of named columns. `lm` can fit from these, with no rows.

    >>> sums = SumsOfProducts.from_data(
    ...     {"x": [1, 2, 3, 4, 5], "z": [2, 1, 4, 3, 5], "y": [10, 7, 18, 19, 26]})
    >>> print(sums.corrected())
    [  10    8   44 ]
    [   8   10   46 ]
    [  44   46  230 ]
    >>> print(SumsOfProducts(["x", "y"], [[55, 284], [284, 1510]], [15, 80], n=5).corrected())
    [  10   44 ]
    [  44  230 ]
    """

    def __init__(self, names: Iterable[str], products: Any, totals: Any, n: int) -> None:
        names = _names(names)
        rows, has_yty = _symmetric(names, products)
        raw = _bordered(_count(n), _number_for_each_name(names, totals, "totals"), rows)
        _check_enough_rows(n, raw, has_yty, corrected=False)
        super().__init__(names, raw, int(n))
        self.has_yty = has_yty

    @classmethod
    def from_data(cls, data: Any) -> SumsOfProducts:
        """From a dict of lists of numbers, a Table or a data frame."""
        table = as_table(data)
        refuse_totals(table, range(len(table)), table.columns, can_omit=False)
        named = table.to_dict()
        # Skip __init__, whose checks are for typed sums, and copy the attributes of a plain Sums.
        sums = cls.__new__(cls)
        vars(sums).update(vars(Sums.of(list(named), exact_columns(named, at_least=1))))
        return sums

    @classmethod
    def from_corrected(
        cls, names: Iterable[str], sums: Any, n: int | None = None, means: Any = None
    ) -> SumsOfProducts:
        """From the corrected sums of squares and products, such as Sxx and Sxy.

        The slopes need nothing more. The intercept needs the means, and tests need n. If Syy is
        not known, put the response last, with None in that place.

        >>> from linreg import lm
        >>> S = [[10, 8, 44], [8, 10, 46], [44, 46, 230]]
        >>> sums = SumsOfProducts.from_corrected(["x", "z", "y"], S, n=5, means=[3, 3, 16])
        >>> lm("y ~ x + z", sums).coefficients
        {'(Intercept)': 1.0, 'x': 2.0, 'z': 3.0}
        """
        return cls._about_means(names, sums, n, means, share=Fraction(1))

    @classmethod
    def from_covariances(
        cls, names: Iterable[str], covariances: Any, n: int | None = None, means: Any = None
    ) -> SumsOfProducts:
        """From covariances, which are corrected sums divided by n - 1."""
        # This is 1 / (n - 1), the covariance for a corrected sum of 1. With no n, it is 1.
        share = covariance(Fraction(1), 2 if n is None else max(_count(n), 2))
        result = cls._about_means(names, covariances, n, means, share)
        result.has_scale = n is not None
        return result

    @classmethod
    def _about_means(
        cls, names: Iterable[str], matrix: Any, n: int | None, means: Any, share: Fraction
    ) -> SumsOfProducts:
        """The raw sums, from a matrix of corrected sums that were each multiplied by `share`.

        `share` is 1 for corrected sums themselves, and 1 / (n - 1) for covariances.
        """
        names = _names(names)
        rows, has_yty = _symmetric(names, matrix)
        count = ANY_N if n is None else _count(n)
        if n is not None:
            _check_enough_rows(count, rows, has_yty, corrected=True)
        given = [ANY_MEAN] * len(names) if means is None else means
        totals = [count * mean for mean in _number_for_each_name(names, given, "means")]
        # Undo the correction. Correcting a raw sum of 0 shows what it changes any sum by, which is
        # -(first total * second total) / n.
        products = []
        for row, first in zip(rows, totals, strict=True):
            corrections = (corrected_sum(0, first, second, count) for second in totals)
            pairs = zip(row, corrections, strict=True)
            products.append([entry / share - change for entry, change in pairs])

        result = cls.__new__(cls)  # an empty object: our own __init__ would insist on n
        with_ones = _bordered(count, totals, products)
        Sums.__init__(result, names, with_ones, None if n is None else count)
        result.has_means = means is not None
        result.has_yty, result.given_corrected = has_yty, True
        return result

    @classmethod
    def from_xtx(
        cls, names: Iterable[str], xtx: Any, xty: Any, yty: Number = None
    ) -> SumsOfProducts:
        """From X'X and X'y as they are printed, with the intercept first. Tests also need y'y.

        `names` has the predictors, and then the response.

        >>> from linreg import lm
        >>> sums = SumsOfProducts.from_xtx(["x", "y"], [[4, 4], [4, 8]], [16, 28], yty=104)
        >>> lm("y ~ x", sums).coefficients, lm("y ~ x", sums).sse
        ({'(Intercept)': 1.0, 'x': 3.0}, 4.0)
        """
        names = _names(names)
        columns = ["the intercept", *names[:-1]]
        XtX, _ = _symmetric(columns, _unlabelled(xtx, names))
        Xty = _number_for_each_name(columns, _unlabelled(xty, names), "X'y")
        # Put X'y beside X'X. The intercept's row then holds n and the total of each column.
        (n, *totals), *rows = [[*row, entry] for row, entry in zip(XtX, Xty, strict=True)]
        if n.denominator != 1 or n < 1:
            raise LinregError("X'X must start with n, so put the intercept's row and column first.")
        products = [row[1:] for row in rows] + [[*Xty[1:], yty]]
        return cls(names, products, totals, int(n))

    def means(self) -> list[Number]:
        """Each total divided by n. They are NaN if only corrected sums were given."""
        return [self.mean(i) if self.has_means else math.nan for i in range(len(self.names))]

    def corrected(self) -> Matrix:
        """Sums of squares and products about the means: the matrix of slide 5.

        They are NaN if only covariances were given, with no n.
        """
        places = range(len(self.names))
        rows: list[list[Number]] = [[self.about_means(i, j) for j in places] for i in places]
        if not self.has_scale:
            rows = [[math.nan for _ in places] for _ in places]
        if not self.has_yty:
            rows[-1][-1] = math.nan
        return Matrix(rows)

    def __repr__(self) -> str:
        size = "with no n" if self.n is None else f"n = {self.n}"
        return f"<SumsOfProducts of {self.names}, {size}>"


def _names(names: Any) -> list[str]:
    """The names, as a list of different texts. Text such as "xzy" has a letter for each."""
    given = list(names) if is_list(names) or isinstance(names, str) else []
    texts = [str(name) for name in given if isinstance(name, str) or is_whole(name)]
    if not given or len(set(texts)) < len(given):
        raise LinregError(
            "Give k different names in a list, counting the response but not the intercept, such "
            "as ['x', 'z', 'y']."
        )
    return texts


def _symmetric(names: list[str], matrix: Any) -> tuple[list[list[Fraction]], bool]:
    """The matrix as rows of Fractions, and whether its bottom right entry was given.

    That entry is the response's sum of squares. If it is None, it becomes 0. This raises an error
    unless the matrix is symmetric, with a row and a column for each name, in that order.
    """
    size = len(names)
    rows = [list(row) if is_list(row) else [] for row in rows_of(matrix)]
    if len(rows) != size or any(len(row) != size for row in rows):
        raise LinregError(
            f"Give a {size} x {size} list of lists, with a row and a column for each of "
            f"{listing(names)}."
        )
    labels = as_table(matrix).columns if has_named_columns(matrix) else []
    if labels != names and any(label in names for label in labels):
        raise LinregError(f"The matrix has the columns {labels}. Give those names, in that order.")
    has_last = rows[-1][-1] is not None
    if not has_last:
        rows[-1][-1] = 0

    exact = [[exact_number(entry, "the sums") for entry in row] for row in rows]
    for i, j in combinations(range(size), 2):
        are_exact = isinstance(rows[i][j], Rational) and isinstance(rows[j][i], Rational)
        tolerance = 0 if are_exact else FLOAT_ERROR
        if _differ(exact[i][j], exact[j][i], exact[i][i], exact[j][j], tolerance):
            raise LinregError(
                f"The matrix is not symmetric: its two entries for {listing([names[i], names[j]])} "
                "differ. Check that each Sxz equals its Szx."
            )
        exact[j][i] = exact[i][j]
    return exact, has_last


def _differ(Sxz: Number, Szx: Number, Sxx: Number, Szz: Number, tolerance: Number) -> bool:
    """Is |Sxz - Szx| more than `tolerance` times the larger of |Sxz| and sqrt(Sxx Szz)?

    Both sides are squared, because the root of a Fraction would not be exact.
    """
    return bool((Sxz - Szx) ** 2 > tolerance**2 * max(Sxz**2, abs(Sxx * Szz)))


def _unlabelled(values: Any, names: list[str]) -> Any:
    """X'X or X'y without its labels. Any that it has must be in the order of the names."""
    if has_named_columns(values) and not isinstance(values, dict):
        values = as_table(values).to_dict()
    if not hasattr(values, "items"):
        return values
    labels = [str(label) for label, _ in values.items()]
    if labels[1:] != names[:-1] and any(label in names for label in labels):
        raise LinregError(
            f"X'X or X'y is labelled {listing(labels)}. Put the intercept first. As the names, "
            "give the other labels in their order, and then the response."
        )
    return [entry for _, entry in values.items()]


def _number_for_each_name(names: list[str], values: Any, what: str) -> list[Fraction]:
    """A Fraction for each name, from a list in that order or a dict. `what` is for messages."""
    if hasattr(values, "keys"):  # a dict or a pandas series, perhaps in another order
        named = {str(name): value for name, value in values.items()}
        values = [named[name] for name in names if name in named]
    listed = vector_of(values, what)
    if len(listed) != len(names):
        raise LinregError(f"Give {what} as a list, with a number for each of {listing(names)}.")
    return [exact_number(value, what) for value in listed]


def _count(n: object) -> int:
    """n, if it can be a number of rows."""
    if not (is_whole(n) and 1 <= n <= MAX_DF):
        raise wrong_argument("n", n, "the number of rows, a whole number from 1 to ten billion")
    return int(n)


def _bordered(n: int, totals: list[Fraction], rows: list[list[Fraction]]) -> list[list[Fraction]]:
    """The sums of products, with those of a column of ones put first."""
    return [[Fraction(n), *totals], *([t, *row] for t, row in zip(totals, rows, strict=True))]


def _check_enough_rows(n: int, sums: list[list[Fraction]], has_yty: bool, corrected: bool) -> None:
    """Refuse an n that is too small for these sums.

    With n rows, at most n columns can be independent: any more are combinations of those. If the
    sums are `corrected`, the means have used up one of the n.
    """
    if not has_yty:
        sums = [row[:-1] for row in sums[:-1]]
    used_up = 1 if corrected else 0
    if len(sums) + used_up <= n:
        return
    # Raw sums that are all whole come from whole numbers, so nothing was rounded.
    are_exact = not corrected and all(entry.denominator == 1 for row in sums for entry in row)
    needed = _independent_columns(sums, are_exact) + used_up
    if needed > n:
        raise LinregError(
            f"n is {n}, but it takes at least {needed} rows to give these sums. Check n, and "
            "check the sums for a slip."
        )


@precisely
def _independent_columns(sums: list[list[Fraction]], are_exact: bool) -> int:
    """How many of the columns are surely not combinations of earlier ones.

    Regress each column on the earlier ones that counted. It counts too if its residual sum of
    squares is more than rounding in the sums could explain. Elimination does these regressions.
    `are_exact` says that the sums were not rounded before they were typed.
    """
    size, rank = len(sums), 0
    errors = [[convert(_rounding(entry, are_exact), "decimal") for entry in row] for row in sums]
    # Beside each row, record how much of each column it holds. At first, that is 1 of its own.
    rows = []
    for row, record in zip(sums, identity(size).rows, strict=True):
        rows.append([convert(entry, "decimal") for entry in [*row, *record]])
    for k in range(size):
        # If column k's residuals are z - 0.8 x, its record is now -0.8 for x and 1 for z. Their
        # sum of squares, rows[k][k], is Szz - 2 * 0.8 Sxz + 0.8^2 Sxx. At worst, the errors add up.
        amounts = [abs(amount) for amount in rows[k][size:]]
        worst_error = dot(amounts, [dot(row, amounts) for row in errors])
        if rows[k][k] > worst_error:
            clear_below(rows, k)  # take column k out of the later ones
            rank += 1
    return rank


def _rounding(entry: Fraction, is_exact: bool) -> Fraction:
    """How far a typed sum may be out: a float's error, plus half of its last decimal place.

    So 4.25 may be out by 0.005. A whole number is trusted further: it may be out by one part in
    2,000, up to 0.5. If the sum `is_exact`, only the float's error counts.
    """
    from_floats = abs(entry) * FLOAT_ERROR
    if is_exact:
        return from_floats
    if entry.denominator == 1:
        return from_floats + min(Fraction(1, 2), abs(entry) / 2000)
    # Count its decimal places: 4.25 has 2. One that never ends, such as 1/3, counts as 30.
    places = next((k for k in range(30) if 10**k % entry.denominator == 0), 30)
    return from_floats + Fraction(1, 2 * 10**places)
