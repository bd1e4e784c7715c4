"""Finish a worked solution: define each word before its first use, and shorten long names."""

import re
from collections.abc import Callable

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.math import Math, name

# Words that many parts use, so that any of them may be the first. Each definition stands alone, and
# goes just before the word's first use. A word that one part introduces is defined in that part.
DEFINITIONS = {
    r"[Ff]itted": "The fitted value is what the equation gives for a row.",
    r"[Rr]esiduals?": "A residual is a row's observed value minus what the equation gives.",
    r"SSE|RSS": "SSE is the sum of the squared residuals, each an observed minus a fitted value.",
    r"SST": "SST is the total variation of the response, before any predictor is used.",
    r"SSR": "SSR is the variation that the predictors account for.",
    r"degrees? of freedom|df|Df": (
        "Degrees of freedom (df) count the independent pieces of information in a sum of squares."
    ),
    r"sigma": "sigma is the standard deviation of the errors: the scatter about the true equation.",
    r"MSE": "MSE, the mean square error, estimates the variance of the errors.",
    r"MSR": "MSR is SSR per degree of freedom.",
    r"MST": "MST is SST per degree of freedom.",
    r"X'X|X'y|y'y": (
        "With X for the model's columns and y for the response, X'X, X'y and y'y hold their "
        "products, pair by pair, summed over the rows."
    ),
    r"pivots?": (
        "In elimination, a row's entry on the diagonal is its pivot, and its last entry is its "
        "right side."
    ),
    r"[Aa]liased": "A column is aliased if it is a combination of earlier ones.",
    r"dummy|dummies": "A dummy is a column with 1 in the rows of one group, or level, and else 0.",
    r"[Ii]nteractions?": (
        "An interaction is a product of columns. It lets the effect of one depend on another."
    ),
    r"standard errors?|se": (
        "A standard error (se) is the estimated standard deviation of an estimate, over repeats "
        "of the study."
    ),
    r"p-values?": (
        "A p-value is the chance of a result at least as extreme as ours, if what is tested is "
        "really 0 and the model's assumptions hold."
    ),
}
MOST_LINES = 930  # which leaves room for the title and the notes


def with_definitions(blocks: list[Block], own: dict[str, str] | None = None) -> list[Block]:
    """A fit's `own` definitions come first, and replace the usual ones of the same words."""
    waiting, result = dict(own or {}), list[Block]()
    for word, definition in DEFINITIONS.items():
        waiting.setdefault(word, definition)
    for block in blocks:
        sentences = " ".join(_take_definitions(_words(block), waiting))
        if sentences and isinstance(block, Paragraph):
            result.append(Paragraph(sentences, *block.lines))
        elif sentences:
            result += [Paragraph(sentences), block]
        else:
            result.append(block)
    return result


def _take_definitions(text: str, waiting: dict[str, str]) -> list[str]:
    """The definitions that this text needs. They stop waiting."""
    needed = [word for word in waiting if re.search(rf"\b(?:{word})\b", text)]
    return [waiting.pop(word) for word in needed]


def _words(block: Block) -> str:
    if isinstance(block, Paragraph):
        return " ".join(block.lines)
    if isinstance(block, Grid):
        return block.title
    if isinstance(block, Equation):
        return " ".join(map(_leaves, [block.left, *block.steps[:1]]))
    return ""


def _leaves(node: Math) -> str:
    return " ".join(_leaves(part) if isinstance(part, Math) else part for part in node.parts)


def within_limit(blocks: list[Block], fit: Fit) -> list[Block]:
    """These blocks, with numbers in place of long names if that is what it takes."""
    result = blocks
    levels = (level for some in fit._design.levels.values() for level in some)
    names = dict.fromkeys([fit.response, *fit.names, *fit._design.predictors, *levels])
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
