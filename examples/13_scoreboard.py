"""Every figure that the two lectures print, beside ours. The exit status is 1 if any is missed."""

import sys

from lecture_data import FIGURES, lecture_fit, ours, verdict
from lesson import beside, conclusion, question, say, section, to_printed_digits, try_this

from linreg.core.variation import f_statistic, mean_square_error


def compare(fit):
    """Print what the lectures give for this fit beside our values. Return the verdicts."""
    print(f"\n{fit.formula}\n  {'':46}{'lecture':>18}{'linreg':>19}")
    verdicts = []
    for figure in (figure for figure in FIGURES if figure["formula"] == fit.formula):
        value, key, printed = ours(fit, figure), figure["key"] or "", figure["printed"]
        if not isinstance(key, str):
            key = ", ".join(map(str, key.values() if isinstance(key, dict) else key))
        verdicts.append(verdict(value, figure))
        label, mark = f"{figure['quantity']} {key}", verdicts[-1].replace("same", "")
        print(f"  {label:46}{printed:>18}{to_printed_digits(value, printed):>19} {mark}".rstrip())
        if "slip" in figure:
            say(f"The slide's {printed} is a slip: {figure['slip']}.", indent="    ")
    return verdicts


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
try_this(
    "Slide 21's F is 614 / 30.7, and both are rounded. How many of its digits can you trust?",
    "print(f_statistic(613.5, 30.75), f_statistic(614.5, 30.65))",
)
if misses:
    sys.exit(1)

# Answer to "Try this": F could be anything from 19.95 to 20.05. So trust 20.0, and no further
# digit.
