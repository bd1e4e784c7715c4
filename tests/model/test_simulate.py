"""Simulated studies, against real refits and the theory."""

import itertools
import random
import statistics

from helpers import close, hills31, refusal

from linreg import (
    model_matrix,
    normal_equations,
    simulate,
    vcov,
)


def test_a_simulated_draw_is_a_real_refit():

    fit, gauss = hills31(), random.Random(7).gauss
    X = list(zip(*model_matrix(fit).to_dict().values(), strict=True))
    refit = normal_equations(X, [mean + fit.sigma * gauss(0, 1) for mean in fit.fitted])
    result = simulate(fit, 5, seed=7)
    assert [draws[0] for draws in result.coefficients.values()] == close(refit.coefficients)
    assert result.variances[0] == close(float(refit.sse) / 28)


def test_simulation_agrees_with_theory():
    fit = hills31()
    result = simulate(fit, 4000, seed=1, level=0.9)
    assert list(result.coverage.values()) == close([0.9] * 3, abs=0.015)
    assert result.table["cor. with MSE"] == close([0] * 3, abs=0.05)
    assert statistics.fmean(result.variances) == close(fit.sigma**2, 0.015)
    for a, b in itertools.product(fit.names, repeat=2):
        scale = fit.standard_errors[a] * fit.standard_errors[b]
        assert result.vcov().row(a)[b] == close(vcov(fit).row(a)[b], abs=0.07 * scale)
    assert "million" in refusal(simulate, fit, 10**9)


def test_simulating_from_a_chosen_truth():
    fit = hills31()
    result = simulate(fit, 2000, beta=[1, 2, 0], sigma=10)
    assert result.table["mean"] == close([1, 2, 0], abs=0.3)
    assert result.table["theory sd"] == close(
        [10 * se / fit.sigma for se in fit.standard_errors.values()]
    )
    assert statistics.fmean(result.variances) == close(100, 0.03)
    assert simulate(fit, 3, beta={"Climb": 0}).beta == fit.coefficients | {"Climb": 0}
    assert "3 numbers" in refusal(simulate, fit, beta=[1]) and "above 0" in refusal(
        simulate, fit, sigma=0
    )
