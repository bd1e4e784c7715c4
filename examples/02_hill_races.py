"""How do distance and climb set a race's record time? Slides 15 to 28, 30 and 37."""

from lesson import compare, section, show

from linreg import anova, confint, datasets, diagnostics, lm, plot, predict, regression_anova

hills = datasets.hills()


def fit_31(formula):
    return lm(formula, hills, subset="Time < 100")


section("Distance alone, then with climb grouped as low or high (slides 18 to 21)")
alone, grouped = fit_31("Time ~ Distance"), fit_31("Time ~ Distance + I(Climb > 1)")
compare(alone)
compare(grouped)
show(plot(alone, "lines"), "hills_one_line")
show(plot(grouped, "lines"), "hills_parallel_lines")

section("The F test for climb is the t test, squared (slide 21)")
comparison, t = anova(alone, grouped), grouped.t_values["I(Climb > 1)TRUE"]
print(comparison)
print(f"F = {comparison['F value'][1]:.6f} and t^2 = {t * t:.6f}")

section("The original climb, in both orders (slides 22, 23, 27 and 28)")
fit = fit_31("Time ~ Distance + Climb")
compare(fit)
compare(fit_31("Time ~ Climb + Distance"))
print("\nThe order changes each term's share, but not their total:")
print(regression_anova(fit))

section("Intervals (slide 26)")
print(confint(fit))
race = {"Distance": 8, "Climb": 2}
print("The mean record of races like this one:", predict(fit, race, "confidence"), sep="\n")
print("The record of one such race:", predict(fit, race, "prediction"), sep="\n")

section("Diagnostics (slides 24, 25 and 37)")
show(plot(fit), "hills_diagnostics")
hills["Time"][hills.row_names.index("Knock Hill")] = 78.65  # as first published: an hour too long
uncorrected = fit_31("Time ~ Distance + Climb")
for label, model in (("corrected", fit), ("uncorrected", uncorrected)):
    knock = diagnostics(model).row("Knock Hill")
    print(
        f"{label:12} Climb {model.coefficients['Climb']:.2f}, sigma {model.sigma:5.2f}. Its row: "
        f"studentized {knock['studentized']:5.2f}, Cook's distance {knock['cooks_distance']:.2f}"
    )
print("One wrong digit more than doubles sigma, and the diagnostics point straight at it.")
show(plot(uncorrected), "hills_uncorrected")
