"""Six genes give 63 possible equations. Slides 32 and 33.

The slides' 91 cows are not published, so these genotypes and yields are simulated.
"""

import random

from lesson import section

from linreg import all_subsets, lm

rng = random.Random(91)
genes = ["btn", "btn2", "dgat1", "lep2", "ghr8", "gh5"]
cows = [{gene: (rng.random() < 0.5) + (rng.random() < 0.5) for gene in genes} for _ in range(91)]
for cow in cows:
    cow["kgmilk"] = round(3600 + 450 * cow["dgat1"] - 300 * cow["ghr8"] + rng.gauss(0, 600))

section("Simulated milk yields, in which only dgat1 and ghr8 matter")
table = all_subsets(lm("kgmilk ~ .", cows))
print(table)

section("Each criterion's choice among the simulated equations")
for criterion, best in (
    ("r_squared", max),
    ("adjusted_r_squared", max),
    ("cp", min),
    ("aic", min),
    ("bic", min),
):
    scores = table[criterion]
    print(f"{criterion:20}{table.row_names[scores.index(best(scores))]}")
print(f"Slide 32 counts 2^6 - 1 = 63 equations, and we have {len(table)}.")
