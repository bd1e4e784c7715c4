"""linreg's error and warning, helpers for their messages, and checks on an argument's type."""

import os
import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, TypeGuard

_PACKAGE = os.path.dirname(__file__) + os.sep
_CONTROLS = (
    r"[\x00-\x1f\x7f-\x9f\u2028\u2029"  # control characters and line ends
    r"\u202a-\u202e\u2066-\u206f"  # orders to change the direction of text
    r"\ud800-\udfff\ufffe\uffff]"  # not characters at all
)


class LinregError(ValueError):
    """The error for bad input. Its message names the cause, the place and the way out.

    >>> from linreg import datasets, lm
    >>> lm("y ~ xx", datasets.tiny())
    Traceback (most recent call last):
    linreg.errors.LinregError: There is no column named 'xx'. The closest names are 'x'.
      y ~ xx
          ^^
    """

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows: the user's own line and the message, without linreg's frames."""
        import traceback

        frames = traceback.extract_tb(self.__traceback__)
        own = [frame for frame in frames if not frame.filename.startswith(_PACKAGE)]
        return [*traceback.format_list(own[-1:]), f"LinregError: {self}"]


class _NoSuchAttribute(LinregError, AttributeError):
    """A LinregError that is an AttributeError too, so that hasattr() works."""


class AnswersGuesses:
    """A base class whose error for another library's attribute says what to write instead."""

    _GUESSES: Mapping[str, Iterable[str]]  # what to write, and the guesses that it answers

    # TYPE_CHECKING is False whenever the program runs, so the method below always exists. The `if`
    # only hides it from type checkers, which would otherwise accept any misspelled attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            """Raise the error for an attribute that was not found. Python calls this only then.

            A known guess gets advice: fit.params gives "A Fit has no params. Use fit.coefficients."
            """
            for ours, guesses in self._GUESSES.items():
                if name in guesses:
                    raise _NoSuchAttribute(f"A {type(self).__name__} has no {name}. Use {ours}.")
            # Repeat the ordinary look-up, so that it fails again with Python's usual message.
            return object.__getattribute__(self, name)


class LinregWarning(UserWarning):
    """A note that changes what a result means. The result's `notes` hold the same sentence.

    >>> import warnings
    >>> from linreg import datasets, lm
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     fit = lm("y ~ x + I(2 * x)", datasets.tiny())
    >>> caught[0].category.__name__, str(caught[0].message) in fit.notes
    ('LinregWarning', True)
    """


def printable(text: str) -> str:
    r"""Spell out control characters, so that a user's text cannot give orders to a terminal.

    The rest is kept, such as the no-break spaces and joiners that many languages need.

    >>> print(printable("red\x1b[31m"))
    red\x1b[31m
    """
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def quoted(value: object, most: int = 60) -> str:
    """A user's name or cell, made short and safe for a message.

    All that is invisible is spelled out, since it may be the very fault that the message is about.
    """
    text = str(value)
    if not text.isprintable():
        text = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    return f"'{text}'" if len(text) <= most else f"'{text[: most - 3]}...'"


def listing(names: Iterable[object], most: int = 12) -> str:
    """Quote the first few names.

    >>> print(listing("abcd", most=2))
    'a', 'b' and 2 more
    """
    names = list(names)
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + rest


def counted(count: float, noun: str) -> str:
    """A count with its noun.

    >>> counted(1, "row"), counted(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def wrong_argument(name: str, value: object, wanted: str) -> LinregError:
    """The error to raise for a bad argument.

    >>> print(wrong_argument("level", [0.9], "one number"))
    level is a list. Give one number.
    """
    kind = type(value).__name__
    if isinstance(value, str):
        given = quoted(value)
    elif is_whole(value) and abs(int(value)) > 10**20:
        given = "a very long number"
    elif value is None or isinstance(value, Integral | float):
        given = str(value)
    else:
        given = f"an {kind}" if kind[0] in "aeiouAEIOU" else f"a {kind}"
    return LinregError(f"{name} is {given}. Give {wanted}.")


def is_number(value: object) -> bool:
    """Is it a real number? True and False do not count."""
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_whole(value: object) -> TypeGuard[int]:
    """Is it an integer, Python's or numpy's? True, False and 3.0 do not count."""
    return isinstance(value, Integral) and is_number(value)


def is_list(value: object) -> bool:
    """Is it values in an order, as a list, an array or a series is? Text and tables are not."""
    if isinstance(value, str | bytes | set | frozenset | Mapping):
        return False
    is_table = hasattr(value, "columns")
    return isinstance(value, Iterable) and not is_table and getattr(value, "ndim", 1) > 0


def check_switch(name: str, value: object) -> None:
    """Refuse anything but True or False. Python would count the text "no" as true."""
    is_numpys = getattr(value, "dtype", None) == "bool" and not is_list(value)
    if not (isinstance(value, bool) or is_numpys):
        raise wrong_argument(name, value, "True or False")
