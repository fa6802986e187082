"""A user's limits on the values that suggestions may give to columns."""

import datetime as dt
import math
import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...readable import listing, loose, position, shorten
from ...samples import Floats, Masks
from ..base import bad_choice
from .cells import measure, missing, plain, wording
from .fields import Field, OneHot, Single
from .groups import locate
from .typed import coerce

_WAYS = {"up": np.greater, "down": np.less}
# In a column with more values than this, a list of two is likely to be meant as bounds.
_FEW_VALUES = 20


@dataclass(frozen=True)
class Range:
    rows: Masks
    """The rows of the frame whose value is allowed. The instance's own always is."""
    shown: dict[str, Any]
    """For its control."""


class Ranges:
    """Reads ``{column: range}`` for the controls of one row."""

    def __init__(self, fields: Sequence[Field], names: list[str], keys: list[Hashable]) -> None:
        self._fields, self._names, self._keys = fields, names, keys
        self._last: dict[int, tuple[str, Range]] = {}
        """By control, since every click on screen asks again."""

    def _control(self, name: Hashable) -> int:
        groups = {loose(f.key): i for i, f in enumerate(self._fields) if isinstance(f, OneHot)}
        if loose(name) in groups and name not in self._keys:
            return groups[loose(name)]
        index = locate(name, self._names, self._keys)
        for control, field in enumerate(self._fields):
            if isinstance(field, Single) and field.index == index:
                return control
            if isinstance(field, OneHot) and index in field.group.members:
                raise ValueError(
                    f"{name!r} is one category of {field.key!r}.\nList those that are allowed, "
                    f"as in ranges={{{field.key!r}: {field.group.categories}}}."
                )
        raise ValueError(
            f"{name!r} is held fixed or split into words, so it takes no new value.\n"
            "Leave it out of ranges."
        )

    def _read(self, ranges: Mapping[Any, Any]) -> dict[int, Range]:
        if not hasattr(ranges, "items"):
            raise bad_choice("ranges", ranges, "{column: range}, such as {'age': 'up'}")
        wanted = {self._control(name): one for name, one in ranges.items() if one is not None}
        for control, given in wanted.items():
            if self._last.get(control, [None])[0] != repr(given):
                self._last[control] = repr(given), _range(_Values(self._fields[control]), given)
        return {control: self._last[control][1] for control in wanted}

    def allowed(self, ranges: Mapping[Any, Any]) -> dict[int, Masks]:
        rows: dict[int, Masks] = {}
        for control, found in self._read(ranges).items():
            feature = self._fields[control].feature
            rows[feature] = rows.get(feature, True) & found.rows
        return rows

    def shown(self, ranges: Mapping[Any, Any]) -> list[dict[str, Any] | None]:
        found = self._read(ranges)
        return [found[i].shown if i in found else None for i in range(len(self._fields))]

    def chosen(self, ranges: Mapping[Any, Any], control: int, choice: Any) -> dict[Any, Any]:
        """`choice` is a way, two ends or some of a menu's options."""
        field = self._fields[control]
        others = {name: one for name, one in ranges.items() if self._control(name) != control}
        if isinstance(choice, Mapping):
            kind, key = (tuple, "ends") if "ends" in choice else (list, "options")
            choice = kind(map(field.value, choice[key]))
        return others if choice is None else others | {field.key: choice}


