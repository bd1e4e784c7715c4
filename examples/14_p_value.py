"""A p-value is an area, so we can find it by adding up thin slices. Slides 11 and 19."""

from lesson import beside, conclusion, question, section, show, try_this

from linreg import datasets, lm, plot
from linreg.core.distributions import t_density, t_p_value

question("A table turns t into a p-value. Where does the table get it from?")
fit = lm("Time ~ Distance + I(Climb > 1)", datasets.hills(), subset="Time < 100")
name = "I(Climb > 1)TRUE"
t, df = fit.t_values[name], fit.df_residual
beside("t for a high climb", t, "4.472")

section(f"By hand: slice the right tail of Student's curve with {df} df, from t to t + 20")
for slices in (10, 100, 1000, 10_000):
    width = 20 / slices
    middles = [t + (i + 0.5) * width for i in range(slices)]
    one_tail = sum(t_density(middle, df) * width for middle in middles)
    print(f"{slices:6} slices:  p = 2 * {one_tail:.9f} = {2 * one_tail:.9f}")
print(f"t_p_value gives {t_p_value(t, df):.9f}, and slide 19 says P < 0.001.")
show(plot(fit, "t-test", about=name), "t_test")

conclusion("""Each slice is nearly a rectangle: the curve's height times a small width. As they get
    thinner, their total settles on the tail's area. The curve is symmetric, so the p-value is
    twice that. If climb did not matter, a t this large would turn up once in 8,500 studies.""")
try_this("Put t = 2.048, the 5% point for 28 df. Then keep that t, and lower df to 3.")
