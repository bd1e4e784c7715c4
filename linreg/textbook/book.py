"""The book as one page: its contents, its chapters, and where to practise each."""

import re
from itertools import count, groupby
from string import ascii_uppercase

from linreg.practice.workbook.stages import STAGES, stages_of
from linreg.public import public
from linreg.render.markup import escape
from linreg.saving import PathLike, extension, save_text
from linreg.textbook import figures, moving, typesetting
from linreg.textbook.chapters import BookSection, Chapter, read_core
from linreg.textbook.typesetting import Links, equation, listing, prose

TITLE = "Multiple regression, from the source"

# The lessons in examples/ and the kinds of exercise, each under a chapter that makes it possible.
LESSONS = {
    "two_predictors": ["05_breeding_value"],
    "uncertainty": ["09_collinearity"],
    "distributions": ["14_p_value"],
    "dummies": ["08_confounder"],
    "covariance": ["01_three_routes", "11_sampling", "16_fixed_and_random"],
    "hypothesis": ["04_flowers", "06_formulas"],
    "influence": ["02_hill_races"],
    "selection": ["07_milk_subsets", "10_noise"],
    "projection": ["03_brains"],
    "robust": ["17_broken_assumptions"],
    "validation": ["15_a_whole_analysis"],
    "any_number": ["12_floats", "13_scoreboard"],
}
EXERCISES = {
    "partial": ["coefficient"],
    "variation": ["rows", "sums", "dropped"],
    "distributions": ["anova", "compare"],
    "dummies": ["lines"],
    "residuals": ["residuals"],
    "covariance": ["test", "predict"],
}

HOW_TO_PRACTISE = """<footer class="practice" id="practice">
<p><b>How to practise.</b> Most chapters end with commands. Run them all in the top folder of
a clone of linreg's repository. On Windows, type py for python3.</p>
<p>The <b>workbook</b> is this code with the functions left blank, for you to write. Make it once,
with <kbd>python3 -m linreg workbook my_regression</kbd>. An <b>exercise</b> is a problem for pencil
and paper: add <kbd>--solutions</kbd> to see it worked. A <b>lesson</b> is a program to run, read
and change.</p>
<p>If you installed linreg with pip, you have the workbook and the exercises. Run their commands in
any one folder. The lessons are only in the repository, in its examples folder.</p></footer>"""