class _Values:
    """A control's column, or its one-hot columns, as one number for each row of the frame."""

    def __init__(self, field: Field) -> None:
        self._field, self.ranked = field, True
        self.categories: dict[float, Any] = {}
        """By number, and empty for amounts."""
        if isinstance(field, OneHot):
            members = [field.columns[index] for index in field.group.members]
            places = sum(place * one.numbers for place, one in enumerate(members, 1))
            self.name, self.ranked, self.start = field.group.name, False, members[0].start
            self.numbers: Floats = np.where(places, places, math.nan)
            self.categories = dict(enumerate(field.group.categories or (), 1))
            return
        self._column = column = field.column
        self.name, self.numbers, self.start = column.name, column.numbers, column.start
        if column.kind == "category":
            self._read_categories(field)

    def _read_categories(self, field: Single) -> None:
        numbers, rows, which = np.unique(self.numbers, return_index=True, return_inverse=True)
        values = list(map(field.column.value, rows[~np.isnan(numbers)].tolist()))
        ranks = {str(value): rank for rank, value in enumerate(field.order)}
        places = [ranks.get(str(value), len(ranks) + i) for i, value in enumerate(values)]
        self.ranked, self.numbers = bool(ranks), np.array([*places, math.nan])[which]
        self.categories = dict(zip(places, values, strict=True)) | dict(enumerate(field.order))

    def number(self, value: Any) -> float:
        if missing(value := plain(value)):
            return math.nan
        if not self.categories:
            value, own = coerce(value, self._column.kind, self.name), self._column.value(0)
            if isinstance(value, dt.datetime) and value.tzinfo and getattr(own, "tzinfo", None):
                value = value.astimezone(own.tzinfo)
            return measure(value)
        if (place := position(value, list(self.categories.values()))) is None:
            raise ValueError(
                f"The range of {self.name!r} has {shorten(repr(value))}, which data has not.\n"
                f"Choose from {listing(self.categories.values())}."
            )
        return list(self.categories)[place]

    def within(
        self,
        rows: Masks,
        words: str,
        way: str | None = None,
        ends: Sequence[float] = (math.nan,) * 2,
    ) -> Range:
        own, control = self.numbers[0], self._field.control()
        rows = rows | (np.isnan(self.numbers) if np.isnan(own) else self.numbers == own)
        menu = range(len(control["options"]) * (control["control"] == "menu"))
        options = [i for i in menu if self.number(self._field.value(i)) in self.numbers[rows]]
        finite = [end if math.isfinite(end) else None for end in ends]
        shown = {"name": self.name, "words": words, "way": way, "ends": finite, "options": options}
        return Range(rows, shown)

    @property
    def known(self) -> Floats:
        return np.unique((held := self.numbers[self.start :])[~np.isnan(held)])

    @property
    def extent(self) -> str:
        """What data holds, for an error message."""
        if not len(known := self.known):
            return "data has only gaps there"
        rows = (
            self.start + int(np.argmax(self.numbers[self.start :] == end)) for end in known[[0, -1]]
        )
        return "Its values run from {} to {}".format(*map(wording, map(self._column.value, rows)))


def _range(values: _Values, given: Any) -> Range:
    """A tuple is bounds, a list is the values allowed, and a word is a direction."""
    if isinstance(given, Iterable) and not isinstance(given, str | tuple | Mapping):
        return _listed(values, list(given))
    way = loose(given) if isinstance(given, str) else None
    if values.ranked and way in _WAYS:
        rows = _WAYS[way](values.numbers, values.numbers[0])
        return values.within(rows, f"only {way}", way)
    if values.ranked and isinstance(given, tuple) and len(given) == 2:
        return _bounded(values, *given)
    example = listing(list(values.categories.values())[:2])
    raise ValueError(
        f"{shorten(repr(given))} is not a range for {values.name!r}.\n"
        + (
            "Give bounds as a tuple (low, high), a list of values, 'up' or 'down'."
            if values.ranked
            else f"Its categories have no order, so give a list, such as [{example}]."
        )
    )


def _bounded(values: _Values, first: Any, last: Any) -> Range:
    low, high = values.number(first), values.number(last)
    ends = [wording(plain(end), 12) for end in (first, last)]
    words = {
        (True, True): "{} to {}",
        (True, False): "{0} or more",
        (False, True): "{1} or less",
        (False, False): "any value",
    }[low > -math.inf, high < math.inf].format(*ends)
    if low > high:
        raise ValueError(
            f"The range of {values.name!r} is {words}, which holds nothing.\n"
            "Give the lower end first. None leaves an end open."
        )
    rows = ~((values.numbers < low) | (values.numbers > high) | np.isnan(values.numbers))
    if not (rows[0] or rows[values.start :].any()):
        raise ValueError(
            f"The range of {values.name!r} is {words}, and data has no such value to suggest.\n"
            f"{values.extent}. Widen the range, or lock the column with keep."
        )
    return values.within(rows, words, ends=(low, high))


def _listed(values: _Values, given: list[Any]) -> Range:
    numbers = np.array([values.number(one) for one in given])
    if not values.categories:
        bounds = f"For bounds, give a tuple: {shorten(repr(tuple(given)))}."
        if absent := [given[i] for i in np.flatnonzero(~np.isin(numbers, values.numbers))]:
            raise ValueError(
                f"The range of {values.name!r} lists {listing(absent)}, which data has not.\n"
                + (bounds if len(given) == 2 else f"{values.extent}.")
            )
        if len(given) == 2 and len(values.known) > _FEW_VALUES:
            message = f"A list lets {values.name!r} take only those two values. {bounds}"
            warnings.warn(message, stacklevel=2)
    shown = ", ".join(wording(plain(one)) for one in given[:3])
    words = f"only {shown}" + f" and {len(given) - 3} more" * (len(given) > 3)
    return values.within(np.isin(values.numbers, numbers), words if given else "no other value")
