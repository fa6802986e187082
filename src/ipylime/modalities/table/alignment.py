"""Matching the columns of a row, of its reference rows and of the model."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ...readable import listing, loose, position
from ..base import Options
from .cells import plain
from .compressed import as_csr, is_sparse
from .frames import Frame, as_frame, is_frame
from .reference import Reference
from .rows import open_row
from .sorted_column import SortedColumn


@dataclass(frozen=True)
class Alignment:
    """The columns that the model reads, in its order."""

    names: list[Hashable]
    values: list[Any]
    reference: Frame
    sample: Frame
    """The reference rows that are used, which are all of them unless there are very many."""
    presorted: list[SortedColumn] | None
    places: list[int]
    """Where each value lies in the row as it was given."""
    notes: tuple[str, ...]


def count_rows(x: Any) -> int:
    """How many rows to choose from, in something that is known to be a table or a row."""
    if is_frame(x):
        return len(x) if hasattr(x, "shape") else len(as_frame(x))
    return int(x.shape[0]) if getattr(x, "ndim", 1) == 2 else 1


def pick_row(x: Any, index: int) -> Any:
    """One row, in a container of the same kind."""
    return (as_csr(x) if is_sparse(x) else getattr(x, "iloc", x))[index : index + 1]


def require_one(rows: int) -> None:
    if rows != 1:
        raise ValueError(
            f"This table has {rows:,} rows, and one row is explained at a time.\n"
            "Pass explain(model, X[:1], data=X), or pick the row on screen with Explain(model, X)."
        )


def _other_reading(x: Any) -> str:
    if isinstance(x, Mapping):
        return " For an instance with parts, hold each number fixed: features={name: None}."
    return "" if is_frame(x) else " For a signal, pass sample_rate."


def align(x: Any, options: Options) -> Alignment:
    require_one(count_rows(x))
    if options.data is None:
        raise ValueError(
            "A table row needs reference rows to compare it with.\n"
            "Pass the training data: Explain(model, row, data=X_train)." + _other_reading(x)
        )
    reference = options.data if isinstance(options.data, Reference) else Reference(options.data)
    data = reference.frame
    keys, values = open_row(x)
    for names, owner in ((data.names, "data"), (keys or [], "The row")):
        if repeated := [name for name, count in Counter(names).items() if count > 1]:
            raise ValueError(f"{owner} has several columns named {repeated[0]!r}.\nRename them.")
    keys, skipped = _real_keys(x, keys, data)
    if data.named:
        columns = _columns(data, keys, options.columns, ordered=not isinstance(x, Mapping))
        names = [data.names[index] for index in columns]
    else:
        if len(values) - skipped != len(data.names):
            raise _unequal(len(values) - skipped, data)
        columns, names = list(range(len(data.names))), _array_names(data, keys, options)
    if keys:
        order = _matched(names, keys, "The row")
    else:
        order = _unnamed_order(len(values) - skipped, data, columns)
    places = [index + skipped for index in order]
    notes: tuple[str, ...] = ()
    if not options.columns and (spare := sorted(set(range(len(data.names))) - set(columns))):
        left_out = listing(data.names[index] for index in spare)
        notes = (f"data has {left_out}, which the row has not, so the model is not sent that.",)
    chosen, values = data.select(columns), [values[index] for index in places]
    return Alignment(names, values, chosen, *reference.sampled(chosen), places, notes)


def _real_keys(
    x: Any, keys: list[Hashable] | None, data: Frame
) -> tuple[list[Hashable] | None, int]:
    """The keys if they are names of columns, and how many values come before the columns."""
    if keys is None:
        return None, 0
    if hasattr(x, "_fields"):
        # itertuples() puts the index first, and calls a column _3 if its name is no identifier.
        skipped = int(keys[0] == "Index" and "Index" not in data.names)
        renamed = any(str(key).startswith("_") for key in keys)
        return None if renamed else keys[skipped:], skipped
    # A Series made from a plain array has positions for an index.
    positions = keys == list(range(len(keys))) and not (data.named and set(keys) <= set(data.names))
    return None if positions else keys, 0


def _columns(
    data: Frame, keys: list[Hashable] | None, read: Sequence[Hashable] | None, *, ordered: bool
) -> list[int]:
    """The columns of data to send: in the model's order, or else the row's, or else their own."""
    columns = _matched(read or keys or data.names, data.names, "data")
    # A dict's order of keys says nothing about the order that the model expects.
    return columns if read or ordered else sorted(columns)


def _array_names(data: Frame, keys: list[Hashable] | None, options: Options) -> list[Hashable]:
    """Names for the columns of an array, which can be trusted to be in the array's order."""
    for names in (options.columns, options.feature_names):
        fits = names is not None and len(names) == len(data.names)
        if names is not None and fits and set(map(loose, keys or names)) == set(map(loose, names)):
            return [plain(name) for name in names]
    return keys or [f"column {index}" for index in data.names]


def _unnamed_order(count: int, data: Frame, columns: list[int]) -> list[int]:
    """Where a row without names has each of the columns that the model reads."""
    if count not in (len(columns), len(data.names)):
        raise _unequal(count, data)
    if count != len(columns):
        return columns
    if count == len(data.names) and columns != sorted(columns):
        moved = [data.names[column] for place, column in enumerate(columns) if place != column]
        raise ValueError(
            f"data and the model have {listing(moved)} in different places, and the row has no "
            "names to show which order it follows.\nPass the row as a dict or a one-row frame."
        )
    return list(range(count))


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
