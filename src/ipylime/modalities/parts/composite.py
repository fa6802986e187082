"""Several modalities side by side as one. Subclasses put their inputs together."""

import copy
from abc import abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import numpy as np

from ...layout import Box, Ground
from ...readable import loose, position, unique, unknown
from ...samples import Codes, Floats, Masks, References
from ..base import Modality, Probes, split_already
from ..moves import Alternatives, Effort, Replacement, hiding_effort
from .members import Member, blamed, qualified, route
from .view import PartsView, PartView

# A mean over the stand-ins of several parts is over this many at most.
_AVERAGED = 256


class Composite(Modality):
    view_type = PartsView

    def join(self, parts: Mapping[str, Modality | str]) -> None:
        """Take these parts, in order. One that is held fixed is given as the words to show."""
        self._parts = dict(parts)
        live = {name: one for name, one in parts.items() if isinstance(one, Modality)}
        firsts = accumulate((len(one.features) for one in live.values()), initial=0)
        self.members = list(map(Member, live, live.values(), firsts))
        self._split = split = [one for one in self.members if one.modality.features]
        if not split:
            raise ValueError(
                "Every part is empty or held fixed, so there is nothing to explain.\n"
                "Leave at least one part with some content out of `features`."
            )
        self.features = unique(
            qualified(one.name, name) for one in split for name in one.modality.features
        )
        nouns = {one.modality.noun for one in split}
        self.noun = nouns.pop() if len(nouns) == 1 else "feature"
        self.input_bytes = sum(one.input_bytes for one in live.values())
        self.deterministic = all(one.deterministic for one in live.values())
        self.lasting_names = all(one.lasting_names for one in live.values())
        self.most_samples = min(one.most_samples for one in live.values())
        self.notes = tuple(
            qualified(name, note) for name, one in live.items() for note in one.notes
        )
        maps = [own + one.first for one in split if (own := one.modality.segments) is not None]
        self.segments = maps[0] if len(maps) == 1 else None

    @abstractmethod
    def assemble(self, inputs: Sequence[tuple[Modality, Codes]]) -> Any:
        """A batch, from what makes each member's share of it and the codes for that."""

    def batch(self, codes: Codes) -> Any:
        return self.assemble([(one.modality, one.codes(codes)) for one in self.members])

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(
            qualified(one.name, label) for one in self._split for label in one.modality.labels
        )

    @cached_property
    def inert(self) -> Masks:
        return np.concatenate([one.modality.inert for one in self._split])

    @cached_property
    def excerpts(self) -> tuple[str, ...] | None:
        texts = [text for one in self._split for text in one.modality.excerpts or ()]
        return tuple(texts) if len(texts) == len(self.features) else None

    def grounds(self, codes: Codes) -> list[Ground]:
        return [
            replace(ground, part=one.name)
            for one in self.members
            for ground in one.modality.grounds(one.codes(codes))
        ]

    def unseen(self, seen: Box | None) -> Masks:
        return np.concatenate([one.modality.unseen(seen) for one in self._split])

    def advice(self, weights: Floats) -> list[str]:
        leader = self._owner(int(np.abs(weights).argmax()))
        return [] if leader.name else leader.modality.advice(weights[leader.own])

    @cached_property
    def view(self) -> PartsView[Any]:
        return PartsView([PartView.of(name, one) for name, one in self._parts.items()])

    def values(self) -> Sequence[Any]:
        """None holds the place of each feature in a part that has no values."""
        own = [(one.modality.values(), len(one.modality.features)) for one in self._split]
        if not any(values for values, _ in own):
            return ()
        return [value for values, count in own for value in values or [None] * count]

    @property
    def filled_view(self) -> PartsView[Any]:
        return PartsView([PartView.of(*one, filled=True) for one in self._parts.items()])

    def payload(self) -> dict[str, Any]:
        members = {one.name: one.modality for one in self.members}
        return self.view.with_payloads(
            lambda part, _: {
                "view": members[part.name].payload(),
                "noun": members[part.name].noun,
                "controls": len(members[part.name].positions({})),
            }
        )

    def draw(self, masks: Masks, rng: np.random.Generator) -> Codes:
        return np.hstack([one.modality.draw(masks[:, one.own], rng) for one in self._split])

    @cached_property
    def _varying(self) -> list[Member]:
        return [one for one in self._split if not one.modality.deterministic]

    def odds(self, codes: Codes) -> Floats:
        odds = super().odds(codes)
        for one in self._varying:
            odds = odds * one.modality.odds(one.codes(codes))
        return odds

    def describe(self, codes: Codes) -> Floats:
        described = [one.modality.describe(one.codes(codes)) for one in self._varying]
        return np.hstack(described) if described else super().describe(codes)

    def stand_ins(self, mask: Masks) -> tuple[Codes, Floats]:
        codes, shares = np.empty((1, 0), dtype=bool), np.ones(1)
        for one in self._split:
            own, parts = one.modality.stand_ins(mask[one.own])
            joint = np.outer(shares, parts).ravel()
            picks = np.arange(len(joint))
            if len(joint) > _AVERAGED:
                points = np.arange(_AVERAGED) + np.random.default_rng(0).random(_AVERAGED)
                picks = joint.cumsum()[:-1].searchsorted(points / _AVERAGED)
                joint = np.full(_AVERAGED, 1 / _AVERAGED)
            codes, shares = np.hstack([codes[picks // len(own)], own[picks % len(own)]]), joint
        return codes, shares

    def settles(self, hidden: Sequence[Hashable]) -> bool:
        mask = self.mask(hidden)
        return all(mask[one.own].all() for one in self._varying)

    def referenced(self, most: int) -> Self:
        other = copy.copy(self)
        other.members = [
            replace(one, modality=one.modality.referenced(most)) for one in self.members
        ]
        other._split = [one for one in other.members if one.modality.features]
        other.deterministic = all(one.modality.deterministic for one in other._split)
        vars(other).pop("_varying", None)
        return other

    @property
    def references(self) -> References:
        """A part that has fewer references than another repeats them."""
        found = [(one.modality.references, one.first) for one in self._split]
        rows = np.arange(max(len(one.codes) for one, _ in found))
        return References(
            np.hstack([one.codes[rows % len(one.codes)] for one, _ in found]),
            np.hstack([one.traits[rows % len(one.codes)] for one, _ in found]),
            np.concatenate([one.owners + first for one, first in found]),
        )

    def _owner(self, feature: int) -> Member:
        return next(one for one in self._split if feature < one.own.stop)

    def _route(self, name: Hashable) -> tuple[Member, Hashable]:
        if not (found := route(name, list(self._parts))):
            raise unknown(self.noun, name, self.features)
        return self.member(found[0]), found[1]

    def member(self, name: str) -> Member:
        if isinstance(self._parts[name], str):
            raise ValueError(
                f"The part {name!r} is empty or held fixed, so it has no features.\n"
                "Name a feature of another part."
            )
        return next(one for one in self.members if one.name == name)

    @cached_property
    def _indices(self) -> dict[Hashable, int]:
        return {name: i for names in (self.labels, self.features) for i, name in enumerate(names)}

    def mask(self, hidden: Iterable[Hashable]) -> Masks:
        """A part's own name stands for all of its features."""
        mask, names = np.ones(len(self.features), dtype=bool), list(self._parts)
        for name in [hidden] if isinstance(hidden, str) else hidden:
            if name in self._indices:
                mask[self._indices[name]] = False
            elif loose(name) and (place := position(name, names)) is not None:
                mask[self.member(names[place]).own] = False
            else:
                one, own = self._route(name)
                with blamed(one.name):
                    mask[one.own] &= one.modality.mask([own])
        return mask

    def _shared_out(self, values: Mapping[Any, Any]) -> list[dict[Any, Any]]:
        """Each member's edited values, under its own keys."""
        shares: dict[str, dict[Any, Any]] = {one.name: {} for one in self.members}
        for key, value in values.items():
            if isinstance(self._parts.get(key), Modality):
                raise split_already(key)
            one, own = self._route(key)
            shares[one.name][own] = value
        return list(shares.values())

    def edited(self, values: Mapping[Any, Any]) -> tuple[Self, Masks]:
        if not any(one.modality.reads_data for one in self.members):
            return super().edited(values)
        other, kept = copy.copy(self), np.ones(len(self.features), dtype=bool)
        other.members, other._parts = list(self.members), dict(self._parts)
        vars(other).pop("view", None)
        for place, own in enumerate(self._shared_out(values)):
            if own:
                one = self.members[place]
                with blamed(one.name):
                    changed, kept[one.own] = one.modality.edited(own)
                other.members[place] = replace(one, modality=changed)
                other._parts[one.name] = changed
        return other, kept

    def changes(self, values: Mapping[Any, Any]) -> dict[int, str]:
        return {
            one.own.start + feature: change
            for one, own in zip(self.members, values and self._shared_out(values), strict=False)
            for feature, change in one.modality.changes(own).items()
        }

    def merged(self, values: Mapping[Any, Any], newer: Mapping[Any, Any]) -> dict[Any, Any]:
        found: dict[Any, Any] = {}
        for one, *edits in zip(self.members, *map(self._shared_out, (values, newer)), strict=True):
            found |= one.qualify(one.modality.merged(*edits))
        return found

    @cached_property
    def _controls(self) -> list[tuple[int, int]]:
        """For each control, the place of its member, and its number there."""
        return [
            (place, own)
            for place, one in enumerate(self.members)
            for own in range(len(one.modality.positions({})))
        ]

    def positions(self, values: Mapping[Any, Any]) -> list[dict[str, Any]]:
        pairs = zip(self.members, self._shared_out(values), strict=True)
        return [cell for one, own in pairs for cell in one.modality.positions(own)]

    def moved(
        self, values: Mapping[Any, Any], control: int, position: Any
    ) -> tuple[dict[Any, Any], str]:
        (place, own), shares = self._controls[control], self._shared_out(values)
        mover = self.members[place]
        shares[place], feature = mover.modality.moved(shares[place], own, position)
        index = mover.first + mover.modality.features.index(feature)
        return self._gathered(shares), self.features[index]

    def _gathered(self, shares: Sequence[dict[Any, Any]]) -> dict[Any, Any]:
        every = (one.qualify(share) for one, share in zip(self.members, shares, strict=True))
        return {key: value for own in every for key, value in own.items()}

    @property
    def sliders(self) -> dict[int, int]:
        # A curve can average over its own member's stand-ins, and no other's.
        sliders = [
            {} if any(other is not one for other in self._varying) else one.modality.sliders
            for one in self.members
        ]
        return {
            control: self.members[place].first + sliders[place][own]
            for control, (place, own) in enumerate(self._controls)
            if own in sliders[place]
        }

    def probes(
        self, values: Mapping[Any, Any], hidden: Iterable[Hashable], controls: Sequence[int]
    ) -> Probes:
        """Those of the first control's member alone."""
        place, mask = self._controls[controls[0]][0], self.mask(hidden)
        one, whole = self.members[place], self.edited(values)[0] if values else self
        own = {self._controls[i][1]: i for i in controls if self._controls[i][0] == place}
        gone = [one.modality.features[i] for i in np.flatnonzero(~mask[one.own])]
        found = one.modality.probes(self._shared_out(values)[place], gone, list(own))
        mask[one.own] = True
        return Probes(
            _Probed(whole, place, found.modality, self.stand_ins(mask)[0][0]),
            found.codes,
            {own[i]: stops for i, stops in found.positions.items()},
            {own[i]: parts for i, parts in found.shares.items()},
        )

    def edits(self, codes: Codes) -> tuple[list[str], dict[Any, Any]]:
        hidden, values = list[str](), dict[Any, Any]()
        for one in self._split:
            names, own = one.modality.edits(one.codes(codes))
            hidden += [self.features[one.first + one.modality.features.index(n)] for n in names]
            values |= one.qualify(own)
        return hidden, values

    def stand_in_labels(self, codes: Codes) -> list[str]:
        labels = []
        for one in self._split:
            own = one.codes(codes)
            labels += one.modality.stand_in_labels(own) or [""] * int(np.count_nonzero(own))
        return labels

    def choices(self, feature: int) -> Alternatives:
        one = self._owner(feature)
        return one.modality.choices(feature - one.first)

    def allowed(self, ranges: Mapping[Any, Any]) -> dict[int, Masks]:
        if not any(one.modality.reads_data for one in self.members):
            return super().allowed(ranges)
        pairs = zip(self.members, self._shared_out(ranges), strict=True)
        return {
            one.first + feature: rows
            for one, own in pairs
            for feature, rows in one.modality.allowed(own).items()
        }

    def limits(self, ranges: Mapping[Any, Any]) -> list[dict[str, Any] | None]:
        pairs = zip(self.members, self._shared_out(ranges), strict=True)
        return [limit for one, own in pairs for limit in one.modality.limits(own)]

    def limited(self, ranges: Mapping[Any, Any], control: int, choice: Any) -> dict[Any, Any]:
        (place, own), shares = self._controls[control], self._shared_out(ranges)
        shares[place] = self.members[place].modality.limited(shares[place], own, choice)
        return self._gathered(shares)

    def oddity(self, change: Sequence[tuple[int, int]]) -> str:
        found = (
            one.modality.oddity([(f - one.first, c) for f, c in change if self._owner(f) is one])
            for one in self._split
            if one.modality.reads_data
        )
        return next(filter(None, found), "")

    def replacement(self, feature: int, code: int) -> Replacement:
        one = self._owner(feature)
        found = one.modality.replacement(feature - one.first, code)
        return found._replace(values=one.qualify(found.values))

    def effort(self) -> Effort:
        costly, d = self.most_samples < Modality.most_samples, len(self.features)
        bulk = [effort for one in self._split if (effort := one.modality.effort()).in_bulk]
        if costly or not bulk:
            return hiding_effort(d, costly=costly)
        return replace(bulk[0], most=bulk[0].most + 8 * d)

    def within(self, part: int, mask: Masks) -> tuple[Modality, Masks]:
        one = self.member(list(self._parts)[part])
        return one.modality, mask[one.own]


class _Probed(Modality):
    """Makes the batches for one member's probes, while the others stay at these codes."""

    def __init__(self, whole: Composite, place: int, prober: Modality, codes: Codes) -> None:
        self._whole, self._place, self._prober, self._codes = whole, place, prober, codes
        self.layout, self.input_bytes = whole.layout, whole.input_bytes

    def batch(self, codes: Codes) -> Any:
        rest = np.tile(self._codes, (len(codes), 1))
        inputs = [(one.modality, one.codes(rest)) for one in self._whole.members]
        inputs[self._place] = self._prober, codes
        return self._whole.assemble(inputs)

    def quote(self, codes: Codes) -> str:
        return self._prober.quote(codes)
