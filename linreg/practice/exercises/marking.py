"""How an answer is read and marked.

A count must be exact. For any other number, the first of these that applies gives the mark.

1. An R-squared of 1 is wrong, since the fit is not perfect.
2. The true answer, rounded to three significant digits or more, is right.
3. An impossible value is wrong: a sum of squares that is negative or more than its total, say, or
   a limit on the wrong side of its estimate.
4. The true answer rounded to fewer digits is wrong, and so is what a usual slip gives. The
   table's t for n - 2 is left to rule 5, since honest rounding often lands on the same answer.
5. An answer is right if it is within 1% of the true one, or 3% for SSE and MSE. For a sum of terms,
   such as an intercept, a prediction or a limit, 0.5% of the largest term is allowed, if that is
   more.

A wrong answer that follows from the student's own earlier mistake is still wrong, but its hint
says where the mistake is.
"""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from linreg.errors import LinregError, is_number, listing, quoted
from linreg.practice.exercises.question import (
    IN_T,
    N_MINUS_2,
    R_SQUARED,
    Choice,
    Question,
    Request,
    stated,
)
from linreg.render.blocks import Block, Paragraph
from linreg.render.document import Printable

TERM_SHARE = 0.005  # of a sum's largest term, by which the sum may miss
LOST_SHARE = 0.02  # of a sum of squares: what early rounding can cost in a subtraction from it
ENOUGH_DIGITS, TOO_FEW_DIGITS = range(3, 18), [1, 2]
KEEP_DIGITS = "Rounding could explain the miss: keep more digits, above all before you subtract."
GIVE_DIGITS = "It looks as if you rounded too far. Give three significant digits or more."
IMPOSSIBLE = "That value is impossible here."


class Marks(Printable):
    """The marks for some answers. `right` says which are right, and `hints` covers the others.

    An answer may come under either of its names, "(Intercept)" or "intercept", and is marked under
    that name. A blank answer is unanswered.
    """

    def __init__(self, question: Question, answers: Mapping[str, Any]) -> None:
        self._question, self._printed = question, question.printed_keys()
        self._names = _names_used(answers, self._printed)
        self._given: dict[str, Any] = {}
        self._hints: dict[str, str] = {}  # for each answer, and empty if it is right
        for key, name in self._names.items():
            if choice := question.choices.get(key):
                self._given[key] = _option_in(answers[name], name, choice)
                is_right = self._given[key] in (choice.right, *choice.also_right)
                self._hints[key] = "" if is_right else choice.hint
            else:
                self._given[key] = _number_in(answers[name], name)
                self._hints[key] = _hint_for_number(question, key, self._given[key])
        wrong = [key for key, hint in self._hints.items() if hint]
        for key, causes in _carried_errors(question, self._given, wrong).items():
            yours = " and ".join(self._printed[cause] for cause in causes)
            self._hints[key] = f"It follows from your {yours}, so mend that first."

    @property
    def right(self) -> dict[str, bool]:
        return {self._names[key]: not hint for key, hint in self._hints.items()}

    @property
    def hints(self) -> dict[str, str]:
        return {self._names[key]: hint for key, hint in self._hints.items() if hint}

    @property
    def unanswered(self) -> list[str]:
        needed = self._printed if self._question.needs_conclusions else self._question.parts
        return [key for key in needed if key not in self._given]

    def _blocks(self) -> list[Block]:
        lines = [f"{self._printed[key]}: {self._mark(key)}" for key in self._given]
        left = ", ".join(name for key, name in self._printed.items() if key not in self._given)
        if left and not self.unanswered:
            lines.append(f"You can check your conclusion too: {left}.")
        if self.unanswered:
            lines.append(f"Still to answer: {left}.")
        elif not self.hints:
            lines.append("Everything is right.")
        return [Paragraph(*lines)]

    def _mark(self, key: str) -> str:
        """An answer's mark in words, with the true value if the answer is right but inexact."""
        if self._hints[key]:
            return f"not yet. {self._hints[key]}"
        question = self._question
        if key in question.choices or _same_to_3_digits(self._given[key], question.answer(key)):
            return "right."
        return f"right. With no rounding on the way, it is {stated(question.answer(key), 6)}."


def _names_used(answers: Mapping[str, Any], printed: Mapping[str, str]) -> dict[str, str]:
    """For the key of each answer that is not blank, the name that the student gave it."""
    keys = {name: key for key, name in printed.items()}
    names: dict[str, str] = {}
    for name, answer in answers.items():
        if answer is None or (isinstance(answer, str) and not answer.strip()):
            continue
        key = keys.get(name, name)
        if key not in printed:
            raise LinregError(
                f"The sheet does not ask for {quoted(name)}. Its keys are {listing(keys, most=20)}."
            )
        if key in names:
            raise LinregError(f"The answer for {quoted(printed[key])} is given twice. Keep one.")
        names[key] = name
    return names


