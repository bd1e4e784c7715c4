"""The functions that a formula may call. FUNCTIONS, at the end, lists them all.

`this` is the call that is being worked out, such as scale(x), and `node` is its piece of the parsed
formula. `this.learn(f, x)` gives f(this, x) for the fitted rows, and keeps the result, such as
their mean, so that new rows are treated in the same way.

A gap is a row with no usable value. It is either missing, as NA is, or a fault, as log(-7) is. A
fault is kept as a message, which becomes an error only if the model uses that row.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial

from linreg.core import sums as core
from linreg.core.any_number import Vector
from linreg.core.matrix import Matrix
from linreg.core.polynomials import orthogonal_weights
from linreg.core.quantiles import median
from linreg.data.variables import (
    MISSING,
    Gaps,
    Labels,
    Numbers,
    Variable,
    faults_in,
    is_fault,
    merged,
)
from linreg.errors import quoted
from linreg.formula.calls import Call, EvaluatorProtocol
from linreg.formula.factors import cut, factor, relevel
from linreg.formula.parser import Node, dialect_error, residuals_advice
from linreg.precision import per_row
from linreg.precision.arithmetic import convert
from linreg.precision.column import Column
from linreg.precision.elimination import rank_of
from linreg.precision.sums import ONES, Sums

Evaluated = Variable | list[Numbers]  # poly gives several columns
MAX_DEGREE = 25
_REQUIRED = {"x", "test", "yes", "no", "ref", "breaks"}  # the parameters that have no default


def call(node: Node, evaluator: EvaluatorProtocol) -> Evaluated:
    """The value of a call, such as log(x), in each row."""
    this = Call(node, arguments_of(node), evaluator)
    function, _ = FUNCTIONS[node.text]
    return function(this)


def arguments_of(node: Node) -> dict[str, Node]:
    """The arguments of a call, by parameter: {"x": y, "base": 2} for log(y, base = 2).

    Keywords are matched first, and then the rest by position. Arguments that do not fit are
    refused.
    """
    if node.text == "c":
        raise node.error("c(...) is a list of values, not a column. Use it as in x %in% c(1, 2).")
    if node.text not in FUNCTIONS:
        known = ", ".join(sorted(["c", *FUNCTIONS], key=str.lower))
        raise dialect_error(node.source, node) or node.error(
            f"There is no function {quoted(node.text)}. The functions are {known}. "
            f"If this is a column's name, put it in `backticks`.{residuals_advice(node.text)}"
        )
    _, names = FUNCTIONS[node.text]
    given = {part.text: part.parts[0] for part in node.parts if part.kind == "keyword"}
    unnamed = [part for part in node.parts if part.kind != "keyword"]
    wrong_arguments = node.error(
        f"These arguments do not fit. Use {node.text}({', '.join(names)})."
    )
    if given.keys() - names:  # a keyword that the function does not have
        raise wrong_arguments
    if "..." in names:  # any number of columns, which we number from 0
        free = [str(k) for k in range(len(unnamed))]
    else:
        free = [name for name in names if name not in given and name != "na.rm"]
    given |= zip(free, unnamed, strict=False)
    required = _REQUIRED.intersection(names) or {"0"}  # pmax and pmin need their first column
    # An argument is lost if there are too many, or if a keyword is repeated.
    if len(given) < len(node.parts) or not required <= given.keys():
        raise wrong_arguments
    return given


def width_of(node: Node) -> int:
    """How many columns a variable will make, as far as its text alone can tell."""
    is_poly = (node.kind, node.text) == ("call", "poly")
    degree = arguments_of(node).get("degree") if is_poly else None
    return int(min(float(degree.text), MAX_DEGREE)) if degree and degree.kind == "number" else 1


def _as_is(this: Call) -> Variable:
    return this.evaluator.single(this.arguments["x"])


def _absolute(this: Call) -> Numbers:
    x = this.numbers("x")
    return Numbers(abs(x.column), x.gaps)


def _from_math(this: Call) -> Numbers:
    """log, exp, sqrt or one of their kin, which have the same names in Python's math module."""
    if "base" in this.arguments:
        return row_by_row(_logarithm, this.node, this.numbers("x"), this.numbers("base"))
    return row_by_row(getattr(math, this.node.text), this.node, this.numbers("x"))


def row_by_row(function: Callable[..., float], node: Node, *inputs: Numbers) -> Numbers:
    """The function's result in each row of the inputs. A row outside its domain is a fault.

    The function works on floats, and `node` is the call, for messages.
    """
    gaps, results = merged(x.gaps for x in inputs), []
    for row, values in enumerate(zip(*(x.column.floats() for x in inputs), strict=True)):
        try:
            results.append(0.0 if row in gaps else function(*values))
        except (ValueError, ArithmeticError) as error:
            results.append(0.0)
            problem = "too huge a number" if isinstance(error, OverflowError) else "not defined"
            gaps[row] = (
                f"{quoted(node)} is {problem} for the value {values[0]:.15g}. Correct it, choose "
                "another function, or leave the row out with a subset"
            )
    column = Column.of(results).marked_rounded()
    # The column remembers how it was made, so that the effect of rounding can be traced.
    recompute = partial(_apply_to_columns, function, node)
    return Numbers(column.made_by(recompute, [x.column for x in inputs]), gaps)


