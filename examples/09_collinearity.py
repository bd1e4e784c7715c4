"""As two predictors grow alike, their effects cannot be told apart. Slides 11 and 36."""

import random

from lesson import conclusion, question, say, section, try_this

from linreg import lm, predict, vif
from linreg.core.sums import S, correlation
from linreg.core.two_predictors import unexplained_by_z
from linreg.core.uncertainty import variance_inflation

question("In this simulated data, y = x + z + error. What goes wrong as z closes in on x?")
rng = random.Random(36)
x, other, error = ([rng.gauss(0, 1) for _ in range(50)] for _ in range(3))


def data_with(gap):
    z = [x[i] + gap * other[i] for i in range(50)]
    return {"x": x, "z": z, "y": [x[i] + z[i] + error[i] for i in range(50)]}


section("By hand: how much of x is left after z, beside what lm finds")
print("correlation   unexplained      VIF      b[x]     se[x]      b[z]   fit at x = z = 1")
for gap in (10, 1, 0.3, 0.1, 0.01):
    data = data_with(gap)
    Sxx, Sxz, Szz = S(x, x), S(x, data["z"]), S(data["z"], data["z"])
    left = unexplained_by_z(Sxx, Sxz, Szz)
    by_hand = f"{correlation(Sxz, Sxx, Szz):11.5f}{left:14.3f}{variance_inflation(Sxx, left):9.1f}"
    fit = lm("y ~ x + z", data)
    b, se = fit.coefficients, fit.standard_errors
    (prediction,) = predict(fit, {"x": 1, "z": 1})["fit"]
    print(f"{by_hand}{b['x']:10.2f}{se['x']:10.2f}{b['z']:10.2f}{prediction:19.2f}")
print(f"For the last row, vif gives {vif(fit)['x']:.1f} too.")

section("And when z is x")
say(lm("y ~ x + z", data_with(0)).notes[0])

conclusion("""Only the part of x that z does not explain can measure b[x]. As that shrinks, the
    standard error grows, and the two coefficients swing wildly in opposite directions. Their sum
    stays near 2, so predictions are as good as ever
    where z is close to x, as it is in the data.""")
try_this(
    "Predict where z is far from x. Which of these two intervals is wider, and why?",
    'print(predict(fit, {"x": [1, 1], "z": [1, -1]}, "confidence"))',
)

# Answer to "Try this": The second is about 200 times as wide. In the data z is nearly x, so we know
# b[x] + b[z] well, and that is what the first needs. The second needs b[x] - b[z], about which the
# data says almost nothing.
