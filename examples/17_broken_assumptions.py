"""Each assumption broken in turn: the plot that shows it, the harm that it does, and the remedy."""

import random
from math import sqrt

from lesson import conclusion, question, say, section, show, try_this

from linreg import distributions, lm, plot
from linreg.core.covariance import variance_factor
from linreg.core.matrix import Matrix
from linreg.core.normal_equations import least_squares
from linreg.core.robust import hc3, sandwich
from linreg.core.sums import dot
from linreg.core.uncertainty import standard_error
from linreg.core.variation import mean_square_error
from linreg.core.weights import weighted, weighted_prediction_se, weighted_sums_of_products

question("""The usual intervals assume that the equation has the right form, and that the errors
    have one variance, are independent and are normal. If one of these fails, does a 95% interval
    still hold the truth 95% of the time?""")

n, draws = 50, 1000
bend, carry_over = 0.25, 0.8
x = [1 + 9 * i / n for i in range(n + 1)]  # a row a day; the last, at x = 10, is to be predicted
LEVELS = {"slope": 0.95, "mean": 0.95, "new 95%": 0.95, "new 50%": 0.5, "new 99%": 0.99}


def normal(rng):
    return [rng.gauss(0, 1) for _ in x]


def unequal(rng):
    return [rng.gauss(0, value**2 / 40) for value in x]


def dependent(rng):
    """Each day keeps part of the last day's error. The variance stays at 1."""
    errors = [rng.gauss(0, 1)]
    for _ in range(n):
        errors.append(carry_over * errors[-1] + rng.gauss(0, sqrt(1 - carry_over**2)))
    return errors


def heavy(rng):
    """One error in 20 is wild, with 8 times the usual standard deviation."""
    return [rng.gauss(0, 8 if rng.random() < 0.05 else 1) for _ in x]


def true_means(curve):
    return [1 + 2 * value + curve * value**2 for value in x]


def study(rng, errors, curve=0):
    """The n values of y that we fit, and then the new one."""
    return [mean + error for mean, error in zip(true_means(curve), errors(rng), strict=True)]


def estimates(y, square=False, weights=None, robust=False):
    """Fit the first n rows. Give the slope, the mean and a new y at x = 10, each with its se."""
    p = 2 if square else 1
    rows = [[1, value, value**2][: p + 1] for value in x]
    new_row = rows.pop()
    w = weights or [1] * (n + 1)
    X = Matrix(rows).columns()
    Wy = weighted(w[:n], y[:n])
    XtWX, XtWy = weighted_sums_of_products(X, w[:n]), [dot(column, Wy) for column in X]
    b, SSE, C = least_squares(XtWX, XtWy, dot(y[:n], Wy))
    MSE = mean_square_error(SSE, n, p)

    slope_row = [0, 1, 2 * x[n]][: p + 1]  # the slope of b0 + b1 x + b2 x^2 is b1 + 2 b2 x
    combinations = {"slope": slope_row, "mean": new_row}
    if robust:
        guesses = [hc3(y[i] - dot(row, b), variance_factor(row, C)) for i, row in enumerate(rows)]
        V = sandwich(C, weighted_sums_of_products(X, guesses))
        return {name: (dot(a, b), sqrt(variance_factor(a, V))) for name, a in combinations.items()}
    found = {}
    for name, a in combinations.items():
        found[name] = dot(a, b), standard_error(MSE, variance_factor(a, C))
    new_se = weighted_prediction_se(MSE, variance_factor(new_row, C), w[n])
    return found | {"new": (dot(new_row, b), new_se)}


def coverage(label, errors, curve=0, square=False, weights=None, robust=False):
    """Do the study many times. Print and return how often each interval held its truth."""
    rng = random.Random(17)  # so that a remedy is tried on the very studies that went wrong
    t = distributions.TDist(n - 3 if square else n - 2)
    t_critical = {name: t.inv_cdf((1 + level) / 2) for name, level in LEVELS.items()}
    held = dict.fromkeys(["slope", "mean"] if robust else LEVELS, 0)
    truth = {"slope": 2 + 2 * curve * x[n], "mean": true_means(curve)[n]}
    for _ in range(draws):
        y = study(rng, errors, curve)
        truth["new"] = y[n]
        found = estimates(y, square, weights, robust)
        for name in held:
            target = name.split()[0]
            estimate, se = found[target]
            if abs(estimate - truth[target]) < t_critical[name] * se:
                held[name] += 1
    shares = {name: count / draws for name, count in held.items()}
    print(f"{label:26}" + "".join(f"{share:10.1%}" for share in shares.values()))
    return shares


def heading():
    print(" " * 26 + "".join(f"{name:>10}" for name in LEVELS))


