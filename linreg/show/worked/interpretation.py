"""Each coefficient in plain words.

A coefficient is a difference in the fitted value: per unit of a number, or between a level and
the baseline. An interaction's is a difference of such differences. It is that only where every
other term that would also move is 0, and only if its variables can move while the rest stay put.
"""

import math
import re
from collections.abc import Iterable, Iterator

from linreg.data.variables import Numbers
from linreg.formula.coding import Part
from linreg.model.fit import Fit
from linreg.model.notes import involved, stand_ins
from linreg.model.partial_regression import has_columns, sources
from linreg.model.partial_regression import relatives as relatives
from linreg.model.predict import log_base
from linreg.render.blocks import Block, Paragraph
from linreg.render.numbers import rounded
from linreg.show.worked.equations import LISTED, defined, more, spoken
from linreg.show.worked.unequal import weighted

NO_CAUSES = (
    "A fit compares rows, and cannot by itself show that changing a predictor would change the "
    "response. That takes random assignment, or knowledge of what the model leaves out."
)


def the_meanings(fit: Fit, most: int = LISTED) -> Iterator[Block]:
    """Coefficients that have the same words share one paragraph."""
    sharing: dict[str, list[str]] = {}
    for j in range(min(len(fit.names), most)):
        sharing.setdefault(_words(fit, j), []).append(_value(fit, j))
    for words, values in sharing.items():
        yield Paragraph(f"{'; '.join(values)}. {'For each: ' if len(values) > 1 else ''}{words}")
    if fit._design.predictors:
        yield Paragraph(NO_CAUSES + more(len(fit.names), most, "coefficient"))


def meaning(fit: Fit, j: int) -> str:
    return f"{_value(fit, j)}. {_words(fit, j)}"


def _value(fit: Fit, j: int) -> str:
    column, value = fit.names[j], fit.coefficients[fit.names[j]]
    return f"{column} = {spoken(value)}" if defined(value) else f"{column} has no estimate"


def _words(fit: Fit, j: int) -> str:
    recipe = fit._design.recipes[j]
    value = fit.coefficients[fit.names[j]]
    if j in fit._solution.aliased:
        if not involved(fit._solution, j):
            return "Its column is 0 in every row, apart from any rounding."
        return "It is aliased with earlier columns."
    if not defined(value):
        return "No means were given."
    if twins := stand_ins(fit._solution, j):
        return (
            f"{fit.names[twins[0]]} is aliased with this column, and is left out. So this value "
            "includes its share, and would change if another column were left out instead."
        )
    if j in fit._solution.constant_weights and any(level is None for _, level in recipe):
        return (
            "This column helps to stand in for the intercept, so it cannot move while the rest "
            f"stay put. This is the fitted {fit.response} where it is 1 and the rest are 0."
        )
    for variable, _ in recipe:
        if others := relatives(fit, variable):
            return _part_of_a_curve(fit, j, variable, others)
    return _comparison(fit, j, float(value))


def _part_of_a_curve(fit: Fit, j: int, variable: str, others: list[str]) -> str:
    b = float(fit._solution.b[j])
    source = _some(sorted(sources(fit._design.predictors[variable])))
    text = (
        f"A change in {source} can move both this column and {_some(others)}. So this is not an "
        "effect with the rest held fixed. Read them together, with predict or a plot."
    )
    family = {variable, *others}
    alone = all(len(term) == 1 for term in fit._design.terms if family & {*term})
    powers = all(re.fullmatch(rf"I\({re.escape(source)}\^[2-9]\)", v) for v in family - {source})
    if alone and powers and variable == source:
        text += f" It is the slope of the curve where {source} is 0.{_if_outside(fit, [source])}"
    elif alone and family == {source, f"I({source}^2)"} and b:
        text += (
            f" The curve bends {'up' if b > 0 else 'down'}ward: its slope changes by "
            f"{rounded(2 * b)} for each unit of {source}."
        )
    return text


def _comparison(fit: Fit, j: int, b: float) -> str:
    recipe = fit._design.recipes[j]
    y, term = fit.response, tuple(variable for variable, _ in recipe)
    mean = weighted(fit, "mean")
    moving = [part for part in recipe if _vanishes(fit, term, part[0])]
    where = [f"{v} is {level}" for v, level in recipe if (v, level) not in moving]

    # Other terms that hold all of the moving variables must be made to vanish.
    pinned: dict[str, None] = {}
    for other in fit._design.terms:
        if other != term and {v for v, _ in moving} <= {*other}:
            free = [v for v in other if v not in term and _vanishes(fit, other, v)]
            if not free or any(has_columns(fit, v) for v in free):
                if not recipe and all(_averages_zero(fit, k) for k in fit._solution.kept[1:]):
                    zero = "average 0" if fit.weights is None else "have a weighted mean of 0"
                    return f"The other columns each {zero}, so this is the {mean} of {y}."
                return "It has no simple meaning alone. Read the terms together, with predict."
            pinned |= dict.fromkeys(free)
    where += [
        f"{v} is {fit._design.levels[v][0] if v in fit._design.levels else 0}" for v in pinned
    ]
    setting = f"Where {_some(where)}, " if where else ""
    if not moving:
        if not where:
            return f"With nothing else in the model, this is the {mean} of {y}."
        return f"{setting}this is the fitted {y}.{_if_outside(fit, pinned)}"

    held = [v for v in fit._design.predictors if v not in term and v not in pinned]
    if held and _can_differ(fit, j, held):
        setting += f"{'among' if setting else 'Among'} rows with the same {_some(held)}, "
    elif held:
        setting += f"{'with' if setting else 'With'} {_some(held)} held fixed in the equation, "
    change = f"{rounded(abs(b))} {'lower' if b < 0 else 'higher'}"
    if len(moving) == 1:
        text = f"the fitted {y} is {change} {_step(fit, moving[0])}.{_log_notes(fit, moving[0], b)}"
    elif len(moving) == 2:
        first, second = sorted(moving, key=lambda part: part[0] in fit._design.levels)
        what = f"slope of {y} on {first[0]}"
        if first[0] in fit._design.levels:
            what = f"gap in {y}, {first[0]} = {first[1]} minus {fit._design.levels[first[0]][0]},"
        text = f"the {what} is {change} {_step(fit, second)}."
    else:
        inner = " and ".join(
            f"{v} = {level}" if v in fit._design.levels else v for v, level in moving[:-1]
        )
        text = f"the interaction of {inner} is {change} {_step(fit, moving[-1])}."
    text += _if_outside(fit, pinned)
    return setting + text if setting else text[0].upper() + text[1:]


