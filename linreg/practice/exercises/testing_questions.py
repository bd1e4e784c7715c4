"""Questions about tests and intervals."""

import operator
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from linreg.core import uncertainty, variation
from linreg.core.any_number import Number
from linreg.distributions import FDist, TDist
from linreg.model.anova import anova, regression_anova
from linreg.model.fit import Fit
from linreg.model.predict import STANDARD_ERRORS, predict
from linreg.model.step import with_terms
from linreg.model.submodels import parts_of_interactions
from linreg.practice.exercises.made_up_data import Dice
from linreg.practice.exercises.question import (
    DF_RESIDUAL,
    IN_MSE,
    IN_T,
    MSE,
    N_MINUS_1,
    N_MINUS_2,
    NORMAL,
    OTHER_INTERVAL,
    R_SQUARED,
    SSE_SHARE,
    USUAL_SHARE,
    Choice,
    Question,
    Request,
    Step,
    difference,
    r_squared_from_sse,
    stated,
)
from linreg.practice.exercises.story import MEASURES, pounds, slope_in_words
from linreg.precision import per_row
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.math import name
from linreg.show.worked.equations import SHOWN, quantities, worked
from linreg.show.worked.f_tests import explain_comparison
from linreg.show.worked.fit_statistics import explain_statistics
from linreg.show.worked.prediction import explain_prediction
from linreg.show.worked.t_tests import explain_t_tests

BLANK = "____"
Z_CRITICAL = 1.96
REJECT, KEEP = "reject", "do not reject"
VERDICTS = {
    REJECT: ["yes", "true", "rejected"],
    KEEP: ["no", "false", "don't reject", "fail to reject", "not reject", "not rejected", "keep"],
}
LIMIT = "A limit is t standard errors from the estimate, with t from the table at the residual df."
INTERVALS = {  # what each is for, and a hint
    "confidence": ("the mean there", "The mean's squared standard error is MSE * a'(X'X)^-1 a."),
    "prediction": (
        "one new row",
        "A new row's squared standard error is MSE * (1 + a'(X'X)^-1 a).",
    ),
}


class Testing(Question):
    """A question that is answered with a table of t or F."""

    def ask_for_verdict(self, hypothesis: str, key: str, critical: float, p: float) -> None:
        """Ask whether to reject a hypothesis. `key` names its statistic.

        Either verdict is right if the statistic is within 1% of the critical value.
        """
        is_close = abs(abs(self.right[key]) - critical) <= USUAL_SHARE * critical
        self.choices["reject"] = Choice(
            f"At the 5% level, test the hypothesis that {hypothesis}. Do you reject it?",
            VERDICTS,
            REJECT if p < 0.05 else KEEP,
            "Reject only if the size of your statistic is beyond the table's critical value.",
            [REJECT, KEEP] if is_close else [],
        )
        self.steps["reject"] = Step(_verdict_from, [key, critical])

    def use_t_table(self, dice: Dice) -> None:
        """Make a table of t, and read "t" from it. Call this between MSE and a standard error.

        The table has several rows, so as not to give the df away. An interval uses the df twice,
        in MSE and in t, so a student may get either one wrong alone.
        """
        rows = [[str(df), f"{t_in_table(df):.4f}"] for df in _nearby_dfs(self.fit, dice)]
        self.table = Grid(["df", "t"], rows, "Critical values of t, for 95% (2.5% in each tail):")
        self.work_out("t", Step(t_in_table, ["df_residual"]))
        for slip in (N_MINUS_1, N_MINUS_2):
            self.slips[f"{slip} {IN_MSE}"]["mse"] = self.slips[slip]["mse"]
            self.slips[f"{slip} {IN_T}"]["t"] = self.slips[slip]["t"]
        self.slips[NORMAL]["t"] = Z_CRITICAL

    def ask_for_limits(self, prefix: str, asks: list[str], hint: str, uses: list[Any]) -> None:
        """Ask for both ends of an interval. `uses` has its estimate, t and standard error."""
        lower, upper = Step(_lower_limit, uses), Step(_upper_limit, uses)
        estimate, t, se = upper.arguments(self.right)
        part = Request("", hint, terms=[estimate, t * se])
        self.ask(f"{prefix}lower", part._replace(asks=asks[0], most=estimate), step=lower)
        self.ask(f"{prefix}upper", part._replace(asks=asks[1], least=estimate), step=upper)


