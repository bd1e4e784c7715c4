"""Multiple linear regression from scratch, for people learning it.

>>> from linreg import datasets, lm
>>> fit = lm("Time ~ Distance + Climb", datasets.hills(), subset="Distance < 15")
>>> round(fit.coefficients["Climb"], 4)
6.8288

The source is meant to be read. All the mathematics is in the folder core/, so start there.
README.md, in this folder, has the reading order, the notation and the reference.
"""

from importlib import import_module

__version__ = "4.0.1"

# Each module's public names. They are imported on first use, because start-up is most of a small
# run. __init__.pyi lists the same names for editors and type checkers.
_NAMES_IN = {
    "data.read_csv": ["read_csv"],
    "data.table": ["Table"],
    "errors": ["LinregError", "LinregWarning"],
    "model.all_subsets": ["all_subsets"],
    "model.anova": ["anova", "drop1", "regression_anova"],
    "model.compare": ["compare"],
    "model.confint": ["confint", "vcov"],
    "model.diagnostics": ["augment", "dfbetas", "diagnostics", "outlier_test"],
    "model.fit": ["Fit"],
    "model.linear_hypothesis": ["linear_combination", "linear_hypothesis"],
    "model.lm": ["lm"],
    "model.matrix": ["Matrix"],
    "model.model_matrix": ["model_matrix"],
    "model.partial_regression": ["partial_regression"],
    "model.predict": ["predict"],
    "model.prediction_error": ["prediction_error"],
    "model.robust": ["breusch_pagan"],
    "model.routes": ["minimize_sse", "normal_equations", "two_predictors"],
    "model.shapiro_wilk": ["shapiro_wilk"],
    "model.simulate": ["simulate"],
    "model.standardized": ["standardized_coefficients"],
    "model.step": ["step"],
    "model.sums_of_products": ["SumsOfProducts"],
    "model.update": ["update"],
    "model.vif": ["vif"],
    "practice.exercises.exercise": ["exercise"],
    "practice.workbook.workbook": ["workbook"],
    "render.blocks": ["Code", "Heading"],
    "show.data_plots": ["boxplot", "hist", "pairs"],
    "show.explain": ["explain"],
    "show.plot": ["plot"],
    "show.report": ["document", "report"],
    "show.summary": ["summary"],
    "tables.cor": ["cor"],
    "tables.sort_by": ["sort_by"],
    "tables.subset": ["subset"],
    "tables.transform": ["transform"],
    "textbook.book": ["book"],
}
_MODULE_OF = {name: module for module, names in _NAMES_IN.items() for name in names}
__all__ = sorted([*_MODULE_OF, "datasets", "distributions"])


def __getattr__(name: str) -> object:
    """Import a public name. Python calls this when it does not find the name here."""
    if name not in __all__:
        raise AttributeError(f"module 'linreg' has no attribute {name!r}")
    if name not in _MODULE_OF:
        return import_module(f"linreg.{name}")
    globals()[name] = getattr(import_module(f"linreg.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
