"""Pure noise can seem to fit. STATS 191, "Adjusted R-squared", and slides 31 and 32."""

import random
from statistics import fmean, stdev

from lesson import conclusion, question, section, try_this

from linreg import lm, step
from linreg.core.elimination import clear_below
from linreg.core.normal_equations import sums_of_products
from linreg.core.variation import adjusted_r_squared, mean_square, mean_square_error, r_squared

n, most, draws = 21, 19, 400
question(f"In {n} simulated rows, nothing is related to anything. How well can we seem to fit y?")

rng = random.Random(10)
plain = {p: [] for p in range(1, most + 1)}
adjusted = {p: [] for p in plain}
for _ in range(draws):
    noise = [[rng.gauss(0, 1) for _ in range(n)] for _ in range(most + 1)]  # the last is y
    rows = sums_of_products([[1] * n, *noise]).rows
    clear_below(rows, 0)
    SST = rows[-1][-1]
    for p in plain:
        clear_below(rows, p)  # each step adds a predictor, and the last entry is the SSE so far
        SSE = rows[-1][-1]
        plain[p].append(r_squared(SST - SSE, SST))
        adjusted[p].append(
            adjusted_r_squared(mean_square_error(SSE, n, p), mean_square(SST, n - 1))
        )

section(f"By hand: averages over {draws} draws")
print("  p   R-squared   p / (n - 1)   adjusted   its sd, from draw to draw")
for p in (1, 2, 5, 10, 15, 19):
    print(
        f"{p:3}{fmean(plain[p]):12.2f}{p / (n - 1):14.2f}{fmean(adjusted[p]):11.2f}"
        f"{stdev(adjusted[p]):9.2f}"
    )

studies = 100
section(f"Let step choose among 10 columns of noise, in {studies} studies of 40 rows")
kept, before, after = [], 0, 0
for _ in range(studies):
    table = {name: [round(rng.gauss(0, 1), 2) for _ in range(40)] for name in "abcdefghijy"}
    full = lm("y ~ .", table)
    chosen = step(full)
    kept.append(chosen.df_model)
    if full.f_p_value < 0.05:
        before += 1
    if chosen.df_model > 0 and chosen.f_p_value < 0.05:
        after += 1
print(f"On average, step keeps {fmean(kept):.1f} columns.")
print(f"F has p < 0.05 in {before} studies before the search, and in {after} after it.")

conclusion(f"""Each useless column takes 1 / (n - 1) of SST on average, so {most} of them give an
    R-squared of about {fmean(plain[most]):.2f}. Adjusted R-squared charges for that, and averages
    about 0. But one draw is not the average: here its sd is {stdev(adjusted[most]):.2f}. A search
    does more harm. A test at the 5% level should raise a false alarm in 5% of studies, and after
    step it did so in {after / studies:.0%}. A p-value assumes that the model was chosen before the
    data was seen, so test a chosen model on new rows.""")
try_this("Set n to 101. How much does the adjusted R-squared of 19 noise columns vary now?")

# Answer to "Try this": Its sd falls from about 1.25 to about 0.07. MSE now has 81 df, where it had
# 1.
