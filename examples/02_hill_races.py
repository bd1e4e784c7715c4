"""Record times of the Scottish hill races. Slides 15 to 28, 30 and 37."""

from lesson import beside, by_hand, compare, conclusion, hills31, question, section, show, try_this

from linreg import datasets, diagnostics, lm, plot, predict
from linreg.core.uncertainty import standard_error, t_statistic
from linreg.core.variation import extra_sum_of_squares, f_statistic, mean_square_error

question("A longer race takes longer. Once we know its distance, does its climb matter too?")

section("By hand: the F test for a high climb (slides 20 and 21)")
time, distance, climb = hills31("Time", "Distance", "Climb")
high = [1 if thousands_of_feet > 1 else 0 for thousands_of_feet in climb]
_, SSE_reduced, _ = by_hand([distance], time)
b, SSE_full, C = by_hand([distance, high], time)
extra = extra_sum_of_squares(SSE_reduced, SSE_full)
MSE = mean_square_error(SSE_full, n=31, p=2)
F = f_statistic(extra / 1, MSE)  # one column was added
t = t_statistic(b[2], standard_error(MSE, C.rows[2][2]))
beside("SSE with distance alone", SSE_reduced, "1474")
beside("The fall when climb is added", extra, "614")
beside("MSE", MSE, "30.7")
beside("F", F, "20.0")
beside("t", t, "4.472")
print(f"The two tests are one: F = {F:.3f} and t^2 = {t * t:.3f}")

section("The same with lm, and then with the original climb in both orders (slides 19 to 28)")
hills = datasets.hills()
grouped = lm("Time ~ Distance + I(Climb > 1)", hills, subset="Time < 100")
fit = lm("Time ~ Distance + Climb", hills, subset="Time < 100")
compare(lm("Time ~ Distance", hills, subset="Time < 100"))
compare(grouped)
compare(fit)
compare(lm("Time ~ Climb + Distance", hills, subset="Time < 100"))
show(plot(grouped, "lines"), "hills_parallel_lines")

section("A race of 8 miles that climbs 2,000 feet (slide 26)")
race = {"Distance": 8, "Climb": 2}
print("The mean record of such races:", predict(fit, race, "confidence"), sep="\n")
print("The record of one such race:", predict(fit, race, "prediction"), sep="\n")

section("Diagnostics find a misprint (slides 24, 25 and 37)")
show(plot(fit), "hills_diagnostics")
hills["Time"][hills.row_names.index("Knock Hill")] = 78.65  # as first published: an hour too long
misprinted = lm("Time ~ Distance + Climb", hills, subset="Time < 100")
for label, model in (("corrected", fit), ("misprinted", misprinted)):
    knock_hill = diagnostics(model).row("Knock Hill")["studentized"]
    print(
        f"{label:11} sigma {model.sigma:5.2f}, Knock Hill's studentized residual {knock_hill:5.2f}"
    )
show(plot(misprinted), "hills_uncorrected")

conclusion("""Climb matters. Among races of the same distance, the record is about 6.8 minutes
    longer for each 1,000 feet. The order of the terms changes each one's sum of squares, because
    long races also tend to be high, but it changes neither their total nor the coefficients.""")
try_this("Drop the subset, so that the four longest races come in. What does plot(fit) show now?")
