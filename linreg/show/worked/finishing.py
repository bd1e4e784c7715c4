"""Finish a worked solution: define each word before its first use, and shorten long names."""

import re
from collections.abc import Callable

from linreg.errors import LinregError
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.document import Document
from linreg.render.math import Math, name

# A pattern for the word, and its definition. A definition uses only words from above it.
DEFINITIONS = {
    r"[Ff]itted": "The fitted value is what the equation gives for a row.",
    r"[Rr]esiduals?": "A residual is a row's observed value minus its fitted value.",
    r"SSE|RSS": "SSE is the sum of the squared residuals: the variation that the model leaves.",
    r"SST": "SST is the total variation: the SSE of a model with no predictors.",
    r"SSR": "SSR is the variation that the predictors account for.",
    r"degrees? of freedom|df|Df": (
        "Degrees of freedom (df) count the independent pieces of information in a sum of squares."
    ),
    r"sigma": "sigma is the standard deviation of the errors: the scatter about the true equation.",
    r"MSE": "MSE, the mean square error, is SSE per degree of freedom. It estimates sigma^2.",
    r"MSR": "MSR is SSR per degree of freedom.",
    r"MST": "MST is SST per degree of freedom.",
    r"R-squared|R": "R-squared is the share of the variation that the model accounts for.",
    r"X'X|X'y|y'y": (
        "X has a column for each coefficient, and y is the response. X'X holds the product of each "
        "pair of columns of X, summed over the rows. X'y does so for each with y, and y'y for y "
        "with itself."
    ),
    r"C": "C is (X'X)^-1, the inverse of X'X.",
    r"[Ee]limination|pivots?": (
        "Elimination solves equations by subtracting multiples of each row from the rows below "
        "it. The row's entry on the diagonal is its pivot, and its last entry is its right side."
    ),
    r"[Aa]liased": "A column is aliased if it is a combination of earlier ones.",
    r"dummy|dummies": "A dummy is a column with 1 in the rows of one group, or level, and else 0.",
    r"baseline": "The baseline is the level that the others are compared with.",
    r"[Ii]nteractions?": (
        "An interaction is a product of columns. It lets the effect of one depend on another."
    ),
    r"standard errors?|se|Std": (
        "A standard error (se) is the estimated standard deviation of an estimate, over repeats "
        "of the study."
    ),
    r"p-values?|Pr": (
        "A p-value is the chance of a result at least as extreme as ours, if the effect that is "
        "tested is really 0."
    ),
    r"VIF": (
        "The VIF, or variance inflation factor, is how many times larger the variance of an "
        "estimate is because its column is correlated with the others."
    ),
    r"[Ll]everage": "A row's leverage measures how far its predictors are from those of the rest.",
}
MOST_LINES = 930  # which leaves room for the title and the notes


def with_definitions(blocks: list[Block]) -> list[Block]:
    waiting, result = dict(DEFINITIONS), list[Block]()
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
    """The definitions that this text needs, and those that they need. They stop waiting."""
    sentences: list[str] = []
    for word in reversed(list(waiting)):
        if re.search(rf"\b(?:{word})\b", text):
            sentences.insert(0, waiting.pop(word))
            text += f" {sentences[0]}"
    return sentences


def _words(block: Block) -> str:
    if isinstance(block, Paragraph):
        return " ".join(block.lines)
    if isinstance(block, Grid):
        return " ".join([block.title, *block.header])
    if isinstance(block, Equation):
        return " ".join(map(_leaves, [block.left, *block.steps[:1]]))
    return ""


def _leaves(node: Math) -> str:
    return " ".join(_leaves(part) if isinstance(part, Math) else part for part in node.parts)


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
