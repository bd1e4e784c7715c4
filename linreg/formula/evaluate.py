"""What is I(x^2), or Distance < 15, in each row? Inside a call, the operators are arithmetic.

We walk the tree and work on whole columns. Sums, products and whole powers are exact, so a
polynomial loses nothing before the fit begins. A node is a piece of the tree, such as x^2, and its
parts are the nodes inside it: x and 2.

A gap is a row with no usable value. It is either missing, as NA is, or a fault, as log(-7) is. A
fault is kept as a message, which becomes an error only if the model uses that row.
"""

import math
import operator
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from linreg.data.memory import Values
from linreg.data.notation import in_time_order
from linreg.data.table import Table
from linreg.data.variables import (
    LOGICAL,
    MISSING,
    Labels,
    Numbers,
    Variable,
    faults_in,
    merged,
    reworded,
)
from linreg.errors import LinregError, listing, quoted
from linreg.formula.calls import Constant, label_of, vector
from linreg.formula.factors import check_spellings, placeholder_faults
from linreg.formula.functions import Evaluated, call, row_by_row
from linreg.formula.parser import Node, parse, residuals_advice
from linreg.precision.column import Column, as_fraction

TRUTHS = {"TRUE": True, "T": True, "True": True, "FALSE": False, "F": False, "False": False}
CONSTANTS = {*TRUTHS, "pi", "NA", "Inf"}
# Plain words, such as "rain mm", with no and, or, not or in among them.
_WORDS = r"(?!.*\b(?:and|or|not|in)\b)[^\W\d][\w. ]*"
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul}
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
    The `omitted` rows count as missing in every column, so nothing is learned from them. Nor is
    anything learned from a totals row, and a sentence that says so is added to `notes`.

    >>> from linreg.formula.parser import parse
    >>> Evaluator(Table({"x": [1, 2, 3]})).numbers(parse("x^2 / 2")).column.floats()
    [0.5, 2.0, 4.5]
    """

    def __init__(
        self,
        table: Table,
        learned: dict[str, Any] | None = None,
        omitted: Iterable[int] = (),
        notes: list[str] | None = None,
    ) -> None:
        self.table, self.learned = table, dict(learned or {})
        self.predicting = learned is not None
        self.may_learn = True  # False where a fit works out its predictors for new rows
        self.omitted = dict.fromkeys(omitted, MISSING)
        self.notes = [] if notes is None else notes
        self.columns: dict[str, Variable] = {}  # those that have been read
        self.as_typed: dict[str, Labels] = {}  # those whose text was taken as it stands

    def find(self, tree: Node) -> None:
        """Check that each name is a column, and adopt the table's own spelling of it."""
        for node in tree.walk():
            if node.kind == "name" and not self._is_constant(node):
                node.text = self._spelling(node)

    def expression(self, text: str) -> Node:
        """The tree of an expression, or of a column's name, which needs no backticks here.

        >>> evaluator = Evaluator(Table({"rain mm": [3, 1], "x": [1, 2]}))
        >>> print(evaluator.expression("Rain MM"), evaluator.expression("log( X )"))
        `rain mm` log(x)
        """
        if not isinstance(text, str):
            raise LinregError(
                f"A column or an expression must be text, such as 'x' or 'x > 0', not a "
                f"{type(text).__name__}."
            )
        try:
            return Node(text, (0, len(text)), "name", self.table.find(text))
        except LinregError:
            if re.fullmatch(_WORDS, text) and text not in CONSTANTS:
                raise  # it was meant as a name
        tree = parse(text)
        with suppress(LinregError):  # working it out will give the best advice on an unknown name
            self.find(tree)
        return tree

    def observations(self, x: Numbers, node: Node) -> Numbers:
        """x with its totals rows made missing, ready for a mean or the like. Adds a note."""
        totals = [row for row in self.table.totals(in_use=self.columns) if row not in x.gaps]
        note = totals_note(self.table, totals, f"in working out {quoted(node)}")
        if totals and note not in self.notes:
            self.notes.append(note)
        return Numbers(x.column, x.gaps | dict.fromkeys(totals, MISSING))

    def times(self, node: Node, value: Variable) -> Numbers | None:
        """ISO dates as numbers that are in the same order, or None if these are not dates."""
        if isinstance(value, Numbers) and not faults_in(value.gaps):  # these are plain numbers
            return None
        return in_time_order(self.as_labels(node, value))

    def looks_like_factor(self, node: Node) -> bool:
        """Is this likely to be a factor? It is judged quickly, with nothing worked out."""
        if node.kind == "call":
            return node.text in ("factor", "as.factor", "relevel", "cut")
        return node.text in self.table and self.table.starts_with_text(node.text)

    def value(self, node: Node) -> Evaluated:
        """The node's value in each row. Too huge a number is refused."""
        try:
            result = self._value(node)
            if node.kind != "name" and isinstance(result, Numbers) and result.column.is_huge():
                raise OverflowError
        except OverflowError:
            message = "This makes too huge a number. Use a lower power or other units."
            raise node.error(message) from None
        return result

    def _value(self, node: Node) -> Evaluated:
        """The node's value in each row, by its kind. The kinds are listed in parser.Node."""
        n = len(self.table)
        match node.kind:
            case "name" if not self._is_constant(node):
                name = self._spelling(node)
                if name not in self.columns:
                    self.columns[name] = self._read_column(name)
                return self.columns[name]
            case "name":
                return self._constant(node)
            case "number":
                return Numbers(Column.constant(as_fraction(node.text, "the formula"), n), {})
            case "text":
                return Labels([node.text] * n, {})
            case "group":
                return self.value(node.parts[0])
            case "call":
                return call(node, self)
            case "prefix":
                x = self.numbers(node.parts[0])
                if node.text == "!":
                    return _negated(x)
                return Numbers(-x.column if node.text == "-" else x.column, x.gaps)
        # What is left is a chain of operators, such as a + b - c.
        if node.operators[0] in _COMPARE:
            return self._compare(node)
        if node.operators[0] == "%in%":
            return self._is_among(node)
        left = self.numbers(node.parts[0])
        for sign, part in zip(node.operators, node.parts[1:], strict=True):
            left = _operate(sign, left, self.numbers(part), node)
        return left

    def single(self, node: Node) -> Variable:
        """The node's value, which must be one column."""
        value = self.value(node)
        if isinstance(value, list):
            raise node.error("This makes several columns, and one is needed here. Use I(x^2).")
        return value

    def numbers(self, node: Node) -> Numbers:
        """The node's value, which must be one column of numbers."""
        value = self.single(node)
        if isinstance(value, Labels):
            example = next((x for i, x in enumerate(value.labels) if i not in value.gaps), "")
            raise node.error(
                f"{quoted(node)} holds labels, such as {quoted(example)}, and numbers are needed "
                "here. Use a numeric column, or a comparison such as I(g == 'a')."
            )
        return value

    def labels(self, node: Node) -> Labels:
        return self.as_labels(node, self.single(node))

    def as_labels(self, node: Node, value: Variable) -> Labels:
        """A node's value as labels.

        Usually a number's label is made from its value. But we go back to the column's text, as it
        was typed, if some of it is not a number, or if labels such as "1.1" and "1.10" would merge.
        """
        if node.kind == "name" and isinstance(value, Numbers) and not self._is_constant(node):
            name = self._spelling(node)
            source = self.table.source(name)
            is_lossy = isinstance(source, Values) and source.loses_distinctions(value)
            needs_text = is_lossy or bool(faults_in(value.gaps))
            # The fit records its choice, so that new rows are taken as typed if its own were.
            if self.learned.setdefault(f"as typed {name}", needs_text) or needs_text:
                self.as_typed[name] = source.labels.with_gaps(source.labels.gaps | self.omitted)
                return self.as_typed[name]
        return value.as_labels()

    def _read_column(self, name: str) -> Variable:
        """A column of the table, with the omitted rows missing and its name in each fault.

        In new data, it is read as labels or as numbers just as it was in the fit.
        """
        source, where = self.table.source(name), f"in {quoted(name)}, "
        x = source.variable
        # The fit records the kind of the column. A prediction finds that record already there.
        was_text = self.learned.setdefault(f"column {name}", isinstance(x, Labels))
        if was_text != isinstance(x, Labels):
            x = source.labels if was_text else source.forced_numbers
        if isinstance(x, Labels):
            return x.with_gaps(x.gaps | reworded(placeholder_faults(x), where) | self.omitted)
        return Numbers(x.column, reworded(x.gaps, where) | self.omitted, x.logical)

    def _constant(self, node: Node) -> Numbers:
        """A column of pi, TRUE, FALSE or NA."""
        n = len(self.table)
        if node.text == "Inf":
            raise node.error("Inf can only be one of the breaks of cut. Use a number.")
        if node.text == "pi":
            return Numbers(Column.of([math.pi]).take([0] * n), {})  # it is rounded, as data may be
        gaps = dict.fromkeys(range(n), MISSING) if node.text == "NA" else {}
        return Numbers.of_truths([TRUTHS.get(node.text, False)] * n, gaps)

    def _compare(self, node: Node) -> Numbers:
        """A true/false column: does a comparison, such as x < 2 or g == "a", hold in each row?"""
        if len(node.parts) > 2:
            raise node.error("Compare two things at a time, as in (1 < x) & (x < 5).")
        sign, (left, right) = node.operators[0], node.parts
        # Put a single value on the right: "a" == g becomes g == "a".
        if left.kind in ("text", "number") and sign in ("==", "!="):
            left, right = right, left
        if right.kind == "name" and right.text == "NA" and self._is_constant(right):
            raise node.error(f"Nothing equals a missing value. Write is.na({str(left)[:60]}).")

        # Work out both sides. In g == a, the a may be a label that lacks its quotes.
        a = self.single(left)
        is_unknown = right.kind == "name" and right.text not in {*self.table, *CONSTANTS}
        if is_unknown and isinstance(a, Labels) and right.text in a.labels:
            raise right.error(f"Put a label in quotes, as in {quoted(right.text)}.")
        b = self.single(right)

        # Numbers are compared by size. So are dates, which `times` turns into numbers.
        if (first := self.times(left, a)) and (second := self.times(right, b)):
            a, b = first, second
        if isinstance(a, Numbers) and isinstance(b, Numbers):
            truths = a.column.compare(_COMPARE[sign], b.column)
            return Numbers(truths, merged([a.gaps, b.gaps]), logical=True)

        # Labels can only be equal or not: to one value, or else to another column.
        if sign not in ("==", "!="):
            raise node.error(
                "Text has no size to compare, unless it is dates such as '2020-01-31'. "
                "Use ==, != or %in%."
            )
        if right.kind in ("text", "number"):
            among = self._has_label(left, a, vector(right, self), right)
            return among if sign == "==" else _negated(among)
        a, b = self.as_labels(left, a), self.as_labels(right, b)
        return Numbers.of_truths(map(_COMPARE[sign], a.labels, b.labels), merged([a.gaps, b.gaps]))

    def _is_among(self, node: Node) -> Numbers:
        """The truth in each row of x %in% c(...).

        As in R, it is never missing: a missing value is among the choices only if NA is.
        """
        if len(node.parts) > 2:
            raise node.error("Use one %in% at a time, as in g %in% c('a', 'b').")
        left, right = node.parts
        x, choices = self.single(left), vector(right, self)
        if isinstance(x, Numbers) and not any(isinstance(choice, str) for choice in choices):
            wanted = set(choices)
            x = Numbers.of_truths(x.column.each(lambda number: number in wanted), x.gaps)
        else:
            x = self._has_label(left, x, [c for c in choices if c is not None], right)
        truths = x.column.truths()
        for row in x.gaps:
            truths[row] = None in choices
        return Numbers.of_truths(truths, faults_in(x.gaps) | self.omitted)

    def _has_label(
        self, node: Node, value: Variable, choices: list[Constant], given: Node
    ) -> Numbers:
        """Whether each row's label is one of the choices. A choice that no row has is refused.

        In g == "a", `node` is g, `value` is its column, and `given` is the node of "a".
        """
        x = self.as_labels(node, value)
        wanted = [label_of(choice) for choice in choices]
        if isinstance(value, Numbers) and value.logical:
            wanted = [label_of(LOGICAL.get(label, label)) for label in wanted]
        x = x.spelled_as(wanted).without_faults_for(wanted)
        if not self.predicting:  # new rows need not have every label
            # A label is known if a row has it, even an omitted one, or if it is a listed level.
            levels = x.levels(x.present())
            known = {*levels, *x.first, *(x.labels[row] for row in self.omitted)}
            unknown = [label for label in wanted if label not in known]
            if unknown:
                raise given.error(
                    f"No row has the label {quoted(unknown[0])} in {quoted(node)}. "
                    f"Check its spelling: the labels are {listing(levels)}."
                )
            check_spellings(x, node, x.present(), self.table, among=wanted)
        chosen = set(wanted)
        return Numbers.of_truths([label in chosen for label in x.labels], x.gaps)

    def _is_constant(self, node: Node) -> bool:
        return node.text in CONSTANTS and node.text not in self.table

    def _spelling(self, node: Node) -> str:
        """The table's own spelling of the column that this node names."""
        try:
            return self.table.find(node.text)
        except LinregError as error:
            raise node.error(f"{error}{residuals_advice(node.source, self.table)}") from None


