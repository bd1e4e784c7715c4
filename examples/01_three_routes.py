"""Three routes to one fit, on five rows. Slides 1 to 11; STATS 191, "Fitting" and "Math aside"."""

from lesson import section, show

from linreg import Matrix, datasets, lm, minimize_sse, normal_equations, plot, two_predictors
from linreg.core.descent import sse

table = datasets.tiny()
x, z, y = table["x"], table["z"], table["y"]
X = [[1, a, b] for a, b in zip(x, z, strict=True)]
print(table)

section("Route 1: walk downhill until SSE stops falling")
for b in minimize_sse(X, y).path:
    print(f"b = {b[0]:7.4f} {b[1]:7.4f} {b[2]:7.4f}    SSE = {sse(b, Matrix(X), y):9.4f}")

section("Route 2: the two-predictor formulas")
slides = two_predictors(x, z, y)
print(f"Sums of squares and products of x, z and y (slide 5):\n{slides.sums}")
print("b =", slides.coefficients, " fitted =", slides.fitted)
for source, row in slides.anova.items():
    print(f"{source:11}", row)
print("t =", [round(t, 3) for t in slides.t_values])

section("Route 3: solve X'X b = X'y")
solved = normal_equations(X, y, arithmetic="fraction")
print(f"X'X:\n{solved.xtx}\nX'y:\n{solved.xty}\nInverse of X'X:\n{solved.xtx_inverse}")
print("b =", *solved.coefficients)
X, Y = Matrix(X), Matrix(y)
print("The lecture's formula, as written:", ((X.T @ X).inverse() @ X.T @ Y).T)

fit = lm("y ~ x + z", table)
show(plot(fit, ["plane", "contours"]), "three_routes")
