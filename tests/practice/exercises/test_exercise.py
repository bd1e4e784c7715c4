import csv
import hashlib
import math
import pickle
import re
from pathlib import Path

import pytest
from helpers import close, flat_text, hills31, random_data, refusal
from lecture_data import sums

import linreg
from linreg import anova, confint, datasets, exercise, lm, predict

KINDS = ["rows", "sums", "anova", "test", "compare", "predict", "lines"]


def hint(problem, key, answer):
    marks = problem.check({key: answer})
    assert marks.right == {key: False}
    return " ".join(str(marks).split())


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(6))
def test_the_answers_are_those_of_lm_and_three_digits_will_do(kind, seed):
    problem = exercise(seed=seed, kind=kind)
    fit = lm(problem.formula, problem.data)
    assert all(b == round(b) != 0 for b in fit.coefficients.values())
    sheet, solution = str(problem), str(problem.solution)
    for key, value in problem.answers.items():
        if key in fit.coefficients or hasattr(fit, key):
            assert value == close(fit.coefficients.get(key) or getattr(fit, key))
        assert (
            f"[{key}]".replace("(Intercept)", "intercept") in sheet and f"{value:.6g}" in solution
        )
    rounded = {key: float(f"{value:.3g}") for key, value in problem.answers.items()}
    assert set(problem.check(rounded).right.values()) == {True}
    marks = problem.check({key: 1.2 * value + 0.5 for key, value in problem.answers.items()})
    assert set(marks.right.values()) == {False}
    assert not re.search(
        r"\d",
        re.sub(r"n - p - 1|- [12]|\(1 \+|1\.96|\^-1|to [01]", "", "".join(marks.hints.values())),
    )


def test_the_other_answers():
    problem = exercise(seed=7, kind="test")
    fit = lm(problem.formula, problem.data)
    assert "coefficient of x" in str(problem)
    limits = confint(fit).row("x")
    expected = {"standard_error": fit.standard_errors["x"], "t_value": fit.t_values["x"], **limits}
    assert {key: problem.answers[key] for key in expected} == close(expected)
    assert "2.3646" in str(problem)  # t for 7 df

    problem = exercise(seed=7, kind="compare")
    assert problem.answers["partial_f"] == close(
        anova(lm("y ~ z", problem.data), fit)["F value"][1]
    )

    problem = exercise(seed=7, kind="predict")
    for kind in ("confidence", "prediction"):
        limits = predict(fit, {"x": 2, "z": 4}, kind).row("1")
        assert problem.answers[f"{kind}_upper"] == close(limits["upper"])

    problem = exercise(seed=7, kind="lines")
    b0, b1 = lm("y ~ x", problem.data, subset="g == 'B'").coefficients.values()
    assert (problem.answers["intercept_B"], problem.answers["slope_B"]) == (b0, b1)


def test_the_usual_slips_are_recognised():
    problem = exercise(seed=7, kind="rows")
    data, answers = problem.data, problem.answers
    assert "n - 1" in hint(problem, "mse", answers["sse"] / 4)
    assert "raw sums" in hint(problem, "x", lm("y ~ 0 + x + z", data).coefficients["x"])
    assert "simple slope" in hint(problem, "x", lm("y ~ x", data).coefficients["x"])

    problem = exercise(seed=7, kind="test")
    se = problem.answers["standard_error"]
    assert "1.96" in hint(problem, "upper", 2 + 1.96 * se)
    assert "n - 1" in hint(problem, "upper", 2 + 2.2622 * se)
    assert "n - 1" in hint(problem, "standard_error", se * math.sqrt(7 / 9))

    problem = exercise(seed=7, kind="predict")
    assert "swapped" in hint(problem, "prediction_upper", problem.answers["confidence_upper"])
    assert "baseline" in hint(exercise(seed=7, kind="lines"), "slope_B", 1)


def test_a_seed_gives_the_same_sheet_on_every_python():
    problems = [exercise(seed=seed) for seed in range(20)]
    released = repr(
        [
            (p.kind, p.data.to_dict(), [f"{k} {v:.9g}" for k, v in p.answers.items()])
            for p in problems
        ]
    )
    assert hashlib.sha256(released.encode()).hexdigest()[:12] == "9eded5195da8"
    sheets = "".join(map(str, problems))
    assert len({exercise(seed=seed).kind for seed in range(40)}) == len(KINDS)
    assert str(exercise(seed=7, kind=exercise(seed=7).kind)) == str(exercise(seed=7))
    assert hashlib.sha256(sheets.encode()).hexdigest()[:12] == "b99116d16201"