class Anova(Testing):
    title = "Complete the ANOVA table"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.hidden = dice.pick(["ssr", "sse"])
        self.table = f_table(fit, dice, fit.df_model)

        df_add_up = "The regression df and the residual df add up to the total df."
        add_up = "The regression and residual sums of squares add up to the total sum of squares."
        divide = "The regression mean square is the regression sum of squares divided by its df."
        ratio = "F is the regression mean square divided by MSE."
        self.ask("df_residual", Request(DF_RESIDUAL.asks, df_add_up))
        missing = difference("the missing sum of squares", add_up, fit.sst)
        if self.hidden == "ssr":
            self.ask("ssr", missing, fit.ssr)
            to_msr = Step(variation.mean_square, ["ssr", fit.df_model])
            to_r_squared = Step(variation.r_squared, ["ssr", fit.sst])
        else:
            self.ask("sse", missing._replace(share=SSE_SHARE), fit.sse)
            to_msr = None  # it comes from the sheet's own SSR
            to_r_squared = Step(r_squared_from_sse, ["sse", fit.sst])
        MSR = float(fit._solution.MSR)
        self.ask("msr", Request("the regression mean square", divide, least=0), MSR, to_msr)
        self.ask_for_mse()
        to_f = Step(variation.f_statistic, ["msr", "mse"])
        self.ask("f_statistic", Request("F", ratio, least=0), step=to_f)
        self.ask("r_squared", R_SQUARED, fit.r_squared, to_r_squared)
        critical = f_in_table(fit.df_model, fit.df_residual)
        self.ask_for_verdict("no predictor matters", "f_statistic", critical, fit.f_p_value)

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
        yield self.table

    def meaning(self) -> str:
        return (
            f"The fit to sunshine and coaches accounts for {stated(100 * self.fit.r_squared, 4)}% "
            "of the variation in daily profit. The root of MSE estimates the typical size of a "
            f"day's error: {pounds(self.fit.sigma)}."
        )

    def working(self) -> Iterator[Block]:
        fit = self.fit
        yield from regression_anova(fit).blocks()
        yield from explain_statistics(fit, ["df_residual"])
        if self.hidden == "ssr":
            yield from explain_statistics(fit, ["ssr"])
        else:
            given = quantities(fit, "SST", "SSR")
            yield worked(name("SSE"), operator.sub, *given, result=fit._solution.SSE)
        yield from explain_statistics(fit, ["mse", "r_squared", "f_statistic"])
        yield Paragraph(verdict(self.fit.f_p_value))


class CoefficientTest(Testing):
    title = "Test a coefficient"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.j = dice.pick([j for j in fit._solution.kept if fit._design.recipes[j]])
        self.name = fit.names[self.j]
        self.C_jj = float(fit._solution.C.rows[self.j][self.j])
        self.b = float(fit.coefficients[self.name])

        root = "A standard error is the square root of MSE times the diagonal entry of (X'X)^-1."
        ratio = "The t statistic is the coefficient, with its sign, divided by its standard error."
        self.ask("df_residual", DF_RESIDUAL)
        self.ask_for_mse()
        self.use_t_table(dice)
        to_se = Step(uncertainty.standard_error, ["mse", self.C_jj])
        self.ask("standard_error", Request("its standard error", root, least=0), step=to_se)
        to_t = Step(uncertainty.t_statistic, [self.b, "standard_error"])
        self.ask("t_value", Request("its t statistic", ratio), step=to_t)
        asks = ["the lower end of its 95% confidence interval", "the upper end"]
        self.ask_for_limits("", asks, LIMIT, [self.b, "t", "standard_error"])
        critical, p = round(self.right["t"], 4), fit.p_values[self.name]
        self.ask_for_verdict("the true coefficient is 0", "t_value", critical, p)

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"{self.model_sentence()} SSE is {stated(self.fit.sse)}. The coefficient of "
            f"{self.name} is {stated(self.b)}, and its entry on the diagonal of (X'X)^-1 is "
            f"{stated(self.C_jj)}."
        )
        yield self.table

    def meaning(self) -> str:
        return (
            f"{slope_in_words(self.name, self.b)} With 95% confidence, the true difference is "
            f"between {pounds(self.right['lower'])} and {pounds(self.right['upper'])}."
        )

    def working(self) -> Iterator[Block]:
        yield from explain_statistics(self.fit, ["df_residual", "mse"])
        yield from explain_t_tests(self.fit, [self.j])
        t = stated(self.fit.t_values[self.name], 4)
        yield Paragraph(f"t is {t}. {verdict(self.fit.p_values[self.name])}")


