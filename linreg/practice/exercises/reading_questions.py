"""Questions that ask what a result means, with little arithmetic."""

import operator
from collections.abc import Iterator
from statistics import fmean

from linreg.core.sums import simple_slope
from linreg.model.fit import Fit
from linreg.model.partial_regression import relatives
from linreg.practice.exercises.made_up_data import Dice
from linreg.practice.exercises.question import (
    OLD_SLOPE,
    ONE_UNIT,
    Choice,
    Question,
    Request,
    Step,
    interactions,
    stated,
    stated_rows,
)
from linreg.practice.exercises.story import ONE_PREDICTOR, UNITS, pounds, slope_in_words
from linreg.render.blocks import Block, Grid, Paragraph
from linreg.render.chart import GREY, Chart
from linreg.render.figure import Figure

MOVES = {
    "rises": ["up", "rise", "increases", "higher", "larger"],
    "falls": ["down", "fall", "decreases", "lower", "smaller"],
    "stays": ["same", "the same", "stays the same", "unchanged"],
}
PATTERNS = {
    "curve": ["a curve", "curved", "curvature"],
    "funnel": ["a funnel", "fan", "unequal variance"],
    "outlier": ["an outlier"],
    "nothing": ["none", "no pattern"],
}
PLOTTED_DIGITS = 4


