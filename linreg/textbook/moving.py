"""A figure with sliders. Every frame is drawn beforehand, and the script only chooses one.

Frames are numbered as itertools.product would list the sliders' positions: the last runs fastest.
"""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from linreg.render import svg
from linreg.render.axes import Frame
from linreg.render.chart import Chart
from linreg.render.drawing import BOLD, legend, marks_in
from linreg.render.markup import escape
from linreg.textbook.typesetting import inline

MOST_POINTS = 1000


class Slider(NamedTuple):
    label: str
    values: list[str]  # what each position means
    start: int  # the position that stands with no script


class Panel(NamedTuple):
    """One picture. `still` has its titles and what does not move. Frames need only their marks."""

    still: Chart
    frames: list[Chart]
    cumulative: bool = False  # whether a frame stays when later ones are shown


class Movie(NamedTuple):
    """A figure with sliders, and a frame for each combination of their positions."""

    watch: str  # one sentence on what to watch for
    sliders: list[Slider]
    readings: list[dict[str, str]]  # for each frame, the numbers shown below it, by name
    panels: Sequence[Panel] = ()
    tables: Sequence[str] = ()  # for each frame, HTML to show in place of a picture

    def html(self) -> str:
        """The figure as HTML: its pictures or tables, sliders, readings and caption."""
        # Number the first frame shown as digits make a number: with 10 positions each, 2, 3 is 23.
        start = 0
        for slider in self.sliders:
            start = start * len(slider.values) + slider.start
        pictures = "".join(_picture(panel, start) for panel in self.panels)
        tables = _frames("div", self.tables, start)
        sliders = "".join(map(_slider, self.sliders))
        readings = _frames("div", [_reading(reading) for reading in self.readings], start)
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


def _frames(tag: str, contents: Sequence[str], start: int, cumulative: bool = False) -> str:
    """HTML with an element for each frame. Only frame `start` is shown at first.

    If `cumulative`, so are those before it. SCRIPT finds a frame by its data-at or data-from.
    """
    when = "data-from" if cumulative else "data-at"
    elements = []
    for k, content in enumerate(contents):
        is_shown = k <= start if cumulative else k == start
        hidden = "" if is_shown else " hidden"
        elements.append(f'<{tag} {when}="{k}"{hidden}>{content}</{tag}>')
    return "\n".join(elements)


def _picture(panel: Panel, start: int) -> str:
    """A panel as SVG. Its axes are fitted around all the frames, so they never move."""
    still = panel.still
    everything = copy(still)
    everything.marks = [mark for chart in [still, *panel.frames] for mark in chart.marks]
    axes = Frame(everything)

    def drawn(chart: Chart) -> str:
        elements, _ = marks_in(axes, chart, MOST_POINTS)
        return "".join(elements)

    frames = _frames("g", [drawn(chart) for chart in panel.frames], start, panel.cumulative)
    # The legend's entries, with each text only once.
    keys = {text: mark for chart in [still, *panel.frames] for text, mark in chart.legend}
    parts = [
        svg.paragraph([still.title], axes.width, 13, BOLD),
        svg.Drawing(axes.width, axes.height + 4, [*axes.elements, drawn(still), frames]),
        legend(list(keys.items()), axes.width),
    ]
    return svg.whole(svg.stacked(parts), still.title)


def _slider(slider: Slider) -> str:
    """A slider as HTML. It is hidden until SCRIPT runs, since it does nothing without that."""
    label, value = escape(slider.label), escape(slider.values[slider.start])
    return (
        f'<label><span>{label}: <b aria-hidden="true">{value}</b></span>'
        f'<input type="range" min="0" max="{len(slider.values) - 1}" value="{slider.start}" '
        f'aria-valuetext="{value}" data-values="{escape("|".join(slider.values))}" '
        'autocomplete="off" hidden></label>'
    )


def _reading(reading: dict[str, str]) -> str:
    pairs = [f"{escape(name)}: <b>{escape(value)}</b>" for name, value in reading.items()]
    return " ".join(f"<span>{pair}</span>" for pair in pairs)


STYLE = """
.moving { box-sizing: border-box; max-width: 900px; margin: 1.5rem auto; padding: 0.75rem;
  border: 1px solid #ddd; border-radius: 8px; background: #fff; color: #222; color-scheme: light;
  font: 0.95rem/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums;
  min-width: 0; break-inside: avoid; }
.moving [hidden] { display: none !important; }
.moving .moving-panels { display: flex; flex-wrap: wrap; justify-content: center;
  align-items: flex-start; row-gap: 0.6rem; }
.moving svg { flex: 1 1 330px; width: 100%; min-width: 0; max-width: 560px; height: auto;
  overflow: visible; }
.moving .moving-sliders, .moving .moving-readings > div { display: flex; flex-wrap: wrap;
  justify-content: center; gap: 0.1rem 1.4rem; margin-top: 0.5rem; }
.moving label { flex: 1 1 240px; max-width: 520px; text-align: center; }
.moving input { display: block; width: 100%; height: 2rem; margin: 0; accent-color: #0072B2; }
.moving figcaption { margin: 0.6rem 0 0; padding-top: 0.6rem; border-top: 1px solid #eee;
  color: #444; font: inherit; text-align: left; }
.moving table { margin: 0 auto; border-collapse: collapse; font-size: 1.1rem; }
.moving th, .moving td { padding: 0.35rem 0.7rem; border: 0; text-align: right; }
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
document.addEventListener("DOMContentLoaded", () => {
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
      for (const part of figure.querySelectorAll("[data-at]"))
        part.toggleAttribute("hidden", Number(part.dataset.at) !== frame);
      for (const part of figure.querySelectorAll("[data-from]"))
        part.toggleAttribute("hidden", Number(part.dataset.from) > frame);
    };
    for (const slider of sliders) slider.hidden = false;
    figure.addEventListener("input", show);
  }
});
"""
