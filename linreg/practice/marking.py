"""How an answer is read and marked.

A count must be exact. Any other number is right if the usual ways of working can give it, with
steps rounded to three significant digits or more (pencil.py). It is also right if it agrees with
the true answer to three digits, unless it is just what one of the usual slips gives.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from linreg.errors import LinregError, is_number, listing, quoted
from linreg.practice.pencil import Range
from linreg.practice.question import Choice, Question, Slip, stated
from linreg.render.blocks import Block, Paragraph
from linreg.render.document import Printable


class Marks(Printable):
    """`right` says which answers were right, and `hints` has a hint for each of the others."""

    def __init__(self, question: Question, answers: Mapping[str, Any]) -> None:
        self.right: dict[str, bool] = {}
        self.hints: dict[str, str] = {}
        self._drifted: dict[str, float] = {}  # the true answers, where rounding has left them
        choices, truth = question.choices(), question.exact(slip=None)
        for key, answer in answers.items():
            if key in choices:
                hint = _hint_for_choice(choices[key], key, answer)
            else:
                given = number_in(answer, key)
                hint = _hint_for_number(question, key, given)
                if not hint and not agrees(given, plain(truth[key])):
                    self._drifted[key] = truth[key]
            self.right[key] = not hint
            if hint:
                self.hints[key] = hint
        needed = [*question.parts(), *(choices if question.needs_conclusions else [])]
        self.unanswered = [key for key in needed if key not in answers]
        self._optional = [key for key in choices if key not in [*needed, *answers]]

    def blocks(self, most: int | None = None) -> list[Block]:
        lines = []
        for key in self.right:
            if key in self.hints:
                lines.append(f"{key}: not yet. {self.hints[key]}")
            elif key in self._drifted:
                exact = stated(self._drifted[key], 6)
                lines.append(f"{key}: right. With no rounding on the way, it is {exact}.")
            else:
                lines.append(f"{key}: right.")
        if self._optional and not self.unanswered:
            lines.append(f"You can check your conclusion too: {', '.join(self._optional)}.")
        if self.unanswered:
            lines.append(f"Still to answer: {', '.join(self.unanswered + self._optional)}.")
        elif not self.hints:
            lines.append("Everything is right.")
        return [Paragraph(*lines)]


def _hint_for_number(question: Question, key: str, given: float) -> str:
    """Nothing, if it is right. Else that of the closest slip which gives it, if there is one."""
    right = plain(question.exact(slip=None)[key])
    if given == right or _can_give(question, key, given, slip=None):
        return ""
    slips = {}
    for slip in Slip:
        wrong = plain(question.exact(slip).get(key, right))
        if math.isclose(wrong, right):
            continue
        looks_like_it = agrees(given, wrong) and not agrees(given, right)
        if looks_like_it or _can_give(question, key, given, slip):
            slips[slip] = abs(given - wrong)
    if slips:
        return min(slips, key=slips.__getitem__).value
    return "" if agrees(given, right) else question.parts()[key].hint


def _can_give(question: Question, key: str, given: float, slip: Slip | None) -> bool:
    exact = question.exact(slip)[key]
    if isinstance(exact, int):
        return given == exact
    ranges = [Range(exact), *question.ranges(key, slip)]
    return any(found.can_give(given) for found in ranges)


def _hint_for_choice(choice: Choice, key: str, answer: Any) -> str:
    if isinstance(answer, list | tuple) and all(isinstance(item, str) for item in answer):
        answer = ", ".join(answer)
    for option, synonyms in choice.options.items():
        if not is_number(answer) and _words(answer) in map(_words, [option, *synonyms]):
            return "" if option in (choice.right, *choice.also_right) else choice.hint
    raise LinregError(
        f"The answer for {quoted(key)} is {quoted(answer)}. Choose from {listing(choice.options)}."
    )


def _words(answer: object) -> list[str]:
    """So that capitals, spaces, a full stop and the order of a list do not matter."""
    return sorted("".join(str(answer).lower().split()).rstrip(".").split(","))


def plain(number: Any) -> float:
    return number if isinstance(number, int) else float(number)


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
