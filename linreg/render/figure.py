"""A figure is one or more charts, side by side."""

from collections.abc import Sequence

from linreg.render.chart import HEIGHT, INK, WIDTH, Chart
from linreg.render.html import escape
from linreg.saving import PathLike, extension, save

MOST_POINTS = 16_000  # in a whole figure, at about 45 bytes each


class Figure:
    """What `plot` returns. It has its own white ground, so it can be read on a dark page.

    >>> chart = Chart("A line", "x", "y")
    >>> chart.line([(0, 0), (1, 2)])
    >>> Figure([chart]).to_svg()[:4]
    '<svg'
    """

    def __init__(self, charts: Sequence[Chart]) -> None:
        self.charts = charts

    def to_svg(self) -> str:
        return self._svg(self.charts)

    def panels(self) -> str:
        """Each chart as an SVG of its own, so that a narrow page can stack them."""
        return "\n".join(self._svg([chart]) for chart in self.charts)

    def save(self, path: PathLike) -> None:
        """Write an .svg file."""
        extension(path, (".svg",))
        save(path, (self.to_svg() + "\n").encode())

    def _svg(self, charts: Sequence[Chart]) -> str:
        across = min(2, len(charts))
        tall = HEIGHT + 15 * max(chart.legend_rows() for chart in charts)
        width, height = across * WIDTH, -(-len(charts) // across) * tall
        panels = "\n".join(
            f'<g transform="translate({i % across * WIDTH} {i // across * tall})">\n'
            f"{chart.svg(MOST_POINTS // len(self.charts))}\n</g>"
            for i, chart in enumerate(charts)
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'width="{width}" height="{height}" role="img" font-family="Helvetica, Arial, '
            f'sans-serif" font-size="11" fill="{INK}">\n'
            f"<title>{escape('; '.join(chart.title for chart in charts))}</title>\n"
            f'<rect width="{width}" height="{height}" fill="#ffffff"/>\n{panels}\n</svg>'
        )

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Figure: {[chart.title for chart in self.charts]}. Use .save('name.svg').>"
