"""A column or an expression means the same everywhere."""

import datetime

import pytest
from helpers import FIVE_ROWS, close, parsed, refusal

from linreg import (
    SumsOfProducts,
    boxplot,
    cor,
    explain,
    hist,
    lm,
    model_matrix,
    pairs,
    partial_regression,
    plot,
    sort_by,
    subset,
    summary,
    transform,
)

WEATHER = FIVE_ROWS | {"rain mm": [3, 1, 2, 8, 5], "ok": [True, False, True, True, False]}
SHOPS = "shop,x,y\nA,11.5,20\nB,12.25,31\nC,14,45\nD,19.5,52\n"
TOOLS = {
    "sort_by": lambda table, text: sort_by(table, text).row_names,
    "transform": lambda table, text: transform(table, new=text)["new"],
    "cor": lambda table, text: cor(table, ["y", text]).to_dict(),
    "hist": lambda table, text: hist(table, text).to_svg(),
    "pairs": lambda table, text: pairs(table, ["y", text]).to_svg(),
    "by": lambda table, text: plot("y ~ x", table, by=text).to_svg(),
    "about": lambda table, text: plot(lm("y ~ x", table), "residuals", about=text).to_svg(),
}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize(
    "plain, other",
    [
        ("rain mm", "Rain MM"),
        ("rain mm", "`RAIN mm`"),
        ("!ok", "! OK"),
        ("ok & x > 1", "OK&X>1"),
        ("x %in% c(1, 4)", "X %in% c(1,4)"),
    ],
)
def test_every_tool_takes_the_same_spellings(tool, plain, other):
    assert TOOLS[tool](WEATHER, other) == TOOLS[tool](WEATHER, plain)
    assert "no column named 'snow mm'" in refusal(TOOLS[tool], WEATHER, "snow mm")


def test_a_coefficient_is_found_as_its_column_is():
    fit = lm("y ~ `rain mm` + log(x)", WEATHER)
    assert partial_regression(fit, "Rain MM").partial == fit.coefficients["`rain mm`"]
    assert partial_regression(fit, "log( X )").partial == fit.coefficients["log(x)"]
    assert plot(fit, "lines", about="X").to_svg() == plot(fit, "lines", about="x").to_svg()
    assert "number of rows" in str(
        explain(lm("y ~ N", {"N": FIVE_ROWS["x"], "y": FIVE_ROWS["y"]}), "n")
    )


@pytest.mark.parametrize(
    "draw",
    [
        lambda table: plot("y ~ x", table),
        lambda table: plot("y ~ x", sort_by(table, "x", descending=True)),
        lambda table: boxplot("y ~ 1", table),
        lambda table: hist(table, "log(x)"),
        lambda table: hist(transform(table, x="log(x)", y="log(y)", shop="1"), "x"),
        pairs,
        cor,
        lambda table: SumsOfProducts.from_data(table[["x", "y"]]),
    ],
)
def test_a_totals_row_is_not_drawn_as_data(draw):
    table = parsed(SHOPS + "Total,57.25,148\n")
    assert 'subset(table, "-c(' in refusal(draw, table)
    assert repr(draw(subset(table, "-c(5)"))) == repr(draw(parsed(SHOPS)))


@pytest.mark.parametrize("term", ["scale(x)", "poly(x, 2)", "I(x - median(x))", "cut(x, 2)"])
def test_nothing_is_learned_from_a_totals_row(term):
    table, clean = parsed(SHOPS + "Total,57.25,148\n"), lm(f"y ~ {term}", parsed(SHOPS))
    assert lm(f"y ~ {term}", table, subset="-5").coefficients == close(clean.coefficients)


@pytest.mark.parametrize(
    "values",
    [
        [0, 500, 1500, 3000, 5000],
        [1000, 2000, 3000, 6000],
        [1110, 2220, 3330, 6660],
        [1e12, 2e12, 3e12, 6e12],
        [1e-5, 2e-5, 3e-5, 6e-5],
    ],
)
def test_round_numbers_that_happen_to_add_up_are_data(values):
    table = parsed("x,y\n" + "".join(f"{x},{k % 3}.5\n" for k, x in enumerate(values)))
    result = transform(table, m="mean(x)")
    assert result["m"][0] == close(sum(values) / len(values)) and result.notes == []
    assert lm("y ~ x", table).n == len(values)


def test_one_sum_of_four_digits_is_a_total():
    assert "Line 5 " in refusal(lm, "y ~ x", parsed("x,y\n1000,1\n2000,4\n3001,2\n6001,3\n"))


LEARNERS = {
    "subset": lambda table: subset(table, "x > mean(x)").notes,
    "transform": lambda table: transform(table, a="scale(x)", b="scale(x)").notes,
    "sort_by": lambda table: sort_by(table, "abs(x - median(x))").notes,
    "cor": lambda table: cor(table, ["y", "x / sd(x)"]).notes,
    "poly": lambda table: lm("y ~ poly(x, 2)", table).notes,
    "cut": lambda table: lm("y ~ cut(x, 2)", table).notes,
    "response": lambda table: lm("scale(x) ~ y", table).notes,
    "weights": lambda table: lm("y ~ x", table, weights="x / mean(x)").notes,
    "lm's subset": lambda table: lm("y ~ x", table, subset="x < 2 * mean(x)").notes,
    "plot": lambda table: plot("y ~ scale(x)", table).charts[0].notes,
    "boxplot": lambda table: boxplot("y ~ cut(x, 2)", table).charts[0].notes,
    "hist": lambda table: hist(table, "y / mean(x)").charts[0].notes,
    "pairs": lambda table: pairs(table, ["y", "y / mean(x)"]).charts[0].notes,
}


