"""Record times of the Scottish hill races. Slides 15 to 28 and 37."""

import random
from statistics import fmean

from lesson import beside, conclusion, question, say, section, show, try_this

from linreg import anova, confint, datasets, diagnostics, lm, plot, predict, subset
from linreg.core.normal_equations import regress
from linreg.core.uncertainty import standard_error, t_statistic
from linreg.core.variation import extra_sum_of_squares, f_statistic, mean_square_error


def fit_by_hand(columns, y):
    """b, SSE and C = (X'X)^-1, with a column of ones put first."""
    X = [[1] * len(y), *columns]
    return regress(X, y)


question("A longer race takes longer. Once we know its distance, does its climb matter too?")
hills = datasets.hills()
races = subset(hills, "Time < 100")  # the slides' 31 races

section("By hand: the F test for a climb of over 1,000 feet (slides 15 to 21)")
high = [1 if thousands_of_feet > 1 else 0 for thousands_of_feet in races["Climb"]]
_, SSE_reduced, _ = fit_by_hand([races["Distance"]], races["Time"])
b, SSE_full, C = fit_by_hand([races["Distance"], high], races["Time"])
extra = extra_sum_of_squares(SSE_reduced, SSE_full)
MSE = mean_square_error(SSE_full, n=31, p=2)
F = f_statistic(extra / 1, MSE)  # one column was added
t = t_statistic(b[2], standard_error(MSE, C.rows[2][2]))
beside("Minutes between the lines for high and low climbs", b[2], "10.3651")
beside("SSE with distance alone", SSE_reduced, "1474")
beside("The fall when climb is added", extra, "614")
print(f"The two tests are one: F = {F:.3f} and t^2 = {t * t:.3f}")
show(plot(lm("Time ~ Distance + I(Climb > 1)", races), "lines"), "hills_parallel_lines")

section("Climb as it was measured gives a family of parallel lines (slides 22 and 23)")
fit = lm("Time ~ Distance + Climb", races)
b0, per_mile, per_climb = fit.coefficients.values()
for climb in (0.5, 1.5, 2.5):
    print(f"Climb = {climb}:  Time = {b0 + per_climb * climb:5.2f} + {per_mile:.2f} Distance")
beside("Each 1,000 feet lifts the line by", per_climb, "6.8288")

section("A term's sum of squares depends on what came before it (slides 27 and 28)")
climb_first = lm("Time ~ Climb + Distance", races)
beside("Climb, fitted first", anova(climb_first).row("Climb")["Sum Sq"], "8441.3")
beside("Climb, after Distance", anova(fit).row("Climb")["Sum Sq"], "844.8")
say("Long races tend to be high, so whichever comes first takes the credit for what they share.")
print(f"In either order, the coefficient is {climb_first.coefficients['Climb']:.4f}.")

section("A race of 8 miles that climbs 2,000 feet, with 95% intervals")
for kind, label in (("confidence", "The mean for such races"), ("prediction", "One such race")):
    row = predict(fit, {"Distance": 8, "Climb": 2}, kind)
    print(f"{label}: {row['fit'][0]:.1f}, from {row['lower'][0]:.1f} to {row['upper'][0]:.1f}")

section(
    "Time < 100 chooses the rows by their response",
    """That is risky. Of the long races, only the unusually quick get in, which flattens the line.
    Here are the mean slopes of 300 simulated sets of races, with Time = 10 + 6 Distance +
    error.""",
)
rng, distances = random.Random(2), range(5, 26)
print("sigma   all rows   Time < 100   Distance < 15")
for sigma in (5, 15):
    slopes = [[], [], []]
    for _ in range(300):
        every = [(miles, 10 + 6 * miles + rng.gauss(0, sigma)) for miles in distances]
        quick = [(miles, time) for miles, time in every if time < 100]
        short = [(miles, time) for miles, time in every if miles < 15]
        for found, kept in zip(slopes, (every, quick, short), strict=True):
            x, y = zip(*kept, strict=True)
            (_, slope), _, _ = fit_by_hand([x], y)
            found.append(slope)
    print(f"{sigma:5}{fmean(slopes[0]):11.2f}{fmean(slopes[1]):13.2f}{fmean(slopes[2]):16.2f}")
same = "the same" if subset(hills, "Distance < 15").row_names == races.row_names else "other"
say(f"Choosing by a predictor has no such bias. In the real data, Distance < 15 picks {same} rows.")

section("Diagnostics find a misprint (slides 24, 25 and 37)")
show(plot(fit), "hills_diagnostics")
published = datasets.hills()
published["Time"][published.row_names.index("Knock Hill")] = 78.65  # an hour too long
misprinted = lm("Time ~ Distance + Climb", published, subset="Time < 100")
for label, model in (("corrected", fit), ("as first published", misprinted)):
    residual = diagnostics(model).row("Knock Hill")["studentized"]
    print(f"{label:19} sigma {model.sigma:5.2f}, Knock Hill's studentized residual {residual:5.2f}")
show(plot(misprinted), "hills_uncorrected")

limits = confint(fit).row("Climb")
conclusion(f"""Climb matters. Among races of the same distance, the record is on average
    {per_climb:.1f} minutes longer for each 1,000 feet, with a 95% interval from
    {limits["lower"]:.1f} to {limits["upper"]:.1f}. That describes races of under 15 miles, and says
    nothing of longer ones.""")
try_this(
    "Let the four longest races in. Which race does the plane miss most?",
    'show(plot(lm("Time ~ Distance + Climb", hills)), "hills_all_races")',
)

# Answer to "Try this": Bens of Jura, whose record is 28 minutes slower than the plane. It has by
# far the greatest climb.
