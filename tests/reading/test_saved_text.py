"""Saved text is no formula in a spreadsheet, and it comes back as it was."""

import csv
import io
import random

import pytest
from helpers import parsed

from linreg import Table

FORMULAS = ["=1+1", "-2+A3", "+A1", "@SUM(A1)", "-", "=SUM(1,2)", '="a"&"b"', "=1;2", "=1\n+2"]
OTHERS = ["plain", "'tis", "'=1+1", "''=1+1", "'", "a\" ,'=1 ,b", "a\n'=1 \nb", "-5 to 0"]
SAVED_BY_2_0_0 = """\
"","'=g","-y"
"=a","'=1+1",-1
"'+b","'tis",2
"c","=1+1",3
"d","'=1+1 ",4
"e","'-2,"" ,'+A1 ,",5
"f"," '@x",6.5
"""


def formulas_in(text):
    cells = [cell for row in csv.reader(io.StringIO(text, newline="")) for cell in row]
    return [c for c in cells if c.lstrip().startswith(tuple("=+-@")) or c.startswith(("\t", "\r"))]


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
        "'=g": ["'=1+1", "'tis", "=1+1", "'=1+1", "'-2,\" ,'+A1 ,", "'@x"],
        "-y": [-1, 2, 3, 4, 5, 6.5],
    }


@pytest.mark.parametrize(
    "text", ["g,y\n'=1,2\n", "g,y\n'=1 ,2\n", '"g","y"\n\'=1,2\n', '"g" , "y"\n"\'=1" , 2\n']
)
def test_other_programs_apostrophes_are_kept(text):
    assert parsed(text)["g"] == ["'=1"]
