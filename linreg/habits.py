"""Answer an argument that does not fit with the form that works here.

It may be of the wrong kind, or a keyword that belongs to R, pandas or statsmodels.
"""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeGuard, TypeVar

from linreg.errors import LinregError, quoted

P = ParamSpec("P")
T = TypeVar("T")


def wrong_argument(name: str, value: object, wanted: str) -> LinregError:
    """The refusal of one argument.

    >>> print(wrong_argument("level", [0.9], "one number"))
    level is a list. Give one number.
    """
    kind = type(value).__name__
    if isinstance(value, str):
        given = quoted(value)
    elif is_whole(value) and abs(int(value)) > 10**20:
        given = "a very long number"
    elif value is None or isinstance(value, Integral | float):
        given = str(value)
    else:
        given = f"an {kind}" if kind[0] in "aeiouAEIOU" else f"a {kind}"
    return LinregError(f"{name} is {given}. Give {wanted}.")


def is_number(value: object) -> bool:
    """Python counts True as 1, but whoever gives it did not mean a number."""
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, Integral) and is_number(value)


def is_list(value: object) -> bool:
    """Is it values in an order, as a list, an array or a series is? Text and tables are not."""
    if isinstance(value, str | bytes | set | frozenset | Mapping):
        return False
    is_table = hasattr(value, "columns")
    return isinstance(value, Iterable) and not is_table and getattr(value, "ndim", 1) > 0


def check_switch(name: str, value: object) -> None:
    """Python counts any text as true, even "no"."""
    is_numpys = getattr(value, "dtype", None) == "bool" and not is_list(value)
    if not (isinstance(value, bool) or is_numpys):
        raise wrong_argument(name, value, "True or False")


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
