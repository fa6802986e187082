"""Columns that are no feature of the row: those held fixed, and texts that are split into words."""

import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import find, loose, position, unknown
from ..dataset import Cleaner
from .column import Column
from .frames import Frame, as_frame
from .groups import locate

_WAYS = ("words", "tokens", "sentences")
# A value with this many words, in a column whose values seldom repeat, is taken for free text.
_FEWEST_WORDS = 4
_FEWEST_LETTERS = 12


def set_apart(
    choice: Any, names: Sequence[str], keys: Sequence[Hashable], frame: Frame
) -> tuple[dict[int, Any], Any]:
    """By column, how its text is split or None if it is held, and then the user's groups."""
    if not isinstance(choice, Mapping):
        return {}, choice
    apart, groups = {}, {}
    for name, way in choice.items():
        column = isinstance(way, str) and (way in keys or position(way, names) is not None)
        splits = (
            callable(way)
            or isinstance(way, re.Pattern)
            or (isinstance(way, str) and loose(way) in _WAYS)
        )
        if isinstance(way, str) and not (column or splits) and position(name, names) is not None:
            raise unknown(f"column, and no way to split {name!r}, called", way, [*_WAYS, *names])
        if column or not (splits or way is None):
            groups[name] = way
            continue
        index = locate(name, names, keys)
        if (
            way is not None
            and frame.kind(index) != "category"
            and not np.isnan(frame.cells(index).numbers).all()
        ):
            raise ValueError(
                f"The column {names[index]!r} holds {frame.kind(index)}s, so it cannot be split as "
                "a text.\nLeave it out of features."
            )
        apart[index] = way
    return apart, groups


def split_fill(
    fill: Any, names: Sequence[str], keys: Sequence[Hashable], texts: Mapping[str, int]
) -> tuple[Any, dict[int, Any]]:
    """The fill for the other columns, and by column what takes the place of a hidden word."""
    if not (texts and isinstance(fill, Mapping)):
        return fill, {}
    places = {key: keys.index(key) if key in keys else position(key, names) for key in fill}
    own = {key: i for key, i in places.items() if i is not None and i in texts.values()}
    rest = {key: value for key, value in fill.items() if key not in own}
    return rest, {index: fill[key] for key, index in own.items()}


def is_prose(column: Column) -> bool:
    text = column.value(0)
    if not isinstance(text, str) or 2 * len(np.unique(column.known)) <= len(column.known):
        return False
    unspaced = not text.isascii() and len(text) >= _FEWEST_LETTERS
    return len(text.split()) >= _FEWEST_WORDS or unspaced


def texts_in(rows: Any, key: Hashable, place: int) -> tuple[Frame, int, list[Any]]:
    """A column of any table, by its key if the table has names."""
    frame = as_frame(rows)
    index = find("column", key, frame.names) if frame.named else place
    return frame, index, [frame.value(row, index) for row in range(len(frame))]


@dataclass(frozen=True)
class InColumn:
    """Cleans the texts of one column, and leaves the rest of the table as it is."""

    key: Hashable
    place: int
    clean: Cleaner

    def __call__(self, rows: Any) -> Any:
        frame, index, texts = texts_in(rows, self.key, self.place)
        every = [np.arange(len(frame))] * len(frame.names)
        return frame.gather(every, {index: self.clean(texts)})
