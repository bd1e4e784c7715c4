"""What a standard error means. STATS 191, "Estimating sigma^2" and the "Math aside" sections."""

import random
from statistics import fmean, stdev

from lesson import beside, by_hand, conclusion, hills31, question, section, show, try_this

from linreg import datasets, lm, plot, simulate
from linreg.core.uncertainty import simulated_y
from linreg.core.variation import mean_square_error

question("If we could run the hill races again and again, how much would the fit vary?")
fit = lm("Time ~ Distance + Climb", datasets.hills(), subset="Time < 100")

section("By hand: take the fit for the truth, make a new y, and fit that, 2,000 times")
rng, columns = random.Random(191), hills31("Distance", "Climb")
slopes, SSEs = [], []
for _ in range(2000):
    y = simulated_y(fit.fitted, fit.sigma, [rng.gauss(0, 1) for _ in range(31)])
    b, SSE, _ = by_hand(columns, y)
    slopes.append(b[2])
    SSEs.append(SSE)
print(
    f"Climb's estimates have mean {fmean(slopes):.2f} and standard deviation {stdev(slopes):.2f}."
)
beside("The true slope", fit.coefficients["Climb"], "6.8288")
beside("Its standard error", fit.standard_errors["Climb"], "1.1134")
print(f"The true sigma^2 is {fit.mse:.1f}. On average, SSE / n is {fmean(SSEs) / 31:.1f},")
print(f"and SSE / (n - p - 1) is {mean_square_error(fmean(SSEs), 31, 2):.1f}.")

section("The same with simulate")
result = simulate(fit, draws=10_000, seed=191)
print(result)
show(plot(result, about="Climb"), "sampling")

conclusion("""The estimates centre on the truth, and their spread is what the standard error said it
    would be. Dividing SSE by n falls short of sigma^2, and dividing by n - p - 1 does not. About
    95% of the 95% intervals hold the true value.""")
try_this("""Make climb irrelevant with simulate(fit, beta={"Climb": 0}). How large an estimate does
    chance alone give?""")
