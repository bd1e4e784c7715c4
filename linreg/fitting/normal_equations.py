"""Route 3. How do we fit any number of predictors?

The residuals are e = y - X b, and SSE = e'e. The gradient of SSE is -2 X'e, which is 0 when

    X'X b = X'y        (the normal equations)

They say that the residuals are orthogonal ("normal") to every column of X: X'e = 0. Why is that
the minimum? Move b by any d. The residuals become e - X d, and

    SSE(b + d) = (e - X d)'(e - X d) = e'e - 2 d'X'e + (X d)'(X d)

The first term is SSE(b). The second is 0, because X'e = 0. The third is a sum of squares, which
is never negative. So no move can lower SSE.

We solve by eliminating the sums of products of all the columns, with y last. Each step is a
piece of statistics. Write [uv] for sum(u * v), and let x be the pivot's column. The multiplier
for u is m = [xu] / [xx], which is the slope of u on x, so u - m x holds that regression's
residuals. They are orthogonal to x, so their product with v's residuals is just

    sum((u - m x) * v) = [uv] - m [xv]

and that is exactly the row operation. So each step replaces the later columns by what is left
of them after x, and the next step works on those leftovers:

       1    x    z     y          after the ones          after x           after z
    1  5   15   15    80
    x 15   55   53   284          10    8    44
    z 15   53   55   286           8   10    46          3.6  10.8
    y 80  284  286  1510          44   46   230         10.8  36.4             4

  - Removing the ones subtracts the means, and leaves the corrected sums of slide 5.
  - A pivot is the sum of squares that its column has left after a regression on the earlier
    ones: 3.6 for z. If it is 0, the column says nothing new: it is aliased (slide 36). No rows
    are swapped, since the order is part of the meaning.
  - The last corner is the SSE so far. Its fall at each step, 230 to 36.4 to 4, is that column's
    extra sum of squares (slide 28).

Lectures: STATS 191, "Matrix formulation" and "Math aside". That completes a regression.
Chapter 3, distributions/, turns t and F into p-values.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from linreg.algebra.elimination import Rows, Step, back_substitute, clear_below
from linreg.algebra.matrix import Matrix
from linreg.fitting import rounding
from linreg.fitting.inputs import Numbers, Table2D, check_fraction_size, columns_of
from linreg.fitting.sums import SumsOfProducts
from linreg.precision.arithmetic import Number, convert, dot, plain, precisely
from linreg.progress import working


def normal_equations(X: Table2D, y: Numbers, *, arithmetic: str = "decimal") -> "LeastSquares":
    """Solve X'X b = X'y. X is a list of rows, each with a 1 for the intercept.

    >>> X = [[1, 1, 2], [1, 2, 1], [1, 3, 4], [1, 4, 3], [1, 5, 5]]
    >>> fit = normal_equations(X, [10, 7, 18, 19, 26])
    >>> fit.coefficients, fit.xtx.rows[1], fit.xty.T
    ([1.0, 2.0, 3.0], [15.0, 55.0, 53.0], Matrix([[80.0, 284.0, 286.0]]))
    >>> print(normal_equations(X, [10, 7, 18, 19, 26], arithmetic="fraction").xtx_inverse)
    [  6/5  -1/6  -1/6 ]
    [ -1/6  5/18  -2/9 ]
    [ -1/6  -2/9  5/18 ]
    """
    with working("Fitting"):
        columns = columns_of(X, y)
        k = len(columns) - 1
        sums = SumsOfProducts.from_columns([*(f"x{j}" for j in range(k)), "y"], columns)
        return LeastSquares(sums, range(1, k + 1), k + 1, arithmetic)


class LeastSquares:
    """The regression of one column of `sums` on some others, which are given by position."""

    @precisely
    def __init__(
        self,
        sums: SumsOfProducts,
        predictors: Sequence[int],
        response: int,
        arithmetic: str = "decimal",
    ) -> None:
        order, last = [*predictors, response], len(predictors)
        exact = [[sums.raw[i][j] for j in order] for i in order]
        if arithmetic == "fraction":
            check_fraction_size(exact)
        self.products = [[convert(entry, arithmetic) for entry in row] for row in exact]
        self.rows = rows = list(self.products)
        self.zero = convert(Fraction(0), arithmetic)
        self.slopes: Rows = []  # slopes[k]: the regression of column k on the columns before it
        self.floors: list[Number] = []  # a pivot no larger than floors[k] is only rounding

        blurs = [rounding.blur(rows[k][k], sums.counted[i]) for k, i in enumerate(order)]
        for k in range(last + 1):
            # The rows above are finished. With column k as their right side, they are the normal
            # equations of column k on the earlier columns. For y, that is the fit itself.
            self.slopes.append(back_substitute(rows, k, column=k))
            self.floors.append(rounding.floor(blurs, self.slopes[k]))
            if rows[k][k] > self.floors[k]:
                clear_below(rows, k, column=k, symmetric=True)
            else:  # nothing is left of this column, so it takes no further part
                rounding.check_possible(rows[k][k], self.products[k][k], sums.names[order[k]])
                rows[k] = [self.zero] * len(order)

        self.b = self.slopes[last]  # y on all the columns. An aliased one gets 0.
        self.sse = rows[last][last]
        self.pivots = [rows[k][k] for k in range(last)]
        self.kept = [k for k in range(last) if self.pivots[k]]
        self.aliased = [k for k in range(last) if not self.pivots[k]]
        self.extra = {k: rows[k][last] ** 2 / rows[k][k] for k in self.kept}  # the corner's falls

    @precisely
    def first_steps(self, count: int) -> list[Step]:
        """The record of the elimination. It is large, so we replay it only when asked."""
        rows = list(self.products)
        return [clear_below(rows, k, column=k, symmetric=True) for k in self.kept[:count]]

    @precisely
    def leftover(self, k: int) -> list[Number]:
        """Weights that turn the columns of X into what is left of column k after the earlier."""
        later = len(self.pivots) - k - 1
        return [
            *(self.zero - slope for slope in self.slopes[k]),
            self.zero + 1,
            *[self.zero] * later,
        ]

    @precisely
    def unit_leftover(self, k: int) -> list[Number]:
        """The same, divided by the leftover's length: the root of its pivot. For Decimals only."""
        length = self.pivots[k].sqrt()
        return [weight / length for weight in self.leftover(k)]

    @cached_property
    @precisely
    def _weights(self) -> tuple[Rows, Rows]:
        leftovers = [self.leftover(k) for k in self.kept]
        W = [[weights[i] for weights in leftovers] for i in range(len(self.pivots))]
        return W, [[w / self.pivots[k] for w, k in zip(row, self.kept, strict=True)] for row in W]

    @precisely
    def inverse_entry(self, i: int, j: int) -> Number:
        """Entry (i, j) of (X'X)^-1, read from the elimination that we have already done.

        In the tiny table the leftovers are 1, x - 3 and z - 0.8 x - 0.6. Let their weights be
        the columns of W, so that the leftovers themselves are X W. Each is orthogonal to the
        earlier ones, so W'(X'X) W = D, with the pivots on its diagonal and zeros elsewhere.
        W is a triangle with ones on its diagonal, so it has an inverse. Invert both sides, and
        move the W's across: (X'X)^-1 = W D^-1 W'. An aliased column's entries are 0.
        """
        W, W_over_D = self._weights
        return self.zero + dot(W[i], W_over_D[j])

    @cached_property
    def inverse(self) -> Rows:
        """All of (X'X)^-1. It is symmetric, so each pair is worked out once."""
        size = range(len(self.pivots))
        lower = [[self.inverse_entry(i, j) for j in range(i + 1)] for i in size]
        return [[lower[max(i, j)][min(i, j)] for j in size] for i in size]

    # The same results as plain floats, or as Fractions, for callers.

    @property
    def coefficients(self) -> list[Number]:
        """b, with NaN for an aliased column."""
        return [plain(b) if d else math.nan for b, d in zip(self.b, self.pivots, strict=True)]

    @property
    def xtx(self) -> Matrix:
        return Matrix(map(plain, row[:-1]) for row in self.products[:-1])

    @property
    def xty(self) -> Matrix:
        return Matrix([plain(row[-1])] for row in self.products[:-1])

    @property
    def xtx_inverse(self) -> Matrix:
        return Matrix(map(plain, row) for row in self.inverse)