def _carried_errors(
    question: Question, given: Mapping[str, Any], wrong: list[str]
) -> dict[str, list[str]]:
    """For each wrong answer that follows from earlier wrong ones, the keys of those.

    We work down the sheet with the student's own numbers, and fill in any step that they left out.
    """
    values = {**question.right, **given}
    mistakes_in = {key: [key] for key in wrong}  # the wrong answers that each value rests on
    carried = {}
    for key, step in question.steps.items():
        causes = [cause for used in step.uses for cause in mistakes_in.get(used, [])]
        if key not in question.printed_keys():
            # A value on the way, such as t, can come only from the student's own numbers.
            values[key] = math.nan
        elif not causes:
            continue
        numbers = step.arguments(values)
        if not all(map(math.isfinite, numbers)):
            continue
        try:
            result = step.formula(*numbers)
        except (ArithmeticError, ValueError):  # nothing follows from a df of 0, say
            continue
        if key not in given:
            values[key], mistakes_in[key] = result, causes
        elif key in wrong and _agrees(given[key], result):
            carried[key] = list(dict.fromkeys(causes))  # each one once
    return carried


def _agrees(given: float | str, result: Any) -> bool:
    """Whether an answer is what a step gives: the same words, or the same to three digits."""
    if isinstance(given, str):
        return bool(given == result)
    return _same_to_3_digits(given, result)


def _is_right(given: float, right: float, part: Request, slips: Mapping[float, str]) -> bool:
    """Whether a number is right, by the rule at the top of this file."""
    if given == right:
        return True
    if isinstance(right, int) or (part == R_SQUARED and given == 1):
        return False
    if _is_rounding(given, right, ENOUGH_DIGITS):
        return True
    if not _is_possible(given, part) or _is_rounding(given, right, TOO_FEW_DIGITS):
        return False
    for wrong, slip in slips.items():
        if slip == f"{N_MINUS_2} {IN_T}":
            continue
        if _same_to_3_digits(given, wrong) and abs(given - wrong) < abs(given - right):
            return False
    miss = abs(given - right) * (1 - 1e-12)  # in floats, 2.02 - 2 is a little over 0.02
    return miss <= _allowance(right, part) or _same_to_3_digits(given, right)


def _hint_for_number(question: Question, key: str, given: float) -> str:
    """The hint for a number, or "" if it is right. It names the nearest slip, if that fits."""
    part, right = question.parts[key], question.answer(key)
    slips = _slips(question, key, right, part)
    if _is_right(given, right, part, slips):
        return ""
    nearest = min([right, *slips], key=lambda value: abs(given - value))
    could_give_it = abs(given - nearest) <= _allowance(nearest, part)
    too_short = isinstance(right, float) and _is_rounding(given, right, TOO_FEW_DIGITS)
    advice = GIVE_DIGITS if too_short else part.hint
    if not _is_possible(given, part) and _is_possible(nearest, part):
        hint = f"{IMPOSSIBLE} {advice}"
    elif nearest in slips and could_give_it:
        hint = slips[nearest]
        if too_short:
            hint += " Or you rounded too far: give three significant digits or more."
    else:
        hint = advice
    lost_digits = abs(given - right) < LOST_SHARE * part.taken_from
    return f"{hint} {KEEP_DIGITS}" if lost_digits and not too_short else hint


def _slips(question: Question, key: str, right: float, part: Request) -> dict[float, str]:
    """Each wrong answer that a usual slip gives, with the first slip that gives it.

    A tiny change does not count. With many rows, the table's own t cannot be told from 1.96.
    """
    slips: dict[float, str] = {}
    for slip in question.slips:
        wrong = question.answer(key, slip)
        if abs(wrong - right) > _allowance(right, part) / 100:
            slips.setdefault(wrong, slip)
    return slips


def _is_possible(value: float, part: Request) -> bool:
    return part.least <= value <= part.most and not (part == R_SQUARED and value == 1)


def _allowance(value: float, part: Request) -> float:
    """By how much an answer may miss this value."""
    if isinstance(value, int):  # a count
        return 0
    largest_term = max((abs(float(term)) for term in part.terms), default=0)
    return max(part.share * abs(value), TERM_SHARE * largest_term)


def _same_to_3_digits(given: float, value: float) -> bool:
    """Whether two numbers are the same to three digits. For 0, a computer's 1e-16 will do."""
    if value == 0:
        return abs(given) < 1e-9
    return _is_rounding(float(f"{given:.3g}"), value, [3])


def _is_rounding(given: float, value: float, lengths: Sequence[int]) -> bool:
    """Whether `given` is the value rounded to one of these lengths. A tie may go either way.

    >>> [_is_rounding(given, 2.125, [3]) for given in (2.12, 2.13, 2.14, 2.1)]
    [True, True, False, False]
    """
    either_side = [value * (1 - 1e-14), value * (1 + 1e-14)]
    return any(given == float(f"{side:.{n}g}") for side in either_side for n in lengths)


def _option_in(answer: Any, key: str, choice: Choice) -> str:
    """The option that an answer names, such as "reject" for "Yes"."""
    if isinstance(answer, list | tuple) and all(isinstance(item, str) for item in answer):
        answer = ", ".join(answer)
    for option, synonyms in choice.options.items():
        spellings = [_normalized(text) for text in [option, *synonyms]]
        if not is_number(answer) and _normalized(answer) in spellings:
            return option
    raise LinregError(
        f"The answer for {quoted(key)} is {quoted(answer)}. Choose from {listing(choice.options)}."
    )


def _normalized(answer: object) -> list[str]:
    """The answer's comma-separated items, sorted, with no capitals, spaces or full stop."""
    text = "".join(str(answer).lower().split())
    return sorted(text.rstrip(".").split(","))


def _number_in(answer: Any, key: str) -> float:
    """The answer as a float. It may be a number, or the text of one, such as "18/5"."""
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
