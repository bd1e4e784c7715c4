"""The workbook's checks. Each calls one function, and compares it with the record in cases.json.

python3 check.py            checks each function in turn, and stops at the first to need work
python3 check.py stage_2    checks one stage
python3 check.py dot        checks one function
"""

import ast
import json
import math
import sys
import traceback
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from numbers import Real
from operator import attrgetter
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

HERE = Path(__file__).parent
MAX_STEPS = 300_000  # lines run in one case. The longest right answer takes under a tenth of this.
OPERATORS = {  # words in one of Python's errors, and what to do about them
    "for ^": "In Python, a power is written with **.",
    "by non-int of type 'Matrix'": "To multiply by a matrix, use @.",
    "for *: 'Matrix'": "To multiply by a matrix, use @.",
    "for @: 'list' and 'list'": "For two lists, use dot.",
}


@cache
def checks() -> dict[str, Any]:
    """Each function's stage, file, cases and usual mistakes, in the order of writing."""
    return dict(json.loads((HERE / "cases.json").read_text(encoding="utf-8")))


def main(choice: str) -> None:
    """Check one stage or function, or all for "". Exit with the first fault."""
    chosen = [
        name
        for name, check in checks().items()
        if choice in ("", f"stage_{check['stage']}", name.split(".")[-1])
    ]
    if not chosen:
        sys.exit(f"There is no check {choice!r}. Name a function, as dot, or a stage, as stage_2.")
    done: list[str] = []  # the results of each finished stage
    for name in chosen:
        if fault := verdict(name):
            sys.exit("\n\n".join([*done[-1:], fault]))
        if name.startswith("races."):
            heading = f"Stage {checks()[name]['stage']} is done. On the races, your code gives:\n"
            done.append("\n    ".join([heading, *Trial(name, []).result]))
    print(*done, "All of those checks pass.", sep="\n\n")


def pytest_generate_tests(metafunc: Any) -> None:
    """pytest can run the checks too. It calls this to learn what they are."""
    labels = [f"stage_{check['stage']}-{name}" for name, check in checks().items()]
    metafunc.parametrize("name", list(checks()), ids=labels)


def test(name: str) -> None:
    if fault := verdict(name):
        raise AssertionError(fault)


class Endless(BaseException):
    """Stops a loop. It is no Exception, so that an `except Exception` in the loop lets it by."""


class Trial:
    """One call of a student's function, watched line by line, and what came of it."""

    def __init__(self, name: str, arguments: list[Any]) -> None:
        self.steps = 0
        self.called: set[CodeType] = set()
        self.bad_product = ""
        self.result: Any = None
        self.error: BaseException | None = None
        tracer = sys.gettrace()
        sys.settrace(self.watch)
        try:
            module = import_module(checks()[name]["file"].removesuffix(".py").replace("/", "."))
            values = from_record(arguments)
            self.result = to_record(function_in(module, name)(*values))
            self.after = to_record(values)
        except (Exception, Endless) as error:
            self.error = error
        finally:
            sys.settrace(tracer)

    def watch(self, frame: FrameType, event: str, _: Any) -> Any:
        """Count a step, and look at the shapes in a product. Python calls this at each line."""
        if not is_students(frame.f_code.co_filename):
            return None
        self.called.add(frame.f_code)
        self.steps += 1
        if self.steps > MAX_STEPS:
            raise Endless(f"stopped after {MAX_STEPS:,} steps. Look for a loop that never ends")
        if event == "call" and frame.f_code.co_name == "__matmul__":
            A, B = [shape(to_record(frame.f_locals[v])) for v in frame.f_code.co_varnames[:2]]
            if A[1:] != B[:1] and not self.bad_product:
                self.bad_product = (
                    f"In a product, the shapes do not fit: {in_words(A)} @ {in_words(B)}. "
                    "The first needs as many columns as the second has rows."
                )
        return self.watch


def verdict(name: str) -> str:
    """What to tell the student about a function, or "" if it is right."""
    fault, called = examine(name)
    if not fault:
        return ""
    order = list(checks())
    for other in order:  # the blame may belong to a function that this one called
        if other == name or (other.split(".")[0], other.split(".")[-1]) not in called:
            continue
        other_fault, _ = examine(other)
        if other_fault and order.index(other) < order.index(name):
            return f"{place(name)} must wait for an earlier function.\n{other_fault}"
        if other_fault:
            return f"{place(name)} calls a later function.\n{other_fault}"
    return fault


def place(name: str) -> str:
    return f"{name.partition('.')[2]} in {checks()[name]['file']}"


def examine(name: str) -> tuple[str, set[tuple[str, str]]]:
    """A function's first fault, if any, and the file and name of all that it then called."""
    for case in checks()[name]["cases"]:
        trial = Trial(name, case["arguments"])
        if fault := fault_in(name, case, trial):
            return fault, {(Path(code.co_filename).stem, code.co_name) for code in trial.called}
    return "", set()


