"""The command line. Each command imports only what it needs."""

from __future__ import annotations

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from functools import partial
from typing import Any, NoReturn

import linreg
from linreg.errors import LinregError, printable

DATA_SETS = ("hills", "brains", "flowers", "tiny")
FILE_OPTIONS = (
    "delimiter", "decimal", "skip", "header", "names", "row_names", "missing", "keep_totals",
    "encoding",
)  # fmt: skip
JSON_KEYS = (
    "formula", "coefficients", "standard_errors", "t_values", "p_values", "n", "df_model",
    "df_residual", "sse", "ssr", "sst", "sigma", "r_squared", "adjusted_r_squared",
    "f_statistic", "f_p_value", "aic", "bic", "notes", "fitted", "residuals",
)  # fmt: skip


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command. A refusal is one message on standard error, and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for an ASCII-only terminal
    try:
        args = _parser().parse_args(_with_values_attached(sys.argv[1:] if argv is None else argv))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", linreg.LinregWarning)  # they are printed as notes
            print(args.run(args), flush=True)
    except LinregError as error:
        print(f"linreg: {error}", file=sys.stderr)
        return 2
    except MemoryError:
        print("linreg: Out of memory. Use fewer rows or columns.", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:  # the output could not be written
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python tries again
        if isinstance(error, BrokenPipeError):
            return 141
        print(f"linreg: Cannot write the output: {error.strerror}.", file=sys.stderr)
        return 2
    return 0


def _fit(args: argparse.Namespace) -> str:
    if args.interval and not args.predict:
        raise LinregError("--interval is for predictions. Add --predict FILE, or use --confint.")
    if args.level is not None and not (args.confint or args.interval):
        raise LinregError("--level is for intervals. Add --confint, or --predict with --interval.")
    if args.data == args.predict == "-":
        raise LinregError("Standard input can be read only once. Give --predict a file.")
    level = 0.95 if args.level is None else args.level

    fit, tables = _model(args), {}
    if args.anova:
        tables["anova"] = linreg.anova(fit)
    if args.confint:
        tables["confint"] = linreg.confint(fit, level)
    if args.predict:
        new = _table(args.predict, args)
        tables["predict"] = linreg.predict(fit, new, args.interval, level)
        tables["predict"].notes += new.notes
    if not args.json:
        return "\n\n".join(map(str, [linreg.summary(fit), *tables.values()]))

    import json

    result = {key: getattr(fit, key) for key in JSON_KEYS}
    for key, table in tables.items():
        result[key] = {"row_names": table.row_names, **table.to_dict(), "notes": table.notes}
    return json.dumps(_without_nan(result), allow_nan=False)


def _explain(args: argparse.Namespace) -> str:
    document = linreg.explain(_model(args), args.about)
    if not args.output:
        return str(document)
    document.save(args.output)
    return _saved(args.output)


def _plot(args: argparse.Namespace) -> str:
    fit = _model(args)
    linreg.plot(fit, args.which, about=args.about).save(args.output)
    return "\n".join([*(f"Note: {printable(note)}" for note in fit.notes), _saved(args.output)])


def _report(args: argparse.Namespace) -> str:
    linreg.report(_model(args)).save(args.output)
    return _saved(args.output)


def _subsets(args: argparse.Namespace) -> str:
    from linreg.render.document import Document

    if args.best is not None and args.best < 1:
        raise LinregError(f"--best is {args.best}. Give 1 or more.")
    return str(Document(linreg.all_subsets(_model(args)).blocks(args.best)))


def _download(args: argparse.Namespace) -> str:
    return "\n".join(map(_saved, linreg.datasets.download()))


def _saved(path: str) -> str:
    return f"Saved {printable(path)}"


def _model(args: argparse.Namespace) -> linreg.Fit:
    sources = [name for name in (args.data, getattr(args, "predict", None)) if name]
    output = getattr(args, "output", None)
    if output and any(_is_same_file(name, output) for name in sources):
        raise LinregError("--output names the data file, which would be lost. Choose another name.")
    if _file_options(args) and all(map(_is_data_set, sources)):
        raise LinregError(
            f"{args.data} is a built-in data set, so the options for reading a file do not apply. "
            "Leave them out."
        )
    arithmetic = "fraction" if getattr(args, "fractions", False) else "decimal"
    table = _table(args.data, args)
    return linreg.lm(args.formula, table, subset=args.subset, omit=args.omit, arithmetic=arithmetic)


def _is_same_file(source: str, output: str) -> bool:
    try:
        return os.path.samestat(
            os.stat(sys.stdin.fileno() if source == "-" else source), os.stat(output)
        )
    except (OSError, ValueError):  # one of them is not a file, or not yet
        return False


def _is_data_set(name: str) -> bool:
    return name in DATA_SETS and not os.path.isfile(name)


def _file_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(args, name) for name in FILE_OPTIONS if getattr(args, name) is not None}


