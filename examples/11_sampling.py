"""What a standard error means. STATS 191, "Estimating sigma^2" and the "Math aside" sections."""

import random
from statistics import covariance, fmean, stdev

from lesson import beside, conclusion, question, section, show, try_this

from linreg import datasets, lm, plot, simulate, subset, vcov
from linreg.core.normal_equations import regress
from linreg.core.uncertainty import simulated_y
from linreg.core.variation import mean_square_error

question("If we could run the hill races again and again, how much would the fit vary?")
races = subset(datasets.hills(), "Distance < 15")
fit = lm("Time ~ Distance + Climb", races)

section("By hand: take the fit for the truth, make a new y, and fit that, 5,000 times")
rng, X = random.Random(191), [[1] * 31, races["Distance"], races["Climb"]]
true_means, sigma = fit.fitted, fit.sigma
per_mile, slopes, SSEs = [], [], []
for _ in range(5000):
    y = simulated_y(true_means, sigma, [rng.gauss(0, 1) for _ in range(31)])
    b, SSE, _ = regress(X, y)
    per_mile.append(b[1])
    slopes.append(b[2])
    SSEs.append(SSE)
print(
    f"Climb's estimates have mean {fmean(slopes):.2f} and standard deviation {stdev(slopes):.2f}."
)
beside("The slope that we took for the truth", fit.coefficients["Climb"], "6.8288")
beside("Its standard error", fit.standard_errors["Climb"], "1.1134")
together = covariance(per_mile, slopes)
print(f"The two slopes tend to err in opposite ways: their covariance is {together:.2f},")
print(f"and vcov, which is MSE (X'X)^-1, gives {vcov(fit).row('Distance')['Climb']:.2f}.")
print(f"The true sigma^2 is {fit.mse:.1f}. On average, SSE / n is {fmean(SSEs) / 31:.1f},")
print(f"and SSE / (n - p - 1) is {mean_square_error(fmean(SSEs), 31, 2):.1f}.")

section("The same with simulate")
result = simulate(fit, draws=10_000, seed=191)
print(result)
show(plot(result, about="Climb"), "sampling")

conclusion("""The estimates centre on the truth, and their spread is what the standard error said it
    would be. Dividing SSE by n falls short of sigma^2, and dividing by n - p - 1 does not. About
    95% of the 95% intervals hold the true value. All this is so because we made the model true,
    with errors that are independent, normal and of one sigma. It does not show that real races
    behave so.""")
try_this(
    "Make climb irrelevant. How large an estimate does chance alone give?",
    'print(simulate(fit, beta={"Climb": 0}))',
)

# Answer to "Try this": The estimates centre on 0, with an sd of about 1.1. So chance alone gives
# less than about 2.2 either way in 95% of studies. The real races' 6.83 is far beyond that.
