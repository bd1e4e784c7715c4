"""A whole regression on one page, then three routes to it. Slides 1 to 11; STATS 191, "Fitting"."""

from lesson import conclusion, question, section, show, try_this

from linreg import lm, plot, regression_anova
from linreg.core import two_predictors
from linreg.core.descent import descend, sse
from linreg.core.distributions import f_p_value, t_p_value
from linreg.core.elimination import inverse
from linreg.core.matrix import Matrix
from linreg.core.sums import S, dot

question("Five rows have an x, a z and a y. Which plane fits them best, and how sure can we be?")

section("The whole regression on one page")
x = [1, 2, 3, 4, 5]
z = [2, 1, 4, 3, 5]
y = [10, 7, 18, 19, 26]
n, p = 5, 2

X = Matrix([[1, x[i], z[i]] for i in range(n)])
C = inverse(X.T @ X)
b = C @ X.T @ y

fitted = X @ b
e = [y[i] - fitted[i] for i in range(n)]
SSE = dot(e, e)
SST = sum((value - sum(y) / n) ** 2 for value in y)
SSR = SST - SSE
MSE = SSE / (n - p - 1)

F = (SSR / p) / MSE
print(f"R-squared {SSR / SST:.4f}   F {F:.1f}   p {f_p_value(F, p, n - p - 1):.4f}")
for j in range(p + 1):
    se = (MSE * C.rows[j][j]) ** 0.5
    t = b[j] / se
    print(f"b{j} {b[j]:.4f}   se {se:.4f}   t {t:.3f}   p {t_p_value(t, n - p - 1):.4f}")

section("Route 1: walk downhill until SSE stops falling")
for point in descend(X, y, max_steps=3):
    print(f"b = {point[0]:7.4f} {point[1]:7.4f} {point[2]:7.4f}    SSE = {sse(point, X, y):7.2f}")

section("Route 2: the two-predictor formulas (slides 5 to 9)")
Sxx, Sxz, Szz, Sxy, Szy = S(x, x), S(x, z), S(z, z), S(x, y), S(z, y)
print(f"Sxx = {Sxx:g}, Sxz = {Sxz:g}, Szz = {Szz:g}, Sxy = {Sxy:g}, Szy = {Szy:g}")
b1 = two_predictors.partial_slope(Sxx, Sxz, Szz, Sxy, Szy)
b2 = two_predictors.partial_slope(Szz, Sxz, Sxx, Szy, Sxy)
b0 = two_predictors.intercept(sum(y) / n, b1, sum(x) / n, b2, sum(z) / n)
print(f"b = {b0:7.4f} {b1:7.4f} {b2:7.4f}")

section("Route 3: the matrix solution, which the page above used, and which lm uses")
print("X'X =", (X.T @ X).rows, "  X'y =", X.T @ y)
fit = lm("y ~ x + z", {"x": x, "z": z, "y": y})
print(fit, regression_anova(fit), sep="\n\n")
show(plot(fit, ["plane", "contours"]), "three_routes")

evidence = "is" if fit.f_p_value < 0.05 else "is not"
p_values = fit.p_values
clear = [name for name in ("x", "z") if p_values[name] < 0.05]
conclusion(f"""All three routes reach b0 = {b0:.2f}, b1 = {b1:.2f} and b2 = {b2:.2f}. The plane
    accounts for {SSR / SST:.0%} of the variation in y. F has p = {fit.f_p_value:.3f}, so at the 5%
    level there {evidence} evidence that at least one true slope is not 0. Tested one at a time,
    {" and ".join(clear) or "neither slope"} can be told from 0. A large p does not show that a
    slope is 0: the part that x and z share cannot be credited to either, and {n} rows leave only
    {n - p - 1} degrees of freedom to measure the error.""")
try_this("Change the last y from 26 to 36. Before you run it, guess which way each slope will go.")

# Answer to "Try this": Both slopes rise by 1.11, and the intercept falls. Row 5 has the largest x
# and the largest z, so raising it tilts the plane up in both directions.
