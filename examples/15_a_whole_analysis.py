"""A homework from start to finish: look, fit, check, change the model, and hand it in."""

from lesson import HERE, conclusion, question, section, try_this

from linreg import (
    Heading,
    anova,
    cor,
    datasets,
    diagnostics,
    document,
    lm,
    outlier_test,
    pairs,
    plot,
    predict,
    sort_by,
    step,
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

section("Change the model, not the data: perhaps climb costs more in a long race")
crossed = update(straight, ". ~ . + Distance:Climb")
print(anova(straight, crossed))
print(f"PRESS goes from {straight.press:.0f} to {crossed.press:.0f}.")
print("A search that may also use hilo ends at", step(update(crossed, ". ~ . + hilo")).formula)

section("Hand it in")
work = document(
    "The hill races",
    Heading("The data"),
    summary(hills),
    pairs(hills),
    Heading("The model"),
    "Climb costs more time in a longer race, so we add their interaction.",
    summary(crossed),
    plot(crossed, title="Checks on the final model"),
)
(HERE / "output").mkdir(exist_ok=True)
work.save(HERE / "output" / "hill_races.html")
print("Saved examples/output/hill_races.html")

conclusion("""Bens of Jura is no misprint. It is both long and steep, and a plane cannot follow it.
    An interaction fits much better. But PRESS, which predicts each race from the others, hardly
    falls. So the gain rests on a few long races, and we should be slow to trust it on new ones.""")
try_this("""Run outlier_test on the new model. Then try update(straight, "log(.) ~ log(Distance) +
    log(Climb)"). Why can its AIC not be compared with the others?""")
