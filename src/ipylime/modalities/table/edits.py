"""Values that the user gives for a row: its own, its edits, and fixed stand-ins."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from ...readable import find, loose
from ..base import bad_choice
from .cells import missing
from .column import Column
from .frames import Frame
from .groups import Group, locate
from .typed import coerce


def own_value(value: Any, data: Frame, index: int, name: str) -> Any:
    """One of the instance's values, as the kind that its column holds."""
    value = coerce(value, data.kind(index), name)
    if isinstance(value, str) and not value.strip():
        # An empty cell is a gap, unless data holds empty strings too, or has no gaps.
        numbers = data.select([index]).led_by([value]).cells(0).numbers
        if np.isnan(numbers).any() and numbers[0] not in numbers[1:]:
            return None
    return value


def by_position(
    values: Mapping[Any, Any],
    columns: Sequence[Column],
    keys: Sequence[Hashable],
    groups: Sequence[Group],
) -> dict[int, Any]:
    """Edits by the name of a column or a group, as values of each column's own kind."""
    if not hasattr(values, "items"):
        raise bad_choice("values", values, "{column: value}")
    one_hot = {loose(found.name): found for found in groups if found.categories}
    edits: dict[int, Any] = {}
    names = [column.name for column in columns]
    grouped = {found.name for found in groups if found.name != columns[found.members[0]].name}
    grouped |= {found.name for found in groups if len(found.members) > 1}
    for name, value in values.items():
        if name in grouped and isinstance(value, Mapping):
            edits |= {locate(member, names, keys): cell for member, cell in value.items()}
        elif (found := one_hot.get(loose(name))) and name not in keys:
            choice = -1 if missing(value) else find("category", value, found.categories or ())
            edits |= {index: place == choice for place, index in enumerate(found.members)}
        else:
            edits[locate(name, names, keys)] = value
    edits = {index: _spelt(value, columns[index]) for index, value in edits.items()}
    for found in one_hot.values():
        # Setting one category clears the others.
        if any(not missing(edits.get(index)) and edits[index] == 1 for index in found.members):
            edits = {index: _spelt(0, columns[index]) for index in found.members} | edits
    return edits


def _spelt(value: Any, column: Column) -> Any:
    value = coerce(value, column.kind, column.name)
    if isinstance(value, str) and (known := column.spelling(value, first=0)) is not None:
        return known
    return value


def fills(
    fill: Any, columns: Sequence[Column], keys: Sequence[Hashable], groups: Sequence[Group]
) -> dict[int, Any]:
    """The fixed value, if any, that stands in for each column."""
    if fill is None or hasattr(fill, "items"):
        return {} if fill is None else by_position(fill, columns, keys, groups)
    if not isinstance(fill, str) or loose(fill) != "median":
        raise bad_choice("fill", fill, "'median', or {column: value} for some of the columns")
    usual: dict[int, Any] = {}
    for found in groups:
        if found.categories:
            # Each column's own median could leave no category set.
            cells = np.stack([columns[index].reference for index in found.members], axis=1)
            _, rows, counts = np.unique(cells, return_index=True, return_counts=True, axis=0)
            row = int(rows[counts.argmax()]) + columns[0].start
            usual |= {index: columns[index].value(row) for index in found.members}
        else:
            usual |= {index: columns[index].usual() for index in found.members}
    return usual
