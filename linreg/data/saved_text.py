"""Keep saved text from being a spreadsheet's formula, and read it back as it was.

A spreadsheet works out a cell such as =1+1 or -2+A3, even in quotes. With an apostrophe in front,
it is text. A spreadsheet that splits lines at semicolons or tabs can start a cell in the middle of
our text, so a formula gets an apostrophe there too.

A label may have apostrophes of its own, so the reader must know which are ours. Text that has ours
ends with a space, and each formula in it has one apostrophe more than it had before.

>>> print(",".join(map(text_cell, ["=1+1", "a;=2", "'=1+1", "'tis", "-1"])))
"'=1+1 ","a;'=2 ","''=1+1 ","'tis","-1"
"""

import re

from linreg.data.sources import PIECE
from linreg.precision.parsing import NUMBER

_SIGN = r'(?:"|[^\S\t\r\n])*[-+=@]'  # how a formula starts, after any quotes and spaces
# The place before =1+1, and the place after the ; in a;=2. A plain number has neither.
_AT_START = rf"^(?! *{NUMBER}\Z)(?='*(?:{_SIGN}|[\t\r\n]))"
_INSIDE = rf"([;\t\r\n])(?! *{NUMBER}(?:\1|\Z))(?='*{_SIGN})"
_FORMULA = re.compile(f"{_AT_START}|{_INSIDE}")  # where an apostrophe goes
# An apostrophe that was added at one of those places.
_ESCAPE = rf"^'(?='*(?:{_SIGN}|[\t\n]))|([;\t\n])'(?='*{_SIGN})"

_IN_QUOTES = r'[^"]*(?:""[^"]*)*'
_QUOTED_CELL = rf'(?<![^,;\t\n])"(?P<text>{_IN_QUOTES})"'
# Version 3.0.0 escaped only the start of a cell, and put the space outside any quotes.
_OLD_ESCAPE = r"'(?=\s*[-+=@]|[\t\n])"
_ANY_CELL = (  # in turn: that form in quotes, that form without them, and any cell in quotes
    rf'"{_OLD_ESCAPE}(?P<old_quoted>{_IN_QUOTES})" (?![^,\n])'
    rf'|(?<![^,\n]){_OLD_ESCAPE}(?P<old_bare>[^",;\t\n]*) (?![^,\n])'
    rf"|{_QUOTED_CELL}"
)


def text_cell(text: str) -> str:
    """Text as a quoted CSV cell, with any formula escaped. A number such as -1 is no formula."""
    if _FORMULA.search(text):
        # \1 puts back the semicolon, tab or line end before the formula, if there was one.
        text = _FORMULA.sub(r"\1'", text + " ")
    return '"' + text.replace('"', '""') + '"'


def unescape_formulas(pieces: list[str]) -> list[str]:
    """A file's text, in pieces of whole lines, without the apostrophes that saving added."""
    # Most files have no apostrophe before a sign, a quote or a space, and so nothing to undo.
    if not any("'" in piece and re.search(r"""'(?![^-+=@"\s])""", piece) for piece in pieces):
        return pieces
    text = "\n".join(pieces)
    # Version 3.0.0 wrote '=1 and a space, but so may other programs. Undo that form only if the
    # first line has a cell in quotes or in that form, as the header of a saved table does.
    may_be_old = re.match(rf'(?:[^",\n]*,)*(?:{_ANY_CELL})[,\n]', text)
    text = re.sub(_ANY_CELL if may_be_old else _QUOTED_CELL, _unescaped_cell, text) + "\n"
    # Cut the text into pieces again: PIECE characters, and then on to the end of that line.
    return re.findall(rf"(?s)(.{{0,{PIECE}}}[^\n]*)\n", text)


def _unescaped_cell(cell: re.Match[str]) -> str:
    """A matched cell, in quotes, without the apostrophes that saving added."""
    if cell["text"] is None:  # the form of version 3.0.0
        return '"' + (cell["old_quoted"] or cell["old_bare"]) + '"'
    if cell["text"].endswith(" "):  # the space shows that saving added apostrophes
        return '"' + re.sub(_ESCAPE, r"\1", cell["text"]) + '"'
    return cell[0]
