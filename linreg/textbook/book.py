"""The book as one page: its contents, its chapters, and where to practise each."""

from string import ascii_uppercase

from linreg.practice.workbook.stages import STAGES, stage_of
from linreg.public import public
from linreg.saving import PathLike, extension, save_text
from linreg.textbook import figures, moving
from linreg.textbook.chapters import BookSection, Chapter, read_core
from linreg.textbook.typesetting import Links, equation, inline, listing, prose

TITLE = "Multiple regression, from the source"

# For each file of the core: its lesson in examples/, and its kind of exercise, if it has them.
PRACTICE = {
    "matrix": ("01_three_routes", "rows"),
    "elimination": ("01_three_routes", "sums"),
    "descent": ("01_three_routes", None),
    "sums": ("01_three_routes", "rows"),
    "two_predictors": ("05_breeding_value", "sums"),
    "normal_equations": ("01_three_routes", "rows"),
    "dummies": ("04_flowers", "lines"),
    "projection": ("03_brains", "anova"),
    "variation": ("02_hill_races", "anova"),
    "uncertainty": ("11_sampling", "predict"),
    "distributions": ("14_p_value", "test"),
    "hypothesis": ("04_flowers", "compare"),
    "partial": ("08_confounder", "dropped"),
    "influence": ("15_a_whole_analysis", "residuals"),
    "selection": ("07_milk_subsets", "compare"),
    "weights": ("17_broken_assumptions", "residuals"),
    "robust": ("17_broken_assumptions", "residuals"),
    "validation": ("15_a_whole_analysis", None),
    "tail_areas": ("14_p_value", None),
}

