"""The figures show the core's numbers, and what each says to watch for is true of its frames."""

import math
import re
import statistics
from itertools import pairwise, product
from xml.etree import ElementTree

import pytest

import linreg
from linreg.core import (
    data,
    descent,
    distributions,
    elimination,
    influence,
    projection,
    uncertainty,
)
from linreg.render.axes import Frame
from linreg.render.chart import Area, Chart, Cloud, Line
from linreg.textbook import figures, fitting_figures, moving, stills
from linreg.textbook.figures import FIGURES
from linreg.textbook.moving import Movie, Scene

MOVIES = [place for place, figure in FIGURES.items() if figure.__module__ != stills.__name__]


def parsed(html):
    html = re.sub(r' xmlns="[^"]*"', "", html).replace(" hidden>", ' hidden="">')
    return ElementTree.fromstring(re.sub(r"(<input[^>]*)>", r"\1/>", html))


def marks(chart, kind):
    return [mark.points for mark in chart.marks if isinstance(mark, kind)]


def live(movie, name):
    return [float(reading[name]) for reading in readings(movie)]


def readings(movie):
    return [scene.reading for scene in movie.scenes]


def frames_of(movie, picture=0):
    return [scene.charts[picture] for scene in movie.scenes]


def standing(movie):
    """The number of the scene that stands with no script."""
    return [scene.setting for scene in movie.scenes].index(list(movie.sliders.values()))


def settings(movie):
    return [tuple(map(float, scene.setting)) for scene in movie.scenes]


def rises(values):
    return all(a < b for a, b in pairwise(values))


def area(points):
    return abs(sum(a * d - b * c for (a, b), (c, d) in pairwise([*points, points[0]]))) / 2


def slope(points):
    return statistics.linear_regression(*zip(*points, strict=True)).slope


def fit_to(points):
    x, y = map(list, zip(*points, strict=True))
    return linreg.lm("y ~ x", {"x": x, "y": y})


def shown(value, places=2):
    return pytest.approx(value, abs=0.51 * 10**-places)


@pytest.mark.parametrize("place", MOVIES)
def test_each_setting_has_a_frame_and_the_starting_one_stands_with_no_script(place):
    movie = FIGURES[place]()
    figure = parsed(movie.html())
    start, count, positions = 0, 1, []
    for label in figure.iter("label"):
        slider = label.find("input").attrib
        values = slider["data-values"].split("|")
        assert (slider["type"], int(slider["max"])) == ("range", len(values) - 1)
        assert slider["aria-valuetext"] == values[int(slider["value"])] == label.find(".//b").text
        start, count = start * len(values) + int(slider["value"]), count * len(values)
        positions.append(values)
    assert [tuple(scene.setting) for scene in movie.scenes] == list(product(*positions))
    for parent in figure.findall(".//*[@data-from]/.."):
        frames = parent.findall("*[@data-from]")
        stays = movie.cumulative and frames[0].tag == "g"
        spans = [(int(frame.get("data-from")), int(frame.get("data-to"))) for frame in frames]
        assert spans == [(k, count - 1 if stays else k) for k in range(count)]
        visible = [k for k, frame in enumerate(frames) if frame.get("hidden") is None]
        assert visible == (list(range(start + 1)) if stays else [start])
    assert len(figure.find("div[@aria-live]")) == count > 1
    assert "".join(figure.find("figcaption").itertext()).count(".") == 1


def test_the_figures_are_small_and_the_same_each_time():
    first, second = ["".join(figure().html() for figure in FIGURES.values()) for _ in range(2)]
    assert first == second and len(first.encode()) < 2_500_000


def test_the_style_reaches_nothing_else_on_the_page():
    rules = [rule for rule in re.findall(r"([^{}]+)\{", moving.STYLE) if "@media" not in rule]
    assert {part.split()[0] for rule in rules for part in rule.split(",")} == {".moving"}


