"""A homework from start to finish: look, fit, check, change the model, and hand it in."""

from statistics import fmean

from lesson import HERE, conclusion, question, say, section, show, try_this

from linreg import (
    Heading,
    cor,
    datasets,
    diagnostics,
    document,
    drop1,
    lm,
    outlier_test,
    pairs,
    plot,
    predict,
    sort_by,
    summary,
    update,
)
from linreg.core.influence import deleted_residual

question("The slides leave out the four longest hill races. Can one model describe all 35?")
hills = datasets.hills()

section("Look at the data")
print(summary(hills), cor(hills), sort_by(hills, "Time", descending=True).head(4), sep="\n\n")

section("Fit the slides' model, and check it")
straight = lm("Time ~ Distance + Climb", hills)
print(outlier_test(straight, most=2))

section("By hand: what would the other races predict for the worst one?")
jura = diagnostics(straight).row("Bens of Jura")
e, h = jura["residual"], jura["leverage"]
print(f"Its residual is {e:.1f} and h is {h:.2f}, so they miss by {deleted_residual(e, h):.1f}.")
without = update(straight, omit=["Bens of Jura"])
predicted = predict(without, hills).row("Bens of Jura")["fit"]
print(f"Fitting again without it gives {predicted:.1f} minutes, against its record of 204.6.")

section("Let the residuals suggest a change")
show(plot(straight, "residuals", about="Distance"), "residuals_by_distance")
show(plot(straight, "residuals", about="Climb"), "residuals_by_climb")
residuals, climbs = straight.residuals, hills["Climb"]
for low, high in ((0, 1), (1, 3), (3, 5), (5, 8)):
    band = [residuals[i] for i in range(len(hills)) if low <= climbs[i] < high]
    print(
        f"Climb from {low} to under {high}: {len(band):2} races, mean residual {fmean(band):5.1f}"
    )
say("Against Climb they fall and then rise. A bend like that asks for a square.")
curved = update(straight, ". ~ . + I(Climb^2)")

section(
    "Try it against a rival: perhaps climb costs more in a long race",
    "PRESS adds up the squared misses when each race is predicted from the others.",
)
crossed = update(straight, ". ~ . + Distance:Climb")
both = update(curved, ". ~ . + Distance:Climb")
for model in (straight, crossed, curved, both):
    print(f"PRESS {model.press:4.0f}   {model.formula}")
tests = drop1(both)
p_crossed, p_curved = tests.row("Distance:Climb")["Pr(>F)"], tests.row("I(Climb^2)")["Pr(>F)"]
say(f"""Added alone, the interaction has p = {crossed.p_values["Distance:Climb"]:.4f}, which looks
    like a finding. But beside the square it has p = {p_crossed:.2f}, while the square has p =
    {p_curved:.4f}. So these 35 races favour the square.""")
p_without = update(both, omit=["Bens of Jura"]).p_values
say(f"""That verdict rests on one race. Without Bens of Jura, neither term is needed beside the
    other: the interaction has p = {p_without["Distance:Climb"]:.2f}, and the square has p =
    {p_without["I(Climb^2)"]:.2f}. The highest races are also long, so the other 34 cannot tell a
    bend from an interaction.""")

section("Check the new model too")
show(plot(curved), "curved_diagnostics")
print(outlier_test(curved, most=1), end="\n\n")
jura = diagnostics(curved).row("Bens of Jura")
others = update(curved, omit=["Bens of Jura"])
caution = f"""Bens of Jura is no longer an outlier, but it has a leverage of {jura["leverage"]:.2f}
    and a Cook's distance of {jura["cooks_distance"]:.1f}. Without it, the square's coefficient goes
    from {curved.coefficients["I(Climb^2)"]:.2f} to {others.coefficients["I(Climb^2)"]:.2f} (p =
    {others.p_values["I(Climb^2)"]:.3f}), and the curve predicts no better than the plane: PRESS is
    {others.press:.0f} against {without.press:.0f}. The scale-location plot also hints that the
    errors are larger in the longest races, so intervals for those may be too narrow."""
say(caution)

finding = f"""One model describes all 35 races fairly well, if we let the time curve upwards with
    the climb. The square of Climb brings PRESS from {straight.press:.0f} to {curved.press:.0f}, and
    once it is in there is no evidence of an interaction. But the gain rests on Bens of Jura, by far
    the highest race, and so does the choice of a square over an interaction. The shape of the curve
    at the top is uncertain. We also chose the square after looking at the residuals, so its p-value
    and its PRESS flatter it."""

section("Hand it in")
work = document(
    "The hill races",
    Heading("The data"),
    summary(hills),
    pairs(hills),
    Heading("The model"),
    plot(straight, "residuals", about="Climb", title="What a plane leaves over"),
    "The residuals of a plane bend against Climb, so we add its square.",
    summary(curved),
    plot(curved, title="Checks on the final model"),
    " ".join(caution.split()),
    Heading("Conclusion"),
    " ".join(finding.split()),
)
(HERE / "output").mkdir(exist_ok=True)
work.save(HERE / "output" / "hill_races.html")
print("Saved examples/output/hill_races.html")

conclusion(finding)
try_this(
    """Logs are another way to bend a model. Which race stands out then? And why can neither the AIC
    nor the PRESS of this model be compared with those above?""",
    'print(outlier_test(lm("log(Time) ~ log(Distance) + log(Climb)", hills), most=1))',
)

# Answer to "Try this": Black Hill, with a studentized residual of -4.07. Its record is 17 minutes
# where the model expects 29, and on logs a miss counts as a ratio. The response is now log(Time),
# so SSE and PRESS are in other units, and AIC is made from SSE.
