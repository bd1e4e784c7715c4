"""plot: pictures of a fit, or of the data, as SVG."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from linreg.errors import LinregError, listing, quoted
from linreg.model.fit import Fit
from linreg.model.simulate import MAX_NUMBERS, Simulation, simulate
from linreg.public import public
from linreg.render.chart import Chart
from linreg.render.figure import Figure
from linreg.show.data_plots import against_each, one_table
from linreg.show.pictures import added_variables, residuals, several_fits, theory
from linreg.show.pictures.lines import lines
from linreg.show.pictures.plane import plane
from linreg.show.pictures.residuals import diagnostic_by_row

# Each picture of a fit: the function that draws it, and the options that it takes after the fit.
PICTURES: dict[str, tuple[Callable[..., Chart | list[Chart]], list[str]]] = {
    "residuals": (residuals.residuals, ["about"]),
    "qq": (residuals.qq, []),
    "scale-location": (residuals.scale_location, ["about"]),
    "cooks": (lambda fit: diagnostic_by_row(fit, "Cook's distance", "cooks_distance"), []),
    "leverage": (residuals.leverage, []),
    "studentized": (lambda fit: diagnostic_by_row(fit, "Studentized residuals", "studentized"), []),
    "hat-values": (residuals.hat_values, []),
    "dffits": (lambda fit: diagnostic_by_row(fit, "DFFITS", "dffits"), []),
    "dfbetas": (residuals.dfbetas_panels, ["about"]),
    "lines": (lines, ["about", "by", "interval", "level"]),
    "plane": (plane, ["about"]),
    "added-variable": (added_variables.added_variables, ["about"]),
    "partial-residual": (added_variables.partial_residual_plots, ["about"]),
    "triangle": (theory.triangle, []),
    "contours": (theory.contours, ["about"]),
    "simulation": (lambda fit, about: theory.sampling(_simulated(fit), about), ["about"]),
    "t-test": (theory.t_test, ["about"]),
    "f-test": (theory.f_test, []),
}
OTHER_NAMES = {
    "diagnostics": ["residuals", "qq", "scale-location", "leverage"],
    "1": ["residuals"],
    "2": ["qq"],
    "3": ["scale-location"],
    "4": ["cooks"],
    "5": ["leverage"],
}
_BY = "To colour the groups of a column, write by=."
_HABITS = {"main": "Write title=.", "col": _BY, "hue": _BY}


@public("Drawing", _HABITS)
def plot(
    fit: Fit | Sequence[Fit] | Simulation | str,
    which: Any = None,
    by: str | None = None,
    *,
    about: str | None = None,
    interval: str | Sequence[str] | None = None,
    level: float | None = None,
    title: str | None = None,
    table: Any = None,
    data: Any = None,
) -> Figure:
    """Draw the data, as plot("y ~ x", table), or a fit, as plot(fit, which).

    With a formula, a number on the right gives a scatter plot and a factor gives a box plot. `by`
    colours the groups of another column. The table can also be given as `table=` or `data=`.

    With a fit, `which` is one picture or a list of them:

    diagnostics         the default: residuals, qq, scale-location and leverage
    1, 2, 3, 4, 5       as in R: residuals, qq, scale-location, cooks and leverage
    cooks, studentized, hat-values      each row's Cook's distance, residual or leverage
    dffits, dfbetas     how far each row moves its fitted value, or each coefficient
    lines, plane        the data, with the fit through it
    added-variable      each coefficient as a slope of residuals on residuals
    partial-residual    each predictor's fitted effect, with the residuals added to it
    triangle            SST = SSR + SSE
    contours            the bowl of SSE, and the descent's path
    simulation          simulated estimates under their densities; or pass a result of `simulate`
    t-test, f-test      the p-value as a tail area

    `about` picks the coefficient or the x axis. Residuals can be drawn against any column of the
    table. `interval` adds bands to lines: "confidence", "prediction" or a list of both, at a
    `level` of 0.95 unless you give another.

    lines draws a line for each level of a factor or a 0/1 column, and at a few values of the
    numeric column `by`. Its `about` may be an expression of one column, such as "log(x)". In
    lines and plane, a column that the model uses only as its log, root or reciprocal is drawn so.
    A list of fits with the same response gives all their lines on one scatter plot.

    >>> from linreg import datasets, lm
    >>> plot("y ~ x", datasets.tiny())
    <Figure: ['y against x']. Use .save('name.svg').>
    >>> plot(lm("y ~ x + z", datasets.tiny()), ["qq", "triangle"])
    <Figure: ['Normal Q-Q', 'SST = SSR + SSE']. Use .save('name.svg').>
    """
    for_a_fit = {"about": about, "interval": interval, "level": level}
    if isinstance(fit, str):
        if unused := _options_given(for_a_fit):
            raise LinregError(
                f"{unused[0]} is for a picture of a fit. Leave it out, or plot lm(formula, table)."
            )
        return Figure(against_each(fit, one_table([which, table, data]), by), title)

    fits = _as_fits(fit)
    if unused := _options_given({"table": table, "data": data}):
        raise LinregError(
            f"{unused[0]} is for a picture of the data, as in plot('y ~ x', table). "
            "Leave it out. To choose a fit's x axis or coefficient, use about=."
        )
    about, by = _spelled(fits[0], "about", about), _spelled(fits[0], "by", by)
    for_a_fit |= {"about": about, "by": by}

    if isinstance(fit, list | tuple):
        if which is not None and _picture_names(which) != ["lines"]:
            raise LinregError("A list of fits has one picture, 'lines'. For others, give one fit.")
        chart = several_fits.lines(fits, about, by, interval, level)
        return Figure(_with_notes([chart], fits[0], about), title)
    if isinstance(fit, Simulation):
        if which is not None and _picture_names(which) != ["simulation"]:
            raise LinregError("A simulation has one picture. Leave which out, or plot its .fit.")
        _check_used(_options_given(for_a_fit), ["simulation"])
        return Figure(theory.sampling(fit, about), title)
    kinds = _picture_names("diagnostics" if which is None else which)
    _check_used(_options_given(for_a_fit), kinds)
    charts = []
    for kind in kinds:
        draw, options = PICTURES[kind]
        drawn = draw(fit, **{name: for_a_fit[name] for name in options})
        charts += drawn if isinstance(drawn, list) else [drawn]
    return Figure(_with_notes(charts, fits[0], about), title)


def _with_notes(charts: list[Chart], fit: Fit, about: str | None) -> list[Chart]:
    """The charts, with any notes from working out `about` added to the last one's caption.

    Such a note says, for example, that the expression left out a totals row.
    """
    if about is not None and fit._design.has_rows:
        evaluator = fit._sample.chosen_from.evaluator()
        # Working `about` out fills evaluator.notes. That can fail for a coefficient's name.
        with suppress(LinregError):
            evaluator.value(evaluator.expression(about))
        charts[-1].note(" ".join(evaluator.notes))
    return charts


def _as_fits(given: object) -> list[Fit]:
    """plot's first argument as a list of fits. Anything else is refused."""
    if isinstance(given, Simulation):
        return [given.fit]
    fits: list[Any] = list(given) if isinstance(given, list | tuple) and given else [given]
    for fit in fits:
        if not isinstance(fit, Fit):
            raise LinregError(
                f"plot starts with a fit, a list of fits or a formula, not a {type(fit).__name__}. "
                "Use plot(lm('y ~ x', table)), plot('y ~ x', table) or pairs(table)."
            )
    return fits