def test_all_frames_share_axes_that_hold_them_and_words_stay_text():
    frames = [Chart(""), Chart("")]
    frames[0].line([(0, 0), (1, 1)])
    frames[1].line([(1, 1), (50, 50)])
    scenes = [Scene(['"'], {"<": "&"}, frames[:1]), Scene(["&"], {"<": "&"}, frames[1:])]
    figure = parsed(Movie("<w>", {"<s>": "&"}, [Chart("<t>", "x", "y")], scenes).html())
    first, second = [path.get("d")[1:].split("L") for path in figure.findall(".//g[@data-to]/path")]
    assert first[1] == second[0] and 0 < float(second[1].split()[0]) < 420
    assert "".join(figure.find("figcaption").itertext()) == "<w>"


@pytest.mark.parametrize(
    ("place", "module", "name", "change"),
    [
        ("data", uncertainty, "simulated_y", lambda y: y[::-1]),
        ("descent.sse", descent, "sse", lambda SSE: SSE + 1),
        ("descent.descend", descent, "descend", lambda path: path[:2]),
        ("elimination.eliminate", elimination, "back_substitute", lambda b: b[::-1]),
        ("projection", projection, "hat_matrix", lambda H: type(H)(H.rows[::-1])),
        ("uncertainty.interval", uncertainty, "interval", lambda ends: (ends[0], 9)),
        ("distributions.t_p_value", distributions, "t_p_value", lambda p: p / 2),
        ("uncertainty.variance_inflation", uncertainty, "variance_inflation", lambda VIF: VIF + 1),
        ("influence.cooks_distance", influence, "cooks_distance", lambda D: D + 1),
    ],
)
def test_changing_the_core_changes_the_live_figures(place, module, name, change, monkeypatch):
    before, function = FIGURES[place]().html(), getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given, **named: change(function(*given, **named)))
    assert FIGURES[place]().html().partition("aria-live")[2] != before.partition("aria-live")[2]


def test_the_curves_are_centred_on_the_true_line_and_as_wide_as_sigma():
    movie = figures.the_model()
    (still,), frames = movie.stills, frames_of(movie)
    true = statistics.linear_regression(*zip(*marks(still, Line)[0], strict=True))
    scatter = []
    for (sigma,), frame, b1 in zip(
        settings(movie), frames, live(movie, "its estimate"), strict=True
    ):
        (rows,) = marks(frame, Cloud)
        assert {curve[-1][0] for curve in marks(frame, Area)} == {x for x, _ in rows}
        for *curve, (x, _), _ in marks(frame, Area):
            peak, mean = max(curve)
            assert mean == pytest.approx(true.intercept + true.slope * x)
            for height, y in curve:
                bell = math.exp(-(((y - mean) / sigma) ** 2) / 2)
                assert (height - x) / (peak - x) == pytest.approx(bell)
        assert b1 == shown(slope(rows))
        scatter.append(sum((y - true.intercept - true.slope * x) ** 2 for x, y in rows))
    assert rises(scatter)


def test_the_squares_are_square_and_add_up_to_an_sse_that_is_least_at_the_best_slope():
    movie = fitting_figures.tilted_line()
    still, frames = movie.stills[0], frames_of(movie)
    everything = Chart("", "x", "y")
    everything.marks = [mark for chart in [still, *frames] for mark in chart.marks]
    axes, SSE = Frame(everything), live(movie, "SSE")
    for frame, total in zip(frames, SSE, strict=True):
        squares = [list(map(axes.place, square)) for square in marks(frame, Area)]
        for a, b, c, _ in squares:
            assert math.dist(a, b) == pytest.approx(math.dist(b, c))
        assert total == shown(sum(map(area, squares)) * axes.y.units_per_pixel**2)
    best = SSE.index(min(SSE))
    assert rises(SSE[best:]) and rises(SSE[best::-1]) and 0 < best < len(SSE) - 1
    assert live(movie, "b1")[best] == shown(slope(marks(still, Cloud)[0]))


