"""Six genes give 63 possible equations. Slides 32 and 33.

The slides' 91 cows are not published, so these genotypes and yields are simulated.
"""

import random

from lesson import conclusion, question, section, try_this

from linreg import all_subsets, lm
from linreg.core.normal_equations import regress
from linreg.core.selection import aic, bic

question("In these simulated cows, only dgat1 and ghr8 affect milk yield. Can a search find that?")
seed = 91
rng = random.Random(seed)
genes = ["btn", "btn2", "dgat1", "lep2", "ghr8", "gh5"]
cows = {gene: [sum(rng.random() < 0.5 for _ in range(2)) for _ in range(91)] for gene in genes}
true_means = [3600 + 450 * cows["dgat1"][i] - 300 * cows["ghr8"][i] for i in range(91)]
cows["kgmilk"] = [round(mean + rng.gauss(0, 600)) for mean in true_means]

section("By hand: score three equations")
for chosen in (["dgat1"], ["dgat1", "ghr8"], genes):
    X, y = [[1] * 91] + [cows[gene] for gene in chosen], cows["kgmilk"]
    _, SSE, _ = regress(X, y)
    scores = f"AIC {aic(SSE, 91, len(chosen)):.1f}   BIC {bic(SSE, 91, len(chosen)):.1f}"
    print(f"{' + '.join(chosen):42}SSE {SSE / 1e6:.2f} million   {scores}")

section("Each criterion's choice")
table = all_subsets(lm("kgmilk ~ .", cows))
print(f"Slide 32 counts 2^6 - 1 = 63 equations, and we have {len(table)}.")
best_of = {"r_squared": max, "adjusted_r_squared": max, "cp": min, "aic": min, "bic": min}
equations, right = table.row_names, []
for criterion, best in best_of.items():
    scores = table[criterion]
    winner = equations[scores.index(best(scores))]
    print(f"{criterion:20}{winner}")
    if winner == "dgat1 + ghr8":
        right.append(criterion)

conclusion(f"""In this herd, the criteria that found the true equation:
    {", ".join(right) or "none"}. SSE falls with every gene, so R-squared always takes all six. The
    other criteria charge for each one, and BIC charges most. None can promise the true equation,
    and the p-values of the winner flatter it, since it won partly by luck. Lesson 10 shows this on
    noise.""")
try_this("Set seed to 1, 2, 3, 4 and 5. How often does each criterion find just the two genes?")

# Answer to "Try this": BIC finds them all five times. Adjusted R-squared, Cp and AIC find them
# three times, and otherwise keep a useless gene or two as well. R-squared never does. Five herds
# are too few to rank the criteria, but BIC does charge most for each gene.
