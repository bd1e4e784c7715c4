from collections import Counter
from decimal import Decimal
from functools import cache

import pencil_student
import pytest
from helpers import flat_text, hills31, how_many, random_data, refusal

from linreg import anova, exercise, lm

SEEDS = range(how_many(30, 200))
sheet = cache(lambda kind, seed: exercise(seed=seed, kind=kind))


def is_right(problem, key, answer):
    return problem.check({key: answer}).right[key]


def hint(problem, key, answer):
    return problem.check({key: answer}).hints[key]


def line(slope):
    """A fit with SSE 10 and this slope, whose standard error is the root of 1/3."""
    x, e = [-2, -1, 0, 1, 2], [1, -2, 0, 2, -1]
    return lm("y ~ x", {"x": x, "y": [slope * a + b for a, b in zip(x, e, strict=True)]})


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_a_student_who_rounds_only_at_the_end_is_never_failed(kind):
    for seed in SEEDS:
        problem = sheet(kind, seed)
        for key, answer in set(pencil_student.work(problem, digits=12)):
            assert is_right(problem, key, answer), (seed, key, answer)
            if key != "reject" and not (key == "r_squared" and answer >= 0.9995):
                assert is_right(problem, key, f"{answer:.3g}"), (seed, key, answer)


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_three_digit_steps_mostly_pass_and_a_miss_is_mostly_put_down_to_rounding(kind):
    count = Counter()
    for seed in SEEDS:
        problem = sheet(kind, seed)
        for copy in (Decimal, pencil_student.in_three_digits):
            for key, answer in set(pencil_student.work(problem, copy)):
                said = problem.check({key: answer}).hints.get(key)
                count["right" if not said else "told" if "digits" in said else "not told"] += 1
    assert count["right"] > 0.8 * count.total() and count["not told"] < 0.03 * count.total()


@pytest.mark.parametrize(
    "kind, seed, key, answer",
    [
        ("rows", 61, "sse", -1),
        ("rows", 61, "sse", 2.2),
        ("rows", 61, "mse", 0),
        ("rows", 61, "r_squared", 1),
        ("rows", 61, "r_squared", 1.001),
        ("sums", 55, "r_squared", 1),
        ("sums", 40, "mse", 2),
        ("sums", 40, "mse", float("nan")),
        ("sums", 40, "mse", float("inf")),
        ("sums", 40, "df_residual", 17.01),
    ],
)
def test_a_wrong_answer_is_not_right(kind, seed, key, answer):
    assert not is_right(sheet(kind, seed), key, answer)


def test_an_intercept_that_follows_from_rounded_slopes():
    assert all(sheet("sums", 11).check({"x": 2.01, "z": 2.01, "(Intercept)": 6.94}).right.values())


@pytest.mark.parametrize(
    "kind, key, near, far",
    [
        ("sums", "x", [1.98, 2.02], [1.97, 2.03]),  # 2
        ("sums", "sse", [297, 315], [296, 316]),  # 306
        ("test", "mse", [24.8, 26.2], [24.7, 26.3]),  # 25.5
        ("anova", "sse", [297, 315], [296, 316]),
        ("anova", "f_statistic", [18.5, 18.8], [18.4, 18.9]),  # 18.667
        ("sums", "(Intercept)", [6.91, 7.09], [6.89, 7.11]),  # 19 - 6 - 6
        ("test", "lower", [0.455, 0.473], [0.453, 0.475]),  # 2 - 1.5359
        ("predict", "prediction_lower", [11.12, 11.34], [11.11, 11.35]),  # 23 - 11.771
    ],
)
def test_the_edges_of_what_is_allowed(kind, key, near, far):
    assert all(is_right(sheet(kind, 11), key, answer) for answer in near)
    assert not any(is_right(sheet(kind, 11), key, answer) for answer in far)


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_two_digits_will_do_only_if_the_third_is_0(kind):
    for seed in range(30):
        problem = sheet(kind, seed)
        for key, value in problem.answers.items():
            two, three = float(f"{value:.2g}"), float(f"{value:.3g}")
            if abs(two - value) > 1.001 * abs(three - value):
                assert "three significant digits" in hint(problem, key, two), (seed, key)


def test_an_impossible_value_is_wrong_however_near():
    strong, weak = exercise(line(100), kind="sums"), exercise(line(0.05), kind="sums")
    assert "impossible" in hint(strong, "r_squared", 1) and is_right(strong, "r_squared", 0.9999)
    assert "impossible" in hint(weak, "sse", 10.1)  # Syy is 10.025
    assert is_right(weak, "sse", 9.9)
    assert "impossible" in hint(exercise(line(100), kind="compare"), "extra_ss", 100_100)
    narrow = exercise(line(1234), kind="test")  # 1234, give or take 1.84
    assert "impossible" in hint(narrow, "lower", 1235) and "impossible" in hint(
        narrow, "upper", 1233
    )
    assert is_right(narrow, "lower", 1230) and is_right(narrow, "upper", 1240)


