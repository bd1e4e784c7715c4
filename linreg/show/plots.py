"""Pictures of a fit, as SVG."""

from collections.abc import Callable, Sequence
from functools import cache

from linreg.errors import LinregError, quoted
from linreg.model.diagnostics import diagnostics
from linreg.model.fit import Fit, checked
from linreg.model.simulation import MAX_NUMBERS, Simulation, simulate
from linreg.progress import working
from linreg.render.chart import Chart
from linreg.render.figure import Figure
from linreg.show.pictures import residuals, surfaces, theory

DIAGNOSTICS = ["residuals", "qq", "scale-location", "leverage"]
R_NUMBERS = dict(zip("1235", DIAGNOSTICS, strict=True))
MOST_PANELS = 12  # of added-variable plots


@working("Drawing")
def plot(
    fit: Fit | Simulation,
    which: str | int | Sequence[str | int] = "diagnostics",
    *,
    about: str | None = None,
) -> Figure:
    """Draw one picture, or a list of them. `about` picks the coefficient or the x axis.

    diagnostics       residuals, qq, scale-location and leverage; R's numbers 1, 2, 3, 5 work too
    lines, plane      the data, with the fit through it
    added-variable    each coefficient as a slope of residuals on residuals
    triangle          SST = SSR + SSE
    contours          the bowl of SSE, and the descent's path
    simulation        simulated estimates under their densities; or pass a result of `simulate`
    t-test, f-test    the p-value as a tail area

    >>> from linreg import datasets, lm
    >>> plot(lm("y ~ x + z", datasets.tiny()), ["qq", "triangle"])
    <Figure: ['Normal Q-Q', 'SST = SSR + SSE']. Use .save('name.svg').>
    """
    if isinstance(fit, Simulation):
        return Figure(theory.sampling(fit, _chosen(fit.fit, about)))
    model = checked(fit)
    table = cache(lambda: diagnostics(model))
    kinds: dict[str, Callable[[], list[Chart]]] = {
        "diagnostics": lambda: [chart for kind in DIAGNOSTICS for chart in kinds[kind]()],
        "residuals": lambda: [residuals.residuals(table())],
        "qq": lambda: [residuals.qq(table())],
        "scale-location": lambda: [residuals.scale_location(table())],
        "leverage": lambda: [residuals.leverage(table())],
        "lines": lambda: [surfaces.lines(model, about)],
        "plane": lambda: [surfaces.plane(model, about)],
        "added-variable": lambda: _added_variables(model, about),
        "triangle": lambda: [theory.triangle(model)],
        "contours": lambda: [theory.contours(model, model.position(_chosen(model, about)))],
        "simulation": lambda: theory.sampling(_simulated(model), _chosen(model, about)),
        "t-test": lambda: [theory.t_test(model, _chosen(model, about))],
        "f-test": lambda: [theory.f_test(model)],
    }
    several = isinstance(which, list | tuple | range) and len(which) > 0
    wanted = [R_NUMBERS.get(str(k), str(k)) for k in (which if several else [which])]  # type: ignore[union-attr]
    for kind in wanted:
        if kind not in kinds:
            raise LinregError(f"There is no picture {quoted(kind)}. Choose {', '.join(kinds)}.")
    return Figure([chart for kind in dict.fromkeys(wanted) for chart in kinds[kind]()])


def _slopes(fit: Fit) -> list[str]:
    return [fit.names[k] for k in fit.solution.kept if fit.design.recipes[k]] or fit.names[:1]


def _chosen(fit: Fit, about: str | None) -> str:
    return _slopes(fit)[0] if about is None else fit.names[fit.position(about)]


def _added_variables(fit: Fit, about: str | None) -> list[Chart]:
    names = _slopes(fit) if about is None else [_chosen(fit, about)]
    charts = [residuals.added_variable(fit, name) for name in names[:MOST_PANELS]]
    if len(names) > MOST_PANELS:
        charts[-1].caption = f"{len(names) - MOST_PANELS} more are not drawn. Pick one with about."
    return charts


def _simulated(fit: Fit) -> Simulation:
    return simulate(fit, max(3, min(2000, MAX_NUMBERS // 10 // len(fit.sample.rows))))