class Comparison(Testing):
    title = "Compare two models"
    needs = "an intercept, a term to drop, no aliased column, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        terms = list(fit._design.terms)
        fixed = parts_of_interactions(terms)
        free = [term for term in terms if term not in fixed]
        terms.remove(dice.pick(free))
        self.reduced = with_terms(fit, terms)
        test = anova(self.reduced, fit).row("2")
        self.table = f_table(fit, dice, test["Df"])

        fall = "The extra sum of squares is the smaller model's SSE, less the larger model's."
        count = "The extra df is the number of coefficients that the larger model adds."
        ratio = "F is the extra sum of squares per extra df, divided by the larger model's MSE."
        extra = difference("the extra sum of squares", fall, self.reduced.sse)
        self.ask("extra_ss", extra, float(test["Sum Sq"]))
        self.ask("extra_df", Request("its degrees of freedom", count, least=1), test["Df"])
        larger = Request(f"{DF_RESIDUAL.asks} of the larger model", DF_RESIDUAL.hint)
        self.ask("df_residual", larger)
        self.ask_for_mse(MSE._replace(asks="the larger model's MSE"))
        to_f = Step(_partial_f, ["extra_ss", "extra_df", "mse"])
        self.ask("partial_f", Request("F", ratio, least=0), step=to_f)
        critical = f_in_table(test["Df"], fit.df_residual)
        self.ask_for_verdict("the smaller model is enough", "partial_f", critical, test["Pr(>F)"])

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether any one term can be dropped, to leave a model with fewer coefficients."""
        return super().can_ask_about(fit) and fit.has_intercept and not fit._solution.aliased

    def given(self) -> Iterator[Block]:
        yield Paragraph(f"Two models were fitted to the same n = {self.fit.n} rows.")
        table = [[f.formula, str(f.rank), stated(f.sse)] for f in (self.reduced, self.fit)]
        yield Grid(["", "coefficients", "SSE"], table)
        yield self.table

    def meaning(self) -> str:
        kept, added = ("x", "z") if "x" in self.reduced.names else ("z", "x")
        evidence = "evidence" if self.choices["reject"].right == REJECT else "too little evidence"
        return (
            f"{slope_in_words(added, self.fit.coefficients[added])} At the 5% level, there is "
            f"{evidence} that this helps to predict profit, once we know the {MEASURES[kept]}."
        )

    def working(self) -> Iterator[Block]:
        return explain_comparison(self.fit, self.reduced)


def _partial_f(extra_SS: float, extra_df: int, MSE: float) -> Number:
    return variation.f_statistic(variation.mean_square(extra_SS, extra_df), MSE)


class Prediction(Testing):
    title = "Predict"
    needs = f"rows, up to {SHOWN} coefficients, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.at = fit._sample.table.take([dice.pick(fit._sample.positions)])
        row, _, _ = fit._design.encode(self.at)
        (self.h,) = per_row.variance_factors(fit._solution.C, row).floats()
        self.a = {j: row[j].floats()[0] for j in fit._solution.kept}
        self.b = {j: float(fit._solution.b[j]) for j in fit._solution.kept}

        (value,) = map(float, predict(fit, self.at)["fit"])
        products = [self.b[j] * self.a[j] for j in self.a]
        multiply = "The predicted value is each estimate times its entry of the new row, added up."
        self.ask("fit", Request("the predicted value", multiply, terms=products), value)
        self.ask_for_mse()
        self.use_t_table(dice)
        for kind, (target, advice) in INTERVALS.items():
            other = "prediction" if kind == "confidence" else "confidence"
            se = f"{kind}_se"
            self.work_out(se, Step(STANDARD_ERRORS[kind], ["mse", self.h]))
            self.slips[OTHER_INTERVAL][se] = STANDARD_ERRORS[other](self.right["mse"], self.h)
            asks = [f"the lower end of the 95% interval for {target}", "its upper end"]
            self.ask_for_limits(f"{kind}_", asks, f"{advice} {LIMIT}", ["fit", "t", se])

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether the fit has a row to predict at, and few enough coefficients to print."""
        return super().can_ask_about(fit) and fit._design.has_rows and fit.rank <= SHOWN

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(
            f"{self.model_sentence()} SSE is {stated(fit.sse)}. A new row of X, a, is shown "
            f"below. For that row, a'(X'X)^-1 a is {stated(self.h)}."
        )
        table = [[fit.names[j], stated(self.b[j], 12), stated(self.a[j], 12)] for j in self.a]
        yield Grid(["", "Estimate", "a"], table)
        yield self.table

    def meaning(self) -> str:
        money = {key: pounds(value) for key, value in self.right.items()}
        return (
            f"On days with this much sunshine and this many coaches, the fitted profit is "
            f"{money['fit']}. With 95% confidence, their mean profit is between "
            f"{money['confidence_lower']} and {money['confidence_upper']}, and one new day's is "
            f"between {money['prediction_lower']} and {money['prediction_upper']}."
        )

    def working(self) -> Iterator[Block]:
        return explain_prediction(self.fit, self.at)