def test_an_answer_of_0():
    problem = exercise(line(0), kind="sums")
    assert is_right(problem, "x", 0) and is_right(problem, "x", 1e-16)
    assert not is_right(problem, "x", 0.001) and not is_right(problem, "r_squared", -1e-16)


def test_with_many_rows_the_tables_own_t_is_no_slip():
    for n in (400, 900, 2000):
        problem = exercise(lm("y ~ x + z", random_data(1, n)), kind="test")
        assert all(is_right(problem, *pair) for pair in pencil_student.work(problem, digits=12))


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_an_answer_that_is_4_percent_out_is_failed(kind):
    for seed in SEEDS:
        problem = sheet(kind, seed)
        answers = problem.answers
        for key, value in answers.items():
            size = abs(value) or 1
            if key.endswith(("lower", "upper")):  # the estimate's size plus the margin
                size = max(abs(answers[key[:-5] + end]) for end in ("lower", "upper"))
            if key in ("(Intercept)", "fit", "both", "slope"):  # terms of up to 33 may cancel
                size = max(size, 5)
            for wrong in (value - 0.04 * size, value + 0.04 * size):
                assert not is_right(problem, key, wrong), (seed, key, wrong)


def test_an_sse_that_rounding_could_explain_is_told_to_keep_more_digits():
    for kind in ("sums", "anova"):
        problem = sheet(kind, 11)  # SSE is 306, on 12 df, and 2% of Syy is 25.16
        assert "do not round before subtracting" in flat_text(problem)
        assert "With no rounding on the way, it is 306." in str(problem.check({"sse": 301}))
        assert "rounding" not in str(problem.check({"sse": 306}))
        for sse, is_told in ((281, True), (331, True), (280, False), (332, False)):
            assert ("more digits" in hint(problem, "sse", sse)) == is_told
            assert ("more digits" in hint(problem, "mse", sse / 12)) == is_told


@pytest.mark.parametrize("kind, key", [("test", "lower"), ("predict", "confidence_upper")])
def test_the_wrong_row_of_the_table_is_named_even_within_half_a_percent(kind, key):
    named = 0
    for seed in range(30):
        problem = sheet(kind, seed)
        answers, n = problem.answers, len(problem.data)
        middle = (answers[key[:-5] + "lower"] + answers[key[:-5] + "upper"]) / 2
        ratio = {10: 2.2622 / 2.3646, 15: 2.1448 / 2.1788, 20: 2.0930 / 2.1098}[n]
        wrong = middle + (answers[key] - middle) * ratio
        hint = problem.check({key: wrong}).hints.get(key)
        assert "which row" in hint if hint else n > 10
        named += bool(hint) and abs(wrong / answers[key] - 1) < 0.005
    assert named


@pytest.mark.parametrize(
    "kind, slip, key, words",
    [
        ("anova", "mse", "f_statistic", "n - 1"),
        ("compare", "mse", "partial_f", "n - 1"),
        ("test", "mse", "t_value", "n - 1"),
        ("predict", "swap", "prediction_upper", "swapped"),
    ],
)
def test_a_slip_is_named_through_three_digit_steps(kind, slip, key, words):
    for seed in range(30):
        problem = sheet(kind, seed)
        answer = dict(pencil_student.work(problem, slip=slip))[key]
        assert words in problem.check({key: answer}).hints[key]


@pytest.mark.parametrize("kind", ["anova", "test", "compare"])
def test_a_verdict_each_way(kind):
    noise = lm("y ~ x", {"x": [1, 2, 3, 4, 5, 6], "y": [3, 1, 4, 1, 5, 2]})
    for fit, rejects in ((hills31(), True), (noise, False)):
        problem = exercise(fit, kind=kind)
        assert problem.conclusions == {"reject": "reject" if rejects else "do not reject"}
        key = flat_text(problem.solution)
        assert ("we reject" in key, "we do not reject" in key) == (rejects, not rejects)
        if kind != "compare":
            assert f"That is {'beyond' if rejects else 'within'} the critical value" in key
        if kind == "test":
            assert ("does not include 0" in key) == rejects
        assert "[reject]" in str(problem) and "reject" not in problem.answers
        for answer in (True, "yes", "Reject."):
            assert is_right(problem, "reject", answer) == rejects
        for answer in (False, "no", "do not reject", "fail to reject"):
            assert is_right(problem, "reject", answer) != rejects
        for answer in ("maybe", 1):
            assert "'do not reject'" in refusal(problem.check, {"reject": answer})
        marks = problem.check(problem.answers)
        assert not marks.unanswered and str(marks).endswith("Everything is right.")


@pytest.mark.parametrize("kind, power", [("test", 1), ("anova", 0.5), ("compare", 0.5)])
def test_either_verdict_will_do_within_1_percent_of_the_critical_value(kind, power):
    for ratio, verdicts in ((0.989, "no"), (0.991, "yes no"), (1.009, "yes no"), (1.011, "yes")):
        for sign in (1, -1):  # t is 3.1824, and F is its square, at the slope 1.8374
            problem = exercise(line(sign * 1.8374 * ratio**power), kind=kind)
            assert [v for v in ("yes", "no") if is_right(problem, "reject", v)] == verdicts.split()
            assert ("we reject" in flat_text(problem.solution)) == (ratio > 1)


