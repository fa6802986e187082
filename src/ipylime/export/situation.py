"""What a data set needs to know of an instance, besides its explanation."""

import datetime as dt
import math
from collections.abc import Callable
from typing import Any, TypeAlias

import msgspec

Terms: TypeAlias = tuple[tuple[int, float, float], ...]
"""Each selected feature's index, its weight, and half the width of its interval."""


class Alternative(msgspec.Struct, frozen=True, omit_defaults=True):
    """Another class, whose weights are known as well."""

    name: str
    target: str | bool | int | float
    standing: float
    intercept: float
    terms: Terms | None = None
    """None for the other of two classes, whose weights are the explanation's own, negated."""


class Situation(msgspec.Struct, frozen=True, omit_defaults=True):
    cells: tuple[Any, ...]
    """From `Modality.values`."""
    predicted: str
    confidence: float
    """The predicted class's output."""
    place: int
    """Where the explained class comes among the model's."""
    standing: float
    """Its output, shifted so that the largest wins."""
    alternatives: tuple[Alternative, ...]
    turn: int = 0
    """When it was met, where that matters: concepts are formed and numbered in this order."""


# The cells that JSON has no way to write.
_READERS: dict[str, Callable[[Any], Any]] = {
    "date": dt.datetime.fromisoformat,
    "duration": lambda seconds: dt.timedelta(seconds=seconds),
    "number": float,
}


def _written(cell: Any) -> Any:
    if isinstance(cell, dt.datetime):
        return {"date": cell.isoformat()}
    if isinstance(cell, dt.timedelta):
        return {"duration": cell.total_seconds()}
    return {"number": str(cell)} if isinstance(cell, float) and math.isinf(cell) else cell


def _read(cell: Any) -> Any:
    if not isinstance(cell, dict | list):
        return cell
    try:
        [(tag, content)] = dict(cell).items()
        return _READERS[tag](content)
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError(f"{cell!r:.60} is not a cell") from error


def for_file(situation: Situation) -> Any:
    cells = tuple(map(_written, situation.cells))
    return msgspec.to_builtins(msgspec.structs.replace(situation, cells=cells))


def from_file(situation: Situation, d: int) -> Situation:
    named = (term[0] for other in situation.alternatives for term in other.terms or ())
    if len(situation.cells) not in (0, d) or not all(0 <= feature < d for feature in named):
        raise ValueError("its cells or its other classes do not go with its features")
    return msgspec.structs.replace(situation, cells=tuple(map(_read, situation.cells)))
