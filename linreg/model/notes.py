"""The sentences that tell a user what is unusual about a fit."""

from collections.abc import Iterable

from linreg.errors import printable
from linreg.fitting.normal_equations import LeastSquares
from linreg.formula.design import Design
from linreg.precision.arithmetic import Number, precisely
from linreg.precision.column import ROUNDED
from linreg.render.numbers import rounded


def cautions(design: Design, full: LeastSquares, reduced: LeastSquares, mode: str) -> list[str]:
    """What changes the meaning of the results. Each is also raised as a LinregWarning."""
    notes = []
    for k in full.aliased:
        name = printable(design.names[k])
        cause = "to within the rounding of floats" if mode == "float" else "in the rows used"
        notes.append(
            f"{name} is aliased: {cause}, {name} = {relation(design, full, k)}. The data cannot "
            "give it an effect of its own, so its coefficient is NaN and the fit leaves it out."
        )
    if design.sums.n is None:
        notes.append(
            "Covariances give the slopes, but without n there are no degrees of freedom, so there "
            "are no standard errors or tests. Give n to get them."
        )
    elif design.sums.n == len(full.kept):
        notes.append(
            "There are no residual degrees of freedom: with as many coefficients as rows, any "
            "data would fit exactly, so sigma and the tests are NaN. Add rows or drop terms."
        )
    if not reduced.sse:
        notes.append("The response is constant, so R-squared and the tests are not defined.")
    elif not full.sse and design.sums.n != len(full.kept):
        notes.append(
            "The fit is perfect, to the last digit of the data. SSE and the standard errors are "
            "0, so t, F and their p-values are not defined."
        )
    return notes


def remarks(design: Design, centred: bool, mode: str) -> list[str]:
    """What is merely good to know."""
    notes = []
    if not design.sums.has_means:
        notes.append("The intercept is NaN because it depends on the means, which were not given.")
    if not centred:
        notes.append(
            "With no intercept, R-squared and F are uncentred: they compare the model with zero, "
            "not with the mean, and cannot be set beside those of a model with an intercept."
        )
    elif not design.formula.intercept:
        notes.append(
            "The columns can stand in for an intercept, so R-squared and F are against the mean."
        )
    if mode == "float":
        notes.append("Floats can lose most of their digits here. The default arithmetic does not.")
    sample = design.sample
    if mode == "fraction" and sample and any(c.origin == ROUNDED for c in [*sample.X, sample.y]):
        notes.append("Some columns, such as logs, had to be rounded before the exact arithmetic.")
    return notes


@precisely
def relation(design: Design, solution: LeastSquares, k: int) -> str:
    """An aliased column in terms of the earlier ones."""
    return linear_text((solution.slopes[k][j], design.multiplier(j)) for j in involved(solution, k))


@precisely
def involved(solution: LeastSquares, k: int) -> list[int]:
    """The columns that make up aliased column k, leaving out parts that are only rounding."""
    sizes = [slope**2 * solution.products[j][j] for j, slope in enumerate(solution.slopes[k])]
    least = min(solution.floors[k] * 10**4, max(sizes, default=0) / 10**6)
    return [j for j, size in enumerate(sizes) if size > least]


def linear_text(parts: Iterable[tuple[Number, str]], most: int = 12) -> str:
    """Weights and names as a sum.

    >>> linear_text([(1, ""), (-1, "am"), (0.5, "x")])
    '1 - am + 0.5 * x'
    """
    pieces = []
    for weight, name in parts:
        size = rounded(abs(weight))
        product = size if not name else name if size == "1" else f"{size} * {name}"
        pieces.append(f"{'-' if weight < 0 else '+'} {printable(product)}")
    text = " ".join(pieces[:most]) + (" + ..." if len(pieces) > most else "")
    return (text[2:] if text.startswith("+") else text.replace("- ", "-", 1)) or "0"
