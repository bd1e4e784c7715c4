"""Each coefficient in plain words.

A coefficient is a difference in the fitted value: per unit of a number, or between a level and
the baseline. An interaction's is a difference of such differences. It is that only where every
other term that would also move is 0, and only if its variables can move while the rest stay put.

A column's recipe lists the parts that are multiplied to make it. A part is (variable, level), with
None for the level of a number. The intercept's recipe is empty.

A term is a tuple of variables: (x, z) is the interaction x:z. A factor's baseline is its first
level. Relatives are variables made from the same column, as x and I(x^2) are. An aliased column is
a combination of earlier ones, and is left out.
"""

import math
import re
from collections.abc import Iterable, Iterator

from linreg.data.variables import Numbers
from linreg.formula.coding import Part
from linreg.formula.design import Design
from linreg.formula.terms import Term
from linreg.model.fit import Fit
from linreg.model.notes import involved, stand_ins
from linreg.model.partial_regression import has_columns, relatives, sources
from linreg.model.predict import log_base
from linreg.render.blocks import Block, Paragraph
from linreg.render.numbers import rounded
from linreg.show.worked.equations import LISTED, as_text, defined, omitted
from linreg.show.worked.weights import weighted

NO_CAUSES = (
    "A fit compares rows, and cannot by itself show that changing a predictor would change the "
    "response. That takes random assignment, or knowledge of what the model leaves out."
)


def interpret_coefficients(fit: Fit, most: int = LISTED) -> Iterator[Block]:
    """Say what the first `most` coefficients mean. Those with the same words share a paragraph."""
    sharing: dict[str, list[str]] = {}
    for j in range(min(len(fit.names), most)):
        sharing.setdefault(_interpretation(fit, j), []).append(_name_and_value(fit, j))
    for words, values in sharing.items():
        yield Paragraph(f"{'; '.join(values)}. {'For each: ' if len(values) > 1 else ''}{words}")
    if fit._design.predictors:
        yield Paragraph(NO_CAUSES + omitted(len(fit.names), most, "coefficient"))


def meaning(fit: Fit, j: int) -> str:
    """Coefficient j's value, and what it means."""
    return f"{_name_and_value(fit, j)}. {_interpretation(fit, j)}"


def _name_and_value(fit: Fit, j: int) -> str:
    column, value = fit.names[j], fit.coefficients[fit.names[j]]
    return f"{column} = {as_text(value)}" if defined(value) else f"{column} has no estimate"


def _interpretation(fit: Fit, j: int) -> str:
    """What coefficient j means, or why it has no meaning by itself."""
    solution = fit._solution
    recipe, value = fit._design.recipes[j], fit.coefficients[fit.names[j]]
    if j in solution.aliased:
        if not involved(solution, j):
            return "Its column is 0 in every row, apart from any rounding."
        return "It is aliased with earlier columns."
    if not defined(value):
        return "No means were given."
    if twins := stand_ins(solution, j):  # aliased columns that could have been kept instead
        return (
            f"{fit.names[twins[0]]} is aliased with this column, and is left out. So this value "
            "includes its share, and would change if another column were left out instead."
        )
    # constant_weights has the columns that combine to make a column of 1s, as shares of a whole do.
    if j in solution.constant_weights and any(level is None for _, level in recipe):
        return (
            "This column helps to stand in for the intercept, so it cannot move while the rest "
            f"stay put. This is the fitted {fit.response} where it is 1 and the rest are 0."
        )
    for variable, _ in recipe:
        if others := relatives(fit, variable):
            return _part_of_a_curve(fit, j, variable, others)
    return _comparison(fit, j, float(value))


def _part_of_a_curve(fit: Fit, j: int, variable: str, others: list[str]) -> str:
    """The words for a variable that moves with `others`, as x does with I(x^2)."""
    b = float(fit._solution.b[j])
    source = _and_list(sorted(sources(fit._design.predictors[variable])))
    text = (
        f"A change in {source} can move both this column and {_and_list(others)}. So this is not "
        "an effect with the rest held fixed. Read them together, with predict or a plot."
    )
    family = {variable, *others}
    # Is none of the family in an interaction? Are the others all powers, I(x^2) to I(x^9)?
    alone = all(len(term) == 1 for term in fit._design.terms if family & {*term})
    powers = all(re.fullmatch(rf"I\({re.escape(source)}\^[2-9]\)", v) for v in family - {source})
    if alone and powers and variable == source:
        text += f" It is the slope of the curve where {source} is 0."
        text += _extrapolation_note(fit, [source])
    elif alone and family == {source, f"I({source}^2)"} and b:
        text += (
            f" The curve bends {'up' if b > 0 else 'down'}ward: its slope changes by "
            f"{rounded(2 * b)} for each unit of {source}."
        )
    return text


