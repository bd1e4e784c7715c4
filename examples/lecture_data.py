"""The lectures' tables, and the figures that they print."""

import json
from decimal import Decimal
from functools import cache

from lesson import HERE, to_printed_digits

from linreg import LinregError, SumsOfProducts, anova, datasets, lm, predict

FIGURES = json.loads((HERE / "data" / "lecture_numbers.json").read_text())


def sums(name):
    """The table brains, log_brains or flowers, reduced to n, totals and sums of products."""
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
