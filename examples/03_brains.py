"""The brains of 96 mammals. STATS 191, case study B, and slide 7."""

from lecture_data import data, rows, sums
from lesson import beside, conclusion, question, say, section, show, try_this

from linreg import confint, diagnostics, lm, plot, predict
from linreg.core.partial import total_effect
from linreg.core.variation import (
    adjusted_r_squared,
    f_statistic,
    mean_square,
    mean_square_error,
    r_squared,
)

question("Do mammals with larger litters have larger brains, or smaller ones?")
brains = rows("brains")

section("The lecture's two models disagree")
full = lm("Brain ~ Body + Gestation + Litter", data("brains"))
simpler = lm("Brain ~ Body + Litter", data("brains"))
b = full.coefficients
beside("Litter, at the same Body and Gestation", b["Litter"], "27.6486394")
beside("Litter, at the same Body", simpler.coefficients["Litter"], "-29.022067")
print(f"Their p-values are {full.p_values['Litter']:.3f} and {simpler.p_values['Litter']:.3f}.")

section("A coefficient compares mammals that differ by one unit in one predictor")
whales = {"Body": [250, 251], "Gestation": [240, 240], "Litter": [1.8, 1.8]}
before, after = predict(full, whales)["fit"]
print(f"The Beaked whale is fitted at {before:.3f} g, and one a kilogram heavier at {after:.3f} g.")
print(f"The difference is Body's coefficient, {b['Body']:.3f}.")

section("By hand: why Litter changes sign (slide 7)")
days = lm("Gestation ~ Body + Litter", data("brains")).coefficients["Litter"]
total = total_effect(b["Litter"], [b["Gestation"]], [days])
print(f"At the same Body, one more in a litter goes with {-days:.2f} fewer days of gestation.")
print(f"Without Gestation, Litter gets {b['Litter']:.2f} + {b['Gestation']:.3f} * ({days:.2f}).")
print(f"That is {total:.2f}, as in the second model.")

section("By hand: R-squared and F for the first model")
n, p, SST, SSE = full.n, 3, full.sst, full.sse
SSR, MSE = SST - SSE, mean_square_error(SSE, n, p)
print(f"SST = {SST:,.0f} and SSE = {SSE:,.0f}, so R-squared = {r_squared(SSR, SST):.4f}.")
print(f"Adjusted R-squared = {adjusted_r_squared(MSE, mean_square(SST, n - 1)):.4f}.")
print(
    f"F = {f_statistic(mean_square(SSR, p), MSE):.1f}, on {p} and {n - p - 1} degrees of freedom."
)
show(plot(full, ["triangle", "f-test"]), "brains_triangle")

section("Those are the lecture's figures, but the model is broken")
(small,) = predict(full, {"Body": 1, "Gestation": 60, "Litter": 2})["fit"]
say(f"""A mammal of 1 kg, with 60 days' gestation and litters of 2, is given a brain of {small:.0f}
    g. The weights run from a mouse's to an elephant's, and the errors grow with them, but the model
    assumes one sigma for all. A large R-squared does not check that, and the p-values above depend
    on it.""")
if brains:
    distances = diagnostics(full)["cooks_distance"]
    worst = brains.row_names[distances.index(max(distances))]
    fitted = full.fitted
    say(f"""Of the {n} fitted brain weights, {sum(value < 0 for value in fitted)} are negative.
        The {worst} has a Cook's distance of {max(distances):.0f}, where 1 is large.""")
    show(plot(full), "brains_diagnostics")
else:
    say(
        "With the rows, this lesson shows the residual plots, and how far one animal pulls the fit."
    )

section("On logs, a step is a ratio, and an error is a share of the brain's weight")
log_data = brains or sums("log_brains")
logs = lm("log(Brain) ~ log(Body) + log(Gestation) + log(Litter)", log_data)
slope, limits = logs.coefficients["log(Litter)"], confint(logs).row("log(Litter)")
print(f"log(Litter) has the coefficient {slope:.2f}, with p = {logs.p_values['log(Litter)']:.3f}.")
print(f"So doubling the litter multiplies the fitted brain by 2^{slope:.2f} = {2**slope:.2f}.")
if brains:
    print(f"The largest Cook's distance is now {max(diagnostics(logs)['cooks_distance']):.2f}.")
    show(plot(logs), "brains_log_diagnostics")
    show(plot(logs, "added-variable"), "brains_added_variable")

conclusion(f"""Smaller. Among species of the same body weight and gestation, a litter twice as large
    goes with a median brain {1 - 2**slope:.0%} lighter, with a 95% interval from
    {1 - 2 ** limits["upper"]:.0%} to {1 - 2 ** limits["lower"]:.0%}. The positive slope came from a
    model that does not fit. This is an association, which need not be a cause. And related species
    are not independent, so the interval may be too narrow.""")
try_this(
    "Leave gestation out of the model on logs. Use slide 7 to guess which way Litter will move.",
    'print(lm("log(Brain) ~ log(Body) + log(Litter)", log_data))',
)

# Answer to "Try this": Litter's coefficient falls from -0.31 to -0.54. At the same body size,
# larger litters go with shorter gestation, and shorter gestation goes with smaller brains. Litter
# now carries that part too.
