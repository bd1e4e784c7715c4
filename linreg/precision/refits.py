"""Fit one X to many simulated responses, in whole numbers."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

from linreg.core.any_number import Number, Vector
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import coefficients, products_with_y, residual_sum_of_squares
from linreg.core.sums import dot
from linreg.core.uncertainty import simulated_y
from linreg.precision.arithmetic import convert
from linreg.precision.column import Column


def refits(
    C: Matrix, X: Sequence[Column], means: Column, sigma: float, draw: Callable[[], float]
) -> Iterator[tuple[Vector, Number]]:
    """b and SSE for one new y after another, without end. y is `means` + sigma * draw().

    `draw` gives a standard normal, and C is (X'X)^-1.

    X never changes, so C serves for every fit. A float has 53 binary digits, so counting y in
    steps of sigma / 2^53 loses none of a draw's.
    """
    step = Fraction(sigma) / 2**53
    true_means = means.each(lambda mean: round(mean / step))
    columns = [list(column.numerators) for column in X]
    scales = [convert(step / column.denominator, "decimal") for column in X]
    squared_step = convert(step**2, "decimal")
    while True:
        y = simulated_y(true_means, 1, [round(draw() * 2**53) for _ in true_means])
        # Each column's sum of products with y: first in whole numbers, and then in real units.
        whole = products_with_y(columns, y)
        Xty = [total * scale for total, scale in zip(whole, scales, strict=True)]
        b = coefficients(C, Xty)
        yield b, residual_sum_of_squares(dot(y, y) * squared_step, b, Xty)
