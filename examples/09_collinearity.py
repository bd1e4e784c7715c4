"""As two predictors grow alike, their effects blur and then cannot be told apart. Slides 11, 36."""

import random
import statistics

from lesson import section

from linreg import lm, predict, vif

rng = random.Random(36)
x, other, error = ([rng.gauss(0, 1) for _ in range(50)] for _ in range(3))

section("Simulated: y = x + z + error, as z closes in on x")
print(f"{'correlation':>14}{'VIF':>14}{'b[x]':>10}{'se':>10}{'b[z]':>10}{'fit at x = z = 1':>18}")
for gap in (10, 1, 0.3, 0.1, 0.01, 0.0001, 0):
    z = [a + gap * b for a, b in zip(x, other, strict=True)]
    y = [sum(parts) for parts in zip(x, z, error, strict=True)]
    fit = lm("y ~ x + z", {"x": x, "z": z, "y": y})
    b, se = fit.coefficients, fit.standard_errors
    print(
        f"{statistics.correlation(x, z):14.10f}{vif(fit)['z']:14.1f}{b['x']:10.2f}{se['x']:10.2f}"
        f"{b['z']:10.2f}{predict(fit, {'x': 1, 'z': 1})['fit'][0]:18.3f}"
    )
print("\nThe coefficients go wild, though predictions inside the data do not. In the last row:")
print(*fit.notes)
