"""Charts as SVG: well formed, thinned when crowded, and with round ticks."""

import re

import pytest
from drawn import svg_texts
from helpers import RANDOM_4, hills31, nasty_fit, random_data

from linreg import (
    lm,
    plot,
)
from linreg.render.axes import ticks

KINDS = ["diagnostics", "lines", "plane", "added-variable", "triangle", "contours", "simulation"]
KINDS += ["t-test", "f-test", "cooks", "studentized", "hat-values", "partial-residual"]


@pytest.mark.parametrize("kind", KINDS)
def test_each_picture_is_well_formed(kind):
    scaled = lm("I(y * 1e150) ~ I(x * 1e-140) + I(w + 1760000000)", RANDOM_4)
    for fit in (hills31(), nasty_fit(), scaled, hills31(arithmetic="fraction")):
        figure = plot(fit, kind)
        assert len(svg_texts(figure)) > 4
        coordinates = re.findall(
            r"[ML](\S+) ([-\d.naif]+)", " ".join(re.findall(' d="(.*?)"', figure.to_svg()))
        )
        assert all(0 <= float(x) <= 420 and 0 <= float(y) <= 400 for x, y in coordinates)


def test_many_rows_are_thinned_but_keep_their_extremes():
    data = {key: random_data(1, n=20_000)[key] for key in "xy"}
    data["y"][12_345] += 40
    figure = plot(lm("y ~ x", data))
    texts = svg_texts(figure)
    assert len(figure.to_svg()) < 1_000_000 and texts.count("12346") == 4
    assert sum(text.startswith("Thinned") for text in texts if text) == 4


def test_ticks_are_round():
    assert [label for _, label in ticks(1759999990.5, 1760000011)][:2] == [
        "1759999995",
        "1760000000",
    ]
    assert [label for _, label in ticks(-1e-150, 2.1e-150, most=4)] == [
        "-1e-150",
        "0",
        "1e-150",
        "2e-150",
    ]