def _comparison(fit: Fit, j: int, b: float) -> str:
    """A sentence on which fitted values coefficient j compares, or which one it is. b is its value.

    For x in y ~ x * z: "Where z is 0, the fitted y is 2 higher for each extra unit of x."
    For the intercept of y ~ x: "Where x is 0, this is the fitted y."
    """
    design, y, mean = fit._design, fit.response, weighted(fit, "mean")
    recipe = design.recipes[j]
    term = tuple(variable for variable, _ in recipe)
    # The parts that are compared with 0 or a baseline. Any other part only says where, as g's does
    # in y ~ g:x, which has a slope for every level of g.
    moving = [(v, level) for v, level in recipe if _is_zero_at_baseline(design, term, v)]
    at_zero = _must_be_zero(fit, term, moving)
    if at_zero is None:  # another term always moves with this one
        if not recipe and all(_averages_zero(fit, k) for k in fit._solution.kept[1:]):
            zero = "average 0" if fit.weights is None else "have a weighted mean of 0"
            return f"The other columns each {zero}, so this is the {mean} of {y}."
        return "It has no simple meaning alone. Read the terms together, with predict."

    # The conditions under which the sentence holds, such as "g is b" and "z is 0".
    where = [f"{v} is {level}" for v, level in recipe if (v, level) not in moving]
    where += [f"{v} is {design.levels[v][0] if v in design.levels else 0}" for v in at_zero]
    if not moving and not where:
        return f"With nothing else in the model, this is the {mean} of {y}."

    # The sentence has up to three clauses: where, what else is held fixed, and the difference.
    clauses = [f"where {_and_list(where)}"] if where else []
    held = [v for v in design.predictors if v not in term and v not in at_zero]
    if moving and held and _can_differ(fit, j, held):
        clauses.append(f"among rows with the same {_and_list(held)}")
    elif moving and held:
        clauses.append(f"with {_and_list(held)} held fixed in the equation")
    clauses.append(_difference(fit, moving, b) if moving else f"this is the fitted {y}.")
    text = ", ".join(clauses) + _extrapolation_note(fit, at_zero)
    return text[0].upper() + text[1:]


def _must_be_zero(fit: Fit, term: Term, moving: list[Part]) -> list[str] | None:
    """The variables to set to 0, or to their baselines, so that no other term moves with this one.

    In y ~ x * z, the term x gives [z], since x:z moves with x unless z is 0. `moving` has the parts
    of the term that change. The result is None if there is no such setting.
    """
    design, variables = fit._design, []
    for other in design.terms:
        if other != term and all(v in other for v, _ in moving):
            free = [v for v in other if v not in term and _is_zero_at_baseline(design, other, v)]
            if not free or any(has_columns(fit, v) for v in free):
                return None
            variables += free
    return list(dict.fromkeys(variables))  # in order, without repeats


def _difference(fit: Fit, moving: list[Part], b: float) -> str:
    """Words such as "the fitted y is 2 higher for each extra unit of x.", or an interaction's."""
    y, levels = fit.response, fit._design.levels
    change = f"{rounded(abs(b))} {'lower' if b < 0 else 'higher'}"
    if len(moving) == 1:
        (part,) = moving
        return f"the fitted {y} is {change} {_step_words(fit, part)}.{_log_note(fit, part, b)}"
    if len(moving) == 2:
        first, last = moving
        if first[0] in levels and last[0] not in levels:  # a number goes before a factor
            first, last = last, first
        v, level = first
        what = f"slope of {y} on {v}"
        if v in levels:
            what = f"gap in {y}, {v} = {level} minus {levels[v][0]},"
    else:
        *rest, last = moving
        parts = [f"{v} = {level}" if v in levels else v for v, level in rest]
        what = f"interaction of {' and '.join(parts)}"
    return f"the {what} is {change} {_step_words(fit, last)}."


def _can_differ(fit: Fit, j: int, held: list[str]) -> bool:
    """Can column j differ between rows that agree in the held variables?

    A factor may be made from one of them, as hilo is from Climb. So for a dummy, we must see two
    such rows. A measurement is taken to be free, unless rows that agree always share it too.
    """
    if not fit._design.has_rows:
        return not any(variable in fit._design.levels for variable, _ in fit._design.recipes[j])
    fixed = [k for k, recipe in enumerate(fit._design.recipes) if all(v in held for v, _ in recipe)]
    others, own = [fit._sample.X[k].sort_keys() for k in fixed], fit._sample.X[j].sort_keys()
    # Count the distinct rows of the held columns. If column j adds more, it differs within one.
    settings = len(set(zip(*others, strict=True)))
    if settings == fit.n:  # no two rows agree
        return len(set(own)) > 2
    return len(set(zip(own, *others, strict=True))) > settings


