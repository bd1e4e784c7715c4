"""What the lessons share: finding linreg, the lectures' figures, and a folder for pictures."""

import json
import os
import sys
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


def verdict(value, figure):
    """Does our value round to the printed one? For a slip, it must round to the corrected one."""
    printed = Decimal(figure.get("right", figure["printed"]))
    rounded = Decimal(value).quantize(printed)
    if rounded == printed:
        return "same"
    # The lecture prints some of R's floats to 15 digits, the last of which is rounding error. Its
    # own matrix check gives -225.292132761768 and -225.292132761766 for the same intercept.
    _, digits, exponent = printed.as_tuple()
    one_off = abs(rounded - printed) == Decimal(1).scaleb(exponent)
    return "R rounds" if len(digits) == 15 and one_off else "MISS"


def compare(fit):
    """Print what the lectures give for this fit beside our values. Return the verdicts."""
    print(f"\n{fit.formula}\n  {'':46}{'lecture':>18}{'linreg':>23}")
    verdicts = []
    for figure in (figure for figure in FIGURES if figure["formula"] == fit.formula):
        value, key = ours(fit, figure), figure["key"] or ""
        if not isinstance(key, str):
            key = ", ".join(map(str, key.values() if isinstance(key, dict) else key))
        verdicts.append(verdict(value, figure))
        label, mark = f"{figure['quantity']} {key}", verdicts[-1].replace("same", "")
        print(f"  {label:46}{figure['printed']:>18}{value:>23.16g} {mark}".rstrip())
        if "slip" in figure:
            print(f"    A slip for {figure['right']}: {figure['slip']}.")
    return verdicts


def section(title):
    print(f"\n{title}\n{'-' * len(title)}")


def show(figure, name):
    """Save a picture in examples/output, which git ignores."""
    folder = HERE / "output"
    folder.mkdir(exist_ok=True)
    figure.save(folder / f"{name}.svg")
    print(f"Picture: {os.path.join('examples', 'output', name)}.svg")
