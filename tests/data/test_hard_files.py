"""Small files that are easy to misread, or to refuse wrongly."""

import json

import pytest
from helpers import close, stored

from linreg.cli import main


@pytest.mark.parametrize("case", stored("files.json"), ids=lambda case: case["name"])
def test_file(case, tmp_path, capsys):
    path = tmp_path / "data.csv"
    path.write_text(case["text"], encoding="utf-8")
    status = main(["fit", str(path), case["formula"], "--json", *case["options"]])
    out, message = capsys.readouterr()
    if status:
        assert "message" in case, message
        assert [word for word in case["message"] if word.lower() not in message.lower()] == []
    elif "sse" in case:
        assert json.loads(out)["sse"] == close(case["sse"])
    else:
        found = list(json.loads(out)["coefficients"].values())
        assert [b is None for b in found] == [b is None for b in case["fit"]]
        estimated = [b for b in case["fit"] if b is not None]
        assert [b for b in found if b is not None] == close(estimated, 10 ** -case.get("digits", 9))
