"""Multiple linear regression from scratch, for people learning it.

>>> from linreg import datasets, lm
>>> fit = lm("Time ~ Distance + Climb", datasets.hills(), subset="Distance < 15")
>>> round(fit.coefficients["Climb"], 4)
6.8288

The source is meant to be read. All the mathematics is in the folder core/, so start there.
README.md, in this folder, has the reading order, the notation and the reference.
"""

import os
from importlib import import_module

__version__ = "4.0.0"

# The public names are listed once, in __init__.pyi, as "from module import name as name". Each is
# imported on first use, because start-up is most of a small run.
with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _file:
    _IMPORTS = [line.split() for line in _file if line.startswith("from ")]
_HOMES = {name: module for _, module, _, name, *_ in _IMPORTS}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'linreg' has no attribute {name!r}")
    if _HOMES[name] == "linreg":
        return import_module(f"linreg.{name}")
    value = getattr(import_module(_HOMES[name]), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
