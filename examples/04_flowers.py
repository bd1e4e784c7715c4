"""Factors, dummies and interactions: light and meadowfoam flowers. STATS 191, case study A."""

from lesson import by_hand, compare, conclusion, data, question, rows, section, show, try_this

from linreg import anova, linear_combination, lm, plot
from linreg.core.dummies import dummy

question("""Plants got more or less light, starting late (Time 1) or early (Time 2). Does timing
    change the number of flowers, and does it change the effect of the light's intensity?""")

section("By hand: what a dummy's coefficient is, on four made-up plants")
timing, count = ["late", "late", "early", "early"], [50, 54, 60, 66]
early, late = dummy(timing, "early"), dummy(timing, "late")
(b0, b1), _, _ = by_hand([early], count)
print(f"Flowers {count}, and the dummy for early {early}.")
print(f"b0 = {b0:g} is the late plants' mean. b1 = {b1:g} is the early plants' mean minus that.")
try:
    by_hand([early, late], count)
except ZeroDivisionError as error:
    print(f"With both dummies, which add up to the ones, the elimination stops: {error}.")

section("The lecture's models")
flowers = data("flowers")
parallel = lm("Flowers ~ Intensity + factor(Time)", flowers)
separate = lm("Flowers ~ Intensity + factor(Time) + factor(Time):Intensity", flowers)
compare(lm("Flowers ~ factor(Time)", flowers))
compare(lm("Flowers ~ Intensity", flowers))
compare(parallel)
compare(lm("Flowers ~ factor(Intensity) + factor(Time)", flowers))
compare(separate)

section("The slope in each group")
slope = linear_combination(separate, {"Intensity": 1, "Intensity:factor(Time)2": 1})
print(f"Time 1:  b1 = {separate.coefficients['Intensity']:.5f}")
print(f"Time 2:  b1 + b3 = {slope.estimate:.5f}, with standard error {slope.standard_error:.5f}")
print(anova(parallel, separate))
if rows("flowers"):
    show(plot(separate, "lines"), "flowers_interaction")

conclusion("""Early light gives about 12 more flowers per plant, and each 100 units of intensity
    about 4 fewer. The p-value for the interaction is 0.91, so there is no sign that the slopes
    differ, and two parallel lines will do.""")
try_this("""Is the effect of intensity a straight line? With the rows, give anova the parallel lines
    and the model with factor(Intensity).""")
