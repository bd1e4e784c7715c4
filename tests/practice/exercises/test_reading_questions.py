import re
from statistics import fmean, pstdev

import pytest
from helpers import close, hills31, refusal

from linreg import breusch_pagan, exercise, lm, outlier_test, predict


def words(printable):
    return " ".join(printable.to_text().split())


def test_a_coefficient():
    letters = set()
    for seed in range(12):
        problem = exercise(seed=seed, kind="coefficient")
        text, fit = words(problem), lm(problem.formula, problem.data)
        x, up, z, down = re.search(r"when (\w) rises by (\d) and (\w).* by (\d)", text).groups()
        start, one, both = predict(fit, {x: [0, int(up), int(up)], z: [0, 0, -int(down)]})["fit"]
        assert problem.answers == close({"change": one - start, "both": both - start})
        letter = problem.conclusions["claim"]
        assert f"({letter}) Between rows with the same {z}" in text
        assert [c for c in "abc" if problem.check({"claim": c}).right["claim"]] == [letter]
        assert "one unit" in problem.check({"change": fit.coefficients[x]}).hints["change"]
        assert problem.check(problem.answers).unanswered == ["claim"]
        key = words(problem.solution)
        alone, caused = (re.search(rf"\((\w)\) {start}", text)[1] for start in ("If", "Adding"))
        assert f"({letter}) is what a coefficient means. ({alone}) is about another model" in key
        assert f"({caused}) is about cause" in key
        letters.add(letter)
    assert letters == set("abc")


def test_a_dropped_column_against_a_second_fit():
    x, z = [-1, -1, 1, 1], [-1, 1, -1, 1]
    balanced = lm("y ~ x + z", {"x": x, "z": z, "y": [1, 0, 4, 5]})  # and b is 0 for z
    problems = [exercise(seed=seed, kind="dropped") for seed in range(20)]
    problems += [
        exercise(f, seed=s, kind="dropped") for f in (balanced, hills31()) for s in (0, 1, 4)
    ]
    seen = set()
    for problem in problems:
        full = lm(problem.formula, problem.data)
        kept = re.search(r"new coefficient of (\w+)", words(problem))[1]
        small = lm(f"{full.response} ~ {kept}", problem.data)
        assert problem.answers == close({"slope": small.coefficients[kept]})
        changes = {
            "slope_moves": small.coefficients[kept] - full.coefficients[kept],
            "sse_moves": small.sse - full.sse,
            "r_squared_moves": small.r_squared - full.r_squared,
        }
        moves = {k: "rises" if v > 0 else "falls" if v < 0 else "stays" for k, v in changes.items()}
        assert problem.conclusions == moves and all(problem.check(moves).right.values())
        assert f"So its coefficient {moves['slope_moves']}." in words(problem.solution)
        assert ("so SSE rises" in words(problem.solution)) == (changes["sse_moves"] > 0)
        assert ("so R-squared falls" in words(problem.solution)) == (changes["r_squared_moves"] < 0)
        assert ("stay as they were" in words(problem.solution)) == (changes["sse_moves"] == 0)
        if changes["slope_moves"]:
            assert "before" in problem.check({"slope": full.coefficients[kept]}).hints["slope"]
        seen |= set(moves.items())
    assert len(seen) == 7


def test_a_residual_plot_shows_its_pattern_and_no_other():
    seen, pairs_that_change_sign, sizes = set(), [], []
    for seed in range(100):
        problem = exercise(seed=seed, kind="residuals")
        fit, text = lm(problem.formula, problem.data), words(problem.solution)
        e, pattern = list(fit.residuals), problem.conclusions["pattern"]
        *_, second, largest = sorted(map(abs, e))
        bend = lm("y ~ x + I(x^2)", problem.data)
        assert fit.coefficients["x"] > 0
        assert (bend.p_values["I(x^2)"] < 0.05) == (pattern == "curve")
        assert (outlier_test(fit)["bonferroni_p"][0] < 0.1) == (pattern == "outlier")
        assert (breusch_pagan(fit).p_value < 0.1) == (pattern == "funnel")
        if pattern == "funnel":
            assert pstdev(e[16:]) > 2 * pstdev(e[:8])
        if pattern == "curve":
            assert e[0] * e[-1] > 0 and all(e[0] * middle < 0 for middle in e[9:15])
            assert ("above 0 at both ends, and below it in the middle" in text) == (e[0] > 0)
            assert ("below 0 at both ends, and above it in the middle" in text) == (e[0] < 0)
        if pattern == "outlier":
            assert largest > 2 * second
            assert f"Row {list(map(abs, e)).index(largest) + 1} is an outlier" in text
        if pattern == "nothing":
            pairs_that_change_sign += [e[i] * e[i + 1] < 0 for i in range(0, 24, 2)]
            sizes += [abs(value) / fit.sigma for value in e]
        assert ("nothing wrong" in text) == (pattern == "nothing")
        assert ("spread out from left to right, like a funnel" in text) == (pattern == "funnel")
        assert problem.check({"pattern": "curve"}).right["pattern"] == (pattern == "curve")
        seen.add(pattern)
    assert len(seen) == 4
    assert 0.4 < fmean(pairs_that_change_sign) < 0.6
    assert 0.33 < fmean(size < 0.5 for size in sizes) < 0.45  # 38% of a normal distribution
    assert "<svg" in problem.to_html() and "--output sheet.html" in words(problem)


@pytest.mark.parametrize("kind", ["coefficient", "dropped"])
@pytest.mark.parametrize(
    "right", ["Climb", "Climb + I(Climb^2)", "Climb + hilo", "Climb + Climb:Distance", "0 + Climb"]
)
def test_predictors_that_cannot_be_held_apart_are_refused(kind, right):
    assert "two separate numbers" in refusal(exercise, hills31(f"Time ~ {right}"), kind=kind)


def test_the_new_kinds_come_only_by_name():
    fit = hills31()
    kinds = {exercise(fit, seed=seed).kind for seed in range(30)}
    assert kinds == {"sums", "anova", "test", "compare", "predict"}
    assert "plot(fit" in refusal(exercise, fit, kind="residuals")
