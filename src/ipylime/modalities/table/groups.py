"""Which columns are hidden together."""

import re
from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import find
from ..base import bad_choice
from .column import Column

_SEPARATOR = re.compile(r"[_=:. ]+")


@dataclass(frozen=True)
class Group:
    """A feature. A one-hot group has a category name for each of its columns."""

    name: str
    members: list[int]
    categories: list[str] | None = None


def group(columns: Sequence[Column], keys: Sequence[Hashable], choice: Any) -> list[Group]:
    """The user's groups, then one-hot columns, then every other column alone, in column order."""
    if not isinstance(choice, Mapping | None):
        raise bad_choice("features", choice, "groups of columns, as {'size': ['height', 'width']}")
    groups, owners = [], dict[int, Hashable]()
    for name, members in (choice or {}).items():
        listed = [members] if isinstance(members, str | int) else members
        indices = list(dict.fromkeys(locate(member, columns, keys) for member in listed))
        if not indices:
            raise ValueError(f"The group {name!r} has no columns.\nList them, or leave it out.")
        for index in indices:
            if owners.setdefault(index, name) != name:
                raise ValueError(
                    f"The column {keys[index]!r} is in both {owners[index]!r} and {name!r}.\n"
                    "Put each column in one group."
                )
        exclusive = len(indices) > 1 and all(_is_flag(columns[index]) for index in indices)
        exclusive = exclusive and _set_counts(columns, indices).max() <= 1
        groups.append(Group(str(name), indices, _split(columns, indices)[1] if exclusive else None))
    flags = [i for i, column in enumerate(columns) if i not in owners and _is_flag(column)]
    groups += [Group(*_named(columns, members)) for members in _one_hot(columns, flags)]
    taken = {index for found in groups for index in found.members}
    groups += [Group(column.name, [i]) for i, column in enumerate(columns) if i not in taken]
    return sorted(groups, key=lambda found: min(found.members))


def locate(name: Hashable, columns: Sequence[Column], keys: Sequence[Hashable]) -> int:
    """A column by its key in the data, the name shown for it, or else its position."""
    if name in keys:
        return keys.index(name)
    names = [column.name for column in columns]
    if isinstance(name, int | np.integer) and str(name) not in names and 0 <= name < len(keys):
        return int(name)
    return find("column", name, names)


def _is_flag(column: Column) -> bool:
    known = column.known
    if column.kind not in ("number", "boolean") or not len(known) or known[0] < 0 or known[-1] > 1:
        return False
    return bool(((column.numbers == 0) | (column.numbers == 1)).all())


def _set_counts(columns: Sequence[Column], members: Sequence[int]) -> Any:
    return sum(columns[index].numbers for index in members)


def _one_hot(columns: Sequence[Column], flags: list[int]) -> list[list[int]]:
    """Flags with a common prefix that exclude each other, and runs that always sum to one."""
    by_prefix = defaultdict(list)
    for index in flags:
        for match in _SEPARATOR.finditer(columns[index].name, 1):
            by_prefix[columns[index].name[: match.start()]].append(index)
    found, free = [], set(flags)
    for prefix in sorted(by_prefix, key=len):
        members = by_prefix[prefix]
        if len(members) < 2 or not free.issuperset(members):
            continue
        counts = _set_counts(columns, members)
        rates = np.array([columns[index].numbers.mean() for index in members])
        # With a category dropped, the columns must avoid each other more than chance explains.
        chance_overlaps = len(counts) * (rates.sum() ** 2 - rates @ rates) / 2
        if counts.max() == 1 and (counts.min() == 1 or chance_overlaps >= 3):
            found.append(members)
            free -= set(members)
    for first in flags:
        stop, counts = first, np.zeros(1)
        while stop in free and counts.max() <= 1 and counts.min() < 1:
            stop, counts = stop + 1, counts + columns[stop].numbers
        if stop - first > 1 and (counts == 1).all() and not columns[stop - 1].numbers.all():
            found.append(list(range(first, stop)))
            free -= set(found[-1])
    return found


def _split(columns: Sequence[Column], members: Sequence[int]) -> tuple[str, list[str]]:
    """The prefix that the columns' names share, and the rest of each name."""
    names = [columns[index].name for index in members]
    for match in reversed(list(_SEPARATOR.finditer(names[0], 1))):
        rest = [name[match.end() :] for name in names]
        shared = all(name.startswith(names[0][: match.end()]) for name in names)
        if shared and all(rest) and names[0][: match.end()] != "column ":
            return names[0][: match.start()], rest
    return "", names


def _named(columns: Sequence[Column], members: list[int]) -> tuple[str, list[int], list[str]]:
    prefix, categories = _split(columns, members)
    return prefix or f"{categories[0]} to {categories[-1]}", members, categories
