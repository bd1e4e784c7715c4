"""Pages to hand in: a fit's report, your own choice of parts, or a first look at a table."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from numbers import Real

from linreg.core.matrix import Matrix
from linreg.data.table import Table
from linreg.errors import LinregError
from linreg.formula.rows import choose_rows, complete_rows
from linreg.model.anova import anova, drop1
from linreg.model.fit import Fit, checked
from linreg.public import public
from linreg.render.blocks import Block, Grid, Heading, Paragraph
from linreg.render.document import Document, Printable
from linreg.render.figure import Figure
from linreg.render.numbers import in_full, rounded
from linreg.show.summary import summary
from linreg.show.table_summary import table_summary
from linreg.tables.cor import cor

MOST_PAIRED, MOST_HISTOGRAMS = 8, 12  # columns, in a first look


@public("Writing the report")
def report(fit: Fit) -> Document:
    """The summary with its notes, the ANOVA, the diagnostic plots and the worked solution.

    >>> from linreg import datasets, lm
    >>> report(lm("y ~ x + z", datasets.tiny())).to_html().count("<svg")
    4
    """
    from linreg.show.explain import worked_solution
    from linreg.show.plot import plot

    title = f"Regression of {checked(fit).formula}"
    blocks: list[Block] = [Heading(title, level=1), Heading("Summary"), *summary(fit).blocks]
    if fit.robust:
        blocks += [Heading("Each term after the others"), *drop1(fit).blocks()]
    elif fit._solution.sums.allow_tests:
        blocks += [Heading("Analysis of variance"), *anova(fit).blocks()]
    if fit._design.has_rows and fit.sigma > 0:
        blocks += [Heading("Diagnostic plots"), plot(fit).picture("Four views of the residuals")]
    return Document([*blocks, Heading("Worked solution", level=1), *worked_solution(fit)], title)


@public()
def document(title: str, *parts: object) -> Document:
    """One titled document, to print or to save as .html, .md or .txt.

    A part is text, a Heading, Code, a table, a Matrix, a fit or another result, a dict of numbers,
    a document or a figure. Text keeps its indentation, and a blank line starts a new paragraph.

    >>> from linreg import Heading, datasets, lm
    >>> fit = lm("y ~ x + z", datasets.tiny())
    >>> print(document("Homework 3", Heading("Question 1"), "We find:", fit.coefficients))
    Homework 3
    ==========
    <BLANKLINE>
    Question 1
    ----------
    <BLANKLINE>
    We find:
    <BLANKLINE>
                 value
    (Intercept)      1
    x                2
    z                3
    """
    if not (isinstance(title, str) and title.strip()):
        raise LinregError("A document starts with its title, as in document('Homework 3', fit).")
    blocks: list[Block] = [Heading(title, level=1)]
    for position, part in enumerate(parts, start=1):
        blocks += _blocks(part, position)
    return Document(blocks, title, abridge=True)


def _blocks(part: object, position: int) -> list[Block]:
    """One part of a document as blocks. `position` is for the message if it is refused."""
    if isinstance(part, str):
        return _paragraphs(part)
    if isinstance(part, Block):
        return [part]
    if isinstance(part, Printable):
        return part._blocks()
    if isinstance(part, Document):
        return _below_the_title(part.blocks)
    if isinstance(part, Figure):
        return [part.picture()]
    if isinstance(part, Matrix):
        return [_matrix_grid(part)]
    if isinstance(part, Mapping) and all(isinstance(v, Real | Decimal) for v in part.values()):
        return [Grid(["", "value"], ([str(name), rounded(value)] for name, value in part.items()))]
    raise LinregError(
        f"Part {position} after the title is a {type(part).__name__}, which a document cannot "
        "hold. Put a number in text or in a dict, as in {'R-squared': 0.9}. Make columns or a "
        "data frame into Table(data). Pass a list of parts as *parts."
    )


def _paragraphs(text: str) -> list[Block]:
    """The text, split into paragraphs at its blank lines."""
    paragraphs: list[Block] = []
    for passage in re.split(r"\n\s*\n", text):  # two line ends, with only spaces between
        lines = [line.expandtabs(4).rstrip(" ") for line in passage.splitlines() if line.strip()]
        if lines:
            paragraphs.append(Paragraph(*lines))
    return paragraphs


def _below_the_title(blocks: list[Block]) -> list[Block]:
    """The blocks, with every heading one level down if they have a title of their own."""
    if not any(isinstance(block, Heading) and block.level == 1 for block in blocks):
        return blocks
    return [
        Heading(block.text, min(block.level + 1, 6)) if isinstance(block, Heading) else block
        for block in blocks
    ]


def _matrix_grid(matrix: Matrix) -> Grid:
    """A matrix as a table. As in R, row 1 is labelled [1,] and column 1 is labelled [,1]."""
    header = ["", *(f"[,{j}]" for j in range(1, len(matrix.rows[0]) + 1))]
    rows = ([f"[{i},]", *map(in_full, row)] for i, row in enumerate(matrix.rows, start=1))
    return Grid(header, rows)


@public("Summarising")
def first_look(
    table: Table, subset: str | None, omit: Sequence[str] | None, has_pictures: bool
) -> Document:
    """The command line's page on a table: its summary, correlations and perhaps pictures."""
    table = _chosen_rows(table.snapshot(), subset, omit)
    numeric = [name for name in table if table.holds_numbers(name) and table.is_clean(name)]
    parts: list[object] = [table_summary(table)]
    if len(numeric) > 1:
        parts.append(_part_or_reason(cor, table, numeric))
    if has_pictures:
        from linreg.show.data_plots import hist, pairs

        parts.append(Heading("Pictures"))
        if len(numeric) > 1:
            parts.append(_part_or_reason(pairs, table, numeric[:MOST_PAIRED]))
        drawn = [name for name in table if table.is_clean(name) and not table.names_rows(name)]
        parts += [_part_or_reason(hist, table, name) for name in drawn[:MOST_HISTOGRAMS]]
        if len(numeric) > MOST_PAIRED or len(drawn) > MOST_HISTOGRAMS:
            parts.append("Only the first columns are drawn. For others, use pairs and hist.")
    page = document("A first look at the data", *parts)
    return Document(page.blocks, page.title)  # unabridged: a command cannot ask for the rest


def _chosen_rows(table: Table, subset: str | None, omit: Sequence[str] | None) -> Table:
    """The table's rows that are in the subset and are not omitted."""
    if subset is None and omit is None:
        return table
    rows = choose_rows(table, subset, omit)
    # Leave out the rows where the subset is undecided, as x > 0 is where x is missing.
    chosen = table.take(complete_rows(table, rows.positions, [rows.undecided]))
    chosen.notes = rows.notes
    return chosen.snapshot()


def _part_or_reason(make: Callable[..., object], *arguments: object) -> object:
    """make(*arguments), or a sentence on why it failed, so that the other parts are still shown."""
    try:
        return make(*arguments)
    except LinregError as error:
        return f"Not shown: {error}"