@pytest.mark.parametrize("notes_of", LEARNERS.values(), ids=LEARNERS)
def test_a_totals_row_that_is_left_out_of_a_calculation_has_one_note(notes_of):
    notes = notes_of(parsed(SHOPS + "Total,57.25,\n"))
    assert sum("line 6" in note and "keep_totals=True" in note for note in notes) == 1
    assert "totals" not in " ".join(notes_of(parsed(SHOPS)))


def test_there_is_no_note_if_the_totals_row_could_change_nothing():
    table = parsed(SHOPS + "Total,57.25,148\n")
    assert transform(table, a="cut(x, c(0, 13, 99))", b="log(x)").notes == []
    assert lm("y ~ scale(x)", table, omit="Total").notes == ["Omitted 1 row: 'Total'."]
    assert subset(table, "x > mean(x)").notes and table.notes == []


def test_a_summary_leaves_a_totals_row_out():
    text = str(summary(parsed(SHOPS + "Total,57.25,148\n")))
    assert text.startswith(str(summary(parsed(SHOPS)))) and "line 6" in text


@pytest.mark.parametrize(
    "x, base, power", [(1000, 10, 3), (125, 5, 3), (0.001, 10, -3), (243, 3, 5)]
)
def test_a_log_with_a_base_is_exact_at_its_powers(x, base, power):
    assert transform({"x": [x]}, z=f"log(x, {base})")["z"] == [power]
    assert transform({"x": [x * 1.5]}, z=f"{base}^log(x, {base})")["z"] == close([x * 1.5])


@pytest.mark.parametrize(
    "dates",
    [
        ["2020-01-03", "2020-01-02", None, "2019-12-31"],
        ["2020-01-02T00:30-05:00", "2020-01-02 01:00Z", None, "2020-01-01 00:00:00"],
        [datetime.date(2020, 1, 3), datetime.date(2020, 1, 2), None, datetime.date(2020, 1, 1)],
    ],
)
def test_dates_can_be_sorted_and_compared(dates):
    text = "".join(f"{date or ''},{y}\n" for date, y in zip(dates, [2, 3, 4, 5], strict=True))
    for table in ({"date": dates, "y": [2, 3, 4, 5]}, parsed("date,y\n" + text)):
        assert sort_by(table, "date")["y"] == [5, 3, 2, 4]
        assert subset(table, "date > '2020-01-01'")["y"] == [2, 3]
        assert subset(table, "'2020-01-02' > date")["y"] == [5]
        assert "is a date" in refusal(lm, "y ~ date", table)


def test_other_dates_are_not_put_in_order_as_text():
    table = parsed("date,y\n13/10/2014,1\n02/11/2014,2\n")
    assert "is a date" in refusal(sort_by, table, "date")
    assert "2020-01-31" in refusal(subset, table, "date > '01/11/2014'")
    assert "ine 3" in refusal(sort_by, parsed("date,y\n2014-10-13,1\n2/11/2014,2\n"), "date")


@pytest.mark.parametrize("mark", [".", "?", "-", "#NULL!", "#DIV/0!"])
def test_a_mark_for_missing_is_not_a_level(mark):
    text = f"y,shift\n61,day\n70,night\n48,{mark}\n66,day\n75,night\n90,{mark}\n58,day\n"
    table = parsed(text)
    for formula in ("y ~ shift", "y ~ relevel(shift, ref = 'night')", "y ~ I(shift == 'day')"):
        assert "Line 4" in refusal(lm, formula, table) and "missing=" in refusal(lm, formula, table)
    assert "missing=" in refusal(boxplot, "y ~ shift", table)
    assert lm("y ~ shift", parsed(text, missing=mark)).n == 5
    assert lm("y ~ shift", table, subset=f"shift != '{mark}'").n == 5
    assert lm("y ~ factor(shift)", table).rank == 3


def test_plus_and_minus_are_labels():
    assert lm("y ~ g", FIVE_ROWS | {"g": ["+", "-", "-", "+", "++"]}).rank == 3


def test_advice_for_the_command_line_has_double_quotes():
    assert '--omit "All shops"' in refusal(lm, "y ~ x", parsed(SHOPS + "All shops,57.25,148\n"))


@pytest.mark.parametrize(
    "expression, values",
    [
        ("-x^2", [-1, -4, -16]),
        ("2^x^2 / 2", [1, 8, 32768]),
        ("x + 0 * 1e-300 / (x + 1e-150)", [1, 2, 4]),
        ("x^-1", [1, 0.5, 0.25]),
        ("8 / x / 2 - 1 - 1", [2, 0, -1]),
        ("log2(x) + log(x, 2) + log10(100)", [2, 4, 6]),
        ("sqrt(abs(-x * x))", [1, 2, 4]),
        ("exp(log1p(x)) + sin(pi / 2) + cos(0)", [4, 5, 7]),
        ("(x > 1) + (x * 0.1 + 0.2 == 0.3) * 5", [5, 1, 1]),
    ],
)
def test_arithmetic(expression, values):
    fit = lm(f"y ~ I({expression})", {"x": [1, 2, 4], "y": [1, 3, 2]})
    assert model_matrix(fit)[fit.names[1]] == close(values)
