"""The workbook's checks. Each calls one function, and compares it with the record in cases.json."""

import json
import math
import sys
import traceback
from functools import cache
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import Any
from unittest import SkipTest

HERE = Path(__file__).parent


@cache
def checks() -> dict[str, Any]:
    """Each function's stage, file and cases, in the order of writing."""
    return dict(json.loads((HERE / "cases.json").read_text(encoding="utf-8")))


def pytest_generate_tests(metafunc: Any) -> None:
    """pytest calls this to learn which functions there are to check."""
    labels = [f"stage_{check['stage']}-{name}" for name, check in checks().items()]
    metafunc.parametrize("name", list(checks()), ids=labels)


def pytest_collection_modifyitems(config: Any, items: list[Any]) -> None:
    """Make `pytest -k mean` check only mean, and not every name with that word in it."""
    exact = [item for item in items if item.name.endswith(f".{config.option.keyword}]")]
    exact += [item for item in items if item.name.endswith(f"-{config.option.keyword}]")]
    items[:] = exact or items


def test(name: str) -> None:
    __tracebackhide__ = True  # so that pytest shows the message, and not this code
    fault, called = examine(name)
    if not fault:
        return
    order = list(checks())
    for other in order:  # the blame may belong to a function that this one called
        if other == name or (other.split(".")[0], other.split(".")[-1]) not in called:
            continue
        other_fault, _ = examine(other)
        if other_fault and order.index(other) < order.index(name):
            raise SkipTest(f"{place(name)} must wait until {place(other)} passes its own check.")
        if other_fault:
            raise AssertionError(f"{place(name)} calls a later function.\n{other_fault}")
    raise AssertionError(place_to_stop(name) + fault)


def place(name: str) -> str:
    return f"{name.partition('.')[2]} in {checks()[name]['file']}"


def place_to_stop(name: str) -> str:
    """A few words for someone who has finished one stage, and is at the start of the next."""
    order = list(checks())
    last = order[order.index(name) - 1]
    stage = checks()[last]["stage"]
    if stage != checks()[name]["stage"] - 1:
        return ""
    if any(examine(other)[0] for other in order if checks()[other]["stage"] == stage):
        return ""
    command = f"python races.py {last.removeprefix('races.run_')}"
    return f"Stage {stage} is done, and this is a good place to stop. See it run: {command}\n"


def examine(name: str) -> tuple[str, set[tuple[str, str]]]:
    """What is wrong with a function, if anything, and the file and name of all that it called."""
    called = set()
    profiler = sys.getprofile()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        faults = (fault_in(name, case) for case in checks()[name]["cases"])
        fault = next((fault for fault in faults if fault), "")
    finally:
        sys.setprofile(profiler)
    return fault, {(Path(code.co_filename).stem, code.co_name) for code in called}


def fault_in(name: str, case: dict[str, Any]) -> str:
    """What goes wrong in one case, or "" if nothing does."""
    try:
        module = import_module(checks()[name]["file"].removesuffix(".py").replace("/", "."))
        function = function_in(module, name)
        arguments = from_record(case["arguments"])
    except Exception as error:
        return f"Python cannot load {place(name)}.\n{described(error)}"

    call = f"{name.partition('.')[2]}({shown(case['arguments'])[1:-1]})"
    wrong = f"{place(name)} is not right yet.\nThe call:   {call}\n"
    wanted = f"raise {case['error']}" if "error" in case else f"give {shown(case['result'])}"
    if "after" in case:
        wanted = f"leave its arguments as {shown(case['after'])[1:-1]}"
    try:
        result = to_record(function(*arguments))
    except NotImplementedError:
        stage = checks()[name]["stage"]
        names = [other for other, check in checks().items() if check["stage"] == stage]
        count = f"{names.index(name) + 1} of {len(names) - 1}"  # the last is the hill races
        return f"Next, write {place(name)} (stage {stage}, {count})."
    except Exception as error:
        if type(error).__name__ == case.get("error"):
            return ""
        return f"{wrong}It raised:  {described(error)}\nIt should:  {wanted}"

    after = to_record(arguments)
    if "error" in case or ("after" not in case and not same(result, case["result"])):
        return f"{wrong}It gave:    {shown(result)}\nIt should:  {wanted}"
    if not same(after, case.get("after", case["arguments"])):
        wanted = wanted if "after" in case else "leave its arguments as they were"
        return f"{wrong}It left:    {shown(after)[1:-1]}\nIt should:  {wanted}"
    return ""


def function_in(module: Any, name: str) -> Any:
    """The function with a name such as "sums.mean" or "matrix.Matrix.T"."""
    found = module
    for word in name.split(".")[1:]:
        found = getattr(found, word)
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


def described(error: Exception) -> str:
    """An error, with the last line of the workbook's code that it passed through."""
    where = ""
    for frame, line in traceback.walk_tb(error.__traceback__):
        path = Path(frame.f_code.co_filename)
        if HERE in path.parents and path != Path(__file__):
            where = f" (line {line} of {path.name})"
    return f"{type(error).__name__}: {error}{where}"
