"""From a command's arguments to a table, or to a fit."""

from __future__ import annotations

import os
import sys
from types import SimpleNamespace
from typing import Any

import linreg
from linreg.errors import LinregError

DATA_SETS = ("hills", "brains", "flowers", "tiny")


def main_table(args: SimpleNamespace) -> linreg.Table:
    sources = [name for name in (args.data, getattr(args, "predict", None)) if name]
    output = getattr(args, "output", None)
    if output and any(_is_same_file(name, output) for name in sources):
        raise LinregError("--output names the data file, which would be lost. Choose another name.")
    if _file_options(args) and all(map(_is_data_set, sources)):
        raise LinregError(
            f"{args.data} is a built-in data set, so the options for reading a file do not apply. "
            "Leave them out."
        )
    return table(args.data, args)


def table(name: str, args: SimpleNamespace) -> linreg.Table:
    if _is_data_set(name):
        built_in: linreg.Table = getattr(linreg.datasets, name)()
        return built_in
    return linreg.read_csv(sys.stdin.buffer if name == "-" else name, **_file_options(args))


def model(args: SimpleNamespace) -> linreg.Fit:
    arithmetic = "fraction" if getattr(args, "fractions", None) else "decimal"
    data = main_table(args)
    return linreg.lm(args.formula, data, subset=args.subset, omit=args.omit, arithmetic=arithmetic)


def _file_options(args: SimpleNamespace) -> dict[str, Any]:
    names = ("delimiter", "decimal", "skip", "names", "missing", "keep_totals", "encoding")
    options = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    if args.no_header:
        options["header"] = False
    if args.row_names and args.no_row_names:
        raise LinregError("--row-names and --no-row-names contradict each other. Keep one.")
    if args.row_names or args.no_row_names:
        options["row_names"] = bool(args.row_names)
    return options


def _is_same_file(source: str, output: str) -> bool:
    try:
        status = os.stat(sys.stdin.fileno() if source == "-" else os.path.expanduser(source))
        return os.path.samestat(status, os.stat(os.path.expanduser(output)))
    except (OSError, ValueError):  # one of them is not a file, or not yet
        return False


def _is_data_set(name: str) -> bool:
    return name in DATA_SETS and not os.path.isfile(name)