def _spelled(fit: Fit, option: str, name: object) -> str | None:
    """The name that was given for an option, as the fit spells it."""
    if not (name is None or isinstance(name, str)):
        raise LinregError(f"{option} is {quoted(name)}. Give one name, as in {option}='x'.")
    return None if name is None else fit._design.spelling(name)


def _options_given(options: Mapping[str, object]) -> list[str]:
    return [name for name, value in options.items() if value is not None]


def _picture_names(which: Any) -> list[str]:
    """The keys of PICTURES that `which` stands for, each once."""
    wanted = which if isinstance(which, list | tuple | range) and which else [which]
    kinds = []
    for name in map(str, wanted):
        if name not in PICTURES and name not in OTHER_NAMES:
            choices = ", ".join(["diagnostics", *PICTURES])
            raise LinregError(f"There is no picture {quoted(name)}. Choose {choices}.")
        kinds += OTHER_NAMES.get(name, [name])
    return list(dict.fromkeys(kinds))  # in order, without repeats


def _check_used(options: list[str], kinds: list[str]) -> None:
    """Refuse an option that none of these pictures uses."""
    for option in options:
        users = [kind for kind, (_, takes) in PICTURES.items() if option in takes]
        if set(users).isdisjoint(kinds):
            raise LinregError(
                f"{option} has no meaning for {listing(kinds)}. Leave it out, or choose a picture "
                f"that uses it: {', '.join(users)}."
            )


def _simulated(fit: Fit) -> Simulation:
    """A simulation of the fit with 2,000 draws, or fewer if that would take long."""
    affordable = MAX_NUMBERS // 10 // len(fit._sample.positions)  # a tenth of simulate's limit
    return simulate(fit, max(3, min(2000, affordable)))
