"""Familiar analyses are one linear model. Slides 29 to 31."""

from lesson import S, by_hand, conclusion, question, section, show, try_this

from linreg import anova, datasets, lm, plot
from linreg.core.dummies import dummy, interaction
from linreg.core.sums import mean, simple_slope, standard_deviation

question("Are the t test, one-way ANOVA and lines by group separate methods, or one method?")
hills = datasets.hills()
time, distance, n = hills["Time"], hills["Distance"], len(hills)
low = dummy(hills["hilo"], "low")

section("Time ~ 1 is the one-sample t test")
t = mean(sum(time), n) / (standard_deviation(S(time, time), n) / n**0.5)
print(f"by hand, mean / (sd / sqrt(n)) = {t:.4f}")
print(f"from lm, t = {lm('Time ~ 1', hills).t_values['(Intercept)']:.4f}")

section("Time ~ Distance is simple regression")
print(f"by hand, Sxy / Sxx = {simple_slope(S(distance, time), S(distance, distance)):.4f}")
print(f"from lm, Distance = {lm('Time ~ Distance', hills).coefficients['Distance']:.4f}")

section("Time ~ hilo is one-way analysis of variance")
low_total = sum(interaction(time, low))
difference = mean(low_total, sum(low)) - mean(sum(time) - low_total, n - sum(low))
print(f"by hand, mean of low - mean of high = {difference:.4f}")
print(f"from lm, hilolow = {lm('Time ~ hilo', hills).coefficients['hilolow']:.4f}")

section("Time ~ hilo + Distance is parallel lines, and Time ~ hilo * Distance is separate ones")
b, _, _ = by_hand([low, distance, interaction(low, distance)], time)
print(f"by hand, high climbs: {b[0]:6.2f} + {b[2]:.2f} Distance")
print(f"by hand, low climbs:  {b[0] + b[1]:6.2f} + {b[2] + b[3]:.2f} Distance")
parallel, separate = lm("Time ~ hilo + Distance", hills), lm("Time ~ hilo * Distance", hills)
print(separate, anova(parallel, separate), sep="\n\n")
show(plot(separate, "lines"), "separate_lines")

conclusion("""They are one method. A formula only chooses the columns of X: the ones, a number, a
    dummy, or a product of those. The fit and the tests are the same every time.""")
try_this("""How few rows will do (slide 31)? Print lm("y ~ x", {"x": [1, 2], "y": [3, 7]}), read its
    note, and add a third row.""")
