"""Is the theory true? Choose the truth, and repeat the study many times.

Each draw keeps X, makes a new y = X beta + errors, and fits it. Then:

    the estimates b     should be normal, with mean beta and covariance sigma^2 (X'X)^-1
    the new MSE         should be sigma^2 * chi-squared / df, independent of b
    95% intervals       should hold beta in 95% of the draws

Lectures: STATS 191, "Estimating sigma^2" and the "Math aside" sections.
"""

import math
import random
import statistics
from collections.abc import Iterable
from decimal import Decimal
from itertools import islice
from typing import Any

from linreg.core.any_number import Number, Vector
from linreg.core.uncertainty import interval, standard_error
from linreg.core.variation import mean_square_error
from linreg.data.table import Table
from linreg.errors import LinregError, is_list, is_whole, quoted, wrong_argument
from linreg.model.arguments import exact_number, random_seed
from linreg.model.confint import critical_t
from linreg.model.fit import Fit, check_plain
from linreg.model.results import Result, copy_of
from linreg.precision import per_row
from linreg.precision.arithmetic import convert, plain
from linreg.precision.refits import refits
from linreg.precision.solution import Solution, solve
from linreg.public import public
from linreg.render.blocks import Block

MAX_NUMBERS = 50_000_000  # random numbers in all
MAX_DRAWS = 1_000_000

Draws = Iterable[tuple[Vector, Number]]  # b and SSE, for each made-up response


