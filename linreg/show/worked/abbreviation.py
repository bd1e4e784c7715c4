"""Keep a worked solution short even when the names in it are long."""

import re
from collections.abc import Callable

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.math import Math, name

MOST_LINES = 930  # which leaves room for the title and the notes


def within_limit(blocks: list[Block], fit: Fit) -> list[Block]:
    """These blocks, with numbers in place of long names if that is what it takes."""
    result = blocks
    levels = (level for some in fit.levels.values() for level in some)
    names = dict.fromkeys([fit.response, *fit.names, *fit.predictors, *levels])
    for longest in (30, 12):
        long = [text for text in names if len(text) > longest]
        if long and str(Document(result)).count("\n") > MOST_LINES:
            result = _abbreviated(blocks, long)
    if fit.arithmetic == "fraction" and str(Document(result)).count("\n") > MOST_LINES:
        raise LinregError(
            "This model is too large to work through in exact fractions: they would fill many "
            "pages. Use fewer terms or shorter numbers, or the default decimal arithmetic."
        )
    return result


def _abbreviated(blocks: list[Block], names: list[str]) -> list[Block]:
    pattern = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    numbers: dict[str, str] = {}

    def short(text: str) -> str:
        return pattern.sub(lambda m: numbers.setdefault(m[0], f"#{len(numbers) + 1}"), text)

    renamed = [_renamed(block, short) for block in blocks]
    key = (
        f"{number} is {text if len(text) < 90 else f'{text[:42]}...{text[-42:]}'}"
        for text, number in numbers.items()
    )
    return [Paragraph("To save room, long names are written as numbers.", *key), *renamed]


def _renamed(block: Block, short: Callable[[str], str]) -> Block:
    def inside(node: Math) -> Math:
        if node.kind == "name":
            return name(short(node.parts[0]))
        return Math(node.kind, *(inside(p) if isinstance(p, Math) else p for p in node.parts))

    if isinstance(block, Paragraph):
        return Paragraph(*map(short, block.lines))
    if isinstance(block, Equation):
        return Equation(*map(inside, [block.left, *block.steps]))
    if isinstance(block, Grid):
        rows = ([short(label), *cells] for label, *cells in block.rows)
        return Grid(list(map(short, block.header)), rows, short(block.title))
    return block