def totals_note(table: Table, totals: list[int], where: str) -> str:
    """The note for a result that these totals rows were left out of."""
    return (
        f"These look like totals of other rows, and are left out {where}: "
        f"{listing(map(table.place, totals), most=3)}. If they are real data, read the file "
        "with keep_totals=True (--keep-totals)."
    )


def _negated(x: Numbers) -> Numbers:
    return Numbers.of_truths([not truth for truth in x.column.truths()], x.gaps)


def _operate(sign: str, left: Numbers, right: Numbers, node: Node) -> Numbers:
    """The result in each row of one arithmetic or logical operator."""
    a, b, gaps = left.column, right.column, merged([left.gaps, right.gaps])
    match sign:
        case "+" | "-" | "*":
            return Numbers(_ARITHMETIC[sign](a, b), gaps)
        case "/":
            fault = f"{quoted(node)} divides by 0. Correct the row, or leave it out with a subset"
            zeros = {i: fault for i, nonzero in enumerate(b.truths()) if not nonzero}
            return Numbers(a / b, zeros | gaps)
        case "^" if b.is_constant() and b[0] % 1 == 0:
            # A whole power is exact, and x^-2 is 1 / x^2. The cap of 10^6 keeps the work finite.
            power = Numbers(a ** min(abs(int(b[0])), 10**6), gaps)
            one = Numbers(Column.constant(1, len(a)), {})
            return power if b[0] >= 0 else _operate("/", one, power, node)
        case "^":
            return row_by_row(math.pow, node, left, right)
        case "&" | "|":
            return _and_or(sign, left, right)
    raise node.error(f"{sign} has no meaning inside a call. To multiply, use *.")


def _and_or(sign: str, left: Numbers, right: Numbers) -> Numbers:
    """left & right, or left | right. One side may decide a row, even if the other has a gap."""
    decisive = sign == "|"  # one true side decides "or", and one false side decides "and"
    decided: set[int] = set()
    for side in (left, right):
        truths = side.column.truths()
        decided.update(row for row in side.present() if truths[row] == decisive)
    truths = [decisive if row in decided else not decisive for row in range(len(left.column))]
    gaps = merged([left.gaps, right.gaps])
    return Numbers.of_truths(truths, {row: gaps[row] for row in gaps.keys() - decided})
