"""What each command does. It returns the text to print, and imports only what it needs."""

from __future__ import annotations

import os
import sys
from types import SimpleNamespace
from typing import Any

import linreg
from linreg.errors import LinregError, printable, quoted

BEST = 70  # equations that `subsets` shows, unless it is told otherwise
JSON_KEYS = (
    "formula", "coefficients", "standard_errors", "t_values", "p_values", "n", "df_model",
    "df_residual", "sse", "ssr", "sst", "sigma", "r_squared", "adjusted_r_squared",
    "f_statistic", "f_p_value", "aic", "bic", "notes", "fitted", "residuals",
)  # fmt: skip
DATA_SETS = ("hills", "brains", "flowers", "tiny")


def describe(args: SimpleNamespace) -> str:
    """A summary of each column, or a line that says where it was saved."""
    from linreg.show.report import first_look

    has_pictures = bool(args.output) and not args.output.lower().endswith(".txt")
    table = _main_table(args)
    return _text_or_save(first_look(table, args.subset, args.omit, has_pictures), args.output)


def fit(args: SimpleNamespace) -> str:
    """The model's summary and any tables that were asked for, as text or as JSON."""
    if args.interval and not args.predict:
        raise LinregError("--interval is for predictions. Add --predict FILE, or use --confint.")
    if args.level is not None and not (args.confint or args.interval):
        raise LinregError("--level is for intervals. Add --confint, or --predict with --interval.")
    if args.data == args.predict == "-":
        raise LinregError("Standard input can be read only once. Give --predict a file.")
    level = {} if args.level is None else {"level": args.level}

    model, tables = _model(args), {}
    if args.anova:
        tables["anova"] = linreg.anova(model)
    if args.confint:
        tables["confint"] = linreg.confint(model, **level)
    if args.predict:
        new = _table(args.predict, args)
        interval = {"interval": args.interval, **level} if args.interval else {}
        tables["predict"] = linreg.predict(model, new, **interval)
    if args.json:
        return _as_json(model, tables)
    parts: list[Any] = [linreg.summary(model), *tables.values()]
    return "\n\n".join(part.to_text() for part in parts)


def explain(args: SimpleNamespace) -> str:
    """The steps of the fit, or a line that says where they were saved."""
    if len([asked for asked in (args.about, args.brief, args.against, args.at) if asked]) > 1:
        raise LinregError("Give only one of --about, --brief, --against and --at.")
    model = _model(args)
    what = linreg.update(model, args.against) if args.against else args.about
    at = _pairs("--at", args.at, "column", example="x=2") if args.at else None
    return _text_or_save(linreg.explain(model, what, brief=bool(args.brief), at=at), args.output)


def plot(args: SimpleNamespace) -> str:
    """The model's notes, and a line that says where the picture was saved."""
    args.output = args.output or "plot.svg"
    model = _model(args)
    options = {key: getattr(args, key) for key in ("about", "by", "interval", "level", "title")}
    saved = _text_or_save(linreg.plot(model, args.which, **options), args.output)
    return "\n".join([*(f"Note: {printable(note)}" for note in model.notes), saved])


def report(args: SimpleNamespace) -> str:
    args.output = args.output or "report.html"
    return _text_or_save(linreg.report(_model(args)), args.output)


def subsets(args: SimpleNamespace) -> str:
    """The best equations among every choice of terms, as text."""
    from linreg.render.document import Document

    if args.best is not None and args.best < 1:
        raise LinregError(f"--best is {args.best}. Give 1 or more.")
    table = linreg.all_subsets(_model(args))
    if args.best is None and len(table) > BEST:
        table.notes = [f"To see them all, add --best {len(table)}.", *table.notes]
    return str(Document(table.blocks(args.best or BEST)))


def exercise(args: SimpleNamespace) -> str:
    """A problem, its solution or the marks for some answers, as text or saved in a file."""
    problem = linreg.exercise(seed=args.seed or 0, kind=args.kind)
    if not args.answer:
        return _text_or_save(problem.solution if args.solutions else problem, args.output)
    if args.solutions:
        raise LinregError("Give only one of --answer and --solutions.")
    answers = _pairs("--answer", args.answer, "key", example="mse=10.3")
    return _text_or_save(problem.check(answers), args.output)


