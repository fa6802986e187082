"""The control that edits each column, and its positions as JSON."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np

from .cells import from_number, kind_of, measure, missing, same, wording
from .column import Column
from .frames import Frame
from .groups import Group

Position: TypeAlias = float | str | None
"""A slider's number, a menu's index or a box's text. None is a missing value."""

_LONGEST_MENU = 60


@dataclass(frozen=True)
class OneHot:
    """One menu for a group of one-hot columns."""

    feature: int
    group: Group
    columns: Sequence[Column]

    @property
    def key(self) -> Hashable:
        return self.group.name

    def control(self) -> dict[str, Any]:
        gaps = sum(self.columns[index].numbers for index in self.group.members) == 0
        return _control(self, self.group.name, "menu", np.any(gaps), options=self.group.categories)

    def position(self, frame: Frame) -> Position:
        flags = [frame.value(0, index) for index in self.group.members]
        return next((place for place, flag in enumerate(flags) if flag), None)

    def value(self, position: Position) -> Any:
        return None if position is None else (self.group.categories or [])[int(position)]


@dataclass(frozen=True)
class Single:
    """A slider, switch, menu or text box for one column."""

    feature: int
    index: int
    column: Column
    key: Hashable
    order: Sequence[Any]
    """The categories in their own order, if they have one."""

    @cached_property
    def _choices(self) -> tuple[list[Any], bool]:
        """The commonest categories and the instance's own, and whether that is all of them."""
        numbers = self.column.numbers
        _, rows, counts = np.unique(numbers, return_index=True, return_counts=True)
        ranked = rows[np.lexsort((-counts, rows != 0))]
        ranked = ranked[~np.isnan(numbers[ranked])]
        values = [self.column.value(row) for row in ranked[:_LONGEST_MENU].tolist()]
        numeric = all(kind_of(value) == "number" for value in values)
        values.sort(key=float if numeric else lambda value: wording(value).casefold())
        ranks = {str(value): rank for rank, value in enumerate(self.order)}
        values.sort(key=lambda value: ranks.get(str(value), len(ranks)))
        return values, len(values) == len(ranked)

    @property
    def _typed_in(self) -> bool:
        """Whether a menu would be empty, too long, or full of whole sentences."""
        values, whole = self._choices
        texts = all(isinstance(value, str) for value in values)
        return texts and (not values or not whole or any(len(value) > 80 for value in values))

    def control(self) -> dict[str, Any]:
        column = self.column
        name, gaps = column.name, np.isnan(column.numbers).any()
        if column.kind == "boolean":
            if gaps:
                return _control(self, name, "menu", gaps, options=["False", "True"])
            return _control(self, name, "switch", gaps)
        if not column.ordered:
            values = self._choices[0]
            if self._typed_in:
                suggestions = [value for value in values if len(value) <= 40]
                return _control(self, name, "box", gaps, options=suggestions)
            return _control(self, name, "menu", gaps, options=[wording(value) for value in values])
        finite = column.numbers[np.isfinite(column.numbers)]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
        step = column.step or 10.0 ** math.floor(math.log10(high / 200 - low / 200 or 1))
        ends = [min(math.floor(low / step) * step, low), max(math.ceil(high / step) * step, high)]
        # Rounding outwards can pass the largest float.
        ends = ends if np.isfinite(np.array(ends, float)).all() else [low, high]
        return _control(self, name, column.kind, gaps, range=[*ends, step])

    def position(self, frame: Frame) -> Position:
        value = frame.value(0, self.index)
        if missing(value):
            return None
        if self.column.kind != "category":
            return measure(value) if math.isfinite(measure(value)) else str(value)
        choices = [] if self._typed_in else self._choices[0]
        return next((place for place, one in enumerate(choices) if same(one, value)), str(value))

    def value(self, position: Position) -> Any:
        if position is None or isinstance(position, str):
            return position
        if self.column.kind == "category":
            return self._choices[0][int(position)]
        return from_number(position, self.column.kind)


Field: TypeAlias = OneHot | Single


def _control(
    field: Field,
    name: str,
    kind: str,
    gaps: Any,
    options: list[str] | None = None,
    range: list[float] | None = None,
) -> dict[str, Any]:
    return {
        "name": name,
        "feature": field.feature,
        "control": kind,
        "gaps": bool(gaps),
        "ranked": isinstance(field, Single) and bool(range or len(field.order)),
        "options": options or [],
        "range": range or [],
    }


def fields(
    groups: Sequence[Group], columns: Sequence[Column], keys: Sequence[Hashable], frame: Frame
) -> list[Field]:
    found: list[Field] = []
    for feature, group in enumerate(groups):
        if group.categories and group.name not in keys:
            found.append(OneHot(feature, group, columns))
        else:
            found += [
                Single(feature, index, columns[index], keys[index], frame.order(index))
                for index in group.members
            ]
    return found
