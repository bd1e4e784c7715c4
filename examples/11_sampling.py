"""What if we could run the hill races again and again? STATS 191, "Estimating sigma^2"."""

from lesson import section, show

from linreg import datasets, lm, plot, simulate, vcov

fit = lm("Time ~ Distance + Climb", datasets.hills(), subset="Time < 100")
result = simulate(fit, draws=10_000, seed=191)

section("The coefficients, their intervals and the variance estimate, beside the theory")
print(result)

section("sigma^2 (X'X)^-1, and the covariances that we saw")
print(vcov(fit), result.vcov(), sep="\n\n")
show(plot(result, about="Climb"), "sampling")