def book(args: SimpleNamespace) -> str:
    output = "book.html" if args.output is None else args.output
    linreg.book(output)
    return _saved(output)


def workbook(args: SimpleNamespace) -> str:
    import shlex

    linreg.workbook(args.dir)
    check = printable(shlex.quote(f"{os.path.expanduser(args.dir)}/check.py"))
    return f"Wrote a workbook in {printable(args.dir)}. To begin, run: python3 {check}"


def download(args: SimpleNamespace) -> str:
    return "\n".join(map(_saved, linreg.datasets.download()))


def _text_or_save(result: Any, output: str | None) -> str:
    """The result as text or, given an output file, a line that says it was saved there."""
    if output is None:
        return str(result)
    result.save(output)
    return _saved(output)


def _saved(path: str) -> str:
    return f"Saved {printable(path)}"


def _pairs(flag: str, texts: list[str], what: str, example: str) -> dict[str, str]:
    """The values of a flag that is repeated as NAME=VALUE, by name: {"x": "2"} for x=2.

    `what` is the message's word for a NAME, such as "column".
    """
    pairs = {}
    for text in texts:
        name, equals, value = map(str.strip, text.partition("="))
        if not equals:
            raise LinregError(
                f"{flag} is {quoted(text)}. Give a {what} and its value, as in {flag} {example}."
            )
        if name in pairs:
            raise LinregError(f"{flag} names a {what} twice. Give each {what} one value.")
        pairs[name] = value
    return pairs


def _as_json(model: linreg.Fit, tables: dict[str, linreg.Table]) -> str:
    """One JSON object, with the figures of the fit and each of the tables."""
    import json

    result = {key: getattr(model, key) for key in JSON_KEYS}
    result |= {key: getattr(model, key) for key in ("weights", "robust") if getattr(model, key)}
    for key, table in tables.items():
        result[key] = {"row_names": table.row_names, **table.to_dict(), "notes": table.notes}
    return json.dumps(_without_nan(result), allow_nan=False)


def _without_nan(value: object) -> object:
    """The value with None for each NaN inside it, since JSON has no NaN."""
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_nan, value))
    return value if value == value else None  # only NaN differs from itself


def _main_table(args: SimpleNamespace) -> linreg.Table:
    """The table that DATA names. Options that would lose it or be ignored are refused."""
    sources = [name for name in (args.data, getattr(args, "predict", None)) if name]
    output = getattr(args, "output", None)
    if output and any(_is_same_file(name, output) for name in sources):
        raise LinregError("--output names the data file, which would be lost. Choose another name.")
    if _file_options(args) and all(map(_is_data_set, sources)):
        raise LinregError(
            f"{args.data} is a built-in data set, so the options for reading a file do not apply. "
            "Leave them out."
        )
    return _table(args.data, args)


def _table(name: str, args: SimpleNamespace) -> linreg.Table:
    """The built-in data set or the file of this name, or standard input for "-"."""
    if _is_data_set(name):
        built_in: linreg.Table = getattr(linreg.datasets, name)()
        return built_in
    return linreg.read_csv(sys.stdin.buffer if name == "-" else name, **_file_options(args))


def _model(args: SimpleNamespace) -> linreg.Fit:
    """The fit that DATA, FORMULA and the flags ask for."""
    arithmetic = "fraction" if getattr(args, "fractions", None) else "decimal"
    options = {name: getattr(args, name) for name in ("subset", "omit", "weights", "robust")}
    return linreg.lm(args.formula, _main_table(args), arithmetic=arithmetic, **options)


def _file_options(args: SimpleNamespace) -> dict[str, Any]:
    """The flags for reading a file, as keywords for read_csv."""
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
    """Is `output` the file that `source` reads, by any name? "-" is standard input."""
    try:
        status = os.stat(sys.stdin.fileno() if source == "-" else os.path.expanduser(source))
        return os.path.samestat(status, os.stat(os.path.expanduser(output)))
    except (OSError, ValueError):  # one of them is not a file, or not yet
        return False


def _is_data_set(name: str) -> bool:
    """Is this the name of a built-in data set, and of no file?"""
    return name in DATA_SETS and not os.path.isfile(name)
