"""A cache that holds only what was made last."""

from collections.abc import Callable, Hashable
from typing import TypeVar

_T = TypeVar("_T")


def recent(kept: dict[Hashable, _T], key: Hashable, make: Callable[[], _T], most: int) -> _T:
    """Look up or make a value, and forget the oldest beyond this many."""
    if key not in kept:
        kept[key] = make()
        if len(kept) > most:
            del kept[next(iter(kept))]
    return kept[key]
