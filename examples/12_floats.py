"""The same formula in two kinds of arithmetic, on two of NIST's test problems."""

import json
import math
from fractions import Fraction

from lesson import HERE, conclusion, question, say, section, try_this

from linreg import lm, read_csv
from linreg.core.sums import S


def centred(column):
    middle = sum(column) / len(column)
    return [value - middle for value in column]


question("The lecture's formula is exactly right. Why does linreg not just work it out in floats?")

section("By hand: Sxx for 0.1, 0.2 and 0.3 is 0.02, whatever we add to all three")
offsets = [0, 10**4, 10**6, 10**8]
print(f"{'adding':>21}   fractions      floats   floats, centred first")
for offset in offsets:
    exact = [offset + Fraction(k, 10) for k in (1, 2, 3)]
    floats = [float(value) for value in exact]
    right, wrong = float(S(exact, exact)), S(floats, floats)
    mended = S(centred(floats), centred(floats))
    print(f"{offset:21,}{right:12.6f}{wrong:12.5g}{mended:12.6f}")

section("Correct digits in the worst coefficient, against NIST's certified values")
NIST = HERE.parent / "tests" / "answers" / "nist"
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

section("Centring Longley's columns leaves the true slopes as they were")
table, truths = read_csv(NIST / "Longley.csv"), certified["Longley"]["coefficients"]
columns = {name: centred(table[name]) for name in ("y", "x1", "x2", "x3", "x4", "x5", "x6")}
_, *slopes = lm("y ~ .", columns, arithmetic="float").coefficients.values()
digits = min(map(correct_digits, slopes, truths[1:]))
print(f"In floats, the worst slope now has {digits:.1f} correct digits.")

section("What R does")
say("""R works in floats, but never forms X'X. It makes the columns of X orthogonal, by the QR
    decomposition, and so keeps most of its digits: R 4.2 has 13 on Longley. Filip is harder. R
    drops its last column, and has 7 digits if told to keep it by tol = 1e-12.""")

conclusion("""A corrected sum is the difference of two large numbers that are nearly equal, and a
    step of the elimination can be too. The digits that they share are lost, and a float has only
    16. Centring removes the loss that comes from a large mean. It cannot help with columns that are
    nearly collinear once centred, or bring back digits that the float never held. R changes the
    method. linreg keeps the lecture's formula, and gives it 95 digits.""")
try_this("Put 10**15 in the list of offsets. Why does centring no longer give 0.02?")

# Answer to "Try this": Near 10**15, floats are 0.125 apart. So 0.1, 0.2 and 0.3 are stored as
# 0.125, 0.25 and 0.25, before any centring. The digits are already gone.
