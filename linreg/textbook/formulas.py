"""Find the formula of a function of the core, by running it on symbols.

A symbol is a Math tree that holds only a name. Arithmetic on trees builds a larger tree, and works
nothing out: name("x") + 1 has the kind "+", and the parts x and 1. a @ b writes two side by side.

`ast` gives Python code as a tree too. ast.unparse turns a node of that back into text.
"""

import __future__

import ast
import re
from functools import reduce
from math import pi
from typing import Any

from linreg.render.math import Math, Negated, name, number

# A formula is a function that has only these in its body: no loop, no choice and no list.
_ARITHMETIC = (
    ast.Assign, ast.AnnAssign, ast.Return, ast.BinOp, ast.UnaryOp, ast.Call, ast.Attribute,
    ast.Tuple, ast.Name, ast.Constant, ast.Expr, ast.operator, ast.USub, ast.expr_context,
)  # fmt: skip


def _is_formula(function: ast.FunctionDef) -> bool:
    return all(isinstance(node, _ARITHMETIC) for line in function.body for node in ast.walk(line))


def formulas_of(node: ast.stmt, functions: dict[str, Any]) -> list[tuple[Math, Math]]:
    """The (left, right) sides of an equation for each value that a function assigns or returns.

    They come from running its lines on symbols, with `functions` as all that those may call.

    There is no formula if an argument is a phrase, such as right_side, or if the function calls
    one that is not a formula. Either would only say the code again, less clearly.
    """
    if not (isinstance(node, ast.FunctionDef) and _is_formula(node)):
        return []
    symbols = {argument.arg: variable(argument.arg) for argument in node.args.args}
    if any(symbol.kind == "name" and " " in symbol.parts[0] for symbol in symbols.values()):
        return []
    equations = []
    for line in node.body:
        if not isinstance(line, ast.Assign | ast.AnnAssign | ast.Return) or line.value is None:
            continue
        # The left side is what the line assigns to or, for a return, the function's name.
        label = node.name
        if not isinstance(line, ast.Return):
            label = ast.unparse(line.targets[0] if isinstance(line, ast.Assign) else line.target)
        elif set(ast.unparse(line.value).strip("()").split(", ")) <= symbols.keys():
            break  # it returns only what has been shown
        try:
            value = eval(ast.unparse(line.value), functions, symbols)
        except (NameError, AttributeError, TypeError):  # it needs real numbers or lists
            return []
        # "return a, b" gives one equation, for the pair. "a, b = ..." gives one for each name.
        if isinstance(value, tuple) and isinstance(line, ast.Return):
            value = Math("()", listed(*value))
        values = value if isinstance(value, tuple) else [value]
        for part, side in zip(label.strip("()").split(", "), values, strict=False):
            symbols[part] = variable(part)  # later lines show the name, and not its formula
            # XtX = X.T @ X would read X'X = X'X, so the function's name goes on the left instead.
            says_itself = shape(symbols[part]) == shape(_as_math(side))
            equations.append((variable(node.name if says_itself else part), _as_math(side)))
    return equations


def shape(node: Math) -> tuple[Any, ...]:
    """A formula as nested tuples, which can be compared."""
    return (node.kind, *(part if isinstance(part, str) else shape(part) for part in node.parts))


def for_symbols(trees: list[ast.Module]) -> dict[str, Any]:
    """The functions that a formula may call, by name, ready to run on symbols.

    `trees` are the core's parsed files. Calling one of their formulas writes it out in full.
    """
    functions: dict[str, Any] = {"__builtins__": {}}
    # Define each formula afresh, without looking up its type hints, which are not imported here.
    hints_off = __future__.annotations.compiler_flag
    for tree in trees:
        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and _is_formula(node):
                exec(compile(ast.Module([node], []), node.name, "exec", hints_off), functions)
    functions.update(  # these have a notation of their own
        dot=lambda u, v: u.T @ v,
        add_multiple=lambda u, m, v: u + m * v,
        inverse=lambda A: A**-1,
        sqrt=Math.sqrt,
        ln=Math.ln,
        min=lambda *values: name("min")(listed(*values)),
        pi=pi,
    )
    return functions


def listed(*values: Any) -> Math:
    """The values as one tree, with commas between them: a, b, c."""
    return reduce(lambda first, second: Math(",", first, second), map(_as_math, values))


def _as_math(value: Math | Negated | float) -> Math:
    """A tree, a plain number, or a Negated (a tree with a minus sign before it), as a tree."""
    if isinstance(value, Negated):
        return Math("-", number(""), value.size)
    return value if isinstance(value, Math) else number(f"{value:g}")


_X, _C, _L = name("X"), name("C"), name("L")
_SPELLED = {  # the names that stand for something which Python cannot spell
    "XtX": _X.T @ _X,
    "Xty": _X.T @ name("y"),
    "XtDX": _X.T @ name("D") @ _X,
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
    "sse_without": name("SSE")["without"],
    "short_aic": name("short AIC"),
    "cooks_distance": name("Cook's distance"),
    "breusch_pagan": name("Breusch-Pagan"),
    "bonferroni": name("Bonferroni p-value"),
    "p_value": name("p-value"),
}
# The names that have a subscript. Each choice has two groups: the base, and then its subscript.
SUBSCRIPTED = re.compile(
    r"([a-z]|df|beta)(\d)|(S)([xyz]{2})|(e)([vwxy])|(C)(p)|([ab])(m)"  # b1, Sxz, ey, Cp and bm
    r"|([A-Z]\w*|b|sd|se)_([a-z]+)|(t)_(critical)"  # C_jj and t_critical
)


def variable(text: str) -> Math:
    """A name in the code, as it would be written by hand: C_jj with a subscript, XtX as X'X."""
    if text in _SPELLED:
        return _SPELLED[text]
    if text.endswith("_inverse"):
        return variable(text.removesuffix("_inverse")) ** -1
    if re.fullmatch(r"[ab]ic|hc\d|dffits|dfbetas", text):
        return name(text.upper())
    if parts := SUBSCRIPTED.fullmatch(text):
        base, subscript = [group for group in parts.groups() if group]
        return Math("_", variable(base), name(subscript))
    if parts := re.fullmatch(r"(sum|mean)_([xyz]+)", text):
        # sum_xy is the sum of x and y side by side. `reduce` puts an @ between the letters.
        return Math(parts[1], reduce(Math.__matmul__, map(name, parts[2])))
    return name(" ".join("SSE" if word == "sse" else word for word in text.split("_")))
