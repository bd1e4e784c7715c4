"""A result keeps to the rows and the model that it names."""

import random

import pytest
from helpers import close, parsed, random_data, refusal

from linreg import (
    Table,
    all_subsets,
    anova,
    datasets,
    drop1,
    exercise,
    lm,
    model_matrix,
    predict,
    sort_by,
    standardized_coefficients,
    step,
    subset,
    transform,
    update,
)

D = random_data(3, n=36)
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
    assert without_z.n == 10 and "kept to 8 rows" in without_z.notes[-1]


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
    data = D | {"k": [label, "ab", "c"] * 12, "t": [10**18 + 11 * w for w in D["w"]]}
    fit = lm(f"y ~ I(k == '{label}') + I(t - 1000000000000000007)", data)
    assert update(fit).coefficients == update(fit, ". ~ .").coefficients == fit.coefficients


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
    table = all_subsets(lm(f"y ~ {terms}", D))
    fits = [lm(f"y ~ {name}", D) for name in table.row_names]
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


def test_drop1_says_when_a_row_is_not_a_formula_of_its_own():
    assert "row for g only" in drop1(lm("y ~ 0 + g + h", D)).notes[-1]
    assert not any("only takes" in note for note in drop1(lm("y ~ g + h", D)).notes)


@pytest.mark.parametrize("search", [step, all_subsets])
def test_a_search_needs_candidates(search):
    assert "largest model" in refusal(search, lm("y ~ 1", D))


@pytest.mark.parametrize(
    "terms, scaled",
    [
        ("x * z", "scale(x) * scale(z)"),
        ("x + x:z", "I(x / sd(x)) + I(x / sd(x)):scale(z)"),
        ("x:z", "I(x / sd(x)):I(z / sd(z))"),
    ],
)
def test_standardizing_does_not_change_the_model(terms, scaled):
    fit, by_hand = lm(f"y ~ {terms}", D), lm(f"scale(y) ~ {scaled}", D)
    result = standardized_coefficients(fit)
    assert by_hand.r_squared == close(fit.r_squared)
    assert list(result.values()) == close(list(by_hand.coefficients.values())[1:])
    assert bool(result.notes) == (terms != "x * z")


def test_standardizing_adds_no_intercept():
    by_hand = lm("I(y / sd(y)) ~ 0 + I(x / sd(x)) * I(z / sd(z))", D)
    result = standardized_coefficients(lm("y ~ 0 + x * z", D))
    assert list(result.values()) == close(list(by_hand.coefficients.values()))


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


def test_the_same_rows_in_another_order_are_not_another_response():
    tiny = datasets.tiny()
    assert "order" in refusal(anova, lm("y ~ x", tiny), lm("y ~ x + z", sort_by(tiny, "z")))


def test_one_value_can_be_held_while_another_varies():
    fit = lm("y ~ x + z", datasets.tiny())
    for z in (2, [2]):
        assert predict(fit, {"x": [1, 2, 3], "z": z})["fit"] == [9, 11, 13]
    assert "Make them equal" in refusal(predict, fit, {"x": [1, 2, 3], "z": [1, 2]})


def test_a_fraction_of_thousands_of_digits_can_be_printed():
    press = lm("y ~ x + z + I(z^2)", random_data(1, n=60), arithmetic="fraction").press
    assert len(str(press)) > 8600 and repr(press).startswith("Fraction(")
