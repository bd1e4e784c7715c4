"""The definitions of a worked solution's words, each put just before its first use."""

import re
from collections.abc import Iterable

from linreg.errors import printable
from linreg.model.fit import Fit
from linreg.render.blocks import Block, Equation, Grid, Paragraph
from linreg.render.math import Math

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


def with_definitions(blocks: Iterable[Block], fit: Fit | None = None) -> list[Block]:
    """The blocks, with each word's definition before the first block that uses the word."""
    waiting = {} if fit is None else _special_definitions(fit)
    for word, definition in DEFINITIONS.items():
        waiting.setdefault(word, definition)
    result: list[Block] = []
    for block in blocks:
        text = _words(block)
        used = [word for word in waiting if re.search(rf"\b(?:{word})\b", text)]
        sentences = " ".join(waiting.pop(word) for word in used)
        if sentences and isinstance(block, Paragraph):
            block = Paragraph(sentences, *block.lines)
        elif sentences:
            result.append(Paragraph(sentences))
        result.append(block)
    return result


def _special_definitions(fit: Fit) -> dict[str, str]:
    """The definitions that weights or robust errors change or add, as pattern -> sentence.

    A pattern is a regular expression for the words that call for it: SS[ERT] is SSE, SSR or SST.
    """
    own = {}
    if fit._w is not None:
        own = {
            r"[Ww]eight(s|ed)?|w|SS[ERT]|MSE|sigma": (
                f"Each row has a weight, w. The weights are {printable(str(fit.weights))}."
            ),
            r"SSE|RSS": "SSE is the sum over the rows of w times (observed minus fitted) squared.",
            r"SST": "SST is the response's total weighted variation, before any predictor is used.",
            r"sigma": "sigma is the standard deviation of the error in a row whose weight is 1.",
            r"MSE": "MSE, the mean square error, estimates the error variance at a weight of 1.",
            r"X'WX|X'Wy|y'Wy": (
                "With X for the model's columns and y for the response, X'WX, X'Wy and y'Wy hold "
                "their products, pair by pair, times w and summed over the rows."
            ),
        }
    if fit.robust:
        errors = "errors" if fit._w is None else "errors, once each is multiplied by sqrt(w)"
        own[r"sigma"] = f"sigma^2 is an average of the variances of the {errors}."
        own[r"MSE"] = f"MSE, the mean square error, estimates an average variance of the {errors}."
    return own


def _words(block: Block) -> str:
    """The text of a block that is searched for words to define."""
    if isinstance(block, Paragraph):
        return " ".join(block.lines)
    if isinstance(block, Grid):
        return block.title
    if isinstance(block, Equation):
        return " ".join(map(_leaves, [block.left, *block.steps[:1]]))
    return ""


def _leaves(node: Math) -> str:
    """The names, symbols and numbers in a formula, with spaces between them."""
    return " ".join(_leaves(part) if isinstance(part, Math) else part for part in node.parts)
