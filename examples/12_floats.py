"""Why not just use floats? The same formula in two kinds of arithmetic, on NIST's test problems."""

import json
import math

from lesson import HERE, section

from linreg import lm, read_csv

NIST = HERE.parent / "tests" / "data" / "nist"
certified = json.loads((NIST / "certified.json").read_text())


def correct_digits(value, truth):
    error = abs(value / truth - 1)
    return min(15, -math.log10(error or 1e-15)) if error < 1 else 0


for name in ("Longley", "Filip"):
    table, formula = read_csv(NIST / f"{name}.csv"), certified[name]["formula"]
    floats, decimals = lm(formula, table, arithmetic="float"), lm(formula, table)
    section(name)
    print(f"{'':12}{'certified':>23}{'floats':>23}{'digits':>7}{'decimals':>23}{'digits':>7}")
    for term, truth in zip(floats.names, map(float, certified[name]["coefficients"]), strict=True):
        cells = (fit.coefficients[term] for fit in (floats, decimals))
        print(
            f"{term:12}{truth:23.15g}",
            *(f"{b:22.15g}{correct_digits(b, truth):7.1f}" for b in cells),
        )

print("\nForming X'X squares the problem's sensitivity, so it costs twice as many digits.")
print("A float has 16 to lose. linreg's decimals have 90.")
