"""Questions about tests and intervals."""

from collections.abc import Iterator

from linreg.core import uncertainty, variation
from linreg.core.matrix import Number, dot
from linreg.model.anova import anova, regression_anova
from linreg.model.fit import Fit
from linreg.model.prediction import STANDARD_ERRORS, predict
from linreg.model.searching import with_terms
from linreg.model.submodels import parts_of_interactions
from linreg.practice.made_up import Dice
from linreg.practice.pencil import HABITS, SCHOOL, Range
from linreg.practice.question import (
    DF_RESIDUAL,
    MSE,
    R_SQUARED,
    Choice,
    Question,
    Request,
    Slip,
    stated,
    verdict,
)
from linreg.precision import per_row
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.show.worked.board import SHOWN
from linreg.show.worked.overall import the_statistics
from linreg.show.worked.testing import the_comparison
from linreg.show.worked.uncertainty import the_prediction, the_tests

BLANK = "____"
LIMIT = "Go t standard errors each way, with t from the right row of the table."


class Anova(Question):
    title = "Complete the ANOVA table"
    needs = "a predictor, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.hidden = dice.pick(["ssr", "sse"])

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(f"This is part of the analysis of variance of {fit.formula}.")
        SS = {"ssr": stated(fit.ssr), "sse": stated(fit.sse), self.hidden: BLANK}
        table = [
            ["Regression", str(fit.df_model), SS["ssr"], BLANK, BLANK],
            ["Residual", BLANK, SS["sse"], BLANK, ""],
            ["Total", str(fit.df_total), stated(fit.sst), "", ""],
        ]
        yield Grid(["", "Df", "Sum Sq", "Mean Sq", "F value"], table)
        yield self.f_table(fit.df_model)

    def parts(self) -> dict[str, Request]:
        return {
            "df_residual": Request(
                DF_RESIDUAL.asks, "The degrees of freedom add up to the total's."
            ),
            self.hidden: Request("the missing sum of squares", "They add up to the total."),
            "msr": Request("the regression mean square", "Divide its sum of squares by its df."),
            "mse": MSE,
            "f_statistic": Request("F", "It is the ratio of the two mean squares, with MSE below."),
            "r_squared": R_SQUARED,
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        fit, MSR = self.fit, float(self.fit.precise.MSR)
        return {
            "df_residual": self.error_df(slip),
            self.hidden: getattr(fit, self.hidden),
            "msr": MSR,
            "mse": self.mse(slip),
            "f_statistic": variation.f_statistic(MSR, self.mse(slip)),
            "r_squared": fit.r_squared,
        }

    def choices(self) -> dict[str, Choice]:
        critical = self.f_critical(self.fit.df_model)
        return self.decision("no predictor matters", "f_statistic", critical, self.fit.f_p_value)

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        fit, df = self.fit, self.error_df(slip)
        shown = "sse" if self.hidden == "ssr" else "ssr"
        for SST, part, missing in _differences(fit.sst, getattr(fit, shown)):
            SS = {shown: part, self.hidden: missing}
            yield self.hidden, missing
            yield "msr", variation.mean_square(SS["ssr"], fit.df_model)
            yield "mse", variation.mean_square(SS["sse"], df)
            for F in _f_ratios(SS["ssr"], fit.df_model, SS["sse"], df):
                yield "f_statistic", F
            yield "r_squared", variation.r_squared(SS["ssr"], SST)
            yield "r_squared", 1 - SS["sse"] / SST
        share = Range(fit.r_squared, ways=[SCHOOL])  # F can be had from R-squared too
        for F in _f_ratios(share, fit.df_model, 1 - share, df):
            yield "f_statistic", F

    def working(self) -> Iterator[Block]:
        yield from regression_anova(self.fit).blocks()
        yield from the_statistics(
            self.fit, ["df_residual", "ssr", "mse", "r_squared", "f_statistic"]
        )
        yield Paragraph(verdict(self.fit.f_p_value))


class CoefficientTest(Question):
    title = "Test a coefficient"
    needs = Anova.needs

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.j = dice.pick([j for j in fit.kept if fit.recipes[j]])
        self.name, self.C_jj = fit.names[self.j], float(fit.precise.C.rows[self.j][self.j])
        self.b = float(fit.coefficients[self.name])

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"{self.size()} SSE is {stated(self.fit.sse)}. The coefficient of {self.name} is "
            f"{stated(self.b)}, and its entry on the diagonal of (X'X)^-1 is {stated(self.C_jj)}."
        )
        yield self.t_table()

    def parts(self) -> dict[str, Request]:
        return {
            "df_residual": DF_RESIDUAL,
            "mse": MSE,
            "standard_error": Request("its standard error", "Its square is MSE times that entry."),
            "t_value": Request(
                "its t statistic", "It counts standard errors from zero, with a sign."
            ),
            "lower": Request("the lower end of its 95% confidence interval", LIMIT),
            "upper": Request("the upper end", LIMIT),
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        se = uncertainty.standard_error(self.mse(slip), self.C_jj)
        lower, upper = uncertainty.interval(self.b, self.t_critical(slip), se)
        return {
            "df_residual": self.error_df(slip),
            "mse": self.mse(slip),
            "standard_error": se,
            "t_value": uncertainty.t_statistic(self.b, se),
            "lower": lower,
            "upper": upper,
        }

    def choices(self) -> dict[str, Choice]:
        critical, p = round(self.t_critical(None), 4), self.fit.p_values[self.name]
        return self.decision("the true coefficient is 0", "t_value", critical, p)

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        b, SSE, df = Range(self.b), Range(self.fit.sse), self.error_df(slip)
        yield "mse", variation.mean_square(SSE, df)
        errors = _standard_errors(SSE, df, Range(self.C_jj))
        for se in errors:
            yield "standard_error", se
            yield "t_value", uncertainty.t_statistic(b, se)
        yield from _limits(b, self.t_critical(slip), errors)

    def working(self) -> Iterator[Block]:
        yield from the_statistics(self.fit, ["df_residual", "mse"])
        yield from the_tests(self.fit, [self.j])
        t = stated(self.fit.t_values[self.name], 4)
        yield Paragraph(f"t is {t}. {verdict(self.fit.p_values[self.name])}")


class Comparison(Question):
    title = "Compare two models"
    needs = "an intercept, a term to drop, no aliased column, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        terms = list(fit.terms)
        fixed = parts_of_interactions(terms)
        free = [term for term in terms if term not in fixed]
        terms.remove(dice.pick(free))
        self.reduced = with_terms(fit, terms)
        self.test = anova(self.reduced, fit).row("2")

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return super().suits(fit) and fit.has_intercept and not fit.aliased

    def given(self) -> Iterator[Block]:
        yield Paragraph(f"Two models were fitted to the same n = {self.fit.n} rows.")
        table = [[f.formula, str(f.rank), stated(f.sse)] for f in (self.reduced, self.fit)]
        yield Grid(["", "coefficients", "SSE"], table)
        yield self.f_table(self.test["Df"])

    def parts(self) -> dict[str, Request]:
        return {
            "extra_ss": Request("the extra sum of squares", "It is the fall in SSE."),
            "extra_df": Request(
                "its degrees of freedom", "Count the coefficients that were added."
            ),
            "df_residual": Request(f"{DF_RESIDUAL.asks} of the larger model", DF_RESIDUAL.hint),
            "mse": Request("the larger model's MSE", MSE.hint),
            "partial_f": Request("F", "Set the extra sum of squares, per df, against that MSE."),
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        extra, df = float(self.test["Sum Sq"]), self.test["Df"]
        return {
            "extra_ss": extra,
            "extra_df": df,
            "df_residual": self.error_df(slip),
            "mse": self.mse(slip),
            "partial_f": variation.f_statistic(variation.mean_square(extra, df), self.mse(slip)),
        }

    def choices(self) -> dict[str, Choice]:
        critical, p = self.f_critical(self.test["Df"]), self.test["Pr(>F)"]
        return self.decision("the smaller model is enough", "partial_f", critical, p)

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        df = self.error_df(slip)
        for _, SSE, extra in _differences(self.reduced.sse, self.fit.sse):
            yield "mse", variation.mean_square(SSE, df)
            yield "extra_ss", extra
            for F in _f_ratios(extra, self.test["Df"], SSE, df):
                yield "partial_f", F

    def working(self) -> Iterator[Block]:
        return the_comparison(self.fit, self.reduced)


class Prediction(Question):
    title = "Predict"
    needs = f"rows, up to {SHOWN} coefficients, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.at = fit.sample.table.take([dice.pick(fit.sample.positions)])
        self.row, _, _ = fit.design.encode(self.at)
        (self.h,) = per_row.variance_factors(fit.precise.C, self.row).floats()

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return super().suits(fit) and fit.has_rows and fit.rank <= SHOWN

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(
            f"{self.size()} SSE is {stated(fit.sse)}. A new row of X, a, is shown below. For that "
            f"row, a'(X'X)^-1 a is {stated(self.h)}."
        )
        table = []
        for j in fit.kept:
            values = [fit.precise.b[j], self.row[j].floats()[0]]
            table.append([fit.names[j], *(stated(value, 12) for value in values)])
        yield Grid(["", "Estimate", "a"], table)
        yield self.t_table()

    def parts(self) -> dict[str, Request]:
        mean = f"Its squared standard error is MSE times a'(X'X)^-1 a. {LIMIT}"
        new = f"A new row also has an error of its own, which adds MSE to that. {LIMIT}"
        return {
            "fit": Request(
                "the predicted value", "Multiply each estimate by its entry of a, and add."
            ),
            "mse": MSE,
            "confidence_lower": Request(
                "the lower end of the 95% interval for the mean there", mean
            ),
            "confidence_upper": Request("its upper end", mean),
            "prediction_lower": Request("the lower end of the 95% interval for one new row", new),
            "prediction_upper": Request("its upper end", new),
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        (value,) = map(float, predict(self.fit, self.at)["fit"])
        answers, formulas = {"fit": value, "mse": self.mse(slip)}, list(STANDARD_ERRORS.values())
        if slip is Slip.OTHER_INTERVAL:
            formulas.reverse()
        for kind, formula in zip(STANDARD_ERRORS, formulas, strict=True):
            se = formula(self.mse(slip), self.h)
            limits = uncertainty.interval(value, self.t_critical(slip), se)
            answers[f"{kind}_lower"], answers[f"{kind}_upper"] = limits
        return answers

    def by_hand(self, slip: Slip | None) -> Iterator[tuple[str, Range]]:
        fit, SSE, df, h = self.fit, Range(self.fit.sse), self.error_df(slip), Range(self.h)
        a = [Range(self.row[j].floats()[0]) for j in fit.kept]
        value = dot(a, [Range(fit.precise.b[j]) for j in fit.kept])
        MSE = variation.mean_square(SSE, df)
        yield "fit", value
        yield "mse", MSE
        of_mean, of_row = _standard_errors(SSE, df, h), _standard_errors(SSE, df, 1 + h)
        of_row += [(MSE + MSE * h).sqrt(), *((MSE + se**2).sqrt() for se in of_mean)]
        if slip is Slip.OTHER_INTERVAL:
            of_mean, of_row = of_row, of_mean
        for kind, errors in (("confidence", of_mean), ("prediction", of_row)):
            for end, limit in _limits(value, self.t_critical(slip), errors):
                yield f"{kind}_{end}", limit

    def working(self) -> Iterator[Block]:
        return the_prediction(self.fit, self.at)


def _differences(whole: float, part: float) -> Iterator[tuple[Range, Range, Range]]:
    """Two sums of squares as they may be copied from the sheet, and their difference.

    They can nearly cancel, so we suppose that they are copied alike: both in full, or both rounded.
    """
    for habit in HABITS:
        a, b = habit.of(whole), habit.of(part)
        yield Range(a), Range(b), Range(variation.extra_sum_of_squares(a, b))


def _f_ratios(SS: Range, df1: int, SSE: Range, df2: int) -> list[Range]:
    mean_squares = variation.mean_square(SS, df1), variation.mean_square(SSE, df2)
    return [variation.f_statistic(*mean_squares), SS * df2 / (SSE * df1), SS / SSE * df2 / df1]


def _standard_errors(SSE: Range, df: int, factor: Range) -> list[Range]:
    """The root may be taken last or first, and the division may come first or last."""
    MSE = variation.mean_square(SSE, df)
    sigma = variation.residual_standard_error(MSE)
    root_last = uncertainty.standard_error(MSE, factor)
    return [root_last, sigma * factor.sqrt(), (SSE * factor / df).sqrt()]


def _limits(estimate: Range, t: float, errors: list[Range]) -> Iterator[tuple[str, Range]]:
    """A limit near 0 keeps the rounding of its two terms, however small it is itself."""
    for se in errors:
        lower, upper = uncertainty.interval(estimate, Range(t, round(t, 4)), se)
        yield "lower", lower
        yield "upper", upper
