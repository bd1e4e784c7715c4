"""Saved text is no formula in a spreadsheet, and it comes back as it was."""

import csv
import io
import random

import pytest
from helpers import parsed

from linreg import Table, read_csv

FORMULAS = ["=1+1", "-2+A3", "+A1", "@SUM(A1)", "-", "=SUM(1,2)", '="a"&"b"', "=1;2", "=1\n+2"]
FORMULAS += ["a;=4+4;", "a\t@b", "a\n-b", 'a;"=1"', "a; =1", "-1;=2", "a;-1\t+b", "=1;'=2"]
OTHERS = ["plain", "'tis", "'=1+1", "''=1+1", "'", "a\" ,'=1 ,b", "a\n'=1 \nb", "-5 to 0"]
OTHERS += ["# rooms", "#", "#a", "a;'=1", "sep=;", "Unnamed: 0", "C:\\", "Source", "title:"]
SAVED_BY_2_0_0 = """\
"","'=g","-y"
"=a","'=1+1",-1
"'+b","'tis",2
"c","=1+1",3
"d","'tis ",4
"e","'-2,"" ,'+A1 ,",5
"f"," '@x",6.5
"""
SAVED_BY_3_0_0 = """\
"",'=g ,'-y 
'=a ,'+ ,-1
"'+b","'=SUM(1,2)" ,2
"c","'=1+1",3
"d","a;=4+4;",4
"e","'=1
+2" ,5
"""  # noqa: W291


def formulas_in(text):
    """The cells that a spreadsheet could work out, if it splits at commas, semicolons or tabs."""
    found = []
    for delimiter in ",;\t":
        file, is_comma = io.StringIO(text, newline=""), delimiter == ","
        cells = [c for row in csv.reader(file, delimiter=delimiter, strict=is_comma) for c in row]
        found += [c for c in cells if c.lstrip().startswith(tuple("=+-@"))]
        found += [c for c in cells if is_comma and c.startswith(("\t", "\r"))]
    return found


@pytest.mark.parametrize("text", FORMULAS + OTHERS)
def test_a_label_a_column_name_and_a_row_name(text):
    table = Table({text: [text, "b", "b"], "y": [1, 2, 3], "z": ["c", "c", text]}, [text, "q", "r"])
    assert formulas_in(table.to_csv()) == []
    again = parsed(table.to_csv())
    assert (again.to_dict(), again.row_names) == (table.to_dict(), table.row_names)


@pytest.mark.parametrize("text", ["\t=1+1", "\r=1+1", "  =1+1", "\xa0+A1", "\ta", "\n@a"])
def test_white_space_hides_no_formula_and_is_dropped_as_from_any_cell(text):
    saved = Table({"g": [text, " b "], "y": [1, 2]}).to_csv()
    assert formulas_in(saved) == []
    assert parsed(saved)["g"] == [text.strip(), "b"]


def test_negative_numbers_stay_numbers():
    assert Table({"y": [-1, -2.5]}, ["-1", "-2"]).to_csv() == '"","y"\n"-1",-1\n"-2",-2.5'


@pytest.mark.parametrize("text", ["1;-2", "a;-1;+2.5", "a\t-1\tb", "a\n-1", "well-made", "a@b"])
def test_a_number_or_a_sign_inside_text_gets_no_apostrophe(text):
    assert Table({"g": [text]}).to_csv() == f'"g"\n"{text}"'


@pytest.mark.parametrize("name", ["# rooms", "#rooms", "sep=;", "Unnamed: 0", "2019", "-y", "C:\\"])
@pytest.mark.parametrize("others", [{}, {"y": [2, 3, 5]}])
def test_the_first_name_is_kept(name, others, tmp_path):
    table = Table({name: [1, 2, 4], **others})
    table.save(tmp_path / "a.csv")
    assert read_csv(tmp_path / "a.csv").to_dict() == table.to_dict()


@pytest.mark.parametrize("header", ['"g",crop', "g,crop", 'My trial\n"g","crop"'])
def test_labels_survive_an_edit_of_the_header(header):
    saved = Table({"g": ["+", "-", "+", "a;=1"], "y": [1, 2, 3, 5]}).to_csv()
    assert parsed(saved.replace('"g","y"', header))["g"] == ["+", "-", "+", "a;=1"]


def test_a_name_in_quotes_keeps_its_hash_when_another_is_retyped():
    assert parsed('"# rooms",crop\n1,2\n2,3\n4,5\n').columns == ["# rooms", "crop"]


def test_a_title_in_quotes_is_not_taken_for_a_saved_header():
    assert parsed('"Source","survey"\n"x","y"\n1,2\n3,4\n5,7\n').columns == ["x", "y"]


def test_a_label_that_looks_guarded_keeps_its_apostrophe():
    assert parsed(Table({"g": ["'=1+1 "], "y": [1]}).to_csv())["g"] == ["'=1+1"]


def test_a_long_table_of_awkward_labels():
    rng = random.Random(0)
    labels = ["".join(rng.choices("'\"=-, \n;a", k=4)).strip() + "z" for _ in range(30_000)]
    table = Table({"y": range(30_000), "g": labels})
    again = parsed(table.to_csv())
    assert formulas_in(table.to_csv()) == [] and again["g"] == labels


def test_a_file_that_2_0_0_saved_reads_as_before():
    table = parsed(SAVED_BY_2_0_0)
    assert table.row_names == ["=a", "'+b", "c", "d", "e", "f"]
    assert table.to_dict() == {
        "'=g": ["'=1+1", "'tis", "=1+1", "'tis", "'-2,\" ,'+A1 ,", "'@x"],
        "-y": [-1, 2, 3, 4, 5, 6.5],
    }


@pytest.mark.parametrize("name", ["'-y ", "-y"])  # as it was saved, and retyped
def test_a_file_that_3_0_0_saved_gives_its_table(name):
    table = parsed(SAVED_BY_3_0_0.replace("'-y ", name))
    assert table.row_names == ["=a", "'+b", "c", "d", "e"]
    assert table.to_dict() == {
        "=g": ["+", "=SUM(1,2)", "'=1+1", "a;=4+4;", "=1\n+2"],
        "-y": [-1, 2, 3, 4, 5],
    }


@pytest.mark.parametrize(
    "text", ["g,y\n'=1,2\n", "g,y\n'=1 ,2\n", '"g","y"\n\'=1,2\n', '"g" , "y"\n"\'=1" , 2\n']
)
def test_other_programs_apostrophes_are_kept(text):
    assert parsed(text)["g"] == ["'=1"]