def test_the_test_for_parallel_lines():
    problem = sheet("lines", 7)
    assert problem.conclusions == {"parallel": "x:gB"}
    assert "are parallel if every true coefficient of the interaction is 0" in flat_text(
        problem.solution
    )
    assert is_right(problem, "parallel", "interaction") and not is_right(problem, "parallel", "gB")
    fit = lm("y ~ x * g", random_data(1))
    *_, first, second = fit.coefficients
    assert anova(fit).row("x:g")["Df"] == 2
    problem = exercise(fit, kind="lines")
    assert is_right(problem, "parallel", [second, first])
    assert not is_right(problem, "parallel", first)


def test_parallel_lines_are_read_when_named():
    fit = hills31("Time ~ hilo + Distance")
    b0, gap, slope = fit.coefficients.values()
    problem = exercise(fit, kind="lines")
    assert list(problem.answers.values()) == pytest.approx([b0, slope, b0 + gap, slope])
    assert not problem.conclusions and "so they are parallel" in flat_text(problem.solution)
    assert "lines" not in {exercise(fit, seed=seed).kind for seed in range(30)}
    for right in ("Distance + hilo:Distance", "hilo + poly(Distance, 2)", "0 + hilo + Distance"):
        assert "needs a fit with" in refusal(exercise, hills31(f"Time ~ {right}"), kind="lines")


def test_an_error_is_followed_down_the_sheet_and_stays_wrong():
    problem = sheet("anova", 7)  # SSE is 72, on 7 df, and MSR is 89
    marks = problem.check({"df_residual": 8, "mse": 72 / 8, "f_statistic": 9.89})
    assert not any(marks.right.values())
    assert "n - 2" in marks.hints["df_residual"]
    assert marks.hints["mse"] == "It follows from your df_residual, so mend that first."
    assert "follows from your mse" in marks.hints["f_statistic"]
    skipped = problem.check({"f_statistic": 9.89, "df_residual": 8})
    assert "follows from your df_residual" in skipped.hints["f_statistic"]
    assert "n - 2" in hint(problem, "mse", 9) and "follows" not in hint(problem, "mse", 9)
    for df, mse in ((8, 9.1), (7, 9), (8, 8), (0, 9), (float("nan"), 9)):
        assert "follows" not in problem.check({"df_residual": df, "mse": mse}).hints["mse"]
    assert problem.check({"df_residual": 8, "mse": 10.3}).right["mse"]
    for F, follows in ((2, True), (20, False), (float("nan"), False)):
        said = problem.check({"f_statistic": F, "reject": "no"}).hints["reject"]
        assert ("follows from your f_statistic" in said) == follows


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_each_step_leads_from_the_right_answers_to_the_right_answer(kind):
    for seed in range(12):
        problem = sheet(kind, seed)
        right = problem._question.right | problem.answers | problem.conclusions
        for key, step in problem._question.steps.items():
            assert step.formula(*step.arguments(right)) == pytest.approx(right[key])


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_wild_answers_are_marked_wrong_with_no_error(kind):
    problem = sheet(kind, 3)
    for wild in (0.123, -7.77, 1e300, 1e-300, float("inf"), float("nan")):
        marks = problem.check(dict.fromkeys(problem.answers, wild))
        assert not any(marks.right.values())


def test_the_row_for_n_minus_2_is_named():
    problem = sheet("test", 7)  # the coefficient is 2, and t is 2.306 for 8 df
    se = problem.answers["standard_error"]
    lower = 2 - 2.306 * se
    assert "n - 2" in hint(problem, "lower", lower) and "which row" in hint(problem, "lower", lower)
    marks = problem.check({"df_residual": 8, "standard_error": se, "lower": lower})
    assert "follows from your df_residual" in marks.hints["lower"]


def test_a_short_answer_is_told_only_to_give_three_digits():
    said = hint(sheet("anova", 7), "r_squared", 0.71)
    assert said == "It looks as if you rounded too far. Give three significant digits or more."


def test_the_intercept_has_two_names():
    problem = sheet("rows", 7)
    b0 = problem.answers["(Intercept)"]
    for name in ("intercept", "(Intercept)"):
        marks = problem.check({name: b0})
        assert marks.right == {name: True} and str(marks).startswith("intercept: right.")
    assert "intercept, sse" in str(problem.check({"x": 1}))
    assert "twice" in refusal(problem.check, {"intercept": b0, "(Intercept)": b0})
    clash = exercise(lm("y ~ intercept", {"intercept": [1, 2, 3], "y": [1, 5, 6]}), kind="sums")
    assert all(clash.check({"intercept": 2.5, "(Intercept)": -1}).right.values())


@pytest.mark.parametrize("blank", ["", "  ", None])
def test_a_blank_is_unanswered(blank):
    marks = sheet("anova", 7).check({"df_residual": 7, "mse": blank, "reject": blank})
    assert marks.right == {"df_residual": True} and "mse" in marks.unanswered
