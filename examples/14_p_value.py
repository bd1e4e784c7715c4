"""A p-value is an area, so we can find it by adding up thin slices. Slides 11 and 19."""

from lesson import beside, conclusion, question, section, show, try_this

from linreg import datasets, lm, plot
from linreg.core.distributions import t_p_value
from linreg.core.tail_areas import t_density

question("A table turns t into a p-value. Where does the table get it from?")
fit = lm("Time ~ Distance + I(Climb > 1)", datasets.hills(), subset="Time < 100")
name = "I(Climb > 1)TRUE"
beside("t for a high climb", fit.t_values[name], "4.472")
print(f"Its p-value is {fit.p_values[name]:.6f}, and slide 19 says P < 0.001.")
show(plot(fit, "t-test", about=name), "t_test")
t, df = fit.t_values[name], fit.df_residual

section(f"By hand: slice the right tail of Student's curve with {df} df, from t to t + 20")
for slices in (10, 100, 1000, 10_000):
    width = 20 / slices
    middles = [t + (i + 0.5) * width for i in range(slices)]
    one_tail = sum(t_density(middle, df) * width for middle in middles)
    print(f"{slices:6} slices:  p = 2 * {one_tail:.9f} = {2 * one_tail:.9f}")
p = t_p_value(t, df)
print(f"t_p_value gives {p:.9f}, of which {t_p_value(t + 20, df):.9f} lies beyond our last slice.")

conclusion(f"""Each slice is nearly a rectangle: the curve's height times a small width. As they get
    thinner, their total settles on the area that they cover. The curve is symmetric, so the p-value
    is twice one tail. If the model held and the true coefficient were 0, then with {df} df a t at
    least {t:.3f} from 0 would turn up about once in {1 / p:,.0f} studies. That is not the chance
    that the coefficient is 0.""")
try_this("Set t, df = 2.048, 28, which is the 5% point. Then keep that t, and lower df to 3.")

# Answer to "Try this": With 28 df the p-value is 0.050, and with 3 df it is 0.133. With few df,
# sigma is poorly estimated and the curve has heavier tails, so the same t is weaker evidence.
