"""Every figure that the two lectures print, beside ours. The exit status is 1 if any is missed."""

import sys

from lesson import FIGURES, compare, lecture_fit

verdicts = []
for name, formula in dict.fromkeys((figure["data"], figure["formula"]) for figure in FIGURES):
    verdicts += compare(lecture_fit(name, formula))

misses = verdicts.count("MISS")
print(f"\n{len(verdicts) - misses} of {len(FIGURES)} figures match to the last printed digit.")
print(f"In {verdicts.count('R rounds')} of them that is the 15th, which R's floats put off by 1.")
for figure in (figure for figure in FIGURES if "slip" in figure):
    print(f"A slip on {figure['source']}: {figure['printed']} should be {figure['right']}.")
sys.exit(1 if misses else 0)