def _apply_to_columns(function: Callable[..., float], node: Node, *columns: Column) -> Column:
    """As row_by_row, but from and to bare Columns, which have no gaps."""
    return row_by_row(function, node, *(Numbers(column, {}) for column in columns)).column


def _logarithm(x: float, base: float) -> float:
    """The log of x to a base, exact at whole powers. Two logs divided would miss log(1000, 10)."""
    power = math.log10(x) if base == 10 else math.log2(x) / math.log2(base)
    whole = round(power)
    # No float is as much as 2 to the power 1100, so a larger power need not be checked.
    is_near = abs(whole) < 1100 and math.isclose(power, whole)
    return whole if is_near and Fraction(str(base)) ** whole == Fraction(str(x)) else power


def _is_missing(this: Call) -> Numbers:
    """R's is.na: true in each row that is missing. A fault stays a fault."""
    gaps = this.evaluator.single(this.arguments["x"]).gaps
    truths = [gaps.get(row) == MISSING for row in range(len(this.evaluator.table))]
    return Numbers.of_truths(truths, faults_in(gaps) | this.evaluator.omitted)


def _if_else(this: Call) -> Variable:
    """R's ifelse: in each row, `yes` if the test is true, or else `no`.

    Only the side that a row takes can leave it missing, so ifelse(x > 0, log(x), 0) works.
    """
    test, sides = this.numbers("test"), [this.arguments["yes"], this.arguments["no"]]
    yes, no = map(this.evaluator.single, sides)
    truths = test.column.truths()
    if isinstance(yes, Numbers) and isinstance(no, Numbers):
        gaps = _gaps_taken(truths, yes.gaps, no.gaps) | test.gaps
        return Numbers(test.column.choose(yes.column, no.column), gaps, yes.logical and no.logical)
    yes, no = map(this.evaluator.as_labels, sides, [yes, no])
    labels = [a if truth else b for truth, a, b in zip(truths, yes.labels, no.labels, strict=True)]
    gaps = _gaps_taken(truths, yes.gaps, no.gaps) | test.gaps
    return Labels(labels, gaps, declared=yes.declared or no.declared)


def _gaps_taken(truths: list[bool], yes: Gaps, no: Gaps) -> Gaps:
    """The gaps of `yes` in the true rows, and those of `no` in the false rows."""
    return {i: yes[i] for i in yes if truths[i]} | {i: no[i] for i in no if not truths[i]}


def _row_extreme(this: Call) -> Numbers:
    """In each row, the largest or the smallest of several values."""
    beats = operator.gt if this.node.text == "pmax" else operator.lt
    skip_missing = this.switch("na.rm", False)
    best, *others = (this.numbers(name) for name in this.arguments if name != "na.rm")
    for x in others:
        wins, gaps = x.column.compare(beats, best.column).truths(), merged([best.gaps, x.gaps])
        if skip_missing:  # where one side is missing, the other wins
            for row in list(gaps):
                if MISSING in (best.gaps.get(row), x.gaps.get(row)):
                    wins[row] = best.gaps.get(row) == MISSING
            gaps = _gaps_taken(wins, x.gaps, best.gaps) | faults_in(gaps)
        best = Numbers(Column.of_truths(wins).choose(x.column, best.column), gaps)
    return best


def _statistic(this: Call) -> Numbers:
    """A constant column of x's mean, median or sd. New rows get that of the fitted rows."""
    column = Column.constant(this.learn(_mean_median_or_sd), len(this.evaluator.table))
    return Numbers(column.marked_rounded() if this.node.text == "sd" else column, {})


def _mean_median_or_sd(this: Call) -> Fraction:
    x, node = this.numbers("x"), this.node
    if not this.switch("na.rm", True) and x.gaps.keys() - this.evaluator.omitted.keys():
        raise node.error("There are missing values, so this is missing too. Use na.rm = TRUE.")
    seen = _observed(this, x)
    if node.text == "median":  # only the middle two go to the core: fractions are slow to sort
        return Fraction(median(_middle_two(seen)))
    sums = _sums([x.column], seen)
    return sums.mean(0) if node.text == "mean" else _standard_deviation(sums, node)


def _standard_deviation(sums: Sums, node: Node, about_mean: bool = True) -> Fraction:
    """The standard deviation of a column: about its mean or, if not `about_mean`, about 0."""
    if sums.n == 1:
        raise node.error("A standard deviation needs two values or more. Add rows.")
    squares = sums.about_means(0, 0) if about_mean else sums.products[0][0]
    return Fraction(core.standard_deviation(convert(squares, "decimal"), sums.n))


def scale(this: Call) -> Numbers:
    """(x - mean) / sd. As in R, these come from every row that has an x."""
    x, center, divide = this.numbers("x"), this.switch("center", True), this.switch("scale", True)
    weights = this.learn(_scale_weights, x, center, divide) if center or divide else [0, 1]
    return Numbers(_weighted_sum(weights, x.column**0, x.column), x.gaps)  # x**0 is all ones


