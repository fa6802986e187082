"""Which of the user's options is meant for which part."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Number
from typing import Any

from ...readable import find
from ..base import Options
from ..registry import part_kind, refuse_idle
from .members import blamed

_KEYED = ("data", "features", "fill", "axes", "feature_names")


def is_gap(value: Any) -> bool:
    """Whether a part has nothing in it, as an empty cell has not."""
    if isinstance(value, str | list | tuple):
        return not (value.strip() if isinstance(value, str) else value)
    unknown = isinstance(value, Number) and value != value
    empty = getattr(value, "shape", None) == (0,)
    return value is None or unknown or empty or type(value).__name__ == "NAType"


def by_name(given: Any, names: list[str]) -> dict[str, Any]:
    """What an option says of particular parts."""
    if not isinstance(given, Mapping):
        return {}
    return {names[find("part", str(key), names)]: choice for key, choice in given.items()}


def held(options: Options, names: list[str]) -> set[str]:
    return {name for name, choice in by_name(options.features, names).items() if choice is None}


def options_by_part(values: Mapping[str, Any], options: Options) -> dict[str, Options]:
    """An option that names no part goes to each part that reads it."""
    names = list(values)
    keyed = {option: by_name(getattr(options, option), names) for option in _KEYED}
    shared = {
        option: given
        for option in (*_KEYED[1:], "sample_rate")
        if (given := getattr(options, option)) is not None and not isinstance(given, Mapping)
    }
    found, idle, fixed = {}, set(shared), held(options, names)
    for name, value in values.items():
        given_it: dict[str, Any] = {option: chosen.get(name) for option, chosen in keyed.items()}
        own = Options(**given_it, prompt=options.prompt)
        found[name] = own
        if is_gap(value):
            idle.clear()
            continue
        try:
            with blamed(name):
                kind = part_kind(value, replace(own, **shared))
                read = {option: one for option, one in shared.items() if option in kind.options}
                found[name], idle = replace(own, **read), idle.difference(read)
                refuse_idle(kind, found[name])
        except TypeError:
            if name not in fixed:
                raise
    if idle:
        option = idle.pop()
        raise ValueError(f"{option} has no effect on any of these parts.\nLeave {option} out.")
    return found
