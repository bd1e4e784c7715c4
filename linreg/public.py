"""The decorator that wraps every public function.

It gives Decimals their 95 digits, explains arguments that do not fit, shows a clock during long
work, and turns the result's cautions into warnings.
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import localcontext
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from linreg.errors import LinregError, LinregWarning
from linreg.precision.arithmetic import LONG

P = ParamSpec("P")
T = TypeVar("T")

PATIENCE = 1.0  # seconds of work before the clock is shown
_in_public_call = ContextVar("in_public_call", default=False)  # only the outermost is wrapped


def public(
    task: str = "Working", advice: Mapping[str, str] | None = None
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A decorator for a public function.

    `task` labels the clock. `advice` says what to write for keywords from R, pandas and
    statsmodels.

    >>> @public("Forecasting", {"newdata": "Write data=."})
    ... def forecast(data): ...
    >>> forecast(newdata=[1])
    Traceback (most recent call last):
    linreg.errors.LinregError: forecast has no option newdata=. Write data=.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def wrapper(*args: P.args, **keywords: P.kwargs) -> T:
            """The function's result, with the digits, the clock and the warnings added."""
            if _in_public_call.get():  # another public function called this one, and adds them
                return function(*args, **keywords)
            token = _in_public_call.set(True)
            try:
                with localcontext(LONG), _clock(task):
                    result = function(*args, **keywords)
            except TypeError:
                problem = _argument_error(function, args, keywords, advice or {})
                if problem is None:  # the arguments fit, so the error came from further in
                    raise
                raise LinregError(problem) from None
            finally:
                _in_public_call.reset(token)
            for caution in getattr(result, "_cautions", ()):
                warnings.warn(caution, LinregWarning, stacklevel=2)
            return result

        return wrapper

    return decorate


def _argument_error(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    keywords: Mapping[str, Any],
    advice: Mapping[str, str],
) -> str | None:
    """A message that says why these arguments do not fit the function, or None if they do."""
    from inspect import signature

    name, expected = function.__name__, signature(function)
    try:
        expected.bind(*args, **keywords)
    except TypeError as error:
        parameters = expected.parameters.values()
        names = [p.name if p.default is p.empty else f"{p.name}=" for p in parameters]
        usage = f"Use {name}({', '.join(names)})."
        for keyword in keywords:
            if keyword not in expected.parameters:
                say = advice.get(keyword.replace(".", "_"), usage)
                return f"{name} has no option {keyword}=. {say}"
        return f"These arguments do not fit {name}: {error}. {usage}"
    return None


@contextmanager
def _clock(task: str) -> Iterator[None]:
    """Show "task... 3 s" on a terminal's standard error, and nowhere else, then wipe the line.

    A second thread keeps the time, so that the mathematics needs no printing of its own.
    """
    isatty = getattr(sys.stderr, "isatty", None)
    has_threads = sys.platform != "emscripten"  # Python in a browser has none
    if not (has_threads and isatty and isatty()):
        yield
        return
    import threading

    start, finished = time.monotonic(), threading.Event()

    def show(line: str) -> None:
        print(f"\r{line:<50}\r", end="", file=sys.stderr, flush=True)

    def tick() -> None:
        """Wait PATIENCE seconds, and then show the time taken until the work is finished."""
        if finished.wait(PATIENCE):
            return
        while not finished.is_set():
            show(f"{task}... {time.monotonic() - start:.0f} s")
            finished.wait(0.25)
        show("")

    thread = threading.Thread(target=tick, daemon=True)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