def test_conjugate_gradients_arrive_in_two_steps_and_steepest_descent_zigzags():
    movie = fitting_figures.down_the_bowl()
    (still,), frames = movie.stills, frames_of(movie)
    steepest, straightened = marks(frames[-1], Line)
    assert steepest[:2] == straightened[:2] and (len(steepest), len(straightened)) == (17, 3)
    assert straightened[2] == pytest.approx(marks(still, Cloud)[0][0])
    moves = [(after[0] - before[0], after[1] - before[1]) for before, after in pairwise(steepest)]
    assert all(abs(across) < 1e-9 < up for across, up in moves[::2])
    assert all(across < 0 and abs(up) < 1e-9 for across, up in moves[1::2])
    assert standing(movie) == 16  # the frame that the caption describes
    least = live(movie, "least SSE")[0]
    assert rises([least, *live(movie, "SSE, straight downhill")[::-1]])
    assert set(live(movie, "SSE, straightened")[2:]) == {least}
    for ring in marks(still, Line):
        rows = list(zip(data.x, data.y, strict=True))
        heights = [sum((y - b0 - b1 * x) ** 2 for x, y in rows) for b0, b1 in ring]
        assert min(heights) == pytest.approx(max(heights))


def test_each_row_operation_is_as_named_and_makes_one_more_zero():
    movie = fitting_figures.row_operations()
    tables = [
        [[float(cell.text) for cell in row.findall("td")] for row in parsed(scene.table)[1:]]
        for scene in movie.scenes
    ]
    steps = [scene.setting[0] for scene in movie.scenes]
    for step, (before, after) in zip(steps[1:4], pairwise(tables), strict=False):
        i, multiple, k = map(float, re.findall(r"[\d.]+", step))
        pairs = zip(before[int(i)], before[int(k)], strict=True)
        assert after[int(i)] == pytest.approx([a - multiple * b for a, b in pairs])
    below = [[rows[1][0], rows[2][0], rows[2][1]] for rows in tables]
    assert [entries.count(0) for entries in below] == [0, 1, 2, 3, 3, 3, 3]
    b = [int(value) for value in readings(movie)[-1].values()]
    assert b == [1, 2, 3] and standing(movie) == len(tables) - 1
    for *left, right in tables[0]:
        assert sum(entry * bj for entry, bj in zip(left, b, strict=True)) == right
    assert [value == "?" for value in readings(movie)[4].values()] == [True, True, False]


def test_the_residuals_stand_upright_on_the_sheet_and_vanish_from_above():
    movie = fitting_figures.shadow_of_y()
    views = [scene.setting for scene in movie.scenes]
    SSE = sum(e**2 for e in fit_to([(1, 10), (2, 7), (3, 18)]).residuals)
    for (_, tilt), frame in zip(views, frames_of(movie), strict=True):
        rim, columns, *_, (shadow, y) = marks(frame, Line)
        assert y[0] == pytest.approx(shadow[0])
        upright = math.sqrt(SSE) * math.cos(math.radians(int(tilt[:-1])))
        assert y[1] - shadow[1] == pytest.approx(upright)
        if tilt == "0°":
            assert max(abs(height) for _, height in [*rim, *columns, shadow]) < 1e-12
        if tilt == "90°":
            assert max(math.hypot(*at) for at in [*columns, shadow]) < math.hypot(*rim[0])
    assert list(readings(movie)[0].values()) == ["0.00", "0.00", f"{SSE:.2f}"]


def test_alike_predictors_stretch_the_cloud_along_a_falling_line():
    movie = figures.alike_predictors()
    designs, clouds = [[marks(f, Cloud)[0] for f in frames_of(movie, j)] for j in (0, 1)]
    for (r,), design, cloud, reading in zip(
        settings(movie), designs, clouds, readings(movie), strict=True
    ):
        assert statistics.correlation(*zip(*design, strict=True)) == pytest.approx(r)
        assert float(reading["VIF"]) == shown(1 / (1 - r**2))
        b1, b2 = zip(*cloud, strict=True)
        assert statistics.correlation(b1, b2) == pytest.approx(-r, abs=0.2)
        for name, estimates in [("sd of b1", b1), ("sd of b2", b2)]:
            assert float(reading[name]) == shown(1 / math.sqrt(10 * (1 - r**2)))
            assert statistics.stdev(estimates) == pytest.approx(float(reading[name]), rel=0.2)
    assert [z for _, z in designs[standing(movie)]] == pytest.approx(data.z)


