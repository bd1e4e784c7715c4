"""A refit keeps to the rows and the model that it names."""

import copy
import random

import pytest
from helpers import EIGHT_ROWS, RANDOM_3, RANDOM_6, close, parsed, random_data, refusal
from lecture_data import sums

from linreg import (
    Table,
    datasets,
    exercise,
    lm,
    model_matrix,
    sort_by,
    step,
    subset,
    transform,
    update,
)

GAPPY = {
    "x": range(1, 11),
    "z": [None, None, 1, 2, 2, 1, 1, 2, 2, 1],
    "y": [9, 0, 3.1, 4.1, 4.9, 5.9, 7.1, 8.1, 8.9, 9.9],
}
TERMS = ["x", "z", "w", "g", "x:h", "scale(z)", "poly(w, 2)", "I(x - mean(x))", "I(z > median(z))"]


@pytest.mark.parametrize("seed", range(40))
def test_any_chain_gives_lm_of_the_printed_formula_on_the_named_rows(seed):
    rng = random.Random(seed)
    data = random_data(seed, n=60)
    for name in "zw":
        for row in rng.sample(range(60), 4):
            data[name][row] = None
    table = Table(data)
    for _ in range(rng.randrange(4)):
        table = rng.choice(
            [
                lambda t: subset(t, f"x > {rng.choice([1.5, 2])}"),
                lambda t: sort_by(t, rng.choice("xgw"), descending=rng.random() < 0.5),
                lambda t: transform(t, label="factor(y)"),
            ]
        )(table)

    # What each call should do to the rows is followed here, by their names in the first table.
    condition = rng.choice([None, "x < 8.5"])
    fit = lm(f"y ~ {' + '.join(rng.sample(TERMS, 3))}", table, subset=condition)
    omitted, searched = [], set()
    for _ in range(4):
        match rng.choice(["omit", "step", "add", "sort"]):
            case "omit":
                omitted.append(rng.choice(model_matrix(fit).row_names))
                fit = update(fit, omit=omitted[-1])
            case "step" if fit.df_model:
                searched |= {name for name in "zw" if name in fit.formula}
                fit = step(fit, rng.choice(["both", "forward", "backward"]))
            case "add":
                fit = update(fit, f". ~ . + {rng.choice(TERMS)}")
            case "sort":
                table = sort_by(transform(table, tag="factor(y)"), "y")
                fit = update(fit, data=table)

    needed = searched | {name for name in "zw" if name in fit.formula}
    seen = [int(name) - 1 for name in table.row_names if name not in omitted]
    used = [i for i in seen if all(data[name][i] is not None for name in needed)]
    used = [i for i in used if condition is None or data["x"][i] < 8.5]
    assert model_matrix(fit).row_names == [str(i + 1) for i in used]

    # scale and its kin learn from every row that is not omitted.
    columns = {name: [values[i] for i in seen] for name, values in data.items()}
    again = lm(fit.formula, columns | {"used": [i in used for i in seen]}, subset="used")
    assert fit.coefficients == close(again.coefficients, rel=1e-9, abs=1e-9)


def test_update_keeps_to_the_rows_of_a_search():
    best = step(lm("y ~ x + z", GAPPY))
    assert (best.formula, best.n, update(best, omit=10).n) == ("y ~ x", 8, 7)
    assert update(best, ". ~ . + I(x^2)").n == step(update(best)).n == 8
    assert update(best, data=transform(GAPPY, w="x^2")).n == 8
    without_z = update(best, data={"x": GAPPY["x"], "y": GAPPY["y"]})
    assert without_z.n == 10 and "kept to 8 rows" in without_z.notes[0]


def test_omit_adds_rows_and_an_empty_list_brings_them_back():
    hills = datasets.hills()
    fit = lm("Time ~ Distance", hills, omit="Bens of Jura")
    assert update(fit, omit="Lairig Ghru").n == 33
    assert update(fit, omit="Bens of Jura").n == 34
    assert update(fit, omit=[]).n == update(fit, omit=None).n == 35
    assert update(fit, data=subset(hills, "Time < 100")).n == 31
    assert "omit=[]" in refusal(update, fit, data={"Time": [1, 2, 4], "Distance": [1, 2, 3]})


def test_transform_keeps_the_rows_names():
    data = {"run": [8, 7, 6, 5, 4, 3, 2, 1], "x": range(8), "y": [1, 99, 3, 4, 5, 6, 7.5, 8]}
    fit = lm("y ~ x", data, omit=2)
    assert update(fit, data=transform(data, run="factor(run)")).sse == fit.sse
    assert transform(datasets.hills(), Race="Time").row_names == datasets.hills().row_names


def test_a_fit_names_its_rows_as_the_table_prints_them():
    table = datasets.tiny()
    assert table.row_names[0] == "1"
    table["name"] = list("abcde")
    assert model_matrix(lm("y ~ x", table)).row_names == table.row_names


