"""Multiple linear regression from scratch, for people learning it.

>>> from linreg import datasets, lm
>>> fit = lm("Time ~ Distance + Climb", datasets.hills(), subset="Time < 100")
>>> round(fit.coefficients["Climb"], 4)
6.8288

The source is meant to be read, in this order. Chapters 1 and 2 are a complete regression.

    1. algebra/         three kinds of arithmetic, Gaussian elimination, Matrix
    2. fitting/         three routes to the coefficients
    3. distributions/   from t and F to p-values
    4. formula/         from "y ~ x + g" to a design matrix
    5. model.py         lm() and Fit
    6. inference/       ANOVA, intervals, diagnostics, partial effects, subsets, simulation

README.md, in this folder, has the notation and the reference.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:  # what editors and type checkers see
    from linreg import datasets, distributions
    from linreg.algebra.matrix import Matrix
    from linreg.data.reading import read_csv
    from linreg.data.table import Table
    from linreg.errors import LinregError, LinregWarning
    from linreg.fitting.descent import minimize_sse
    from linreg.fitting.normal_equations import normal_equations
    from linreg.fitting.sums import SumsOfProducts
    from linreg.fitting.two_predictors import two_predictors
    from linreg.inference.anova import anova, drop1, regression_anova
    from linreg.inference.diagnostics import diagnostics, model_matrix
    from linreg.inference.intervals import confint, linear_combination, predict, vcov
    from linreg.inference.partial import partial_regression, standardized_coefficients, vif
    from linreg.inference.simulation import simulate
    from linreg.inference.subsets import all_subsets
    from linreg.model import Fit, lm
    from linreg.show.explain import explain
    from linreg.show.plots import plot
    from linreg.show.report import report
    from linreg.show.summary import summary

# Each public name is imported on first use, because start-up is most of a small run.
_HOMES = {
    "errors": ["LinregError", "LinregWarning"],
    "algebra.matrix": ["Matrix"],
    "fitting.descent": ["minimize_sse"],
    "fitting.sums": ["SumsOfProducts"],
    "fitting.two_predictors": ["two_predictors"],
    "fitting.normal_equations": ["normal_equations"],
    "data.table": ["Table"],
    "data.reading": ["read_csv"],
    "model": ["Fit", "lm"],
    "inference.anova": ["anova", "drop1", "regression_anova"],
    "inference.intervals": ["confint", "linear_combination", "predict", "vcov"],
    "inference.diagnostics": ["diagnostics", "model_matrix"],
    "inference.partial": ["partial_regression", "standardized_coefficients", "vif"],
    "inference.subsets": ["all_subsets"],
    "inference.simulation": ["simulate"],
    "show.summary": ["summary"],
    "show.explain": ["explain"],
    "show.plots": ["plot"],
    "show.report": ["report"],
}
__all__ = [
    "Fit", "LinregError", "LinregWarning", "Matrix", "SumsOfProducts", "Table", "all_subsets",
    "anova", "confint", "datasets", "diagnostics", "distributions", "drop1", "explain",
    "linear_combination", "lm", "minimize_sse", "model_matrix", "normal_equations",
    "partial_regression", "plot", "predict", "read_csv", "regression_anova", "report", "simulate",
    "standardized_coefficients", "summary", "two_predictors", "vcov", "vif",
]  # fmt: skip


def __getattr__(name: str) -> object:
    if name in ("datasets", "distributions"):
        return import_module(f"linreg.{name}")
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = value = getattr(import_module(f"linreg.{home}"), name)
            return value
    raise AttributeError(f"module 'linreg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
