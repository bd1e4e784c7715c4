"""Which terms a formula asks for, with their names and order."""

import pytest
from helpers import RANDOM_0

from linreg import lm


@pytest.mark.parametrize(
    "right, names",  # as R 4.2 gives them
    [
        ("1", "1"),
        ("x + z", "1 x z"),
        ("g + x", "1 gb gc x"),
        ("h * x", "1 hv x hv:x"),
        ("x:h + h", "1 hv x:hu x:hv"),
        ("h / x", "1 hv hu:x hv:x"),
        ("(x + z) / h", "1 x z x:z:hu x:z:hv"),
        ("0 + x + h + g", "x hu hv gb gc"),
        ("0 + x:h + x:g", "x:hu x:hv x:gb x:gc"),
        ("-1 + x + 1", "1 x"),
        ("h:g - 1", "hu:ga hv:ga hu:gb hv:gb hu:gc hv:gc"),
        ("(x + z + w)^2 - x:w", "1 x z w x:z z:w"),
        (". - g - z", "1 x w hv"),
        ("I(x**2) + I(100000*x/z)", "1 I(x^2) I(1e+05 * x/z)"),
        ("poly(x,2,raw=TRUE)", "1 poly(x, 2, raw = TRUE)1 poly(x, 2, raw = TRUE)2"),
        ("relevel(h,ref='v')", '1 relevel(h, ref = "v")u'),
        ("I(x>3&!(h=='u'))", '1 I(x > 3 & !(h == "u"))TRUE'),
    ],
)
def test_names_and_order(right, names):
    assert " ".join(lm(f"y ~ {right}", RANDOM_0).names).replace("(Intercept)", "1") == names


def test_silent_no_ops_get_a_note():
    assert "I(a - b)" in lm("y ~ x - z", RANDOM_0).notes[0]
    assert "response" in lm("y ~ x + y", RANDOM_0).notes[0]
