"""What must we know about the data to fit it? Only n, the totals and the sums of products.

The raw sum of products of x and z is sum(x * z). The corrected sum is taken about the means:

    Sxz = sum((x - mean x) * (z - mean z)) = sum(x * z) - sum(x) * sum(z) / n

Add a column of ones and a single matrix holds everything, since sum(1 * 1) is n and sum(1 * x)
is a total. In floats the subtraction above can wipe out every digit, so these sums are exact.

Lectures: slides 5, 6 and 13. Next: two_predictors.py.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, cast

from linreg.algebra.matrix import Matrix
from linreg.errors import LinregError
from linreg.fitting.inputs import Numbers, Table2D, exact_columns
from linreg.precision.arithmetic import Number
from linreg.precision.column import COUNTED, Column, as_fraction
from linreg.precision.products import sums_of_products

INTERCEPT = "(Intercept)"


class SumsOfProducts:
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

    def __init__(self, names: Sequence[str], products: Table2D, totals: Numbers, n: int) -> None:
        _check(names, products, totals, n)
        rows = [[n, *totals], *([total, *row] for total, row in zip(totals, products, strict=True))]
        self.names = [INTERCEPT, *names]
        self.raw = [[as_fraction(entry, "the sums") for entry in row] for row in rows]
        if self.raw != Matrix(self.raw).T.rows:
            raise LinregError("The matrix is not symmetric. Check that each Sxz equals its Szx.")
        self.n: int | None = n
        self.has_means = True
        self.counted = [True] + [False] * len(names)  # which columns hold only whole numbers

    @classmethod
    def from_data(cls, data: Mapping[str, Numbers]) -> SumsOfProducts:
        """From a dict of lists of numbers."""
        return cls.from_columns(list(data), exact_columns(data, at_least=1))

    @classmethod
    def from_columns(cls, names: Sequence[str], columns: Sequence[Column]) -> SumsOfProducts:
        """From columns that are already exact and checked."""
        sums, n = cls.__new__(cls), len(columns[0])
        sums.names, sums.raw = [INTERCEPT, *names], sums_of_products(columns)
        sums.n, sums.has_means = n, True
        sums.counted = [True, *(column.origin == COUNTED for column in columns)]
        return sums

    @classmethod
    def from_covariances(
        cls,
        names: Sequence[str],
        covariances: Table2D,
        n: int | None = None,
        means: Numbers | None = None,
    ) -> SumsOfProducts:
        """From covariances, which are corrected sums divided by n - 1.

        The slopes need nothing more. The intercept needs the means, and tests need n.
        """
        if hasattr(means, "keys"):  # a dict or a pandas series, perhaps in another order
            means = [cast(Any, means).get(name) for name in names]
        count = 2 if n is None else n  # any n gives the same slopes
        sums = cls(names, covariances, [0] * len(names) if means is None else means, count)
        mean = [Fraction(1), *sums.raw[0][1:]]
        for i, row in enumerate(sums.raw):
            for j, covariance in enumerate(row):
                row[j] = count * mean[i] * mean[j] + ((count - 1) * covariance if i and j else 0)
        sums.n, sums.has_means = n, means is not None
        return sums

    def means(self) -> list[Fraction]:
        """Each total divided by n."""
        n, *totals = self.raw[0]
        return [total / n for total in totals]

    def corrected(self) -> Matrix:
        """Sums of squares and products about the means: the matrix of slide 5."""
        n, *totals = self.raw[0]
        return Matrix(
            [raw - row[0] * total / n for raw, total in zip(row[1:], totals, strict=True)]
            for row in self.raw[1:]
        )

    def __repr__(self) -> str:
        return f"<SumsOfProducts of {self.names[1:]}, n = {self.n}>"


def _check(names: Sequence[str], products: Table2D, totals: Numbers, n: Number) -> None:
    try:
        sizes = {len(names), len(set(names)), len(products), len(totals), *map(len, products)}
    except TypeError:
        sizes = set()
    if len(sizes) != 1 or not isinstance(n, int) or n < 1:
        raise LinregError(
            "Give k different names, a k x k list of lists, k totals or means, and a whole "
            "number n of at least 1."
        )
