"""The brains of 96 mammals. STATS 191, case study B."""

from lesson import (
    beside,
    compare,
    conclusion,
    data,
    hills31,
    question,
    rows,
    section,
    show,
    try_this,
)

from linreg import lm, plot, predict
from linreg.core.descent import sse
from linreg.core.matrix import Matrix
from linreg.core.partial import total_effect
from linreg.core.variation import adjusted_r_squared, mean_square, mean_square_error, r_squared

question("Do mammals with larger litters have larger brains, or smaller ones?")

section("Two models")
full = lm("Brain ~ Body + Gestation + Litter", data("brains"))
simpler = lm("Brain ~ Body + Litter", data("brains"))
compare(full)
compare(simpler)

section("A coefficient is the change for one more unit: add a kilogram to the Beaked whale")
whales = {"Body": [250, 251], "Gestation": [240, 240], "Litter": [1.8, 1.8]}
for fit in (full, simpler):
    before, after = predict(fit, whales)["fit"]
    print(f"{after:.4f} - {before:.4f} = {after - before:.4f}: Body's coefficient in {fit.formula}")

section("By hand: R-squared, from the rows")
if brains := rows("brains"):
    y, *columns = (brains[name] for name in ("Brain", "Body", "Gestation", "Litter"))
    b = list(full.coefficients.values())
else:
    print("Without the mammals' rows, we use those of the hill races.")
    y, *columns = hills31("Time", "Distance", "Climb")
    races = lm("y ~ x + z", {"y": y, "x": columns[0], "z": columns[1]})
    b = list(races.coefficients.values())
n, p = len(y), len(columns)
X = Matrix([[1] * n, *columns]).T
SST = sum((value - sum(y) / n) ** 2 for value in y)
SSE = sse(b, X, y)  # this squares each row's residual, and adds them up
R2 = r_squared(SST - SSE, SST)
adjusted = adjusted_r_squared(mean_square_error(SSE, n, p), mean_square(SST, n - 1))
print(f"SST = {SST:.1f} and SSE = {SSE:.1f}, so R-squared = {R2:.4f} and adjusted = {adjusted:.4f}")
show(plot(full, ["triangle", "f-test"]), "brains_triangle")

section("By hand: why Litter changes sign (slide 7)")
days = lm("Gestation ~ Body + Litter", data("brains")).coefficients["Litter"]
b = full.coefficients
print(
    f"At the same body weight, one more in a litter goes with {-days:.2f} fewer days of gestation."
)
print(
    f"Leave Gestation out, and Litter gets {b['Litter']:.2f} + {b['Gestation']:.3f} * ({days:.2f})."
)
beside("That is", total_effect(b["Litter"], [b["Gestation"]], [days]), "-29.022067")
if brains:
    show(plot(full, "added-variable"), "brains_added_variable")

conclusion("""It depends on what is held fixed. At the same body weight, larger litters go with
    smaller brains, because they go with shorter gestation. At the same body weight and gestation,
    the slope is positive. Neither has p < 0.05, so the data is weak evidence for both.""")
try_this("""With the rows, look at plot(full). The elephant dominates it. Then fit log(Brain) on the
    logs of the three predictors, and see what becomes of Litter.""")
