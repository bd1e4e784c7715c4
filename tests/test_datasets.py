"""Against a server on this machine only."""

import hashlib
import sys
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer
from unittest.mock import Mock
from urllib.error import URLError

import pytest
from helpers import refusal

from linreg import datasets, read_csv

CONTENT = b"x,y\n1,2\n3,5\n"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        kind = self.path.split("/")[1]
        self.send_response(404 if kind == "absent" else 200)
        self.send_header("Content-Length", len(CONTENT))
        self.end_headers()
        self.wfile.write({"corrupt": CONTENT.upper(), "cut": CONTENT[:8]}.get(kind, CONTENT))

    def log_message(self, *args):
        pass


@pytest.fixture
def url(tmp_path, monkeypatch):
    monkeypatch.setenv("LINREG_DATA", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    checksum = hashlib.sha256(CONTENT).hexdigest()
    monkeypatch.setattr(datasets, "SHA256", dict.fromkeys(datasets.SHA256, checksum))
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_download(url):
    assert "linreg download" in refusal(datasets.brains)
    paths = datasets.download(f"{url}/good/")
    assert datasets.brains()["y"] == datasets.flowers()["y"] == [2, 5]
    assert datasets.download(f"{url}/absent/") == paths  # what is there is not fetched again


@pytest.mark.parametrize(
    "kind, word", [("corrupt", "checksum"), ("cut", "Incomplete"), ("absent", "404")]
)
def test_a_failure_leaves_nothing(url, tmp_path, kind, word):
    assert word in refusal(datasets.download, f"{url}/{kind}/")
    assert list(tmp_path.iterdir()) == []


def test_a_different_file_is_not_overwritten(url, tmp_path):
    (tmp_path / "brains.csv").write_text("mine")
    assert "Move it" in refusal(datasets.download, f"{url}/good/")
    assert (tmp_path / "brains.csv").read_text() == "mine"


def test_read_csv_from_a_url(url):
    assert read_csv(f"{url}/good/a.csv")["x"] == [1, 3]
    assert "Cannot download" in refusal(read_csv, f"{url}/cut/a.csv")


@pytest.mark.parametrize(
    "error",
    [
        RuntimeError("TLS not supported in this environment"),
        ModuleNotFoundError("No module named 'ssl'"),
        URLError(TimeoutError("timed out")),
    ],
)
def test_in_pyodide_the_way_out_is_to_save_the_file(url, tmp_path, monkeypatch, error):
    monkeypatch.setattr(urllib.request, "urlopen", Mock(side_effect=error))
    assert "Check the address" in refusal(read_csv, f"{url}/a.csv")

    monkeypatch.setattr(sys, "platform", "emscripten")
    assert "beside your notebook, and give its name" in refusal(read_csv, f"{url}/a.csv")
    assert f"Save {datasets.BASE_URL}brains.csv with" in refusal(datasets.brains)
    message = refusal(datasets.download, f"{url}/")
    assert f"Save {url}/brains.csv with" in message

    notebooks = tmp_path / "notebooks"
    notebooks.mkdir()
    monkeypatch.chdir(notebooks)
    (notebooks / "brains.csv").write_bytes(CONTENT)
    exec(message.partition("run: ")[2], {})
    assert datasets.brains()["y"] == read_csv("brains.csv")["y"] == [2, 5]


def test_in_pyodide_a_urlopen_that_works_is_used(url, monkeypatch):
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert read_csv(f"{url}/good/a.csv")["x"] == [1, 3]
    assert "404" in refusal(read_csv, f"{url}/absent/a.csv")