@pytest.mark.parametrize(
    "make, kinds",
    [
        (hills31, "sums anova test compare predict"),
        (lambda: hills31("Time ~ hilo * Climb"), "anova test compare predict lines"),
        (
            lambda: lm("y ~ x", datasets.tiny(), arithmetic="fraction"),
            "rows sums anova test compare predict",
        ),
        (lambda: lm("log(y) ~ 0 + poly(x, 2) + g", random_data(1)), "anova test predict"),
        (lambda: lm("Brain ~ Body + Litter", sums("brains")), "sums anova test compare"),
    ],
)
def test_from_your_own_fit(make, kinds):
    fit = make()
    assert exercise(fit).kind in kinds.split()
    for kind in KINDS:
        if kind not in kinds.split():
            assert "needs a fit with" in refusal(exercise, fit, kind=kind)
            continue
        problem = exercise(fit, kind=kind)
        assert lm(problem.formula, problem.data).sse == close(float(fit.sse))
        assert "Working" in str(problem.solution) and all(
            problem.check(problem.answers).right.values()
        )
        assert not any(problem.check(dict.fromkeys(problem.answers, -1e9)).right.values())


def test_bad_answers_and_fits():
    problem = exercise(seed=7, kind="rows")
    assert problem.check({"r_squared": "43/51"}).right == {"r_squared": True}
    assert "'sse'" in refusal(problem.check, {"SSE": 1})
    assert "Give a number" in refusal(problem.check, {"sse": "many"})
    assert "'anova'" in refusal(exercise, kind="essay") and "seed=7" in refusal(exercise, 7)
    assert "another model" in refusal(exercise, hills31("Time ~ 1"))


def test_what_an_exercise_hands_out_is_the_callers_own():
    problem, untouched = exercise(seed=7, kind="anova"), exercise(seed=7, kind="anova")
    given = {"mse": 1, "df_residual": 7}
    marks, same = problem.check(given), untouched.check(given)
    handed_out = [problem.answers, problem.conclusions, problem.solution.blocks]
    for thing in [*handed_out, marks.right, marks.hints, marks.unanswered, given]:
        assert thing and type(thing) in (list, dict)
        thing.clear()
    problem.data["y"].sort()
    assert (problem.answers, problem.conclusions) == (untouched.answers, untouched.conclusions)
    assert str(problem.solution) == str(untouched.solution)
    assert all(problem.check(untouched.answers | untouched.conclusions).right.values())
    assert (marks.right, marks.hints, marks.unanswered) == (same.right, same.hints, same.unanswered)
    assert str(marks) == str(same)


@pytest.mark.parametrize("kind", [*KINDS, "coefficient", "residuals", "dropped"])
def test_the_key_lists_each_answer_beside_its_name(kind):
    problem = exercise(seed=7, kind=kind)
    table = problem.solution.to_text().split("\nAnswers\n")[1].split("\nWorking\n")[0]
    table = table.replace("intercept ", "(Intercept) ")
    listed = dict(line.split(maxsplit=1) for line in table.splitlines() if len(line.split()) > 1)
    assert {key: listed.pop(key) for key in problem.conclusions} == problem.conclusions
    assert {key: float(value) for key, value in listed.items()} == close(problem.answers, rel=1e-5)


@pytest.mark.parametrize("kind", [*KINDS, "coefficient", "residuals", "dropped"])
def test_a_made_up_sheet_has_a_story_and_never_shows_a_text_seed(kind, tmp_path):
    problem = exercise(seed="swordfish Ann", kind=kind)
    assert "profit in pounds, which is negative for a loss" in flat_text(problem)
    assert "pound" in flat_text(problem.solution).split("What it means")[1]
    assert min(problem.data["x"]) >= 0
    shown = [problem.title, repr(problem), str(problem.check(problem.answers))]
    for ending in ("txt", "md", "html"):
        for thing in (problem, problem.solution):
            thing.save(tmp_path / f"sheet.{ending}")
            shown.append((tmp_path / f"sheet.{ending}").read_text(encoding="utf-8"))
    assert "swordfish" not in "".join(shown)