def fault_in(name: str, case: dict[str, Any], trial: Trial) -> str:
    """What went wrong in one case, or "" if nothing did."""
    if isinstance(trial.error, NotImplementedError):
        return still_blank(name, trial.error)
    if isinstance(trial.error, SyntaxError | ImportError):
        return f"Python cannot load your code.\n{described(trial.error)}"
    if type(trial.error).__name__ == case.get("error"):
        return ""

    wanted = f"raise {case['error']}" if "error" in case else f"give {shown(case['result'])}"
    if "after" in case:
        wanted = f"change its arguments to {shown(case['after'])[1:-1]}"
    hints = [trial.bad_product]
    if "error" in case:
        hints.append("A pivot is 0. Test for that: the last row has nothing below it to divide.")
    if trial.error:
        got = f"It raised:  {described(trial.error)}"
        hints += [advice for words, advice in OPERATORS.items() if words in str(trial.error)]
    elif "error" in case or ("after" not in case and not same(trial.result, case["result"])):
        got = f"It gave:    {shown(trial.result)}"
        hints += [difference(name, trial.result, case.get("result")), likely_mistake(name)]
    elif not same(trial.after, case.get("after", case["arguments"])):
        got = f"It left:    {shown(trial.after)[1:-1]}"
        wanted = wanted if "after" in case else "leave its arguments as they were"
    else:
        return ""
    call = f"The call:   {name.partition('.')[2]}({shown(case['arguments'])[1:-1]})"
    lines = [f"{place(name)} is not right yet.", call, got, f"It should:  {wanted}", *hints]
    return "\n".join(line for line in lines if line)


def still_blank(name: str, error: BaseException) -> str:
    """The words for a function that raised NotImplementedError."""
    raised = traceback.extract_tb(error.__traceback__)[-1]
    for node in ast.walk(ast.parse(Path(raised.filename).read_bytes())):
        body = node.body if isinstance(node, ast.FunctionDef) else []
        lines = [line.lineno for line in body if not isinstance(line, ast.Expr)]  # no docstring
        if len(lines) > 1 and raised.lineno in lines:
            return (
                f"{place(name)} stops at `raise NotImplementedError`, on line {raised.lineno}. "
                "Delete that line: no code below it can run."
            )
    stage = checks()[name]["stage"]
    names = [other for other, check in checks().items() if check["stage"] == stage]
    count = f"{names.index(name) + 1} of {len(names) - 1}"  # the last is the hill races
    return f"Next, write {place(name)} (stage {stage}, {count})."


def likely_mistake(name: str) -> str:
    """The usual mistake that gives the student's result in every case, or "" if there is none."""
    for words, results in checks()[name]["mistakes"].items():
        got = [Trial(name, case["arguments"]).result for case in checks()[name]["cases"]]
        if same(got, results):
            return f"The likely mistake is {words}."
    return ""


def difference(name: str, got: Any, wanted: Any) -> str:
    """Where a result differs from the right one: in its shape, or in which parts or columns."""
    if got is None and wanted is not None:
        return "A function gives None if it has no `return`."
    if isinstance(got, Iterator):
        return "Make it a list, with list(...)."
    if shape(got) != shape(wanted):
        return f"Its shape is {in_words(shape(got))}, and should be {in_words(shape(wanted))}."
    names = checks()[name]["parts"]
    if len(shape(wanted)) == 2:
        rows = rows_of(got)
        got, wanted = [to_record(list(zip(*rows_of(t), strict=True))) for t in (got, wanted)]
        if same(rows, wanted) and not same(got, wanted):
            return "Its rows and columns are swapped."
        names = names or [f"column {j}" for j in range(len(wanted))]
    wrong = [part for j, part in enumerate(names) if not same(got[j], wanted[j])]
    return f"It differs in {' and '.join(wrong)}." if wrong else ""


def rows_of(value: Any) -> Any:
    return value.get("Matrix") if isinstance(value, dict) else value


def shape(value: Any) -> list[int]:
    """[rows, columns] for a table, [length] for any other list, and [] for anything else."""
    rows = rows_of(value)
    if not isinstance(rows, list):
        return []
    if rows and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        return [len(rows), len(rows[0])]
    return [len(rows)]


def in_words(sizes: list[int]) -> str:
    return ["one value", "a list of {}", "{} by {}"][len(sizes)].format(*sizes)


def function_in(module: Any, name: str) -> Any:
    """The function with a name such as "sums.dot" or "matrix.Matrix.T"."""
    found = attrgetter(name.partition(".")[2])(module)
    return found.fget if isinstance(found, property) else found


def same(got: Any, wanted: Any) -> bool:
    """Are they equal, apart from the rounding that another order of operations can bring?"""
    if isinstance(wanted, dict):
        return isinstance(got, dict) and same(got.get("Matrix"), wanted["Matrix"])
    if isinstance(wanted, list):
        return isinstance(got, list) and len(got) == len(wanted) and all(map(same, got, wanted))
    if isinstance(wanted, Real):
        return isinstance(got, Real) and math.isclose(got, wanted, rel_tol=1e-9, abs_tol=1e-12)
    return bool(got == wanted)


def to_record(value: Any) -> Any:
    """A copy that JSON can hold. A tuple becomes a list."""
    if type(value).__name__ == "Matrix":
        return {"Matrix": to_record(value.rows)}
    return [to_record(item) for item in value] if isinstance(value, list | tuple) else value


def from_record(value: Any) -> Any:
    if isinstance(value, dict):
        return import_module("core.matrix").Matrix(from_record(value["Matrix"]))
    return [from_record(item) for item in value] if isinstance(value, list) else value


def shown(value: Any) -> str:
    if isinstance(value, dict) and "Matrix" in value:
        return f"Matrix({shown(value['Matrix'])})"
    if isinstance(value, list):
        return f"[{', '.join(shown(item) for item in value)}]"
    return f"{value:.12g}" if isinstance(value, float) else repr(value)


def described(error: BaseException) -> str:
    """An error, with the last few lines of the student's code that it passed through."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if is_students(frame.filename)]
    lines = dict.fromkeys(f"line {f.lineno} of {Path(f.filename).name}" for f in own[-4:])
    where = f" ({', which called '.join(lines)})" if lines else ""
    return f"{type(error).__name__}: {error}{where}"


@cache
def is_students(file: str) -> bool:
    return HERE in Path(file).parents and Path(file) != Path(__file__)


if __name__ == "__main__":
    main(" ".join(sys.argv[1:]))
