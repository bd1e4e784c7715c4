"""Printing and saving a document."""

import os

from helpers import RANDOM_4, hills31, refusal

from linreg import (
    explain,
    lm,
    plot,
    summary,
)


def test_wide_tables_fold_within_100_columns_and_lose_nothing():
    name = "w" * 150
    text = str(summary(lm(f"y ~ {name} + x", RANDOM_4 | {name: RANDOM_4["z"]})))
    assert max(map(len, text.splitlines())) <= 100 and text.count("w") >= 300


def test_saving_chooses_by_extension(tmp_path):
    page = explain(hills31())
    for name, content in (
        ("a.txt", str(page)),
        ("a.md", page.to_markdown()),
        ("a.HTML", page.to_html()),
    ):
        page.save(tmp_path / name)
        assert (tmp_path / name).read_text(encoding="utf-8") == content + "\n"
    assert ".html" in refusal(page.save, tmp_path / "a.pdf")
    assert ".svg" in refusal(plot(hills31()).save, tmp_path / "a.png")
    assert "folder" in refusal(page.save, tmp_path / "absent" / "a.md")


def test_a_failed_save_harms_nothing(tmp_path, monkeypatch):
    def full_disk(*args):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.md").write_text("mine")
    monkeypatch.setattr(os, "replace", full_disk)
    assert "No space" in refusal(summary(hills31()).save, tmp_path / "a.md")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
