"""A copy of the core with the functions left blank, and a record of what the real ones give."""

import ast
import copy
import json
import os
from importlib import import_module
from pathlib import Path
from typing import Any

from linreg.errors import LinregError, quoted
from linreg.practice.workbook.cases import CASES, PARTS
from linreg.practice.workbook.check import function_in, to_record
from linreg.practice.workbook.definitions import definitions
from linreg.practice.workbook.mistakes import MISTAKES
from linreg.practice.workbook.stages import STAGES, WorkbookStage
from linreg.public import public
from linreg.saving import PathLike

HERE = Path(__file__).parent
PACKAGE = HERE.parent.parent
BLANK = "raise NotImplementedError  # your code goes here"
PROGRAMS = ["my_lm", "races"]  # the files of this folder that sit beside the core
REPLACEMENTS = {  # what changes in a copied file, so that it runs without linreg
    "from linreg.core": "from core",
    "from linreg.practice.workbook import my_lm": "import my_lm",
    '.parents[2] / "data" / ': ".parent / ",
}

SETTINGS = "[pytest]\npython_files = check.py\naddopts = --exitfirst --quiet --tb=short\n"
INSTRUCTIONS = """\
# Write multiple regression yourself

The folder `core` holds the mathematics of linreg, with the bodies of the functions taken out. Each
still has its derivation and an example. Start by reading `core/__init__.py`. Then run, here:

    python3 check.py

It names the next function to write. Replace that function's `raise NotImplementedError` with your
code, and run it again. You need only Python. On Windows, type `py` for `python3`.

If a function is wrong, you see the call, what it gave and what it should give. Rounding in the last
digits is fine, and so is 32.0 for 32, or a tuple for a list. Leave the arguments unchanged, unless
the function's description says that it changes them. To check one function, or one stage:

    python3 check.py dot
    python3 check.py stage_2

Each stage ends by running your code on the Scottish hill races, and is a good place to stop.

| Stage | Functions | Files |
|---|---|---|
{stages}

After stage 4, you have a regression for any CSV file of numbers:

    python3 my_lm.py hills.csv Time Distance Climb

The numerical methods are filled in, and so are `mean` and what serves only a proof or a picture.
If you are stuck, the answers are in linreg's own `core` and `practice/workbook/my_lm.py`. The races
in `hills.csv` are from Atkinson (1986), Statistical Science 1, 397-402.
"""


@public()
def workbook(folder: PathLike) -> None:
    """Write a workbook into a new or empty folder. Then run its check.py.

    >>> import os, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     workbook(folder)
    ...     sorted(os.listdir(folder))  # doctest: +NORMALIZE_WHITESPACE
    ['README.md', 'cases.json', 'check.py', 'core', 'hills.csv', 'my_lm.py', 'pytest.ini',
     'races.py']
    """
    if not isinstance(folder, str | os.PathLike) or not os.fspath(folder):
        raise LinregError('Give the name of a folder for the workbook, such as "my_regression".')
    target, files = Path(os.path.expanduser(folder)), _files()
    try:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            raise LinregError(
                f"{quoted(folder, 200)} is not an empty folder, and a workbook could overwrite "
                "your work. Choose a new name."
            )
        (target / "core").mkdir(parents=True)
        for name, text in files.items():
            (target / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise LinregError(
            f"Cannot write to {quoted(folder, 200)}: {error.strerror}. Choose another folder."
        ) from None


def _files() -> dict[str, str]:
    """The text of each file of a workbook, by its path."""
    paths = {path.stem: path for path in (PACKAGE / "core").glob("*.py")}
    paths |= {name: HERE / f"{name}.py" for name in PROGRAMS}
    sources = {module: _copy_of(path) for module, path in paths.items()}

    checks, table = {}, []
    for number, stage in enumerate(STAGES, 1):
        names = _names_in(stage, sources)
        for name in [*names, f"races.run_{stage.name}"]:
            checks[name] = {"stage": number, "file": _file_of(name), **_record(name)}
        where = ", ".join(dict.fromkeys(_file_of(name) for name in names))
        table.append(f"| {number}. {stage.title} | {len(names)} | {where} |")

    files = {_file_of(module): _blanked(module, source) for module, source in sources.items()}
    return files | {
        "README.md": INSTRUCTIONS.format(stages="\n".join(table)),
        "pytest.ini": SETTINGS,
        "cases.json": json.dumps(checks),
        "hills.csv": _copy_of(PACKAGE / "data" / "hills.csv"),
        "check.py": _copy_of(HERE / "check.py"),
    }


def _file_of(name: str) -> str:
    """The path in a workbook of a module, such as "sums", or a function, such as "sums.mean"."""
    module = name.split(".")[0]
    return f"{module}.py" if module in PROGRAMS else f"core/{module}.py"


def _names_in(stage: WorkbookStage, sources: dict[str, str]) -> list[str]:
    """The functions to write in a stage, in order."""
    placed = [part for other in STAGES for part in other.parts]
    names = []
    for part in stage.parts:
        if "." in part:
            names.append(part)
        else:
            functions = definitions(ast.parse(sources[part]), f"{part}.")
            names += [name for name in functions if name in CASES and name not in placed]
    return names


def _record(name: str) -> dict[str, Any]:
    """What the real function gives in each of its cases, and what each usual mistake would give."""
    module = name.split(".")[0]
    home = "linreg.practice.workbook." if module in PROGRAMS else "linreg.core."
    function = function_in(import_module(home + module), name)
    cases = []
    for given in [()] if module == "races" else CASES[name]:
        case = {"arguments": to_record(given)}
        arguments = copy.deepcopy(given)
        try:
            case["result"] = to_record(function(*arguments))
            if case["result"] is None:  # it changes an argument instead
                case["after"] = to_record(arguments)
        except ZeroDivisionError:
            case["error"] = "ZeroDivisionError"
        cases.append(case)
    mistakes = {
        words: [to_record(mistake(function, *given)) for given in CASES[name]]
        for words, mistake in MISTAKES.get(name, {}).items()
    }
    return {"cases": cases, "mistakes": mistakes, "parts": PARTS.get(name, [])}


def _blanked(module: str, source: str) -> str:
    """The source, with only the docstring left in each function that has cases."""
    lines = source.split("\n")
    functions = definitions(ast.parse(source), f"{module}.")
    for name, function in reversed(functions.items()):  # from the end, so that line numbers hold
        if name in CASES:
            docstring = function.body[0]
            lines[docstring.end_lineno : function.end_lineno] = [" " * docstring.col_offset + BLANK]
    return "\n".join(lines)


def _copy_of(path: Path) -> str:
    """A file's text, changed so that it runs without linreg."""
    source = path.read_text(encoding="utf-8")
    for here, there in REPLACEMENTS.items():
        source = source.replace(here, there)
    return source