STYLE = """
* { box-sizing: border-box }
html { color: #1f2328; background: #fff; text-size-adjust: 100%; -webkit-text-size-adjust: 100% }
body { margin: 0; font: 17px/1.55 Charter, "Bitstream Charter", "Sitka Text", Cambria, serif }
main { max-width: 41rem; margin: 0 auto; padding: 0 1rem 4rem; overflow-wrap: break-word }
h1, h2, nav, .bar, .subject, .practice { font-family: system-ui, sans-serif }
h1 { font-size: 2em; line-height: 1.15; margin: 1.4em 0 .5em }
h2 { font-size: 1.6em; line-height: 1.2; margin: 2.6em 0 .2em }
h2 span, nav span { color: #687078; font-weight: normal }
h3 { font-size: .9em; margin: 0 0 .6em; grid-column: 1 / -1 }
[id] { scroll-margin-top: 3rem }
p, ol, ul, pre, table { margin: 0 0 .8em }
ol, ul { padding-left: 1.5em }
li p { margin-bottom: .4em }
a { color: #0b5cad; text-decoration-color: #0b5cad55; text-underline-offset: .15em }
sub, sup { font-size: .75em; line-height: 0 }
sup::before { content: "\\2060" } /* a power stays on the line of its base */
h3, pre, code, samp { font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
code { font-size: .85em }
pre { font-size: 12.5px; line-height: 1.55 }
.subject { color: #59626b; margin-bottom: 1.4em }
.start p, .start .code { max-width: 38rem }
.pair > * { min-width: 0 }
section.pair { border-top: 1px solid #e1e4e8; margin-top: 1.2em; padding-top: 1em }
.code, .example { padding: .7em .9em; white-space: pre-wrap; overflow-wrap: anywhere }
.code { background: #f5f6f8; border-radius: 6px }
.example { border-left: 3px solid #d5dae0; padding-block: .1em }
.line { display: block; padding-left: var(--indent); text-indent: calc(-1 * var(--indent)) }
.keyword { color: #9a2578 } .number { color: #9a4a00 } .string { color: #1a6b35 }
.comment, .prompt { color: #636c76 }
.aligned { overflow-x: auto; padding: .3em 0 .3em 1em }
.aligned span { display: inline-block }
.aligned sub { letter-spacing: .333ch } /* as wide as a full letter, so that columns stay true */
.display, .steps { margin-left: 1.2em }
td { padding: 0 .3em 0 0; vertical-align: baseline }
.steps td:first-child { text-align: right; white-space: nowrap }
.steps td:last-child { color: #59626b; font-size: .88em; padding-left: .8em }
.files td:first-child { width: 11.5em; white-space: nowrap }
.formulas { margin-bottom: .8em; padding: .3em .9em; background: #fdf9ee; border-radius: 6px }
.equation { display: flex; flex-wrap: wrap; align-items: baseline; gap: .3em 0; padding: .5em 0 }
.equation { overflow: auto hidden }
math { flex: none; font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "DejaVu Math TeX Gyre", math }
mfrac > * { math-depth: inherit; math-style: normal }
mfrac mfrac { margin-inline: .35em } /* so that the main bar is the longest */
.aligned, .equation { /* a shadow at the edge shows that there is more to scroll to */
  background: linear-gradient(var(--ground) 0 0) right / 1em 100% no-repeat local,
    linear-gradient(to left, #0004, #0000) right / .8em 100% no-repeat }
.aligned { --ground: #fff } .equation { --ground: #fdf9ee }
.mean { border-top: 1px solid; padding-top: .12em }
figure { margin: 1.5em 0 }
#opening figure { margin-left: 0; max-width: 38rem } /* in line with the text below it */
svg { max-width: 100%; height: auto }
.practice { margin-top: 1.5em; padding: .8em 1em .1em; background: #eef5fb; border-radius: 6px }
.practice { font-size: .85em; max-width: 46rem }
.practice code { display: inline-block }
nav { font-size: 14px; padding: 1rem; max-width: 41rem; margin: 0 auto }
nav a { display: block; padding: .15em 0; color: inherit; text-decoration: none }
nav a:hover { color: #0b5cad }
nav span { display: inline-block; width: 1.8em }
nav b { display: block; margin: .6em 0 .2em }
.bar { position: sticky; top: 0; z-index: 1; display: block; padding: .5em 1rem; font-size: 15px }
.bar { background: #fff; border-bottom: 1px solid #e1e4e8 }
@media screen and (max-width: 30rem) {
  pre { font-size: 11.5px }
  math, .steps, .files { font-size: .88em }
  .display, .steps { margin-left: .4em }
  .files td { display: block } .files td + td { margin: 0 0 .3em 1em }
}
@media screen and (min-width: 56rem) {
  body { padding-left: 13.5rem }
  nav { position: fixed; inset: 0 auto 0 0; width: 13.5rem; overflow-y: auto }
  nav { background: #fafbfc; border-right: 1px solid #e1e4e8 }
  .bar { display: none }
}
@media screen and (min-width: 75rem) {
  main { max-width: 88rem; padding-inline: 2rem }
  .pair { display: grid; grid-template-columns: minmax(0, 35rem) minmax(45%, 1fr); gap: 0 2rem }
  .pair .beside { position: sticky; top: 1rem; align-self: start }
}
@page { margin: 18mm }
@media print {
  body { font-size: 10.5pt }
  main, .start p, .start .code, #opening figure { max-width: none }
  main { padding: 0 }
  pre { font-size: 8pt }
  .bar { display: none }
  .aligned, .equation { background: none }
  main .moving svg { flex-basis: 45%; max-height: 75mm }
  article { break-before: page }
  h2 { margin-top: 0 }
  h2, h3, .subject { break-after: avoid }
  .practice { break-before: avoid }
  nav, section, pre, table, figure, .formulas, .practice { break-inside: avoid }
  a { color: inherit; text-decoration: none }
}
"""


class Book:
    """What `book` returns. Save it, and open the file in a browser."""

    def __init__(self) -> None:
        introduction, chapters = read_core()
        self._chapters, self._html = len(chapters), _page(introduction, chapters)

    def to_html(self) -> str:
        """One page, which loads nothing."""
        return self._html

    def save(self, path: PathLike) -> None:
        """Write the page to an .html file."""
        extension(path, (".html",))
        save_text(path, self._html)

    def __repr__(self) -> str:
        return (
            f'A book of {self._chapters} chapters. To read it, open what .save("book.html") writes.'
        )


@public("Making the book")
def book(path: PathLike | None = None) -> Book:
    """The mathematics as one web page, made from linreg/core/. Given a path, it is saved there too.

    >>> book()
    A book of ... chapters. To read it, open what .save("book.html") writes.
    """
    if path is not None:
        extension(path, (".html",))  # refuse before the work, and not after it
    result = Book()
    if path is not None:
        result.save(path)
    return result


