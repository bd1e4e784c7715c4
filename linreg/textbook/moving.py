"""A figure with sliders. Every frame is drawn beforehand, and the script only chooses one.

A movie lists its scenes as itertools.product would list the sliders' values: the last runs fastest.
"""

from copy import copy
from typing import NamedTuple

from linreg.render import svg
from linreg.render.axes import Frame
from linreg.render.chart import Chart
from linreg.render.drawing import BOLD, legend, marks_in
from linreg.render.markup import escape
from linreg.textbook.typesetting import inline

MOST_POINTS = 1000


class Scene(NamedTuple):
    """One frame of a movie."""

    setting: list[str]  # the value of each slider
    reading: dict[str, str]  # the numbers shown below the frame, by name
    charts: list[Chart]  # the marks that it adds to each picture
    table: str = ""  # HTML to show in place of pictures


class Movie(NamedTuple):
    """A figure with sliders, and a scene for each combination of their values."""

    watch: str  # one sentence on what to watch for
    sliders: dict[str, str]  # each one's label, and the value that stands with no script
    stills: list[Chart]  # for each picture, its titles and what does not move
    scenes: list[Scene]
    cumulative: bool = False  # whether a scene's marks stay when later ones are shown

    def html(self) -> str:
        """The figure as HTML: its pictures or tables, sliders, readings and caption."""
        settings = [scene.setting for scene in self.scenes]
        start = settings.index(list(self.sliders.values()))
        pictures, sliders = "", ""
        for j, still in enumerate(self.stills):
            charts = [scene.charts[j] for scene in self.scenes]
            pictures += _picture(still, charts, start, self.cumulative)
        for j, (label, value) in enumerate(self.sliders.items()):
            sliders += _slider(label, value, [setting[j] for setting in settings])
        tables = _frames("div", [scene.table for scene in self.scenes if scene.table], start)
        readings = _frames("div", [_reading(scene.reading) for scene in self.scenes], start)
        return (
            f'<figure class="moving"><div class="moving-panels">{pictures}{tables}</div>\n'
            f'<div class="moving-sliders">{sliders}</div>\n'
            f'<div class="moving-readings" aria-live="polite">{readings}</div>\n'
            f"<figcaption>{inline(self.watch, {})}</figcaption></figure>"
        )


def fixed(value: float, places: int = 2) -> str:
    """A number as text, with a fixed number of decimals. Zero has no sign.

    >>> fixed(1.5), fixed(-1e-16)
    ('1.50', '0.00')
    """
    # Adding 0.0 turns -0.0 into 0.0.
    return f"{round(value, places) + 0.0:.{places}f}"


def _frames(tag: str, contents: list[str], start: int, cumulative: bool = False) -> str:
    """HTML with an element for each frame. Only frame `start` is shown at first.

    If `cumulative`, so are those before it. SCRIPT shows an element from data-from to data-to.
    """
    elements = []
    for k, content in enumerate(contents):
        last = len(contents) - 1 if cumulative else k
        hidden = "" if k <= start <= last else " hidden"
        elements.append(f'<{tag} data-from="{k}" data-to="{last}"{hidden}>{content}</{tag}>')
    return "\n".join(elements)


def _picture(still: Chart, charts: list[Chart], start: int, cumulative: bool) -> str:
    """A picture as SVG, with a frame for each chart. Its axes hold them all, and so never move."""
    everything = copy(still)
    everything.marks = [mark for chart in [still, *charts] for mark in chart.marks]
    axes = Frame(everything)

    def drawn(chart: Chart) -> str:
        elements, _ = marks_in(axes, chart, MOST_POINTS)
        return "".join(elements)

    frames = _frames("g", [drawn(chart) for chart in charts], start, cumulative)
    # The legend's entries, with each text only once.
    keys = {text: mark for chart in [still, *charts] for text, mark in chart.legend}
    parts = [
        svg.paragraph([still.title], axes.width, 13, BOLD),
        svg.Drawing(axes.width, axes.height + 4, [*axes.elements, drawn(still), frames]),
        legend(list(keys.items()), axes.width),
    ]
    return svg.whole(svg.stacked(parts), still.title)


