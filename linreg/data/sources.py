"""Get the text of a path, an open file or a URL.

It comes in pieces. Each is let go once it is used, so a large file is never held twice.
"""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, Any, TypeVar

from linreg.errors import LinregError, quoted

T = TypeVar("T")
Source = str | os.PathLike[str] | IO[Any]
MAX_BYTES = 10**9
PIECE = 2**16
ENCODINGS = ("utf-8", "cp1252", "utf-16", "utf-16-le")  # those that a message may suggest

# How files that are not delimited text begin, and what they are.
_NOT_TEXT = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x09[\x00\x02\x04\x08].\x00\x00": "a workbook or an archive",
    rb"<stata_dta>|[\x66-\x73][\x00-\x02]\x01\x00": "a Stata file",
    rb"\$FL[23]@|.{40}ASCII SPSS PORT FILE": "an SPSS file",
    rb"\x00{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": "a SAS file",
    rb"\x1f\x8b|\xfd7zXZ|BZh.1AY&SY": "a compressed file, as R's .rds and .RData are",
    rb"PAR1\x15|ARROW1\x00|.{0,200}\x00{8}": "a binary file",
}


class CannotConnect(LinregError):
    """Pyodide, which is Python in a browser, could not open a URL. Trying again will not help."""


def read_text(source: Source, encoding: str) -> list[str]:
    """The text in pieces of whole lines, with \\n for every line end and no byte-order mark."""
    if not isinstance(encoding, str):
        raise LinregError(f'encoding is {quoted(encoding)}. Give a name, such as "utf-8".')
    pieces: list[str] = []
    unfinished: list[str] = []  # the line that the last piece stopped in
    # This turns \r\n and \r into \n, even where a piece ends between the \r and the \n.
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in map(newlines.decode, _decoded(read_pieces(source), encoding)):
            # No text has a zero character, but UTF-16 has many if it is read as something else.
            if "\0" in text:
                raise _encoding_error(pieces, text.count("\n", 0, text.index("\0")) + 1, encoding)
            # Split at the last line end. What follows it waits for the next piece.
            lines, ended, rest = text.rpartition("\n")
            if ended:
                pieces.append("".join([*unfinished, lines]))
                unfinished.clear()
            unfinished.append(rest)
    except UnicodeDecodeError as error:
        # The text before the bad byte gives its line number. Any bytes can be read as latin-1.
        before = newlines.decode(error.object[: error.start].decode("latin-1"), final=True)
        failed = getattr(source, "encoding", None) or encoding  # an open file has its own
        raise _encoding_error(pieces, before.count("\n") + 1, failed) from None
    except (LookupError, UnicodeError):
        raise LinregError(
            f"Cannot read text as {quoted(encoding)}. Try {_other_encodings(encoding)}."
        ) from None
    pieces.append("".join(unfinished))
    pieces[0] = pieces[0].removeprefix("\ufeff")
    return pieces


def _decoded(raw: list[Any], encoding: str) -> Iterator[str]:
    """Each piece as text. A file of a known binary format is refused."""
    if raw and isinstance(raw[0], str):
        if encoding != "utf-8":
            raise LinregError("The file is already open as text. Give encoding= to open() instead.")
        return consume(raw)
    for start, kind in _NOT_TEXT.items():
        if raw and re.match(start, raw[0], re.DOTALL):
            raise LinregError(
                f"This is {kind}, and not text. Open it in the program that made it, and export "
                "the table as CSV."
            )
    "".encode(encoding)  # fails unless that is the name of a text encoding
    return codecs.iterdecode(consume(raw), encoding)


def consume(pieces: list[T]) -> Iterator[T]:
    """Each piece in turn, taken out of the list so that its memory is freed."""
    pieces.reverse()
    while pieces:
        yield pieces.pop()


def _encoding_error(pieces: list[str], more_lines: int, encoding: str) -> LinregError:
    """The error for text that cannot be decoded, `more_lines` below the `pieces` read so far."""
    line = sum(piece.count("\n") + 1 for piece in pieces) + more_lines
    return LinregError(
        f"Line {line} is not {encoding.upper()} text. Name the file's encoding with encoding= "
        f"(--encoding), such as {_other_encodings(encoding)}. Or save it again as CSV UTF-8, and "
        "name none."
    )


def _other_encodings(failed: str) -> str:
    """The encodings to suggest, without the one that failed, however that was spelled."""
    with suppress(LookupError):  # a name that Python does not know stays as it is
        failed = codecs.lookup(failed).name.removesuffix("-sig")
    *others, last = (name for name in ENCODINGS if name != failed)
    return f"{', '.join(others)} or {last}"


def read_pieces(source: Source) -> list[Any]:
    """Everything in the source, up to the limit: bytes, or text if it was opened as text."""
    if not isinstance(source, str | os.PathLike):
        if not hasattr(source, "read"):
            raise LinregError(f"Cannot read a {type(source).__name__}. Give a path, file or URL.")
        return _read_within_limit(source)
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        return _fetch(source)
    try:
        with open(os.path.expanduser(source), "rb") as file:
            return _read_within_limit(file)
    except LinregError:  # this is a ValueError too, but it has its message already
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise LinregError(
            f"Cannot read {quoted(source, 200)}: {reason}. Check the name and the folder."
        ) from None


def _fetch(url: str) -> list[bytes]:
    """The bytes at a URL, in pieces."""
    from http.client import HTTPException, IncompleteRead
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=30) as response:
            promised = getattr(response, "length", 0) or 0  # 0 if the server gives no size
            _check_size(promised)
            pieces = _read_within_limit(response)
            if sum(map(len, pieces)) < promised:
                raise IncompleteRead(b"")
            return pieces
    except LinregError:  # this is a ValueError too, but it has its message already
        raise
    except (OSError, ValueError, HTTPException, ImportError, RuntimeError) as error:
        if isinstance(error, HTTPError):
            error.close()  # it holds the connection open
        elif sys.platform == "emscripten":  # Pyodide. We try first, as a notebook may mend urlopen
            raise CannotConnect(
                f"Cannot download {quoted(url, 200)}: Pyodide has no connections of its own. Save "
                "the file with your browser, put it beside your notebook, and give its name."
            ) from None
        raise LinregError(
            f"Cannot download {quoted(url, 200)}: {quoted(error, 200)}. "
            "Check the address and the connection, and try again."
        ) from None


def _read_within_limit(file: IO[Any]) -> list[Any]:
    """All of an open file, in pieces. One of MAX_BYTES or more is refused.

    A file's size is known beforehand. A pipe's is found out on the way.
    """
    with suppress(OSError, AttributeError):  # a file in memory has no fileno
        _check_size(os.fstat(file.fileno()).st_size)
    pieces, total = [], 0
    while piece := file.read(PIECE):
        pieces.append(piece)
        total += len(piece)
        _check_size(total)
    return pieces


def _check_size(size: int) -> None:
    if size >= MAX_BYTES:
        raise LinregError("The file is too large: the limit is 1 GB. Keep fewer rows or columns.")
