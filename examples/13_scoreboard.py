"""Every figure that the two lectures print, beside ours. The exit status is 1 if any is missed."""

import sys

from lesson import FIGURES, beside, compare, conclusion, lecture_fit, question, section, try_this

from linreg.core.variation import f_statistic, mean_square_error

question("Does linreg get the numbers that the lectures print?")
verdicts = []
for name, formula in dict.fromkeys((figure["data"], figure["formula"]) for figure in FIGURES):
    verdicts += compare(lecture_fit(name, formula))

section("By hand: slide 28's first F, from the slide's own sums of squares")
beside("F", f_statistic(12080.7, mean_square_error(628.7, n=31, p=2)), "537.0")
print(f"Dividing by the rounded MSE, 22.5, would give {12080.7 / 22.5:.0f}.")

same, misses = verdicts.count("same"), verdicts.count("MISS")
conclusion(f"""{same} of {len(FIGURES)} figures match as printed, and {len(FIGURES) - same} differ.
    Of those, {verdicts.count("slip")} are slips on the slides, {verdicts.count("R rounds")} are off
    by one in the 15th digit because of R's floats, and {misses} are unexplained.""")
try_this("Check slide 21's F of 20.0 from its own rounded figures. How many digits can you trust?")
sys.exit(1 if misses else 0)
