"""What is I(x^2), or Time < 100, in each row? Inside a call, the operators are arithmetic.

We walk the tree and work on whole columns. Sums, products and whole powers are exact, so a
polynomial loses nothing before the fit begins. Next: functions.py.
"""

import math
import operator
from typing import Any

from linreg.data.memory import Values
from linreg.data.table import Table
from linreg.data.variables import Labels, Numbers, Variable, merged
from linreg.errors import LinregError, quoted
from linreg.formula.functions import Result, call, row_by_row
from linreg.formula.parser import Node
from linreg.precision.column import Column, as_fraction

CONSTANTS = {"TRUE": 1, "T": 1, "FALSE": 0, "F": 0, "True": 1, "False": 0, "pi": math.pi}
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Evaluator:
    """Works out expressions on a table.

    `learned` is what the fitted rows decided, such as the mean in scale(x) and which columns are
    labels. New rows must be treated in the same way, so a prediction starts from a copy of it.

    >>> from linreg.formula.parser import parse
    >>> Evaluator(Table({"x": [1, 2, 3]})).numbers(parse("x^2 / 2")).column.floats()
    [0.5, 2.0, 4.5]
    """

    def __init__(self, table: Table, learned: dict[str, Any] | None = None) -> None:
        self.table, self.learned = table, dict(learned or {})
        self.columns: dict[str, Variable] = {}  # those that have been read
        self.as_typed: dict[str, Labels] = {}  # those whose text was taken as it stands

    def find(self, tree: Node) -> None:
        """Check that each name is a column, and adopt the table's own spelling of it."""
        for node in tree.walk():
            if node.kind == "name" and not self._is_constant(node):
                node.text = self._spelling(node)

    def makes_levels(self, node: Node) -> bool:
        """A quick look, with nothing worked out: is this likely to be a factor?"""
        if node.kind == "call":
            return node.text in ("factor", "as.factor", "relevel")
        return node.text in self.table and self.table.starts_with_text(node.text)

    def value(self, node: Node) -> Result:
        try:
            result = self._value(node)
        except OverflowError:
            result = None
        if result is None or (isinstance(result, Numbers) and _is_huge(result.column)):
            raise node.error("This makes too huge a number. Use a lower power or other units.")
        return result

    def _value(self, node: Node) -> Result:
        n = len(self.table)
        match node.kind:
            case "name" if not self._is_constant(node):
                return self._column(self._spelling(node))
            case "name" | "number":
                typed = CONSTANTS[node.text] if node.kind == "name" else node.text
                logical = node.kind == "name" and node.text != "pi"
                return Numbers(Column.constant(as_fraction(typed, "the formula"), n), {}, logical)
            case "text":
                return Labels([node.text] * n, {})
            case "group":
                return self.value(node.parts[0])
            case "call":
                return call(node, self)
            case "prefix":
                x = self.numbers(node.parts[0])
                if node.text == "!":
                    return Numbers(Column([int(not a) for a in x.column.numerators]), x.gaps, True)
                return Numbers(x.column * Column.constant(int(node.text + "1"), n), x.gaps)
        if node.operators[0] in _COMPARE:
            return self._compare(node)
        left = self.numbers(node.parts[0])
        for sign, part in zip(node.operators, node.parts[1:], strict=True):
            left = _operate(sign, left, self.numbers(part), node)
        return left

    def single(self, node: Node) -> Variable:
        value = self.value(node)
        if isinstance(value, list):
            raise node.error("This makes several columns, and one is needed here. Use I(x^2).")
        return value

    def numbers(self, node: Node) -> Numbers:
        value = self.single(node)
        if isinstance(value, Labels):
            example = next((x for i, x in enumerate(value.labels) if i not in value.gaps), "")
            raise node.error(
                f"{quoted(node)} holds labels, such as {quoted(example)}, and numbers are needed "
                "here. Use a numeric column, or a comparison such as I(g == 'a')."
            )
        return value

    def labels(self, node: Node) -> Labels:
        """As labels. A column's text is taken as it stands if its numbers would not do."""
        value = self.single(node)
        if node.kind == "name" and isinstance(value, Numbers) and not self._is_constant(node):
            name = self._spelling(node)
            source = self.table.source(name)
            unfit = any(value.gaps.values()) or (
                isinstance(source, Values) and source.merges(value)
            )
            if self.learned.setdefault(f"as typed {name}", unfit) or unfit:
                self.as_typed[name] = source.labels
                return self.as_typed[name]
        return value.as_labels()

    def _column(self, name: str) -> Variable:
        if name not in self.columns:
            source = self.table.source(name)
            value = source.variable
            was_text = self.learned.setdefault(f"column {name}", isinstance(value, Labels))
            if was_text != isinstance(value, Labels):
                value = source.labels if was_text else source.forced_numbers
            if isinstance(value, Numbers) and any(value.gaps.values()):
                way_out = f". If the column holds categories, write factor({name[:40]})"
                gaps = {i: f and f"in {quoted(name)}, {f}{way_out}" for i, f in value.gaps.items()}
                value = Numbers(value.column, gaps)
            self.columns[name] = value
        return self.columns[name]

    def _compare(self, node: Node) -> Numbers:
        if len(node.parts) > 2:
            raise node.error("Compare two things at a time, as in (1 < x) & (x < 5).")
        test = _COMPARE[node.operators[0]]
        a, b = map(self.single, node.parts)
        if isinstance(a, Numbers) and isinstance(b, Numbers):
            truths = [int(test(d, 0)) for d in (a.column - b.column).numerators]
        elif test in (operator.eq, operator.ne):
            a, b = map(self.labels, node.parts)
            truths = list(map(int, map(test, a.labels, b.labels)))
        else:
            raise node.error("Text has no size to compare. Use == or !=.")
        return Numbers(Column(truths), merged([a.gaps, b.gaps]), logical=True)

    def _is_constant(self, node: Node) -> bool:
        return node.text in CONSTANTS and node.text not in self.table

    def _spelling(self, node: Node) -> str:
        try:
            return self.table.find(node.text)
        except LinregError as error:
            raise node.error(str(error)) from None


