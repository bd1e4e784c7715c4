"""step and all_subsets."""

import pytest
from helpers import (
    RANDOM_3,
    RANDOM_5,
    RANDOM_6,
    close,
    flat_text,
    hills31,
    random_data,
    refusal,
    terms_of,
)
from lecture_data import sums

from linreg import (
    LinregWarning,
    all_subsets,
    anova,
    datasets,
    lm,
    step,
    summary,
)


@pytest.mark.parametrize("formula, count", [("y ~ x * g + z", 9), ("y ~ x + z + I(x + z) + h", 15)])
def test_each_subset_is_the_fit_of_its_own_formula(formula, count):
    data = RANDOM_5 | {"z": [None, *RANDOM_5["z"][1:]]}
    full = lm(formula, data)
    table = all_subsets(full)
    assert len(table) == count and table["aic"] == sorted(table["aic"])
    assert "flatter" in table.notes[0]
    for name in table.row_names:
        row, fit = table.row(name), lm(f"y ~ {name}", {k: v[1:] for k, v in data.items()})
        assert row.pop("cp") == close(fit.sse / full.sigma**2 - 39 + 2 * fit.rank)
        assert row.pop("p") == fit.df_model
        assert row == close({key: getattr(fit, key) for key in row})


def test_subsets_from_sums_and_their_limit():
    assert len(all_subsets(lm("Brain ~ .", sums("brains")))) == 7
    sixteen = " + ".join(f"sin({k} * x)" for k in range(1, 17))
    assert "15" in refusal(all_subsets, lm(f"y ~ {sixteen}", RANDOM_5))


@pytest.mark.parametrize("direction", ["both", "backward", "forward"])
def test_step_keeps_to_one_set_of_rows_and_to_the_hierarchy(direction):
    fit = lm("y ~ x * g + z * h + w", RANDOM_6 | {"w": [None] * 5 + RANDOM_6["w"][5:]})
    with pytest.warns(LinregWarning, match="flatter"):
        best = step(fit, direction, "bic")
    assert best.n == 35 and "w" not in best.names
    assert all(frozenset([v]) in terms_of(best) for term in terms_of(best) for v in term)
    scores = best.path["BIC"]
    assert scores == sorted(scores, reverse=True) and scores[-1] == close(best.bic)
    assert best.path.row_names[1] in flat_text(best) and "flatter" in flat_text(summary(best))
    assert anova(best, fit)["Df"][1] > 0


def test_step_with_aliased_terms_and_with_no_intercept():
    best = step(lm("y ~ x + z + I(x + z)", RANDOM_6))
    assert len(best.names) == best.rank == 3
    assert step(lm("y ~ 0 + h + x + z", RANDOM_6), criterion="bic").formula == "y ~ 0 + h + x + z"
    assert step(lm("y ~ 0 + w + x", RANDOM_6), "forward").names[0] == "x"
    assert "'both'" in refusal(step, hills31(), "sideways")


def test_step_drops_the_later_of_two_aliased_terms_as_r_does():
    fit = lm("Time ~ Distance + Climb + I(2 * Climb)", datasets.hills())
    assert step(fit).formula == "Time ~ Distance + Climb"


RECODED = [
    "x:z + x:g",
    "0 + g + h + x",
    "0 + g * x + w",
    "g:h + g:x + w",
    "0 + x + z",
    "x + (z > 4)",
]


@pytest.mark.parametrize("terms", RECODED)
def test_all_subsets_scores_the_equations_that_it_prints(terms):
    table = all_subsets(lm(f"y ~ {terms}", RANDOM_3))
    fits = [lm(f"y ~ {name}", RANDOM_3) for name in table.row_names]
    assert table["p"] == [fit.df_model for fit in fits]
    for figure in ("sse", "r_squared", "adjusted_r_squared", "aic", "bic"):
        assert table[figure] == close([getattr(fit, figure) for fit in fits])
    assert all(name.startswith("0 + ") == terms.startswith("0") for name in table.row_names)
    assert any("uncentred, and" in note for note in table.notes) == terms.startswith("0 + g")


@pytest.mark.parametrize("direction", ["both", "backward", "forward"])
@pytest.mark.parametrize("terms", RECODED)
def test_step_scores_the_equation_that_it_prints(terms, direction):
    for seed in range(4):
        best = step(lm(f"y ~ {terms}", random_data(seed, n=36)), direction, "bic")
        assert best.path["BIC"][-1] == close(best.bic)
        assert ("(Intercept)" in best.names) != terms.startswith("0")


@pytest.mark.parametrize("search", [step, all_subsets])
def test_a_search_needs_candidates(search):
    assert "largest model" in refusal(search, lm("y ~ 1", RANDOM_3))
