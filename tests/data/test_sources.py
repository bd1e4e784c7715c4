"""The home folder, files that are not text, and text in another encoding."""

import gzip
import re

import pytest
from helpers import hills31, parsed, refusal

from linreg import datasets, plot, read_csv, report, workbook
from linreg.cli import main


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


def test_a_tilde_is_the_home_folder(home, monkeypatch):
    datasets.tiny().save("~/d.csv")
    assert len(read_csv("~/d.csv")) == 5
    plot(hills31()).save("~/p.svg")
    for _ in range(2):
        report(hills31()).save("~/r.md")
    workbook("~/work")
    assert {path.name for path in home.iterdir()} == {"d.csv", "p.svg", "r.md", "r-1.svg", "work"}
    monkeypatch.setenv("LINREG_DATA", "~/data")
    assert home / "data" == home / datasets.folder()


def test_a_tilde_does_not_hide_that_the_output_is_the_data(home, capsys):
    (home / "d.txt").write_text("x,y\n1,2\n2,5\n")
    for data, output in [("~/d.txt", str(home / "d.txt")), (str(home / "d.txt"), "~/d.txt")]:
        assert main(["describe", data, "--output", output]) == 2
        assert "names the data file" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize(
    "content, kind",
    [
        (bytes([114, 2, 1, 0, 2, 0, 3, 0, 0, 0]) + bytes(99) + bytes([254, 254]), "Stata"),
        (b"<stata_dta><header><release>118</release>\x02\x00", "Stata"),
        (b"$FL2@(#) IBM SPSS STATISTICS \x02\x00\x00\x00", "SPSS"),
        (bytes(12) + b"\xc2\xea\x81\x60\xb3\x14", "SAS"),
        (b"HEADER RECORD*******LIBRARY HEADER RECORD!!!!!!!", "SAS"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "workbook"),
        (gzip.compress(b"x,y\n1,2\n"), "compressed"),
        (b"SQLite format 3\x00\x10" + bytes(40), "binary"),
    ],
    ids=range(8),
)
def test_a_binary_file_is_not_blamed_on_its_encoding(content, kind, encoding):
    message = refusal(parsed, content, encoding=encoding)
    assert kind in message and "CSV" in message and "encoding" not in message


@pytest.mark.parametrize(
    "real, tried, same",
    [
        ("utf-8", "cp1252", "cp1252"),
        ("utf-8", "Windows-1252", "cp1252"),
        ("utf-8", "utf-16", "utf-16"),
        ("cp1252", "utf-8-sig", "utf-8"),
        ("utf-16", "utf-8", "utf-8"),
        ("utf-16-le", "UTF8", "utf-8"),
        ("utf-16-le", "utf-16", "utf-16"),
    ],
)
def test_the_advice_on_an_encoding_does_not_repeat_itself(real, tried, same):
    message = refusal(parsed, "note,y\n\u201cgood\u201d,5\n".encode(real), encoding=tried)
    advised = re.split(", | or ", re.search(r"(?:such as|Try) (.*?)\.", message)[1])
    assert real in advised and same not in advised and "CHARMAP" not in message
