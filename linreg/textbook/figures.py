"""The book's figures, each by the function of the core that it explains."""

from collections.abc import Callable

from linreg.textbook import fitting_figures

FIGURES: dict[str, Callable[[], str]] = {
    "descent.sse": lambda: fitting_figures.tilted_line().html(),
    "descent.descend": lambda: fitting_figures.down_the_bowl().html(),
    "elimination.eliminate": lambda: fitting_figures.row_operations().html(),
    "projection.hat_matrix": lambda: fitting_figures.shadow_of_y().html(),
}
