"""The statistics of the whole fit, such as SSE, R-squared and F, each with its calculation.

STATISTICS names the function that yields the blocks for each.

`worked` writes a calculation from its inputs, which are Givens. See equations.py.

X'X, X'y and y'y are the raw sums of products of the columns and y: y'y is the sum of y^2. S holds
the same sums about the means, called corrected sums.
"""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple

from linreg.core import selection, variation
from linreg.core.any_number import Number, Vector
from linreg.core.normal_equations import residual_sum_of_squares
from linreg.core.sums import corrected_sum
from linreg.core.weights import weights_in_misfit
from linreg.errors import counted
from linreg.model.fit import Fit
from linreg.precision.arithmetic import convert
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import name, symbol
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.equations import (
    SHOWN,
    Given,
    answer,
    as_math,
    as_text,
    defined,
    in_p_or_k,
    quantities,
    worked,
)
from linreg.show.worked.robust import explain_wald_f
from linreg.show.worked.sums import corrected_sums, has_raw_sums, raw_sums
from linreg.show.worked.weights import (
    W,
    row_sum,
    sigma_qualifier,
    total_weight,
    weighted,
    weighted_notation,
)

DF_RESIDUAL, DF_MODEL = name("df")["residual"], name("df")["model"]


def _n(fit: Fit) -> Iterator[Block]:
    yield Equation(symbol("n"), as_math(fit.n))
    yield Paragraph("That is the number of rows used, after any subset and any missing values.")
    if fit._w is not None:
        yield Paragraph("A row whose weight is 0 is left out. Any other counts once.")


def _sst(fit: Fit) -> Iterator[Block]:
    """Work out SST from y'y, or take it from S."""
    solution, y = fit._solution, symbol("y")
    squares = Given(row_sum(fit, y**2), solution.products[-1][-1])
    if not solution.centred:
        yield Equation(name("SST"), squares.written, *answer(solution.SST))
        yield Paragraph("With no intercept, the total is taken about 0, not about the mean.")
    elif has_raw_sums(fit):
        sum_y = Given(row_sum(fit, y), convert(solution.sums.totals[-1], fit.arithmetic))
        n = total_weight(fit)
        yield worked(name("SST"), corrected_sum, squares, sum_y, sum_y, n, result=solution.SST)
    else:
        yield Equation(name("SST"), symbol("S")["yy"], *answer(solution.SST))


def _sse(fit: Fit) -> Iterator[Block]:
    """Work out SSE from the sums of products."""
    yield Paragraph("We can get SSE from the sums of products, without going back to the rows.")
    if has_raw_sums(fit):
        yield _sse_from(fit, fit._solution.kept, raw_sums, ["y'y", "b'", "X'y"])
    else:
        yield sse_from_corrected_sums(fit)


def sse_from_corrected_sums(fit: Fit) -> Block:
    """Work out SSE from S and the slopes. Sums about the means already allow for the intercept."""
    return _sse_from(fit, fit._solution.kept[1:], corrected_sums, ["Syy", "b'", "Sxy"])


def _sse_from(
    fit: Fit, columns: list[int], sums: Callable[[Fit, list[int]], list[Vector]], texts: list[str]
) -> Block:
    """An equation for SSE: the sum of y^2, less each b times its column's sum of products with y.

    That is written y'y - b'X'y, and `texts` are the symbols for its three pieces. `sums` is
    raw_sums or corrected_sums, and `columns` are the positions in X to use.
    """
    yty, b, Xty = (symbol(weighted_notation(fit, text)) for text in texts)
    SSE = fit._solution.SSE
    if len(columns) > SHOWN:
        return Equation(name("SSE"), residual_sum_of_squares(yty, [b], [Xty]), *answer(SSE))
    *products, squares = sums(fit, columns)[-1]  # the last row is X'y, and then y'y
    estimates = [fit._solution.b[j] for j in columns]
    arguments = Given(yty, squares), Given([b], estimates), Given([Xty], products)
    return worked(name("SSE"), residual_sum_of_squares, *arguments, result=SSE)


def _ssr(fit: Fit) -> Iterator[Block]:
    """Work out SSR as SST - SSE or, if SSE is not known, from the falls in SSE."""
    SSR, arguments = fit._solution.SSR, quantities(fit, "SST", "SSE")
    if defined(fit._solution.SSE):
        yield worked(name("SSR"), variation.extra_sum_of_squares, *arguments, result=SSR)
    else:
        yield Equation(name("SSR"), name("the falls in SSE, added up"), *answer(SSR))


def _df_model(fit: Fit) -> Iterator[Block]:
    yield Equation(DF_MODEL, as_math(fit.df_model))
    yield Paragraph(f"The model estimates that many more coefficients than {_reduced(fit)}.")