def _operate(sign: str, left: Numbers, right: Numbers, node: Node) -> Numbers:
    a, b, gaps = left.column, right.column, merged([left.gaps, right.gaps])
    match sign:
        case "+":
            return Numbers(a + b, gaps)
        case "-":
            return Numbers(a - b, gaps)
        case "*":
            return Numbers(a * b, gaps)
        case "/":
            fault = f"{quoted(node)} divides by 0. Correct the row, or leave it out with a subset"
            zeros = {i: fault for i, x in enumerate(b.numerators) if not x}
            return Numbers(a / b, zeros | gaps)
        case "^" if len(set(b.numerators)) == 1 and b[0].denominator == 1:
            power = Numbers(a ** min(abs(b[0].numerator), 10**6), gaps)
            one = Numbers(Column.constant(1, len(a)), {})
            return power if b[0] >= 0 else _operate("/", one, power, node)
        case "^":
            return row_by_row(math.pow, node, left, right)
        case "&" | "|":
            # One false side settles "and", and one true side settles "or", even beside a gap.
            settling = sign == "|"
            settled = {
                i
                for side in (left, right)
                for i, x in enumerate(side.column.numerators)
                if bool(x) == settling and i not in side.gaps
            }
            truths = [int((i in settled) == settling) for i in range(len(a))]
            return Numbers(Column(truths), {i: gaps[i] for i in gaps.keys() - settled}, True)
    raise node.error(f"{sign} has no meaning inside a call. To multiply, use *.")


def _is_huge(column: Column) -> bool:
    """Is any value beyond a float's range? Counting bits settles it at once for nearly all."""
    if column.bits - column.denominator.bit_length() < 1020:
        return False
    return max(map(abs, column.numerators)) > column.denominator << 1023
