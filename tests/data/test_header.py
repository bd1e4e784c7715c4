"""Which line is the header, among comments, titles and row names, and when there is none."""

import re

import pytest
from helpers import parsed, refusal

TREES = {"age": [4, 6, 7, 9], "girth": [18.5, 24.1, 29, 33.2], "crop": [11.2, 19.8, 22.5, 31.9]}
HEADER = "age girth crop\n"
ROWS = "4 18.5 11.2\n6 24.1 19.8\n7 29.0 22.5\n9 33.2 31.9\n"
DELIMITERS = [" ", "    ", ",", ";", "\t", "|"]
COMMENTS = [
    "# Orchard trial\n# 1 age (years)\n# 2 girth (cm)\n# 3 crop (kg)\n",
    "# age girth crop\n# 1 2 3\n# 4 5 6\n",
    "# age,girth,crop\n#1,2,3\n#4,5,6\n",
    '# a "quote that is never closed; and|signs,"too\n#\n\n',
    "Orchard\n# 1 age (years)\n# 2 girth (cm)\n",
    "## note 1 of 150\n" * 150,
]
NO_HEADERS = [
    "# Orchard trial\n",
    "#Orchard trial\n",
    "## Orchard trial\n#\n",
    "# Orchard\n#\n# Age    Girth (cm)    Crop\n",
    "#      tree  girth\n#      age   at breast  crop\n",
    "# Orchard trial, north field, second year\n",
    "# Orchard trial\n# 2019 2020\n",
]


@pytest.mark.parametrize("delimiter", DELIMITERS)
@pytest.mark.parametrize("comments", COMMENTS, ids=range(len(COMMENTS)))
def test_comments_above_a_header_are_skipped(comments, delimiter):
    table = parsed(comments + (HEADER + ROWS).replace(" ", delimiter))
    assert table.to_dict() == TREES and "Skipped" in table.notes[0]


@pytest.mark.parametrize("delimiter", DELIMITERS)
@pytest.mark.parametrize("mark", ["#", "# ", "## ", "#\t"])
@pytest.mark.parametrize("after", ["", "#\n", "# as measured in the field\n"])
def test_a_comment_with_a_word_for_each_column_is_the_header(mark, after, delimiter):
    header, rows = HEADER.replace(" ", delimiter), ROWS.replace(" ", delimiter)
    assert parsed("# Orchard trial\n" + mark + header + after + rows).to_dict() == TREES


@pytest.mark.parametrize("delimiter", DELIMITERS)
@pytest.mark.parametrize("comments", NO_HEADERS)
def test_comments_do_not_hide_that_there_is_no_header(comments, delimiter):
    text = comments + ROWS.replace(" ", delimiter)
    for message in (refusal(parsed, text), refusal(parsed, text, names=list(TREES))):
        skip = int(re.search(r"names=.*? skip=(\d+)", message)[1])
        assert parsed(text, names=list(TREES), skip=skip).to_dict() == TREES


def test_a_comment_does_not_shift_the_names():
    comments = "# Weir gauge\n#      water daily air  hours\n#      level flow  temp of sun\n"
    rows = "".join(
        f"{2019 + i // 3} {1 + i % 3} 0.{4 + i} {11 + i} 3.{i} 1.{i}\n" for i in range(7)
    )
    assert "names=" in refusal(parsed, comments + rows)


@pytest.mark.parametrize(
    "text, columns, rows",
    [
        ("#,x,y\n1,2,3\n2,5,4\n", ["#", "x", "y"], 2),
        ("#\tx\ty\n1\t2\t3\n2\t5\t4\n", ["#", "x", "y"], 2),
        ('"#" "x"\n1 2\n2 5\n', ["#", "x"], 2),
        ("# of cars,price\n1,2\n2,5\n", ["# of cars", "price"], 2),
        ("# x, y\n1,2\n2,5\n", ["x", "y"], 2),
        ("id,x\n#1,2\n#2,5\nc,3\nd,4\n", ["id", "x"], 4),
        ("#id,x\n#1,2\n#2,5\n", ["id", "x"], 2),
        ("id x\n# 2\nb 5\nc 3\n", ["id", "x"], 3),
        ("# Colours, as we saw them\nname,code\nred,#F00\nblue,#00F\n", ["name", "code"], 2),
        ("# Snow depth\nx\n1\n2\n", ["x"], 2),
        ("#tag\n#rain\nsun\nsnow\n", ["tag"], 3),
        ("# x\n1\n2\n", ["x"], 2),
    ],
)
def test_what_a_hash_means(text, columns, rows):
    table = parsed(text)
    assert (table.columns, len(table)) == (columns, rows)


def test_labels_that_start_with_a_hash_are_data():
    text = "#1,2.5\n#2,5.5\nc,3.5\nd,4.5\n"
    assert "Line 1 holds numbers" in refusal(parsed, text)
    assert len(parsed(text, header=False)) == 4
    assert len(parsed("# 1,2.5\n# 2,5.5\n# 3,3.5\n", header=False)) == 3


@pytest.mark.parametrize("delimiter", ",;|\t")
def test_a_delimited_file_with_no_header_is_not_read_by_spaces(delimiter):
    trees = ["Oak", "Elm", "Fir", "Yew", "Ash", "Oak 2", "Elm 2", "Fir 2", "Yew 2", "Ash 2"]
    text = "".join(f"{1.5 + i},{11.25 + i * i},{tree}\n" for i, tree in enumerate(trees))
    text = text.replace(",", delimiter)
    assert "Line 1 holds numbers" in refusal(parsed, text)
    assert parsed(text, header=False)["V3"] == trees


@pytest.mark.parametrize("delimiter", " ,\t")
@pytest.mark.parametrize("remark", ['"bad reading"', '""', "NA"])
def test_write_table_with_a_mostly_empty_last_column(remark, delimiter):
    remarks = ['""', '""', remark, '""', '""', '""']
    rows = [[f'"{i + 1}"', f"{i * 3}", f"{i * i}.5", cell] for i, cell in enumerate(remarks)]
    table = parsed("\n".join(map(delimiter.join, [['"x"', '"y"', '"remark"'], *rows])))
    assert (table.columns, table["x"]) == (["x", "y", "remark"], [0, 3, 6, 9, 12, 15])


@pytest.mark.parametrize("delimiter", DELIMITERS)
def test_skip_0_says_that_numbers_are_the_header(delimiter):
    text = ("10 20 30\n" + ROWS).replace(" ", delimiter)
    assert "Line 1 holds numbers" in refusal(parsed, text)
    assert parsed(text, skip=0)["10"] == TREES["age"]
    assert "Line 2 holds numbers" in refusal(parsed, text, skip=1)


def test_a_title_and_a_comment_that_could_both_be_the_header():
    text = "My orchard trial\n# " + HEADER + ROWS
    assert "skip=" in refusal(parsed, text)
    assert parsed(text, skip=1).to_dict() == TREES


def test_a_bare_mark_names_no_column():
    assert "names=" in refusal(parsed, "#\n1.5\n2\n")


def test_a_comment_over_named_rows_does_not_make_the_first_of_them_the_header():
    assert "names=" in refusal(parsed, "# mpg hp\nFiat 21 110\nAudi 18 150\nOpel 25 90\n")


def test_a_comment_as_wide_as_the_rows_is_not_one_of_them():
    assert parsed("day depth\n# cm\n1 2\n3 4\n5 7\n")["day"] == [1, 3, 5]