def _slider(label: str, value: str, in_scenes: list[str]) -> str:
    """A slider as HTML, set to `value`. It is hidden until SCRIPT runs, which it needs."""
    values = list(dict.fromkeys(in_scenes))  # each only once
    return (
        f'<label><span>{escape(label)}: <b aria-hidden="true">{escape(value)}</b></span>'
        f'<input type="range" min="0" max="{len(values) - 1}" value="{values.index(value)}" '
        f'aria-valuetext="{escape(value)}" data-values="{escape("|".join(values))}" '
        'autocomplete="off" hidden></label>'
    )


def _reading(reading: dict[str, str]) -> str:
    pairs = [f"{escape(name)}: <b>{escape(value)}</b>" for name, value in reading.items()]
    return " ".join(f"<span>{pair}</span>" for pair in pairs)


STYLE = """
.moving { max-width: 900px; margin: 1.5rem auto; padding: 0.75rem;
  border: 1px solid #ddd; border-radius: 8px; color: #222;
  font: 0.95rem/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; }
.moving [hidden] { display: none !important; }
.moving .moving-panels { display: flex; flex-wrap: wrap; justify-content: center;
  align-items: flex-start; row-gap: 0.6rem; }
.moving svg { flex: 1 1 330px; width: 100%; min-width: 0; max-width: 560px; overflow: visible; }
.moving .moving-sliders, .moving .moving-readings > div { display: flex; flex-wrap: wrap;
  justify-content: center; gap: 0.1rem 1.4rem; margin-top: 0.5rem; }
.moving label { flex: 1 1 240px; max-width: 520px; text-align: center; }
.moving input { display: block; width: 100%; height: 2rem; margin: 0; accent-color: #0072B2; }
.moving figcaption { margin-top: 0.6rem; padding-top: 0.6rem; border-top: 1px solid #eee;
  color: #444; }
.moving table { margin: 0 auto; border-collapse: collapse; font-size: 1.1rem; }
.moving th, .moving td { padding: 0.35rem 0.7rem; text-align: right; }
.moving td { width: 1.6em; }
.moving th { color: #555; font-size: 0.85rem; font-weight: normal; white-space: nowrap; }
.moving td:last-child { border-left: 1px solid #888; }
.moving .moving-changed { background: #fbe6d5; }
.moving .moving-pivot { outline: 2px solid #0072B2; outline-offset: -3px; font-weight: bold; }
@media (max-width: 480px) {
  .moving { padding: 0.5rem; font-size: 0.85rem; line-height: 1.35; }
  .moving svg:not(:only-of-type) { max-height: 212px; }
  .moving .moving-panels { row-gap: 0; }
  .moving .moving-readings > div { gap: 0 0.8rem; margin: 0; }
  .moving th, .moving td { padding-inline: 0.5rem; }
  .moving svg text { font-size: 13px; }
}
@media print { .moving input { display: none; } }
"""

SCRIPT = """
for (const figure of document.querySelectorAll("figure.moving")) {
  const sliders = figure.querySelectorAll("input");
  const show = () => {
    let frame = 0;
    for (const slider of sliders) {
      const values = slider.dataset.values.split("|");
      slider.setAttribute("aria-valuetext", values[slider.value]);
      slider.parentNode.querySelector("b").textContent = values[slider.value];
      frame = frame * values.length + Number(slider.value);
    }
    for (const part of figure.querySelectorAll("[data-from]"))
      part.toggleAttribute("hidden", frame < part.dataset.from || frame > part.dataset.to);
  };
  for (const slider of sliders) slider.hidden = false;
  figure.addEventListener("input", show);
}
"""
