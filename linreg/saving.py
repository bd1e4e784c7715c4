"""Write a file whole or not at all."""

import os
from contextlib import suppress

from linreg.errors import LinregError, quoted

PathLike = str | os.PathLike[str]


def save(path: PathLike, content: bytes) -> None:
    """Write to a draft beside `path` and then rename it, so a failure harms no existing file."""
    target = os.path.realpath(path)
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


def extension(path: PathLike, choices: tuple[str, ...]) -> str:
    """The ending of a file's name, which must be one of `choices`."""
    ending = os.path.splitext(path)[1].lower()
    if ending not in choices:
        raise LinregError(
            f"Cannot save {quoted(path, 200)} in that format. "
            f"End the name with {' or '.join(choices)}."
        )
    return ending
