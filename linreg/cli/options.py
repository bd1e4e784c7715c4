"""The commands and their flags.

This uses optparse, because argparse takes a third of a small run to start, and would mistake the
value in --subset "-c(3, 7)" for a flag.
"""

import optparse
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, NoReturn

import linreg
from linreg.cli import commands
from linreg.cli.commands import DATA_SETS
from linreg.errors import LinregError, printable, quoted


class Flag(NamedTuple):
    name: str
    value: str  # what the help calls its value. A switch has none.
    help: str
    type: str = "string"
    repeats: bool = False


class Command(NamedTuple):
    run: Callable[[SimpleNamespace], str]
    arguments: list[str]
    purpose: str
    flags: list[Flag]


DATA_FLAGS = [
    Flag("subset", "EXPR", 'the rows to use, such as "Distance < 15"'),
    Flag("omit", "NAME", "a row to leave out; may be repeated", repeats=True),
    Flag("delimiter", "CHAR", "the file's delimiter: one character, tab or space"),
    Flag("decimal", "MARK", "the file's decimal mark: . or ,"),
    Flag("skip", "N", "how many lines are above the header", "int"),
    Flag("no-header", "", "the file has none, so call the columns V1, V2, ..."),
    Flag("names", "A,B", "the names of the columns, for a file with no header"),
    Flag("row-names", "", "each row starts with its name"),
    Flag("no-row-names", "", "no row does"),
    Flag("keep-totals", "", "rows that look like totals are real data"),
    Flag("missing", "WORD", "also means missing; may be repeated", repeats=True),
    Flag("encoding", "NAME", "such as cp1252 or utf-16"),
]
MODEL_FLAGS = [
    Flag("weights", "EXPR", 'a column or an expression, such as "1 / x"'),
    Flag("robust", "KIND", "robust standard errors: HC0, HC1, HC2 or HC3"),
]
_MODEL = ["DATA", "FORMULA"]
_FRACTIONS = Flag("fractions", "", "work in exact fractions")
_LEVEL = Flag("level", "P", "for intervals (default: 0.95)", "float")
_SAVE = Flag("output", "FILE", "save as .txt, .md or .html instead of printing")
_PICTURES = (
    "diagnostics (the default), residuals, qq, scale-location, cooks, leverage, studentized, "
    "hat-values, dffits, dfbetas, lines, plane, added-variable, partial-residual, triangle, "
    "contours, simulation, t-test or f-test"
)
_FIT = [
    Flag("anova", "", "add the sequential analysis of variance"),
    Flag("confint", "", "add intervals for the coefficients"),
    Flag("predict", "FILE", "add predictions for the rows of this file"),
    Flag("interval", "KIND", "for --predict: confidence or prediction"),
    _LEVEL,
    Flag("json", "", "print one JSON object instead"),
]
_EXPLAIN = [
    Flag("about", "NAME", "only a coefficient, a statistic or anova"),
    Flag("brief", "", "only the main points, in about a page"),
    Flag("against", "FORMULA", "only the F test against this other model"),
    Flag("at", "NAME=VALUE", "only a prediction; repeat it for each column", repeats=True),
    _FRACTIONS,
    _SAVE,
]
_PLOT = [
    Flag("which", "KIND", _PICTURES),
    Flag("about", "NAME", "the coefficient or the x axis, where there is a choice"),
    Flag("by", "NAME", "draw lines at a few values of this column"),
    Flag("interval", "KIND", "bands for lines: confidence or prediction", repeats=True),
    _LEVEL,
    Flag("title", "TEXT", "a title for the figure"),
    Flag("output", "FILE", "default: plot.svg"),
]
_REPORT = [_FRACTIONS, Flag("output", "FILE", ".html, .md or .txt (default: report.html)")]
_SUBSETS = [Flag("best", "N", "show the N with the lowest AIC", "int")]
_KINDS = "rows, sums, anova, test, compare, predict, lines, coefficient, residuals or dropped"
_EXERCISE = [
    Flag("seed", "N", "the same number gives the same sheet (default: 0)", "int"),
    Flag("kind", "KIND", _KINDS),
    Flag("answer", "KEY=VALUE", "mark this answer instead; may be repeated", repeats=True),
    Flag("solutions", "", "add the answers and the working"),
    _SAVE,
]
_BOOK = [Flag("output", "FILE", "default: book.html")]
COMMANDS = {
    "describe": Command(commands.describe, ["DATA"], "summarise each column", [_SAVE]),
    "fit": Command(commands.fit, _MODEL, "fit a model and print its summary", _FIT),
    "explain": Command(commands.explain, _MODEL, "show every step of the fit", _EXPLAIN),
    "plot": Command(commands.plot, _MODEL, "draw the fit as SVG", _PLOT),
    "report": Command(commands.report, _MODEL, "make one page to hand in", _REPORT),
    "subsets": Command(commands.subsets, _MODEL, "compare every choice of terms", _SUBSETS),
    "book": Command(commands.book, [], "write the mathematics as one web page", _BOOK),
    "exercise": Command(commands.exercise, [], "make a pencil-and-paper problem", _EXERCISE),
    "workbook": Command(commands.workbook, ["DIR"], "set out the core for you to rewrite", []),
    "download": Command(commands.download, [], "fetch the brains and flowers tables", []),
}


