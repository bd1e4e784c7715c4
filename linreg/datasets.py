"""The lectures' tables.

>>> len(hills()), hills().columns
(35, ['Race', 'Time', 'Distance', 'Climb', 'hilo'])
"""

import io
import os
import sys

from linreg.data.read_csv import read_csv
from linreg.data.sources import CannotConnect, read_pieces
from linreg.data.table import Table
from linreg.errors import LinregError

BASE_URL = (
    "https://raw.githubusercontent.com/StanfordStatistics/stats191-data/"
    "9835c67e6af8bf9bf7296e6e489bfb54a8a6756c/Sleuth3/"
)
SHA256 = {
    "brains.csv": "8273609bcdc3b4407b73f5b2c7e4f303c6307efeccaa3dfe6e9435604895179a",
    "light_flowering.csv": "7a8ae88b3ff26eab3da0b6b931474d0163120fac29273d568044d683c22aa139",
}


def tiny() -> Table:
    """Five made-up rows, small enough to check in your head. The fit is y = 1 + 2 x + 3 z.

    In the book they are a van's rounds: x kilometres, z parcels and y minutes.

    >>> tiny()["y"]
    [10, 7, 18, 19, 26]
    """
    return Table({"x": [1, 2, 3, 4, 5], "z": [2, 1, 4, 3, 5], "y": [10, 7, 18, 19, 26]})


def hills() -> Table:
    """Record times of 35 Scottish hill races in 1984. The slides keep the 31 with Time < 100.

    Time is in minutes, Distance in miles and Climb in thousands of feet. The table is from
    Atkinson (1986), Statistical Science 1, 397-402, by way of R's MASS, and differs from MASS:

    - Time and Climb are rounded to two decimals, and five races are named as on the slides.
      `hilo` is "high" for a climb of more than 1,000 feet.
    - Knock Hill is 18.65, not 78.65, as corrected in Atkinson (1988), Technometrics 30, 311-318.
    - Half Ben Nevis is 47.65, not 47.63. That is an inference. The slides do not show the row,
      but no other change of up to 0.1 in a single time reproduces their figures.

    >>> hills().row("Knock Hill")["Time"]
    18.65
    """
    from pkgutil import get_data

    return read_csv(io.BytesIO(get_data("linreg.data", "hills.csv") or b""))


def brains() -> Table:
    """Brain (g), Body (kg), Gestation (days) and Litter size of 96 mammals.

    From Ramsey and Schafer, The Statistical Sleuth. It needs `download` first.
    """
    return _downloaded("brains.csv")


def flowers() -> Table:
    """Flowers per meadowfoam plant in 24 trials, by the Time and Intensity of light.

    From Ramsey and Schafer, The Statistical Sleuth. It needs `download` first.
    """
    return _downloaded("light_flowering.csv")


def folder() -> str:
    """Where downloads are kept: the folder that LINREG_DATA names, or else the user's cache."""
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    cache = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME") or usual
    return os.path.expanduser(os.environ.get("LINREG_DATA") or os.path.join(cache, "linreg"))


def download(base_url: str | None = None) -> list[str]:
    """Download brains and flowers, and return their paths.

    They are under the GPL, and so are not shipped with linreg.
    """
    from hashlib import sha256

    from linreg.saving import save

    def has_right_checksum(content: bytes, name: str) -> bool:
        return sha256(content).hexdigest() == SHA256[name]

    paths = [os.path.join(folder(), name) for name in SHA256]
    for name, path in zip(SHA256, paths, strict=True):
        if os.path.exists(path):
            if has_right_checksum(b"".join(read_pieces(path)), name):
                continue
            raise LinregError(f"{path} is not the lecture's table. Move it away, and try again.")
        url = (base_url or BASE_URL) + name
        try:
            content = b"".join(read_pieces(url))
        except CannotConnect:
            raise LinregError(f"Cannot download {name}. {_pyodide_advice(url)}") from None
        if not has_right_checksum(content, name):
            raise LinregError(
                f"{name} arrived with the wrong checksum, so it was not saved. Retry."
            )
        try:
            os.makedirs(folder(), exist_ok=True)
        except OSError as error:
            raise LinregError(
                f"Cannot make {folder()}: {error.strerror}. Set LINREG_DATA to another folder."
            ) from None
        save(path, content)
    return paths


def _downloaded(name: str) -> Table:
    """Read a table that `download` has saved."""
    path = os.path.join(folder(), name)
    if not os.path.exists(path):
        advice = "Get it with: python -m linreg download"
        if sys.platform == "emscripten":
            advice = _pyodide_advice(BASE_URL + name)
        raise LinregError(f"{name} is not in {folder()}. {advice}")
    return read_csv(path)


def _pyodide_advice(url: str) -> str:
    return (
        f"Pyodide has no connections of its own. Save {url} with your browser, put it beside your "
        'notebook, and run: import os; os.environ["LINREG_DATA"] = "."'
    )
