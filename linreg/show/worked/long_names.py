"""Keep a worked solution short, by writing its long names as numbers."""

import re
from collections.abc import Callable

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.math import Math, name

MOST_LINES = 930  # which leaves room for the title and the notes


def shorten_long_names(blocks: list[Block], fit: Fit) -> list[Block]:
    """These blocks, with numbers in place of long names if they would fill too many lines."""
    design, result = fit._design, blocks
    levels = [level for some in design.levels.values() for level in some]
    names = dict.fromkeys([fit.response, *fit.names, *design.predictors, *levels])  # no repeats
    for longest in (30, 12):  # replace the names of over 30 letters, and if need be of over 12
        long = [text for text in names if len(text) > longest]
        if long and _is_too_long(result):
            result = _abbreviated(blocks, long)
    if fit.arithmetic == "fraction" and _is_too_long(result):
        raise LinregError(
            "This model is too large to work through in exact fractions: they would fill many "
            "pages. Use fewer terms or shorter numbers, or the default decimal arithmetic."
        )
    return result


def _is_too_long(blocks: list[Block]) -> bool:
    return str(Document(blocks)).count("\n") > MOST_LINES


def _abbreviated(blocks: list[Block], names: list[str]) -> list[Block]:
    """The blocks with #1, #2 and so on in place of these names, after a key to them."""
    # Any of the names, as in "rainfall|rain". The longest come first, so that each matches whole.
    pattern = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))))
    numbers: dict[str, str] = {}

    def short(text: str) -> str:
        """The text with a number for each name. A name that is new gets the next number."""
        # m[0] is the name that was found. setdefault stores a number only for a new name.
        return pattern.sub(lambda m: numbers.setdefault(m[0], f"#{len(numbers) + 1}"), text)

    renamed = [_renamed(block, short) for block in blocks]
    key = (
        f"{number} is {text if len(text) < 90 else f'{text[:42]}...{text[-42:]}'}"
        for text, number in numbers.items()
    )
    return [Paragraph("To save room, long names are written as numbers.", *key), *renamed]


def _renamed(block: Block, short: Callable[[str], str]) -> Block:
    """A copy of the block, with `short` applied to the text in which names can stand."""

    def inside(node: Math) -> Math:
        """A copy of the formula, with `short` applied to each name in it."""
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
