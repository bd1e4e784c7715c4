import random
from fractions import Fraction

import pytest

from linreg.precision.column import Column
from linreg.precision.sums import ONES, Sums


@pytest.mark.parametrize("seed", range(40))
def test_parsing_is_exact(seed):
    rng = random.Random(seed)
    before, after = rng.randint(1, 12), rng.randint(0, 12)
    texts = [
        f"{rng.choice(['', '-', '+'])}{rng.randrange(10**before)}"
        + (f".{rng.randrange(10**after):0{after}}" if rng.random() < 0.8 else "")
        + (f"e{rng.randint(-30, 30)}" if seed % 4 == 0 else "")
        for _ in range(60)
    ]
    column = Column.parse(["\n".join(texts[:25]), "\n".join(texts[25:])])
    assert column.values("fraction") == list(map(Fraction, texts))
    assert column.take(range(51, 58)).values("fraction") == list(map(Fraction, texts[51:58]))


def test_short_numbers_that_repeat():
    assert Column.parse(["1.5\n-2\n1.5", "1.5\n.5"]).floats() == [1.5, -2, 1.5, 1.5, 0.5]


@pytest.mark.parametrize("bad", ["", ".", "-", "1-2", "1.2.3", "1_0", "e5", "1e", "inf", "1e999"])
@pytest.mark.parametrize("neighbour", ["1.5", "0.12345678901234567"])
def test_what_is_not_a_number(bad, neighbour):
    with pytest.raises(ValueError):
        Column.parse([f"{neighbour}\n{bad}"])


@pytest.mark.parametrize("n", [1, 7, 2300])
def test_quick_products_equal_plain_ones(n):
    rng = random.Random(n)
    lists = [[rng.randint(-size, size) for _ in range(n)] for size in (1, 10**30, 255, 0)]
    lists += [[-255] * n, [255] * n, [-7 * (rng.random() < 0.1) for _ in range(n)]]
    every = [[1] * n, *lists]
    plain = [[sum(u * v for u, v in zip(a, b, strict=True)) for b in every] for a in every]
    assert (
        Sums.of("abcdefg", list(map(Column.of, lists))).select([ONES, *range(7)]).products == plain
    )
