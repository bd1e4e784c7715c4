"""A figure is one or more charts, two to a row."""

from collections.abc import Sequence
from functools import cached_property

from linreg.errors import LinregError
from linreg.render import drawing, html, scatter_matrix, svg
from linreg.render.blocks import Picture
from linreg.render.chart import Chart
from linreg.render.scatter_matrix import ScatterMatrix
from linreg.saving import PathLike, extension, save_text

MOST_POINTS = 16_000  # in a whole figure, at about 50 bytes each
LONGEST_TITLE = 150  # of a chart's own, which may hold a formula


class Figure:
    """What `plot` returns. A title stands above several charts, and replaces that of a lone one.

    >>> chart = Chart("A line", "x", "y")
    >>> chart.line([(0, 0), (1, 2)])
    >>> Figure([chart]).to_svg()[:4]
    '<svg'
    """

    def __init__(self, charts: Sequence[Chart | ScatterMatrix], title: str | None = None) -> None:
        if not (title is None or isinstance(title, str)):
            raise LinregError("A title is text, as in title='Time against distance'.")
        self.charts = charts
        self._titles = [svg.shortened(chart.title, LONGEST_TITLE) for chart in charts]
        if title is not None and len(charts) == 1:
            self._titles = [title]
        self._heading = title if len(charts) > 1 else None
        self._description = self._heading or "; ".join(self._titles)

    def to_svg(self) -> str:
        panels = self._panels
        rows = svg.stacked([svg.side_by_side(panels[i : i + 2]) for i in range(0, len(panels), 2)])
        if self._heading:
            rows = svg.stacked([svg.paragraph([self._heading], rows.width, 16, drawing.BOLD), rows])
        return svg.whole(rows, self._description)

    def picture(self, caption: str = "") -> Picture:
        """The figure, for a document. Charts that share a title are kept together."""
        panels = [] if self._heading else list(map(svg.whole, self._panels, self._titles))
        return Picture(self.to_svg(), caption or self._description, panels, titled=not caption)

    def save(self, path: PathLike) -> None:
        """Write an .svg file."""
        extension(path, (".svg",))
        save_text(path, self.to_svg())

    @cached_property
    def _panels(self) -> list[svg.Drawing]:
        """Each chart, drawn."""
        panels = []
        for chart, title in zip(self.charts, self._titles, strict=True):
            if isinstance(chart, ScatterMatrix):
                panels.append(scatter_matrix.draw(chart, title))
            else:
                panels.append(drawing.draw(chart, title, MOST_POINTS // len(self.charts)))
        return panels

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def _repr_html_(self) -> str:
        """The figure as an image. Jupyter hides SVG in a notebook that someone else has run."""
        return html.notebook([self.picture()])

    def __repr__(self) -> str:
        return f"<Figure: {self._titles}. Use .save('name.svg').>"
