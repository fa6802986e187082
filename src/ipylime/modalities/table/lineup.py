"""Lining up a row, its reference rows and the model's columns."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import listing, position
from ..arrays import unwrap
from ..base import Options
from .frames import Frame, as_frame, is_frame


@dataclass(frozen=True)
class Lineup:
    """The columns that the model reads, in its order."""

    names: list[Hashable]
    values: list[Any]
    reference: Frame
    places: list[Hashable]
    """Where each value lies in the row as it was given: a key or a position."""
    notes: tuple[str, ...]


def count_rows(x: Any) -> int:
    """How many rows to choose from, in something that is known to be a table or a row."""
    return len(x) if is_frame(x) or getattr(x, "ndim", 1) == 2 else 1


def pick_row(x: Any, index: int) -> Any:
    """One row, in a container of the same kind."""
    return getattr(x, "iloc", x)[index : index + 1]


def line_up(x: Any, options: Options) -> Lineup:
    if (rows := count_rows(x)) != 1:
        raise ValueError(
            f"This table has {rows:,} rows, and one row is explained at a time.\n"
            "Pass explain(model, X[:1], data=X), or pick the row on screen with Explain(model, X)."
        )
    if options.data is None:
        raise ValueError(
            "A table row needs reference rows to compare it with.\n"
            "Pass the training data: Explain(model, row, data=X_train)."
            + ("" if is_frame(x) or isinstance(x, Mapping) else " For a signal, pass sample_rate.")
        )
    data = as_frame(options.data)
    if not len(data):
        raise ValueError("data is empty.\nPass the training data, or a few hundred rows of it.")
    keys, values = _open(x)
    for names, owner in ((data.names, "data"), (keys or [], "The row")):
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise ValueError(f"{owner} has several columns named {repeated[0]!r}.\nRename them.")
    # A Series made from a plain array has positions for an index, not names.
    if keys == list(range(len(values))) and data.named and set(keys) - set(data.names):
        keys = None
    read = options.columns if data.named or len(options.columns or ()) == len(data.names) else None
    if not data.named:
        if len(values) != len(data.names):
            raise _unequal(len(values), data)
        names = list(read or keys or [f"column {index}" for index in data.names])
        order = _matched(names, keys, "The row") if keys else list(range(len(values)))
        places = [keys[index] for index in order] if keys else order
        return Lineup(names, [values[index] for index in order], data, list(places), ())

    # A dict's order of keys says nothing about the order that the model expects.
    ordered = None if isinstance(x, Mapping) else keys
    shared = _matched(read or keys or data.names, data.names, "data")
    columns = shared if read or ordered else sorted(shared)
    names = [data.names[index] for index in columns]
    if keys:
        order = _matched(names, keys, "The row")
    elif len(values) == len(data.names):
        order = columns
    elif len(values) == len(names):
        order = list(range(len(names)))
    else:
        raise _unequal(len(values), data)
    notes: tuple[str, ...] = ()
    if not read and (spare := [name for name in data.names if name not in names]):
        notes = (
            f"data has {listing(spare)}, which the row has not, so the model is not sent that.",
        )
    places = [keys[index] for index in order] if keys else order
    picked = [values[index] for index in order]
    return Lineup(names, picked, data.select(columns), list(places), notes)


def _open(x: Any) -> tuple[list[Hashable] | None, list[Any]]:
    """The row's keys, if it has any, and its values."""
    if is_frame(x):
        row = as_frame(x)
        return row.names, [row.value(0, index) for index in range(len(row.names))]
    if hasattr(x, "items"):
        return [key for key, _ in x.items()], [value for _, value in x.items()]
    if hasattr(x, "_fields"):
        return list(x._fields), list(x)
    return None, list(x if isinstance(x, list | tuple) else unwrap(x)[0].ravel())


def _matched(wanted: Sequence[Hashable], names: Sequence[Hashable], owner: str) -> list[int]:
    exact = {name: index for index, name in enumerate(names)}
    found = [exact[name] if name in exact else position(name, names) for name in wanted]
    if absent := [name for name, index in zip(wanted, found, strict=True) if index is None]:
        raise ValueError(
            f"{owner} has no column {listing(absent)}.\n"
            "The row and data must both hold every column that the model reads."
        )
    return [index for index in found if index is not None]


def _unequal(count: int, data: Frame) -> ValueError:
    last = f", ending with {listing(data.names[-3:])}" if data.named else ""
    return ValueError(
        f"The row has {count:,} values, but data has {len(data.names):,} columns{last}.\n"
        "Give both the columns that the model reads. If data still holds the label, drop it."
    )


def rebuild(x: Any, changes: Mapping[Any, Any]) -> Any:
    """A copy of the row in the form that it was given, with new values in some places."""
    if is_frame(x):
        frame = as_frame(x)
        edits = {frame.names.index(key): value for key, value in changes.items()}
        doubled = frame.rows(np.zeros(2, dtype=np.intp)).with_first(edits)
        built = doubled.gather([np.zeros(1, dtype=np.intp)] * len(frame.names))
        return built.set_axis(x.index) if hasattr(x, "iloc") else built
    if isinstance(x, Mapping):
        return {**x, **changes}
    keys, values = _open(x)
    for key, value in changes.items():
        values[keys.index(key) if keys else key] = value
    if hasattr(x, "iloc"):
        return type(x)(
            values, index=x.index, name=x.name, dtype=object if x.dtype == object else None
        )
    if isinstance(x, list | tuple):
        return x._make(values) if hasattr(x, "_make") else type(x)(values)
    array, wrap = unwrap(x)
    widen = array.dtype.kind in "biuSU" and changes
    return wrap(np.array(values, dtype=None if widen else array.dtype).reshape(array.shape))
