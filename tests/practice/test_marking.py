from decimal import Decimal
from functools import cache

import pencil_student
import pytest
from helpers import hills31, random_data, refusal

from linreg import anova, exercise, lm

SEEDS = range(100)
sheet = cache(lambda kind, seed: exercise(seed=seed, kind=kind))


def is_right(problem, key, answer):
    return problem.check({key: answer}).right[key]


@pytest.mark.parametrize("kind", pencil_student.KINDS)
def test_three_digit_steps_are_never_failed(kind):
    for seed in SEEDS:
        problem = sheet(kind, seed)
        for copy in (Decimal, pencil_student.in_three_digits):
            for key, answer in set(pencil_student.work(problem, copy)):
                assert is_right(problem, key, answer), (seed, key, answer)


@pytest.mark.parametrize("kind", sorted(pencil_student.KINDS.keys() - {"rows", "sums"}))
def test_an_answer_that_is_4_percent_out_is_failed(kind):
    for seed in SEEDS:
        problem = sheet(kind, seed)
        answers = problem.answers
        for key, value in answers.items():
            size = abs(value) or 1
            if key.endswith(("lower", "upper")):  # the estimate's size plus the margin
                size = max(abs(answers[key[:-5] + end]) for end in ("lower", "upper"))
            for wrong in (value - 0.04 * size, value + 0.04 * size):
                assert not is_right(problem, key, wrong), (seed, key, wrong)


def test_sums_that_cancel_do_not_let_in_everything_nearby():
    problem = sheet("sums", 10)
    assert problem.answers["sse"] == 88
    assert "With no rounding on the way, it is 88." in str(problem.check({"sse": 82}))
    assert "rounding" not in str(problem.check({"sse": 88}))
    assert not any(is_right(problem, "sse", wrong) for wrong in (70, 88 * 0.96, 88 * 1.04, 110))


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
        assert "[reject]" in str(problem) and "reject" not in problem.answers
        for answer in (True, "yes", "Reject."):
            assert is_right(problem, "reject", answer) == rejects
        for answer in (False, "no", "do not reject", "fail to reject"):
            assert is_right(problem, "reject", answer) != rejects
        for answer in ("maybe", 1, None):
            assert "'do not reject'" in refusal(problem.check, {"reject": answer})
        marks = problem.check(problem.answers)
        assert not marks.unanswered and str(marks).endswith("Everything is right.")


def test_either_verdict_will_do_only_where_rounding_can_turn_it():
    x, e = [-2, -1, 0, 1, 2], [1, -2, 0, 2, -1]
    for slope, both in ((1.8375, True), (1.9, False)):  # t is 3.1824 at the slope 1.8374
        fit = lm("y ~ x", {"x": x, "y": [slope * a + b for a, b in zip(x, e, strict=True)]})
        problem = exercise(fit, kind="test")
        assert is_right(problem, "reject", True) and is_right(problem, "reject", False) == both


def test_the_test_for_parallel_lines():
    problem = sheet("lines", 7)
    assert problem.conclusions == {"parallel": "x:gB"}
    assert is_right(problem, "parallel", "interaction") and not is_right(problem, "parallel", "gB")
    fit = lm("y ~ x * g", random_data(1))
    *_, first, second = fit.coefficients
    assert anova(fit).row("x:g")["Df"] == 2
    problem = exercise(fit, kind="lines")
    assert is_right(problem, "parallel", [second, first])
    assert not is_right(problem, "parallel", first)
