"""Keep saved text from being a spreadsheet's formula, and read it back as it was.

A spreadsheet works out a cell such as =1+1 or -2+A3, even in quotes. With an apostrophe in front,
it is text. But a label may have an apostrophe of its own, so the reader must know which are ours.

Other text is saved wholly inside quotes. So ours are told apart by a space outside any quotes, at
the end of the cell. No label can put one there.

>>> print(",".join(map(text_cell, ["=1+1", "=SUM(1,2)", "'=1+1"])))
'=1+1 ,"'=SUM(1,2)" ,"'=1+1"
"""

import re

from linreg.data.sources import PIECE
from linreg.precision.parsing import NUMBER

_FORMULA = r"(?:\s*[-+=@]|[\t\r\n])"  # how one starts
_INSIDE_QUOTES = r'[^"]*(?:""[^"]*)*'
_BARE = r'[^",;\t\r\n]*'  # text that needs no quotes
_TEXT_CELL = (
    rf"\"'(?={_FORMULA})(?P<quoted>{_INSIDE_QUOTES})\" (?![^,\n])"
    rf"|(?<![^,\n])'(?={_FORMULA})(?P<bare>{_BARE}) (?![^,\n])"
    rf'|"{_INSIDE_QUOTES}"'
)


def text_cell(text: str) -> str:
    """Text as a cell of a CSV file. A number, such as a row named -1, is no formula."""
    inside = text.replace('"', '""')
    if not re.match(_FORMULA, text) or re.fullmatch(NUMBER, text):
        return f'"{inside}"'
    if re.fullmatch(_BARE, text):  # some programs allow nothing after a closing quote
        return f"'{text} "
    return f'"\'{inside}" '


def without_guards(pieces: list[str]) -> list[str]:
    """A file's text, in pieces of whole lines, without the apostrophes that `text_cell` added."""
    if not any("'" in piece and re.search(r"'(?![^-+=@\s])", piece) for piece in pieces):
        return pieces
    text = "\n".join(pieces)
    if not re.match(rf"(?:(?:{_TEXT_CELL})(?:,|(?=\n)))+\n", text):  # the header is not one of ours
        return pieces
    text = re.sub(_TEXT_CELL, _unguarded, text) + "\n"
    return re.findall(rf"(?s)(.{{0,{PIECE}}}[^\n]*)\n", text)


def _unguarded(cell: re.Match[str]) -> str:
    inside = cell["quoted"] or cell["bare"]
    return f'"{inside}"' if inside else cell[0]
