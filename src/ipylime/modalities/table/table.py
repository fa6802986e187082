"""A row whose hidden columns take real values from other rows."""

import copy
import itertools
import math
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...layout import Layout
from ...readable import find, listing, loose, position, unique
from ...samples import Codes, Floats, Indices, Masks
from ..base import Modality, Options, bad_choice
from .cells import coerce, missing, wording
from .column import Column, novel
from .fields import Field, fields
from .frames import Frame
from .groups import Group, group, locate
from .lineup import line_up, rebuild

# Larger reference data is sampled. A row's index then fits in the 16 bits of a code.
_MOST_ROWS = 60_000
_MOST_CELLS = 4_000_000
_MOST_COVARIATES = 600
# what_if averages over every combination of stand-ins if there are this few, or else this many.
_AVERAGED = 256


class Table(Modality):
    """A code is the row of `frame` that a feature takes its values from. Row 0 is the instance."""

    layout = Layout("table")
    noun = "column"

    def __init__(self, x: Any, options: Options) -> None:
        lineup = line_up(x, options)
        self._x = x.clone() if hasattr(x, "clone") else copy.copy(x)
        self._places, self.keys = lineup.places, lineup.names
        names = _names(lineup.names, options.feature_names)
        frame = _sampled(lineup.reference)
        values = [
            coerce(value, frame.kind(index), name)
            for index, (value, name) in enumerate(zip(lineup.values, names, strict=True))
        ]
        self._lead(names, frame.led_by(values), 1)
        self._edits: list[int] = []
        self.groups: list[Group] = []
        fills = self._fills(options.fill)
        if fills:
            filled = [fills.get(index, value) for index, value in enumerate(values)]
            self._lead(names, frame.led_by(filled).led_by(values), 2)
        self.groups = group(self.columns, self.keys, options.features)
        self.features = unique(found.name for found in self.groups)
        self._owners = [0] * len(names)
        for feature, found in enumerate(self.groups):
            for index in found.members:
                self._owners[index] = feature
        self._pools = [self._pool(found, fills) for found in self.groups]
        self.deterministic = all(pool.min() == pool.max() for pool in self._pools)
        self.input_bytes = 16 * len(names)
        self.notes = lineup.notes + self._novelties(lineup.reference, values)

    def _lead(self, names: tuple[str, ...], frame: Frame, start: int) -> None:
        self.frame, self._start = frame, start
        self.columns = [Column(name, frame, index, start) for index, name in enumerate(names)]

    def _fills(self, fill: Any) -> dict[int, Any]:
        """The fixed value, if any, that stands in for each column."""
        if fill is None or isinstance(fill, Mapping):
            return self.typed(fill or {})
        if not isinstance(fill, str) or loose(fill) != "median":
            raise bad_choice("fill", fill, "'median', or {column: value} for some of the columns")
        fills = {}
        for index, column in enumerate(self.columns):
            if len(known := column.known):
                values, counts = np.unique(known, return_counts=True)
                usual = known[(len(known) - 1) // 2] if column.ordered else values[counts.argmax()]
                fills[index] = column.value(int(np.argmax(column.numbers == usual)))
        return fills

    def _pool(self, found: Group, fills: Mapping[int, Any]) -> Indices:
        """A code for each reference row that can stand in. Rows with equal values share a code."""
        members = [self.columns[index] for index in found.members]
        if any(index in fills for index in found.members):
            pairs = [column.numbers[:2] for column in members]
            same = all(own == fill or (math.isnan(own) and math.isnan(fill)) for own, fill in pairs)
            return np.array([0 if same else 1], dtype=np.uint16)
        if len(members) == 1:
            alike, first = members[0].alike, members[0].first_equal
        else:
            alike = np.all([column.alike for column in members], axis=0)
            cells = np.stack([column.numbers for column in members], axis=1)
            rows = cells.view(f"V{cells.itemsize * len(members)}").ravel()
            _, firsts, which = np.unique(rows, return_index=True, return_inverse=True)
            first = firsts[which]
        pool = np.flatnonzero(~alike[self._start :]) + self._start
        if not len(pool):
            return np.zeros(1, dtype=np.uint16)
        return (pool if first is None else first[pool]).astype(np.uint16)

    def _novelties(self, data: Frame, values: list[Any]) -> tuple[str, ...]:
        notes: list[str] = []
        for index, column in enumerate(self.columns):
            if len(notes) == 3 or not column.is_novel():
                continue
            # The sample may have missed what the whole of the data holds.
            if not novel(data.select([index]).led_by([values[index]]).cells(0), 1):
                continue
            fact = "is outside the range of data" if column.ordered else "does not occur in data"
            hint = "The model may never have seen the like."
            if not column.ordered and (twin := self._spelling(index, values[index])) is not None:
                hint = f"Did you mean {twin!r}?"
            notes.append(f"{column.name} = {wording(values[index])} {fact}. {hint}")
        return tuple(notes)

    def _spelling(self, index: int, value: Any) -> Any:
        """The reference rows' own spelling of a category, or None."""
        column = self.columns[index]
        rows = np.unique(column.numbers[self._start :], return_index=True)[1] + self._start
        known = [column.value(row) for row in rows[:1000].tolist()]
        known = [category for category in known if not missing(category)]
        place = position(value, known)
        return None if place is None else known[place]

    @cached_property
    def inert(self) -> Masks:
        return np.array([not pool[0] for pool in self._pools])

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self._label, self.features, self.groups))

    def _label(self, name: str, found: Group) -> str:
        if found.categories:
            return f"{name} = {self.shown(found)}"
        column = self.columns[found.members[0]]
        return column.label if len(found.members) == 1 and column.name == name else name

    def shown(self, found: Group) -> str:
        """A feature's value in the instance, for reading."""
        values = [self.frame.value(0, index) for index in found.members]
        if found.categories:
            return next(itertools.compress(found.categories, values), "none of these")
        return ", ".join(map(wording, values))

    @cached_property
    def _all_pools(self) -> tuple[Indices, Indices, Indices]:
        lengths = np.array([len(pool) for pool in self._pools], dtype=np.uint32)
        return np.concatenate(self._pools), np.cumsum(lengths) - lengths, lengths

    def draw(self, masks: Masks, rng: np.random.Generator) -> Codes:
        codes, starts, lengths = self._all_pools
        random = rng.bit_generator.random_raw(masks.size // 2 + 1).view(np.uint32)[: masks.size]
        places = random.reshape(masks.shape).astype(np.uint64)
        places *= lengths
        places >>= np.uint64(32)
        places += starts.astype(np.uint64)
        drawn: Codes = codes.take(places.view(np.int64)) * ~masks
        return drawn

    @cached_property
    def _covariates(self) -> tuple[list[int], list[Floats]]:
        """Each covariate's feature, and its value for each code."""
        features, tables = [], []
        for feature, (found, pool) in enumerate(zip(self.groups, self._pools, strict=True)):
            members = [self.columns[index] for index in found.members]
            for values in (values for column in members for values in column.covariates(pool)):
                centred = values - values[pool].sum() / len(pool)
                if 0 < (spread := np.abs(centred[pool]).max()) < math.inf and np.ptp(values[pool]):
                    centred[0] = 0
                    features.append(feature)
                    tables.append(centred / spread)
        return features[:_MOST_COVARIATES], tables[:_MOST_COVARIATES]

    def describe(self, codes: Codes) -> Floats:
        features, tables = self._covariates
        rows = codes.T.astype(np.intp, order="C")
        described = np.empty((len(tables), len(codes)))
        for feature, table, out in zip(features, tables, described, strict=True):
            table.take(rows[feature], out=out, mode="clip")
        return described.T

    def batch(self, codes: Codes) -> Any:
        rows = codes.T.astype(np.intp, order="C")
        return self.frame.gather([rows[feature] for feature in self._owners])

    def stand_ins(self, mask: Masks) -> Codes:
        hidden = np.flatnonzero(~mask)
        pools = [self._pools[feature] for feature in hidden]
        # Repeats are kept, since they give each value its weight. They cost no model call.
        if len(pools) == 1 and len(np.unique(pools[0])) <= _AVERAGED:
            chosen = pools
        elif math.prod(len(np.unique(pool)) for pool in pools) == 1:
            chosen = [pool[:1] for pool in pools]
        else:
            rng, chosen = np.random.default_rng(0), []
            for feature, pool in zip(hidden, pools, strict=True):
                values = self.columns[self.groups[feature].members[0]].numbers[pool]
                places = (2 * rng.permutation(_AVERAGED) + 1) * len(pool) // (2 * _AVERAGED)
                chosen.append(pool[np.argsort(values, kind="stable")[places]])
        codes = np.zeros((len(chosen[0]) if chosen else 1, len(mask)), dtype=np.uint16)
        codes[:, hidden] = np.transpose(chosen) if chosen else 0
        return codes

    def typed(self, values: Mapping[Any, Any]) -> dict[int, Any]:
        """Edits by column name as edits by position, each of its column's type."""
        one_hot = {found.name: found for found in self.groups if found.categories}
        edits: dict[int, Any] = {}
        for name, value in values.items():
            if name in one_hot and name not in self.keys:
                found = one_hot[name]
                choice = -1 if missing(value) else find("category", value, found.categories or ())
                edits |= {index: place == choice for place, index in enumerate(found.members)}
            else:
                edits[locate(name, self.columns, self.keys)] = value
        for found in one_hot.values():
            # Setting one category clears the others.
            if any(coerce(edits.get(i), "number", self.keys[i]) == 1 for i in found.members):
                edits = dict.fromkeys(found.members, 0) | edits
        for index, value in edits.items():
            column = self.columns[index]
            edits[index] = value = coerce(value, column.kind, column.name)
            if isinstance(value, str) and (known := self._spelling(index, value)) is not None:
                edits[index] = known
        return edits

    def edited(self, values: Mapping[Any, Any]) -> tuple[Self, Masks]:
        edits = self.typed(values)
        other, kept = copy.copy(self), np.ones(len(self.features), dtype=bool)
        other.frame, other._edits = self.frame.with_first(edits), list(edits)
        for index in edits:
            kept[self._owners[index]] &= self.columns[index].is_alike(other.frame.value(0, index))
        return other, kept

    def instance(self, codes: Codes) -> Any:
        rows = [int(codes[feature]) for feature in self._owners]
        changes = {
            self._places[index]: self.frame.value(row, index)
            for index, row in enumerate(rows)
            if row or index in self._edits
        }
        return rebuild(self._x, changes)

    def quote(self, codes: Codes) -> str:
        changes = [
            f"{column.name} = {wording(column.value(int(codes[feature])))}"
            for column, feature in zip(self.columns, self._owners, strict=True)
            if codes[feature]
        ]
        return f"the row with {listing(changes)}" if changes else "the row itself"

    @cached_property
    def view(self) -> dict[str, Any]:
        return {"kind": "table", "values": [self.shown(found) for found in self.groups]}

    def controls(self) -> dict[str, Any]:
        return {"fields": [field.control() for field in self.fields]}

    @cached_property
    def fields(self) -> list[Field]:
        return fields(self.groups, self.columns, self.keys)


def _names(keys: list[Any], given: Any) -> tuple[str, ...]:
    if given is not None and len(given) != len(keys):
        raise ValueError(
            f"feature_names has {len(given):,} names, but the row has {len(keys):,} columns.\n"
            "Give one name for each column, in order."
        )
    return unique(str(name) for name in (keys if given is None else given))


def _sampled(data: Frame) -> Frame:
    most = min(_MOST_ROWS, max(2000, _MOST_CELLS // len(data.names)))
    if len(data) <= most:
        return data
    return data.rows(np.sort(np.random.default_rng(0).choice(len(data), most, replace=False)))
