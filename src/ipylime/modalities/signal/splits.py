"""What `features=` can ask of a signal."""

from typing import Any

from ...limits import Limit
from ...readable import loose
from ..base import bad_choice, whole_number

_NOUNS = {"windows": "window", "channels": "channel", "cells": "cell"}
_CHOICES = "'windows', 'channels', 'cells', a number of windows, or a pair such as ('cells', 8)"
_WINDOWS = 20
_FEWEST_WINDOWS = 4
_CELLS = 240
"""About as many as a default run can tell apart."""


def _noun_and_count(choice: Any) -> tuple[str | None, Any]:
    pair = isinstance(choice, tuple | list) and len(choice) == 2
    name, count = choice if pair else (choice, None)
    return _NOUNS.get(loose(name)) if isinstance(name, str) else None, count


def is_named(choice: Any) -> bool:
    """Whether this names a way to split that only a signal has."""
    return _noun_and_count(choice)[0] is not None


def by_window(choice: Any) -> bool:
    return _noun_and_count(choice)[0] in (None, "window")


def read_split(choice: Any, channels: int, length: int) -> tuple[str, int]:
    """What one feature is called, and the number of windows."""
    noun, count = _noun_and_count(choice) if is_named(choice) else ("window", choice)
    if count is not None and (noun == "channel" or not whole_number(count) or count < 1):
        raise bad_choice("features", choice, _CHOICES)
    lanes = 1 if noun == "window" else channels
    usual = 1 if noun == "channel" else min(_WINDOWS, max(_FEWEST_WINDOWS, _CELLS // lanes))
    count = min(int(count or usual), length)
    Limit.FEATURES.check(count * lanes)
    return str(noun), count
