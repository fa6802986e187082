"""Telling users' functions apart, in a way that holds from one kernel to the next."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from types import CodeType, FunctionType
from typing import Any


def fingerprint(function: Any) -> list[object]:
    """Its code, and the settings that it reads, through the user's other functions too.

    Whole numbers and lists outside the code are left out, since they are often counters and logs.

    >>> def asking(model):
    ...     return lambda prompt: f"{model}: {prompt}"
    >>> [fingerprint(asking(model)) == fingerprint(asking("small")) for model in ("small", "big")]
    [True, False]
    """
    return list(_marks(function, set()))


def _marks(thing: Any, seen: set[int]) -> Iterator[object]:
    if isinstance(thing, str | float):
        yield thing
    elif id(thing) in seen:
        return
    elif isinstance(thing, partial):
        yield from _marks(thing.func, seen)
        yield from _arguments([*enumerate(thing.args), *sorted(thing.keywords.items())], seen)
    elif inspect.ismethod(thing):
        yield from _marks(thing.__func__, seen)
        yield from _attributes(thing.__self__)
    elif isinstance(thing, FunctionType):
        seen.add(id(thing))
        yield from _function(thing, seen)
    elif callable(thing):
        yield getattr(thing, "__qualname__", type(thing).__qualname__)
        if isinstance(call := type(thing).__call__, FunctionType):
            yield from _marks(call, seen)
            yield from _attributes(thing)
        yield from _marks(getattr(thing, "__wrapped__", None), seen)


def _function(function: FunctionType, seen: set[int]) -> Iterator[object]:
    codes = list(_nested(function.__code__))
    for code in codes:
        # A set's order differs between kernels.
        constants = [one for one in code.co_consts if not isinstance(one, CodeType)]
        ordered = [sorted(map(repr, c)) if isinstance(c, frozenset) else c for c in constants]
        yield code.co_code, code.co_names, repr(ordered)
    defaults = [*enumerate(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).items()]
    yield from _arguments(defaults, seen)
    for cell in function.__closure__ or ():
        # A cell is empty until its variable is assigned.
        with suppress(ValueError):
            yield from _marks(cell.cell_contents, seen)
    for name in (name for code in codes for name in code.co_names):
        value = function.__globals__.get(name)
        if isinstance(value, str | float) or getattr(value, "__module__", 0) == function.__module__:
            yield from _marks(value, seen)


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _arguments(pairs: list[tuple[Any, Any]], seen: set[int]) -> Iterator[object]:
    for name, value in pairs:
        yield name, [value] if isinstance(value, int) else list(_marks(value, seen))


def _attributes(owner: Any) -> Iterator[object]:
    pairs = sorted(getattr(owner, "__dict__", {}).items())
    return (pair for pair in pairs if isinstance(pair[1], str | float))
