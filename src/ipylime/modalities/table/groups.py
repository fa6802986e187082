"""Which columns are hidden together."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import find
from ..base import bad_choice
from .column import Column

_SEPARATOR = re.compile(r"[_=:. ]+")
_NAMELESS = re.compile(r"(column |x|f)?\d+")
# With a category dropped, columns must avoid each other where chance would make them meet this
# often. Without names to go by, it takes more to be sure.
_MISSED_OVERLAPS = 3
_MISSED_OVERLAPS_NAMELESS = 10


@dataclass(frozen=True)
class Group:
    """A feature. A one-hot group has a category name for each of its columns."""

    name: str
    members: list[int]
    categories: list[str] | None = None


def chosen(choice: Any) -> dict[Hashable, list[Hashable]]:
    """The user's groups, each with a list of its columns."""
    if not isinstance(choice, Mapping | None):
        groups_of = "groups of columns, as {'size': ['height', 'width']}"
        raise bad_choice("features", choice, f"{groups_of}, or {{column: 'words'}} for a text")
    groups = {}
    for name, members in (choice or {}).items():
        single = isinstance(members, str) or not isinstance(members, Iterable)
        groups[name] = [members] if single else list(members)
        if not groups[name]:
            raise ValueError(f"The group {name!r} has no columns.\nList them, or leave it out.")
    return groups


def group(
    columns: Sequence[Column], keys: Sequence[Hashable], choice: Any, apart: Collection[int]
) -> list[Group]:
    """The user's groups, then one-hot columns, then every other column alone, in column order.

    The columns that are set `apart` are in none.
    """
    groups, names = [], [column.name for column in columns]
    owners: dict[int, Hashable] = {index: names[index] for index in apart}
    for name, members in chosen(choice).items():
        indices = list(dict.fromkeys(locate(member, names, keys) for member in members))
        for index in indices:
            if index in apart or owners.setdefault(index, name) != name:
                raise ValueError(
                    f"The column {keys[index]!r} is in both {owners[index]!r} and {name!r}.\n"
                    "Put each column in one group."
                )
        exclusive = len(indices) > 1 and all(_is_flag(columns[index]) for index in indices)
        exclusive = exclusive and _set_counts(columns, indices).max() <= 1
        groups.append(Group(str(name), indices, _split(columns, indices)[1] if exclusive else None))
    flags = [i for i, column in enumerate(columns) if i not in owners and _is_flag(column)]
    groups += [Group(*_named(columns, members)) for members in _one_hot(columns, flags)]
    taken = {index for found in groups for index in found.members}.union(apart)
    groups += [Group(column.name, [i]) for i, column in enumerate(columns) if i not in taken]
    return sorted(groups, key=lambda found: min(found.members))


def locate(name: Hashable, names: Sequence[str], keys: Sequence[Hashable]) -> int:
    """A column by its key in the data, the name shown for it, or else its position."""
    if name in keys:
        return keys.index(name)
    if isinstance(name, int | np.integer) and str(name) not in names and 0 <= name < len(keys):
        return int(name)
    return find("column", name, names)


def _is_flag(column: Column) -> bool:
    known = column.known
    if column.kind not in ("number", "boolean") or column.own not in (0, 1) or not len(known):
        return False
    return bool(((column.reference == 0) | (column.reference == 1)).all())


def _set_counts(columns: Sequence[Column], members: Sequence[int]) -> Any:
    """How many of these flags each reference row has set. The instance may have none."""
    return sum(columns[index].reference for index in members)


def _chance_overlaps(columns: Sequence[Column], members: Sequence[int]) -> float:
    """How many rows would have two of these flags set, if the flags were independent."""
    rates = np.array([columns[index].reference.mean() for index in members])
    return float(len(columns[0].reference) * (rates.sum() ** 2 - rates @ rates) / 2)


def _one_hot(columns: Sequence[Column], flags: list[int]) -> list[list[int]]:
    """Flags that exclude each other: those with a common prefix, then those side by side."""
    found, free = [], set(flags)

    def claim(members: list[int], overlaps: float) -> None:
        if len(members) < 2 or not free.issuperset(members):
            return
        counts = _set_counts(columns, members)
        whole = counts.min() == 1
        if counts.max() == 1 and (whole or _chance_overlaps(columns, members) >= overlaps):
            found.append(members)
            free.difference_update(members)

    nameless = [index for index in flags if _NAMELESS.fullmatch(columns[index].name)]
    by_prefix = defaultdict(list)
    for index in sorted(free.difference(nameless)):
        for match in _SEPARATOR.finditer(columns[index].name, 1):
            by_prefix[columns[index].name[: match.start()]].append(index)
    for prefix in sorted(by_prefix, key=len):
        claim(by_prefix[prefix], _MISSED_OVERLAPS)
    for first in flags:
        claim(_run(columns, first, free), math.inf)
    for first in nameless:
        claim(_run(columns, first, free), _MISSED_OVERLAPS_NAMELESS)
    return found


def _run(columns: Sequence[Column], first: int, free: set[int]) -> list[int]:
    """The flags from `first` on that exclude each other, until every row has one set."""
    stop, counts = first, np.zeros(1)
    # A run cannot begin with an empty column, or a wide empty table would take quadratic time.
    while stop in free and not counts.all() and columns[first].known[-1]:
        if (counts := counts + columns[stop].reference).max() > 1:
            break
        stop += 1
    return list(range(first, stop))


def _split(columns: Sequence[Column], members: Sequence[int]) -> tuple[str, list[str]]:
    """The prefix that the columns' names share, and the rest of each name."""
    names = [columns[index].name for index in members]
    for match in reversed(list(_SEPARATOR.finditer(names[0], 1))):
        rest = [name[match.end() :] for name in names]
        shared = all(name.startswith(names[0][: match.end()]) for name in names)
        if shared and all(rest) and not _NAMELESS.fullmatch(names[0]):
            return names[0][: match.start()], rest
    return "", names


def _named(columns: Sequence[Column], members: list[int]) -> tuple[str, list[int], list[str]]:
    prefix, categories = _split(columns, members)
    return prefix or f"{categories[0]} to {categories[-1]}", members, categories