def test_update_says_how_to_use_a_later_column():
    table = parsed("x,y\n1,2\n2,3\n3,7\n4,8\n")
    fit = lm("y ~ x", table)
    table["x2"] = [1, 0, 0, 1]
    message = refusal(update, fit, ". ~ . + x2")
    assert "data=" in message and "header" not in message
    assert update(fit, ". ~ . + x2", data=table).rank == 3


@pytest.mark.parametrize("label", ["a  b", 'say "b"'])
def test_a_formula_is_written_out_with_its_text_and_numbers_whole(label):
    data = RANDOM_3 | {"k": [label, "ab", "c"] * 12, "t": [10**18 + 11 * w for w in RANDOM_3["w"]]}
    fit = lm(f"y ~ I(k == '{label}') + I(t - 1000000000000000007)", data)
    assert update(fit).coefficients == update(fit, ". ~ .").coefficients == fit.coefficients


@pytest.mark.parametrize(
    "formula",
    ["Time ~ Distance", "Time ~ scale(Distance)", "scale(Time) ~ 0 + poly(Climb, 2) * hilo"],
)
def test_an_exercise_gives_data_that_repeats_its_fit(formula):
    fit = lm(formula, datasets.hills(), subset="Time < 100")
    sheet = exercise(fit)
    again = lm(sheet.formula, sheet.data)
    assert list(again.coefficients.values()) == close(list(fit.coefficients.values()))
    assert (sheet.formula == formula) == (formula == "Time ~ Distance")


@pytest.mark.parametrize(
    "old, change, new",
    [
        ("y ~ x * z", ". ~ . - x:z", "y ~ x + z"),
        ("y ~ x + z", "~ .^2 + g", "y ~ x + z + g + x:z"),
        ("y ~ 0 + x", ". ~ . + (z > 1)", "y ~ 0 + x + (z > 1)"),
        ("y ~ 0 + x", ". ~ . + 1", "y ~ x"),
        ("y ~ 1", "sqrt(.) ~ . + X", "sqrt(y) ~ x"),
        ("y + w ~ x", "I(2 * .) ~ .", "I(2 * (y + w)) ~ x"),
        ("y ~ .", ". ~ . - w - g - h", "y ~ x + z"),
        ("y ~ x", "z ~ w", "z ~ w"),
    ],
)
def test_update(old, change, new):
    fit = update(lm(old, RANDOM_6), change)
    assert (fit.formula, fit.coefficients) == (new, lm(new, RANDOM_6).coefficients)


def test_update_keeps_the_options_and_the_data_as_they_were():
    data = copy.deepcopy(RANDOM_6)
    fit = lm("y ~ x", data, subset="x > 2", omit=[5], arithmetic="fraction")
    data["z"].reverse()
    same = lm("y ~ x + z", RANDOM_6, subset="x > 2", omit=[5], arithmetic="fraction")
    assert update(fit, ". ~ . + z").coefficients == same.coefficients
    assert update(fit, subset=None, omit=None).n == 40
    assert "changed nothing" in update(fit, ". ~ . - z").notes[-1]
    assert "weight" in refusal(update, fit, weights=[1])
    assert update(lm("Brain ~ .", sums("brains")), ". ~ . - Gestation").rank == 3


def rows_of(data, rows):
    return {name: [values[i] for i in rows] for name, values in data.items()}


@pytest.mark.parametrize("omit", [3, 8])
@pytest.mark.parametrize(
    "rows", [[0, 1, 3, 4, 5, 6, 7], [7, 6, 5, 4, 3, 2, 1, 0]], ids=["deleted", "reversed"]
)
def test_a_number_or_a_position_is_not_carried_over_to_other_rows(omit, rows):
    other = rows_of(EIGHT_ROWS, rows)
    fit = lm("y ~ x", EIGHT_ROWS, omit=omit)
    assert "omit=[]" in refusal(update, fit, data=other)
    assert update(fit, data=other, omit=[]).n == len(rows)
    fit = lm("y ~ x", EIGHT_ROWS, subset=f"-{omit}")
    assert "subset=None" in refusal(update, fit, data=other)
    assert update(fit, data=other, subset=None).n == len(rows)


def test_rows_that_moved_within_their_groups_are_other_rows():
    data = {"g": [*"aaabbb"], "h": [*"uuuvvv"], "y": [1, 50, 3, 4, 5, 7]}
    moved = rows_of(data, [0, 2, 1, 3, 4, 5])
    assert "omit=[]" in refusal(update, lm("y ~ g", data, omit=2), data=moved)


@pytest.mark.parametrize(
    "same",
    [
        copy.deepcopy(EIGHT_ROWS) | {"new": range(8)},
        transform(EIGHT_ROWS, w="log(w)"),
        sort_by(EIGHT_ROWS, "y"),
        subset(EIGHT_ROWS, "-3"),
        rows_of(EIGHT_ROWS, [*range(8), 0]) | {"x": [*EIGHT_ROWS["x"], None]},
    ],
    ids=["added", "replaced", "sorted", "gone already", "longer"],
)
def test_a_numbered_row_stays_omitted_from_the_same_rows(same):
    fit = lm("y ~ x", EIGHT_ROWS, omit=3)
    assert update(fit, data=same).coefficients == fit.coefficients
