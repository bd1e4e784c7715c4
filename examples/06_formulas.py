"""Six familiar analyses are one linear model. Slides 29 to 31."""

import math
import statistics

from lesson import section, show

from linreg import anova, datasets, drop1, lm, plot

hills = datasets.hills()
time = hills["Time"]

section("Time ~ 1: the one-sample t test")
by_hand = statistics.mean(time) / (statistics.stdev(time) / math.sqrt(len(time)))
print(f"t = {lm('Time ~ 1', hills).t_values['(Intercept)']:.6f}")
print(f"mean / (sd / sqrt(n)) = {by_hand:.6f}")

section("Time ~ Distance: simple regression")
print(lm("Time ~ Distance", hills))

section("Time ~ Distance + Climb: multiple regression")
print(drop1(lm("Time ~ Distance + Climb", hills)))

section("Time ~ hilo: one-way analysis of variance")
one_way = lm("Time ~ hilo", hills)
print(anova(one_way))
means = {
    level: statistics.mean(t for t, g in zip(time, hills["hilo"], strict=True) if g == level)
    for level in ("high", "low")
}
print(f"hilolow = {one_way.coefficients['hilolow']:.4f}")
print(f"mean of low - mean of high = {means['low'] - means['high']:.4f}")

section("Time ~ hilo + Distance: parallel lines.  Time ~ hilo * Distance: separate lines")
parallel, separate = lm("Time ~ hilo + Distance", hills), lm("Time ~ hilo * Distance", hills)
print(parallel, separate, anova(parallel, separate), sep="\n\n")
show(plot(separate, "lines"), "separate_lines")
show(plot(separate, "t-test", about="hilolow:Distance"), "separate_lines_test")

section("How few rows will do? (slide 31)")
print(lm("y ~ x", {"x": [1, 2], "y": [3, 7]}))