def _can_differ(fit: Fit, j: int, held: list[str]) -> bool:
    """Can column j differ between rows that agree in the held variables?

    A factor may be made from one of them, as hilo is from Climb. So for a dummy, we must see two
    such rows. A measurement is taken to be free, unless rows that agree always share it too.
    """
    if not fit._design.has_rows:
        return not any(variable in fit._design.levels for variable, _ in fit._design.recipes[j])
    fixed = [k for k, recipe in enumerate(fit._design.recipes) if all(v in held for v, _ in recipe)]
    others, own = [fit._sample.X[k].sort_keys() for k in fixed], fit._sample.X[j].sort_keys()
    settings = len(set(zip(*others, strict=True)))
    if settings == fit.n:  # no two rows agree
        return len(set(own)) > 2
    return len(set(zip(own, *others, strict=True))) > settings


def _if_outside(fit: Fit, at_zero: Iterable[str]) -> str:
    far = [variable for variable in at_zero if _zero_is_outside(fit, variable)]
    return f" That is an extrapolation: 0 is outside the range of {_some(far)}." if far else ""


def _zero_is_outside(fit: Fit, variable: str) -> bool:
    """Only for a column of the data: I(x^2) may never reach 0, though x runs past it."""
    is_column = fit._design.has_rows and fit._design.predictors[variable].kind == "name"
    x = fit._sample.values[variable] if is_column else None
    if not isinstance(x, Numbers):
        return False
    low, high = x.column.take(fit._sample.positions).extremes()
    return not low <= 0 <= high


def _averages_zero(fit: Fit, j: int) -> bool:
    return (
        fit._solution.sums.totals[j] ** 2 * 10**40
        < fit._solution.sums.products[j][j] * fit._solution.sums.sum_of_ones
    )


def _vanishes(fit: Fit, term: tuple[str, ...], variable: str) -> bool:
    """Are this term's columns all 0 when the variable is at 0, or at its baseline?"""
    if variable not in fit._design.levels:
        return True
    return (variable, fit._design.levels[variable][0]) not in fit._design.recipes[
        fit._design.terms[term][0]
    ]


def _step(fit: Fit, part: Part) -> str:
    variable, level = part
    if variable in fit._design.levels:
        return f"for {variable} = {level} than for {fit._design.levels[variable][0]}"
    node = fit._design.predictors[variable]
    if node.kind == "call" and node.text == "scale" and len(node.parts) == 1:
        return f"for each extra standard deviation of {node.parts[0]}{_whose(fit, variable)}"
    return f"for each extra unit of {variable}"


def _whose(fit: Fit, scaled: str) -> str:
    """Words for the rows that gave `scale` its standard deviation, if the fit has other rows."""
    x = fit._sample.values[scaled] if fit._design.has_rows else None
    if not isinstance(x, Numbers):
        return ""
    unseen = (
        fit._sample.chosen_from.evaluator().observations(x, fit._design.predictors[scaled]).gaps
    )
    seen = len(x.column) - len(unseen)
    if seen == fit.n == len(set(fit._sample.positions)):
        return ""
    return f" (that of {seen:,} rows of the whole table, not of the {fit.n:,} that were fitted)"


def _log_notes(fit: Fit, part: Part, b: float) -> str:
    """Logs turn differences into ratios."""
    response, node = fit._design.formula.response, fit._design.predictors[part[0]]
    x_base, y_base = log_base(node), log_base(response)
    change = b * math.log(2, x_base) if x_base else b
    if y_base and abs(change * math.log(y_base)) < 700:
        step = f"doubling {node.parts[0]}" if x_base else "that"
        ratio = _ratio(y_base**change)
        centre = "geometric mean" if fit.robust else "median"  # the same, if errors are symmetric
        return f" For {response.parts[0]}, {step} multiplies the fitted {centre} by {ratio}."
    if x_base:
        return (
            f" Doubling {node.parts[0]} goes with a difference of {rounded(change)} in the "
            f"fitted {response}."
        )
    return ""


def _ratio(ratio: float) -> str:
    """With enough digits to tell it from 1.

    >>> _ratio(0.84612), _ratio(1.00234)
    ('0.846, which is 15% lower', '1.00234, which is 0.23% higher')
    """
    percent = 100 * (ratio - 1)
    digits = 6 if abs(percent) < 10 else 3
    side = "lower" if percent < 0 else "higher"
    size = rounded(abs(percent), 6 if -100 < percent < -99 else 2)
    return f"{rounded(ratio, digits)}, which is {size}% {side}"


def _some(items: list[str], most: int = 6) -> str:
    if len(items) > most:
        return f"{', '.join(items[:most])} and so on for {len(items) - most} more"
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
