"""Tests and intervals for weighted sums of coefficients."""

import math

from helpers import RANDOM_5, close, hills31, refusal

from linreg import (
    confint,
    linear_combination,
    lm,
)


def test_a_combination_is_a_coefficient_under_another_baseline():
    slope = linear_combination(lm("y ~ x * h", RANDOM_5), {"x": 1, "x:hv": 1}, level=0.9)
    other = lm("y ~ x * relevel(h, ref='v')", RANDOM_5)
    figures = [other.coefficients, other.standard_errors, other.t_values, other.p_values]
    assert list(slope) == close(
        [f["x"] for f in figures] + [*confint(other, 0.9).row("x").values()]
    )
    assert linear_combination(other, {"x": 1}, null=slope.lower).p_value == close(0.1)
    assert "'x'" in refusal(linear_combination, other, {"q": 1})
    assert "cannot determine" in refusal(
        linear_combination, lm("y ~ x + I(2*x)", RANDOM_5), {"x": 1}
    )


def test_one_sided_tests():
    fit = hills31()
    both, above, below = (
        linear_combination(fit, {"Climb": 1}, null=5, level=level, alternative=side)
        for side, level in (("two.sided", 0.9), ("greater", 0.95), ("less", 0.95))
    )
    assert [above.p_value, below.p_value] == close([both.p_value / 2, 1 - both.p_value / 2])
    assert [above.lower, above.upper, below.upper] == close([both.lower, math.inf, both.upper])
    assert "'greater'" in refusal(linear_combination, fit, {"Climb": 1}, alternative="more")


def test_a_limit_beyond_the_largest_float_is_refused():
    fit = lm("y ~ x", {"x": range(1, 6), "y": [1.1e308, 1.7e308, 1.6e308, 1.2e308, 1.5e308]})
    assert "units" in refusal(confint, fit)
