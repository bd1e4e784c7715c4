"""Get the text of a path, an open file or a URL.

It comes in pieces. Each is let go once it is used, so a large file is never held twice.
"""

import codecs
import io
import os
from collections.abc import Iterator
from typing import IO, Any, TypeVar

from linreg.errors import LinregError, quoted

T = TypeVar("T")
Source = str | os.PathLike[str] | IO[Any]
MAX_BYTES = 10**9
PIECE = 2**16
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin


def read_text(source: Source, encoding: str) -> list[str]:
    """Pieces of whole lines, with \\n for every kind of line end and no byte-order mark."""
    pieces: list[str] = []
    unfinished: list[str] = []  # the line that the last piece stopped in
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in map(newlines.decode, _decoded(read_pieces(source), encoding)):
            if "\0" in text:
                raise _not_text(pieces, text.count("\n", 0, text.index("\0")) + 1, encoding)
            lines, ended, rest = text.rpartition("\n")
            if ended:
                pieces.append("".join([*unfinished, lines]))
                unfinished.clear()
            unfinished.append(rest)
    except UnicodeDecodeError as error:
        before = newlines.decode(error.object[: error.start].decode("latin-1"), final=True)
        raise _not_text(pieces, before.count("\n") + 1, error.encoding) from None
    except (LookupError, UnicodeError):
        raise LinregError(
            f"Cannot read text as {quoted(encoding)}. Try utf-8, cp1252, utf-16 or utf-16-le."
        ) from None
    pieces.append("".join(unfinished))
    pieces[0] = pieces[0].removeprefix("\ufeff")
    return pieces


def _decoded(raw: list[Any], encoding: str) -> Iterator[str]:
    if raw and isinstance(raw[0], str):
        if encoding != "utf-8":
            raise LinregError("The file is already open as text. Give encoding= to open() instead.")
        return used_up(raw)
    if raw and raw[0].startswith(_WORKBOOKS):
        raise LinregError("This is a workbook or an archive. Save the sheet as CSV.")
    "".encode(encoding)  # fails unless that is the name of a text encoding
    return codecs.iterdecode(used_up(raw), encoding)


def used_up(pieces: list[T]) -> Iterator[T]:
    """Each piece in turn, taken out of the list so that its memory is freed."""
    pieces.reverse()
    while pieces:
        yield pieces.pop()


def _not_text(pieces: list[str], more_lines: int, encoding: str) -> LinregError:
    line = sum(piece.count("\n") + 1 for piece in pieces) + more_lines
    return LinregError(
        f"Line {line} is not {encoding.upper()} text. Save the file as CSV UTF-8, or name its "
        "encoding with encoding= (--encoding), such as cp1252 or utf-16."
    )


def read_pieces(source: Source) -> list[Any]:
    """Everything in the source, up to the limit: bytes, or text if it was opened as text."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise LinregError(f"Cannot read a {type(source).__name__}. Give a path, file or URL.")
        return _bounded(source)
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        return _fetch(source)
    try:
        with open(source, "rb") as file:
            return _bounded(file)
    except LinregError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise LinregError(
            f"Cannot read {quoted(source, 200)}: {reason}. Check the name and the folder."
        ) from None


def _fetch(url: str) -> list[bytes]:
    from http.client import HTTPException, IncompleteRead
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=30) as response:
            _check_size(getattr(response, "length", 0) or 0)
            pieces = _bounded(response)
            if getattr(response, "length", 0):  # bytes that were promised but never came
                raise IncompleteRead(b"")
            return pieces
    except LinregError:
        raise
    except (OSError, ValueError, HTTPException) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise LinregError(
            f"Cannot download {quoted(url, 200)}: {quoted(error, 200)}. "
            "Check the address and the connection, and try again."
        ) from None


def _bounded(file: IO[Any]) -> list[Any]:
    """A file's size is known beforehand. A pipe's is found out on the way."""
    try:
        size = os.fstat(file.fileno()).st_size
    except (OSError, AttributeError):
        size = 0
    _check_size(size)
    pieces, total = [], 0
    while piece := file.read(PIECE):
        pieces.append(piece)
        total += len(piece)
        _check_size(total)
    return pieces


def _check_size(size: int) -> None:
    if size >= MAX_BYTES:
        raise LinregError("The file is too large: the limit is 1 GB. Keep fewer rows or columns.")
