"""Total and direct effects. Slides 7, 34 and 35. The trial is simulated."""

import random

from lesson import S, by_hand, conclusion, question, section, show, try_this

from linreg import lm, partial_regression, plot
from linreg.core.dummies import dummy
from linreg.core.partial import total_effect
from linreg.core.sums import simple_slope

question("""In this simulated trial, animals on diet B eat 4 units more, and each unit adds 1.2 to
    their growth. But for the same intake, they grow 2 less. Is B the better diet?""")
rng = random.Random(34)
diet, intake, growth = list("AB" * 20), [], []
for which in diet:
    intake.append(round(rng.gauss(14 if which == "B" else 10, 1.5), 1))
    direct = -2 if which == "B" else 0
    growth.append(round(1.2 * intake[-1] + direct + rng.gauss(0, 0.6), 1))

section("By hand: the total effect is the direct effect, plus the part through intake (slide 7)")
B = dummy(diet, "B")
(_, direct, per_unit), _, _ = by_hand([B, intake], growth)
extra_intake = simple_slope(S(B, intake), S(B, B))
print(f"direct effect, at the same intake:  {direct:5.2f}")
print(f"through intake, {extra_intake:.2f} * {per_unit:.2f}:        {extra_intake * per_unit:5.2f}")
print(
    f"total effect:                       {total_effect(direct, [per_unit], [extra_intake]):5.2f}"
)
print(f"slope of growth on diet alone:      {simple_slope(S(B, growth), S(B, B)):5.2f}")

section("With lm")
adjusted = lm("growth ~ diet + intake", {"diet": diet, "intake": intake, "growth": growth})
print(partial_regression(adjusted, "dietB"))
show(plot(adjusted, "lines"), "confounder")

conclusion("""Both numbers are right, and they answer different questions. Here the diet causes the
    intake, so switching to B really does raise growth: that is the total effect. Holding intake
    fixed gives the direct effect: B is worse per mouthful. Intake would be a confounder only if it
    differed for some other reason, as when the hungrier animals are put on B. Then the total would
    mislead, and we would have to adjust. The data alone cannot tell these two stories apart.""")
try_this("Give both diets a mean intake of 10. What happens to the gap between the two effects?")
