"""R's summary of a fit, with each factor's baseline and the fit's notes."""

from typing import Any

from linreg.core.quantiles import five_numbers
from linreg.data.table import as_table
from linreg.errors import LinregError, printable
from linreg.model.fit import Fit
from linreg.model.results import Result
from linreg.public import public
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.numbers import aligned, p_value, rounded

QUARTILE_ROWS = 1000  # above this many rows, the summary does not work out the residuals
_STARS = {0.001: "***", 0.01: "** ", 0.05: "*  ", 0.1: ".  "}


@public("Summarising")
def summary(fit: Any) -> Document:
    """For a fit, its coefficients and overall figures. For a table, a line on each column.

    >>> from linreg import datasets, lm
    >>> print(summary(lm("y ~ x + z", datasets.tiny())))
    Formula: y ~ x + z
    ...
    Coefficients:
                 Estimate  Std. Error  t value  Pr(>|t|)
    (Intercept)    1.0000      1.5492    0.645     0.585
    x              2.0000      0.7454    2.683     0.115
    z              3.0000      0.7454    4.025    0.0565  .
    ...
    """
    if not isinstance(fit, Fit):
        return _summary_of_table(fit)
    blocks: list[Block] = [Paragraph(*_heading(fit))]
    if fit.path is not None:
        blocks += fit.path.blocks()
    if fit._design.has_rows and fit.n <= QUARTILE_ROWS:
        blocks.append(_quartiles(fit))
    blocks += [_coefficients(fit), Paragraph(*_overall(fit))]
    if chosen := fit._design.baselines():
        pairs = (f"{name} = {level}" for name, level in chosen.items())
        blocks.append(Paragraph(printable(f"Baselines: {', '.join(pairs)}")))
    if notes := fit.notes:
        blocks.append(Paragraph(*(f"Note: {note}" for note in notes)))
    return Document(blocks, f"Summary of {fit.formula}")


def _summary_of_table(data: Any) -> Document:
    """The summary of anything that can be made a table. Text, or another result, is refused."""
    from linreg.show.table_summary import table_summary

    if isinstance(data, str | Result | Document):
        raise LinregError(
            f"summary takes a fit or a table, not a {type(data).__name__}. Use lm() to make a fit, "
            "or read_csv() to read a file. Other results only need to be printed."
        )
    return table_summary(as_table(data).snapshot())


def _heading(fit: Fit) -> list[str]:
    """The lines that say what was fitted: the formula, rows, weights and kind of errors."""
    lines = [f"Formula: {fit.formula}"]
    if fit._solution.sums.n is not None:
        subset = fit._sample.chosen_from.subset if fit._design.has_rows else None
        lines.append(f"Rows: {fit.n:,}" + (f", where {subset}" if subset else ""))
    if fit.weights:
        lines.append(f"Weights: {fit.weights}")
    if fit.robust:
        lines.append(f"Standard errors: robust, {fit.robust}. F is a Wald test.")
    return lines


def _quartiles(fit: Fit) -> Grid:
    """A table of the residuals' least value, quartiles and greatest value."""
    values = five_numbers(fit._influence.weighted_residuals)
    # Use enough decimals for 5 significant digits in the largest value, and 1 in the smallest.
    cells = aligned(values, largest=5, smallest=1)
    title = "Residuals:" if fit.weights is None else "Weighted residuals:"
    return Grid(["", "Min", "1Q", "Median", "3Q", "Max"], [["", *cells]], title)


def _coefficients(fit: Fit) -> Grid:
    """The table of estimates, standard errors, t, p and stars."""
    # The estimates and errors share one number of decimals, which gives each 4 digits or more.
    both = aligned([*fit.coefficients.values(), *fit.standard_errors.values()], 4, 4)
    estimates, errors = both[: len(fit.names)], both[len(fit.names) :]
    t_values, p_values, rows = fit.t_values, fit.p_values, []
    for name, estimate, error in zip(fit.names, estimates, errors, strict=True):
        t, p = float(t_values[name]), p_values[name]
        t_text = f"{t:.3f}" if abs(t) < 1e6 else rounded(t, 4)
        stars = next((mark for limit, mark in _STARS.items() if p < limit), "")
        rows.append([name, estimate, error, t_text, p_value(p), stars])
    return Grid(["", "Estimate", "Std. Error", "t value", "Pr(>|t|)", ""], rows, "Coefficients:")


def _overall(fit: Fit) -> list[str]:
    """The lines below the coefficients: sigma, R-squared and F, where the fit has them."""
    lines, df, has_tests = [], fit.df_residual, fit._solution.sums.allow_tests
    if has_tests:
        lines += [
            "Signif. codes: *** p < 0.001, ** p < 0.01, * p < 0.05, . p < 0.1",
            f"Residual standard error: {rounded(fit.sigma, 4)} on {df} degrees of freedom",
        ]
    if fit.df_model:
        kind = "" if fit._solution.centred else " (uncentred)"
        lines.append(
            f"Multiple R-squared{kind}: {rounded(fit.r_squared, 4)},  "
            f"Adjusted R-squared{kind}: {rounded(fit.adjusted_r_squared, 4)}"
        )
        if has_tests:
            lines.append(
                f"F-statistic: {rounded(fit.f_statistic, 4)} on {fit.df_model} and "
                f"{fit.df_residual} DF,  p-value: {p_value(fit.f_p_value)}"
            )
    return lines