def _df_residual(fit: Fit) -> Iterator[Block]:
    count = "p + 1" if fit.has_intercept else "k"
    yield Paragraph(
        f"From n rows we estimate {count} coefficients, here {fit.rank}. Each uses up one degree "
        "of freedom, and the rest measure the error."
    )
    formula = variation.residual_df if fit.has_intercept else operator.sub
    arguments = quantities(fit, "n", "p" if fit.has_intercept else "k")
    yield worked(DF_RESIDUAL, formula, *arguments, result=fit.df_residual)


def _mse(fit: Fit) -> Iterator[Block]:
    """Work out MSE, which is SSE over its degrees of freedom."""
    if fit.has_intercept:
        arguments = quantities(fit, "SSE", "n", "p")
        yield worked(name("MSE"), variation.mean_square_error, *arguments, result=fit._solution.MSE)
    else:
        yield _mean_square(fit, "MSE", "SSE", Given(DF_RESIDUAL, fit.df_residual))


def _mean_square(fit: Fit, MS: str, SS: str, df: Given) -> Equation:
    """Work out the mean square named MS from the sum of squares named SS."""
    mean, squares = quantities(fit, MS, SS)
    return worked(mean.written, variation.mean_square, squares, df, result=mean.value)


def _sigma(fit: Fit) -> Iterator[Block]:
    left = name("estimate of") @ symbol("sigma")
    yield worked(left, variation.residual_standard_error, *quantities(fit, "MSE"), result=fit.sigma)
    units = f", in the units of {fit.response}" if fit._w is None else ""
    yield Paragraph(f"That estimates the typical size of an error{units}{sigma_qualifier(fit)}.")


def _r_squared(fit: Fit) -> Iterator[Block]:
    arguments = quantities(fit, "SSR", "SST")
    yield worked(symbol("R") ** 2, variation.r_squared, *arguments, result=fit.r_squared)
    yield Paragraph(describe_r_squared(fit))


def describe_r_squared(fit: Fit) -> str:
    """R-squared as a sentence."""
    mean = weighted(fit, "mean")
    about = f"its {mean}" if fit._solution.centred else "0 (this R-squared is uncentred)"
    share = rounded(100 * float(fit.r_squared), 4)
    if share == "100" and fit._solution.SSE:
        share = "over 99.99"
    whole = f"the {weighted(fit, 'variation')} of {fit.response}"
    return f"The model accounts for {share}% of {whole} about {about}."


def _adjusted_r_squared(fit: Fit) -> Iterator[Block]:
    yield _mean_square(fit, "MST", "SST", Given(name("df")["total"], fit.df_total))
    left, arguments = name("adjusted") @ symbol("R") ** 2, quantities(fit, "MSE", "MST")
    yield worked(left, variation.adjusted_r_squared, *arguments, result=fit.adjusted_r_squared)
    yield Paragraph("Unlike R-squared, this can fall when a predictor is added.")


def _f_statistic(fit: Fit) -> Iterator[Block]:
    """Work out F as MSR / MSE or, with robust errors, as a Wald test."""
    df = Given(DF_MODEL, fit.df_model)
    if fit.robust:
        yield from explain_wald_f(fit, df, _reduced(fit))
        return
    yield _mean_square(fit, "MSR", "SSR", df)
    arguments = quantities(fit, "MSR", "MSE")
    yield worked(symbol("F"), variation.f_statistic, *arguments, result=fit.f_statistic)
    yield Paragraph(f_rationale(f"the model were really no better than {_reduced(fit)}"))


def f_rationale(null: str) -> str:
    """Two sentences on what F would be like if `null` held."""
    return (
        f"If {null}, the top and the bottom of F would each be sigma^2 on average. F would still "
        "vary by chance, so its p-value judges whether it is large."
    )


def _f_p_value(fit: Fit) -> Iterator[Block]:
    text = describe_f_p_value(fit.f_statistic, fit.df_model, fit.df_residual, fit.f_p_value)
    yield Paragraph(text)


def describe_f_p_value(F: float, df1: int, df2: int, p: float) -> str:
    return (
        f"The p-value is the area to the right of {as_text(F)} under the F curve with {df1} and "
        f"{df2} degrees of freedom: {p_value(p)}."
    )


def _aic(fit: Fit) -> Iterator[Block]:
    """Work out AIC, and say why drop1 prints another figure."""
    yield from _criterion(fit, "AIC", selection.aic)
    yield Paragraph(
        f"drop1 prints {rounded(fit._criterion(selection.short_aic))} for this model. As in R, it "
        "leaves out the parts that are the same for every model, so differences in AIC agree."
    )


