"""Read the core's files as chapters, and find each function's formula by running it on symbols."""

import __future__

import ast
import re
from collections.abc import Callable
from functools import reduce
from math import pi
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

from linreg.render.math import Math, Negated, name, number

CORE = Path(__file__).parent.parent / "core"
LISTED = re.compile(r"^ +(\w+)\.py +(.+)$", re.MULTILINE)  # a line of the core's list of files


class BookSection(NamedTuple):
    name: str  # such as "dot" or "Matrix.T"
    text: str
    code: str  # without the docstring
    formulas: list[tuple[Math, Math]]  # the two sides of each


class Chapter(NamedTuple):
    file: str  # such as "sums"
    subject: str
    in_appendix: bool
    text: str
    code: str  # what is outside the functions: the imports, mostly
    sections: list[BookSection]


def read_core() -> tuple[str, list[Chapter]]:
    """The core's own introduction, and the files that it lists, as they are on the disk now."""
    introduction = ast.get_docstring(ast.parse(_source("__init__"))) or ""
    listed = list(LISTED.finditer(introduction))
    sources = {line[1]: _source(line[1]) for line in listed}
    trees = {file: ast.parse(source) for file, source in sources.items()}
    appendix = {line[1] for line in listed if "appendix" in introduction[: line.start()]}
    functions = _for_symbols(trees, appendix)
    chapters = []
    for line in listed:
        file, subject = line.groups()
        tree, lines = trees[file], sources[file].splitlines()
        sections = _sections(tree.body, lines, functions)
        text, code = ast.get_docstring(tree) or "", _code(tree, lines)
        chapters.append(Chapter(file, subject, file in appendix, text, code, sections))
    return introduction, chapters


def _source(file: str) -> str:
    return (CORE / f"{file}.py").read_text(encoding="utf-8")


def _sections(
    body: list[ast.stmt], lines: list[str], functions: dict[str, Any], owner: str = ""
) -> list[BookSection]:
    sections = []
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            text = ast.get_docstring(node) or ""
            formulas = [] if owner else _formulas(node, functions)
            sections.append(BookSection(owner + node.name, text, _code(node, lines), formulas))
        if isinstance(node, ast.ClassDef):
            sections += _sections(node.body, lines, functions, owner=f"{node.name}.")
    return sections


def _code(node: ast.Module | ast.ClassDef | ast.FunctionDef, lines: list[str]) -> str:
    """A node's source, less its docstring and any parts that have sections of their own."""
    left_out = node.body[:1] if ast.get_docstring(node) else []
    if not isinstance(node, ast.FunctionDef):
        left_out += [part for part in node.body if isinstance(part, ast.FunctionDef | ast.ClassDef)]
    hidden = {i for part in left_out for i in _span(part)}
    span = range(len(lines)) if isinstance(node, ast.Module) else _span(node)
    return "\n".join(lines[i] for i in span if i not in hidden).strip("\n")


def _span(node: ast.stmt) -> range:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return range(first - 1, node.end_lineno or first)


# A formula is a function that has only these in its body: no loop, no choice and no list.
_ARITHMETIC = (
    ast.Assign, ast.AnnAssign, ast.Return, ast.BinOp, ast.UnaryOp, ast.Call, ast.Attribute,
    ast.Tuple, ast.Name, ast.Constant, ast.Expr, ast.operator, ast.USub, ast.expr_context,
)  # fmt: skip


def _is_formula(function: ast.FunctionDef) -> bool:
    return all(isinstance(node, _ARITHMETIC) for line in function.body for node in ast.walk(line))


def _formulas(node: ast.stmt, functions: dict[str, Any]) -> list[tuple[Math, Math]]:
    """Run the function's lines on symbols. Each name that it gives a value gets an equation."""
    if not (isinstance(node, ast.FunctionDef) and _is_formula(node)):
        return []
    symbols = {argument.arg: variable(argument.arg) for argument in node.args.args}
    equations = []
    for line in node.body:
        if not isinstance(line, ast.Assign | ast.AnnAssign | ast.Return) or line.value is None:
            continue
        label = node.name
        if not isinstance(line, ast.Return):
            label = ast.unparse(line.targets[0] if isinstance(line, ast.Assign) else line.target)
        elif set(ast.unparse(line.value).strip("()").split(", ")) <= symbols.keys():
            break  # it returns only what has been shown
        try:
            value = eval(ast.unparse(line.value), functions, symbols)
        except (NameError, AttributeError, TypeError):  # it needs real numbers or lists
            return []
        if isinstance(value, tuple) and isinstance(line, ast.Return):
            value = Math("()", _listed(*value))
        values = value if isinstance(value, tuple) else [value]
        for part, side in zip(label.strip("()").split(", "), values, strict=False):
            symbols[part] = variable(part)
            says_itself = shape(symbols[part]) == shape(_as_math(side))  # as LCLt does
            equations.append((variable(node.name if says_itself else part), _as_math(side)))
    right = equations[0][1] if len(equations) == 1 else None
    only_passes_on = right and right.kind == "call" and right.parts[0].parts[0] != "min"
    return [] if only_passes_on else equations


