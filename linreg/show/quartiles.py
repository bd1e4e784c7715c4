"""The five numbers that sum up a column."""


def five_numbers(values: list[float]) -> list[float]:
    """The smallest, the three quartiles as R has them, and the largest."""
    from statistics import quantiles  # it is slow to import, and long fits never need it

    quartiles = quantiles(values, method="inclusive") if len(values) > 1 else values * 3
    return [min(values), *quartiles, max(values)]