def _bic(fit: Fit) -> Iterator[Block]:
    return _criterion(fit, "BIC", selection.bic)


def _criterion(fit: Fit, title: str, formula: Callable[..., Number]) -> Iterator[Block]:
    """Work out AIC or BIC, whichever `formula` is, and say how to read it."""
    unweighted, counts = in_p_or_k(fit, formula)
    arguments = quantities(fit, "SSE") + counts

    def less_logs(SSE: Number, n: Number, count: Number, logs: Number = 0) -> Number:
        """The formula, less the sum of ln(w) if there are weights. Less 0 is not written."""
        return unweighted(SSE, n, count) - logs

    if fit._w is not None:
        # 0 - x is used for -x, which would give -0.0 when x is 0.0.
        arguments.append(Given(name("sum")(W.ln()), 0 - weights_in_misfit(fit._w.floats())))
    yield worked(name(title), less_logs, *arguments, result=fit._criterion(formula))
    yield Paragraph(
        "The first part measures misfit, over the n rows. The second charges for sigma and for "
        f"the {counted(fit.rank, 'estimated coefficient')}. Lower is better, but only among models "
        "of the same response and rows. It cannot compare a model of y with one of log(y)."
    )
    if fit._w is not None:
        yield Paragraph("The last term, sum(ln(w)), corrects the misfit for the rows' weights.")
    if fit.robust:
        variance = "one variance" if fit._w is None else "variances in proportion to 1 / w"
        yield Paragraph(
            f"Robust errors do not change {title}. It still assumes normal errors with {variance}."
        )


def _reduced(fit: Fit) -> str:
    """The model of the overall F test's null hypothesis, in words."""
    return "the mean alone" if fit._solution.centred else "a fit of 0 for every row"


class Statistic(NamedTuple):
    work_out: Callable[[Fit], Iterator[Block]]
    needs: list[str]  # the statistics that come before it


_MSE_NEEDS = ["sse", "df_residual"]
_F_NEEDS = ["sst", "sse", "ssr", "df_model", "df_residual", "mse"]
STATISTICS = {
    "n": Statistic(_n, []),
    "sst": Statistic(_sst, []),
    "sse": Statistic(_sse, []),
    "ssr": Statistic(_ssr, ["sst", "sse"]),
    "df_model": Statistic(_df_model, []),
    "df_residual": Statistic(_df_residual, []),
    "mse": Statistic(_mse, _MSE_NEEDS),
    "sigma": Statistic(_sigma, [*_MSE_NEEDS, "mse"]),
    "r_squared": Statistic(_r_squared, ["sst", "sse", "ssr"]),
    "adjusted_r_squared": Statistic(_adjusted_r_squared, ["sst", *_MSE_NEEDS, "mse"]),
    "f_statistic": Statistic(_f_statistic, _F_NEEDS),
    "f_p_value": Statistic(_f_p_value, [*_F_NEEDS, "f_statistic"]),
    "aic": Statistic(_aic, ["sse"]),
    "bic": Statistic(_bic, ["sse"]),
}


def explain_statistics(fit: Fit, keys: list[str]) -> Iterator[Block]:
    """Work out these STATISTICS in order, and then name any that the fit does not have."""
    if {"sst", "sse", "ssr"}.intersection(keys):
        yield from note_if_no_n(fit)
    undefined = []
    for key in keys:
        is_sum_of_squares = key in ("sst", "sse", "ssr")  # covariances give these in proportion
        if defined(getattr(fit._solution, key.upper()) if is_sum_of_squares else getattr(fit, key)):
            yield from STATISTICS[key].work_out(fit)
        else:
            undefined.append(key)
    if undefined:
        yield Paragraph(f"Not defined for this fit: {', '.join(undefined)}. {why_undefined(fit)}")


def note_if_no_n(fit: Fit) -> Iterator[Block]:
    """Yield a note if the fit comes from covariances with no n, so that its sums have no scale."""
    if not fit._solution.sums.has_scale:
        yield Paragraph(
            "Without n, these sums are known only as variances and covariances. Each figure for a "
            "sum below is that sum divided by n - 1, which cancels in a ratio."
        )


def why_undefined(fit: Fit) -> str:
    """A sentence on why a test or a ratio of this fit has no value."""
    if not defined(fit.n):
        return "The sums were given with no n."
    if not fit._solution.sums.has_yty:
        return "The response's own sum of squares was not given."
    if not fit.df_residual:
        return "No degrees of freedom are left to measure the error."
    if not fit._solution.SST:
        return "The response is constant."
    if not fit._solution.SSE:
        return "The fit is perfect, so there is no error to compare with."
    if fit.robust and fit.df_model:
        return "The sandwich gives no variance to some combination of the coefficients tested."
    return "There is no predictor to test."