def shape(node: Math) -> tuple[Any, ...]:
    """A formula as nested tuples, which can be compared."""
    return (node.kind, *(part if isinstance(part, str) else shape(part) for part in node.parts))


def _for_symbols(trees: dict[str, ast.Module], appendix: set[str]) -> dict[str, Any]:
    """What a formula may call. Another formula is written out, unless it is in the appendix."""
    functions: dict[str, Any] = {"__builtins__": {}}
    hints_off = __future__.annotations.compiler_flag
    for file, tree in trees.items():
        for node in tree.body:
            if not isinstance(node, ast.FunctionDef):
                continue
            if _is_formula(node) and file not in appendix:
                exec(compile(ast.Module([node], []), file, "exec", hints_off), functions)
            else:
                functions[node.name] = _call_of(node.name)
    ln = _call_of("ln")
    functions.update(  # these have a notation of their own
        dot=lambda u, v: u.T @ v,
        add_multiple=lambda u, m, v: u + m * v,
        inverse=lambda A: A**-1,
        sqrt=Math.sqrt,
        ln=ln,
        min=_call_of("min"),
        pi=pi,
        math=SimpleNamespace(exp=_call_of("exp"), log1p=lambda x: ln(1 + x)),
    )
    return functions


def _call_of(function: str) -> Callable[..., Math]:
    return lambda *arguments: name(function)(_listed(*arguments))


def _listed(*values: Any) -> Math:
    return reduce(lambda first, second: Math(",", first, second), map(_as_math, values))


def _as_math(value: Math | Negated | float) -> Math:
    if isinstance(value, Negated):
        return Math("-", number(""), value.size)
    return value if isinstance(value, Math) else number(f"{value:g}")


_X, _C, _L = name("X"), name("C"), name("L")
_SPELLED = {  # the names that stand for something which Python cannot spell
    "XtX": _X.T @ _X,
    "Xty": _X.T @ name("y"),
    "yty": name("y").T @ name("y"),
    "aCa": name("a").T @ _C @ name("a"),
    "Lb": _L @ name("b"),
    "LCLt": _L @ _C @ _L.T,
    "Cr": Math("()", _C @ name("r")),
    "r_squared": name("R") ** 2,
    "adjusted_r_squared": name("adjusted") @ name("R") ** 2,
    "f_statistic": name("F"),
    "t_statistic": name("t"),
    "mallows_cp": _C["p"],
    "short_aic": name("short AIC"),
    "cooks_distance": name("Cook's distance"),
    "breusch_pagan": name("Breusch-Pagan"),
    "bonferroni": name("Bonferroni p-value"),
    "p_value": name("p-value"),
}


def variable(text: str) -> Math:
    """A name in the code, as it would be written by hand: C_jj with a subscript, XtX as X'X."""
    if text in _SPELLED:
        return _SPELLED[text]
    if text.endswith("_inverse"):
        return variable(text.removesuffix("_inverse")) ** -1
    if re.fullmatch(r"[ab]ic|hc\d|dffits|dfbetas", text):
        return name(text.upper())
    for pattern in (
        r"(S)([xyz]{2})",
        r"([a-z]|df)(\d)",
        r"([A-Z]\w*|b|sd|se)_([a-z]+)",
        r"(t)_(critical)",
    ):
        if parts := re.fullmatch(pattern, text):
            return Math("_", variable(parts[1]), name(parts[2]))
    if parts := re.fullmatch(r"(sum|mean)_([xyz]+)", text):
        return Math(parts[1], reduce(Math.__matmul__, map(name, parts[2])))
    if text.startswith("last_"):
        return variable(text.removeprefix("last_"))["last"]
    return name(" ".join("SSE" if word == "sse" else word for word in text.split("_")))
