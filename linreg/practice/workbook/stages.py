"""The workbook's stages.

A part is one function, as "sums.dot", or a file, as "sums". A file stands for all its functions
that have cases and are not named on their own. No function may need one from a later stage.
"""

from typing import NamedTuple


class WorkbookStage(NamedTuple):
    name: str  # the stage ends with run_NAME, in races.py
    title: str
    parts: list[str]


STAGES = [
    WorkbookStage(
        "plane", "Two predictors", ["sums.dot", "sums.corrected_sum", "sums.S", "two_predictors"]
    ),
    WorkbookStage("tests", "R-squared, F and t", ["variation", "uncertainty", "distributions"]),
    WorkbookStage(
        "matrices", "Matrices", ["sums.add_multiple", "matrix", "elimination", "normal_equations"]
    ),
    WorkbookStage("my_lm", "Your own regression", ["my_lm"]),
    WorkbookStage("slopes", "Slopes and descent (optional)", ["sums", "descent", "partial"]),
    WorkbookStage(
        "influence",
        "Prediction and influence (optional)",
        ["residuals", "covariance", "hypothesis", "influence", "projection", "degrees_of_freedom"],
    ),
    WorkbookStage("choice", "Groups and selection (optional)", ["dummies", "selection"]),
    WorkbookStage("remedies", "Remedies (optional)", ["weights", "robust", "validation"]),
]


def stages_of(file: str) -> list[int]:
    """The numbers of the stages in which a file of the core is written.

    >>> stages_of("sums"), stages_of("influence"), stages_of("tail_areas")
    ([1, 3, 5], [6], [])
    """
    files = [[part.split(".")[0] for part in stage.parts] for stage in STAGES]
    return [number for number, names in enumerate(files, 1) if file in names]
