"""Step 5: the figures for the whole model, each with its own small calculation."""

import math
from collections.abc import Callable, Iterator

from linreg.model.anova import anova
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Paragraph
from linreg.render.math import name, root, symbol
from linreg.render.numbers import p_value, rounded
from linreg.show.worked.board import LISTED, SHOWN, defined, more, shown, total, worked

SST, SSR, SSE, MSE = map(name, ("SST", "SSR", "SSE", "MSE"))
N, DF, DF_MODEL = symbol("n"), name("df")["residual"], name("df")["model"]


def _n(fit: Fit) -> Iterator[Block]:
    yield Equation(N, shown(fit.n))
    yield Paragraph("That is the number of rows used, after any subset and any missing values.")


def _sst(fit: Fit) -> Iterator[Block]:
    y = symbol("y")
    squares = fit.solution.products[-1][-1]
    if not fit.centred:
        yield Equation(SST, name("sum")(y**2), shown(squares))
        yield Paragraph("With no intercept, the total is taken about 0, not about the mean.")
        return
    if fit.design.sums.has_means and defined(fit.n):
        y_total = fit.reduced.products[0][1]
        yield worked(
            SST,
            name("sum")(y**2) - name("sum")(y) ** 2 / N,
            lambda n: n(squares) - n(y_total) ** 2 / n(fit.n),
            fit.reduced.sse,
        )
    else:
        yield Equation(SST, symbol("S")["yy"], shown(fit.reduced.sse))
    scale = "" if defined(fit.n) else " Without n, these sums are known only as variances."
    yield Paragraph(f"SST is the variation of {fit.design.response} about its mean.{scale}")


def _sse(fit: Fit) -> Iterator[Block]:
    solution = fit.solution
    if fit.rank <= SHOWN and fit.design.sums.has_means and defined(fit.n):
        raw = solution.products[-1]
        yield worked(
            SSE,
            symbol("y'y") - symbol("b'X'y"),
            lambda n: n(raw[-1]) - total(n(solution.b[k]) * n(raw[k]) for k in solution.kept),
            solution.sse,
        )
    else:
        yield Equation(SSE, name("the last corner"), shown(solution.sse))
    yield Paragraph(
        "SSE is the sum of the squared residuals: what the model leaves over. It is also what "
        "stays in the corner at the end of the elimination."
    )


def _ssr(fit: Fit) -> Iterator[Block]:
    yield worked(SSR, SST - SSE, lambda n: n(fit.reduced.sse) - n(fit.solution.sse), fit.explained)
    yield Paragraph("SSR is what the model accounts for, so SST = SSR + SSE.")


def _df_model(fit: Fit) -> Iterator[Block]:
    count = name("coefficients estimated")
    if fit.centred:
        yield worked(DF_MODEL, count - shown(1), lambda n: n(fit.rank) - n(1), fit.df_model)
    else:
        yield Equation(DF_MODEL, count, shown(fit.df_model))
    yield Paragraph(f"The model has that many more coefficients than {_reduced(fit)}.")


def _df_residual(fit: Fit) -> Iterator[Block]:
    formula = N - name("coefficients estimated")
    yield worked(DF, formula, lambda n: n(fit.n) - n(fit.rank), fit.df_residual)
    yield Paragraph("Each coefficient uses up one degree of freedom. The rest measure the error.")


def _sigma(fit: Fit) -> Iterator[Block]:
    yield worked(MSE, SSE / DF, lambda n: n(fit.solution.sse) / n(fit.df_residual), fit.mse)
    yield worked(symbol("sigma"), root(MSE), lambda n: root(n(fit.mse)), fit.sigma)
    yield Paragraph(f"That is the typical size of an error, in the units of {fit.design.response}.")


def _r_squared(fit: Fit) -> Iterator[Block]:
    sst = fit.reduced.sse
    yield worked(symbol("R") ** 2, SSR / SST, lambda n: n(fit.explained) / n(sst), fit.r_squared)
    about = "its mean" if fit.centred else "0 (this R-squared is uncentred)"
    yield Paragraph(
        f"The model accounts for {rounded(100 * float(fit.r_squared), 4)}% of the variation of "
        f"{fit.design.response} about {about}."
    )


def _adjusted_r_squared(fit: Fit) -> Iterator[Block]:
    sse, sst, df = fit.solution.sse, fit.reduced.sse, fit.df_residual
    yield worked(
        name("adjusted") @ symbol("R") ** 2,
        shown(1) - (SSE / DF) / (SST / (DF_MODEL + DF)),
        lambda n: n(1) - (n(sse) / n(df)) / (n(sst) / (n(fit.df_model) + n(df))),
        fit.adjusted_r_squared,
    )
    yield Paragraph("Unlike R-squared, this can fall when a useless predictor is added.")


def _f_statistic(fit: Fit) -> Iterator[Block]:
    yield worked(
        symbol("F"),
        (SSR / DF_MODEL) / (SSE / DF),
        lambda n: (n(fit.explained) / n(fit.df_model)) / (n(fit.solution.sse) / n(fit.df_residual)),
        fit.f_statistic,
    )
    yield Paragraph(f"F would be near 1 if the model were really no better than {_reduced(fit)}.")