@pytest.mark.parametrize("kind", [*KINDS, "coefficient", "residuals", "dropped"])
def test_a_pickled_exercise_gives_the_same_marks(kind):
    problem = exercise(seed=7, kind=kind)
    twin, ones = pickle.loads(pickle.dumps(problem)), dict.fromkeys(problem.answers, 1)
    assert str(twin.check(ones)) == str(problem.check(ones))


def test_the_meaning_follows_the_numbers():
    seen = set()
    for seed in range(30):
        problem = exercise(seed=seed, kind="compare")
        key, fit = flat_text(problem.solution), lm(problem.formula, problem.data)
        added, unit = ("z", "coach") if re.search(r"y ~ x 2", key) else ("x", "hour")
        b, rejects = fit.coefficients[added], problem.conclusions["reject"] == "reject"
        way = "higher" if b > 0 else "lower"
        assert re.search(rf"is {abs(b):g} pounds? {way} for each extra {unit}", key)
        assert ("too little evidence" in key) != rejects
        seen |= {way, rejects}
    assert len(seen) == 4
    assert "stall" not in str(exercise(hills31()).solution)


def test_the_anova_key_works_from_what_is_given():
    problems = [exercise(seed=seed, kind="anova") for seed in range(8)]
    assert {"sse" in problem.answers for problem in problems} == {True, False}
    for problem in problems:
        key, asks_for_sse = flat_text(problem.solution), "sse" in problem.answers
        assert ("SSE = SST - SSR" in key) == asks_for_sse
        assert ("SSR = SST - SSE" in key) != asks_for_sse


@pytest.mark.parametrize("kind", ["anova", "test", "compare", "predict"])
def test_the_right_df_has_no_fixed_place_in_the_table(kind):
    places = set()
    for seed in range(40):
        problem = exercise(seed=seed, kind=kind)
        n, dfs = len(problem.data), re.findall(r"^(\d+) +\d+\.\d{3}", str(problem), re.MULTILINE)
        assert {str(n - 1), str(n - 2)} < set(dfs)
        places.add(dfs.index(str(n - 3)))
    assert places == {0, 1, 2, 3, 4}


def test_the_manuals_recipe_for_a_class(tmp_path, monkeypatch):
    manual = (Path(linreg.__file__).parent / "README.md").read_text(encoding="utf-8")
    (recipe,) = re.findall(r"```python\n(import csv\n.*?)```", manual, re.DOTALL)
    setting, marking = recipe.split("# Later")
    monkeypatch.chdir(tmp_path)
    Path("names.txt").write_text("Zoë <b>\n007\n\nNA\n=1+1\n", encoding="utf-8-sig")
    program = {}
    exec(setting, program)
    pages = [path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("*.html"))]
    assert len(pages) == 4 and "Zoë &lt;b&gt;" in pages[0]
    assert program["SECRET"] not in "".join(pages)

    def cells(name):
        right = exercise(seed=f"{program['SECRET']} {name}", kind="test").answers
        return f"{name},{right['df_residual']},{right['mse']}"

    rows = ["name,df_residual,mse,reject", f"{cells('007')},", f"{cells('Zoë <b>')},dunno"]
    Path("answers.csv").write_text("\n".join([*rows, "NA,,,", "=1+1,99"]), encoding="utf-8-sig")
    exec(f"# Later{marking}", program)
    with open("marks.csv", encoding="utf-8-sig", newline="") as file:
        marks = {row["name"]: row["right"] for row in csv.DictReader(file)}
    assert marks == {"007": "2", "Zoë <b>": "2", "NA": "0", "'=1+1 ": "0"}


@pytest.mark.parametrize("kind", ["rows", "sums"])
@pytest.mark.parametrize("name", ["sse", "df_residual", "mse", "r_squared"])
def test_a_predictor_named_like_a_statistic_has_its_own_key(name, kind):
    rows = datasets.tiny().to_dict()
    usual = exercise(lm("y ~ x + z", rows), kind=kind)
    problem = exercise(lm(f"y ~ {name} + z", rows | {name: rows["x"]}), kind=kind)
    assert list(problem.answers.values()) == list(usual.answers.values())
    assert problem.check({f"`{name}`": 2}).right == {f"`{name}`": True}
    assert "simple slopes" in problem.check({f"`{name}`": 4.4}).hints[f"`{name}`"]
