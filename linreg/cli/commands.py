"""What each command does. It returns the text to print, and imports only what it needs."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import linreg
from linreg.cli import inputs
from linreg.errors import LinregError, printable, quoted

BEST = 70  # equations that `subsets` shows, unless it is told otherwise
JSON_KEYS = (
    "formula", "coefficients", "standard_errors", "t_values", "p_values", "n", "df_model",
    "df_residual", "sse", "ssr", "sst", "sigma", "r_squared", "adjusted_r_squared",
    "f_statistic", "f_p_value", "aic", "bic", "notes", "fitted", "residuals",
)  # fmt: skip


def describe(args: SimpleNamespace) -> str:
    from linreg.show.first_look import first_look

    has_pictures = bool(args.output) and not args.output.lower().endswith(".txt")
    table = inputs.main_table(args)
    return _delivered(first_look(table, args.subset, args.omit, has_pictures), args.output)


def fit(args: SimpleNamespace) -> str:
    if args.interval and not args.predict:
        raise LinregError("--interval is for predictions. Add --predict FILE, or use --confint.")
    if args.level is not None and not (args.confint or args.interval):
        raise LinregError("--level is for intervals. Add --confint, or --predict with --interval.")
    if args.data == args.predict == "-":
        raise LinregError("Standard input can be read only once. Give --predict a file.")
    level = {} if args.level is None else {"level": args.level}

    model, tables = inputs.model(args), {}
    if args.anova:
        tables["anova"] = linreg.anova(model)
    if args.confint:
        tables["confint"] = linreg.confint(model, **level)
    if args.predict:
        new = inputs.table(args.predict, args)
        interval = {"interval": args.interval, **level} if args.interval else {}
        tables["predict"] = linreg.predict(model, new, **interval)
    if args.json:
        return _as_json(model, tables)
    parts: list[Any] = [linreg.summary(model), *tables.values()]
    return "\n\n".join(part.to_text() for part in parts)


def explain(args: SimpleNamespace) -> str:
    if len([asked for asked in (args.about, args.brief, args.against, args.at) if asked]) > 1:
        raise LinregError("Give only one of --about, --brief, --against and --at.")
    model = inputs.model(args)
    what = linreg.update(model, args.against) if args.against else args.about
    at = dict(map(_name_and_value, args.at)) if args.at else None
    if at and len(at) < len(args.at):
        raise LinregError("--at names a column twice. Give each column one value.")
    return _delivered(linreg.explain(model, what, brief=bool(args.brief), at=at), args.output)


def plot(args: SimpleNamespace) -> str:
    args.output = args.output or "plot.svg"
    model = inputs.model(args)
    options = {key: getattr(args, key) for key in ("about", "interval", "level", "title")}
    saved = _delivered(linreg.plot(model, args.which, **options), args.output)
    return "\n".join([*(f"Note: {printable(note)}" for note in model.notes), saved])


def report(args: SimpleNamespace) -> str:
    args.output = args.output or "report.html"
    return _delivered(linreg.report(inputs.model(args)), args.output)


def subsets(args: SimpleNamespace) -> str:
    from linreg.render.document import Document

    if args.best is not None and args.best < 1:
        raise LinregError(f"--best is {args.best}. Give 1 or more.")
    table = linreg.all_subsets(inputs.model(args))
    if args.best is None and len(table) > BEST:
        table.notes.insert(0, f"To see them all, add --best {len(table)}.")
    return str(Document(table.blocks(args.best or BEST)))


def exercise(args: SimpleNamespace) -> str:
    problem = linreg.exercise(seed=args.seed or 0, kind=args.kind)
    return _delivered(problem.solution if args.solutions else problem, args.output)


def workbook(args: SimpleNamespace) -> str:
    linreg.workbook(args.dir)
    return f"Wrote a workbook in {printable(args.dir)}. Go there, read README.md, and run: pytest"


def download(args: SimpleNamespace) -> str:
    return "\n".join(map(_saved, linreg.datasets.download()))


def _delivered(result: Any, output: str | None) -> str:
    if output is None:
        return str(result)
    result.save(output)
    return _saved(output)


def _saved(path: str) -> str:
    return f"Saved {printable(path)}"


def _name_and_value(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise LinregError(f"--at is {quoted(text)}. Give a column and its value, as in --at x=2.")
    return name.strip(), value.strip()


def _as_json(model: linreg.Fit, tables: dict[str, linreg.Table]) -> str:
    import json

    result = {key: getattr(model, key) for key in JSON_KEYS}
    for key, table in tables.items():
        result[key] = {"row_names": table.row_names, **table.to_dict(), "notes": table.notes}
    return json.dumps(_without_nan(result), allow_nan=False)


def _without_nan(value: object) -> object:
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_without_nan, value))
    return value if value == value else None