def _f_p_value(fit: Fit) -> Iterator[Block]:
    yield Paragraph(
        f"In that case, the chance of an F of {rounded(fit.f_statistic)} or more is the area to its "
        f"right under the F density with {fit.df_model} and {fit.df_residual} degrees of freedom. "
        f"That is the p-value: {p_value(fit.f_p_value)}."
    )


def _criterion(fit: Fit, kind: str) -> Iterator[Block]:
    ln, one, two = name("ln"), shown(1), shown(2)
    formula = N * (ln(two * name("pi") * SSE / N) + one)
    penalties = (two, two) if kind == "aic" else (ln(N), ln(shown(fit.n)))
    yield worked(
        name(kind.upper()),
        formula + penalties[0] * (name("coefficients estimated") + one),
        lambda n: (
            n(fit.n) * (ln(two * n(math.pi) * n(fit.solution.sse) / n(fit.n)) + one)
            + penalties[1] * (n(fit.rank) + one)
        ),
        getattr(fit, kind),
    )
    yield Paragraph(
        "The first part measures misfit. The second charges for each coefficient and for sigma. "
        "Among models of the same rows, lower is better."
    )


def _reduced(fit: Fit) -> str:
    return "the mean alone" if fit.centred else "a fit of 0 for every row"


# Each figure: how it is worked out, and the figures that come before it.
_F_NEEDS = ["sst", "sse", "ssr", "df_model", "df_residual"]
FIGURES: dict[str, tuple[Callable[[Fit], Iterator[Block]], list[str]]] = {
    "n": (_n, []),
    "sst": (_sst, []),
    "sse": (_sse, []),
    "ssr": (_ssr, ["sst", "sse"]),
    "df_model": (_df_model, []),
    "df_residual": (_df_residual, []),
    "sigma": (_sigma, ["sse", "df_residual"]),
    "r_squared": (_r_squared, ["sst", "sse", "ssr"]),
    "adjusted_r_squared": (_adjusted_r_squared, ["sst", "sse", "df_model", "df_residual"]),
    "f_statistic": (_f_statistic, _F_NEEDS),
    "f_p_value": (_f_p_value, [*_F_NEEDS, "f_statistic"]),
    "aic": (lambda fit: _criterion(fit, "aic"), ["sse"]),
    "bic": (lambda fit: _criterion(fit, "bic"), ["sse"]),
}


def the_figures(fit: Fit, keys: list[str]) -> Iterator[Block]:
    undefined = []
    for key in keys:
        if key in ("sst", "sse", "ssr") or defined(getattr(fit, key)):
            yield from FIGURES[key][0](fit)
        else:
            undefined.append(key)
    if undefined:
        yield Paragraph(f"Not defined for this fit: {', '.join(undefined)}. {why_not(fit)}")


def why_not(fit: Fit) -> str:
    """Why a test or a ratio has no value."""
    if not defined(fit.n):
        return "Only covariances were given, with no n."
    if not fit.df_residual:
        return "No degrees of freedom are left to measure the error."
    if not fit.reduced.sse:
        return "The response is constant."
    if not fit.solution.sse:
        return "The fit is perfect, so there is no error to compare with."
    return "There is no predictor to test."


def the_anova(fit: Fit) -> Iterator[Block]:
    table, solution = anova(fit), fit.solution
    yield from table.blocks(most=LISTED)
    terms = [[k for k in some if k in solution.extra] for some in fit.design.terms.values()]
    terms = [columns for columns in terms if columns]
    yield Paragraph(
        "A term's sum of squares is the fall in SSE when it joins the terms above it, so it "
        "depends on their order (slide 27). In the elimination, each column takes its right side "
        "squared, over its pivot, off the corner." + more(len(terms), SHOWN, "terms")
    )
    yield from the_figures(fit, ["sse", "df_residual", "sigma"])
    for term, columns in zip(table.row_names[:SHOWN], terms, strict=False):
        yield from _one_term(fit, term, columns, table.row(term))


def _one_term(fit: Fit, term: str, columns: list[int], row: dict[str, float]) -> Iterator[Block]:
    rows, ss = fit.solution.rows, name("SS")[term]
    formula = name("sum")(name("right side") ** 2 / name("pivot"))
    if len(columns) <= SHOWN:
        yield worked(
            ss,
            formula,
            lambda n: total(n(rows[k][-1]) ** 2 / n(rows[k][k]) for k in columns),
            row["Sum Sq"],
        )
    else:
        yield Equation(ss, formula, shown(row["Sum Sq"]))
    if defined(row["F value"]):
        yield worked(
            symbol("F")[term],
            (ss / name("df")) / MSE,
            lambda n: (n(row["Sum Sq"]) / n(row["Df"])) / n(fit.mse),
            row["F value"],
        )
        yield Paragraph(
            f"If {term} really added nothing to the terms before it, an F this large, on "
            f"{row['Df']} and {fit.df_residual} degrees of freedom, would have chance "
            f"{p_value(row['Pr(>F)'])}."
        )