def test_one_interval_in_twenty_misses_and_is_the_one_marked():
    movie = figures.repeated_study()
    bars, bricks = frames_of(movie, 0), frames_of(movie, 1)
    misses = 0
    races = linreg.lm("Time ~ Distance + Climb", stills.RACES)
    truth = races.coefficients["Climb"]
    for k, errors in enumerate(figures.standard_normals(100, 31, seed=1)):
        y = [mean + races.sigma * error for mean, error in zip(races.fitted, errors, strict=True)]
        study = linreg.lm("Time ~ Distance + Climb", stills.RACES | {"Time": y})
        b2, reach = study.coefficients["Climb"], 2.048407142 * study.standard_errors["Climb"]
        assert [y for _, y in bars[k].marks[0].points] == pytest.approx([b2 - reach, b2 + reach])
        is_miss = abs(b2 - truth) > reach
        misses += is_miss
        assert {bars[k].marks[0].ink, bricks[k].marks[0].ink} == {
            fitting_figures.RED if is_miss else fitting_figures.BLUE
        }
        middle = statistics.mean(x for x, _ in bricks[k].marks[0].points)
        assert middle == shown(round(b2 * 2) / 2)
        assert readings(movie)[k]["misses"] == f"{misses} of {k + 1}"
    assert 4 <= misses <= 6
    assert statistics.mean(live(movie, "b2")) == pytest.approx(truth, abs=0.2)


def test_the_p_value_is_the_shaded_area_and_falls_with_t_and_with_df():
    movie = figures.p_value_as_area()
    p = dict(zip(settings(movie), live(movie, "two-sided p-value"), strict=True))
    for (df, t), frame in zip(p, frames_of(movie), strict=True):
        past_the_edges = distributions.t_p_value(5, df)
        total = sum(map(area, marks(frame, Area))) + past_the_edges
        assert p[df, t] == pytest.approx(total, rel=0.02)
    for (a, p_a), (b, p_b) in product(p.items(), repeat=2):
        if a != b and a[0] <= b[0] and a[1] <= b[1]:
            assert p_a > p_b


def test_cooks_distance_needs_both_leverage_and_a_miss():
    movie = figures.moved_point()
    (still,), frames = movie.stills, frames_of(movie)
    (others,) = marks(still, Cloud)
    without = statistics.linear_regression(*zip(*others, strict=True))
    for (x, y), frame, reading in zip(settings(movie), frames, readings(movie), strict=True):
        assert marks(frame, Cloud) == [[(x, y)]]
        rows = [*others, (x, y)]
        b1, b0 = statistics.linear_regression(*zip(*rows, strict=True))
        MSE = sum((v - b0 - b1 * u) ** 2 for u, v in rows) / 4
        moves = [b0 - without.intercept + (b1 - without.slope) * u for u, _ in rows]
        D = sum(move**2 for move in moves) / (2 * MSE)
        xs = [u for u, _ in rows]
        h = 1 / 6 + (x - statistics.mean(xs)) ** 2 / (5 * statistics.variance(xs))
        assert list(map(float, reading.values())) == shown([h, D, b1])
        assert slope(marks(frame, Line)[0]) == pytest.approx(b1)
        if D > 1:
            assert x > 4 and abs(y - without.intercept - without.slope * x) > 1
    assert live(movie, "Cook's distance")[standing(movie)] > 1


def test_the_races_two_lines_are_parallel_and_the_dummys_coefficient_apart():
    (picture,) = stills.parallel_lines().pictures.values()
    lines = [
        statistics.linear_regression(*zip(*line, strict=True))
        for line in marks(picture.charts[0], Line)
    ]
    assert [line.slope for line in lines] == shown([6.87, 6.87])
    assert abs(lines[0].intercept - lines[1].intercept) == shown(10.37)


def test_only_the_curve_bends_and_only_the_funnel_widens():
    found = {}
    pictures = list(stills.residual_plots().pictures.values())
    for name, picture in zip(["healthy", "curve", "funnel"], pictures, strict=False):
        e = [e for _, e in sorted(sum(marks(picture.charts[0], Cloud), []))]
        left, middle, right = e[:20], e[20:60], e[60:]
        bend = statistics.mean(left + right) - statistics.mean(middle)
        widens = statistics.stdev(right) > 2 * statistics.stdev(left)
        found[name] = (bend > statistics.stdev(e), widens)
    assert found == {"healthy": (False, False), "curve": (True, False), "funnel": (False, True)}
