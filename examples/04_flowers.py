"""Factors, dummies and interactions: light and meadowfoam flowers. STATS 191, case study A."""

from lesson import compare, data, rows, section, show

from linreg import anova, linear_combination, lm, model_matrix, plot

flowers = data("flowers")

section("How a factor is coded")
four = {"Flowers": [50, 54, 60, 66], "Time": [1, 1, 2, 2]}  # made up, to keep X small
for formula in ("Flowers ~ factor(Time)", "Flowers ~ factor(Time) - 1"):
    fit = lm(formula, four)
    print(model_matrix(fit), fit.coefficients, "", sep="\n")
print("First a baseline and a difference, then two means. The fitted values are the same.")

section("Why is one dummy dropped? Try keeping both")
both = lm("Flowers ~ late + early", four | {"late": [1, 1, 0, 0], "early": [0, 0, 1, 1]})
print(both)

section("The lecture's models")
compare(lm("Flowers ~ factor(Time)", flowers))
print("\nSix intensities need five dummies:", *lm("Flowers ~ factor(Intensity)", flowers).names[1:])
compare(lm("Flowers ~ Intensity", flowers))
parallel = lm("Flowers ~ Intensity + factor(Time)", flowers)
compare(parallel)
compare(lm("Flowers ~ factor(Intensity) + factor(Time)", flowers))
separate = lm("Flowers ~ Intensity + factor(Time) + factor(Time):Intensity", flowers)
compare(separate)

section("What is the slope when Time is 2? Is it different?")
slope = linear_combination(separate, {"Intensity": 1, "Intensity:factor(Time)2": 1})
print(f"b1 + b3 = {slope.estimate:.5f}, with standard error {slope.standard_error:.5f}")
print(f"95% interval: {slope.lower:.5f} to {slope.upper:.5f}")
print(anova(parallel, separate))
print("With so large a p-value, there is no sign that the slopes differ.")
if rows("flowers"):
    show(plot(separate, "lines"), "flowers_interaction")
