"""How the lessons print. Every calculation is in the lesson itself."""

import os
import sys
import textwrap
import warnings
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))  # so that a fresh clone works with nothing installed

from linreg import LinregWarning  # noqa: E402

warnings.simplefilter("ignore", LinregWarning)  # the lessons print the same sentences as notes


def to_printed_digits(value, printed):
    """Our value, rounded and written as the lecture writes its own."""
    digits, has_exponent, _ = printed.partition("e")
    places = len(digits.partition(".")[2])
    return format(float(value), f".{places}{'e' if has_exponent else 'f'}")


def beside(label, value, printed):
    """One figure of ours, beside the lecture's."""
    print(f"{label}: {to_printed_digits(value, printed)}    (the lecture has {printed})")


def say(text, indent=""):
    print(textwrap.indent(textwrap.fill(" ".join(text.split()), 96), indent))


def section(title, text=""):
    print(f"\n{title}\n{'-' * len(title)}")
    if text:
        say(text)


def question(text):
    section("Question", text)


def conclusion(text):
    section("Conclusion", text)


def try_this(text, code=""):
    """Something to do, with any line of code to add at the end of the lesson."""
    section("Try this", text)
    if code:
        print(f"Add this at the end of the lesson:\n\n    {code}")


def show(figure, name):
    """Save a picture in examples/output, which git ignores."""
    folder = HERE / "output"
    folder.mkdir(exist_ok=True)
    figure.save(folder / f"{name}.svg")
    print(f"Picture: {os.path.join('examples', 'output', name)}.svg")
