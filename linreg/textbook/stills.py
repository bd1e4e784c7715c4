"""The book's figures that do not move. `plot` draws each picture."""

from typing import NamedTuple

from linreg.core import data
from linreg.model.lm import lm
from linreg.render.figure import Figure
from linreg.show.plot import plot
from linreg.textbook.fitting_figures import standard_normals
from linreg.textbook.typesetting import inline

RACES = {"Distance": data.distance, "Climb": data.climb, "Time": data.time}


class Stills(NamedTuple):
    pictures: dict[str, Figure]  # by caption

    def html(self) -> str:
        figures = [
            f"<figure>{picture.to_svg()}<figcaption>{inline(caption, {})}</figcaption></figure>"
            for caption, picture in self.pictures.items()
        ]
        return f'<div class="stills">{"".join(figures)}</div>'


def fitted_plane() -> Stills:
    """The races, and the plane that fits them."""
    picture = plot(lm("Time ~ Distance + Climb", RACES), "plane", title="The races and their plane")
    caption = "Each point is a race. The plane rises with distance, and with climb too."
    return Stills({caption: picture})


def parallel_lines() -> Stills:
    """A line for the high races, and one for the low."""
    races = RACES | {"Race": ["high" if thousands > 1 else "low" for thousands in data.climb]}
    picture = plot(lm("Time ~ Distance + Race", races), "lines", title="High races and low races")
    caption = "The lines have the same slope. The gap between them is the dummy's coefficient."
    return Stills({caption: picture})


def residual_plots() -> Stills:
    """A healthy plot, a curve and a funnel, from made-up rows. Then the races' own plots."""
    x = [k / 8 for k in range(1, 81)]
    (errors,) = standard_normals(1, len(x), seed=3)
    rows = list(zip(x, errors, strict=True))

    def made_up(title: str, y: list[float]) -> Figure:
        return plot(lm("y ~ x", {"x": x, "y": y}), "residuals", title=title)

    healthy = made_up("Healthy", [2 * xi + error for xi, error in rows])
    curve = made_up("A curve", [xi**2 / 4 + error for xi, error in rows])
    funnel = made_up("A funnel", [2 * xi + xi * error / 3 for xi, error in rows])
    races = lm("Time ~ Distance + Climb", RACES)
    scatter = plot(races, "residuals", title="The races: residuals")
    qq = plot(races, "qq", title="The races: Q-Q plot")
    return Stills(
        {
            "Made-up rows that meet the assumptions give a level, even band. The line through "
            "the points follows their local average.": healthy,
            "Made-up rows whose means lie on a curve: the residuals are positive at both ends, "
            "and negative in the middle.": curve,
            "Made-up rows whose variance grows: the residuals spread out to the right.": funnel,
            "The races show no clear curve or funnel. A number beside a point is its row.": scatter,
            "The races lie fairly near the straight line. Their residuals are standardized, as "
            "the next section explains.": qq,
        }
    )
