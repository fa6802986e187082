"""One row taken out of the form that it was given in, and put back."""

import copy
from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from ..arrays import unwrap
from .cells import plain
from .frames import as_frame, is_frame
from .frames.matrix import holds, prepended


def open_row(x: Any) -> tuple[list[Hashable] | None, list[Any]]:
    """The row's keys, if it has any, and its values."""
    if isinstance(x, np.void):
        return open_row(np.array([x]))
    if is_frame(x):
        row = as_frame(x)
        return row.names, [row.value(0, index) for index in range(len(row.names))]
    if hasattr(x, "items"):
        return [key for key, _ in x.items()], [value for _, value in x.items()]
    if isinstance(x, list | tuple):
        return open_row(x[0]) if _is_batch(x) else (list(getattr(x, "_fields", ())) or None, [*x])
    return None, list(unwrap(x)[0].ravel())


def _is_batch(x: Any) -> bool:
    """Whether this is a list that holds one row, as a model would be given it."""
    return type(x) is list and len(x) == 1 and isinstance(x[0], list | tuple | dict | np.ndarray)


def copied(x: Any) -> Any:
    """A row that no longer shares memory with the user's table."""
    if hasattr(x, "clone"):
        return x.clone()
    return x.copy() if hasattr(x, "copy") else copy.copy(x)


def rebuild(x: Any, changes: Mapping[int, Any]) -> Any:
    """A copy of the row in the form that it was given, with new values in some places."""
    if isinstance(x, np.void):
        return rebuild(np.array([x]), changes)[0]
    if is_frame(x):
        frame = as_frame(x).with_first(changes)
        built = frame.gather([np.zeros(1, dtype=np.intp)] * len(frame.names))
        return built.set_axis(x.index) if hasattr(x, "iloc") else built
    if _is_batch(x):
        return [rebuild(x[0], changes)]
    keys, values = open_row(x)
    values = [changes.get(place, value) for place, value in enumerate(values)]
    if isinstance(x, Mapping):
        return dict(zip(keys or (), values, strict=True))
    if isinstance(x, list | tuple):
        return x._make(values) if hasattr(x, "_make") else type(x)(values)
    if not changes:
        return copied(x)
    array, wrap = unwrap(x)
    fits = array.dtype.kind not in "SU" and all(holds(array.dtype, v) for v in changes.values())
    if array.dtype.kind in "iufMm":
        values = [prepended(plain(value), array.ravel()[:0])[0] for value in values]
    if hasattr(x, "iloc"):
        return type(x)(values, index=x.index, name=x.name, dtype=x.dtype if fits else None)
    return wrap(np.array(values, dtype=array.dtype if fits else None).reshape(array.shape))
