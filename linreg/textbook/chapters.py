"""Read the core's files as chapters.

The docstring of core/__init__.py lists them. Under a heading such as "Part 1. Two predictors", each
indented line has a file's name and its title. `ast` gives a file's code as a tree of nodes, such as
functions and classes.
"""

import ast
import re
from pathlib import Path
from typing import Any, NamedTuple

from linreg.practice.workbook.definitions import Definition, definitions
from linreg.render.math import Math
from linreg.textbook.formulas import for_symbols, formulas_of

CORE = Path(__file__).parent.parent / "core"
_PART = re.compile(r"^(\S.*)\n\n((?: +\w+\.py .+\n?)+)", re.MULTILINE)  # a heading, and its files


class BookSection(NamedTuple):
    name: str  # such as "dot" or "Matrix.T"
    text: str
    code: str  # without the docstring
    formulas: list[tuple[Math, Math]]  # the two sides of each


class Chapter(NamedTuple):
    file: str  # such as "sums"
    title: str
    part: str  # such as "Part 1. Two predictors" or "Appendix"
    text: str
    code: str  # what is outside the functions, less the imports
    sections: list[BookSection]


def read_core() -> tuple[str, list[Chapter]]:
    """The core's introduction without its list of files, and those files as they are now."""
    introduction = ast.get_docstring(ast.parse(_source("__init__"))) or ""
    listed = {  # each file's title, and the heading that it is under
        file: (title, part)
        for part, lines in _PART.findall(introduction)
        for file, title in re.findall(r"(\w+)\.py +(.+)", lines)
    }
    sources = {file: _source(file) for file in listed}
    trees = {file: ast.parse(source) for file, source in sources.items()}
    # The functions that a formula may call. The appendix shows no formulas.
    functions = for_symbols([trees[file] for file in listed if listed[file][1] != "Appendix"])
    chapters = []
    for file, (title, part) in listed.items():
        tree, lines = trees[file], sources[file].splitlines()
        sections = _sections(tree, lines, {} if part == "Appendix" else functions)
        text, code = ast.get_docstring(tree) or "", _code(tree, lines)
        chapters.append(Chapter(file, title, part, text, code, sections))
    return _PART.sub("", introduction).strip(), chapters


def _source(file: str) -> str:
    return (CORE / f"{file}.py").read_text(encoding="utf-8")


def _sections(tree: ast.Module, lines: list[str], functions: dict[str, Any]) -> list[BookSection]:
    """A section for each function, class and method.

    `lines` are the file's. A formula may call `functions`. If that is empty, none is shown.
    """
    sections = []
    for name, node in definitions(tree).items():
        formulas = formulas_of(node, functions) if functions and "." not in name else []
        text = ast.get_docstring(node) or ""
        sections.append(BookSection(name, text, _code(node, lines), formulas))
    return sections


def _code(node: ast.Module | Definition, lines: list[str]) -> str:
    """A node's source, less its docstring, its imports and any parts with sections of their own."""
    left_out = node.body[:1] if ast.get_docstring(node) else []
    if not isinstance(node, ast.FunctionDef):
        kinds = Definition | ast.Import | ast.ImportFrom
        left_out += [part for part in node.body if isinstance(part, kinds)]
    hidden = {i for part in left_out for i in _span(part)}
    span = range(len(lines)) if isinstance(node, ast.Module) else _span(node)
    shown = [lines[i] for i in span if i not in hidden and not lines[i].startswith("# fmt:")]
    return "\n".join(shown).strip("\n")


def _span(node: ast.stmt) -> range:
    """The positions, from 0, of a node's lines in its file, with any decorators above it."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return range(first - 1, node.end_lineno or first)