def _table(name: str, args: argparse.Namespace) -> linreg.Table:
    if _is_data_set(name):
        table: linreg.Table = getattr(linreg.datasets, name)()
        return table
    return linreg.read_csv(sys.stdin.buffer if name == "-" else name, **_file_options(args))


def _without_nan(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_nan, value))
    return value if value == value else None


def _with_values_attached(argv: Sequence[str]) -> list[str]:
    """argparse would take the value in --subset -c(3,7) for another flag."""
    result: list[str] = []
    for word in argv:
        if result and result[-1] in ("--subset", "--omit", "--missing") and word[:2] != "--":
            result[-1] += f"={word}"
        else:
            result.append(word)
    return result


class _Once(argparse.Action):
    """Store a value. Given twice, argparse would silently keep only the second."""

    def __call__(self, parser: Any, namespace: Any, value: Any, flag: str | None = None) -> None:
        if getattr(namespace, self.dest) is not self.default:
            advice = "Join the conditions with &" if flag == "--subset" else "Keep one"
            parser.error(f"{flag} is given twice. {advice}")
        setattr(namespace, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        fixed_width = partial(argparse.HelpFormatter, width=96)  # asking the terminal is slow
        super().__init__(formatter_class=fixed_width, **options)
        self.register("action", None, _Once)

    def error(self, message: str) -> NoReturn:
        raise LinregError(f"{printable(message)}. See: {self.prog} --help")


def _parser() -> argparse.ArgumentParser:
    shared = _Parser(add_help=False)
    add = shared.add_argument
    add("data", metavar="DATA", help=f"a file, a URL, - for stdin, or {', '.join(DATA_SETS)}")
    add("formula", metavar="FORMULA", help='in quotes, such as "Time ~ Distance + Climb"')
    add("--subset", metavar="EXPR", help='the rows to use, such as "Time < 100"')
    add("--omit", metavar="NAME", action="append", help="a row to leave out; may be repeated")
    add = shared.add_argument_group("for a file that could be read in two ways").add_argument
    add("--delimiter", metavar="CHAR", help="one character, tab or space")
    add("--decimal", metavar="MARK", help="the decimal mark: . or ,")
    add("--skip", metavar="N", type=int, help="how many lines are above the header")
    add("--no-header", dest="header", action="store_false", default=None, help="names: V1, V2, ...")
    add("--names", metavar="A,B", help="the names of the columns, for a file with no header")
    add("--row-names", action=argparse.BooleanOptionalAction, help="does a name start each row?")
    add("--keep-totals", action="store_true", default=None, help="rows like totals are real data")
    add("--missing", metavar="WORD", action="append", help="also means missing; may be repeated")
    add("--encoding", metavar="NAME", help="such as cp1252 or utf-16")

    parser = _Parser(
        prog="linreg",
        description="Multiple linear regression that shows its work.",
        epilog='Try: linreg fit hills "Time ~ Distance + Climb" --subset "Time < 100" --anova',
    )
    parser.add_argument("--version", action="version", version=f"linreg {linreg.__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(run: object, name: str, purpose: str) -> argparse.ArgumentParser:
        parents = [] if run is _download else [shared]
        one = commands.add_parser(name, parents=parents, help=purpose, description=purpose)
        one.set_defaults(run=run)
        return one

    add = command(_fit, "fit", "fit a model and print its summary").add_argument
    add("--anova", action="store_true", help="add the sequential analysis of variance")
    add("--confint", action="store_true", help="add intervals for the coefficients")
    add("--predict", metavar="FILE", help="add predictions for the rows of this file")
    add("--interval", choices=["confidence", "prediction"], help="for --predict")
    add("--level", type=float, help="for intervals (default: 0.95)")
    add("--json", action="store_true", help="print one JSON object instead")

    add = command(_explain, "explain", "show every step of the fit").add_argument
    add("--about", metavar="NAME", help="only a coefficient, a statistic or anova")
    add("--fractions", action="store_true", help="work in exact fractions")
    add("--output", metavar="FILE", help="save as .txt, .md or .html instead of printing")

    add = command(_plot, "plot", "draw the fit as SVG").add_argument
    kinds = (
        "diagnostics (the default), residuals, qq, scale-location, leverage, lines, plane, "
        "added-variable, triangle, contours, simulation, t-test or f-test"
    )
    add("--which", metavar="KIND", default="diagnostics", help=kinds)
    add("--about", metavar="NAME", help="the coefficient to draw, where there is a choice")
    add("--output", metavar="FILE", default="plot.svg", help="default: plot.svg")

    add = command(_report, "report", "make one page to hand in").add_argument
    add("--fractions", action="store_true", help="work in exact fractions")
    add("--output", metavar="FILE", default="report.html", help=".html (report.html), .md or .txt")

    add = command(_subsets, "subsets", "compare every equation made from the terms").add_argument
    add("--best", metavar="N", type=int, help="show only the N with the lowest AIC")

    command(_download, "download", "fetch the brains and flowers tables")
    return parser
