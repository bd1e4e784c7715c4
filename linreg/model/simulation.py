"""Is the theory true? Pretend that the fit is the truth, and repeat the study many times.

Each draw keeps X, makes a new y = X b + sigma * (standard normal errors), and fits it. Then:

    the coefficients    should be normal, with mean b and covariance sigma^2 (X'X)^-1
    the new MSE         should be sigma^2 * chi-squared / df, independent of the coefficients
    95% intervals       should hold b in 95% of the draws

X never changes, so its elimination need not be repeated. The leftovers of its columns, scaled
to length 1, are directions at right angles. The errors' parts along those p + 1 directions move
the coefficients, and all the rest is SSE. That split is why SSE has n - p - 1 degrees of freedom,
and why it is independent of the coefficients.

Lectures: STATS 191, "Estimating sigma^2" and the "Math aside" sections. This ends the chapters.
"""

import math
import random
import statistics
from operator import mul

from linreg.data.table import Table
from linreg.errors import LinregError
from linreg.fitting.normal_equations import LeastSquares
from linreg.model.fit import Fit, checked
from linreg.model.intervals import critical_t
from linreg.precision.arithmetic import precisely
from linreg.precision.products import combine
from linreg.progress import working

MAX_NUMBERS = 50_000_000  # random numbers in all
MAX_DRAWS = 1_000_000


def simulate(fit: Fit, draws: int = 1000, *, seed: int = 0, level: float = 0.95) -> "Simulation":
    """Refit the model to `draws` made-up responses. The same seed gives the same draws.

    >>> from linreg import datasets, lm
    >>> result = simulate(lm("y ~ x + z", datasets.tiny()), draws=2000, seed=1)
    >>> len(result.coefficients["x"]), 0.93 < result.coverage["x"] < 0.97
    (2000, True)
    """
    if not checked(fit).sigma > 0:
        raise LinregError("This fit has no estimate of error to simulate. See its notes for why.")
    if not (isinstance(draws, int) and 2 < draws <= min(MAX_DRAWS, MAX_NUMBERS // fit.n)):
        raise LinregError(
            f"draws is {draws!r}. Give a whole number from 3 to a million, such that draws times "
            "rows is at most 50 million."
        )
    with working("Simulating"):
        directions, effects = _directions(fit)
        gauss = random.Random(seed).gauss
        shifts, variance_ratios = [], []
        for _ in range(draws):
            errors = [gauss(0, 1) for _ in range(fit.n)]
            along = [sum(map(mul, direction, errors)) for direction in directions]
            shifts.append([sum(map(mul, effect, along)) for effect in effects])
            sse = math.hypot(*errors) ** 2 - math.hypot(*along) ** 2
            variance_ratios.append(max(sse, 0) / fit.df_residual)
        return Simulation(fit, list(map(list, zip(*shifts, strict=True))), variance_ratios, level)


@precisely
def _directions(fit: Fit) -> tuple[list[list[float]], list[list[float]]]:
    """The unit directions, and how many standard errors a step along each moves a coefficient."""
    solution = LeastSquares(fit.design.sums, fit.design.places, fit.design.response_place)
    weights = [solution.unit_leftover(k) for k in solution.kept]
    directions = [combine(fit.sample.X, some).floats() for some in weights]
    scales = {j: solution.inverse_entry(j, j).sqrt() for j in fit.solution.kept}
    return directions, [[float(some[j] / scale) for some in weights] for j, scale in scales.items()]


class Simulation:
    """The draws, beside the theory. Print it for the comparison.

    coefficients   name -> its value in each draw
    variances      the MSE of each draw
    coverage       name -> the share of its intervals that held the true value
    table          the comparison, as a Table
    """

    def __init__(self, fit: Fit, shifts: list[list[float]], ratios: list[float], level: float):
        """`shifts` are in standard errors, and `ratios` are MSE / sigma^2."""
        self.fit, self.variance_ratios = fit, ratios
        self.variances = [float(fit.sigma) ** 2 * ratio for ratio in ratios]
        self.coefficients: dict[str, list[float]] = {}
        self.coverage: dict[str, float] = {}
        t = critical_t(fit, level)
        reach = [t * math.sqrt(ratio) for ratio in ratios]  # each draw's margin of error

        rows = []
        for j, z in zip(fit.solution.kept, shifts, strict=True):
            name = fit.names[j]
            b, se = float(fit.coefficients[name]), float(fit.standard_errors[name])
            self.coefficients[name] = [b + se * shift for shift in z]
            covered = [abs(shift) <= margin for shift, margin in zip(z, reach, strict=True)]
            self.coverage[name] = statistics.fmean(covered)
            mean, sd = _mean_and_sd(z)
            rows.append(
                {
                    "true": b,
                    "mean": b + se * mean,
                    "theory sd": se,
                    "sd": se * sd,
                    "coverage": self.coverage[name],
                    "cor. with MSE": statistics.correlation(z, ratios),
                }
            )
        mean, sd = _mean_and_sd(ratios)
        df = fit.df_residual
        notes = [
            f"Coverage should be near {level}, and each correlation with MSE near 0.",
            f"{df} * MSE / sigma^2 should be chi-squared, with mean {df} and standard deviation "
            f"{math.sqrt(2 * df):.4g}. The draws have {df * mean:.4g} and {df * sd:.4g}.",
        ]
        title = f"{len(ratios):,} simulated fits of {fit.formula}"
        self.table = Table(rows, list(self.coefficients), title=title, notes=notes)

    def vcov(self) -> Table:
        """The covariances of the drawn coefficients, to set beside vcov(fit)."""
        draws = self.coefficients
        columns = {a: [statistics.covariance(draws[a], draws[b]) for b in draws] for a in draws}
        return Table(columns, list(draws), title="Covariances of the simulated coefficients")

    def __repr__(self) -> str:
        return repr(self.table)

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


def _mean_and_sd(values: list[float]) -> tuple[float, float]:
    return statistics.fmean(values), math.sqrt(statistics.covariance(values, values))