def picture(name, errors, which, curve=0, about=None):
    """Fit a straight line to one study, as we would in real life, and draw it."""
    y = study(random.Random(5), errors, curve)
    table = {"day": list(range(1, n + 1)), "x": x[:n], "y": y[:n]}
    show(plot(lm("y ~ x", table), which, about=about), name)


def luck(level):
    """How far a share may stray from its level by chance: three standard errors."""
    return 3 * sqrt(level * (1 - level) / draws)


def judged(shares, name):
    """A share, and whether it is within luck of what the interval claims."""
    share, level = shares[name], LEVELS[name]
    if abs(share - level) <= luck(level):
        return f"{share:.1%} (about right)"
    return f"{share:.1%} ({'too few' if share < level else 'too many'})"


section(f"Nothing broken: {draws:,} studies of {n} rows, with y = 1 + 2 x + error")
say(f"""We take a row a day, as x rises from 1 towards 10. The table gives how often an interval
    held the truth at x = 10: the 95% intervals for the slope and for the mean of y, and three
    prediction intervals for the next day's y. By luck alone, a true 95% can come out as anything
    from {0.95 - luck(0.95):.0%} to {0.95 + luck(0.95):.0%}.""")
heading()
coverage("a straight line", normal)
picture("assumptions_hold", normal, "diagnostics")

section(f"A curve: add {bend} x^2 to the truth")
say("""Look for a bend in the residuals against the fitted values. A straight line estimates the
    curve's average slope, and not its slope at x = 10. The remedy is lm("y ~ x + I(x^2)", ...).""")
picture("broken_curve", normal, "residuals", bend)
heading()
line = coverage("a straight line", normal, bend)
squared = coverage("with x^2", normal, bend, square=True)

section("Unequal variance: the errors' standard deviation grows as x^2")
say("""Look for a funnel in the residuals, and a rise in the scale-location plot. If we know how the
    variance changes, give lm weights="1 / x^4". If not, give it robust="HC3". That has no
    prediction interval, since it does not estimate a new row's variance.""")
picture("broken_variance", unequal, ["residuals", "scale-location"])
heading()
plain = coverage("the usual intervals", unequal)
robust = coverage("robust errors", unequal, robust=True)
weights = coverage("the true weights", unequal, weights=[1 / value**4 for value in x])

section(f"Dependent errors: each day keeps {carry_over} of the last day's error")
say("""Look for long runs on one side of 0, in the residuals against the order of collection. The
    harm is great when x drifts with time too, as it does here. Runs can then pass for a curve,
    and one plot may not tell the two apart.""")
picture("broken_independence", dependent, "residuals", about="day")
heading()
runs = coverage("the usual intervals", dependent)
robust_runs = coverage("robust errors", dependent, robust=True)

section("Heavy tails: one error in 20 is wild")
say("""Look for ends that leave the line in the Q-Q plot. A slope is a weighted sum of many errors,
    so it is more nearly normal than they are. A new row has just one error, which nothing averages
    out. The wild errors also raise MSE, so the intervals are wider, whatever they hold.""")
picture("broken_tails", heavy, "qq")
heading()
tails = coverage("the usual intervals", heavy)

conclusion(f"""It depends on the assumption, and on the interval. Each share here is out of
    {draws:,} studies. With a curve, the straight line's interval held the mean at x = 10 in
    {judged(line, "mean")}. With x^2 in the equation it did in {judged(squared, "mean")}.""")
print()
say(f"""With unequal variance, the usual interval held the slope in {judged(plain, "slope")}, the
    robust one in {judged(robust, "slope")}, and the weighted one in {judged(weights, "slope")}.
    The 95% prediction interval, at the noisy end, held {judged(plain, "new 95%")} without weights
    and {judged(weights, "new 95%")} with them. We knew the true weights, which is rare.""")
print()
say(f"""With dependent errors, the usual interval held the slope in {judged(runs, "slope")}, and the
    robust one in {judged(robust_runs, "slope")}. Both assume independence, and linreg has no
    remedy. That takes a model of the dependence, or standard errors made for a time series.""")
print()
say(f"""With heavy tails, the interval held the slope in {judged(tails, "slope")}. Prediction leans
    harder on the normal shape: the 50% interval held {judged(tails, "new 50%")} of the new rows,
    and the 99% interval {judged(tails, "new 99%")}. A level between them, such as 95%, can come out
    near its claim by accident. linreg has no remedy for this either. It takes an interval from the
    residuals' own quantiles, or a model with heavier tails.""")
try_this("Set n to 200. Guess first: which of these faults will four times the rows cure?")

# Answer to "Try this": None of them. More rows do not straighten a curve, even out the variances,
# or make the errors independent or normal. Under heavy tails the slope's interval was already about
# right, and the prediction intervals stay wrong.
