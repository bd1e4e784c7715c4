import csv
import io
import random

import pytest
from helpers import DATA, ROOT, parsed, refusal

from linreg import LinregError, lm, read_csv, summary

TABLES = {
    "hills": (ROOT / "linreg/data/hills.csv", "Time ~ Distance + Climb + hilo"),
    "airquality": (DATA / "r/airquality.csv", "Ozone ~ ."),
    "warpbreaks": (DATA / "r/warpbreaks.csv", "breaks ~ wool * tension"),
    "trees": (DATA / "r/trees.csv", "Volume ~ ."),
}


def saved(rows, delimiter=",", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter, **{"lineterminator": "\n", **options}).writerows(rows)
    return out.getvalue()


def commas(rows):
    return [rows[0], *([cell.replace(".", ",") for cell in row] for row in rows[1:])]


def numbered(rows, corner, start):
    return [corner + rows[0], *([i, *row] for i, row in enumerate(rows[1:], start))]


FORMS = {
    "semicolons": lambda r: saved(r, ";"),
    "decimal commas": lambda r: saved(commas(r), ";"),
    "quoted decimal commas": lambda r: saved(commas(r)),
    "tabs": lambda r: saved(r, "\t"),
    "tabs and decimal commas": lambda r: saved(commas(r), "\t"),
    "spaces": lambda r: saved(r, " "),
    "spaces and decimal commas": lambda r: saved(commas(r), " "),
    "aligned": lambda r: "\n".join("".join(f"{c:>20}" for c in row) for row in r),
    "sep line": lambda r: "sep=;\n" + saved(r, ";"),
    "mark and CRLF": lambda r: "\ufeff" + saved(r, lineterminator="\r\n"),
    "CR": lambda r: saved(r, lineterminator="\r"),
    "quoted": lambda r: saved(r, quoting=csv.QUOTE_ALL),
    "padded": lambda r: "\n".join(" , ".join(f'"{c}"' for c in row) for row in r),
    "title": lambda r: "Results, 1984, by site\n" + saved(r),
    "padded title": lambda r: saved([["Results"] + [""] * (len(r[0]) - 1), *r], ";"),
    "details": lambda r: "Exported,2024-01-05\nRows,35\nBy:,a script\n\n" + saved(r),
    "title over spaces": lambda r: "Some results, as saved\n\n" + saved(r, " "),
    "empty rows": lambda r: saved([[], r[0], [], *r[1:5], [""] * len(r[0]), *r[5:], [" "]]),
    "empty columns": lambda r: saved([*row, "", ""] for row in r),
    "empty first column": lambda r: saved(["", *row] for row in r),
    "trailing delimiter": lambda r: saved([r[0], *([*row, ""] for row in r[1:])]),
    "write.csv": lambda r: saved(numbered(r, [""], 1), quoting=csv.QUOTE_ALL),
    "write.table": lambda r: saved(numbered(r, [], 1), " ", quoting=csv.QUOTE_ALL),
    "write.table with commas": lambda r: saved(numbered(r, [], 1), quoting=csv.QUOTE_ALL),
    "write.csv2": lambda r: '"";' + saved(numbered(commas(r), [], 1), ";"),
    "comment": lambda r: "# made by a script\n# " + saved(r, "\t"),
    "notes beside": lambda r: saved([*row, "", "see" if i == 3 else ""] for i, row in enumerate(r)),
    "pandas": lambda r: saved(numbered(r, [""], 0)),
    "upper case": lambda r: saved([[name.upper() for name in r[0]], *r[1:]]),
    "blank for NA": lambda r: saved([c.replace("NA", "") for c in row] for row in r),
    "#N/A": lambda r: saved([c.replace("NA", "#N/A") for c in row] for row in r),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", TABLES)
def test_the_same_fit_however_it_was_saved(name, form):
    path, formula = TABLES[name]
    clean = lm(formula, read_csv(path))
    fit = lm(formula, parsed(FORMS[form](list(csv.reader(path.read_text().splitlines())))))
    assert (fit.n, fit.sse) == (clean.n, clean.sse)
    assert list(fit.coefficients.values()) == list(clean.coefficients.values())


ROWS = "a,1,2.5\nb,2,2\nc,3,7\nd,4,6\ne,6,9\n"
HEAD = "id,x,y\n"


@pytest.mark.parametrize(
    "text, words",
    [
        (HEAD + ROWS + "Total,16,26.5\n", ["Line 7", "total", "Delete"]),
        (HEAD + ROWS + "Average,3.2,5.3\n", ["Line 7", "average"]),
        (HEAD + ROWS + ",16,26.5\n", ["Line 7", "total"]),
        (HEAD + ROWS + "Yhteensä,16,26.5\n", ["Line 7", "total"]),
        (HEAD + "All sites,16,26.5\n" + ROWS, ["Line 2", "total"]),
        (HEAD + ROWS + "Subtotal,16,26.5\nf,1,1\ng,2,7\nh,3,3\nk,5,4\n", ["Line 7", "total"]),
        (",x,y\n" + ROWS + "Total,16,26.5\n", ["Line 7", "total"]),
        (HEAD + ROWS + ",16,26.5\nSource: a survey,,\n", ["Line 7", "total"]),
        (HEAD + ROWS + ",16,26.5\n,3.2,5.3\n", ["Line 7", "total"]),
        *(
            (HEAD + ROWS + f"{label},3.2,5.3\n", ["Line 7", "average"])
            for label in ("", "Overall", "Class average", "Mittelwert", "Median")
        ),
        ("x,y\ncm,kg\n1,2\n2,5\n3,5\n", ["Line 2", "units"]),
        ("Bird name,x,y\nname,g,mm\n" + ROWS, ["Line 2", "units"]),
        ("x,y\n2001,12,500\n2002,13,100\n2003,14,400\n", ["Line 2", "3 cells"]),
        (HEAD + 'a,1,2\n",2,3\n",3,5\nc,4,7\n', ["line 3", "quote"]),
        ("x,y\n$1.2M,1\n$1.2M,3\n$2M,4\n", ["Line 2", "currency"]),
        ("x,y\n0 days 02:00:00,1\n0 days 02:00:00,3\n1 days 00:00:00,4\n", ["Line 2", "time"]),
        (HEAD + "name,m,kg\n" + ROWS, ["Line 2", "units"]),
        ("x,y\n(m),(kg)\n1,2\n2,5\n3,5\n", ["Line 2", "units"]),
        (HEAD + ROWS + HEAD + ROWS, ["Line 7", "text among numbers"]),
        (HEAD + ROWS + "f,7\n", ["Line 7", "2 cells"]),
        (HEAD + "f,7,1,5\n" + ROWS, ["Line 2", "4 cells"]),
        ("x,x,y\n1,2,3\n", ["line 1", "Two columns", "Rename"]),
        (HEAD + ROWS + 'f,"1,234",3\n', ["Line 7", "1,234", "--decimal"]),
        ("x;y\n1,234;1\n987;2\n2,500;4\n", ["Line 2", "1,234", "--decimal"]),
        ("x;y\n1.234;1,5\n987;2\n2.500;4\n", ["Line 2", "1.234", "--decimal"]),
        ("x\ty\n1,234\t1\n987\t2\n2,500\t4\n", ["Line 2", "1,234", "--decimal"]),
        ("x,y\n$1.50,1\n$2,3\n$1.50,4\n", ["Line 2", "currency"]),
        ("x,y\n5%,1\n5%,3\n7 %,4\n", ["Line 2", "percent"]),
        ("x,y\n1.5 kg,1\n2.5 kg,3\n3.1 kg,4\n4 kg,4\n5 kg,1\n6 kg,2\n", ["Line 2", "1.5 kg"]),
        (HEAD + ROWS + "f,-Inf,1\n", ["Line 7", "infinite"]),
        *(
            (f'x,y\n"{date}",1\n"{date}",2\n"{date.replace("5", "6")}",4\n', ["Line 2", "date"])
            for date in ("2024-01-05", "1/5/24", "5.1.2024", "5-Jan-24", "Jan 5, 2024")
        ),
        ('x,y,z\n1,2,"a\n2,3,b\n3,5,c\n', ["line 2", "quote"]),
        ((HEAD + ROWS + "é,1,1\n").encode("cp1252"), ["Line 7", "--encoding"]),
        ((HEAD + ROWS).encode("utf-16"), ["--encoding"]),
        ((HEAD + ROWS).encode("utf-16-le"), ["--encoding"]),
        (b"PK\x03\x04\x14\x00", ["workbook", "CSV"]),
        ("1,2\n3,4\n5,7\n", ["Line 1", "header"]),
        ("x,y,note\n1,850,\n2,1,010,\n3,900,\n", ["Line 3", "4 cells"]),
        ("x,y,note\n1,1,850,\n2,1,010,\n3,1,900,\n", ["Line 2", "4 cells"]),
        ("x,y\n1,1.9,10\n2,2.6,12\n3,2.8,14\n", ["Line 2", "--row-names"]),
        ('x,y\n1,850\n2,"1,735"\n3,"2,081"\n4,"1,24"\n', ["Line 3", "--decimal"]),
        ('x,y\n"1,5",2.5\n"2,5",3.5\n"4,5",3.25\n', ["Line 2", "'1,5'"]),
        (HEAD + ROWS + "\nid,u,v\nk,1,2\n", ["Line 8", "second table"]),
        ("x y\n1.5,2\n2,5\n3,5\n", ["Line 1 is no header", "','"]),
        (HEAD + ROWS + "Min,1,2\nMax,6,9\n", ["Line 7", "line 8"]),
        (HEAD, ["no rows"]),
        ("\n \n", ["empty"]),
    ],
)
def test_a_message_names_the_cause_and_the_line(text, words):
    message = refusal(lambda: lm("y ~ x", parsed(text)))
    assert [word for word in words if word not in message] == []


@pytest.mark.parametrize(
    "text, options, x",
    [
        ('x\n"1,234"\n5\n', {"decimal": "."}, [1234, 5]),
        ("x;y\n1,234;1\n1.000;1\n", {"decimal": ","}, [1.234, 1000]),
        ("x;y\n1,234;1,5\n5;1\n", {}, [1.234, 5]),
        ("x;y\n1.234,5;1\n2.000;1\n", {}, [1234.5, 2000]),
        ('x,y\n"1,234,567",1\n"2,000",1\n', {}, [1234567, 2000]),
        ("x;y\n1 234,5;1\n\u22122;1\n", {}, [1234.5, -2]),
        ('"x"\n1,5\n2,5\n', {}, [1.5, 2.5]),
        ('"x"\n1,5\n2\n', {"decimal": ","}, [1.5, 2]),
        ('"x"\n"1" 1.5\n"2" 2\n', {}, [1.5, 2]),
        ('"x","y"\n"7",1,2\n"3",2,2\n', {}, [1, 2]),
        ("x\nlow dose\nhigh dose\n", {}, ["low dose", "high dose"]),
        ("id,x,y\na,0|0,1\nb,0|1,2\nc,1|1,4\n", {}, ["0|0", "0|1", "1|1"]),
        ("x,y\n2.5,1\n-999.0,2\n", {"missing": "-999"}, [2.5, None]),
        ("x:y\n1:2\n", {"delimiter": ":"}, [1]),
        ("a,b\n1,2\nx,y\n3,4\n", {"skip": 2}, [3]),
        ("x,y\n-999,1\nNA,1\n?,1\n2,1\n", {"missing": ["-999", "?"]}, [None, None, None, 2]),
        ("x,y\nNA,1\nEU,2\n,3\n", {"missing": ""}, ["NA", "EU", None]),
        ("x,y\nNone,1\nN/A,2\nNaN,3\nlow,4\n", {}, ["None", None, None, "low"]),
        ("x,y\né,1\n".encode("cp1252"), {"encoding": "cp1252"}, ["é"]),
        ("x,y\nTRUE,1\nFalse,2\n", {}, [True, False]),
        ('x,y\n"two\nlines",1\n"a ""b""",2\n', {}, ["two\nlines", 'a "b"']),
        ("x,g,h\nNaN,A,L\n30,A,L\n31,B,M\n", {}, [None, 30, 31]),
        ("Author,our lab\nx,y\n1,2\n3,4\n", {}, [1, 3]),
        ("x,2019,2020\nSpain,1,2\nPeru,3,4\n", {}, ["Spain", "Peru"]),
        ('"x"\n"1" "a \\"b\\" c, d"\n"2" "e, f"\n', {}, ['a "b" c, d', "e, f"]),
        ("x,y\nT,1\nF,2\n", {}, [True, False]),
        ('"";"x"\n"1";2,259\n"2";2,247\n', {}, [2.259, 2.247]),
        ('"x"\n"a" "u v"\n"b" "w"\n', {}, ["u v", "w"]),
        ('"x" "1940"\n"a" 1 2\n"b" 3 4\n', {}, [1, 3]),
        ('"x","y"\n"1","a \\"b\\" c",2\n"2","d",3\n', {}, ['a "b" c', "d"]),
        ('x,y\n"C:\\",1\n"a\n\\",2\n', {}, ["C:\\", "a\n\\"]),
        ("     x    y\n0  1.9  3.5\n1  2.6  4.5\n", {}, [1.9, 2.6]),
        ("x,y\na,1,2\nb,3,4\n", {"row_names": True}, [1, 3]),
        ("x,y\n1,2,3\n4,5,6\n", {"row_names": False}, [1, 4]),
        ("1,2\n3,4\n", {"names": ["y", "x"]}, [2, 4]),
        ("x,y\n0,1\n0,2\n0,2\n1-2,3\n3-5,4\n", {}, ["0", "0", "0", "1-2", "3-5"]),
        ("x\n1760000000000000001\n", {}, [1760000000000000001]),
    ],
)
def test_values(text, options, x):
    assert parsed(text, **options)["x"] == x


def test_problems_in_other_columns_stop_nothing():
    junk = ["$1,?,2024-01-05,inf", "5%,1,?,1e999999"] * 3
    rows = zip(ROWS.splitlines(), junk, strict=False)
    table = parsed("id,x,y,a,a,b,c\n" + "\n".join(map(",".join, rows)))
    assert lm("y ~ x", table).coefficients == lm("y ~ x", parsed(HEAD + ROWS)).coefficients


def test_real_rows_are_not_taken_for_totals():
    rows = "Total,1,2\nAverage,2,4\nGood,3,4\nAverage,1,3\nTotal Raisin,5,9\nAverage,3,1\n"
    assert lm("y ~ x", parsed(HEAD + rows)).n == 6
    assert lm("y ~ x", parsed("x,y\n" + "".join(f"{2**k},{3 * 2**k}\n" for k in range(14)))).n == 14
    assert lm("y ~ x", parsed(HEAD + ROWS + "Total,16,26.5"), subset="id != 'Total'").n == 5


def test_a_chance_sum_or_a_name_is_not_a_total():
    assert lm("y ~ x", parsed("x,y\n1,2\n2,5\n3,1\n4,3\n10,4\n")).n == 5
    assert lm("y ~ x", parsed(HEAD + ROWS + "SD,5,8\n")).n == 6  # South Dakota
    assert lm("y ~ x", parsed(HEAD + ROWS + "Max,5,9\n")).n == 6
    assert lm("y ~ x", parsed(HEAD + ROWS + "Mean Streets,2,5.3\n")).n == 6


def test_a_code_for_missing_does_not_hide_a_total():
    table = parsed("x,y\n1,1203\n2,-999.0\n3,2517\n4,3311\n5,1800\n6,8831\n", missing=-999)
    assert "Line 7 looks like a total" in refusal(lm, "y ~ x", table)


def test_a_total_is_found_in_a_long_file():
    rows = [(f"n{i}", 50 + i % 7, 20 + i % 11) for i in range(40_000)]
    rows.insert(777, ("Country", sum(row[1] for row in rows), 25))
    assert "Line 779 " in refusal(lm, "y ~ x", parsed(HEAD + saved(rows)))


def test_what_was_skipped_reaches_the_fit():
    fit = lm("y ~ x", parsed("My trial\n\nx,y,\n1,2,\n2,5,check\n3,5,\n"))
    assert "'My trial'" in fit.notes[0] and "column 3" in fit.notes[1]


def test_descriptions_do_not_move_the_header():
    assert parsed("x,y\nCups of tea,Hours of sleep\n1,2\n2,5\n").columns == ["x", "y"]


@pytest.mark.parametrize(
    "options, word",
    [
        ({"header": None}, "True or False"),
        ({"names": "a,a"}, "of its own"),
        ({"names": "a,b,c", "skip": 1}, "3 names"),
        ({"sep": ";"}, "delimiter="),
    ],
)
def test_options_that_do_not_fit(options, word):
    assert word in refusal(parsed, "x,y\n1,2\n3,4\n", **options)


def test_labels_are_not_taken_for_dates_or_averages():
    text = "x,r,y\n" + "Market 1,Good,1\nDecile 1,Poor,2\n" * 3 + "Market 1,Average,9\n"
    assert lm("y ~ x", parsed(text)).n == 7


def test_names_match_across_unicode_forms_only_when_one_fits():
    assert lm("y ~ \u00e9", parsed("id,e\u0301,y\n" + ROWS)).n == 5
    assert "'Ab', 'AB'" in refusal(lm, "y ~ ab", parsed("Ab,AB,y\n" + ROWS))


def test_line_numbers_stay_right_in_a_long_file():
    lines = [f"n{i},{i},{i % 7}" for i in range(12000)]
    lines[5000], lines[9000], lines[11000] = "", '"a\nb",1,2', "z,oops,1"
    for end in ("\n", "\r\n", "\r"):
        text = HEAD + end.join(lines)
        assert "Line 11003:" in refusal(lm, "y ~ x", parsed(text))
        assert "Line 11003 " in refusal(parsed, text.replace("oops", "é").encode("cp1252"))


def test_paths(tmp_path):
    assert "No such file" in refusal(read_csv, tmp_path / "absent.csv")
    with open(tmp_path / "huge.csv", "wb") as file:
        file.truncate(10**9 + 1)  # sparse, so it takes no room
    assert "1 GB" in refusal(read_csv, tmp_path / "huge.csv")


def fuzz_files(seed, count):
    """How many damaged files still fit. Any exception but LinregError escapes."""
    rng, fitted = random.Random(seed), 0
    pieces = [
        *',,;;\t "\n\n\r.-e$%#\0é²٣',
        "NA",
        "sep=",
        "1,5",
        "1.234",
        "1e400",
        "Total",
        "9" * 400,
        "",
    ]
    for _ in range(count):
        text = list((HEAD + ROWS).replace(",", rng.choice(",,;\t ")))[
            : rng.choice([99] * 9 + [9, 0])
        ]
        for _ in range(rng.choice([1, 1, 1, 2, 4, 30])):
            at = rng.randrange(len(text) + 1)
            text[at : at + rng.randrange(3)] = [rng.choice(pieces)]
        options = rng.choice([{}, {}, {}, {"skip": 1}, {"decimal": ","}, {"delimiter": "space"}])
        try:
            table = parsed("".join(text), **options)
            str(table)
            fitted += bool(str(summary(lm(rng.choice(["y ~ x", "y ~ .", "y ~ factor(x)"]), table))))
        except LinregError:
            pass
    return fitted


def test_fuzz():
    assert fuzz_files(seed=0, count=1500) > 100


@pytest.mark.parametrize("text", ["x,y,\n1,1,476\n2,2,676\n", "x,y,\n1,476,\n2,1,676\n3,5,\n"])
def test_thousands_that_spill_into_a_spare_column(text):
    assert "76 may be one number" in refusal(parsed, text)
    assert parsed(text.replace("x,y,", "x,y,z")).columns == ["x", "y", "z"]
