"""Charts as SVG: well formed, thinned when crowded, and with round ticks."""

import re
from xml.etree import ElementTree

import pytest
from drawn import svg_texts
from helpers import RANDOM_4, hills31, nasty_fit, random_data

from linreg import (
    lm,
    plot,
)
from linreg.render.axes import Frame, padded, ticks
from linreg.render.chart import Chart
from linreg.render.drawing import LEADER, Spot, enlargement, set_apart, thinned
from linreg.render.figure import Figure
from linreg.render.svg import shortened, width_of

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
    data = random_data(1, n=20_000)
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


def square(title="Title"):
    chart = Chart(title, "x", "y")
    chart.line([(0, 0), (10, 10)])
    return chart


def placed(chart):
    """The attributes of each text, by its words."""
    nodes = ElementTree.fromstring(Figure([chart]).to_svg()).findall(".//{*}text")
    return {node.text: node.attrib for node in nodes}


def test_a_label_takes_the_side_that_hides_nothing():
    chart = square()
    for x, name in [(3, "west"), (7, "east")]:
        chart.text((x, x), name)
    assert [placed(chart)[name]["text-anchor"] for name in ("west", "east")] == ["start", "end"]
    chart.points([(3.5, 3), (6.5, 7)])
    assert [placed(chart)[name]["text-anchor"] for name in ("west", "east")] == ["end", "start"]


def test_a_label_stays_in_the_frame():
    chart = square()
    chart.points([(0.5, 5)])
    chart.text((0, 5), "a rather long name")
    assert placed(chart)["a rather long name"]["text-anchor"] == "start"


@pytest.mark.parametrize(("y", "side", "way"), [(9, "left", 1), (1, "left", -1), (1, "below", 1)])
def test_labels_in_one_place_step_apart(y, side, way):
    chart = square()
    chart.text((5, y), "first", side)
    chart.text((5, y), "second", side)
    texts = placed(chart)
    assert float(texts["second"]["y"]) - float(texts["first"]["y"]) == pytest.approx(12 * way)


@pytest.mark.parametrize("n", [100, 101])
def test_lines_go_in_front_of_a_crowd(n):
    chart = square()
    chart.points([(i / 10, 1) for i in range(n)])
    text = Figure([chart]).to_svg()
    assert (text.index('stroke-width="1.6"') > text.index("fill-opacity")) == (n > 100)


def test_keys_look_like_their_marks():
    chart = square()
    chart.line([(0, 1), (1, 1)], "red", legend="dashes", dashed=True)
    chart.area([(0, 1), (1, 1), (1, 2)], "blue", legend="patch")
    chart.line([], legend="nothing")
    text = Figure([chart]).to_svg()
    assert re.search('h12" fill="none" stroke="red"[^>]*dasharray', text)
    assert 'h-10z" fill="blue"' in text and text.count("dasharray") == 2
    texts = placed(chart)
    assert texts["dashes"]["y"] == texts["patch"]["y"] and "nothing" not in texts
    chart.points([(1, 1)], legend="an entry that is too long for two columns")
    assert placed(chart)["dashes"]["x"] == placed(chart)["patch"]["x"]


def test_categories_stand_upright_only_if_they_must():
    few, many, long = square(), square(), square()
    few.categories = ["north", "south"]
    many.categories = [f"treatment {i}" for i in range(10)]
    long.categories = ["a" * 30, "b" * 30]
    assert "transform" not in placed(few)["north"]
    assert "transform" in placed(many)["treatment 3"]
    assert float(placed(many)["x"]["y"]) > float(placed(few)["x"]["y"]) + 50
    assert "transform" not in placed(long)["a" * 11 + "..." + "a" * 11]


def test_wide_ticks_are_halved():
    assert {"0", "2", "4"} <= {
        words for words, at in placed(square()).items() if at["text-anchor"] == "middle"
    }
    chart = Chart("Title", "x", "y")
    chart.line([(1760000000, 0), (1760000006, 1)])
    assert "1760000002" in placed(chart) and "1760000001" not in placed(chart)


def test_margins():
    assert padded([0, 20]) == (-1, 21) and padded([10]) == (9, 11)


def test_only_spots_that_share_a_place_are_moved():
    shared, alone = Spot(10, 10, 1), Spot(50, 50, 1)
    first, second = set_apart([[shared, alone], [shared]])
    assert first[1] == alone and second[0].x - first[0].x == 7


def test_thinning_stops_once_there_is_room():
    (kept,) = thinned([{(x, 0): 1 for x in range(100)}], most=60)
    assert 50 <= len(kept) <= 60


def test_thinning_keeps_the_point_with_most_rows_and_the_outermost():
    crowd = {(0, 0.5): 1, (0.5, 0): 1, (1, 1): 9, (1.2, 1.2): 1, (1.5, 1.9): 1, (1.9, 1.5): 1}
    kept, empty = thinned([crowd, {}], most=5)
    assert kept == {point: rows for point, rows in crowd.items() if point != (1.2, 1.2)}
    assert not empty


def test_a_mark_has_a_largest_size():
    assert enlargement(1000, most_rows=1000) == 3.5


@pytest.mark.parametrize("n", [1000, 1001])
def test_charts_share_the_points_of_a_figure(n):
    crowded = square()
    crowded.points([(i / 100, 1) for i in range(n)])
    assert ("Thinned" in Figure([crowded] + [square()] * 15).to_svg()) == (n > 1000)


def test_long_words_are_shortened():
    assert shortened("abcdefghijkl", 11) == "abcd...ijkl"
    assert shortened("\u6e29" * 12, 14) == "\u6e29\u6e29...\u6e29\u6e29"
    assert "..." in repr(Figure([square("a" * 151)]))
    assert "..." not in repr(Figure([square("a" * 150)]))


def test_charts_under_one_title_stay_together():
    assert len(Figure([square(), square()]).picture().panels) == 2
    assert len(Figure([square(), square()], "Both").picture().panels) == 1


@pytest.mark.parametrize(("gap", "leaders"), [(0.3, 1), (4, 0)])
def test_a_name_that_is_as_near_another_point_is_joined_to_its_own(gap, leaders):
    chart = square()
    chart.points([(5 + gap * i, 5 + 2 * gap * k) for i in (-1, 0, 1) for k in (-1, 0, 1)])
    chart.text((5, 5), "middle")
    text = Figure([chart]).to_svg()
    x, y = Frame(chart).place((5, 5))
    assert text.count(LEADER) == text.count(f'd="M{x:.1f} {y:.1f}L') == leaders


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("length", [2, 27])
def test_the_names_on_a_plane_are_inside_the_picture(sign, length):
    x, z, y = (letter * length for letter in "xzy")
    data = {x: [1, 2, 3, 4], z: [1e4, 9e4, 2e4, 7e4], y: [sign * v for v in (1, 3, 4, 7)]}
    texts = placed(plot(lm(f"{y} ~ {x} + {z}", data), "plane").charts[0])
    for name in (x, z, y):
        share = {"start": 0, "middle": 0.5, "end": 1}[texts[name]["text-anchor"]]
        left = float(texts[name]["x"]) - share * width_of(name)
        assert 0 <= left <= 420 - width_of(name)
