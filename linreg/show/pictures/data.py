"""Charts of the data, before any fit: y against x, a histogram, and every pair of columns."""

import math
import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence

from linreg.core.quantiles import number_of_bins
from linreg.errors import LinregError, counted, quoted
from linreg.render.chart import INK, Chart, colour
from linreg.render.scatter_matrix import ScatterMatrix
from linreg.show.pictures.boxes import MOST_BOXES, draw_boxes, rectangle
from linreg.show.pictures.columns import MOST_COLOURS, Series, complete_rows, groups

MOST_DOTS, MOST_ROWS = 150_000, 5000  # in all the cells of `pairs`, and in one


def scatter_plot(y: Series, x: Series, by: Series | None) -> Chart:
    rows, left_out = complete_rows([y, x, by] if by else [y, x])
    points = [(x.values[row], y.values[row]) for row in rows]
    chart = Chart(f"{y.name} against {x.name}", x.name, y.name)
    chart.note(left_out)
    if by is None:
        chart.points(points)
        return chart
    for group, ((level,), members) in enumerate(groups([by.take(rows)], MOST_COLOURS).items()):
        chart.points([points[i] for i in members], group, f"{by.name} = {level}")
    return chart


def box_plot(y: Series, factors: Sequence[Series], by: Series | None) -> Chart:
    all_factors = [*factors, by] if by else factors
    rows, left_out = complete_rows([y, *all_factors])
    x_title = ", ".join(factor.name for factor in all_factors)
    chart = Chart(f"{y.name} by {x_title}" if x_title else f"Box plot of {y.name}", x_title, y.name)
    chart.note(left_out)
    one_group = Series("", [0] * len(rows), [""])
    factors = [factor.take(rows) for factor in factors] or [one_group]
    draw_boxes(chart, y.take(rows).values, factors, by.take(rows) if by else None)
    return chart


def histogram(x: Series) -> Chart:
    """For a factor, a bar for each level."""
    rows, left_out = complete_rows([x])
    x = x.take(rows)
    if x.levels is None:
        chart = Chart(f"Histogram of {x.name}", x.name, "Rows")
        edges = bin_edges(min(x.values), max(x.values), len(rows))
        counts = Counter(max(1, bisect_left(edges, value)) for value in x.values)
        bars = [rectangle(edges[k - 1], edges[k], 0, counts[k]) for k in range(1, len(edges))]
        chart.note("A value on an edge counts in the bar to its left.")
    else:
        chart = Chart(f"Counts of {x.name}", x.name, "Rows")
        levels = groups([x], MOST_BOXES)
        chart.categories = [level for (level,) in levels]
        bars = [rectangle(k - 0.4, k + 0.4, 0, len(some)) for k, some in enumerate(levels.values())]
    for bar in bars:
        chart.area(bar, colour(0))
        chart.line(bar, INK, 0.8)
    chart.whole_y = True
    chart.note(left_out)
    return chart


def bin_edges(low: float, high: float, n: int) -> list[float]:
    """Round edges for about as many bars as the rule asks for, as R's hist has them.

    >>> bin_edges(0.12, 0.57, n=16)
    [0.1, 0.2, 0.3, 0.4, 0.5, 0.6]
    """
    width = (high - low) / number_of_bins(n) or abs(high) or 1
    width = max(width, abs(high) * 1e-14)  # floats could not tell closer edges apart
    power = math.floor(math.log10(width))
    limits = {1: 1.4, 2: 2.8, 5: 7, 10: math.inf}  # as in R, rounding favours the wider bar
    digit = next(digit for digit, limit in limits.items() if width / 10.0**power <= limit)

    def edge(k: int) -> float:
        return float(f"{k * digit}e{power}")  # as typed, which 3 * 0.1 is not

    first = round(low / edge(1))
    if edge(first) > low:
        first -= 1
    edges = [edge(first), edge(first + 1)]
    while edges[-1] < high:
        edges.append(edge(first + len(edges)))
    return edges


def scatter_matrix(columns: Sequence[Series], notes: list[str]) -> ScatterMatrix:
    """A row with a missing value is left out only of the cells that need that value."""
    n, cells = len(columns[0].values), len(columns) * (len(columns) - 1)
    notes, incomplete, extremes = list(notes), set[int](), set[int]()
    for column in columns:
        known = [row for row, value in enumerate(column.values) if not math.isnan(value)]
        if not known:
            raise LinregError(f"{quoted(column.name)} has no values. Leave it out of columns=.")
        incomplete |= set(range(n)).difference(known)
        extremes.add(min(known, key=column.values.__getitem__))
        extremes.add(max(known, key=column.values.__getitem__))
    if incomplete:
        notes.append(f"Missing values leave {counted(len(incomplete), 'row')} out of some cells.")

    rows: Sequence[int] = range(n)
    most = min(MOST_ROWS, MOST_DOTS // cells)
    if n > most:
        rows = sorted(extremes.union(random.Random(0).sample(rows, most)))
        notes.append(f"Thinned to {len(rows):,} of {n:,} rows at random; extremes kept.")

    drawn = {}
    for column in columns:
        drawn[column.name] = column.take(rows).values
        if column.levels is not None:
            numbered = (f"{place} is {level}" for place, level in enumerate(column.levels))
            notes.append(f"In {column.name}, {', '.join(numbered)}.")
    return ScatterMatrix("Each pair of columns", drawn, notes)
