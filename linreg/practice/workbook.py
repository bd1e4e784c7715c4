"""A copy of the core with each function's body left blank. It is made from the real source."""

import ast
import os
import re
from pathlib import Path

from linreg.edge import public
from linreg.errors import LinregError, quoted
from linreg.saving import PathLike

PACKAGE = Path(__file__).parent.parent
PLUMBING = ("__init__", "__repr__")  # these stay filled in
BLANK = "raise NotImplementedError  # your code goes here"

SETTINGS = """\
[pytest]
addopts = --exitfirst --quiet --tb=short -rN
"""
INSTRUCTIONS = """\
# Write multiple regression yourself

The folder `core` holds the mathematics of linreg, with the body of each function taken out. Each
still has its derivation and an example. Start by reading `core/__init__.py`.

In this folder, run:

    pytest

It stops at the next function to write, and names it. Replace that function's
`raise NotImplementedError` with your code, and run it again. You need pytest, and nothing else.

The last checks fit the Scottish hill races with your code, and compare the results with the
lecture's. The races in `hills.csv` are from Atkinson (1986), Statistical Science 1, 397-402.

If you are stuck, the answers are in linreg's own folder `core`, under the same names.
"""


@public()
def workbook(folder: PathLike) -> None:
    """Write a workbook into a new or empty folder. Then run pytest there.

    >>> import os, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     workbook(folder)
    ...     sorted(os.listdir(folder))
    ['README.md', 'core', 'hills.csv', 'order.txt', 'pytest.ini', 'test_workbook.py']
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
    files = {f"core/{path.name}": _read(path) for path in (PACKAGE / "core").glob("*.py")}
    contents, _, _ = files["core/__init__.py"].partition("appendix")
    order = []
    for module in re.findall(r"(?m)^    (\w+)\.py ", contents):
        files[f"core/{module}.py"], functions = _blanked(files[f"core/{module}.py"])
        order += [f"{module}.{function}\n" for function in functions]
    return files | {
        "README.md": INSTRUCTIONS,
        "pytest.ini": SETTINGS,
        "order.txt": "".join(order),
        "hills.csv": _read(PACKAGE / "data" / "hills.csv"),
        "test_workbook.py": _read(PACKAGE / "practice" / "workbook_checks.py"),
    }


def _blanked(source: str) -> tuple[str, list[str]]:
    """The source with only the docstring left in each function, and those functions' names."""
    functions = {}
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            functions[node.name] = node
        elif isinstance(node, ast.ClassDef):
            for method in node.body:
                if isinstance(method, ast.FunctionDef) and method.name not in PLUMBING:
                    functions[f"{node.name}.{method.name}"] = method

    lines = source.split("\n")
    for function in reversed(functions.values()):  # from the end, so that line numbers hold
        docstring = function.body[0]
        lines[docstring.end_lineno : function.end_lineno] = [" " * docstring.col_offset + BLANK]
    return "\n".join(lines), list(functions)


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
