import math

import pytest
from helpers import close, refusal, stored

from linreg.distributions import ChiSquaredDist, FDist, TDist

FAMILIES = {"t": TDist, "F": FDist, "chi2": ChiSquaredDist}
SOME = [TDist(1), TDist(7.5), TDist(10**6), FDist(1, 3), FDist(40, 10**5), ChiSquaredDist(3)]


@pytest.mark.parametrize("case", stored("tails.json"), ids=lambda c: f"{c['family']}{c['df']}")
def test_against_mpmath(case):
    tolerance = 1e-12 if max(case["df"]) <= 1000 else 1e-10
    assert FAMILIES[case["family"]](*case["df"]).sf(case["x"]) == close(case["sf"], tolerance)


@pytest.mark.parametrize("x", [1e-9, 0.3, 1, 40, 1e120, 1e299])
def test_closed_forms(x):
    assert TDist(1).sf(x) == close(math.atan(1 / x) / math.pi)
    assert FDist(2, 2).sf(x) == close(1 / (1 + x))
    assert FDist(2, 2).cdf(x) == close(x / (1 + x))
    assert ChiSquaredDist(2).cdf(x) == close(-math.expm1(-x / 2))
    assert ChiSquaredDist(2).pdf(x) == close(math.exp(-x / 2) / 2)


@pytest.mark.parametrize("dist", SOME, ids=repr)
def test_inverse_density_and_edges(dist):
    for p in (1e-100, 1e-6, 0.025, 0.5, 0.6, 0.975):
        assert dist.cdf(dist.inv_cdf(p)) == close(p, 1e-10)
    slope = (dist.cdf(1.30001) - dist.cdf(1.29999)) / 0.00002
    assert dist.pdf(1.3) == close(slope, 1e-7)
    assert [dist.cdf(-math.inf), dist.cdf(math.inf), dist.pdf(math.inf)] == [0, 1, 0]
    assert math.isnan(dist.sf(math.nan))
    assert "between 0 and 1" in refusal(dist.inv_cdf, 1)


@pytest.mark.parametrize("df", [0, -1, math.nan, math.inf, "3"])
def test_bad_degrees_of_freedom(df):
    assert "Degrees of freedom" in refusal(TDist, df)