def _page(introduction: str, chapters: list[Chapter]) -> str:
    links = {f"{chapter.file}.py": chapter.file for chapter in chapters}
    links |= {s.name: f"{chapter.file}.{s.name}" for chapter in chapters for s in chapter.sections}
    main = [chapter for chapter in chapters if not chapter.in_appendix]
    appendix = [chapter for chapter in chapters if chapter.in_appendix]
    labels = [*range(1, len(main) + 1), *ascii_uppercase]
    contents, articles = '<b>Contents</b><a href="#opening"><span></span> The model</a>', ""
    for label, chapter in zip(labels, main + appendix, strict=False):
        title = f"<span>{label}</span> {chapter.file.replace('_', ' ').capitalize()}"
        contents += "<b>Appendix</b>" if label == "A" else ""
        contents += f'<a href="#{chapter.file}">{title}</a>\n'
        articles += _chapter(chapter, title, links)
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{TITLE}</title>\n<style>{STYLE}{moving.STYLE}</style>\n</head>\n<body>\n"
        '<a class="bar" href="#contents">Contents</a>\n'
        f'<main>\n<header id="opening"><h1>{TITLE}</h1>\n'
        '<p class="subject">Each chapter is a file of linreg. Its formulas and figures are made '
        f"by the code that you see.</p>\n{_figure('opening')}"
        f'<div class="start">{prose(introduction, links)}</div></header>\n'
        f'<nav id="contents" aria-label="Contents">{contents}</nav>\n'
        f"{articles}</main>\n<script>{moving.SCRIPT}</script>\n</body>\n</html>"
    )


def _chapter(chapter: Chapter, title: str, links: Links) -> str:
    sections = "".join(_section(chapter.file, section, links) for section in chapter.sections)
    return (
        f'<article id="{chapter.file}"><h2>{title}</h2>\n'
        f'<p class="subject"><code>{chapter.file}.py</code>: {inline(chapter.subject, links)}</p>\n'
        f'<div class="start">{_side_by_side(chapter.text, [], chapter.code, links)}</div>\n'
        f"{sections}{_practice(chapter.file)}</article>\n"
    )


def _section(file: str, section: BookSection, links: Links) -> str:
    place = f"{file}.{section.name}"
    others = {name: to for name, to in links.items() if to != place}
    formulas = [equation(*sides) for sides in section.formulas]
    body = _side_by_side(section.text, formulas, section.code, others)
    html = f'<section class="pair" id="{place}"><h3>{section.name}</h3>\n{body}</section>\n'
    return html + _figure(place)


def _side_by_side(text: str, formulas: list[str], code: str, links: Links) -> str:
    beside = f'<div class="formulas">{"".join(formulas)}</div>' if formulas else ""
    beside += listing(code, links) if code else ""
    return f'<div>{prose(text, links)}</div><div class="beside">{beside}</div>'


def _figure(place: str) -> str:
    return figures.FIGURES[place]().html() if place in figures.FIGURES else ""


def _practice(file: str) -> str:
    stage, (lesson, kind) = stage_of(file), PRACTICE.get(file, (None, None))
    lines = ["<b>Workbook.</b> This file comes filled in."]
    if stage:
        lines = [
            f"<b>Workbook.</b> You begin this file in stage {stage}, "
            f"&ldquo;{STAGES[stage - 1].title}&rdquo;: <code>linreg workbook my_regression</code>"
        ]
    if lesson:
        lines.append(
            f"<b>Lesson {int(lesson[:2])},</b> in a clone of linreg: "
            f"<code>python examples/{lesson}.py</code>"
        )
    if kind:
        lines.append(f"<b>Exercise.</b> On paper: <code>linreg exercise --kind {kind}</code>")
    if lacking := [what for what, has in (("lesson", lesson), ("exercise", kind)) if not has]:
        lines.append(f"It has no {' or '.join(lacking)} of its own.")
    return '<footer class="practice"><p>' + "</p><p>".join(lines) + "</p></footer>\n"
