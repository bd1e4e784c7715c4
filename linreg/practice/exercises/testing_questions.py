"""Questions about tests and intervals."""

from collections.abc import Iterator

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
    difference,
    f_in_table,
    stated,
    verdict,
)
from linreg.precision import per_row
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.show.worked.equations import SHOWN
from linreg.show.worked.f_tests import explain_comparison
from linreg.show.worked.fit_statistics import explain_statistics
from linreg.show.worked.prediction import explain_prediction
from linreg.show.worked.t_tests import explain_t_tests

BLANK = "____"
LIMIT = "Go t standard errors each way, with t from the right row of the table."
INTERVALS = {  # what each is for, and a hint
    "confidence": ("the mean there", "Its squared standard error is MSE times a'(X'X)^-1 a."),
    "prediction": (
        "one new row",
        "A new row also has an error of its own, which adds MSE to that.",
    ),
}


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
        share, mse = USUAL_SHARE, MSE
        if self.hidden == "sse":
            share, mse = SSE_SHARE, self.mse_by_subtraction()
        add_up = "They add up to the total."
        divide = "Divide its sum of squares by its df."
        ratio = "It is the ratio of the two mean squares, with MSE below."
        return {
            "df_residual": Request(
                DF_RESIDUAL.asks, "The degrees of freedom add up to the total's."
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
        critical = f_in_table(self.fit.df_model, self.fit.df_residual)
        return self.decision("no predictor matters", "f_statistic", critical, self.fit.f_p_value)

    def working(self) -> Iterator[Block]:
        yield from regression_anova(self.fit).blocks()
        yield from explain_statistics(
            self.fit, ["df_residual", "ssr", "mse", "r_squared", "f_statistic"]
        )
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

    def given(self) -> Iterator[Block]:
        yield Paragraph(
            f"{self.model_sentence()} SSE is {stated(self.fit.sse)}. The coefficient of "
            f"{self.name} is {stated(self.b)}, and its entry on the diagonal of (X'X)^-1 is "
            f"{stated(self.C_jj)}."
        )
        yield self.t_table()

    def parts(self) -> dict[str, Request]:
        terms = [self.b, self.exact(slip=None)["upper"] - self.b]
        return {
            "df_residual": DF_RESIDUAL,
            "mse": MSE,
            "standard_error": Request(
                "its standard error", "Its square is MSE times that entry.", least=0
            ),
            "t_value": Request(
                "its t statistic", "It counts standard errors from zero, with a sign."
            ),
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
        critical, p = round(self.t_critical(None), 4), self.fit.p_values[self.name]
        return self.decision("the true coefficient is 0", "t_value", critical, p)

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

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return super().suits(fit) and fit.has_intercept and not fit._solution.aliased

    def given(self) -> Iterator[Block]:
        yield Paragraph(f"Two models were fitted to the same n = {self.fit.n} rows.")
        table = [[f.formula, str(f.rank), stated(f.sse)] for f in (self.reduced, self.fit)]
        yield Grid(["", "coefficients", "SSE"], table)
        yield self.f_table(self.test["Df"])

    def parts(self) -> dict[str, Request]:
        return {
            "extra_ss": difference(
                "the extra sum of squares", "It is the fall in SSE.", self.reduced.sse
            ),
            "extra_df": Request(
                "its degrees of freedom", "Count the coefficients that were added."
            ),
            "df_residual": Request(f"{DF_RESIDUAL.asks} of the larger model", DF_RESIDUAL.hint),
            "mse": MSE._replace(asks="the larger model's MSE"),
            "partial_f": Request(
                "F", "Set the extra sum of squares, per df, against that MSE.", least=0
            ),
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
        critical, p = f_in_table(self.test["Df"], self.fit.df_residual), self.test["Pr(>F)"]
        return self.decision("the smaller model is enough", "partial_f", critical, p)

    def working(self) -> Iterator[Block]:
        return explain_comparison(self.fit, self.reduced)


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

    @classmethod
    def suits(cls, fit: Fit) -> bool:
        return super().suits(fit) and fit._design.has_rows and fit.rank <= SHOWN

    def given(self) -> Iterator[Block]:
        fit = self.fit
        yield Paragraph(
            f"{self.model_sentence()} SSE is {stated(fit.sse)}. A new row of X, a, is shown "
            f"below. For that row, a'(X'X)^-1 a is {stated(self.h)}."
        )
        table = [[fit.names[j], stated(self.b[j], 12), stated(self.a[j], 12)] for j in self.a]
        yield Grid(["", "Estimate", "a"], table)
        yield self.t_table()

    def parts(self) -> dict[str, Request]:
        right = self.exact(slip=None)
        value = right["fit"]
        products = [self.b[j] * self.a[j] for j in self.a]
        multiply = "Multiply each estimate by its entry of a, and add."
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

    def working(self) -> Iterator[Block]:
        return explain_prediction(self.fit, self.at)
