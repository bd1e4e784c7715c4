"""Data that is known only by its sums, as a textbook or an exam gives it (slides 5, 6 and 13)."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from numbers import Integral
from typing import Any

from linreg.core.matrix import Number
from linreg.core.sums import corrected_sum, covariance
from linreg.data.table import as_table
from linreg.errors import LinregError
from linreg.model.inputs import exact_columns, has_named_columns, rows_of, vector_of
from linreg.model.matrix import Matrix
from linreg.precision.column import as_fraction
from linreg.precision.sums import Sums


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

    def __init__(self, names: Sequence[str], products: Any, totals: Any, n: int) -> None:
        rows, has_yty = _symmetric(names, products)
        totals = _one_each(names, totals, "total")
        count = Fraction(_count(n))
        raw = [[count, *totals], *([t, *row] for t, row in zip(totals, rows, strict=True))]
        super().__init__(list(names), raw)
        self.has_yty = has_yty

    @classmethod
    def from_data(cls, data: Any) -> SumsOfProducts:
        """From a dict of lists of numbers, a Table or a data frame."""
        named = as_table(data).to_dict()
        sums = cls.__new__(cls)
        vars(sums).update(vars(Sums.of(list(named), exact_columns(named, at_least=1))))
        return sums

    @classmethod
    def from_corrected(
        cls, names: Sequence[str], sums: Any, n: int | None = None, means: Any = None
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
        S, has_yty = _symmetric(names, sums)
        count = 2 if n is None else _count(n)  # any n gives the same slopes, and so do any means
        given = [0] * len(names) if means is None else means
        totals = [count * mean for mean in _one_each(names, given, "mean")]
        raw = []
        for row, first in zip(S, totals, strict=True):
            corrections = (corrected_sum(0, first, second, count) for second in totals)
            raw.append([entry - change for entry, change in zip(row, corrections, strict=True)])
        result = cls(names, raw, totals, count)
        result.n = None if n is None else count
        result.has_means = means is not None
        result.has_yty, result.given_corrected = has_yty, True
        return result

    @classmethod
    def from_covariances(
        cls, names: Sequence[str], covariances: Any, n: int | None = None, means: Any = None
    ) -> SumsOfProducts:
        """From covariances, which are corrected sums divided by n - 1."""
        rows, has_yty = _symmetric(names, covariances)
        share = covariance(Fraction(1), 2 if n is None else max(_count(n), 2))
        result = cls.from_corrected(names, [[c / share for c in row] for row in rows], n, means)
        result.has_scale, result.has_yty = n is not None, has_yty
        return result

    @classmethod
    def from_xtx(
        cls, names: Sequence[str], xtx: Any, xty: Any, yty: Number = None
    ) -> SumsOfProducts:
        """From X'X and X'y as they are printed, with the intercept first. Tests also need y'y.

        `names` has the predictors, and then the response.

        >>> from linreg import lm
        >>> sums = SumsOfProducts.from_xtx(["x", "y"], [[4, 4], [4, 8]], [16, 28], yty=104)
        >>> lm("y ~ x", sums).coefficients, lm("y ~ x", sums).sse
        ({'(Intercept)': 1.0, 'x': 3.0}, 4.0)
        """
        XtX, _ = _symmetric(names, xtx)
        Xty = _one_each(names, xty, "entry of X'y")
        (n, *totals), *rows = [[*row, entry] for row, entry in zip(XtX, Xty, strict=True)]
        if n.denominator != 1 or n < 1:
            raise LinregError("X'X must start with n, so put the intercept's row and column first.")
        products = [row[1:] for row in rows] + [[*Xty[1:], yty]]
        return cls(names, products, totals, int(n))

    def means(self) -> list[Number]:
        """Each total divided by n. They are NaN if only corrected sums were given."""
        return [self.mean(i) if self.has_means else math.nan for i in range(1, len(self.names))]

    def corrected(self) -> Matrix:
        """Sums of squares and products about the means: the matrix of slide 5."""
        places = range(1, len(self.names))
        rows: list[list[Number]] = [[self.about_means(i, j) for j in places] for i in places]
        if not self.has_yty:
            rows[-1][-1] = math.nan
        return Matrix(rows)

    def __repr__(self) -> str:
        return f"<SumsOfProducts of {self.names[1:]}, n = {self.n}>"


def _symmetric(names: Sequence[str], matrix: Any) -> tuple[list[list[Fraction]], bool]:
    """A k x k matrix as exact numbers, and whether its last entry was given. If not, that is 0."""
    size = len(names) if isinstance(names, Sequence) else 0
    rows = [list(row) if isinstance(row, Iterable) else [] for row in rows_of(matrix)]
    if not size or {len(set(names)), len(rows), *map(len, rows)} != {size}:
        raise LinregError(
            "Give k different names, counting the response but not the intercept, and a k x k "
            "list of lists."
        )
    labels = as_table(matrix).columns if has_named_columns(matrix) else []
    if labels != list(names) and not set(labels).isdisjoint(names):
        raise LinregError(f"The matrix has the columns {labels}. Give those names, in that order.")
    has_last = rows[-1][-1] is not None
    if not has_last:
        rows[-1][-1] = 0
    exact = [[as_fraction(entry, "the sums") for entry in row] for row in rows]
    if exact != Matrix(exact).T.rows:
        raise LinregError("The matrix is not symmetric. Check that each Sxz equals its Szx.")
    return exact, has_last


def _one_each(names: Sequence[str], values: Any, what: str) -> list[Fraction]:
    if hasattr(values, "keys"):  # a dict or a pandas series, perhaps in another order
        values = [values.get(name) for name in names]
    listed = vector_of(values) if isinstance(values, Iterable | Matrix) else []
    if len(listed) != len(names):
        raise LinregError(f"There are {len(names)} names. Give a list with one {what} for each.")
    return [as_fraction(value, "the sums") for value in listed]


def _count(n: object) -> int:
    if not (isinstance(n, Integral) and int(n) >= 1):
        raise LinregError(f"n is {n!r}. Give the number of rows, a whole number of at least 1.")
    return int(n)
