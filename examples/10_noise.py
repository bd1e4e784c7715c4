"""R-squared rises to 1 as we add columns of pure noise. STATS 191, "Adjusted R-squared"."""

import random

from lesson import section

from linreg import lm

rng = random.Random(10)
n = 21
data = {"y": [rng.gauss(0, 1) for _ in range(n)]}

section(f"Simulated: {n} rows, and nothing is related to anything")
print(f"{'p':>3}{'R-squared':>12}{'expected':>10}{'adjusted':>10}{'p-value of F':>14}")
for p in range(1, n):
    data[f"noise{p}"] = [rng.gauss(0, 1) for _ in range(n)]
    fit = lm("y ~ .", data)
    print(
        f"{p:3}{fit.r_squared:12.3f}{p / (n - 1):10.3f}{fit.adjusted_r_squared:10.3f}"
        f"{fit.f_p_value:14.3f}"
    )
print("\nEach useless column takes 1 / (n - 1) of SST on average. Adjusting charges for that.")
print(*fit.notes)
