"""Answer a keyword that belongs to R, pandas or statsmodels with the form that works here."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from linreg.errors import LinregError

P = ParamSpec("P")
T = TypeVar("T")


def with_advice(advice: Mapping[str, str]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Make arguments that do not fit a LinregError. `advice` says what to do for each keyword.

    The wrapper is one more frame, so a warning in the function needs stacklevel=3.

    >>> @with_advice({"newdata": "Write data=."})
    ... def forecast(data): ...
    >>> forecast(newdata=[1])
    Traceback (most recent call last):
    linreg.errors.LinregError: forecast has no option newdata=. Write data=.
    """

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @wraps(function)
        def wrapper(*args: P.args, **keywords: P.kwargs) -> T:
            try:
                return function(*args, **keywords)
            except TypeError:
                problem = _misfit(function, args, keywords, advice)
                if problem is None:  # the arguments fit, so the error came from further in
                    raise
                raise LinregError(problem) from None

        return wrapper

    return decorate


def _misfit(
    function: Callable[..., Any],
    args: tuple[Any, ...],
    keywords: Mapping[str, Any],
    advice: Mapping[str, str],
) -> str | None:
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
