"""The workbook's stages, and the parts of the core that it leaves filled in.

A part is one function, as "sums.mean", or a file, as "sums". A file stands for all its functions
that are not named on their own. No function may need one from a later stage.
"""

from typing import NamedTuple


class WorkbookStage(NamedTuple):
    name: str  # the stage ends with run_NAME, in races.py
    title: str
    parts: list[str]


STAGES = [
    WorkbookStage(
        "fit",
        "A fit",
        ["sums.dot", "sums.add_multiple", "matrix", "elimination", "normal_equations"],
    ),
    WorkbookStage(
        "tests",
        "Tests and intervals",
        ["variation", "uncertainty", "distributions", "covariance", "hypothesis"],
    ),
    WorkbookStage(
        "diagnostics",
        "Diagnostics",
        [
            "partial",
            "residuals",
            "influence",
            "projection",
            "degrees_of_freedom",
            "gauss_markov",
            "pivots",
        ],
    ),
    WorkbookStage(
        "formulas",
        "The formulas for two predictors",
        [
            "sums",
            "two_predictors",
            "elimination.solve_for_one",
            "elimination.back_substitute",
            "elimination.determinant",
        ],
    ),
    WorkbookStage("downhill", "Walking downhill", ["descent"]),
    WorkbookStage("choice", "Groups, and choosing an equation", ["dummies", "selection"]),
    WorkbookStage(
        "remedies", "Weights, robust errors and validation", ["weights", "robust", "validation"]
    ),
    WorkbookStage("my_lm", "Your own regression", ["my_lm.fit", "my_lm.coefficient_table"]),
]

FILLED_IN = [
    "data",
    "proofs",
    "matrix.Matrix.__init__",
    "matrix.Matrix.__repr__",
    "descent.descend",
    "distributions.f_p_value",
    "distributions.critical_value",
    "any_number",
    "quantiles",
    "normality",
    "polynomials",
    "smoothing",
    "conjugate_gradients",
    "sweep",
    "tail_areas",
]


def stage_of(file: str) -> int | None:
    """The number of the stage in which a file of the core is begun, or None if it is filled in.

    >>> stage_of("sums"), stage_of("influence"), stage_of("tail_areas")
    (1, 3, None)
    """
    for number, stage in enumerate(STAGES, 1):
        if any(part.split(".")[0] == file for part in stage.parts):
            return number
    return None
