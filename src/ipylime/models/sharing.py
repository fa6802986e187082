"""Which of a model's inputs gets which part of an instance, or which columns of a row."""

import sys
from collections.abc import Collection, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import numpy as np

from ..layout import Layout, Slot
from ..readable import listing, position, shorten
from .arrays import as_array
from .media import Note
from .predictor import UnsuitableInputError

_BUILD_INPUTS = "Pass a table with a column for each, or a function that builds the model's inputs."


@dataclass(frozen=True)
class Share:
    """What one input of a model gets: the batch that it would get if that were all of x."""

    batch: Any
    layout: Layout
    name: Hashable = None
    """The part that it comes from, if the instance has several."""

    @property
    def absent(self) -> bool:
        """Whether the part is None, which stands for an optional input that is left out."""
        return self.name is not None and isinstance(self.batch, list) and self.batch[0] is None

    @contextmanager
    def bound_for(self, declared: Hashable) -> Iterator[None]:
        """Has a refusal say which part it is about."""
        try:
            yield
        except UnsuitableInputError as error:
            if self.name is None:
                raise
            raise UnsuitableInputError(
                f"The part {self.name!r} does not suit the model's input {declared!r}. {error}"
            ) from error


def shares(batch: Any, layout: Layout) -> list[Share]:
    """A batch of instances with parts, as one batch for each part."""
    return [Share(_gathered(slot, batch), slot.layout, slot.name) for slot in layout.slots]


def _gathered(slot: Slot, batch: Any) -> Any:
    values = slot.of(batch)
    first = values[0]
    if slot.layout.holds == "rows" and first is not None:
        return _table(values, slot.layout.columns)
    if dates := slot.layout.date_columns:
        import narwhals

        channels = [place for place in range(first.shape[1]) if place not in dates]
        frames = (narwhals.from_native(one, eager_only=True) for one in values)
        return np.stack([frame[:, channels].to_numpy() for frame in frames])
    if hasattr(first, "detach"):
        return sys.modules["torch"].stack(values)
    plain = isinstance(first, np.ndarray | int | float | np.number | np.bool_)
    return np.stack(values) if plain else values


def _table(rows: list[Any], columns: Sequence[Hashable]) -> Any:
    """Rows in any of the forms that a user may give one in, as a table."""
    first = rows[0]
    library = sys.modules[type(first).__module__.partition(".")[0]]
    if hasattr(first, "detach"):
        return library.vstack(rows)
    if hasattr(first, "toarray"):
        return library.sparse.vstack(rows)
    if column_names(first):
        return (library.concat_tables if hasattr(first, "column_names") else library.concat)(rows)
    if hasattr(first, "_fields"):
        rows = [row._asdict() for row in rows]
    if hasattr(rows[0], "keys"):
        # The order of a dict's keys says nothing, and `itertuples` adds the index.
        keys = list(rows[0].keys())
        places = [position(name, keys) for name in columns or keys]
        own = keys if None in places else [keys[place] for place in places if place is not None]
        return as_frame({key: [row[key] for row in rows] for key in own})
    return np.vstack([row if hasattr(row, "shape") else _cells(row) for row in rows])


def _cells(row: Sequence[Any]) -> Any:
    """NumPy would turn the numbers beside a string into strings."""
    return np.array(row, dtype=object if any(isinstance(one, str) for one in row) else None)


def as_frame(columns: dict[Hashable, Any]) -> Any:
    library = sys.modules.get("pandas") or sys.modules.get("polars") or import_module("pandas")
    return library.DataFrame(columns)


def matched(
    parts: Sequence[Share],
    inputs: Sequence[Hashable],
    note: Note,
    optional: Collection[Hashable] = (),
    noun: str = "input",
) -> list[Share | None]:
    """Each input's part: that of its name, or a row's column of its name, or else the next one."""
    found = [_named(name, parts) for name in inputs]
    used = {share.name for share in found if share}
    spare = [part for part in parts if part.name not in used]
    empty = [index for index, share in enumerate(found) if share is None]
    needed = [index for index in empty if inputs[index] not in optional]
    # Where some names match and nothing is lacking, other parts are not meant for optional inputs.
    if needed or not used:
        places = needed if used or len(needed) == len(spare) else empty[: len(spare)]
        if len(places) != len(spare) or not set(needed) <= set(places):
            required = [name for name in inputs if name not in optional]
            shown = required if len(parts) <= len(required) else inputs
            raise UnsuitableInputError(
                f"The model's {_counted(noun, shown)}, and the instance's "
                f"{_counted('part', [part.name for part in parts])}.\nGive one part for each "
                f"{noun}, under its name, or pass a function that builds what the model reads."
            )
        pairs = list(zip(places, spare, strict=True))
        if len(parts) > 1:
            ways = ", ".join(f"{part.name!r} to {inputs[index]!r}" for index, part in pairs)
            note(
                f"Parts went to the model's {noun}s by their order: {shorten(ways, 300)}. To "
                f"choose, name them as the {noun}s are named."
            )
        for index, part in pairs:
            found[index] = part
    elif spare:
        note(_unread([part.name for part in spare], noun))
    return found


