"""Sums of products of long columns: the only part of a fit whose cost grows with the rows."""

import math
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import compress, islice
from operator import mul

from linreg.precision.arithmetic import NOISE, Number
from linreg.precision.column import BLOCK, MEASURED, Column


def sums_of_products(columns: Sequence[Column]) -> list[list[Fraction]]:
    """The exact sum of products of each pair of columns, after putting a column of ones first.

    Python takes little longer to multiply a long int than a short one, so we do many products
    in one multiplication. Write a row's numbers side by side with room between them, as
    3, 2, 5 in 003002005. Then 5 * 003002005 = 015010025 holds 5 * 3, 5 * 2 and 5 * 5, and adding
    such results over the rows adds up each slot separately.

    >>> [[int(s) for s in row] for row in sums_of_products([Column([1, 2]), Column([3, -4])])]
    [[2, 3, -1], [3, 5, -5], [-1, -5, 25]]
    """
    n, size = len(columns[0]), len(columns)
    # Longest numbers first. A slot is then only ever multiplied by numbers no longer than its own.
    order = sorted(range(size), key=lambda j: -columns[j].bits)
    widths = [2 * columns[j].bits + n.bit_length() + 1 for j in order]

    totals = [0] * (size + 1)  # the last is for the ones
    for start in range(0, n, BLOCK):
        packed, shift = [0] * min(BLOCK, n - start), 0
        for j, width in zip(order, widths, strict=True):
            x = columns[j].numerators[start : start + BLOCK]
            if x[:40].count(0) > 20:  # mostly zeros, as in a dummy: visit only the other rows
                for i in compress(range(len(x)), x):
                    packed[i] += x[i] << shift
                    totals[j] += x[i] * packed[i]
            else:
                x = list(x)
                packed = [row + (a << shift) for row, a in zip(packed, x, strict=True)]
                totals[j] += sum(map(mul, x, packed))
            shift += width
        totals[-1] += sum(packed)

    denominators = [*(column.denominator for column in columns), 1]
    sums = [[Fraction(n)] * (size + 1) for _ in totals]
    # j = -1 is the ones: last in `totals` and `denominators`, and first, at j + 1, in `sums`.
    for count, j in enumerate([*order, -1], start=1):
        for i, width in islice(zip(order, widths, strict=True), count):
            half = 1 << (width - 1)  # a slot holds a number from -half up to half
            slot = ((totals[j] + half) & (2 * half - 1)) - half
            totals[j] = (totals[j] - slot) >> width
            total = Fraction(slot, denominators[i] * denominators[j])
            sums[i + 1][j + 1] = sums[j + 1][i + 1] = total
    return sums


def quadratic_forms(C: list[list[Number]], columns: Sequence[Column]) -> Column:
    """x' C x for each row x of the columns, given a symmetric C. No n x n matrix is formed.

    >>> quadratic_forms([[2, 1], [1, 3]], [Column([1, 1]), Column([0, 2])]).floats()
    [2.0, 18.0]
    """
    # Each pair i > j appears twice in x' C x, so take the lower triangle and double it.
    flat, denominator = whole_weights(
        [
            Fraction(C[i][j]) * (1 if i == j else 2) / (a.denominator * b.denominator)
            for i, a in enumerate(columns)
            for j, b in enumerate(columns[: i + 1])
        ]
    )
    entries = iter(flat)
    lower = [list(islice(entries, i + 1)) for i in range(len(columns))]
    forms = [
        sum([a * sum(map(mul, row, x)) for a, row in compress(zip(x, lower, strict=True), x)])
        for x in zip(*(column.numerators for column in columns), strict=True)
    ]
    return Column(forms, denominator)


def combine(columns: Sequence[Column], weights: Sequence[Number]) -> Column:
    """weights[0] * columns[0] + weights[1] * columns[1] + ...

    Decimal weights are rounded. As in `difference`, a row that cancels down to their rounding
    error is set to exactly 0.

    >>> combine([Column.of([1, 2]), Column.of([0.5, 0])], [3, -2]).floats()
    [2.0, 6.0]
    """
    scaled, denominator = whole_weights(
        [Fraction(w) / column.denominator for w, column in zip(weights, columns, strict=True)]
    )
    totals = [0] * len(columns[0])
    for weight, column in zip(scaled, columns, strict=True):
        if weight:
            pairs = zip(totals, column.numerators, strict=True)
            totals = [total + weight * a if a else total for total, a in pairs]
    if any(isinstance(weight, Decimal) for weight in weights):
        noise = Fraction(NOISE[Decimal])
        largest = max(abs(w) << c.bits for w, c in zip(scaled, columns, strict=True))
        suspect = int(noise * largest)  # a quick first test, which nearly all rows pass
        for i, total in enumerate(totals):
            if total and -suspect < total < suspect:
                size = max(abs(w * c.numerators[i]) for w, c in zip(scaled, columns, strict=True))
                totals[i] = 0 if abs(total) * noise.denominator < size else total
    origin = max(column.origin for column in columns)
    return Column(totals, denominator, origin if denominator == 1 else max(origin, MEASURED))


def whole_weights(weights: list[Fraction]) -> tuple[list[int], int]:
    """Numerators over a common denominator, and that denominator."""
    common = math.lcm(*{weight.denominator for weight in weights})
    return [weight.numerator * (common // weight.denominator) for weight in weights], common
