"""What the lessons share: finding linreg, the lectures' figures, and a folder for pictures."""

import json
import os
import sys
import textwrap
import warnings
from decimal import Decimal
from functools import cache
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent))  # so that a fresh clone works with nothing installed

from linreg import (  # noqa: E402
    LinregError,
    LinregWarning,
    SumsOfProducts,
    anova,
    datasets,
    lm,
    predict,
)
from linreg.core.matrix import dot  # noqa: E402
from linreg.core.normal_equations import least_squares  # noqa: E402
from linreg.core.sums import corrected_sum, products_with_y, sums_of_products  # noqa: E402

warnings.simplefilter("ignore", LinregWarning)  # the lessons print the same sentences as notes
FIGURES = json.loads((HERE / "data" / "lecture_numbers.json").read_text())


def sums(name):
    """The brains or flowers table, reduced to n, totals and sums of products."""
    stored = json.loads((HERE / "data" / "sleuth_sums.json").read_text())[name]
    return SumsOfProducts(stored["names"], stored["raw_products"], stored["totals"], stored["n"])


@cache
def rows(name):
    """The brains or flowers table, or None if it has not been downloaded."""
    try:
        return getattr(datasets, name)()
    except LinregError:
        print(f"(For the parts that need the rows of {name}, run: python -m linreg download)")
        return None


def data(name):
    """The rows if we have them, and otherwise their sums, which give the same fits."""
    return rows(name) or sums(name)


def lecture_fit(name, formula, source=data):
    if name == "hills31":
        return lm(formula, datasets.hills(), subset="Time < 100")
    return lm(formula, source(name))


def ours(fit, figure):
    """Our value for one of the lectures' figures."""
    quantity, key = figure["quantity"], figure["key"]
    if quantity == "anova":
        return anova(fit).row(key[0])[key[1]]
    if quantity == "predict":
        return predict(fit, key)["fit"][0]
    return getattr(fit, quantity) if key is None else getattr(fit, quantity)[key]


def to_printed_digits(value, printed):
    """Our value, rounded and written as the lecture writes its own."""
    digits, has_exponent, _ = printed.partition("e")
    places = len(digits.partition(".")[2])
    return format(float(value), f".{places}{'e' if has_exponent else 'f'}")


def verdict(value, figure):
    """Is our value the printed one? If not, is the reason known?"""
    printed = Decimal(figure["printed"])
    rounded = Decimal(value).quantize(printed)
    if rounded == printed:
        return "same"
    if "slip" in figure and to_printed_digits(value, figure["right"]) == figure["right"]:
        return "slip"
    # The lecture prints some of R's floats to 15 digits, the last of which is rounding error. Its
    # own matrix check gives -225.292132761768 and -225.292132761766 for the same intercept.
    _, digits, exponent = printed.as_tuple()
    one_off = abs(rounded - printed) == Decimal(1).scaleb(exponent)
    return "R rounds" if len(digits) == 15 and one_off else "MISS"


def compare(fit):
    """Print what the lectures give for this fit beside our values. Return the verdicts."""
    print(f"\n{fit.formula}\n  {'':46}{'lecture':>18}{'linreg':>19}")
    verdicts = []
    for figure in (figure for figure in FIGURES if figure["formula"] == fit.formula):
        value, key, printed = ours(fit, figure), figure["key"] or "", figure["printed"]
        if not isinstance(key, str):
            key = ", ".join(map(str, key.values() if isinstance(key, dict) else key))
        verdicts.append(verdict(value, figure))
        label, mark = f"{figure['quantity']} {key}", verdicts[-1].replace("same", "")
        print(f"  {label:46}{printed:>18}{to_printed_digits(value, printed):>19} {mark}".rstrip())
        if "slip" in figure:
            say(f"The slide's {printed} is a slip: {figure['slip']}.", indent="    ")
    return verdicts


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


def try_this(text):
    section("Try this", text)


def by_hand(columns, y):
    """b, SSE and C = (X'X)^-1 from the core, in floats. The column of ones is added here."""
    X = [[1] * len(y), *columns]
    return least_squares(sums_of_products(X), products_with_y(X, y), dot(y, y))


def S(u, v):
    """The corrected sum of products of two columns."""
    return corrected_sum(dot(u, v), sum(u), sum(v), len(u))


def hills31(*names):
    """Columns of the 31 hill races that the slides use: those that take under 100 minutes."""
    hills = datasets.hills()
    kept = [i for i, time in enumerate(hills["Time"]) if time < 100]
    return [[hills[name][i] for i in kept] for name in names]


def show(figure, name):
    """Save a picture in examples/output, which git ignores."""
    folder = HERE / "output"
    folder.mkdir(exist_ok=True)
    figure.save(folder / f"{name}.svg")
    print(f"Picture: {os.path.join('examples', 'output', name)}.svg")