def _counted(noun: str, names: Sequence[Hashable]) -> str:
    return f"only {noun} is {names[0]!r}" if len(names) == 1 else f"{noun}s are {listing(names)}"


def _unread(names: Sequence[Hashable], noun: str = "input") -> str:
    return f"The model has no {noun} for {listing(names)}, which it therefore does not read."


def _named(name: Hashable, parts: Sequence[Share]) -> Share | None:
    if (place := _place(name, [part.name for part in parts])) is not None:
        return parts[place]
    for part in parts:
        keys = column_names(part.batch) if part.layout.holds == "rows" else []
        if (place := _place(name, keys)) is not None:
            return Share(part.batch[keys[place]], part.layout, part.name)
    return None


def _place(name: Hashable, keys: Sequence[Hashable]) -> int | None:
    if (place := position(name, keys)) is not None:
        return place
    # Exporters put underscores in place of the characters that a name may not have.
    return position(name, ["".join(s if s.isalnum() else "_" for s in str(key)) for key in keys])


def by_input(
    batch: Any,
    layout: Layout,
    inputs: Sequence[str],
    note: Note,
    widths: Sequence[int | None] | None = None,
    optional: Collection[str] = (),
) -> list[Share | None]:
    """Share out a batch among a model's inputs: by names, or else by position.

    `widths` says how many numbers each input takes, by default one. Only an optional input can
    get None.
    """
    if layout.holds == "several":
        return matched(shares(batch, layout), inputs, note, optional)
    return [Share(one, layout) for one in _by_column(batch, layout, inputs, widths, note)]


def _by_column(
    batch: Any,
    layout: Layout,
    inputs: Sequence[str],
    widths: Sequence[int | None] | None,
    note: Note,
) -> list[Any]:
    keyed = isinstance(batch, dict)
    if len(inputs) == 1 and not keyed:
        return [batch]
    keys = list(batch) if keyed else column_names(batch)
    places = [_place(name, keys) for name in inputs]
    absent = [name for name, place in zip(inputs, places, strict=True) if place is None]
    if layout.holds == "rows" and len(absent) == len(inputs):
        return _by_position(batch, inputs, widths or [1] * len(inputs), note)
    if absent:
        advice = f"Pass a dict with a part for each, such as {{{inputs[0]!r}: ...}}."
        raise UnsuitableInputError(
            f"The model has several inputs, and the instance has nothing for {listing(absent)}.\n"
            + (_BUILD_INPUTS if layout.holds in ("rows", "anything") else advice)
        )
    if unread := [key for place, key in enumerate(keys) if place not in places]:
        note(_unread(unread))
    return [batch[keys[place]] for place in places if place is not None]


def _by_position(
    batch: Any, inputs: Sequence[str], widths: Sequence[int | None], note: Note
) -> list[Any]:
    count, known = batch.shape[1], [width or 0 for width in widths]
    if all(width in (count, None) for width in widths) and any(known):
        note(f"Each of the model's {len(inputs)} inputs is given the whole row.")
        return [batch] * len(inputs)
    if None in widths or sum(known) != count:
        takes = ", ".join(f"{n!r} takes {w or 'any'}" for n, w in zip(inputs, widths, strict=True))
        raise UnsuitableInputError(
            f"The table's {count:,} columns cannot be shared among the model's inputs: "
            f"{shorten(takes, 200)}.\n{_BUILD_INPUTS}"
        )
    note(f"The table's columns are shared out in order among the inputs {listing(inputs)}.")
    parts = np.split(as_array(batch), np.cumsum(known[:-1]), axis=1)
    return [part[:, 0] if part.shape[1] == 1 else part for part in parts]


def column_names(batch: Any) -> list[Any]:
    return list(getattr(batch, "column_names", getattr(batch, "columns", ())))


def like_x(batch: Any, layout: Layout, values: Sequence[Any]) -> Any:
    """One value for each part, in a dict or a tuple as the instance has them."""
    if isinstance(batch[0], tuple | list):
        return tuple(values)
    return {slot.path[0]: value for slot, value in zip(layout.slots, values, strict=True)}
