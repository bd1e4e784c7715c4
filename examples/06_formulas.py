"""Familiar analyses are one linear model. Slides 29 to 31."""

from lesson import conclusion, question, say, section, show, try_this

from linreg import anova, datasets, lm, model_matrix, plot
from linreg.core.dummies import dummy, interaction
from linreg.core.normal_equations import regress
from linreg.core.sums import S, mean, simple_slope, standard_deviation

question("Are the t test, one-way ANOVA and lines by group separate methods, or one method?")
hills = datasets.hills()
time, distance, n = hills["Time"], hills["Distance"], len(hills)
low = dummy(hills["hilo"], "low")

section("Time ~ 1 is the one-sample t test")
t = mean(sum(time), n) / (standard_deviation(S(time, time), n) / n**0.5)
print(f"by hand, mean / (sd / sqrt(n)) = {t:.4f}")
print(f"from lm, t = {lm('Time ~ 1', hills).t_values['(Intercept)']:.4f}")

section("Time ~ Distance is simple regression")
print(f"by hand, Sxy / Sxx = {simple_slope(S(distance, time), S(distance, distance)):.4f}")
print(f"from lm, Distance = {lm('Time ~ Distance', hills).coefficients['Distance']:.4f}")

section("Time ~ hilo is one-way analysis of variance")
between = within = 0
for level in ("high", "low"):
    group = [time[i] for i in range(n) if hills["hilo"][i] == level]
    between += len(group) * (mean(sum(group), len(group)) - mean(sum(time), n)) ** 2
    within += S(group, group)
print(f"by hand, mean square between groups / within groups = {between / (within / (n - 2)):.4f}")
print(f"from lm, F = {lm('Time ~ hilo', hills).f_statistic:.4f}")

section("How a formula becomes a design matrix: Time ~ hilo * Distance")
say("""Start with a column of ones. A factor adds a dummy for each level but its first. A number
    adds itself. An interaction adds the products of its parts' columns, and a * b means a + b +
    a:b.""")
X = [[1] * n, low, distance, interaction(low, distance)]
print("\nby hand, the first three rows:")
for i in range(3):
    print(f"  {hills['hilo'][i]:4} and {distance[i]:3} miles:", [column[i] for column in X])
separate = lm("Time ~ hilo * Distance", hills)
print("from lm:", model_matrix(separate).head(3), sep="\n")

section("Those columns give separate lines. Without the last, the lines are parallel")
b, _, _ = regress(X, time)
print(f"by hand, high climbs: {b[0]:6.2f} + {b[2]:.2f} Distance")
print(f"by hand, low climbs:  {b[0] + b[1]:6.2f} + {b[2] + b[3]:.2f} Distance")
parallel = lm("Time ~ hilo + Distance", hills)
print(separate, anova(parallel, separate), sep="\n\n")
show(plot(separate, "lines"), "separate_lines")

conclusion("""They are one method. A formula only chooses the columns of X: the ones, a number, a
    dummy, or a product of those. The fit and the tests are worked out in the same way every time.
    So they share their assumptions too, such as one sigma for all rows. We have checked only the
    arithmetic here: lesson 15 looks for a model that suits these races.""")
try_this(
    "How few rows will do (slide 31)? Read this fit's note, and then give it a third row.",
    'print(lm("y ~ x", {"x": [1, 2], "y": [3, 7]}))',
)

# Answer to "Try this": A line passes through any two rows with different x, so nothing is left over
# to estimate sigma. A third row gives 1 df, and with it standard errors and tests, though very weak
# ones.
