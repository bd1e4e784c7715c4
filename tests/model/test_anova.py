"""anova, regression_anova and drop1."""

import pytest
from helpers import RANDOM_3, RANDOM_5, close, hills31, random_data, refusal

from linreg import (
    all_subsets,
    anova,
    datasets,
    dfbetas,
    drop1,
    lm,
    regression_anova,
    sort_by,
    update,
)


def test_slide_10():
    table = regression_anova(hills31())
    assert (table.row_names, table["Df"]) == (["Regression", "Residual", "Total"], [2, 28, 30])
    assert table["Sum Sq"] == close([12080.7 + 844.8, 628.7, 13554.2], abs=0.06)


def test_several_fits_are_measured_by_the_largest():
    fits = [lm(formula, RANDOM_5) for formula in ("y ~ 1", "y ~ x", "y ~ x + g")]
    assert anova(*fits)["F value"][1:] == close(anova(fits[2])["F value"][:2])
    assert anova(fits[2], fits[1])["Pr(>F)"][1] == close(anova(*fits)["Pr(>F)"][2])
    assert anova(lm("y ~ x", RANDOM_5), lm("y ~ poly(x, 3)", RANDOM_5))["Df"][1] == 2
    assert "nested" in refusal(anova, lm("y ~ log(x)", RANDOM_5), lm("y ~ poly(x, 3)", RANDOM_5))
    assert "rows" in refusal(anova, lm("y ~ x", RANDOM_5, subset="h == 'u'"), fits[2])
    assert "lm()" in refusal(anova, "y ~ x")


def test_drop1_with_an_aliased_column():
    table = drop1(lm("y ~ x + z + I(x + z) + w", RANDOM_5))
    assert table["Df"] == [0, 0, 0, 1]
    assert table["Sum Sq"] == close([0, 0, 0, drop1(lm("y ~ x + z + w", RANDOM_5))["Sum Sq"][2]])


def test_the_two_aics_are_explained_where_they_show():
    fit = hills31()
    assert (
        f"{fit.aic:.6g}" in drop1(fit).notes[1]
        and "differences in AIC agree" in drop1(fit).notes[1]
    )


def test_a_wide_factor_gives_what_refitting_gives():
    data = random_data(3, n=160) | {"site": [f"site {i % 40}" for i in range(160)]}
    fit = lm("y ~ x + site + z + w", data)
    smaller = [update(fit, f". ~ . - {term}").sse for term in ("x", "site", "z", "w")]
    assert drop1(fit)["RSS"] == close(smaller)
    assert all_subsets(fit).row("x + site")["sse"] == close(lm("y ~ x + site", data).sse)
    rest = update(fit, omit=1)
    change = fit.coefficients["z"] - rest.coefficients["z"]
    assert dfbetas(fit)["z"][0] == close(
        change / fit.standard_errors["z"] * fit.sigma / rest.sigma, 1e-9
    )
    assert dfbetas(lm("y ~ x + I(2 * x)", data))["I(2 * x)"][:2] == close([None, None])


def test_drop1_says_when_a_row_is_not_a_formula_of_its_own():
    assert "row for g only" in drop1(lm("y ~ 0 + g + h", RANDOM_3)).notes[-1]
    assert not any("only takes" in note for note in drop1(lm("y ~ g + h", RANDOM_3)).notes)


def test_the_same_rows_in_another_order_are_not_another_response():
    tiny = datasets.tiny()
    assert "order" in refusal(anova, lm("y ~ x", tiny), lm("y ~ x + z", sort_by(tiny, "z")))


@pytest.mark.parametrize(
    "terms", ["x + z + site", "1 + site + x + g", "0 + x + site + z", "g + site + x"]
)
def test_anova_with_a_large_factor_is_that_of_the_growing_fits(terms):
    data = random_data(1, n=90) | {"site": [f"s{i // 3}" for i in range(90)]}
    parts = terms.split(" + ") if terms[0] in "01" else ["1", *terms.split(" + ")]
    fits = [lm(f"y ~ {' + '.join(parts[:k])}", data) for k in range(2, len(parts) + 1)]
    assert fits[-1].rank == len(fits[-1].names)
    sse = [fits[0].sst, *(fit.sse for fit in fits)]
    falls = [sse[k] - sse[k + 1] for k in range(len(fits))]
    assert anova(fits[-1])["Sum Sq"] == close([*falls, sse[-1]])


def test_a_large_factor_that_explains_nothing_has_a_sum_of_exactly_0():
    data = {"x": [1, 2, 4] * 30, "y": [3, 1, 8] * 30, "site": [f"s{i // 3}" for i in range(90)]}
    assert anova(lm("y ~ x + site", data))["Sum Sq"][1] == 0