def run(argv: Sequence[str]) -> str:
    """The text to print for this command line. A command gets None for a flag that is not given."""
    name = argv[0] if argv else ""
    if name in ("-h", "--help"):
        return _overview()
    if name == "--version":
        return f"linreg {linreg.__version__}"
    if name not in COMMANDS:
        problem = f"There is no command {quoted(name)}" if name else "A COMMAND is needed"
        raise LinregError(f"{problem}. Choose from {', '.join(COMMANDS)}. See: linreg --help")

    command = COMMANDS[name]
    parser = _Parser(name, command)
    options, words = parser.parse_args(list(argv[1:]))
    if len(words) < len(command.arguments):
        parser.error(f"{command.arguments[len(words)]} is needed")
    if len(words) > len(command.arguments):
        extra = quoted(words[len(command.arguments)])
        parser.error(f"Did not expect {extra}. Put quotes around anything with spaces")
    # Collect the arguments and the flags by name: DATA as data, and --no-header as no_header.
    values = dict(zip(map(str.lower, command.arguments), words, strict=True))
    for flag in parser.flags:
        key = flag.name.replace("-", "_")
        values[key] = parser.value_of(flag, getattr(options, key))
    return command.run(SimpleNamespace(**values))


class _Parser(optparse.OptionParser):
    """The parser of one command's flags.

    Every flag collects a list, so that one that is given twice is not silently lost.
    """

    def __init__(self, name: str, command: Command) -> None:
        takes_data = "DATA" in command.arguments
        super().__init__(
            prog=f"linreg {name}",
            usage=" ".join(["%prog", *command.arguments, "[options]"]),
            description=f"This will {command.purpose}. {_DATA if takes_data else ''}",
            formatter=optparse.IndentedHelpFormatter(width=96),
        )
        self.flags = command.flags + (MODEL_FLAGS if "FORMULA" in command.arguments else [])
        self.flags += DATA_FLAGS if takes_data else []
        for flag in self.flags:
            how: dict[str, Any] = {"action": "append_const", "const": True}
            if flag.value:
                how = {"action": "append", "type": flag.type, "metavar": flag.value}
            self.add_option(f"--{flag.name}", help=flag.help, **how)

    def value_of(self, flag: Flag, given: list[Any] | None) -> Any:
        """A flag's value, from the list of all that were given for it."""
        if given is None:
            return None
        # In "--subset --anova", optparse takes the second flag as the value of the first.
        if any(str(value).startswith("--") and self.has_option(value) for value in given):
            self.error(f"--{flag.name} needs its {flag.value}")
        if flag.repeats:
            return given
        if flag.value and len(given) > 1:
            advice = "Join the conditions with &" if flag.name == "subset" else "Keep one"
            self.error(f"--{flag.name} is given twice. {advice}")
        return given[0]

    def error(self, msg: str) -> NoReturn:
        raise LinregError(f"{printable(msg)}. See: {self.prog} --help")


_DATA = f"DATA is a file, a URL, - for standard input, or one of {', '.join(DATA_SETS)}."


def _overview() -> str:
    """The text of linreg --help."""
    lines = [f"  {name:10}{command.purpose}" for name, command in COMMANDS.items()]
    return "\n".join(
        [
            "usage: linreg COMMAND [options]\n\nMultiple linear regression that shows its work.\n",
            *lines,
            "\nFor a command's options, add --help after it. For the version, use --version.",
            'Try: linreg fit hills "Time ~ Distance + Climb" --subset "Distance < 15" --anova',
        ]
    )
