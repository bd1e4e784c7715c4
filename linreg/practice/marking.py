"""Right or wrong, and if wrong, whether it is one of the usual slips."""

import math
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from typing import Any

from linreg.errors import LinregError, is_number, quoted
from linreg.render.blocks import Block, Paragraph
from linreg.render.printable import Printable

_WRONG_DF = (
    "It looks as if you used n - 1. Every coefficient uses up a degree of freedom, so the error "
    "has n - p - 1."
)


class Slip(Enum):
    """A usual mistake, and the hint for it."""

    N_MINUS_1_IN_MSE = f"{_WRONG_DF} Check what you divided SSE by."
    N_MINUS_1_IN_T = f"{_WRONG_DF} Check which row of the table you read."
    N_MINUS_1 = f"{_WRONG_DF} It holds for MSE and for the table alike."
    RAW_SUMS = (
        "It looks as if you used raw sums. Correct them first, by taking them about the means."
    )
    SIMPLE_SLOPE = (
        "It looks as if you used simple slopes, such as Sxy / Sxx. A partial slope must allow for "
        "the other predictor."
    )
    NORMAL = (
        "It looks as if you used 1.96, which is for a known sigma. Ours is estimated, so use t."
    )
    OTHER_INTERVAL = (
        "It looks as if you swapped the two intervals. A confidence interval is for the mean. A "
        "prediction interval is for one new row, and also allows for that row's own error."
    )
    DIFFERENCE = "That is this group's difference from the baseline. Add the baseline's own."


def agrees(given: float, right: float) -> bool:
    """To three significant digits. It may be out by one in the third, if that is within 0.5%.

    >>> agrees(6.83, 6.82879), agrees(6.82, 6.82879), agrees(6.8, 6.82879), agrees(27, 28)
    (True, True, False, False)
    """
    if right == 0 or isinstance(right, int):  # a count must be exact
        return abs(given - right) < 1e-9
    third_digit = 10.0 ** (math.floor(math.log10(abs(right))) - 2)
    return abs(given - right) <= min(third_digit, 0.00500001 * abs(right))


def number_in(answer: Any, key: str) -> float:
    """A number, or the text of one, such as "18/5"."""
    try:
        if is_number(answer):
            return float(answer)
        if isinstance(answer, str) and len(answer) < 100:
            return float(Fraction(answer)) if "/" in answer else float(answer)
    except (ValueError, ArithmeticError):
        pass
    raise LinregError(
        f"The answer for {quoted(key)} is {quoted(answer)}. Give a number, such as 3.6 or '18/5'."
    )


class Marks(Printable):
    """`right` says which answers were right, and `hints` has a hint for each of the others."""

    def __init__(self, right: dict[str, bool], hints: dict[str, str], out_of: Mapping[str, object]):
        self.right, self.hints = right, hints
        self.unanswered = [key for key in out_of if key not in right]

    def blocks(self, most: int | None = None) -> list[Block]:
        lines = []
        for key, is_right in self.right.items():
            lines.append(f"{key}: right." if is_right else f"{key}: not yet. {self.hints[key]}")
        if self.unanswered:
            lines.append(f"Still to answer: {', '.join(self.unanswered)}.")
        elif not self.hints:
            lines.append("Everything is right.")
        return [Paragraph(*lines)]