def _extrapolation_note(fit: Fit, at_zero: Iterable[str]) -> str:
    """A warning if 0 is outside the range of any of these variables, or else ""."""
    far = [variable for variable in at_zero if _zero_is_outside(fit, variable)]
    return f" That is an extrapolation: 0 is outside the range of {_and_list(far)}." if far else ""


def _zero_is_outside(fit: Fit, variable: str) -> bool:
    """Is this a numeric column of the data whose range leaves out 0?

    An expression does not count: I(x^2) may never reach 0, though x runs past it.
    """
    is_column = fit._design.has_rows and fit._design.predictors[variable].kind == "name"
    x = fit._sample.values[variable] if is_column else None
    if not isinstance(x, Numbers):
        return False
    low, high = x.column.take(fit._sample.positions).extremes()
    return not low <= 0 <= high


def _averages_zero(fit: Fit, j: int) -> bool:
    """Is column j's mean 0, apart from rounding error?"""
    sums = fit._solution.sums
    # That is, the mean is less than 1e-20 of the column's root mean square.
    return sums.totals[j] ** 2 * 10**40 < sums.products[j][j] * sums.sum_of_ones


def _is_zero_at_baseline(design: Design, term: Term, variable: str) -> bool:
    """Are this term's columns all 0 when the variable is at 0, or at its baseline?

    For a number, they are. For a factor, they are unless the term has a dummy for the baseline,
    which would be in its first column.
    """
    first = design.recipes[design.terms[term][0]]
    return variable not in design.levels or (variable, design.levels[variable][0]) not in first


def _step_words(fit: Fit, part: Part) -> str:
    """The step that a coefficient is for, such as "for each extra unit of x"."""
    variable, level = part
    if variable in fit._design.levels:
        return f"for {variable} = {level} than for {fit._design.levels[variable][0]}"
    node = fit._design.predictors[variable]
    if node.kind == "call" and node.text == "scale" and len(node.parts) == 1:
        return f"for each extra standard deviation of {node.parts[0]}{_scale_note(fit, variable)}"
    return f"for each extra unit of {variable}"


def _scale_note(fit: Fit, scaled: str) -> str:
    """A note if `scale` took its standard deviation from other rows than the fit's, or else ""."""
    x = fit._sample.values[scaled] if fit._design.has_rows else None
    if not isinstance(x, Numbers):
        return ""
    evaluator = fit._sample.chosen_from.evaluator()
    unseen = evaluator.observations(x, fit._design.predictors[scaled]).gaps
    seen = len(x.column) - len(unseen)
    if seen == fit.n == len(set(fit._sample.positions)):
        return ""
    return f" (that of {seen:,} rows of the whole table, not of the {fit.n:,} that were fitted)"


def _log_note(fit: Fit, part: Part, b: float) -> str:
    """A sentence that gives b as a ratio or for a doubling, if y or x is a log, or else ""."""
    response, node = fit._design.formula.response, fit._design.predictors[part[0]]
    x_base, y_base = log_base(node), log_base(response)
    change = b * math.log(2, x_base) if x_base else b
    if y_base and abs(change * math.log(y_base)) < 700:  # e^700 is near the largest float
        step = f"doubling {node.parts[0]}" if x_base else "that"
        ratio = _ratio_words(y_base**change)
        centre = "geometric mean" if fit.robust else "median"  # the same, if errors are symmetric
        return f" For {response.parts[0]}, {step} multiplies the fitted {centre} by {ratio}."
    if x_base:
        return (
            f" Doubling {node.parts[0]} goes with a difference of {rounded(change)} in the "
            f"fitted {response}."
        )
    return ""


def _ratio_words(ratio: float) -> str:
    """A ratio, with enough digits to tell it from 1, and the same as a percentage.

    >>> _ratio_words(0.84612), _ratio_words(1.00234)
    ('0.846, which is 15% lower', '1.00234, which is 0.23% higher')
    """
    percent = 100 * (ratio - 1)
    # A ratio near 1 needs more digits, and so does a percentage that would round to 100.
    digits = 6 if abs(percent) < 10 else 3
    side = "lower" if percent < 0 else "higher"
    size = rounded(abs(percent), 6 if -100 < percent < -99 else 2)
    return f"{rounded(ratio, digits)}, which is {size}% {side}"


def _and_list(items: list[str], most: int = 6) -> str:
    """The items as "a, b and c", with a count for any past the first `most`."""
    if len(items) > most:
        return f"{', '.join(items[:most])} and so on for {len(items) - most} more"
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]
