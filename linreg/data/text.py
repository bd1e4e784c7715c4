"""Get the text of a path, an open file or a URL."""

import os
from typing import IO, Any

from linreg.errors import LinregError, quoted

MAX_BYTES = 10**9
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin


def read_text(source: str | os.PathLike[str] | IO[Any], encoding: str) -> str:
    """The text, with \\n for every kind of line end, and without a byte-order mark."""
    try:
        content = read_all(source)
        if isinstance(content, bytes) and content.startswith(_WORKBOOKS):
            raise LinregError("This is a workbook or an archive. Save the sheet as CSV instead.")
        text = content.decode(encoding) if isinstance(content, bytes) else content
    except UnicodeDecodeError as error:
        raise _not_text(error.object.count(b"\n", 0, error.start) + 1, error.encoding) from None
    except (LookupError, UnicodeError):
        raise LinregError(
            f"There is no text encoding {quoted(encoding)}. Try utf-8, cp1252 or utf-16."
        ) from None
    if "\0" in text:
        raise _not_text(text.count("\n", 0, text.index("\0")) + 1, encoding)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_all(source: str | os.PathLike[str] | IO[Any]) -> bytes | str:
    """Everything in the source, up to the limit."""
    if hasattr(source, "read"):
        return _bounded(source)  # type: ignore[arg-type]
    if not isinstance(source, str | os.PathLike):
        raise LinregError(f"Cannot read a {type(source).__name__}. Give a path, a file or a URL.")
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


def _fetch(url: str) -> bytes | str:
    from http.client import HTTPException, IncompleteRead
    from urllib.error import HTTPError
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=30) as response:
            _check_size(getattr(response, "length", 0) or 0)
            content = _bounded(response)
            if getattr(response, "length", 0):  # bytes that were promised but never came
                raise IncompleteRead(b"")
            return content
    except LinregError:
        raise
    except (OSError, ValueError, HTTPException) as error:
        if isinstance(error, HTTPError):
            error.close()
        raise LinregError(
            f"Cannot download {quoted(url, 200)}: {quoted(error, 200)}. "
            "Check the address and the connection, and try again."
        ) from None


def _bounded(file: IO[Any]) -> bytes | str:
    """A file's size is known beforehand. A pipe's is found out a piece at a time."""
    try:
        size = os.fstat(file.fileno()).st_size
    except (OSError, AttributeError):
        size = 0
    _check_size(size)
    pieces, total = list[Any](), 0
    while piece := file.read(max(size, 2**16) if not pieces else 2**20):
        pieces.append(piece)
        total += len(piece)
        _check_size(total)
    whole: bytes | str = piece.join(pieces)
    return whole


def _check_size(size: int) -> None:
    if size >= MAX_BYTES:
        raise LinregError("The file is too large: the limit is 1 GB. Keep fewer rows or columns.")


def _not_text(line: int, encoding: str) -> LinregError:
    return LinregError(
        f"Line {line} is not {encoding.upper()} text. Save the file as CSV UTF-8, or name its "
        "encoding with encoding= (--encoding), such as cp1252 or utf-16."
    )
