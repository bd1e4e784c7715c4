"""Stored answers, random problems and the command line, for the tests."""

import io
import json
import math
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from linreg import LinregError, anova, datasets, lm, read_csv

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "answers"


def how_many(usually, in_full):
    """A number of seeds or draws. Set LINREG_FULL_TESTS=1 for the larger."""
    return in_full if os.environ.get("LINREG_FULL_TESTS") == "1" else usually


def stored(name):
    return json.loads((DATA / name).read_text(encoding="utf-8"))


def close(expected, rel=1e-12, abs=0):
    """Like pytest.approx, with None for NaN and no hidden absolute tolerance."""
    if isinstance(expected, dict):
        expected = {k: math.nan if v is None else v for k, v in expected.items()}
    elif isinstance(expected, list):
        expected = [math.nan if v is None else v for v in expected]
    elif expected is None:
        expected = math.nan
    return pytest.approx(expected, rel=rel, abs=abs, nan_ok=True)


def refusal(function, *args, **kwargs):
    """The message with which a call is refused."""
    with pytest.raises(LinregError) as caught:
        function(*args, **kwargs)
    return str(caught.value)


def hills31(formula="Time ~ Distance + Climb", **options):
    return lm(formula, datasets.hills(), subset="Time < 100", **options)


def downloaded(name):
    try:
        return getattr(datasets, name)()
    except LinregError:
        pytest.skip("the brains and flowers rows are not here: run python -m linreg download")


def random_data(seed, n=30):
    """Correlated x, z and w, factors g and h, and a response that depends on them."""
    rng = random.Random(seed)
    x = [round(rng.uniform(1, 9), 2) for _ in range(n)]
    z = [a + rng.gauss(0, 2) for a in x]
    w = [rng.randint(-50, 50) for _ in x]
    g, h = ["abc"[i % 3] for i in range(n)], ["uv"[i // 3 % 2] for i in range(n)]
    y = [30 + 2 * x[i] - z[i] + 3 * (g[i] == "b") + rng.gauss(0, 1) for i in range(n)]
    return {"y": y, "x": x, "z": z, "w": w, "g": g, "h": h}


# Data that several files use. RANDOM_k has seed k.
RANDOM_0 = random_data(0)
RANDOM_3 = random_data(3, n=36)
RANDOM_4 = random_data(4)
RANDOM_5 = random_data(5, n=40)
RANDOM_6 = random_data(6, n=40)
AIR = read_csv(DATA / "r" / "airquality.csv")
FIVE_ROWS = {"x": [1, 2, 3, 4, 5], "y": [1, 3, 2, 5, 7]}
OZONE = lm("Ozone ~ Temp + log(Wind)", AIR)


def parsed(text, **options):
    return read_csv(io.BytesIO(text.encode() if isinstance(text, str) else text), **options)


def python(*args, env=None, **options):
    return subprocess.run(
        [sys.executable, *map(str, args)],
        env={**os.environ, "PYTHONPATH": str(ROOT), **(env or {})},
        capture_output=True,
        text=True,
        **options,
    )


def flat_text(result):
    return " ".join(str(result).split())


def terms_of(fit):
    return {frozenset(term.split(":")) for term in anova(fit).row_names[:-1]}


NASTY = "<script>&$x$|*a*[b](c)\\input{d}%_\x1b[2J"


def nasty_fit():
    data = {"id": [f"{NASTY}{i}" for i in range(30)], NASTY: RANDOM_4["x"], "g": [NASTY, "b"] * 15}
    return lm(f"y ~ `{NASTY}` * g + z", RANDOM_4 | data)


EIGHT_ROWS = {
    "x": [3, 9, 1, 7, 5, 2, 8, 4],
    "z": [2, 1, 4, 3, 5, 7, 6, 9],
    "y": [7.1, 18.2, 6.9, 19.5, 14.0, 9.4, 23.3, 16.1],
    "w": [1, 5, 2, 9, 3, 7, 4, 6],
}


def noise(seed=3):
    """15 predictors that have nothing to do with y."""
    draw = random.Random(seed).random
    names = [*(f"x{j}" for j in range(1, 16)), "y"]
    return {name: [round(10 * draw(), 1) for _ in range(24)] for name in names}