STYLE = """
* { box-sizing: border-box }
html { color: #1f2328; background: #fff; text-size-adjust: 100%; -webkit-text-size-adjust: 100% }
body { margin: 0; font: 17px/1.55 Charter, "Bitstream Charter", "Sitka Text", Cambria, serif }
main { max-width: 41rem; margin: 0 auto; padding: 0 1rem 4rem; overflow-wrap: break-word }
h1, h2, nav, .bar, .subject, .practice, .part, .review h3, summary, .stills {
  font-family: system-ui, sans-serif }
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
.pair h3, pre, code, samp, kbd {
  font-family: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
code, kbd { font-size: .85em }
pre { font-size: 12.5px; padding: .7em .9em; white-space: pre-wrap; overflow-wrap: normal }
pre { overflow-x: auto }
.subject { color: #59626b; margin-bottom: 1.4em; max-width: 38rem }
.start p, .start .code { max-width: 38rem }
section.pair { border-top: 1px solid #e1e4e8; margin-top: 1.2em; padding-top: 1em }
.code { background: #f5f6f8; border-radius: 6px }
.example { border-left: 3px solid #d5dae0; padding-block: .1em }
.line { display: block; padding-left: var(--indent); text-indent: calc(-1 * var(--indent)) }
.keyword { color: #9a2578 } .number { color: #9a4a00 } .string { color: #1a6b35 }
.rarrow { white-space: nowrap }
.comment, .prompt { color: #636c76 }
.comment { display: inline-block; text-indent: 0 } /* so that it wraps as a whole */
.formulas { font-size: .92em }
.formulas { margin-bottom: .8em; padding: .3em .9em; background: #fdf9ee; border-radius: 6px }
.stills { display: flex; flex-wrap: wrap; gap: 1em 1.2em; margin: 1.5em 0; font-size: .85em }
.stills figure { flex: 1 1 18rem; max-width: 26.5rem; margin: 0; color: #444 }
.stills svg { display: block; width: 100%; margin-bottom: .5em }
.part { margin: 4em 0 -3em; color: #0b5cad; font-weight: bold }
.review { max-width: 38rem; margin-top: 1.5em; padding-top: 1em; border-top: 2px solid #1f2328 }
.review h3 { font-size: 1.1em; margin-top: .6em }
details { margin: 0 0 1.2em; padding-left: .9em; border-left: 3px solid #0b5cad55 }
summary { color: #0b5cad; font-size: .85em; cursor: pointer; padding: .3em 0 }
svg { max-width: 100%; height: auto }
.practice { margin-top: 1.5em; padding: .8em 1em .1em; background: #eef5fb; border-radius: 6px }
.practice { font-size: .85em; max-width: 46rem }
kbd { display: inline-block }
nav { font-size: 14px; line-height: 1.3; padding: 1rem; max-width: 41rem; margin: 0 auto }
nav a { display: flex; padding: .15em 0; color: inherit; text-decoration: none }
nav a:hover { color: #0b5cad }
nav a[aria-current] { color: #0b5cad; background: #e3eefa; box-shadow: -1rem 0 #e3eefa }
nav span { flex: none; width: 1.8em }
nav b { display: block; margin: .9em 0 .2em }
.bar { position: sticky; top: 0; z-index: 1; display: block; padding: .5em 1rem; font-size: 15px }
.bar { background: #fff; border-bottom: 1px solid #e1e4e8 }
@media print, (min-width: 56rem) { .bar { display: none } }
@media screen and (min-width: 56rem) {
  body { padding-left: 13.5rem }
  nav { position: fixed; inset: 0 auto 0 0; width: 13.5rem; overflow-y: auto }
  nav { background: #fafbfc; border-right: 1px solid #e1e4e8 }
}
@media screen and (min-width: 75rem) {
  main { max-width: 88rem; padding-inline: 2rem }
  .pair { display: grid; grid-template-columns: minmax(0, 35rem) minmax(49%, 1fr); gap: 0 2rem }
  .pair .beside { position: sticky; top: 1rem; align-self: start }
}
@page { margin: 18mm }
@media print {
  body { font-size: 10.5pt }
  main, .start p, .start .code, .review { max-width: none }
  main { padding: 0 }
  pre { font-size: 8pt; overflow: visible }
  main .moving svg { flex-basis: 45%; max-height: 75mm }
  article { break-before: page }
  h2 { margin-top: 0 }
  .part { margin: 0 }
  .stills figure { flex: 0 1 48% }
  nav a[aria-current] { color: inherit; background: none; box-shadow: none }
  details::details-content { content-visibility: visible }
  details, .practice { break-before: avoid }
  summary { list-style: none }
  h2, h3, .subject, .part, summary { break-after: avoid }
  section.pair, details, pre, table, figure, .formulas, .practice { break-inside: avoid }
  a { color: inherit; text-decoration: none }
}
"""

