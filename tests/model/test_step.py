"""step and all_subsets."""

import random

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
    drop1,
    lm,
    step,
    summary,
    update,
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


def correlated(seed, n=20):
    """Each column leans on the one before, so that a term that is dropped may be wanted again."""
    rng = random.Random(seed)
    data, x = {"g": [*"abcd"] * (n // 4), "w": [rng.randint(1, 4) for _ in range(n)]}, [0] * n
    for name in ("x0", "x1", "x2", "x3", "x4", "x5", "x6"):
        data[name] = x = [value + rng.randint(-5, 5) for value in x]
    return data | {"y": [value + rng.randint(-20, 20) for value in data["x3"]]}


def steps_by_refitting(data, start, terms, direction, **options):
    """The label and the fit of each step, with every candidate fitted by lm."""

    def fitted(chosen):
        return lm(f"y ~ {' + '.join([start, *chosen])}", data, **options)

    chosen = [] if direction == "forward" else terms
    path = [("start", fitted(chosen))]
    while True:
        moves = {f"+ {t}": [*chosen, t] for t in terms if t not in chosen}
        moves = {} if direction == "backward" else moves
        if direction != "forward":
            moves |= {f"- {t}": [other for other in chosen if other != t] for t in chosen}
        fits = [(label, fitted(some)) for label, some in moves.items() if some or start == "1"]
        label, best = min(fits, key=lambda pair: pair[1].aic, default=path[-1])
        if best.aic >= path[-1][1].aic:
            return path
        path.append((label, best))
        chosen = moves[label]


@pytest.mark.parametrize("direction", ["both", "backward", "forward"])
@pytest.mark.parametrize(
    "options", [{}, {"weights": "w"}, {"arithmetic": "fraction"}, {"arithmetic": "float"}]
)
def test_each_step_is_the_best_of_the_refitted_equations(direction, options):
    terms, labels = ["x0", "x1", "g", "x2", "x3", "x4", "x5", "x6"], []
    for data in map(correlated, (0, 7)):
        path = step(lm(f"y ~ {' + '.join(terms)}", data, **options), direction).path
        expected = steps_by_refitting(data, "1", terms, direction, **options)
        assert path.row_names == [label for label, _ in expected]
        assert path["Res.Df"] == [fit.df_residual for _, fit in expected]
        assert path["RSS"] == close([fit.sse for _, fit in expected])
        labels += path.row_names
    if direction == "both" and not options:
        assert any(label.startswith("+") for label in labels)


@pytest.mark.parametrize("direction", ["both", "backward", "forward"])
@pytest.mark.parametrize("effect", [0, 9])
def test_steps_with_a_large_factor_that_goes_or_stays(direction, effect):
    data, terms = correlated(0, n=80), ["x0", "site", "x3", "x6"]
    data["site"] = [f"s{i % 20}" for i in range(80)]
    data["y"] = [y + effect * (i % 20) for i, y in enumerate(data["y"])]
    best = step(lm("y ~ x0 + site + x3 + x6", data), direction)
    expected = steps_by_refitting(data, "1", terms, direction)
    assert ("site" in best.formula) == bool(effect)
    assert best.path.row_names == [label for label, _ in expected]
    assert best.path["RSS"] == [fit.sse for _, fit in expected]


def test_steps_with_no_intercept_and_with_timestamps():
    data, terms = correlated(0), ["x0", "x1", "x2", "x3", "x4", "x5", "x6"]
    for start, shift in (("0", 0), ("1", 1_790_000_000_000)):
        data["x6"] = [value + shift for value in data["x6"]]
        path = step(lm(f"y ~ {' + '.join([start, *terms])}", data)).path
        expected = steps_by_refitting(data, start, terms, "both")
        assert len(path) > 3 and path.row_names == [label for label, _ in expected]
        assert path["RSS"] == [fit.sse for _, fit in expected]


@pytest.mark.parametrize("search", [step, all_subsets])
def test_a_search_needs_candidates(search):
    assert "largest model" in refusal(search, lm("y ~ 1", RANDOM_3))


@pytest.mark.parametrize("copy", ["I(x + z)", "rounded", "I(g == 'b')", "I(0 * x)"])
def test_each_step_with_an_aliased_column_has_the_sse_and_df_of_a_refit(copy):
    data = random_data(8, n=40)
    data["rounded"] = [round(z / 3, 7) for z in data["z"]]
    terms = ["w", "x", "z", "h", "g", copy, "I(w^2)"]
    fit = lm(f"y ~ {' + '.join(terms)}", data)
    assert fit.rank == len(fit.names) - 1
    dropped = drop1(fit)
    for term, df, SSE in zip(terms, dropped["Df"], dropped["RSS"], strict=True):
        refit = update(fit, f". ~ . - {term}")
        assert (df, SSE) == (fit.rank - refit.rank, close(refit.sse, 1e-6))
    best = step(fit)
    assert (best.path["Res.Df"][-1], best.path["RSS"][-1]) == (best.df_residual, close(best.sse))
