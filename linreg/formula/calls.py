"""What was a function given? Read its arguments: columns, options and lists.

A node is a piece of the parsed formula. That of log(y, base = 2) has the kind "call", the text
"log", and a part for each argument. A vector is R's word for a list, such as c(1, 2) or 1:20.
"""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any, Protocol
from unicodedata import normalize

from linreg.data.table import Table
from linreg.data.variables import Labels, Numbers, Variable, number_name
from linreg.formula.parser import Node
from linreg.precision.column import as_fraction

Constant = Fraction | bool | float | str | None  # a float is infinite, and None is NA


class EvaluatorProtocol(Protocol):
    """What a function needs from evaluate.Evaluator."""

    table: Table
    learned: dict[str, Any]
    predicting: bool
    may_learn: bool
    omitted: dict[int, str]

    def single(self, node: Node) -> Variable: ...
    def numbers(self, node: Node) -> Numbers: ...
    def labels(self, node: Node) -> Labels: ...
    def observations(self, x: Numbers, node: Node) -> Numbers: ...
    def as_labels(self, node: Node, value: Variable) -> Labels: ...


class Call:
    """One use of a function, on a table."""

    def __init__(self, node: Node, arguments: dict[str, Node], evaluator: EvaluatorProtocol):
        self.node, self.arguments, self.evaluator = node, arguments, evaluator

    def numbers(self, name: str) -> Numbers:
        """The argument of this name, as a column of numbers."""
        return self.evaluator.numbers(self.arguments[name])

    def number(self, name: str, default: int) -> Fraction:
        """The argument of this name, which must be a single number."""
        return self._option(name).column[0] if name in self.arguments else Fraction(default)

    def switch(self, name: str, default: bool) -> bool:
        """The argument of this name, which must be TRUE or FALSE."""
        if name not in self.arguments:
            return default
        option = self._option(name)
        if not option.logical:
            other_way = ", or write I((x - a) / b)" if self.node.text == "scale" else ""
            raise self.arguments[name].error(f"Give TRUE or FALSE{other_way}.")
        return option.column[0] != 0

    def _option(self, name: str) -> Numbers:
        """The argument of this name, as a column that must be the same in every row."""
        option = self.numbers(name)
        if not option.column.is_constant():
            raise self.arguments[name].error(f"{name} must be a single value, not a column.")
        return option

    def learn(self, work_out: Callable[..., Any], *inputs: object) -> Any:
        """The result of work_out(self, *inputs) in the fitted rows. It is kept for new rows."""
        learned, key = self.evaluator.learned, str(self.node)
        if key not in learned:
            learned[key] = work_out(self, *inputs)
        return learned[key]

    def check_may_learn(self) -> None:
        """Refuse to learn from new rows. Only a fit from sums tries, since it had no rows."""
        if not self.evaluator.may_learn:
            raise self.node.error(
                "This depends on the rows that were summed, so it cannot be worked out for "
                "new rows. Give lm the table, and not its sums."
            )

    def vector(self, name: str) -> list[Constant]:
        return vector(self.arguments[name], self.evaluator)


def vector(node: Node, evaluator: EvaluatorProtocol) -> list[Constant]:
    """The values of c(1, 2, 5), 1:20, -(1:3) or a single value."""
    if node.kind == "text":
        return [node.text]
    if node.kind == "number":
        return [as_fraction(node.text, "the formula")]
    if node.kind == "name" and node.text in ("Inf", "NA") and node.text not in evaluator.table:
        return [math.inf if node.text == "Inf" else None]
    if node.kind == "group" or (node.kind, node.text) == ("call", "c"):
        values: list[Constant] = []
        for part in node.parts:
            if part.kind == "keyword":
                raise part.error("The values of c(...) have no names. Leave this one's out.")
            values += vector(part, evaluator)
            _check_length(len(values), node, evaluator)
        return values
    if (node.kind, node.text) == ("prefix", "-"):
        return [-value for value in numeric_vector(node.parts[0], evaluator)]
    if node.operators == [":"]:
        return _from_to(node, evaluator)

    x = evaluator.single(node)
    if isinstance(x, Labels) or not x.column.is_constant():
        raise node.error("Single values are needed here, not a column, as in c(1, 2) or 1:5.")
    return [x.column[0] != 0 if x.logical else x.column[0]]


def numeric_vector(node: Node, evaluator: EvaluatorProtocol) -> list[Fraction | float]:
    """The values of a list such as c(1, 2.5), which must all be numbers."""
    values = vector(node, evaluator)
    numbers = [value for value in values if isinstance(value, Fraction | float)]
    if len(numbers) < len(values):
        raise node.error("Only numbers will do here, as in c(1, 2.5, 4).")
    return numbers


def _from_to(node: Node, evaluator: EvaluatorProtocol) -> list[Constant]:
    """The values of a range such as 1:20."""
    ends = [end for part in node.parts for end in numeric_vector(part, evaluator)]
    if len(ends) != 2 or any(end % 1 != 0 for end in ends):
        raise node.error("A range needs a whole number at each end, as in 1:20.")
    first, last = map(int, ends)
    _check_length(abs(last - first), node, evaluator)
    step = 1 if first <= last else -1
    return [Fraction(k) for k in range(first, last + step, step)]


def _check_length(length: int, node: Node, evaluator: EvaluatorProtocol) -> None:
    most = max(100_000, len(evaluator.table))
    if length > most:
        raise node.error(f"This is too many values: the limit is {most:,}. Compare with < and >.")


def label_of(value: Constant) -> str:
    """A value as the name of a level."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, str):
        return normalize("NFC", value)
    return number_name(value) if isinstance(value, Fraction) else str(value)
