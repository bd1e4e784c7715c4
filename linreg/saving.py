"""Write a file whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from linreg.errors import LinregError, quoted

PathLike = str | os.PathLike[str]


def save(path: PathLike, content: bytes) -> None:
    """Write to a draft beside `path` and then rename it, so a failure harms no existing file."""
    target = os.path.realpath(os.path.expanduser(path))
    if os.path.exists(target) and not (os.path.isfile(target) and os.access(target, os.W_OK)):
        raise LinregError(f"Cannot save over {quoted(path, 200)}. Choose another name.")
    draft = os.path.join(os.path.dirname(target), f".linreg-{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(target):
                os.chmod(draft, os.stat(target).st_mode)  # a private file stays private
            file.write(content)
        os.replace(draft, target)
    except OSError as error:
        raise LinregError(
            f"Cannot save {quoted(path, 200)}: {error.strerror}. "
            "Check that the folder exists, can be written to and has room."
        ) from None
    finally:
        with suppress(OSError):
            os.remove(draft)


def save_text(path: PathLike, text: str) -> None:
    save(path, _encoded(text))


@contextmanager
def pictures_beside(path: PathLike, svgs: Iterable[str]) -> Iterator[dict[str, str]]:
    """Save the pictures of report.md as report-1.svg and so on, for use in a `with` block.

    The block gets a dict from each picture's SVG text to its file's name.

    No file is written over. One that already holds the same picture is used again. If anything
    fails, here or in the `with` block, the new files are removed.
    """
    stem = os.path.splitext(os.path.expanduser(path))[0]
    names, created = {}, []
    try:
        for svg in svgs:
            content = _encoded(svg)
            candidates = (f"{stem}-{number}.svg" for number in count(1))
            file = next(file for file in candidates if _is_free_or_holds(file, content))
            if not os.path.lexists(file):
                save(file, content)
                created.append(file)
            names[svg] = os.path.basename(file)
        yield names
    except BaseException:
        for file in created:
            with suppress(OSError):
                os.remove(file)
        raise


def _is_free_or_holds(path: str, content: bytes) -> bool:
    """Is there no file at this path, or one with exactly this content?"""
    if not os.path.lexists(path):
        return True
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return False
    with open(path, "rb") as file:
        return file.read(len(content) + 1) == content


def _encoded(text: str) -> bytes:
    """The text as UTF-8, with a final line end."""
    return (text + "\n").encode(errors="backslashreplace")


def extension(path: PathLike, choices: tuple[str, ...]) -> str:
    """The ending of a file's name, which must be one of `choices`."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise LinregError(f'Give the name of a file to save, such as "result{choices[0]}".')
    ending = os.path.splitext(path)[1].lower()
    if ending not in choices:
        raise LinregError(
            f"Cannot save {quoted(path, 200)} in that format. "
            f"End the name with {' or '.join(choices)}."
        )
    return ending
