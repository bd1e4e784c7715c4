"""The workbook's checks: each function's own example, in reading order, and then the hill races."""

import csv
import doctest
import inspect
from importlib import import_module
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent


def reading_order() -> list[str]:
    return (HERE / "order.txt").read_text(encoding="utf-8").split()


def pytest_generate_tests(metafunc: Any) -> None:
    """pytest calls this to learn which functions there are to check."""
    if "function" in metafunc.fixturenames:
        metafunc.parametrize("function", reading_order())


def test_example(function: str) -> None:
    __tracebackhide__ = True  # so that pytest shows the message, and not this code
    file, *names = function.split(".")
    found = module = core(file)
    for name in names:
        found = getattr(found, name)
    example = doctest.DocTestParser().get_doctest(
        inspect.getdoc(found) or "", dict(vars(module)), function, None, None
    )
    report: list[str] = []
    result = doctest.DocTestRunner(verbose=False).run(example, out=report.append)

    order = reading_order()
    place = f"{'.'.join(names)} in core/{file}.py ({order.index(function) + 1} of {len(order)})"
    if "NotImplementedError" in "".join(report):
        raise AssertionError(f"Next, write {place}.")
    if result.failed:
        raise AssertionError(f"{place} does not give what its example shows.\n{report[0]}")
    if not result.attempted:
        raise AssertionError(f"{place} has lost its example. Put its docstring back.")


def core(file: str) -> Any:
    return import_module(f"core.{file}")


def hill_races() -> list[list[float]]:
    """Ones, Distance, Climb and Time, for the 31 races that take under 100 minutes."""
    with open(HERE / "hills.csv", encoding="utf-8", newline="") as file:
        races = [race for race in csv.DictReader(file) if float(race["Time"]) < 100]
    columns = [[float(race[name]) for race in races] for name in ("Distance", "Climb", "Time")]
    return [[1.0] * len(races), *columns]


def fit(columns: list[list[float]], y: list[float]) -> Any:
    """b, SSE and (X'X)^-1, by your code."""
    XtX = core("sums").sums_of_products(columns)
    Xty = core("sums").products_with_y(columns, y)
    return core("normal_equations").least_squares(XtX, Xty, core("matrix").dot(y, y))


def test_the_three_routes_agree_on_the_hill_races() -> None:
    ones, distance, climb, time = hill_races()
    by_matrix, _, _ = fit([ones, distance, climb], time)
    X = core("matrix").Matrix([ones, distance, climb]).T
    by_descent = core("descent").descend(X, time, 100)[-1]

    def S(u: list[float], v: list[float]) -> Any:
        return core("sums").corrected_sum(core("matrix").dot(u, v), sum(u), sum(v), len(u))

    x, z, y = climb, distance, time
    by_formula = core("two_predictors").partial_slope(S(x, x), S(x, z), S(z, z), S(x, y), S(z, y))
    slopes = [round(b, 4) for b in (by_matrix[2], by_descent[2], by_formula)]
    assert slopes == [6.8288] * 3, "Slide 23 has 6.8288 for Climb."


def test_the_t_test_for_climb() -> None:
    ones, distance, climb, time = hill_races()
    b, SSE, C = fit([ones, distance, climb], time)
    MSE = core("variation").mean_square_error(SSE, 31, 2)
    se = core("uncertainty").standard_error(MSE, C.rows[2][2])
    t = core("uncertainty").t_statistic(b[2], se)
    assert (round(se, 4), round(t, 3)) == (1.1134, 6.133), "These are on slide 23."
    assert f"{core('distributions').t_p_value(t, 28):.3g}" == "1.28e-06", "This is R's p-value."


def test_the_anova_tables_of_slide_28() -> None:
    ones, distance, climb, time = hill_races()
    variation = core("variation")

    def table(first: list[float], second: list[float]) -> list[float]:
        """Each term's sum of squares and F, and then the residual sum of squares and MSE."""
        SSE = [fit(X, time)[1] for X in ([ones], [ones, first], [ones, first, second])]
        MSE = variation.mean_square_error(SSE[2], 31, 2)
        figures = []
        for term in (0, 1):
            extra = variation.extra_sum_of_squares(SSE[term], SSE[term + 1])
            figures += [extra, variation.f_statistic(variation.mean_square(extra, 1), MSE)]
        return [round(figure, 1) for figure in [*figures, SSE[2], MSE]]

    # The slide has 537.0 for the first F, which is a slip for 538.0.
    assert table(distance, climb) == [12080.7, 538.0, 844.8, 37.6, 628.7, 22.5]
    assert table(climb, distance) == [8441.3, 375.9, 4484.2, 199.7, 628.7, 22.5]
