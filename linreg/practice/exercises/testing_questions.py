"""Questions about tests and intervals."""

import operator
from collections.abc import Iterator
from functools import partial

from linreg.core import uncertainty, variation
from linreg.core.any_number import Number
from linreg.model.anova import anova, regression_anova
from linreg.model.fit import Fit
from linreg.model.predict import STANDARD_ERRORS, predict
from linreg.model.step import with_terms
from linreg.model.submodels import parts_of_interactions
from linreg.practice.exercises.made_up_data import Dice
from linreg.practice.exercises.question import (
    DF_RESIDUAL,
    MSE,
    R_SQUARED,
    SSE_SHARE,
    USUAL_SHARE,
    Choice,
    Question,
    Request,
    Slip,
    Step,
    difference,
    f_in_table,
    f_table,
    stated,
    t_in_table,
    t_table,
    verdict,
    verdict_from,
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
LIMIT = "A limit is t standard errors from the estimate, with t from the table at the residual df."
INTERVALS = {  # what each is for, and a hint
    "confidence": ("the mean there", "The mean's squared standard error is MSE * a'(X'X)^-1 a."),
    "prediction": (
        "one new row",
        "A new row's squared standard error is MSE * (1 + a'(X'X)^-1 a).",
    ),
}


class Anova(Question):
    title = "Complete the ANOVA table"
    needs = "a predictor, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.hidden = dice.pick(["ssr", "sse"])
        self.table = f_table(fit, dice, fit.df_model)
        self.critical = f_in_table(fit.df_model, fit.df_residual)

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

    def parts(self) -> dict[str, Request]:
        share, mse = USUAL_SHARE, MSE
        if self.hidden == "sse":
            share, mse = SSE_SHARE, self.mse_by_subtraction()
        add_up = "The regression and residual sums of squares add up to the total sum of squares."
        divide = "The regression mean square is the regression sum of squares divided by its df."
        ratio = "F is the regression mean square divided by MSE."
        return {
            "df_residual": Request(
                DF_RESIDUAL.asks, "The regression df and the residual df add up to the total df."
            ),
            self.hidden: difference("the missing sum of squares", add_up, self.fit.sst, share),
            "msr": Request("the regression mean square", divide, least=0),
            "mse": mse,
            "f_statistic": Request("F", ratio, least=0),
            "r_squared": R_SQUARED,
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        fit, MSR = self.fit, float(self.fit._solution.MSR)
        return {
            "df_residual": self.error_df(slip),
            self.hidden: getattr(fit, self.hidden),
            "msr": MSR,
            "mse": self.mse(slip),
            "f_statistic": variation.f_statistic(MSR, self.mse(slip)),
            "r_squared": fit.r_squared,
        }

    def choices(self) -> dict[str, Choice]:
        p = self.fit.f_p_value
        return self.decision("no predictor matters", "f_statistic", self.critical, p)

    def steps(self) -> dict[str, Step]:
        SST, p = float(self.fit.sst), self.fit.df_model
        if self.hidden == "ssr":
            steps = {
                "msr": Step(lambda SSR: variation.mean_square(SSR, p), ["ssr"]),
                "mse": self.mse_from_df(),
                "r_squared": Step(lambda SSR: variation.r_squared(SSR, SST), ["ssr"]),
            }
        else:
            steps = {
                "mse": Step(variation.mean_square, ["sse", "df_residual"]),
                "r_squared": Step(lambda SSE: variation.r_squared(SST - SSE, SST), ["sse"]),
            }
        steps["f_statistic"] = Step(variation.f_statistic, ["msr", "mse"])
        steps["reject"] = verdict_from("f_statistic", self.critical)
        return steps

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


class CoefficientTest(Question):
    title = "Test a coefficient"
    needs = Anova.needs

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.j = dice.pick([j for j in fit._solution.kept if fit._design.recipes[j]])
        self.name = fit.names[self.j]
        self.C_jj = float(fit._solution.C.rows[self.j][self.j])
        self.b = float(fit.coefficients[self.name])
        self.table = t_table(fit, dice)
        self.critical = round(t_in_table(fit.df_residual), 4)

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"{self.model_sentence()} SSE is {stated(self.fit.sse)}. The coefficient of "
            f"{self.name} is {stated(self.b)}, and its entry on the diagonal of (X'X)^-1 is "
            f"{stated(self.C_jj)}."
        )
        yield self.table

    def parts(self) -> dict[str, Request]:
        terms = [self.b, self.exact(slip=None)["upper"] - self.b]
        root = "A standard error is the square root of MSE times the diagonal entry of (X'X)^-1."
        ratio = "The t statistic is the coefficient, with its sign, divided by its standard error."
        return {
            "df_residual": DF_RESIDUAL,
            "mse": MSE,
            "standard_error": Request("its standard error", root, least=0),
            "t_value": Request("its t statistic", ratio),
            "lower": Request(
                "the lower end of its 95% confidence interval", LIMIT, terms=terms, most=self.b
            ),
            "upper": Request("the upper end", LIMIT, terms=terms, least=self.b),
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
        p = self.fit.p_values[self.name]
        return self.decision("the true coefficient is 0", "t_value", self.critical, p)

    def steps(self) -> dict[str, Step]:
        def limits(df: int, se: float) -> tuple[Number, Number]:
            return uncertainty.interval(self.b, t_in_table(df), se)

        return {
            "mse": self.mse_from_df(),
            "standard_error": Step(lambda MSE: uncertainty.standard_error(MSE, self.C_jj), ["mse"]),
            "t_value": Step(lambda se: uncertainty.t_statistic(self.b, se), ["standard_error"]),
            "lower": Step(lambda df, se: limits(df, se)[0], ["df_residual", "standard_error"]),
            "upper": Step(lambda df, se: limits(df, se)[1], ["df_residual", "standard_error"]),
            "reject": verdict_from("t_value", self.critical),
        }

    def meaning(self) -> str:
        right = self.exact(slip=None)
        return (
            f"{slope_in_words(self.name, self.b)} With 95% confidence, the true difference is "
            f"between {pounds(right['lower'])} and {pounds(right['upper'])}."
        )

    def working(self) -> Iterator[Block]:
        yield from explain_statistics(self.fit, ["df_residual", "mse"])
        yield from explain_t_tests(self.fit, [self.j])
        t = stated(self.fit.t_values[self.name], 4)
        yield Paragraph(f"t is {t}. {verdict(self.fit.p_values[self.name])}")


class Comparison(Question):
    title = "Compare two models"
    needs = "an intercept, a term to drop, no aliased column, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        terms = list(fit._design.terms)
        fixed = parts_of_interactions(terms)
        free = [term for term in terms if term not in fixed]
        terms.remove(dice.pick(free))
        self.reduced = with_terms(fit, terms)
        self.test = anova(self.reduced, fit).row("2")
        self.table = f_table(fit, dice, self.test["Df"])
        self.critical = f_in_table(self.test["Df"], fit.df_residual)

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether any one term can be dropped, to leave a model with fewer coefficients."""
        return super().can_ask_about(fit) and fit.has_intercept and not fit._solution.aliased

    def given(self) -> Iterator[Block]:
        yield Paragraph(f"Two models were fitted to the same n = {self.fit.n} rows.")
        table = [[f.formula, str(f.rank), stated(f.sse)] for f in (self.reduced, self.fit)]
        yield Grid(["", "coefficients", "SSE"], table)
        yield self.table

    def parts(self) -> dict[str, Request]:
        fall = "The extra sum of squares is the smaller model's SSE, less the larger model's."
        count = "The extra df is the number of coefficients that the larger model adds."
        ratio = "F is the extra sum of squares per extra df, divided by the larger model's MSE."
        return {
            "extra_ss": difference("the extra sum of squares", fall, self.reduced.sse),
            "extra_df": Request("its degrees of freedom", count, least=1),
            "df_residual": Request(f"{DF_RESIDUAL.asks} of the larger model", DF_RESIDUAL.hint),
            "mse": MSE._replace(asks="the larger model's MSE"),
            "partial_f": Request("F", ratio, least=0),
        }

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        extra, df = float(self.test["Sum Sq"]), self.test["Df"]
        return {
            "extra_ss": extra,
            "extra_df": df,
            "df_residual": self.error_df(slip),
            "mse": self.mse(slip),
            "partial_f": _partial_f(extra, df, self.mse(slip)),
        }

    def choices(self) -> dict[str, Choice]:
        p = self.test["Pr(>F)"]
        return self.decision("the smaller model is enough", "partial_f", self.critical, p)

    def steps(self) -> dict[str, Step]:
        return {
            "mse": self.mse_from_df(),
            "partial_f": Step(_partial_f, ["extra_ss", "extra_df", "mse"]),
            "reject": verdict_from("partial_f", self.critical),
        }

    def meaning(self) -> str:
        kept, added = ("x", "z") if "x" in self.reduced.names else ("z", "x")
        evidence = "evidence" if self.test["Pr(>F)"] < 0.05 else "too little evidence"
        return (
            f"{slope_in_words(added, self.fit.coefficients[added])} At the 5% level, there is "
            f"{evidence} that this helps to predict profit, once we know the {MEASURES[kept]}."
        )

    def working(self) -> Iterator[Block]:
        return explain_comparison(self.fit, self.reduced)


def _partial_f(extra_SS: float, extra_df: int, MSE: float) -> Number:
    return variation.f_statistic(variation.mean_square(extra_SS, extra_df), MSE)


class Prediction(Question):
    title = "Predict"
    needs = f"rows, up to {SHOWN} coefficients, and an estimate of error"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.at = fit._sample.table.take([dice.pick(fit._sample.positions)])
        row, _, _ = fit._design.encode(self.at)
        (self.h,) = per_row.variance_factors(fit._solution.C, row).floats()
        self.a = {j: row[j].floats()[0] for j in fit._solution.kept}
        self.b = {j: float(fit._solution.b[j]) for j in fit._solution.kept}
        self.table = t_table(fit, dice)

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

    def parts(self) -> dict[str, Request]:
        right = self.exact(slip=None)
        value = right["fit"]
        products = [self.b[j] * self.a[j] for j in self.a]
        multiply = "The predicted value is each estimate times its entry of the new row, added up."
        parts = {"fit": Request("the predicted value", multiply, terms=products), "mse": MSE}
        for kind, (target, advice) in INTERVALS.items():
            asks, hint = f"the lower end of the 95% interval for {target}", f"{advice} {LIMIT}"
            terms = [value, right[f"{kind}_upper"] - value]
            parts[f"{kind}_lower"] = Request(asks, hint, terms=terms, most=value)
            parts[f"{kind}_upper"] = Request("its upper end", hint, terms=terms, least=value)
        return parts

    def answers(self, slip: Slip | None) -> dict[str, Number]:
        (value,) = map(float, predict(self.fit, self.at)["fit"])
        answers = {"fit": value, "mse": self.mse(slip)}
        formulas = list(STANDARD_ERRORS.values())
        if slip is Slip.OTHER_INTERVAL:
            formulas.reverse()
        for kind, formula in zip(STANDARD_ERRORS, formulas, strict=True):
            se = formula(self.mse(slip), self.h)
            limits = uncertainty.interval(value, self.t_critical(slip), se)
            answers[f"{kind}_lower"], answers[f"{kind}_upper"] = limits
        return answers

    def steps(self) -> dict[str, Step]:
        def limit(kind: str, end: int, value: float, MSE: float) -> Number:
            se = STANDARD_ERRORS[kind](MSE, self.h)
            return uncertainty.interval(value, self.t_critical(None), se)[end]

        steps = {}
        for kind in INTERVALS:
            steps[f"{kind}_lower"] = Step(partial(limit, kind, 0), ["fit", "mse"])
            steps[f"{kind}_upper"] = Step(partial(limit, kind, 1), ["fit", "mse"])
        return steps

    def meaning(self) -> str:
        money = {key: pounds(value) for key, value in self.exact(slip=None).items()}
        return (
            f"On days with this much sunshine and this many coaches, the fitted profit is "
            f"{money['fit']}. With 95% confidence, their mean profit is between "
            f"{money['confidence_lower']} and {money['confidence_upper']}, and one new day's is "
            f"between {money['prediction_lower']} and {money['prediction_upper']}."
        )

    def working(self) -> Iterator[Block]:
        return explain_prediction(self.fit, self.at)