class TwoSlopes(Question):
    """A question about y ~ x + z, where either predictor can move while the other is held."""

    needs = "an intercept, an estimate of error, and just two separate numbers, as in y ~ x + z"
    needs_conclusions = True

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.i, self.j = dice.pick([(1, 2), (2, 1)])
        self.x, self.z = fit.names[self.i], fit.names[self.j]
        self.b_x, self.b_z = float(fit.coefficients[self.x]), float(fit.coefficients[self.z])

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Whether the model is y ~ x + z, for two numbers made from different columns."""
        if not (
            super().can_ask_about(fit) and fit.has_intercept and len(fit.names) == fit.rank == 3
        ):
            return False
        design = fit._design
        two_numbers = len(design.predictors) == 2 and not design.levels
        if interactions(fit) or not (two_numbers and fit._solution.sums.has_means):
            return False
        return not any(relatives(fit, x) for x in design.predictors)  # as x and I(x^2) are

    def meaning(self) -> str:
        return slope_in_words(self.x, self.b_x)

    def given(self) -> Iterator[Block]:
        yield Paragraph(self.model_sentence())
        yield self.coefficient_table()


class ReadCoefficient(TwoSlopes):
    title = "Read a coefficient"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        self.more_x, self.less_z = dice.pick([2, 3, 4, 5]), dice.pick([2, 3])
        orders = [("a", "b", "c"), ("c", "a", "b"), ("b", "c", "a")]
        self.held, self.alone, self.caused = dice.pick(orders)  # the letter of each claim

        hint = "Multiply each predictor's change, with its sign, by its coefficient, and add."
        change, fall = self.more_x * self.b_x, self.less_z * self.b_z
        asks = f"the change in the fitted {fit.response} when {self.x} rises by {self.more_x}"
        self.ask("change", Request(f"{asks} and {self.z} is held", hint), change)
        asks = f"the change if {self.z} also falls by {self.less_z}"
        to_both = Step(operator.sub, ["change", fall])
        self.ask("both", Request(asks, hint, terms=[change, fall]), step=to_both)
        self.slips[ONE_UNIT] = {"change": self.b_x, "both": self.b_x - self.b_z}

        asks = "Which claim follows from the table alone: a, b or c?"
        hint = "Coefficients describe this fit, with both predictors in it, and nothing more."
        options = {letter: [f"({letter})"] for letter in "abc"}
        self.choices["claim"] = Choice(asks, options, self.held, hint)

    def given(self) -> Iterator[Block]:
        yield from super().given()
        x, z, y, b = self.x, self.z, self.fit.response, stated(self.b_x, 6)
        held = f"Between rows with the same {z}, the fitted {y} changes by {b} per unit of {x}."
        alone = f"If {y} is fitted to {x} alone, it changes by {b} per unit of {x}."
        caused = f"Adding one unit to a row's {x} would cause its {y} to change by {b}."
        claims = [f"({self.held}) {held}", f"({self.alone}) {alone}", f"({self.caused}) {caused}"]
        yield Paragraph(f"Here are three claims about the coefficient of {x}.", *sorted(claims))

    def working(self) -> Iterator[Block]:
        change, both = stated(self.right["change"], 6), stated(self.right["both"], 6)
        yield Paragraph(
            f"With {self.z} held, only the part for {self.x} changes: {self.more_x} * "
            f"{_operand(self.b_x)} = {change}. If {self.z} falls too, the change is {change} - "
            f"{self.less_z} * {_operand(self.b_z)} = {both}."
        )
        yield Paragraph(
            f"({self.held}) is what a coefficient means. ({self.alone}) is about another model, "
            f"whose slope also depends on how {self.z} moves with {self.x}. The table does not "
            f"show that. ({self.caused}) is about cause, which depends on how the data were "
            "collected. The table does not show that either."
        )


class DroppedColumn(TwoSlopes):
    title = "Drop a column"

    def __init__(self, fit: Fit, dice: Dice) -> None:
        super().__init__(fit, dice)
        S, y = fit._solution.sums.about_means, len(fit.names)
        self.z_on_x = float(simple_slope(S(self.i, self.j), S(self.i, self.i)))
        self.slope = float(simple_slope(S(self.i, y), S(self.i, self.i)))

        hint = "To the old coefficient, add the dropped one times the slope between the predictors."
        terms = [self.b_x, self.b_z * self.z_on_x]
        part = Request(f"the new coefficient of {self.x}", hint, terms=terms)
        self.ask("slope", part, self.slope)
        self.slips[OLD_SLOPE]["slope"] = self.b_x

        signs = "The change is the dropped coefficient times the slope between the predictors."
        nested = "Least squares could have made the dropped coefficient 0, had that fitted best."
        self.choices["slope_moves"] = _which_way("that coefficient", self.b_z * self.z_on_x, signs)
        self.steps["slope_moves"] = Step(_direction, ["slope", self.b_x])
        self.choices["sse_moves"] = _which_way("SSE", abs(self.b_z), nested)
        self.choices["r_squared_moves"] = _which_way("R-squared", -abs(self.b_z), nested)

    def given(self) -> Iterator[Block]:
        yield from super().given()
        yield Paragraph(
            f"A regression of {self.z} on {self.x} has the slope {stated(self.z_on_x)}. Now "
            f"{self.z} is dropped, and {self.fit.response} is fitted to {self.x} alone, on the "
            "same rows."
        )

    def meaning(self) -> str:
        return (
            f"{super().meaning()} Among all days, the difference is {pounds(self.slope)} for each "
            f"extra {UNITS[self.x]}."
        )

    def working(self) -> Iterator[Block]:
        x, z = self.x, self.z
        yield Paragraph(
            f"For each unit of {x}, the line for {z} changes by {stated(self.z_on_x, 6)}. With "
            f"{z} gone, {x} gets the credit for that: {stated(self.b_x, 6)} + {_operand(self.b_z)} "
            f"* {_operand(self.z_on_x)} = {stated(self.slope, 6)}. So its coefficient "
            f"{_direction(self.b_z * self.z_on_x)}."
        )
        best = f"Dropping {z} forces its coefficient to be 0."
        if self.b_z == 0:
            yield Paragraph(f"{best} It was 0 already, so SSE and R-squared stay as they were.")
        else:
            yield Paragraph(
                f"{best} SSE was least with {stated(self.b_z, 6)} there, so SSE rises. The total "
                "sum of squares is the same, so R-squared falls."
            )


class ReadResiduals(Question):
    title = "Read a residual plot"
    setting = ONE_PREDICTOR
    needs_conclusions = True

    def __init__(self, fit: Fit, dice: Dice, pattern: str = "nothing") -> None:
        super().__init__(fit, dice)
        self.pattern, self.i = pattern, dice.pick(range(fit.n))
        self.fitted, self.e = fit.fitted, fit.residuals

        hint = "A residual is the observed value minus the fitted value."
        y = fit._sample.y.floats()[self.i]
        self.ask("observed", Request(f"the observed y in row {self.i + 1}", hint), y)
        asks = "What does the plot show: a curve, a funnel, an outlier or nothing?"
        hint = "Across the plot, does the level bend, the spread grow, or one point stand apart?"
        self.choices["pattern"] = Choice(asks, PATTERNS, pattern, hint)

    @classmethod
    def can_ask_about(cls, fit: Fit) -> bool:
        """Always False. The true pattern of a user's data is unknown, so it cannot be marked."""
        return False

    def given(self) -> Iterator[Block]:
        yield Paragraph(self.model_sentence())
        chart = Chart("Residuals against fitted values", "Fitted value", "Residual")
        chart.line([(min(self.fitted), 0), (max(self.fitted), 0)], GREY, dashed=True)
        chart.points(zip(self.fitted, self.e, strict=True))
        yield Figure([chart]).picture()
        yield Paragraph(
            "In a terminal, sketch the plot from these rows. Or save the sheet as a page, with "
            "--output sheet.html, or in Python with .save('sheet.html')."
        )
        rows = zip(self.fit.row_names, self.fitted, self.e, strict=True)
        yield Grid(["", "fitted", "residual"], stated_rows(rows, PLOTTED_DIGITS))

    def meaning(self) -> str:
        e = self.e[self.i]
        return (
            f"On day {self.i + 1}, the profit was {pounds(abs(e))} {'above' if e > 0 else 'below'} "
            f"the {pounds(self.fitted[self.i])} that the line gives for that many customers."
        )

    def working(self) -> Iterator[Block]:
        fitted, e, y = self.fitted[self.i], self.e[self.i], self.right["observed"]
        yield Paragraph(
            f"In row {self.i + 1}, y is {stated(fitted, 6)} + {_operand(e)} = {stated(y, 6)}."
        )
        third, rows = len(self.e) // 3, []
        for k, label in enumerate(["left", "middle", "right"]):
            part = self.e[k * third : (k + 1) * third]
            rows.append([label, fmean(part), min(part), max(part)])
        title = "The residuals, in thirds of the plot:"
        yield Grid(["", "mean", "lowest", "highest"], stated_rows(rows, 2), title)
        yield Paragraph(self._interpretation())

    def _interpretation(self) -> str:
        if self.pattern == "curve":
            ends, middle = ("above", "below") if self.e[0] > 0 else ("below", "above")
            return (
                f"The residuals are {ends} 0 at both ends, and {middle} it in the middle. A "
                "straight line misses that curve. Try adding I(x^2)."
            )
        if self.pattern == "funnel":
            return (
                "The residuals spread out from left to right, like a funnel. The usual standard "
                "errors suppose one variance for all the rows, so they cannot be trusted here."
            )
        if self.pattern == "outlier":
            row = max(range(len(self.e)), key=lambda i: abs(self.e[i])) + 1
            return (
                f"Row {row} is an outlier: its residual is far larger in size than any other. "
                "Check that row, and see how the fit changes without it."
            )
        return (
            "The residuals scatter about 0, with no more of a curve, a funnel or an outlier than "
            "chance often gives. This plot shows nothing wrong with the model."
        )


def _which_way(what: str, change: float, hint: str) -> Choice:
    """The choice of whether something rises, falls or stays. Only the change's sign matters."""
    return Choice(f"Say whether {what} rises, falls or stays.", MOVES, _direction(change), hint)


def _direction(new: float, old: float = 0) -> str:
    if new == old:
        return "stays"
    return "rises" if new > old else "falls"


def _operand(value: float) -> str:
    """A number for use after + or *, in brackets if it is negative."""
    return f"({stated(value, 6)})" if value < 0 else stated(value, 6)
