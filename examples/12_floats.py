"""The same formula in two kinds of arithmetic, on two of NIST's test problems."""

import json
import math
from fractions import Fraction

from lesson import HERE, S, conclusion, question, section, try_this

from linreg import lm, read_csv

question("The lecture's formula is exactly right. Why does linreg not just work it out in floats?")

section("By hand: Sxx for 0.1, 0.2 and 0.3 is 0.02, whatever we add to all three")
for offset in (0, 10**4, 10**6, 10**8):
    exact = [offset + Fraction(k, 10) for k in (1, 2, 3)]
    floats = [float(value) for value in exact]
    right, wrong = float(S(exact, exact)), S(floats, floats)
    print(f"adding {offset:>11,}:  fractions {right:.6f}   floats {wrong:9.6f}")

section("Correct digits in the worst coefficient, against NIST's certified values")
NIST = HERE.parent / "tests" / "data" / "nist"
certified = json.loads((NIST / "certified.json").read_text())


def correct_digits(value, truth):
    error = abs(value / float(truth) - 1)
    return min(15, -math.log10(error or 1e-15)) if error < 1 else 0


for name in ("Longley", "Filip"):
    table, truths = read_csv(NIST / f"{name}.csv"), certified[name]["coefficients"]
    for arithmetic in ("float", "decimal"):
        fit = lm(certified[name]["formula"], table, arithmetic=arithmetic)
        digits = min(map(correct_digits, fit.coefficients.values(), truths))
        print(f"{name:8} {arithmetic:8}{digits:5.1f}")

conclusion("""A corrected sum is the difference of two large numbers that are nearly equal, and so
    is each step of the elimination. The digits that they share are lost. A float has only 16 to
    lose. linreg keeps the formula, and gives it 95.""")
try_this("""Fit "y ~ year + I(year^2) + I(year^3)" to ten made-up years in each arithmetic. Then
    subtract the middle year from them all, and try floats again.""")