SCRIPT = """
const entries = [...document.querySelectorAll("nav a")];
const markChapter = () => {
  const top = (entry) => document.querySelector(entry.hash).getBoundingClientRect().top;
  const current = entries.findLast((entry) => top(entry) < innerHeight / 3) ?? entries[0];
  if (current.hasAttribute("aria-current")) return;
  document.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "location");
  const nav = current.parentNode;
  nav.scrollTop = current.offsetTop - nav.clientHeight / 2;
};
addEventListener("scroll", markChapter);
addEventListener("load", markChapter);
addEventListener("beforeprint", () => {
  const closed = document.querySelectorAll("details:not([open])");
  const toggle = () => closed.forEach((answer) => answer.toggleAttribute("open"));
  toggle();
  addEventListener("afterprint", toggle, { once: true });
});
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
    del links["review"]  # every chapter has its own
    numbers, letters = count(1), iter(ascii_uppercase)
    contents, articles = '<a href="#opening"><span></span> The question</a>', ""
    for part, members in groupby(chapters, key=lambda chapter: chapter.part):
        contents += f"<b>{escape(part)}</b>"
        heading = f'<p class="part">{escape(part)}</p>'
        for chapter in members:
            label = next(letters) if part == "Appendix" else next(numbers)
            title = f"<span>{label}</span> {escape(chapter.title)}"
            contents += f'<a href="#{chapter.file}">{title}</a>\n'
            articles += _chapter(chapter, f"{heading}<h2>{title}</h2>", links)
            heading = ""
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{TITLE}</title>\n<style>{STYLE}{typesetting.STYLE}{moving.STYLE}</style>\n"
        "</head>\n<body>\n"
        '<a class="bar" href="#contents">Contents</a>\n'
        f'<main>\n<header id="opening"><h1>{TITLE}</h1>\n'
        '<p class="subject">Each chapter is a file of linreg. Its formulas and figures are made '
        "by the code that you see. In a formula, &Sigma; stands for <code>sum</code>, and a bar "
        "over a letter for its mean.</p>\n"
        f'<div class="start">{_opening(introduction, links)}</div>{HOW_TO_PRACTISE}</header>\n'
        f'<nav id="contents" aria-label="Contents">{contents}</nav>\n'
        f"{articles}</main>\n<script>{SCRIPT}{moving.SCRIPT}</script>\n</body>\n</html>"
    )


def _opening(introduction: str, links: Links) -> str:
    """The introduction, with its figure after the first paragraph that speaks of a plane."""
    end = introduction.index("\n\n", introduction.index("plane"))
    return prose(introduction[:end], links) + _figure("opening") + prose(introduction[end:], links)


def _chapter(chapter: Chapter, heading: str, links: Links) -> str:
    sections = ""
    for section in chapter.sections:
        set_out = _review if section.name == "review" else _section
        sections += set_out(chapter.file, section, links)
    return (
        f'<article id="{chapter.file}">{heading}\n'
        f'<p class="subject"><code>{chapter.file}.py</code></p>\n'
        f'<div class="start">{_side_by_side(chapter.text, [], chapter.code, links)}</div>\n'
        f"{_figure(chapter.file)}{sections}{_practice(chapter.file)}</article>\n"
    )


def _review(file: str, section: BookSection, links: Links) -> str:
    """A chapter's closing part. Each answer is under its question, hidden until it is asked for."""
    _, _, text = section.text.partition("\n")
    summary, *pieces = re.split(r"^(Question \d+|Answer \d+)\. ", text, flags=re.MULTILINE)
    races, _, remember = summary.partition("\nRemember:")
    html = f"<h3>Back to the races</h3>{prose(races, links)}{_figure(f'{file}.review')}"
    html += f"<h3>Remember</h3>{prose(remember, links)}<h3>Try it</h3>"
    texts = dict(zip(pieces[::2], pieces[1::2], strict=True))
    for number in range(1, len(texts) // 2 + 1):
        question, answer = f"Question {number}", f"Answer {number}"
        html += prose(f"{question}. {texts[question]}", links)
        html += f"<details><summary>{answer}</summary>{prose(texts[answer], links)}</details>\n"
    return f'<section class="review" id="{file}.review">{html}</section>\n'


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
    """What the reader can now do, with the command for each. Some chapters have nothing."""
    lines = []
    for kind in EXERCISES.get(file, []):
        lines.append(f"<b>Exercise.</b> <kbd>python3 -m linreg exercise --kind {kind}</kbd>")
    for lesson in LESSONS.get(file, []):
        lines.append(f"<b>Lesson {int(lesson[:2])}.</b> <kbd>python3 examples/{lesson}.py</kbd>")
    for stage in stages_of(file):
        lines.append(
            f"<b>Workbook, stage {stage}.</b> {STAGES[stage - 1].title}. "
            f"<kbd>python3 my_regression/check.py stage_{stage}</kbd>"
        )
    if not lines:
        return ""
    lines.append('<a href="#practice">How to run these</a>')
    return '<footer class="practice"><p>' + "</p><p>".join(lines) + "</p></footer>\n"