def f_table(fit: Fit, dice: Dice, df1: int) -> Grid:
    """A table of critical values of F. Its columns include df1, and its rows the residual df."""
    first = max(1, df1 - dice.pick([0, 1]))
    columns = [first, first + 1, first + 2]
    rows = []
    for df2 in _nearby_dfs(fit, dice):
        rows.append([str(df2), *(f"{f_in_table(df, df2):.3f}" for df in columns)])
    header = ["df2", *(f"df1 = {df}" for df in columns)]
    return Grid(header, rows, "Critical values of F, at 5%:")


def _nearby_dfs(fit: Fit, dice: Dice) -> list[int]:
    """Seven df in a row, of which any of the first five may be right, with n - 2 and n - 1."""
    first = max(1, fit.df_residual - dice.pick(range(5)))
    return sorted({*range(first, first + 7), max(1, fit.n - 2), fit.n - 1})


@lru_cache
def t_in_table(df: int) -> float:
    """The critical value of t, with 2.5% in each tail."""
    return TDist(df).inv_cdf(0.975)


@lru_cache
def f_in_table(df1: int, df2: int) -> float:
    """The 5% critical value of F, rounded as the sheet prints it."""
    return round(FDist(df1, df2).inv_cdf(0.95), 3)


def _lower_limit(estimate: float, t: float, se: float) -> Number:
    return uncertainty.interval(estimate, t, se)[0]


def _upper_limit(estimate: float, t: float, se: float) -> Number:
    return uncertainty.interval(estimate, t, se)[1]


def _verdict_from(statistic: float, critical: float) -> str:
    return REJECT if abs(statistic) > critical else KEEP


def verdict(p_value: float) -> str:
    if p_value < 0.05:
        return "That is beyond the critical value, so we reject the hypothesis at the 5% level."
    return "That is within the critical value, so we do not reject the hypothesis at the 5% level."
