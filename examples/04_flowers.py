"""Factors, dummies and interactions: light and meadowfoam flowers. STATS 191, case study A."""

from lecture_data import data, rows
from lesson import beside, conclusion, question, say, section, show, try_this

from linreg import anova, confint, linear_combination, lm, plot
from linreg.core.dummies import dummy
from linreg.core.normal_equations import regress

question("""Plants got more or less light, starting late (Time 1) or early (Time 2). Does timing
    change the number of flowers, and does it change the effect of the light's intensity?""")
flowers = data("flowers")

section("By hand: what a dummy's coefficient is, on four made-up plants")
timing, count = ["late", "late", "early", "early"], [50, 54, 60, 66]
early, late = dummy(timing, "early"), dummy(timing, "late")
X = [[1, 1, 1, 1], early]
(b0, b1), _, _ = regress(X, count)
print(f"Flowers {count}, and the dummy for early {early}.")
print(f"b0 = {b0:g} is the late plants' mean. b1 = {b1:g} is the early plants' mean minus that.")
X.append(late)
try:
    regress(X, count)
except ZeroDivisionError as error:
    print(f"With both dummies, which add up to the ones, the elimination stops: {error}.")

section("Timing alone, and then parallel lines")
alone = lm("Flowers ~ factor(Time)", flowers)
parallel = lm("Flowers ~ Intensity + factor(Time)", flowers)
gain, per_unit = parallel.coefficients["factor(Time)2"], parallel.coefficients["Intensity"]
beside("Early minus late", alone.coefficients["factor(Time)2"], "12.15833")
beside("    its standard error", alone.standard_errors["factor(Time)2"], "5.113104")
beside("The same, with Intensity in the model", gain, "12.15833333")
beside("    its standard error", parallel.standard_errors["factor(Time)2"], "2.62955696")
say("""Both timings got the same intensities, so the estimate does not move. But Intensity explains
    much of what was counted as error, so the standard error halves.""")

section("An interaction gives each timing its own slope, here per 100 units of intensity")
separate = lm("Flowers ~ Intensity + factor(Time) + factor(Time):Intensity", flowers)
early_slope = linear_combination(separate, {"Intensity": 100, "Intensity:factor(Time)2": 100})
gap = confint(separate).row("Intensity:factor(Time)2")
lowest, highest = 100 * gap["lower"], 100 * gap["upper"]
print(f"late:        b1 = {100 * separate.coefficients['Intensity']:.2f}")
print(f"early:  b1 + b3 = {early_slope.estimate:.2f}")
print(f"The difference, b3, has a 95% interval from {lowest:.2f} to {highest:.2f}.\n")
print(anova(parallel, separate))
if rows("flowers"):
    show(plot(separate, "lines"), "flowers_interaction")

limits = confint(parallel).row("factor(Time)2")
conclusion(f"""Early light gives about {gain:.0f} more flowers per plant, with a 95% interval from
    {limits["lower"]:.1f} to {limits["upper"]:.1f}. Each 100 units of intensity give about
    {-100 * per_unit:.0f} fewer. There is no evidence that the two slopes differ (p =
    {separate.p_values["Intensity:factor(Time)2"]:.2f}), but that does not show them to be equal.
    Their difference could be anything from {lowest:.1f} to {highest:.1f} flowers per 100 units,
    which is about half the slope itself. Parallel lines are a fair summary, but this experiment is
    too small to rule out an interaction that matters.""")
try_this(
    """Is the effect of intensity a straight line? Give each of its six levels a dummy, and compare.
    What can a large p-value tell you here, and what can it not?""",
    'print(anova(parallel, lm("Flowers ~ factor(Intensity) + factor(Time)", flowers)))',
)

# Answer to "Try this": The p-value is 0.685, so these 24 rows give no evidence of a bend. That does
# not show that the effect is a straight line. A slight bend could easily be missed.
