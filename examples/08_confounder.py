"""A lurking variable can reverse an effect. Slides 7, 34 and 35.

In this simulated trial, diet B lowers growth by 2. But animals eat more of it.
"""

import random

from lesson import section, show

from linreg import lm, partial_regression, plot

rng = random.Random(34)
animals = []
for diet in "AB" * 20:
    intake = round(rng.gauss(14 if diet == "B" else 10, 1.5), 1)
    growth = round(1.2 * intake - 2 * (diet == "B") + rng.gauss(0, 0.6), 1)
    animals.append({"diet": diet, "intake": intake, "growth": growth})

section("Ignoring food intake, B looks better (simulated data)")
print(lm("growth ~ diet", animals))

section("At the same intake, B is worse")
adjusted = lm("growth ~ diet + intake", animals)
print(adjusted)

section("Both are right: total = partial + the part that comes through intake")
print(partial_regression(adjusted, "dietB"))
show(plot(adjusted, "lines"), "confounder")
