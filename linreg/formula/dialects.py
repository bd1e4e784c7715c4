"""Translate habits from R, Python and statsmodels, so that a refusal can show the form that works.

The translation is only ever shown. What is fitted is always what the user wrote.
"""

import re

# (?<![\w.]) means "not in the middle of a name".
_TEXT = r"""(?:'[^']*'|"[^"]*")"""  # 'a' or "a"
_NAME = r"(?<![\w.])[A-Za-z_][\w.]*"  # a table's name, such as d
_COLUMN = r"((?<![\w.])[\w.]+|`[^`]+`)"  # x or `rain mm`
_CALL = r"(?<![\w.])(?:(?:np|numpy|math|pd)\.)?"  # np. or the like, if it is there
_FUNCTIONS = {
    "C": "factor",
    "absolute": "abs",
    "isna": "is.na",
    "isnan": "is.na",
    "ln": "log",
    "maximum": "pmax",
    "minimum": "pmin",
    "standardize": "scale",
    "std": "sd",
    "where": "ifelse",
}
# Each pattern with its replacement. For example, d$x and d["x"] become x, and "and" becomes &.
_RULES = {
    r"""(?<![\w.])Q\(\s*['"]([^'"`]+)['"]\s*\)""": r"`\1`",
    rf"""{_NAME}\[\[?['"]([\w.]+)['"]\]\]?""": r"\1",
    rf"""{_NAME}\[\[?['"]([^'"`]+)['"]\]\]?""": r"`\1`",
    rf"{_NAME}\$": "",
    rf"\bC\({_COLUMN},\s*Treatment\((?:reference\s*=\s*)?['\"]?([^'\"()]+)['\"]?\)\)": (
        r'relevel(factor(\1), ref = "\2")'
    ),
    rf"\bC\({_COLUMN},\s*Treatment(?:\(\))?\)": r"factor(\1)",
    rf"\bcenter\({_COLUMN}\)": r"scale(\1, scale = FALSE)",
    rf"{_CALL}(?:power|pow)\({_COLUMN},\s*([-\d.]+)\)": r"I(\1^\2)",
    rf"{_CALL}square\({_COLUMN}\)": r"I(\1^2)",
    rf"{_COLUMN}\.isin\(\[([^\]]*)\]\)": r"(\1 %in% c(\2))",
    rf"{_COLUMN}\.(?:isna|isnull)\(\)": r"is.na(\1)",
    rf"{_COLUMN}\.(?:notna|notnull)\(\)": r"!is.na(\1)",
    rf"{_COLUMN}\.(mean|median)\(\)": r"\2(\1)",
    rf"{_COLUMN}\.std\(\)": r"sd(\1)",
    **{rf"{_CALL}{theirs}\(": f"{ours}(" for theirs, ours in _FUNCTIONS.items()},
    r"\b(?:np|numpy|math)\.(?=(?:abs|cos|exp|log|log10|log1p|log2|mean|median|pi|sin|sqrt)\b)": "",
    r"(^(?=~\()|[&|(]\s*)~": r"\1!",  # pandas' ~ for "not", as in a & ~b
    rf"{_COLUMN}\s+not\s+in\s*c?[\[({{]([^\])}}]*)[\])}}]": r"!(\1 %in% c(\2))",
    r"(?<=\s)in\s*c?[\[({]([^\])}]*)[\])}]": r"%in% c(\1)",
    r"(?<=%in%)\s*\[([^\]]*)\]": r" c(\1)",
    r"(?<=\s)in(?=\s)": "%in%",
    r"(?i)(?<![\w.])and(?![\w.])|&&": "&",
    r"(?i)(?<![\w.])or(?![\w.])|\|\|": "|",
    r"(?i)(?<![\w.])not(?![\w.])\s*": "!",
    r"<>": "!=",
}


def translated(source: str) -> tuple[str, tuple[int, int] | None]:
    """The text as linreg writes it, and the span of the first part that was changed, if any.

    >>> translated("np.log(d$y) ~ C(g)")
    ('log(y) ~ factor(g)', (0, 3))
    """
    ours, spans = source, []
    for pattern, replacement in _RULES.items():
        spans += [found.span() for found in _outside_quotes(pattern, source)]
        # Replace from the right, so that the places of earlier matches stay true.
        for found in reversed(_outside_quotes(pattern, ours)):
            ours = ours[: found.start()] + found.expand(replacement) + ours[found.end() :]
    return ours, min(spans, default=None)


def _outside_quotes(pattern: str, text: str) -> list[re.Match[str]]:
    """The matches of the pattern that do not start inside quotes or backticks."""
    quotes = [found.span() for found in re.finditer(f"{_TEXT}|`[^`]*`", text)]
    matches = re.finditer(pattern, text)
    return [m for m in matches if not any(start < m.start() < end for start, end in quotes)]
