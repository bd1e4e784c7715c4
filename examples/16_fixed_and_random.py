"""Fixed and random predictors, and the multiple correlation coefficient. Slide 3."""

import random
from statistics import correlation, fmean, stdev

from lesson import conclusion, question, say, section, try_this

from linreg import datasets, distributions, lm, subset
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import regress
from linreg.core.uncertainty import interval, standard_error
from linreg.core.variation import mean_square_error

question("""In an experiment we fix the predictors, as with the flowers' light. In a survey they
    come at random with the response, as with the mammals. Does the same regression serve for
    both?""")

section("By hand: R, the multiple correlation coefficient, is that of y with its fitted values")
races = subset(datasets.hills(), "Distance < 15")
fit = lm("Time ~ Distance + Climb", races)
for name in ("Distance", "Climb"):
    print(f"Time with {name + ':':19}{correlation(races['Time'], races[name]):.4f}")
R = correlation(races["Time"], fit.fitted)
print(f"Time with the fitted values: {R:.4f}")
print(f"Its square is {R**2:.4f}, and lm's R-squared is {fit.r_squared:.4f}.")
say("""No other weighted sum of the predictors has a higher correlation with Time. Most books give
    the name to R, as we do. STATS 191 gives it to R-squared.""")

rng, n, draws = random.Random(3), 20, 1000
t_critical = distributions.TDist(n - 3).inv_cdf(0.975)
spread = 3


def survey():
    """New values of x and z every time, with a standard deviation of 1."""
    return [rng.gauss(0, 1) for _ in range(n)], [rng.gauss(0, 1) for _ in range(n)]


def experiment(level=1):
    """The same values every time: each pair of a low or high x and z, equally often."""
    return [-level, level] * (n // 2), [-level, -level, level, level] * (n // 4)


def other_experiment():
    return experiment(spread)


def repeat(label, design):
    """Do the study many times. Print what b1 and R did, and return the mean of R."""
    slopes, Rs, held = [], [], 0
    for _ in range(draws):
        x, z = design()
        y = [1 + 2 * x[i] + z[i] + rng.gauss(0, 3) for i in range(n)]
        X = [[1] * n, x, z]
        b, SSE, C = regress(X, y)
        se = standard_error(mean_square_error(SSE, n, p=2), C.rows[1][1])
        lower, upper = interval(b[1], t_critical, se)
        if lower < 2 < upper:
            held += 1
        slopes.append(b[1])
        Rs.append(correlation(y, Matrix(X).T @ b))
    print(f"{label:24}{fmean(slopes):8.2f}{stdev(slopes):9.2f}{held / draws:14.1%}{fmean(Rs):9.2f}")
    return fmean(Rs)


section(f"{draws:,} studies of each kind, all with y = 1 + 2 x + z + error")
print(f"{'x and z':24} mean b1    sd b1   95% holds 2   mean R")
repeat("random", survey)
usual_R = repeat("fixed at -1 and 1", experiment)
other_R = repeat(f"fixed at -{spread} and {spread}", other_experiment)

conclusion(f"""Yes. In each design b1 centres on the true slope, and about 95% of the intervals hold
    it. An interval that works for every fixed X also works when X is drawn at random, provided that
    the errors are independent of X. R is another matter. In a random sample it estimates a
    correlation in the population, though it tends to overstate it. In an experiment it depends on
    the values that we chose: moving them from 1 to {spread} took R from {usual_R:.2f} to
    {other_R:.2f}, with the same slopes and the same sigma.""")
try_this("Set spread to 0.3. Guess first what will happen to R, to b1's sd, and to the 95%.")

# Answer to "Try this": R falls to about 0.35. b1's sd rises to over 2, since it is in proportion to
# 1 / spread. About 95% of the intervals still hold the truth, because they widen to match.
