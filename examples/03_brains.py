"""How is brain size related to body, gestation and litter size? STATS 191, case study B."""

from lesson import compare, data, rows, section, show, sums

from linreg import Matrix, explain, lm, model_matrix, plot, predict, standardized_coefficients

section("Two models")
full = lm("Brain ~ Body + Gestation + Litter", data("brains"))
simpler = lm("Brain ~ Body + Litter", data("brains"))
compare(full)
compare(simpler)

section("Add a kilogram to the Beaked whale")
whales = {"Body": [250, 251], "Gestation": [240, 240], "Litter": [1.8, 1.8]}
for fit in (full, simpler):
    before, after = predict(fit, whales)["fit"]
    print(f"{after:.4f} - {before:.4f} = {after - before:.6f}: Body's coefficient in {fit.formula}")

section("R-squared by hand")
n, sst, sse = full.n, full.sst, full.sse
print(f"1 - SSE / SST = 1 - {sse:.1f} / {sst:.1f} = {1 - sse / sst:.14f}")
print(f"1 - MSE / MST = {1 - (sse / (n - 4)) / (sst / (n - 1)):.15f}")
show(plot(full, ["triangle", "f-test"]), "brains_triangle")

section("The matrix check: b = (X'X)^-1 X'Y")
raw = sums("brains").raw  # its columns are the ones, Brain, Body, Gestation and Litter
XtX = Matrix([raw[i][j] for j in (0, 2, 3, 4)] for i in (0, 2, 3, 4))
XtY = Matrix([raw[i][1]] for i in (0, 2, 3, 4))
print([float(b) for (b,) in (XtX.inverse() @ XtY).rows])
print(list(full.coefficients.values()))
print(
    "In standard deviations:", {k: round(b, 3) for k, b in standardized_coefficients(full).items()}
)

print()
print(explain(full, "Litter"))
if rows("brains"):
    print("\nThe Beaked whale's row of X:", model_matrix(full).row("Beaked whale"))
    show(plot(full, "added-variable"), "brains_added_variable")
