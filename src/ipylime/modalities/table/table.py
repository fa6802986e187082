"""A row whose hidden columns take real values from other rows."""

import copy
import itertools
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ...layout import Layout
from ...readable import listing, unique
from ...samples import Codes, Floats, Indices, Masks, References
from ..base import Modality, Options, Probes, split_already
from ..dataset import Cleaner
from ..moves import Alternatives, Effort, Replacement
from .alignment import align
from .cells import basic, same, told_apart, wording
from .column import Column
from .dataset import TableDataset
from .edits import by_position, fills, own_value
from .fields import Field, Single, fields
from .frames import Frame
from .groups import Group, group
from .moves import choices
from .notes import cautions, ordinary, unsplit
from .ranges import Ranges
from .realism import Realism
from .rows import copied, rebuild
from .sliders import backgrounds, stops
from .sorted_column import SortedColumn
from .stand_ins import StandIns
from .text_columns import InColumn, is_prose, set_apart, split_fill, texts_in
from .view import TableView
from .whole_rows import WholeRows

_LEADERS = 3
"""A weight leads if it is among this many, and over half of the largest."""


class Table(Modality):
    """A code is the row of `frame` that a feature takes its values from. Row 0 is the instance."""

    layout = Layout("table", "rows")
    view_type = TableView
    dataset_type = TableDataset
    options = ("features", "fill", "feature_names")
    noun = "column"
    reads_data = True
    column_type = Column

    def __init__(self, x: Any, options: Options) -> None:
        aligned = align(x, options)
        self._x = copied(x)
        self._places, self.keys = aligned.places, aligned.names
        self.layout = replace(self.layout, columns=tuple(self.keys))
        self._edited: list[int] = []
        names, data = _names(aligned.names, options.feature_names), aligned.sample
        values = [
            own_value(value, data, index, names[index])
            for index, value in enumerate(aligned.values)
        ]
        self._lead(names, data.led_by(values), 1, aligned.presorted)
        self.apart, groups = set_apart(options.features, names, self.keys, self.frame)
        self.groups = group(self.columns, self.keys, groups, self.apart)
        self.features = unique(found.name for found in self.groups)
        owners = {i: feature for feature, found in enumerate(self.groups) for i in found.members}
        # A column that is no feature takes its code from a column of zeros, after the last.
        self._owners = [owners.get(index, -1) for index in range(len(names))]
        self.texts = {names[index]: index for index, way in self.apart.items() if way is not None}
        fill, by_text = split_fill(options.fill, names, self.keys, self.texts)
        self.guests = {
            name: (values[i], Options(features=self.apart[i], fill=by_text.get(i)))
            for name, i in self.texts.items()
        }
        if fixed := fills(fill, self.columns, self.keys, self.groups):
            filled = [fixed.get(index, value) for index, value in enumerate(values)]
            self._lead(names, data.led_by(filled).led_by(values), 2, aligned.presorted)
        self._stand_ins = StandIns(self.groups, self.columns, fixed)
        self._fixed = fixed
        self._hiding: StandIns | WholeRows = self._stand_ins
        self.deterministic = self._hiding.deterministic
        self.input_bytes = 16 * len(names)
        self.notes = (*aligned.notes, *cautions(self.columns, self.apart, aligned.reference))

    def _lead(
        self, names: tuple[str, ...], frame: Frame, start: int, presorted: list[SortedColumn] | None
    ) -> None:
        self.frame = frame
        self.columns = self.column_type.each(names, frame, start, presorted)

    @cached_property
    def inert(self) -> Masks:
        return self._stand_ins.inert

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(self._label, self.features, self.groups))

    def _label(self, name: str, found: Group) -> str:
        if found.categories:
            return f"{name} = {self.shown(found)}"
        column = self.columns[found.members[0]]
        return column.label if len(found.members) == 1 and column.name == name else name

    def shown(self, found: Group, row: int = 0) -> str:
        """A feature's value in the instance, or in another row of `frame`, for reading."""
        values = [self.frame.value(row, index) for index in found.members]
        if found.categories:
            return next(itertools.compress(found.categories, values), "none of these")
        return ", ".join(map(wording, values))

    @property
    def header(self) -> Sequence[Hashable]:
        return self.keys

    def feature(self, name: Hashable) -> str:
        """The feature that a name stands for, in this row or in another of the same table."""
        return self.features[int(self.mask([name]).argmin())]

    def mask(self, hidden: Iterable[Hashable]) -> Masks:
        """A feature can also be named by the key, or in an array the position, of a column."""
        names = [hidden] if isinstance(hidden, str) else hidden
        keys = self.keys if self.frame.named else range(len(self.keys))
        pairs = zip(keys, self._owners, strict=True)
        owners = {key: self.features[owner] for key, owner in pairs if owner >= 0}
        owners |= {name: name for name in self.features}
        return super().mask(owners.get(name, name) for name in names)

    def draw(self, masks: Masks, rng: np.random.Generator) -> Codes:
        return self._stand_ins.draw(masks, rng)

    def odds(self, codes: Codes) -> Floats:
        return self._stand_ins.odds(codes)

    def describe(self, codes: Codes) -> Floats:
        return self._stand_ins.covariates.at(codes)

    def effects(self, codes: Codes, slopes: Floats) -> Floats:
        return self._stand_ins.covariates.effects(codes, slopes)

    def by_column(self, codes: Codes) -> Codes:
        if self._owners == list(range(codes.shape[-1])):
            return codes
        padded = np.append(codes, np.zeros((*codes.shape[:-1], 1), codes.dtype), axis=-1)
        return padded[..., self._owners]

    def batch(self, codes: Codes) -> Any:
        return self.batch_around(codes, {})

    def batch_around(self, codes: Codes, guests: Mapping[str, Iterable[Any]]) -> Any:
        texts = {self.texts[name]: list(column) for name, column in guests.items()}
        return self.frame.mixed(self.by_column(codes), texts)

    def guest_values(self, name: str, batch: Any) -> list[Any]:
        return texts_in(batch, self.keys[self.texts[name]], self.texts[name])[2]

    def guest_cleaner(self, name: str, clean: Cleaner) -> Cleaner:
        return InColumn(self.keys[self.texts[name]], self.texts[name], clean)

    def advice(self, weights: Floats) -> list[str]:
        sizes = np.abs(weights)
        order = np.argsort(-sizes, kind="stable")[:_LEADERS].tolist()
        if not (leaders := [i for i in order if sizes[i] > sizes.max() / 2]):
            return []
        first, notes = self.groups[leaders[0]], []
        if len(first.members) == 1 and is_prose(column := self.columns[first.members[0]]):
            notes.append(unsplit(first.name, column))
        # Shapley values, and a fill, are not measured against the unlike rows alone.
        if (shares := self.shares) and self._hiding is self._stand_ins:
            drawn = (i for i in leaders if self._fixed.keys().isdisjoint(self.groups[i].members))
            notes += ordinary({self.labels[i]: shares[i] for i in drawn})
        return notes

    @cached_property
    def shares(self) -> list[float] | None:
        """For each feature, the share of the reference rows that are in the instance's bin."""
        return [round(share, 5) for share in self._stand_ins.alike_shares()]

    def stand_ins(self, mask: Masks) -> tuple[Codes, Floats]:
        return self._hiding.combinations(mask)

    def referenced(self, most: int) -> Self:
        other = copy.copy(self)
        other._hiding = rows = WholeRows(self.groups, self.columns, self._fixed, most)
        other.deterministic = rows.deterministic
        return other

    @property
    def references(self) -> References:
        assert isinstance(self._hiding, WholeRows)
        return self._hiding.references

    def typed(self, values: Mapping[Any, Any]) -> dict[int, Any]:
        """Edits by column name as edits by position, each of its column's type."""
        return by_position(values, self.columns, self.keys, self.groups)

    def edited(self, values: Mapping[Any, Any]) -> tuple[Self, Masks]:
        changes = self.typed(values)
        if split := [name for name, index in self.texts.items() if index in changes]:
            raise split_already(split[0])
        other, kept = copy.copy(self), np.ones(len(self.features), dtype=bool)
        other.frame, other._edited = self.frame.with_first(changes), [*self._edited, *changes]
        vars(other).pop("view", None)
        for index in changes.keys() - self.apart.keys():
            kept[self._owners[index]] &= self.columns[index].is_alike(other.frame.value(0, index))
        return other, kept

    def changes(self, values: Mapping[Any, Any]) -> dict[int, str]:
        other, found = self.edited(values)[0] if values else self, {}
        for index in sorted(set(other._edited) - self.apart.keys()):
            feature = int(self._owners[index])
            group = self.groups[feature]
            before, after = self.shown(group), other.shown(group)
            if before == after and not group.categories:
                before, after = told_apart(self.frame.value(0, index), other.frame.value(0, index))
            if before != after:
                found[feature] = f"{before} → {after}"
        return found

    def merged(self, values: Mapping[Any, Any], newer: Mapping[Any, Any]) -> dict[Any, Any]:
        # A column has several names, so edits are matched by what they change.
        changed, kept = self.typed(newer).keys(), {}
        for key, value in values.items():
            cells = self.typed({key: value})
            if changed.isdisjoint(cells):
                kept[key] = value
            else:
                kept |= {self.keys[i]: cell for i, cell in cells.items() if i not in changed}
        return kept | dict(newer)

    def positions(self, values: Mapping[Any, Any]) -> list[dict[str, Any]]:
        frame = self.edited(values)[0].frame if values else self.frame
        return [
            {"own": one.position(self.frame), "now": one.position(frame)} for one in self.fields
        ]

    def moved(
        self, values: Mapping[Any, Any], control: int, position: Any
    ) -> tuple[dict[Any, Any], str]:
        field = self.fields[control]
        moved = self.merged(values, {field.key: field.value(position)})
        if position == field.position(self.frame):
            del moved[field.key]
        return moved, self.features[field.feature]

    @cached_property
    def _sliders(self) -> dict[int, Single]:
        fields = enumerate(self.fields)
        return {i: one for i, one in fields if isinstance(one, Single) and one.column.ordered}

    @property
    def sliders(self) -> dict[int, int]:
        return {control: slider.feature for control, slider in self._sliders.items()}

    def probes(
        self, values: Mapping[Any, Any], hidden: Iterable[Hashable], controls: Sequence[int]
    ) -> Probes:
        edited, mask = self.edited(values)[0] if values else self, self.mask(hidden)
        positions, shares, behind, extra = {}, {}, {}, {}
        for control in controls:
            slider = self._sliders[control]
            # Moving a slider brings its own feature back, while the other hidden ones stay hidden.
            stand_ins = self.stand_ins(mask | (np.arange(len(mask)) == slider.feature))
            behind[slider.index], shares[control] = backgrounds(*stand_ins)
            positions[control] = stops(slider, edited.frame)
            extra[slider.index] = list(map(slider.value, positions[control].tolist()))
        rows = np.unique(np.concatenate([[0], *(codes.ravel() for codes in behind.values())]))
        blocks = []
        for index, codes in behind.items():
            block = np.tile(rows.searchsorted(self.by_column(codes)), (len(extra[index]), 1))
            block[:, index] = len(rows) + np.arange(len(block)) // len(codes)
            blocks.append(block.astype(np.uint16))
        return Probes(edited.loosened(rows, extra), np.concatenate(blocks), positions, shares)

    def edits(self, codes: Codes) -> tuple[list[str], dict[Any, Any]]:
        rows = enumerate(self.by_column(codes).tolist())
        return [], {self.keys[index]: self.frame.value(row, index) for index, row in rows if row}

    def stand_in_labels(self, codes: Codes) -> list[str]:
        return [self.shown(self.groups[i], int(codes[i])) for i in np.flatnonzero(codes)]

    def choices(self, feature: int) -> Alternatives:
        return choices(self.groups[feature], self.columns)

    def allowed(self, ranges: Mapping[Any, Any]) -> dict[int, Masks]:
        return self._ranges.allowed(ranges)

    def limits(self, ranges: Mapping[Any, Any]) -> list[dict[str, Any] | None]:
        return self._ranges.shown(ranges)

    def limited(self, ranges: Mapping[Any, Any], control: int, choice: Any) -> dict[Any, Any]:
        return self._ranges.chosen(ranges, control, choice)

    @cached_property
    def _ranges(self) -> Ranges:
        return Ranges(self.fields, [column.name for column in self.columns], self.keys)

    def oddity(self, change: Sequence[tuple[int, int]]) -> str:
        if not (change and (pair := self._realism.odd_pair(change))):
            return ""
        first, second = (f"{self.features[f]} {self.shown(self.groups[f], c)}" for f, c in pair)
        return f"hardly any real row has {first} with {second}"

    @cached_property
    def _realism(self) -> Realism:
        return Realism(self.groups, self.columns)

    def replacement(self, feature: int, code: int) -> Replacement:
        found, keys = self.groups[feature], self.keys
        pairs = {i: (self.frame.value(0, i), self.frame.value(code, i)) for i in found.members}
        moved = {index: pair for index, pair in pairs.items() if not same(*pair)}
        cells = {keys[index]: new for index, (_, new) in moved.items()}
        if found.categories:
            before, after = self.shown(found), self.shown(found, code)
            if found.name in keys:
                return Replacement(cells, cells, before, after)
            category = after if any(new for _, new in pairs.values()) else None
            return Replacement(
                cells if category is None else after, {found.name: category}, before, after
            )
        olds, news = zip(*(told_apart(*pair) for pair in moved.values()), strict=True)
        if len(pairs) > 1:
            names = [self.columns[index].name for index in moved]
            olds, news = (tuple(map("{} {}".format, names, texts)) for texts in (olds, news))
        alone = len(pairs) == 1 and self.columns[found.members[0]].name == found.name
        value = next(iter(cells.values())) if alone else cells
        return Replacement(value, cells, ", ".join(olds), ", ".join(news))

    def effort(self) -> Effort:
        most = 20_000 + 8 * len(self.features)
        return Effort(most, 100, 9, stride=2, sweep=3000, proof=0, subsets=1024, in_bulk=True)

    def loosened(self, rows: Indices, extra: Mapping[int, Sequence[Any]]) -> Self:
        """A table for making batches only, which takes a code for each column.

        The codes count these rows of `frame`, and then the column's extra values.
        """
        other = copy.copy(self)
        other.frame = self.frame.rows(rows).followed_by(extra)
        other._owners = list(range(len(self.columns)))
        return other

    def _changes(self, codes: Codes) -> dict[int, Any]:
        """The values, by column, in which one input differs from the row as it was given."""
        rows = enumerate(self.by_column(codes).tolist())
        return {i: self.frame.value(row, i) for i, row in rows if row or i in self._edited}

    def instance(self, codes: Codes) -> Any:
        return self.instance_around(codes, {})

    def instance_around(self, codes: Codes, guests: Mapping[str, Any]) -> Any:
        changes = self._changes(codes) | {self.texts[name]: text for name, text in guests.items()}
        return rebuild(self._x, {self._places[index]: value for index, value in changes.items()})

    def quote(self, codes: Codes) -> str:
        changes = [
            f"{self.columns[index].name} = {wording(value)}"
            for index, value in self._changes(codes).items()
        ]
        return f"the row with {listing(changes)}" if changes else "the row itself"

    @cached_property
    def view(self) -> TableView:
        return TableView([self.shown(found) for found in self.groups], self.shares)

    def values(self) -> Sequence[Any]:
        """Before they are rounded. That of a group is as it is shown."""
        return [
            shown if len(found.members) > 1 else basic(self.frame.value(0, found.members[0]))
            for found, shown in zip(self.groups, self.view.values, strict=True)
        ]

    def payload(self) -> dict[str, Any]:
        return super().payload() | {"fields": [field.control() for field in self.fields]}

    @cached_property
    def fields(self) -> list[Field]:
        return fields(self.groups, self.columns, self.keys, self.frame)


def _names(keys: list[Any], given: Any) -> tuple[str, ...]:
    if given is not None and len(given) != len(keys):
        raise ValueError(
            f"feature_names has {len(given):,} names, but the row has {len(keys):,} columns.\n"
            "Give one name for each column, in order."
        )
    # The columns' own names, in another order, rename nothing.
    own = given is None or set(map(str, given)) == set(map(str, keys))
    return unique(map(str, keys if own else given))
