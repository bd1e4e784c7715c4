"""The story of the made-up sheets: a market stall's days.

y is a profit, so that it may be negative. x and z are whole numbers, and never below 0.
"""

from linreg.core.any_number import Number
from linreg.render.numbers import rounded

_DAY, _SUN = "Each row is a day at a market stall", "x is the hours of sunshine"
_PROFIT = "and y is the day's profit in pounds, which is negative for a loss."
TWO_PREDICTORS = f"{_DAY}: {_SUN}, z is the number of coaches that come to town, {_PROFIT}"
TWO_STALLS = f"{_DAY}: g says whether it is stall A or B, {_SUN}, {_PROFIT}"
ONE_PREDICTOR = f"{_DAY}: x is the number of customers, {_PROFIT}"
MEASURES = {"x": "hours of sunshine", "z": "number of coaches"}
UNITS = {"x": "hour of sunshine", "z": "coach"}


def pounds(value: Number) -> str:
    """An amount of money in words, such as "2.5 pounds"."""
    amount = rounded(float(value), 4)
    return f"{amount} pound" if amount in ("1", "-1") else f"{amount} pounds"


def slope_in_words(predictor: str, slope: Number) -> str:
    """A sentence on what the coefficient of "x" or "z" means. It compares days, with no cause."""
    other = "z" if predictor == "x" else "x"
    return (
        f"Among days with the same {MEASURES[other]}, the fitted profit is {pounds(abs(slope))} "
        f"{'higher' if slope > 0 else 'lower'} for each extra {UNITS[predictor]}."
    )
