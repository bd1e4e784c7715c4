"""Fits side by side, and whether two of them can be compared by F or by AIC."""

import math

from linreg.data.table import Table
from linreg.errors import LinregError, listing, quoted
from linreg.model.fit import Fit, can_fit, checked, search_note
from linreg.precision.elimination import rank_of
from linreg.precision.sums import Sums
from linreg.public import public


@public()
def compare(fit: Fit, *others: Fit) -> Table:
    """Each fit's coefficients and standard errors, and figures such as R-squared and AIC.

    >>> from linreg import datasets, lm
    >>> table = compare(lm("y ~ x", datasets.tiny()), lm("y ~ x + z", datasets.tiny()))
    >>> table.columns, table.row("x")["Estimate 1"], table.row("x")["Estimate 2"]
    (['Estimate 1', 'Std. Error 1', 'Estimate 2', 'Std. Error 2'], 4.4, 2.0)
    """
    fits = list(map(checked, [fit, *others]))
    # Every coefficient's name once, in the order in which they first appear.
    names = list(dict.fromkeys(name for each in fits for name in each.names))
    figures = {"n": "n", "sigma": "sigma", "R-squared": "r_squared"}
    figures["adjusted R-squared"] = "adjusted_r_squared"
    notes = [f"Model {k}: {_described(each)}" for k, each in enumerate(fits, start=1)]
    if any(other_data(fit, other) for other in others):
        notes.append("AIC and BIC are not shown, since the fits differ in their response or rows.")
    else:
        figures |= {"AIC": "aic", "BIC": "bic"}
    notes += _different_baselines(fits) + search_note(*fits)

    columns = {}
    for k, each in enumerate(fits, start=1):
        b, se = each.coefficients, each.standard_errors
        estimates = [float(b.get(name, math.nan)) for name in names]
        errors = [float(se.get(name, math.nan)) for name in names]
        below = [each.n if key == "n" else float(getattr(each, key)) for key in figures.values()]
        columns[f"Estimate {k}"] = estimates + below
        columns[f"Std. Error {k}"] = errors + [math.nan] * len(figures)
    # A coefficient that is named like one of the figures, such as n, gets backticks.
    labels = [f"`{name}`" if name in figures else name for name in names]
    table = Table(columns, [*labels, *figures], title="Fits side by side", notes=notes)
    table.undefined = ""
    return table


def _described(fit: Fit) -> str:
    """The fit's formula, with whatever else is needed to read its figures."""
    parts = [fit.formula]
    if fit._design.has_rows:
        rows = fit._sample.chosen_from
        parts += [f"with the subset {rows.subset}"] if rows.subset else []
        parts += [f"omitting {listing(rows.omitted.values(), most=5)}"] if rows.omitted else []
    if fit.weights is not None:
        parts.append(f"with the weights {fit.weights}, on which its sigma and R-squared depend")
    if fit.robust:
        parts.append(f"with {fit.robust} standard errors")
    if not fit._solution.centred:
        parts.append("whose R-squared is uncentred")
    parts += [f"in which {fit.names[k]} is aliased" for k in list(fit._solution.aliased)[:3]]
    return ", ".join(parts) + "."


def _different_baselines(fits: list[Fit]) -> list[str]:
    """A note for each factor whose baseline is not the same in all the fits that have it."""
    baselines: dict[str, dict[int, str]] = {}
    for k, fit in enumerate(fits, start=1):
        own = fit._design.baselines()
        for factor in fit._design.levels if fit._design.has_rows else []:
            baselines.setdefault(factor, {})[k] = quoted(own[factor]) if factor in own else "none"
    notes = []
    for factor, by_model in baselines.items():
        if len(set(by_model.values())) > 1:
            each = ", ".join(f"{level} in model {k}" for k, level in by_model.items())
            notes.append(
                f"The baseline of {factor} differs: it is {each}. So one name may not stand for "
                "the same thing in each model."
            )
    return notes


def other_data(first: Fit, second: Fit) -> str | None:
    """The end of a message on how two fits differ in their rows or response, or None if not."""
    a, b = first._design, second._design
    if a.sample and b.sample:
        same_rows = first.n == second.n
        if len(a.sample.table) == len(b.sample.table):  # positions in one table can be compared
            same_rows = list(a.sample.positions) == list(b.sample.positions)
        y_a, y_b = a.sample.y, b.sample.y
        same_response = same_rows and y_a.equals(y_b)
        if not same_response and sorted(y_a.floats()) == sorted(y_b.floats()):
            return (
                "have the same values of the response, but in another order. Fit both to one "
                "table, sorted in one way."
            )
    elif a.sample or b.sample:
        return "are not both from rows, or both from sums. Fit both to the same data."
    else:
        # Both are from sums. `places` says which of the given columns a fit uses, with y last.
        same_rows, same_response = _are_same(a.given, b.given), a.places[-1] == b.places[-1]
    if not same_response and (same_rows or first.response != second.response):
        return "have different responses. Fit both to the same one."
    if not (same_rows and same_response):
        return (
            f"were fitted to different rows ({first.n} and {second.n} of them). "
            "Remove the rows with missing values first, and use one subset for both."
        )
    return None


def check_nested(small: Fit, large: Fit) -> None:
    """Refuse two fits that have no F test. The larger must fit all that the smaller can."""
    both = f"{quoted(small.formula)} and {quoted(large.formula)}"
    if small.arithmetic != large.arithmetic:
        raise LinregError(f"{both} use different arithmetic. Fit them with the same.")
    if problem := other_data(small, large):
        raise LinregError(f"{both} {problem}")
    if _weights(small) != _weights(large):
        raise LinregError(
            f"{both} have different weights, so their sums of squares cannot be compared. Fit "
            "both with the same, or use compare."
        )
    if not _is_within(small, large):
        raise LinregError(
            f"{both} are not nested: the first is not a special case of the second, so no F test "
            "applies. Compare their aic instead."
        )


def _are_same(a: Sums, b: Sums) -> bool:
    """Have the two the same n, totals and sums of products?"""
    return (a.n, a.totals, a.products) == (b.n, b.totals, b.products)


def _weights(fit: Fit) -> list[float]:
    """The fit's weights, or [] if it has none. To have 1 for every row is to have none."""
    weights = [] if fit._w is None else fit._w.floats()
    return [] if set(weights) == {1} else weights


def _is_within(small: Fit, large: Fit) -> bool:
    """Is each column of the small fit a combination of the large one's?"""
    if not small._design.has_rows:
        a, b = small._design, large._design
        return rank_of(a.given.select(b.places[:-1] + a.places[:-1])) <= large.rank
    # A column that the large fit has under the same name needs no check.
    known = dict(zip(large.names, large._sample.X, strict=True))
    pairs = zip(small.names, small._sample.X, strict=True)
    new = [column for name, column in pairs if not (name in known and known[name].equals(column))]
    return not new or can_fit(large, new)
