"""Each lesson runs, its conclusion is true, and it stays true when we do its "Try this".

Figures for the real data are R's. Those for simulations are judged against the simulated truth.
"""

import contextlib
import io
import math
import random
import re
import shutil
from types import SimpleNamespace

import lecture_data
import lesson
import pytest
from helpers import DATA, ROOT, close, downloaded, python

from linreg import SumsOfProducts, confint, datasets, diagnostics, lm, predict

LESSONS = {int(path.name[:2]): path for path in sorted((ROOT / "examples").glob("[0-9]*.py"))}
SOURCES = {number: path.read_text(encoding="utf-8") for number, path in LESSONS.items()}


def flat(text):
    return " ".join(text.split())


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.\d+", text)]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a lesson, after any edit. Then run the line that its "Try this" says to add, if any."""
    pictures = {}
    monkeypatch.setattr(lesson, "show", lambda figure, name: pictures.update({name: figure}))
    monkeypatch.setattr(lesson, "HERE", tmp_path / "examples")
    lesson.HERE.mkdir()

    def printed(code, names):
        with contextlib.redirect_stdout(io.StringIO()) as out:
            exec(code, names)
        return out.getvalue()

    def run(number, old="", new="", rows=False):
        if not rows:
            monkeypatch.setenv("LINREG_DATA", str(tmp_path))
        lecture_data.rows.cache_clear()
        assert old in SOURCES[number]
        names = {}
        text = printed(SOURCES[number].replace(old, new, 1), names)
        conclusion, advice = re.split(r"\n(?:Conclusion|Try this)\n-+\n", text)[1:]
        added = printed(advice.partition("end of the lesson:")[2].strip(), dict(names))
        return SimpleNamespace(
            names=names,
            text=flat(text),
            conclusion=flat(conclusion),
            advice=flat(advice),
            added=flat(added),
            pictures=pictures,
        )

    yield run
    lecture_data.rows.cache_clear()


@pytest.fixture(scope="module")
def examples(compiled_copy, tmp_path_factory):
    """The examples of a fresh clone, with 20 draws. A lesson's own test makes all its draws."""
    clone = shutil.copytree(compiled_copy, tmp_path_factory.mktemp("lessons") / "clone")
    shutil.copytree(DATA / "nist", clone / "tests" / "answers" / "nist")
    folder = shutil.copytree(ROOT / "examples", clone / "examples")
    for number, path in LESSONS.items():
        source = re.sub(r"(draws|studies)( = .*?)\d+00\b", r"\1\g<2>20", SOURCES[number])
        (folder / path.name).write_text(source, encoding="utf-8")
    return folder


