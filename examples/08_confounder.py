"""A confounder and a mediator, which look alike. Slides 7, 34 and 35. Both are simulated."""

import random

from lesson import conclusion, question, say, section, show, try_this

from linreg import confint, lm, partial_regression, plot
from linreg.core.partial import total_effect

question("""Animals get diet A or diet B, and we record their food intake and their growth. To learn
    what a switch to B would do, should we adjust for intake?""")
rng, n = random.Random(34), 200
direct, per_unit = -2, 1.2  # in both stories: B's effect at the same intake, and that of intake


def study(diet, intake):
    """Grow the animals, and estimate B's effect in both ways."""
    growth = []
    for which, eaten in zip(diet, intake, strict=True):
        growth.append(per_unit * eaten + (direct if which == "B" else 0) + rng.gauss(0, 1))
    animals = {"diet": diet, "intake": intake, "growth": growth}
    alone, adjusted = lm("growth ~ diet", animals), lm("growth ~ diet + intake", animals)
    for fit in (alone, adjusted):
        limits = confint(fit).row("dietB")
        interval = f"95% interval {limits['lower']:5.2f} to {limits['upper']:5.2f}"
        print(f"{fit.formula:24} B - A = {fit.coefficients['dietB']:5.2f},  {interval}")
    return animals, alone.coefficients["dietB"], adjusted


section(
    "On a farm, intake is a confounder: it affects both the diet and the growth",
    "Each animal eats what it always has, but the keeper tends to put the big eaters on B.",
)
intake = [rng.gauss(11.5, 2.5) for _ in range(n)]
diet = ["B" if eaten + rng.gauss(0, 2) > 11.5 else "A" for eaten in intake]
farm, farm_alone, farm_fit = study(diet, intake)
print(f"A switch leaves intake alone, so its true effect is {direct:.1f}.")
show(plot(farm_fit, "lines", title="The farm"), "confounder")

extra = 3
section(
    "In a trial, intake is a mediator: the diet acts through it",
    f"A coin chooses each animal's diet, and B makes it eat {extra} units more.",
)
diet = [rng.choice("AB") for _ in range(n)]
intake = [rng.gauss(10, 2) + (extra if which == "B" else 0) for which in diet]
trial, trial_alone, trial_fit = study(diet, intake)
true_total = total_effect(direct, [per_unit], [extra])
print(f"A switch has the true effect {direct} + {per_unit} * {extra} = {true_total:.1f}.")
show(plot(trial_fit, "lines", title="The trial"), "mediator")

section("By hand: slide 7 joins the two estimates, whatever the story")
for name, animals, fit in (("farm", farm, farm_fit), ("trial", trial, trial_fit)):
    _, b_diet, b_intake = fit.coefficients.values()
    more_eaten = lm("intake ~ diet", animals).coefficients["dietB"]
    total = total_effect(b_diet, [b_intake], [more_eaten])
    print(f"{name:6} {b_diet:.2f} + {b_intake:.2f} * {more_eaten:.2f} = {total:.2f}")
say("For the trial, partial_regression does the same sum:")
print(partial_regression(trial_fit, "dietB"))
unadjusted = lm("growth ~ diet", trial)
say(f"""The scatter does not stay the same, though: adjusting takes sigma from
    {unadjusted.sigma:.2f} to {trial_fit.sigma:.2f}. With both changes, the standard error goes from
    {unadjusted.standard_errors["dietB"]:.2f} to {trial_fit.standard_errors["dietB"]:.2f}.""")

if extra == 0:
    in_the_trial = "B leaves intake alone, so both models estimate the same effect."
else:
    in_the_trial = """Adjusting leaves out the part that goes through intake, and so answers another
        question: what B does for the same amount eaten."""
conclusion(f"""On the farm we must adjust. The true effect is {direct:.1f}: adjusting gives
    {farm_fit.coefficients["dietB"]:.1f}, while diet alone gives {farm_alone:.1f}, by crediting B
    with its big eaters. In the trial, diet alone is a fair comparison. The true effect is
    {true_total:.1f}: diet alone gives {trial_alone:.1f}, and adjusting gives
    {trial_fit.coefficients["dietB"]:.1f}. {in_the_trial} The three columns do not tell us which
    story we are in: we must know how the diets were given out. And adjusting works here only
    because we simulated no other confounder.""")
try_this("Set extra to 0, so that B leaves intake alone. Compare the trial's two intervals now.")

# Answer to "Try this": Both now hold the true -2, but the adjusted one is less than half as wide.
# Intake still accounts for much of the scatter in growth, so adjusting for it lowers sigma.