def _scale_weights(this: Call, x: Numbers, center: bool, divide: bool) -> Vector:
    """The a and b for which (x - mean) / sd is a + b x."""
    sums = _sums([x.column], _observed(this, x))
    sd = _standard_deviation(sums, this.node, about_mean=center) if divide else Fraction(1)
    if not sd:
        raise this.node.error("This column is constant, so it cannot be scaled. Leave it out.")
    return [-sums.mean(0) / sd if center else 0, 1 / sd]


def poly(this: Call) -> list[Numbers]:
    """The columns of poly(x, degree): plain powers if raw, or else orthogonal polynomials."""
    x, degree = this.numbers("x"), this.number("degree", 1)
    if degree % 1 or not 1 <= degree <= MAX_DEGREE:
        raise this.node.error(f"The degree must be a whole number from 1 to {MAX_DEGREE}.")
    if this.number("raw", 0):
        return [Numbers(x.column**k, x.gaps) for k in range(1, int(degree) + 1)]
    centre, weights = this.learn(_centre_and_weights, x, int(degree))
    powers = _powers(x, centre, int(degree))
    # The polynomial of degree k has a weight for each of the powers from 0 to k.
    return [Numbers(_weighted_sum(some, *powers[: len(some)]), x.gaps) for some in weights]


def _centre_and_weights(this: Call, x: Numbers, degree: int) -> tuple[Fraction, list[Vector]]:
    """The middle value of x, and the weights of the powers in each orthogonal polynomial."""
    seen = _observed(this, x)
    _, centre = _middle_two(seen)
    sums = _sums(_powers(x, centre, degree)[1:], seen).select([ONES, *range(degree)])
    if rank_of(sums) <= degree:
        raise this.node.error("The degree is too high for so few distinct values. Lower it.")
    XtX = [[convert(entry, "decimal") for entry in row] for row in sums.products]
    return centre, orthogonal_weights(Matrix(XtX))[1:]  # without the constant one


def _powers(x: Numbers, centre: Fraction, degree: int) -> list[Column]:
    """The powers of x - centre, from 0 to the degree.

    The powers of a year are nearly collinear, and those of "years from the middle" are not.
    """
    centred = x.column - Column.constant(centre, len(x.column))
    return [centred**k for k in range(degree + 1)]


def _observed(this: Call, x: Numbers) -> Numbers:
    """x without its totals rows. If no value is left, it is refused, with its first fault."""
    this.check_may_learn()
    seen = this.evaluator.observations(x, this.node)
    if not seen.present():
        problem = next(filter(is_fault, seen.gaps.values()), "Every value is missing")
        raise this.node.error(f"{problem}.")
    return seen


def _middle_two(x: Numbers) -> list[Fraction]:
    """The two middle values of x. If it has an odd number, they are the same one."""
    rows = x.in_order()
    return [x.column[rows[(len(rows) - 1) // 2]], x.column[rows[len(rows) // 2]]]


def _sums(columns: list[Column], x: Numbers) -> Sums:
    """The sums of products of these columns, over the rows in which x has a value."""
    present = x.present() if x.gaps else range(len(x.column))  # a whole range needs no copy
    return Sums.of(["x"] * len(columns), [column.take(present) for column in columns])


def _weighted_sum(weights: Vector, *columns: Column) -> Column:
    """In each row, the sum of the columns, each times its weight. The first column is all ones."""
    total = per_row.fitted(weights, columns).marked_rounded()
    # Record how it was made, for the aliasing test. A total far smaller than its constant term has
    # lost digits by cancelling, so that term is the size to compare it with.
    constant = Column.constant(Fraction(weights[0]), 1)
    return total.made_by(partial(_weighted_sum, weights), columns, parts=[constant])


# For each name, what works it out, and its parameters in order.
FUNCTIONS: dict[str, tuple[Callable[[Call], Evaluated], list[str]]] = {
    "I": (_as_is, ["x"]),
    "abs": (_absolute, ["x"]),
    **dict.fromkeys(["cos", "exp", "log10", "log1p", "log2", "sin", "sqrt"], (_from_math, ["x"])),
    "log": (_from_math, ["x", "base"]),
    "is.na": (_is_missing, ["x"]),
    "ifelse": (_if_else, ["test", "yes", "no"]),
    **dict.fromkeys(["pmax", "pmin"], (_row_extreme, ["...", "na.rm"])),
    **dict.fromkeys(["mean", "median", "sd"], (_statistic, ["x", "na.rm"])),
    "scale": (scale, ["x", "center", "scale"]),
    "poly": (poly, ["x", "degree", "raw"]),
    "factor": (factor, ["x", "levels", "labels"]),
    "as.factor": (factor, ["x"]),
    "relevel": (relevel, ["x", "ref"]),
    "cut": (cut, ["x", "breaks", "labels", "include.lowest", "right", "dig.lab"]),
}