@pytest.mark.parametrize("number", LESSONS)
def test_a_lesson_runs_with_nothing_installed_or_downloaded(number, examples, tmp_path):
    env = {"PYTHONPATH": "", "LINREG_DATA": str(tmp_path)}
    result = python("-S", examples / LESSONS[number].name, env=env, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    text = result.stdout
    parts = re.findall("(?m)^(?:Question|Conclusion|Try this)$", text)
    assert parts == ["Question", "Conclusion", "Try this"]
    assert "linreg.core" in SOURCES[number]
    assert text.count("linreg download") == {3: 1, 4: 1, 13: 2}.get(number, 0)
    for ours, theirs in re.findall(r"(\S+) +\(the lecture has (\S+)\)", text):
        assert ours == theirs or (number, ours, theirs) == (13, "538.0", "537.0")


@pytest.mark.parametrize("number", [3, 4, 13])
def test_the_rows_give_the_same_conclusion_as_their_sums(run, number):
    downloaded("brains")
    with_rows, with_sums = run(number, rows=True), run(number)
    assert "linreg download" not in with_rows.text and "linreg download" in with_sums.text
    assert with_rows.conclusion == with_sums.conclusion
    assert numbers(with_rows.added) == numbers(with_sums.added)


def test_each_row_of_the_map_names_only_what_its_lessons_use():
    text = (ROOT / "examples" / "README.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)\| ([^|]*`[^|]*) \| ([\d, ]+) \|$", text)
    assert len(rows) > 30
    for functions, lessons in rows:
        code = re.sub(r"(?m)^from .*", "", "".join(SOURCES[int(n)] for n in lessons.split(",")))
        for word in set(re.findall(r"\w+", functions)) - {"fit", "Fit"}:
            assert re.search(rf"\b{word}\b", code), (word, lessons)


def test_1_the_one_page_regression_agrees_with_lm(run):
    result, fit = run(1), lm("y ~ x + z", datasets.tiny())
    page = result.names
    assert page["b"] == close(list(fit.coefficients.values()))
    assert [page["SSE"], page["SST"], page["F"]] == close([fit.sse, fit.sst, fit.f_statistic])
    assert [page["se"], page["t"]] == close([fit.standard_errors["z"], fit.t_values["z"]])


@pytest.mark.parametrize(
    "y, claims",
    [
        ("19, 26", ["1.00, b1 = 2.00 and b2 = 3.00", "98%", "is evidence", "neither slope"]),
        ("19, 36", ["-3.67, b1 = 3.11 and b2 = 4.11", "92%", "is not evidence", "neither slope"]),
        ("17, 25", ["is evidence", "time, z can be told"]),
    ],
)
def test_1_concludes_from_the_y_that_it_is_given(run, y, claims):
    result = run(1, "18, 19, 26]", f"18, {y}]")
    assert "from 26 to 36" in result.advice
    assert [claim for claim in claims if claim not in result.conclusion] == []
    page = result.names
    for route in (page["point"], [page["b0"], page["b1"], page["b2"]]):
        assert route == close(page["b"], 1e-6)


def test_2_choosing_by_the_response_flattens_a_slope(run):
    result = run(2)
    assert "F = 20.003 and t^2 = 20.003" in result.text
    assert "Climb = 2.5: Time = 11.17 + 6.19 Distance" in result.text
    every, quick, short = (sum(slopes) / len(slopes) for slopes in result.names["slopes"])
    assert [every, short] == close([6, 6], abs=0.2) and quick < 5
    assert "Distance < 15 picks the same rows" in result.text
    assert numbers(result.conclusion) == [6.8, 4.5, 9.1]
    assert "Bens of Jura" in result.pictures["hills_all_races"].to_svg()


def test_3_concludes_from_the_logs(run):
    result = run(3)
    for figure in ("That is -29.02", "= 0.8100", "= 0.8038", "F = 130.7", "brain of -60 g"):
        assert figure in result.text
    assert "coefficient -0.31, with p = 0.009" in result.text
    assert "19% lighter, with a 95% interval from 5% to 31%" in result.conclusion
    assert numbers(result.added)[-1] == close(-0.53845, abs=1e-4)


def test_3_shows_the_broken_model_with_the_rows(run):
    downloaded("brains")
    text = run(3, rows=True).text
    assert "27 are negative. The African elephant has a Cook's distance of 24," in text
    assert "Cook's distance is now 0.07" in text


def test_the_stored_sums_of_logs_are_those_of_the_rows():
    brains, formula = downloaded("brains"), "log(Brain) ~ log(Body) + log(Gestation) + log(Litter)"
    names = ("Brain", "Body", "Gestation", "Litter")
    logs = {f"log({name})": [math.log(value) for value in brains[name]] for name in names}
    stored, fresh = lm(formula, lecture_data.sums("log_brains")), SumsOfProducts.from_data(logs)
    assert dict(stored.coefficients) == close(dict(lm(formula, fresh).coefficients), 1e-10)
    assert stored.sse == close(lm(formula, brains).sse, 1e-10)


def test_4_gives_the_interval_and_does_not_accept_the_null(run):
    result = run(4)
    assert numbers(result.conclusion) == [6.7, 17.6, 0.91, -2.1, 2.3]
    assert "does not show them to be equal" in result.conclusion
    assert "early: b1 + b3 = -3.99" in result.text
    assert numbers(result.added)[-1] == 0.685


@pytest.mark.parametrize(
    "shared, equation, claims",
    [
        ("0", "1/8 X + 1/16 Z", ["is 2 times", "are uncorrelated"]),
        ("VE / 3", "7/60 X + 1/30 Z", ["is 3.5 times", "are correlated"]),
    ],
)
def test_5_with_and_without_a_shared_herd(run, shared, equation, claims):
    result = run(5, "shared = 0 ", f"shared = {shared} ")
    assert "set shared to VE / 3" in result.advice
    assert f"by hand: Y = {equation}" in result.text and f"linreg: Y = {equation}" in result.text
    assert all(claim in result.conclusion for claim in claims)


def test_6_each_method_by_hand_is_lm(run):
    result = run(6)
    for figure in ("6.6009", "8.5924", "16.3925"):
        assert result.text.count(figure) == 2
    assert result.names["b"] == close(list(result.names["separate"].coefficients.values()), 1e-9)
    assert "degrees of freedom" in result.added
    three = run(6, '[1, 2], "y": [3, 7]', '[1, 2, 3], "y": [3, 7, 8]')
    assert "2.5" in three.added and "degrees of freedom" not in three.added


@pytest.mark.parametrize("seed", [91, 1, 2, 3, 4, 5])
def test_7_names_the_criteria_that_found_the_genes(run, seed):
    result = run(7, "seed = 91", f"seed = {seed}")
    assert "we have 63" in result.text
    assert "r_squared btn + btn2 + dgat1 + lep2 + ghr8 + gh5 adjusted" in result.text
    table, found = result.names["table"], []
    truth = table.row("dgat1 + ghr8")
    if truth["adjusted_r_squared"] == max(table["adjusted_r_squared"]):
        found.append("adjusted_r_squared")
    found += [name for name in ("cp", "aic", "bic") if truth[name] == min(table[name])]
    assert f"true equation: {', '.join(found) or 'none'}." in result.conclusion
    if seed != 91:
        assert found == (["bic"] if seed in (1, 3) else ["adjusted_r_squared", "cp", "aic", "bic"])


@pytest.mark.parametrize("extra, total, claim", [(3, 1.6, "another question"), (0, -2, "the same")])
def test_8_the_right_model_for_each_story_finds_its_truth(run, extra, total, claim):
    result = run(8, "extra = 3", f"extra = {extra}")
    assert "Set extra to 0" in result.advice and claim in result.conclusion
    said = r"by (\S+), for the same scatter.*? from (\S+) to (\S+)\. With.*? from (\S+) to (\S+)\."
    factor, sigma, new_sigma, se, new_se = map(float, re.search(said, result.text).groups())
    assert extra or new_se < se / 2
    assert new_sigma < sigma and new_se == close(se * factor * new_sigma / sigma, abs=0.01)

    def holds(formula, story, truth):
        limits = confint(lm(formula, result.names[story])).row("dietB")
        return limits["lower"] < truth < limits["upper"]

    alone, adjusted = "growth ~ diet", "growth ~ diet + intake"
    assert holds(adjusted, "farm", -2) and not holds(alone, "farm", -2)
    assert holds(alone, "trial", total) and holds(adjusted, "trial", total) == (extra == 0)
    assert numbers(result.conclusion) == close([-2, -2, 1.6, total, total, -2], abs=0.6)
    for story in ("farm", "trial"):
        pairs = list(zip(result.names[story]["diet"], result.names[story]["intake"], strict=True))
        most_on_a = max(eaten for diet, eaten in pairs if diet == "A")
        on_b = [eaten for diet, eaten in pairs if diet == "B"]
        assert sum(eaten < most_on_a for eaten in on_b) > len(on_b) / 2  # the groups overlap


def test_9_collinearity_spoils_only_predictions_away_from_the_data(run):
    result = run(9)
    _, x, z = result.names["fit"].coefficients.values()
    assert x < -1 and z > 3 and x + z == close(2, abs=0.2)
    assert result.text.count("21755.1") == 2 and "z is aliased" in result.text
    assert '{"x": [1, 1], "z": [1, -1]}, "confidence"' in result.advice and result.added
    limits = predict(result.names["fit"], {"x": [1, 1], "z": [1, -1]}, "confidence")
    near, far = (limits["upper"][i] - limits["lower"][i] for i in range(2))
    assert near < 2 and far / near == close(200, 0.05)


@pytest.mark.parametrize("n", [21, 101])
def test_10_noise_fits_and_a_search_flatters_it(run, n):
    result = run(10, "draws = 21,", f"draws = {n},")
    names = result.names
    for p in (1, 2, 5, 10, 15, 19):
        assert sum(names["plain"][p]) / 400 == close(p / (n - 1), abs=0.025)
        assert abs(sum(names["adjusted"][p]) / 400) < 0.1
    # R-squared has a beta distribution, which gives the sd of its adjusted form.
    sd = math.sqrt(2 * 19 / ((n - 20) * (n + 1)))
    assert numbers(result.conclusion) == close([19 / (n - 1), sd], 0.15)
    assert names["before"] <= 10 and names["after"] >= 35
    assert f"did so in {names['after']}%" in result.conclusion


def test_11_the_estimates_vary_as_the_theory_says(run):
    result = run(11)
    mean, sd, _, _, _, _, simulated, theory, sigma2, by_n, by_df = numbers(result.text)[:11]
    assert [mean, sd, by_df] == close([6.8288, 1.1134, sigma2], 0.03) and by_n < 0.93 * sigma2
    assert simulated == close(theory, 0.1) and theory < 0
    true, mean, _, sd = re.search(r"Climb (-?\d\S*) (\S+) (\S+) (\S+)", result.added).groups()
    assert [float(true), float(mean), float(sd)] == close([0, 0, 1.11], abs=0.12)


def test_12_centring_saves_the_digits_that_a_float_held(run, monkeypatch):
    monkeypatch.setattr(lesson, "HERE", ROOT / "examples")
    result = run(12)
    assert result.names["wrong"] != close(0.02, 0.5) and result.names["mended"] == close(0.02, 1e-6)
    assert "Filip float 0.0 Filip decimal 14." in result.text
    uncentred = float(re.search(r"Longley float (\S+)", result.text)[1])
    assert result.names["digits"] > uncentred + 2
    huge = run(12, "10**8]", "10**8, 10**15]").names
    assert "10**15" in result.advice
    assert [value - 10**15 for value in huge["floats"]] == [0.125, 0.25, 0.25]
    assert float(huge["right"]) == 0.02 and huge["mended"] != close(0.02, 0.1)


def test_13_the_scoreboard_has_every_figure(run):
    result = run(13)
    assert "154 of 159 figures match as printed, and 5 differ" in result.conclusion
    assert all(figure["printed"] in result.text for figure in lecture_data.FIGURES)
    assert "MISS" not in result.text and numbers(result.added) == close([19.95, 20.05], abs=0.005)


def test_13_the_scoreboard_fails_on_a_miss(examples):
    script = "import lecture_data; lecture_data.FIGURES[1]['printed'] = '83.05875219'\n"
    script += "import runpy; runpy.run_path('13_scoreboard.py')"
    result = python("-c", script, cwd=examples)
    assert result.returncode == 1 and "153 of 159" in result.stdout


@pytest.mark.parametrize(
    "t_and_df, p, once_in",
    [
        ("fit.t_values[name], fit.df_residual", 0.000117111, "8,539"),
        ("2.048, 28", 0.05004, "20"),
        ("2.048, 3", 0.13302, "8"),
    ],
)
def test_14_the_slices_add_up_to_the_p_value(run, t_and_df, p, once_in):
    result = run(14, "t, df = fit.t_values[name], fit.df_residual", f"t, df = {t_and_df}")
    assert "2.048, 28" in result.advice and f"once in {once_in} studies" in result.conclusion
    assert 2 * result.names["one_tail"] == close(p, 0.003)


def test_15_hands_in_the_square_and_its_weakness(run):
    result = run(15)
    assert re.findall(r"PRESS (\d+) Time", result.text) == ["4440", "4414", "1773", "2910"]
    assert "beside the square it has p = 0.63" in result.text
    assert "the interaction has p = 0.45, and the square has p = 0.65" in result.text
    assert "so does the choice of a square over an interaction" in result.conclusion
    assert "from 1.87 to 1.27 (p = 0.018)" in result.text and "1659 against 1552" in result.text
    means = [float(mean) for mean in re.findall(r"mean residual (\S+)", result.text)]
    assert means[0] > means[1] > means[2] < 0 < means[3]
    assert max(map(abs, diagnostics(result.names["curved"])["studentized"])) < 2.5
    page = (lesson.HERE / "output" / "hill_races.html").read_text(encoding="utf-8")
    assert "I(Climb^2)" in page and "Distance:Climb" not in page
    assert "from 4440 to 1773" in result.conclusion and "from 4440 to 1773" in page
    assert "Black Hill -4.068" in result.added


@pytest.mark.parametrize("spread, R", [(3, 0.92), (0.3, 0.35)])
def test_16_the_design_changes_r_and_not_the_coverage(run, spread, R):
    result = run(16, "spread = 3", f"spread = {spread}")
    assert "Set spread to 0.3" in result.advice
    assert "Its square is 0.9536, and lm's R-squared is 0.9536" in result.text
    rows = [list(map(float, row)) for row in re.findall(r"(\S+) (\S+) (\d+\.\d)% ", result.text)]
    assert len(rows) == 3
    for mean, sd, held in rows:
        assert mean == close(2, abs=3 * sd / math.sqrt(1000)) and held == close(95, abs=2)
    assert rows[2][1] == close(3 / (spread * math.sqrt(20)), 0.07)
    assert numbers(result.conclusion)[-2:] == close([0.63, R], abs=0.03)


@pytest.mark.parametrize("n", [50, 200])
def test_17_a_remedy_mends_the_coverage_and_more_rows_do_not(run, n):
    result = run(17, "draws = 50,", f"draws = {n},")
    names = result.names
    assert "Set n to 200" in result.advice and result.conclusion.count("no remedy") == 2
    for remedy in ("squared", "robust", "weights"):
        for name, share in names[remedy].items():
            assert share == close(names["LEVELS"][name], abs=0.05 if "50" in name else 0.02)
    assert names["line"]["mean"] < 0.01 and names["plain"]["new 95%"] < 0.75
    # With a carry-over of r, the slope's variance is about (1 + r) / (1 - r) times the usual one.
    assert names["runs"]["slope"] == close(math.erf(1.96 / 3 / math.sqrt(2)), abs=0.05)
    assert names["tails"]["new 50%"] > 0.65 and names["tails"]["new 99%"] < 0.98
    few, right, many = "too few", "about right", "too many"
    curve, variance = [few, right], [few, right, right, few, right]
    verdicts = re.findall(r"% \((.*?)\)", result.conclusion)
    assert verdicts == [*curve, *variance, few, few, right, many, few]
    assert "Residuals against day" in result.pictures["broken_independence"].to_svg()

    x, y = names["x"][:n], names["study"](random.Random(1), names["unequal"])
    for by_hand, formula, options in [
        ({"square": True}, "y ~ I(x - 10) + I((x - 10)^2)", {}),
        ({"robust": True}, "y ~ I(x - 10)", {"robust": "HC3"}),
        ({"weights": [value**-4 for value in names["x"]]}, "y ~ I(x - 10)", {"weights": "1 / x^4"}),
    ]:
        fit, found = lm(formula, {"x": x, "y": y[:n]}, **options), names["estimates"](y, **by_hand)
        for target, name in zip(["mean", "slope"], fit.coefficients, strict=False):
            expected = [fit.coefficients[name], fit.standard_errors[name]]
            assert list(found[target]) == close(expected, 1e-6)


def test_17_finds_no_fault_where_there_is_none(run):
    conclusion = run(17, "carry_over = 0.25, 0.8", "carry_over = 0, 0").conclusion
    verdicts = re.findall(r"% \((.*?)\)", conclusion)
    assert verdicts[:2] == verdicts[7:9] == ["about right", "about right"]
