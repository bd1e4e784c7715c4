"""The same coefficients from the inverse, as the lecture writes them."""

from collections.abc import Iterator
from typing import Any

from linreg.core.elimination import determinant
from linreg.core.matrix import Matrix, Vector
from linreg.core.normal_equations import coefficients
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import bracketed, name, symbol
from linreg.show.worked.board import DIGITS, SHOWN, Given, b, matrix, spoken, worked
from linreg.show.worked.setting_up import bordered, has_raw_sums

SMALL = 4  # the most coefficients for which anyone would invert by hand


def the_inverse(fit: Fit) -> Iterator[Block]:
    XtX_inverse: Any = bracketed(symbol("X'X")) ** -1
    Xty: Any = symbol("X'y")
    in_symbols: Any = coefficients(XtX_inverse, Xty)
    yield Paragraph("Multiplying both sides of the normal equations by C gives every b at once.")
    yield Equation(symbol("b"), in_symbols)

    known = fit.kept if has_raw_sums(fit) else fit.kept[1:]
    columns = known[:SHOWN]
    names = [fit.names[j] for j in columns]
    C = [[fit.precise.inverse_entry(i, j) for j in columns] for i in columns]
    if columns:
        yield matrix("C", names, C, DIGITS + 1, len(known) - len(columns))
    if fit.rank > SMALL or not has_raw_sums(fit):
        return

    *rows, _ = bordered(fit, columns)
    d = determinant(Matrix([row[:-1] for row in rows]))
    yield Paragraph(
        f"By hand, C is usually found as 1 / {spoken(d, 12)} times the matrix below. That number "
        "is det(X'X), the product of the pivots."
    )
    yield matrix("C times det(X'X)", names, [[d * c for c in row] for row in C], 12, 0)
    for j, row in zip(columns, C, strict=True):
        yield worked(
            b(fit.names[j]),
            _one_coefficient,
            Given([name("its row of C")], row),
            Given([symbol("X'y")], [products[-1] for products in rows]),
            result=fit.precise.b[j],
        )


def _one_coefficient(row_of_C: Vector, Xty: Vector) -> Any:
    return coefficients(Matrix([row_of_C]), Xty)[0]
