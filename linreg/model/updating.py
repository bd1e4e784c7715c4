"""Fit again, with a change to the formula or to lm's options."""

from typing import Any

from linreg.data.table import as_table
from linreg.formula.evaluate import Evaluator
from linreg.formula.parser import Node
from linreg.formula.rewriting import changed
from linreg.habits import with_advice
from linreg.model.fit import Fit, checked
from linreg.model.fitting import lm
from linreg.precision.sums import Sums


@with_advice({})
def update(fit: Fit, formula: str | None = None, **options: Any) -> Fit:
    """A new fit. In `formula`, a dot stands for that side of the old one.

    The options are lm's: `data`, `subset`, `omit` and `arithmetic`. Each replaces the old value,
    and the rest stay as they were. The data is as it was when the old fit was made.

    >>> from linreg import datasets, lm
    >>> fit = lm("Time ~ Distance * Climb", datasets.hills())
    >>> update(fit, "log(.) ~ . - Distance:Climb").formula
    'log(Time) ~ Distance + Climb'
    >>> update(fit, omit=["Bens of Jura"]).n
    34
    """
    design = checked(fit).design
    old = {
        "data": design.sample.table if design.sample else design.sums,
        "subset": design.subset,
        "omit": design.omit or None,
        "arithmetic": fit.arithmetic,
    }
    options = old | options
    if formula is None:
        return lm(fit.formula, **options)

    def find(node: Node) -> None:
        if not isinstance(options["data"], Sums):
            Evaluator(options["data"]).find(node)

    if not isinstance(options["data"], Sums):
        options["data"] = as_table(options["data"])
    new = changed(design.formula, formula, find)
    result = lm(new.text, **options)
    result.notes += new.notes
    return result
