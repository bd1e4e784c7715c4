"""The book's figures, each by the function of the core that it explains."""

from collections.abc import Callable

from linreg.textbook import chance_figures, fitting_figures

FIGURES: dict[str, Callable[[], str]] = {
    "opening": lambda: chance_figures.the_model().html(),
    "descent.sse": lambda: fitting_figures.tilted_line().html(),
    "descent.descend": lambda: fitting_figures.down_the_bowl().html(),
    "elimination.eliminate": lambda: fitting_figures.row_operations().html(),
    "projection.hat_matrix": lambda: fitting_figures.shadow_of_y().html(),
    "uncertainty.interval": lambda: chance_figures.repeated_study().html(),
    "distributions.t_p_value": lambda: chance_figures.p_value_as_area().html(),
    "partial.variance_inflation": lambda: chance_figures.alike_predictors().html(),
    "influence.cooks_distance": lambda: chance_figures.moved_point().html(),
}