@public("Simulating", {"nsim": "Write draws=."})
def simulate(
    fit: Fit,
    draws: int = 1000,
    *,
    seed: int = 0,
    level: float = 0.95,
    beta: Any = None,
    sigma: float | None = None,
) -> "Simulation":
    """Refit the model to `draws` made-up responses. The same seed gives the same draws.

    The truth is the fit itself, unless you choose `sigma` or `beta`. Give beta as a list, or as a
    dict of the coefficients to change.

    >>> from linreg import datasets, lm
    >>> result = simulate(lm("y ~ x + z", datasets.tiny()), draws=2000, seed=1, beta={"x": 0})
    >>> abs(result.table.row("x")["mean"]) < 0.05, 0.93 < result.coverage["x"] < 0.97
    (True, True)
    """
    check_plain(fit, "A simulation")
    X = fit._sample.X
    true_sigma = float(fit.sigma if sigma is None else exact_number(sigma, "sigma"))
    if not fit.df_residual or (sigma is None and not true_sigma):
        raise LinregError("This fit has no estimate of error to simulate. See its notes for why.")
    if true_sigma <= 0:
        raise wrong_argument("sigma", sigma, "a standard deviation above 0")
    if not (is_whole(draws) and 2 < draws <= min(MAX_DRAWS, MAX_NUMBERS // fit.n)):
        wanted = "a whole number from 3 to a million, with draws times rows at most 50 million"
        raise wrong_argument("draws", draws, wanted)

    # The fit is the truth. Solve it again in Decimals, without its aliased columns.
    kept, y_place = fit._solution.kept, len(X)
    solution = solve(fit._solution.sums.select([*kept, y_place]), "decimal")
    X, chosen = [X[j] for j in kept], _chosen(fit, beta)
    truth = [chosen.get(j, b) for j, b in zip(kept, solution.b, strict=True)]
    gauss = random.Random(random_seed(seed)).gauss
    means = per_row.fitted(truth, X)
    # Beside means 10^30 times as large, the errors would be lost to rounding.
    if max(map(abs, means.extremes())) / 10**30 > true_sigma:
        raise LinregError("sigma is too small to show beside the fitted values. Give a larger one.")
    # Each of these fits is to a new y: the means, plus normal errors of size true_sigma.
    fits = refits(solution.C, X, means, true_sigma, lambda: gauss(0, 1))
    return Simulation(fit, solution, truth, Decimal(true_sigma), islice(fits, draws), level)


def _chosen(fit: Fit, beta: Any) -> dict[int, Decimal]:
    """The true coefficients that the caller chose, by their places."""
    if beta is None:
        return {}
    if not hasattr(beta, "items"):
        beta = list(beta) if is_list(beta) else []
        if len(beta) != len(fit.names):
            raise LinregError(
                f"Give beta as a list of {len(fit.names)} numbers, one for each coefficient, or "
                f"as a dict such as {{{quoted(fit.names[-1])}: 0}}."
            )
        beta = dict(zip(fit.names, beta, strict=True))
    chosen = {}
    for name, value in beta.items():
        j = fit._design.position(name)
        if j in fit._solution.aliased:
            raise LinregError(f"{quoted(name)} is aliased, so it has no beta. Leave it out.")
        chosen[j] = convert(exact_number(value, "beta"), "decimal")
    return chosen


class Simulation(Result):
    """The draws, beside the theory. Print it for the comparison.

    beta, sigma    the truth
    theory_sd      name -> the standard deviation that its estimates should have
    coefficients   name -> its estimate in each draw
    variances      the MSE of each draw
    coverage       name -> the share of its intervals that held the true value
    table          the comparison, as a Table
    """

    beta, theory_sd, coverage = copy_of("_beta"), copy_of("_theory_sd"), copy_of("_coverage")
    coefficients, variances = copy_of("_coefficients"), copy_of("_variances")
    variance_ratios, table = copy_of("_variance_ratios"), copy_of("_table")

    def __init__(
        self, fit: Fit, solution: Solution, beta: Vector, sigma: Decimal, draws: Draws, level: float
    ) -> None:
        t = critical_t(fit, level)
        names, variance = [fit.names[j] for j in fit._solution.kept], sigma**2
        sds = [standard_error(variance, row[j]) for j, row in enumerate(solution.C.rows)]
        self.fit, self.sigma = fit, float(sigma)
        self._beta = dict(zip(names, map(plain, beta), strict=True))
        self._theory_sd = dict(zip(names, map(plain, sds), strict=True))
        self._coefficients: dict[str, list[float]] = {name: [] for name in names}
        self._variances: list[float] = []
        # These two have no units, so they keep their digits whatever the size of b and of MSE.
        misses: dict[str, list[float]] = {name: [] for name in names}  # (b - beta) / theory_sd
        self._variance_ratios: list[float] = []  # MSE / sigma^2
        for b, SSE in draws:
            for j, name in enumerate(names):
                self._coefficients[name].append(float(b[j]))
                misses[name].append(float((b[j] - beta[j]) / sds[j]))
            MSE = mean_square_error(SSE, fit.n, solution.p)
            self._variances.append(float(MSE))
            self._variance_ratios.append(float(MSE / variance))
        self._table = self._comparison(misses, t, level)
        self._coverage = dict(zip(names, self._table["coverage"], strict=True))

    def _comparison(self, all_misses: dict[str, list[float]], t: float, level: float) -> Table:
        """The table that sets the draws beside the theory. `t` is the critical value."""
        ratios, df, comparison = self._variance_ratios, self.fit.df_residual, []
        errors = [standard_error(ratio, 1) for ratio in ratios]  # in units of theory_sd
        for name, misses in all_misses.items():
            intervals = (interval(miss, t, se) for miss, se in zip(misses, errors, strict=True))
            mean, sd = _mean_and_sd(misses)
            comparison.append(
                {
                    "true": self._beta[name],
                    "mean": self._beta[name] + self._theory_sd[name] * mean,
                    "theory sd": self._theory_sd[name],
                    "sd": self._theory_sd[name] * sd,
                    "coverage": statistics.fmean(low <= 0 <= high for low, high in intervals),
                    "cor. with MSE": statistics.correlation(misses, ratios),
                }
            )
        mean, sd = _mean_and_sd(ratios)
        notes = [
            f"Coverage should be near {level}, and each correlation with MSE near 0.",
            f"{df} * MSE / sigma^2 should be chi-squared, with mean {df} and standard deviation "
            f"{math.sqrt(2 * df):.4g}. The draws have {df * mean:.4g} and {df * sd:.4g}.",
        ]
        title = f"{len(ratios):,} simulated fits of {self.fit.formula}"
        return Table(comparison, list(self._beta), title=title, notes=notes)

    def vcov(self) -> Table:
        """The covariances of the drawn coefficients, to set beside vcov(fit)."""
        draws = self._coefficients
        columns = {a: [statistics.covariance(draws[a], draws[b]) for b in draws] for a in draws}
        return Table(columns, list(draws), title="Covariances of the simulated coefficients")

    def _blocks(self) -> list[Block]:
        return self._table.blocks()


def _mean_and_sd(values: list[float]) -> tuple[float, float]:
    """The mean and the standard deviation. A variable's covariance with itself is its variance."""
    return statistics.fmean(values), math.sqrt(statistics.covariance(values, values))
